package simulate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"punchboard/components"
	"punchboard/components/simulate/engine"
)

// getCriticalValue returns the two-sided 95% z value for the largest of comparisonCount differences.
func getCriticalValue(comparisonCount int) float64 {
	return math.Sqrt2 * math.Erfinv(1-0.05/float64(max(comparisonCount, 1)))
}

// computeInterval returns the Wilson interval.
func computeInterval(count, total int) [2]float64 {
	z, n := getCriticalValue(1), float64(total)
	center, radius := float64(count)+z*z/2, z*math.Sqrt(float64(count)*float64(total-count)/n+z*z/4)
	return [2]float64{max((center-radius)/(n+z*z), 0), min((center+radius)/(n+z*z), 1)}
}

func computeMean(s engine.Summary) float64 { return s.Sum / float64(max(s.Count, 1)) }

func compareMeans(before, after engine.Summary, comparisonCount int) Difference {
	variance := 0.0
	for _, s := range []engine.Summary{before, after} {
		variance += max(s.SquaredSum-s.Sum*computeMean(s), 0) / float64(max(s.Count*(s.Count-1), 1))
	}
	d := Difference{Before: computeMean(before), After: computeMean(after)}
	d.IsNoise = math.Abs(d.After-d.Before) <= getCriticalValue(comparisonCount)*math.Sqrt(variance)+1e-12
	return d
}

func newFigure(s engine.Summary) Figure { return Figure{computeMean(s), s.Min, s.Max, s.Count} }

func (t *Table) newRun(sum *totals) *Run {
	toRate := func(count int) float64 { return float64(count) / float64(sum.gameCount) }
	run := &Run{
		Players: t.playerCount, Games: sum.gameCount, Bots: t.botNames, TieRate: toRate(sum.tieCount), UnfinishedRate: toRate(sum.unfinishedCount),
		Turns: summarizeLengths(sum), Metrics: map[string]Figure{}, Choices: []Choice{}, NeverPlayed: []ItemRef{}, Pieces: []Usage{}, Skills: []Skill{},
		sum: sum, offeredItems: map[*components.Item]bool{},
	}
	for seat, count := range sum.winCounts {
		score := sum.scores[seat]
		run.Seats = append(run.Seats, Seat{toRate(count), computeInterval(count, sum.gameCount), computeMean(score), score.Min, score.Max})
	}
	highest, lowest := float64(slices.Max(sum.winCounts)), float64(slices.Min(sum.winCounts))
	run.SeatsDiffer = highest-lowest > getCriticalValue(t.playerCount*(t.playerCount-1)/2)*math.Sqrt(highest+lowest)
	if t.rules.IsCooperative || t.playerCount == 1 {
		run.TableWinRate, run.TableInterval = &run.Seats[0].WinRate, &run.Seats[0].Interval
	}
	for _, name := range sum.Metrics.Keys {
		run.Metrics[name] = newFigure(*sum.Metrics.Get(name))
	}
	for _, key := range sum.Usage.Keys {
		usage, ref := sum.Usage.Get(key), ItemRef{Component: key.Component.Name, Name: key.Component.Title()}
		if key.Item != nil {
			ref = newItemRef(key.Item)
		}
		run.Pieces = append(run.Pieces, Usage{ref, key.CountPrinted(), usage.MaxUsed, toRate(usage.ShortCount), toRate(usage.EmptyCount)})
	}
	slices.SortStableFunc(run.Pieces, func(a, b Usage) int {
		return cmp.Or(cmp.Compare(b.ShortRate, a.ShortRate), cmp.Compare(b.EmptyRate, a.EmptyRate))
	})
	run.addChoices(t.rules.Game)
	return run
}

func (r *Run) addChoices(game *components.Game) {
	isTaken, isChosenFrom := map[*components.Item]bool{}, map[*components.Collection]bool{}
	for _, prompt := range r.sum.Prompts.Keys {
		tally := r.sum.Prompts.Get(prompt)
		choice := Choice{prompt, tally.AskedCount, float64(tally.PassCount) / float64(tally.AskedCount), []Option{}}
		for _, key := range tally.Options.Keys {
			counts := tally.Options.Get(key)
			option := Option{counts.Label, nil, counts.OfferedCount, counts.TakenCount, float64(counts.TakenCount) / float64(counts.OfferedCount)}
			if item := counts.Item; item != nil {
				option.Item, r.offeredItems[item], isTaken[item] = new(newItemRef(item)), true, isTaken[item] || counts.TakenCount > 0
				isChosenFrom[item.Collection] = true
			}
			choice.Options = append(choice.Options, option)
		}
		slices.SortStableFunc(choice.Options, func(a, b Option) int { return cmp.Compare(b.Rate, a.Rate) })
		r.Choices = append(r.Choices, choice)
	}
	for _, c := range slices.Concat(game.Components, game.Tables) {
		for _, item := range c.Items {
			if isChosenFrom[c] && !isTaken[item] && item.Count > 0 && len(c.Items) <= engine.MaxTallyKeys {
				r.NeverPlayed = append(r.NeverPlayed, newItemRef(item))
			}
		}
	}
}

func summarizeLengths(sum *totals) Turns {
	const maxBins = 10
	turns := Turns{Figure: newFigure(sum.turns)}
	first, last := int(turns.Min), int(turns.Max)
	width := (last-first)/maxBins + 1
	for from := first; from <= last; from += width {
		turns.Histogram = append(turns.Histogram, Bin{From: from, To: min(from+width-1, last)})
	}
	count := 0
	for _, length := range slices.Sorted(maps.Keys(sum.lengths)) {
		if 2*count < sum.gameCount {
			turns.Median = length
		}
		count += sum.lengths[length]
		turns.Histogram[(length-first)/width].Rate += float64(sum.lengths[length]) / float64(sum.gameCount)
	}
	return turns
}

// CompareRuns lists the main figures of two runs with the same number of players.
func CompareRuns(before, after *Run) (changes []Change) {
	addRate := func(label string, getCount func(*totals) int) {
		toSummary := func(sum *totals) engine.Summary {
			return engine.Summary{Count: sum.gameCount, Sum: float64(getCount(sum)), SquaredSum: float64(getCount(sum))}
		}
		changes = append(changes, Change{label, true, compareMeans(toSummary(before.sum), toSummary(after.sum), 1)})
	}
	if after.TableWinRate != nil {
		addRate("table wins", func(sum *totals) int { return sum.winCounts[0] })
	} else {
		for seat := range after.Seats {
			addRate(fmt.Sprintf("seat %d wins", seat+1), func(sum *totals) int { return sum.winCounts[seat] })
		}
		addRate("ties", func(sum *totals) int { return sum.tieCount })
	}
	addRate("unfinished", func(sum *totals) int { return sum.unfinishedCount })
	changes = append(changes, Change{"turns", false, compareMeans(before.sum.turns, after.sum.turns, 1)})
	for _, name := range after.sum.Metrics.Keys {
		if _, exists := before.Metrics[name]; exists {
			changes = append(changes, Change{name, false, compareMeans(*before.sum.Metrics.Get(name), *after.sum.Metrics.Get(name), 1)})
		}
	}
	return changes
}
