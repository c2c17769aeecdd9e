package manuscript

import (
	"sort"
	"strings"

	"punchboard/components"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A statement is a source line, or an @if or @each with its body.
type statement struct {
	sourceSpan                   // the line, or the expression
	masked                []byte // nil for @if and @each
	keyword               string
	body, elseBody        []*statement
	hasElse, isMarkedUsed bool
}

var (
	controlPattern     = cache.CompileRegexpLazily(`^[ \t>]*@(if|else|end|each)(?:[ \t(]|$)`)
	fencePattern       = cache.CompileRegexpLazily("^[ \t>]*(?:[-*+] +|\\d+[.)] +)?(```+|~~~+)([^`]*)$")
	footnotePattern    = cache.CompileRegexpLazily(`^ *\[\^[^\]\s]+\]:`)
	deepNestingPattern = cache.CompileRegexpLazily(`^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){65}[^a-zA-Z]*[a-zA-Z]`)
)

// parseStatements splits the source into lines and nests them under @if and @each.
func (r *reader) parseStatements() []*statement {
	text, stack, openFence := r.source.Text, []*statement{{}}, ""
	for start := 0; start < len(text); {
		line, _, _ := strings.Cut(text[start:], "\n")
		s, top := &statement{sourceSpan: r.newSourceSpan(start, start+len(line))}, stack[len(stack)-1]
		var keyword []string
		var isFenced bool
		openFence, isFenced = trackFence(openFence, line)
		if strings.Contains(line, "@") {
			keyword = controlPattern().FindStringSubmatch(line)
		}
		switch {
		case isFenced:
			s.masked = []byte(line)
		case keyword != nil:
			s.keyword, s.sourceSpan = keyword[1], s.sliceFrom(strings.Index(line, "@")+1+len(keyword[1]))
			stack = r.updateBlockStack(stack, s, diag.OffsetLocation(r.source, start+strings.Index(line, "@")))
		case len(line) > limits.MaxNestingDepth && deepNestingPattern().MatchString(line):
			r.reportNestingLimit(s.getLocation())
		case strings.Contains(line, "[^") && footnotePattern().MatchString(line):
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, s.getLocation(), "a rulebook can't draw footnotes").WithHint("make it a call-out, by starting its line with >"))
		default:
			s.masked = r.maskLine(start, start+len(line))
			s.sourceSpan = r.newSourceSpan(start, start+len(s.masked))
		}
		if s.keyword == "" || s.keyword == "if" || s.keyword == "each" {
			if top.hasElse {
				top.elseBody = append(top.elseBody, s)
			} else {
				top.body = append(top.body, s)
			}
		}
		start += max(len(line), len(s.masked)) + 1
	}
	for _, s := range stack[1:] {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, s.getLocation(), "this @%s has no @end", s.keyword).WithHint("put @end on a line of its own, after the last line that it governs"))
	}
	return stack[0].body
}

func (r *reader) reportNestingLimit(location diag.Location) {
	if !r.isLimitExceeded {
		r.isLimitExceeded = true
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, location, "this is nested more than %d deep, which is the limit", limits.MaxNestingDepth))
	}
}

// updateBlockStack applies control statement s to the stack of open blocks.
func (r *reader) updateBlockStack(stack []*statement, s *statement, location diag.Location) []*statement {
	top := stack[len(stack)-1]
	switch {
	case s.keyword == "if" || s.keyword == "each":
		if len(stack) > limits.MaxNestingDepth {
			r.reportNestingLimit(location)
		}
		return append(stack, s)
	case s.keyword == "else" && (top.keyword != "if" || top.hasElse):
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, location, "this @else belongs to no @if"))
	case len(stack) == 1:
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, location, "this @end belongs to no @if or @each"))
	case s.keyword == "else":
		top.hasElse = true
	default:
		stack = stack[:len(stack)-1]
	}
	if s.text != "" {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, s.getLocation(), "nothing may follow @%s on its line", s.keyword).WithHint("start a new line here"))
	}
	return stack
}

// An expandedSource holds the masked lines after @if and @each expansion. It is goldmark's input.
type expandedSource struct {
	text  []byte
	lines []expandedLine
}

type expandedLine struct {
	start     int // byte offset in the expanded source
	statement *statement
	scope     scope
}

// mapToSource returns the line that contains offset, and the corresponding source offset.
func (d *expandedSource) mapToSource(offset int) (*expandedLine, int) {
	line := &d.lines[sort.Search(len(d.lines), func(i int) bool { return d.lines[i].start > offset })-1]
	return line, line.statement.start + min(offset-line.start, len(line.statement.text))
}

func (r *reader) expandStatements(statements []*statement, lineScope scope) {
	for _, s := range statements {
		if !r.consumeBudget(0, 0, s.getLocation()) {
			return
		}
		if s.keyword == "" {
			r.recordUnits(s.sourceSpan)
			r.expanded.lines = append(r.expanded.lines, expandedLine{len(r.expanded.text), s, lineScope})
			r.expanded.text = append(append(r.expanded.text, s.masked...), '\n')
			continue
		}
		value, ok := r.evaluateArgument(s, lineScope)
		switch {
		case !ok:
		case s.keyword == "each":
			entries := r.listEntries(value, s.getLocation())
			for i, entry := range entries {
				r.expandStatements(s.body, lineScope.bindEntry(entry, i))
			}
			if len(entries) == 0 {
				r.markReferencesUsed(s.body)
			}
		case value.IsTruthy():
			r.expandStatements(s.body, lineScope)
			r.markReferencesUsed(s.elseBody)
		default:
			r.markReferencesUsed(s.body)
			r.expandStatements(s.elseBody, lineScope)
		}
	}
}

func (r *reader) evaluateArgument(s *statement, lineScope scope) (components.Value, bool) {
	if s.text == "" {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, s.getLocation(), "@%s needs an expression after it", s.keyword))
		return components.Value{}, false
	}
	value, ok := r.evaluateExpression(s.sourceSpan, lineScope)
	if diagnostic := components.CheckCondition(value, s.getLocation()); diagnostic != nil && s.keyword != "each" {
		r.diagnostics.AddDiagnostics(diagnostic)
		return value, false
	}
	return value, ok
}

// listEntries returns the entries of a list or, like a layer's repeat, 1 to n for a number n.
func (r *reader) listEntries(value components.Value, location diag.Location) []components.Value {
	count, _ := value.Number()
	if value.Kind() != components.Number {
		count = float64(len(value.List()))
	}
	if !r.consumeBudget(int(min(max(count, 1), limits.MaxRulebookEntries+1)), 0, location) {
		return nil
	}
	if value.Kind() != components.Number {
		return value.List()
	}
	var numbers []components.Value
	for n := 1.0; n <= count; n++ {
		numbers = append(numbers, components.NumberValue(n))
	}
	return numbers
}

var identifierPattern = cache.CompileRegexpLazily(`[\pL_][\pL\pN_-]*`)

// markReferencesUsed marks the values and templates named in skipped statements as used. It reports no errors, because those
// names may exist only in a variant.
func (r *reader) markReferencesUsed(statements []*statement) {
	for _, s := range statements {
		if s.isMarkedUsed {
			continue
		}
		s.isMarkedUsed = true
		for _, name := range identifierPattern().FindAllString(s.text, -1) {
			r.MarkTemplateUsed(name)
			for part := range strings.SplitSeq(name, "-") {
				r.evaluator.MarkValueUsed(part)
			}
		}
		r.markReferencesUsed(s.body)
		r.markReferencesUsed(s.elseBody)
	}
}
