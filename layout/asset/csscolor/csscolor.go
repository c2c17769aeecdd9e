// Package csscolor parses CSS colour values.
package csscolor

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"punchboard/internal/scene"
)

// cssOnlyNames are the CSS colour names that SVG 1.1 lacks.
var cssOnlyNames = map[string]scene.Color{"rebeccapurple": {R: 0x66, G: 0x33, B: 0x99, A: 255}, "transparent": {}}

// Names lists the named colours, sorted.
func Names() []string {
	names := slices.Clone(colornames.Names)
	for name := range cssOnlyNames {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// Parse reads a name, #rgb, #rgba, #rrggbb, #rrggbbaa, rgb() or hsl(), in any letter case.
func Parse(text string) (scene.Color, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	if name, rest, ok := strings.Cut(text, "("); ok && strings.HasSuffix(rest, ")") {
		return parseFunction(name, strings.FieldsFunc(rest[:len(rest)-1], func(r rune) bool { return r <= ' ' || r == ',' || r == '/' }))
	}
	if c, ok := colornames.Map[text]; ok {
		return scene.Color(c), true
	}
	c, ok := cssOnlyNames[text]
	return c, ok
}

func parseHex(digits string) (scene.Color, bool) {
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return scene.Color{}, false
	}
	return scene.Color{R: b[0], G: b[1], B: b[2], A: b[3]}, true
}

func parseFunction(name string, arguments []string) (scene.Color, bool) {
	var fullScale [4]float64 // the unitless value equal to 100%
	isHSL := name == "hsl" || name == "hsla"
	switch {
	case len(arguments) < 3 || len(arguments) > 4:
		return scene.Color{}, false
	case isHSL:
		fullScale, arguments[0] = [4]float64{360, 100, 100, 1}, strings.TrimSuffix(arguments[0], "deg")
	case name == "rgb" || name == "rgba":
		fullScale = [4]float64{255, 255, 255, 1}
	default:
		return scene.Color{}, false
	}
	fractions := [4]float64{3: 1}
	for i, argument := range arguments {
		number, isPercent := strings.CutSuffix(argument, "%")
		value, err := strconv.ParseFloat(number, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return scene.Color{}, false
		}
		if isPercent {
			fullScale[i] = 100
		}
		fractions[i] = value / fullScale[i]
	}
	if isHSL {
		fractions[0], fractions[1], fractions[2] = convertHSLToRGB(fractions[0]-math.Floor(fractions[0]), clampToUnit(fractions[1]), clampToUnit(fractions[2]))
	}
	quantizeChannel := func(i int) uint8 { return uint8(math.Round(clampToUnit(fractions[i]) * 255)) }
	return scene.Color{R: quantizeChannel(0), G: quantizeChannel(1), B: quantizeChannel(2), A: quantizeChannel(3)}, true
}

func convertHSLToRGB(hue, saturation, lightness float64) (r, g, b float64) {
	computeChannel := func(offset float64) float64 {
		k := math.Mod(offset+hue*12, 12)
		return lightness - saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))
	}
	return computeChannel(0), computeChannel(8), computeChannel(4)
}

func clampToUnit(fraction float64) float64 { return max(0, min(fraction, 1)) }
