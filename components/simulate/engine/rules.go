// Package engine plays a game's script. It holds the state, tracks what each seat has seen, and gives bots only that.
package engine

import (
	"strconv"
	"sync"

	"punchboard/components"
	"punchboard/components/simulate/script"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

type value = script.Value

// Rules is a compiled script with the data that it reads. Any number of matches may share it.
type Rules struct {
	Game          *components.Game
	MaxTurns      int
	IsCooperative bool
	// MinPlayers and MaxPlayers are game.players, or 2 if that is unset.
	MinPlayers, MaxPlayers int

	program                                          *script.Program
	setupGame, playTurn, computeScore, estimateScore *script.Function
	playersSymbol, indexSymbol, turnCountSymbol      script.Symbol
	collections                                      map[*components.Collection]*collection
	definitions                                      []*definition
	definitionsByItem                                map[*components.Item]*definition
	usedNames                                        map[string]bool
	samplers                                         sync.Map // from samplerKey to *sampler
}

// Compile reads [simulation] and compiles its script. It returns nil after an error.
func Compile(game *components.Game, diagnostics *diag.List) *Rules {
	settings := game.Config.Simulation
	if !settings.Script.IsString() {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeMissingKey, diag.NewFileLocation(components.MainFile), "the game has no script to simulate").
			WithHint(`write one, and name it under [simulation], as in script = "play.star"`))
		return nil
	}
	r := &Rules{
		Game: game, MaxTurns: 500, IsCooperative: settings.Cooperative.IsTrue(), MinPlayers: 2, MaxPlayers: 2,
		collections: map[*components.Collection]*collection{}, definitionsByItem: map[*components.Item]*definition{}, usedNames: map[string]bool{},
	}
	if n, ok := settings.MaxTurns.Number(); ok {
		if r.MaxTurns = int(n); n < 1 || n > limits.MaxSimulatedTurns || n != float64(r.MaxTurns) {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeOutOfRange, settings.MaxTurns.Location(), "max_turns must be a whole number from 1 to %d", limits.MaxSimulatedTurns))
			return nil
		}
	}
	players := game.Config.Info.Players
	if n, err := strconv.Atoi(players.Count.Text()); err == nil {
		r.MinPlayers, r.MaxPlayers = n, n
	} else if n, err := strconv.Atoi(players.Min.Text()); err == nil {
		r.MinPlayers = n
		r.MaxPlayers, _ = strconv.Atoi(players.Max.Text())
	}
	source, diagnostic := game.Files.ReadText(settings.Script.Text(), settings.Script.Location())
	if diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
		return nil
	}
	program, errs := script.Compile(source, script.Host{HasName: r.hasName, GetName: r.getName, Methods: methods})
	if diagnostics.AddDiagnostics(errs...); program == nil {
		return nil
	}
	r.program = program
	r.playersSymbol, r.indexSymbol, r.turnCountSymbol = r.getSymbol("players"), r.getSymbol("index"), r.getSymbol("turn_count")
	for _, c := range r.collections {
		c.bindSymbols(program.Symbols)
	}
	if diagnostic := program.Initialize(); diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	isValid := true
	findFunction := func(name, params string, paramCount int, isRequired bool) *script.Function {
		f := program.GetFunction(name)
		if f == nil && isRequired {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeScriptSyntax, source, "the script doesn't define %s(%s)", name, params))
			isValid = false
		} else if f != nil && !f.AcceptsArgs(paramCount) {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeScriptSyntax, program.GetLocation(f), "%s must have the parameters (%s)", name, params))
			isValid = false
		}
		return f
	}
	r.setupGame, r.playTurn = findFunction("setup_game", "game", 1, true), findFunction("play_turn", "game, player", 2, true)
	r.computeScore, r.estimateScore = findFunction("compute_score", "game, player", 2, true), findFunction("estimate_score", "game, player", 2, false)
	if !isValid {
		return nil
	}
	return r
}

// getSymbol returns -1 for a name that the script doesn't mention.
func (r *Rules) getSymbol(name string) script.Symbol {
	if symbol, found := r.program.FindSymbol(name); found {
		return symbol
	}
	return -1
}

// HasEstimate reports whether the script defines estimate_score.
func (r *Rules) HasEstimate() bool { return r.estimateScore != nil }

// MentionsName reports whether the script has name as a variable or as an attribute.
func (r *Rules) MentionsName(name string) bool { return r.usedNames[name] || r.getSymbol(name) >= 0 }
