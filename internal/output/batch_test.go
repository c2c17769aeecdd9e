package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/internal/gamefs"
)

type files = map[string]string

func ownsAll(string) bool { return true }

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stageFiles(t testing.TB, dir string, content files) *Batch {
	t.Helper()
	b, err := BeginBatch(dir)
	requireNoError(t, err)
	t.Cleanup(b.Abort)
	for name, text := range content {
		requireNoError(t, b.WriteFile(name, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
	}
	return b
}

func commitFiles(t testing.TB, dir string, content files) {
	t.Helper()
	_, err := stageFiles(t, dir, content).Commit(ownsAll)
	requireNoError(t, err)
}

// assertFiles compares every file in dir except the manifest. An empty directory has the content "empty".
func assertFiles(t *testing.T, dir string, expected files) {
	t.Helper()
	actual, fsys := files{}, os.DirFS(dir)
	requireNoError(t, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if data, _ := fs.ReadFile(fsys, name); !entry.IsDir() && name != manifestName {
			actual[name] = string(data)
		} else if entries, _ := fs.ReadDir(fsys, name); entry.IsDir() && len(entries) == 0 && name != "." {
			actual[name] = "empty"
		}
		return err
	}))
	if !maps.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestCommitRemovesOnlyOwnedStaleFiles(t *testing.T) {
	dir := t.TempDir()
	commitFiles(t, dir, files{"kit": "1", "svg/a/stale": "1", "svg/b/edited": "1", "tts/x": "1"})
	requireNoError(t, WriteFile(filepath.Join(dir, "svg/b/edited"), []byte("2")))
	requireNoError(t, WriteFile(filepath.Join(dir, "svg/notes"), []byte("mine")))
	_, err := stageFiles(t, dir, files{"kit": "2", "svg/c/d/new": "2", "svg/c/new": "2"}).Commit(func(name string) bool { return name != "tts/x" })
	requireNoError(t, err)
	assertFiles(t, dir, files{"kit": "2", "svg/b/edited": "2", "svg/notes": "mine", "tts/x": "1", "svg/c/d/new": "2", "svg/c/new": "2"})
	commitFiles(t, dir, nil)
	assertFiles(t, dir, files{"svg/b/edited": "2", "svg/notes": "mine"})
}

func TestConflictingUserFileIsPreserved(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"mine", "edited"} {
		requireNoError(t, WriteFile(filepath.Join(dir, "kit.pdf"), []byte(text)))
		commitFiles(t, dir, files{"kit.pdf": "ours"})
	}
	assertFiles(t, dir, files{"kit.pdf": "ours", "kept/kit.pdf": "mine", "kept/kit-2.pdf": "edited"})
}

func TestFailedFirstBuildLeavesNothing(t *testing.T) {
	parentDir := t.TempDir()
	b := stageFiles(t, filepath.Join(parentDir, "out", "game"), files{"a/b": "1"})
	errDiskFull := errors.New("full")
	if err := b.WriteFile("c", func(io.Writer) error { return errDiskFull }); !errors.Is(err, errDiskFull) {
		t.Error(err)
	}
	if _, err := b.Commit(ownsAll); !errors.Is(err, errDiskFull) {
		t.Error(err)
	}
	assertFiles(t, parentDir, files{})
}

func TestFailedCommitRollsBack(t *testing.T) {
	dir := t.TempDir()
	before := files{"a": "1", "stale": "1", "z/x": "1"}
	commitFiles(t, dir, before)
	b := stageFiles(t, dir, files{"a": "2", "new/x": "2", "z/x": "2"})
	requireNoError(t, b.root.Remove(b.staging.getStagedPath("z/x")))
	if _, err := b.Commit(ownsAll); err == nil {
		t.Error("the last rename should have failed")
	}
	assertFiles(t, dir, before)
}

func TestAbandonedStagingIsRemoved(t *testing.T) {
	dir := t.TempDir()
	running := stageFiles(t, dir, files{"running": "1"})
	stageFiles(t, dir, files{"killed": "1"}).staging.lock.Close()
	commitFiles(t, dir, files{"a": "1"})
	_, err := running.Commit(nil)
	requireNoError(t, err)
	assertFiles(t, dir, files{"a": "1", "running": "1"})
}

func TestWritesAreConfinedToOutputDirectory(t *testing.T) {
	parentDir := t.TempDir()
	dir, outside := filepath.Join(parentDir, "out"), filepath.Join(parentDir, "outside")
	requireNoError(t, WriteFile(filepath.Join(outside, "x"), nil))
	requireNoError(t, os.Mkdir(dir, 0o777))
	if err := errors.Join(os.Symlink(outside, filepath.Join(dir, "svg")), os.Symlink(filepath.Join(outside, "x"), filepath.Join(dir, "kit"))); err != nil {
		t.Skip(err)
	}
	malicious := manifest{"../outside/x": {}, "svg/x": {}, filepath.Join(outside, "x"): {}}
	for _, data := range [][]byte{malicious.encodeJSON(), []byte("null"), []byte("{damaged")} {
		requireNoError(t, WriteFile(filepath.Join(dir, manifestName), data))
		commitFiles(t, dir, files{"kit": "1"})
	}
	if _, err := stageFiles(t, dir, files{"svg/x": "1"}).Commit(ownsAll); err == nil || !strings.Contains(err.Error(), "link") {
		t.Error(err)
	}
	b := stageFiles(t, dir, files{"taken": ""})
	for _, name := range []string{"../outside/x", filepath.Join(outside, "x"), `..\x`, "", manifestName, "TAKEN"} {
		if b.WriteFile(name, func(io.Writer) error { return nil }) == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	assertFiles(t, outside, files{"x": ""})
}

func TestSanitizeFileName(t *testing.T) {
	for _, safeName := range []string{"big-crab", "A1", "señor", "龍", "Big Crab", "v1.5", "console"} {
		if actual := SanitizeFileName(safeName); actual != safeName {
			t.Errorf("%q became %q", safeName, actual)
		}
	}
	seen := map[string]bool{}
	for _, text := range []string{"", ".", "..", "a/b", "a:b", `a\b`, "a-b", "a.back", "a ", "CON", "nul.1", "com1", "-rf", "ñ", "n\u0303",
		"a\nb", "\xff", strings.Repeat("é", 300), strings.Repeat("é", 301)} {
		name := SanitizeFileName(text)
		if seen[gamefs.FoldCase(name)] || isDeviceName(name) || len(name) > 120 || name[0] == '-' || strings.ContainsAny(name, "/\\:.\n ") {
			t.Errorf("%q became %q", text, name)
		}
		seen[gamefs.FoldCase(name)] = true
	}
}

func BenchmarkSmallFiles(b *testing.B) {
	dir, content := b.TempDir(), files{}
	for i := range 20_000 {
		content[fmt.Sprintf("svg/cards/%d.svg", i)] = strings.Repeat("x", 2000)
	}
	for b.Loop() {
		commitFiles(b, dir, content)
	}
}
