package layout

import (
	qrcode "github.com/skip2/go-qrcode"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/preflight"
)

// minModuleSizeMM is the smallest QR module that phones scan reliably from a home print.
const minModuleSizeMM = 0.25

// A qrCode layer's box includes the quiet zone that scanners require.
type qrCode struct{ modules *attr[[][]bool] }

func parseQR(text string, location diag.Location) ([][]bool, *diag.Diagnostic) {
	code, err := qrcode.New(text, qrcode.Medium)
	if err != nil {
		return nil, diag.Errorf(diag.CodeLimitExceeded, location, "this is too long for a QR code")
	}
	return code.Bitmap(), nil
}

func (q *qrCode) isBlank(p *faceRenderer, s components.Scope) bool {
	return q.modules.resolveOrDefault(p, s, nil) == nil
}

func (*qrCode) getAspect(*faceRenderer, components.Scope) (float64, bool) { return 1, true }

func (q *qrCode) drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	modules, box := q.modules.resolveOrDefault(p, drawCtx.scope, nil), fitAspect(1, drawCtx.box)
	moduleSize := box.W / float64(len(modules))
	if moduleSize < minModuleSizeMM {
		p.reportLayerWarning(l, "this QR code is too small to scan", "make it "+units.FormatLength(minModuleSizeMM*float64(len(modules)))+" mm wide, or shorten its text")
	}
	var builder scene.PathBuilder
	for y, row := range modules {
		for x := 0; x < len(row); x++ {
			start := x
			for x < len(row) && row[x] {
				x++
			}
			if x > start {
				builder.AppendPath(scene.Rect{X: box.X + float64(start)*moduleSize, Y: box.Y + float64(y)*moduleSize, W: float64(x-start) * moduleSize, H: moduleSize}.Path())
			}
		}
	}
	color := scene.Black
	if l.style.color != nil {
		color = drawCtx.style.color
	}
	if l.fillStroke.fills == nil {
		out = append(out, scene.NewFilledShape(box.Path(), scene.White))
		p.addDrawRecord(l, drawCtx, drawRecord{kind: shapeRecord, nodes: out[len(out)-1:]}, box)
	}
	out = append(out, scene.NewFilledShape(builder.Path(), color))
	p.addDrawRecord(l, drawCtx, drawRecord{kind: preflight.QRCode, nodes: out[len(out)-1:], color: color}, box)
	return out
}
