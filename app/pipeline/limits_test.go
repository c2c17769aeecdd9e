package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/limits"
)

// generateLines returns count lines, each format applied to its index i and i+1.
func generateLines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestExceededLimitReportsOneDiagnostic(t *testing.T) {
	t.Parallel()
	const card = "[components.c]\nfront = 't'\n[templates.t]\nlayers = "
	for name, c := range map[string]struct{ toml, expected string }{
		"a chain":    {"[values]\n" + generateLines(limits.MaxDependencyDepth+9, "v%d = '{v%d}'") + fmt.Sprintf("v%d = 1", limits.MaxDependencyDepth+9), "a chain of more than"},
		"long lists": {"[tables.t]\ngenerate.a = '1..9999'\nfields.x.value = 'all'\n[values]\nall = '{1..400000}'", "cells and entries together"},
		"long texts": {"values.v = '" + strings.Repeat("a", 500_000) + "'\n[tables.t]\ngenerate.a = '1..9999'\nfields.x.value = 'v'", "cells and entries together"},
		"components": {generateLines(limits.MaxComponents+1, "[components.c%d] # %d"), "more than 1000 components"},
		"TOML":       {strings.Repeat("#\n", limits.MaxTOMLBytes/2+1), "TOML files are larger"},
		"nested piece layers": {generateLines(12, "components.c%[1]d.front = 't%[1]d'\ntemplates.t%[1]d.layers = [{ piece = 'c%d', repeat = 4, rotate = '{n}' }]") + "[components.c12]",
			"this face draws more than"},
		"repeated text":  {card + "[{ shape = 'rect', repeat = 999, opacity = '{n > 0 ? 1 : 0}', layers = [{ text = '" + strings.Repeat("\u200b", 6000) + "a', inset = 9 }] }]", "this face draws more than"},
		"a colour cycle": {"colors = { a = 'b', b = 'a' }\n" + card + "[{ shape = 'rect', fill = 'b' }]", `game.toml:1:16: error: the colour "a" has a circular definition`},
		"pages":          {"[components.c]\nsize = [150, 200]\ncount = 20001", "game.toml:2:8: error: the kit would have 20001 pages"},
	} {
		t.Run(name, func(t *testing.T) { assertOneDiagnostic(t, pipelinetest.NewGame(c.toml), "game.toml", c.expected) })
	}
	assertOneDiagnostic(t, newRulebookGame(strings.Repeat("[a](", 50_000)), "rules.md:1:1: error", "too many links")
	assertOneDiagnostic(t, newRulebookGame(strings.Repeat("*a_ [ `\n", 20_000)), "rules.md:1:1: error", "this paragraph is longer")
}

func TestRepeatedErrorIsReportedOnce(t *testing.T) {
	files := newDeckGame("c.csv", "name,cost\n"+generateLines(3*limits.MaxFailedPieces, "Card %d,%d"), `{ image = "../{id}.png" }`)
	diagnostics := strings.Split(pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), pipeline.Options{})), "\n")
	if len(diagnostics) != 2 || !strings.Contains(diagnostics[0], `"../card-0.png" is outside the game directory (and 999 more like it, at line 3, 4,`) ||
		!strings.HasPrefix(diagnostics[1], "c.csv:1002:1: warning: 1000 pieces have errors") {
		t.Errorf("%d diagnostics: %q", len(diagnostics), diagnostics[:min(len(diagnostics), 3)])
	}
}
