package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
)

func openPreviewTab(t *testing.T, files pipelinetest.Files, fragment string) browserTab {
	t.Helper()
	s := testServer{T: t, dir: files.WriteTempDir(t)}
	s.url, _ = serveOnPort(t, 0, server.Options{Games: []string{s.dir}})
	return openTabAt(s, fragment)
}

func TestNumbersViewRanksFitsAndListsShrunkText(t *testing.T) {
	cards := "Name,Cost,Attack,Text\nBargain,1,9," + strings.Repeat("Many words. ", 60) + "\n"
	for index := range 20 {
		cards += fmt.Sprintf("Beast %d,%d,%d,Short.\n", index, 1+index%9+index%2, 1+index%9)
	}
	const template = "front = \"card\"\n[templates.card]\nlayers = [{ text = \"{text}\", inset = 8, font_size = 12, min_font_size = 5 }]\n"
	p := openPreviewTab(t, pipelinetest.Files{"game.toml": dataGameTOML + template, "cards.csv": cards}, "view=numbers")
	p.replaceText("#rank", "atack / cost"+kb.Enter)
	p.waitUntil(`text("#rank-section .diagnostic").includes("attack")`)
	p.replaceText("#rank", "attack / cost"+kb.Enter)
	p.waitUntil(`/Bargain\s+9/.test($("#rank-section tbody tr")?.innerText)`)
	p.saveScreenshot("numbers-rank")
	p.selectOption("#fit", "Cost")
	p.waitUntil(`text(".scatter-point.outlier") == "Bargain"`)
	p.saveScreenshot("numbers-fit")
	p.clickText(".contents button", "Text that shrank")
	p.waitUntil(`/Bargain.*12 → \d/s.test(text(".report.wide"))`)
	p.saveScreenshot("numbers-shrunk")
	p.writeFile("cards.csv", cards+"Giant,1,30,Short.\n")
	p.waitUntil(`$("#rank-section tbody tr").innerText.includes("Giant")`)
}

const raceScript = `def setup_game(game):
    game.deck = game.create_pile(cards)
    for player in game.players:
        player.hand = game.create_pile()

def play_turn(game, player):
    card = player.choose_option("take", game.deck.list_distinct())
    game.deck.move_item(card, player.hand)
    if player.hand.sum_field("points") >= 6:
        game.end_game()

def compute_score(game, player):
    return player.hand.sum_field("points")
`

func TestSimulateViewReportsReplaysAndStops(t *testing.T) {
	game := strings.Replace(dataGameTOML, "\n\n", "\nplayers = { min = 2, max = 3 }\n", 1)
	p := openPreviewTab(t, pipelinetest.Files{"game.toml": game, "cards.csv": "Name,Points,Count\nOwl,1,9\nFox,2,9\nElk,3,9\n"}, "view=simulate")
	p.waitUntil(`text(".empty-state").includes("no script")`)
	p.saveScreenshot("simulate-empty")
	p.writeFile("play.star", evaluateScript[string](p, `$$(".empty-state pre")[1].textContent`))
	p.writeFile("game.toml", game+evaluateScript[string](p, `$(".empty-state pre").textContent`))
	p.waitUntil(`text(".empty-state").includes("Ready")`)
	p.selectOption("[name=bots]", "random")
	p.replaceText("[name=games]", "200"+kb.Enter)
	p.waitUntil(`text("section header h2") == "2 players|3 players"`)

	p.writeFile("play.star", raceScript)
	p.waitUntil(`text(".simulate-notice").includes("has changed")`)
	p.selectOption("[name=players]", "2")
	p.clickText("form button", "Simulate")
	p.waitUntil(`text("section header h2") == "2 players" && text(".reports").includes("Choice: take") && $$(".meter-interval").length == 4`)
	p.saveScreenshot("simulate-report")
	p.clickText("button", "Replay")
	p.clickText(".replay-moves button", "take")
	p.waitUntil(`loaded(".replay-pieces")`)
	p.saveScreenshot("simulate-replay")
	p.pressKeys(kb.End)
	p.waitUntil(`text(".replay-stage").includes("wins")`)
	p.pressKeys(kb.Escape)

	p.selectOption("[name=bots]", "search")
	p.replaceText("[name=games]", "1000000"+kb.Enter)
	p.waitUntil(`/game [1-9]/.test(text(".simulate-progress"))`)
	p.saveScreenshot("simulate-progress")
	p.clickText("button", "Stop")
	p.waitUntil(`text(".simulate-notice").includes("Stopped")`)

	p.writeFile("play.star", strings.Replace(raceScript, ">= 6", "// 0", 1))
	p.selectOption("[name=bots]", "random")
	p.replaceText("[name=games]", "10"+kb.Enter)
	p.waitUntil(`text(".report-diagnostics").includes("play.star:9")`)
	p.clickText("button", "Replay")
	p.waitUntil(`text(".replay-stage").includes("failed here")`)
	p.saveScreenshot("simulate-failure")
}

func TestSimulateViewAddsAScriptInTheEditor(t *testing.T) {
	p := openEditorTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": dataCardsCSV}, "view=simulate")
	p.findCenter("button", "Start from this script")
	p.saveScreenshot("simulate-add-script")
	p.clickText("button", "Start from this script")
	p.waitForFile("game.toml", dataGameTOML+"\n[simulation]\nscript = \"play.star\"\n")
	p.waitUntil(`text(".cm-content").includes("def play_turn")`)
}
