package pipelinetest

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/internal/gamefs"
)

// RunExport runs target with targetFlags, and returns the output directory and the diagnostics. After an error, the directory is
// empty.
func RunExport(t testing.TB, target string, files Files, options pipeline.Options, targetFlags map[string]string) (dir, diagnostics string) {
	t.Helper()
	x, dir := CheckExport(t, target, files, options, targetFlags), t.TempDir()
	if _, err := x.WriteFiles(t.Context(), dir, nil); err != nil && !x.Diagnostics.HasErrors() {
		t.Fatal(err)
	}
	return dir, FormatDiagnostics(x.Result)
}

// CheckExport lays out a game for the named target. Diagnostics do not fail the test.
func CheckExport(t testing.TB, target string, files Files, options pipeline.Options, targetFlags map[string]string) *export.Export {
	t.Helper()
	targets := export.ListTargets()
	exportTarget := targets[slices.IndexFunc(targets, func(t *export.Target) bool { return t.Name == target })]
	x, err := exportTarget.CheckGame(t.Context(), gamefs.New(files.FS(), "."), options, targetFlags)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// ReadPNG decodes a file with the standard library's decoder.
func ReadPNG(t testing.TB, path ...string) image.Image {
	t.Helper()
	file, err := os.Open(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
