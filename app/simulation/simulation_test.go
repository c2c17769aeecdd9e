package simulation

import (
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components/simulate"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

func newRaceGame(turn string) *gamefs.FS {
	return gamefs.New(fstest.MapFS{
		"game.toml": {Data: []byte("[values]\ngoal = 3\n[simulation]\nscript = 'play.star'\n[[simulation.checks]]\nthat = 'turns.mean < 3'\n")},
		"play.star": {Data: []byte("def setup_game(game): pass\ndef compute_score(game, player): return player.index\ndef play_turn(game, player):\n    " + turn + "\n")},
	}, ".")
}

var randomRequest = Request{Options: simulate.Options{GameCount: 50, Bots: []string{"random"}, Seed: 7}}

func TestSweepPlaysEachValueAndChecksTheGameAsItIs(t *testing.T) {
	request, diagnostics := randomRequest, &diag.List{}
	request.Sweep = "values.goal=1..2,9"
	report, err := Simulate(t.Context(), newRaceGame("if game.turn_count + 1 == goal: game.end_game()"), request, diagnostics)
	if err != nil {
		t.Fatal(err)
	}
	for i, expected := range []float64{1, 2, 9} {
		if actual := report.Sweep[i].Runs[0].Turns.Mean; actual != expected {
			t.Errorf("goal = %v takes %v turns", expected, actual)
		}
	}
	if all := diagnostics.All(); len(all) != 1 || all[0].Code != diag.CodeCheckFailed {
		t.Errorf("expected one failed check, and got %v", all)
	}
}

func TestScriptErrorNamesTheReplayThatShowsIt(t *testing.T) {
	files, diagnostics := newRaceGame("game.roll_dice(6) // 0"), &diag.List{}
	if report, err := Simulate(t.Context(), files, randomRequest, diagnostics); report != nil || err != nil {
		t.Fatal(report, err)
	}
	if failure := diagnostics.All()[0]; failure.Position().Line != 4 || !strings.Contains(failure.Hint, "--seed 7 --bots random --replay 1") {
		t.Errorf("unexpected diagnostic %v, with hint %q", failure, failure.Hint)
	}
	if replay, err := ReplayGame(t.Context(), files, randomRequest, 1, &diag.List{}); err != nil || len(replay.Moves) != 1 || replay.Moves[0].Kind != "roll" {
		t.Errorf("unexpected replay %+v, with error %v", replay, err)
	}
}
