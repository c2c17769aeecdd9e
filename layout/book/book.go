package book

import (
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// minTOCPageCount is the page count from which a book gets a table of contents by default.
const minTOCPageCount = 8

// LayoutPages typesets the book for format f. If f has bleed, each page's Trim is the trim box. It is safe for concurrent use.
func (d *Document) LayoutPages(f Format, diagnostics *diag.List) []scene.Page {
	const maxCompactPageCount = 40
	typesetter := text.NewTypesetter(d.Fonts)
	e := d.paginateForFormat(f, 1, typesetter, diagnostics)
	if n := e.countPages(); f.Folded && n > 4 && n%4 == 1 && n < maxCompactPageCount {
		if compact := d.paginateForFormat(f, 0.95, typesetter, diagnostics); compact.countPages() < n {
			e = compact
		}
	}
	if e.countPages() > limits.MaxPages {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, d.Location, "the rulebook has more than %d pages, which is the limit", limits.MaxPages))
		return nil
	}
	for i, columns := range e.pageLayouts {
		if slices.ContainsFunc(columns, func(c column) bool { return c.top+c.height > e.textArea.Bottom()+0.01 }) {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookOverflow, d.Location, "an image with its label is taller than page %d of the rulebook or its booklet", i+1+e.countPages()-len(e.pageLayouts)).WithHint("shorten the label"))
			break
		}
	}
	return e.drawPages()
}

// A paginatedBook is a Document paginated for one Format.
type paginatedBook struct {
	*composer
	Format
	cover       *Image
	title       *lineBox // header of the first page; nil if there is a cover
	pageLayouts []pageLayout
	anchors     map[*Heading]scene.Link
}

func (d *Document) paginateForFormat(f Format, scale float64, typesetter *text.Typesetter, diagnostics *diag.List) *paginatedBook {
	e := &paginatedBook{Format: f, composer: &composer{resolvedTheme: resolveTheme(d, f, scale), document: d, typesetter: typesetter, diagnostics: diagnostics}}
	if e.textArea.W < 6*e.em || e.textArea.H < 8*e.em {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookOverflow, d.Location, "the rulebook's pages are too small for its type").WithHint("use larger paper or a smaller font_size"))
		return e
	}
	top := e.textArea.Y
	if d.Title.Cover != nil {
		e.cover = d.Title.Cover(f.Size, f.Bleed)
	}
	if e.cover == nil {
		e.title = e.drawTitleBlock()
		top = max(top, e.title.height+1.9*e.em)
	}
	leadCount := 0
	if p, ok := getFirstBlock(d.Blocks).(*Paragraph); ok && p.Role == Lead {
		leadCount = 1
	}
	lead, body := e.composeBlocks(d.Blocks[:leadCount]), e.composeBlocks(d.Blocks[leadCount:])
	isResized := f.Size != d.Theme.Size
	e.pageLayouts = e.paginateLineBoxes(slices.Concat(lead, body), top, isResized)
	hasTOC := e.countPages() >= minTOCPageCount
	if d.Theme.TOC != nil {
		hasTOC = *d.Theme.TOC
	}
	if hasTOC && !slices.ContainsFunc(d.Blocks, func(b Block) bool { _, ok := b.(*TOC); return ok }) {
		if len(body) > 0 {
			body[0].marginTop = max(body[0].marginTop, e.em)
		}
		e.pageLayouts = e.paginateLineBoxes(slices.Concat(lead, e.composeBlocks([]Block{&TOC{}}), body), top, isResized)
	}
	return e
}

func getFirstBlock(blocks []Block) Block {
	if len(blocks) == 0 {
		return nil
	}
	return blocks[0]
}

func (e *paginatedBook) countPages() int {
	if e.cover != nil {
		return len(e.pageLayouts) + 1
	}
	return len(e.pageLayouts)
}

// forEachLineBox calls visit with the top and height of each line box, starting with the repeated table header.
func (c *column) forEachLineBox(visit func(s *lineBox, top, height float64)) {
	y, shrinkIndex := c.top, -1
	if header := c.lineBoxes[0].header; header != nil {
		visit(header, y, header.height)
		y += header.height
	}
	for i, s := range c.lineBoxes {
		if s.maxShrink > 0 {
			shrinkIndex = i
		}
	}
	for i, s := range c.lineBoxes {
		height := s.height
		if i == shrinkIndex {
			height -= c.shrinkAmount
		}
		if i > 0 {
			y += s.marginTop
		}
		visit(s, y, height)
		y += height
	}
}

func (e *paginatedBook) drawPages() []scene.Page {
	var pages []scene.Page
	if e.cover != nil {
		pages = append(pages, scene.Page{Nodes: []scene.Node{e.cover.Draw(e.Size.Rect())}})
	}
	e.anchors = map[*Heading]scene.Link{}
	for i, columns := range e.pageLayouts {
		for _, c := range columns {
			c.forEachLineBox(func(s *lineBox, top, _ float64) {
				if s.heading != nil {
					e.anchors[s.heading] = scene.Link{Page: len(pages) + i, Y: max(0, top-e.em) + e.Bleed}
				}
			})
		}
	}
	var outline []int // levels of the enclosing headings
	for i, columns := range e.pageLayouts {
		var page scene.Page
		if i == 0 && e.title != nil {
			page.Nodes = slices.Clone(e.title.nodes)
		}
		for _, c := range columns {
			e.drawColumn(&page, c, &outline)
		}
		page.Nodes = append(page.Nodes, e.drawFooter(len(pages)+1)...)
		pages = append(pages, page)
	}
	for e.Folded && len(pages)%4 != 0 {
		pages = append(pages, scene.Page{Nodes: e.drawRuledLines()})
	}
	for i := range pages {
		e.addBackgroundAndBleed(&pages[i])
	}
	return pages
}

func (e *paginatedBook) drawColumn(page *scene.Page, c column, outline *[]int) {
	type extent struct{ top, bottom float64 }
	var panels []*panel
	extents := map[*panel]*extent{}
	var nodes []scene.Node
	c.forEachLineBox(func(s *lineBox, top, height float64) {
		insertIndex := len(panels)
		for p := s.panel; p != nil; p = p.parent {
			if extents[p] == nil {
				extents[p], panels = &extent{top: top}, slices.Insert(panels, insertIndex, p)
			}
			extents[p].bottom = top + height
		}
		transform := scene.Translate(c.left, top)
		if height < s.height {
			scale := height / s.height
			transform = scene.Scale(scale, scale).Then(scene.Translate(c.left+s.centerX*(1-scale), top))
		}
		if content := slices.Concat(s.nodes, e.drawPageNumber(s.tocEntry)); len(content) > 0 {
			nodes = append(nodes, scene.NewTransformGroup(transform, content...))
		}
		for _, linkArea := range s.links {
			link := e.anchors[linkArea.link.Heading]
			link.URL, link.Area = linkArea.link.URL, transform.Then(scene.Translate(e.Bleed, e.Bleed)).MapRect(linkArea.area)
			page.Links = append(page.Links, link)
		}
		if h := s.heading; h != nil && h.Text.PlainText() != "" {
			*outline = slices.DeleteFunc(*outline, func(level int) bool { return level >= h.Level })
			page.Bookmarks = append(page.Bookmarks, scene.Bookmark{Title: h.Text.PlainText(), Level: len(*outline), Y: e.anchors[h].Y})
			*outline = append(*outline, h.Level)
		}
	})
	for _, p := range panels {
		top, bottom := extents[p].top, extents[p].bottom
		// A panel that continues in another column has no padding line box at that edge.
		if top == c.top && len(c.lineBoxes[0].nodes) > 0 {
			top -= 0.4 * e.em
		}
		if last := c.lineBoxes[len(c.lineBoxes)-1]; bottom >= c.top+c.height-1e-6 && len(last.nodes) > 0 {
			bottom += 0.4 * e.em
		}
		page.Nodes = append(page.Nodes, scene.NewTransformGroup(scene.Translate(c.left, 0), p.draw(top, bottom-top)...))
	}
	page.Nodes = append(page.Nodes, nodes...)
}

// addBackgroundAndBleed fills page with the page colour and enlarges it by the bleed.
func (e *paginatedBook) addBackgroundAndBleed(page *scene.Page) {
	bleedBox := e.Size.Rect().Inset(-e.Bleed)
	if e.pageColor != scene.White {
		page.Nodes = append([]scene.Node{scene.NewFilledShape(bleedBox.Path(), e.pageColor)}, page.Nodes...)
	}
	page.Size = bleedBox.Size()
	if e.Bleed > 0 {
		page.Trim = scene.Rect{X: e.Bleed, Y: e.Bleed, W: e.Size.W, H: e.Size.H}
		page.Nodes = []scene.Node{scene.NewTransformGroup(scene.Translate(e.Bleed, e.Bleed), page.Nodes...)}
	}
}
