// Package screentop writes sprite sheets for Screentop.gg, and a CSV manifest of their cells.
package screentop

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/sprite"
	"punchboard/internal/output"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// pieceSide is one side of one piece.
type pieceSide struct {
	sprite.Side
	piece *scene.Piece
}

func (v pieceSide) getAppearance() sprite.Appearance { return v.GetAppearance(v.piece) }

type seriesKey struct {
	name string
	size scene.Size
}

// Write writes each component's sheets, and contents.csv.
func Write(ctx context.Context, out *exportio.Output, pieces []*scene.Piece, dpi float64) error {
	rows := [][]string{{"component", "id", "name", "count", "side", "file", "columns", "rows", "index", "width_mm", "height_mm"}}
	var images []exportio.Image
	for _, component := range sprite.GroupByComponent(pieces, out.Diagnostics) {
		var views []pieceSide
		for _, piece := range component {
			for _, side := range sprite.ListSides(piece) {
				views = append(views, pieceSide{side, piece})
			}
		}
		sheetCounts := map[string]int{}
		for _, seriesViews := range sprite.GroupBy(views, getSeriesKey) {
			cells, kind := sprite.GroupBy(seriesViews, pieceSide.getAppearance), getSeriesKey(seriesViews[0]).name
			for sheet := range slices.Chunk(cells, sprite.ComputeSidesPerSheet(len(cells), sprite.MaxCells)) {
				sheetCounts[kind]++
				file := fmt.Sprintf("%s-%s-%d.png", output.SanitizeFileName(component[0].Component), kind, sheetCounts[kind])
				grid, sides := sprite.NewGrid(len(sheet), 1, seriesViews[0].Size, dpi), make([]sprite.Side, len(sheet))
				for i, cell := range sheet {
					sides[i] = cell[0].Side
					for _, v := range cell {
						rows = append(rows, []string{
							escapeFormula(v.piece.Component), escapeFormula(v.piece.ID), escapeFormula(v.piece.Name), strconv.Itoa(v.piece.Count), v.Name, escapeFormula(file),
							strconv.Itoa(grid.Columns), strconv.Itoa(grid.Rows), strconv.Itoa(i + 1), units.FormatLength(v.Size.W), units.FormatLength(v.Size.H),
						})
					}
				}
				images = append(images, grid.BuildImage(file, sides, scene.Color{}, component[0].Location))
			}
		}
	}
	if err := out.WriteImages(ctx, images); err != nil {
		return err
	}
	manifest := bytes.NewBufferString("\ufeff") // Excel requires a byte order mark to read UTF-8
	if err := csv.NewWriter(manifest).WriteAll(rows); err != nil {
		return err
	}
	out.AddSummaryLine("sprite sheets, %d in all; contents.csv has each one's columns and rows, and what is in each cell", len(images))
	return out.WriteBytes("contents.csv", manifest.Bytes())
}

func getSeriesKey(v pieceSide) seriesKey {
	if v.piece.Kind == scene.Die {
		return seriesKey{"faces", v.Size}
	}
	return seriesKey{v.Name + "s", v.Size}
}

// escapeFormula prevents a spreadsheet from evaluating text as a formula.
func escapeFormula(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
