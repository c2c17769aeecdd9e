package fonts

import (
	"math"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
)

// A fontStyle holds the attributes that distinguish the fonts of one family.
type fontStyle struct {
	weight  font.Weight
	stretch font.Stretch
	italic  bool
}

var defaultStyle = fontStyle{weight: font.WeightNormal, stretch: font.StretchNormal}

// The registered axes of variable fonts: wght, wdth, ital and slnt.
const (
	weightAxis ot.Tag = 0x77676874
	widthAxis  ot.Tag = 0x77647468
	italicAxis ot.Tag = 0x6974616c
	slantAxis  ot.Tag = 0x736c6e74
)

// computeDistance ranks styles in CSS font matching order: width, then slant, then weight.
func (l fontStyle) computeDistance(requested fontStyle) float64 {
	d := 1e6*math.Abs(float64(l.stretch-requested.stretch)) + math.Abs(float64(l.weight-requested.weight))
	if l.italic != requested.italic {
		d += 2000
	}
	if (l.weight < requested.weight) == (requested.weight > font.WeightMedium) {
		d += 0.5
	}
	return d
}

// withAxis returns l with axis set to value.
func (l fontStyle) withAxis(axis ot.Tag, value float32) fontStyle {
	switch axis {
	case weightAxis:
		l.weight = font.Weight(value)
	case widthAxis:
		l.stretch = font.Stretch(value / 100)
	case italicAxis, slantAxis:
		l.italic = l.italic || value != 0
	}
	return l
}

// findNearestStyle returns the style closest to requested within s's axis ranges, and its variations. Other axes keep their
// preset or default.
func (s *fontSource) findNearestStyle(requested fontStyle, preset []font.Variation) (fontStyle, []font.Variation) {
	const italicAngle = -12
	matched := s.style
	var variations []font.Variation
	for _, axis := range s.axes {
		value := axis.Default
		for _, p := range preset {
			if p.Tag == axis.Tag {
				value = p.Value
			}
		}
		switch {
		case axis.Tag == weightAxis && axis.Maximum >= 100: // older fonts count weight from 0 to 2
			value = float32(requested.weight)
		case axis.Tag == widthAxis && axis.Maximum >= 50:
			value = float32(requested.stretch) * 100
		case axis.Tag == italicAxis && requested.italic:
			value = 1
		case axis.Tag == slantAxis && requested.italic:
			value = italicAngle
		}
		value = max(axis.Minimum, min(value, axis.Maximum))
		matched = matched.withAxis(axis.Tag, value)
		variations = append(variations, font.Variation{Tag: axis.Tag, Value: value})
	}
	return matched, variations
}
