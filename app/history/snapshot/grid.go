package snapshot

import (
	"slices"
	"strings"

	"punchboard/app/history/fingerprint"
	"punchboard/internal/scene"
)

// NewGrid computes the checksum of each cell on both sides of board.
func NewGrid(board *scene.Piece, lines fingerprint.Grid) (*Grid, error) {
	g := &Grid{Cut: FormatFingerprint(fingerprint.NewDigester().DigestCut(board)), Xs: lines.Xs, Ys: lines.Ys}
	for _, side := range g.listSides(true, board.Back != nil) {
		rows, err := lines.ComputeChecksums(board, side.isBack)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			*side.rows = append(*side.rows, strings.Join(row, " "))
		}
	}
	return g, nil
}

type gridSide struct {
	isBack bool
	rows   *[]string
}

func (g *Grid) listSides(front, back bool) (sides []gridSide) {
	if front {
		sides = append(sides, gridSide{false, &g.Front})
	}
	if back {
		sides = append(sides, gridSide{true, &g.Back})
	}
	return sides
}

// FindChangedCells returns the cells of the selected sides in which board differs from the record. It returns nil if the change
// cannot be localized, in which case the whole board counts as changed.
func (g *Grid) FindChangedCells(board *scene.Piece, front, back bool) ([]scene.Rect, error) {
	if g == nil || g.Cut != FormatFingerprint(fingerprint.NewDigester().DigestCut(board)) || back && (g.Back == nil || board.Back == nil) {
		return nil, nil
	}
	var cells []scene.Rect
	lines := fingerprint.Grid{Xs: g.Xs, Ys: g.Ys}
	for _, side := range g.listSides(front, back) {
		currentChecksums, err := lines.ComputeChecksums(board, side.isBack)
		if err != nil {
			return nil, err
		}
		previousCount := len(cells)
		for row, checksums := range *side.rows {
			for column, checksum := range strings.Fields(checksums) {
				if checksum != currentChecksums[row][column] {
					cells = append(cells, lines.GetCellRect(row, column))
				}
			}
		}
		if len(cells) == previousCount {
			return nil, nil
		}
	}
	return cells, nil
}

func (g *Grid) isValid() bool {
	if len(g.Xs) < 2 || len(g.Ys) < 2 || !slices.IsSorted(g.Xs) || !slices.IsSorted(g.Ys) {
		return false
	}
	for _, side := range g.listSides(true, g.Back != nil) {
		if len(*side.rows) != len(g.Ys)-1 || slices.ContainsFunc(*side.rows, func(row string) bool { return len(strings.Fields(row)) != len(g.Xs)-1 }) {
			return false
		}
	}
	return true
}
