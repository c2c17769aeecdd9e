package engine

import (
	"slices"

	"go.starlark.net/starlark"
)

// A seatSet has one bit for each seat.
type seatSet uint32

const everyone = ^seatSet(0)

func (s seatSet) hasSeat(seat int) bool { return s>>seat&1 != 0 }

// A slot is a position whose content some seat may not know. A shuffle makes one for each entry, and so does placing an entry
// face down. The entry keeps its slot from pile to pile. Slot 0 is known to all.
type slot struct {
	seenBy  seatSet
	parent  slotIndex // the entry's slot before it was placed face down
	event   int32     // 1 + the index of the choice or roll that selected it, or 0
	shuffle slotIndex // the first slot of the shuffle that made it, or 0
	isRead  bool
}

type slotIndex int32

// A read records that the script looked at a slot's content, so that any variable may depend on it.
type read struct {
	slot slotIndex
	turn int32
}

type eventKind uint8

const (
	choiceEvent eventKind = iota
	rollEvent
	shuffleEvent
)

// An event is a choice or a chance outcome. A game's events determine it.
type event struct {
	kind               eventKind
	isLinked           bool
	seat               int8
	seenBy             seatSet
	turn               int32
	index              int32 // the option; for a shuffle, its first slot
	count              int32 // of a shuffle's entries
	result             value
	source             uint64 // the hash of the prompt or the die
	view, key, slotKey uint64 // of a choice in a tracked game: the chooser's view, and the option by identity and by slot
}

// history is what a real game records. A trial records nothing.
type history struct {
	events         []event
	secretEvents   []int
	shuffled       []value // by slot, in a tracked game
	turnStartEvent int
	isTracked      bool // true if a bot runs trials
	turnStart      state
}

func (m *Match) addEvent(e event) {
	if m.parent == nil {
		if e.turn = int32(m.turnCount); e.seenBy != everyone {
			m.secretEvents = append(m.secretEvents, len(m.events))
		}
		m.events = append(m.events, e)
	}
}

// showSlot records that seats see the content of index, and thereby the choice or roll that selected it.
func (m *Match) showSlot(index slotIndex, seats seatSet) {
	for ; index != 0; index = m.slots[index].parent {
		s := &m.slots[index]
		if s.seenBy |= seats; s.event != 0 && m.parent == nil {
			m.events[s.event-1].seenBy |= seats
		}
	}
}

func (m *Match) markRead(index slotIndex) {
	if m.isRating && !m.slots[index].seenBy.hasSeat(m.decision.Seat) {
		m.failRating()
	}
	if s := &m.slots[index]; !s.isRead && s.seenBy&m.allSeats != m.allSeats {
		s.isRead, m.reads = true, append(m.reads, read{index, int32(m.turnCount)})
	}
}

func (m *Match) pruneReads() {
	m.thread.Steps += int64(len(m.reads))
	count := 0
	for _, r := range m.reads {
		if m.slots[r.slot].seenBy&m.allSeats != m.allSeats {
			m.reads[count] = r
			count++
		}
	}
	m.reads = m.reads[:count]
}

// hasSecretBefore reports whether, before that turn, the script learned anything that seat hasn't seen since. If not, every
// attribute at the start of the turn follows from what seat has seen.
func (m *Match) hasSecretBefore(turn, seat int) bool {
	return slices.ContainsFunc(m.reads, func(r read) bool { return int(r.turn) < turn && !m.slots[r.slot].seenBy.hasSeat(seat) }) ||
		slices.ContainsFunc(m.secretEvents, func(i int) bool { return int(m.events[i].turn) < turn && !m.events[i].seenBy.hasSeat(seat) })
}

// concealEntry gives e a slot that only witnesses know. The choice or roll of this turn that selected e becomes their secret.
func (m *Match) concealEntry(e entry, witnesses seatSet) entry {
	if witnesses&m.allSeats == m.allSeats {
		return e
	}
	m.markRead(e.slot)
	s := slot{seenBy: witnesses & m.slots[e.slot].seenBy, parent: e.slot}
	if i := m.findCause(e.value, witnesses); i >= 0 {
		cause := &m.events[i]
		if cause.seenBy == everyone {
			m.secretEvents = append(m.secretEvents, i)
		}
		if cause.seenBy &= witnesses; cause.kind == choiceEvent {
			cause.seenBy |= 1 << cause.seat
		}
		cause.isLinked, s.event = true, int32(i+1)
	}
	m.slots = append(m.slots, s)
	return entry{e.value, slotIndex(len(m.slots) - 1)}
}

// findCause returns the index of this turn's event that most probably selected v, or -1. It prefers one that resulted in v, then
// one by a witness, then the latest.
func (m *Match) findCause(v value, witnesses seatSet) int {
	best, bestRank := -1, -1
	m.thread.ConsumeSteps(4 * (len(m.events) - m.turnStartEvent))
	for i := m.turnStartEvent; i < len(m.events); i++ {
		e, rank := &m.events[i], 0
		if e.kind == shuffleEvent || e.isLinked || e.result == starlark.None {
			continue
		}
		if parts, isTuple := e.result.(starlark.Tuple); m.isSame(e.result, v) || isTuple && slices.ContainsFunc(parts, func(part value) bool { return m.isSame(part, v) }) {
			rank += 2
		}
		if e.kind == choiceEvent && witnesses.hasSeat(int(e.seat)) {
			rank++
		}
		if rank >= bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

func (m *Match) isSame(a, b value) bool {
	if x, ok := a.(*item); ok {
		if y, ok := b.(*item); ok {
			return x.definition == y.definition
		}
	}
	return m.thread.IsEqual(a, b)
}
