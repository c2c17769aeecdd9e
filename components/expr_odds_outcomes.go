package components

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components/dice"
	"punchboard/internal/diag"
)

// blankOutcome is the outcome of a die with text faces that shows a blank face.
var blankOutcome = dice.NewTextOutcome("")

func toOutcome(v Value) dice.Outcome {
	switch n, isNumber := v.Number(); {
	case v.kind == Bool:
		return dice.NewBoolOutcome(v.IsTruthy())
	case v.kind == Blank && v.text != "":
		return blankOutcome
	case isNumber:
		return dice.NewNumberOutcome(n)
	}
	return dice.NewTextOutcome(v.Text())
}

// OutcomeValue converts o to a Value.
func OutcomeValue(o dice.Outcome) Value {
	switch {
	case o == blankOutcome:
		return Value{text: o.String()} // The value is falsy, and equals both "" and "blank".
	case o.Kind == dice.KindBool:
		return BoolValue(o.Number != 0)
	case o.Kind == dice.KindText:
		return TextValue(o.Text)
	}
	return NumberValue(o.Number)
}

// evalOutcome evaluates one enumerated case. Package dice limits the case count, so the steps count against the pass limit, not
// the expression limit.
func (r *evaluation) evalOutcome(location diag.Location, compute func() Value) (dice.Outcome, error) {
	initialStepCount := r.stepCount
	v := compute()
	if r.consumeReadSteps(v) && containsOdds(v) {
		r.setError(diag.Errorf(diag.CodeTypeMismatch, location, "this must give a number, a word, or true or false, and it gives odds"))
	}
	if r.err == nil {
		r.consumePassSteps(r.stepCount - initialStepCount)
		r.stepCount = initialStepCount
	}
	if r.err != nil {
		return dice.Outcome{}, r.err
	}
	return toOutcome(v), nil
}

// createOutcomeTest reads argument 1 as a condition on the outcomes of odds. If it doesn't mention #, it is an outcome, or a list of them.
func (c callContext) createOutcomeTest(odds *dice.Distribution) func(dice.Outcome) bool {
	if !c.hasArg(1) {
		if outcomes := odds.Outcomes(); len(outcomes) > 1 && !slices.ContainsFunc(outcomes, func(o dice.Outcome) bool { return o.Kind != dice.KindText || !OutcomeValue(o).IsTruthy() }) {
			c.setError(diag.Errorf(diag.CodeInvalidArgument, c.site.location, "these outcomes are words, so chance needs to know which one").WithHint(fmt.Sprintf("as in chance(…, %q)", outcomes[0])))
		}
	}
	if !c.hasArg(1) || c.site.args[1].needsEntry {
		return func(o dice.Outcome) bool { return c.testEntry(1, OutcomeValue(o), 0) }
	}
	targets := []Value{c.evalArg(1)}
	if targets[0].kind == List {
		targets = targets[0].List()
	}
	if c.consumeNonOddsReadSteps(targets...) && c.consumeSteps(len(targets)*len(odds.Outcomes())) {
		for _, target := range targets {
			c.checkTargetOutcome(odds, target)
		}
	}
	return func(o dice.Outcome) bool {
		return c.err == nil && slices.ContainsFunc(targets, func(target Value) bool { return areEqual(target, OutcomeValue(o)) })
	}
}

// checkTargetOutcome rejects a target of another type than the outcomes, or a misspelling of one, whose chance would be 0 by mistake.
func (c callContext) checkTargetOutcome(odds *dice.Distribution, target Value) {
	outcomes := odds.Outcomes()
	_, isNumber := target.Number()
	switch {
	case target.kind == Bool && !slices.ContainsFunc(outcomes, func(o dice.Outcome) bool { return o.Kind != dice.KindNumber }) && (outcomes[0].Number < 0 || outcomes[len(outcomes)-1].Number > 1):
		c.setError(diag.Errorf(diag.CodeInvalidArgument, c.getArgLocation(1), "this condition doesn't mention #, so it doesn't depend on the outcome").WithHint("# is the outcome, as in chance(harvest, # >= 7)"))
	case isNumber || slices.ContainsFunc(outcomes, func(o dice.Outcome) bool { return areEqual(target, OutcomeValue(o)) }):
	case outcomes[len(outcomes)-1].Kind == dice.KindNumber || target.kind == Record:
		c.setError(diag.Errorf(diag.CodeInvalidArgument, c.getArgLocation(1), "%s can't be an outcome of these odds, which are such as %s", target.Describe(), outcomes[len(outcomes)-1]))
	default:
		words := strings.Split(strings.ToLower(target.Text()), ",")
		for _, o := range outcomes {
			faces := strings.Split(strings.ToLower(o.String()), ", ")
			if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(faces, strings.TrimSpace(word)) }) {
				c.setError(diag.Errorf(diag.CodeProbableTypo, c.getArgLocation(1), "%s is not an outcome of these odds, but %q is", target.Describe(), o).
					WithHint(`write the outcome exactly so, or a condition such as # contains "hit"`))
				return
			}
		}
	}
}
