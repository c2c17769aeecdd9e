package tomltree

import (
	"testing"
	"unicode/utf8"

	"punchboard/internal/diag"
)

func FuzzParse(fuzzer *testing.F) {
	for _, seed := range []string{
		"a = 1\n[b.c]\nd = [1.5, 'x', { e = true }] # [\n[[f]]\n[[f]]\n[f.g]",
		"\"k\\u00e9y\" = \"\"\"\na\\\n  \\t{b}\"\"\"\nd = 2024-03-14\nl = '''x'''", "a = 1\na = 2", "[a\n", "a = “b”", "a = nan", "a = 1\n[[a]]",
	} {
		fuzzer.Add(seed)
	}
	fuzzer.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		root, diagnostic := Parse(&diag.Source{Name: "a.toml", Text: text})
		if diagnostic != nil && diagnostic.Position().File != "a.toml" || diagnostic == nil && root.Kind() != Table {
			t.Fatalf("%v, %v", root, diagnostic)
		}
		assertLocations(t, root)
	})
}

func assertLocations(t *testing.T, n *Node) {
	if n == nil {
		return
	}
	for _, offset := range []int{0, len(n.Text()) / 2, len(n.Text())} {
		if diag.OffsetLocation(n, offset).Position().Line < n.Position().Line || n.Position().Line < 1 {
			t.Fatalf("byte %d of %q has no location", offset, n.Text())
		}
	}
	for _, item := range n.Items() {
		assertLocations(t, item)
	}
	for _, key := range n.Keys() {
		assertLocations(t, n.Get(key))
	}
}
