package scene

// NewStrokedShape returns path stroked in a solid colour.
func NewStrokedShape(path *Path, color Color, width float64, dashes ...float64) *Shape {
	return &Shape{Path: path, Stroke: &Stroke{Paint: NewSolidPaint(color), Width: width, Dashes: dashes}}
}
