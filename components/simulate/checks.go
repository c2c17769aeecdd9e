package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

var resultNames = []string{"players", "games", "seats", "table_win_rate", "tie_rate", "unfinished_rate", "turns", "metrics", "pieces", "never_played"}

// ValidateScript compiles the game's script and its checks, if it has any, and marks the values that they use in evaluator.
func ValidateScript(game *components.Game, evaluator *components.Evaluator) {
	if !game.Config.Simulation.Script.IsString() {
		return
	}
	if rules := engine.Compile(game, evaluator.Diagnostics); rules != nil {
		for _, name := range game.Config.Values.Keys() {
			if rules.MentionsName(name) {
				evaluator.MarkValueUsed(name)
			}
		}
	}
	for _, check := range game.Config.Simulation.Checks.Items() {
		evaluator.Diagnostics.AddDiagnostics(runCheck(evaluator, check, nil))
	}
}

// CheckRun reports the [[simulation.checks]] that run fails.
func CheckRun(game *components.Game, run *Run, diagnostics *diag.List) {
	evaluator := game.NewEvaluator(diagnostics)
	for _, check := range game.Config.Simulation.Checks.Items() {
		diagnostics.AddDiagnostics(runCheck(evaluator, check, run))
	}
}

// runCheck only compiles check if run is nil.
func runCheck(evaluator *components.Evaluator, check config.Check, run *Run) *diag.Diagnostic {
	compileScope, condition := components.CompileScope{Locals: resultNames}, check.That
	expr, diagnostic := evaluator.CompileExpr(condition.Text(), condition.Location(), compileScope)
	if diagnostic != nil {
		return diagnostic
	}
	formatMessage, diagnostic := evaluator.CompileText(check.Message, compileScope)
	if diagnostic != nil || run == nil {
		return diagnostic
	}
	scope := run.newScope()
	v, diagnostic := expr.EvalValue(scope)
	switch {
	case diagnostic != nil:
		return diagnostic
	case v.Kind() == components.Odds || v.Kind() == components.List:
		return diag.Errorf(diag.CodeTypeMismatch, condition.Location(), "a check must be true or false, and this is %s", v.Describe()).WithHint("compare it with something, or use all(…)")
	case v.IsTruthy():
		return nil
	}
	message, diagnostic := formatMessage(scope)
	if diagnostic != nil {
		return diagnostic
	}
	failure := diag.Errorf(diag.CodeCheckFailed, condition.Location(), "with %s, %s", units.FormatCount(run.Players, "player"),
		cmp.Or(message, "the check "+strings.Join(strings.Fields(condition.Text()), " ")+" fails")).WithHint(strings.Join(expr.ExplainFailure(scope), ", "))
	if check.Severity.Text() == "warning" {
		failure.Severity = diag.Warning
	}
	return failure
}

func (r *Run) newScope() (scope components.Scope) {
	type fields = map[string]components.Value
	number := components.NumberValue
	toFields := func(f Figure) fields {
		return fields{"mean": number(f.Mean), "min": number(f.Min), "max": number(f.Max), "count": number(float64(f.Count))}
	}
	var seats, pieces, neverPlayed []components.Value
	for _, seat := range r.Seats {
		seats = append(seats, components.RecordValue(fields{
			"win_rate": number(seat.WinRate), "mean_score": number(seat.MeanScore), "min_score": number(seat.MinScore), "max_score": number(seat.MaxScore),
			"interval": components.ListValue([]components.Value{number(seat.Interval[0]), number(seat.Interval[1])}),
		}))
	}
	for _, usage := range r.Pieces {
		pieces = append(pieces, components.RecordValue(fields{
			"name": components.TextValue(usage.Name), "component": components.TextValue(usage.Component), "printed": number(float64(usage.Printed)),
			"max_used": number(float64(usage.MaxUsed)), "short_rate": number(usage.ShortRate), "empty_rate": number(usage.EmptyRate),
		}))
	}
	for _, item := range r.NeverPlayed {
		neverPlayed = append(neverPlayed, components.TextValue(item.Name))
	}
	turns, metrics := toFields(r.Turns.Figure), fields{}
	turns["median"] = number(float64(r.Turns.Median))
	for name, figure := range r.Metrics {
		metrics[name] = components.RecordValue(toFields(figure))
	}
	var tableWinRate components.Value
	if r.TableWinRate != nil {
		tableWinRate = number(*r.TableWinRate)
	}
	for i, v := range []components.Value{
		number(float64(r.Players)), number(float64(r.Games)), components.ListValue(seats), tableWinRate, number(r.TieRate), number(r.UnfinishedRate),
		components.RecordValue(turns), components.RecordValue(metrics), components.ListValue(pieces), components.ListValue(neverPlayed),
	} {
		scope = scope.WithLocal(resultNames[i], v)
	}
	return scope
}

// WarnOfUnreliableRun reports what may make run misleading.
func WarnOfUnreliableRun(rules *engine.Rules, run *Run, diagnostics *diag.List) {
	const maxUnfinishedRate = 0.05
	addWarning := func(hint, format string, args ...any) {
		diagnostics.AddDiagnostics(diag.Warnf(diag.CodeSimulationUnreliable, rules.Game.Config.Simulation.Script.Location(), "with %s, %s",
			units.FormatCount(run.Players, "player"), fmt.Sprintf(format, args...)).WithHint(hint))
	}
	if run.UnfinishedRate > maxUnfinishedRate {
		addWarning("check that the script calls game.end_game(), raise max_turns, or use stronger bots", "%.0f%% of the games are unfinished after max_turns = %d", 100*run.UnfinishedRate, rules.MaxTurns)
	}
	for _, skill := range run.Skills {
		if len(run.Choices) > 0 && (skill.IsNoise || skill.After < skill.Before) {
			addWarning("either the choices don't matter, or the bots need estimate_score(game, player) in the script", "the %s bot plays no better than the random one", skill.Bot)
		}
	}
	askedCount := 0
	for _, choice := range run.Choices {
		askedCount += choice.Asked
	}
	if 4*run.sum.UnsampledCount > askedCount && slices.Contains(run.Bots, "search") {
		addWarning("it then chose as the tuned bot does", "the search bot often found no arrangement of the hidden items that fits what it had seen")
	}
}
