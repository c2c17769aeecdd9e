package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"punchboard/components"
	"punchboard/components/report"
	"punchboard/internal/diag"
	"punchboard/layout"
)

func newOddsCommand(term *terminal) *cobra.Command {
	return newReportCommand(term, &cobra.Command{
		Use:     "odds [GAME]",
		Short:   "Print the exact odds of a game's dice and draws",
		Example: "  punchboard odds mine\n  punchboard odds mine --variant harder --json",
	}, report.ComputeOdds, report.WriteOdds)
}

func newStatsCommand(term *terminal) *cobra.Command {
	var query report.BalanceQuery
	command := newReportCommand(term, &cobra.Command{
		Use:     "stats [GAME]",
		Short:   "Print what is in the box, how each deck's numbers are spread, and which cards are out of line",
		Example: "  punchboard stats mine\n  punchboard stats mine --rank 'attack / cost'\n  punchboard stats mine --fit cost --json",
	}, func(g *components.Game, diagnostics *diag.List) report.GameStats {
		stats := report.ComputeBalance(g, query, diagnostics)
		if query == (report.BalanceQuery{}) && !diagnostics.HasErrors() {
			// Layout errors are left to `check`, and only cancellation returns one.
			pieces, _ := layout.New(g, layout.Options{}, &diag.List{}).LayOutPieces(context.Background())
			stats.ShrunkTexts = report.ListShrunkTexts(pieces)
		}
		return stats
	}, func(w io.Writer, stats report.GameStats) error {
		if query == (report.BalanceQuery{}) {
			return report.WriteStats(w, stats)
		}
		return report.WriteBalance(w, stats)
	})
	command.Flags().StringVar(&query.RankExpression, "rank", "", "list the items by this `EXPRESSION`, highest first")
	command.Flags().StringVar(&query.FitField, "fit", "", "fit a formula for this `COLUMN` to the others, and list the items furthest from it")
	return command
}

// newReportCommand needs only a game's data to be valid, so a failing check or an invalid template does not stop it.
func newReportCommand[T []report.Distribution | report.GameStats](term *terminal, command *cobra.Command,
	computeReport func(*components.Game, *diag.List) T, writeReport func(io.Writer, T) error,
) *cobra.Command {
	var games gameFlags
	var asJSON bool
	games.registerFlags(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, one document for each game")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return games.forEachGame(term, args, func(g game) error {
			var data T
			diagnostics := &diag.List{}
			if loaded := components.Load(g.files, games.variant, diagnostics); loaded != nil {
				data = computeReport(loaded, diagnostics)
			}
			if err := term.reportDiagnostics(g.dir, diagnostics, false); err != nil {
				return err
			}
			if asJSON {
				encoder := json.NewEncoder(term.out)
				encoder.SetIndent("", "  ")
				return encoder.Encode(data)
			}
			if g.hasSiblings {
				fmt.Fprintf(term.out, "\n== %s ==\n\n", diag.ReplaceControlChars(g.dir))
			}
			return writeReport(term.out, data)
		})
	}
	return command
}
