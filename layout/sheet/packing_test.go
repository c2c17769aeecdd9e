package sheet

import (
	"math"
	"slices"
	"testing"

	"punchboard/internal/scene"
)

func TestEachGroupHasOnePattern(t *testing.T) {
	for seed := range uint64(100) {
		jobs, o := generateJobs(seed)
		groups, _ := groupJobs(jobs, o, nil)
		patterns := map[*group]*pattern{}
		for _, d := range packGroups(groups, o) {
			for _, b := range d.blocks {
				if previous := patterns[b.group]; previous != nil && previous != b.pattern {
					t.Fatalf("seed %d: %s has two patterns", seed, b.group.entries[0].piece.Component)
				}
				patterns[b.group] = b.pattern
			}
		}
	}
}

func TestStraightCutsCostAtMostATenthOfTheSheets(t *testing.T) {
	// The hexes take one sheet as a honeycomb, and two with straight cuts.
	for cardSheetCount, expected := range map[int]int{8: 9, 9: 11} {
		plan := mustImpose(t, Options{Paper: a4}, newCardJob("deck", 9*cardSheetCount, false), newTileJob(scene.FlatHex, 50.8, 25))
		if len(plan.Sheets) != expected {
			t.Errorf("with %d sheets of cards: %d sheets, expected %d", cardSheetCount, len(plan.Sheets), expected)
		}
	}
}

func TestBoardsAvoidTwoSidedSheetsAtEqualSheetCount(t *testing.T) {
	board := Job{Piece: newBoard(scene.Size{W: 190, H: 200}), Copies: 1}
	coins := Job{Piece: newPiece("coins", scene.Rectangle, scene.Size{W: 20, H: 20}, true), Copies: 8}
	plan := mustImpose(t, Options{Paper: a4}, board, coins, newCardJob("deck", 6, false))
	if len(plan.Sheets) != 2 || plan.Sheets[1].IsTwoSided || plan.Sheets[1].Placements[0].Piece != board.Piece {
		t.Errorf("the board is not on the second, one-sided sheet: %v", plan.Ranges())
	}
	if actual := len(mustImpose(t, Options{Paper: a4}, board, coins).Sheets); actual != 1 {
		t.Errorf("%d sheets, expected 1", actual)
	}
}

func TestNoPageIsBlankByDefault(t *testing.T) {
	for seed := range uint64(60) {
		jobs, o := generateJobs(seed)
		plan := mustImpose(t, o, append(jobs, Job{Piece: newBoard(scene.Size{W: 300, H: 330}), Copies: 1})...)
		for i := range plan.PageCount() + plan.ManualBackCount() {
			if len(plan.DrawPage(i).Nodes) == 0 {
				t.Fatalf("seed %d: page %d is blank", seed, i)
			}
		}
	}
}

func TestMarginAndGapApplyPerAxis(t *testing.T) {
	o := Options{Paper: a4, Margin: &scene.Point{X: 5, Y: 43.5}, Gap: &scene.Point{Y: 10}}
	placements := mustImpose(t, o, newTileJob(scene.Rectangle, 100, 4)).Sheets[0].Placements
	for i, expected := range []scene.Point{{X: 5, Y: 43.5}, {X: 105, Y: 43.5}, {X: 5, Y: 153.5}, {X: 105, Y: 153.5}} {
		if actual := placements[i].Transform.MapRect(placements[i].Window); math.Hypot(actual.X-expected.X, actual.Y-expected.Y) > 1e-6 {
			t.Errorf("piece %d is at %v, expected %v", i, actual, expected)
		}
	}
}

func hasStroke(page scene.Page) (found bool) {
	walkLeaves(page.Nodes, scene.Identity, func(n scene.Node, _ scene.Matrix) {
		shape, ok := n.(*scene.Shape)
		found = found || ok && shape.Stroke != nil
	})
	return found
}

func TestHidesCutMarksKeepsOnlyFolds(t *testing.T) {
	jobs := []Job{newCardJob("deck", 2, false), newTileJob(scene.Circle, 20, 3)}
	folded := newCardJob("tent", 1, false)
	folded.Piece.Lines = []scene.Line{{Kind: scene.MountainFold, Path: scene.Polyline(scene.Point{Y: 9}, scene.Point{X: 9, Y: 9})}}
	o := Options{Paper: a4, HidesCutMarks: true}
	if hasStroke(mustImpose(t, o, jobs...).DrawPage(0)) || !hasStroke(mustImpose(t, o, slices.Concat(jobs, []Job{folded})...).DrawPage(0)) {
		t.Error("expected a stroke only for the fold")
	}
}
