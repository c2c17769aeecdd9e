package simulate

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"punchboard/components"
	"punchboard/components/simulate/bot"
	"punchboard/components/simulate/engine"
)

// BotNames are the kinds of bot.
var BotNames = []string{"random", "tuned", "search"}

// Default budgets for one player count. A step takes about 10 ns.
const (
	defaultGames    = 10_000
	reportSteps     = 1_500_000_000
	allReportsSteps = 2_400_000_000 // for all player counts of a game
	trainingGames   = 5_000
	trainingSteps   = 200_000_000 // for each candidate
	tournamentSteps = 100_000_000 // for each candidate
	yardstickSteps  = 80_000_000
	ablationSteps   = 300_000_000 // for each item
)

// Progress receives the games done in a phase, such as "tuning". It is called concurrently.
type Progress func(playerCount int, phase string, done, total int)

// Options selects the games of a Table.
type Options struct {
	// GameCount is 0 for as many as fit the default budget, up to 10,000.
	GameCount int
	// Bots has one of BotNames for all seats, or one for each seat. By default, all are tuned.
	Bots     []string
	Seed     uint64
	Progress Progress // may be nil
}

// A Table is a game with a number of players, whose bots are ready.
type Table struct {
	options     Options
	rules       *engine.Rules
	playerCount int
	botNames    []string // by seat
	policy      *bot.Policy
}

// NewTable tunes the bots, unless all are random. The error is a *GameError or that of ctx, as for all methods of Table.
func NewTable(ctx context.Context, rules *engine.Rules, playerCount int, options Options) (*Table, error) {
	t := &Table{options: options, rules: rules, playerCount: playerCount, botNames: slices.Repeat([]string{"tuned"}, playerCount)}
	for seat := 0; seat < playerCount && len(options.Bots) > 0; seat++ {
		t.botNames[seat] = options.Bots[seat%len(options.Bots)]
	}
	if !slices.ContainsFunc(t.botNames, func(name string) bool { return name != "random" }) {
		return t, nil
	}
	return t, t.tunePolicy(ctx)
}

func (t *Table) getGameSeed(index int) uint64 { return engine.MixKeys(t.options.Seed, uint64(index)) }

func (t *Table) startProgress(phase string, total int) (advance func()) {
	if t.options.Progress == nil {
		return func() {}
	}
	var done atomic.Int64
	return func() { t.options.Progress(t.playerCount, phase, int(done.Add(1)), total) }
}

func (t *Table) newBot(name string) engine.Bot {
	switch name {
	case "tuned":
		return t.policy.NewTuned()
	case "search":
		return t.policy.NewSearch()
	}
	return bot.Random{}
}

func (t *Table) newBots() (bots []engine.Bot) {
	for _, name := range t.botNames {
		bots = append(bots, t.newBot(name))
	}
	return bots
}

// newContest returns a series in which each seat in turn is the challenger, and the others are rivals. In a co-operative game
// all are challengers.
func (t *Table) newContest(phase string, newChallenger func() engine.Bot, newRivals func() []engine.Bot) series {
	return series{phase: phase, newDealer: func() func(int) (engine.Setup, int) {
		challenger, rivals, bots := newChallenger(), newRivals(), make([]engine.Bot, t.playerCount)
		return func(index int) (engine.Setup, int) {
			for seat := range bots {
				if bots[seat] = rivals[index/t.playerCount%len(rivals)]; seat == index%t.playerCount || t.rules.IsCooperative {
					bots[seat] = challenger
				}
			}
			return engine.Setup{Bots: bots}, index % t.playerCount
		}
	}}
}

// tunePolicy trains the candidates, and keeps the one that does best against the others.
func (t *Table) tunePolicy(ctx context.Context) error {
	policies, advance := make([]*bot.Policy, bot.CandidateCount), t.startProgress("tuning", 100*bot.CandidateCount)
	err := runInOrder(len(policies), func(candidate int) error {
		trainer, match, percent := bot.NewTrainer(t.rules, t.playerCount, candidate), t.rules.NewMatch(ctx), 0
		policies[candidate] = trainer.Policy
		for index := 0; index < trainingGames && match.Steps() < trainingSteps; index++ {
			number := candidate*trainingGames + index
			result, err := playGame(match, engine.Setup{Bots: trainer.ListBots(), Seed: t.getGameSeed(-1 - number)}, "tuning", number)
			if err != nil {
				return err
			}
			trainer.LearnFromGame(result)
			for ; percent < min(max(100*(index+1)/trainingGames, int(100*match.Steps()/trainingSteps)), 100); percent++ {
				advance()
			}
		}
		return nil
	})
	bestShare, gameCount := -1.0, 0
	for candidate := 0; candidate < len(policies) && err == nil; candidate++ {
		contest := t.newContest("choosing the best bot", func() engine.Bot { return policies[candidate].NewTuned() }, func() (rivals []engine.Bot) {
			for _, policy := range slices.Delete(slices.Clone(policies), candidate, candidate+1) {
				rivals = append(rivals, policy.NewTuned())
			}
			return rivals
		})
		if contest.gameCount = gameCount; gameCount == 0 {
			if err := t.fitGameCount(ctx, &contest, tournamentSteps, 600); err != nil {
				return err
			}
			gameCount = contest.gameCount
		}
		var sum *totals
		if sum, err = t.playSeries(ctx, contest); sum.share.Sum > bestShare {
			t.policy, bestShare = policies[candidate], sum.share.Sum
		}
	}
	return err
}

func (t *Table) newMainSeries() series {
	return series{gameCount: t.options.GameCount, needsDetail: true, newDealer: func() func(int) (engine.Setup, int) {
		bots := t.newBots()
		return func(index int) (engine.Setup, int) { return engine.Setup{Bots: bots}, index % t.playerCount }
	}}
}

// PlayRun plays the games of the report. If ctx is done, the Run covers those played, and is nil if there are none.
func (t *Table) PlayRun(ctx context.Context) (*Run, error) {
	s := t.newMainSeries()
	if s.gameCount == 0 {
		stepBudget := min(reportSteps, allReportsSteps/int64(max(t.rules.MaxPlayers-t.rules.MinPlayers+1, 1)))
		if err := t.fitGameCount(ctx, &s, stepBudget, defaultGames); err != nil {
			return nil, err
		}
	}
	sum, err := t.playSeries(ctx, s)
	if sum.gameCount == 0 {
		return nil, err
	}
	run := t.newRun(sum)
	for _, name := range BotNames[1:] {
		if err == nil && slices.Contains(t.botNames, name) {
			err = t.measureSkill(ctx, run, name)
		}
	}
	return run, err
}

// measureSkill adds to run how the bot of that name does against random ones.
func (t *Table) measureSkill(ctx context.Context, run *Run, name string) error {
	listRandom := func() []engine.Bot { return []engine.Bot{bot.Random{}} }
	contest := t.newContest("testing the bots", func() engine.Bot { return t.newBot(name) }, listRandom)
	if err := t.fitGameCount(ctx, &contest, yardstickSteps, 1000); err != nil {
		return err
	}
	sum, err := t.playSeries(ctx, contest)
	if err != nil {
		return err
	}
	control := t.newContest(contest.phase, func() engine.Bot { return bot.Random{} }, listRandom)
	if err := t.fitGameCount(ctx, &control, yardstickSteps/3, 1000); err != nil {
		return err
	}
	baseline, err := t.playSeries(ctx, control)
	if err == nil {
		skill := Skill{Bot: name, Games: sum.gameCount, Difference: compareMeans(baseline.share, sum.share, 1)}
		run.Skills = append(run.Skills, skill)
	}
	return err
}

// AblateItems bars each seat in turn from each item of c, on the same seeds. A co-operative table is barred as a whole.
func (t *Table) AblateItems(ctx context.Context, run *Run, c *components.Collection) error {
	s := t.newMainSeries()
	if s.phase, s.needsDetail = "ablating", false; s.gameCount == 0 {
		if err := t.fitGameCount(ctx, &s, ablationSteps, 4000); err != nil {
			return err
		}
	}
	baseline, err := t.playSeries(ctx, s)
	if err != nil {
		return err
	}
	items, newDealer := c.Items, s.newDealer
	if c.Board != nil {
		items = c.Board.Spaces.Items
	}
	for _, item := range items {
		ablation := Ablation{Item: newItemRef(item), Games: s.gameCount, IsOffered: run.offeredItems[item]}
		sum := baseline
		if ablation.IsOffered {
			s.phase, s.newDealer = "ablating "+item.Name(), func() func(int) (engine.Setup, int) {
				dealGame := newDealer()
				return func(index int) (engine.Setup, int) {
					setup, seat := dealGame(index)
					if setup.Barred, setup.BarredSeats = item, 1<<seat; t.rules.IsCooperative {
						setup.BarredSeats = ^uint32(0)
					}
					return setup, seat
				}
			}
			if sum, err = t.playSeries(ctx, s); err != nil {
				break
			}
		}
		ablation.Difference = compareMeans(baseline.share, sum.share, len(items))
		run.Ablations = append(run.Ablations, ablation)
	}
	slices.SortStableFunc(run.Ablations, func(a, b Ablation) int { return cmp.Compare(a.After, b.After) })
	return err
}

// ReplayGame plays game number, counted from 1, of PlayRun again.
func (t *Table) ReplayGame(ctx context.Context, number int) (*Replay, error) {
	replay := &Replay{Game: number, Players: t.playerCount, Bots: t.botNames, Winners: []int{}}
	result, err := playGame(t.rules.NewMatch(ctx), engine.Setup{Bots: t.newBots(), Seed: t.getGameSeed(number - 1), Moves: &replay.Moves}, "", number-1)
	if err != nil {
		return nil, err
	}
	replay.Scores, replay.Turns, replay.IsFinished = result.Scores, result.TurnCount, result.IsFinished
	for seat := range t.playerCount {
		if t.rules.ComputeShare(result, seat) > 0 {
			replay.Winners = append(replay.Winners, seat)
		}
	}
	return replay, nil
}
