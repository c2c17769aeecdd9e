package main

import (
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"punchboard/internal/testkit"
)

func TestFullDiskPreservesPreviousOutput(t *testing.T) {
	commands := []string{"build g", "export tts g", "printed g"}
	// A file size limit applies to a whole process, so the test re-executes itself in a subprocess.
	if os.Getenv("PUNCHBOARD_FULL_DISK") != "" {
		for _, command := range commands {
			assertCommand(t, exitGameError, command, "can't write")
		}
		return
	}
	enterTempDir(t, newSmallGameFiles())
	for _, command := range commands {
		assertCommand(t, exitOK, command)
	}
	writeFile(t, "g/cards.csv", "name,cost\nCow,3\n")
	before := readDirContents(t, ".")
	executable, _ := os.Executable()
	subprocess := exec.Command(testkit.RequireProgram(t, "sh"), "-c", `ulimit -f 4 && PUNCHBOARD_FULL_DISK=1 exec "$0" -test.v -test.run "$1"`, executable, t.Name())
	if output, _ := subprocess.CombinedOutput(); !strings.Contains(string(output), "--- PASS") {
		t.Fatalf("%s", output)
	}
	if !maps.Equal(readDirContents(t, "."), before) {
		t.Error("the files changed")
	}
}
