package svgin

import (
	"cmp"
	"strings"

	"punchboard/internal/limits"
	"punchboard/internal/render/filter"
	"punchboard/internal/scene"
)

// splitValues splits text at the spaces outside brackets.
func splitValues(text string) []string {
	depth := 0
	return strings.FieldsFunc(text, func(char rune) bool {
		switch char {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0 && char <= ' '
	})
}

// A cssFunction is name(arguments).
type cssFunction struct{ name, arguments string }

// splitFunctions parses a list of CSS functions.
func splitFunctions(text string) (functions []cssFunction, ok bool) {
	for _, value := range splitValues(strings.ReplaceAll(text, ")", ") ")) {
		name, rest, _ := strings.Cut(value, "(")
		arguments, isClosed := strings.CutSuffix(rest, ")")
		if !isClosed {
			return nil, false
		}
		functions = append(functions, cssFunction{strings.ToLower(name), strings.TrimSpace(arguments)})
	}
	return functions, true
}

// countPrimitive counts one primitive or function against the limit.
func (b *graphBuilder) countPrimitive() bool {
	b.primitiveCount++
	return b.checkLimit(float64(b.primitiveCount), limits.MaxSVGFilterPrimitives, "this element has more than the limit of %d filter primitives")
}

// addFunction applies one entry of the filter property to the latest result. It returns false if the entry is invalid.
func (b *graphBuilder) addFunction(function cssFunction) bool {
	b.region = unboundedRegion
	if function.name == "url" {
		reference := strings.Trim(function.arguments, `"'`)
		if definition := b.findElement(b.target, reference); definition != nil && definition.name == "filter" {
			b.addFilterElement(definition)
		} else {
			b.warnDanglingReference(b.target, reference)
		}
		return true
	}
	if !b.countPrimitive() {
		return true
	}
	if function.name == "drop-shadow" {
		return b.addDropShadowFunction(splitValues(function.arguments))
	}
	if function.name == "blur" {
		deviation, ok := b.readFunctionLength(cmp.Or(function.arguments, "0"))
		if ok && deviation > 0 {
			b.addPrimitive(filter.Blur{Deviation: b.checkRadius(scene.Point{X: deviation, Y: deviation})}, false, b.result)
		}
		return ok && deviation >= 0
	}
	operation := buildColorFunction(function)
	if operation != nil {
		b.colorUsage.hasColor = b.colorUsage.hasColor || function.name != "opacity"
		b.addPrimitive(operation, false, b.result)
	}
	return operation != nil
}

func (b *graphBuilder) readFunctionLength(text string) (float64, bool) {
	length, ok := readLength(text, 0, b.style.fontSize)
	return length, ok && !strings.HasSuffix(text, "%")
}

func (b *graphBuilder) addDropShadowFunction(arguments []string) bool {
	var lengths []float64
	colorText := ""
	for i, argument := range arguments {
		if length, ok := b.readFunctionLength(argument); ok {
			lengths = append(lengths, length)
		} else if colorText == "" && (i == 0 || i == len(arguments)-1) {
			colorText = argument
		} else {
			return false
		}
	}
	color, ok := b.resolveColor(cmp.Or(colorText, "currentColor"), b.style)
	if lengths = append(lengths, 0); !ok || len(lengths) < 3 || len(lengths) > 4 || lengths[2] < 0 {
		return false
	}
	b.addDropShadow(b.result, scene.Point{X: lengths[0], Y: lengths[1]}, scene.Point{X: lengths[2], Y: lengths[2]}, color, false)
	return true
}

// buildColorFunction returns nil if function is not a valid colour adjustment.
func buildColorFunction(function cssFunction) filter.Operation {
	if function.name == "hue-rotate" {
		text := cmp.Or(function.arguments, "0")
		degrees, ok := readLength(text, 0, 0)
		if hasUnit := strings.HasSuffix(text, "deg") || strings.HasSuffix(text, "rad") || strings.HasSuffix(text, "turn"); !ok || !hasUnit && degrees != 0 {
			return nil
		}
		return filter.NewHueRotateMatrix(degrees)
	}
	amount, ok := readNumberOrPercentage(cmp.Or(function.arguments, "1"))
	if !ok || amount < 0 {
		return nil
	}
	fraction := min(amount, 1)
	switch function.name {
	case "grayscale":
		return filter.NewSaturateMatrix(1 - fraction)
	case "saturate":
		return filter.NewSaturateMatrix(amount)
	case "sepia":
		return filter.NewSepiaMatrix(fraction)
	case "invert":
		return filter.NewLevelsMatrix(1-2*fraction, fraction, 1)
	case "brightness":
		return filter.NewLevelsMatrix(amount, 0, 1)
	case "contrast":
		return filter.NewLevelsMatrix(amount, (1-amount)/2, 1)
	case "opacity":
		return filter.NewLevelsMatrix(1, 0, fraction)
	}
	return nil
}
