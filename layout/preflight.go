package layout

import (
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/layout/preflight"
)

// runPreflight runs the print checks on a finished face, and locates each diagnostic at its layer or cell.
func (p *faceRenderer) runPreflight() {
	p.preflightRecords = p.preflightRecords[:0]
	for i := range p.drawRecords {
		p.preflightRecords = append(p.preflightRecords, p.drawRecords[i].toRecord())
	}
	surface := preflight.Surface{Cut: p.surface.cut, VendorCut: p.surface.vendorCut, Obstacles: p.surface.obstacles, SafeMargin: p.surface.safeMargin}
	for _, diagnostic := range p.checker.Check(surface, p.preflightRecords) {
		m := &p.drawRecords[diagnostic.RecordIndex]
		if diagnostic.Severity == diag.Error {
			p.reportLayerError(m.layer, nil, diagnostic.Diagnostic)
		} else {
			p.reportValueWarning(m.layer, p.locateCause(diagnostic), diagnostic.Message, diagnostic.Hint)
		}
	}
}

// locateCause returns the cell that most likely caused diagnostic, or nil. Of two colliding texts, that is the longer.
func (p *faceRenderer) locateCause(diagnostic preflight.Diagnostic) diag.Location {
	index, otherIndex := diagnostic.RecordIndex, diagnostic.OtherIndex
	switch diagnostic.Cause {
	case preflight.CauseColor:
		return p.drawRecords[index].getColorLocation()
	case preflight.CauseContent:
		location, otherLocation := p.drawRecords[index].getTextLocation(), p.drawRecords[otherIndex].getTextLocation()
		if location == nil || otherLocation != nil && len(p.preflightRecords[otherIndex].ExtractText()) > len(p.preflightRecords[index].ExtractText()) {
			return otherLocation
		}
		return location
	}
	return nil
}

// getTextLocation returns the source location of m's text, or nil if the text does not depend on the item.
func (m *drawRecord) getTextLocation() diag.Location {
	if w, ok := m.layer.content.(*textLayer); !ok || !w.interpolated.ReadsItem() {
		return nil
	}
	return m.textLocation
}

// getColorLocation returns the source location of the layer's color value, or nil unless it depends only on the item.
func (m *drawRecord) getColorLocation() diag.Location {
	color := m.layer.style.color
	if color == nil || color.interpolated == nil || len(color.interpolated.Locals()) > 0 || !color.interpolated.ReadsItem() {
		return nil
	}
	v, _ := color.interpolated.EvalValue(components.Scope{Item: m.item})
	return v.Location()
}
