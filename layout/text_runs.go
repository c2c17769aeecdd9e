package layout

import (
	"cmp"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"punchboard/components/markup"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

var (
	alignmentsByName = map[string]text.Align{"left": text.Left, "center": text.Center, "right": text.Right, "justify": text.Justify}
	emphasisNames    = map[[2]bool]string{{true, false}: "bold", {false, true}: "italic", {true, true}: "bold italic"}
)

// buildParagraph converts spans to one run each, in style st, and adds them to the input hash. The runs are valid until the
// next call.
func (p *faceRenderer) buildParagraph(spans []markup.Span, st style) text.Paragraph {
	p.runs = slices.Grow(p.runs[:0], len(spans))[:len(spans)]
	runs := p.runs
	base := p.adjustTextStyle(st)
	current, runStyle, tags := base, buildRunStyle(&base, &base), (*markup.Tag)(nil)
	for i, span := range spans {
		if span.Tags != tags {
			tags, current = span.Tags, p.adjustTextStyle(p.applyTags(span.Tags, st))
			runStyle = buildRunStyle(&current, &base)
			if p.inputHash.writeText("<>"); current.family != st.family {
				p.inputHash.writeDigest(current.family.Digest())
			}
		}
		span.Bold, span.Italic = span.Bold || current.bold, span.Italic != current.italic
		if current.isUppercase {
			span.Text = cases.Upper(language.Und).String(span.Text)
		}
		var diagnostic *diag.Diagnostic
		runs[i], diagnostic = p.BuildTextRun(span, current.family, current.color)
		runs[i].Style = runStyle
		p.reportIfError(diagnostic)
		p.inputHash.writeText(span.Text)
		p.inputHash.writeText(emphasisNames[[2]bool{span.Bold, span.Italic}])
		if span.Icon != "" && diagnostic == nil {
			image, _ := p.Art.LoadIcon(span.Icon, span.Location)
			p.inputHash.writeDigest(image.Digest())
		}
	}
	if st.family != nil {
		p.inputHash.writeDigest(st.family.Digest())
	}
	paragraph := text.Paragraph{
		Runs: runs, Size: max(min(st.size*(1-st.shrinkFraction), p.getGroupFontSize(st.sizeGroup)), min(st.minSize, st.size)),
		LineHeight: st.lineHeight, Tracking: st.tracking, Align: alignmentsByName[st.align],
		ParagraphGap: st.paragraphGap.ResolveAgainst(st.size) / st.size, HasLists: st.hasLists,
	}
	if st.hyphenate {
		paragraph.Hyphenator = p.GetHyphenator()
		p.inputHash.writeText(p.language)
	}
	return paragraph
}

// adjustTextStyle returns st with the ink saver's colours.
func (p *faceRenderer) adjustTextStyle(st style) style {
	if !p.options.InkSaver || st.keepInk {
		return st
	}
	st.color, st.halo = p.adjustTextColors(&drawContext{style: st})
	if st.outline = darkenForContrast(st.outline); st.color.A > 0 {
		st.outline = scene.Color{}
	}
	return st
}

// BuildTextRun converts a markup span to a text.Run, loading its inline icon if it has one.
func (e *Engine) BuildTextRun(span markup.Span, family *fonts.Family, color scene.Color) (text.Run, *diag.Diagnostic) {
	run := text.Run{Text: span.Text, Family: family, Bold: span.Bold, Italic: span.Italic, Color: color}
	if span.Icon == "" {
		return run, nil
	}
	image, diagnostic := e.Art.LoadIcon(span.Icon, span.Location)
	if diagnostic == nil {
		run.Inline = &text.Inline{Aspect: image.Size.W / image.Size.H, Draw: image.NewNode}
	}
	return run, diagnostic
}

// getContrastColors returns the fill and the rim that the contrast check compares: those of the longest of runs.
func getContrastColors(runs []text.Run, halo scene.Color) (fill, rim scene.Color) {
	longest := slices.MaxFunc(runs, func(a, b text.Run) int { return len(a.Text) - len(b.Text) })
	switch style := longest.Style; {
	case style == nil:
	case longest.Color.A == 0:
		return style.Outline.Color, halo
	case halo.A == 0:
		return longest.Color, cmp.Or(style.Outline.Color, style.Halo.Color)
	}
	return longest.Color, halo
}
