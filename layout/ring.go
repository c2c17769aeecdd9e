package layout

import (
	"math"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A ringLayer gives each child a box that extends from one edge or corner of the outline to its centre.
type ringLayer struct {
	layers  []*layer
	around  *attr[string]
	sides   *attr[int]
	upright *boolAttr
}

func (c *compiler) compileRing(n *tomltree.Node) *ringLayer {
	return &ringLayer{
		layers:  c.compileLayers(n.Get("ring").Items()),
		around:  c.compileEnum(schema.Layer, n, "around"),
		sides:   compileAttr(c, n.Get("sides"), newIntegerParser(1, 360)),
		upright: c.compileBool(n.Get("upright")),
	}
}

func (*ringLayer) computeOutline(p *faceRenderer, l *layer, parent, drawCtx *drawContext) outlineShape {
	return p.inheritOutline(l, parent, drawCtx)
}

// A ringSlot is the position and size of one child box in a ring.
type ringSlot struct {
	topCenter    scene.Point // midpoint of the box's top edge
	angle        float64
	width, depth float64
}

func (r *ringLayer) drawContent(p *faceRenderer, _ *layer, outer *drawContext, out []scene.Node) []scene.Node {
	var instances []layerInstance
	slotCount := p.visitInstances(r.layers, outer.scope, func(inst layerInstance) { instances = append(instances, inst) })
	atCorners := r.around.resolveOrDefault(p, outer.scope, "edges") == "corners"
	var slots []ringSlot
	if sideCount, hasSideCount := r.sides.resolve(p, outer.scope); hasSideCount || outer.outline.isEllipse || outer.outline.curve != nil {
		if !hasSideCount {
			sideCount = slotCount
		}
		slots = computeEllipseSlots(outer.box, sideCount, atCorners)
	} else {
		slots = computePolygonSlots(outer.outline.getPolygon(outer.box), atCorners)
	}
	isUpright := r.upright.resolveOrDefault(p, outer.scope, false)
	for _, inst := range instances {
		index := float64(inst.slotIndex % len(slots))
		if len(inst.position) > 0 {
			index = inst.position[0].resolveOrDefault(p, inst.scope, 1) - 1
		}
		if len(inst.position) > 1 || index < 0 || int(index) >= len(slots) || index != math.Trunc(index) {
			p.reportLayerError(inst.layer, nil, diag.Errorf(diag.CodeOutOfRange, nil, "in this ring, at is a whole number from 1 to %d", len(slots)))
			continue
		}
		s, drawCtx := slots[int(index)], *outer
		drawCtx.box, drawCtx.outline, drawCtx.style = scene.Rect{X: -s.width / 2, W: s.width, H: s.depth}, outlineShape{}, drawCtx.style.withCenteredDefaults()
		box := p.resolveBox(inst.layer, inst.scope, drawCtx.box)
		transform := scene.Rotate(s.angle).Then(scene.Translate(s.topCenter.X, s.topCenter.Y))
		if isUpright {
			shift := transform.Apply(box.Center()).Sub(box.Center())
			transform = scene.Translate(shift.X, shift.Y)
		}
		drawCtx.toPiece = transform.Then(drawCtx.toPiece)
		out = append(out, scene.NewTransformGroup(transform, p.drawLayer(inst, &drawCtx, box, nil)...))
	}
	return out
}

// computeBearing returns v's angle in degrees clockwise from up, rounded to 6 decimals to remove floating-point error.
func computeBearing(v scene.Point) float64 {
	return math.Round(math.Atan2(v.X, -v.Y)*180/math.Pi*1e6) / 1e6
}

func computePolygonSlots(polygon []scene.Point, atCorners bool) []ringSlot {
	var center scene.Point
	for _, corner := range polygon {
		center = center.Add(corner.Mul(1 / float64(len(polygon))))
	}
	slots := make([]ringSlot, len(polygon))
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		topCenter, up := from.Midpoint(to), computeOutwardNormal(from, to)
		if atCorners {
			topCenter, up = from, up.Add(computeOutwardNormal(polygon[(i+len(polygon)-1)%len(polygon)], from)).Unit()
		}
		slots[i] = ringSlot{topCenter, computeBearing(up), to.Sub(from).Length(), math.Abs(topCenter.Sub(center).Dot(up))}
	}
	return slots
}

func computeEllipseSlots(box scene.Rect, count int, atCorners bool) []ringSlot {
	startAngle := 0.0
	if atCorners {
		startAngle = -180 / float64(max(count, 1))
	}
	slots := make([]ringSlot, count)
	for i, topCenter := range computeRegularCorners(box, count, startAngle, 1) {
		radial := topCenter.Sub(box.Center())
		slots[i] = ringSlot{topCenter, computeBearing(radial), 2 * radial.Length() * math.Sin(math.Pi/float64(max(count, 2))), radial.Length()}
	}
	return slots
}
