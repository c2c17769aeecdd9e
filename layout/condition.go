package layout

import (
	"slices"

	"punchboard/components"
)

// An errorCheckpoint is a faceRenderer's error state before a layer's `repeat` or `with` is evaluated.
type errorCheckpoint struct {
	diagnosticCount int
	hasError        bool
}

func (p *faceRenderer) saveErrors() errorCheckpoint {
	return errorCheckpoint{len(p.pendingDiagnostics), p.hasError}
}

// restoreErrorsIfSkipped makes `if` guard a layer's `repeat` and `with`: their errors don't count where it is false.
// They are evaluated all the same, since a skipped copy keeps its slot in a ring. hasCopy says whether s binds it and n.
func (p *faceRenderer) restoreErrorsIfSkipped(checkpoint errorCheckpoint, l *layer, s components.Scope, hasCopy bool) {
	if len(p.pendingDiagnostics) == checkpoint.diagnosticCount || !l.isDisabled && l.condition == nil {
		return
	}
	if !l.isDisabled {
		isUnbound := func(name string) bool {
			return !hasCopy && (name == "it" || name == "n") || slices.ContainsFunc(l.locals, func(bound localBinding) bool { return bound.name == name })
		}
		if !l.condition.IsFalseWithout(s, isUnbound) {
			return
		}
	}
	p.pendingDiagnostics, p.hasError = p.pendingDiagnostics[:checkpoint.diagnosticCount], checkpoint.hasError
}
