package engine

import (
	"strings"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

var (
	methods     = map[string]*script.Method{}
	methodNames = map[string][]string{"game": {"create_object"}} // by type
)

// addMethod declares a method of the type T. In signature, "=" marks an optional parameter. Types that share a method's name
// share its signature.
func addMethod[T value](typeName, signature string, call func(t *script.Thread, receiver T, args []value) value) {
	name, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	method, other := &script.Method{}, methods[name]
	for _, param := range strings.Fields(strings.ReplaceAll(params, ",", " ")) {
		param, isOptional := strings.CutSuffix(param, "=")
		if method.Params = append(method.Params, param); !isOptional {
			method.RequiredCount++
		}
	}
	method.Call = func(t *script.Thread, receiver value, args []value) value {
		if concrete, ok := receiver.(T); ok {
			return call(t, concrete, args)
		}
		if other != nil {
			return other.Call(t, receiver, args)
		}
		return nil
	}
	methods[name], methodNames[typeName] = method, append(methodNames[typeName], name)
}

// addObjectMethod declares a method of the game or of a player.
func addObjectMethod(kind objectKind, signature string, call func(t *script.Thread, m *Match, seat int, args []value) value) {
	addMethod((&object{kind: kind}).Type(), signature, func(t *script.Thread, o *object, args []value) value {
		if o.kind != kind {
			return nil
		}
		return call(t, o.match, o.id, args)
	})
}

func isGiven(arg value) bool { return arg != nil && arg != starlark.None }

func isTrue(arg value) bool { return arg != nil && bool(arg.Truth()) }

func toInt(t *script.Thread, param string, arg value) int {
	n, ok := script.ToSmallInt(arg)
	if !ok {
		t.Failf("%s must be an int, not %s", param, arg.Type())
	}
	return n
}

func toText(t *script.Thread, param string, arg value) string {
	text, ok := arg.(starlark.String)
	if !ok || len(text) > 200 {
		t.Failf("%s must be a string of at most 200 bytes, and is a %s", param, arg.Type())
	}
	return string(text)
}

func toPile(t *script.Thread, param string, arg value) *pile {
	p, ok := arg.(*pile)
	if !ok {
		t.Failf("%s must be a pile, not %s", param, arg.Type())
	}
	return p
}

func toSeat(t *script.Thread, param string, arg value) int {
	player, ok := arg.(*object)
	if !ok || player.kind != playerObject {
		t.Failf("%s must be a player, not %s", param, arg.Type())
	}
	return player.id
}

// toSeats converts a visible_to argument: None, a player or a list of players.
func (m *Match) toSeats(arg value) (seats seatSet) {
	if !isGiven(arg) {
		return everyone
	}
	if _, ok := arg.(*object); ok {
		arg = starlark.Tuple{arg}
	}
	for _, player := range m.thread.AppendElements(nil, arg) {
		seats |= 1 << toSeat(m.thread, "each entry of visible_to", player)
	}
	if seats == m.allSeats {
		return everyone
	}
	return seats
}
