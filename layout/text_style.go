package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// A typography holds the inherited text properties that most templates leave unset.
type typography struct {
	features, sizeGroup                 string
	outlineWidth, paragraphGap          units.Length // a fraction is of the font size
	obstacles                           *obstacle
	outline                             scene.Color
	script                              text.Script
	smallCaps, underline, strikethrough bool
	hasLists, smartQuotes, hyphenate    bool
	hasReminders, ignoresKeywords       bool
}

var defaultTypography = typography{outlineWidth: units.Length{Fraction: 0.04}}

type typographyAttrs struct {
	features                            []*attr[string]
	sizeGroup                           *attr[string]
	outline                             *attr[scene.Color]
	outlineWidth, paragraphGap          *lengthAttr
	smallCaps, underline, strikethrough *boolAttr
	superscript, subscript              *boolAttr
	lists, smartQuotes, hyphenate       *boolAttr
	reminders, keywords                 *boolAttr
	hasFeatures                         bool
}

// compileTypography returns nil if n has none of the keys.
func (c *compiler) compileTypography(n *tomltree.Node) *typographyAttrs {
	if !slices.ContainsFunc(schema.TypographyKeys, func(key schema.Key) bool { return n.Get(key.Name) != nil }) {
		return nil
	}
	if hyphenate := n.Get("hyphenate"); hyphenate != nil && hyphenate.Text() != "false" {
		c.diagnostics.AddDiagnostics(c.CheckHyphenation(hyphenate))
	}
	if reminders := n.Get("reminders"); reminders != nil && reminders.Text() != "false" && c.Game.TextTree().Get("keywords") == nil {
		c.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeIneffectiveKey, n.KeyLocation("reminders"), "reminders does nothing without a glossary").WithHint(MissingGlossaryHint))
	}
	return &typographyAttrs{
		features: compileAttrs(c, n.Get("features"), parseFeatures), hasFeatures: n.Get("features") != nil,
		sizeGroup:     compileAttr(c, n.Get("font_size_group"), parseText),
		outline:       compileAttr(c, n.Get("outline"), c.ParseColor),
		outlineWidth:  compileAttr(c, n.Get("outline_width"), parseExtent),
		paragraphGap:  compileAttr(c, n.Get("paragraph_gap"), parseExtent),
		smallCaps:     c.compileBool(n.Get("small_caps")),
		underline:     c.compileBool(n.Get("underline")),
		strikethrough: c.compileBool(n.Get("strikethrough")),
		superscript:   c.compileBool(n.Get("superscript")),
		subscript:     c.compileBool(n.Get("subscript")),
		lists:         c.compileBool(n.Get("lists")),
		smartQuotes:   c.compileBool(n.Get("smart_quotes")),
		hyphenate:     c.compileBool(n.Get("hyphenate")),
		reminders:     c.compileBool(n.Get("reminders")),
		keywords:      c.compileBool(n.Get("keywords")),
	}
}

func parseFeatures(list string, location diag.Location) (string, *diag.Diagnostic) {
	names := strings.Fields(strings.ReplaceAll(list, ",", " "))
	for _, name := range names {
		if !text.IsFeature(name) {
			return "", diag.Errorf(diag.CodeInvalidValue, location, "%q is not an OpenType feature", name).WithHint(`give its four-letter tag, such as "onum", or "-liga" to turn one off`)
		}
	}
	return strings.Join(names, " "), nil
}

func (a *typographyAttrs) applyTo(p *faceRenderer, s components.Scope, t typography) typography {
	if a.hasFeatures {
		t.features = ""
		for _, feature := range a.features {
			t.features += feature.resolveOrDefault(p, s, "") + " "
		}
	}
	t.sizeGroup, t.outline = a.sizeGroup.resolveOrDefault(p, s, t.sizeGroup), a.outline.resolveOrDefault(p, s, t.outline)
	t.outlineWidth, t.paragraphGap = a.outlineWidth.resolveOrDefault(p, s, t.outlineWidth), a.paragraphGap.resolveOrDefault(p, s, t.paragraphGap)
	t.smallCaps, t.underline = a.smallCaps.resolveOrDefault(p, s, t.smallCaps), a.underline.resolveOrDefault(p, s, t.underline)
	t.strikethrough, t.hasLists = a.strikethrough.resolveOrDefault(p, s, t.strikethrough), a.lists.resolveOrDefault(p, s, t.hasLists)
	t.smartQuotes, t.hyphenate = a.smartQuotes.resolveOrDefault(p, s, t.smartQuotes), a.hyphenate.resolveOrDefault(p, s, t.hyphenate)
	t.hasReminders, t.ignoresKeywords = a.reminders.resolveOrDefault(p, s, t.hasReminders), !a.keywords.resolveOrDefault(p, s, !t.ignoresKeywords)
	isSuperscript := a.superscript.resolveOrDefault(p, s, t.script == text.Superscript && a.subscript == nil)
	switch isSubscript := a.subscript.resolveOrDefault(p, s, t.script == text.Subscript); {
	case isSuperscript:
		t.script = text.Superscript
	case isSubscript:
		t.script = text.Subscript
	default:
		t.script = text.Baseline
	}
	return t
}

// buildRunStyle returns how st differs from the style of its paragraph, or nil if it is plain.
func buildRunStyle(st, paragraph *style) *text.Style {
	t := &st.typography
	result := text.Style{
		ExtraTracking: st.tracking - paragraph.tracking, Features: t.features, Script: t.script,
		SmallCaps: t.smallCaps, Underline: t.underline, Strikethrough: t.strikethrough,
	}
	if st.size != paragraph.size {
		result.Scale = st.size / paragraph.size
	}
	if t.outline.A > 0 {
		result.Outline = text.Stroke{Color: t.outline, Width: t.outlineWidth.ResolveAgainst(st.size)}
	}
	if st.halo != paragraph.halo || st.haloWidth != paragraph.haloWidth {
		result.Halo = text.Stroke{Color: st.halo, Width: st.haloWidth}
	}
	if result == (text.Style{}) {
		return nil
	}
	return new(result)
}
