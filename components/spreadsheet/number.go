package spreadsheet

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"punchboard/internal/diag"
)

// maxNumberBytes is the maximum length of a number. Longer digit sequences are text.
const maxNumberBytes = 400

// ParseNumber parses a decimal number such as "+1", "007", "1.5", "−2" or "1e3".
func ParseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "−"); ok {
		text = "-" + rest
	}
	// Go would also read "inf", "nan", "0x10" and "1_000".
	if text == "" || len(text) > maxNumberBytes || strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, false
	}
	return number, true
}

// getNumber returns the numeric value of c, or else the result of ParseNumber on its text.
func (c cell) getNumber() (float64, bool) {
	if c.kind == numeric {
		return c.number, true
	}
	return ParseNumber(c.text)
}

// isNumericInAnyNotation reports whether c is a number with a decimal point or a decimal comma.
func (c cell) isNumericInAnyNotation() bool {
	if _, ok := c.getNumber(); ok {
		return true
	}
	_, comma := decimalComma.parseNumber(c.text)
	return comma
}

// A notation is a pair of decimal and thousands separators.
type notation struct{ decimal, group string }

var (
	decimalPoint = notation{".", ","}
	decimalComma = notation{",", "."}
)

func (n notation) parseNumber(text string) (float64, bool) {
	if len(text) == 1 && text[0]-'0' < 10 { // most figures on cards
		return float64(text[0] - '0'), true
	}
	if len(text) > maxNumberBytes || strings.Trim(text, "0123456789+-−.,eE'’ \u00a0\u202f") != "" {
		return 0, false
	}
	integerPart, fraction, _ := strings.Cut(text, n.decimal)
	for _, groupSeparator := range []string{n.group, " ", "\u00a0", "\u202f", "'", "’"} {
		if !strings.Contains(integerPart, groupSeparator) {
			continue
		}
		groups := strings.Split(integerPart, groupSeparator)
		if leadingGroup := strings.TrimLeft(groups[0], "+-−"); leadingGroup == "" || len(leadingGroup) > 3 || leadingGroup[0] == '0' {
			return 0, false
		}
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return 0, false
			}
		}
		integerPart = strings.Join(groups, "")
		break
	}
	if strings.Contains(integerPart, ".") {
		return 0, false
	}
	if fraction != "" {
		integerPart += "." + fraction
	} else if strings.HasSuffix(text, ",") {
		return 0, false
	}
	return ParseNumber(integerPart)
}

// readNumbers parses the text cells of column as numbers, and infers the notation from the whole column. If that is ambiguous,
// as for "1,000" alone, the cell remains text and a warning is returned.
func (t *Table) readNumbers(column int, isPointGroupingAllowed bool) *diag.Diagnostic {
	type ambiguousNumber struct {
		row          int
		point, comma float64
	}
	var ambiguousNumbers []ambiguousNumber
	var commaRowIndexes []int
	var hasPointDecimal, hasCommaDecimal, hasText bool
	for i, r := range t.Rows {
		c := &r[column]
		if kind := t.sources[i+1].getCell(t.columns[column]).kind; c.Text == "" || kind != unquotedText && kind != quotedText {
			continue
		}
		if first := c.Text[0] | 0x20; first >= 'a' && first <= 'z' { // fast path for text that starts with a letter
			hasText = true
			continue
		}
		text := width.Fold.String(c.Text[:min(len(c.Text), 4*maxNumberBytes)]) // convert full-width digits to ASCII
		point, isPoint := decimalPoint.parseNumber(text)
		comma, isComma := point, isPoint
		if strings.ContainsAny(text, ".,") {
			comma, isComma = decimalComma.parseNumber(text)
		}
		switch {
		case isPoint && isComma && point != comma:
			ambiguousNumbers = append(ambiguousNumbers, ambiguousNumber{i, point, comma})
		case isPoint:
			c.Number, c.IsNumber, hasPointDecimal = point, true, hasPointDecimal || !isComma
		case isComma:
			c.Number, c.IsNumber, hasCommaDecimal = comma, true, true
			commaRowIndexes = append(commaRowIndexes, i)
		default:
			hasText = true
		}
	}
	if hasText {
		// In a column that also contains text, "1,2" is a list.
		for _, i := range commaRowIndexes {
			t.Rows[i][column] = Cell{Text: t.Rows[i][column].Text}
		}
		hasCommaDecimal = false
	}
	var ambiguous *diag.Diagnostic
	for _, o := range ambiguousNumbers {
		c := &t.Rows[o.row][column]
		switch {
		case hasCommaDecimal && !hasPointDecimal:
			c.Number, c.IsNumber = o.comma, true
		case hasPointDecimal && !hasCommaDecimal, !isPointGroupingAllowed && !strings.Contains(c.Text, ","):
			c.Number, c.IsNumber = o.point, true
		case ambiguous == nil && !hasText:
			ambiguous = diag.Warnf(diag.CodeCellContent, t.GetCellLocation(o.row, column), "%q could mean %v or %v, so it prints as typed but doesn't count as a number",
				c.Text, o.point, o.comma).
				WithHint("write thousands without a separator, decimals with more or fewer than three places, and a list with a space after each comma")
		}
	}
	return ambiguous
}
