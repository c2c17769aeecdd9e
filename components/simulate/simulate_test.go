package simulate

import (
	"errors"
	"math"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

const testGame = `
[simulation]
script = "play.star"
[dice.throw]
roll = 2
result = "max(rolls) == min(rolls) ? max(rolls) : max(rolls) - min(rolls)"
[components.cards]
items = [{ name = "A", power = 1 }, { name = "B", power = 1 }, { name = "C", power = 1 }, { name = "D", power = 4 }]
[components.field]
kind = "board"
cell = 20
map = ["...", "...", "..."]
legend."." = "empty"
`

func compileFiles(t testing.TB, files *gamefs.FS) *engine.Rules {
	t.Helper()
	diagnostics := &diag.List{}
	rules := engine.Compile(components.Load(files, "", diagnostics), diagnostics)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics.All())
	}
	return rules
}

// compileScript compiles a game whose players start with points = 0, and score them.
func compileScript(t testing.TB, setup, turn string) *engine.Rules {
	t.Helper()
	indent := strings.NewReplacer("\n", "\n    ").Replace
	source := "def play_turn(game, player):\n    " + indent(turn) +
		"\ndef setup_game(game):\n    for p in game.players:\n        p.points = 0\n    " + indent(setup) +
		"\ndef compute_score(game, player):\n    return player.points\n"
	return compileFiles(t, gamefs.New(fstest.MapFS{"game.toml": {Data: []byte(testGame)}, "play.star": {Data: []byte(source)}}, "."))
}

func playRun(t testing.TB, rules *engine.Rules, gameCount int, bots ...string) (*Table, *Run) {
	t.Helper()
	table, err := NewTable(t.Context(), rules, 2, Options{GameCount: gameCount, Bots: bots, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	sum, err := table.playSeries(t.Context(), table.newMainSeries())
	if err != nil {
		t.Fatal(err)
	}
	return table, table.newRun(sum)
}

// assertRate allows four standard errors.
func assertRate(t *testing.T, name string, actual, expected float64, gameCount int) {
	t.Helper()
	if math.Abs(actual-expected) > 4*math.Sqrt(expected*(1-expected)/float64(gameCount)) {
		t.Errorf("%s is %.4f, expected %.4f", name, actual, expected)
	}
}

const ticTacToeTurn = `space = player.choose_option("mark", [s for s in field if s not in game.marks])
game.marks[space] = player
own = [s for s in game.marks if game.marks[s] == player]
for get_line in [lambda s: s.row, lambda s: s.column, lambda s: s.row - s.column, lambda s: s.row + s.column]:
    if len([s for s in own if get_line(s) == get_line(space)]) == 3:
        player.points = 1
if player.points or len(game.marks) == 9:
    game.end_game()`

func TestRandomTicTacToeHasItsExactOdds(t *testing.T) {
	_, run := playRun(t, compileScript(t, "game.marks = {}", ticTacToeTurn), 20_000, "random")
	assertRate(t, "seat 1", run.Seats[0].WinRate, 737.0/1260, run.Games)
	assertRate(t, "seat 2", run.Seats[1].WinRate, 121.0/420, run.Games)
	assertRate(t, "ties", run.TieRate, 8.0/63, run.Games)
}

func TestRollsHaveTheExactOddsOfTheirDie(t *testing.T) {
	_, run := playRun(t, compileScript(t, "", "game.record_metric(str(game.roll_dice(throw)), 1)\ngame.record_usage(cards, game.roll_dice(6))\ngame.end_game()"), 20_000, "random")
	for face, ways := range map[string]float64{"1": 11, "2": 9, "3": 7, "4": 5, "5": 3, "6": 1} {
		assertRate(t, face, float64(run.Metrics[face].Count)/float64(run.Games), ways/36, run.Games)
	}
	assertRate(t, "the shortage of 4 cards", run.Pieces[0].ShortRate, 1.0/3, run.Games)
}

func TestSearchSolvesNim(t *testing.T) {
	rules := compileScript(t, "game.heap = 10", `game.heap -= player.choose_option("take", range(1, min(3, game.heap) + 1))
if game.heap == 0:
    player.points = 1
    game.end_game()`)
	if _, run := playRun(t, rules, 20, "search"); run.Seats[0].WinRate != 1 {
		t.Errorf("seat 1 wins %v of a won game", run.Seats[0].WinRate)
	}
}

func TestTunedBeatsRandom(t *testing.T) {
	for name, rules := range map[string]*engine.Rules{
		"spaces": compileScript(t, "game.marks = {}", ticTacToeTurn),
		"tuples": compileScript(t, "", `sign, n = player.choose_option("move", [(s, game.roll_dice(50)) for s in ["add", "add", "take"]])
player.points += n if sign == "add" else -n
if game.turn_count == 5:
    game.end_game()`),
	} {
		if _, run := playRun(t, rules, 500, "tuned", "random"); run.Seats[0].WinRate < 0.75 {
			t.Errorf("%s: tuned wins %v", name, run.Seats[0].WinRate)
		}
	}
}

func TestAblationFindsAnOverpoweredCard(t *testing.T) {
	table, run := playRun(t, compileScript(t, "", `player.points += player.choose_option("take", cards).power + game.roll_dice(6)
if game.turn_count == 3:
    game.end_game()`), 1000)
	if err := table.AblateItems(t.Context(), run, table.rules.Game.GetCollection("cards")); err != nil {
		t.Fatal(err)
	}
	for _, ablation := range run.Ablations {
		if ablation.IsNoise == (ablation.Item.Name == "D") {
			t.Errorf("unexpected verdict: %+v", ablation)
		}
	}
}

func TestNoBotBeatsAGuessingGame(t *testing.T) {
	const (
		shuffle = "game.box = game.create_pile(visible_to=[game.players[1]])\ngame.deck = game.create_pile(cards, visible_to=[])\ngame.deck.shuffle_items()\n"
		guess   = `player.choose_option("guess", cards)`
	)
	for name, script := range map[string][2]string{
		"pile":           {"", "right = " + guess + " == game.deck[0]"},
		"local":          {"", "secret = game.deck.draw_items(1, game.box)[0]\nright = " + guess + " == secret"},
		"closure":        {"", "secret = game.deck[0].name\ncheck = lambda card: card.name == secret\nright = check(" + guess + ")"},
		"dict key":       {"game.answers = {game.deck[0]: True}", "right = " + guess + " in game.answers"},
		"derived text":   {"game.secret = game.deck[0].name\ngame.deck.shuffle_items()", "right = " + guess + ".name == game.secret"},
		"option list":    {"", `right = player.choose_option("take", [(1, card) for card in game.deck])[1] == "d"`},
		"secret roll":    {"game.secret = game.roll_dice(4, visible_to=[])", "right = " + guess + " == cards[game.secret - 1]"},
		"face-down roll": {"game.box.add_item(cards[game.roll_dice(4) - 1])", "right = " + guess + " == game.box[0]"},
		"face-down pick": {"", `game.box.add_item(game.players[1].choose_option("hide", cards))` + "\nright = " + guess + " == game.box[0]"},
		"simultaneous":   {"", `picks = game.choose_simultaneously("pick", {game.players[1]: cards, player: cards})` + "\nright = len(set(picks.values())) == 1"},
	} {
		t.Run(name, func(t *testing.T) {
			rules := compileScript(t, shuffle+script[0], script[1]+"\nplayer.points = 1 if right else -1\ngame.end_game()")
			table, run := playRun(t, rules, 1000, "tuned", "random")
			assertRate(t, "tuned", run.Seats[0].WinRate, 0.25, run.Games)
			table.botNames[0], table.options.GameCount = "search", 30
			sum, err := table.playSeries(t.Context(), table.newMainSeries())
			if err != nil || sum.UnsampledCount > 0 {
				t.Fatalf("error %v, and %d unsampled worlds", err, sum.UnsampledCount)
			}
			assertRate(t, "search", table.newRun(sum).Seats[0].WinRate, 0.25, sum.gameCount)
		})
	}
}

func TestSearchUsesWhatItsSeatHasSeen(t *testing.T) {
	rules := compileScript(t, "game.deck = game.create_pile(cards, visible_to=[])\ngame.deck.shuffle_items()\ngame.players[0].reveal_items(game.deck[1:])",
		`player.points = player.choose_option("guess", cards) == game.deck[0]`+"\ngame.end_game()")
	if _, run := playRun(t, rules, 10, "search"); run.Seats[0].WinRate != 1 {
		t.Errorf("seat 1 wins %v after it has seen three of four cards", run.Seats[0].WinRate)
	}
}

func TestReportIsIndependentOfCoreCount(t *testing.T) {
	rules := compileScript(t, "game.marks = {}", ticTacToeTurn)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, expected := playRun(t, rules, 300)
	runtime.GOMAXPROCS(5)
	if _, actual := playRun(t, rules, 300); !reflect.DeepEqual(actual, expected) {
		t.Errorf("5 cores give %+v, and 1 gives %+v", actual, expected)
	}
}

func TestGridPathsAvoidBlockedEdges(t *testing.T) {
	_, run := playRun(t, compileScript(t, `game.map = game.create_grid("hex")`, `for cell in [(0, 0)] + game.map.list_neighbors((0, 0)):
    game.map[cell] = 1
game.map.block_edges((0, 0), [1, 2, 6])
game.record_metric("steps", len(game.map.find_path((0, 0), (0, -1))))
game.record_metric("frontier", len(game.map.list_frontier()))
game.record_metric("board", field.get_distance(field.get_space(2, 1), field.get_space(2, 3), blocked=[field.get_space(2, 2)]))
game.end_game()`), 1, "random")
	if m := run.Metrics; m["steps"].Mean != 3 || m["frontier"].Mean != 12 || m["board"].Mean != 4 {
		t.Errorf("unexpected metrics %v", m)
	}
}

func TestRunawayScriptsStopAtTheirLine(t *testing.T) {
	for _, turn := range []string{
		"while True: pass", `while True: player.choose_option("x", [1, 2])`, `x = "ab" * 400000000`, "x = [0] * 900000000",
		"x = list(range(2000000000))", `x = ("a" * 100000).replace("a", "b" * 100000)`, "play_turn(game, player)",
		`game.log.append("a" * 3000000)`, `x = cards["gold"]`,
	} {
		table, _ := NewTable(t.Context(), compileScript(t, "game.log = []", turn), 2, Options{GameCount: 1, Bots: []string{"random"}})
		_, err := table.PlayRun(t.Context())
		if failure := (*GameError)(nil); !errors.As(err, &failure) || failure.Diagnostic.Position().Line != 2 || failure.Game != 1 {
			t.Errorf("%s: expected an error at line 2 of game 1, and got %v", turn, err)
		}
	}
}

// BenchmarkDeckBuilder plays one random game of up to 200 turns for each operation.
func BenchmarkDeckBuilder(b *testing.B) {
	rules := compileFiles(b, gamefs.New(os.DirFS("testdata/deckbuilder"), "."))
	b.ReportAllocs()
	b.ResetTimer()
	playRun(b, rules, b.N, "random")
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}
