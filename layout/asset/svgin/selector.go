package svgin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/limits"
)

type selector struct {
	compounds   []compoundSelector // from left to right
	specificity int
}

// A compoundSelector holds the conditions on one element, and its combinator with the previous compound.
type compoundSelector struct {
	combinator      byte // ' ', '>', '+' or '~'
	simpleSelectors []string
}

const (
	simpleSelectorSyntax = `\*|[#.]?(?:[\w-]|[^\x00-\x7f])+|\[[\w-]+(?:[~^$*]?=[^\]]*)?\]`
	pseudoClass          = `:(?:root|hover|focus|active|(?:first|last)-(?:child|of-type))\b|` +
		`:nth-(?:last-)?(?:child|of-type)\((?:odd|even|[\dn +-]+)\)|:not\((?:` + simpleSelectorSyntax + `)\)`
)

var selectorToken = cache.CompileRegexpLazily(`^(?:\s*[>+~]\s*|\s+|` + simpleSelectorSyntax + `|` + pseudoClass + `)`)

func readSelector(text string) (s selector, ok bool) {
	s.compounds = []compoundSelector{{}}
	for count := 0; text != ""; count++ {
		token := selectorToken().FindString(text)
		if token == "" || count > limits.MaxNestingDepth {
			return s, false
		}
		text = text[len(token):]
		switch prefix := (strings.Trim(strings.TrimPrefix(token, ":not("), " \t\r\n\f") + " ")[0]; prefix {
		case ' ', '>', '+', '~':
			s.compounds = append(s.compounds, compoundSelector{combinator: prefix})
			continue
		case '*':
		case '#':
			s.specificity += 1 << 16
		case '.', '[', ':':
			s.specificity += 1 << 8
		default:
			s.specificity++
		}
		last := &s.compounds[len(s.compounds)-1]
		last.simpleSelectors = append(last.simpleSelectors, token)
	}
	return s, true
}

// getIndexKey is an id, class or tag that the selector's subject must have, or "".
func (s selector) getIndexKey() string {
	for _, simpleSelector := range slices.Backward(s.compounds[len(s.compounds)-1].simpleSelectors) {
		if !strings.ContainsAny(simpleSelector[:1], ":[*") {
			return simpleSelector
		}
	}
	return ""
}

func (r *reader) matchesSelector(compounds []compoundSelector, e *element) bool {
	last, previous := compounds[len(compounds)-1], compounds[:len(compounds)-1]
	if !r.consumeBudget(e, 0, (1+len(last.simpleSelectors))*(stepCost+len(e.attrs["class"]))) {
		return false
	}
	for _, simpleSelector := range last.simpleSelectors {
		if !r.consumeBudget(e, 0, len(simpleSelector)) || !r.matchesSimpleSelector(e, simpleSelector) {
			return false
		}
	}
	if len(previous) == 0 {
		return true
	}
	for other := e; r.fatalError == nil; {
		if last.combinator == ' ' || last.combinator == '>' {
			other = other.parent
		} else {
			other = other.previous
		}
		if other != nil && r.matchesSelector(previous, other) {
			return true
		}
		if other == nil || last.combinator == '>' || last.combinator == '+' {
			break
		}
	}
	return false
}

func (r *reader) matchesSimpleSelector(e *element, simpleSelector string) bool {
	switch simpleSelector[0] {
	case '*':
		return true
	case '#':
		return e.attrs["id"] == simpleSelector[1:]
	case '.':
		return slices.Contains(strings.Fields(e.attrs["class"]), simpleSelector[1:])
	case ':':
		return r.matchesPseudoClass(e, simpleSelector[1:])
	case '[':
		name, expected, hasOperator := strings.Cut(simpleSelector[1:len(simpleSelector)-1], "=")
		value, has := e.attrs[strings.TrimRight(name, "~^$*")]
		return has && r.consumeBudget(e, 0, len(value)) && (!hasOperator || matchesAttribute(value, name[len(name)-1], strings.Trim(expected, `"'`)))
	}
	return e.name == simpleSelector
}

func matchesAttribute(value string, operator byte, expected string) bool {
	switch operator {
	case '~':
		return slices.Contains(strings.Fields(value), expected)
	case '^':
		return strings.HasPrefix(value, expected)
	case '$':
		return strings.HasSuffix(value, expected)
	case '*':
		return strings.Contains(value, expected)
	}
	return value == expected
}

// matchesPseudoClass evaluates structural pseudo-classes. Interactive ones such as :hover never match.
func (r *reader) matchesPseudoClass(e *element, class string) bool {
	name, argument, _ := strings.Cut(strings.TrimSuffix(class, ")"), "(")
	switch name {
	case "root":
		return e.parent == nil
	case "not":
		return !r.matchesSimpleSelector(e, argument)
	case "hover", "focus", "active":
		return false
	}
	position, backward := 0, strings.Contains(name, "last")
	for sibling := e; sibling != nil && r.consumeBudget(e, 0, 1); {
		if sibling.name == e.name || strings.HasSuffix(name, "child") {
			position++
		}
		if backward {
			sibling = sibling.next
		} else {
			sibling = sibling.previous
		}
	}
	return isNth(position, cmp.Or(argument, "1"))
}

var nthKeywords = strings.NewReplacer("odd", "2n+1", "even", "2n", " ", "")

// isNth reports whether position satisfies an An+B formula such as 2n+1.
func isNth(position int, formula string) bool {
	factor, rest, hasStride := strings.Cut(nthKeywords.Replace(formula), "n")
	stride, err := strconv.Atoi(factor)
	if !hasStride {
		return position == stride
	}
	if err != nil {
		stride, _ = strconv.Atoi(factor + "1")
	}
	first, _ := strconv.Atoi(rest)
	return position == first || stride != 0 && (position-first)%stride == 0 && (position-first)/stride > 0
}
