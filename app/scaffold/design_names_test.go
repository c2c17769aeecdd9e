package scaffold_test

import (
	"slices"
	"testing"

	"punchboard/app/scaffold"
)

func TestListDesignNamesMatchesCatalog(t *testing.T) {
	var expected []string
	for _, design := range scaffold.ListDesigns() {
		expected = append(expected, design.Name)
	}
	slices.Sort(expected)
	if actual := slices.Sorted(slices.Values(scaffold.ListDesignNames())); !slices.Equal(actual, expected) {
		t.Errorf("ListDesignNames() = %v, expected %v", actual, expected)
	}
}
