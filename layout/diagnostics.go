package layout

import (
	"slices"
	"sync"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/layout/asset"
)

// A pieceDiagnostic is a diagnostic for one piece, with the attribute location to report if many pieces share it.
type pieceDiagnostic struct {
	*diag.Diagnostic
	causeLocation diag.Location
	groupKey      string // groups diagnostics whose messages differ
	component     string
	valueLocation diag.Location // reported instead of the layer if the layer is valid for other pieces

	missingImage   string // name of an image that matches no file; these diagnostics merge into one warning
	isBlankedCell  bool   // a formula error that prints as blank; only CheckBlankedCells reports it
	isAlwaysMerged bool   // one finding, however few pieces have the fault
}

const missingCharacterGroup = "missing character"

// reportLayerError records an error at valueLocation, or at l if valueLocation is nil.
func (p *faceRenderer) reportLayerError(l *layer, valueLocation diag.Location, diagnostic *diag.Diagnostic) {
	if diagnostic.Location = valueLocation; valueLocation == nil {
		diagnostic.Location = l.location
	}
	p.pendingDiagnostics, p.hasError = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diagnostic, causeLocation: l.location}), true
}

func (p *faceRenderer) reportLayerWarning(l *layer, message, hint string) {
	p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diag.Warnf(diag.CodeLayoutWarning, l.location, "%s", message).WithHint(hint), causeLocation: l.location})
}

// reportValueWarning records a warning that an item's value may have caused. It is reported at valueLocation only if other
// pieces pass with the same layer.
func (p *faceRenderer) reportValueWarning(l *layer, valueLocation diag.Location, message, hint string) {
	p.reportLayerWarning(l, message, hint)
	p.pendingDiagnostics[len(p.pendingDiagnostics)-1].valueLocation = valueLocation
}

// takeDiagnostics returns and clears the pending diagnostics, attributing them to item.
func (p *faceRenderer) takeDiagnostics(item *components.Item) []pieceDiagnostic {
	diagnostics := p.pendingDiagnostics
	p.pendingDiagnostics = nil
	for i := range diagnostics {
		diagnostic := diagnostics[i].WithPiece(item.Ref())
		if diagnostic.Location == nil || diagnostic.Position().File == builtInFile {
			diagnostic.Location = item.Location
		}
		if diagnostics[i].Diagnostic = diagnostic; diagnostics[i].causeLocation == nil { // group diagnostics of built-in templates per component
			diagnostics[i].component = item.Collection.Name
		}
	}
	return diagnostics
}

// An errorCounter stops layout once too many pieces have errors. The cutoff index is independent of the core count.
type errorCounter struct {
	mu            sync.Mutex
	failedIndexes []int // indexes of pieces with errors, ascending
}

func (t *errorCounter) recordPiece(pieceIndex int, diagnostics []pieceDiagnostic) {
	if slices.ContainsFunc(diagnostics, func(diagnostic pieceDiagnostic) bool { return diagnostic.Severity == diag.Error }) {
		t.mu.Lock()
		defer t.mu.Unlock()
		insertIndex, _ := slices.BinarySearch(t.failedIndexes, pieceIndex)
		t.failedIndexes = slices.Insert(t.failedIndexes, insertIndex, pieceIndex)
	}
}

// getEndIndex returns the index of the first piece to skip, or pieceCount if the limit is not reached.
func (t *errorCounter) getEndIndex(pieceCount int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.failedIndexes) < limits.MaxFailedPieces {
		return pieceCount
	}
	return t.failedIndexes[limits.MaxFailedPieces-1] + 1
}

// reportGrouped groups diagnostics by cause. Groups of up to maxUnmergedCount are reported at each piece's cell. Larger groups
// merge into one diagnostic at the layer or, for a missing character, at the first cell.
func (e *Engine) reportGrouped(diagnostics []pieceDiagnostic) {
	const maxUnmergedCount = 3
	type cause struct {
		location        diag.Location
		kind, component string
	}
	groups := map[cause][]pieceDiagnostic{}
	var order []cause
	for _, diagnostic := range diagnostics {
		if diagnostic.missingImage != "" {
			e.Art.RecordMissing(asset.MissingImage{Name: diagnostic.missingImage, Location: diagnostic.Location, Piece: diagnostic.Pieces[0]})
			continue
		}
		if diagnostic.isBlankedCell {
			e.blankedCellsMutex.Lock()
			e.blankedCells = append(e.blankedCells, diagnostic.Diagnostic)
			e.blankedCellsMutex.Unlock()
			continue
		}
		key := cause{diagnostic.causeLocation, diagnostic.Message, diagnostic.component}
		if diagnostic.groupKey != "" {
			key = cause{kind: diagnostic.groupKey}
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], diagnostic)
	}
	for _, key := range order {
		group := groups[key]
		if len(group) <= maxUnmergedCount && !group[0].isAlwaysMerged {
			for _, diagnostic := range group {
				if diagnostic.valueLocation != nil && diagnostic.valueLocation.Position().File != builtInFile && len(diagnostic.Pieces) > 0 && len(group) < len(e.Game.GetCollection(diagnostic.Pieces[0].Component).Items) {
					diagnostic.Location = diagnostic.valueLocation
				}
				e.diagnostics.AddDiagnostics(diagnostic.Diagnostic)
			}
			continue
		}
		merged := *group[0].Diagnostic
		if key.location != nil && key.location.Position().File != builtInFile {
			merged.Location = key.location
		}
		merged.Pieces = nil
		for _, diagnostic := range group {
			merged.Pieces = append(merged.Pieces, diagnostic.Pieces...)
		}
		e.diagnostics.AddDiagnostics(&merged)
	}
}
