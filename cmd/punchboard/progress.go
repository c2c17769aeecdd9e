package main

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"punchboard/app/pipeline"
)

// startProgress returns a callback that draws a progress bar after 400 ms. Call finish to erase it.
func (t *terminal) startProgress() (report pipeline.Progress, finish func()) {
	if !t.isInteractive || t.isQuiet {
		return nil, func() {}
	}
	const width = 30
	var mu sync.Mutex
	nextUpdate, isShown := time.Now().Add(400*time.Millisecond), false
	report = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if now := time.Now(); now.After(nextUpdate) && done <= total {
			nextUpdate, isShown = now.Add(80*time.Millisecond), true
			filledWidth := width * done / total
			fmt.Fprintf(t.err, "\r%s%s %d of %d", strings.Repeat("█", filledWidth), strings.Repeat("░", width-filledWidth), done, total)
		}
	}
	return report, func() {
		if isShown {
			fmt.Fprint(t.err, "\r\x1b[K")
		}
	}
}
