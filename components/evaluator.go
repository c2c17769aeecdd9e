package components

import (
	"sync"
	"sync/atomic"

	"punchboard/internal/diag"
)

// An Evaluator compiles and runs the expressions of one pass over a game: loading, the checks, a layout, the rulebook or
// a report. It holds all that a pass changes, so that no pass affects another. It is safe for concurrent use.
type Evaluator struct {
	Game        *Game
	Diagnostics *diag.List

	stepCount      atomic.Int64
	stepLimitError atomic.Pointer[diag.Diagnostic]
	hintStepCount  atomic.Int64

	usedValues  concurrentSet[string] // the names in [values] that an expression mentions
	usedFields  concurrentSet[*Field]
	comparisons concurrentSet[comparison]
	reads       *readLog // reads is nil unless the pass is created by NewPrintEvaluator.

	// cellPass interpolates cells and values again in the game's language. Its reads are discarded, as are those of loading.
	cellPass *Evaluator
}

// NewEvaluator starts a pass, with a full step budget.
func (g *Game) NewEvaluator(diagnostics *diag.List) *Evaluator {
	return &Evaluator{Game: g, Diagnostics: diagnostics}
}

// NewPrintEvaluator starts a pass whose results are printed. It tracks the data that it reads, for Game.CollectPrintedData.
func (g *Game) NewPrintEvaluator(diagnostics *diag.List) *Evaluator {
	e := &Evaluator{Game: g, Diagnostics: diagnostics, reads: &readLog{}}
	if g.Catalog != nil {
		e.cellPass = &Evaluator{Game: g, Diagnostics: diagnostics, reads: &readLog{}}
	}
	return e
}

// StepCount returns the steps that the pass has consumed of limits.MaxGameSteps.
func (e *Evaluator) StepCount() int { return int(e.stepCount.Load()) }

// reportError adds diagnostic to the pass, and returns the error to propagate (see reportLoadError).
func (e *Evaluator) reportError(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	if e.Game.loader != nil {
		return e.Game.reportLoadError(diagnostic)
	}
	e.Diagnostics.AddDiagnostics(diagnostic)
	return diagnostic
}

type concurrentSet[T comparable] struct{ members sync.Map }

func (s *concurrentSet[T]) hasMember(member T) bool {
	_, found := s.members.Load(member)
	return found
}

func (s *concurrentSet[T]) addMember(member T) {
	if !s.hasMember(member) { // Unlike Store, Load is lock-free.
		s.members.Store(member, nil)
	}
}

func (s *concurrentSet[T]) iterateMembers(yield func(T) bool) {
	s.members.Range(func(member, _ any) bool { return yield(member.(T)) })
}
