package engine

import (
	"punchboard/components/simulate/script"
	"punchboard/internal/diag"
)

// lookahead is the state of trials. A trial never continues the real game, whose variables may hold secrets. It plays in a
// sampled world: the game is replayed with a new random outcome for all that the seat hasn't seen, so that every variable is
// recomputed from the sample.
type lookahead struct {
	parent, trial *Match // a trial's real match, and a real match's trial
	replay        *replay
	world         world
	result        Result
}

// A world is a sample, at the start of the decision's turn.
type world struct {
	start  state // its game is nil during setup_game
	replay replay
}

func (m *Match) getRoot() *Match {
	if m.parent != nil {
		return m.parent
	}
	return m
}

// SampleWorld prepares a world that agrees with all that the seat has seen, and reports whether it found one.
func (d *Decision) SampleWorld() bool {
	const maxAttempts = 40
	m := d.match
	if m.trial == nil {
		m.trial = m.rules.NewMatch(m.ctx)
		m.trial.parent, m.trial.thread.Parent = m, m.thread
	}
	trial := m.trial
	trial.Setup, trial.allSeats = Setup{Barred: m.Barred, BarredSeats: m.BarredSeats, Bots: trial.Bots}, m.allSeats
	needsFullReplay := m.turnCount < 0 || m.hasSecretBefore(m.turnCount, d.Seat)
	for range maxAttempts {
		r := replay{real: m, seat: d.Seat, random: Random(d.Random.Uint64())}
		m.world = world{replay: r}
		if !needsFullReplay {
			r.cursor, m.world.start = m.turnStartEvent, m.cloneState(&m.turnStart, trial)
			r.permuteUnseen(&m.world.start)
			if m.world.replay = r; r.isCertain() {
				return true
			}
		}
		r.isProbe = true
		// A script error in a sample is taken as a contradiction. If real games can meet it, one reports it.
		if m.runWorld(&r, m.turnCount+1); r.hasArrived {
			return true
		}
	}
	if m.Tally != nil {
		m.Tally.UnsampledCount++
	}
	return false
}

// runWorld plays the trial from m.world's start.
func (m *Match) runWorld(r *replay, maxTurns int) {
	trial := m.trial
	trial.replay, trial.result = r, Result{}
	startSteps := trial.thread.Steps
	diagnostic := trial.thread.Run(func() {
		if m.world.start.game == nil {
			trial.startGame(len(m.players))
		} else {
			trial.state = m.cloneState(&m.world.start, trial)
		}
		if trial.playTurns(min(maxTurns, m.rules.MaxTurns)); trial.replay == nil {
			trial.stopTrial()
		}
	})
	m.thread.AddUnlimitedSteps(trial.thread.Steps - startSteps + 100)
	if m.ctx.Err() != nil {
		panic(script.Abort{})
	}
	if diagnostic != nil && (trial.replay == nil || diagnostic.Code != diag.CodeScriptFailed) {
		panic(diagnostic.WithHint("a bot met this while it tried a move"))
	}
}

// RunTrial replays the sampled world up to the decision. From there on bot makes every choice, until it returns StopTrial, the
// game ends, or turnCount turns are finished. seed determines later rolls and shuffles. An unfinished trial is rated by
// estimate_score if there is one. Scores is nil if the world contradicts the game.
func (d *Decision) RunTrial(bot Bot, turnCount int, seed uint64) Result {
	m, trial := d.match, d.match.trial
	trial.Bots = trial.Bots[:0]
	for range m.players {
		trial.Bots = append(trial.Bots, bot)
	}
	trial.chance, trial.random = Random(MixKeys(seed, 1)), Random(MixKeys(seed, 2))
	r, chance := m.world.replay, trial.chance
	m.runWorld(&r, max(m.turnCount+turnCount, 0))
	trial.result.UsedChance = trial.chance != chance
	return trial.result
}

func (m *Match) stopTrial() {
	rate := m.rules.computeScore
	if !m.isOver && m.rules.estimateScore != nil {
		rate = m.rules.estimateScore
	}
	m.result = m.computeResult(rate)
	panic(script.Abort{})
}
