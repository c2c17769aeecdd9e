package dice

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"punchboard/internal/limits"
)

func checkDice(n int) error {
	if n < 0 || n > limits.MaxDice {
		return fmt.Errorf("a roll has from 0 to %d dice, not %d", limits.MaxDice, n)
	}
	return nil
}

// SumRolls returns the distribution of the sum of n rolls.
func (d *Distribution) SumRolls(n int) (*Distribution, error) {
	if checkDice(n) == nil && d.checkNumeric() == nil {
		if sum := d.computePackedSum(n); sum != nil {
			return sum, nil
		}
	}
	return d.FoldRolls(n, func(a, b float64) float64 { return a + b })
}

// computePackedSum convolves integer outcomes by Kronecker substitution: each sum's weight occupies a slot of one big.Int, wide
// enough to prevent carries. It returns nil for non-integer outcomes or above maxBits.
func (d *Distribution) computePackedSum(n int) *Distribution {
	const maxBits = 1 << 24
	for _, o := range d.outcomes {
		if o.Number != math.Trunc(o.Number) {
			return nil
		}
	}
	count := big.NewInt(int64(n))
	low, high := d.outcomes[0].Number, d.outcomes[len(d.outcomes)-1].Number
	slotWordCount := new(big.Int).Exp(d.totalWeight, count, nil).BitLen()/bits.UintSize + 1
	if (high-low)*float64(max(n, 1)*slotWordCount*bits.UintSize) > maxBits {
		return nil
	}
	words := make([]big.Word, (int(high-low)+1)*slotWordCount)
	for i, o := range d.outcomes {
		copy(words[int(o.Number-low)*slotWordCount:], d.weights[i].Bits())
	}
	words = new(big.Int).Exp(new(big.Int).SetBits(words), count, nil).Bits()
	t := outcomeCounter{}
	for i := 0; i < len(words); i += slotWordCount {
		t.addWeight(NewNumberOutcome(low*float64(n)+float64(i/slotWordCount)), new(big.Int).SetBits(words[i:min(i+slotWordCount, len(words))]))
	}
	return t.toDistribution()
}

// FoldRolls reduces n rolls with combine, such as math.Max for the highest die. The outcome is 0 if n is 0.
func (d *Distribution) FoldRolls(n int, combine func(a, b float64) float64) (*Distribution, error) {
	if err := checkDice(n); err != nil {
		return nil, err
	}
	if n == 0 {
		return NewDie(NewNumberOutcome(0)), nil
	}
	if err := d.checkNumeric(); err != nil {
		return nil, err
	}
	folded, err := d.MapOutcomes(func(o Outcome) (Outcome, error) { return NewNumberOutcome(o.Number), nil })
	for remainingCount, totalSteps := n-1, 0; remainingCount > 0 && err == nil; remainingCount-- {
		// Later iterations cost at least stepCount each, so an exceeded limit is detected early.
		stepCount := len(folded.outcomes) * len(d.outcomes)
		if totalSteps+stepCount*remainingCount > limits.MaxOddsSteps {
			return nil, errStepLimit
		}
		totalSteps += stepCount
		folded, err = CombineDistributions(folded, d, combine)
	}
	return folded, err
}

// A ScoreFunc returns the outcome of a roll or a hand. picks has the index of each die's face or card's kind, and must not be
// retained.
type ScoreFunc func(picks []int) (Outcome, error)

// EnumerateOrderedRolls returns the distribution of scoreFunc over n dice. sideCounts[i] is the number of sides that show face
// i.
func EnumerateOrderedRolls(sideCounts []int, n int, scoreFunc ScoreFunc) (*Distribution, error) {
	if err := checkDice(n); err != nil {
		return nil, err
	}
	if math.Pow(float64(len(sideCounts)), float64(n)) > limits.MaxOddsCases {
		return nil, fmt.Errorf("this result depends on the order of the dice, and %d dice with %d different faces fall in more than the limit of %d ways",
			n, len(sideCounts), limits.MaxOddsCases)
	}
	t, picks := outcomeCounter{}, make([]int, n)
	var rollDie func(dieIndex int, wayCount *big.Int) error
	rollDie = func(dieIndex int, wayCount *big.Int) error {
		if dieIndex == n {
			return t.addScoredPicks(scoreFunc, picks, wayCount)
		}
		next := new(big.Int)
		for face, count := range sideCounts {
			picks[dieIndex] = face
			if err := rollDie(dieIndex+1, next.Mul(wayCount, next.SetInt64(int64(count)))); err != nil {
				return err
			}
		}
		return nil
	}
	if err := rollDie(0, big.NewInt(1)); err != nil {
		return nil, err
	}
	return t.toDistribution(), nil
}

// EnumerateUnorderedRolls is like EnumerateOrderedRolls for an order-independent scoreFunc, and supports a much larger n.
func EnumerateUnorderedRolls(sideCounts []int, n int, scoreFunc ScoreFunc) (*Distribution, error) {
	if err := checkDice(n); err != nil {
		return nil, err
	}
	maxCounts := make([]int, len(sideCounts))
	for i := range maxCounts {
		maxCounts[i] = n
	}
	if hasTooManyMultisets(maxCounts, n) {
		return nil, fmt.Errorf("%d dice with %d different faces make too many combinations to work this result out for each: the limit is %d, and fewer with more than %d dice",
			n, len(sideCounts), limits.MaxOddsCases, maxPicksPerCase)
	}
	return enumerateMultisets(maxCounts, n, scoreFunc, func(face, takenCount, remainingCount int) *big.Int {
		wayCount := new(big.Int).Exp(big.NewInt(int64(sideCounts[face])), big.NewInt(int64(takenCount)), nil)
		return wayCount.Mul(wayCount, computeBinomial(remainingCount, takenCount))
	})
}

func (t outcomeCounter) addScoredPicks(scoreFunc ScoreFunc, picks []int, wayCount *big.Int) error {
	o, err := scoreFunc(picks)
	if err == nil {
		t.addWeight(o, wayCount)
	}
	return err
}
