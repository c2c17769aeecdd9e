package book

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/text"
)

// A wrappedText is a typeset block with its source spans.
type wrappedText struct {
	*text.Block
	spans  Text
	runs   []text.Run
	indent float64
}

var infiniteLength = math.Inf(1)

func (c *composer) buildParagraph(t Text, style textStyle) text.Paragraph {
	runs := make([]text.Run, len(t))
	for i, span := range t {
		run := text.Run{
			Text: span.Text, Family: cmp.Or(span.Style.Family, style.family), Color: cmp.Or(span.Style.Color, style.color), Style: span.Style.Run,
			Bold: span.Bold || style.bold || span.Style.Bold, Italic: span.Italic != style.italic != span.Style.Italic,
		}
		if span.Style.Uppercase {
			run.Text = cases.Upper(language.Und).String(run.Text)
		}
		if span.Inline != nil {
			run.Text, run.Inline = "", span.Inline
		}
		if span.Link != nil && run.Color == c.textColor {
			run.Color = c.accentColor
		}
		runs[i] = run
	}
	return text.Paragraph{Runs: runs, Size: style.size, LineHeight: style.leading, Align: style.align, OptimizesBreaks: true, Hyphenator: style.hyphenator, HangingIndent: style.hangingIndent, IsRightToLeft: c.document.Theme.IsRightToLeft}
}

// wrapText wraps t to width. A wider word, such as a URL, is broken between characters.
func (c *composer) wrapText(t Text, style textStyle, width float64) wrappedText {
	return c.wrapParagraph(t, c.buildParagraph(t, style), width)
}

func (c *composer) wrapParagraph(t Text, p text.Paragraph, width float64) wrappedText {
	block := c.typesetter.LayoutParagraph(p, width)
	if len(block.Missing) > 0 {
		missing := block.Missing[0]
		c.diagnostics.AddDiagnostics(layout.NewMissingCharacterError(missing.Rune, diag.OffsetLocation(t[missing.Run].Location, missing.Offset)))
	}
	originalRuns := p.Runs
	for _, maxWordLength := range []int{32, 16, 8, 0} {
		if !block.TooWide {
			break
		}
		p.Runs = slices.Clone(originalRuns)
		for i := range p.Runs {
			p.Runs[i].Text = insertBreakOpportunities(p.Runs[i].Text, maxWordLength)
		}
		block = c.typesetter.LayoutParagraph(p, width)
	}
	if block.TooWide {
		c.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeTextOverflow, t[0].Location, "text is wider than the rulebook's column").WithHint("use a larger page or a smaller font_size"))
	}
	return wrappedText{Block: block, spans: t, runs: p.Runs}
}

// insertBreakOpportunities inserts zero-width spaces into each word longer than maxWordLength runes.
func insertBreakOpportunities(content string, maxWordLength int) string {
	var out strings.Builder
	for word := range strings.SplitAfterSeq(content, " ") {
		isLong := len([]rune(word)) > maxWordLength
		for _, r := range word {
			if isLong && r != ' ' && !unicode.IsMark(r) {
				out.WriteRune('\u200b')
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// wrapBalanced wraps a short text to lines of similar width, to avoid a one-word last line.
func (c *composer) wrapBalanced(t Text, style textStyle, width float64) wrappedText {
	const maxLineCount = 3
	p := c.wrapText(t, style, width)
	if len(p.Lines) < 2 || len(p.Lines) > maxLineCount {
		return p
	}
	paragraph, minWidth := c.buildParagraph(t, style), width
	for step := width / 4; step > style.size/4; step /= 2 {
		if b := c.typesetter.LayoutParagraph(paragraph, minWidth-step); len(b.Lines) == len(p.Lines) && !b.TooWide {
			minWidth -= step
		}
	}
	firstLine := p.Lines[0]
	p = c.wrapText(t, style, minWidth)
	if freeWidth := width - firstLine.Width; freeWidth > 0 {
		p.indent = (width - minWidth) * firstLine.Left / freeWidth
	}
	return p
}

// shrinkToFit reduces the font size, to a minimum of 60%, until t fits box.
func (c *composer) shrinkToFit(t Text, style textStyle, box scene.Size) wrappedText {
	block, _ := c.typesetter.FitParagraph(c.buildParagraph(t, style), box, 0.6*style.size)
	style.size = block.Size
	return c.wrapBalanced(t, style, box.W)
}

// drawLine draws line i of p into s, with its top left corner at point.
func (c *composer) drawLine(s *lineBox, p wrappedText, i int, point scene.Point) {
	line := &p.Lines[i]
	point.X += p.indent
	baseline := point.Y + line.Baseline - line.Top
	var decorations []scene.Node
	for _, piece := range line.RunExtents {
		span, color := &p.spans[piece.Run], p.runs[piece.Run].Color
		area := scene.Rect{X: point.X + piece.Left, Y: point.Y, W: piece.Width, H: line.Height}
		if span.Code {
			s.nodes = append(s.nodes, scene.NewFilledShape(scene.RoundedRect(scene.Rect{X: area.X - 0.1*p.Size, Y: baseline - 0.88*p.Size, W: area.W + 0.2*p.Size, H: 1.15 * p.Size}, 0.2*p.Size), color.MultiplyAlpha(0.1)))
		}
		if span.Strikethrough {
			decorations = append(decorations, drawRect(area.X, baseline-0.3*p.Size, area.W, 0.06*p.Size, color))
		}
		if span.Link != nil {
			decorations = append(decorations, drawRect(area.X, baseline+0.14*p.Size, area.W, 0.04*p.Size, c.ruleColor))
			s.links = append(s.links, linkRegion{area, span.Link})
		}
	}
	s.nodes = append(append(s.nodes, line.Nodes(scene.Point{X: point.X, Y: point.Y - line.Top})...), decorations...)
}

// drawText draws all lines of p into s.
func (c *composer) drawText(s *lineBox, p wrappedText, point scene.Point) {
	for i := range p.Lines {
		c.drawLine(s, p, i, scene.Point{X: point.X, Y: point.Y + p.Lines[i].Top})
	}
}

// addLines adds one line box for each line of p, with widow and orphan control.
func (c *composer) addLines(p wrappedText, m columnBounds) {
	firstIndex := len(c.lineBoxes)
	for i := range p.Lines {
		c.drawLine(c.addLineBox(m, &lineBox{height: p.Lines[i].Height}), p, i, scene.Point{X: m.left})
	}
	c.preventWidowsAndOrphans(firstIndex)
}

// drawCentered centres p, which was wrapped to an infinite width, on point.
func (c *composer) drawCentered(s *lineBox, p wrappedText, point scene.Point) {
	c.drawText(s, p, scene.Point{X: point.X - p.Width/2, Y: point.Y - p.Height/2})
}
