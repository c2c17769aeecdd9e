package guide

import (
	"math"
	"slices"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// MaxThumbnails is the maximum number of thumbnails per component in the contents.
const MaxThumbnails = 5

const (
	cellGap        = 2.5
	captionHeight  = 13.0 // for a caption below the image
	captionWidth   = 29.0 // for a caption beside the image
	minImageSize   = 7.5
	largeImageSize = 36.0
	maxImageSize   = 75.0
)

// A grid has one cell per component, with the caption below or beside the image.
type grid struct {
	columnCount, rowCount int
	cellSize, imageSize   scene.Size
	isCaptionBelow        bool
}

// chooseGrid returns the grid of count cells that maximizes the image size in availableSize.
func chooseGrid(count int, availableSize scene.Size) (best grid, fits bool) {
	computeScore := func(g grid) float64 { return min(g.imageSize.H, g.imageSize.W/1.2) }
	for columns := 1; columns <= count && availableSize.W/float64(columns) >= captionWidth; columns++ {
		rows := (count + columns - 1) / columns
		cell := scene.Size{W: (availableSize.W+cellGap)/float64(columns) - cellGap, H: (availableSize.H+cellGap)/float64(rows) - cellGap}
		side := min(cell.H, cell.W-captionWidth)
		for _, g := range []grid{
			{columns, rows, cell, scene.Size{W: cell.W - cellGap, H: min(cell.H-captionHeight-cellGap, cell.W, maxImageSize)}, true},
			{columns, rows, cell, scene.Size{W: side, H: side}, false},
		} {
			if !g.isCaptionBelow && side > 24 || g.isCaptionBelow && g.imageSize.H < 2*minImageSize {
				continue
			}
			if g.imageSize.H >= minImageSize && computeScore(g) > computeScore(best) {
				best, fits = g, true
			}
		}
	}
	best.cellSize.H = best.imageSize.H
	return best, fits
}

// drawContents draws the component grid. imageHeight is 0 if it does not fit in availableSize.
func (a *pageBuilder) drawContents(availableSize scene.Size) (result block, imageHeight float64) {
	listed := slices.DeleteFunc(slices.Clone(a.Components), func(c Component) bool { return a.statsByComponent[c.Name] == nil })
	g, fits := chooseGrid(len(listed), availableSize)
	if !fits {
		return result, 0
	}
	var rows []block
	for row := range slices.Chunk(listed, g.columnCount) {
		var cells block
		rowGrid, left := g, 0.0
		if g.isCaptionBelow { // centre the row and reduce its height to the tallest image
			rowGrid.imageSize.H, left = 0, float64(g.columnCount-len(row))*(g.cellSize.W+cellGap)/2
			for _, c := range row {
				size, scale := computeThumbnailScale(c.Thumbnails, g.imageSize)
				rowGrid.imageSize.H = max(rowGrid.imageSize.H, scale*size.H)
			}
		}
		for i, c := range row {
			cells = joinHorizontally(cells, left+float64(i)*(g.cellSize.W+cellGap), a.drawCell(c, rowGrid))
		}
		rows = append(rows, cells)
	}
	gap := cellGap
	if freeHeight := availableSize.H - stackVertically(gap, rows...).height; g.isCaptionBelow {
		gap += min(2*cellGap, freeHeight/float64(len(rows)))
	}
	return stackVertically(gap, rows...), g.imageSize.H
}

func (a *pageBuilder) drawCell(c Component, g grid) block {
	t := a.statsByComponent[c.Name]
	drawCaption := func(box scene.Size, size float64, align text.Align) block {
		title := a.drawFittedText(size, scene.Size{W: box.W, H: box.H * 0.62}, align, newBoldRun(c.Title, textColor))
		details := t.formatCount(a.locale) + " · " + t.formatPages(a.locale, a.Plan)
		if a.drawText(size*0.8, box.W, newPlainRun(details, mutedColor)).height > size*1.1 && box.H-title.height > 1.75*size {
			details = t.formatCount(a.locale) + "\n" + t.formatPages(a.locale, a.Plan)
		}
		return stackVertically(0.3, title, a.drawFittedText(size*0.85, scene.Size{W: box.W, H: box.H - title.height - 0.3}, align, newPlainRun(details, mutedColor)))
	}
	if g.isCaptionBelow {
		size, scale := computeThumbnailScale(c.Thumbnails, g.imageSize)
		image := block{drawOverlappingThumbnails(c.Thumbnails, scene.Rect{X: cellGap / 2, Y: g.imageSize.H - scale*size.H, W: g.imageSize.W, H: scale * size.H}), g.imageSize.H}
		return stackVertically(2, image, drawCaption(scene.Size{W: g.cellSize.W, H: captionHeight}, 3.7, text.Center))
	}
	details := drawCaption(scene.Size{W: g.cellSize.W - g.imageSize.W - 2, H: g.cellSize.H}, min(3.5, g.cellSize.H*0.4), text.Start)
	details.nodes = []scene.Node{details.translateTo(0, (g.cellSize.H-details.height)/2)}
	return joinHorizontally(block{drawOverlappingThumbnails(c.Thumbnails[:min(1, len(c.Thumbnails))], g.imageSize.Rect()), g.cellSize.H}, g.imageSize.W+2, details)
}

// computeThumbnailScale returns the maximum size of thumbnails and the scale that fits it in availableSize. The scale is capped
// so that relative sizes stay comparable.
func computeThumbnailScale(thumbnails []Thumbnail, availableSize scene.Size) (size scene.Size, scale float64) {
	const maxScale = 1.25
	for _, p := range thumbnails {
		size = size.Max(p.Size)
	}
	return size, min(maxScale, availableSize.H/size.H, availableSize.W/size.W)
}

// drawOverlappingThumbnails draws as many thumbnails as fit in box, overlapping horizontally.
func drawOverlappingThumbnails(thumbnails []Thumbnail, box scene.Rect) (nodes []scene.Node) {
	const minVisibleFraction = 0.3
	size, scale := computeThumbnailScale(thumbnails, box.Size())
	width := scale * size.W
	visibleCount := min(len(thumbnails), 1+int(math.Max(0, box.W-width)/(minVisibleFraction*width)))
	step := min(width*1.06, (box.W-width)/float64(max(visibleCount-1, 1)))
	left := box.Center().X - (width+step*float64(visibleCount-1))/2
	for i, p := range thumbnails[:visibleCount] {
		w, h := scale*p.Size.W, scale*p.Size.H
		nodes = append(nodes, p.Draw(scene.Rect{X: left + step*float64(i) + (width-w)/2, Y: box.Center().Y - h/2, W: w, H: h}))
	}
	return nodes
}
