package engine

import (
	"strconv"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

type objectKind uint8

const (
	gameObject objectKind = iota
	playerObject
	customObject
)

// An object is the game, a player or a result of create_object: a set of attributes that the script assigns.
type object struct {
	constant
	match      *Match
	kind       objectKind
	id         int // a player's seat
	attributes []attribute
	clone      cloneMark[object]
}

type attribute struct {
	symbol script.Symbol
	value  value
}

func (o *object) Type() string          { return [...]string{"game", "player", "object"}[o.kind] }
func (o *object) Hash() (uint32, error) { return uint32(o.id), nil }

// Cmp orders players by seat, and objects by creation.
func (o *object) Cmp(other value, _ int) (int, error) {
	return (o.id-other.(*object).id)*3 + int(o.kind) - int(other.(*object).kind), nil
}

func (o *object) String() string {
	switch o.kind {
	case gameObject:
		return "game"
	case playerObject:
		return "seat " + strconv.Itoa(o.id+1)
	}
	for _, a := range o.attributes {
		switch v := a.value.(type) {
		case *item:
			return v.String()
		case starlark.String:
			return string(v)
		}
	}
	return "object " + strconv.Itoa(o.id)
}

func (o *object) GetAttr(symbol script.Symbol) value {
	for i := range o.attributes {
		if o.attributes[i].symbol == symbol {
			return o.attributes[i].value
		}
	}
	return nil
}

func (o *object) Attr(name string) (value, error) {
	if name == "create_object" && o.kind == gameObject {
		return starlark.NewBuiltin(name, o.match.createObject), nil
	}
	if symbol := o.match.rules.getSymbol(name); symbol >= 0 {
		return o.GetAttr(symbol), nil
	}
	return nil, nil
}

func (o *object) AttrNames() []string {
	names := append([]string(nil), methodNames[o.Type()]...)
	for _, a := range o.attributes {
		if a.symbol >= 0 {
			names = append(names, o.match.rules.program.Symbols[a.symbol])
		}
	}
	return names
}

func (o *object) SetAttr(t *script.Thread, symbol script.Symbol, v value) {
	rules := o.match.rules
	if o.kind == gameObject && (symbol == rules.playersSymbol || symbol == rules.turnCountSymbol) || o.kind == playerObject && symbol == rules.indexSymbol {
		t.Failf("%s.%s can't be assigned", o.Type(), rules.program.Symbols[symbol])
	}
	if isClosure(v) {
		t.Failf(closureMessage)
	}
	for i := range o.attributes {
		if o.attributes[i].symbol == symbol {
			o.attributes[i].value = v
			return
		}
	}
	t.ConsumeBytes(3 * script.ValueBytes)
	o.attributes = append(o.attributes, attribute{symbol, v})
}

func (m *Match) createObject(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (value, error) {
	t := script.GetThread(thread)
	if len(args) > 0 {
		t.Failf("create_object takes only keyword arguments, as in create_object(health=3)")
	}
	t.ConsumeBytes(6 * script.ValueBytes)
	m.objectCount++
	o := &object{match: m, kind: customObject, id: m.objectCount, attributes: make([]attribute, 0, len(kwargs))}
	for _, pair := range kwargs {
		if symbol := m.rules.getSymbol(string(pair[0].(starlark.String))); symbol >= 0 {
			o.SetAttr(t, symbol, pair[1])
		}
	}
	return o, nil
}
