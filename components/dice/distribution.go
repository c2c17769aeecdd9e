package dice

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"

	"punchboard/internal/limits"
)

// A Distribution maps each possible outcome to its exact probability. It is immutable.
type Distribution struct {
	outcomes    []Outcome  // Sorted by compareOutcomes.
	weights     []*big.Int // Parallel to outcomes; each is positive.
	totalWeight *big.Int
}

// An outcomeCounter accumulates the weight of each outcome while a Distribution is built.
type outcomeCounter map[Outcome]*big.Int

func (t outcomeCounter) addWeight(o Outcome, wayCount *big.Int) {
	if sum := t[o]; sum != nil {
		sum.Add(sum, wayCount)
	} else if wayCount.Sign() > 0 {
		t[o] = new(big.Int).Set(wayCount)
	}
}

func (t outcomeCounter) toDistribution() *Distribution {
	d := &Distribution{outcomes: slices.SortedFunc(maps.Keys(t), compareOutcomes), totalWeight: new(big.Int)}
	for _, o := range d.outcomes {
		d.weights = append(d.weights, t[o])
		d.totalWeight.Add(d.totalWeight, t[o])
	}
	return d
}

// NewDie returns the distribution of one fair die. faces must not be empty.
func NewDie(faces ...Outcome) *Distribution {
	t, one := outcomeCounter{}, big.NewInt(1)
	for _, face := range faces {
		t.addWeight(face, one)
	}
	return t.toDistribution()
}

// Outcomes returns the possible outcomes in ascending order. The caller must not modify the slice.
func (d *Distribution) Outcomes() []Outcome { return d.outcomes }

// All yields each outcome with its probability, in ascending order.
func (d *Distribution) All() iter.Seq2[Outcome, *big.Rat] {
	return func(yield func(Outcome, *big.Rat) bool) {
		for i, o := range d.outcomes {
			if !yield(o, new(big.Rat).SetFrac(d.weights[i], d.totalWeight)) {
				return
			}
		}
	}
}

// ComputeProbability returns the probability that the outcome satisfies predicate.
func (d *Distribution) ComputeProbability(predicate func(Outcome) bool) *big.Rat {
	wayCount := new(big.Int)
	for i, o := range d.outcomes {
		if predicate(o) {
			wayCount.Add(wayCount, d.weights[i])
		}
	}
	return new(big.Rat).SetFrac(wayCount, d.totalWeight)
}

// Mean returns the expected value, or an error if any outcome is text.
func (d *Distribution) Mean() (*big.Rat, error) {
	if err := d.checkNumeric(); err != nil {
		return nil, err
	}
	sum, term := new(big.Rat), new(big.Rat)
	for i, o := range d.outcomes {
		sum.Add(sum, term.Mul(term.SetInt(d.weights[i]), ToFraction(o.Number)))
	}
	return sum.Quo(sum, term.SetInt(d.totalWeight)), nil
}

func (d *Distribution) checkNumeric() error {
	if last := d.outcomes[len(d.outcomes)-1]; last.Kind == KindText {
		return fmt.Errorf("these odds are of words, such as %q, and this needs numbers", last)
	}
	return nil
}

// MapOutcomes returns the distribution of transform(outcome).
func (d *Distribution) MapOutcomes(transform func(Outcome) (Outcome, error)) (*Distribution, error) {
	t := outcomeCounter{}
	for i, o := range d.outcomes {
		mapped, err := transform(o)
		if err != nil {
			return nil, err
		}
		t.addWeight(mapped, d.weights[i])
	}
	return t.toDistribution(), nil
}

// RerollOutcomes returns the distribution conditioned on shouldReroll being false.
func (d *Distribution) RerollOutcomes(shouldReroll func(Outcome) bool) (*Distribution, error) {
	t := outcomeCounter{}
	for i, o := range d.outcomes {
		if !shouldReroll(o) {
			t.addWeight(o, d.weights[i])
		}
	}
	if len(t) == 0 {
		return nil, errors.New("every outcome would be rolled again, so the rolling never ends")
	}
	return t.toDistribution(), nil
}

var errStepLimit = fmt.Errorf("these odds have too many different outcomes to work out exactly: the limit is %d steps", limits.MaxOddsSteps)

// CombineDistributions returns the distribution of combine(x, y) for independent numeric outcomes x of a and y of b.
func CombineDistributions(a, b *Distribution, combine func(a, b float64) float64) (*Distribution, error) {
	for _, d := range []*Distribution{a, b} {
		if err := d.checkNumeric(); err != nil {
			return nil, err
		}
	}
	if len(a.outcomes)*len(b.outcomes) > limits.MaxOddsSteps {
		return nil, errStepLimit
	}
	t, wayCount := outcomeCounter{}, new(big.Int)
	for i, x := range a.outcomes {
		for j, y := range b.outcomes {
			t.addWeight(NewNumberOutcome(combine(x.Number, y.Number)), wayCount.Mul(a.weights[i], b.weights[j]))
		}
	}
	return t.toDistribution(), nil
}

// ComputeOpposedMargin returns the distribution of a + bonus - b, with ties rerolled.
func ComputeOpposedMargin(a, b *Distribution, bonus float64) (*Distribution, error) {
	margins, err := CombineDistributions(a, b, func(x, y float64) float64 { return x + bonus - y })
	if err != nil {
		return nil, err
	}
	return margins.RerollOutcomes(func(o Outcome) bool { return o.Number == 0 })
}
