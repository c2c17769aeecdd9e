package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/testkit/manual"
)

func TestReferenceOfDiagnosticCodes(t *testing.T) {
	paths, _ := filepath.Glob("../internal/diag/codes*.go")
	declaration, isDeclared := regexp.MustCompile(`Code = "([^"]*)" *(?:// (.*))?`), map[string]bool{}
	var rows []string
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			if isDeclared[match[1]] || match[2] == "" {
				t.Errorf("code %q is declared twice, or has no comment", match[1])
			}
			isDeclared[match[1]], rows = true, append(rows, manual.FormatRow("`"+match[1]+"`", match[2]))
		}
	}
	slices.Sort(rows)
	const introduction = "# Diagnostic codes\n\nEach error and warning has one of these codes in [`check --json`](../ci.md).\n\n| Code | Cause |\n|---|---|\n"
	manual.AssertGenerated(t, "reference/codes.md", introduction+strings.Join(rows, ""))
}
