package fonts

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A Variant selects among a family's fonts more finely than bold and italic do. A zero field keeps the family's own value.
type Variant struct {
	Weight      float32 // from 1 to 1000
	Stretch     float32 // 1 is the normal width
	OpticalSize float32 // in CSS pixels
	Axes        []Axis  // these override the other fields
}

// An Axis is a coordinate in a variable font. Tag has four bytes.
type Axis struct {
	Tag   string
	Value float32
}

// IsBold reports whether the variant's weight is that of the family's bold faces, rather than of its regular ones.
func (v Variant) IsBold() bool { return font.Weight(v.Weight) >= font.WeightSemibold }

// GetVariant returns f with v applied. Its faces for bold = v.IsBold() have v's weight.
func (f *Family) GetVariant(v Variant) *Family {
	const opticalSizeTag = "opsz"
	if v.OpticalSize > 0 {
		v.Axes, v.OpticalSize = append([]Axis{{opticalSizeTag, v.OpticalSize}}, v.Axes...), 0
	}
	var overrides []font.Variation
	for _, axis := range v.Axes {
		if tag := ot.MustNewTag(axis.Tag); f.hasAxis(tag) {
			overrides = append(overrides, font.Variation{Tag: tag, Value: axis.Value})
		}
	}
	// A name such as "Lato Light" has its own regular and bold.
	style, boldWeight := f.regularStyle, font.Weight(0)
	if weight := font.Weight(v.Weight); v.IsBold() && weight != font.WeightBold {
		boldWeight = weight
	} else if !v.IsBold() && weight != 0 && weight != font.WeightNormal {
		style.weight = weight
	}
	if v.Stretch != 0 && v.Stretch != 1 {
		style.stretch = font.Stretch(v.Stretch)
	}
	if style == f.regularStyle && boldWeight == 0 && overrides == nil {
		return f
	}
	return f.variants.Get(fmt.Sprint(style, boldWeight, overrides), func() *Family {
		return &Family{
			library: f.library, name: f.name, members: f.members, preset: f.preset, isSymbolFont: f.isSymbolFont,
			regularStyle: style, boldWeight: boldWeight, overrides: overrides,
		}
	})
}

func (f *Family) hasAxis(tag ot.Tag) bool {
	return slices.ContainsFunc(f.members, func(s *fontSource) bool {
		return slices.ContainsFunc(s.axes, func(axis tables.VariationAxisRecord) bool { return axis.Tag == tag })
	})
}

// applyOverrides sets the entries of variations, which has one for each axis of s.
func (s *fontSource) applyOverrides(variations, overrides []font.Variation) {
	for i, axis := range s.axes {
		for _, override := range overrides {
			if override.Tag == axis.Tag {
				variations[i].Value = max(axis.Minimum, min(override.Value, axis.Maximum))
			}
		}
	}
}

// DecorationMetrics are in ems. Offsets are downward from the baseline.
type DecorationMetrics struct{ UnderlineOffset, StrikeoutOffset, Thickness float64 }

// GetDecorationMetrics returns the font's own values, or typical ones where it has none.
func (f *Face) GetDecorationMetrics() DecorationMetrics {
	readField := func(table string, offset int, fallback float64) float64 {
		if data := f.source.tables().getTable(table); len(data) >= offset+2 && binary.BigEndian.Uint16(data[offset:]) != 0 {
			return float64(int16(binary.BigEndian.Uint16(data[offset:]))) * f.emPerUnit
		}
		return fallback
	}
	return DecorationMetrics{UnderlineOffset: -readField("post", 8, -0.1), StrikeoutOffset: -readField("OS/2", 28, 0.28), Thickness: readField("post", 10, 0.05)}
}
