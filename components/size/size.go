// Package size parses piece sizes: a name, a pair of lengths or a single length.
package size

import (
	"math"
	"strconv"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

var namedSizes = []struct {
	name string
	w, h float64
}{
	{"poker", 63.5, 88.9},
	{"bridge", 57.15, 88.9},
	{"tarot", 69.85, 120.65},
	{"mini", 44.45, 63.5},
	{"mini-american", 41, 63},
	{"mini-euro", 44, 68},
	{"micro", 31.75, 44.45},
	{"american", 56, 87},
	{"euro", 59, 92},
	{"japanese", 59, 86},
	{"square", 88.9, 88.9},
	{"small-square", 63.5, 63.5},
	{"jumbo", 88.9, 139.7},
	{"business", 50.8, 88.9},
	{"domino", 44.45, 88.9},
	{"a2", 420, 594},
	{"a3", 297, 420},
	{"a4", 210, 297},
	{"a5", 148, 210},
	{"a6", 105, 148},
	{"a7", 74, 105},
	{"a8", 52, 74},
	{"letter", 215.9, 279.4},
	{"half-letter", 139.7, 215.9},
	{"legal", 215.9, 355.6},
	{"tabloid", 279.4, 431.8},
}

const sizeSyntaxHint = `give a name such as "poker", [width, height], or one length`

// ListNames lists the sizes that have a name.
func ListNames() []string {
	names := make([]string, len(namedSizes))
	for i, size := range namedSizes {
		names[i] = size.name
	}
	return names
}

// Parse returns the size in millimetres. A single length is a hexagon's vertex-to-vertex diameter, or the side of a triangle or
// square.
func Parse(node *tomltree.Node, shape string) (w, h float64, diagnostic *diag.Diagnostic) {
	switch node.Kind() {
	case tomltree.String, tomltree.Number:
		return ParseText(node.Text(), node, shape)
	case tomltree.List:
		if sides := node.Items(); len(sides) == 2 {
			if w, diagnostic = ParseLength(sides[0]); diagnostic != nil {
				return 0, 0, diagnostic
			}
			if h, diagnostic = ParseLength(sides[1]); diagnostic != nil {
				return 0, 0, diagnostic
			}
			return validateSize(w, h, node)
		}
	}
	return 0, 0, diag.Errorf(diag.CodeInvalidValue, node, "this is not a size").WithHint(sizeSyntaxHint)
}

// ParseText is Parse for a size that is already text: "poker", "poker landscape", "63x88" or "2in".
func ParseText(text string, location diag.Location, shape string) (w, h float64, diagnostic *diag.Diagnostic) {
	normalized := strings.ToLower(strings.TrimSpace(text))
	name := strings.Join(strings.Fields(strings.ReplaceAll(normalized, "_", " ")), "-")
	name, isLandscape := strings.CutSuffix(name, "-landscape")
	for _, size := range namedSizes {
		if size.name == name && isLandscape {
			return size.h, size.w, nil
		} else if size.name == name {
			return size.w, size.h, nil
		}
	}
	if normalized == "" || !strings.ContainsAny(normalized[:1], "0123456789.+-") {
		return 0, 0, diag.Errorf(diag.CodeNameNotFound, location, "size %q not found", text).WithHint(sizeSyntaxHint).WithHint(diag.SuggestName(name, ListNames()))
	}
	w, h, isPair, err := units.ParseSize(normalized)
	if err != nil {
		return 0, 0, diag.Errorf(diag.CodeInvalidValue, location, "%v", err)
	}
	if !isPair {
		switch shortDimension := w * math.Sqrt(3) / 2; strings.ToLower(shape) {
		case "hex", "triangle":
			h = shortDimension
		case "pointy-hex":
			w = shortDimension
		}
	}
	return validateSize(w, h, location)
}

func validateSize(w, h float64, location diag.Location) (float64, float64, *diag.Diagnostic) {
	switch {
	case min(w, h) <= 0:
		return 0, 0, diag.Errorf(diag.CodeOutOfRange, location, "a size must be more than 0, and this is %s", units.FormatSize(w, h))
	case max(w, h) > limits.MaxPieceSizeMM:
		return 0, 0, diag.Errorf(diag.CodeLimitExceeded, location, "%s is past the limit of %d mm on a side", units.FormatSize(w, h), limits.MaxPieceSizeMM)
	}
	return w, h, nil
}

// ParseLength parses a number, or a string with a unit, to millimetres. The result may be zero or negative.
func ParseLength(node *tomltree.Node) (float64, *diag.Diagnostic) {
	if node.Kind() != tomltree.String && node.Kind() != tomltree.Number {
		return 0, diag.Errorf(diag.CodeInvalidValue, node, `this must be one length, such as 3, "3mm" or "0.125in"`)
	}
	text := node.Text()
	if number, ok := node.Number(); ok && node.Kind() == tomltree.Number {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	mm, err := units.ParseMM(text)
	if err != nil {
		return 0, diag.Errorf(diag.CodeInvalidValue, node, "%v", err)
	}
	return mm, nil
}
