package upload_test

import (
	"errors"
	"fmt"
	"testing"

	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/produce"
	"punchboard/internal/gamefs"
)

// BenchmarkThousandCards includes the mock's work in "upload", and excludes the waits for the rate limit.
func BenchmarkThousandCards(b *testing.B) {
	files := pipelinetest.Files{"game.toml": "print.format = \"png\"\n[components.cards]\nitems = \"cards.csv\"\n", "cards.csv": "name,cost,text\n"}
	for i := range 1000 {
		files["cards.csv"] += fmt.Sprintf("Card %d,%d,\"Draw %d cards, then discard one. The next player may pay %d coins to stop you.\"\n", i, i%9, i%7, i)
	}
	b.Run("build png", func(b *testing.B) {
		for b.Loop() {
			job := produce.Job{Source: pipeline.Source{Dir: files.WriteTempDir(b)}}
			var err error
			job.Files, err = gamefs.Open(job.Source.Dir, "")
			requireNoError(b, err)
			_, _, err = job.WriteBuild(b.Context(), b.TempDir())
			requireNoError(b, errors.Join(err, job.Files.Close()))
		}
	})
	b.Run("plan", func(b *testing.B) {
		for b.Loop() {
			buildPlan(b, files.WriteTempDir(b))
		}
	})
	b.Run("upload", func(b *testing.B) {
		for b.Loop() {
			uploadGame(b, files.WriteTempDir(b), uploadtest.Start(b))
		}
	})
}
