package layout

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/components/tomltree"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// A textLayer draws interpolated text with inline markup.
type textLayer struct {
	interpolated *components.InterpolatedString
	source       string
	isName       bool // the text is the item's name, in which keywords are not styled
	curve        *lengthAttr
	along        *pathShape
}

func (c *compiler) compileText(n *tomltree.Node) *textLayer {
	w := &textLayer{interpolated: c.compileInterpolation(n.Get("text")), source: n.Get("text").Text(), curve: compileAttr(c, n.Get("curve"), parseLength)}
	w.isName = strings.EqualFold(w.source, "{name}") || strings.EqualFold(w.source, "{title}")
	if along := n.Get("along"); along != nil {
		if w.along = (&pathShape{data: compileAttr(c, along, parsePath)}); n.Get("curve") != nil {
			c.reportIfError(diag.Errorf(diag.CodeConflictingKeys, n.KeyLocation("along"), "curve and along can't both be given"))
		}
	}
	return w
}

// evalSpans returns the markup spans of the text, or nil if it is blank or invalid.
func (w *textLayer) evalSpans(p *faceRenderer, l *layer, s components.Scope) []markup.Span {
	if w.interpolated == nil {
		return nil
	}
	spans, diagnostic := w.interpolated.EvalSpans(s)
	for _, warning := range w.interpolated.CheckAlternatives(s) {
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: warning, causeLocation: l.location})
	}
	if !p.reportIfError(diagnostic) || isBlankText(spans) {
		return nil
	}
	if !p.consumeTextBudget(l, spans) {
		return nil
	}
	spans, warnings := p.ParseTags(p.replaceUnknownIcons(p.Art.SplitCustomIcons(spans)))
	if p.reportTextWarnings(warnings); isBlankText(spans) {
		return nil
	}
	return spans
}

// consumeTextBudget reports whether spans are within the limits of one text and of the face.
func (p *faceRenderer) consumeTextBudget(l *layer, spans []markup.Span) bool {
	byteCount := 0
	for _, span := range spans {
		byteCount += len(span.Text) + len(span.Icon)
	}
	if byteCount > limits.MaxTextBytes {
		p.reportLayerError(l, locateLongestSpan(spans), diag.Errorf(diag.CodeLimitExceeded, nil, "this text is longer than %d bytes, which is the limit", limits.MaxTextBytes))
		return false
	}
	const bytesPerLayer = 32 // text bytes that use about as much memory as one layer
	return p.consumeLayerBudget(l, byteCount/bytesPerLayer)
}

func isBlankText(spans []markup.Span) bool {
	return !slices.ContainsFunc(spans, func(s markup.Span) bool { return s.Icon != "" || strings.TrimSpace(s.Text) != "" })
}

// locateLongestSpan returns the source location of the longest span, the likeliest cause of an overflow.
func locateLongestSpan(spans []markup.Span) diag.Location {
	return slices.MaxFunc(spans, func(a, b markup.Span) int { return len(a.Text) - len(b.Text) }).Location
}

// NewMissingCharacterError returns the diagnostic for a rune r that no font covers.
func NewMissingCharacterError(r rune, location diag.Location) *diag.Diagnostic {
	name := fmt.Sprintf("U+%04X", r)
	if unicode.IsGraphic(r) {
		name = fmt.Sprintf("%q (%s)", string(r), name)
	}
	return diag.Errorf(diag.CodeMissingGlyph, location, "no font has the character %s", name).WithHint(fonts.GetMissingCharacterHint(r) + ", or use an :icon:")
}

// applyTypography adds keywords, reminders, bullets and quotation marks to spans, as st asks.
func (w *textLayer) applyTypography(p *faceRenderer, l *layer, spans []markup.Span, st *style) []markup.Span {
	if !st.ignoresKeywords && !w.isName {
		styled, warnings := p.ApplyKeywords(spans, st.hasReminders)
		if p.reportTextWarnings(warnings); !st.hasReminders || p.consumeTextBudget(l, styled) {
			spans = styled
		}
	}
	if st.hasLists {
		spans = markup.ReplaceDashMarkers(spans)
	}
	if st.smartQuotes {
		spans = markup.CurlQuotes(spans, p.language)
	}
	return spans
}

// reportTextWarnings records each of warnings once per piece, though a text may be measured many times.
func (p *faceRenderer) reportTextWarnings(warnings []*diag.Diagnostic) {
	for _, warning := range warnings {
		if !slices.ContainsFunc(p.pendingDiagnostics, func(pending pieceDiagnostic) bool { return pending.groupKey == warning.Message }) {
			p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: warning, groupKey: warning.Message})
		}
	}
}

// measureSize returns the size that the text needs on axis a of a row or column.
func (w *textLayer) measureSize(p *faceRenderer, l *layer, drawCtx *drawContext, a axis) float64 {
	paragraph := p.buildParagraph(w.applyTypography(p, l, w.evalSpans(p, l, drawCtx.scope), &drawCtx.style), drawCtx.style)
	var size scene.Size
	if bend := w.resolveBender(p, l, drawCtx, &drawCtx.style); bend != nil && len(paragraph.Runs) > 0 {
		size = bend(p.typesetter.LayoutParagraph(paragraph, math.Inf(1))).size
	} else if a == vertical {
		size.H = p.typesetter.LayoutParagraph(paragraph, drawCtx.box.W).Height
	} else {
		size.W = p.typesetter.LayoutParagraph(paragraph, math.Inf(1)).Width
	}
	_, length := a.projectRect(size.Rect())
	return length
}

func (p *faceRenderer) fitStraightText(paragraph text.Paragraph, minSize float64, drawCtx *drawContext, st *style) placedText {
	paragraph.Exclusion = buildExclusion(drawCtx, st)
	block, fits := p.typesetter.FitParagraphCached(p.fitCache, paragraph, drawCtx.box.Size(), minSize)
	origin := scene.Point{X: drawCtx.box.X, Y: drawCtx.box.Y + (drawCtx.box.H-block.Height)*getAlignFraction(st.valign, 0)}
	return placedText{block: block, fits: fits, nodes: block.Nodes(origin), ink: block.Ink().Translate(origin)}
}

func (w *textLayer) drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	spans := w.evalSpans(p, l, drawCtx.scope)
	if spans == nil {
		return out
	}
	st, location := applyAnchorAlignment(l, drawCtx.style), locateLongestSpan(spans)
	spans = w.applyTypography(p, l, spans, &st)
	paragraph := p.buildParagraph(spans, st)
	minFontSize := min(st.minSize, paragraph.Size)
	var placed placedText
	bend := w.resolveBender(p, l, drawCtx, &st)
	if bend != nil {
		placed = p.fitCurvedText(paragraph, minFontSize, bend)
	} else {
		placed = p.fitStraightText(paragraph, minFontSize, drawCtx, &st)
	}
	block := placed.block
	if len(block.Missing) > 0 {
		// Report only the first missing character, so an unsupported script gives one diagnostic per text.
		firstMissing := block.Missing[0]
		location := diag.OffsetLocation(spans[firstMissing.Run].Location, firstMissing.Offset)
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: NewMissingCharacterError(firstMissing.Rune, location), causeLocation: l.location, groupKey: missingCharacterGroup})
		return out
	}
	if !placed.fits {
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{causeLocation: l.location, Diagnostic: diag.Errorf(diag.CodeTextOverflow, location,
			"this text doesn't fit its box, even at %s pt", units.FormatLength(minFontSize/units.Point)).WithHint(getOverflowHint(l, block, drawCtx.box.Size(), bend != nil))})
		return out
	}
	p.sizeGroups.recordFontSize(st.sizeGroup, groupMember{l, drawCtx.scope.Item}, block.Size)
	_, halo := p.adjustTextColors(drawCtx)
	record := drawRecord{kind: textRecord, nodes: placed.nodes, item: drawCtx.scope.Item, textLocation: location, isCurvedText: bend != nil}
	record.color, record.halo = getContrastColors(paragraph.Runs, halo)
	record.isLargeText = block.Size >= 14*units.Point || st.bold && block.Size >= 11*units.Point
	if block.Size < st.size-toleranceMM {
		record.shrunkText = &scene.ShrunkText{Source: w.source, Location: l.location, DeclaredSize: st.size, Size: block.Size, Group: st.sizeGroup}
		if st.sizeGroup != "" {
			record.shrunkText.IsLimitedByGroup = !p.sizeGroups.isLimitingText(st.sizeGroup, groupMember{l, drawCtx.scope.Item})
		}
	}
	p.addDrawRecord(l, drawCtx, record, placed.ink)
	if out = append(p.appendHalo(out, placed.nodes, halo, st.haloWidth), placed.nodes...); placed.searchText != nil {
		out = append(out, placed.searchText)
	}
	return out
}

func getOverflowHint(l *layer, block *text.Block, box scene.Size, isCurved bool) string {
	hint := "it needs " + units.FormatLength(block.Height) + " mm of height"
	if isCurved {
		return "it is " + units.FormatLength(block.Width) + " mm long, and curved text doesn't wrap: shorten it, enlarge the box or the curve, or lower min_font_size"
	} else if block.TooWide {
		hint = "its longest word needs " + units.FormatLength(block.Width) + " mm of width"
	}
	advice := ": shorten it, enlarge the box, or lower min_font_size"
	if l.location == nil {
		advice = ": shorten it, or give the component a larger size or a template of its own"
	}
	return hint + ", and the box is " + box.Text() + advice
}

// applyAnchorAlignment defaults to right or bottom alignment if l sets only that edge on the axis.
func applyAnchorAlignment(l *layer, st style) style {
	if s := l.box.spans[horizontal]; st.align == "" && s.endMargin != nil && s.startMargin == nil && s.size == nil {
		st.align = "right"
	}
	if s := l.box.spans[vertical]; st.valign == "" && s.endMargin != nil && s.startMargin == nil && s.size == nil {
		st.valign = "bottom"
	}
	return st
}

// appendHalo strokes the outlines of nodes in color. The caller draws nodes on top.
func (p *faceRenderer) appendHalo(out, nodes []scene.Node, color scene.Color, width float64) []scene.Node {
	if color.A == 0 || width == 0 {
		return out
	}
	var builder scene.PathBuilder
	geom.VisitOutlines(nodes, scene.Identity, func(path *scene.Path, m scene.Matrix) { builder.AppendPath(path.Transform(m)) })
	stroke := &scene.Stroke{Paint: scene.NewSolidPaint(color), Width: 2 * width, Join: scene.RoundJoin, Cap: scene.RoundCap}
	return append(out, &scene.Shape{Path: builder.Path(), Stroke: stroke})
}
