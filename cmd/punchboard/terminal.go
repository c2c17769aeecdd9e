package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

// A terminal writes results to out, and diagnostics and progress to err.
type terminal struct {
	out, err      io.Writer
	isInteractive bool // err is a TTY that supports escape codes
	isQuiet       bool
	hasStarted    bool            // the command line parsed successfully
	source        pipeline.Source // the current game, for the commands in hints
}

func newTerminal(out, err io.Writer) *terminal {
	t := &terminal{out: out, err: err}
	if file, ok := err.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		t.isInteractive = takesEscapeCodes(file)
	}
	return t
}

func (t *terminal) newPrinter(dir string) diag.Printer {
	return diag.Printer{Dir: dir, Color: t.isInteractive && os.Getenv("NO_COLOR") == ""}
}

// printLine prints a line to out, unless --quiet is set.
func (t *terminal) printLine(format string, args ...any) {
	if !t.isQuiet {
		fmt.Fprintln(t.out, diag.ReplaceControlChars(fmt.Sprintf(format, args...)))
	}
}

func (t *terminal) printBackupPaths(dir string, backupPaths []string) {
	for _, name := range backupPaths {
		t.printLine("A file of yours was in the way, and is now %s", filepath.Join(dir, name))
	}
}

func (t *terminal) printError(err error) {
	fmt.Fprintln(t.err, "punchboard:", strings.TrimSpace(err.Error()))
}

// reportDiagnostics prints diagnostics. It returns ErrGameInvalid if there is an error or, with isStrict, a warning.
func (t *terminal) reportDiagnostics(dir string, diagnostics *diag.List, isStrict bool) error {
	entries := diagnostics.All()
	var counts [2]int
	for _, diagnostic := range entries {
		t.newPrinter(dir).PrintDiagnostic(t.err, t.source.CompleteHint(diagnostic))
		counts[diagnostic.Severity]++
	}
	if len(entries) > 0 && !t.isQuiet {
		fmt.Fprintf(t.err, "%s: %s, %s\n", diag.ReplaceControlChars(dir), units.FormatCount(counts[diag.Error], "error"), units.FormatCount(counts[diag.Warning], "warning"))
	}
	if counts[diag.Error] > 0 || isStrict && len(entries) > 0 {
		return pipeline.ErrGameInvalid
	}
	return nil
}
