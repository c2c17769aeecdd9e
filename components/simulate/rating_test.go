package simulate

import (
	"strings"
	"testing"
)

// The winning number changes with each roll, so only the rating can identify it.
func TestTunedBotFollowsRatings(t *testing.T) {
	rules := compileScript(t, "pass", `goal = game.roll_dice(30)
player.points = player.choose_option("guess", range(1, 31), rate=lambda n: -abs(n - goal)) == goal
game.end_game()`)
	if _, run := playRun(t, rules, 200, "tuned"); run.Seats[0].WinRate < 0.9 {
		t.Errorf("the win rate is %v, expected at least 0.9", run.Seats[0].WinRate)
	}
}

func TestInvalidRatingsAreErrors(t *testing.T) {
	const setup = "game.deck = game.create_pile(cards, visible_to=[])\ngame.deck.shuffle_items()"
	for arguments, expected := range map[string]string{
		`[1, 2], rate=lambda n: game.deck[0].power`:                 "an item that it can't see",
		`game.deck, rate=lambda card: card.power`:                   "an item that it can't see",
		`[(1, c) for c in game.deck], rate=lambda o: o[1].power`:    "an item that it can't see",
		`[1, 2], rate=lambda n: "high"`:                             "rate must return a finite number",
		`[1, 2], rate=lambda n: player.choose_option("no", [1, 2])`: "a choice can't be made",
		`[1, 2], rate=3`: "can't be called",
	} {
		rules := compileScript(t, setup, `player.choose_option("pick", `+arguments+")")
		table, _ := NewTable(t.Context(), rules, 2, Options{GameCount: 1, Bots: []string{"random"}})
		if _, err := table.PlayRun(t.Context()); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("with %s, the error is %v, expected %q", arguments, err, expected)
		}
	}
}

func TestScriptReadsDieFacesAndCountsElements(t *testing.T) {
	rules := compileScript(t, "pass", `player.points = 1000 * sum(throw.faces) + 100 * throw.roll + 10 * [cards.a, "a", 1].count("a") + "aba".count("b")
game.end_game()`)
	if _, run := playRun(t, rules, 1, "random"); run.Seats[0].MeanScore != 21221 {
		t.Errorf("the score is %v, expected 21221", run.Seats[0].MeanScore)
	}
}
