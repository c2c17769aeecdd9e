package guide

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/sheet"
)

// A stockKind is the material that suits a sheet.
type stockKind uint8

// A sheet with mixed pieces takes the highest kind among them.
const (
	stockPaper stockKind = iota
	stockAdhesive
	stockCard
	stockPreCut
)

func selectStock(s *sheet.Sheet) (stock stockKind) {
	switch {
	case s.Labels != nil:
		return stockPreCut
	case s.IsFolded: // folding doubles the thickness
		return stockPaper
	}
	for _, placement := range s.Placements {
		switch getAssemblyKind(placement) {
		case assemblyJoinParts: // overlaps in card would leave ridges
		case assemblyDieStickers:
			stock = max(stock, stockAdhesive)
		default:
			return stockCard
		}
	}
	return stock
}

// selectStocks returns the stock of each sheet. The parts of a board get one stock, so that it lies flat.
func selectStocks(plan *sheet.Plan) map[*sheet.Sheet]stockKind {
	stocks, isOnCard := map[*sheet.Sheet]stockKind{}, map[*scene.Piece]bool{}
	for i := range plan.Sheets {
		stocks[&plan.Sheets[i]] = selectStock(&plan.Sheets[i])
	}
	for hasChanged := true; hasChanged; { // two boards may share a sheet
		hasChanged = false
		for s := range stocks {
			for _, placement := range s.Placements {
				if placement.PartCount > 1 && isOnCard[placement.Piece] != (stocks[s] == stockCard) {
					isOnCard[placement.Piece], stocks[s], hasChanged = true, stockCard, true
				}
			}
		}
	}
	return stocks
}

// listSheets returns the indexes of the sheets that isSelected accepts.
func (a *pageBuilder) listSheets(isSelected func(*sheet.Sheet) bool) (sheetIndexes []int) {
	for i := range a.Plan.Sheets {
		if isSelected(&a.Plan.Sheets[i]) {
			sheetIndexes = append(sheetIndexes, i)
		}
	}
	return sheetIndexes
}

// drawPageRow draws the row for the sheets at sheetIndexes, if there are any. Its first sentence lists their pages.
func (a *pageBuilder) drawPageRow(label string, sheetIndexes []int, width float64, sentences ...string) block {
	if len(sheetIndexes) == 0 {
		return block{}
	}
	format, pageRanges := "Pages {numbers}.", listPageRanges(a.Plan, sheetIndexes)
	if isSinglePage(pageRanges) {
		format = "Page {number}."
	}
	return a.drawLabeledRow(label, strings.Join(append([]string{a.locale.Format(format, formatPageNumbers(a.locale, pageRanges))}, sentences...), " "), width)
}

// drawStockInstructions lists the pages that suit each material.
func (a *pageBuilder) drawStockInstructions(width float64) []block {
	var rows []block
	stocks := selectStocks(a.Plan)
	if plainSheets := a.listSheets(func(s *sheet.Sheet) bool { return s.Labels == nil }); len(plainSheets) > 0 {
		rows = append(rows, a.drawLabeledRow("Size", a.locale.FormatPlural(len(plainSheets), "{paper}, {count} sheet.|{paper}, {count} sheets.", sheet.FormatPaperName(a.Options.Paper), fmt.Sprint(len(plainSheets))), width))
	}
	for _, row := range []struct {
		stock         stockKind
		label, advice string
	}{
		{stockCard, "Card", "200 to 300 g/m² is best."},
		{stockPaper, "Paper", "80 to 160 g/m² is best."},
		{stockAdhesive, "Label paper", "Use a full-sheet label, or paper and glue."},
	} {
		rows = append(rows, a.drawPageRow(row.label, a.listSheets(func(s *sheet.Sheet) bool { return stocks[s] == row.stock }), width, a.locale.Format(row.advice)))
	}
	isListed := map[*sheet.LabelStock]bool{nil: true}
	for _, first := range a.Plan.Sheets {
		if stock := first.Labels; !isListed[stock] {
			isListed[stock] = true
			sheetIndexes := a.listSheets(func(s *sheet.Sheet) bool { return s.Labels == stock })
			rows = append(rows, a.drawPageRow("Labels", sheetIndexes, width,
				a.locale.FormatCount(len(sheetIndexes), "Use {count} sheet of {stock} ({paper}).|Use {count} sheets of {stock} ({paper}).", stock.Name, sheet.FormatPaperName(stock.Paper))))
		}
	}
	if len(isListed) > 1 {
		rows = append(rows, a.drawLabeledRow("Tip", a.locale.Format("Try plain paper first, and hold it over the labels against the light."), width))
	}
	return rows
}

func (a *pageBuilder) drawPrintInstructions(width float64) []block {
	rows := []block{a.drawLabeledRow("Scale", a.locale.Format("100% or “actual size”, never “fit to page”."), width)}
	twoSided := a.listSheets(func(s *sheet.Sheet) bool { return s.IsTwoSided })
	if a.Plan.ManualBackCount() > 0 {
		rows = append(rows, a.drawLabeledRow("Fronts", a.locale.Format("Print every page one-sided."), width), a.drawPageRow("Backs", twoSided, width, a.listBackInstructions()...))
	} else {
		var blankPageNotes []string
		if slices.ContainsFunc(a.Plan.Ranges(), func(r sheet.PageRange) bool { return r.BlankBacks }) {
			blankPageNotes = []string{a.locale.Format("The even ones are blank, so the whole file can be printed two-sided.")}
		} else if a.Plan.IsTwoSided() && !a.Plan.SupportsFullDuplex() {
			blankPageNotes = []string{a.locale.Format("Print them as a separate job.")}
		}
		rows = append(rows, a.drawPageRow("Two-sided", twoSided, width, a.listBackInstructions()...),
			a.drawPageRow("Folded", a.listSheets(func(s *sheet.Sheet) bool { return s.IsFolded }), width,
				a.locale.Format("Print one-sided."), a.locale.Format("Fold on the middle line with the print outside, glue, and let it dry before you cut.")),
			a.drawPageRow("One-sided", a.listSheets(func(s *sheet.Sheet) bool { return !s.IsTwoSided && !s.IsFolded }), width, blankPageNotes...))
	}
	if a.RulebookFile != "" {
		rows = append(rows, a.drawLabeledRow("Rules", a.locale.Format("They are in {file}.", a.RulebookFile), width))
	}
	return rows
}

// listBackInstructions returns the sentences that say how to print the backs of two-sided sheets.
func (a *pageBuilder) listBackInstructions() []string {
	flip, turn := "Flip on the long edge.", "Turn them over on the long edge, so that the same end goes in first and the blank side gets printed."
	if a.Options.Flip == sheet.ShortEdge {
		flip, turn = "Flip on the short edge.", "Turn them over on the short edge, so that the other end goes in first and the blank side gets printed."
	}
	sentences := []string{a.locale.Format(flip)}
	if a.Plan.ManualBackCount() > 0 {
		sentences = []string{
			a.locale.Format("Put those sheets back in the tray."), a.locale.Format(turn), a.locale.Format("Print {file} one-sided.", a.BacksFile),
			a.locale.Format("If page 1 is at the bottom of the tray, choose “reverse order”."), a.locale.Format("Try one sheet first."),
		}
	}
	if offset := a.Options.Offset; offset != (scene.Point{}) {
		sentences = append(sentences, a.locale.Format("The backs are moved by {x}, {y} mm to suit one printer.", a.locale.FormatNumber(units.FormatLength(offset.X)), a.locale.FormatNumber(units.FormatLength(offset.Y))))
	}
	return sentences
}
