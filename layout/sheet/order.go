package sheet

import (
	"cmp"
	"slices"

	"punchboard/internal/scene"
)

// A copyQueue is a cursor over each group's copies.
type copyQueue map[*group]*struct{ entry, copy int }

func (q copyQueue) popEntry(g *group) *entry {
	e, _ := q.popCopies(g, 1)
	return e
}

// popCopies removes up to maxCopies copies of g's next entry.
func (q copyQueue) popCopies(g *group, maxCopies int) (e *entry, copies int) {
	cursor := q[g]
	if cursor == nil {
		cursor = &struct{ entry, copy int }{}
		q[g] = cursor
	}
	e = g.entries[cursor.entry]
	copies = min(maxCopies, e.copies-cursor.copy)
	if cursor.copy += copies; cursor.copy == e.copies {
		cursor.entry, cursor.copy = cursor.entry+1, 0
	}
	return e, copies
}

// A sheetRun is a sequence of sheets that must be consecutive: a single sheet, or all that contain parts of the same boards.
type sheetRun struct {
	sheets                []*packedSheet
	hasBacks, hasOneSided bool // whether any sheet has backs, and whether any has none
	order                 int
}

// sortSheets orders sheets with backs first, keeps a board's parts consecutive as far as that allows, and otherwise preserves job order.
func sortSheets(packedSheets []*packedSheet) (sorted []*packedSheet) {
	runs, runByBoard, pending := make([]*sheetRun, len(packedSheets)), map[*scene.Piece]*sheetRun{}, copyQueue{}
	firstPart, hasBacks := map[*packedSheet]int{}, map[*packedSheet]bool{}
	for i, d := range packedSheets {
		r := &sheetRun{sheets: []*packedSheet{d}, order: -1}
		var boards []*scene.Piece
		for _, b := range d.blocks {
			for remainingCount := b.count; remainingCount > 0; {
				e, copies := pending.popCopies(b.group, remainingCount)
				if remainingCount, r.hasBacks = remainingCount-copies, r.hasBacks || e.hasBack; r.order < 0 {
					r.order = e.order
				}
				if e.part != nil {
					if boards = append(boards, e.piece); len(boards) == 1 {
						firstPart[d] = e.order
					}
				}
			}
		}
		runs[i], r.hasOneSided, hasBacks[d] = r, !r.hasBacks, r.hasBacks
		for _, board := range boards {
			r.mergeBoardRun(runByBoard, board)
		}
	}
	runs = slices.DeleteFunc(runs, func(r *sheetRun) bool { return r.sheets == nil })
	slices.SortStableFunc(runs, func(a, b *sheetRun) int {
		return cmp.Or(compareTrueFirst(a.hasBacks, b.hasBacks), compareTrueFirst(b.hasOneSided, a.hasOneSided), cmp.Compare(a.order, b.order))
	})
	for _, r := range runs {
		slices.SortStableFunc(r.sheets, func(a, b *packedSheet) int { return cmp.Compare(firstPart[a], firstPart[b]) })
		sorted = append(sorted, r.sheets...)
	}
	slices.SortStableFunc(sorted, func(a, b *packedSheet) int { return compareTrueFirst(hasBacks[a], hasBacks[b]) })
	return sorted
}

// mergeBoardRun merges the run that contains board's other parts into r.
func (r *sheetRun) mergeBoardRun(runByBoard map[*scene.Piece]*sheetRun, board *scene.Piece) {
	if other := runByBoard[board]; other != nil && other != r {
		r.sheets, other.sheets = append(other.sheets, r.sheets...), nil
		r.hasBacks, r.hasOneSided, r.order = r.hasBacks || other.hasBacks, r.hasOneSided || other.hasOneSided, min(r.order, other.order)
		for piece, holder := range runByBoard {
			if holder == other {
				runByBoard[piece] = r
			}
		}
	}
	runByBoard[board] = r
}
