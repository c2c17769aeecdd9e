package engine

import (
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components/simulate/script"
	"punchboard/internal/limits"
)

// A Bot makes a seat's choices. A Decision is all that it can see.
type Bot interface {
	// ChooseOption returns an index below d.OptionCount, or StopTrial.
	ChooseOption(d *Decision) int
	// RunsTrials reports whether the bot calls Decision.SampleWorld.
	RunsTrials() bool
}

// StopTrial is the choice that ends a trial where it stands.
const StopTrial = -1

// A Decision is a choice as its seat sees it. It is valid until ChooseOption returns.
type Decision struct {
	Seat, PlayerCount, TurnCount int
	// OptionCount includes the pass of an optional choice, which is last.
	OptionCount    int
	PromptKey      uint64
	IsSimultaneous bool
	Random         *Random
	// Ratings has the script's rating of each option, or is nil. A bot must not change it.
	Ratings []float64

	match   *Match
	prompt  string
	options []value
	view    uint64
}

func init() {
	addObjectMethod(playerObject, "choose_option(prompt, options, optional=, secret=, rate=)", func(t *script.Thread, m *Match, seat int, args []value) value {
		e, isAsked := m.makeChoice(seat, toText(t, "prompt", args[0]), args[1], args[4], isTrue(args[2]), false)
		if isAsked {
			if isTrue(args[3]) {
				e.seenBy = 1 << seat
			}
			m.addEvent(e)
		}
		return e.result
	})
	addObjectMethod(gameObject, "choose_simultaneously(prompt, options, optional=)", chooseSimultaneously)
	addObjectMethod(gameObject, "set_next_player(player)", func(t *script.Thread, m *Match, _ int, args []value) value {
		m.nextSeat = toSeat(t, "player", args[0])
		return starlark.None
	})
	addObjectMethod(gameObject, "end_game()", func(_ *script.Thread, m *Match, _ int, _ []value) value {
		m.isOver = true
		return starlark.None
	})
}

// chooseSimultaneously records the picks only after the last, so that no bot's trial can replay another's.
func chooseSimultaneously(t *script.Thread, m *Match, _ int, args []value) value {
	optionsByPlayer, ok := args[1].(*starlark.Dict)
	if !ok {
		t.Failf("options must be a dict from each player to a list, not %s", args[1].Type())
	}
	t.ConsumeBytes((5 + optionsByPlayer.Len()) * script.EntryBytes)
	picks, replay := starlark.NewDict(optionsByPlayer.Len()), m.replay
	var events []event
	for _, pair := range optionsByPlayer.Items() {
		e, isAsked := m.makeChoice(toSeat(t, "each key of options", pair[0]), toText(t, "prompt", args[0]), pair[1], nil, isTrue(args[2]), true)
		if _ = picks.SetKey(pair[0], e.result); isAsked { // a player is hashable
			events = append(events, e)
		}
	}
	if replay != nil && m.replay != nil && replay.hasGuessed {
		replay.rejectWorld() // the decision's seat wasn't asked
	}
	for _, e := range events {
		m.addEvent(e)
	}
	return picks
}

// makeChoice asks seat, unless there are no options. The event's result is the pick, or None.
func (m *Match) makeChoice(seat int, prompt string, options, rate value, isOptional, isSimultaneous bool) (e event, isAsked bool) {
	t, d := m.thread, &m.decision
	if m.isScoring || m.isRating {
		t.Failf("a choice can't be made while a score or a rating is computed")
	}
	if m.choiceCount++; m.choiceCount > limits.MaxTurnChoices {
		t.FailEndlessLoop(limits.MaxTurnChoices, "choices")
	}
	if count := starlark.Len(options); count > limits.MaxChoiceOptions {
		t.Failf("this choice has %d options, and the limit is %d", count, limits.MaxChoiceOptions)
	} else if count == 0 {
		return event{result: starlark.None}, false
	}
	*d = Decision{
		Seat: seat, PlayerCount: len(m.players), TurnCount: m.turnCount, PromptKey: HashText(prompt), IsSimultaneous: isSimultaneous,
		Random: &m.random, match: m, prompt: prompt, options: t.AppendElements(d.options[:0], options),
	}
	if p, ok := options.(*pile); ok && !p.visibleTo.hasSeat(seat) {
		m.checkMaskable(p, seat)
	}
	if m.Barred != nil && seatSet(m.BarredSeats).hasSeat(seat) {
		d.removeBarred(isOptional)
	}
	if d.OptionCount = len(d.options); isOptional {
		d.OptionCount++
	}
	if isGiven(rate) && d.OptionCount > 1 {
		d.rateOptions(rate)
	}
	if m.isTracked || m.replay != nil && m.replay.seat == seat {
		d.view = d.computeView()
	}
	index, isReplayed := 0, false
	if m.replay != nil {
		index, isReplayed = m.replay.takeChoice(m, d)
	}
	if !isReplayed && d.OptionCount > 1 {
		if index = m.Bots[seat].ChooseOption(d); index == StopTrial {
			m.stopTrial()
		}
		if m.Tally != nil {
			m.Tally.addChoice(d, index)
		}
	}
	e = event{seat: int8(seat), seenBy: everyone, index: int32(index), result: starlark.None, source: d.PromptKey, view: d.view}
	if index < len(d.options) {
		if e.result = d.options[index]; m.isTracked {
			e.key, e.slotKey = m.hashValue(e.result, byIdentity, 0), m.hashValue(e.result, bySlot, 0)
		}
	}
	if m.Moves != nil {
		m.logChoice(d, index)
	}
	return e, true
}

// checkMaskable fails if offering p, which seat can't see, would show its entries. Only items can be offered face down.
func (m *Match) checkMaskable(p *pile, seat int) {
	for _, e := range p.entries {
		if _, isItem := e.value.(*item); !isItem && !m.slots[e.slot].seenBy.hasSeat(seat) {
			panic(m.thread.NewError("these options would show seat %d the contents of %s, which it can't see", seat+1, p).
				WithHint("offer positions, as in range(len(pile)), or call reveal_items first"))
		}
	}
}

func (d *Decision) removeBarred(isOptional bool) {
	barred := d.match.rules.definitionsByItem[d.match.Barred]
	var isBarred func(v value) bool
	isBarred = func(v value) bool {
		if parts, ok := v.(starlark.Tuple); ok {
			d.match.thread.Measure(v)
			return slices.ContainsFunc(parts, isBarred)
		}
		i, ok := v.(*item)
		return ok && i.definition == barred && !d.match.isFaceDown(i, d.Seat)
	}
	if isOptional || slices.ContainsFunc(d.options, func(v value) bool { return !isBarred(v) }) {
		d.options = slices.DeleteFunc(d.options, isBarred)
	}
}
