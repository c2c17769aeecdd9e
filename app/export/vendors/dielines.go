package vendors

import (
	"context"
	"fmt"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// writeDieLines writes one page per distinct cut path, viewed from the front and aligned with the art pages.
func (s PressOptions) writeDieLines(ctx context.Context, o *order.Order, lineItem *order.LineItem, out *exportio.Output) error {
	if lineItem.Product.Kind == catalog.Booklet {
		return nil
	}
	name := UploadDirectory + lineItem.Name + ".die-lines.pdf"
	var pages []scene.Page
	var pageEntries []order.File
	seenGuides := map[*order.Guides]bool{}
	for _, item := range lineItem.Items {
		if front := item.Sides[0]; !seenGuides[front.Guides] {
			seenGuides[front.Guides], pages = true, append(pages, drawDieLines(front))
			pageEntries = append(pageEntries, order.File{Name: fmt.Sprint("die lines, page ", len(pages)), Description: "for " + item.ID + " and those of its shape"})
		}
	}
	if lineItem.Files = append(lineItem.Files, order.File{Name: name, Description: "where to cut and fold, seen from the front"}); len(pages) > 1 {
		lineItem.Files = append(lineItem.Files, pageEntries...)
	}
	return s.writePDF(ctx, o, lineItem, name, len(pages), func(i int) scene.Page { return pages[i] }, out)
}

const hairline = 0.25 * units.Point

func strokeHairline(path *scene.Path, dashes ...float64) scene.Node {
	return scene.NewStrokedShape(path, scene.Black, hairline, dashes...)
}

var dashesByLineKind = map[scene.LineKind][]float64{scene.MountainFold: {3, 1, 0.5, 1}, scene.ValleyFold: {2, 1}}

func drawDieLines(side *order.Side) scene.Page {
	page := scene.Page{Size: side.Page.Size, Trim: side.Page.Trim}
	for _, cut := range side.Guides.Cuts {
		page.Nodes = append(page.Nodes, strokeHairline(cut))
	}
	for _, inner := range side.Guides.Lines {
		page.Nodes = append(page.Nodes, strokeHairline(inner.Path, dashesByLineKind[inner.Kind]...))
	}
	return page
}

// addCropMarks enlarges page and draws crop marks outside its bleed.
func addCropMarks(page scene.Page) scene.Page {
	const markClearance, padding = 1.0, 6.0
	translation := scene.Translate(padding, padding)
	paddedPage := scene.Page{Size: page.Size.Rect().Inset(-padding).Size(), Trim: translation.MapRect(page.Trim)}
	var builder scene.PathBuilder
	for _, x := range []float64{paddedPage.Trim.X, paddedPage.Trim.Right()} {
		builder.AppendPath(scene.Polyline(scene.Point{X: x}, scene.Point{X: x, Y: padding - markClearance}))
		builder.AppendPath(scene.Polyline(scene.Point{X: x, Y: paddedPage.Size.H}, scene.Point{X: x, Y: paddedPage.Size.H - padding + markClearance}))
	}
	for _, y := range []float64{paddedPage.Trim.Y, paddedPage.Trim.Bottom()} {
		builder.AppendPath(scene.Polyline(scene.Point{Y: y}, scene.Point{X: padding - markClearance, Y: y}))
		builder.AppendPath(scene.Polyline(scene.Point{X: paddedPage.Size.W, Y: y}, scene.Point{X: paddedPage.Size.W - padding + markClearance, Y: y}))
	}
	paddedPage.Nodes = []scene.Node{&scene.Group{Transform: translation, Clip: page.Size.Rect().Path(), Children: page.Nodes}, strokeHairline(builder.Path())}
	return paddedPage
}
