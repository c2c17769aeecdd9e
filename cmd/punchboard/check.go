package main

import (
	"errors"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/variant"
)

func newCheckCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var isStrict, asJSON bool
	command := &cobra.Command{
		Use:     "check [GAME]",
		Short:   "Find errors and warnings in a game's data, rules and layout",
		Example: "  punchboard check mine\n  punchboard check mine --strict --language fr",
	}
	games.registerFlags(command)
	getPrintFlags := addPrintFlags(command, "paper", "backs", "margin", "gap", "bleed", "ink-saver")
	command.Flags().BoolVar(&isStrict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		flags, err := getPrintFlags()
		if err != nil {
			return err
		}
		var records []diag.Record
		err = games.forEachGame(term, args, func(g game) error {
			build, err := pipeline.Check(command.Context(), g.files, pipeline.Options{Variant: games.variant, Flags: flags})
			if err != nil {
				return err
			}
			if !asJSON {
				if err = term.reportDiagnostics(g.dir, build.Diagnostics, isStrict); err == nil {
					term.printLine("%s is ready to build.", g.formatTitle())
					if variants := build.Game.Variants; games.variant == "" && len(variants) > 0 {
						example := gameFlags{variant: variant.Join(variants[0]), root: games.root}
						term.printLine("A variant is checked on its own: add --variant %s, as in `%s`.", schema.JoinWithOr(variants), example.formatCommand(command, g.dir))
					}
				}
				return err
			}
			for _, diagnostic := range build.Diagnostics.All() {
				if records = append(records, g.source.CompleteHint(diagnostic).ToRecord(g.dir)); isStrict || diagnostic.Severity == diag.Error {
					err = pipeline.ErrGameInvalid
				}
			}
			return err
		})
		if asJSON && (err == nil || errors.Is(err, pipeline.ErrGameInvalid)) {
			return errors.Join(err, diag.WriteJSON(term.out, records))
		}
		return err
	}
	return command
}
