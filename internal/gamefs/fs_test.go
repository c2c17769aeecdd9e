package gamefs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/internal/diag"
)

func newMemoryFS(files map[string]string) *FS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return New(fsys, ".")
}

// readOrDescribeError returns a file's content, or the diagnostic's message and hint.
func readOrDescribeError(f *FS, name string) string {
	data, diagnostic := f.ReadFile(name, 10, nil)
	if diagnostic != nil {
		return diagnostic.Message + "; " + diagnostic.Hint
	}
	return string(data)
}

func TestNameResolution(t *testing.T) {
	f := newMemoryFS(map[string]string{"Art/Sen\u0303or.PNG": "one", "ab": "lower", "AB": "upper", "big": "01234567890", "Art/.DS_Store": "", "Art/old/x": ""})
	for name, expected := range map[string]string{
		`art\señor.png`: "one", "./x/../ART/SEÑOR.png": "one", "ab": "lower", "AB": "upper",
		"Ab": `could mean "AB" or "ab"`, "big": "larger than", "art": "is a directory", "bog": `did you mean "big"?`,
		"art/señor.jpg": "did you mean \"Art/Sen\u0303or.PNG\"", "ab/c": "not found", "../ab": "--root", `C:\ab`: "--root",
	} {
		if actual := readOrDescribeError(f, name); !strings.Contains(actual, expected) {
			t.Errorf("%s: actual %q, expected %q", name, actual, expected)
		}
	}
	if files, dirs := f.ListFiles("art"), f.ListDirectories("art"); len(files) != 1 || !slices.Equal(dirs, []string{"old"}) || f.ListFiles("none") != nil {
		t.Errorf("listed %q and %q", files, dirs)
	}
	for _, name := range []string{"bog", "art/señor.png", "Art/Sen\u0303or.PNG"} {
		if !slices.Contains(f.AccessedNames(), name) {
			t.Errorf("%s is not among %q", name, f.AccessedNames())
		}
	}
}

func TestExternalPathsRequireRoot(t *testing.T) {
	rootDir, _ := filepath.EvalSymlinks(t.TempDir())
	gameDir, common := filepath.Join(rootDir, "game"), filepath.Join(rootDir, "common")
	if os.Mkdir(gameDir, 0o777) != nil || os.WriteFile(common, []byte("content"), 0o666) != nil {
		t.Fatal("can't make the game")
	}
	for link, target := range map[string]string{"relative": "../common", "absolute": common, "up": ".."} {
		if err := os.Symlink(target, filepath.Join(gameDir, link)); err != nil {
			t.Skip(err)
		}
	}
	for root, expected := range map[string]string{"": "--root", rootDir: "content"} {
		f, err := Open(gameDir, root)
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		for _, name := range []string{"../common", common, "relative", "absolute", "up/common"} {
			if actual := readOrDescribeError(f, name); !strings.Contains(actual, expected) {
				t.Errorf("root %q, %s: actual %q, expected %q", root, name, actual, expected)
			}
		}
	}
	if _, err := Open(rootDir, gameDir); err == nil {
		t.Error("a root that doesn't hold the game was accepted")
	}
}

func TestReadTextDecodesEncodings(t *testing.T) {
	for _, content := range []string{"a\nñ", "\ufeffa\r\nñ", "a\rñ", "\xff\xfea\x00\n\x00\xf1\x00", "\xfe\xff\x00a\x00\n\x00\xf1"} {
		if source, diagnostic := newMemoryFS(map[string]string{"a": content}).ReadText("a", nil); diagnostic != nil || source.Text != "a\nñ" {
			t.Errorf("%q: got %v, %v", content, source, diagnostic)
		}
	}
	for content, expected := range map[string]string{"name\r\nSe\xf1or": "a.csv:2:3", "\ufeffa\n\xf1": "a.csv:2:1", "a\x00b\x00": "a.csv:1:2"} {
		_, diagnostic := newMemoryFS(map[string]string{"a.csv": content}).ReadText("a.csv", diag.NewFileLocation("game.toml"))
		if diagnostic == nil || diagnostic.Position().String() != expected || !strings.Contains(diagnostic.Hint, "save as CSV UTF-8") {
			t.Errorf("%q: actual %v, expected a diagnostic at %s", content, diagnostic, expected)
		}
	}
}
