package export_test

import (
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
)

func TestPrintOnlyAppliesOnlyToTheCutter(t *testing.T) {
	files := pipelinetest.Files{"game.toml": "print.only = 'ants'\ncomponents.ants.items = ['Ant']\ncomponents.bees.items = ['Bee']\n"}
	for _, target := range export.ListTargets() {
		checked, err := target.CheckGame(t.Context(), gamefs.New(files.FS(), "."), pipeline.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		expectedCount := 2
		if target.Name == "cutter" {
			expectedCount = 1
		}
		if len(checked.Pieces) != expectedCount {
			t.Errorf("export %s has %d pieces, expected %d", target.Name, len(checked.Pieces), expectedCount)
		}
	}
}
