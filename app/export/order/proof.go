package order

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// Proof dimensions, in millimetres.
const (
	proofMargin   = 12.0
	proofGap      = 4.0
	minCellWidth  = 30.0 // smaller pieces are scaled up
	captionHeight = 5.0
	headingHeight = 9.0
	legendHeight  = 6.0
)

var proofPaper = scene.Size{W: 210, H: 297}

var (
	cutColor     = scene.Color{R: 225, G: 20, B: 40, A: 255}
	safeColor    = scene.Color{G: 90, B: 230, A: 255}
	foldColor    = scene.Color{G: 140, B: 70, A: 255}
	keepOutColor = scene.Color{R: 235, G: 130, A: 255}
	safeDashes   = []float64{1.2, 0.8}
	foldDashes   = []float64{2.4, 0.8}
	grey         = scene.Color{R: 110, G: 110, B: 110, A: 255}
)

// A proofBuilder paginates every side of an order.
type proofBuilder struct {
	typesetter  *text.Typesetter
	contentArea scene.Rect
	footer      scene.Node
	pages       []scene.Page
	y           float64
	overlays    map[*Guides]*scene.Symbol
}

// BuildProof draws each uploaded side with the vendor's cut and safe lines overlaid.
func (o *Order) BuildProof() pdf.Document {
	p := &proofBuilder{typesetter: text.NewTypesetter(o.fonts), contentArea: proofPaper.Rect().Inset(proofMargin), overlays: map[*Guides]*scene.Symbol{}}
	p.contentArea.H -= legendHeight
	title := o.formatTitle() + ": proof for " + o.Vendor.Title
	p.footer = p.drawLegend(title + ". Not for upload.")
	for _, lineItem := range o.LineItems {
		p.drawLineItem(lineItem)
	}
	return pdf.NewDocument(title, p.pages...)
}

func (p *proofBuilder) addNodes(nodes ...scene.Node) {
	page := &p.pages[len(p.pages)-1]
	page.Nodes = append(page.Nodes, nodes...)
}

// reserveHeight starts a new page if less than height remains on the current one.
func (p *proofBuilder) reserveHeight(height float64) {
	if p.pages == nil || p.y+height > p.contentArea.Bottom()+0.01 {
		p.pages, p.y = append(p.pages, scene.Page{Size: proofPaper, Nodes: []scene.Node{p.footer}}), p.contentArea.Y
	}
}

func (p *proofBuilder) drawLineItem(lineItem *LineItem) {
	canvas, sides := lineItem.Product.Canvas, listCaptionedSides(lineItem)
	columns := max(1, min(2, (len(sides)+1)/2), int(math.Round((p.contentArea.W+proofGap)/(max(canvas.W, minCellWidth)+proofGap))))
	cell := (p.contentArea.W+proofGap)/float64(columns) - proofGap
	// Scale rows down slightly if that fits another row on the page.
	height := p.contentArea.H - headingHeight
	rows := max(1, math.Floor(height/(canvas.H*cell/canvas.W+captionHeight+proofGap)+0.4))
	scale := min(cell/canvas.W, ((height+proofGap)/rows-captionHeight-proofGap)/canvas.H)
	row := canvas.H*scale + captionHeight

	p.reserveHeight(headingHeight + row)
	page := &p.pages[len(p.pages)-1]
	page.Bookmarks = append(page.Bookmarks, scene.Bookmark{Title: lineItem.Title, Y: p.y})
	heading := fmt.Sprintf("%s: %s, %s, shown at %.0f%%", lineItem.Title, lineItem.formatAmount(), lineItem.Product, 100*scale)
	p.addNodes(p.drawText(heading, 12, true, scene.Point{X: p.contentArea.X, Y: p.y}, p.contentArea.W)...)
	p.y += headingHeight

	column := 0
	for _, s := range sides {
		if column == columns {
			column, p.y = 0, p.y+row+proofGap
			p.reserveHeight(row)
		}
		position := scene.Point{X: p.contentArea.X + float64(column)*(cell+proofGap), Y: p.y}
		transform := scene.Scale(scale, scale).Then(scene.Translate(position.X, position.Y))
		p.addNodes(&scene.Group{Transform: transform, Clip: canvas.Rect().Path(), Children: s.Page.Nodes},
			&scene.Use{Symbol: p.getOverlay(s.Side, scale), Transform: transform})
		p.addNodes(p.drawText(s.caption, 7.5, false, position.Add(scene.Point{Y: canvas.H*scale + 1}), cell)...)
		column++
	}
	p.y += row + 2*proofGap
}

type captionedSide struct {
	*Side
	caption string
}

// listCaptionedSides returns each distinct side of lineItem, except blank backs.
func listCaptionedSides(lineItem *LineItem) (sides []captionedSide) {
	useCounts := map[*Side]int{}
	for _, item := range lineItem.Items {
		useCounts[item.Back()]++
	}
	shown := map[*Side]bool{}
	for _, item := range lineItem.Items {
		for i, side := range item.Sides {
			caption := item.ID
			if side.Name != Front {
				caption += ", " + side.Name
			}
			if i == 0 && item.Count > 1 {
				caption += fmt.Sprintf(" × %d", item.Count)
			}
			if useCounts[side] > 1 {
				caption = fmt.Sprintf("back of %s and %d more", item.ID, useCounts[side]-1)
			}
			if blank := side.Name == Back && side.Page.Nodes == nil; !blank && !shown[side] {
				shown[side], sides = true, append(sides, captionedSide{side, caption})
			}
		}
	}
	return sides
}

// getOverlay returns a cached symbol that dims the trimmed area and draws the guides at a width independent of scale.
func (p *proofBuilder) getOverlay(side *Side, scale float64) *scene.Symbol {
	g := side.Guides
	if p.overlays[g] != nil {
		return p.overlays[g]
	}
	canvas := side.Page.Size.Rect()
	var outside scene.PathBuilder
	outside.AppendPath(canvas.Path())
	var lines []scene.Node
	for _, cut := range g.Cuts {
		if canvas.ContainsRect(cut.Bounds()) {
			outside.AppendPath(cut)
		} else {
			outside.AppendPath(canvas.Path()) // cancels the even-odd mask: nothing is trimmed
		}
		if g.IsBox {
			lines = append(lines, drawGuide(cut, foldColor, scale, foldDashes...)...)
		} else {
			lines = append(lines, drawGuide(cut, cutColor, scale)...)
		}
		if safe, err := computeSafeArea(cut, g); err == nil && g.Safe > 0 && safe.Len() > 0 { // omit the guide if the offset fails
			lines = append(lines, drawGuide(safe, safeColor, scale, safeDashes...)...)
		}
	}
	for _, line := range g.Lines {
		if line.Kind == scene.Slot {
			lines = append(lines, drawGuide(line.Path, cutColor, scale)...)
		} else {
			lines = append(lines, drawGuide(line.Path, foldColor, scale, foldDashes...)...)
		}
	}
	for _, obstacle := range g.Obstacles {
		lines = append(lines, drawObstacle(obstacle, scale)...)
	}
	if g.Cuts == nil {
		outside.AppendPath(canvas.Path())
	}
	dimmingMask := &scene.Shape{Path: outside.Path(), EvenOdd: true, Fill: scene.NewSolidPaint(scene.White.MultiplyAlpha(0.45))}
	edge := scene.NewStrokedShape(canvas.Path(), grey, 0.1/scale)
	p.overlays[g] = scene.NewSymbol(append([]scene.Node{dimmingMask, edge}, lines...)...)
	return p.overlays[g]
}

// computeSafeArea returns the inside of cut that is at least g.Safe from its edge and from every cut-out.
func computeSafeArea(cut *scene.Path, g *Guides) (*scene.Path, error) {
	for _, obstacle := range g.Obstacles {
		if obstacle.Kind == scene.CutOutObstacle {
			var err error
			if cut, err = geom.Difference(cut, obstacle.Path); err != nil {
				return nil, err
			}
		}
	}
	return geom.Offset(cut, -g.Safe)
}

func drawObstacle(obstacle scene.Obstacle, scale float64) []scene.Node {
	switch obstacle.Kind {
	case scene.CutOutObstacle:
		return append([]scene.Node{scene.NewFilledShape(obstacle.Path, scene.White.MultiplyAlpha(0.7))}, drawGuide(obstacle.Path, cutColor, scale)...)
	case scene.KeepOutObstacle:
		return append([]scene.Node{scene.NewFilledShape(obstacle.Path, keepOutColor.MultiplyAlpha(0.25))}, drawGuide(obstacle.Path, keepOutColor, scale, safeDashes...)...)
	}
	return drawGuide(obstacle.Path, foldColor, scale, foldDashes...)
}

// drawGuide strokes path over a white halo, for contrast on any art.
func drawGuide(path *scene.Path, color scene.Color, scale float64, dashes ...float64) []scene.Node {
	dashes = slices.Clone(dashes)
	for i := range dashes {
		dashes[i] /= scale
	}
	return []scene.Node{scene.NewStrokedShape(path, scene.White, 0.4/scale, dashes...), scene.NewStrokedShape(path, color, 0.22/scale, dashes...)}
}

func (p *proofBuilder) drawLegend(title string) scene.Node {
	const sample, entry = 7.0, 22.0
	position := scene.Point{X: p.contentArea.X, Y: p.contentArea.Bottom() + legendHeight/2}
	nodes := p.drawText(title, 7.5, false, position, p.contentArea.W-4*entry-proofGap)
	position.X = p.contentArea.Right() - 4*entry
	for _, line := range []struct {
		name   string
		color  scene.Color
		dashes []float64
	}{{"cut", cutColor, nil}, {"safe", safeColor, safeDashes}, {"fold", foldColor, foldDashes}, {"keep clear", keepOutColor, safeDashes}} {
		nodes = append(nodes, drawGuide(scene.Polyline(position.Add(scene.Point{Y: 1.6}), position.Add(scene.Point{X: sample, Y: 1.6})), line.color, 1, line.dashes...)...)
		nodes = append(nodes, p.drawText(line.name, 7.5, false, position.Add(scene.Point{X: sample + 1.5}), entry)...)
		position.X += entry
	}
	return &scene.Use{Symbol: scene.NewSymbol(nodes...), Transform: scene.Identity}
}

// drawText typesets one line, reducing the font size to fit width.
func (p *proofBuilder) drawText(content string, points float64, bold bool, position scene.Point, width float64) []scene.Node {
	line := text.Paragraph{Size: points * units.Point, Runs: []text.Run{
		{Text: strings.Join(strings.Fields(diag.ReplaceControlChars(content)), " "), Bold: bold, Color: scene.Black},
	}}
	block := p.typesetter.LayoutParagraph(line, math.Inf(1))
	if block.Width > width {
		line.Size *= width / block.Width
		block = p.typesetter.LayoutParagraph(line, math.Inf(1))
	}
	return block.Nodes(position)
}
