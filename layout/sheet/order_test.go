package sheet

import (
	"slices"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

func TestBoardPartsAreOnConsecutiveSheets(t *testing.T) {
	board := newPiece("sea", scene.Rectangle, scene.Size{W: 250, H: 260}, false)
	board.Kind = scene.Board
	plan := mustImpose(t, Options{Paper: a4}, Job{Piece: board, Copies: 1},
		Job{Piece: newPiece("cards", scene.Rectangle, poker, true), Copies: 27},
		Job{Piece: newPiece("coins", scene.Rectangle, scene.Size{W: 20, H: 20}, true), Copies: 10})
	var sheets []int
	for i, s := range plan.Sheets {
		for _, placement := range s.Placements {
			if placement.Piece == board {
				sheets = append(sheets, i)
			}
			if placement.Piece.Back != nil && !s.IsTwoSided {
				t.Errorf("%s has no back on sheet %d", placement.Piece.ID, i)
			}
		}
	}
	if len(sheets) != 2 || sheets[1] != sheets[0]+1 {
		t.Errorf("the board is on sheets %v", sheets)
	}
}

func TestMinimizeSheetsMinimizesBackPages(t *testing.T) {
	countBackedSheets := func(packedSheets []*packedSheet) (sheets int) {
		pending := copyQueue{}
		for _, d := range packedSheets {
			var backs []bool
			for _, b := range d.blocks {
				for range b.count {
					backs = append(backs, pending.popEntry(b.group).hasBack)
				}
			}
			if slices.Contains(backs, true) {
				sheets++
			}
		}
		return sheets
	}
	for seed := range uint64(12) {
		jobs, o := generateJobs(seed)
		o.MinimizeSheets, o.Backs = true, Duplex
		groups, _ := groupJobs(jobs, o, &diag.List{})
		best := packGroups(groups, o)
		for _, strategy := range listStrategies(o) {
			for _, order := range listGroupOrders(groups) {
				if other := packWithStrategy(strategy, noAxis, order, o).sheets; len(other) == len(best) && countBackedSheets(other) < countBackedSheets(best) {
					t.Fatalf("seed %d: %d sheets have backs, where %d would do", seed, countBackedSheets(best), countBackedSheets(other))
				}
			}
		}
	}
}
