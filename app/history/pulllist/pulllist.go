// Package pulllist lays out the pages that list the pieces to remove.
package pulllist

import (
	"fmt"
	"math"
	"strconv"

	"punchboard/fonts"
	"punchboard/internal/locale"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// A List holds the pieces to remove.
type List struct {
	Title, Subtitle string
	Locale          *locale.Locale
	Entries         []Entry // entries of one group are adjacent
}

// An Entry is a quantity of one piece to remove.
type Entry struct {
	Group, Name             string
	RemoveCount, TotalCount int
	Notes                   []string    // the reason, and how to identify the piece
	Image                   *scene.Page // nil if unavailable
	Parts                   []Part      // board pages to replace; nil to remove the whole piece
}

// A Part is one page of a board, numbered from 1.
type Part struct {
	Number int
	Area   scene.Rect // in fractions of the board's width and height
}

const (
	margin         = 14.0
	gutter         = 6.0
	minColumnWidth = 85.0
	imageWidth     = 30.0
	rowHeight      = 38.0
	rowGap         = 4.0
	headingHeight  = 10.0
	checkboxSize   = 3.6
	noteSize       = 8.5 * units.Point
)

var (
	grey           = scene.Color{R: 95, G: 95, B: 95, A: 255}
	lightGrey      = scene.Color{R: 200, G: 200, B: 200, A: 255}
	highlightColor = scene.Color{R: 200, G: 30, B: 30, A: 255}
)

type pageBuilder struct {
	typesetter  *text.Typesetter
	locale      *locale.Locale
	paper       scene.Size
	contentArea scene.Rect
	pages       []scene.Page
	y           float64
}

// LayOutPages lays out the list on paper, or on A5 if paper is too small for one column.
func (l List) LayOutPages(paper scene.Size, library *fonts.Library) []scene.Page {
	if min(paper.W, paper.H) < minColumnWidth+2*margin {
		paper = scene.Size{W: 148, H: 210}
	}
	t := &pageBuilder{typesetter: text.NewTypesetter(library), locale: l.Locale, paper: paper, contentArea: paper.Rect().Inset(margin)}
	t.startPage()
	t.y += t.drawText(l.Title, 18*units.Point, true, scene.Black, t.getNextRect(10)) + 1
	t.y += t.drawText(l.Subtitle, 10*units.Point, false, grey, t.getNextRect(15)) + 5
	columnCount := int((t.contentArea.W + gutter) / (minColumnWidth + gutter))
	width := (t.contentArea.W+gutter)/float64(max(1, columnCount)) - gutter
	column := 0
	for i, entry := range l.Entries {
		if isFirstInGroup := i == 0 || entry.Group != l.Entries[i-1].Group; isFirstInGroup || column >= columnCount {
			if i > 0 {
				t.y += rowHeight + rowGap
			}
			t.startRow(entry.Group, isFirstInGroup)
			column = 0
		}
		t.drawEntry(entry, scene.Rect{X: t.contentArea.X + float64(column)*(width+gutter), Y: t.y, W: width, H: rowHeight})
		column++
	}
	return t.pages
}

func (t *pageBuilder) getNextRect(height float64) scene.Rect {
	return scene.Rect{X: t.contentArea.X, Y: t.y, W: t.contentArea.W, H: height}
}

func (t *pageBuilder) addNodes(nodes ...scene.Node) {
	page := &t.pages[len(t.pages)-1]
	page.Nodes = append(page.Nodes, nodes...)
}

func (t *pageBuilder) startPage() {
	t.pages, t.y = append(t.pages, scene.Page{Size: t.paper}), t.contentArea.Y
}

// startRow draws the group heading if hasHeading is set or the row starts a new page.
func (t *pageBuilder) startRow(group string, hasHeading bool) {
	requiredHeight := rowHeight
	if hasHeading {
		requiredHeight += headingHeight
	}
	if t.y+requiredHeight > t.contentArea.Bottom() {
		t.startPage()
		hasHeading = true
	}
	if hasHeading {
		t.drawText(group, 12*units.Point, true, scene.Black, t.getNextRect(6))
		t.addNodes(scene.NewStrokedShape(scene.Polyline(scene.Point{X: t.contentArea.X, Y: t.y + 6.5}, scene.Point{X: t.contentArea.Right(), Y: t.y + 6.5}), lightGrey, 0.25))
		t.y += headingHeight
	}
}

func (t *pageBuilder) drawEntry(e Entry, box scene.Rect) {
	t.drawImage(e, scene.Rect{X: box.X, Y: box.Y, W: imageWidth, H: box.H})
	left := box.X + imageWidth + 3
	t.addNodes(scene.NewStrokedShape(scene.Rect{X: left, Y: box.Y + 0.5, W: checkboxSize, H: checkboxSize}.Path(), scene.Black, 0.25))
	nameBox := scene.Rect{X: left + checkboxSize + 2, Y: box.Y, W: box.Right() - left - checkboxSize - 2, H: 10}
	y := box.Y + t.drawText(fmt.Sprintf("%d × %s", e.RemoveCount, e.Name), 10.5*units.Point, true, scene.Black, nameBox) + 1.5
	notes := e.Notes
	if e.RemoveCount < e.TotalCount {
		notes = append([]string{t.locale.FormatCount(e.TotalCount-e.RemoveCount, "Leave the other {count} in the box.|Leave the other {count} in the box.")}, notes...)
	}
	for _, note := range notes {
		y += t.drawText(note, noteSize, false, grey, scene.Rect{X: left, Y: y, W: box.Right() - left, H: box.Bottom() - y}) + 1
	}
}

func (t *pageBuilder) drawImage(e Entry, box scene.Rect) {
	if e.Image == nil {
		t.addNodes(scene.NewStrokedShape(scene.RoundedRect(box.Inset(1), 2), lightGrey, 0.3))
		t.drawText(t.locale.Format("No picture was kept."), noteSize, false, grey, box.Inset(4))
		return
	}
	size := e.Image.Size
	scale := min(box.W/size.W, box.H/size.H)
	transform := scene.Scale(scale, scale).Then(scene.Translate(box.X+(box.W-scale*size.W)/2, box.Y))
	t.addNodes(scene.NewTransformGroup(transform, e.Image.Nodes...))
	for _, part := range e.Parts {
		area := scene.Scale(size.W, size.H).Then(transform).MapRect(part.Area)
		label := t.typesetter.LayoutParagraph(newParagraph(strconv.Itoa(part.Number), min(3, area.W/2, area.H/2), true, scene.White), math.Inf(1))
		t.addNodes(scene.NewStrokedShape(area.Path(), highlightColor, 0.4), scene.NewFilledShape(scene.Rect{X: area.X, Y: area.Y, W: label.Width + 1.2, H: label.Height}.Path(), highlightColor))
		t.addNodes(label.Nodes(scene.Point{X: area.X + 0.6, Y: area.Y})...)
	}
}

func newParagraph(content string, size float64, bold bool, color scene.Color) text.Paragraph {
	return text.Paragraph{Runs: []text.Run{{Text: content, Bold: bold, Color: color}}, Size: size, LineHeight: 1.25}
}

// drawText draws content at the top of box and returns its height. Overflow is truncated with an ellipsis.
func (t *pageBuilder) drawText(content string, size float64, bold bool, color scene.Color, box scene.Rect) float64 {
	const maxRunes = 600
	runes := []rune(content)
	for runeCount := min(len(runes), maxRunes); runeCount > 0; runeCount = runeCount * 9 / 10 {
		truncated := string(runes[:runeCount])
		if runeCount < len(runes) {
			truncated += "…"
		}
		if block, fits := t.typesetter.FitParagraph(newParagraph(truncated, size, bold, color), box.Size(), 0.8*size); fits {
			t.addNodes(block.Nodes(scene.Point{X: box.X, Y: box.Y})...)
			return block.Height
		}
	}
	return 0
}
