// Package dice computes exact probability distributions of dice, opposed rolls and draws without replacement. It never samples,
// and returns an error for input that exceeds a limit.
package dice

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// Kind is the type of an Outcome.
type Kind uint8

// Outcomes sort in this order.
const (
	KindNumber Kind = iota
	KindBool
	KindText
)

// An Outcome is one possible result of a roll or a draw. Outcomes are comparable with ==.
type Outcome struct {
	Kind   Kind
	Number float64 // For KindBool, 1 or 0.
	Text   string
}

// NewNumberOutcome returns n with floating-point error removed, so that 0.1 + 0.2 and 0.3 are the same Outcome.
func NewNumberOutcome(n float64) Outcome {
	if n != math.Trunc(n) {
		if numerator, denominator, ok := findSimpleFraction(n); ok {
			n = numerator / denominator
		} else {
			n = math.Round(n*1e12) / 1e12
		}
	}
	return Outcome{Number: n + 0} // Adding 0 converts -0 to 0.
}

// NewTextOutcome returns a text Outcome, such as a face that shows a symbol.
func NewTextOutcome(text string) Outcome { return Outcome{Kind: KindText, Text: text} }

// NewBoolOutcome returns a boolean Outcome, whose Number is 1 or 0.
func NewBoolOutcome(isTrue bool) Outcome {
	if isTrue {
		return Outcome{Kind: KindBool, Number: 1}
	}
	return Outcome{Kind: KindBool}
}

func (o Outcome) String() string {
	switch {
	case o.Kind == KindNumber:
		return strconv.FormatFloat(math.Round(o.Number*1e4)/1e4+0, 'f', -1, 64)
	case o.Kind == KindBool && o.Number == 1:
		return "yes"
	case o.Kind == KindBool:
		return "no"
	case o.Text == "":
		return "blank"
	}
	return o.Text
}

func compareOutcomes(a, b Outcome) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
}

// ToFraction returns the rational that a finite n approximates: 1/10 for 0.1, and 1/3 for 1.0/3.
func ToFraction(n float64) *big.Rat {
	if numerator, denominator, ok := findSimpleFraction(n); ok {
		return big.NewRat(int64(numerator), int64(denominator))
	}
	decimal, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64))
	return decimal
}

func findSimpleFraction(n float64) (numerator, denominator float64, ok bool) {
	const maxDenominator, tolerance = 100_000, 1e-12
	// The convergents of n's continued fraction are its best rational approximations, in order of increasing denominator.
	p0, q0, p1, q1 := 0.0, 1.0, 1.0, 0.0
	for remainder := n; math.Abs(n) < 1e9; {
		integerPart := math.Floor(remainder)
		p0, q0, p1, q1 = p1, q1, integerPart*p1+p0, integerPart*q1+q0
		if q1 > maxDenominator {
			break
		}
		if math.Abs(p1/q1-n) <= tolerance*min(1, math.Abs(n)*1e3) {
			return p1, q1, true
		}
		remainder = 1 / (remainder - integerPart)
	}
	return 0, 0, false
}
