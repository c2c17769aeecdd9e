package components

// IsProbability reports whether the value is a chance, as opposed to a mean or any other number.
func (v Value) IsProbability() bool {
	return v.getPayload().isProbability && v.number >= 0 && v.number <= 1
}

func (v Value) asProbability() Value {
	payload := *v.getPayload()
	payload.isProbability, v.payload = true, &payload
	return v
}

// propagateProbability marks result, of `a symbol b`, where the operation turns chances into a chance.
// 1 - p, p * q and p ** 3 do; 3 * p, which is an expected value, doesn't.
func propagateProbability(symbol string, a, b, result Value) Value {
	isLeft, isRight := a.getPayload().isProbability, b.getPayload().isProbability
	switch {
	case !isLeft && !isRight, result.kind != Number:
		return result
	case isLeft && isRight,
		isLeft && (symbol == "**" || symbol == "^"),
		isRight && (symbol == "-" && a.number == 1 || symbol == "+" && a.number == 0):
		return result.asProbability()
	}
	return result
}
