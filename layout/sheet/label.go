package sheet

import (
	"math"
	"strings"
	"sync"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/locale"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// A labeller typesets sheet labels. It is safe for concurrent use, and loads fonts lazily.
type labeller struct {
	mu         sync.Mutex
	fonts      *fonts.Library
	locale     *locale.Locale
	typesetter *text.Typesetter
}

func newLabeller(o Options) *labeller { return &labeller{fonts: o.Fonts, locale: o.Locale} }

func (l *labeller) typesetText(content string, size, width float64, bold bool) *text.Block {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fonts == nil {
		l.fonts = fonts.NewLibrary(nil, &diag.List{})
	}
	if l.typesetter == nil {
		l.typesetter = text.NewTypesetter(l.fonts)
	}
	run := text.Run{Text: content, Family: l.fonts.Default(), Bold: bold, Color: scene.Black}
	return l.typesetter.LayoutParagraph(text.Paragraph{Runs: []text.Run{run}, Size: size, LineHeight: 1.3}, width)
}

// drawLine centres one line in box, reducing the font size to fit its width.
func (l *labeller) drawLine(content string, size float64, box scene.Rect, bold bool) []scene.Node {
	content = strings.Join(strings.Fields(content), " ")
	b := l.typesetText(content, size, math.Inf(1), bold)
	if b.Width > box.W {
		b = l.typesetText(content, size*box.W/b.Width, math.Inf(1), bold)
	}
	return b.Nodes(box.Center().Sub(scene.Point{X: b.Width / 2, Y: b.Height / 2}))
}

// drawRotatedLine is drawLine, rotated by -90° if box is taller than wide.
func (l *labeller) drawRotatedLine(content string, size float64, box scene.Rect) scene.Node {
	rotation := scene.Identity
	if box.H > box.W {
		rotation = scene.RotateAbout(-90, box.Center())
	}
	return scene.NewTransformGroup(rotation, l.drawLine(content, size, rotation.MapRect(box), false)...)
}

// DrawCaption draws content along the longer side of box, in the label font.
func (p *Plan) DrawCaption(content string, box scene.Rect) scene.Node {
	return p.renderer.labels.drawRotatedLine(content, captionSize, box)
}
