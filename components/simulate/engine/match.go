package engine

import (
	"context"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"punchboard/components"
	"punchboard/components/simulate/script"
	"punchboard/internal/diag"
)

// A Setup describes one game to play.
type Setup struct {
	Bots []Bot // by seat
	Seed uint64
	// Barred is an item that the seats in BarredSeats, a bit set, never choose while they have another option.
	Barred      *components.Item
	BarredSeats uint32
	Tally       *Tally  // receives the game's statistics; may be nil
	Moves       *[]Move // receives the game's moves; may be nil
}

// A Result is the end of a game or of a trial. Scores is valid until the next one.
type Result struct {
	Scores     []float64
	TurnCount  int
	IsFinished bool
	// UsedChance is true if a trial rolled or shuffled after its first decision.
	UsedChance bool
}

// A Match plays games one after another, on one goroutine.
type Match struct {
	state
	Setup
	ctx            context.Context
	rules          *Rules
	thread         *script.Thread
	allSeats       seatSet
	chance, random Random // for the rules, and for the bots
	scores         []float64
	choiceCount    int
	isScoring      bool
	isRating       bool
	ratings        []float64
	measuredBytes  int64
	decision       Decision
	cloner         cloner
	itemArena      []item
	distinct       []value
	distinctMarks  []int // by definition: the latest list_distinct call that met it
	distinctCount  int
	history
	lookahead
}

// NewMatch returns a Match whose games stop when ctx is done.
func (r *Rules) NewMatch(ctx context.Context) *Match {
	return &Match{ctx: ctx, rules: r, thread: r.program.NewThread(), cloner: cloner{copies: map[value]value{}}}
}

// Steps returns the work done so far, by the script and by the bots.
func (m *Match) Steps() int64 { return m.thread.Steps }

// PlayGame plays one game. The error is a *diag.Diagnostic, or that of the context.
func (m *Match) PlayGame(setup Setup) (result Result, err error) {
	m.Setup, m.lookahead = setup, lookahead{}
	m.chance, m.random = Random(MixKeys(setup.Seed, 1)), Random(MixKeys(setup.Seed, 2))
	m.history = history{events: m.events[:0], shuffled: m.shuffled[:0], isTracked: slices.ContainsFunc(setup.Bots, Bot.RunsTrials)}
	m.thread.Print, m.measuredBytes = nil, m.thread.AllocatedBytes
	if setup.Moves != nil {
		m.thread.Print = func(text string) { m.logMove(Move{Kind: "print", Seat: m.seat}, "%s", starlark.String(text)) }
	}
	defer m.thread.ReleaseMemory()
	diagnostic := m.thread.Run(func() {
		m.startGame(len(setup.Bots))
		m.playTurns(m.rules.MaxTurns)
		result = m.computeResult(m.rules.computeScore)
		m.tallyGame()
	})
	if err := m.ctx.Err(); err != nil {
		return result, err
	}
	if diagnostic != nil {
		return result, diagnostic
	}
	return result, nil
}

func (m *Match) startGame(playerCount int) {
	m.state = state{slots: append(m.slots[:0], slot{seenBy: everyone}), reads: m.reads[:0], turnCount: -1}
	m.allSeats = everyone >> (32 - playerCount)
	players := make([]value, playerCount)
	for seat := range players {
		player := &object{match: m, kind: playerObject, id: seat, attributes: []attribute{{m.rules.indexSymbol, starlark.MakeInt(seat)}}}
		m.players, players[seat] = append(m.players, player), player
	}
	list := starlark.NewList(players)
	list.Freeze()
	m.game = &object{match: m, attributes: []attribute{{m.rules.turnCountSymbol, starlark.MakeInt(0)}, {m.rules.playersSymbol, list}}}
	m.beginCall()
	m.thread.Call(m.rules.setupGame, m.game)
	m.turnCount, m.seat, m.setupPileCount = 0, m.nextSeat, m.pileCount
}

func (m *Match) beginCall() {
	m.thread.ResetBudget()
	m.choiceCount, m.isScoring, m.isRating, m.turnStartEvent = 0, false, false, len(m.events)
}

// playTurns plays until the game is over or maxTurns turns are finished.
func (m *Match) playTurns(maxTurns int) {
	for !m.isOver && m.turnCount < maxTurns {
		m.beginTurn()
		m.nextSeat = (m.seat + 1) % len(m.players)
		m.thread.Call(m.rules.playTurn, m.game, m.players[m.seat])
		m.turnCount, m.seat = m.turnCount+1, m.nextSeat
		m.game.attributes[0].value = starlark.MakeInt(m.turnCount)
	}
}

func (m *Match) beginTurn() {
	if m.ctx.Err() != nil {
		panic(script.Abort{})
	}
	m.beginCall()
	m.pruneReads()
	const measureIntervalBytes = 8 << 20
	switch {
	case m.isTracked:
		m.turnStart = m.cloneState(&m.state, m)
	case m.replay != nil:
		m.replay.beginTurn(m)
	case m.thread.AllocatedBytes-m.measuredBytes > measureIntervalBytes || m.turnCount == 0 && m.Moves != nil:
		m.getRoot().cloneState(&m.state, m) // fails if the state is too large
		m.measuredBytes = m.thread.AllocatedBytes
	}
	const recordBytes = 64
	m.thread.CheckStateSize(int64(len(m.events)+len(m.slots)/4+len(m.piles)) * recordBytes)
}

// computeResult calls rate for each player.
func (m *Match) computeResult(rate *script.Function) Result {
	m.thread.ResetBudget()
	m.scores, m.isScoring = m.scores[:0], true
	for _, player := range m.players {
		v := m.thread.Call(rate, m.game, player)
		score, ok := toNumber(v)
		if !ok {
			panic(diag.Errorf(diag.CodeScriptFailed, m.rules.program.GetLocation(rate), "%s must return a finite number, and returned %s", rate.Name(), v.Type()))
		}
		m.scores = append(m.scores, score)
	}
	return Result{Scores: m.scores, TurnCount: m.turnCount, IsFinished: m.isOver}
}

func toNumber(v value) (float64, bool) {
	if n, ok := script.ToSmallInt(v); ok {
		return float64(n), true
	}
	if isTrue, ok := v.(starlark.Bool); ok {
		if isTrue {
			return 1, true
		}
		return 0, true
	}
	n, ok := starlark.AsFloat(v)
	return n, ok && math.Abs(n) < 1e100
}

// ComputeShare returns a seat's part of the win: 1 for a sole or a co-operative win, and less for a tie.
func (r *Rules) ComputeShare(result Result, seat int) float64 {
	switch score := result.Scores[seat]; {
	case !result.IsFinished:
		return 0
	case r.IsCooperative || len(result.Scores) == 1:
		if slices.Min(result.Scores) > 0 {
			return 1
		}
		return 0
	case score < slices.Max(result.Scores):
		return 0
	default:
		winnerCount := 0
		for _, other := range result.Scores {
			if other == score {
				winnerCount++
			}
		}
		return 1 / float64(winnerCount)
	}
}
