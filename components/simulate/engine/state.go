package engine

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A state is all that outlasts a turn.
type state struct {
	game                     *object
	players                  []*object
	piles                    []*pile // a copy drops the unreachable ones that were created after setup_game
	slots                    []slot
	reads                    []read
	turnCount, seat          int // turnCount is -1 during setup_game
	objectCount, pileCount   int
	setupPileCount, nextSeat int
	isOver                   bool
}

const closureMessage = "a function that captures variables can't outlast a turn, because the engine can't copy it; keep its data in attributes instead"

func isClosure(v value) bool {
	switch f := v.(type) {
	case *script.Function:
		return !f.IsConstant()
	case *starlark.Builtin:
		return f.Receiver() != nil || f.Name() == "create_object"
	}
	return false
}

// A cloneMark points from a value to its copy while a state is copied, and saves a map lookup.
type cloneMark[T any] struct {
	generation int
	copied     *T
}

// A cloner makes deep copies that keep aliases.
type cloner struct {
	target     *Match
	thread     *script.Thread
	generation int
	copies     map[value]value
	piles      []*pile
	depth      int
	byteCount  int64
}

// cloneState returns a copy of source whose values belong to target. m.cloner.byteCount is then its size.
func (m *Match) cloneState(source *state, target *Match) state {
	c := &m.cloner
	clear(c.copies)
	*c = cloner{target: target, thread: m.thread, generation: c.generation + 1, copies: c.copies}
	s := *source
	s.game, s.players = c.cloneObject(source.game), make([]*object, len(source.players))
	for i, player := range source.players {
		s.players[i] = c.cloneObject(player)
	}
	for _, p := range source.piles {
		if p.id <= source.setupPileCount {
			c.cloneValue(p)
		}
	}
	s.piles, s.slots, s.reads = c.piles, slices.Clone(source.slots), slices.Clone(source.reads)
	m.thread.AddUnlimitedSteps(c.byteCount>>3 + int64(len(s.slots)>>1))
	return s
}

func (c *cloner) cloneObject(o *object) *object {
	if o.clone.generation != c.generation {
		copied := &object{match: c.target, kind: o.kind, id: o.id, attributes: slices.Clone(o.attributes)}
		o.clone = cloneMark[object]{c.generation, copied}
		c.byteCount += int64(4+len(o.attributes)) * script.ValueBytes
		for i, a := range o.attributes {
			copied.attributes[i].value = c.cloneValue(a.value)
		}
	}
	return o.clone.copied
}

func (c *cloner) cloneValue(v value) value {
	switch v.(type) {
	case nil, starlark.Int, starlark.Bool, starlark.NoneType, *item:
		return v
	}
	const maxDepth = 10_000
	if c.depth++; c.depth > maxDepth {
		c.thread.Failf("the game's state is nested more than %d deep", maxDepth)
	}
	c.thread.CheckStateSize(c.byteCount)
	v = c.cloneContainer(v)
	c.depth--
	return v
}

func (c *cloner) cloneContainer(v value) value {
	switch v := v.(type) {
	case starlark.String:
		c.byteCount += int64(len(v))
	case starlark.Bytes:
		c.byteCount += int64(len(v))
	case *object:
		return c.cloneObject(v)
	case *pile:
		if v.clone.generation != c.generation {
			copied := &pile{match: c.target, id: v.id, visibleTo: v.visibleTo, origin: v.origin, entries: append(make([]entry, 0, len(v.entries)+4), v.entries...)}
			v.clone, c.piles = cloneMark[pile]{c.generation, copied}, append(c.piles, copied)
			c.byteCount += int64(4+len(v.entries)) * script.ValueBytes
			for i, e := range v.entries {
				if _, isItem := e.value.(*item); !isItem {
					copied.entries[i].value = c.cloneValue(e.value)
				}
			}
		}
		return v.clone.copied
	case *starlark.List, *starlark.Dict, *starlark.Set, *grid:
		if copied, found := c.copies[v]; found {
			return copied
		}
		return c.cloneMutable(v)
	}
	if tuple, ok := v.(starlark.Tuple); ok {
		c.byteCount += int64(len(tuple)) * script.ValueBytes
		if !slices.ContainsFunc(tuple, func(element value) bool { _, isInt := element.(starlark.Int); return !isInt }) {
			return v
		}
		copied := make(starlark.Tuple, len(tuple))
		for i, element := range tuple {
			copied[i] = c.cloneValue(element)
		}
		return copied
	}
	if isClosure(v) {
		c.thread.Failf(closureMessage)
	}
	return v
}

// cloneMutable ignores the library's errors: a new container is not frozen, and the keys were hashable before.
func (c *cloner) cloneMutable(v value) value {
	switch v := v.(type) {
	case *starlark.List:
		elements := make([]value, v.Len())
		c.copies[v] = starlark.NewList(elements)
		c.byteCount += int64(2+len(elements)) * script.ValueBytes
		for i := range elements {
			elements[i] = c.cloneValue(v.Index(i))
		}
	case *starlark.Dict:
		copied := starlark.NewDict(v.Len())
		c.copies[v] = copied
		c.byteCount += int64(5+v.Len()) * script.EntryBytes
		for key, element := range v.Entries() {
			_ = copied.SetKey(c.cloneValue(key), c.cloneValue(element))
		}
	case *starlark.Set:
		copied := starlark.NewSet(v.Len())
		c.copies[v] = copied
		c.byteCount += int64(5+v.Len()) * script.EntryBytes
		for element := range v.Elements() {
			_ = copied.Insert(c.cloneValue(element))
		}
	case *grid:
		copied := *v
		c.copies[v] = &copied
		copied.cells, copied.indexes = slices.Clone(v.cells), maps.Clone(v.indexes)
		c.byteCount += int64(1+len(v.cells)) * script.EntryBytes
		for i, cell := range v.cells {
			copied.cells[i].content = c.cloneValue(cell.content)
		}
	}
	return c.copies[v]
}
