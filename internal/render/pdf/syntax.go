package pdf

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"unicode/utf16"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

const pointsPerMM = 1 / units.Point

// A content is a stream of operands and operators.
type content struct{ bytes []byte }

func (c *content) writeOperator(name string) { c.bytes = append(append(c.bytes, name...), '\n') }

// writeNumbers writes operands with at most precision decimals.
func (c *content) writeNumbers(precision int, values ...float64) *content {
	for _, v := range values {
		c.bytes = append(appendNumber(c.bytes, v, precision), ' ')
	}
	return c
}

func (c *content) writePoints(precision int, points ...scene.Point) *content {
	for _, p := range points {
		c.writeNumbers(precision, p.X, p.Y)
	}
	return c
}

// writeMatrix writes the linear part with six significant digits.
func (c *content) writeMatrix(precision int, m scene.Matrix) *content {
	return c.writeNumbers(computePrecision(m.MaxScale()/1e6), m.A, m.B, m.C, m.D).writeNumbers(precision, m.E, m.F)
}

func (c *content) writePath(precision int, path *scene.Path) {
	const typicalSegmentBytes = 40
	c.bytes = slices.Grow(c.bytes, typicalSegmentBytes*path.Len())
	var position scene.Point
	for op, points := range path.Segments() {
		switch op {
		case scene.MoveTo:
			c.writePoints(precision, points...).writeOperator("m")
		case scene.LineTo:
			c.writePoints(precision, points...).writeOperator("l")
		case scene.QuadTo:
			c1, c2 := scene.QuadControls(position, points[0], points[1])
			c.writePoints(precision, c1, c2, points[1]).writeOperator("c")
		case scene.CubeTo:
			c.writePoints(precision, points...).writeOperator("c")
		case scene.Close:
			c.writeOperator("h")
			continue
		}
		position = points[len(points)-1]
	}
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// computePrecision returns the number of decimals needed to resolve step.
func computePrecision(step float64) int {
	precision := 0
	for precision < len(powersOfTen)-1 && step*powersOfTen[precision] < 0.99 {
		precision++
	}
	return precision
}

// appendNumber goes through an integer, which is several times faster than formatting a float.
func appendNumber(to []byte, v float64, precision int) []byte {
	const maxValue = 1e9 // readers store integers in 32 bits
	if math.IsNaN(v) {
		v = 0
	}
	unit := powersOfTen[precision]
	scaled := int64(min(math.Abs(v), maxValue)*unit + 0.5)
	if v < 0 && scaled != 0 {
		to = append(to, '-')
	}
	integerPart, fraction := scaled/int64(unit), scaled%int64(unit)
	if integerPart != 0 || fraction == 0 {
		to = strconv.AppendInt(to, integerPart, 10)
	}
	if fraction == 0 {
		return to
	}
	point := len(to)
	to = strconv.AppendInt(to, int64(unit)+fraction, 10) // the leading 1 preserves leading zeros, and is overwritten by the decimal point
	to[point] = '.'
	for to[len(to)-1] == '0' {
		to = to[:len(to)-1]
	}
	return to
}

func formatArray(precision int, values ...float64) string {
	c := content{[]byte{'['}}
	return string(c.writeNumbers(precision, values...).bytes) + "]"
}

// formatPageBox returns a page boundary entry, in points from the bottom left.
func formatPageBox(name string, r scene.Rect, page scene.Size) string {
	const k = pointsPerMM
	return "/" + name + formatArray(2, r.X*k, (page.H-r.Bottom())*k, r.Right()*k, (page.H-r.Y)*k)
}

func encodeUTF16(text string) []byte {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = binary.BigEndian.AppendUint16(out, unit)
	}
	return out
}

// encodeTextString is the bytes of a PDF text string, before escaping.
func encodeTextString(text string) string { return "\xfe\xff" + string(encodeUTF16(text)) }
