package spreadsheet

import (
	"fmt"
	"math"
	"strconv"

	"punchboard/internal/limits"
)

// xlsxFonts holds what is needed to read the formatting of an XLSX workbook's text.
type xlsxFonts struct {
	themeColors []string // RGB digits, by theme index
	formatsByXF []textFormat
}

// indexedColors are the legacy palette's first entries, which repeat from index 8.
var indexedColors = []string{"000000", "ffffff", "ff0000", "00ff00", "0000ff", "ffff00", "ff00ff", "00ffff"}

// readProperty applies e, a child of <font> or <rPr>, to format.
func (x *xlsxFonts) readProperty(e xmlElement, format *textFormat) {
	switch e.Name.Local {
	case "b":
		format.isBold = isEnabled(e)
	case "i":
		format.isItalic = isEnabled(e)
	case "u":
		format.isUnderlined = e.getAttribute("val") != "none"
	case "vertAlign":
		format.script = map[string]string{"superscript": "sup", "subscript": "sub"}[e.getAttribute("val")]
	case "color":
		rgb := e.getAttribute("rgb")
		if theme := e.getIntAttribute("theme", -1); theme >= 0 && theme < len(x.themeColors) {
			rgb = applyTint(x.themeColors[theme], e.getAttribute("tint"))
		} else if index := e.getIntAttribute("indexed", -1); index >= 0 && index < 2*len(indexedColors) {
			rgb = indexedColors[index%len(indexedColors)]
		}
		format.setColor(rgb)
	}
}

// applyTint mixes rgb with white, or with black if tint is negative.
func applyTint(rgb, tint string) string {
	fraction, tintError := strconv.ParseFloat(tint, 64)
	value, rgbError := strconv.ParseUint(rgb, 16, 24)
	if tintError != nil || rgbError != nil {
		return rgb
	}
	mixChannel := func(shift int) uint8 {
		return uint8(math.Round(float64(uint8(value>>shift))*(1-math.Abs(fraction)) + 255*max(fraction, 0)))
	}
	return fmt.Sprintf("%02x%02x%02x", mixChannel(16), mixChannel(8), mixChannel(0))
}

// readFonts reads the theme's colours and the font of each cell style.
func readFonts(a *archive, parts map[string]relation) (*xlsxFonts, error) {
	const themeColorCount = 12
	x := &xlsxFonts{}
	if part := findPartByKind(parts, "theme"); part != "" {
		err := a.walkPart(part, xmlVisitor{start: func(e xmlElement) error {
			if e.Name.Local == "srgbClr" && len(x.themeColors) < themeColorCount {
				x.themeColors = append(x.themeColors, e.getAttribute("val"))
			} else if e.Name.Local == "sysClr" && len(x.themeColors) < themeColorCount {
				x.themeColors = append(x.themeColors, e.getAttribute("lastClr"))
			}
			return nil
		}})
		if err != nil {
			return nil, err
		}
	}
	if c := x.themeColors; len(c) >= 4 { // a theme lists dark before light, and cells index light before dark
		c[0], c[1], c[2], c[3] = c[1], c[0], c[3], c[2]
	}
	part := findPartByKind(parts, "styles")
	if part == "" {
		return x, nil
	}
	var fonts []textFormat
	return x, a.walkPart(part, xmlVisitor{start: func(e xmlElement) error {
		switch name := e.Name.Local; {
		case name == "dxfs", name == "cellStyleXfs", name == "borders", name == "fills", name == "colors", name == "extLst", len(fonts)+len(x.formatsByXF) > limits.MaxCells:
			return errSkip
		case name == "font":
			fonts = append(fonts, textFormat{})
		case name == "xf":
			x.formatsByXF = append(x.formatsByXF, textFormat{})
			if index := e.getIntAttribute("fontId", 0); index < len(fonts) {
				x.formatsByXF[len(x.formatsByXF)-1] = fonts[index]
			}
		case len(fonts) > 0:
			x.readProperty(e, &fonts[len(fonts)-1])
		}
		return nil
	}})
}

func (x *xlsxFonts) getCellFormat(style int) textFormat {
	if style < len(x.formatsByXF) {
		return x.formatsByXF[style]
	}
	return textFormat{}
}
