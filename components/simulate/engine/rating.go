package engine

import (
	"slices"

	"go.starlark.net/starlark"
)

// rateOptions sets d.Ratings to rate's result for each option, and to 0 for the pass. It runs for every bot and in every
// replay, so that a side effect of rate can't make them diverge.
func (d *Decision) rateOptions(rate value) {
	m := d.match
	if slices.ContainsFunc(d.options, d.hasFaceDownItem) {
		m.failRating()
	}
	m.isRating, m.ratings = true, m.ratings[:0]
	for _, option := range d.options {
		result := m.thread.Call(rate, option)
		rating, ok := toNumber(result)
		if !ok {
			m.thread.Failf("rate must return a finite number, and returned %s", result.Type())
		}
		m.ratings = append(m.ratings, rating)
	}
	m.isRating, m.ratings = false, append(m.ratings, 0)
	d.Ratings = m.ratings[:d.OptionCount]
}

func (d *Decision) hasFaceDownItem(v value) bool {
	if parts, isTuple := v.(starlark.Tuple); isTuple {
		d.match.thread.ConsumeSteps(len(parts))
		return slices.ContainsFunc(parts, d.hasFaceDownItem)
	}
	i, isItem := v.(*item)
	return isItem && d.match.isFaceDown(i, d.Seat)
}

func (m *Match) failRating() {
	panic(m.thread.NewError("rate would show seat %d an item that it can't see", m.decision.Seat+1).
		WithHint("rate only what the player sees, or use estimate_score, which may read hidden piles"))
}
