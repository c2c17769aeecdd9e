package svgin

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/layout/asset/csscolor"
)

type declaration struct {
	name, value string
	important   bool
}

type rule struct {
	selector     selector
	declarations []declaration
	order        int
}

// A styleSheet indexes rules by the id, class or tag of their subject.
type styleSheet struct {
	rules     map[string][]*rule
	ruleCount int
}

var (
	cssVariable          = cache.CompileRegexpLazily(`var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)`)
	fontShorthandPattern = cache.CompileRegexpLazily(`^((?:[a-z-]+\s+|\d00\s+)*)([\d.]+(?:[a-z]+|%))(?:\s*/\s*(\S+))?\s+(.+)$`)
)

// nonInheritedProperties holds the initial values of the properties that take their parent's value only by the keyword inherit.
var nonInheritedProperties = map[string]string{
	"overflow": "visible", "opacity": "", "stop-color": "", "stop-opacity": "", "flood-color": "", "flood-opacity": "", "lighting-color": "",
	"clip-path": "", "mask": "", "filter": "", "mix-blend-mode": "", "isolation": "", "mask-type": "",
}

// applyStyles cascades style sheets and style attributes into the elements' attributes.
func (r *reader) applyStyles(elements []*element) {
	styles := styleSheet{rules: map[string][]*rule{}}
	for _, e := range elements {
		if e.name == "style" {
			var css strings.Builder
			for _, child := range e.children {
				css.WriteString(child.text)
			}
			r.readSheet(e, &styles, r.tokenizeCSS(e, css.String()))
		}
	}
	matched := make([][]*rule, len(elements))
	for i, e := range elements { // match first, because selectors test the original attributes
		matched[i] = r.findMatchingRules(e, styles)
	}
	for i, e := range elements {
		rules := append(matched[i], &rule{declarations: readDeclarations(r.tokenizeCSS(e, e.attrs["style"]))})
		for _, important := range []bool{false, true} {
			for _, rule := range rules {
				for _, d := range rule.declarations {
					if d.important == important && r.consumeBudget(e, 0, 2*stepCost+len(d.value)) {
						e.applyDeclaration(d.name, d.value)
					}
				}
			}
		}
		delete(e.attrs, "style")
		for name, value := range e.attrs {
			if strings.Contains(value, "var(") && !strings.HasPrefix(name, "--") {
				e.attrs[name] = r.substituteVariables(e, value)
			}
			if initial, ok := nonInheritedProperties[name]; ok && value == "inherit" && e.parent != nil {
				e.attrs[name] = cmp.Or(e.parent.attrs[name], initial)
			}
			if name != "d" && name != "points" && e.name != "image" {
				e.drawCost += len(name) + len(e.attrs[name])
			}
		}
	}
}

func (r *reader) readSheet(source *element, styles *styleSheet, tokens cssTokens) {
	for len(tokens) > 0 && r.fatalError == nil {
		prelude, body, rest := tokens.cutRule()
		tokens = rest
		r.consumeBudget(source, 1, 0)
		switch {
		case prelude == "@media screen" || prelude == "@media all":
			if r.enterReference(source, &element{}) {
				r.readSheet(source, styles, body)
				r.depth--
			}
		case strings.HasPrefix(prelude, "@media") && !strings.Contains(prelude, "dark") && !strings.Contains(prelude, "motion"),
			strings.HasPrefix(prelude, "@import") && !strings.Contains(prelude, "font"),
			strings.HasPrefix(prelude, "@supports"), strings.HasPrefix(prelude, "@layer"):
			r.warnInvalidValue(source, "CSS rule", prelude)
		case strings.HasPrefix(prelude, "@keyframes"):
			r.warnAnimation(source)
		case !strings.HasPrefix(prelude, "@") && len(body) > 0:
			r.addRules(source, styles, prelude, readDeclarations(body))
		}
	}
}

func (r *reader) warnAnimation(source *element) {
	r.reportOnce(source, diag.Warnf(diag.CodeSVGUnsupported, source, "this SVG is animated, and prints as it is before the animation starts").
		WithHint("export the frame that you want as a still image"))
}

func (r *reader) addRules(source *element, styles *styleSheet, selectors string, declarations []declaration) {
	for text := range strings.SplitSeq(selectors, ",") {
		if !r.consumeBudget(source, 1, 0) {
			return
		}
		parsed, ok := readSelector(strings.TrimSpace(text))
		if !ok {
			r.warnInvalidValue(source, "CSS selector", strings.TrimSpace(text))
			continue
		}
		styles.ruleCount++
		styles.rules[parsed.getIndexKey()] = append(styles.rules[parsed.getIndexKey()], &rule{parsed, declarations, styles.ruleCount})
	}
}

// findMatchingRules returns the rules that match e, in ascending priority.
func (r *reader) findMatchingRules(e *element, styles styleSheet) []*rule {
	if styles.ruleCount == 0 {
		return nil
	}
	keys := []string{"", e.name, "#" + e.attrs["id"]}
	for class := range strings.FieldsSeq(e.attrs["class"]) {
		keys = append(keys, "."+class)
	}
	var found []*rule
	for _, key := range keys {
		for _, rule := range styles.rules[key] {
			if r.fatalError != nil {
				return nil
			}
			if r.matchesSelector(rule.selector.compounds, e) {
				found = append(found, rule)
			}
		}
	}
	slices.SortFunc(found, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.selector.specificity, b.selector.specificity), cmp.Compare(a.order, b.order))
	})
	return found
}

func readDeclarations(tokens cssTokens) []declaration {
	var result []declaration
	for len(tokens) > 0 {
		name, value, rest := tokens.cutDeclaration()
		tokens = rest
		value, important := strings.CutSuffix(value, "!important")
		if value = strings.TrimSpace(value); value != "" {
			if !strings.HasPrefix(name, "--") {
				name = strings.ToLower(name)
			}
			result = append(result, declaration{name, value, important})
		}
	}
	return result
}

func (e *element) applyDeclaration(name, value string) {
	switch name {
	case "id", "class", "href", "style", "x", "y", "width", "height", "offset", "rotate":
		return // as CSS properties, these target the embedding web page
	case "marker":
		e.attrs["marker-start"], e.attrs["marker-mid"], e.attrs["marker-end"] = value, value, value
		return
	case "font":
		e.applyFontShorthand(value)
		return
	case "fill", "stroke", "stop-color", "color":
		// Figma follows each sRGB colour with a wide-gamut one; keep the sRGB fallback.
		function, _, isFunction := strings.Cut(value, "(")
		if isFunction && function != "url" && function != "var" && e.attrs[name] != "" {
			if _, ok := csscolor.Parse(value); !ok {
				return
			}
		}
	}
	e.attrs[name] = value
}

func (e *element) applyFontShorthand(shorthand string) {
	parts := fontShorthandPattern().FindStringSubmatch(shorthand)
	if parts == nil {
		return
	}
	for _, name := range []string{"font-style", "font-weight", "font-stretch", "font-variant", "font-kerning", "font-feature-settings", "font-variation-settings"} {
		e.attrs[name] = "normal"
	}
	e.attrs["font-size"], e.attrs["line-height"], e.attrs["font-family"] = parts[2], cmp.Or(parts[3], "normal"), parts[4]
	for word := range strings.FieldsSeq(parts[1]) {
		if word == "italic" || word == "oblique" {
			e.attrs["font-style"] = word
		} else if word == "small-caps" {
			e.attrs["font-variant"] = word
		} else if word != "normal" && namedStretches[word] != "" {
			e.attrs["font-stretch"] = word
		} else if word != "normal" {
			e.attrs["font-weight"] = word
		}
	}
}

// substituteVariables replaces each var(--name, fallback) in value.
func (r *reader) substituteVariables(e *element, value string) string {
	return cssVariable().ReplaceAllStringFunc(value, func(use string) string {
		parts := cssVariable().FindStringSubmatch(use)
		for ancestor := e; ancestor != nil; ancestor = ancestor.parent {
			if defined, ok := ancestor.attrs[parts[1]]; ok && r.consumeBudget(e, 1, len(defined)) {
				return defined
			}
		}
		return cmp.Or(strings.TrimSpace(parts[2]), use)
	})
}
