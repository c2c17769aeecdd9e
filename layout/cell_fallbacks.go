package layout

import (
	"path"
	"slices"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// recordBlankedCell notes that the current piece omits item's cell in column, if that holds a formula error.
func (p *faceRenderer) recordBlankedCell(item *components.Item, column string) {
	if drawCtx := item.GetFormulaError(column); drawCtx != nil {
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diag.Warnf(drawCtx.Code, drawCtx.Location, "%s", drawCtx.Message).WithHint(drawCtx.Hint), isBlankedCell: true})
	}
}

// CheckBlankedCells returns an error for each column with a formula error that a built-in design left blank on pieces.
// Call it after Pieces, for outputs that must be final.
func (e *Engine) CheckBlankedCells(pieces []*scene.Piece) (diagnostics []*diag.Diagnostic) {
	selected, reported := map[diag.PieceRef]bool{}, map[diag.Location]bool{}
	for _, piece := range pieces {
		selected[piece.Ref()] = true
	}
	e.blankedCellsMutex.Lock()
	defer e.blankedCellsMutex.Unlock()
	for _, drawCtx := range e.blankedCells {
		isSelected := slices.ContainsFunc(drawCtx.Pieces, func(piece diag.PieceRef) bool { return selected[piece] })
		if isSelected && !reported[drawCtx.Location] {
			reported[drawCtx.Location] = true
			diagnostics = append(diagnostics, diag.Errorf(drawCtx.Code, drawCtx.Location, "%s", drawCtx.Message).WithHint(drawCtx.Hint))
		}
	}
	return diagnostics
}

// replaceUnknownIcons turns each :word: of a spreadsheet cell that resembles no icon's name into text, with a warning.
// In a TOML file, and for a likely typo, an unknown icon remains an error.
func (p *faceRenderer) replaceUnknownIcons(spans []markup.Span) []markup.Span {
	isCopy := false
	for i, span := range spans {
		if span.Icon == "" || span.Location == nil {
			continue
		}
		_, drawCtx := p.Art.LoadIcon(span.Icon, span.Location)
		if drawCtx == nil || drawCtx.Code != diag.CodeIconNotFound {
			continue
		}
		if file := span.Location.Position().File; file == builtInFile || path.Ext(file) == ".toml" || p.Art.HasSimilarIcon(span.Icon) {
			continue
		}
		if !isCopy { // the phrase may share its spans between pieces
			spans, isCopy = slices.Clone(spans), true
		}
		spans[i].Text, spans[i].Icon = ":"+span.Icon+":", ""
		warning := diag.Warnf(drawCtx.Code, span.Location, "there is no icon %q, so %s prints as typed", span.Icon, spans[i].Text).
			WithHint(drawCtx.Hint + `; for plain text, write \` + spans[i].Text)
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: warning, groupKey: warning.Message, isAlwaysMerged: true})
	}
	return spans
}
