package layout

import (
	"crypto/sha256"
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A pieceGeometry is a piece's scene.Geometry plus its front and back surfaces.
type pieceGeometry struct {
	scene.Geometry
	front, back *surface
}

// cutAttrs are the component attributes that determine its pieceGeometry.
type cutAttrs struct {
	location           diag.Location
	size               *attr[sourceText]
	sizePair           *pointAttr
	shape, orientation *attr[string]
	radius, safeMargin *lengthAttr
	outline            *attr[*scene.Path]
	corners            []*pointAttr // set if outline is a list of points
	folds, slots, tabs []creaseAttrs
	geometryCache      *cache.Map[string, *pieceGeometry] // keyed by the values that the attributes read
}

// sourceText is unparsed text and its location. Parsing depends on other attributes.
type sourceText struct {
	text     string
	location diag.Location
}

// defaultSafeMargins is the safe margin of each kind in millimetres, used if the safe key is unset.
var defaultSafeMargins = map[scene.Kind]float64{
	scene.Card: 3, scene.Tile: 2, scene.Token: 1, scene.Board: 3, scene.Standee: 1, scene.Model: 1, scene.Die: 1, scene.Box: 2,
}

// minPieceSizeMM is the minimum longer side of a piece. A smaller value is probably in inches.
const minPieceSizeMM = 5

var pieceKeys = &schema.Table{Keys: schema.PieceKeys}

func (c *compiler) compileCut(d *compiledComponent) cutAttrs {
	n := d.PieceTree()
	cut := cutAttrs{
		location:      n,
		shape:         c.compileEnum(pieceKeys, n, "shape"),
		orientation:   c.compileEnum(pieceKeys, n, "orientation"),
		radius:        compileAttr(c, n.Get("radius"), parseExtent),
		safeMargin:    compileAttr(c, n.Get("safe"), parseExtent),
		folds:         c.compileCreases(n.Get("folds")),
		slots:         c.compileCreases(n.Get("slots")),
		tabs:          c.compileCreases(n.Get("tabs")),
		geometryCache: &cache.Map[string, *pieceGeometry]{},
	}
	if outline := n.Get("outline"); outline.Kind() != tomltree.List {
		cut.outline = compileAttr(c, outline, parsePath)
	} else if count := len(outline.Items()); count < 3 || count > limits.MaxPolygonCorners {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, outline, "an outline is a list of 3 to %d corners, such as [[0, 0], [30, 0], [15, 20]]", limits.MaxPolygonCorners))
	} else {
		for _, corner := range outline.Items() {
			cut.corners = append(cut.corners, c.compilePoint(corner))
		}
	}
	if sizeNode := n.Get("size"); sizeNode.Kind() == tomltree.List {
		cut.location, cut.sizePair = sizeNode, c.compilePoint(sizeNode)
	} else if sizeNode != nil {
		cut.location = sizeNode
		cut.size = compileAttr(c, sizeNode, func(text string, location diag.Location) (sourceText, *diag.Diagnostic) {
			return sourceText{text, location}, nil
		})
	} else if n.Get("outline") != nil {
		cut.location = n.Get("outline")
	}
	return cut
}

// A resolvedCut is cutAttrs evaluated for one item.
type resolvedCut struct {
	FaceGeometry
	radius             float64
	outline            *scene.Path
	folds, slots, tabs []resolvedCrease
}

// getPieceGeometry returns nil after an error. Items that read the same values share one cached result.
func (p *faceRenderer) getPieceGeometry(d *compiledComponent, s components.Scope) *pieceGeometry {
	start := len(p.inputHash)
	cut, ok := p.resolveCut(d, s)
	if !ok {
		return nil
	}
	return d.cut.geometryCache.Get(string(p.inputHash[start:]), func() *pieceGeometry { return p.newPieceGeometry(d, cut) })
}

func (p *faceRenderer) resolveCut(d *compiledComponent, s components.Scope) (resolvedCut, bool) {
	diagnosticCount := len(p.pendingDiagnostics)
	shape := d.cut.shape.resolveOrDefault(p, s, "rect")
	if shape == "square" {
		shape = "rect"
	}
	orientation := d.cut.orientation.resolveOrDefault(p, s, "")
	if shape == "hex" && orientation == "portrait" { // rotate the hexagon; swapping only width and height would distort it
		shape = "pointy-hex"
	} else if shape == "pointy-hex" && orientation == "landscape" {
		shape = "hex"
	}
	cut := resolvedCut{FaceGeometry: FaceGeometry{Form: scene.OutlineKind(shape), Bleed: max(StandardBleed, p.options.Bleed)}, outline: p.resolveDeclaredOutline(d, s, shape)}
	if cut.Size = p.resolveDeclaredSize(d, s, shape, cut.outline); cut.outline != nil {
		cut.Form = scene.Custom
	}
	if orientation == "landscape" && cut.Size.W < cut.Size.H || orientation == "portrait" && cut.Size.W > cut.Size.H {
		if cut.outline != nil || shape == "triangle" || d.Board != nil {
			p.reportIfError(diag.Errorf(diag.CodeConflictingKeys, d.PieceTree().Get("orientation"), "orientation can't turn a triangle, an outline or a board's spaces").WithHint("leave it out, and give the piece the way up that it should have"))
		}
		cut.Size = cut.Size.Transposed()
	}
	minSide := min(cut.Size.W, cut.Size.H)
	if len(p.pendingDiagnostics) == diagnosticCount && (minSide < 1 || max(cut.Size.W, cut.Size.H) > limits.MaxPieceSizeMM) {
		p.reportIfError(diag.Errorf(diag.CodeOutOfRange, d.cut.location, "a piece can't be %s: each side must be from 1 to %d mm", cut.Size.Text(), limits.MaxPieceSizeMM))
	} else if len(p.pendingDiagnostics) == diagnosticCount && max(cut.Size.W, cut.Size.H) < minPieceSizeMM {
		p.reportIfError(diag.Errorf(diag.CodeOutOfRange, d.cut.location, "a piece of %s is too small to cut out", cut.Size.Text()).
			WithHint(`a bare number is millimetres; inches are written "2.5in"`))
	}
	cut.Safe = p.resolveLength(d.cut.safeMargin, s, minSide, min(defaultSafeMargins[d.kind], minSide/12))
	if d.kind == scene.Card {
		cut.radius = min(3, minSide/10)
	}
	cut.radius = p.resolveLength(d.cut.radius, s, minSide, cut.radius)
	if len(p.pendingDiagnostics) > diagnosticCount {
		return cut, false
	}
	if p.options.Refit != nil {
		declaredSize := cut.Size
		if cut.FaceGeometry = p.options.Refit(d.Collection, cut.FaceGeometry); cut.Form != scene.Custom {
			cut.outline = nil // replaced by a standard shape
		} else {
			cut.outline = cut.outline.Transform(scene.StretchRect(declaredSize.Rect(), cut.Size.Rect()))
		}
	}
	box := cut.Size.Rect()
	cut.folds, cut.slots, cut.tabs = p.resolveCreases(d.cut.folds, s, box), p.resolveCreases(d.cut.slots, s, box), p.resolveCreases(d.cut.tabs, s, box)
	return cut, len(p.pendingDiagnostics) == diagnosticCount
}

func (p *faceRenderer) resolveDeclaredOutline(d *compiledComponent, s components.Scope, shape string) *scene.Path {
	if d.cut.corners == nil {
		return d.cut.outline.resolveOrDefault(p, s, nil)
	}
	box := p.resolveDeclaredSize(d, s, shape, nil).Rect()
	corners := make([]scene.Point, len(d.cut.corners))
	for i, corner := range d.cut.corners {
		corners[i] = corner.resolveInBox(p, s, box, 0, 0)
	}
	return scene.Polygon(corners...)
}

func (p *faceRenderer) resolveDeclaredSize(d *compiledComponent, s components.Scope, shape string, outline *scene.Path) scene.Size {
	sizeText, ok := d.cut.size.resolve(p, s)
	switch {
	case d.Board != nil:
		return scene.Size{W: d.Board.Width, H: d.Board.Height}
	case d.cut.sizePair != nil:
		corner := d.cut.sizePair.resolveInBox(p, s, scene.Rect{}, 0, 0)
		return scene.Size{W: corner.X, H: corner.Y}
	case !ok && outline != nil:
		bounds := geom.NewRegion(outline, nil).Bounds
		return scene.Size{W: bounds.Right(), H: bounds.Bottom()}
	case !ok && d.kind == scene.Card && shape != "rect":
		sizeText.text = "3in"
	case !ok:
		sizeText.text = size.GetDefault(d.Kind)
	}
	w, h, diagnostic := size.ParseText(sizeText.text, sizeText.location, shape)
	p.reportIfError(diagnostic)
	return scene.Size{W: w, H: h}
}

func (p *faceRenderer) newPieceGeometry(d *compiledComponent, cut resolvedCut) *pieceGeometry {
	box := cut.Size.Rect()
	outline := newNamedOutline(string(cut.Form), box)
	if cut.outline != nil {
		outline = newOutlineShape(cut.outline)
	}
	bodyPath := outline.buildPath(box, 0)
	fullOutline, lines, ok := p.applyCreases(bodyPath, cut)
	bounds := geom.NewRegion(fullOutline, nil).Bounds
	if isLine := len(outline.corners) == 2; isLine || bounds.Empty() {
		ok = p.reportIfError(diag.Errorf(diag.CodePieceGeometry, d.PieceTree().Get("outline"), "this outline encloses nothing"))
	}
	if !ok {
		return nil
	}
	geometry := &pieceGeometry{Geometry: scene.Geometry{Size: cut.Size, OutlineKind: cut.Form, Bleed: cut.Bleed, Safe: cut.Safe}}
	toPiece := scene.Identity
	if cut.outline != nil || cut.tabs != nil {
		geometry.OutlineKind, geometry.Size, toPiece = scene.Custom, bounds.Size(), scene.Translate(-bounds.X, -bounds.Y)
	}
	if geometry.Outline = fullOutline.Transform(toPiece); geometry.OutlineKind == scene.Rectangle {
		geometry.Radius = cut.radius
	}
	for _, line := range lines {
		geometry.Lines = append(geometry.Lines, scene.Line{Kind: line.Kind, Path: line.Path.Transform(toPiece)})
	}
	geometry.front = newSurfaceWithCut(box, outline, geometry.Outline, toPiece, geometry.Bleed, geometry.Safe)
	// On the back, the box and outline are mirrored but the content is not.
	if cut.outline != nil {
		outline = newOutlineShape(cut.outline.Transform(scene.Matrix{A: -1, D: 1, E: box.W}))
	}
	toPiece.E = geometry.Size.W - toPiece.E - box.W
	geometry.back = newSurfaceWithCut(box, outline, geometry.Outline.Transform(geometry.Mirror()), toPiece, geometry.Bleed, geometry.Safe)
	geometry.front.applyVendorDie(cut.VendorDie, scene.Identity)
	geometry.back.applyVendorDie(cut.VendorDie, geometry.Mirror())
	geometry.front.digest = cut.computeDigest()
	geometry.back.digest = geometry.front.digest
	return geometry
}

// computeDigest hashes the cut's form, size, safe margin, radius, outline and creases. It excludes the bleed.
func (cut resolvedCut) computeDigest() [32]byte {
	var r inputHash
	r.writeText(string(cut.Form))
	r.writePoint(scene.Point{X: cut.Size.W, Y: cut.Size.H})
	r.writePoint(scene.Point{X: cut.Safe, Y: cut.radius})
	if cut.outline != nil {
		r.writePath(cut.outline)
	}
	for _, creases := range [][]resolvedCrease{cut.folds, cut.slots, cut.tabs} {
		r.writeText("lines")
		for _, s := range creases {
			r.writePoint(scene.Point{X: float64(s.Kind), Y: s.width})
			r.writePath(s.Path)
		}
	}
	return sha256.Sum256(r)
}

// newOutlineShape closes outline. A single polygon is stored as clockwise corners, which ring layers need.
func newOutlineShape(outline *scene.Path) outlineShape {
	rings := outline.Flatten(0.01)
	if len(rings) != 1 || hasCurves(outline) {
		var builder scene.PathBuilder
		for op, points := range outline.Segments() {
			if op == scene.MoveTo {
				builder.Close()
			}
			builder.AddSegment(op, points)
		}
		builder.Close()
		return outlineShape{curve: builder.Path()}
	}
	corners := slices.Compact(rings[0])
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	if scene.SignedArea(corners) < 0 {
		slices.Reverse(corners)
	}
	return outlineShape{corners: corners}
}
