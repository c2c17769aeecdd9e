package spreadsheet

import (
	"strconv"
	"strings"
	"unicode"

	"punchboard/internal/cache"
)

// A formatCode is a parsed XLSX number format, such as `0.0;[Red]-0.0;"none";@`.
type formatCode struct {
	numberSections []formatSection
	textSection    *formatSection
}

// A formatSection is the part of a format code between semicolons.
type formatSection struct {
	tokens    []formatToken
	dateCode  string // the section as excelize takes it, if it shows a date or a time
	operator  string // of its condition, or ""
	threshold float64
}

// A formatToken is literal text, or one symbol: one of `0#?.,%/@`, generalSymbol or exponentSymbol.
type formatToken struct {
	symbol rune // 0 for a literal
	text   string
}

const (
	generalSymbol  = 'G'
	exponentSymbol = 'E'
)

func (t formatToken) isDigitPlaceholder() bool {
	return t.symbol == '0' || t.symbol == '#' || t.symbol == '?'
}

var (
	formatLexeme    = cache.CompileRegexpLazily(`(?is)"[^"]*"?|\[[^\]]*\]|[\\_*].|general|e[+-]|.`)
	formatCondition = cache.CompileRegexpLazily(`^\[(<=|>=|<>|<|>|=) *([^\]]+)\]$`)
	elapsedTime     = cache.CompileRegexpLazily(`(?i)^\[(h+|m+|s+)\]$`)
)

func parseFormatCode(code string) *formatCode {
	sections := []formatSection{{}}
	isDate := false
	finishSection := func() {
		if !isDate {
			sections[len(sections)-1].dateCode = ""
		}
		isDate = false
	}
	for _, lexeme := range formatLexeme().FindAllString(code, -1) {
		if lexeme == ";" {
			finishSection()
			sections = append(sections, formatSection{})
		} else if sections[len(sections)-1].addLexeme(lexeme) {
			isDate = true
		}
	}
	finishSection()
	last := len(sections) - 1
	if last >= 3 {
		return &formatCode{sections[:3], &sections[3]}
	} else if sections[last].findSymbol('@') >= 0 {
		return &formatCode{sections[:last], &sections[last]}
	}
	return &formatCode{numberSections: sections}
}

// addLexeme appends lexeme's token, if it has one, and reports whether it is a date or time field.
func (s *formatSection) addLexeme(lexeme string) (isDate bool) {
	token, dateCode := formatToken{text: lexeme}, lexeme
	switch first := lexeme[0]; {
	case first == '"':
		token.text = strings.TrimSuffix(lexeme[1:], `"`)
	case first == '\\':
		token.text = lexeme[1:]
	case first == '_': // padding as wide as the next character
		token.text, dateCode = " ", " "
	case first == '*': // fills the column's width
		return false
	case first == '[':
		if match := formatCondition().FindStringSubmatch(lexeme); match != nil {
			s.operator = match[1]
			s.threshold, _ = strconv.ParseFloat(match[2], 64)
			return false
		}
		token.text, isDate = "", elapsedTime().MatchString(lexeme)
		if currency, found := strings.CutPrefix(strings.TrimSuffix(lexeme, "]"), "[$"); found {
			token.text, _, _ = strings.Cut(currency, "-")
		}
	case strings.EqualFold(lexeme, "general"):
		token.symbol = generalSymbol
	case len(lexeme) == 2 && unicode.ToUpper(rune(first)) == 'E':
		token.symbol = exponentSymbol
	case strings.Contains("0#?.,%/@", lexeme):
		token.symbol = rune(first)
	default:
		isDate = strings.Contains("ymdhsYMDHS", lexeme)
	}
	s.tokens, s.dateCode = append(s.tokens, token), s.dateCode+dateCode
	return isDate
}

// findSymbol returns the index of the first token with that symbol, or -1.
func (s *formatSection) findSymbol(symbol rune) int { return findSymbol(s.tokens, symbol) }

func (s *formatSection) matchesCondition(number float64) bool {
	return number < s.threshold && strings.Contains(s.operator, "<") ||
		number > s.threshold && strings.Contains(s.operator, ">") ||
		number == s.threshold && strings.Contains(s.operator, "=")
}

// selectSection returns the section that formats number, or nil for General.
// A section that only negative numbers reach writes its own sign, so needsMinus is false for it.
func (c *formatCode) selectSection(number float64) (section *formatSection, needsMinus bool) {
	count := len(c.numberSections)
	for i := range c.numberSections {
		s := c.numberSections[i]
		switch {
		case s.operator != "":
		case i == count-1:
			first := c.numberSections[0]
			isNegativeOnly := i == 1 && (first.operator == "" || first.operator[0] == '>' && first.threshold <= 0 || first.operator[0] == '<' && first.threshold == 0)
			return &c.numberSections[i], number < 0 && !isNegativeOnly
		case i == 0 && count == 2 && c.numberSections[1].operator == "":
			s.operator = ">="
		case i == 0:
			s.operator = ">"
		default:
			s.operator = "<"
		}
		if s.matchesCondition(number) {
			isNegativeOnly := !strings.Contains(s.operator, ">") && (s.threshold < 0 || s.threshold == 0 && s.operator == "<")
			return &c.numberSections[i], number < 0 && !isNegativeOnly
		}
	}
	return nil, number < 0
}

// formatText applies the text section, if there is one.
func (c *formatCode) formatText(text string, maxBytes int) string {
	if c.textSection == nil {
		return text
	}
	var result strings.Builder
	for _, token := range c.textSection.tokens {
		if token.symbol != '@' && token.symbol != generalSymbol {
			result.WriteString(token.text)
		} else if result.Len() <= maxBytes {
			result.WriteString(text)
		}
	}
	return result.String()
}
