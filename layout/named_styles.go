package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/components/schema"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/asset/csscolor"
	"punchboard/layout/text"
	"punchboard/layout/text/hyphenation"
)

// textSettings holds the game-wide inputs of text layout.
type textSettings struct {
	language    string                 // a lower-case tag, such as "en" or "pt-br"
	namedStyles map[string]*styleAttrs // keyed by lower-case name
	glossary    *markup.Glossary       // nil if the game has none
	keywords    []*markup.Keyword
	sizeGroups  sizeGroups
}

// compileTextSettings compiles game.language, [styles] and the glossary.
func (e *Engine) compileTextSettings() {
	e.language, e.namedStyles = e.Game.Language(), map[string]*styleAttrs{}
	styles := e.Game.StyleTree()
	for _, name := range styles.Keys() {
		lowerCase := strings.ToLower(name)
		if slices.Contains(markup.StandardTags, lowerCase) || e.namedStyles[lowerCase] != nil {
			e.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateName, styles.KeyLocation(name), "there is already a tag <%s>", lowerCase).WithHint("give this style another name"))
			continue
		}
		e.runCompiler(components.CompileScope{}, func(c *compiler) {
			attrs := c.compileStyle(styles.Get(name).RemoveKey("style"))
			e.namedStyles[lowerCase] = &attrs
		})
	}
	e.loadGlossary()
}

func (e *Engine) findNamedStyle(name string, location diag.Location) (*styleAttrs, *diag.Diagnostic) {
	if attrs := e.namedStyles[strings.ToLower(name)]; attrs != nil {
		return attrs, nil
	}
	return nil, diag.Errorf(diag.CodeUnknownName, location, "unknown style %q", name).
		WithHint("add it as [styles." + name + "]").WithHint(diag.SuggestName(name, e.Game.StyleTree().Keys()))
}

func (p *faceRenderer) applyNamedStyle(attrs *styleAttrs, st style) style {
	p.inputHash.writeDigest(attrs.digest)
	return attrs.applyTo(p, components.Scope{}, st)
}

// applyTags returns st with tags applied, outermost first.
func (p *faceRenderer) applyTags(tags *markup.Tag, st style) style {
	if tags == nil {
		return st
	}
	st = p.applyTags(tags.Outer, st)
	p.inputHash.writeText(tags.Name)
	switch tags.Name {
	case "u":
		st.underline = true
	case "s":
		st.strikethrough = true
	case "sup":
		st.script = text.Superscript
	case "sub":
		st.script = text.Subscript
	default:
		if attrs := p.namedStyles[tags.Name]; attrs != nil {
			return p.applyNamedStyle(attrs, st)
		}
		st.color, _ = csscolor.Parse(tags.Name)
	}
	return st
}

// ParseTags applies the tags in spans. It returns a warning for each pair whose name resembles that of a style.
func (e *Engine) ParseTags(spans []markup.Span) (styled []markup.Span, warnings []*diag.Diagnostic) {
	styled = markup.ApplyTags(spans, func(name string, location diag.Location) bool {
		if e.namedStyles[name] != nil {
			return true
		}
		if hint := diag.SuggestName(name, e.Game.StyleTree().Keys()); hint != "" {
			warnings = append(warnings, diag.Warnf(diag.CodeUnknownName, location, "there is no style %q, so <%[1]s> prints as typed", name).WithHint(hint))
		}
		return false
	})
	return styled, warnings
}

// An InlineStyle is the effect of tags on text outside templates. A zero field keeps the surrounding value.
type InlineStyle struct {
	Family                  *fonts.Family
	Color                   scene.Color
	Bold, Italic, Uppercase bool
	Run                     *text.Style
}

// ResolveTags returns the style of tags in text of fontSize millimetres.
func (e *Engine) ResolveTags(tags *markup.Tag, fontSize float64) InlineStyle {
	base := defaultStyle
	base.color, base.size = scene.Color{}, fontSize
	p := &faceRenderer{Engine: e}
	st := p.applyTags(tags, base)
	for _, pending := range p.pendingDiagnostics {
		e.diagnostics.AddDiagnostics(pending.Diagnostic)
	}
	if st.family != nil {
		st.family.GetFace(st.bold, st.italic) // registers the face for the credits
	}
	if e.options.InkSaver && st.color.A > 0 {
		st.color = darkenForContrast(st.color)
	}
	return InlineStyle{Family: st.family, Color: st.color, Bold: st.bold, Italic: st.italic, Uppercase: st.isUppercase, Run: buildRunStyle(&st, &base)}
}

// GetHyphenator returns the patterns of the game's language, or nil if there are none.
func (e *Engine) GetHyphenator() text.Hyphenator {
	if patterns := hyphenation.Find(e.language); patterns != nil {
		return patterns
	}
	return nil
}

// CheckHyphenation returns a warning at location if the game's language has no hyphenation patterns.
func (e *Engine) CheckHyphenation(location diag.Location) *diag.Diagnostic {
	if e.GetHyphenator() != nil {
		return nil
	}
	return diag.Warnf(diag.CodeIneffectiveKey, location, "hyphenate does nothing in the language %q", e.language).
		WithHint("there are patterns for " + schema.JoinWithAnd(hyphenation.ListLanguages()) + "; in other languages, type soft hyphens (U+00AD)")
}
