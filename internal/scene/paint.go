package scene

// Color is sRGB with straight alpha. The zero value paints nothing.
type Color struct{ R, G, B, A uint8 }

// Black and White are opaque.
var (
	Black = Color{A: 255}
	White = Color{255, 255, 255, 255}
)

// A Paint is a gradient, the colour of the enclosing Use, or a colour, in that order of precedence.
// The zero value paints nothing.
type Paint struct {
	Gradient       *Gradient
	IsCurrentColor bool
	Color          Color
}

// NewSolidPaint paints with one colour.
func NewSolidPaint(c Color) Paint { return Paint{Color: c} }

// IsNone reports whether p paints nothing.
func (p Paint) IsNone() bool { return p.Gradient == nil && !p.IsCurrentColor && p.Color.A == 0 }

// A Gradient interpolates its stops in sRGB, with colour and alpha separate, as in SVG.
type Gradient struct {
	IsRadial  bool
	From, To  Point   // a linear gradient's ends; a radial one's focus and centre
	Radius    float64 // around To
	Stops     []Stop  // at least two, rising from 0 to 1
	Spread    Spread
	Transform Matrix // from the gradient's space to the shape's
}

// A Stop is a colour along a gradient.
type Stop struct {
	Offset float64
	Color  Color
}

// Spread defines how a gradient extends beyond its ends.
type Spread uint8

// The spreads of SVG.
const (
	Pad Spread = iota
	Repeat
	Reflect
)

// A Stroke draws along a path.
type Stroke struct {
	Paint      Paint
	Width      float64
	Cap        Cap
	Join       Join
	MiterLimit float64 // 0 means 4
	Dashes     []float64
	DashOffset float64
}

// EffectiveMiterLimit returns MiterLimit, or the default of 4.
func (s *Stroke) EffectiveMiterLimit() float64 {
	if s.MiterLimit == 0 {
		return 4
	}
	return s.MiterLimit
}

// Cap is a stroke's line cap style.
type Cap uint8

// Caps, numbered as in PDF.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// Join is a stroke's line join style.
type Join uint8

// Joins, numbered as in PDF.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// MapPaints returns a copy of the shape with mapPaint applied to its fill and its stroke.
func (s *Shape) MapPaints(mapPaint func(Paint) Paint) *Shape {
	shape := *s
	shape.Fill = mapPaint(s.Fill)
	if s.Stroke != nil {
		shape.Stroke = new(*s.Stroke)
		shape.Stroke.Paint = mapPaint(s.Stroke.Paint)
	}
	return &shape
}
