package guide

import (
	"fmt"
	"slices"

	"punchboard/internal/locale"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// A planSummary aggregates the pieces on a plan's sheets.
type planSummary struct {
	statsByComponent map[string]*componentStats
	lineKinds        map[scene.LineKind]bool
	assemblyKinds    map[assemblyKind]bool
}

type componentStats struct {
	kind         scene.Kind
	copyCount    int
	baseCount    int   // the copies that are bases of two-piece boxes
	maxPartCount int   // maximum number of parts of one piece
	sheetIndexes []int // 0-based, ascending
}

// An assemblyKind selects the instructions for a piece after cutting.
type assemblyKind uint8

const (
	assemblyNone assemblyKind = iota // cutting only
	assemblyJoinParts
	assemblyFootedStandee
	assemblyTentStandee
	assemblyDieNet
	assemblyDieStickers
	assemblyBox
	assemblyTwoPieceBox
	assemblyFold
	assemblyFourSidedDie
)

func getAssemblyKind(placement sheet.Placement) assemblyKind {
	hasLine := func(kind scene.LineKind) bool {
		return slices.ContainsFunc(placement.Piece.Lines, func(line scene.Line) bool { return line.Kind == kind })
	}
	switch kind := placement.Piece.Kind; {
	case placement.PartCount > 1:
		return assemblyJoinParts
	case kind == scene.Standee && hasLine(scene.ValleyFold):
		return assemblyFootedStandee
	case kind == scene.Standee:
		return assemblyTentStandee
	case kind == scene.Die && hasLine(scene.MountainFold):
		return assemblyDieNet
	case kind == scene.Die:
		return assemblyDieStickers
	case placement.Piece.IsTray():
		return assemblyTwoPieceBox
	case kind == scene.Box:
		return assemblyBox
	case hasLine(scene.MountainFold) || hasLine(scene.ValleyFold):
		return assemblyFold
	}
	return assemblyNone
}

func summarizePlan(plan *sheet.Plan) planSummary {
	s := planSummary{map[string]*componentStats{}, map[scene.LineKind]bool{}, map[assemblyKind]bool{}}
	for i, planSheet := range plan.Sheets {
		if planSheet.IsFolded {
			s.lineKinds[scene.MountainFold] = true
		}
		for _, placement := range planSheet.Placements {
			t := s.statsByComponent[placement.Piece.Component]
			if t == nil {
				t = &componentStats{kind: placement.Piece.Kind}
				s.statsByComponent[placement.Piece.Component] = t
			}
			if placement.PartIndex == 0 && !placement.IsExtraLabel {
				if t.copyCount++; placement.Piece.IsTray() && placement.Piece.Panels[0].Name == "back" {
					t.baseCount++
				}
			}
			if t.maxPartCount = max(t.maxPartCount, placement.PartCount); len(t.sheetIndexes) == 0 || t.sheetIndexes[len(t.sheetIndexes)-1] != i {
				t.sheetIndexes = append(t.sheetIndexes, i)
			}
			for _, line := range placement.Piece.Lines {
				s.lineKinds[line.Kind] = true
			}
			if s.assemblyKinds[getAssemblyKind(placement)] = true; getAssemblyKind(placement) == assemblyDieNet && len(placement.Piece.Panels) == 4 {
				s.assemblyKinds[assemblyFourSidedDie] = true
			}
		}
	}
	return s
}

var countMessages = map[scene.Kind]string{
	scene.Card: "{count} card|{count} cards", scene.Tile: "{count} tile|{count} tiles", scene.Token: "{count} token|{count} tokens",
	scene.Board: "{count} board|{count} boards", scene.Standee: "{count} standee|{count} standees", scene.Die: "{count} die|{count} dice",
	scene.Box: "{count} box|{count} boxes", scene.Model: "{count} model|{count} models",
}

func (t *componentStats) formatCount(l *locale.Locale) string {
	copyCount, partCount := t.copyCount, t.maxPartCount
	if t.baseCount > 0 && 2*t.baseCount == copyCount { // every base has its lid
		copyCount, partCount = t.baseCount, 2
	}
	pieces := l.FormatCount(copyCount, countMessages[t.kind])
	if partCount > 1 {
		return l.FormatPlural(partCount, "{pieces} in {count} part|{pieces} in {count} parts", pieces, fmt.Sprint(partCount))
	}
	return pieces
}

// formatPages returns the page ranges of the component's sheets, including backs, for entry in a print dialog.
func (t *componentStats) formatPages(l *locale.Locale, plan *sheet.Plan) string {
	pageRanges := listPageRanges(plan, t.sheetIndexes)
	if isSinglePage(pageRanges) {
		return l.Format("page {number}", formatPageNumbers(l, pageRanges))
	}
	return l.Format("pages {numbers}", formatPageNumbers(l, pageRanges))
}

// listPageRanges returns the first and last 1-based page of each run of consecutive sheetIndexes.
func listPageRanges(plan *sheet.Plan, sheetIndexes []int) (pageRanges [][2]int) {
	for i, index := range sheetIndexes {
		if i == 0 || sheetIndexes[i-1] != index-1 {
			pageRanges = append(pageRanges, [2]int{plan.Sheets[index].FrontPage + 1})
		}
		pageRanges[len(pageRanges)-1][1] = plan.GetLastPage(index) + 1
	}
	return pageRanges
}

func isSinglePage(pageRanges [][2]int) bool {
	return len(pageRanges) == 1 && pageRanges[0][0] == pageRanges[0][1]
}

func formatPageNumbers(l *locale.Locale, pageRanges [][2]int) string {
	labels := make([]string, len(pageRanges))
	for i, pageRange := range pageRanges {
		if labels[i] = fmt.Sprint(pageRange[0]); pageRange[1] > pageRange[0] {
			labels[i] += fmt.Sprint("–", pageRange[1])
		}
	}
	return l.JoinList(labels)
}
