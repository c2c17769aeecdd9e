package spreadsheet

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// significantDigits is the precision that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
const significantDigits = 15

func findSymbol(tokens []formatToken, symbol rune) int {
	return slices.IndexFunc(tokens, func(t formatToken) bool { return t.symbol == symbol })
}

func countPlaceholders(tokens []formatToken) (count int) {
	for _, token := range tokens {
		if token.isDigitPlaceholder() {
			count++
		}
	}
	return count
}

func formatGeneral(number float64) string {
	if magnitude := math.Abs(number); magnitude >= 1e16 || magnitude != 0 && magnitude < 1e-9 {
		return strconv.FormatFloat(number, 'E', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// formatNumber formats the magnitude of number. isZero is true if it shows no digit but 0, which takes no minus sign.
func (s *formatSection) formatNumber(number float64) (text string, isZero bool) {
	number = math.Abs(number)
	if index := s.findSymbol(generalSymbol); index >= 0 {
		return joinLiterals(s.tokens[:index]) + formatGeneral(number) + joinLiterals(s.tokens[index+1:]), number == 0
	}
	if countPlaceholders(s.tokens) == 0 {
		return joinLiterals(s.tokens), true
	}
	if slash := s.findSymbol('/'); slash > 0 && number < 1e15 {
		if text, isZero, ok := formatFraction(s.tokens, slash, number); ok {
			return text, isZero
		}
	}
	if index := s.findSymbol(exponentSymbol); index >= 0 {
		return formatScientific(s.tokens, index, number), number == 0
	}
	return formatDecimal(s.tokens, number, 0)
}

func joinLiterals(tokens []formatToken) string {
	var text strings.Builder
	for _, token := range tokens {
		text.WriteString(token.text)
	}
	return text.String()
}

// roundDecimal rounds number × 10^shift half away from zero. It works on the decimal digits, as 0.285 × 100 is below 28.5
// in binary. The integer part has no leading zero.
func roundDecimal(number float64, shift, precision int) (integer, fraction string) {
	mantissa, exponent := splitExponent(number)
	exact, _ := new(big.Rat).SetString(fmt.Sprintf("%se%d", mantissa, exponent+shift))
	integer, fraction, _ = strings.Cut(exact.FloatString(precision), ".")
	return strings.TrimLeft(integer, "0"), fraction
}

func splitExponent(number float64) (mantissa string, exponent int) {
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(number, 'e', significantDigits-1, 64), "e")
	exponent, _ = strconv.Atoi(exponentText)
	return mantissa, exponent
}

func splitAtPoint(tokens []formatToken) (integer, fraction []formatToken) {
	if point := findSymbol(tokens, '.'); point >= 0 {
		return tokens[:point], tokens[point:]
	}
	return tokens, nil
}

// formatDecimal formats number × 10^shift.
func formatDecimal(pattern []formatToken, number float64, shift int) (text string, isZero bool) {
	var tokens []formatToken
	isGrouped, afterDigit := false, false
	for i, token := range pattern {
		switch {
		case token.symbol != ',' || !afterDigit:
			tokens, afterDigit = append(tokens, token), token.isDigitPlaceholder()
		case i+1 < len(pattern) && pattern[i+1].isDigitPlaceholder():
			isGrouped = true
		default:
			shift -= 3
		}
	}
	if findSymbol(tokens, '%') >= 0 {
		shift += 2
	}
	integerTokens, fractionTokens := splitAtPoint(tokens)
	integer, fraction := roundDecimal(number, shift, countPlaceholders(fractionTokens))
	fraction = strings.TrimRight(fraction, "0")
	text = fillInteger(integerTokens, integer, isGrouped)
	if countPlaceholders(integerTokens) == 0 {
		text += integer
	}
	if fraction == "" && countPlaceholders(fractionTokens) > 0 && findSymbol(fractionTokens, '0') < 0 {
		fractionTokens = fractionTokens[1:] // no decimal point without decimals
	}
	return text + fillLeftToRight(fractionTokens, fraction), integer+fraction == ""
}

// placeholderPadding is what each placeholder shows where there is no digit.
var placeholderPadding = map[rune]string{'0': "0", '?': " ", '#': ""}

// fillInteger right-aligns digits in the placeholders of tokens. The first placeholder takes all excess digits.
func fillInteger(tokens []formatToken, digits string, isGrouped bool) string {
	var text strings.Builder
	remaining := countPlaceholders(tokens)
	position := max(remaining, len(digits)) // of the next digit, from 1 at the right
	for _, token := range tokens {
		if !token.isDigitPlaceholder() {
			text.WriteString(token.text)
			continue
		}
		for remaining--; position > remaining; position-- {
			if position <= len(digits) {
				text.WriteByte(digits[len(digits)-position])
			} else if text.WriteString(placeholderPadding[token.symbol]); token.symbol != '0' {
				continue
			}
			if isGrouped && position > 1 && position%3 == 1 {
				text.WriteByte(',')
			}
		}
	}
	return text.String()
}

func fillLeftToRight(tokens []formatToken, digits string) string {
	var text strings.Builder
	for _, token := range tokens {
		switch {
		case !token.isDigitPlaceholder():
			text.WriteString(token.text)
		case digits == "":
			text.WriteString(placeholderPadding[token.symbol])
		default:
			text.WriteByte(digits[0])
			digits = digits[1:]
		}
	}
	return text.String()
}

// formatScientific makes the exponent a multiple of the integer placeholders' count, so that ##0.0E+0 is engineering notation.
func formatScientific(tokens []formatToken, exponentIndex int, number float64) string {
	integerTokens, fractionTokens := splitAtPoint(tokens[:exponentIndex])
	step := max(1, countPlaceholders(integerTokens))
	_, exponent := splitExponent(number)
	exponent -= (exponent%step + step) % step
	if integer, _ := roundDecimal(number, -exponent, countPlaceholders(fractionTokens)); len(integer) > step {
		exponent += step
	}
	mantissa, _ := formatDecimal(tokens[:exponentIndex], number, -exponent)
	marker := strings.TrimSuffix(tokens[exponentIndex].text, "-")
	if exponent < 0 {
		marker, exponent = marker[:1]+"-", -exponent
	}
	return mantissa + marker + fillInteger(tokens[exponentIndex+1:], strconv.Itoa(exponent), false)
}

// formatFraction formats number by a pattern such as `# ?/?` or `?/8`. ok is false if the slash is a literal.
func formatFraction(tokens []formatToken, slash int, number float64) (text string, isZero, ok bool) {
	start, end := slash, slash+1
	for start > 0 && tokens[start-1].isDigitPlaceholder() {
		start--
	}
	for end < len(tokens) && (tokens[end].isDigitPlaceholder() || len(tokens[end].text) == 1 && strings.Contains("123456789", tokens[end].text)) {
		end++
	}
	if start == slash || end == slash+1 {
		return "", false, false
	}
	prefix, denominatorTokens, suffix := tokens[:start], tokens[slash+1:end], joinLiterals(tokens[end:])
	isMixed, integerPart := countPlaceholders(prefix) > 0, 0.0
	if isMixed {
		integerPart, number = math.Modf(number)
	}
	denominator, _ := strconv.ParseFloat(joinLiterals(denominatorTokens), 64)
	if denominator < 1 {
		denominator = findDenominator(number, math.Pow10(min(len(denominatorTokens), 9))-1)
	}
	numerator := math.Round(number * denominator)
	if isMixed && numerator == denominator {
		integerPart, numerator = integerPart+1, 0
	}
	wholeDigits, denominatorDigits := strings.TrimLeft(formatGeneral(integerPart), "0"), formatGeneral(denominator)
	if isMixed && numerator == 0 {
		return strings.TrimRight(fillInteger(prefix, formatGeneral(integerPart), false), " -") + suffix, integerPart == 0, true
	}
	text = fillInteger(slices.DeleteFunc(slices.Clone(prefix), func(t formatToken) bool { return t.symbol == ',' }), wholeDigits, findSymbol(prefix, ',') >= 0)
	return text + fillInteger(tokens[start:slash], formatGeneral(numerator), false) + "/" + denominatorDigits + suffix, integerPart+numerator == 0, true
}

// findDenominator returns the denominator of the fraction nearest to number, up to maxDenominator, by continued fractions.
func findDenominator(number, maxDenominator float64) float64 {
	distance := func(denominator float64) float64 {
		return math.Abs(math.Round(number*denominator)/denominator - number)
	}
	previous, current := 0.0, 1.0
	for _, rest := math.Modf(number); rest > 1e-12; {
		var term float64
		term, rest = math.Modf(1 / rest)
		if previous+term*current > maxDenominator {
			if candidate := previous + math.Floor((maxDenominator-previous)/current)*current; distance(candidate) < distance(current) {
				return candidate
			}
			break
		}
		previous, current = current, previous+term*current
	}
	return current
}
