package data_test

import (
	"math"
	"testing"

	"punchboard/components/simulate"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
)

// playRandomGames plays game's script with random bots, which need no tuning and reach the rarest rules.
func playRandomGames(t *testing.T, game, variant string, playerCount, gameCount int, edits ...fileEdit) *simulate.Run {
	t.Helper()
	g, messages := loadAndValidate(t, game, variant, edits...)
	diagnostics := &diag.List{}
	rules := engine.Compile(g, diagnostics)
	if rules == nil {
		t.Fatal(messages, diagnostics.All())
	}
	table, err := simulate.NewTable(t.Context(), rules, playerCount, simulate.Options{GameCount: gameCount, Bots: []string{"random"}, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	run, err := table.PlayRun(t.Context())
	if err != nil {
		t.Fatalf("%s, variant %q, %d players: %v", game, variant, playerCount, err)
	}
	for _, usage := range run.Pieces {
		if usage.ShortRate > 0 {
			t.Errorf("%s needs %d of %s, and prints %d", game, usage.MaxUsed, usage.Name, usage.Printed)
		}
	}
	return run
}

func TestOasisScriptScoresOnlyPrintedPoints(t *testing.T) {
	for _, variant := range []string{"", "second-playtest"} {
		for playerCount := 2; playerCount <= 4; playerCount++ {
			run := playRandomGames(t, "oasis", variant, playerCount, 15)
			// The tiles of two players have 33 points, and each further starting set has 3.
			if best := run.Seats[0].MaxScore; run.UnfinishedRate > 0 || best == 0 || best > float64(33+3*(playerCount-2)) {
				t.Errorf("variant %q, %d players: the unfinished rate is %v and the highest score %v", variant, playerCount, run.UnfinishedRate, best)
			}
		}
	}
}

func TestOasisScriptReadsBordersFromData(t *testing.T) {
	run := playRandomGames(t, "oasis", "", 2, 10,
		fileEdit{"terrains.csv", `Grass,"desert, grass, city, oasis"`, `Grass,"desert, grass, oasis"`},
		fileEdit{"terrains.csv", `City,"grass, city, oasis"`, `City,"city, oasis"`})
	// No starting tile may border the city, so the game ends after 3 idle rounds.
	if empty := run.Metrics["squares left empty"]; empty.Min != 24 || run.Turns.Mean != 6 {
		t.Errorf("%v squares are empty after %v turns, expected 24 after 6", empty.Min, run.Turns.Mean)
	}
}

func TestMaroonedScriptLaysEveryHex(t *testing.T) {
	for playerCount := 2; playerCount <= 4; playerCount++ {
		run := playRandomGames(t, "marooned", "", playerCount, 15)
		if run.Turns.Min != 37 || run.Turns.Max != 37 || run.Metrics["pirates marooned"].Count != 15*playerCount {
			t.Errorf("%d players: turns are %+v, expected 37, and trips are %+v", playerCount, run.Turns.Figure, run.Metrics["pirates marooned"])
		}
	}
}

func TestMaroonedScriptMaroonsPiratesWhoCannotPayAStep(t *testing.T) {
	run := playRandomGames(t, "marooned", "", 2, 5, fileEdit{"game.toml", "step_cost = 1", "step_cost = 1000"})
	if rate := run.Metrics["pirates marooned"].Mean; rate != 1 || run.Metrics["turns that can't pay the walk"].Mean == 0 {
		t.Errorf("the marooned rate is %v, expected 1; the metrics are %v", rate, run.Metrics)
	}
}

func TestPiratesAndNinjasScriptMatchesExactFightOdds(t *testing.T) {
	const expected = 791.0 / 1081
	fights := playRandomGames(t, piratesAndNinjas, "", 2, 4).Metrics["fights won by the one side with the bonus"]
	if fights.Count < 40 || math.Abs(fights.Mean-expected) > 4*math.Sqrt(expected*(1-expected)/float64(fights.Count)) {
		t.Errorf("the bonus wins %.3f of %d fights, expected %.3f", fights.Mean, fights.Count, expected)
	}
	if fights := playRandomGames(t, piratesAndNinjas, "second-draft", 2, 1).Metrics["fights in which one side has the bonus"]; fights.Count == 0 || fights.Max != 0 {
		t.Errorf("the fights with a bonus are %+v, expected none without terrain", fights)
	}
}

func TestHitTheDeckScriptPlaysOneRoundForEachPlayer(t *testing.T) {
	for playerCount := 3; playerCount <= 5; playerCount++ {
		if run := playRandomGames(t, hitTheDeck, "", playerCount, 15); *run.TableWinRate > 0.4 {
			t.Errorf("a random crew of %d wins %v of its games, expected at most 0.4", playerCount, *run.TableWinRate)
		}
	}
	run := playRandomGames(t, hitTheDeck, "", 5, 5, fileEdit{"game.toml", "hull_points = 6", "hull_points = 200"})
	if *run.TableWinRate != 1 || run.Turns.Min != 25 || run.Turns.Max != 25 {
		t.Errorf("with 200 hit points, the win rate is %v and turns are %+v, expected 1 and 25", *run.TableWinRate, run.Turns.Figure)
	}
}
