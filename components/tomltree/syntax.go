package tomltree

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2/unstable"

	"punchboard/internal/diag"
)

// syntaxErrorRules maps patterns of decoder errors to user-facing messages and hints.
var syntaxErrorRules = []struct{ pattern, message, hint string }{
	{`expected value but found ['"][“”‘’]`, "curly quotes can't enclose text", `use straight quotes: "like this"`},
	{`expected value but found "(?i:true|false)"`, "true and false are written in small letters", ""},
	{`expected value but found "(.+)" instead`, "$1 needs quotes around it", `text stands in straight quotes: "like this"`},
	{`expected value|unexpected EOF; expected value`, "a value is missing here", `text stands in straight quotes, colours too: "#ff7a59"`},
	{`strings cannot contain newlines|unexpected EOF; expected ['"]`, "this text has no closing quote", `text over several lines stands between """ and """`},
	{`invalid escape in string '(.+)'`, "$1 means nothing between double quotes", "double the backslash, or put the text in 'single quotes'"},
	{`Key '(.+)' has already been defined|Key '(.+)' was already created`, "$1$2 is set twice", ""},
	{`expected a comma.*array terminator`, "a comma or a closing ] is missing before this", ""},
	{`expected a comma or an inline table terminator`, "a comma or a closing } is missing before this", `a length with a unit stands in quotes: "2in"`},
	{`expected a top-level item to end`, "the line goes on after its value", `text, and a length with a unit, stand in quotes: "2in"`},
	{`expected '\.' or '='`, "an = is missing here", `a line reads key = value, and a key with spaces stands in quotes`},
	{`expected '\.' or '\]' to end table name`, "this heading has no closing ]", `a name with spaces stands in quotes`},
	{`invalid datetime: "(\d+)-(\d+)"`, "$1-$2 is not one number", `write a range of players as { min = $1, max = $2 }, and any other in quotes`},
	{`Invalid \w+ "(.+)": cannot have leading zeroes`, "the number $1 can't start with 0", "put it in quotes to print it as typed"},
}

// isInDecimalComma reports whether offset is in, or directly after, a value such as 10,5.
func isInDecimalComma(text string, offset int) bool {
	return slices.ContainsFunc(regexp.MustCompile(`= *-?\d+,\d+ *`).FindAllStringIndex(text, -1), func(match []int) bool {
		return match[0] < offset && offset <= match[1]
	})
}

// diagnosePastedText returns a diagnostic if location is at a Markdown code fence or a special space character, and otherwise
// nil.
func diagnosePastedText(location sourceOffset) *diag.Diagnostic {
	position := location.Position()
	line := []rune(position.Source)
	adjacentText := string(line[min(max(0, position.Column-2), len(line)):min(position.Column+1, len(line))])
	switch {
	case strings.HasPrefix(position.Source, "```"):
		return diag.Errorf(diag.CodeTOMLSyntax, location, "this line marks a Markdown code block, and is no part of the game").WithHint("delete the lines with ```")
	case strings.ContainsAny(adjacentText, "\u00a0\u202f\u3000\u200b"):
		return diag.Errorf(diag.CodeTOMLSyntax, location, "there is a no-break or other special space here").WithHint("delete it, and type an ordinary space")
	}
	return nil
}

func (b *builder) newSyntaxDiagnostic(err error) *diag.Diagnostic {
	var location diag.Location = b.source
	message := err.Error()
	if decodeError, ok := errors.AsType[toml.ParseError](err); ok {
		location, message = sourceOffset{b.source, decodeError.Position.Start, 1}, decodeError.Message
	} else if parserError, ok := errors.AsType[*unstable.ParserError](err); ok {
		location = sourceOffset{b.source, b.cursor, 1}
		message = parserError.Message
	}
	if b.duplicateKeyError != nil && strings.Contains(message, "already") {
		return b.duplicateKeyError
	}
	if location, ok := location.(sourceOffset); ok && isInDecimalComma(b.source.Text, location.offset) {
		return diag.Errorf(diag.CodeTOMLSyntax, location, "a number can't have a comma in it").WithHint("write decimals with a point: 10.5")
	}
	if location, ok := location.(sourceOffset); ok {
		if diagnostic := diagnosePastedText(location); diagnostic != nil {
			return diagnostic
		}
	}
	for _, rule := range syntaxErrorRules {
		pattern := regexp.MustCompile(rule.pattern)
		if match := pattern.FindStringSubmatchIndex(message); match != nil {
			return diag.Errorf(diag.CodeTOMLSyntax, location, "%s", pattern.ExpandString(nil, rule.message, message, match)).
				WithHint(string(pattern.ExpandString(nil, rule.hint, message, match)))
		}
	}
	return diag.Errorf(diag.CodeTOMLSyntax, location, "this is not valid TOML: %s", message)
}
