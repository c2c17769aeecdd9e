package layout

import (
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/asset"
	"punchboard/layout/preflight"
)

type iconLayer struct{ imageSource }

// findIcon looks up an icon by name, with or without the surrounding colons of inline markup.
func (e *Engine) findIcon(name string, location diag.Location) (*asset.Image, *diag.Diagnostic) {
	return e.Art.LoadIcon(strings.Trim(name, ":"), location)
}

func (ic *iconLayer) drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	reference := ic.resolveReference(p, drawCtx.scope)
	image := reference.image
	p.inputHash.writeDigest(image.Digest())
	box := fitAspect(image.Size.W/image.Size.H, drawCtx.box)
	if box.Empty() {
		return out
	}
	color, halo := p.adjustIconColors(box, drawCtx)
	nodes := []scene.Node{image.NewNode(box, color)}
	if l.style.color != nil && image.Bitmap == nil {
		nodes[0] = image.NewTintedNode(box, color)
	}
	p.checkResolution(l, drawCtx, reference, box)
	p.addDrawRecord(l, drawCtx, drawRecord{kind: preflight.Icon, nodes: nodes, color: color, halo: halo}, box)
	return append(p.appendHalo(out, nodes, halo, drawCtx.style.haloWidth), nodes...)
}
