package main

import (
	"strings"
	"testing"
)

func TestNoticesCoverLinkedAndEmbeddedDependencies(t *testing.T) {
	t.Chdir("../..")
	text, err := collectNotices()
	if err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{"expr-lang/expr/LICENSE", "textprocessing/fribidi/LICENSE", "Font: source-sans-3", "game-icons.net", "basICColor", "The Go Authors",
		"@codemirror/view", "tabulator-tables", "lucide"} {
		if !strings.Contains(string(text), expected) {
			t.Errorf("the notices lack %q", expected)
		}
	}
}
