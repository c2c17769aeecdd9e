package sheet

import "slices"

// A PageRange is the pages First to Last inclusive, 1-based as in a print dialog.
type PageRange struct {
	First, Last int
	TwoSided    bool // fronts and backs alternate or, with Manual, the backs are in their own document
	Folded      bool // printed on one side, to be folded and glued
	BlankBacks  bool // every other page is empty, so that the whole file can be printed two-sided
}

// assignPages moves two-sided sheets to the start, so that each print mode is one page range, and numbers the pages.
func (p *Plan) assignPages() {
	slices.SortStableFunc(p.Sheets, func(a, b Sheet) int { return compareTrueFirst(a.IsTwoSided, b.IsTwoSided) })
	addPage := func(sheetIndex int) int {
		p.sheetIndexes = append(p.sheetIndexes, sheetIndex)
		return len(p.sheetIndexes) - 1
	}
	for i := range p.Sheets {
		s := &p.Sheets[i]
		if s.FrontPage = addPage(i); s.IsTwoSided && p.options.Backs == Duplex {
			s.BackPage = addPage(i)
		} else if p.hasBlankBacks() && i < len(p.Sheets)-1 {
			addPage(i)
		}
	}
	for i := range p.Sheets {
		if s := &p.Sheets[i]; s.IsTwoSided && p.options.Backs == Manual {
			s.BackPage = addPage(i)
			p.manualBackCount++
		}
	}
}

// IsTwoSided reports whether any sheet is printed on both sides.
func (p *Plan) IsTwoSided() bool { return len(p.Sheets) > 0 && p.Sheets[0].IsTwoSided }

func (p *Plan) hasBlankBacks() bool {
	return p.options.HasBlankBacks && p.options.Backs == Duplex && p.IsTwoSided()
}

// SupportsFullDuplex reports whether the whole document can be printed two-sided with no front behind another.
func (p *Plan) SupportsFullDuplex() bool {
	return p.IsTwoSided() && p.options.Backs == Duplex && p.PageCount() >= 2*len(p.Sheets)-1
}

// PageCount returns the number of pages, excluding manual backs.
func (p *Plan) PageCount() int { return len(p.sheetIndexes) - p.manualBackCount }

// ManualBackCount returns the number of back pages for a second pass through the printer. Their indexes start at PageCount.
func (p *Plan) ManualBackCount() int { return p.manualBackCount }

// GetLastPage returns the 0-based index of the last page of sheet sheetIndex, excluding a manual back.
func (p *Plan) GetLastPage(sheetIndex int) int {
	if sheetIndex+1 < len(p.Sheets) {
		return p.Sheets[sheetIndex+1].FrontPage - 1
	}
	return p.PageCount() - 1
}

// Ranges groups consecutive pages by print mode.
func (p *Plan) Ranges() []PageRange {
	var all []PageRange
	for i, s := range p.Sheets {
		if n := len(all); n == 0 || all[n-1].TwoSided != s.IsTwoSided || all[n-1].Folded != s.IsFolded {
			all = append(all, PageRange{First: s.FrontPage + 1, TwoSided: s.IsTwoSided, Folded: s.IsFolded})
		}
		r := &all[len(all)-1]
		r.Last = p.GetLastPage(i) + 1
		r.BlankBacks = p.hasBlankBacks() && !s.IsTwoSided && r.Last > r.First
	}
	return all
}
