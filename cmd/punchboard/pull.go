package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/app/pull"
	"punchboard/components"
	"punchboard/internal/diag"
)

func newPullCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var allowLocal bool
	command := &cobra.Command{
		Use:     "pull [GAME]",
		Short:   "Refresh the spreadsheets that name a url",
		Long:    "Downloads each spreadsheet that names a url, such as a Google Sheets share link, into its file. Only pull and upload use the network.",
		Example: "  punchboard pull mine",
	}
	games.registerFlags(command)
	command.Flags().BoolVar(&allowLocal, "allow-local", false, "let a url reach this computer and its private network")
	command.RunE = func(command *cobra.Command, args []string) error {
		return games.forEachGame(term, args, func(g game) error {
			// The files to fetch may be missing or invalid, so diagnostics are reported only if the game fails to load.
			diagnostics := &diag.List{}
			game := components.Load(g.files, games.variant, diagnostics)
			if game == nil {
				return term.reportDiagnostics(g.dir, diagnostics, false)
			}
			sources := pull.ListSources(game)
			if sources == nil {
				term.printLine("No spreadsheet of %s names a url.", g.dir)
			}
			var resultErr error
			for _, source := range sources {
				source.AllowLocal = allowLocal
				var result pull.Result
				diagnostic := source.CheckConflict(sources)
				if diagnostic == nil {
					result, diagnostic = pull.Refresh(command.Context(), g.dir, source)
				}
				switch {
				case diagnostic != nil:
					term.newPrinter(g.dir).PrintDiagnostic(term.err, diagnostic)
					resultErr = pipeline.ErrGameInvalid
				case result.BackupPath != "":
					term.printLine("Updated %s. The previous version is %s", source.File, filepath.Join(g.dir, result.BackupPath))
				case result.IsChanged:
					term.printLine("Updated %s", source.File)
				default:
					term.printLine("%s is up to date.", source.File)
				}
			}
			return resultErr
		})
	}
	return command
}
