package data_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components"
	"punchboard/components/report"
	"punchboard/components/validate"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A fileEdit replaces the first occurrence of old with new in file.
type fileEdit struct{ file, old, new string }

// applyEdits returns an in-memory copy of game's files with edits applied.
func applyEdits(t *testing.T, game string, edits ...fileEdit) fs.FS {
	t.Helper()
	files := pipelinetest.Files{}
	err := fs.WalkDir(os.DirFS(game), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = fs.ReadFile(os.DirFS(game), name)
			files[name] = string(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range edits {
		if !strings.Contains(files[e.file], e.old) {
			t.Fatalf("%s has no %q", e.file, e.old)
		}
		files[e.file] = strings.Replace(files[e.file], e.old, e.new, 1)
	}
	return files.FS()
}

// loadAndValidate loads game and runs its checks without layout. It returns one line for each diagnostic.
func loadAndValidate(t *testing.T, game, variant string, edits ...fileEdit) (*components.Game, []string) {
	t.Helper()
	diagnostics := &diag.List{}
	g := components.Load(gamefs.New(applyEdits(t, game, edits...), "."), variant, diagnostics)
	if g != nil {
		validate.Run(g, diagnostics)
	}
	var lines []string
	for _, diagnostic := range diagnostics.All() {
		lines = append(lines, diagnostic.Error())
	}
	return g, lines
}

// A mutationCase is an edit and a substring of the diagnostic that it must produce.
type mutationCase struct {
	fileEdit
	expectedMessage string
}

func assertMutationsReported(t *testing.T, game string, cases []mutationCase) {
	t.Helper()
	for _, b := range cases {
		if _, messages := loadAndValidate(t, game, "", b.fileEdit); !slices.ContainsFunc(messages, func(line string) bool { return strings.Contains(line, b.expectedMessage) }) {
			t.Errorf("with %q for %q, no diagnostic contains %q:\n%s", b.new, b.old, b.expectedMessage, strings.Join(messages, "\n"))
		}
	}
}

// assertDiagnostics checks variant, including its rulebook, and requires exactly one diagnostic for each expected substring.
func assertDiagnostics(t *testing.T, game, variant string, expected ...string) {
	t.Helper()
	var messages []string
	for _, diagnostic := range pipelinetest.CheckGame(t, os.DirFS(game), pipeline.Options{Variant: variant}).Diagnostics.All() {
		messages = append(messages, diagnostic.Error())
	}
	if len(messages) != len(expected) {
		t.Errorf("%d diagnostics, expected %d", len(messages), len(expected))
	}
	for _, text := range expected {
		if !slices.ContainsFunc(messages, func(line string) bool { return strings.Contains(line, text) }) {
			t.Errorf("no diagnostic contains %q:\n%s", text, strings.Join(messages, "\n"))
		}
	}
	for _, line := range messages {
		if !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(line, text) }) {
			t.Errorf("unexpected: %s", line)
		}
	}
}

// assertOdds requires each of fractions as a whole word in the output of `punchboard odds`.
func assertOdds(t *testing.T, game string, fractions ...string) {
	t.Helper()
	g, _ := loadAndValidate(t, game, "")
	var text strings.Builder
	if err := report.WriteOdds(&text, report.ComputeOdds(g, &diag.List{})); err != nil {
		t.Fatal(err)
	}
	for _, fraction := range fractions {
		if !slices.Contains(strings.Fields(text.String()), fraction) {
			t.Errorf("%s is not among the odds:\n%s", fraction, &text)
		}
	}
}

// assertPieceCounts compares each component's piece count with expected.
func assertPieceCounts(t *testing.T, game, variant string, expected map[string]int) {
	t.Helper()
	g, _ := loadAndValidate(t, game, variant)
	for name, pieces := range expected {
		if c := g.GetCollection(name); c == nil || c.PieceCount() != pieces {
			t.Errorf("%s should have %d pieces", name, pieces)
		}
	}
}
