package export_test

import (
	"fmt"
	"runtime"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// The MiB metric is cumulative for the process, so run one target at a time.
func BenchmarkTabletops(b *testing.B) {
	rows := "name,cost,type,text\n"
	for i := range 1000 {
		rows += fmt.Sprintf("Card %d,%d,Kind %d,Move %d spaces and draw a card. If it is **red** then gain %[2]d :hearts:.\n", i, i%7, i%3, i%5)
	}
	game := pipelinetest.Files{"cards.csv": rows, "game.toml": "[components.cards]\nkind = 'card'\nitems = 'cards.csv'\nback = 'default'"}
	for _, target := range []string{"cutter", "screentop", "tts", "virtualtabletop", "web"} {
		b.Run(target, func(b *testing.B) {
			for b.Loop() {
				if _, diagnostics := pipelinetest.RunExport(b, target, game, pipeline.Options{}, nil); diagnostics != "" {
					b.Fatal(diagnostics)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "MiB")
		})
	}
}
