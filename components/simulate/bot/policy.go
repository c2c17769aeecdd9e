// Package bot has the players of a simulation. They see a game only through engine.Decision.
package bot

import (
	"math"
	"math/bits"
	"slices"

	"punchboard/components/simulate/engine"
)

// Random picks uniformly.
type Random struct{}

// ChooseOption implements engine.Bot.
func (Random) ChooseOption(d *engine.Decision) int { return d.Random.IntN(d.OptionCount) }

// RunsTrials implements engine.Bot.
func (Random) RunsTrials() bool { return false }

const weightBits = 16

// A Policy rates an option by a weighted sum of hashed features.
type Policy struct {
	weights      [1 << weightBits]float32
	rules        *engine.Rules
	usesContext  bool // features include the attributes of the game and the player
	usesEstimate bool // each option is tried, and rated by estimate_score
	// followsRatings is true if an option that the script rates has no other features, and so no noise from learning.
	followsRatings bool
}

type feature struct {
	index uint32
	value float32
}

type quantityRange struct {
	key      uint64
	min, max float64
}

// Tuned samples from a Policy. It has buffers, so each goroutine needs its own.
type Tuned struct {
	policy       *Policy
	sharpness    float64 // the inverse temperature
	usesEstimate bool
	gradient     *gradient // nil unless it is learning

	traits                 []engine.Trait
	traitEnds, featureEnds []int
	features               []feature
	ranges                 []quantityRange
	context                []uint64
	probabilities, ratings []float64
	lookahead              lookahead
}

// NewTuned returns a bot that plays p.
func (p *Policy) NewTuned() *Tuned {
	return &Tuned{policy: p, sharpness: 2, usesEstimate: p.usesEstimate}
}

// newRollout returns a bot that plays p inside trials.
func (p *Policy) newRollout() *Tuned { return &Tuned{policy: p, sharpness: 1} }

// RunsTrials implements engine.Bot.
func (b *Tuned) RunsTrials() bool { return b.usesEstimate }

// ChooseOption implements engine.Bot.
func (b *Tuned) ChooseOption(d *engine.Decision) int {
	b.computeProbabilities(d)
	choice, remainder := 0, d.Random.Float64()
	for ; choice < d.OptionCount-1 && remainder >= b.probabilities[choice]; choice++ {
		remainder -= b.probabilities[choice]
	}
	if b.gradient != nil {
		start := 0
		for option, end := range b.featureEnds {
			scale := -b.probabilities[option]
			if option == choice {
				scale++
			}
			b.gradient.addFeatures(b.features[start:end], float32(scale))
			start = end
		}
		d.AddSteps(len(b.features))
	}
	return choice
}

func (b *Tuned) addFeature(key, salt uint64, value float64) {
	b.features = append(b.features, feature{uint32((key ^ salt) * 0x9e3779b97f4a7c15 >> (64 - weightBits)), float32(value)})
}

func (b *Tuned) findRange(key uint64, number float64) *quantityRange {
	index := slices.IndexFunc(b.ranges, func(r quantityRange) bool { return r.key == key })
	if index < 0 {
		index, b.ranges = len(b.ranges), append(b.ranges, quantityRange{key, number, number})
	}
	return &b.ranges[index]
}

func (b *Tuned) readTraits(d *engine.Decision) {
	b.traits, b.traitEnds, b.ranges, b.context = b.traits[:0], b.traitEnds[:0], b.ranges[:0], b.context[:0]
	for option := range d.OptionCount {
		if d.Ratings == nil || !b.policy.followsRatings {
			b.traits = d.AppendTraits(b.traits, option)
		}
		b.traitEnds = append(b.traitEnds, len(b.traits))
	}
	for _, trait := range b.traits {
		if trait.Kind == engine.Quantity {
			r := b.findRange(trait.Key, trait.Number)
			r.min, r.max = min(r.min, trait.Number), max(r.max, trait.Number)
		}
	}
	if b.policy.usesContext {
		b.context = d.AppendContext(b.context)
	}
}

// computeProbabilities sets b.probabilities to the softmax of the options' ratings.
func (b *Tuned) computeProbabilities(d *engine.Decision) {
	// The estimate counts from the first game, before any weight is learned.
	const estimateWeight, bestWeight = 4, 3
	var estimates []float64
	if d.Ratings != nil {
		if b.ratings = append(b.ratings[:0], d.Ratings...); scaleToUnit(b.ratings) {
			estimates = b.ratings
		}
	} else if b.usesEstimate {
		estimates = b.lookahead.estimateOptions(d, b.policy)
	}
	b.readTraits(d)
	prompt := d.PromptKey
	phase, seat := engine.MixKeys(prompt, uint64(bits.Len(uint(max(d.TurnCount, 0)/d.PlayerCount)))), engine.MixKeys(prompt, uint64(100+d.Seat))
	b.features, b.featureEnds, b.probabilities = b.features[:0], b.featureEnds[:0], b.probabilities[:0]
	traitStart := 0
	for option, traitEnd := range b.traitEnds {
		start, rating := len(b.features), 0.0
		for _, trait := range b.traits[traitStart:traitEnd] {
			value := trait.Number
			switch trait.Kind {
			case engine.Identity:
				value = 0.5
				b.addFeature(trait.Key, seat, 0.3)
				for _, key := range b.context {
					b.addFeature(trait.Key, prompt+key, 1)
				}
			case engine.Quantity:
				r := b.findRange(trait.Key, value)
				if r.min == r.max {
					continue
				}
				value = 2*(value-r.min)/(r.max-r.min) - 1
				b.addFeature(trait.Key, seat, value/2)
			}
			b.addFeature(trait.Key, prompt, 2*value)
			b.addFeature(trait.Key, phase, value)
		}
		if estimates != nil {
			b.addFeature(prompt, 1, estimates[option])
			if rating = estimateWeight * estimates[option]; estimates[option] == 1 {
				b.addFeature(prompt, 2, 1)
				rating += bestWeight
			}
		}
		if b.policy.followsRatings && d.Ratings != nil && estimates != nil && estimates[option] == 1 {
			rating += bestWeight // among many options, the others would together outweigh the best
		}
		for _, f := range b.features[start:] {
			rating += float64(b.policy.weights[f.index] * f.value)
		}
		traitStart, b.featureEnds, b.probabilities = traitEnd, append(b.featureEnds, len(b.features)), append(b.probabilities, rating)
	}
	highest, total := slices.Max(b.probabilities), 0.0
	for i, rating := range b.probabilities {
		// The floor lets a bot leave any loop that offers a way out.
		b.probabilities[i] = max(math.Exp(b.sharpness*(rating-highest)), 0.01/float64(d.OptionCount))
		total += b.probabilities[i]
	}
	for i := range b.probabilities {
		b.probabilities[i] /= total
	}
	d.AddSteps(2*len(b.features) + 8*d.OptionCount)
}
