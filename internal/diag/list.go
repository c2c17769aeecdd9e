package diag

import (
	"cmp"
	"slices"
	"sync"
)

// A List collects diagnostics. It is safe for concurrent use, and its zero value is usable.
type List struct {
	mu          sync.Mutex
	diagnostics []*Diagnostic
	errorCount  int
}

// AddDiagnostics records the non-nil diagnostics.
func (l *List) AddDiagnostics(diagnostics ...*Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, diagnostic := range diagnostics {
		if diagnostic == nil {
			continue
		}
		l.appendDiagnostic(diagnostic)
		for _, joined := range diagnostic.joined {
			other := *joined
			other.Pieces = diagnostic.Pieces
			l.appendDiagnostic(&other)
		}
	}
}

func (l *List) appendDiagnostic(diagnostic *Diagnostic) {
	l.diagnostics = append(l.diagnostics, diagnostic)
	if diagnostic.Severity == Error {
		l.errorCount++
	}
}

// HasErrors reports whether any diagnostic has severity Error.
func (l *List) HasErrors() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.errorCount > 0
}

// All returns the diagnostics in file order, with locations resolved. Those with equal position and message are merged, with the
// union of their pieces. Large groups of similar ones in one file are collapsed.
func (l *List) All() []*Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	type mergeKey struct {
		position Position
		message  string
	}
	merged := map[mergeKey]*Diagnostic{}
	suppressed := map[Position]bool{}
	for _, diagnostic := range l.diagnostics {
		if diagnostic.isExclusive {
			suppressed[stripSource(diagnostic.Position())] = true
		}
	}
	var diagnostics []*Diagnostic
	for _, diagnostic := range l.diagnostics {
		position := diagnostic.Position()
		key := mergeKey{stripSource(position), diagnostic.Message}
		if suppressed[key.position] && !diagnostic.isExclusive {
			continue
		}
		combined := merged[key]
		if combined == nil {
			combined = &Diagnostic{Severity: diagnostic.Severity, Code: diagnostic.Code, Location: position, Message: diagnostic.Message}
			merged[key] = combined
			diagnostics = append(diagnostics, combined)
		}
		// Insertion order depends on scheduling, so the merge must be commutative.
		combined.Severity = min(combined.Severity, diagnostic.Severity)
		combined.Code = max(combined.Code, diagnostic.Code)
		if merged := combined.Position(); cmp.Or(cmp.Compare(position.EndLine, merged.EndLine), cmp.Compare(position.EndColumn, merged.EndColumn)) > 0 {
			combined.Location = position
		}
		combined.Hint = max(combined.Hint, diagnostic.Hint)
		combined.format = max(combined.format, diagnostic.format)
		combined.Pieces = append(combined.Pieces, diagnostic.Pieces...)
	}
	slices.SortFunc(diagnostics, compareByPosition)
	diagnostics = collapseSimilar(collapseSimilar(diagnostics, maxSimilarCount, stripMessageValues), maxSimilarCount, getMessageFormat)
	diagnostics = collapseSimilar(diagnostics, maxIdenticalCount, getNotFoundMessage)
	for _, diagnostic := range diagnostics {
		slices.SortFunc(diagnostic.Pieces, func(a, b PieceRef) int {
			return cmp.Or(cmp.Compare(a.Component, b.Component), cmp.Compare(a.ID, b.ID))
		})
		diagnostic.Pieces = slices.Compact(diagnostic.Pieces)
	}
	return diagnostics
}

func compareByPosition(a, b *Diagnostic) int {
	p, q := a.Position(), b.Position()
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column),
		cmp.Compare(p.Cell, q.Cell), cmp.Compare(a.Message, b.Message))
}

// stripSource clears Source, which may be as long as a file, so that positions compare quickly.
func stripSource(position Position) Position {
	position.Source, position.EndLine, position.EndColumn = "", 0, 0
	return position
}
