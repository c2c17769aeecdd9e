package dice

import (
	"math/big"

	"punchboard/internal/limits"
)

// maxPicksPerCase is the number of dice or cards above which the case limit is scaled down proportionally.
const maxPicksPerCase = 20

func computeBinomial(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

// hasTooManyMultisets reports whether the number of multisets of size n, with at most maxCounts[i] of kind i, exceeds the case
// limit. It does not enumerate them.
func hasTooManyMultisets(maxCounts []int, n int) bool {
	limit := limits.MaxOddsCases * maxPicksPerCase / max(n, maxPicksPerCase)
	wayCounts, prefixSums := make([]int, n+1), make([]int, n+2)
	wayCounts[0] = 1
	for _, m := range maxCounts {
		for k, w := range wayCounts {
			prefixSums[k+1] = prefixSums[k] + w
		}
		for k := range wayCounts {
			wayCounts[k] = min(prefixSums[k+1]-prefixSums[max(0, k-m)], limit+1)
		}
	}
	return wayCounts[n] > limit
}

// enumerateMultisets scores each multiset of size n with at most maxCounts[i] of kind i. getWeight returns the number of ways to
// take takenCount of a kind with remainingCount picks left.
func enumerateMultisets(maxCounts []int, n int, scoreFunc ScoreFunc, getWeight func(kind, takenCount, remainingCount int) *big.Int) (*Distribution, error) {
	suffixCounts := make([]int, len(maxCounts)+1) // suffixCounts[i] is the sum of maxCounts[i:].
	for i := len(maxCounts) - 1; i >= 0; i-- {
		suffixCounts[i] = suffixCounts[i+1] + maxCounts[i]
	}
	t, weights := outcomeCounter{}, map[[3]int]*big.Int{}
	var visitPicks func(firstKind int, picks []int, wayCount *big.Int) error
	visitPicks = func(firstKind int, picks []int, wayCount *big.Int) error {
		remainingCount := n - len(picks)
		if remainingCount == 0 {
			return t.addScoredPicks(scoreFunc, picks, wayCount)
		}
		next := new(big.Int)
		for kind := firstKind; suffixCounts[kind] >= remainingCount; kind++ {
			extendedPicks := picks
			for takenCount := 1; takenCount <= min(remainingCount, maxCounts[kind]); takenCount++ {
				extendedPicks = append(extendedPicks, kind)
				if suffixCounts[kind+1] < remainingCount-takenCount {
					continue
				}
				key := [3]int{kind, takenCount, remainingCount}
				if weights[key] == nil {
					weights[key] = getWeight(kind, takenCount, remainingCount)
				}
				if err := visitPicks(kind+1, extendedPicks, next.Mul(wayCount, weights[key])); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := visitPicks(0, make([]int, 0, n), big.NewInt(1)); err != nil {
		return nil, err
	}
	return t.toDistribution(), nil
}
