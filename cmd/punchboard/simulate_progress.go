package main

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"

	"punchboard/components/simulate"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

// startSimulationProgress is startProgress for work in phases, each of which is named beside the bar.
func (t *terminal) startSimulationProgress() (report simulate.Progress, finish func()) {
	if !t.isInteractive || t.isQuiet {
		return nil, func() {}
	}
	const width = 30
	var mutex sync.Mutex
	nextUpdate := time.Now().Add(400 * time.Millisecond)
	return func(playerCount int, phase string, done, total int) {
		mutex.Lock()
		defer mutex.Unlock()
		if now := time.Now(); now.After(nextUpdate) {
			nextUpdate = now.Add(80 * time.Millisecond)
			filledWidth := width * done / total
			fmt.Fprintf(t.err, "\r%s%s %s, %.32s\x1b[K", strings.Repeat("█", filledWidth), strings.Repeat("░", width-filledWidth),
				units.FormatCount(playerCount, "player"), diag.ReplaceControlChars(cmp.Or(phase, fmt.Sprintf("game %d of %d", done, total))))
		}
	}, func() { fmt.Fprint(t.err, "\r\x1b[K") }
}
