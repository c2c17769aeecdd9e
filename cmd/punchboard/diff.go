package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/history"
	"punchboard/app/history/diff"
	"punchboard/app/pipeline"
)

func newDiffCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var asMarkdown, asJSON bool
	command := &cobra.Command{
		Use:     "diff [GAME]",
		Short:   "Tell what changed since the game was printed, or since a git revision",
		Example: "  punchboard diff mine\n  punchboard diff mine --since v0.3 --markdown > patch-notes.md",
	}
	games.registerFlags(command)
	since := addSinceFlag(command, &games, "compare with the game at this git `REF`, not with the record")
	command.Flags().BoolVar(&asMarkdown, "markdown", false, "print patch notes for playtesters")
	command.Flags().BoolVar(&asJSON, "json", false, "print the changes as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		if asMarkdown && asJSON {
			return newUsageErrorf("choose one of --markdown and --json")
		}
		var changes []*diff.Changes
		hasMultipleGames := false
		err := games.forEachGame(term, args, func(g game) error {
			hasMultipleGames = g.hasSiblings
			return since.compareGame(command.Context(), term, g, pipeline.Options{}, func(c *history.Comparison) error {
				changes = append(changes, c.Changes)
				return nil
			})
		})
		if asJSON && len(changes) > 0 {
			return errors.Join(err, diff.WriteJSON(term.out, changes, hasMultipleGames))
		}
		stdoutFile, _ := term.out.(*os.File)
		useColor := term.newPrinter("").Color && stdoutFile != nil && takesEscapeCodes(stdoutFile)
		var reports []string
		for _, c := range changes {
			if asMarkdown {
				reports = append(reports, c.Markdown())
			} else {
				reports = append(reports, c.FormatText(useColor))
			}
		}
		_, writeErr := fmt.Fprint(term.out, strings.Join(reports, "\n"))
		return errors.Join(err, writeErr)
	}
	return command
}
