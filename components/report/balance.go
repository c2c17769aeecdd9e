package report

import (
	"io"
	"strings"

	"punchboard/components"
	"punchboard/internal/diag"
)

// A BalanceQuery holds the optional questions of `stats`.
type BalanceQuery struct{ RankExpression, FitField string }

// ComputeBalance is ComputeStats, with the rankings and fits that query asks for.
func ComputeBalance(g *components.Game, query BalanceQuery, diagnostics *diag.List) GameStats {
	stats := ComputeStats(g)
	if query.RankExpression != "" {
		addRankings(stats, g, query.RankExpression, diagnostics)
	}
	if query.FitField != "" {
		addFits(stats, g, query.FitField, diagnostics)
	}
	return stats
}

// WriteBalance prints the rankings and fits of stats.
func WriteBalance(w io.Writer, stats GameStats) error {
	var out strings.Builder
	for _, c := range stats.Components {
		if c.Ranking != nil {
			writeRanking(&out, c.Title, c.Ranking)
			out.WriteString("\n")
		}
		if c.Fit != nil {
			writeFit(&out, c.Title, c.Fit)
			out.WriteString("\n")
		}
	}
	_, err := io.WriteString(w, strings.TrimSuffix(out.String(), "\n"))
	return err
}
