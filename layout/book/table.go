package book

import (
	"math"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// Table lengths, in ems of the table's font size.
const (
	cellPadX, cellPadY = 0.55, 0.36
	thumbnailEms       = 3.9
	minBarWidth        = 3.0
	tableFontScale     = 0.92 // relative to the body font size
)

// A columnWidthRange is the min-content and max-content width of a table column, in ems.
type columnWidthRange struct {
	minWidth, maxWidth float64
	hasImages          bool // the column does not grow beyond maxWidth
}

func (c *composer) measureColumns(t *Table) (columns []columnWidthRange, total columnWidthRange) {
	columns = make([]columnWidthRange, len(t.Alignments))
	style := textStyle{family: c.font, size: 1}
	for r, row := range append([][]Cell{t.Header}, t.Rows...) {
		style.bold = r == 0
		for i, cell := range row {
			var n columnWidthRange
			switch {
			case cell.Image != nil:
				w := computeThumbnailSize(cell.Image, 1).W
				n = columnWidthRange{w, w, true}
			case cell.Bar > 0:
				n = columnWidthRange{minWidth: minBarWidth, maxWidth: 4 * minBarWidth}
			case len(cell.Text) > 0:
				n.minWidth, n.maxWidth = c.typesetter.MeasureWidths(c.buildParagraph(cell.Text, style))
			}
			columns[i] = columnWidthRange{max(columns[i].minWidth, n.minWidth), max(columns[i].maxWidth, n.maxWidth), columns[i].hasImages || n.hasImages}
		}
	}
	for i := range columns {
		columns[i].minWidth += 2*cellPadX + 0.01
		columns[i].maxWidth += 2*cellPadX + 0.01
		total.minWidth, total.maxWidth = total.minWidth+columns[i].minWidth, total.maxWidth+columns[i].maxWidth
	}
	return columns, total
}

func computeThumbnailSize(p *Image, em float64) scene.Size {
	scale := min(1.3*thumbnailEms/p.Size.W, thumbnailEms/p.Size.H, 0.85*thumbnailEms/math.Sqrt(p.Size.W*p.Size.H)) * em
	return scene.Size{W: p.Size.W * scale, H: p.Size.H * scale}
}

// computeReadableWidth returns the table width, in ems, below which lines hold only one or two words.
func computeReadableWidth(columns []columnWidthRange) (width float64) {
	const maxSentenceWidth = 10
	for _, n := range columns {
		width += max(n.minWidth, min(n.maxWidth/4, maxSentenceWidth))
	}
	return width
}

func (c *composer) exceedsWidth(t *Table, width float64) bool {
	columns, _ := c.measureColumns(t)
	const shortSentenceWidth = 8 // ems, for three or four words
	preferredWidth := 0.0
	for _, n := range columns {
		preferredWidth += max(n.minWidth, min(n.maxWidth/2, shortSentenceWidth))
	}
	return max(computeReadableWidth(columns)*0.95, preferredWidth)*tableFontScale*c.em > width
}

// addStackedRows typesets each row as a two-column table of headers and values, for a page that is too narrow for t.
func (c *composer) addStackedRows(t *Table, m columnBounds) {
	rows := t.Rows
	if len(rows) == 0 {
		rows = [][]Cell{make([]Cell, len(t.Alignments))}
	}
	for _, row := range rows {
		record := &Table{Frame: Frame{Location: t.Location}, Alignments: []text.Align{text.Start, text.Start}}
		for i, cell := range row {
			var label Cell
			if t.Header != nil {
				label = Cell{Text: ApplyBold(t.Header[i].Text), Image: t.Header[i].Image}
			}
			record.Rows = append(record.Rows, []Cell{label, cell})
		}
		firstIndex := len(c.lineBoxes)
		record.typeset(c, m)
		c.keepTogether(firstIndex, keepAlways)
	}
	c.addCaption(t.Frame, m)
}

// distributeWidths gives narrow columns their maxWidth, and divides the remaining width among the others.
func distributeWidths(columns []columnWidthRange, total columnWidthRange, width float64) []float64 {
	computeWidths := func(level float64) (widths []float64, sum float64) {
		for _, n := range columns {
			w := max(min(n.minWidth, 4*level), min(n.maxWidth, level*max(1, math.Sqrt(n.maxWidth/level)/1.5)))
			if total.minWidth <= width {
				w = max(w, n.minWidth)
			}
			widths, sum = append(widths, w), sum+w
		}
		return widths, sum
	}
	low, high := 1e-6, total.maxWidth
	for range 40 {
		if _, sum := computeWidths((low + high) / 2); sum > width {
			high = (low + high) / 2
		} else {
			low = (low + high) / 2
		}
	}
	widths, sum := computeWidths(low)
	fixedWidth := 0.0
	for i, n := range columns {
		if n.hasImages {
			fixedWidth += widths[i]
		}
	}
	for i, n := range columns {
		if fixedWidth >= sum {
			widths[i] *= width / sum
		} else if !n.hasImages {
			widths[i] *= (width - fixedWidth) / (sum - fixedWidth)
		}
	}
	return widths
}

// A tableLayout is a table with its column widths in millimetres.
type tableLayout struct {
	*Table
	columnBounds
	widths []float64
}

func (t *Table) typeset(c *composer, m columnBounds) {
	g := tableLayout{Table: t, columnBounds: t.narrowBounds(m)}
	columns, total := c.measureColumns(t)
	em := tableFontScale * m.textStyle.size
	em = max(min(em, max(0.88*em, g.width/computeReadableWidth(columns)), g.width/total.minWidth), min(em, minFontSize))
	if len(columns) > 3 && (total.minWidth*em > g.width+0.01 || computeReadableWidth(columns)*em > 1.25*g.width) {
		c.addStackedRows(t, m)
		return
	}
	g.textStyle.size, g.textStyle.leading = em, 1.22
	g.widths = distributeWidths(columns, total, g.width/em)
	for i := range g.widths {
		if g.widths[i] < min(columns[i].minWidth, 2*cellPadX+1.5)-0.01 {
			c.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookOverflow, t.Location, "table is too narrow for its columns").WithHint("give it more width"))
			return
		}
		g.widths[i] *= em
	}
	c.addMargin(0.9)
	start := len(c.lineBoxes)
	var header *lineBox
	if t.Header != nil {
		head := g
		head.textStyle.bold, head.textStyle.color = true, c.badgeTextColor
		if c.addTableRow(head, t.Header, c.badgeColor); len(c.lineBoxes) == start+1 {
			header = c.lineBoxes[start]
		}
		c.keepLastWithNext(keepAlways)
	}
	body := len(c.lineBoxes)
	for i, row := range t.Rows {
		var fillColor scene.Color
		if i%2 == 1 {
			fillColor = c.tintColor
		}
		c.addTableRow(g, row, fillColor)
	}
	c.preventWidowsAndOrphans(body)
	for _, s := range c.lineBoxes[body:] {
		s.header = header
	}
	if len(c.lineBoxes) > start {
		last := c.lineBoxes[len(c.lineBoxes)-1]
		last.nodes, last.keepWithNext = append(last.nodes, drawRect(g.left, last.height-0.25, g.width, 0.25, c.accentColor)), keepNever
		if t.Header == nil {
			c.lineBoxes[start].nodes = append(c.lineBoxes[start].nodes, drawRect(g.left, 0, g.width, 0.25, c.accentColor))
		}
	}
	c.addCaption(t.Frame, m)
	c.keepTogether(start, keepIfPossible)
}

// addTableRow adds one line box or, if the row exceeds a third of the page height, one for each text line.
func (c *composer) addTableRow(g tableLayout, cells []Cell, fillColor scene.Color) {
	em := g.textStyle.size
	passages, content, line := make([]wrappedText, len(cells)), g.textStyle.leading*em, g.textStyle.leading*em
	imageHeight := 0.0
	for i, cell := range cells {
		style := g.textStyle
		style.align = c.mirrorAlignment(g.Alignments[i])
		passages[i] = c.wrapText(cell.Text, style, g.widths[i]-2*cellPadX*em)
		if cell.Image != nil {
			imageHeight = max(imageHeight, computeThumbnailSize(cell.Image, em).H)
		}
		content = max(content, imageHeight, passages[i].Height)
	}
	partCount, isSplit := 1, content > c.textArea.H/3
	if isSplit {
		partCount = int(math.Ceil(content/line - 1e-6))
	}
	firstIndex := len(c.lineBoxes)
	for part := range partCount {
		s, top := c.addLineBox(g.columnBounds, &lineBox{height: content}), 0.0
		if isSplit {
			s.height = line
		}
		if part == 0 {
			top = cellPadY * em
		}
		if s.height += top; part == partCount-1 {
			s.height += cellPadY * em
		}
		if float64(part+1)*line < imageHeight+line {
			s.keepWithNext = keepAlways
		}
		if fillColor.A > 0 && (!isSplit || imageHeight == 0) {
			s.nodes = append(s.nodes, drawRect(g.left, 0, g.width, s.height, fillColor))
		}
		x := g.left
		for i, p := range passages {
			box := c.mirrorRect(g.columnBounds, scene.Rect{X: x + cellPadX*em, Y: top, W: g.widths[i] - 2*cellPadX*em, H: content})
			if x += g.widths[i]; !isSplit {
				c.drawText(s, p, scene.Point{X: box.X, Y: top + (content-p.Height)/2})
			} else if box.H = max(line, imageHeight); part < len(p.Lines) {
				c.drawLine(s, p, part, scene.Point{X: box.X, Y: top})
			}
			if part == 0 {
				s.nodes = append(s.nodes, c.drawCellGraphics(cells[i], box, em)...)
			}
		}
	}
	c.lineBoxes[len(c.lineBoxes)-1].keepWithNext = keepNever
	c.preventWidowsAndOrphans(firstIndex)
}

func (c *composer) drawCellGraphics(cell Cell, box scene.Rect, em float64) []scene.Node {
	switch {
	case cell.Image != nil:
		size := computeThumbnailSize(cell.Image, em)
		size.W = min(size.W, box.W)
		return []scene.Node{cell.Image.drawFitted(scene.Rect{X: box.Center().X - size.W/2, Y: box.Center().Y - size.H/2, W: size.W, H: size.H})}
	case cell.Bar > 0:
		return []scene.Node{drawRect(c.mirrorX(columnBounds{left: box.X, width: box.W}, box.X, box.W*cell.Bar), box.Center().Y-0.33*em, box.W*cell.Bar, 0.66*em, c.getBarColor())}
	}
	return nil
}

func (c *composer) getBarColor() scene.Color { return c.badgeColor.MixWith(c.ruleColor, 0.35) }
