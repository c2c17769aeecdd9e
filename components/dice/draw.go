package dice

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"punchboard/internal/limits"
)

func checkDraw(counts []int, n int) error {
	deckSize := 0
	for _, count := range counts {
		deckSize += count
	}
	switch {
	case n < 0 || n > limits.MaxDice:
		return fmt.Errorf("a draw takes from 0 to %d pieces, not %d", limits.MaxDice, n)
	case n > deckSize:
		return fmt.Errorf("%d can't be drawn from only %d", n, deckSize)
	}
	return nil
}

// ComputeDrawSum returns the distribution of the sum of n cards drawn without replacement. deck maps each card value to its
// count.
func ComputeDrawSum(deck map[float64]int, n int) (*Distribution, error) {
	if err := checkDraw(slices.Collect(maps.Values(deck)), n); err != nil {
		return nil, err
	}
	remainingCount := 0
	for _, count := range deck {
		remainingCount += count
	}
	// hands[k] counts the sums of k cards among the values processed so far.
	hands := make([]outcomeCounter, n+1)
	for k := range hands {
		hands[k] = outcomeCounter{}
	}
	hands[0].addWeight(NewNumberOutcome(0), big.NewInt(1))
	stepCount, product := 0, new(big.Int)
	for _, value := range slices.Sorted(maps.Keys(deck)) {
		count := deck[value]
		remainingCount -= count
		binomials := []*big.Int{big.NewInt(1)}
		for takenCount := 1; takenCount <= min(count, n); takenCount++ {
			wayCount := new(big.Int).Mul(binomials[takenCount-1], big.NewInt(int64(count-takenCount+1)))
			binomials = append(binomials, wayCount.Quo(wayCount, big.NewInt(int64(takenCount))))
		}
		for k := n; k >= max(1, n-remainingCount); k-- {
			for takenCount := 1; takenCount <= min(count, k); takenCount++ {
				if stepCount += 1 + len(hands[k-takenCount]); stepCount > limits.MaxOddsSteps {
					return nil, errStepLimit
				}
				for total, wayCount := range hands[k-takenCount] {
					hands[k].addWeight(NewNumberOutcome(total.Number+value*float64(takenCount)), product.Mul(wayCount, binomials[takenCount]))
				}
			}
		}
	}
	return hands[n].toDistribution(), nil
}

// EnumerateHands returns the distribution of scoreFunc over hands of n cards, drawn without replacement from a deck with
// counts[i] cards of kind i.
func EnumerateHands(counts []int, n int, scoreFunc ScoreFunc) (*Distribution, error) {
	if err := checkDraw(counts, n); err != nil {
		return nil, err
	}
	if hasTooManyMultisets(counts, n) {
		return nil, fmt.Errorf("%d drawn from %d different kinds make too many hands to work this result out for each: the limit is %d, and fewer with hands of more than %d; "+
			"ask about fewer fields or values, as in hands(cards, 5, count(#, .suit == \"Hearts\")), or draw fewer cards",
			n, len(counts), limits.MaxOddsCases, maxPicksPerCase)
	}
	return enumerateMultisets(counts, n, scoreFunc, func(kind, takenCount, _ int) *big.Int { return computeBinomial(counts[kind], takenCount) })
}

// EnumerateOrderedHands is like Hands for a result that depends on the order in which the cards are drawn.
func EnumerateOrderedHands(counts []int, n int, scoreFunc ScoreFunc) (*Distribution, error) {
	if err := checkDraw(counts, n); err != nil {
		return nil, err
	}
	if hasTooManySequences(counts, n) {
		return nil, fmt.Errorf("this result depends on the order of the cards, and %d drawn from %d different kinds come in more than the limit of %d orders; "+
			"sort the hand, as in sort(map(#, .cost))[0], or draw fewer cards", n, len(counts), limits.MaxOddsCases)
	}
	t, picks, remaining := outcomeCounter{}, make([]int, n), slices.Clone(counts)
	var drawCard func(index int, wayCount *big.Int) error
	drawCard = func(index int, wayCount *big.Int) error {
		if index == n {
			return t.addScoredPicks(scoreFunc, picks, wayCount)
		}
		next := new(big.Int)
		for kind, count := range remaining {
			if count == 0 {
				continue
			}
			picks[index], remaining[kind] = kind, count-1
			if err := drawCard(index+1, next.Mul(wayCount, next.SetInt64(int64(count)))); err != nil {
				return err
			}
			remaining[kind] = count
		}
		return nil
	}
	if err := drawCard(0, big.NewInt(1)); err != nil {
		return nil, err
	}
	return t.toDistribution(), nil
}

// hasTooManySequences counts the sequences of n picks with at most counts[i] of kind i, without listing them.
func hasTooManySequences(counts []int, n int) bool {
	limit := float64(limits.MaxOddsCases * maxPicksPerCase / max(n, maxPicksPerCase))
	sequenceCounts := make([]float64, n+1) // Indexed by sequence length.
	sequenceCounts[0] = 1
	for _, count := range counts {
		for length := n; length > 0; length-- {
			arrangements := 1.0
			for takenCount := 1; takenCount <= min(count, length) && sequenceCounts[length] <= limit; takenCount++ {
				arrangements = arrangements * float64(length-takenCount+1) / float64(takenCount)
				sequenceCounts[length] += arrangements * sequenceCounts[length-takenCount]
			}
			sequenceCounts[length] = min(sequenceCounts[length], limit+1)
		}
		if sequenceCounts[n] > limit {
			return true
		}
	}
	return false
}
