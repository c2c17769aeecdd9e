package engine

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"punchboard/internal/limits"
)

// isFaceDown reports whether i came from a pile that seat can't see, and hasn't been shown to it.
func (m *Match) isFaceDown(i *item, seat int) bool {
	return !i.visibleTo.hasSeat(seat) && (i.slot == 0 || !m.slots[i.slot].seenBy.hasSeat(seat))
}

// Besides these, the viewer of hashValue is a seat, for which all face-down items are alike.
const (
	byIdentity = -1
	bySlot     = -2 // an item of a hidden pile stands for its slot
)

const (
	faceDownKey = iota + 1
	passKey
	numberKey
	otherKey
)

// hashValue returns a hash of v that is the same in every copy of a game.
func (m *Match) hashValue(v value, viewer, depth int) uint64 {
	m.thread.ConsumeSteps(2)
	switch v := v.(type) {
	case *item:
		if viewer == bySlot && v.slot != 0 {
			return MixKeys(faceDownKey, uint64(v.slot))
		} else if viewer >= 0 && m.isFaceDown(v, viewer) {
			return faceDownKey
		}
		return v.key
	case starlark.String:
		m.thread.ConsumeSteps(len(v) >> 2)
		return HashText(string(v))
	case *object:
		return MixKeys(otherKey+uint64(v.kind), uint64(v.id))
	case *pile:
		return MixKeys(passKey, uint64(v.id))
	case starlark.Int, starlark.Float, starlark.Bool:
		n, _ := toNumber(v)
		return MixKeys(numberKey, math.Float64bits(n))
	case *starlark.Dict, record, *starlark.Set, starlark.Tuple, *starlark.List:
		hash := uint64(otherKey)
		for _, part := range m.listParts(v, depth) {
			hash = MixKeys(hash, m.hashValue(part, viewer, depth+1))
		}
		return hash
	}
	hash, _ := v.Hash()
	return MixKeys(otherKey, uint64(hash))
}

// listParts returns the elements of a container that is an option or a part of one.
func (m *Match) listParts(v value, depth int) []value {
	if depth > limits.MaxScriptDepth {
		m.thread.Failf("an option contains itself")
	}
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case starlark.IterableMapping:
		return slices.Concat(v.Items()...)
	}
	return m.thread.AppendElements(nil, v)
}

// computeView returns a hash of the options and of the piles, as the decision's seat sees them.
func (d *Decision) computeView() (view uint64) {
	m := d.match
	for _, option := range d.options {
		view = MixKeys(view, m.hashValue(option, d.Seat, 0))
	}
	for _, p := range m.piles {
		if p.id > m.setupPileCount && m.turnCount >= 0 {
			continue // a later pile may be unreachable, and so absent from a copy
		}
		contents := uint64(len(p.entries))
		for i := 0; i < len(p.entries) && p.visibleTo.hasSeat(d.Seat); i++ {
			contents += m.hashValue(p.entries[i].value, byIdentity, 0)
		}
		view += MixKeys(uint64(p.id), contents)
	}
	return view
}

// GetOptionKey returns a hash of an option. Options that look alike to the seat have the same one.
func (d *Decision) GetOptionKey(index int) uint64 {
	if index == len(d.options) {
		return passKey
	}
	return d.match.hashValue(d.options[index], d.Seat, 0)
}

// A Trait is one thing that a seat can see of an option.
type Trait struct {
	Key  uint64
	Kind TraitKind
	// Number is the amount of a Quantity, or from -1 to 1 for a Property.
	Number float64
}

// TraitKind says how a Trait varies.
type TraitKind uint8

// An Identity is present or absent. A Property describes an item, and is scaled within its collection. A Quantity is unscaled.
const (
	Identity TraitKind = iota
	Property
	Quantity
)

// computeTraits describes each item by its numbers, and by its fields that have few distinct values.
func (c *collection) computeTraits() {
	const maxTraits, maxCategories = 10, 8
	for index, name := range c.fieldNames {
		if index < 3 || c.board != nil && slices.Contains([]string{"left", "top", "width", "height"}, name) {
			continue
		}
		minimum, maximum, categories := math.Inf(1), math.Inf(-1), map[string]bool{}
		for _, d := range c.definitions {
			if n, ok := toNumber(d.fields[index]); ok {
				minimum, maximum = min(minimum, n), max(maximum, n)
			} else if kind := d.fields[index].Type(); kind == "string" || kind == "item" {
				categories[d.fields[index].String()] = true
			}
		}
		key := HashText(c.source.Name + "." + name)
		for _, d := range c.definitions {
			n, isNumber := toNumber(d.fields[index])
			switch {
			case len(d.traits) >= maxTraits:
			case isNumber && maximum > minimum && n != minimum:
				d.traits = append(d.traits, Trait{key, Property, (n - minimum) / (maximum - minimum)})
			case !isNumber && len(categories) > 0 && len(categories) <= min(maxCategories, len(c.definitions)-1):
				d.traits = append(d.traits, Trait{MixKeys(key, HashText(d.fields[index].String())), Property, 1})
			}
		}
	}
}

// AppendTraits appends what the seat can see of an option.
func (d *Decision) AppendTraits(traits []Trait, index int) []Trait {
	if index == len(d.options) {
		return append(traits, Trait{Key: passKey})
	}
	return d.appendValueTraits(traits, d.options[index], 0, 0)
}

func (d *Decision) appendValueTraits(traits []Trait, v value, path uint64, depth int) []Trait {
	const maxDepth, maxParts = 3, 8
	m := d.match
	switch v := v.(type) {
	case *item:
		if m.isFaceDown(v, d.Seat) {
			return append(traits, Trait{Key: path + faceDownKey})
		}
		traits = append(traits, Trait{Key: path + v.key})
		for _, trait := range v.traits {
			traits = append(traits, Trait{path + trait.Key, trait.Kind, trait.Number})
		}
		return traits
	case starlark.Int, starlark.Float:
		n, _ := toNumber(v)
		traits = append(traits, Trait{path + numberKey, Quantity, n})
	case *object:
		if v.kind == playerObject { // by distance in turn order
			traits = append(traits, Trait{Key: MixKeys(path, uint64((v.id-d.Seat+d.PlayerCount)%d.PlayerCount))})
		}
		if depth < maxDepth && d.canSeeAttributes() {
			for _, a := range v.attributes[:min(len(v.attributes), maxParts)] {
				switch a.value.(type) {
				case *item, starlark.Int, starlark.Float, starlark.Bool, starlark.String:
					traits = d.appendValueTraits(traits, a.value, MixKeys(path, uint64(a.symbol)+maxParts), depth+1)
				}
			}
		}
		return traits
	case starlark.Tuple, *starlark.List:
		parts := m.listParts(v, depth)
		for i := 0; i < min(len(parts), maxParts) && depth < maxDepth; i++ {
			// A leading text, as in ("move", 3), says what the other parts mean.
			if label, ok := parts[0].(starlark.String); ok && i == 1 {
				path += HashText(string(label))
			}
			traits = d.appendValueTraits(traits, parts[i], MixKeys(path, uint64(i)), depth+1)
		}
	}
	return append(traits, Trait{Key: path + m.hashValue(v, d.Seat, 0)})
}

// canSeeAttributes reports whether no attribute can depend on anything that the seat hasn't seen.
func (d *Decision) canSeeAttributes() bool { return !d.match.hasSecretBefore(math.MaxInt32, d.Seat) }

// appendRecentChoices appends a hash of each of the latest picks that the seat saw, by its chooser's distance in turn order.
func (d *Decision) appendRecentChoices(keys []uint64) []uint64 {
	const maxEvents = 8
	m := d.match
	for i := max(len(m.events)-maxEvents, 0); i < len(m.events); i++ {
		if e := &m.events[i]; e.kind == choiceEvent && e.seenBy.hasSeat(d.Seat) && isFixed(e.result) {
			keys = append(keys, MixKeys(uint64((int(e.seat)-d.Seat+d.PlayerCount)%d.PlayerCount), m.hashValue(e.result, d.Seat, 0)))
		}
	}
	return keys
}

// isFixed reports whether v is a pick that can't have changed since it was made.
func isFixed(v value) bool {
	switch v := v.(type) {
	case *item, starlark.Int, starlark.String, starlark.Bool:
		return true
	case starlark.Tuple:
		return !slices.ContainsFunc(v, func(part value) bool { _, isTuple := part.(starlark.Tuple); return isTuple || !isFixed(part) })
	}
	return false
}

// AppendContext appends hashes of the latest picks, and of the simple attributes of the game and of the seat's player, unless
// any attribute could reflect a secret.
func (d *Decision) AppendContext(keys []uint64) []uint64 {
	keys = d.appendRecentChoices(keys)
	maxKeys := len(keys) + 6
	if !d.canSeeAttributes() {
		return keys
	}
	for _, owner := range [2]*object{d.match.players[d.Seat], d.match.game} {
		for _, a := range owner.attributes[1:] { // the first is index or turn_count
			switch a.value.(type) {
			case starlark.Int, starlark.Bool, starlark.String, *item:
				if len(keys) < maxKeys {
					keys = append(keys, MixKeys(uint64(a.symbol)*2+uint64(owner.kind), d.match.hashValue(a.value, d.Seat, 0)))
				}
			}
		}
	}
	return keys
}

// AddSteps counts a bot's own work.
func (d *Decision) AddSteps(count int) { d.match.thread.AddUnlimitedSteps(int64(count)) }

// Steps returns the work done so far in this game's match.
func (d *Decision) Steps() int64 { return d.match.thread.Steps }
