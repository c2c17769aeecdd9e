package layout

import (
	"punchboard/components"
	"punchboard/internal/scene"
)

// A TracedImage is the content of one instance of an image layer. Its rectangles are in the space of TracedLayer.Box.
type TracedImage struct {
	Name  string     // the value of the image key; the file may be missing
	Frame scene.Rect // the box that the image is fitted to
	Rect  scene.Rect // the whole image, before cropping
	Node  scene.Node // the whole image, with its top left corner at the origin; nil if the file is missing
}

func (img *imageLayer) traceImage(p *faceRenderer, scope components.Scope, box scene.Rect) *TracedImage {
	primary := img.primary.resolveReference(p, scope)
	traced := &TracedImage{Name: primary.name, Frame: box.Inset(-p.resolveLength(img.bleed, scope, box.W, 0))}
	if primary.image != nil && !box.Empty() {
		traced.Rect = img.computeImageRect(p, &drawContext{box: box, scope: scope}, primary.image.Size)
		traced.Node = primary.image.NewNode(traced.Rect.Size().Rect(), scene.Black)
	}
	return traced
}

// FindImageColumn returns the column that the built-in designs draw as collection's art, or "" if there is none.
func (e *Engine) FindImageColumn(collection *components.Collection) (column string) {
	e.runCompiler(components.CompileScope{}, func(c *compiler) { column = c.assignRoles(collection).Image })
	return column
}
