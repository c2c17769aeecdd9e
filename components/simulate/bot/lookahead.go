package bot

import (
	"math"
	"slices"

	"punchboard/components/simulate/engine"
)

// A lookahead tries each option up to the next choice or the end of the turn. It is the bot of those trials.
type lookahead struct {
	seat, option int
	hasChosen    bool
	rollout      *Tuned
	values       []float64
	keys         []uint64
	outcomes     []int // by option: 1 for a win, -1 for a loss, 0 if the game goes on
}

func (l *lookahead) RunsTrials() bool { return false }

func (l *lookahead) ChooseOption(d *engine.Decision) int {
	switch {
	case !l.hasChosen && d.Seat == l.seat:
		l.hasChosen = true
		return l.option
	case d.IsSimultaneous || d.TurnCount < 0: // estimate_score may need a finished setup
		return l.rollout.ChooseOption(d)
	}
	return engine.StopTrial
}

// computeMargin returns seat's lead over its best rival or, without rivals, its score.
func computeMargin(rules *engine.Rules, scores []float64, seat int) float64 {
	if rules.IsCooperative || len(scores) == 1 {
		return scores[seat]
	}
	best := math.Inf(-1)
	for other, score := range scores {
		if other != seat {
			best = max(best, score)
		}
	}
	return scores[seat] - best
}

// estimateOptions rates each option from 0 to 1. It returns nil if the trials don't tell them apart.
func (l *lookahead) estimateOptions(d *engine.Decision, policy *Policy) []float64 {
	const maxOptions, chanceSampleCount = 200, 4
	if d.OptionCount > maxOptions || !d.SampleWorld() {
		return nil
	}
	if l.rollout == nil {
		l.rollout = policy.newRollout()
	}
	l.seat, l.values, l.keys, l.outcomes = d.Seat, l.values[:0], l.keys[:0], l.outcomes[:0]
	seed := d.Random.Uint64()
	for l.option = 0; l.option < d.OptionCount; l.option++ {
		key := d.GetOptionKey(l.option)
		twin := slices.Index(l.keys, key)
		if l.keys = append(l.keys, key); twin >= 0 {
			l.values, l.outcomes = append(l.values, l.values[twin]), append(l.outcomes, l.outcomes[twin])
			continue
		}
		total, outcome, openCount, sampleCount := 0.0, 0, 0, 1
		for sample := 0; sample < sampleCount; sample++ {
			l.hasChosen = false
			result := d.RunTrial(l, 1, seed+uint64(sample))
			if result.Scores == nil {
				return nil
			}
			if result.UsedChance || d.IsSimultaneous {
				sampleCount = chanceSampleCount
			}
			if !result.IsFinished {
				total, openCount = total+computeMargin(policy.rules, result.Scores, d.Seat), openCount+1
			} else if share := policy.rules.ComputeShare(result, d.Seat); share == 1 {
				outcome++
			} else if share == 0 {
				outcome--
			}
		}
		l.values, l.outcomes = append(l.values, total/float64(openCount)), append(l.outcomes, outcome*chanceSampleCount/sampleCount)
	}
	// Scores and estimates have different scales, so a win or a loss is placed beyond all estimates.
	scaleToUnit(l.values)
	for i, outcome := range l.outcomes {
		l.values[i] += 2 * float64(outcome) / chanceSampleCount
	}
	if !scaleToUnit(l.values) {
		return nil
	}
	return l.values
}

// scaleToUnit maps values onto 0 to 1, and NaN to the middle. It reports whether they differ.
func scaleToUnit(values []float64) bool {
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsNaN(v) {
			lowest, highest = min(lowest, v), max(highest, v)
		}
	}
	for i, v := range values {
		if values[i] = 0.5; highest > lowest && !math.IsNaN(v) {
			values[i] = (v - lowest) / (highest - lowest)
		}
	}
	return highest > lowest
}
