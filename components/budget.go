package components

import (
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A loadBudget tracks resource usage during Load. Each exceeded limit is reported once.
type loadBudget struct {
	cellCount, depth, diagnosticCount int
	cellLimitError, depthLimitError   *diag.Diagnostic
	lastDiagnostic                    *diag.Diagnostic
}

// Approximate memory cost of a row and of text, relative to one cell.
const (
	cellsPerRow  = 6
	bytesPerCell = 64
)

// reserveCells adds cellCount to the game's total, and returns an error once that exceeds the cell limit.
func (g *Game) reserveCells(cellCount int, location diag.Location) *diag.Diagnostic {
	b := &g.budget
	if b.cellCount += cellCount; b.cellCount > limits.MaxGameCells && b.cellLimitError == nil {
		b.cellLimitError = diag.Errorf(diag.CodeLimitExceeded, location, "the game's tables and values hold more than %d cells and entries together, which is the limit", limits.MaxGameCells)
		g.diagnostics.AddDiagnostics(b.cellLimitError)
	}
	return b.cellLimitError
}

// countCells returns the memory that v uses beyond its own cell, in cells. It stops once the count exceeds limit.
func (v Value) countCells(limit int) int {
	total := len(v.text) / bytesPerCell
	for _, entry := range v.getPayload().list {
		if total += 1 + entry.countCells(limit-total); total > limit {
			break
		}
	}
	return total
}

// runWithDepthLimit calls compute one dependency level deeper. It returns an error instead if the depth or cell limit is
// exceeded.
func (g *Game) runWithDepthLimit(location diag.Location, compute func()) *diag.Diagnostic {
	b := &g.budget
	if b.depth >= limits.MaxDependencyDepth && b.depthLimitError == nil {
		b.depthLimitError = diag.Errorf(diag.CodeLimitExceeded, location, "this ends a chain of more than %d values that each need the next, which is the limit", limits.MaxDependencyDepth)
		g.diagnostics.AddDiagnostics(b.depthLimitError)
	}
	if b.cellLimitError != nil {
		return b.cellLimitError
	}
	if b.depth >= limits.MaxDependencyDepth {
		return b.depthLimitError
	}
	b.depth++
	compute()
	b.depth--
	return nil
}

// reportLoadError adds diagnostic and returns it. Once the error count exceeds the row limit, it returns the last added error
// instead.
func (g *Game) reportLoadError(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	b := &g.budget
	if diagnostic == nil || diagnostic == b.lastDiagnostic {
		return diagnostic
	}
	if b.diagnosticCount++; b.diagnosticCount <= limits.MaxRows {
		g.diagnostics.AddDiagnostics(diagnostic)
		b.lastDiagnostic = diagnostic
	}
	return b.lastDiagnostic
}
