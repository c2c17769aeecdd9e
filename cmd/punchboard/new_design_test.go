package main

import (
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

func TestNewStartsFromDesign(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"units.csv": "Name,Attack,Story\n1st Infantry,3,Held the bridge.\n"})
	assertCommand(t, exitOK, "new mine --design trading", "design.toml")
	assertCommand(t, exitOK, "build mine --format pdf", "kit.pdf")
	pdftest.AssertValid(t, "out/mine/kit.pdf")
	assertCommand(t, exitOK, "new war --design counter --items units.csv", `does not print these columns: "Story"`)
	assertCommand(t, exitOK, "check --strict war")
	assertCommand(t, exitUsageError, "new other --design nothing", "playing-cards", "score-pad")
}
