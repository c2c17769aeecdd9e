package layout

import (
	"math"
	"strconv"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

// A parser converts an attribute's text to a value.
type parser[T any] func(text string, location diag.Location) (T, *diag.Diagnostic)

// formatLiteral returns n's text, with TOML numbers such as 1_000 or 0x10 in plain decimal form.
func formatLiteral(n *tomltree.Node) string {
	if number, ok := n.Number(); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return n.Text()
}

func parseLength(text string, location diag.Location) (units.Length, *diag.Diagnostic) {
	length, err := units.ParseLength(text, 1)
	if err != nil {
		return length, diag.Errorf(diag.CodeInvalidValue, location, "%s", err)
	}
	return length, nil
}

func parseExtent(text string, location diag.Location) (units.Length, *diag.Diagnostic) {
	length, diagnostic := parseLength(text, location)
	if diagnostic == nil && (length.MM < 0 || length.Fraction < 0) {
		diagnostic = diag.Errorf(diag.CodeOutOfRange, location, "this length can't be negative, and it is %s", text)
	}
	return length, diagnostic
}

func parseFontSize(text string, location diag.Location) (units.Length, *diag.Diagnostic) {
	length, err := units.ParseLength(text, units.Point)
	if err != nil || length.MM <= 0 && length.Fraction <= 0 {
		return length, diag.Errorf(diag.CodeInvalidValue, location, "%q is not a font size", text).WithHint(`give points, such as 9, or a length, such as "4mm"`)
	}
	return length, nil
}

// newNumberParser returns a parser for a number or percentage in [minValue, maxValue].
func newNumberParser(minValue, maxValue float64) parser[float64] {
	return func(text string, location diag.Location) (float64, *diag.Diagnostic) {
		digits, isPercent := strings.CutSuffix(text, "%")
		number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if err != nil || math.IsNaN(number) {
			return 0, diag.Errorf(diag.CodeInvalidValue, location, "expected a number, found %q", text)
		}
		if isPercent {
			number /= 100
		}
		if number < minValue || number > maxValue {
			return 0, diag.Errorf(diag.CodeOutOfRange, location, "%s is out of range: it must be from %s to %s", text, units.FormatLength(minValue), units.FormatLength(maxValue))
		}
		return number, nil
	}
}

var (
	parseFraction = newNumberParser(0, 1)
	parseAngle    = newNumberParser(-limits.MaxLengthMM, limits.MaxLengthMM)
)

func newIntegerParser(minValue, maxValue float64) parser[int] {
	return func(text string, location diag.Location) (int, *diag.Diagnostic) {
		number, diagnostic := newNumberParser(minValue, maxValue)(text, location)
		if diagnostic == nil && number != math.Trunc(number) {
			diagnostic = diag.Errorf(diag.CodeInvalidValue, location, "expected a whole number, found %s", text)
		}
		return int(number), diagnostic
	}
}

func parseText(text string, _ diag.Location) (string, *diag.Diagnostic) { return text, nil }
