package main

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestDoubleClickStartsTheEditor(t *testing.T) {
	home := t.TempDir()
	program := filepath.Join(home, "punchboard")
	for name, test := range map[string]struct {
		launch
		expected []string
	}{
		"Explorer":           {launch{[]string{program}, "windows", home, home, true}, []string{"edit"}},
		"dropped game":       {launch{[]string{program, home}, "windows", home, home, true}, []string{"edit", home}},
		"shortcut":           {launch{[]string{program, "build"}, "windows", home, home, true}, []string{"build"}},
		"Windows terminal":   {launch{[]string{program}, "windows", home, home, false}, nil},
		"Finder":             {launch{[]string{program}, "darwin", home, home, false}, []string{"edit"}},
		"macOS terminal":     {launch{[]string{"punchboard"}, "darwin", home, home, false}, nil},
		"macOS, a full path": {launch{[]string{program}, "darwin", program, home, false}, nil},
		"Linux":              {launch{[]string{program}, "linux", home, home, false}, nil},
	} {
		if actual := test.getArguments(); !slices.Equal(actual, test.expected) {
			t.Errorf("%s: arguments = %q, expected %q", name, actual, test.expected)
		}
	}
}
