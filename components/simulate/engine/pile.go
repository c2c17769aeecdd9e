package engine

import (
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A pile is an ordered set of entries that only the seats of visibleTo see. Its size is public.
type pile struct {
	constant
	match     *Match
	id        int
	entries   []entry // the top is last
	visibleTo seatSet
	origin    *collection // the component that filled it, or nil
	clone     cloneMark[pile]
}

type entry struct {
	value value // an item here is always a definition's faceUp
	slot  slotIndex
}

func (p *pile) Type() string          { return "pile" }
func (p *pile) Truth() starlark.Bool  { return len(p.entries) > 0 }
func (p *pile) Hash() (uint32, error) { return uint32(p.id), nil }
func (p *pile) Len() int              { return len(p.entries) }
func (p *pile) AttrNames() []string   { return methodNames["pile"] }

func (p *pile) Attr(string) (value, error) { return nil, nil }
func (p *pile) Iterate() starlark.Iterator { return starlark.Tuple(p.AppendElements(nil)).Iterate() }

// String returns the attribute that holds p.
func (p *pile) String() string {
	for _, owner := range append([]*object{p.match.game}, p.match.players...) {
		for _, a := range owner.attributes {
			if other, ok := a.value.(*pile); ok && other.id == p.id {
				name := p.match.rules.program.Symbols[a.symbol]
				if owner.kind == playerObject {
					return owner.String() + "'s " + name
				}
				return name
			}
		}
	}
	return "pile " + strconv.Itoa(p.id)
}

// readEntry returns e's value for the script.
func (p *pile) readEntry(e entry) value {
	m := p.match
	if p.visibleTo == everyone {
		return e.value
	}
	m.markRead(e.slot)
	i, ok := e.value.(*item)
	if !ok {
		return e.value
	}
	if len(m.itemArena) == 0 {
		m.itemArena = make([]item, 128)
	}
	hidden := &m.itemArena[0]
	*hidden, m.itemArena = item{i.definition, e.slot, p.visibleTo}, m.itemArena[1:]
	return hidden
}

// readAll records that the script looks at every entry.
func (p *pile) readAll() {
	p.match.thread.ConsumeSteps(len(p.entries))
	if p.visibleTo != everyone {
		for _, e := range p.entries {
			p.match.markRead(e.slot)
		}
	}
}

func (p *pile) AppendElements(elements []value) []value {
	p.match.thread.ConsumeSteps(len(p.entries))
	for _, e := range slices.Backward(p.entries) {
		elements = append(elements, p.readEntry(e))
	}
	return elements
}

func (p *pile) GetElement(t *script.Thread, key value) value {
	return p.readEntry(p.entries[len(p.entries)-1-t.ToIndex(key, len(p.entries), "pile")])
}

func (p *pile) HasElement(_ *script.Thread, element value) bool { return p.countEntries(element) > 0 }

func toStored(v value) value {
	if i, ok := v.(*item); ok {
		return &i.faceUp
	}
	return v
}

func (p *pile) countEntries(v value) (count int) {
	p.readAll()
	if target, ok := v.(*item); ok {
		target = &target.faceUp
		for i := range p.entries {
			if other, _ := p.entries[i].value.(*item); other == target {
				count++
			}
		}
		return count
	}
	for _, e := range p.entries {
		if p.match.isSame(e.value, v) {
			count++
		}
	}
	return count
}

// takeEntry removes the very entry that v was read from or else the top one equal to v.
func (p *pile) takeEntry(v value) entry {
	index := -1
	i, isItem := v.(*item)
	if isItem && i.slot != 0 {
		index = slices.IndexFunc(p.entries, func(e entry) bool { return e.slot == i.slot })
	}
	if index < 0 {
		p.readAll()
		for index = len(p.entries) - 1; index >= 0; index-- {
			if other, ok := p.entries[index].value.(*item); isItem && other == &i.faceUp || (!isItem || !ok) && p.match.isSame(p.entries[index].value, v) {
				break
			}
		}
	}
	if index < 0 {
		p.match.thread.Measure(v)
		p.match.thread.Failf("%.60s is not in %s", v, p)
	}
	e := p.entries[index]
	p.entries = append(p.entries[:index], p.entries[index+1:]...)
	return e
}

func (p *pile) pushEntry(e entry) {
	if e.slot != 0 {
		if p.match.showSlot(e.slot, p.visibleTo); p.visibleTo == everyone {
			e.slot = 0
		}
	}
	p.entries = append(p.entries, e)
}

// addValue puts v on top. It keeps the slot of an item that was read from a hidden pile.
func (p *pile) addValue(v value) {
	e := entry{value: toStored(v)}
	if i, ok := v.(*item); ok {
		e.slot = i.slot
	}
	p.match.thread.ConsumeBytes(3 * script.ValueBytes)
	p.pushEntry(p.match.concealEntry(e, p.visibleTo))
}

func (p *pile) moveAll(target *pile) {
	if p.match.thread.ConsumeSteps(len(p.entries)); p != target {
		for _, e := range p.entries {
			target.pushEntry(e)
		}
		p.entries = p.entries[:0]
	}
}

func (p *pile) shuffleEntries() {
	m := p.match
	p.readAll() // the result depends on what goes in
	m.thread.ConsumeBytes(len(p.entries) * 2 * script.ValueBytes)
	first := slotIndex(len(m.slots))
	if m.replay != nil {
		m.replay.arrangeShuffle(m, p.entries)
	} else {
		shuffleSlice(&m.chance, p.entries)
	}
	if m.isTracked {
		m.shuffled = append(m.shuffled, make([]value, int(first)-len(m.shuffled))...)
		for _, e := range p.entries {
			m.shuffled = append(m.shuffled, e.value)
		}
	}
	for i := range p.entries {
		if m.slots = append(m.slots, slot{seenBy: p.visibleTo, shuffle: first}); p.visibleTo != everyone {
			p.entries[i].slot = first + slotIndex(i)
		}
	}
	m.addEvent(event{kind: shuffleEvent, seenBy: everyone, index: int32(first), count: int32(len(p.entries))})
	if m.Moves != nil {
		m.logMove(Move{Kind: "shuffle", Seat: m.seat}, "%s is shuffled", p)
	}
}

// drawEntries moves up to count entries to target, one at a time. It returns their values if they are needed.
func (p *pile) drawEntries(count int, target, refill *pile, needsValues bool) (drawn []value) {
	m := p.match
	for ; count > 0; count-- {
		if len(p.entries) == 0 && refill != nil && len(refill.entries) > 0 {
			refill.moveAll(p)
			p.shuffleEntries()
		}
		if len(p.entries) == 0 {
			m.tallyShortage(p)
			break
		}
		m.thread.ConsumeSteps(2)
		e := p.entries[len(p.entries)-1]
		p.entries = p.entries[:len(p.entries)-1]
		if target.pushEntry(e); needsValues {
			m.thread.ConsumeBytes(script.ValueBytes)
			drawn = append(drawn, target.readEntry(e))
		}
		if m.Moves != nil {
			m.logTransfer(p, target, e)
		}
	}
	return drawn
}
