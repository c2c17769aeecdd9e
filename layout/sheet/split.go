package sheet

import (
	"math"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

const (
	captionHeight = 5.0
	minPartSize   = 30.0 // minimum cut area side for splitting a board, in millimetres
)

// flapWidths are the candidate glue flap widths. The narrower is used only if it saves a page.
var flapWidths = [...]float64{10, 6}

// A part is the region of a board on one page, in board coordinates.
type part struct {
	index, columns, rows int
	core                 scene.Rect // region visible after assembly
	window               scene.Rect // the core and its flaps, which the parts to the right and below cover
	caption              scene.Rect // above or left of the window
}

// ComputePartCores returns each part's visible region after assembly, in row-major order. An unsplit piece has one.
func ComputePartCores(piece *scene.Piece, o Options) []scene.Rect {
	parts, _ := splitPiece(piece, o)
	if len(parts) < 2 {
		return []scene.Rect{piece.Size.Rect()}
	}
	cores := make([]scene.Rect, len(parts))
	for i, boardPart := range parts {
		cores[i] = boardPart.core
	}
	return cores
}

// A tiling is one way to split a board.
type tiling struct {
	xs, ys         []float64 // join coordinates, including both edges
	overlap        float64
	hasSideCaption bool
	offSeamCount   int
}

func (t tiling) countPages() int { return (len(t.xs) - 1) * (len(t.ys) - 1) }

// splitPiece returns a single nil part if piece fits on one sheet.
func splitPiece(piece *scene.Piece, o Options) ([]*part, *diag.Diagnostic) {
	if o.Labels[piece.Component] != nil || o.fitsPiece(piece) {
		return []*part{nil}, nil
	}
	var best tiling
	if piece.Kind == scene.Board {
		for _, t := range listTilings(piece, o) {
			if best.xs == nil || t.countPages() < best.countPages() || t.countPages() == best.countPages() && t.offSeamCount < best.offSeamCount {
				best = t
			}
		}
	}
	if best.xs == nil {
		return nil, newTooLargeError(piece, o)
	}
	if best.countPages() > limits.MaxPages {
		return nil, diag.Errorf(diag.CodeLimitExceeded, piece.Location, "the board %q would take %d pages, past the limit of %d",
			piece.Component, best.countPages(), limits.MaxPages).WithHint("make it smaller, or use larger paper")
	}
	return best.buildParts(piece.Size), nil
}

func listTilings(piece *scene.Piece, o Options) []tiling {
	var all []tiling
	seamsX, seamsY := slices.Sorted(slices.Values(piece.SeamsX)), slices.Sorted(slices.Values(piece.SeamsY))
	for _, overlap := range flapWidths {
		for _, sideCaption := range []bool{false, true} {
			for _, fold := range o.listFoldAxes(piece) {
				availableArea := o.computeFrontArea(fold)
				if min(availableArea.W, availableArea.H) < minPartSize {
					continue
				}
				for _, maxSize := range []scene.Size{availableArea.Size(), availableArea.Size().Transposed()} {
					if sideCaption {
						maxSize.W -= captionHeight
					} else {
						maxSize.H -= captionHeight
					}
					xs, offX := computeJoins(piece.Size.W, maxSize.W, overlap, seamsX)
					ys, offY := computeJoins(piece.Size.H, maxSize.H, overlap, seamsY)
					all = append(all, tiling{xs, ys, overlap, sideCaption, offX + offY})
				}
			}
		}
	}
	return all
}

// computeJoins divides length into the fewest segments of at most maxLength, as evenly as seams allow. offSeamCount counts the
// joins that are not on a seam.
func computeJoins(length, maxLength, overlap float64, seams []float64) (positions []float64, offSeamCount int) {
	step := maxLength - overlap
	count := max(1, int(math.Ceil((length-overlap)/step-1e-12)))
	// earliest[k] is the minimum feasible position of join k, on a seam if possible.
	earliest := make([]float64, count+1)
	earliest[count] = length - overlap
	for k := count - 1; k > 0; k-- {
		earliest[k] = earliest[k+1] - step
		if i, _ := slices.BinarySearch(seams, earliest[k]); i < len(seams) && seams[i] <= min(float64(k)*step, length-overlap) {
			earliest[k] = seams[i]
		}
	}
	positions = make([]float64, count+1)
	for k := 1; k < count; k++ {
		from, to := max(earliest[k], positions[k-1]+overlap), min(positions[k-1]+step, length-overlap)
		even := positions[k-1] + (length-overlap-positions[k-1])/float64(count-k+1)
		positions[k] = min(max(even, from), to)
		nearest := math.Inf(1)
		for i, _ := slices.BinarySearch(seams, from); i < len(seams) && seams[i] <= to+1e-9; i++ {
			if d := math.Abs(seams[i] - even); d < nearest {
				positions[k], nearest = seams[i], d
			}
		}
		if math.IsInf(nearest, 1) {
			offSeamCount++
		}
	}
	positions[count] = length
	return positions, offSeamCount
}

func (t tiling) buildParts(board scene.Size) []*part {
	var all []*part
	for row, y := range t.ys[:len(t.ys)-1] {
		for column, x := range t.xs[:len(t.xs)-1] {
			core := scene.Rect{X: x, Y: y, W: t.xs[column+1] - x, H: t.ys[row+1] - y}
			window := scene.Rect{X: x, Y: y, W: min(core.W+t.overlap, board.W-x), H: min(core.H+t.overlap, board.H-y)}
			caption := scene.Rect{X: x, Y: y - captionHeight, W: window.W, H: captionHeight}
			if t.hasSideCaption {
				caption = scene.Rect{X: x - captionHeight, Y: y, W: captionHeight, H: window.H}
			}
			all = append(all, &part{len(all), len(t.xs) - 1, len(t.ys) - 1, core, window, caption})
		}
	}
	return all
}
