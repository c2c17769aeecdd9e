package variant

import (
	"slices"
	"testing"

	"punchboard/internal/output"
)

func TestSplitInvertsJoin(t *testing.T) {
	for _, expected := range [][]string{nil, {"a"}, {"a", "b"}, {"5+", "b"}, {`a\`, "+", `\+é`}} {
		if actual := Split(Join(expected...)); !slices.Equal(actual, expected) {
			t.Errorf("Split(Join(%q)) = %q", expected, actual)
		}
	}
}

func TestFormatFileNameDistinguishesPlusInName(t *testing.T) {
	for selection, expected := range map[string]string{Join("a", "", "b", "a"): "a+b", Join("a+b"): output.SanitizeFileName("a+b")} {
		if actual := FormatFileName(selection); actual != expected {
			t.Errorf("FormatFileName(%q) = %q, expected %q", selection, actual, expected)
		}
	}
}
