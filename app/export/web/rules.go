package web

import (
	"fmt"
	"slices"

	"punchboard/app/export/exportio"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

type rulesData struct {
	Blocks, Contents []ruleBlock
}

// A ruleBlock is a block of the rulebook. Kind selects its markup in rules.html, and which fields apply.
type ruleBlock struct {
	Kind, Anchor, Role string
	Level, Start       int
	Text               []ruleSpan // or the caption
	Image              *imageRef
	Fraction           float64 // of a bar
	Children           [][]ruleBlock
}

type ruleSpan struct {
	Text, URL string
	Classes   string // of site.css, separated by spaces
	Color     string // "" for that of the page
	Icon      *imageRef
}

type rulesConverter struct {
	images  *imageSet
	figures map[*book.Image]*imageRef
	icons   map[string]*imageRef
	anchors map[*book.Heading]string
}

func convertRulebook(document *book.Document, images *imageSet) (rules rulesData) {
	c := rulesConverter{images: images, figures: map[*book.Image]*imageRef{}, icons: map[string]*imageRef{}, anchors: map[*book.Heading]string{}}
	rules.Blocks = c.convertBlocks(document.Blocks)
	rules.Contents = slices.DeleteFunc(slices.Clone(rules.Blocks), func(block ruleBlock) bool { return block.Kind != "heading" || block.Level > 2 })
	return rules
}

func (c rulesConverter) convertBlocks(blocks []book.Block) (converted []ruleBlock) {
	for _, block := range blocks {
		converted = append(converted, c.convertBlock(block))
	}
	return converted
}

func (c rulesConverter) convertBlock(block book.Block) ruleBlock {
	switch b := block.(type) {
	case *book.Heading:
		return ruleBlock{Kind: "heading", Level: b.Level, Anchor: c.getAnchor(b), Text: c.convertText(b.Text)}
	case *book.Paragraph:
		roles := map[book.ParagraphRole]string{book.Lead: "lead", book.SmallPrint: "small", book.Verbatim: "verbatim"}
		return ruleBlock{Kind: "paragraph", Role: roles[b.Role], Text: c.convertText(b.Text)}
	case *book.List:
		list := ruleBlock{Kind: map[bool]string{false: "bullets", true: "numbers"}[b.Numbered], Start: b.Start}
		for _, item := range b.Items {
			list.Children = append(list.Children, c.convertBlocks(item))
		}
		return list
	case *book.CallOut:
		return ruleBlock{Kind: "callout", Children: [][]ruleBlock{c.convertBlocks(b.Blocks)}}
	case *book.Table:
		table := ruleBlock{Kind: "table", Text: c.convertText(b.Caption), Children: [][]ruleBlock{c.convertCells("header", b.Header)}}
		for _, row := range b.Rows {
			table.Children = append(table.Children, c.convertCells("cell", row))
		}
		return table
	case *book.Chart:
		table, maxValue := ruleBlock{Kind: "table", Text: c.convertText(b.Caption)}, 1e-300
		for _, bar := range b.Bars {
			maxValue = max(maxValue, bar.Value)
		}
		for _, bar := range b.Bars {
			table.Children = append(table.Children, c.convertCells("cell", []book.Cell{{Text: bar.Label}, {Bar: bar.Value / maxValue}, {Text: bar.ValueLabel}}))
		}
		return table
	case *book.Figure:
		return ruleBlock{Kind: "figure", Image: c.addFigure(b.Image), Text: c.convertText(b.Caption)}
	case *book.Gallery:
		var items []ruleBlock
		for _, item := range b.Items {
			if items = append(items, ruleBlock{Kind: "figure", Text: c.convertText(item.Label)}); len(item.Images) > 0 {
				items[len(items)-1].Image = c.addFigure(item.Images[0])
			}
		}
		return ruleBlock{Kind: "gallery", Text: c.convertText(b.Caption), Children: [][]ruleBlock{items}}
	case *book.Rule:
		return ruleBlock{Kind: "rule"}
	default: // page breaks and the printed contents
		return ruleBlock{}
	}
}

func (c rulesConverter) convertCells(kind string, cells []book.Cell) (converted []ruleBlock) {
	for _, cell := range cells {
		converted = append(converted, ruleBlock{Kind: kind, Text: c.convertText(cell.Text), Image: c.addFigure(cell.Image), Fraction: cell.Bar})
	}
	return converted
}

func (c rulesConverter) convertText(spans book.Text) (converted []ruleSpan) {
	for _, span := range spans {
		entry := newRuleSpan(span)
		if span.Inline != nil {
			entry.Icon = c.addIcon(span.Text, span.Inline)
		}
		if link := span.Link; link != nil && link.Heading != nil {
			entry.URL = "#" + c.getAnchor(link.Heading)
		} else if link != nil {
			entry.URL = link.URL
		}
		converted = append(converted, entry)
	}
	return converted
}

func (c rulesConverter) getAnchor(heading *book.Heading) string {
	if c.anchors[heading] == "" {
		c.anchors[heading] = fmt.Sprintf("section-%d", len(c.anchors)+1)
	}
	return c.anchors[heading]
}

func (c rulesConverter) addFigure(figure *book.Image) *imageRef {
	if figure != nil && c.figures[figure] == nil {
		c.figures[figure] = c.addDrawing(figure.Size, figure.Draw)
	}
	return c.figures[figure]
}

func (c rulesConverter) addIcon(name string, icon *text.Inline) *imageRef {
	const height = 8 // millimetres, which is sharp at any text size
	if c.icons[name] == nil {
		c.icons[name] = c.addDrawing(scene.Size{W: height * icon.Aspect, H: height}, func(box scene.Rect) scene.Node { return icon.Draw(box, scene.Black) })
	}
	return c.icons[name]
}

func (c rulesConverter) addDrawing(size scene.Size, draw func(scene.Rect) scene.Node) *imageRef {
	const maxPixels = 1400
	dpi := min(imageDPI, maxPixels/max(size.W, size.H)*units.Inch)
	page := scene.Page{Size: size, Nodes: []scene.Node{draw(size.Rect())}}
	return c.images.addImage(exportio.Image{
		Width: raster.ToPixels(size.W, dpi), Height: raster.ToPixels(size.H, dpi), DPI: dpi, Page: func() scene.Page { return page },
	}, size)
}
