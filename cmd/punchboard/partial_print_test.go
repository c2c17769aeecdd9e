package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPartialRecordKeepsUnselectedPieces(t *testing.T) {
	p := newPlaytest(t)
	p.assertOutputContains("printed", exitOK)
	p.editFile("raiders.csv", "Gull,2,3", "Sea Gull,2,7", "Eel,3,2", "Eel,3,1", "Urchin,1,0\n", "")
	p.editFile("rules.md", "Shuffle.", "Mix.")
	p.assertOutputContains("build --changed --only raiders[speed>5]", exitOK, "2 pieces", "--only", "raiders[speed>5]")
	p.assertOutputContains("printed --only raiders[speed>5]", exitOK, "Recorded 2 pieces")
	if changes := p.assertOutputContains("diff", exitOK, "Eel", "Urchin", "Mix."); strings.Contains(changes, "Sea Gull") {
		t.Errorf("the recorded piece is listed as changed:\n%s", changes)
	}
	p.assertOutputContains("build --changed", exitOK, "3 pieces")
	p.assertOutputContains("printed --only raiders", exitOK)
	p.assertOutputContains("build --changed", exitOK, "No piece", "The rules changed")
}

func TestFirstPartialRecordLeavesTheRestToPrint(t *testing.T) {
	p := newPlaytest(t)
	p.assertOutputContains("printed --only raiders/*l", exitOK, "Recorded 5 pieces")
	p.assertOutputContains("build --changed", exitOK, "3 pieces")
}

func TestManualBacksInKitsReprintsAndCutterExports(t *testing.T) {
	p := newPlaytest(t)
	p.assertOutputContains("build --backs manual --margin 5,8 --gap 0,2 --cut-marks off", exitOK, "kit.pdf: 1 page", "kit-backs.pdf: 1 page", "turn over")
	p.assertOutputContains("printed", exitOK)
	p.editFile("raiders.csv", "Eel,3,2", "Eel,3,1")
	p.assertOutputContains("build --changed --backs manual", exitOK, "reprint-backs.pdf: 1 page")
	if p.assertOutputContains("build --changed", exitOK); p.hasOutputFile("reprint-backs.pdf") {
		t.Error("a stale reprint-backs.pdf remains")
	}
	p.editFile("game.toml", "values.hand = 5", "values.hand = 5\ncomponents.coins = { kind = 'token', shape = 'circle', size = 25, items = ['1'], labels = 'rayfilm-2525k' }")
	dir := t.TempDir()
	assertCommandArgs(t, exitOK, []string{"export", "cutter", p.dir, "--backs", "manual", "--out", dir})
	for name, expected := range map[string]bool{"kit-backs.pdf": true, "page-01.svg": true, "page-02.svg": false} {
		if _, err := os.Stat(filepath.Join(dir, "cutter", name)); (err == nil) != expected {
			t.Errorf("%s: %v, expected it to exist: %v", name, err, expected)
		}
	}
}
