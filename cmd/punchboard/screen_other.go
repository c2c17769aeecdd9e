//go:build !windows

package main

import (
	"os"

	"golang.org/x/term"
)

func takesEscapeCodes(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
