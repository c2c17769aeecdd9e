package svgin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"punchboard/fonts"
)

// A textStyle holds the inherited properties of text.
type textStyle struct {
	fontSize, letterSpacing, wordSpacing float64
	fontFamily, anchor, baseline         string
	fontVariant                          fonts.Variant
	hasFixedOpticalSize                  bool
	italic, smallCaps, disablesKerning   bool
	features                             string // in the syntax of text.Style.Features
	preserveSpaces                       bool
	rightToLeft, isVertical              bool
	textTransform, textAlign             string
	lineHeight, lineHeightFactor         float64 // a length, or else a multiple of fontSize

	// For each of decorationNames, the style of the element that declared it, or nil.
	decorations [3]*style
}

// textProperties are evaluated after inheritedProperties.
var textProperties = []string{
	"font-family", "font-weight", "font-style", "font-stretch", "font-variation-settings", "font-optical-sizing",
	"font-variant", "font-variant-caps", "font-feature-settings", "kerning", "font-kerning",
	"letter-spacing", "word-spacing", "text-anchor", "text-align", "line-height", "direction", "writing-mode",
	"dominant-baseline", "alignment-baseline", "space", "white-space", "text-decoration", "text-decoration-line", "text-transform",
}

const (
	normalWeight     = 400
	normalLineHeight = 1.25 // as in Inkscape, the only common source of flowed text
)

var (
	namedFontSizes = map[string]string{
		"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24", "xx-large": "32",
		"smaller": "83%", "larger": "120%",
	}
	namedStretches = map[string]string{
		"ultra-condensed": "50%", "extra-condensed": "62.5%", "condensed": "75%", "narrower": "75%", "semi-condensed": "87.5%", "normal": "100%",
		"semi-expanded": "112.5%", "expanded": "125%", "wider": "125%", "extra-expanded": "150%", "ultra-expanded": "200%",
	}
	decorationNames = []string{"underline", "overline", "line-through"}
)

func (s *style) setTextProperty(name, value string) bool {
	switch name {
	case "letter-spacing":
		return s.setLength(&s.letterSpacing, strings.Replace(value, "normal", "0", 1), s.fontSize)
	case "word-spacing":
		return s.setLength(&s.wordSpacing, strings.Replace(value, "normal", "0", 1), s.fontSize)
	case "line-height":
		if factor, ok := readNumberOrPercentage(value); ok || !s.setLength(&s.lineHeight, value, 0) {
			s.lineHeight, s.lineHeightFactor = 0, factor
		}
	case "text-anchor":
		s.anchor = value
	case "text-align":
		s.textAlign = value
	case "direction":
		s.rightToLeft = value == "rtl"
	case "writing-mode":
		s.isVertical = strings.HasPrefix(value, "tb") || strings.HasPrefix(value, "vertical")
	case "dominant-baseline", "alignment-baseline":
		if value != "no-change" {
			s.baseline = value
		}
	case "space", "white-space":
		s.preserveSpaces = strings.HasPrefix(value, "pre") || value == "break-spaces"
	case "text-decoration", "text-decoration-line":
		for word := range strings.FieldsSeq(value) {
			if i := slices.Index(decorationNames, word); i >= 0 {
				s.decorations[i] = s
			}
		}
	case "text-transform":
		s.textTransform = value
	default:
		return s.setFontProperty(name, value)
	}
	return true
}

func (s *style) setFontProperty(name, value string) bool {
	switch name {
	case "font-size":
		return s.setLength(&s.fontSize, cmp.Or(namedFontSizes[value], value), s.fontSize)
	case "font-family":
		s.fontFamily = value
	case "font-weight":
		s.fontVariant.Weight = resolveWeight(value, s.fontVariant.Weight)
	case "font-style":
		s.italic = value != "normal"
	case "font-stretch":
		if stretch, ok := readNumberOrPercentage(cmp.Or(namedStretches[value], value)); ok && stretch > 0 {
			s.fontVariant.Stretch = float32(stretch)
		}
	case "font-optical-sizing":
		s.hasFixedOpticalSize = value == "none"
	case "font-variant", "font-variant-caps":
		s.smallCaps = strings.Contains(value, "small-caps") || strings.Contains(value, "petite-caps")
	case "kerning", "font-kerning":
		s.disablesKerning = value != "auto" && value != "normal"
	case "font-variation-settings":
		axes, ok := readTaggedValues(value)
		s.fontVariant.Axes = axes
		return ok
	case "font-feature-settings":
		settings, ok := readTaggedValues(value)
		s.features = ""
		for _, setting := range settings {
			s.features += fmt.Sprintf(" %s=%d", setting.Tag, int(setting.Value))
		}
		return ok
	}
	return true
}

// resolveWeight returns the computed font-weight, or inherited if value is invalid.
func resolveWeight(value string, inherited float32) float32 {
	switch {
	case value == "normal", value == "bolder" && inherited < 350, value == "lighter" && inherited >= 550 && inherited < 750:
		return normalWeight
	case value == "bold", value == "bolder" && inherited < 550, value == "lighter" && inherited >= 750:
		return 700
	case value == "bolder":
		return 900
	case value == "lighter":
		return 100
	}
	if weight, ok := readLength(value, 0, 0); ok && weight >= 1 && weight <= 1000 {
		return float32(weight)
	}
	return inherited
}

var switchKeywords = map[string]string{"": "1", "on": "1", "off": "0"}

// readTaggedValues parses a list of OpenType tags and values, such as `"wght" 650, "liga" off`.
func readTaggedValues(list string) (values []fonts.Axis, ok bool) {
	const quotedTagLength, maxCount = len(`"wght"`), 64
	if list == "normal" {
		return nil, true
	}
	for entry := range strings.SplitSeq(list, ",") {
		entry = strings.TrimSpace(entry)
		if len(entry) < quotedTagLength || entry[0] != entry[quotedTagLength-1] || entry[0] != '"' && entry[0] != '\'' || len(values) == maxCount {
			return nil, false
		}
		text := strings.TrimSpace(entry[quotedTagLength:])
		value, ok := readLength(cmp.Or(switchKeywords[text], text), 0, 0)
		if !ok {
			return nil, false
		}
		values = append(values, fonts.Axis{Tag: entry[1 : quotedTagLength-1], Value: float32(value)})
	}
	return values, true
}

func (s *style) computeLineHeight() float64 {
	return cmp.Or(s.lineHeight, cmp.Or(s.lineHeightFactor, normalLineHeight)*s.fontSize)
}
