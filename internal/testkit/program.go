// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"
)

// A signature identifies an external program: run with args, it prints marker.
// A name on PATH is not enough: on Windows, convert is a file system tool.
type signature struct {
	args   []string
	marker string
}

var poppler = signature{[]string{"-v"}, "Poppler"}

var signatures = map[string]signature{
	"chromium":     {[]string{"--version"}, "Chromium"},
	"cjpeg":        {[]string{"-version"}, "libjpeg"},
	"convert":      {[]string{"-version"}, "ImageMagick"},
	"djpeg":        {[]string{"-version"}, "libjpeg"},
	"firefox-esr":  {[]string{"--version"}, "Mozilla Firefox"},
	"git":          {[]string{"--version"}, "git version"},
	"gs":           {[]string{"-v"}, "Ghostscript"},
	"lua5.2":       {[]string{"-v"}, "Lua 5.2"},
	"pdffonts":     poppler,
	"pdfimages":    poppler,
	"pdfinfo":      poppler,
	"pdftocairo":   poppler,
	"pdftoppm":     poppler,
	"pdftotext":    poppler,
	"qpdf":         {[]string{"--version"}, "qpdf version"},
	"rsvg-convert": {[]string{"--version"}, "rsvg-convert version"},
	"sh":           {[]string{"-c", "echo $((6*7))"}, "42"},
	"soffice":      {[]string{"--version"}, "LibreOffice"},
	SystemPython:   {[]string{"--version"}, "Python 3"},
}

// SystemPython is the interpreter that sees Debian's python3-* packages.
const SystemPython = "/usr/bin/python3"

const identifyTimeout = time.Minute

var programPaths sync.Map // name to path, or to "" if the program is absent or is another one

// RequireProgram returns the path of an external program. If it is not installed, the test is skipped, or fails in CI.
func RequireProgram(t testing.TB, name string) string {
	t.Helper()
	expected, isKnown := signatures[name]
	if !isKnown {
		t.Fatalf("program %q has no entry in testkit.signatures", name)
	}
	path, isCached := programPaths.Load(name)
	if !isCached {
		path = identifyProgram(name, expected)
		programPaths.Store(name, path)
	}
	if path == "" {
		SkipMissingDependency(t, name)
	}
	return path.(string)
}

// identifyProgram returns the path of name, or "" unless that program prints the expected marker.
func identifyProgram(name string, expected signature) string {
	ctx, cancel := context.WithTimeout(context.Background(), identifyTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, name, expected.args...)
	if output, _ := command.CombinedOutput(); !bytes.Contains(output, []byte(expected.marker)) {
		return ""
	}
	return command.Path
}

// SkipMissingDependency skips a test that lacks a dependency from outside Go, or fails it in CI.
func SkipMissingDependency(t testing.TB, dependency string) {
	t.Helper()
	if os.Getenv("PUNCHBOARD_NO_SKIP") != "" {
		t.Fatalf("this test needs %s, which is not installed", dependency)
	}
	t.Skipf("this test needs %s, which is not installed", dependency)
}
