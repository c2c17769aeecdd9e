package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"punchboard/app/server"
	"punchboard/internal/gcbudget"
)

func newPreviewCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var serving serverFlags
	command := &cobra.Command{
		Use:     "preview [GAME]",
		Short:   "Show a game in the browser, and follow every save",
		Example: "  punchboard preview mine\n  punchboard preview mine --paper letter --variant harder",
	}
	games.registerFlags(command)
	getPrintFlags := addPrintFlags(command, slices.DeleteFunc(slices.Clone(allPrintFlags), func(name string) bool { return name == "format" || name == "dpi" })...)
	serving.registerFlags(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		options := server.Options{Root: games.root, Variant: games.variant, SearchPath: append(slices.Clip(args), ".")[0]}
		if options.Flags, err = getPrintFlags(); err != nil {
			return err
		}
		if err := games.forEachGame(term, args, func(g game) error { options.Games = append(options.Games, g.dir); return nil }); err != nil {
			return err
		}
		return serving.serveGames(command, term, options, "The preview is at", "It follows every save.")
	}
	return command
}

// serverFlags holds the --port and --no-open flags.
type serverFlags struct {
	port   int
	noOpen bool
}

func (f *serverFlags) registerFlags(command *cobra.Command) {
	command.Flags().IntVar(&f.port, "port", 7420, "listen on this `PORT`; if the default is taken, a free one is used")
	command.Flags().BoolVar(&f.noOpen, "no-open", false, "print the address, and don't open the browser")
}

// serveGames prints the address between addressLabel and description, opens it, and serves until the command is interrupted.
func (f *serverFlags) serveGames(command *cobra.Command, term *terminal, options server.Options, addressLabel, description string) error {
	listener, err := server.Listen(f.port)
	if err != nil && !command.Flags().Changed("port") {
		listener, err = server.Listen(0)
	}
	if err != nil {
		return newUsageErrorf("can't use port %d (%w); choose another, or leave --port out", f.port, err)
	}
	address := fmt.Sprintf("http://%s/", listener.Addr())
	if options.EditToken != "" {
		address += "#token=" + options.EditToken // a fragment is in no request line or Referer
	}
	fmt.Fprintln(term.out, addressLabel, address)
	term.printLine("%s Press Ctrl-C to stop.", description)
	if !f.noOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go browser.OpenURL(address) //nolint:errcheck // without a browser, the address above serves
	}
	defer gcbudget.Set(&gcbudget.Preview)()
	return server.Serve(command.Context(), listener, options)
}
