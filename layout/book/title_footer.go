package book

import (
	"strconv"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// drawTitleBlock returns the header of the first page, in page coordinates.
func (e *paginatedBook) drawTitleBlock() *lineBox {
	title := e.document.Title
	if title.Banner != nil {
		if banner := title.Banner(e.Size, e.Bleed); banner != nil {
			return &lineBox{height: banner.Size.H, nodes: []scene.Node{banner.Draw(banner.Size.Rect())}}
		}
	}
	s, width, color := &lineBox{}, e.textArea.W, e.badgeTextColor
	hasSampleImages := len(title.SampleImages) > 0 && width > 26*e.em
	if hasSampleImages {
		width *= 0.62
	}
	pageBounds := columnBounds{left: e.textArea.X, width: e.textArea.W}
	left := e.mirrorX(pageBounds, e.textArea.X, width)
	ems := min(4.2, e.textArea.W/e.em/10)
	name := e.shrinkToFit(title.Name, e.getHeadingStyle(max(2, ems), color), scene.Size{W: width, H: max(2, ems) * e.em * 1.8})
	y := max(0.9*e.textArea.Y, e.Margin)
	e.drawText(s, name, scene.Point{X: left, Y: y})
	y += name.Height
	if len(title.Subtitle) > 0 {
		style := e.getBodyStyle()
		style.size, style.leading, style.italic, style.color = max(1, ems/3.2)*e.em, 1.22, true, color
		subtitle := e.wrapBalanced(title.Subtitle, style, width)
		e.drawText(s, subtitle, scene.Point{X: left, Y: y + 0.2*e.em})
		y += subtitle.Height + 0.2*e.em
	}
	y = e.drawFactBadges(s, scene.Rect{X: left, Y: y, W: width})
	s.height = y + 0.6*e.textArea.Y
	if hasSampleImages {
		s.height = max(s.height, 0.22*e.Size.W)
		top := max(0.55*e.textArea.Y, e.Margin)
		s.nodes = append(s.nodes, newFanImage(title.SampleImages).drawFitted(e.mirrorRect(pageBounds, scene.Rect{
			X: e.textArea.X + width + e.em, Y: top, W: e.textArea.W - width - e.em, H: s.height - top - 0.3*e.textArea.Y,
		})))
	}
	s.nodes = append(e.drawTitleBackground(s.height), s.nodes...)
	return s
}

func (e *paginatedBook) drawTitleBackground(height float64) []scene.Node {
	if e.document.Theme.InkSaver {
		return []scene.Node{drawRect(e.textArea.X, height-0.2*e.em, e.textArea.W, 0.2*e.em, e.accentColor)}
	}
	box := scene.Rect{X: -e.Bleed, Y: -e.Bleed, W: e.Size.W + 2*e.Bleed, H: height + e.Bleed}
	gradientColor := e.badgeColor.MixWith(selectHigherContrast(e.badgeTextColor, scene.Black, scene.White), 0.38)
	return []scene.Node{
		&scene.Shape{Path: box.Path(), Fill: scene.Paint{Gradient: &scene.Gradient{
			To: scene.Point{X: e.Size.W, Y: height}, Transform: scene.Identity,
			Stops: []scene.Stop{{Offset: 0, Color: gradientColor}, {Offset: 1, Color: e.badgeColor}},
		}}},
		drawRect(box.X, height, box.W, 0.3*e.em, e.ruleColor),
	}
}

// drawFactBadges draws the player count, duration and age as badges below box.Y, and returns their bottom edge.
func (e *paginatedBook) drawFactBadges(s *lineBox, box scene.Rect) float64 {
	style := e.getBodyStyle()
	style.bold, style.color = true, e.badgeTextColor
	badge, bottom := scene.Rect{X: box.X, Y: box.Y + 0.9*e.em}, box.Y
	for _, fact := range e.document.Title.Facts {
		wrapped := e.wrapText(fact, style, box.W-1.5*e.em)
		badge.W, badge.H = wrapped.Width+1.5*e.em, wrapped.Height+0.5*e.em
		if badge.Right() > box.Right() && badge.X > box.X {
			badge.X, badge.Y = box.X, bottom+0.4*e.em
		}
		mirrored := e.mirrorRect(columnBounds{left: box.X, width: box.W}, badge)
		s.nodes = append(s.nodes, scene.NewFilledShape(scene.RoundedRect(mirrored, 0.93*e.em), e.badgeTextColor.MultiplyAlpha(0.15)))
		e.drawText(s, wrapped, scene.Point{X: mirrored.X + 0.75*e.em - wrapped.Lines[0].Left, Y: badge.Y + 0.25*e.em})
		badge.X, bottom = badge.Right()+0.5*e.em, max(bottom, badge.Bottom())
	}
	return bottom
}

// drawFooter draws the footer text, with the page number at the outer edge.
func (e *paginatedBook) drawFooter(number int) []scene.Node {
	s, style := &lineBox{}, e.getCaptionStyle(text.Center)
	height := 1.5 * e.em
	top := e.Size.H - computeFooterMargin(e.Format, e.textArea.X) - height
	style.bold, style.color = true, e.badgeTextColor
	digits := e.wrapText(NewPlainText(strconv.Itoa(number), nil), style, infiniteLength)
	badge := scene.Rect{X: e.textArea.X, Y: top, W: max(height, digits.Width+0.7*e.em), H: height}
	textBox := scene.Rect{X: badge.Right() + 0.7*e.em, W: e.textArea.W - badge.W - 0.7*e.em}
	style.bold, style.color, style.align, style.size = false, e.mutedColor, text.Left, 0.92*style.size
	outerRight := (!e.Folded || number%2 == 1) != e.document.Theme.IsRightToLeft
	if outerRight {
		badge.X, textBox.X, style.align = e.textArea.Right()-badge.W, e.textArea.X, text.Right
	}
	wrapped := e.shrinkToFit(e.document.Footer, style, scene.Size{W: textBox.W, H: 1.4 * height})
	e.drawText(s, wrapped, scene.Point{X: textBox.X, Y: top + (height-wrapped.Height)/2})
	if rule := textBox.W - wrapped.Width - 0.7*e.em; rule > e.em {
		if !outerRight {
			textBox.X = textBox.Right() - rule
		}
		s.nodes = append(s.nodes, drawRect(textBox.X, top+height/2, rule, 0.15, e.ruleColor))
	}
	s.nodes = append(s.nodes, scene.NewFilledShape(scene.RoundedRect(badge, height/2), e.badgeColor))
	e.drawCentered(s, digits, badge.Center())
	return s.nodes
}

// drawRuledLines draws note lines on a page that pads the booklet to a whole sheet.
func (e *paginatedBook) drawRuledLines() []scene.Node {
	var nodes []scene.Node
	for y := e.textArea.Y + 2.4*e.em; y < e.textArea.Bottom(); y += 2.4 * e.em {
		nodes = append(nodes, drawRect(e.textArea.X, y, e.textArea.W, 0.12, e.ruleColor))
	}
	return nodes
}
