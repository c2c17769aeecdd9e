// Package guide draws the one-page summary of a kit: its contents, and printing and assembly instructions.
package guide

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/internal/locale"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
	"punchboard/layout/text"
)

// Input is the data that DrawPage needs.
type Input struct {
	Title, Subtitle, Designer string
	Facts                     []string // such as "2–4 players"
	RequiredItems             []string
	RulebookFile              string // empty if there is no rulebook
	Components                []Component
	Credits                   func() []string // called last, so that it includes the guide's fonts
	File                      string          // name of the PDF that contains Plan's pages
	BacksFile                 string          // name of the PDF that contains its manual backs
	Plan                      *sheet.Plan
	Options                   sheet.Options // Fonts must be set
}

// A Component is one entry of the contents.
type Component struct {
	Name, Title string // Name equals scene.Piece.Component
	Thumbnails  []Thumbnail
}

// A Thumbnail draws one piece.
type Thumbnail struct {
	Size scene.Size
	Draw func(box scene.Rect) scene.Node
}

// Lengths are in millimetres on A4. Everything except the ruler is scaled for other paper sizes and for long content.
const (
	margin      = 13.0
	gutter      = 9.0
	sectionGap  = 6.0
	bodySize    = 3.25
	smallSize   = 2.5
	headingSize = 4.3
)

var (
	textColor   = scene.Color{R: 0x1f, G: 0x24, B: 0x2e, A: 255}
	mutedColor  = scene.Color{R: 0x58, G: 0x60, B: 0x6e, A: 255}
	accentColor = scene.Color{R: 0x1f, G: 0x5c, B: 0x8f, A: 255}
	ruleColor   = scene.Color{R: 0xc4, G: 0xcb, B: 0xd4, A: 255}
)

// A block is a page fragment with its origin at its top left corner.
type block struct {
	nodes  []scene.Node
	height float64
}

func (b block) translateTo(x, y float64) scene.Node {
	return scene.NewTransformGroup(scene.Translate(x, y), b.nodes...)
}

func stackVertically(gap float64, blocks ...block) (result block) {
	for _, b := range blocks {
		if len(b.nodes) == 0 {
			continue
		}
		if len(result.nodes) > 0 {
			result.height += gap
		}
		result.nodes, result.height = append(result.nodes, b.translateTo(0, result.height)), result.height+b.height
	}
	return result
}

// joinHorizontally returns left combined with right, which is offset by x.
func joinHorizontally(left block, x float64, right block) block {
	return block{append(slices.Clip(left.nodes), right.translateTo(x, 0)), max(left.height, right.height)}
}

func drawRule(width, thickness float64, c scene.Color) block {
	return block{[]scene.Node{scene.NewFilledShape(scene.Rect{W: width, H: thickness}.Path(), c)}, thickness}
}

type pageBuilder struct {
	*Input
	planSummary
	locale       *locale.Locale
	labelWidth   float64
	typesetter   *text.Typesetter
	missingRunes []rune
}

func newPlainRun(content string, c scene.Color) text.Run { return text.Run{Text: content, Color: c} }
func newBoldRun(content string, c scene.Color) text.Run {
	return text.Run{Text: content, Color: c, Bold: true}
}

func (a *pageBuilder) drawText(size, width float64, runs ...text.Run) block {
	return a.convertTextBlock(a.typesetter.LayoutParagraph(text.Paragraph{Runs: runs, Size: size, LineHeight: 1.25, IsRightToLeft: a.locale.IsRightToLeft()}, width))
}

// drawFittedText draws run at the largest font size, up to size, that fits box.
func (a *pageBuilder) drawFittedText(size float64, box scene.Size, align text.Align, run text.Run) block {
	textBlock, _ := a.typesetter.FitParagraph(text.Paragraph{Runs: []text.Run{run}, Size: size, LineHeight: 1.1, Align: align}, box, size/4)
	return a.convertTextBlock(textBlock)
}

func (a *pageBuilder) convertTextBlock(textBlock *text.Block) block {
	for _, m := range textBlock.Missing {
		a.missingRunes = append(a.missingRunes, m.Rune)
	}
	return block{textBlock.Nodes(scene.Point{}), textBlock.Height}
}

func (a *pageBuilder) drawHeading(title string, width float64) block {
	return stackVertically(0.8, a.drawText(headingSize, width, newBoldRun(title, accentColor)), drawRule(width, 0.2, ruleColor))
}

// DrawPage draws the guide at input's paper size. missingRunes are the characters that no font covers.
func DrawPage(input *Input) (page scene.Page, missingRunes []rune) {
	a := &pageBuilder{Input: input, locale: input.Options.Locale, planSummary: summarizePlan(input.Plan), typesetter: text.NewTypesetter(input.Options.Fonts)}
	a.labelWidth = a.measureLabelWidth()
	paper := input.Options.Paper
	baseScale := min(paper.W/210, paper.H/279.4)
	for scale := baseScale / (scaleStep * scaleStep * scaleStep); ; scale *= scaleStep {
		pageMargin := max(margin*min(scale, baseScale), min(6, paper.W/10, paper.H/10)) / scale // keep clear of the printer's unprintable margin at any scale
		contentBox := scene.Rect{W: paper.W / scale, H: paper.H / scale}.Inset(pageMargin)
		headerBlock := stackVertically(sectionGap, a.drawHeader(contentBox.W), a.drawHeading(a.locale.Format("In this kit"), contentBox.W))
		notes, footer := a.drawNotes(contentBox.W), a.drawFooter(contentBox.W, scale)
		remainingSize := scene.Size{W: contentBox.W, H: contentBox.H - headerBlock.height - notes.height - footer.height - 3*sectionGap}
		contents, imageHeight := a.drawContents(remainingSize)
		// Accept a scale above baseScale only if the images are also large.
		if imageHeight >= largeImageSize || imageHeight > 0 && scale < baseScale*1.01 || scale < minScale {
			extraGap := min(sectionGap, max(0, remainingSize.H-contents.height)/3)
			body := stackVertically(sectionGap+extraGap, stackVertically(sectionGap/2+extraGap/2, headerBlock, contents), notes)
			root := scene.NewTransformGroup(scene.Scale(scale, scale), body.translateTo(contentBox.X, contentBox.Y), footer.translateTo(contentBox.X, contentBox.Bottom()-footer.height))
			return scene.Page{Size: paper, Nodes: []scene.Node{root}}, a.missingRunes
		}
	}
}

const (
	scaleStep = 0.95 // scale factor between iterations
	minScale  = 0.02 // terminates the search if the paper is smaller than the ruler
)

func (a *pageBuilder) drawHeader(width float64) block {
	facts := a.Facts
	if a.Designer != "" {
		facts = append([]string{a.locale.Format("By {designer}", a.Designer)}, facts...)
	}
	label := text.Paragraph{Runs: []text.Run{newBoldRun(a.locale.Format("PRINT AND PLAY"), accentColor)}, Size: 3.1}
	lines := []block{a.convertTextBlock(a.typesetter.LayoutParagraph(label, width)), a.drawFittedText(11, scene.Size{W: width, H: 17}, text.Start, newBoldRun(a.Title, textColor))}
	if a.Subtitle != "" {
		lines = append(lines, a.drawText(headingSize, width, newPlainRun(a.Subtitle, textColor)))
	}
	if len(facts) > 0 {
		lines = append(lines, a.drawText(bodySize, width, newPlainRun(strings.Join(facts, "  ·  "), mutedColor)))
	}
	return stackVertically(0.6, lines...)
}

// drawFooter draws the footer of a page scaled by scale. The ruler is inversely scaled to print at true size.
func (a *pageBuilder) drawFooter(width, scale float64) block {
	const overhang = 2 // mm by which the ruler's first label extends to the left
	length := int(max(1, min(10, math.Floor(width*scale*0.56/10))) * 10)
	transform := scene.Translate(overhang, sheet.RulerExtent).Then(scene.Scale(1/scale, 1/scale))
	ruler := block{[]scene.Node{scene.NewTransformGroup(transform, sheet.DrawRuler(length, a.Options)...)}, 2 * sheet.RulerExtent / scale}
	x := float64(length+2*overhang)/scale + gutter
	instructions := a.drawText(bodySize, width-x, newBoldRun(a.locale.Format("Check the scale.")+" ", textColor),
		newPlainRun(a.locale.Format("Print this page first. If the ruler is not {length} cm long, turn off “fit to page”.", fmt.Sprint(length/10)), textColor))
	instructions.nodes = []scene.Node{instructions.translateTo(0, max(0, ruler.height-instructions.height)/2)}
	credits := a.drawText(smallSize, width, newPlainRun(strings.Join(a.Credits(), " "), mutedColor))
	return stackVertically(2.5, drawRule(width, 0.2, ruleColor), joinHorizontally(ruler, x, instructions), credits)
}
