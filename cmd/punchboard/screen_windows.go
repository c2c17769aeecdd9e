package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapeCodes enables virtual terminal processing, which a Windows console disables by default, and reports success.
func takesEscapeCodes(file *os.File) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil && windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
