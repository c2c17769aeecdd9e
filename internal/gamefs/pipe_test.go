//go:build linux || darwin

package gamefs

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestNamedPipeDoesNotHang(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666); err != nil {
		t.Skip(err)
	}
	f, err := Open(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if actual := readOrDescribeError(f, "pipe") + readOrDescribeError(f, "pipe/x"); !strings.Contains(actual, "not an ordinary file") || f.ListFiles("pipe") != nil {
		t.Error(actual)
	}
}
