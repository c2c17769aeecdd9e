package svgin

import (
	"math"
	"strconv"
	"strings"

	"punchboard/internal/scene"
)

const (
	maxMagnitude  = 1e15
	pixelsPerInch = 96
)

// A scanner tokenizes the numbers in paths, transforms and lists, where separators are optional.
type scanner struct{ rest string }

func (s *scanner) skipSpace() {
	for s.rest != "" && (s.rest[0] <= ' ' || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
}

func (s *scanner) isAtEnd() bool {
	s.skipSpace()
	return s.rest == ""
}

func (s *scanner) scanNumber() (float64, bool) {
	s.skipSpace()
	end := 0
	acceptByte := func(a, b byte) bool {
		found := end < len(s.rest) && (s.rest[end] == a || s.rest[end] == b)
		if found {
			end++
		}
		return found
	}
	acceptDigits := func() bool {
		start := end
		for end < len(s.rest) && s.rest[end]-'0' < 10 {
			end++
		}
		return end > start
	}
	acceptByte('+', '-')
	acceptDigits()
	if acceptByte('.', '.') {
		acceptDigits()
	}
	if mantissa := end; acceptByte('e', 'E') {
		if acceptByte('+', '-'); !acceptDigits() {
			end = mantissa
		}
	}
	if end == 0 {
		return 0, false
	}
	value, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil || math.Abs(value) > maxMagnitude {
		return 0, false
	}
	s.rest = s.rest[end:]
	return value, true
}

func (s *scanner) scanWord() string {
	end := 0
	for end < len(s.rest) && (s.rest[end]|0x20-'a' < 26 || s.rest[end] == '%') {
		end++
	}
	word := s.rest[:end]
	s.rest = s.rest[end:]
	return word
}

// unitSizes are in pixels and degrees.
var unitSizes = map[string]float64{
	"": 1, "px": 1, "in": pixelsPerInch, "cm": pixelsPerInch / 2.54, "mm": pixelsPerInch / 25.4, "q": pixelsPerInch / 101.6,
	"pt": pixelsPerInch / 72.0, "pc": pixelsPerInch / 6, "rem": 16,
	"deg": 1, "rad": 180 / math.Pi, "grad": 0.9, "turn": 360,
}

// scanLength reads a number and its unit. percentBase is the value of 100%.
func (s *scanner) scanLength(percentBase, em float64) (float64, bool) {
	value, ok := s.scanNumber()
	switch unit := strings.ToLower(s.scanWord()); unit {
	case "%":
		return value * percentBase / 100, ok
	case "em":
		return value * em, ok
	case "ex", "ch":
		return value * em / 2, ok
	default:
		size, known := unitSizes[unit]
		return value * size, ok && known
	}
}

func readLength(text string, percentBase, em float64) (float64, bool) {
	s := scanner{text}
	value, ok := s.scanLength(percentBase, em)
	return value, ok && s.isAtEnd()
}

func readLengths(text string, percentBase, em float64) ([]float64, bool) {
	var result []float64
	for s := (scanner{text}); !s.isAtEnd(); {
		value, ok := s.scanLength(percentBase, em)
		if !ok {
			return nil, false
		}
		result = append(result, value)
	}
	return result, true
}

// readFraction reads an opacity or a stop's offset.
func readFraction(text string) (float64, bool) {
	value, ok := readNumberOrPercentage(text)
	return max(0, min(value, 1)), ok
}

func readNumberOrPercentage(text string) (float64, bool) {
	s := scanner{text}
	value, ok := s.scanNumber()
	if s.rest == "%" {
		return value / 100, ok
	}
	return value, ok && s.isAtEnd()
}

// readNumberList parses attribute name as numbers without units. It returns nil if the attribute is missing or invalid.
func (r *reader) readNumberList(e *element, name string) (values []float64) {
	for s := (scanner{e.attrs[name]}); !s.isAtEnd(); {
		value, ok := s.scanNumber()
		if !ok {
			r.warnInvalidValue(e, name, e.attrs[name])
			return nil
		}
		values = append(values, value)
	}
	return values
}

func (r *reader) readNumberAttribute(e *element, name string, fallback float64) float64 {
	values := r.readNumberList(e, name)
	if len(values) == 1 {
		return values[0]
	}
	if len(values) > 1 {
		r.warnInvalidValue(e, name, e.attrs[name])
	}
	return fallback
}

func computeNormalizedDiagonal(s scene.Size) float64 { return math.Hypot(s.W, s.H) / math.Sqrt2 }

// readTransform parses an SVG transform list or CSS 2D transform functions.
func readTransform(text string) (scene.Matrix, bool) {
	result := scene.Identity
	for s := (scanner{text}); !s.isAtEnd() && text != "none"; {
		name := s.scanWord()
		argumentText, rest, closed := strings.Cut(s.rest, ")")
		argumentText, opened := strings.CutPrefix(strings.TrimSpace(argumentText), "(")
		arguments, ok := readLengths(argumentText, 0, 0)
		step, known := buildTransform(name, arguments)
		if !opened || !closed || !ok || !known || strings.Contains(argumentText, "%") {
			return scene.Identity, false
		}
		result, s.rest = step.Then(result), rest
	}
	return result, true
}

func buildTransform(name string, arguments []float64) (scene.Matrix, bool) {
	var v [6]float64
	count := len(arguments)
	copy(v[:], arguments)
	slope := math.Tan(v[0] * math.Pi / 180)
	switch name {
	case "matrix":
		return scene.Matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}, count == 6
	case "translate", "translateX":
		return scene.Translate(v[0], v[1]), count == 1 || count == 2
	case "translateY":
		return scene.Translate(0, v[0]), count == 1
	case "scale":
		if count == 1 {
			v[1] = v[0]
		}
		return scene.Scale(v[0], v[1]), count == 1 || count == 2
	case "scaleX":
		return scene.Scale(v[0], 1), count == 1
	case "scaleY":
		return scene.Scale(1, v[0]), count == 1
	case "rotate":
		return scene.RotateAbout(v[0], scene.Point{X: v[1], Y: v[2]}), count == 1 || count == 3
	case "skewX":
		return scene.Matrix{A: 1, C: slope, D: 1}, count == 1
	case "skewY":
		return scene.Matrix{A: 1, B: slope, D: 1}, count == 1
	}
	return scene.Identity, false
}

// isValidTransform reports whether m is invertible and within maxMagnitude.
func isValidTransform(m scene.Matrix) bool {
	return math.Abs(m.A*m.D-m.B*m.C) > 1e-30 && m.MaxScale()+math.Abs(m.E)+math.Abs(m.F) < maxMagnitude
}

// cutURL splits "url(#id) red" into "#id" and "red".
func cutURL(value string) (reference, rest string, ok bool) {
	argumentText, ok := strings.CutPrefix(value, "url(")
	reference, rest, _ = strings.Cut(argumentText, ")")
	return strings.Trim(reference, `"' `), strings.TrimSpace(rest), ok
}

// readLengthAttribute parses attribute name, or fallback if it is missing or invalid.
func (r *reader) readLengthAttribute(e *element, name, fallback string, percentBase float64, s *style) float64 {
	if text := e.attrs[name]; text != "" && text != "auto" {
		if value, ok := readLength(text, percentBase, s.fontSize); ok {
			return value
		}
		r.warnInvalidValue(e, name, text)
	}
	value, _ := readLength(fallback, percentBase, s.fontSize)
	return value
}

func (r *reader) readPoint(e *element, x, y string, s *style) scene.Point {
	return scene.Point{X: r.readLengthAttribute(e, x, "", s.viewport.W, s), Y: r.readLengthAttribute(e, y, "", s.viewport.H, s)}
}

// readRegion reads x, y, width and height. Percentages are relative to percentBase.
func (r *reader) readRegion(e *element, corner, extent string, percentBase scene.Size, s *style) scene.Rect {
	return scene.Rect{
		X: r.readLengthAttribute(e, "x", corner, percentBase.W, s), Y: r.readLengthAttribute(e, "y", corner, percentBase.H, s),
		W: r.readLengthAttribute(e, "width", extent, percentBase.W, s), H: r.readLengthAttribute(e, "height", extent, percentBase.H, s),
	}
}

func (r *reader) readFractionAttribute(e *element, name string, fallback float64) float64 {
	text := e.attrs[name]
	if text == "" || text == "inherit" {
		return fallback
	}
	value, ok := readFraction(text)
	if !ok {
		r.warnInvalidValue(e, name, text)
		return fallback
	}
	return value
}

func (r *reader) readTransformAttribute(e *element, name string) scene.Matrix {
	m, ok := readTransform(e.attrs[name])
	if !ok {
		r.warnInvalidValue(e, name, e.attrs[name])
	}
	return m
}
