package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
)

// A replay feeds the real game's events to a trial, as far as seat knows them.
type replay struct {
	real                *Match
	seat, cursor        int
	random              Random
	isProbe, hasArrived bool // a probe stops when it arrives at the decision
	hasGuessed          bool // true once a bot has picked for another seat of the pending simultaneous choice
}

func (r *replay) rejectWorld() { panic(script.Abort{}) }

func (r *replay) hasSeen(index slotIndex) bool { return r.real.slots[index].seenBy.hasSeat(r.seat) }

// isCertain reports whether a replay of this turn can't diverge.
func (r *replay) isCertain() bool { return !r.real.hasSecretBefore(r.real.turnCount+1, r.seat) }

// beginTurn saves a probe's world when it reaches the decision's turn.
func (r *replay) beginTurn(trial *Match) {
	if real := r.real; r.isProbe && trial.turnCount == real.turnCount && real.world.start.game == nil {
		real.world = world{real.cloneState(&trial.state, trial), *r}
		real.world.replay.isProbe = false
	}
}

// permuteUnseen exchanges at random the entries of each shuffle that the seat hasn't seen. The script hasn't read any of them.
func (r *replay) permuteUnseen(s *state) {
	var unseen []*entry
	for _, p := range s.piles {
		for i := 0; i < len(p.entries) && !p.visibleTo.hasSeat(r.seat); i++ {
			if e := &p.entries[i]; s.slots[e.slot].shuffle != 0 && !r.hasSeen(e.slot) {
				unseen = append(unseen, e)
			}
		}
	}
	slices.SortFunc(unseen, func(a, b *entry) int { return int(a.slot - b.slot) })
	r.real.thread.AddUnlimitedSteps(int64(8 * len(unseen)))
	first := 0
	for i, e := range unseen {
		if s.slots[e.slot].shuffle != s.slots[unseen[first].slot].shuffle {
			first = i
		}
		other := unseen[first+r.random.IntN(i-first+1)]
		e.value, other.value = other.value, e.value
	}
}

// isUnobserved reports whether e is another seat's pass. That the seat was asked at all might reveal its hand.
func (r *replay) isUnobserved(e *event) bool {
	return e.kind == choiceEvent && int(e.seat) != r.seat && e.result == starlark.None && e.seenBy.hasSeat(r.seat)
}

// findEvent returns the next event if it is of this turn and satisfies isExpected. It consumes only an event that it returns.
func (r *replay) findEvent(trial *Match, isExpected func(*event) bool) (found *event, isAtEnd bool) {
	for i := r.cursor; i < len(r.real.events); i++ {
		if e := &r.real.events[i]; int(e.turn) == trial.turnCount && isExpected(e) {
			r.cursor = i + 1
			return e, false
		} else if !r.isUnobserved(e) {
			return nil, false
		}
	}
	return nil, true
}

// takeRoll returns the real result, or nil if the seat hasn't seen it.
func (r *replay) takeRoll(trial *Match, source uint64) value {
	e, _ := r.findEvent(trial, func(e *event) bool { return e.kind == rollEvent && e.source == source })
	if e == nil {
		r.rejectWorld()
	}
	if !e.seenBy.hasSeat(r.seat) {
		return nil
	}
	return e.result
}

// arrangeShuffle puts each entry that the seat has since seen at its real position, and the others at random.
func (r *replay) arrangeShuffle(trial *Match, entries []entry) {
	e, _ := r.findEvent(trial, func(e *event) bool {
		return e.kind == shuffleEvent && int(e.index) == len(trial.slots) && int(e.count) == len(entries)
	})
	if e == nil {
		r.rejectWorld()
	}
	shuffleSlice(&r.random, entries)
	remaining := slices.Clone(entries)
	trial.thread.AddUnlimitedSteps(int64(len(entries) * len(entries) / 8))
	for i := range entries {
		if index := slotIndex(int(e.index) + i); r.hasSeen(index) {
			expected := r.real.shuffled[index]
			found := slices.IndexFunc(remaining, func(e entry) bool {
				if i, ok := e.value.(*item); ok {
					return expected == value(i)
				}
				return trial.hashValue(e.value, byIdentity, 0) == trial.hashValue(expected, byIdentity, 0)
			})
			if found < 0 {
				r.rejectWorld()
			}
			entries[i], remaining[found] = remaining[found], remaining[len(remaining)-1]
			remaining = remaining[:len(remaining)-1]
		}
	}
	shuffleSlice(&r.random, remaining)
	for i := range entries {
		if !r.hasSeen(slotIndex(int(e.index) + i)) {
			entries[i], remaining = remaining[0], remaining[1:]
		}
	}
}

// takeChoice returns the option to replay. isReplayed is false if a bot must choose.
func (r *replay) takeChoice(trial *Match, d *Decision) (index int, isReplayed bool) {
	e, isAtEnd := r.findEvent(trial, func(e *event) bool { return e.kind == choiceEvent && int(e.seat) == d.Seat && e.source == d.PromptKey })
	pending := &r.real.decision
	isPending := isAtEnd && d.TurnCount == pending.TurnCount && d.PromptKey == pending.PromptKey && d.IsSimultaneous == pending.IsSimultaneous
	switch {
	case isPending && d.Seat == r.seat && d.view == pending.view && d.OptionCount == pending.OptionCount:
		if r.hasArrived = true; r.isProbe {
			panic(script.Abort{})
		}
		trial.replay = nil
		return 0, false
	case isPending && d.Seat != r.seat && d.IsSimultaneous:
		r.hasGuessed = true
		return 0, r.isProbe
	case d.Seat == r.seat:
		if e != nil && e.view == d.view && int(e.index) < d.OptionCount {
			return int(e.index), true
		}
	case e != nil && !e.seenBy.hasSeat(r.seat):
		return r.random.IntN(d.OptionCount), true
	case e == nil || e.result == starlark.None:
		if d.OptionCount > len(d.options) {
			return len(d.options), true
		}
		if index = slices.IndexFunc(d.options, func(v value) bool { return v == starlark.None }); index >= 0 {
			return index, true
		}
	default:
		if index = r.findOption(trial, d, e); index >= 0 {
			return index, true
		}
	}
	r.rejectWorld()
	return 0, false
}

// findOption returns the option that another seat picked in e, or -1. An item that r.seat hasn't seen is found by its slot only.
func (r *replay) findOption(trial *Match, d *Decision, e *event) int {
	if i := int(e.index); i < len(d.options) && e.key == e.slotKey && trial.hashValue(d.options[i], bySlot, 0) == e.slotKey {
		return i
	}
	index := slices.IndexFunc(d.options, func(v value) bool { return trial.hashValue(v, bySlot, 0) == e.slotKey })
	if index < 0 && r.real.hashValue(e.result, r.seat, 0) == e.key {
		return slices.IndexFunc(d.options, func(v value) bool { return trial.hashValue(v, byIdentity, 0) == e.key })
	}
	return index
}
