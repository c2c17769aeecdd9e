package order

import (
	"cmp"
	"slices"

	"punchboard/app/export/catalog"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// The names of a flat piece's sides. A die's faces and a booklet's pages are numbered from 1.
const (
	Front = "front"
	Back  = "back"
)

// A Side is one image or page of an upload. Items with the same back share one Side.
type Side struct {
	Name   string
	Page   scene.Page // has the size of the product's canvas
	Guides *Guides
}

// Guides are a side's cut and fold paths, in page coordinates.
type Guides struct {
	Cuts      []*scene.Path // closed paths that enclose the safe area
	Safe      float64
	IsBox     bool // Cuts are panel edges, which are mostly folds
	Lines     []scene.Line
	Obstacles []scene.Obstacle // of the product
}

// A sideBuilder builds the sides of one line item, and caches shared backs and guides.
type sideBuilder struct {
	product *catalog.Product
	backs   map[backKey]*Side
	guides  map[guidesKey]*Guides
}

type backKey struct {
	face   *scene.Face
	guides *Guides
}

type guidesKey struct {
	outline   *scene.Path
	transform scene.Matrix
}

func newSideBuilder(product *catalog.Product) *sideBuilder {
	return &sideBuilder{product, map[backKey]*Side{}, map[guidesKey]*Guides{}}
}

func (p *Plan) addItems(lineItem *LineItem, pieces []*scene.Piece) {
	builder, product := newSideBuilder(lineItem.Product), lineItem.Product
	needsBacks := !product.IsOneSided && !p.vendor.IsCustomSize
	for _, piece := range pieces {
		needsBacks = needsBacks || piece.Back != nil && !product.IsOneSided
	}
	for _, piece := range pieces {
		item := Item{ID: piece.ID, Count: piece.Count}
		switch {
		case product.Panels != nil:
			item.Sides = []*Side{builder.buildBoxSide(piece)}
		case product.Kind == catalog.Sticker:
			for _, side := range builder.buildPanelSides(piece) {
				lineItem.Items = append(lineItem.Items, Item{piece.ID + "-" + side.Name, piece.Count, []*Side{{Front, side.Page, side.Guides}}})
			}
			lineItem.AddNote("Each sticker is one face, to stick on a blank die.")
			continue
		case product.Kind == catalog.Kind(scene.Standee):
			item.Sides = builder.buildPanelSides(piece)
			lineItem.AddNote("The vendor rounds the top of the figure, and cuts a slot in its foot: see the proof. The face ends above the slot, and its background continues over the foot and the base.")
		case !product.IsFlat():
			item.Sides = builder.buildPanelSides(piece)
		default:
			item.Sides = builder.buildFlatSides(piece, needsBacks)
			p.addFlatPieceNotes(lineItem, piece, needsBacks)
		}
		lineItem.Items = append(lineItem.Items, item)
	}
}

func (p *Plan) addFlatPieceNotes(lineItem *LineItem, piece *scene.Piece, hasBacks bool) {
	if lineItem.Product.NeedsRotation(piece.OutlineKind, piece.Size) {
		lineItem.AddNote("The faces are turned to fit the product, and any backs the other way. Upload them as they are.")
	}
	if lineItem.Product.Kind == catalog.Image {
		lineItem.AddNote("The template of this product is not known, so the face fills the whole image and nothing was checked against its cuts or folds. Compare it with the vendor's template.")
	}
	if lineItem.Product.FlipsTopToBottom && piece.Back != nil {
		lineItem.AddNote("The back is upside down, since the product is listed as turning over top to bottom. That is not confirmed: check it in the vendor's preview.")
	}
	if piece.Back == nil && hasBacks {
		lineItem.AddNote("A piece without a back has a plain white one.")
	}
	if piece.Back != nil && !hasBacks {
		p.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportOmitted, piece.Location, "left out the back of %s: %s is printed on one side only", piece.Component, lineItem.Product.Name).WithPiece(piece.Ref()))
		lineItem.AddNote("Its back is left out, as this product is printed on one side only.")
	}
}

// computeRotation returns the clockwise degrees by which a front is rotated on product's canvas.
func computeRotation(product *catalog.Product, outlineKind scene.OutlineKind, size scene.Size) float64 {
	if product.NeedsRotation(outlineKind, size) {
		return 90
	}
	return 0
}

// computeTransform rotates art of the given size clockwise by degrees, and centres it in the product's face bounds.
func computeTransform(product *catalog.Product, size scene.Size, degrees float64) scene.Matrix {
	center := product.ComputeFaceBounds().Center()
	return scene.Translate(-size.W/2, -size.H/2).Then(scene.Rotate(degrees)).Then(scene.Translate(center.X, center.Y))
}

func (builder *sideBuilder) buildSide(name string, face *scene.Face, transform scene.Matrix, guides *Guides) *Side {
	page := scene.Page{Size: builder.product.Canvas, Trim: builder.product.Trim}
	if face != nil {
		page.Nodes = []scene.Node{scene.NewTransformGroup(transform, face.Nodes...)}
	}
	return &Side{name, page, guides}
}

// buildFlatSides rotates the back opposite to the front, since pieces flip about the vertical axis.
func (builder *sideBuilder) buildFlatSides(piece *scene.Piece, withBack bool) []*Side {
	rotation := computeRotation(builder.product, piece.OutlineKind, piece.Size)
	transform := computeTransform(builder.product, piece.Size, rotation)
	toPiece, _ := transform.Inverse()
	sides := []*Side{builder.buildSide(Front, piece.Front, transform, builder.getGuides(&piece.Geometry, toPiece, transform))}
	if !withBack {
		return sides
	}
	if builder.product.FlipsTopToBottom {
		rotation += 180
	}
	transform = computeTransform(builder.product, piece.Size, -rotation)
	key := backKey{piece.Back, builder.getGuides(&piece.Geometry, toPiece, piece.Mirror().Then(transform))}
	if builder.backs[key] == nil {
		builder.backs[key] = builder.buildSide(Back, piece.Back, transform, key.guides)
	}
	return append(sides, builder.backs[key])
}

// getGuides returns cached guides. toPiece maps the front canvas to the piece, and transform maps the piece to the page.
func (builder *sideBuilder) getGuides(g *scene.Geometry, toPiece, transform scene.Matrix) *Guides {
	key := guidesKey{g.Outline, transform}
	if builder.guides[key] == nil {
		cut := g.Outline
		if builder.product.Outline != nil {
			cut = builder.product.Outline.Transform(toPiece)
		} else if g.Radius > 0 {
			cut = scene.RoundedRect(g.Size.Rect(), g.Radius)
		}
		guides := &Guides{Cuts: []*scene.Path{cut.Transform(transform)}, Safe: g.Safe}
		for _, line := range g.Lines {
			guides.Lines = append(guides.Lines, scene.Line{Kind: line.Kind, Path: line.Path.Transform(transform)})
		}
		guides.Obstacles = scene.TransformObstacles(builder.product.Obstacles, toPiece.Then(transform))
		if builder.product.Kind == catalog.Image {
			guides.Cuts = nil
		}
		builder.guides[key] = guides
	}
	return builder.guides[key]
}

// buildPanelSides returns one Side for each face of a standee or die.
func (builder *sideBuilder) buildPanelSides(piece *scene.Piece) (sides []*Side) {
	product := builder.product
	for _, panel := range piece.Panels {
		transform, cut := computeTransform(product, panel.Size, 0), cmp.Or(product.Outline, product.Trim.Path())
		if piece.Kind == scene.Die && panel.Outline != nil {
			cut = panel.Outline.Transform(transform)
		}
		guides := &Guides{Cuts: []*scene.Path{cut}, Safe: product.Safe, Obstacles: product.Obstacles}
		sides = append(sides, builder.buildSide(panel.Name, panel.Face, transform, guides))
	}
	return sides
}

// buildBoxSide draws every panel with its bleed, which covers the flaps, and then again clipped to its folds.
func (builder *sideBuilder) buildBoxSide(piece *scene.Piece) *Side {
	side := &Side{Name: Front, Page: scene.Page{Size: builder.product.Canvas}, Guides: &Guides{Safe: builder.product.Safe, IsBox: true, Obstacles: builder.product.Obstacles}}
	var flaps, safeOutsets, sides []scene.Node
	for _, name := range schema.BoxPanels.Names() {
		for _, panel := range piece.Panels {
			if panel.Name != name {
				continue
			}
			position, box := builder.product.Panels[name], panel.Size.Rect()
			clipWithOutset := func(outset float64) scene.Node {
				return &scene.Group{Transform: scene.Translate(position.X, position.Y), Clip: box.Inset(-outset).Path(), Children: panel.Face.Nodes}
			}
			flaps, safeOutsets, sides = append(flaps, clipWithOutset(builder.product.Bleed())), append(safeOutsets, clipWithOutset(builder.product.Safe)), append(sides, clipWithOutset(0))
			side.Guides.Cuts = append(side.Guides.Cuts, box.Path().Transform(scene.Translate(position.X, position.Y)))
		}
	}
	side.Page.Nodes = slices.Concat(flaps, safeOutsets, sides)
	return side
}
