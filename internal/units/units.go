// Package units parses and formats lengths. All internal lengths are millimetres.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"punchboard/internal/limits"
)

// Millimetres in each unit.
const (
	Inch  = 25.4
	Point = Inch / 72
)

var suffixes = []struct {
	name string
	mm   float64
}{{"mm", 1}, {"cm", 10}, {"in", Inch}, {`"`, Inch}, {"pt", Point}}

// A Length is MM millimetres plus Fraction of a reference length.
type Length struct {
	MM       float64
	Fraction float64 // 0.5 for "50%"
}

// ResolveAgainst returns the length in millimetres, where 100% is reference.
func (l Length) ResolveAgainst(reference float64) float64 { return l.MM + l.Fraction*reference }

// ParseLength parses "3", "3mm", "0.125in" or "50%". A number without a unit is multiplied by defaultUnitMM.
func ParseLength(text string, defaultUnitMM float64) (Length, error) {
	number, scale := strings.ToLower(strings.TrimSpace(text)), defaultUnitMM
	number, isPercent := strings.CutSuffix(number, "%")
	for _, unit := range suffixes {
		if rest, ok := strings.CutSuffix(number, unit.name); ok && !isPercent {
			number, scale = rest, unit.mm
			break
		}
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || math.IsNaN(value) {
		return Length{}, fmt.Errorf("%q is not a length, such as 3, \"3mm\", \"0.125in\" or \"9pt\"", text)
	}
	if math.Abs(value*scale) > limits.MaxLengthMM {
		return Length{}, fmt.Errorf("%q is past the limit of %d mm", text, limits.MaxLengthMM)
	}
	if isPercent {
		return Length{Fraction: value / 100}, nil
	}
	return Length{MM: value * scale}, nil
}

// ParseMM reads a length that can't be a percentage.
func ParseMM(text string) (float64, error) {
	length, err := ParseLength(text, 1)
	if err == nil && strings.Contains(text, "%") {
		return 0, fmt.Errorf("%q can't be a percentage here: give mm, cm, in or pt", text)
	}
	return length.MM, err
}

// ParseSize parses "63x88" or "2.5 × 3.5 in". The first length defaults to the unit of the second. A single length sets both w
// and h, and isPair is false.
func ParseSize(text string) (w, h float64, isPair bool, err error) {
	first, second, isPair := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	if !isPair {
		second = first
	}
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	unit := func(length string) string { return strings.TrimLeft(length, "0123456789.+- ") }
	if unit(first) == "" {
		first += unit(second)
	}
	if w, err = ParseMM(first); err == nil {
		h, err = ParseMM(second)
	}
	return w, h, isPair, err
}

// FormatLength prints a length for a message, to a hundredth and without trailing zeros.
func FormatLength(value float64) string {
	return strconv.FormatFloat(math.Round(value*100)/100+0, 'f', -1, 64)
}

// FormatSize prints a width and a height for a message: "63.5 × 88.9 mm".
func FormatSize(w, h float64) string { return FormatLength(w) + " × " + FormatLength(h) + " mm" }
