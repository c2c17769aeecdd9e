package components

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"punchboard/components/dice"
)

// Fraction returns the exact value of a number, or nil for any other value. The caller must not modify it.
func (v Value) Fraction() *big.Rat {
	if exact := v.getPayload().fraction; exact != nil {
		return exact
	}
	if n, ok := v.Number(); ok {
		if exact, ok := toDecimal(n); ok {
			return big.NewRat(int64(exact.digits), int64(exact.scale))
		}
		return dice.ToFraction(n)
	}
	return nil
}

func newFractionValue(exact *big.Rat) Value {
	n, _ := exact.Float64()
	v := NumberValue(n)
	if !exact.IsInt() {
		v.payload = &valuePayload{fraction: exact}
	}
	return v
}

// compareNumbers is exact for fractions and decimals. Other numbers use a relative tolerance of 1e-13, so sqrt(2) ** 2 equals 2.
func compareNumbers(a, b Value) (order int, ok bool) {
	x, okA := a.Number()
	y, okB := b.Number()
	switch {
	case !okA || !okB:
		return 0, false
	case a.getPayload().fraction != nil || b.getPayload().fraction != nil:
		return a.Fraction().Cmp(b.Fraction()), true
	case math.Abs(x-y) <= 1e-13*max(math.Abs(x), math.Abs(y), 1):
		_, isDecimalX := toDecimal(x)
		if _, isDecimalY := toDecimal(y); !isDecimalX || !isDecimalY {
			return 0, true
		}
	}
	return cmp.Compare(x, y), true
}

// areEqual implements ==. An item equals its ID or name, and a blank equals 0, false and an empty list.
func areEqual(a, b Value) bool {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case b.kind == Reference && a.kind == Reference:
		return a.payload.item == b.payload.item
	case b.kind == Reference:
		return a.kind != Blank && b.payload.item.Collection.FindItem(a.Text()) == b.payload.item
	case b.kind == Odds:
		return a.payload == b.payload
	case b.kind == List || b.kind == Record && (!b.isNumeric || a.kind == Record):
		if a.kind == Record {
			return !slices.ContainsFunc(slices.Concat(a.Keys(), b.Keys()), func(key string) bool { return !areEqual(a.GetField(key), b.GetField(key)) })
		}
		return b.kind == List && slices.EqualFunc(a.List(), b.payload.list, areEqual)
	case b.kind == Text:
		return a.text == b.text || normalizeNFC(a.text) == normalizeNFC(b.text)
	case a.kind == Text && b.kind == Bool:
		if word, ok := findBooleanWord(a.text); ok {
			return word.value == b.IsTruthy()
		}
	}
	order, ok := compareNumbers(a, b)
	return ok && order == 0
}

// CompareValues is a total order: numbers first, then text in case-insensitive lexicographic order.
func CompareValues(a, b Value) int {
	if a.kind == List && b.kind == List {
		return slices.CompareFunc(a.payload.list, b.payload.list, CompareValues)
	}
	if order, ok := compareNumbers(a, b); ok {
		return order
	}
	if _, isNumber := a.Number(); isNumber {
		return -1
	}
	if _, isNumber := b.Number(); isNumber {
		return 1
	}
	return cmp.Or(cmp.Compare(strings.ToLower(a.Text()), strings.ToLower(b.Text())), cmp.Compare(a.Key(), b.Key()))
}

// Key returns a canonical string for v that is independent of its source formatting.
func (v Value) Key() string {
	switch v.kind {
	case Number:
		return strconv.FormatFloat(v.number+0, 'g', 13, 64)
	case Reference:
		return v.payload.item.ID
	case List, Record:
		var parts []string
		for i, entry := range v.payload.list {
			if v.kind == List {
				parts = append(parts, entry.Key())
			} else if !entry.IsBlank() {
				parts = append(parts, v.payload.keys[i]+"\x01"+entry.Key())
			}
		}
		if v.kind == Record {
			slices.Sort(parts)
		}
		return "\x02" + strings.Join(parts, "\x00") + "\x03"
	}
	return normalizeNFC(v.Text())
}

// normalizeNFC returns text in Unicode NFC. Text copied from macOS file names is decomposed.
func normalizeNFC(text string) string { return norm.NFC.String(text) }

// computeReadCost returns the step count for reading all of v once. It stops once the count exceeds limit.
func (v Value) computeReadCost(limit int) int {
	total := 1 + len(v.text)/8
	if v.getPayload().collection != nil {
		return total + len(v.payload.list)
	}
	for _, entry := range v.getPayload().list {
		if total += entry.computeReadCost(limit - total); total > limit {
			break
		}
	}
	return total
}
