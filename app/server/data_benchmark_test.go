package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
	"punchboard/internal/testkit"
)

// scrollProbe scrolls by 4 rows in each of 240 frames, and records each frame's interval and its time in the main thread.
const scrollProbe = `{
  const scroller = document.querySelector(".tabulator-tableholder");
  const times = { intervals: [], busy: [] };
  let previous, scrollStart;
  window.frameTimes = undefined;
  const recordScrollStart = () => { scrollStart = performance.now(); };
  addEventListener("scroll", recordScrollStart, true);
  const scrollFrame = now => {
    scroller.scrollTop += 120; // forces the layout of the rows that the last scroll event attached
    if (previous && scrollStart) {
      times.intervals.push(now - previous);
      times.busy.push(performance.now() - scrollStart);
    }
    previous = now;
    if (times.intervals.length < 240) return requestAnimationFrame(scrollFrame);
    removeEventListener("scroll", recordScrollStart, true);
    window.frameTimes = times;
  };
  scroller.scrollTop = 150000;
  requestAnimationFrame(scrollFrame);
}`

// BenchmarkDataScroll scrolls a table of 10,000 rows in Chromium. It reports the interval between frames, and the time of script
// and layout in each.
func BenchmarkDataScroll(b *testing.B) {
	failOnError := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	var rows strings.Builder
	for index := range 10_000 {
		fmt.Fprintf(&rows, "Card %d,%d,%d,%d,Beast,Draw %[2]d cards. Then discard one.\n", index, index%7, index%5, index%9)
	}
	files := pipelinetest.Files{"game.toml": "[tables.cards]\nitems = \"cards.csv\"\n", "cards.csv": "name,cost,attack,health,kind,rules\n" + rows.String()}
	listener, err := server.Listen(0)
	failOnError(err)
	options := server.Options{Games: []string{files.WriteTempDir(b)}, EditToken: browserToken}
	go func() { _ = server.Serve(b.Context(), listener, options) }() // a failure shows as a timeout below
	ctx, cancel := chromedp.NewExecAllocator(b.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.RequireProgram(b, "chromium")), chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute))...)
	defer cancel()
	ctx, _ = chromedp.NewContext(ctx)
	failOnError(chromedp.Do(ctx, chromedp.EmulateViewport(1366, 768), chromedp.Navigate("http://"+listener.Addr().String()+"/#view=data&token="+browserToken)))
	_, err = chromedp.Run(ctx, chromedp.Poll[bool](`!!document.querySelector(".tabulator-row")`))
	failOnError(err)
	var intervals, busyTimes []float64
	for b.Loop() {
		failOnError(chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](scrollProbe+"; 0")))
		times, err := chromedp.Run(ctx, chromedp.Poll[map[string][]float64]("window.frameTimes", chromedp.WithPollingInterval(time.Second), chromedp.WithPollingTimeout(2*time.Minute)))
		failOnError(err)
		intervals, busyTimes = append(intervals, times["intervals"]...), append(busyTimes, times["busy"]...)
	}
	for name, times := range map[string][]float64{"frame": intervals, "busy": busyTimes} {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], name+"-median-ms")
		b.ReportMetric(times[len(times)*95/100], name+"-p95-ms")
	}
}
