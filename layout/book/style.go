package book

import (
	"cmp"

	"punchboard/fonts"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// A Format is the page geometry of a book.
type Format struct {
	Size   scene.Size // trim size
	Bleed  float64    // millimetres added on every side
	Margin float64    // minimum distance from the trim edge
	// Folded pads the page count to a multiple of four, and reduces the font size slightly if that saves a sheet.
	Folded bool
}

// A resolvedTheme holds a Theme's lengths and colours for one Format.
type resolvedTheme struct {
	isRightToLeft                                 bool
	em                                            float64
	font, headingFont                             *fonts.Family
	textColor, mutedColor, accentColor, pageColor scene.Color
	tintColor, ruleColor                          scene.Color
	badgeColor, badgeTextColor                    scene.Color // also used for table headers
	textArea                                      scene.Rect
	columnCount                                   int
	isJustified                                   bool
	hyphenator                                    text.Hyphenator
	gutter, columnWidth                           float64
}

const (
	bodyLineHeight        = 1.36
	minTwoColumnPageWidth = 170.0 // millimetres
	minScaledPageWidth    = 63.0  // the font size scales with the page down to this width
	minColumnWidth        = 40.0
	minContrastRatio      = 4.5
	minFontSize           = 6 * units.Point
	defaultMarginDivisor  = 13 // margin = page width / divisor
)

// DefaultFontSize is the size of body text on a large page, in millimetres.
const DefaultFontSize = 10 * units.Point

var (
	defaultTextColor = scene.Color{R: 34, G: 32, B: 36, A: 255}
	defaultAccent    = scene.Color{R: 26, G: 86, B: 112, A: 255}
)

func resolveTheme(d *Document, f Format, scale float64) resolvedTheme {
	t := d.Theme
	s := resolvedTheme{font: cmp.Or(t.Font, d.Fonts.Default()), isJustified: t.IsJustified, isRightToLeft: t.IsRightToLeft, hyphenator: t.Hyphenator}
	s.headingFont = cmp.Or(t.HeadingFont, s.font)
	fraction := (min(f.Size.W, minTwoColumnPageWidth) - minScaledPageWidth) / (minTwoColumnPageWidth - minScaledPageWidth)
	s.em = cmp.Or(t.FontSize, DefaultFontSize) * (0.7 + 0.3*max(0, fraction)) * scale
	s.resolveColors(t)

	margin := f.Size.W / defaultMarginDivisor
	if t.Margin != (units.Length{}) {
		margin = min(t.Margin.ResolveAgainst(f.Size.W), min(f.Size.W, f.Size.H)/5)
	}
	margin = max(margin, f.Margin)
	s.textArea = f.Size.Rect().Inset(margin)
	s.textArea.H = min(s.textArea.H, f.Size.H-margin-computeFooterMargin(f, margin)-2.8*s.em)

	s.gutter, s.columnCount = 2.1*s.em, 1
	if t.Columns == 2 && s.textArea.W > 2*minColumnWidth+s.gutter || t.Columns == 0 && f.Size.W > minTwoColumnPageWidth {
		s.columnCount = 2
	}
	s.columnWidth = (s.textArea.W - s.gutter*float64(s.columnCount-1)) / float64(s.columnCount)
	return s
}

// computeFooterMargin returns the distance below the footer. Home printers need about 7 mm.
func computeFooterMargin(f Format, margin float64) float64 {
	return max(f.Margin, 0.6*margin, min(7, f.Size.W/16))
}

func (s *resolvedTheme) resolveColors(t Theme) {
	s.pageColor = t.Fill.CompositeOver(scene.White)
	if t.InkSaver {
		s.pageColor = scene.White
	}
	s.textColor = t.Color.CompositeOver(s.pageColor)
	if t.Color.A == 0 || scene.ComputeContrast(s.textColor, s.pageColor) < 2 && t.InkSaver {
		s.textColor = selectHigherContrast(s.pageColor, defaultTextColor, scene.White)
	}
	hue := cmp.Or(t.Accent, defaultAccent).CompositeOver(s.pageColor)
	s.accentColor = hue
	for range 40 {
		if scene.ComputeContrast(s.accentColor, s.pageColor) < minContrastRatio {
			s.accentColor = s.accentColor.MixWith(selectHigherContrast(s.pageColor, scene.Black, scene.White), 0.06)
		}
	}
	s.mutedColor, s.tintColor, s.ruleColor = s.textColor.MixWith(s.pageColor, 0.28), s.pageColor.MixWith(hue, 0.09), s.pageColor.MixWith(hue, 0.4)
	s.badgeColor, s.badgeTextColor = s.accentColor, selectHigherContrast(s.accentColor, scene.White, defaultTextColor)
	if t.InkSaver {
		s.tintColor = s.pageColor.MixWith(hue, 0.04)
		s.badgeColor, s.badgeTextColor = s.pageColor.MixWith(hue, 0.12), s.accentColor.MixWith(scene.Black, 0.2)
	}
}

func selectHigherContrast(background, a, b scene.Color) scene.Color {
	if scene.ComputeContrast(a, background) >= scene.ComputeContrast(b, background) {
		return a
	}
	return b
}

// A textStyle holds the font and paragraph settings of a text.
type textStyle struct {
	family        *fonts.Family
	size          float64
	leading       float64
	color         scene.Color
	bold, italic  bool
	align         text.Align
	hyphenator    text.Hyphenator
	hangingIndent float64 // ems
}

// applyProseSettings returns style with the theme's alignment and hyphenation of paragraphs.
func (s *resolvedTheme) applyProseSettings(style textStyle) textStyle {
	if style.hyphenator = s.hyphenator; s.isJustified {
		style.align = text.Justify
	}
	return style
}

func (s *resolvedTheme) getBodyStyle() textStyle {
	return textStyle{family: s.font, size: s.em, leading: bodyLineHeight, color: s.textColor}
}

// getCaptionStyle returns the style of captions and labels.
func (s *resolvedTheme) getCaptionStyle(align text.Align) textStyle {
	return textStyle{family: s.font, size: max(0.86*s.em, min(s.em, minFontSize)), leading: 1.22, color: s.textColor, align: align}
}

// getHeadingStyle returns the heading font at ems × the body size, bold only if the family has a bold face.
func (s *resolvedTheme) getHeadingStyle(ems float64, color scene.Color) textStyle {
	return textStyle{family: s.headingFont, size: ems * s.em, leading: 1.12, color: color, bold: s.headingFont.HasBold()}
}

func drawRect(x, y, w, h float64, color scene.Color) scene.Node {
	return scene.NewFilledShape(scene.Rect{X: x, Y: y, W: w, H: h}.Path(), color)
}
