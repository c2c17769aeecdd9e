package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A layer is one entry of a template, with the attributes common to all layer kinds.
type layer struct {
	location     diag.Location // nil in built-in templates, whose diagnostics are located at the item
	digest       [32]byte
	content      layerContent
	dependencies dependencies

	repeat             *components.Expr
	repeatList         interpolatedValue // set if repeat is a TOML list
	hasIdenticalCopies bool              // the layer reads neither `it` nor `n`
	locals             []localBinding
	condition          *components.Expr
	isDisabled         bool

	box        boxAttrs
	style      styleAttrs
	fillStroke fillStrokeAttrs
	rotate     *attr[float64]
	flip       *attr[string]
	opacity    *attr[float64]
	clip       *boolAttr
	grow       *attr[float64]
	position   []*attr[float64]
	effects    *effectAttrs // nil for none
	children   []*layer

	isCosmetic bool
	wrapAround *boolAttr
	obstacles  []*layer // the siblings with wrap_around
}

// layerContent is the kind-specific part of a layer. It is drawn in the layer's padded box.
type layerContent interface {
	drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node
}

// optionalContent may be blank for an item. The layer is then skipped and takes no space.
type optionalContent interface {
	isBlank(p *faceRenderer, s components.Scope) bool
}

// aspectContent has an intrinsic aspect ratio (width / height).
type aspectContent interface {
	getAspect(p *faceRenderer, s components.Scope) (float64, bool)
}

// outlinedContent defines an outline for its layer other than the box.
type outlinedContent interface {
	computeOutline(p *faceRenderer, l *layer, parent, drawCtx *drawContext) outlineShape
}

// layerKindsByKey maps each kind-specific layer key to the kinds that accept it.
var layerKindsByKey = map[string][]string{
	"sides": {"shape", "ring"}, "inner": {"shape"}, "from": {"shape"}, "to": {"shape"}, "arrow": {"shape", "path"},
	"view": {"path"}, "fit": {"image"}, "focus": {"image"}, "fallback": {"image"}, "bleed": {"image"}, "side": {"piece"},
	"gap": {"row", "column", "grid"}, "columns": {"grid"}, "rows": {"grid"}, "cells": {"grid"},
	"slice": {"image"}, "zoom": {"image"}, "tint": {"image"}, "grayscale": {"image"}, "text_fill": {"text"},
	"around": {"ring"}, "upright": {"ring"}, "spread": {"area"}, "rough": {"area"}, "curve": {"text"}, "along": {"text"},
}

func listKindKeys(n *tomltree.Node) []string {
	return slices.DeleteFunc(slices.Clone(n.Keys()), func(key string) bool { return !slices.Contains(schema.LayerKinds, key) })
}

func (c *compiler) compileLayers(nodes []*tomltree.Node) []*layer {
	var layers []*layer
	for _, n := range nodes {
		if kind, ok := c.validateLayerKind(n); ok {
			layers = append(layers, c.compileLayer(n, kind))
		}
	}
	linkObstacles(layers)
	return layers
}

func (c *compiler) validateLayerKind(n *tomltree.Node) (string, bool) {
	kinds := listKindKeys(n)
	if len(kinds) > 1 {
		return "", c.reportIfError(diag.Errorf(diag.CodeConflictingKeys, n.KeyLocation(kinds[1]), "a layer has one kind, and this one is both %s and %s", kinds[0], kinds[1]).
			WithHint("make two layers, or put one in the other's layers = [ … ]"))
	}
	if len(kinds) == 0 {
		c.hasError = true
		if n.Kind() == tomltree.Table && !slices.ContainsFunc(n.Keys(), func(key string) bool { return schema.Layer.FindKey(key) == nil }) {
			c.reportIfError(diag.Errorf(diag.CodeMissingKey, n, "this layer has no kind key").WithHint("give it one of " + schema.JoinWithOr(schema.LayerKinds)))
		}
		return "", false
	}
	for _, key := range n.Keys() {
		if acceptingKinds := layerKindsByKey[key]; acceptingKinds != nil && !slices.Contains(acceptingKinds, kinds[0]) && (key != "view" || !isPureContainer(n)) {
			c.reportIfError(diag.Errorf(diag.CodeIneffectiveKey, n.KeyLocation(key), "%s does nothing on a %s layer", key, kinds[0]).WithHint("it belongs to " + schema.JoinWithOr(acceptingKinds)))
		}
	}
	return kinds[0], true
}

func (c *compiler) compileLayer(n *tomltree.Node, kind string) *layer {
	l := &layer{digest: hashNode(n, "layers", "row", "column", "grid", "ring")}
	if len(c.templateStack) == 0 || !strings.HasPrefix(c.templateStack[len(c.templateStack)-1], builtInPrefix) {
		l.location = n.KeyLocation(kind)
	}
	l.dependencies = c.compileWithLocals(nil, func() {
		c.compileWithLocals(c.compileRepeat(l, n.Get("repeat")), func() {
			var names []string
			l.locals, names = c.compileLocals(n.Get("with"))
			c.compileWithLocals(names, func() { c.compileLayerAttrs(l, n, kind) })
			l.hasIdenticalCopies = !slices.Contains(c.dependencies.locals, "it") && !slices.Contains(c.dependencies.locals, "n")
		})
	})
	return l
}

// compileRepeat compiles the repeat key and returns the local names that it binds.
func (c *compiler) compileRepeat(l *layer, n *tomltree.Node) []string {
	switch n.Kind() {
	case tomltree.Missing:
		return nil
	case tomltree.List:
		l.repeatList = c.compileValue(n)
		l.isDisabled = len(n.Items()) == 0
	default:
		l.repeat = c.compileExpression(n)
	}
	return []string{"it", "n"}
}

func (c *compiler) compileLayerAttrs(l *layer, n *tomltree.Node, kind string) {
	if isEnabled, isLiteral := n.Get("if").Bool(); isLiteral {
		l.isDisabled = l.isDisabled || !isEnabled
	} else if n.Get("if") != nil {
		l.condition = c.compileExpression(n.Get("if"))
	}
	l.box, l.style, l.fillStroke = c.compileBox(n), c.compileStyle(n), c.compileFillStroke(n)
	l.rotate = compileAttr(c, n.Get("rotate"), parseAngle)
	l.flip = c.compileEnum(schema.Layer, n, "flip")
	l.opacity = compileAttr(c, n.Get("opacity"), parseFraction)
	l.clip = c.compileBool(n.Get("clip"))
	l.wrapAround = c.compileBool(n.Get("wrap_around"))
	l.isCosmetic, _ = n.Get("cosmetic").Bool()
	l.grow = compileAttr(c, n.Get("grow"), newNumberParser(0, limits.MaxRepeats))
	l.position = compileAttrs(c, n.Get("at"), newNumberParser(-limits.MaxRepeats, limits.MaxRepeats))
	l.effects = c.compileEffects(n)
	l.content = c.compileContent(n, kind)
	l.children = c.compileLayers(n.Get("layers").Items())
}

func (c *compiler) compileContent(n *tomltree.Node, kind string) layerContent {
	switch kind {
	case "shape":
		return c.compileShape(n)
	case "path":
		return c.compilePath(n)
	case "area":
		return c.compileArea(n)
	case "text":
		return c.compileText(n)
	case "icon":
		return &iconLayer{c.compileSource(n.Get("icon"), c.findIcon)}
	case "image":
		return c.compileImage(n)
	case "qr":
		return &qrCode{compileAttr(c, n.Get("qr"), parseQR)}
	case "row", "column":
		return c.compileFlow(n, kind)
	case "grid":
		return c.compileGrid(n)
	case "ring":
		return c.compileRing(n)
	case "use":
		return &useLayer{c.compileTemplateAttr(n.Get("use"))}
	default:
		return c.compilePieceLayer(n)
	}
}

// compileBackground compiles a template's fill key as its first layer.
func (c *compiler) compileBackground(fill *tomltree.Node) *layer {
	l := &layer{location: fill, digest: hashNode(fill), content: &shapeLayer{form: &attr[string]{literal: "outline"}}}
	l.dependencies = c.compileWithLocals(nil, func() { l.fillStroke.fills = c.compilePaints(fill) })
	return l
}

type useLayer struct{ template *attr[*template] }

func (u *useLayer) isBlank(p *faceRenderer, s components.Scope) bool {
	_, ok := u.template.resolve(p, s)
	return !ok
}

func (u *useLayer) drawContent(p *faceRenderer, _ *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	t, ok := u.template.resolve(p, drawCtx.scope)
	if !ok {
		return out
	}
	inner := p.enterTemplate(t, *drawCtx)
	return p.drawLayers(t.layers, &inner, out)
}
