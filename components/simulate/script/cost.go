package script

import (
	"go.starlark.net/starlark"

	"punchboard/internal/limits"
)

// Estimated sizes, in bytes.
const (
	ValueBytes   = 16
	EntryBytes   = 96  // of a dict or a set
	mappingBytes = 512 // an empty dict or set
)

// Measure returns an estimate of v's size in bytes, counting shared values each time, and consumes the steps to traverse
// it. That bounds the library's comparing, hashing and formatting of v.
func (t *Thread) Measure(v Value) int { return t.measureNested(v, 0) }

func (t *Thread) measureNested(v Value, depth int) int {
	if depth > limits.MaxScriptDepth {
		t.Failf("a value contains itself, or is nested more than %d deep", limits.MaxScriptDepth)
	}
	t.ConsumeSteps(2)
	size := ValueBytes
	switch v := v.(type) {
	case starlark.Int:
	case starlark.String:
		t.ConsumeSteps(len(v) >> 4)
		size += len(v)
	case starlark.Bytes:
		t.ConsumeSteps(len(v) >> 4)
		size += len(v)
	case starlark.Tuple:
		for _, element := range v {
			size += t.measureNested(element, depth+1)
		}
	case *starlark.List:
		for i := range v.Len() {
			size += t.measureNested(v.Index(i), depth+1)
		}
	case *starlark.Dict:
		for key, element := range v.Entries() {
			size += t.measureNested(key, depth+1) + t.measureNested(element, depth+1)
		}
	case Container:
		t.ConsumeSteps(v.Len())
		size += v.Len() * ValueBytes
	case starlark.Iterable:
		for element := range starlark.Elements(v) {
			size += t.measureNested(element, depth+1)
		}
	}
	return size
}

// checkKey bounds the work of hashing key.
func (t *Thread) checkKey(key Value) {
	t.Steps += 6
	switch key.(type) {
	case starlark.Tuple, starlark.String:
		t.Measure(key)
	}
}

// consumeBuiltinCost counts an upper bound on the time and memory of a library call, before the call.
func (t *Thread) consumeBuiltinCost(builtin *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) {
	t.ConsumeSteps(70)
	measureArgs := func() (size int) {
		for _, arg := range args {
			size += t.Measure(arg)
		}
		for _, pair := range kwargs {
			size += t.Measure(pair[1])
		}
		return size
	}
	name := builtin.Name()
	switch receiver := builtin.Receiver().(type) {
	case nil:
		switch name {
		case "len", "type", "bool", "range", "abs", "hasattr", "getattr":
		case "min", "max", "any", "all", "sum", "hash":
			measureArgs()
		case "int", "float":
			if measureArgs() > 200 {
				t.Failf("%s: the text is too long for a number", name)
			}
		case "set", "dict":
			t.ConsumeBytes(mappingBytes + measureArgs()*(EntryBytes/ValueBytes))
		case "list", "tuple", "reversed":
			t.ConsumeBytes(measureArgs())
		default:
			t.ConsumeBytes(4 * measureArgs())
		}
	case starlark.String:
		size := measureArgs()
		switch name {
		case "join", "replace", "format":
			t.ConsumeBytes((len(receiver) + 1) * (size/4 + 1))
		case "split", "rsplit", "splitlines":
			t.ConsumeBytes(len(receiver) * 3 * ValueBytes)
		default:
			t.ConsumeBytes(2 * len(receiver))
		}
	case *starlark.List:
		switch name {
		case "append", "insert", "pop", "clear":
			t.ConsumeSteps(receiver.Len() >> 3)
			t.ConsumeBytes(2 * ValueBytes)
		case "extend":
			t.ConsumeBytes(2 * measureArgs())
		default:
			t.ConsumeSteps(receiver.Len() * (1 + measureArgs()/ValueBytes))
		}
	default:
		switch name {
		case "get", "pop", "add", "remove", "discard", "setdefault":
			if len(args) > 0 {
				t.checkKey(args[0])
			}
			if name == "add" || name == "setdefault" {
				t.ConsumeBytes(EntryBytes)
			}
		case "keys", "values", "items":
			t.ConsumeBytes(starlark.Len(receiver) * 3 * ValueBytes)
		default:
			t.ConsumeBytes((t.Measure(receiver) + measureArgs()) * (EntryBytes / ValueBytes))
		}
	}
}
