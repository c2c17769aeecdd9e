package pdftest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/internal/testkit"
)

// RunProgram returns the stdout of program. It fails the test on a non-zero exit status or any stderr output.
func RunProgram(t testing.TB, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(testkit.RequireProgram(t, program), args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, &stderr)
	}
	return out
}

// AssertValid fails the test on any error or warning from qpdf --check, or from rendering every page with Poppler.
func AssertValid(t testing.TB, path string) {
	t.Helper()
	RunProgram(t, "qpdf", "--check", path)
	RunProgram(t, "pdftoppm", "-r", "12", path, filepath.Join(t.TempDir(), "page"))
}

// ExtractPopplerText is the text of all pages as Poppler reads it, with a form feed after each.
func ExtractPopplerText(t testing.TB, path string) string {
	t.Helper()
	return string(RunProgram(t, "pdftotext", "-enc", "UTF-8", path, "-"))
}
