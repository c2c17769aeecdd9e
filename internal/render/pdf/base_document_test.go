package pdf

import (
	"bytes"
	"strings"
	"testing"

	"punchboard/internal/scene"
)

func writeTwoPageSkeleton(t testing.TB) []byte {
	page := scene.Page{Size: scene.Size{W: 100, H: 100}}
	skeleton, err := writeSkeleton(t.Context(), NewDocument("Title", page, page))
	if err != nil {
		t.Fatal(err)
	}
	return skeleton
}

func TestParseBaseDocumentRejectsEachBrokenAssumption(t *testing.T) {
	skeleton := writeTwoPageSkeleton(t)
	if base, err := parseBaseDocument(skeleton, 2); err != nil || len(base.pages) != 2 {
		t.Fatalf("fpdf's own output: %v", err)
	}
	if _, err := parseBaseDocument(skeleton, 3); err == nil {
		t.Error("pageCount = 3 passed for a document of 2 pages")
	}
	for _, c := range []struct{ original, replacement, expected string }{
		{"\nxref\n", "\nXREF\n", "no cross-reference table"},
		{"0000000000 65535", "x000000000 65535", "cross-reference entry 0"},
		{"/Root ", "/Root 1", "the trailer lacks"},
		{"5 0 obj", "9 0 obj", "object 5 is not a dictionary"},
		{"/Resources 2 0 R", "/Resources 1 0 R", "object 3 is not page 1"},
		{"/Contents 6 0 R", "/Contents 7 0 R", "object 5 is not page 2"},
		{"/Names <<", "/Other <<", `lacks the entry "/Names <<"`},
		{"/CreationDate", "/CreationTime", `lacks the entry "/CreationDate"`},
	} {
		_, err := parseBaseDocument(bytes.ReplaceAll(skeleton, []byte(c.original), []byte(c.replacement)), 2)
		if err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("with %q for %q: error is %v, expected %q", c.replacement, c.original, err, c.expected)
		}
	}
}

func FuzzParseBaseDocument(f *testing.F) {
	f.Add(writeTwoPageSkeleton(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if base, err := parseBaseDocument(data, 2); err == nil && len(base.pages) != 2 {
			t.Errorf("%d pages, expected 2", len(base.pages))
		}
	})
}
