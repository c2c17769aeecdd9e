package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/produce"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/variant"
)

func newTranslateCommand(term *terminal) *cobra.Command {
	var games gameFlags
	command := &cobra.Command{
		Use:   "translate [GAME] --language CODE",
		Short: "Write every printed string to a sheet for a translator",
		Long: "Writes translations/CODE.csv, with the strings of the game and of each variant.\n" +
			"Run it again after each change: it keeps every translation, and marks rows as new, outdated or gone.",
		Example: "  punchboard translate mine --language fr\n  punchboard build mine --language fr",
	}
	games.registerFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		language := variant.GetLanguage(games.variant)
		if language == "" {
			return usageError{errors.New("translate needs a language code, as in --language fr")}
		}
		return games.forEachGame(term, args, func(g game) error {
			diagnostics := &diag.List{}
			path, rows, err := produce.Job{Files: g.files, Source: g.source}.WriteTranslationSheet(command.Context(), diagnostics)
			if err := errors.Join(err, term.reportDiagnostics(g.dir, diagnostics, false)); err != nil {
				return err
			}
			term.printLine("Wrote %s: %s.", path, formatStatusCounts(rows))
			term.printLine("Fill in its translation column, then run `%s`.", g.source.FormatCommand("build"))
			return nil
		})
	}
	return command
}

func formatStatusCounts(rows []translation.Row) string {
	const translated = "translated"
	counts := map[string]int{}
	for _, row := range rows {
		counts[cmp.Or(row.Status, translated)]++
	}
	var parts []string
	for _, status := range []string{translation.StatusNew, translation.StatusOutdated, translation.StatusGone, translated, translation.StatusModelTranslated} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return strings.Join(parts, ", ")
}
