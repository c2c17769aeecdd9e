package script

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// ToSmallInt returns v if it is an int of at most 32 bits, so that sums and products of two don't overflow.
func ToSmallInt(v Value) (int, bool) {
	if i, ok := v.(starlark.Int); ok {
		n, ok := i.Int64()
		return int(n), ok && n == int64(int32(n))
	}
	return 0, false
}

// applyOperator applies an arithmetic operator. As in Python, True and False count as 1 and 0.
func (t *Thread) applyOperator(op syntax.Token, x, y Value) Value {
	if a, ok := ToSmallInt(x); ok {
		if b, ok := ToSmallInt(y); ok {
			switch {
			case op == syntax.PLUS:
				return starlark.MakeInt(a + b)
			case op == syntax.MINUS:
				return starlark.MakeInt(a - b)
			case op == syntax.STAR:
				return starlark.MakeInt(a * b)
			case op == syntax.SLASHSLASH && a >= 0 && b > 0:
				return starlark.MakeInt(a / b)
			case op == syntax.PERCENT && a >= 0 && b > 0:
				return starlark.MakeInt(a % b)
			}
		}
	}
	x, y = t.toOperand(x), t.toOperand(y)
	t.consumeOperatorCost(op, x, y)
	result, err := starlark.Binary(op, x, y)
	t.failIfError(err)
	if i, ok := result.(starlark.Int); ok {
		if _, fits := i.Int64(); !fits {
			t.Failf("the result of %s is larger than a 64-bit integer", op)
		}
	}
	return result
}

func (t *Thread) toOperand(v Value) Value {
	switch v := v.(type) {
	case starlark.Bool:
		if v {
			return starlark.MakeInt(1)
		}
		return starlark.MakeInt(0)
	case Container:
		return t.NewList(v.AppendElements(nil))
	}
	return v
}

func getShallowSize(v Value) int {
	switch v := v.(type) {
	case starlark.String:
		return len(v)
	case starlark.Bytes:
		return len(v)
	case starlark.Tuple, *starlark.List:
		return starlark.Len(v) * ValueBytes
	}
	return 0
}

func (t *Thread) consumeOperatorCost(op syntax.Token, x, y Value) {
	t.Steps += 4
	size := getShallowSize(x) + getShallowSize(y)
	switch x := x.(type) {
	case *starlark.Dict, *starlark.Set:
		size = mappingBytes + (t.Measure(x)+t.Measure(y))*(EntryBytes/ValueBytes)
	case starlark.String:
		if op == syntax.PERCENT {
			size += 4 * t.Measure(y) * (1 + strings.Count(string(x), "%("))
		}
	}
	if op == syntax.STAR && size > 0 {
		count, ok := starlark.AsFloat(x)
		if !ok {
			count, _ = starlark.AsFloat(y)
		}
		size = int(min(float64(size)*max(count, 0), 1<<40))
	}
	if size > 0 {
		t.ConsumeBytes(size)
	}
}

// IsEqual implements ==.
func (t *Thread) IsEqual(x, y Value) bool {
	switch a := x.(type) {
	case starlark.NoneType:
		return y == starlark.None
	case starlark.String:
		if b, ok := y.(starlark.String); ok {
			t.Steps += int64(min(len(a), len(b)) >> 6)
			return a == b
		}
		matcher, ok := y.(TextMatcher)
		return ok && matcher.MatchText(string(a))
	case starlark.Tuple:
		b, ok := y.(starlark.Tuple)
		if !ok || len(a) != len(b) {
			return false
		}
		t.Measure(x)
	case starlark.Int:
		if b, ok := y.(starlark.Int); ok && a == b {
			return true
		}
	case TextMatcher:
		if text, ok := y.(starlark.String); ok {
			return a.MatchText(string(text))
		}
	case *starlark.List, *starlark.Dict, *starlark.Set:
		t.Measure(x)
	}
	if y == starlark.None {
		return false
	}
	t.Steps += 3
	isEqual, err := starlark.Equal(x, y)
	t.failIfError(err)
	return isEqual
}

func (t *Thread) compareValues(op syntax.Token, x, y Value) bool {
	switch op {
	case syntax.EQL, syntax.NEQ:
		return t.IsEqual(x, y) == (op == syntax.EQL)
	case syntax.IN, syntax.NOT_IN:
		return t.hasElement(y, x) == (op == syntax.IN)
	}
	t.Measure(x)
	result, err := starlark.Compare(op, x, y)
	t.failIfError(err)
	return result
}

func (t *Thread) hasElement(container, element Value) bool {
	switch c := container.(type) {
	case *starlark.List, starlark.Tuple:
		list := c.(starlark.Indexable)
		t.ConsumeSteps(list.Len())
		for i := range list.Len() {
			if t.IsEqual(element, list.Index(i)) {
				return true
			}
		}
		return false
	case Container:
		return c.HasElement(t, element)
	case starlark.String:
		t.Measure(c)
	}
	t.checkKey(element)
	result, err := starlark.Binary(syntax.IN, element, container)
	t.failIfError(err)
	return bool(result.Truth())
}

// ToIndex converts key, which may count from the end, to an index below length.
func (t *Thread) ToIndex(key Value, length int, typeName string) int {
	index, ok := ToSmallInt(key)
	if !ok {
		t.Failf("the index of a %s must be an int, not %s", typeName, key.Type())
	}
	if index < -length || index >= length {
		t.Failf("index %d is out of range for a %s of length %d", index, typeName, length)
	}
	if index < 0 {
		return index + length
	}
	return index
}

func (t *Thread) getElement(container, key Value) Value {
	switch c := container.(type) {
	case starlark.Tuple:
		return c[t.ToIndex(key, len(c), "tuple")]
	case *starlark.List:
		return c.Index(t.ToIndex(key, c.Len(), "list"))
	case Container:
		return c.GetElement(t, key)
	case starlark.Mapping:
		t.checkKey(key)
		v, found, err := c.Get(key)
		if t.failIfError(err); !found {
			t.Failf("key %.60s is not in the %s", key, c.Type())
		}
		return v
	case starlark.Indexable:
		return c.Index(t.ToIndex(key, c.Len(), c.Type()))
	}
	panic(t.NewError("a value of type %s can't be indexed", container.Type()))
}

func (t *Thread) setElement(container, key, v Value) {
	switch c := container.(type) {
	case *starlark.List:
		t.failIfError(c.SetIndex(t.ToIndex(key, c.Len(), "list"), v))
	case MutableContainer:
		c.SetElement(t, key, v)
	case starlark.HasSetKey:
		t.checkKey(key)
		t.ConsumeBytes(EntryBytes)
		t.failIfError(c.SetKey(key, v))
	default:
		t.Failf("the elements of a %s can't be assigned", container.Type())
	}
}

// sliceValue implements v[low:high:stride]. An omitted operand is None.
func (t *Thread) sliceValue(v, low, high, stride Value) Value {
	sequence, ok := t.toOperand(v).(starlark.Sliceable)
	if !ok {
		t.Failf("a value of type %s can't be sliced", v.Type())
	}
	toInt := func(operand Value) int {
		n, ok := ToSmallInt(operand)
		if !ok {
			t.Failf("a slice index must be an int, not %s", operand.Type())
		}
		return n
	}
	length, step := sequence.Len(), 1
	if stride != starlark.None {
		if step = toInt(stride); step == 0 {
			t.Failf("the step of a slice can't be 0")
		}
	}
	minIndex, maxIndex := 0, length
	bounds := [2]int{0, length}
	if step < 0 {
		minIndex, maxIndex, bounds = -1, length-1, [2]int{length - 1, -1}
	}
	for i, operand := range [2]Value{low, high} {
		if operand != starlark.None {
			if bounds[i] = toInt(operand); bounds[i] < 0 {
				bounds[i] += length
			}
			bounds[i] = min(max(bounds[i], minIndex), maxIndex)
		}
	}
	if (bounds[1]-bounds[0])*step < 0 {
		bounds[1] = bounds[0]
	}
	t.ConsumeBytes(getShallowSize(sequence))
	return sequence.Slice(bounds[0], bounds[1], step)
}

// NewList returns a list that owns elements, and counts its memory.
func (t *Thread) NewList(elements []Value) *starlark.List {
	t.ConsumeBytes((len(elements) + 2) * ValueBytes)
	return starlark.NewList(elements)
}

// AppendElements appends the elements of an iterable value.
func (t *Thread) AppendElements(elements []Value, v Value) []Value {
	length := starlark.Len(v)
	if length > 1024 {
		t.ConsumeBytes(min(length, 1<<40) * ValueBytes)
	}
	t.ConsumeSteps(max(length, 0))
	switch v := v.(type) {
	case *starlark.List:
		for i := range length {
			elements = append(elements, v.Index(i))
		}
	case starlark.Tuple:
		return append(elements, v...)
	case Container:
		return v.AppendElements(elements)
	case starlark.Iterable:
		return t.appendIterated(elements, v)
	default:
		t.Failf("expected a list, not %s", v.Type())
	}
	return elements
}

func (t *Thread) appendIterated(elements []Value, iterable starlark.Iterable) []Value {
	for element := range starlark.Elements(iterable) {
		t.ConsumeBytes(ValueBytes)
		elements = append(elements, element)
	}
	return elements
}
