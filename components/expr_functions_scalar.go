package components

import (
	"iter"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"punchboard/internal/diag"
)

// newScalarFunctions returns the expression functions on single numbers and strings.
func newScalarFunctions() []function {
	wrapNumeric := func(operation func(float64) float64) func(callContext) Value {
		return func(c callContext) Value {
			return c.requireFinite(NumberValue(operation(c.evalNumberArg(0))), c.site.location)
		}
	}
	wrapUnaryText := func(operation func(string) string) func(callContext) Value {
		return func(c callContext) Value {
			return c.game.deriveText(func(texts []string) string { return operation(texts[0]) }, c.evalTextOperand(0))
		}
	}
	wrapBinaryText := func(operation func(a, b string) string) func(callContext) Value {
		return func(c callContext) Value { return TextValue(operation(c.evalTextArg(0), c.evalTextArg(1))) }
	}
	wrapPredicate := func(operation func(a, b string) bool) func(callContext) Value {
		return func(c callContext) Value { return BoolValue(operation(c.evalTextArg(0), c.evalTextArg(1))) }
	}
	wrapSearch := func(operation func(a, b string) int, iterate func([]Value) iter.Seq2[int, Value]) func(callContext) Value {
		return func(c callContext) Value {
			container, part := c.evalArg(0), c.evalArg(1)
			if !c.consumeNonOddsReadSteps(container, part) {
				return Value{}
			}
			if container.kind == List {
				for i, entry := range iterate(container.List()) {
					if areEqual(entry, part) {
						return NumberValue(float64(i))
					}
				}
				return NumberValue(-1)
			}
			input := container.Text()
			if i := operation(input, part.Text()); i >= 0 {
				return NumberValue(float64(utf8.RuneCountInString(input[:i])))
			}
			return NumberValue(-1)
		}
	}
	// Rounding to 12 decimals makes results identical on every CPU architecture.
	wrapTrigonometric := func(operation func(float64) float64) func(callContext) Value {
		return wrapNumeric(func(degrees float64) float64 { return math.Round(operation(degrees*math.Pi/180)*1e12) / 1e12 })
	}
	return []function{
		{"abs(x)", func(c callContext) Value {
			v := c.evalArg(0)
			if c.toNumber(v, c.getArgLocation(0)) < 0 {
				return c.evalArithmetic("-", Value{}, v, c.site.location)
			}
			return c.sumValues([]Value{v})
		}},
		{"ceil(x)", roundWith(computeCeiling)},
		{"floor(x)", roundWith(computeFloor)},
		{"int(x)", roundWith(func(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) })},
		{"float(x)", func(c callContext) Value { return c.sumValues([]Value{c.evalArg(0)}) }},
		{"sqrt(x)", wrapNumeric(math.Sqrt)},
		{"sin(degrees)", wrapTrigonometric(math.Sin)},
		{"cos(degrees)", wrapTrigonometric(math.Cos)},
		{"round(x, [decimals])", func(c callContext) Value {
			// FloatString rounds halves away from 0, as spreadsheets do.
			rounded, _ := new(big.Rat).SetString(c.toFraction(c.evalArg(0)).FloatString(min(c.evalIntArg(1), 12)))
			n, _ := rounded.Float64()
			return NumberValue(n)
		}},
		{"string(x)", wrapUnaryText(func(s string) string { return s })},
		{"upper(text)", wrapUnaryText(func(s string) string { return cases.Upper(language.Und).String(s) })},
		{"lower(text)", wrapUnaryText(strings.ToLower)},
		{"title(text)", wrapUnaryText(func(s string) string { return cases.Title(language.Und, cases.NoLower).String(s) })},
		{"trim(text, [characters])", wrapBinaryText(func(s, characters string) string {
			if characters == "" {
				return strings.TrimSpace(s)
			}
			return strings.Trim(s, characters)
		})},
		{"trimPrefix(text, start)", wrapBinaryText(strings.TrimPrefix)},
		{"trimSuffix(text, end)", wrapBinaryText(strings.TrimSuffix)},
		{"hasPrefix(text, start)", wrapPredicate(strings.HasPrefix)},
		{"hasSuffix(text, end)", wrapPredicate(strings.HasSuffix)},
		{"indexOf(text, part)", wrapSearch(strings.Index, slices.All)},
		{"lastIndexOf(text, part)", wrapSearch(strings.LastIndex, slices.Backward)},
		{"split(text, at)", func(c callContext) Value {
			var parts []Value
			for part := range strings.SplitSeq(c.evalTextArg(0), c.evalTextArg(1)) {
				if !c.consumeSteps(4) {
					break
				}
				parts = append(parts, TextValue(part))
			}
			return ListValue(parts)
		}},
		{"replace(text, old, new)", func(c callContext) Value {
			input, old, replacement := c.evalTextOperand(0), c.evalTextArg(1), c.evalTextOperand(2)
			if old == "" {
				return c.game.deriveText(func(texts []string) string { return texts[0] }, input)
			}
			if !c.consumeSteps(strings.Count(input.Text(), old) * len(replacement.Text()) / 8) {
				return Value{}
			}
			return c.game.deriveText(func(texts []string) string { return strings.ReplaceAll(texts[0], old, texts[1]) }, input, replacement)
		}},
		{"repeat(text, n)", func(c callContext) Value {
			v, n := c.evalArg(0), c.evalIntArg(1)
			if v.kind == Record || v.kind == List && len(v.List()) > 1 {
				return c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(0), "repeat needs text, and this is %s", v.Describe()).WithHint("copies(list, n) repeats each entry of a list"))
			}
			if !c.consumeNonOddsReadSteps(v) {
				return Value{}
			}
			if !c.consumeSteps(n * len(v.Text())) {
				return Value{}
			}
			return c.game.deriveText(func(texts []string) string { return strings.Repeat(texts[0], n) }, v)
		}},
		{"plural(n, one, [many])", func(c callContext) Value {
			switch {
			case c.evalNumberArg(0) == 1:
				return c.evalArg(1)
			case c.hasArg(2):
				return c.evalArg(2)
			}
			if singular := c.evalTextArg(1); singular != "" {
				return TextValue(singular + "s")
			}
			return Value{}
		}},
	}
}

// roundWith makes a function that rounds the exact value of its argument to an integer.
func roundWith(toInteger func(*big.Rat) *big.Int) func(callContext) Value {
	return func(c callContext) Value {
		v := c.evalArg(0)
		if n := c.toNumber(v, c.getArgLocation(0)); n == math.Trunc(n) && v.getPayload().fraction == nil {
			return NumberValue(n)
		}
		return newFractionValue(new(big.Rat).SetInt(toInteger(c.toFraction(v))))
	}
}

// computeFloor relies on Euclidean division, and on a denominator being positive.
func computeFloor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

func computeCeiling(x *big.Rat) *big.Int {
	negated := computeFloor(new(big.Rat).Neg(x))
	return negated.Neg(negated)
}
