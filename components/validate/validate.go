// Package validate runs a game's [[checks]].
package validate

import (
	"cmp"
	"fmt"
	"strings"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/diag"
)

// Run reports each failed check and each [odds] entry that fails to evaluate. It returns the evaluator that it used.
func Run(g *components.Game, diagnostics *diag.List) *components.Evaluator {
	evaluator := g.NewEvaluator(diagnostics)
	for _, check := range g.Config.Checks.Items() {
		if check.IsValid() { // schema errors were reported during loading
			diagnostics.AddDiagnostics(runCheck(evaluator, check)...)
		}
	}
	odds := g.Config.Odds
	for _, name := range odds.Keys() {
		statement, diagnostic := CompileOdds(evaluator, odds.Get(name))
		for i := 0; diagnostic == nil && i < len(statement.Entries); i++ {
			if _, diagnostic = statement.Expr.EvalValue(statement.GetScope(i)); diagnostic == nil {
				_, diagnostic = statement.FormatMessage(statement.GetScope(i))
			}
		}
		diagnostics.AddDiagnostics(diagnostic)
	}
	return evaluator
}

// A Statement is a compiled expression and message, evaluated for each entry of a loop.
type Statement struct {
	components.Loop
	Expr          *components.Expr // nil if the expression is absent or the loop is empty
	FormatMessage func(components.Scope) (string, *diag.Diagnostic)
}

// CompileOdds compiles an entry of [odds].
func CompileOdds(evaluator *components.Evaluator, entry config.Odds) (Statement, *diag.Diagnostic) {
	return compileStatement(evaluator, entry.Each, entry.Of, entry.Title)
}

func compileStatement(evaluator *components.Evaluator, each config.Origin, expression, message config.Text) (statement Statement, diagnostic *diag.Diagnostic) {
	if statement.Loop, diagnostic = evaluator.CompileLoop(each); diagnostic != nil || !expression.IsSet() || len(statement.Entries) == 0 && statement.CompileScope.Collection == nil {
		return Statement{}, diagnostic
	}
	if statement.Expr, diagnostic = evaluator.CompileExpr(expression.Text(), expression.Location(), statement.CompileScope); diagnostic != nil {
		return Statement{}, diagnostic
	}
	if statement.FormatMessage, diagnostic = evaluator.CompileText(message, statement.CompileScope); diagnostic != nil {
		return Statement{}, diagnostic
	}
	return statement, nil
}

// Above maxFailuresPerCheck failures, a check produces a single summary diagnostic.
const maxFailuresPerCheck = 8

func runCheck(evaluator *components.Evaluator, check config.Check) (diagnostics []*diag.Diagnostic) {
	condition := check.That
	statement, diagnostic := compileStatement(evaluator, check.Each, condition, check.Message)
	if diagnostic != nil {
		return []*diag.Diagnostic{diagnostic}
	}
	var failedIndexes []int
	forecast := stepForecast{evaluator: evaluator, entryCount: len(statement.Entries), startSteps: evaluator.StepCount()}
	for i := range statement.Entries {
		if diagnostic := forecast.checkRemainingSteps(i, condition.Location()); diagnostic != nil {
			return []*diag.Diagnostic{diagnostic}
		}
		v, diagnostic := statement.Expr.EvalValue(statement.GetScope(i))
		switch {
		case diagnostic != nil && len(diagnostics) < maxFailuresPerCheck:
			diagnostics = append(diagnostics, diagnostic)
		case diagnostic != nil:
		case v.Kind() == components.Odds || v.Kind() == components.List:
			return []*diag.Diagnostic{diag.Errorf(diag.CodeTypeMismatch, condition.Location(), "a check must be true or false, and this is %s", v.Describe()).WithHint("compare it with something, or use all(…)")}
		case !v.IsTruthy():
			failedIndexes = append(failedIndexes, i)
		}
	}
	if len(failedIndexes) <= maxFailuresPerCheck {
		for _, i := range failedIndexes {
			diagnostics = append(diagnostics, newFailureDiagnostic(check, statement, i))
		}
		return diagnostics
	}
	summary := newFailureDiagnostic(check, statement, failedIndexes[0])
	summary.Location, summary.Pieces = condition.Location(), nil
	summary.Hint = fmt.Sprintf("that is for %s; it fails for %d of %d", statement.Entries[failedIndexes[0]].Describe(), len(failedIndexes), len(statement.Entries))
	for _, i := range failedIndexes {
		summary.Pieces = append(summary.Pieces, getPieceRefs(statement.Entries[i])...)
	}
	return append(diagnostics, summary)
}

func newFailureDiagnostic(check config.Check, statement Statement, i int) *diag.Diagnostic {
	condition, scope, entry := check.That, statement.GetScope(i), statement.Entries[i]
	message, diagnostic := statement.FormatMessage(scope)
	if diagnostic != nil {
		return diagnostic
	}
	diagnostic = diag.Errorf(diag.CodeCheckFailed, condition.Location(), "%s", cmp.Or(message, "the check "+strings.Join(strings.Fields(condition.Text()), " ")+" fails"))
	if check.Each.IsSet() && message == "" {
		diagnostic.Message += " for " + entry.Describe()
	}
	if reasons := statement.Expr.ExplainFailure(scope); len(reasons) > 0 {
		last := len(reasons) - 1
		if last > 0 {
			reasons[last] = "and " + reasons[last]
		}
		diagnostic.Message += ": " + strings.Join(reasons, ", ")
	}
	if entry.Location() != nil {
		diagnostic.Location, diagnostic.Hint, diagnostic.Pieces = entry.Location(), "the check is at "+condition.Location().Position().String(), getPieceRefs(entry)
	}
	if check.Severity.Text() == "warning" {
		diagnostic.Severity = diag.Warning
	}
	return diagnostic
}

func getPieceRefs(entry components.Value) []diag.PieceRef {
	if item := entry.Item(); item != nil && item.Collection.Kind != "" {
		return []diag.PieceRef{item.Ref()}
	}
	return nil
}
