package snapshot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/internal/gamefs"
	"punchboard/internal/variant"
)

func readFormat1Fixture(t *testing.T) string {
	data, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// The fixture represents records that users have committed. Never regenerate it: add one for each new format.
func TestFormat1RoundTrips(t *testing.T) {
	stored := readFormat1Fixture(t)
	for name, text := range map[string]string{"as written": stored, "saved on Windows": "\ufeff" + strings.ReplaceAll(stored, "\n", "\r\n")} {
		r, diagnostic := Parse("printed.json", []byte(text))
		if diagnostic != nil {
			t.Fatalf("%s: %v", name, diagnostic)
		}
		if encoded, err := r.Encode(); err != nil || string(encoded) != stored {
			t.Errorf("%s, it is written back as\n%s\n%v", name, encoded, err)
		}
	}
}

func TestReadRejectsCorruptRecords(t *testing.T) {
	stored := readFormat1Fixture(t)
	replaceOnce := func(old, replacement string) string { return strings.Replace(stored, old, replacement, 1) }
	for _, c := range [][2]string{
		{"", "truncated"},
		{stored[:len(stored)/2], "truncated"},
		{stored + stored, "invalid JSON syntax"},
		{"\x00\xff\xfe\x01", "not text"},
		{"null", "no format number"},
		{"[1]", "wrong type"},
		{`{"format": 1}`, "lists no components"},
		{`{"format": 99, "components": {}}`, "newer Punchboard"},
		{replaceOnce("  \"game\"", "<<<<<<< HEAD\n  \"game\""), "printed.json:4:1: error: the record of what was printed has a conflict"},
		{replaceOnce(`"count": 2`, `"count": "2"`), "wrong type"},
		{replaceOnce(`"count": 2`, `"count": -2`), "raiders/big-crab has a count of -2"},
		{replaceOnce(`"count": 2`, `"cuont": 2`), `unknown key "cuont"`},
		{replaceOnce(`"id": "gull"`, `"id": "big-crab"`), "missing or duplicate id"},
		{replaceOnce(`"look": "`, `"look": "x`), "fingerprint of raiders/big-crab"},
		{replaceOnce(`"x": [0, `, `"x": [`), "fingerprint of sea/sea"},
		{replaceOnce(`"variant": "quick"`, `"variant": "slow"`), `record of the variant "slow"`},
	} {
		files := gamefs.New(fstest.MapFS{"printed.quick.json": {Data: []byte(c[0])}}, ".")
		if r, diagnostic := Read(files, "quick"); r != nil || diagnostic == nil || !strings.Contains(strings.Replace(diagnostic.Error(), ".quick", "", 1), c[1]) {
			t.Errorf("expected %q, actual %v", c[1], diagnostic)
		}
	}
}

func TestSpecialCharactersRoundTrip(t *testing.T) {
	const specialText = `../"a\", [] {x}: <b> é\` + "\n"
	dir := t.TempDir()
	r := &Record{Game: specialText, Variant: specialText, Values: Fields{specialText: specialText}, Components: []Group{}}
	if err := r.WriteFile(dir, variant.Join(specialText)); err != nil {
		t.Fatal(err)
	}
	if actual, diagnostic := Read(gamefs.New(os.DirFS(dir), "."), variant.Join(specialText)); diagnostic != nil || actual.Game != specialText || actual.Values[specialText] != specialText {
		t.Errorf("read %v: %v", actual, diagnostic)
	}
}

func TestWriteThumbnailsRejectsSymlink(t *testing.T) {
	dir, targetDir := t.TempDir(), t.TempDir()
	if err := os.Symlink(targetDir, filepath.Join(dir, ThumbnailDir)); err != nil {
		t.Skip("symlinks are unsupported")
	}
	err := WriteThumbnails(dir, "", nil)
	if written, _ := os.ReadDir(targetDir); err == nil || len(written) > 0 {
		t.Errorf("wrote %v: %v", written, err)
	}
}
