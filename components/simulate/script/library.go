package script

import (
	"errors"
	"maps"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// library is Starlark's built-ins, and those of Python that it lacks.
var library = func() starlark.StringDict {
	names := maps.Clone(starlark.Universe)
	for name, call := range map[string]func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (Value, error){
		"sum": computeSum, "round": roundNumber, "pow": computePower, "divmod": computeDivmod,
		"floor": newFloatFunction(math.Floor, true), "ceil": newFloatFunction(math.Ceil, true), "sqrt": newFloatFunction(math.Sqrt, false),
	} {
		names[name] = starlark.NewBuiltin(name, call)
	}
	return names
}()

// A number is an argument that is an int or a float.
type number float64

func (n *number) Unpack(v Value) error {
	f, ok := starlark.AsFloat(v)
	if *n = number(f); !ok {
		return errors.New("expected a number, not " + v.Type())
	}
	return nil
}

// NewNumber returns n as an int if it is whole, and otherwise as a float.
func NewNumber(n float64) Value {
	if n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		return starlark.MakeInt64(int64(n))
	}
	return starlark.Float(n)
}

func computeSum(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
	var elements starlark.Iterable
	var total Value = starlark.MakeInt(0)
	if err := starlark.UnpackArgs(builtin.Name(), args, kwargs, "list", &elements, "start?", &total); err != nil {
		return nil, err
	}
	t := GetThread(thread)
	for element := range starlark.Elements(elements) {
		total = t.applyOperator(syntax.PLUS, total, element)
	}
	return total, nil
}

func roundNumber(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
	var n number
	var digitCount int
	err := starlark.UnpackArgs(builtin.Name(), args, kwargs, "number", &n, "ndigits?", &digitCount)
	scale := math.Pow10(digitCount)
	return NewNumber(math.RoundToEven(float64(n)*scale) / scale), err
}

func computePower(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
	var base, exponent number
	err := starlark.UnpackPositionalArgs(builtin.Name(), args, kwargs, 2, &base, &exponent)
	return NewNumber(math.Pow(float64(base), float64(exponent))), err
}

func computeDivmod(thread *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
	var x, y Value
	if err := starlark.UnpackPositionalArgs(builtin.Name(), args, kwargs, 2, &x, &y); err != nil {
		return nil, err
	}
	t := GetThread(thread)
	return starlark.Tuple{t.applyOperator(syntax.SLASHSLASH, x, y), t.applyOperator(syntax.PERCENT, x, y)}, nil
}

func newFloatFunction(apply func(float64) float64, isWhole bool) func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (Value, error) {
	return func(_ *starlark.Thread, builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
		var n number
		err := starlark.UnpackPositionalArgs(builtin.Name(), args, kwargs, 1, &n)
		if isWhole {
			return NewNumber(apply(float64(n))), err
		}
		return starlark.Float(apply(float64(n))), err
	}
}
