package main

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/inconshreveable/mousetrap"
)

// A launch describes how the process was started.
type launch struct {
	args                            []string // with the program's own path first
	system                          string   // a GOOS
	workingDirectory, homeDirectory string
	isFromExplorer                  bool
}

func detectLaunch() launch {
	workingDirectory, _ := os.Getwd()
	homeDirectory, _ := os.UserHomeDir()
	return launch{os.Args, runtime.GOOS, workingDirectory, homeDirectory, mousetrap.StartedByExplorer()}
}

// getArguments returns the command line. A double-click, or a game dropped on the program, runs `edit`.
func (l launch) getArguments() []string {
	// Finder runs a program by its absolute path, in a new Terminal window in the home directory.
	isFromFinder := l.system == "darwin" && len(l.args) == 1 && filepath.IsAbs(l.args[0]) && l.workingDirectory == l.homeDirectory
	isGameDropped := len(l.args) == 2 && filepath.IsAbs(l.args[1])
	if isFromFinder || l.isFromExplorer && (len(l.args) == 1 || isGameDropped) {
		return append([]string{"edit"}, l.args[1:]...)
	}
	return l.args[1:]
}
