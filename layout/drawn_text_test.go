package layout_test

import (
	"strings"
	"testing"
	"unicode"

	"punchboard/internal/scene"
)

// normalizeText lowercases source and drops whitespace, hyphens and format characters, which line wrapping changes.
func normalizeText(source string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, source)
}

// readFaceText returns the normalized text of faces in paint order.
func readFaceText(faces ...*scene.Face) string {
	var sources strings.Builder
	for _, face := range faces {
		scene.WalkLeaves(face.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {},
			func(run *scene.Text, _ scene.Matrix) { sources.WriteString(run.Source) }, func(*scene.Image, scene.Matrix) {})
	}
	return normalizeText(sources.String())
}

// assertFaceText fails unless face draws each of expected, at least as often as it is listed.
func assertFaceText(t *testing.T, label string, face *scene.Face, expected ...string) {
	t.Helper()
	actual, counts := readFaceText(face), map[string]int{}
	for _, source := range expected {
		if counts[source]++; strings.Count(actual, normalizeText(source)) < counts[source] {
			t.Errorf("%s draws %q, expected %d of %q", label, actual, counts[source], source)
		}
	}
}
