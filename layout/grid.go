package layout

import (
	"math"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

type gridLayer struct {
	layers        []*layer
	columns, rows *attr[int]
	cellShape     *attr[string]
	gap           *lengthAttr
}

func (c *compiler) compileGrid(n *tomltree.Node) *gridLayer {
	parseCount := newIntegerParser(1, limits.MaxRepeats)
	return &gridLayer{
		layers:    c.compileLayers(n.Get("grid").Items()),
		columns:   compileAttr(c, n.Get("columns"), parseCount),
		rows:      compileAttr(c, n.Get("rows"), parseCount),
		cellShape: c.compileEnum(schema.Layer, n, "cells"),
		gap:       compileAttr(c, n.Get("gap"), parseExtent),
	}
}

func (g *gridLayer) drawContent(p *faceRenderer, _ *layer, outer *drawContext, out []scene.Node) []scene.Node {
	var instances []layerInstance
	autoPositionedCount, maxPosition := 0, scene.Point{X: 1, Y: 1}
	p.visitInstances(g.layers, outer.scope, func(inst layerInstance) {
		instances = append(instances, inst)
		if position, ok := p.resolveCellPosition(inst); ok {
			maxPosition = scene.Point{X: max(maxPosition.X, math.Ceil(position.X)), Y: max(maxPosition.Y, math.Ceil(position.Y))}
		} else {
			autoPositionedCount++
		}
	})
	columns, rows := g.columns.resolveOrDefault(p, outer.scope, 0), g.rows.resolveOrDefault(p, outer.scope, 0)
	if columns == 0 && rows > 0 {
		columns = max((autoPositionedCount+rows-1)/rows, int(maxPosition.X))
	} else if columns == 0 {
		columns = max(int(math.Ceil(math.Sqrt(float64(autoPositionedCount)))), int(maxPosition.X))
	}
	if rows == 0 {
		rows = max((autoPositionedCount+columns-1)/columns, int(maxPosition.Y))
	}
	cells := newGridGeometry(g.cellShape.resolveOrDefault(p, outer.scope, "rect"), outer.box, columns, rows, p.resolveLength(g.gap, outer.scope, outer.box.W, 0))
	nextIndex := 0
	for _, inst := range instances {
		position, hasPosition := p.resolveCellPosition(inst)
		if !hasPosition {
			position = scene.Point{X: float64(nextIndex%columns + 1), Y: float64(nextIndex/columns + 1)}
			nextIndex++
		}
		if position.X <= 0 || position.Y <= 0 || position.X >= float64(columns+1) || position.Y >= float64(rows+1) {
			p.reportLayerError(inst.layer, nil, diag.Errorf(diag.CodeOutOfRange, nil, "this layer lies outside its grid, which has %d columns and %d rows", columns, rows))
			continue
		}
		drawCtx := *outer
		drawCtx.box, drawCtx.style = cells.getCellRect(position), drawCtx.style.withCenteredDefaults()
		drawCtx.outline = newNamedOutline(cells.form, drawCtx.box)
		if sh, ok := inst.content.(*shapeLayer); ok && hasPosition && sh.to != nil && sh.from == nil {
			from, to := drawCtx.box.Center(), cells.getCellRect(sh.to.resolveInBox(p, inst.scope, scene.Rect{}, 0, 0)).Center()
			endInset := to.Sub(from).Unit().Mul(0.18 * min(drawCtx.box.W, drawCtx.box.H))
			drawCtx.connector = scene.Polyline(from.Add(endInset), to.Sub(endInset))
		}
		out = p.drawLayer(inst, &drawCtx, p.resolveBox(inst.layer, inst.scope, drawCtx.box), out)
	}
	return out
}

func (p *faceRenderer) resolveCellPosition(inst layerInstance) (scene.Point, bool) {
	if len(inst.position) != 2 {
		if inst.position != nil {
			p.reportLayerError(inst.layer, nil, diag.Errorf(diag.CodeInvalidValue, nil, "in a grid, at is [column, row]"))
		}
		return scene.Point{}, false
	}
	return scene.Point{X: inst.position[0].resolveOrDefault(p, inst.scope, 1), Y: inst.position[1].resolveOrDefault(p, inst.scope, 1)}, true
}

// A gridGeometry holds the cell size and spacing of a grid.
type gridGeometry struct {
	form           string
	firstCell      scene.Rect
	pitch, stagger scene.Point
}

func newGridGeometry(form string, box scene.Rect, columns, rows int, gap float64) gridGeometry {
	// In units of one cell plus gap: step is the cell pitch, and shift is the offset of alternate rows or columns.
	step, shift, aspect := scene.Point{X: 1, Y: 1}, scene.Point{}, 1.0
	switch form {
	case "hex":
		step.X, shift.Y, aspect = 0.75, 0.5*float64(min(columns-1, 1)), hexAspect
	case "pointy-hex":
		step.Y, shift.X, aspect = 0.75, 0.5*float64(min(rows-1, 1)), 1/hexAspect
	}
	widthInCells, heightInCells := 1+step.X*float64(columns-1)+shift.X, 1+step.Y*float64(rows-1)+shift.Y
	box = box.Inset(-gap / 2)
	if form != "rect" {
		box = fitAspect(aspect*widthInCells/heightInCells, box)
	}
	w, h := box.W/widthInCells, box.H/heightInCells
	return gridGeometry{form, scene.Rect{X: box.X, Y: box.Y, W: w, H: h}.Inset(gap / 2),
		scene.Point{X: step.X * w, Y: step.Y * h}, scene.Point{X: shift.X * w, Y: shift.Y * h}}
}

// getCellRect returns the cell at position (1-based column and row). Fractional positions are interpolated.
func (l gridGeometry) getCellRect(position scene.Point) scene.Rect {
	computeEvenness := func(n float64) float64 { return 1 - math.Abs(math.Mod(n+1, 2)-1) }
	box := l.firstCell
	box.X += (position.X-1)*l.pitch.X + computeEvenness(position.Y)*l.stagger.X
	box.Y += (position.Y-1)*l.pitch.Y + computeEvenness(position.X)*l.stagger.Y
	return box
}
