package server_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
	"punchboard/internal/testkit"
)

const benchmarkGame = `[game]
name = "Benchmark"

[components.cards]
items = "cards.csv"
front = "card"

[templates.card]
fill = [{ radial = ["#fff7e0", "#e0b872"] }, { pattern = "waves", color = "white 30%" }]
layers = [
  { text = "{name}", left = 6, right = 6, top = 6, height = 9, font = "Lilita One", font_size = 16 },
  { text = "{rules}", left = 6, right = 6, top = 58, bottom = 6 },
  { icon = "barn-owl", left = 17, top = 20, width = 30, height = 30 },
]
`

// dragProbe counts the frames in which the dragged image moved, and times a drop until the frame with the saved face.
const dragProbe = `window.probe = { frameTimes: [] };
{
  const images = document.querySelector(".design-images");
  let lastTransform;
  const recordFrame = () => {
    const transform = images.children[1]?.style.transform;
    if (transform && transform != lastTransform) probe.frameTimes.push(performance.now());
    if (probe.dropTime && images.children.length == 1) probe.latency ??= performance.now() - probe.dropTime;
    lastTransform = transform;
    requestAnimationFrame(recordFrame);
  };
  recordFrame();
  addEventListener("pointerup", event => { probe.dropTime = event.timeStamp; });
}`

// BenchmarkDesignDrag drags a layer of a deck of 1,000 cards in Chromium, and reports medians.
func BenchmarkDesignDrag(b *testing.B) {
	const cardCount, moveCount = 1000, 90
	var rows strings.Builder
	for i := range cardCount {
		fmt.Fprintf(&rows, "Card %d,Draw %[1]d cards. Then discard one for each card that you played this turn.\n", i)
	}
	dir := pipelinetest.Files{"game.toml": benchmarkGame, "cards.csv": "name,rules\n" + rows.String()}.WriteTempDir(b)
	listener, err := server.Listen(0)
	failOnError := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	failOnError(err)
	go func() {
		_ = server.Serve(b.Context(), listener, server.Options{Games: []string{dir}, EditToken: browserToken})
	}() // a failure stops the page from loading
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.RequireProgram(b, "chromium")), chromedp.NoSandbox)...)
	defer cancel()
	ctx, _ = chromedp.NewContext(ctx)
	waitUntil := func(condition string) {
		_, err := chromedp.Run(ctx, chromedp.Poll[bool]("!!("+condition+")", chromedp.WithPollingInterval(50*time.Millisecond)))
		failOnError(err)
	}
	failOnError(chromedp.Do(ctx, chromedp.EmulateViewport(1366, 768), chromedp.Navigate("http://"+listener.Addr().String()+"/#view=design&token="+browserToken)))
	waitUntil(`document.querySelector(".design-images img")`)
	failOnError(chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](dragProbe+"; 0")))
	position, err := chromedp.Run(ctx, chromedp.Evaluate[point](`(({x, y}) => ({X: x, Y: y}))(new DOMPoint(32, 35).matrixTransform(document.querySelector(".design-overlay").getScreenCTM()))`))
	failOnError(err)

	var frameRates, latencies []float64
	options := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1), chromedp.ButtonModifiers(chromedp.ModifierCtrl)} // Ctrl disables snapping
	for shift := 10.0; b.Loop(); shift = -shift {
		time.Sleep(time.Second) // the rebuild of all cards finishes
		failOnError(chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](`probe = { frameTimes: [] }; 0`), chromedp.MouseEvent(chromedp.MousePressed, position.X, position.Y, options...)))
		for step := range moveCount {
			angle := 2 * math.Pi * float64(step+1) / moveCount
			failOnError(chromedp.Do(ctx, chromedp.MouseEvent(chromedp.MouseMoved, position.X+shift+50*math.Sin(angle), position.Y+50-50*math.Cos(angle), options...)))
		}
		position.X += shift
		failOnError(chromedp.Do(ctx, chromedp.MouseEvent(chromedp.MouseReleased, position.X, position.Y, options...)))
		waitUntil(`probe.latency`)
		result, err := chromedp.Run(ctx, chromedp.Evaluate[[2]float64](`[1000 * (probe.frameTimes.length - 1) / (probe.frameTimes.at(-1) - probe.frameTimes[0]), probe.latency]`))
		failOnError(err)
		frameRates, latencies = append(frameRates, result[0]), append(latencies, result[1])
	}
	slices.Sort(frameRates)
	slices.Sort(latencies)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frameRates[len(frameRates)/2], "frames/s")
	b.ReportMetric(latencies[len(latencies)/2], "ms/save")
}
