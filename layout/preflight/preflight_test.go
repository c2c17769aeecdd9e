package preflight_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout/preflight"
)

var (
	face    = scene.Rect{W: 60, H: 80}
	square  = scene.Rect{X: 20, Y: 20, W: 20, H: 20}
	surface = preflight.Surface{Cut: geom.NewRegion(face.Path(), nil), SafeMargin: 3}
	glyph   = scene.Rect{Y: -0.7, W: 0.5, H: 0.7}.Path()
)

// blockGlyphs is a font in which every glyph is a rectangle.
type blockGlyphs struct{ scene.Glyphs }

func (blockGlyphs) Outline(scene.GlyphID) *scene.Path { return glyph }
func (blockGlyphs) Advance(scene.GlyphID) float64     { return 0.5 }

// uniformBitmap has one colour. If that is the zero value, it fails to decode.
type uniformBitmap struct {
	scene.Bitmap
	color scene.Color
}

func (b uniformBitmap) Digest() [32]byte { return [32]byte{b.color.R, b.color.G, b.color.B, b.color.A} }

func (b uniformBitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	if b.color == (scene.Color{}) {
		return nil, errors.New("corrupt bitmap")
	}
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.NRGBA(b.color)), image.Point{}, draw.Src)
	return pixels, nil
}

func createRecord(kind preflight.Kind, color scene.Color, node scene.Node) preflight.Record {
	return preflight.Record{Kind: kind, Nodes: []scene.Node{node}, Transform: scene.Identity, Bounds: node.Bounds(), Opacity: 1, Color: color}
}

// createText returns 20 glyphs from x = 10 to 50, on the baseline y = 30.
func createText(color scene.Color) preflight.Record {
	run := &scene.Text{Font: &scene.Font{Glyphs: blockGlyphs{}}, Size: 4, Color: color, Origin: scene.Point{X: 10, Y: 30}, Source: "text"}
	for i := range 20 {
		run.Glyphs = append(run.Glyphs, scene.Glyph{X: float32(2 * i)})
	}
	return createRecord(preflight.Text, color, run)
}

func createRect(kind preflight.Kind, color scene.Color, box scene.Rect) preflight.Record {
	return createRecord(kind, color, scene.NewFilledShape(box.Path(), color))
}

func createImage(color scene.Color, box scene.Rect) preflight.Record {
	return createRecord(preflight.Image, color, &scene.Image{Bitmap: uniformBitmap{color: color}, Rect: box})
}

func createLine(width float64, from, to scene.Point) preflight.Record {
	return createRecord(preflight.Shape, scene.Black, scene.NewStrokedShape(scene.Polyline(from, to), scene.Black, width))
}

func TestCheckReportsExpectedDiagnostic(t *testing.T) {
	type records = []preflight.Record
	black, white, yellow := scene.Black, scene.White, scene.Color{R: 255, G: 220, A: 255}
	text, icon, code := createText(black), createRect(preflight.Icon, black, square), createRect(preflight.QRCode, black, square)
	left, right := scene.Point{Y: 28.8}, scene.Point{X: 60, Y: 28.8}
	outlinedIcon := createRecord(preflight.Icon, white, &scene.Shape{Path: square.Path(), Fill: scene.NewSolidPaint(white), Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(black), Width: 0.1}})
	haloIcon, decorIcon, clippedCode, clippedIcon := createRect(preflight.Icon, white, square), createRect(preflight.Icon, white, square), code, icon
	haloIcon.Halo, decorIcon.IsDecor = black, true
	clippedCode.Clip, clippedIcon.Clip = geom.NewRegion(scene.Ellipse(square), nil), geom.NewRegion(scene.Rect{W: 9, H: 9}.Path(), nil)
	var checker preflight.Checker
	for name, c := range map[string]struct {
		records  records
		expected string
	}{
		"opaque image over text":        {records{text, createImage(white, face)}, "covers some of this text"},
		"nearly opaque image over text": {records{text, createImage(white.MultiplyAlpha(0.85), face)}, "text has too little contrast"},
		"faint image over text":         {records{text, createImage(white.MultiplyAlpha(0.1), face)}, ""},
		"text on image of its colour":   {records{createImage(black, face), text}, "text has too little contrast"},
		"white text on dark image":      {records{createImage(black, face), createText(white)}, ""},
		"text on corrupt image":         {records{createImage(scene.Color{}, face), createText(white)}, ""},
		"text on placeholder":           {records{createRect(preflight.Placeholder, black, face), text}, ""},
		"thick stroke along text":       {records{text, createLine(3, left, right)}, "covers some of this text"},
		"thick stroke across text":      {records{text, createLine(2, scene.Point{X: 19}, scene.Point{X: 19, Y: 80})}, "covers some of this text"},
		"strike-through":                {records{text, createLine(0.5, left, right)}, ""},
		"white text on thick stroke":    {records{createLine(5, left, right), createText(white)}, ""},
		"texts collide":                 {records{text, text}, "collides"},
		"shape over icon":               {records{icon, createRect(preflight.Shape, white, face)}, "covers much of this icon"},
		"badge on icon":                 {records{icon, createRect(preflight.Shape, white, scene.Rect{X: 32, Y: 32, W: 9, H: 9})}, ""},
		"stacked icons":                 {records{icon, createRect(preflight.Icon, yellow, square)}, ""},
		"white icon on white":           {records{createRect(preflight.Icon, white, square)}, "icon has too little contrast"},
		"black icon on black image":     {records{createImage(black, face), icon}, "icon has too little contrast"},
		"white icon with an outline":    {records{outlinedIcon}, ""},
		"white icon with a halo":        {records{haloIcon}, ""},
		"yellow icon on white":          {records{createRect(preflight.Icon, yellow, square)}, ""},
		"decor icon":                    {records{decorIcon}, ""},
		"icon across the cut":           {records{createRect(preflight.Icon, black, square.Translate(scene.Point{X: 30}))}, "icon runs off the piece"},
		"icon outside its clip":         {records{clippedIcon}, "icon is entirely outside its clip"},
		"image outside the piece":       {records{createImage(black, square.Translate(scene.Point{X: 40}))}, "image is entirely outside the piece"},
		"image across the cut":          {records{createImage(black, square.Translate(scene.Point{X: 30}))}, ""},
		"shape over image":              {records{createImage(black, square), createRect(preflight.Shape, white, face)}, "covers all of this image"},
		"image as a border":             {records{createImage(black, face), createRect(preflight.Shape, white, face.Inset(1))}, ""},
		"shape over QR code":            {records{code, createRect(preflight.Shape, white, square.Inset(4))}, "covers some of this QR code"},
		"shape over finder pattern":     {records{code, createRect(preflight.Shape, white, scene.Rect{X: 20, Y: 37, W: 3, H: 3})}, "covers some of this QR code"},
		"text over QR code":             {records{code, createText(scene.Color{R: 128, G: 128, B: 128, A: 255})}, "covers some of this QR code"},
		"logo in QR code":               {records{code, createRect(preflight.Shape, white, square.Inset(8))}, ""},
		"yellow QR code":                {records{createRect(preflight.QRCode, yellow, square)}, "QR code has too little contrast"},
		"QR code across the cut":        {records{createRect(preflight.QRCode, black, square.Translate(scene.Point{X: 30}))}, "QR code runs off the piece"},
		"QR code near the cut":          {records{createRect(preflight.QRCode, black, square.Translate(scene.Point{X: 19}))}, "QR code is outside the safe area"},
		"clipped QR code":               {records{clippedCode}, "clip cuts off some of this QR code"},
	} {
		actual := checker.Check(surface, c.records)
		switch {
		case c.expected == "" && len(actual) > 0:
			t.Errorf("%s: unexpected diagnostic %q", name, actual[0].Message)
		case c.expected != "" && (len(actual) != 1 || !strings.Contains(actual[0].Message, c.expected) || actual[0].Severity != diag.Warning):
			t.Errorf("%s: diagnostics are %v, expected one warning with %q", name, actual, c.expected)
		}
	}
}
