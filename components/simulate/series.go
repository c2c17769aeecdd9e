// Package simulate plays a game's script many times, and reports on its balance. Budgets count games and steps, never seconds,
// so a seed gives the same report on any number of cores.
package simulate

import (
	"context"
	"errors"
	"sync"

	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/parallel"
)

// A GameError is a script's error in one game.
type GameError struct {
	Diagnostic *diag.Diagnostic
	// Game counts from 1 within Phase, which is "" for the games of the report itself.
	Game        int
	Phase       string
	PlayerCount int
	Moves       []engine.Move // up to the error
}

func (e *GameError) Error() string { return e.Diagnostic.Error() }

// playGame plays one game. After a script's error it plays the game again, to record its moves.
func playGame(match *engine.Match, setup engine.Setup, phase string, index int) (engine.Result, error) {
	result, err := match.PlayGame(setup)
	if err == nil {
		return result, nil
	}
	failure := &GameError{Game: index + 1, Phase: phase, PlayerCount: len(setup.Bots)}
	if !errors.As(err, &failure.Diagnostic) {
		return result, err
	}
	setup.Tally, setup.Moves = nil, &failure.Moves
	_, _ = match.PlayGame(setup) // it fails in the same way
	return result, failure
}

// runInOrder runs all jobs in parallel, and returns the error of the first one that fails, whichever fails soonest.
func runInOrder(jobCount int, run func(job int) error) error {
	var mutex sync.Mutex
	var firstErr error
	firstFailed := jobCount
	_ = parallel.RunJobs(context.Background(), jobCount, func() func(int) error {
		return func(job int) error {
			mutex.Lock()
			isNeeded := job < firstFailed
			mutex.Unlock()
			if isNeeded {
				err := run(job)
				mutex.Lock()
				defer mutex.Unlock()
				if err != nil && job < firstFailed {
					firstErr, firstFailed = err, job
				}
			}
			return nil
		}
	})
	return firstErr
}

// A series is a number of games with consecutive seeds.
type series struct {
	phase     string
	gameCount int
	// newDealer is called for each batch of games. Its result returns a game's setup and the seat that the series measures.
	newDealer   func() func(index int) (setup engine.Setup, seat int)
	needsDetail bool
}

// totals sums the results of games.
type totals struct {
	engine.Tally
	gameCount, tieCount, unfinishedCount int
	winCounts                            []int
	scores                               []engine.Summary
	turns, share                         engine.Summary // share is that of the measured seat
	lengths                              map[int]int
	stepCount                            int64
}

func newTotals(playerCount int) *totals {
	return &totals{winCounts: make([]int, playerCount), scores: make([]engine.Summary, playerCount), lengths: map[int]int{}}
}

func (t *totals) addResult(rules *engine.Rules, result engine.Result, measuredSeat int) {
	t.gameCount++
	t.lengths[result.TurnCount]++
	t.turns.AddNumber(float64(result.TurnCount))
	t.share.AddNumber(rules.ComputeShare(result, measuredSeat))
	isTie := false
	for seat, score := range result.Scores {
		t.scores[seat].AddNumber(score)
		if share := rules.ComputeShare(result, seat); share == 1 {
			t.winCounts[seat]++
		} else if share > 0 {
			isTie = true
		}
	}
	if isTie {
		t.tieCount++
	} else if !result.IsFinished {
		t.unfinishedCount++
	}
}

func (t *totals) mergeTotals(other *totals) {
	t.MergeTally(&other.Tally)
	t.gameCount, t.tieCount, t.unfinishedCount = t.gameCount+other.gameCount, t.tieCount+other.tieCount, t.unfinishedCount+other.unfinishedCount
	t.stepCount += other.stepCount
	t.turns.MergeSummary(other.turns)
	t.share.MergeSummary(other.share)
	for seat := range t.scores {
		t.winCounts[seat] += other.winCounts[seat]
		t.scores[seat].MergeSummary(other.scores[seat])
	}
	for length, count := range other.lengths {
		t.lengths[length] += count
	}
}

// playSeries returns the totals of the games played, even with an error. Batches are fixed, and merged in order.
func (t *Table) playSeries(ctx context.Context, s series) (*totals, error) {
	const batchesPerWave = 64 // bounds memory
	batchSize := min(max(s.gameCount/batchesPerWave, 1), 250)
	batchCount := (s.gameCount + batchSize - 1) / batchSize
	sum, advance := newTotals(t.playerCount), t.startProgress(s.phase, s.gameCount)
	for first := 0; first < batchCount; first += batchesPerWave {
		parts := make([]*totals, min(batchesPerWave, batchCount-first))
		err := runInOrder(len(parts), func(job int) error {
			part, match, dealGame := newTotals(t.playerCount), t.rules.NewMatch(ctx), s.newDealer()
			parts[job] = part
			start := (first + job) * batchSize
			for index := start; index < min(start+batchSize, s.gameCount); index++ {
				setup, seat := dealGame(index)
				if setup.Seed = t.getGameSeed(index); s.needsDetail {
					setup.Tally = &part.Tally
				}
				result, err := playGame(match, setup, s.phase, index)
				if err != nil {
					return err
				}
				part.addResult(t.rules, result, seat)
				advance()
			}
			part.stepCount = match.Steps()
			return nil
		})
		for _, part := range parts {
			if part != nil {
				sum.mergeTotals(part)
			}
		}
		if err != nil {
			return sum, err
		}
	}
	return sum, nil
}

// fitGameCount sets s.gameCount, up to maxGames, to the number that fits stepBudget, as measured by a few games.
func (t *Table) fitGameCount(ctx context.Context, s *series, stepBudget int64, maxGames int) error {
	const pilotGames, minGames = 4, 12
	s.gameCount = pilotGames
	pilot, err := t.playSeries(ctx, *s)
	if err != nil {
		return err
	}
	count, unit := int(min(max(stepBudget*pilotGames/(pilot.stepCount+1), minGames), int64(maxGames))), 1
	for count/unit >= 100 {
		unit *= 10
	}
	s.gameCount = count / unit * unit
	return nil
}
