package sheet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"punchboard/internal/scene"
)

const squareSize = 17.0

func getSquareColor(column, row int) scene.Color {
	return scene.Color{R: uint8(40 + column*37%200), G: uint8(40 + row*53%200), B: uint8(90 + (column+row)%2*100), A: 255}
}

func newBoard(size scene.Size) *scene.Piece {
	board := newPiece("Ocean", scene.Rectangle, size, false)
	board.Kind = scene.Board
	for row := 0; float64(row)*squareSize < size.H; row++ {
		for column := 0; float64(column)*squareSize < size.W; column++ {
			box := scene.Rect{X: float64(column) * squareSize, Y: float64(row) * squareSize, W: squareSize, H: squareSize}
			board.Front.Nodes = append(board.Front.Nodes, &scene.Shape{Path: box.Path(), Fill: scene.NewSolidPaint(getSquareColor(column, row))})
		}
	}
	return board
}

// listPartWindows lists the parts of a board with their overlap.
func listPartWindows(board *scene.Piece, o Options) (windows []scene.Rect) {
	parts, _ := splitPiece(board, o)
	for _, boardPart := range parts {
		if boardPart == nil {
			return []scene.Rect{board.Size.Rect()}
		}
		windows = append(windows, boardPart.window)
	}
	return windows
}

// Parts are glued in index order, so the last part that contains a point is visible there.
func TestSplitBoardReassemblesExactly(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		_, o := generateJobs(seed)
		board := newBoard(scene.Size{W: 300 + r.Float64()*200, H: 60 + r.Float64()*400})
		plan, windows := mustImpose(t, o, Job{Piece: board, Copies: 1}), listPartWindows(board, o)
		placed, pages := make([]Placement, len(windows)), make([]renderedPage, len(windows))
		for _, s := range plan.Sheets {
			page := renderPage(t, plan.DrawPage(s.FrontPage), 3)
			for _, placement := range s.Placements {
				if placement.Window != windows[placement.PartIndex] || placement.PartCount != len(windows) || !o.computeCutArea().Inset(-0.001).ContainsRect(placement.Transform.MapRect(placement.Window)) {
					t.Fatalf("seed %d: part %d shows %v at %v", seed, placement.PartIndex, placement.Window, placement.Transform)
				}
				placed[placement.PartIndex], pages[placement.PartIndex] = placement, page
			}
		}
		mismatchCount, all := 0, 0
		for y := 0.5; y < board.Size.H-0.5; y++ {
			for x := 0.5; x < board.Size.W-0.5; x++ {
				p, top := scene.Point{X: x, Y: y}, -1
				for i, window := range windows {
					if window.Contains(p) {
						top = i
					}
				}
				if top < 0 {
					t.Fatalf("seed %d: no part has %v", seed, p)
				}
				if !windows[top].Inset(0.4).Contains(p) {
					continue
				}
				if all++; pages[top].samplePixel(placed[top].Transform.Apply(p)) != getSquareColor(int(x/squareSize), int(y/squareSize)) {
					mismatchCount++
				}
			}
		}
		if mismatchCount > 12*len(windows) { // each alignment mark hides two or three points
			t.Errorf("seed %d: %d of %d points differ from the board", seed, mismatchCount, all)
		}
	}
}

func TestBoardsSplitAlongSeamsUnlessThatCostsAPage(t *testing.T) {
	for _, c := range []struct {
		size          scene.Size
		seams, starts []float64
	}{
		{scene.Size{W: 340, H: 270}, nil, []float64{0, 165}},
		{scene.Size{W: 340, H: 270}, []float64{30, 150, 310}, []float64{0, 150}},
		{scene.Size{W: 340, H: 270}, []float64{100, 240}, []float64{0, 165}},
		{scene.Size{W: 500, H: 270}, []float64{160, 185, 365}, []float64{0, 185, 365}},
		{scene.Size{W: 540, H: 190}, nil, []float64{0, 265}},
		{scene.Size{W: 388, H: 270}, nil, []float64{0, 191}},
		{scene.Size{W: 280, H: 195}, nil, []float64{0}},
	} {
		board := newBoard(c.size)
		board.SeamsX = c.seams
		var starts []float64
		for _, window := range listPartWindows(board, Options{Paper: a4}) {
			starts = append(starts, math.Round(window.X))
		}
		if !slices.Equal(starts, c.starts) {
			t.Errorf("%v with seams %v splits at %v, expected%v", c.size, c.seams, starts, c.starts)
		}
	}
}

func TestReprintContainsOnlyRequestedParts(t *testing.T) {
	plan := mustImpose(t, Options{Paper: a4}, Job{Piece: newBoard(scene.Size{W: 370, H: 520}), Copies: 1, Parts: []int{2}})
	content := ""
	walkLeaves(plan.DrawPage(0).Nodes, scene.Identity, func(n scene.Node, _ scene.Matrix) {
		if run, ok := n.(*scene.Text); ok {
			content = run.Source
		}
	})
	if expected := "Ocean, part 3 of 4. Joins 1, 4."; plan.PageCount() != 1 || content != expected {
		t.Errorf("%d pages, with the caption %q; expectedone with %q", plan.PageCount(), content, expected)
	}
}
