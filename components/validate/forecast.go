package validate

import (
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A stepForecast refuses a check with `each` as soon as its rate shows that it would exceed the step limit.
type stepForecast struct {
	evaluator   *components.Evaluator
	entryCount  int
	startSteps  int // the evaluator's step count at the start of the window
	startIndex  int
	windowCount int
}

// The first window is not extrapolated, since it also pays for the results that later entries reuse.
const forecastWindowSteps = limits.MaxGameSteps / 25

// checkRemainingSteps is called before the entry at index.
func (f *stepForecast) checkRemainingSteps(index int, location diag.Location) *diag.Diagnostic {
	stepCount := f.evaluator.StepCount()
	if stepCount-f.startSteps < forecastWindowSteps {
		return nil
	}
	stepsPerEntry := (stepCount - f.startSteps) / (index - f.startIndex)
	f.startSteps, f.startIndex, f.windowCount = stepCount, index, f.windowCount+1
	if f.windowCount == 1 || stepCount+stepsPerEntry*(f.entryCount-index) <= limits.MaxGameSteps {
		return nil
	}
	return diag.Errorf(diag.CodeLimitExceeded, location, "this check takes about %d steps for each of its %d entries, and the limit for all checks is %d",
		stepsPerEntry, f.entryCount, limits.MaxGameSteps).
		WithHint("narrow the comparison with an equality, as in none(cards, .type == type and …), or use unique(…)")
}
