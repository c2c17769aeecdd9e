package scene

// GetPathForViewers returns Path, with a dot on each subpath that is smaller than a round stroke's width. The dots lie inside
// the stroke. Without them, PDFium and Skia leave a hole there, as in the halo around the dot of an "i".
func (s *Shape) GetPathForViewers() *Path {
	if s.Stroke == nil || s.Stroke.Cap != RoundCap || s.Stroke.Join != RoundJoin || len(s.Stroke.Dashes) > 0 {
		return s.Path
	}
	var dots []Point
	var start, low, high Point
	for op, points := range s.Path.Segments() {
		if op == MoveTo {
			start, low, high = points[0], points[0], points[0]
		}
		for _, p := range points {
			low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
		if op == Close && max(high.X-low.X, high.Y-low.Y) < s.Stroke.Width {
			dots = append(dots, start)
		}
	}
	if dots == nil {
		return s.Path
	}
	var builder PathBuilder
	builder.AppendPath(s.Path)
	for _, dot := range dots {
		builder.MoveTo(dot)
		builder.LineTo(dot.Add(Point{X: s.Stroke.Width / 100}))
	}
	return builder.Path()
}
