package components

import (
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// An evaluation is the state of evaluating one expression. It keeps the first error, which terminates every loop.
type evaluation struct {
	*source
	scope Scope
	iterationState
	stepCount     int
	depth         int  // The nesting depth of evalNested calls.
	isInCondition bool // True while reads only affect a condition.
	err           *diag.Diagnostic
	explainedSite *callSite // The call site whose failureReason is requested.
	failureReason string
}

// An iterationState holds #, #acc and #index for a per-entry argument.
type iterationState struct {
	entry, accumulator Value
	index              int
}

func (r *evaluation) setError(diagnostic *diag.Diagnostic) Value {
	if r.err == nil {
		r.err = diagnostic
	}
	return Value{}
}

// evalNested evaluates t in scope, within this evaluation's step and depth limits.
func (r *evaluation) evalNested(t compiledNode, scope Scope, location diag.Location) Value {
	if r.depth >= limits.MaxNestingDepth {
		r.setError(diag.Errorf(diag.CodeCircularReference, location, "this depends on itself"))
	}
	if !r.consumeSteps(1) {
		return Value{}
	}
	outer := r.scope
	r.scope, r.depth = scope, r.depth+1
	v := t.eval(r)
	r.scope, r.depth = outer, r.depth-1
	return v
}

// checkValue returns v, or sets the evaluation's error if v has one.
func (r *evaluation) checkValue(v Value) Value {
	if v.payload != nil && v.payload.err != nil {
		return r.setError(v.payload.err)
	}
	return v
}

// evalCondition evaluates condition as a boolean.
func (r *evaluation) evalCondition(condition compiledNode) bool {
	outer := r.isInCondition
	r.isInCondition = true
	isTrue := r.toBoolean(condition.eval(r), r.location)
	r.isInCondition = outer
	return isTrue
}

// consumeSteps adds stepCount to the evaluation's total, and reports whether it may continue.
func (r *evaluation) consumeSteps(stepCount int) bool {
	if r.stepCount += stepCount; r.stepCount > limits.MaxExpressionSteps {
		r.setError(diag.Errorf(diag.CodeLimitExceeded, r.location, "this expression takes more than %d steps, which is the limit", limits.MaxExpressionSteps))
	}
	return r.err == nil
}

// consumeReadSteps consumes the steps for reading values in full, and reports whether the evaluation may continue.
func (r *evaluation) consumeReadSteps(values ...Value) bool {
	for _, v := range values {
		if v.payload != nil || len(v.text) > 64 {
			if r.consumeSteps(v.computeReadCost(limits.MaxExpressionSteps-r.stepCount)) && r.evaluator.reads != nil {
				r.markLabelsRead(v)
			}
		}
	}
	return r.err == nil
}

// consumePassSteps adds stepCount to the pass's total, and sets an error if that exceeds the limit.
func (r *evaluation) consumePassSteps(stepCount int) {
	if r.evaluator.stepCount.Add(int64(stepCount)) > limits.MaxGameSteps {
		r.evaluator.stepLimitError.CompareAndSwap(nil, diag.Errorf(diag.CodeLimitExceeded, r.location, "the game's expressions take more than %d steps together, which is the limit", limits.MaxGameSteps))
		r.setError(r.evaluator.stepLimitError.Load())
	}
}
