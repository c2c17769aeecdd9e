package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

func init() {
	addObjectMethod(gameObject, "create_pile(items=, visible_to=)", createPile)
	addMethod("pile", "shuffle_items()", func(_ *script.Thread, p *pile, _ []value) value {
		p.shuffleEntries()
		return starlark.None
	})
	addMethod("pile", "add_item(item, bottom=)", func(_ *script.Thread, p *pile, args []value) value {
		p.addValue(args[0])
		return p.finishMove(nil, isTrue(args[1]))
	})
	addMethod("pile", "move_item(item, target, bottom=)", func(t *script.Thread, p *pile, args []value) value {
		target := toPile(t, "target", args[1])
		target.pushEntry(p.match.concealEntry(p.takeEntry(args[0]), p.visibleTo|target.visibleTo))
		return target.finishMove(p, isTrue(args[2]))
	})
	addMethod("pile", "remove_item(item)", func(_ *script.Thread, p *pile, args []value) value {
		e := p.takeEntry(args[0])
		if p.match.concealEntry(e, p.visibleTo); p.match.Moves != nil {
			p.match.logMove(Move{Kind: "move", Seat: p.match.seat}, "%s is removed from %s", e.value, p)
		}
		return starlark.None
	})
	addMethod("pile", "move_all(target, bottom=)", func(t *script.Thread, p *pile, args []value) value {
		target, count := toPile(t, "target", args[0]), len(p.entries)
		if p.match.Moves != nil {
			p.match.logTransfer(p, target, p.entries...)
		}
		if p.moveAll(target); isTrue(args[1]) {
			target.moveToBottom(count)
		}
		return starlark.None
	})
	addMethod("pile", "draw_items(count, target, refill_from=)", func(t *script.Thread, p *pile, args []value) value {
		var refill *pile
		if isGiven(args[2]) {
			refill = toPile(t, "refill_from", args[2])
		}
		isUsed := !t.IsResultUnused
		if drawn := p.drawEntries(toInt(t, "count", args[0]), toPile(t, "target", args[1]), refill, isUsed); isUsed {
			return t.NewList(drawn)
		}
		return starlark.None
	})
	addMethod("pile", "count_items(item=)", func(_ *script.Thread, p *pile, args []value) value {
		if isGiven(args[0]) {
			return starlark.MakeInt(p.countEntries(args[0]))
		}
		return starlark.MakeInt(len(p.entries))
	})
	addMethod("pile", "list_distinct()", listDistinct)
	addMethod("pile", "sum_field(name)", sumField)
	addObjectMethod(playerObject, "reveal_items(items)", func(t *script.Thread, m *Match, seat int, args []value) value {
		elements := t.AppendElements(nil, args[0])
		if p, ok := args[0].(*pile); ok {
			for _, e := range p.entries {
				m.showSlot(e.slot, 1<<seat)
			}
		}
		for i, element := range elements {
			if hidden, ok := element.(*item); ok {
				m.showSlot(hidden.slot, 1<<seat)
				elements[i] = &item{hidden.definition, hidden.slot, hidden.visibleTo | 1<<seat}
			}
		}
		return t.NewList(elements)
	})
}

func createPile(t *script.Thread, m *Match, _ int, args []value) value {
	t.ConsumeBytes(8 * script.ValueBytes)
	m.pileCount++
	p := &pile{match: m, id: m.pileCount, visibleTo: m.toSeats(args[1])}
	m.piles = append(m.piles, p)
	if c, ok := args[0].(*collection); ok {
		p.origin, p.entries = c, make([]entry, 0, c.source.PieceCount())
		t.ConsumeBytes(cap(p.entries) * 2 * script.ValueBytes)
		for _, d := range slices.Backward(c.definitions) {
			for range d.source.Count {
				p.entries = append(p.entries, entry{value: &d.faceUp})
			}
		}
	} else if isGiven(args[0]) {
		for _, v := range slices.Backward(t.AppendElements(nil, args[0])) {
			p.addValue(v)
		}
	}
	return p
}

func (p *pile) moveToBottom(count int) {
	p.match.thread.ConsumeSteps(len(p.entries))
	p.entries = slices.Concat(p.entries[len(p.entries)-count:], p.entries[:len(p.entries)-count])
}

// finishMove completes the arrival of p's top entry from source, which may be nil.
func (p *pile) finishMove(source *pile, isToBottom bool) value {
	if p.match.Moves != nil {
		p.match.logTransfer(source, p, p.entries[len(p.entries)-1])
	}
	if isToBottom {
		p.moveToBottom(1)
	}
	return starlark.None
}

func listDistinct(t *script.Thread, p *pile, _ []value) value {
	p.readAll()
	m := p.match
	if m.distinctMarks == nil {
		m.distinctMarks = make([]int, len(m.rules.definitions))
	}
	m.distinctCount++
	distinct := m.distinct[:0]
	var previous *item
	for index := len(p.entries) - 1; index >= 0; index-- {
		e := &p.entries[index]
		if i, ok := e.value.(*item); ok {
			if i != previous && m.distinctMarks[i.index] != m.distinctCount {
				m.distinctMarks[i.index], distinct = m.distinctCount, append(distinct, p.readEntry(*e))
			}
			previous = i
		} else if t.ConsumeSteps(len(distinct)); !slices.ContainsFunc(distinct, func(other value) bool { return m.isSame(other, e.value) }) {
			distinct = append(distinct, e.value)
		}
	}
	m.distinct = distinct
	return t.NewList(slices.Clone(distinct))
}

func sumField(t *script.Thread, p *pile, args []value) value {
	p.readAll()
	name, total := toText(t, "name", args[0]), 0.0
	var owner *collection
	var index int
	for _, e := range p.entries {
		var field value
		if i, ok := e.value.(*item); ok {
			if i.collection != owner {
				owner, index = i.collection, slices.Index(i.collection.fieldNames, name)
			}
			if index >= 0 {
				field = i.fields[index]
			}
		} else if holder, ok := e.value.(starlark.HasAttrs); ok {
			field, _ = holder.Attr(name)
		}
		if field == nil {
			t.Failf("an entry of %s has no field %q", p, name)
		}
		n, ok := toNumber(field)
		if !ok && field != starlark.None {
			t.Failf("the field %q of an entry of %s is a %s, not a number", name, p, field.Type())
		}
		total += n
	}
	return script.NewNumber(total)
}
