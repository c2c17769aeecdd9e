package layout

import (
	"cmp"
	"context"
	"slices"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A Trace is one face, with the position and source of each layer that it draws.
type Trace struct {
	Piece       *scene.Piece
	Face        *scene.Face
	IsBack      bool
	Templates   []*SourceLayer // the templates that the component's keys name
	Instances   []TracedLayer  // in paint order, parents first
	Diagnostics []*diag.Diagnostic

	recorder *traceRecorder
}

// A TracedLayer is one drawn instance of a layer. Box and ParentBox are in the space that ToFace maps to the face.
type TracedLayer struct {
	LayerID          string // the ID of its SourceLayer
	DrawIndex        int    // see TraceOptions.Boxes
	Box, ParentBox   scene.Rect
	ToFace           scene.Matrix
	Rotation         float64 // in degrees, about the centre of Box
	HasAspect        bool    // one side of Box may be derived from the other
	Align, Valign    string  // as inherited
	IsBold, IsItalic bool
	Font             string
	Color            scene.Color
	FontSize         float64 // in points, as inherited
	ShrunkFontSize   float64 // 0 unless its text shrank to fit

	Image *TracedImage `json:"-"` // set for an image layer
}

// TraceOptions select the face to trace.
type TraceOptions struct {
	IsBack bool               // ignored for a piece without a back
	Boxes  map[int]scene.Rect // replaces the boxes of layers, by DrawIndex
	// Previous, if set, supplies the sizes of font_size_group, which otherwise need a pass over all items.
	Previous *Engine
}

// A traceRecorder wraps the nodes of each layer in a marker group. Positions are read from the finished face, so they include
// the transforms that nets and rings add.
type traceRecorder struct {
	boxes       map[int]scene.Rect
	roots       []*traceRecord
	current     *traceRecord
	byMarker    map[*scene.Group]*traceRecord
	isReentrant bool // the next drawLayer call is traceLayer's own
	drawCount   int
}

// A traceRecord is a layer instance or, if layer is nil, one use of a side's template.
type traceRecord struct {
	TracedLayer
	layer    *layer
	template *template // of a side or a use layer
	children []*traceRecord
	side     sideTemplate
	scope    components.Scope
}

// TraceFace draws one face of item. Trace.Piece is nil if the piece can't be drawn.
func (e *Engine) TraceFace(ctx context.Context, item *components.Item, options TraceOptions) *Trace {
	if previous := options.Previous; previous != nil && previous != e {
		e.sizeGroups.final = previous.sizeGroups.final
	} else if previous == nil {
		var items []*components.Item
		for _, collection := range e.Game.Components {
			items = append(items, collection.Items...)
		}
		e.measureSizeGroups(ctx, items)
	}
	p := e.newTracingRenderer(options.Boxes)
	t := &Trace{Piece: p.renderPiece(item), recorder: p.trace}
	for _, pending := range p.pendingDiagnostics {
		t.Diagnostics = append(t.Diagnostics, pending.Diagnostic)
	}
	if t.Piece == nil {
		return t
	}
	if t.Face, t.IsBack = t.Piece.Front, options.IsBack && t.Piece.Back != nil; t.IsBack {
		t.Face = t.Piece.Back
	}
	t.Templates = e.buildSourceTrees(slices.DeleteFunc(p.trace.roots, func(root *traceRecord) bool {
		return t.Piece.Back != nil && (root.side.key == "back") != t.IsBack
	}))
	t.collectInstances(t.Face.Nodes, scene.Identity)
	return t
}

func (e *Engine) newTracingRenderer(boxes map[int]scene.Rect) *faceRenderer {
	p := e.newFaceRenderer()
	p.trace = &traceRecorder{boxes: boxes, byMarker: map[*scene.Group]*traceRecord{}}
	return p
}

// isTracing is false inside a piece layer, whose drawing is cached and has no editable layers.
func (p *faceRenderer) isTracing() bool { return p.trace != nil && len(p.itemStack) == 1 }

func (p *faceRenderer) traceSide(side sideTemplate, t *template, scope components.Scope) {
	if p.isTracing() && t != nil {
		p.trace.current = &traceRecord{template: t, side: side, scope: scope}
		p.trace.roots = append(p.trace.roots, p.trace.current)
	}
}

// shouldTraceLayer reports whether drawLayer must delegate to traceLayer.
func (p *faceRenderer) shouldTraceLayer() bool {
	if !p.isTracing() || p.trace.current == nil {
		return false
	}
	p.trace.isReentrant = !p.trace.isReentrant
	return p.trace.isReentrant
}

func (p *faceRenderer) traceLayer(inst layerInstance, parent *drawContext, box scene.Rect, out []scene.Node) []scene.Node {
	recorder, outer, firstRecord := p.trace, p.trace.current, len(p.drawRecords)
	record := &traceRecord{layer: inst.layer}
	record.DrawIndex = recorder.drawCount
	recorder.drawCount++
	if replacement, ok := recorder.boxes[record.DrawIndex]; ok {
		box = replacement
	}
	outer.children, recorder.current = append(outer.children, record), record
	marker := &scene.Group{Transform: scene.Identity, Children: p.drawLayer(inst, parent, box, nil)}
	recorder.current, recorder.byMarker[marker] = outer, record

	st := inst.style.applyTo(p, inst.scope, parent.style)
	record.Box, record.ParentBox, record.Rotation = box, parent.box, inst.rotate.resolveOrDefault(p, inst.scope, 0)
	record.Align, record.Valign, record.FontSize, record.IsBold, record.IsItalic = st.align, st.valign, st.size/units.Point, st.bold, st.italic
	record.Font, record.Color = cmp.Or(st.family, p.Fonts.Default()).Name(), st.color
	_, record.HasAspect = p.resolveAspect(inst.layer, inst.scope)
	switch content := inst.content.(type) {
	case *useLayer:
		record.template, _ = content.template.resolve(p, inst.scope)
	case *imageLayer:
		record.Image = content.traceImage(p, inst.scope, box)
	case *areaLayer:
		record.Box = scene.ComputeBounds(marker.Children)
	}
	for _, drawn := range p.drawRecords[firstRecord:] {
		if drawn.layer == inst.layer && drawn.shrunkText != nil {
			record.ShrunkFontSize = drawn.shrunkText.Size / units.Point
		}
	}
	return append(out, marker)
}

// getRecord returns the record of a marker group that has a SourceLayer, or nil.
func (t *Trace) getRecord(group *scene.Group) *traceRecord {
	if record := t.recorder.byMarker[group]; record != nil && record.LayerID != "" {
		return record
	}
	return nil
}

func (t *Trace) collectInstances(nodes []scene.Node, toFace scene.Matrix) {
	for _, node := range nodes {
		if group, ok := node.(*scene.Group); ok {
			if record := t.getRecord(group); record != nil {
				record.ToFace = toFace
				t.Instances = append(t.Instances, record.TracedLayer)
			}
			t.collectInstances(group.Children, group.Transform.Then(toFace))
		}
	}
}

// SplitFace partitions the face into the nodes below the first of instanceIndexes, those instances without their parents' clips
// and masks, and the remaining nodes.
func (t *Trace) SplitFace(instanceIndexes []int) (parts [3][]scene.Node) {
	const below, selected, above = 0, 1, 2
	nextIndex, restPart := 0, below
	var split func(nodes []scene.Node, isSelected bool) [3][]scene.Node
	split = func(nodes []scene.Node, isSelected bool) (parts [3][]scene.Node) {
		for _, node := range nodes {
			group, isGroup := node.(*scene.Group)
			if !isGroup {
				parts[restPart] = append(parts[restPart], node)
				continue
			}
			if t.getRecord(group) != nil {
				if nextIndex++; !isSelected && slices.Contains(instanceIndexes, nextIndex-1) {
					split(group.Children, true) // advances nextIndex
					parts[selected], restPart = append(parts[selected], group), above
					continue
				}
			}
			for part, children := range split(group.Children, isSelected) {
				if len(children) > 0 {
					copied := *group
					if copied.Children = children; part == selected {
						copied.Clip, copied.Mask = nil, nil
					}
					parts[part] = append(parts[part], &copied)
				}
			}
		}
		return parts
	}
	return split(t.Face.Nodes, false)
}
