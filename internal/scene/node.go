// Package scene defines the display list that layout produces and every writer renders.
//
// Lengths are millimetres, with x to the right and y down. Scenes are immutable, so faces share nodes, paths, symbols, fonts and
// bitmaps, and writers cache by pointer.
package scene

import "sync/atomic"

// A Node is one of *Shape, *Text, *Image, *Group and *Use.
type Node interface {
	// Bounds returns a conservative bounding box in the parent's space.
	Bounds() Rect
}

// A Shape fills a path, then strokes it.
type Shape struct {
	Path    *Path
	Fill    Paint
	EvenOdd bool
	Stroke  *Stroke
}

// Text is a run of shaped glyphs in one font, size and colour.
type Text struct {
	Font        *Font
	Size        float64 // the em, in millimetres
	Color       Color
	Origin      Point // on the baseline
	Glyphs      []Glyph
	Source      string // the text in logical order, for searching and copying
	IsInvisible bool   // searchable in a PDF, but not painted
}

// A Glyph is positioned relative to its run's origin. A run lists its glyphs from left to right.
type Glyph struct {
	ID      GlyphID
	X, Y    float32
	Cluster int32 // the byte offset of its first character in Source
}

// An Image stretches a bitmap over a rectangle.
type Image struct {
	Bitmap Bitmap
	Rect   Rect
}

// A Group draws its children through a transform. Clip and Mask are in the children's space.
type Group struct {
	Transform    Matrix
	Clip         *Path     // non-zero rule; nil for none
	Mask         Node      // luminance × alpha gives the children's opacity; nil for none
	Transparency float64   // 1 - opacity, applied to the group as a whole
	Blend        BlendMode // how the group as a whole combines with its backdrop
	IsIsolated   bool      // the children's blend modes see a transparent backdrop; Mask, Transparency and Blend imply it
	Children     []Node
}

// A Symbol is a drawing that writers store once, however often it is used.
type Symbol struct {
	Box      Rect // the bounding box of Children
	Children []Node

	// Cached properties of Children; nil until first used.
	blends atomic.Pointer[bool]
	digest atomic.Pointer[[32]byte]
}

// A Use is an instance of a symbol. Color resolves the symbol's IsCurrentColor paints.
type Use struct {
	Symbol    *Symbol
	Transform Matrix
	Color     Color
}

// NewSymbol returns a symbol whose Box bounds children.
func NewSymbol(children ...Node) *Symbol {
	return &Symbol{Box: ComputeBounds(children), Children: children}
}

// NewFilledShape returns path filled with c.
func NewFilledShape(path *Path, c Color) *Shape { return &Shape{Path: path, Fill: NewSolidPaint(c)} }

// NewTransformGroup groups nodes under a transform.
func NewTransformGroup(m Matrix, children ...Node) *Group {
	return &Group{Transform: m, Children: children}
}

// NewClipGroup returns children clipped to clip.
func NewClipGroup(clip *Path, children ...Node) *Group {
	return &Group{Transform: Identity, Clip: clip, Children: children}
}

// ComputeBounds returns the union of the bounds of nodes.
func ComputeBounds(nodes []Node) Rect {
	var result Rect
	for _, n := range nodes {
		result = result.Union(n.Bounds())
	}
	return result
}

// Bounds includes the stroke and its mitres.
func (s *Shape) Bounds() Rect {
	if s.Stroke == nil {
		return s.Path.Bounds()
	}
	margin := s.Stroke.Width * 0.75
	if s.Stroke.Join == MiterJoin {
		margin = max(margin, s.Stroke.Width*s.Stroke.EffectiveMiterLimit()/2)
	}
	return s.Path.Bounds().Inset(-margin)
}

// UsesCurrent reports whether the fill or the stroke takes the colour of the enclosing Use.
func (s *Shape) UsesCurrent() bool {
	return s.Fill.IsCurrentColor || s.Stroke != nil && s.Stroke.Paint.IsCurrentColor
}

// Bounds returns the bounding box of the glyph outlines.
func (t *Text) Bounds() Rect {
	var bounds Rect
	for _, g := range t.Glyphs {
		bounds = bounds.Union(t.GlyphTransform(g).MapRect(t.Font.Outline(g.ID).Bounds()))
	}
	return bounds
}

// GlyphTransform maps the outline of g to the parent's space.
func (t *Text) GlyphTransform(g Glyph) Matrix {
	return Matrix{A: t.Size, D: t.Size, E: t.Origin.X + float64(g.X), F: t.Origin.Y + float64(g.Y)}
}

// Bounds is the image's rectangle.
func (i *Image) Bounds() Rect { return i.Rect }

// Bounds returns the children's bounds, clipped and transformed.
func (g *Group) Bounds() Rect {
	inner := ComputeBounds(g.Children)
	if g.Clip != nil {
		inner = inner.Intersect(g.Clip.Bounds())
	}
	return g.Transform.MapRect(inner)
}

// Bounds returns the symbol's Box, transformed.
func (u *Use) Bounds() Rect { return u.Transform.MapRect(u.Symbol.Box) }
