package fingerprint

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"

	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

const (
	pixelsPerMM     = 5 // aligns whole millimetres and whole inches with pixel boundaries
	maxPixels       = 16e6
	maxCellSize     = 25.0 // millimetres
	maxCellsPerSide = 40
)

// A Grid divides a board into cells, so that a change can be mapped to pages on any paper size. Xs and Ys include both edges, in
// millimetres in front-side coordinates.
type Grid struct{ Xs, Ys []float64 }

// NewGrid returns a grid with a line at each likely split: joinsX, joinsY and the board's seams.
func NewGrid(board *scene.Piece, joinsX, joinsY []float64) Grid {
	return Grid{computeGridLines(board.Size.W, joinsX, board.SeamsX), computeGridLines(board.Size.H, joinsY, board.SeamsY)}
}

func computeGridLines(length float64, joins, seams []float64) []float64 {
	if len(seams) > maxCellsPerSide {
		seams = nil
	}
	requiredLines := slices.Concat([]float64{0, length}, joins, seams)
	for i, position := range requiredLines {
		requiredLines[i] = roundToHundredths(max(0, min(position, length)))
	}
	slices.Sort(requiredLines)
	positions, maxSpacing := []float64{0}, max(maxCellSize, length/maxCellsPerSide)
	for _, to := range slices.Compact(requiredLines)[1:] {
		from := positions[len(positions)-1]
		stepCount := math.Ceil((to - from) / maxSpacing)
		for step := 1.0; step < stepCount; step++ {
			positions = append(positions, math.Round(from+(to-from)*step/stepCount))
		}
		positions = append(positions, to)
	}
	return positions
}

func roundToHundredths(mm float64) float64 { return math.Round(mm*100) / 100 }

// GetCellRect returns the bounds of the cell at row and column.
func (g Grid) GetCellRect(row, column int) scene.Rect {
	return scene.Rect{X: g.Xs[column], Y: g.Ys[row], W: g.Xs[column+1] - g.Xs[column], H: g.Ys[row+1] - g.Ys[row]}
}

// ComputeChecksums rasterizes one side of board and returns each cell's checksum in row-major order. Unlike the scene, pixels
// also locate an edit within an image.
func (g Grid) ComputeChecksums(board *scene.Piece, isBack bool) ([][]string, error) {
	nodes := board.Front.Nodes
	if isBack {
		nodes = []scene.Node{scene.NewTransformGroup(board.Mirror(), board.Back.Nodes...)}
	}
	scale := min(pixelsPerMM, math.Sqrt(maxPixels/(board.Size.W*board.Size.H)))
	width, height := math.Ceil(roundToHundredths(board.Size.W*scale)), math.Ceil(roundToHundredths(board.Size.H*scale))
	page := scene.Page{Size: scene.Size{W: width / scale, H: height / scale}, Nodes: []scene.Node{scene.NewClipGroup(board.Outline, nodes...)}}
	rendered, err := raster.New().DrawPage(page, int(width), int(height), scene.White)
	if err != nil {
		return nil, err
	}
	// A pixel that straddles a grid line belongs to neither cell; otherwise one change would affect both.
	ceilToPixel := func(mm float64) int { return int(math.Ceil(roundToHundredths(mm * scale))) }
	floorToPixel := func(mm float64) int { return int(math.Floor(roundToHundredths(mm * scale))) }
	rows := make([][]string, len(g.Ys)-1)
	for row := range rows {
		for column := range len(g.Xs) - 1 {
			cell := image.Rectangle{Min: image.Pt(ceilToPixel(g.Xs[column]), ceilToPixel(g.Ys[row])), Max: image.Pt(floorToPixel(g.Xs[column+1]), floorToPixel(g.Ys[row+1]))}
			rows[row] = append(rows[row], computeChecksum(rendered, cell.Intersect(rendered.Rect)))
		}
	}
	return rows, nil
}

func computeChecksum(rendered *image.RGBA, cell image.Rectangle) string {
	var sum uint32
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		sum = crc32.Update(sum, crc32.IEEETable, rendered.Pix[rendered.PixOffset(cell.Min.X, y):rendered.PixOffset(cell.Max.X, y)])
	}
	return fmt.Sprintf("%06x", sum>>8)
}
