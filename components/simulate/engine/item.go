package engine

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/components"
	"punchboard/components/simulate/script"
	"punchboard/internal/diag"
)

// A collection is a table, a component or a board's spaces.
type collection struct {
	constant
	source       *components.Collection
	definitions  []*definition
	byItem       map[*components.Item]*definition
	fieldNames   []string
	fieldIndexes []int // by symbol; -1 if there is no such field
	board        *board
}

// constant implements the part of starlark.Value that is the same for all host values.
type constant struct{}

func (constant) Freeze()               {}
func (constant) Truth() starlark.Bool  { return true }
func (constant) Hash() (uint32, error) { return 1, nil }

func (c *collection) bindSymbols(symbols []string) {
	for _, name := range symbols {
		c.fieldIndexes = append(c.fieldIndexes, slices.Index(c.fieldNames, name))
	}
}

func (c *collection) String() string { return c.source.Name }
func (c *collection) Type() string   { return "the list " + c.source.Name }
func (c *collection) Len() int       { return len(c.definitions) }

func (c *collection) Iterate() starlark.Iterator {
	return starlark.Tuple(c.AppendElements(nil)).Iterate()
}

func (c *collection) AppendElements(elements []value) []value {
	for _, d := range c.definitions {
		elements = append(elements, &d.faceUp)
	}
	return elements
}

func (c *collection) findItem(text string) value {
	if d := c.byItem[c.source.FindItem(text)]; d != nil {
		return &d.faceUp
	}
	return nil
}

func (c *collection) Attr(name string) (value, error) { return c.findItem(name), nil }

func (c *collection) AttrNames() (ids []string) {
	for _, d := range c.definitions {
		ids = append(ids, d.source.ID)
	}
	return ids
}

func (c *collection) GetElement(t *script.Thread, key value) value {
	id, ok := key.(starlark.String)
	if !ok {
		return &c.definitions[t.ToIndex(key, c.Len(), "list")].faceUp
	}
	found := c.findItem(string(id))
	if found == nil {
		panic(t.NewError("there is no %.60s in %s", id, c.source.Name).WithHint(diag.SuggestName(string(id), c.AttrNames())))
	}
	return found
}

func (c *collection) HasElement(_ *script.Thread, element value) bool {
	if id, ok := element.(starlark.String); ok {
		return c.findItem(string(id)) != nil
	}
	i, ok := element.(*item)
	return ok && i.collection == c
}

// A definition is one row of a collection.
type definition struct {
	source          *components.Item
	collection      *collection
	index, position int // in Rules.definitions, and in the collection
	key             uint64
	fields          []value
	traits          []Trait
	faceUp          item
}

// An item is a script's reference to a definition. One read from a hidden pile remembers its origin, so that it can be masked
// wherever the script passes it.
type item struct {
	*definition
	slot      slotIndex
	visibleTo seatSet
}

func (i *item) String() string        { return i.source.Name() }
func (i *item) Type() string          { return "item" }
func (i *item) Freeze()               {}
func (i *item) Truth() starlark.Bool  { return true }
func (i *item) Hash() (uint32, error) { return uint32(i.key), nil }
func (i *item) AttrNames() []string   { return i.collection.fieldNames }

func (i *item) GetAttr(symbol script.Symbol) value {
	if index := i.collection.fieldIndexes[symbol]; index >= 0 {
		return i.fields[index]
	}
	return nil
}

func (i *item) Attr(name string) (value, error) {
	if index := slices.Index(i.collection.fieldNames, name); index >= 0 {
		return i.fields[index], nil
	}
	return nil, nil
}

// Get implements item["Field name"].
func (i *item) Get(key value) (value, bool, error) {
	name, _ := starlark.AsString(key)
	v, _ := i.Attr(components.FieldName(name))
	return v, v != nil, nil
}

func (i *item) MatchText(text string) bool {
	return text == i.source.ID || strings.EqualFold(text, i.source.Name())
}

// Cmp orders items as their rows.
func (i *item) Cmp(other value, _ int) (int, error) { return i.index - other.(*item).index, nil }

// A record is a TOML table: a frozen dict whose keys are also attributes.
type record struct{ *starlark.Dict }

func newRecord(keys []string, getValue func(key string) value) record {
	r := record{starlark.NewDict(len(keys))}
	for _, key := range keys {
		_ = r.SetKey(starlark.String(key), getValue(key)) // a string is hashable
	}
	r.Freeze()
	return r
}

func (r record) Type() string { return "table" }

func (r record) Attr(name string) (value, error) {
	if v, found, _ := r.Get(starlark.String(name)); found {
		return v, nil
	}
	return r.Dict.Attr(name)
}

func (r record) AttrNames() (names []string) {
	for _, key := range r.Keys() {
		names = append(names, string(key.(starlark.String)))
	}
	return names
}

func (r record) CompareSameType(op syntax.Token, other value, depth int) (bool, error) {
	return r.Dict.CompareSameType(op, other.(record).Dict, depth)
}
