package testkit

import (
	"os"
	"path/filepath"
)

// ModuleRoot is the directory of go.mod. It is resolved before any test changes the working directory,
// and without runtime.Caller, which -trimpath makes relative.
var ModuleRoot = findModuleRoot()

func findModuleRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}
