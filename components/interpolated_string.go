package components

import (
	"slices"
	"strings"
	"sync"

	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// An InterpolatedString is compiled text that may contain {expression} placeholders.
type InterpolatedString struct {
	text         string
	location     diag.Location
	placeholders []placeholder
	segments     func() []segment

	evaluator    *Evaluator
	compileScope CompileScope
	isCell       bool
	translated   *InterpolatedString // Set only by a print evaluator's CompileString.
}

type placeholder struct {
	start, end   int
	expr         *Expr
	alternatives []*Field // See listAlternativeFields.
}

// A segment is a single-style range of an InterpolatedString: literal text, one placeholder, or an icon whose name may contain
// placeholders.
type segment struct {
	markup.Token
	location         diag.Location
	placeholderIndex int // The index into placeholders, or -1.
}

// CompileString compiles text, which starts at location.
func (e *Evaluator) CompileString(text string, location diag.Location, compileScope CompileScope) (*InterpolatedString, *diag.Diagnostic) {
	p, diagnostic := e.compileString(text, location, compileScope, false)
	if diagnostic == nil && e.isLocalizing() {
		if p.translated, diagnostic = e.compileTranslation(p); diagnostic != nil {
			return nil, diagnostic
		}
	}
	return p, diagnostic
}

// compileString reports every invalid {…} in text. If isCell is set, unclosed braces and braces around a literal or an
// undefined symbol are literal text.
func (e *Evaluator) compileString(text string, location diag.Location, compileScope CompileScope, isCell bool) (*InterpolatedString, *diag.Diagnostic) {
	p := &InterpolatedString{text: text, location: location, evaluator: e, compileScope: compileScope, isCell: isCell}
	p.segments = sync.OnceValue(p.parseSegments)
	var joinedError *diag.Diagnostic
	for start, end := range markup.FindBraces(text) {
		if end == 0 {
			if !isCell {
				joinedError = diag.Join(joinedError, diag.Errorf(diag.CodeExpressionSyntax, diag.OffsetLocation(location, start), "this { is never closed").WithHint(`a brace that should print is written \{`))
			}
			break
		}
		inner := text[start+1 : end-1]
		if isCell && (isNumberOrEmpty(inner) || compileScope.Collection != nil && (isLiteralBrace(inner) || compileScope.Collection.isUndefinedSymbol(inner))) {
			continue
		}
		expr, diagnostic := e.CompileExpr(inner, diag.OffsetLocation(location, start+1), compileScope)
		if diagnostic == nil {
			p.placeholders = append(p.placeholders, placeholder{start, end, expr, listAlternativeFields(expr.tree, compileScope)})
			continue
		}
		if isCell && (!strings.HasPrefix(diagnostic.Hint, "did you mean") || len(inner) <= 2) { // A symbol such as {T} is not a typo of a short name.
			diagnostic = diagnostic.WithHint(getBraceHint(compileScope.Collection))
		}
		if joinedError = diag.Join(joinedError, diagnostic); joinedError.IsFull() {
			break
		}
	}
	if joinedError != nil {
		return nil, joinedError
	}
	return p, nil
}

// IsConstant reports whether p has no placeholders.
func (p *InterpolatedString) IsConstant() bool { return len(p.placeholders) == 0 }

// ReadsItem reports whether any placeholder depends on Scope.Item.
func (p *InterpolatedString) ReadsItem() bool {
	return slices.ContainsFunc(p.placeholders, func(h placeholder) bool { return h.expr.readsItem }) || p.translated != nil && p.translated.ReadsItem()
}

// Locals returns the local names that the placeholders read.
func (p *InterpolatedString) Locals() (names []string) {
	for _, h := range p.placeholders {
		names = append(names, h.expr.locals...)
	}
	if p.translated != nil {
		return append(names, p.translated.Locals()...)
	}
	return names
}

// HasBlank reports whether any placeholder evaluates to a blank in scope.
func (p *InterpolatedString) HasBlank(scope Scope) bool {
	return slices.ContainsFunc(p.placeholders, func(h placeholder) bool {
		v, diagnostic := h.expr.EvalValue(scope)
		return diagnostic == nil && v.IsBlank()
	})
}

func (p *InterpolatedString) evalPlaceholders(scope Scope) ([]Value, *diag.Diagnostic) {
	values, size := make([]Value, len(p.placeholders)), 0
	var joinedError *diag.Diagnostic
	for i, h := range p.placeholders {
		var diagnostic *diag.Diagnostic
		if values[i], diagnostic = h.expr.EvalValue(scope); diagnostic != nil {
			if joinedError = diag.Join(joinedError, diagnostic); joinedError.IsFull() {
				break
			}
		}
		if size += values[i].computeReadCost(limits.MaxExpressionSteps); size > limits.MaxCellBytes {
			return nil, diag.Errorf(diag.CodeLimitExceeded, h.expr.location, "this gives more text or entries than the limit of %d", limits.MaxCellBytes)
		}
	}
	return values, joinedError
}

// EvalValue interpolates p in scope. If p is a single placeholder, it returns that value, of any Kind.
func (p *InterpolatedString) EvalValue(scope Scope) (Value, *diag.Diagnostic) {
	values, diagnostic := p.evalPlaceholders(scope)
	if diagnostic != nil {
		return Value{}, diagnostic
	}
	if len(p.placeholders) == 1 && p.placeholders[0].start == 0 && p.placeholders[0].end == len(p.text) {
		return values[0], nil
	}
	v := TextValue(p.substituteRange(0, len(p.text), values)).withLocation(p.location)
	if v.kind == Text {
		v.payload = &valuePayload{interpolated: p, list: values}
		if p.evaluator.Game.Catalog != nil {
			v.payload.localize = p.newLocalizer(scope)
		}
	}
	if i := slices.IndexFunc(values, func(v Value) bool { return v.location != nil }); i >= 0 && p.ReadsItem() {
		v.location = values[i].location // An error, such as a wrong file name, more likely originates in the cell than in the template.
	}
	return v, nil
}

var braceUnescaper = strings.NewReplacer(`\{`, "{", `\}`, "}")

func (p *InterpolatedString) substituteRange(start, end int, values []Value) string {
	var text strings.Builder
	for i, h := range p.placeholders {
		if h.start >= start && h.end <= end {
			text.WriteString(unescapeBraces(p.text[start:h.start]))
			text.WriteString(values[i].Text())
			start = h.end
		}
	}
	text.WriteString(unescapeBraces(p.text[start:end]))
	return text.String()
}

// parseSegments parses the markup of p's literal text. Placeholder values are parsed separately, so delimiters never match
// across them.
func (p *InterpolatedString) parseSegments() []segment {
	masked := []byte(p.text)
	for _, h := range p.placeholders {
		for i := h.start; i < h.end; i++ {
			masked[i] = markup.PlaceholderMask
		}
	}
	var segments []segment
	addSegment := func(s markup.Token, start, end, placeholderIndex int) {
		if s.Start, s.End = start, end; end > start {
			segments = append(segments, segment{s, diag.OffsetLocation(p.location, start), placeholderIndex})
		}
	}
	next := 0
	for _, s := range markup.Parse(string(masked)) {
		start := s.Start
		for ; next < len(p.placeholders) && p.placeholders[next].end <= s.End; next++ {
			if h := p.placeholders[next]; !s.Icon {
				addSegment(s, start, h.start, -1)
				addSegment(s, h.start, h.end, next)
				start = h.end
			}
		}
		addSegment(s, start, s.End, -1)
	}
	return segments
}

// EvalSpans interpolates p in scope, and parses the markup of its text and of its values. A print evaluator translates them.
func (p *InterpolatedString) EvalSpans(scope Scope) ([]markup.Span, *diag.Diagnostic) {
	if p.evaluator.isLocalizing() {
		v, diagnostic := p.evaluator.evalLocalized(p, p.translated, scope)
		if diagnostic != nil {
			return nil, diagnostic
		}
		return v.ParseMarkup()
	}
	values, diagnostic := p.evalPlaceholders(scope)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return p.appendSpans(nil, values, markup.Span{})
}

func (p *InterpolatedString) appendSpans(spans []markup.Span, values []Value, outer markup.Span) ([]markup.Span, *diag.Diagnostic) {
	for _, s := range p.segments() {
		span := s.InheritStyle(outer)
		span.Location = s.location
		switch {
		case s.placeholderIndex >= 0:
			var diagnostic *diag.Diagnostic
			if spans, diagnostic = values[s.placeholderIndex].appendSpans(spans, span); diagnostic != nil {
				return nil, diagnostic
			}
			continue
		case s.Icon:
			span.Icon = p.substituteRange(s.Start, s.End, values)
		default:
			span.Text = p.text[s.Start:s.End]
		}
		if span.Text != "" || span.Icon != "" {
			spans = append(spans, span)
		}
	}
	return spans, nil
}

// ParseMarkup returns the styled spans of v's text.
func (v Value) ParseMarkup() ([]markup.Span, *diag.Diagnostic) {
	return v.appendSpans(nil, markup.Span{})
}

func (v Value) appendSpans(spans []markup.Span, outer markup.Span) ([]markup.Span, *diag.Diagnostic) {
	payload := v.getPayload()
	switch {
	case payload.err != nil:
		return nil, payload.err
	case payload.formatted != nil:
		return payload.formatted.appendSpans(spans, outer)
	case payload.interpolated != nil:
		return payload.interpolated.appendSpans(spans, payload.list, outer)
	case v.kind == Odds:
		return nil, diag.Errorf(diag.CodeTypeMismatch, outer.Location, "odds can't be printed as they are").WithHint("print mean(…), or percent(chance(…))")
	case v.kind == Text && payload.list != nil:
		for _, part := range payload.list {
			var diagnostic *diag.Diagnostic
			if spans, diagnostic = part.appendSpans(spans, outer); diagnostic != nil {
				return nil, diagnostic
			}
		}
		return spans, nil
	case v.location == nil:
		return markup.AppendSpans(spans, v.Text(), opaqueLocation{outer.Location}, outer), nil
	}
	return markup.AppendSpans(spans, v.Text(), v.location, outer), nil
}

// opaqueLocation wraps a location to disable offsets into it, since computed text does not match the source text.
type opaqueLocation struct{ location diag.Location }

func (p opaqueLocation) Position() diag.Position {
	if p.location == nil {
		return diag.Position{}
	}
	return p.location.Position()
}

func unescapeBraces(text string) string {
	if !strings.Contains(text, `\`) { // the replacer always copies
		return text
	}
	return braceUnescaper.Replace(text)
}
