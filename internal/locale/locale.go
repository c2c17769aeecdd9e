// Package locale formats the text that Punchboard itself prints, in one language.
//
// A message is an English sentence with {named} placeholders. A message with plural forms is "singular|plural".
package locale

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"punchboard/internal/cache"
)

// A Locale is safe for concurrent use. The nil Locale is English.
type Locale struct {
	tag              language.Tag
	decimalSeparator string
	percentPattern   string // 50%, as the language writes it
	translate        func(Message) string
}

// New returns the Locale of tag. translate returns the text to print for a message, and may be nil for the built-in translation.
func New(tag language.Tag, translate func(Message) string) *Locale {
	latinTag, _ := tag.SetTypeForKey("nu", "latn")
	printer := message.NewPrinter(latinTag)
	removeDirectionMarks := strings.NewReplacer("\u200e", "", "\u200f", "", "\u061c", "", "\u202f", "\u00a0").Replace
	return &Locale{
		tag: tag, translate: translate, decimalSeparator: strings.Trim(printer.Sprint(number.Decimal(1.5)), "15"),
		percentPattern: removeDirectionMarks(printer.Sprint(number.Percent(0.5))),
	}
}

// ParseTag returns the canonical form of a language code, such as "pt-BR" for "pt_br".
func ParseTag(code string) (string, error) {
	tag, err := language.Parse(strings.ReplaceAll(code, "_", "-"))
	if _, confidence := tag.Base(); err != nil || confidence != language.Exact {
		return "", fmt.Errorf("%q is not a language code such as fr, de or pt-BR", code)
	}
	return tag.String(), nil
}

// IsRightToLeft reports whether the language's script runs from right to left.
func (l *Locale) IsRightToLeft() bool {
	if l == nil {
		return false
	}
	script, _ := l.tag.Script()
	return slices.Contains([]string{"Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg"}, script.String())
}

// Format translates id, and replaces its placeholders by args, which are in the order of id.
func (l *Locale) Format(id string, args ...string) string {
	return l.formatMessage(l.newMessage(id, ""), args)
}

// FormatPlural is Format for a "singular|plural" id, in the form that the language uses for count.
func (l *Locale) FormatPlural(count int, id string, args ...string) string {
	tag := language.English
	if l != nil {
		tag = l.tag
	}
	m := l.newMessage(id, getPluralForm(tag, count))
	if singular, other, _ := strings.Cut(id, "|"); count == 1 {
		m.Fallback = singular
	} else {
		m.Fallback = other
	}
	return l.formatMessage(m, args)
}

// FormatCount is FormatPlural for an id whose first placeholder is count.
func (l *Locale) FormatCount(count int, id string, args ...string) string {
	return l.FormatPlural(count, id, append([]string{fmt.Sprint(count)}, args...)...)
}

var pluralFormNames = map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other"}

func getPluralForm(tag language.Tag, count int) string {
	return pluralFormNames[plural.Cardinal.MatchPlural(tag, count, 0, 0, 0, 0)]
}

var placeholderPattern = cache.CompileRegexpLazily(`\{\w+\}`)

func (l *Locale) formatMessage(m Message, args []string) string {
	text := m.BuiltIn
	if l != nil && l.translate != nil {
		text = l.translate(m)
	}
	if text == "" {
		text = m.Fallback
	}
	if len(args) == 0 {
		return text
	}
	var pairs []string
	for i, name := range placeholderPattern().FindAllString(m.Source, len(args)) {
		pairs = append(pairs, name, args[i])
	}
	if len(pairs) == 2 { // a Replacer is slow to build
		return strings.ReplaceAll(text, pairs[0], pairs[1])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

var decimalPattern = cache.CompileRegexpLazily(`^[-+−<>]? ?\d+(\.\d+)?%?$`)

// FormatNumber rewrites a decimal number or a percentage for the language. It returns any other text unchanged.
func (l *Locale) FormatNumber(text string) string {
	if l == nil || !strings.ContainsAny(text, ".%") || !decimalPattern().MatchString(text) {
		return text
	}
	digits, isPercentage := strings.CutSuffix(strings.Replace(text, ".", l.decimalSeparator, 1), "%")
	if isPercentage {
		return strings.Replace(l.percentPattern, "50", digits, 1)
	}
	return digits
}

// JoinList joins entries with the language's comma.
func (l *Locale) JoinList(entries []string) string {
	return strings.Join(entries, l.GetListSeparator())
}

// GetListSeparator returns the language's comma, with its space.
func (l *Locale) GetListSeparator() string {
	switch l.getScriptOrLanguage() {
	case "Arab":
		return "، "
	case "zh", "ja":
		return "、"
	}
	return ", "
}

// JoinClauses joins entries with the language's semicolon.
func (l *Locale) JoinClauses(entries []string) string {
	separator := "; "
	switch l.getScriptOrLanguage() {
	case "Arab":
		separator = "؛ "
	case "zh", "ja":
		separator = "；"
	case "fr":
		separator = "\u00a0; "
	}
	return strings.Join(entries, separator)
}

// AppendColon returns label followed by the language's colon.
func (l *Locale) AppendColon(label string) string {
	switch l.getScriptOrLanguage() {
	case "zh", "ja":
		return label + "："
	case "fr":
		return label + "\u00a0:"
	}
	return label + ":"
}

// getScriptOrLanguage returns "Arab" for the languages that share Arabic punctuation, and otherwise the base language.
func (l *Locale) getScriptOrLanguage() string {
	if l == nil {
		return "en"
	}
	if script, _ := l.tag.Script(); script.String() == "Arab" {
		return "Arab"
	}
	base, _ := l.tag.Base()
	return base.String()
}
