package dice

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func newTestDie(faces ...float64) *Distribution {
	var outcomes []Outcome
	for _, face := range faces {
		outcomes = append(outcomes, NewNumberOutcome(face))
	}
	return NewDie(outcomes...)
}

func requireNoError[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func formatDistribution(d *Distribution) string {
	var rows []string
	for o, probability := range d.All() {
		rows = append(rows, fmt.Sprintf("%s:%s", o, probability.RatString()))
	}
	return strings.Join(rows, " ")
}

func newGreaterThanPredicate(n float64) func(Outcome) bool {
	return func(o Outcome) bool { return o.Number > n }
}

var sixSides = []int{1, 1, 1, 1, 1, 1}

func TestDistributionsMatchPublishedValues(t *testing.T) {
	d6, customDie := newTestDie(1, 2, 3, 4, 5, 6), newTestDie(0, 0, 1, 1, 2, 3)
	distinctCount := requireNoError(EnumerateUnorderedRolls(sixSides, 3, func(p []int) (Outcome, error) {
		return NewNumberOutcome(float64(len(slices.Compact(slices.Clone(p))))), nil
	}))
	difference := requireNoError(EnumerateOrderedRolls(sixSides, 2, func(p []int) (Outcome, error) {
		if p[0] == p[1] {
			return NewNumberOutcome(float64(p[0] + 1)), nil
		}
		return NewNumberOutcome(math.Abs(float64(p[0] - p[1]))), nil
	}))
	formatMean := func(d *Distribution, err error) string {
		return requireNoError(requireNoError(d, err).Mean()).RatString()
	}
	for _, c := range [][2]string{
		{formatDistribution(distinctCount), "1:1/36 2:5/12 3:5/9"},
		{formatMean(d6.FoldRolls(1, math.Max)), "7/2"},
		{formatMean(d6.FoldRolls(2, math.Max)), "161/36"},
		{formatMean(d6.FoldRolls(3, math.Max)), "119/24"},
		{formatMean(d6.SumRolls(2)), "7"},
		{formatMean(d6.SumRolls(3)), "21/2"},
		{formatDistribution(difference), "1:11/36 2:1/4 3:7/36 4:5/36 5:1/12 6:1/36"},
		{formatMean(difference, nil), "91/36"},
		{requireNoError(ComputeOpposedMargin(difference, difference, 1)).ComputeProbability(newGreaterThanPredicate(0)).RatString(), "791/1081"},
		{formatDistribution(requireNoError(ComputeDrawSum(map[float64]int{0: 4, 1: 3}, 5))), "1:1/7 2:4/7 3:2/7"},
		{formatMean(customDie, nil), "7/6"},
		{requireNoError(customDie.SumRolls(6)).ComputeProbability(newGreaterThanPredicate(8)).RatString(), "3253/11664"},
		{requireNoError(customDie.SumRolls(18)).ComputeProbability(newGreaterThanPredicate(20)).RatString(), "106324383353/198359290368"},
		{formatMean(d6.SumRolls(100)), "350"},
		{formatMean(d6.SumRolls(0)), "0"},
		{formatDistribution(requireNoError(newTestDie(0.1, 0.2, 0.3).SumRolls(2))), "0.2:1/9 0.3:2/9 0.4:1/3 0.5:2/9 0.6:1/9"},
		{formatMean(newTestDie(1.0/3, 2.0/3, 2), nil), "1"},
	} {
		if c[0] != c[1] {
			t.Errorf("actual %s, expected%s", c[0], c[1])
		}
	}
}

func TestRollsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var faces, values []float64
		var sides []int
		step := []float64{1, 0.5, 1e6}[random.IntN(3)]
		for range 1 + random.IntN(3) {
			value, count := float64(random.IntN(9)-3)*step, 1+random.IntN(2)
			values, sides = append(values, value), append(sides, count)
			faces = append(faces, slices.Repeat([]float64{value}, count)...)
		}
		n := 1 + random.IntN(4)
		var sums, maxima []float64
		for roll := range int(math.Pow(float64(len(faces)), float64(n))) {
			sum, maximum := 0.0, math.Inf(-1)
			for range n {
				sum, maximum = sum+faces[roll%len(faces)], max(maximum, faces[roll%len(faces)])
				roll /= len(faces)
			}
			sums, maxima = append(sums, sum), append(maxima, maximum)
		}
		for _, actual := range []*Distribution{
			requireNoError(newTestDie(faces...).SumRolls(n)), requireNoError(EnumerateOrderedRolls(sides, n, newSumScoreFunc(values))), requireNoError(EnumerateUnorderedRolls(sides, n, newSumScoreFunc(values))),
		} {
			if formatDistribution(actual) != formatDistribution(newTestDie(sums...)) {
				t.Fatalf("%d of %v: actual %s, expected%s", n, faces, formatDistribution(actual), formatDistribution(newTestDie(sums...)))
			}
		}
		if actual := requireNoError(newTestDie(faces...).FoldRolls(n, math.Max)); formatDistribution(actual) != formatDistribution(newTestDie(maxima...)) {
			t.Fatalf("highest of %d of %v: actual %s", n, faces, formatDistribution(actual))
		}
	}
}

func newSumScoreFunc(values []float64) ScoreFunc {
	return func(picks []int) (Outcome, error) {
		sum := 0.0
		for _, pick := range picks {
			sum += values[pick]
		}
		return NewNumberOutcome(sum), nil
	}
}

func TestDrawsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var cards, values, sums []float64
		var counts []int
		deck := map[float64]int{}
		for range 1 + random.IntN(4) {
			value, count := float64(random.IntN(6)-1), random.IntN(4)
			values, counts = append(values, value), append(counts, count)
			deck[value] += count
			cards = append(cards, slices.Repeat([]float64{value}, count)...)
		}
		n := random.IntN(len(cards) + 1)
		for hand := range uint(1) << len(cards) {
			if bits.OnesCount(hand) != n {
				continue
			}
			sum := 0.0
			for i, value := range cards {
				sum += value * float64(hand>>i&1)
			}
			sums = append(sums, sum)
		}
		for _, actual := range []*Distribution{requireNoError(ComputeDrawSum(deck, n)), requireNoError(EnumerateHands(counts, n, newSumScoreFunc(values)))} {
			if formatDistribution(actual) != formatDistribution(newTestDie(sums...)) {
				t.Fatalf("%d from %v: actual %s, expected%s", n, cards, formatDistribution(actual), formatDistribution(newTestDie(sums...)))
			}
		}
	}
}

func TestInvalidOrOversizedInputsReturnErrors(t *testing.T) {
	panicIfScored := func([]int) (Outcome, error) { panic("a rejected roll was scored") }
	formatError := func(_ *Distribution, err error) string { return fmt.Sprint(err) }
	for _, c := range [][2]string{
		{formatError(EnumerateOrderedRolls(sixSides, 18, panicIfScored)), "depends on the order"},
		{formatError(EnumerateUnorderedRolls(sixSides, 100, panicIfScored)), "too many combinations"},
		{formatError(EnumerateHands(slices.Repeat([]int{1}, 52), 7, panicIfScored)), "too many hands"},
		{formatError(newTestDie(1, 2).SumRolls(1001)), "from 0 to 1000 dice"},
		{formatError(newTestDie(1, 1e3, 1e6, 1e9, 1e12).SumRolls(1000)), "too many different outcomes"},
		{formatError(NewDie(NewTextOutcome("hit")).SumRolls(2)), `words, such as "hit"`},
		{formatError(ComputeDrawSum(map[float64]int{1: 3}, 4)), "4 can't be drawn from only 3"},
		{formatError(ComputeOpposedMargin(newTestDie(2), newTestDie(3), 1)), "never ends"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("actual %q, expected%q in it", c[0], c[1])
		}
	}
}

func TestToFraction(t *testing.T) {
	for n, expected := range map[float64]string{0: "0", 0.1: "1/10", -2.5: "-5/2", 1.0 / 3: "1/3", 791.0 / 1081: "791/1081",
		1e15: "1000000000000000", 1e-15: "1/1000000000000000", 0.1234567: "1234567/10000000"} {
		if actual := ToFraction(n).RatString(); actual != expected {
			t.Errorf("Exact(%v) = %s, expected%s", n, actual, expected)
		}
	}
	if actual := FormatPercent(big.NewRat(11, 36), 1) + " " + FormatDecimal(big.NewRat(7, 2), 3); actual != "30.6% 3.5" {
		t.Errorf("actual %s", actual)
	}
}

func BenchmarkSum(b *testing.B) {
	for _, n := range []int{18, 100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				requireNoError(newTestDie(1, 2, 3, 4, 5, 6).SumRolls(n))
			}
		})
	}
}

func TestFormatProbabilityNeverRoundsToZeroOrOne(t *testing.T) {
	for _, c := range []struct {
		in10000  int64
		decimals int
		expected string
	}{{0, 1, "0.0%"}, {1, 1, "<0.1%"}, {40, 0, "<1%"}, {3056, 1, "30.6%"}, {9999, 1, ">99.9%"}, {9960, 0, ">99%"}, {10000, 0, "100%"}} {
		if actual := FormatProbability(big.NewRat(c.in10000, 10000), c.decimals); actual != c.expected {
			t.Errorf("%d in 10,000 is %s, expected%s", c.in10000, actual, c.expected)
		}
	}
}
