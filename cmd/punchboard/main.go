// Command punchboard turns a game's TOML and spreadsheets into print-ready files.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"punchboard/app/export/upload"
	"punchboard/app/pipeline"
	"punchboard/fonts"
	"punchboard/internal/diag"
)

// Exit statuses.
const (
	exitOK          = 0
	exitGameError   = 1
	exitUsageError  = 2
	exitInterrupted = 130
)

func main() {
	openImageCache()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C terminates immediately
	cobra.MousetrapHelpText = "" // otherwise cobra exits after a double-click
	go fonts.Preload()           // concurrent with loading a game, which is single-threaded
	os.Exit(runCLI(ctx, detectLaunch().getArguments(), os.Stdout, os.Stderr))
}

// A usageError is an invalid command line.
type usageError struct{ error }

func newUsageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func runCLI(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	term := newTerminal(stdout, stderr)
	root := newRootCommand(term)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	var diagnostic *diag.Diagnostic
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, pipeline.ErrGameInvalid):
		return exitGameError
	case errors.Is(err, upload.ErrInterrupted):
		fmt.Fprintln(stderr, "Stopped. Run the same command to resume the upload.")
		return exitInterrupted
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "Stopped. Nothing was changed.")
		return exitInterrupted
	case errors.As(err, &diagnostic):
		term.newPrinter("").PrintDiagnostic(stderr, diagnostic)
		return exitGameError
	}
	term.printError(err)
	if !term.hasStarted || errors.As(err, &usageError{}) {
		fmt.Fprintf(stderr, "See `%s --help`.\n", command.CommandPath())
		return exitUsageError
	}
	return exitGameError
}
