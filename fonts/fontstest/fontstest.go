// Package fontstest provides fonts from Debian packages as test fixtures.
package fontstest

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"punchboard/internal/gamefs"
	"punchboard/internal/testkit"
)

// Read returns an installed font file. Without it, the test is skipped, or fails in CI.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	paths, _ := filepath.Glob("/usr/share/fonts/*/*/" + name)
	if len(paths) == 0 {
		testkit.SkipMissingDependency(t, "the font "+name)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// NewGameFS returns a game file system with the named installed fonts in fonts/.
func NewGameFS(t testing.TB, names ...string) *gamefs.FS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files["fonts/"+name] = &fstest.MapFile{Data: Read(t, name)}
	}
	return gamefs.New(files, ".")
}
