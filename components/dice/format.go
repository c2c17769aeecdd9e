package dice

import (
	"math/big"
	"strings"
)

// FormatPercent formats probability as a percentage with the given number of decimals, such as "30.6%".
func FormatPercent(probability *big.Rat, decimals int) string {
	return new(big.Rat).Mul(probability, big.NewRat(100, 1)).FloatString(decimals) + "%"
}

// FormatProbability is like FormatPercent, but never rounds to 0% or 100%: it returns "<0.1%" or ">99.9%" instead.
func FormatProbability(probability *big.Rat, decimals int) string {
	zero, one := new(big.Rat), big.NewRat(1, 1)
	step := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals+2)), nil))
	switch text := FormatPercent(probability, decimals); {
	case text == FormatPercent(zero, decimals) && probability.Cmp(zero) > 0:
		return "<" + FormatPercent(step, decimals)
	case text == FormatPercent(one, decimals) && probability.Cmp(one) < 0:
		return ">" + FormatPercent(step.Sub(one, step), decimals)
	default:
		return text
	}
}

// FormatDecimal formats fraction with at most the given number of decimals, without trailing zeros.
func FormatDecimal(fraction *big.Rat, decimals int) string {
	text := fraction.FloatString(decimals)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "-0" {
		return "0"
	}
	return text
}
