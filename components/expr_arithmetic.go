package components

import (
	"math"
	"math/big"

	"punchboard/internal/diag"
)

// A decimal is the exact value digits / scale. Both fields are integers that a float64 represents exactly, so arithmetic does
// not allocate.
type decimal struct{ digits, scale float64 }

const (
	maxDecimalDigits = 1e15
	maxDecimalScale  = 1e10
)

// toDecimal returns the shortest decimal that rounds to n. It fails for a result such as sqrt(2).
func toDecimal(n float64) (decimal, bool) {
	for scale := 1.0; scale <= maxDecimalScale && math.Abs(n)*scale < maxDecimalDigits; scale *= 10 {
		if digits := math.Round(n * scale); digits/scale == n {
			return decimal{digits, scale}, true
		}
	}
	return decimal{}, false
}

// applyOperator returns a operator b. It returns false if the result exceeds maxDecimalDigits or maxDecimalScale, or a division
// has a remainder.
func (a decimal) applyOperator(operator string, b decimal) (float64, bool) {
	result := decimal{scale: max(a.scale, b.scale)}
	x, y := float64(a.digits*(result.scale/a.scale)), float64(b.digits*(result.scale/b.scale))
	switch {
	case max(math.Abs(x), math.Abs(y)) >= maxDecimalDigits:
		return 0, false
	case operator == "+":
		result.digits = x + y
	case operator == "-":
		result.digits = x - y
	case operator == "%":
		result.digits = math.Mod(x, y)
	case operator == "*":
		result = decimal{a.digits * b.digits, a.scale * b.scale}
	case operator == "/" && math.Mod(x, y) == 0:
		result = decimal{x / y, 1}
	default:
		return 0, false
	}
	return result.digits / result.scale, math.Abs(result.digits) < maxDecimalDigits && result.scale <= maxDecimalScale
}

// evalArithmetic returns a operator b. It is exact for decimals and fractions, so 50 * 1.1 is 55.
func (r *evaluation) evalArithmetic(operator string, a, b Value, location diag.Location) Value {
	return propagateProbability(operator, a, b, r.computeNumber(operator, a, b, location))
}

func (r *evaluation) computeNumber(operator string, a, b Value, location diag.Location) Value {
	x, y := r.toNumber(a, location), r.toNumber(b, location)
	if y == 0 && b.getPayload().fraction == nil && (operator == "/" || operator == "%") {
		return r.setError(diag.Errorf(diag.CodeArithmetic, location, "division by 0"))
	}
	if r.err != nil {
		return Value{}
	}
	needsFraction := a.getPayload().fraction != nil || b.getPayload().fraction != nil
	if !needsFraction {
		left, isLeftDecimal := toDecimal(x)
		right, isRightDecimal := toDecimal(y)
		if isLeftDecimal && isRightDecimal {
			if result, ok := left.applyOperator(operator, right); ok {
				return NumberValue(result)
			}
			needsFraction = left.scale > 1 || right.scale > 1 || operator == "/" || y < 0
		}
	}
	if needsFraction {
		if exact := r.evalRational(operator, a.Fraction(), b.Fraction()); exact != nil {
			return r.requireFinite(newFractionValue(exact), location)
		}
	}
	switch operator {
	case "+":
		x += y
	case "-":
		x -= y
	case "*":
		x *= y
	case "/":
		x /= y
	case "%":
		x = math.Mod(x, y)
	default:
		x = math.Pow(x, y)
	}
	return r.requireFinite(NumberValue(x), location)
}

func (r *evaluation) requireFinite(v Value, location diag.Location) Value {
	if math.IsInf(v.number, 0) || math.IsNaN(v.number) {
		return r.setError(diag.Errorf(diag.CodeArithmetic, location, "the result is not a finite number"))
	}
	return v
}

// evalRational returns a operator b, or nil if the result is not rational or exceeds the step limit.
func (r *evaluation) evalRational(operator string, a, b *big.Rat) *big.Rat {
	const maxExponent = 1000
	computeSize := func(n *big.Rat) int { return 1 + (n.Num().BitLen()+n.Denom().BitLen())/256 }
	if !r.consumeSteps(8 + computeSize(a)*computeSize(b)) {
		return nil
	}
	switch result := new(big.Rat); operator {
	case "+":
		return result.Add(a, b)
	case "-":
		return result.Sub(a, b)
	case "*":
		return result.Mul(a, b)
	case "/":
		return result.Quo(a, b)
	case "%":
		result.Quo(a, b)
		result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		return result.Sub(a, result.Mul(result, b))
	case "**", "^":
		if b.Sign() < 0 && a.Sign() != 0 {
			a, b = new(big.Rat).Inv(a), new(big.Rat).Neg(b)
		}
		if power := b.Num(); b.IsInt() && power.IsUint64() && power.Uint64() <= maxExponent && r.consumeSteps(computeSize(a)*computeSize(a)*int(power.Int64()*power.Int64())/16) {
			return result.SetFrac(new(big.Int).Exp(a.Num(), power, nil), new(big.Int).Exp(a.Denom(), power, nil))
		}
	}
	return nil
}
