package svgin

import (
	"math"
	"slices"
	"strings"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// A textRun is shaped characters of one span, with its origin at the start of the baseline.
type textRun struct {
	span      *span
	texts     []*scene.Text
	origin    scene.Point
	width     float64
	degrees   float64
	face      *fonts.Face  // gives its metrics
	stretch   float64      // horizontal scale of its glyphs, which width includes
	isUpright bool         // in vertical text
	path      measuredPath // of its <textPath>
}

// baselineOffsets maps dominant-baseline values to the baseline's offset below y, in ems.
var baselineOffsets = map[string]float64{
	"middle": 0.25, "central": 0.35, "mathematical": 0.35, "hanging": 0.72,
	"text-before-edge": 0.9, "before-edge": 0.9, "text-top": 0.9,
	"text-after-edge": -0.22, "after-edge": -0.22, "text-bottom": -0.22, "ideographic": -0.22,
}

func (l *textLayout) shapeRun(chars []textChar, origin scene.Point) textRun {
	r, sp, s := l.reader, chars[0].span, chars[0].span.style
	origin.Y += baselineOffsets[s.baseline]*s.fontSize - sp.baselineShift
	shapedRun := textRun{span: sp, origin: origin, degrees: chars[0].position[indexRotate], stretch: 1, isUpright: l.isUpright(chars[0].char)}
	if s.fontSize < 1e-6 {
		return shapedRun
	}
	family := r.resolveFamily(sp)
	if shapedRun.face = family.GetFace(s.fontVariant.IsBold(), s.italic); l.isVertical {
		shapedRun.origin.Y += shapedRun.getCentralOffset() - baselineOffsets[s.baseline]*s.fontSize
	}
	var content strings.Builder
	for i, c := range chars {
		if c.char == ' ' && (i == 0 || i == len(chars)-1 || chars[i-1].char == ' ' || chars[i+1].char == ' ') {
			c.char = '\u00a0' // the typesetter would trim a normal space
		}
		content.WriteRune(c.char)
	}
	block := r.typesetter.LayoutParagraph(text.Paragraph{
		Runs: []text.Run{{Text: content.String(), Family: family, Bold: s.fontVariant.IsBold(), Italic: s.italic, Color: scene.Black, Style: shapedRun.getShapingStyle()}},
		Size: s.fontSize, Tracking: s.letterSpacing / s.fontSize, Align: text.Left,
	}, math.Inf(1))
	if len(block.Missing) > 0 {
		r.reportOnce(sp.element, diag.Errorf(diag.CodeMissingGlyph, sp.element, "no font has the character %q in this SVG's text", block.Missing[0].Rune).
			WithHint(fonts.GetMissingCharacterHint(block.Missing[0].Rune)+", or "+outlineTextHint))
	}
	if len(block.Lines) == 0 {
		return shapedRun
	}
	shapedRun.width = block.Width + s.letterSpacing
	for _, node := range block.Nodes(scene.Point{Y: -block.Lines[0].Baseline}) {
		if shaped, ok := node.(*scene.Text); ok {
			shapedRun.texts = append(shapedRun.texts, shaped)
		}
	}
	return shapedRun
}

// getShapingStyle returns nil for plain text.
func (run *textRun) getShapingStyle() *text.Style {
	s, source := run.span.style, run.span.lengthSource
	features := s.features
	if source != nil && !source.scalesGlyphs() { // evenly spread letters
		features += " -liga"
	}
	if s.disablesKerning {
		features += " -kern"
	}
	if run.isUpright {
		features += " vert"
	}
	if features == "" && !s.smallCaps {
		return nil
	}
	return &text.Style{Features: features, SmallCaps: s.smallCaps}
}

// resolveFamily returns the font family of sp, with its weight, width and variations applied.
func (r *reader) resolveFamily(sp *span) *fonts.Family {
	if r.typesetter == nil {
		r.typesetter, r.families, r.usedFamilies = text.NewTypesetter(r.resources.Fonts()), map[string]*fonts.Family{}, map[*fonts.Family]bool{}
	}
	variant := sp.style.fontVariant
	if !sp.style.hasFixedOpticalSize {
		variant.OpticalSize = float32(math.Round(sp.style.fontSize))
	}
	family := r.resolveFontFamily(sp.element, sp.style.fontFamily).GetVariant(variant)
	if !r.usedFamilies[family] {
		const variantCost = 200_000 // each holds its own shaping tables and outlines
		r.usedFamilies[family] = true
		r.consumeBudget(sp.element, 0, variantCost)
	}
	return family
}

// resolveFontFamily returns the first available font of the CSS font-family list.
func (r *reader) resolveFontFamily(e *element, list string) *fonts.Family {
	if r.consumeBudget(e, 0, len(list)); r.families[list] != nil {
		return r.families[list]
	}
	library, missingFamily := r.resources.Fonts(), ""
	family := library.Default()
	for name := range strings.SplitSeq(list, ",") {
		name = strings.Trim(name, "\"' \t\n")
		if slices.Contains([]string{"", "sans-serif", "sans", "system-ui"}, strings.ToLower(name)) || !r.consumeBudget(e, 100, 0) {
			break
		}
		generic := strings.EqualFold(name, "serif")
		if generic {
			name = "Alegreya"
		}
		if found, diagnostic := library.FindFamily(name, e); diagnostic == nil {
			if family = found; !generic {
				missingFamily = ""
			}
			break
		}
		if missingFamily == "" {
			missingFamily = name
		}
	}
	if missingFamily != "" {
		r.reportOnce(e, diag.Warnf(diag.CodeFontNotFound, e, "this SVG's text asks for the font %s, which the game doesn't have, so it is set in %s", quoteTruncated(missingFamily), family.Name()).
			WithHint("put the font in the game's fonts directory, or "+outlineTextHint))
	}
	digest := family.Digest()
	r.digest.Write(digest[:])
	r.families[list] = family
	return family
}
