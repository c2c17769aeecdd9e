package testkit

import (
	"os"
	"testing"
)

func TestIdentifyProgramRejectsAnotherProgramOfTheSameName(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	listTests := []string{"-test.list", "."}
	if path := identifyProgram(self, signature{listTests, t.Name()}); path != self {
		t.Errorf("with the marker that it prints: path is %q, expected %q", path, self)
	}
	if path := identifyProgram(self, signature{listTests, "ImageMagick"}); path != "" {
		t.Errorf("with another program's marker: path is %q, expected none", path)
	}
	if path := identifyProgram("no-such-program", signature{marker: "no-such-program"}); path != "" {
		t.Errorf("absent program: path is %q, expected none", path)
	}
}
