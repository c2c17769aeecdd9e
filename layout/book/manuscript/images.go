package manuscript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout"
	"punchboard/layout/asset"
	"punchboard/layout/book"
)

// findStandaloneImages returns parent's images, or nil if it has other content.
func (r *reader) findStandaloneImages(parent ast.Node) (images []*ast.Image) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if image, ok := n.(*ast.Image); ok {
			images = append(images, image)
		} else if t, ok := n.(*ast.Text); !ok || strings.TrimSpace(string(t.Value(r.expanded.text))) != "" {
			return nil
		}
	}
	return images
}

func (r *reader) convertFigure(images []*ast.Image) []book.Block {
	gallery := &book.Gallery{Frame: book.Frame{Location: r.locateNode(images[0]).getLocation()}}
	hasFiles := false
	for _, image := range images {
		p, isPiece := r.convertImage(image)
		if p == nil {
			continue
		}
		if hasFiles = hasFiles || !isPiece; !isPiece && len(images) > 1 { // image files have no physical scale, so use a common height
			const height = 60
			p.Size = scene.Size{W: height * p.Size.W / p.Size.H, H: height}
		}
		gallery.Items = append(gallery.Items, book.GalleryItem{Images: []*book.Image{p}, Label: r.convertText(image)})
	}
	if len(gallery.Items) < len(images) {
		return nil
	}
	if setWidth(&gallery.Frame, string(images[0].Title)); len(images) == 1 {
		item := &gallery.Items[0]
		if gallery.Caption, item.Label = item.Label, nil; hasFiles {
			return []book.Block{&book.Figure{Frame: gallery.Frame, Image: item.Images[0], Fill: true}}
		}
	}
	return []book.Block{gallery}
}

func (r *reader) convertImage(n *ast.Image) (p *book.Image, isPiece bool) {
	name, location, ok := r.resolveDestination(n, n.Destination)
	if !ok {
		return nil, false
	}
	return r.loadImage(name, location)
}

// loadImage loads an image file, or a piece thumbnail if name starts with "piece:".
func (r *reader) loadImage(name string, location diag.Location) (p *book.Image, isPiece bool) {
	const bitmapDPI, vectorWidthMM = 150, 180
	if !r.consumeBudget(1, 0, location) {
		return nil, false
	}
	if piece, ok := strings.CutPrefix(name, "piece:"); ok {
		piece, side := cutSide(unescapeURL(piece))
		item, diagnostic := r.FindItem(piece, location)
		r.reportIfError(diagnostic)
		return r.renderThumbnail(item, side, location), true
	}
	if _, exists := r.Game.Files.Stat(r.resolveImagePath(name)); !exists {
		name = unescapeURL(name)
	}
	loadedImage, diagnostic := r.Art.FindOptional(r.resolveImagePath(name), false, location)
	if !r.reportIfError(diagnostic) {
		return nil, false
	}
	if loadedImage == nil {
		r.Art.RecordMissing(asset.MissingImage{Name: name, Location: location})
		return &book.Image{
			Name: name, Size: scene.Size{W: 60, H: 40},
			Draw: func(box scene.Rect) scene.Node { return r.DrawPlaceholder(box, name) },
		}, false
	}
	scale := vectorWidthMM / loadedImage.Size.W
	if loadedImage.Bitmap != nil {
		scale = units.Inch / bitmapDPI
	}
	return &book.Image{
		Name: name, Size: scene.Size{W: loadedImage.Size.W * scale, H: loadedImage.Size.H * scale},
		Draw: func(box scene.Rect) scene.Node {
			return loadedImage.NewNode(box, cmp.Or(r.document.Theme.Color, scene.Black))
		},
	}, false
}

// resolveImagePath resolves name against the rulebook's directory, as Markdown editors do, or else against the game directory.
func (r *reader) resolveImagePath(name string) string {
	relativePath := r.source.Name[:strings.LastIndex(r.source.Name, "/")+1] + name
	if _, exists := r.Game.Files.Stat(relativePath); exists {
		return relativePath
	}
	return name
}

// cutSide splits the side suffix from a name such as "raiders/big-crab back". The default side is "front".
func cutSide(name string) (piece, side string) {
	for _, side := range []string{"front", "back", "flat"} {
		if piece, ok := strings.CutSuffix(name, " "+side); ok {
			return strings.TrimSpace(piece), side
		}
	}
	return name, "front"
}

func wrapThumbnail(name string, p *layout.Thumbnail) *book.Image {
	if p == nil {
		return nil
	}
	return &book.Image{Name: name, Size: p.Size, Draw: p.DrawInBox}
}

// renderThumbnail returns nil for a piece whose layout failed, which already has a diagnostic.
func (r *reader) renderThumbnail(item *components.Item, side string, location diag.Location) *book.Image {
	if item == nil {
		return nil
	}
	piece := r.pieces[item.Ref()]
	if piece == nil {
		return nil
	}
	thumbnail := r.GetThumbnail(piece, side)
	if thumbnail == nil {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeMissingFace, location, "%s has no back face", piece.Ref()))
	}
	return wrapThumbnail(piece.Ref().String(), thumbnail)
}

func (r *reader) formatItemName(item *components.Item) book.Text {
	return r.convertSpans(r.evaluator.Localize(components.ItemValue(item)).ParseMarkup())
}

func (r *reader) addGalleryItem(g *book.Gallery, label book.Text, images ...*book.Image) {
	if !slices.Contains(images, nil) && r.consumeBudget(1, 0, g.Location) {
		g.Items = append(g.Items, book.GalleryItem{Images: images, Label: label})
	}
}

func wrapGallery(g *book.Gallery) []book.Block {
	if len(g.Items) == 0 {
		return nil
	}
	return []book.Block{g}
}

// findItems resolves "component/id" or "component". isComponent reports the second form.
func (r *reader) findItems(name string, location diag.Location) (items []*components.Item, isComponent bool) {
	if c := r.Game.GetCollection(name); c != nil && c.Kind != "" {
		return c.ListIncludedItems(), true
	}
	item, diagnostic := r.FindItem(name, location)
	if !r.reportIfError(diagnostic) || item == nil {
		return nil, false
	}
	return []*components.Item{item}, false
}

func (r *reader) runPiecesCommand(c commandCall) []book.Block {
	g := &book.Gallery{Frame: c.frame}
	for _, entry := range c.arguments.splitArguments() {
		name, ok := r.interpolateString(entry.text, entry.getLocation(), c.scope)
		if !ok {
			continue
		}
		name, side := cutSide(name)
		items, isComponent := r.findItems(name, entry.getLocation())
		var last *scene.Face
		for _, item := range items {
			var label book.Text
			if piece := r.pieces[item.Ref()]; side == "back" && piece != nil && piece.Back != nil {
				if piece.Back == last { // show a shared back once
					continue
				}
				last = piece.Back
			} else if isComponent && len(items) > 1 {
				label = r.formatItemName(item)
			}
			r.addGalleryItem(g, label, r.renderThumbnail(item, side, entry.getLocation()))
		}
	}
	return wrapGallery(g)
}

func (r *reader) runDiagramCommand(c commandCall) []book.Block {
	name, ok := r.interpolateString(c.arguments.text, c.arguments.getLocation(), c.scope)
	if !ok {
		return nil
	}
	loadedImage := wrapThumbnail(name, r.DrawDiagram(name, c.arguments.getLocation()))
	if loadedImage == nil {
		return nil
	}
	return []book.Block{&book.Figure{Frame: c.frame, Image: loadedImage}}
}

func formatCountLabel(count int, name book.Text, location diag.Location) book.Text {
	return append(book.ApplyBold(book.NewPlainText(strconv.Itoa(count)+" ", location)), name...)
}

func (r *reader) runContentsCommand(c commandCall) []book.Block {
	g := &book.Gallery{Frame: c.frame, Inventory: true}
	for _, entry := range c.arguments.splitArguments() {
		items, _ := r.findItems(entry.text, entry.getLocation())
		for _, item := range items {
			r.addGalleryItem(g, formatCountLabel(item.Count, append(book.NewPlainText("× ", g.Location), r.formatItemName(item)...), g.Location), r.renderThumbnail(item, "front", g.Location))
		}
	}
	if c.arguments.text != "" {
		return wrapGallery(g)
	}
	for _, component := range r.Game.Components {
		if items := component.ListIncludedItems(); len(items) > 0 {
			title := r.interpolateRichText(component.Title(), component.TitleLocation(), scope{})
			count := component.PieceCount()
			if items[0].BoxPart != "" {
				count /= 2 // a lid and a base are one box
			}
			r.addGalleryItem(g, formatCountLabel(count, title, g.Location), r.sampleThumbnails(items, g.Location)...)
		}
	}
	blocks := wrapGallery(g)
	if requiredItems := r.Game.Config.Info.Bring.Items(); len(requiredItems) > 0 {
		list := &book.List{}
		for _, entry := range requiredItems {
			list.Items = append(list.Items, []book.Block{&book.Paragraph{Text: r.interpolateRichText(entry.Text(), entry.Location(), scope{})}})
		}
		heading := book.ApplyBold(append(r.translateLabel("bring", "You also need", g.Location), book.NewPlainText(r.Game.Locale.AppendColon(""), g.Location)...))
		blocks = append(blocks, &book.Paragraph{Text: heading}, list)
	}
	return blocks
}

// sampleThumbnails renders up to three evenly spaced entries of items.
func (r *reader) sampleThumbnails(items []*components.Item, location diag.Location) (images []*book.Image) {
	count := min(3, len(items))
	for i := range count {
		images = append(images, r.renderThumbnail(items[i*len(items)/count], "front", location))
	}
	return images
}
