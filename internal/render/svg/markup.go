package svg

import (
	"encoding/hex"
	"encoding/xml"
	"math"
	"strconv"

	"punchboard/internal/scene"
)

// markup is XML being written. Its methods append to it, and return it for chaining.
type markup []byte

func (m *markup) Write(text []byte) (int, error) {
	*m = append(*m, text...)
	return len(text), nil
}

func (m *markup) writeRaw(text string) *markup {
	*m = append(*m, text...)
	return m
}

// writeEscaped must be used for all user text.
func (m *markup) writeEscaped(text string) *markup {
	_ = xml.EscapeText(m, []byte(text)) // Write never fails
	return m
}

func (m *markup) writeID(id int) *markup {
	*m = strconv.AppendInt(append(*m, 'd'), int64(id), 36)
	return m
}

// openElement begins an element that has an id.
func (m *markup) openElement(element string, id int) *markup {
	return m.writeRaw("<").writeRaw(element).openAttribute("id").writeID(id).writeRaw(`"`)
}

// openUse begins a use element. Older editors know only xlink's href.
func (m *markup) openUse(id int) *markup {
	return m.writeRaw(`<use xlink:href="#`).writeID(id).writeRaw(`"`)
}

// openAttribute begins an attribute, up to its opening quote.
func (m *markup) openAttribute(name string) *markup {
	return m.writeRaw(" ").writeRaw(name).writeRaw(`="`)
}

func (m *markup) writeReference(name string, id int) {
	m.openAttribute(name).writeRaw("url(#").writeID(id).writeRaw(`)"`)
}

func (m *markup) writeAttribute(name string, v float64, precision int) *markup {
	return m.openAttribute(name).writeNumber(v, precision).writeRaw(`"`)
}

func (m *markup) writePoint(x, y string, p scene.Point, precision int) *markup {
	return m.writeAttribute(x, p.X, precision).writeAttribute(y, p.Y, precision)
}

func (m *markup) writeColor(name string, c scene.Color) *markup {
	*m = hex.AppendEncode(*m.openAttribute(name).writeRaw("#"), []byte{c.R, c.G, c.B})
	return m.writeRaw(`"`)
}

func (m *markup) writeOpacity(property string, c scene.Color) *markup {
	if c.A == 255 {
		return m
	}
	return m.writeRaw(" ").writeRaw(property).writeRaw(`-opacity="`).writeNumber(float64(c.A)/255, fractionPrecision).writeRaw(`"`)
}

// writeTransform writes the translation with precision decimals, and the linear part with seven significant digits.
func (m *markup) writeTransform(name string, t scene.Matrix, precision int) *markup {
	if t == scene.Identity {
		return m
	}
	if m.openAttribute(name); t == scene.Translate(t.E, t.F) {
		m.writeRaw("translate(")
	} else {
		m.writeRaw("matrix(")
		linearPrecision := computePrecision(1e6 / t.MaxScale())
		for _, v := range [...]float64{t.A, t.B, t.C, t.D} {
			m.writeNumber(v, linearPrecision).writeRaw(" ")
		}
	}
	return m.writeNumber(t.E, precision).writeRaw(" ").writeNumber(t.F, precision).writeRaw(`)"`)
}

func (m *markup) writeNumber(v float64, precision int) *markup {
	return m.writeFixedPoint(toFixedPoint(v, precision), precision)
}

// writeFixedPoint writes n / 10^precision, without trailing zeros.
func (m *markup) writeFixedPoint(n int64, precision int) *markup {
	if n < 0 {
		*m, n = append(*m, '-'), -n
	}
	for ; precision > 0 && n%10 == 0; precision-- {
		n /= 10
	}
	var digits [24]byte
	i := len(digits)
	for ; n > 0 || precision >= 0; n /= 10 {
		i--
		digits[i] = '0' + byte(n%10)
		if precision--; precision == 0 {
			i--
			digits[i] = '.'
		}
	}
	*m = append(*m, digits[i:]...)
	return m
}

// toFixedPoint returns v × 10^precision, rounded. NaN gives 0.
func toFixedPoint(v float64, precision int) int64 {
	const maxValue = 1e18
	if math.IsNaN(v) {
		return 0
	}
	return int64(max(-maxValue, min(math.Round(v*math.Pow10(precision)), maxValue)))
}

// computePrecision returns the number of decimals that divide a unit into at least parts steps.
func computePrecision(parts float64) int {
	precision := 0
	for ; parts > 1 && precision < 12; parts /= 10 {
		precision++
	}
	return precision
}
