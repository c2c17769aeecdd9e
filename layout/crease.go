package layout

import (
	"cmp"
	"math"
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// creaseAttrs are the attributes of a fold, slot or tab.
type creaseAttrs struct {
	location diag.Location
	from, to *pointAttr
	path     *attr[*scene.Path]
	kind     *attr[string]
	width    *lengthAttr // slot width or tab depth
}

// A resolvedCrease is creaseAttrs evaluated for one piece.
type resolvedCrease struct {
	scene.Line
	location diag.Location
	width    float64
}

func (c *compiler) compileCreases(list *tomltree.Node) []creaseAttrs {
	var creases []creaseAttrs
	for _, n := range list.Items() {
		path, width := n.Get("path"), n.Get("width")
		if n.Kind() == tomltree.String {
			path = n
		}
		if width == nil {
			width = n.Get("depth")
		}
		if hasEnds := n.Get("from") != nil && n.Get("to") != nil; hasEnds == (path != nil) {
			c.reportIfError(diag.Errorf(diag.CodeMissingKey, n, "this line needs either from and to, or a path"))
		}
		creases = append(creases, creaseAttrs{n, c.compilePoint(n.Get("from")), c.compilePoint(n.Get("to")), compileAttr(c, path, parsePath),
			c.compileEnum(schema.Crease, n, "kind"), compileAttr(c, width, parseExtent)})
	}
	return creases
}

func (p *faceRenderer) resolveCreases(creases []creaseAttrs, s components.Scope, box scene.Rect) []resolvedCrease {
	var resolved []resolvedCrease
	for _, c := range creases {
		crease := resolvedCrease{location: c.location, width: p.resolveLength(c.width, s, box.W, 0)}
		if c.kind.resolveOrDefault(p, s, "") == "valley" {
			crease.Kind = scene.ValleyFold
		}
		if crease.Path = c.path.resolveOrDefault(p, s, nil); c.path == nil {
			crease.Path = scene.Polyline(c.from.resolveInBox(p, s, box, 0, 0), c.to.resolveInBox(p, s, box, 0, 0))
		}
		if crease.Path != nil {
			resolved = append(resolved, crease)
		}
	}
	return resolved
}

// applyCreases returns the union of outline and cut's tabs, and the lines of all tabs, folds and slots.
func (p *faceRenderer) applyCreases(outline *scene.Path, cut resolvedCut) (fullOutline *scene.Path, lines []scene.Line, ok bool) {
	fullOutline, ok = outline, true
	body := geom.NewRegion(outline, nil)
	for _, tab := range cut.tabs {
		flap, diagnostic := buildGlueTab(body, tab)
		if diagnostic != nil {
			ok = p.reportIfError(diagnostic)
		} else if union, err := geom.Union(fullOutline, flap); err != nil {
			ok = p.reportIfError(diag.Errorf(diag.CodeGeometryFailed, tab.location, "can't join this tab to the outline: %v", err))
		} else {
			fullOutline, lines = union, append(lines, tab.Line)
		}
	}
	region := geom.NewRegion(fullOutline, nil)
	for _, fold := range cut.folds {
		ok = p.reportIfError(checkCreaseInside(region, fold, "fold")) && ok
		lines = append(lines, fold.Line)
	}
	for _, slot := range cut.slots {
		ok = p.reportIfError(cmp.Or(checkCreaseInside(region, slot, "slot"), checkSlotWidth(region, slot))) && ok
		lines = append(lines, scene.Line{Kind: scene.Slot, Path: buildSlotOutline(slot)})
	}
	if ok {
		p.diagnostics.AddDiagnostics(checkSlotsDisconnect(fullOutline, region, cut.slots))
	}
	return fullOutline, lines, ok
}

// checkSlotsDisconnect warns of the first slot that, with the preceding slots, splits the piece. Interior cutouts are not
// counted as parts.
func checkSlotsDisconnect(fullOutline *scene.Path, region *geom.Region, slots []resolvedCrease) *diag.Diagnostic {
	const kerf, minPartArea = 4 * toleranceMM, 1.0 // in mm and mm²
	countParts := func(outline *scene.Path) (count int) {
		for _, ring := range outline.Flatten(0.01) {
			if scene.SignedArea(ring) > minPartArea && slices.ContainsFunc(ring, func(point scene.Point) bool { return region.MeasureDepth(point) < toleranceMM }) {
				count++
			}
		}
		return count
	}
	if len(slots) == 0 {
		return nil
	}
	remainder, err := geom.Union(fullOutline, fullOutline) // self-union normalizes the winding of the rings
	initialPartCount := countParts(remainder)
	for _, slot := range slots {
		cut := scene.Polygons(geom.OutlineStroke(buildSlotOutline(slot), &scene.Stroke{Width: kerf, Cap: scene.SquareCap}, 0.01))
		if err == nil {
			remainder, err = geom.Difference(remainder, cut)
		}
		if err != nil {
			return diag.Warnf(diag.CodeGeometryFailed, slot.location, "can't check whether this slot cuts the piece in two: %v", err)
		}
		if countParts(remainder) > initialPartCount {
			return diag.Warnf(diag.CodePieceGeometry, slot.location, "this slot cuts the piece in two").WithHint("shorten it; a part that should fall away belongs outside the outline")
		}
	}
	return nil
}

// visitPathSamples calls visit with points along path, at most 1 mm apart.
func visitPathSamples(path *scene.Path, visit func(scene.Point)) {
	for _, line := range path.Flatten(0.05) {
		for i, to := range line[1:] {
			stepCount := math.Ceil(to.Sub(line[i]).Length())
			for step := 0.0; step <= stepCount; step++ {
				visit(line[i].Add(to.Sub(line[i]).Mul(step / max(stepCount, 1))))
			}
		}
	}
}

func checkCreaseInside(region *geom.Region, line resolvedCrease, kindName string) (diagnostic *diag.Diagnostic) {
	if line.Path.Bounds().Size() == (scene.Size{}) {
		return diag.Errorf(diag.CodePieceGeometry, line.location, "this %s has no length", kindName)
	}
	visitPathSamples(line.Path, func(point scene.Point) {
		if diagnostic == nil && region.MeasureDepth(point) < -2*toleranceMM {
			diagnostic = diag.Errorf(diag.CodePieceGeometry, line.location, "this %s runs outside the piece's outline", kindName).WithHint("it leaves it near " + formatPoint(point))
		}
	})
	return diagnostic
}

// checkSlotWidth tests only the midpoint of each long side, because a slot may end on a slanted edge.
func checkSlotWidth(region *geom.Region, slot resolvedCrease) *diag.Diagnostic {
	for _, line := range slot.Path.Flatten(0.01) {
		center, halfWidthOffset := line[0].Midpoint(line[1]), computeOutwardNormal(line[0], line[1]).Mul(slot.width/2)
		if len(line) == 2 && min(region.MeasureDepth(center.Add(halfWidthOffset)), region.MeasureDepth(center.Sub(halfWidthOffset))) < -2*toleranceMM {
			return diag.Errorf(diag.CodePieceGeometry, slot.location, "this slot is so wide that it runs outside the piece's outline")
		}
	}
	return nil
}

func formatPoint(point scene.Point) string {
	return "[" + units.FormatLength(point.X) + ", " + units.FormatLength(point.Y) + "]"
}

func buildSlotOutline(slot resolvedCrease) *scene.Path {
	if slot.width == 0 {
		return slot.Path
	}
	var builder scene.PathBuilder
	for _, line := range slot.Path.Flatten(0.01) {
		from, to := line[0], line[len(line)-1]
		if len(line) > 2 {
			builder.AppendPath(scene.Polyline(line...))
			continue
		}
		halfWidthOffset := computeOutwardNormal(from, to).Mul(slot.width / 2)
		builder.AppendPath(scene.Polygon(from.Add(halfWidthOffset), to.Add(halfWidthOffset), to.Sub(halfWidthOffset), from.Sub(halfWidthOffset)))
	}
	return builder.Path()
}

func buildGlueTab(body *geom.Region, tab resolvedCrease) (*scene.Path, *diag.Diagnostic) {
	ends := tab.Path.Flatten(1)[0]
	from, to := ends[0], ends[len(ends)-1]
	isOnEdge := from != to
	visitPathSamples(tab.Path, func(point scene.Point) { isOnEdge = isOnEdge && math.Abs(body.MeasureDepth(point)) <= 2*toleranceMM })
	if !isOnEdge {
		return nil, diag.Errorf(diag.CodePieceGeometry, tab.location, "this tab doesn't lie along a straight edge of the outline")
	}
	normal, depth := computeOutwardNormal(from, to), tab.width
	if body.MeasureDepth(from.Midpoint(to).Add(normal.Mul(0.3))) > 0 {
		normal = normal.Mul(-1)
	}
	if depth == 0 {
		depth = 6
	}
	taper := to.Sub(from).Unit().Mul(min(depth*0.6, to.Sub(from).Length()/3))
	baseOffset, tipOffset := normal.Mul(-2*toleranceMM), normal.Mul(depth) // the base overlaps the body so that the union is connected
	return scene.Polygon(from.Add(baseOffset), from, from.Add(tipOffset).Add(taper), to.Add(tipOffset).Sub(taper), to, to.Add(baseOffset)), nil
}
