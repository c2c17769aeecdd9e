package server_test

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
)

func newEventGame() pipelinetest.Files {
	files := newTestGame()
	files["game.toml"] = strings.Replace(gameTOML, `front = "face"`, "title = \"Omens\"\nfront = \"face\"", 1)
	files["data/cards.csv"] = "name,cost,color\n"
	for i := range 120 {
		files["data/cards.csv"] += fmt.Sprintf("Event %d,%d,green\n", i+1, []int{1, 3, 7}[i%3])
	}
	return files
}

// startRestartableServer returns a server whose restart listens on the same port, after stop.
func startRestartableServer(t *testing.T, files pipelinetest.Files) (s testServer, stop, restart func()) {
	t.Helper()
	s = testServer{T: t, dir: files.WriteTempDir(t)}
	options := server.Options{Games: []string{s.dir}}
	var stopCurrent func()
	s.url, stopCurrent = serveOnPort(t, 0, options)
	address, err := url.Parse(s.url)
	assertNoError(t, err)
	port, err := strconv.Atoi(address.Port())
	assertNoError(t, err)
	return s, func() { stopCurrent() }, func() { _, stopCurrent = serveOnPort(t, port, options) }
}

func TestCloseupShowsErrorsAndActsOnShownPiece(t *testing.T) {
	s, stop, _ := startRestartableServer(t, newEventGame())
	p := openTab(s)
	p.clickElement(`[data-ref="cards/event-2"] .images`)
	p.waitUntil(`color("#closeup") == "0,128,0"`)
	p.pressKeys("f")
	p.waitUntil(`color("#closeup") == "0,0,255" && color(".tile-grid") == "0,128,0"`)

	p.writeFile("data/cards.csv", strings.Replace(newEventGame()["data/cards.csv"], "Event 2,", "Storm,", 1))
	p.waitUntil(`text("#closeup h2") == "Storm"`)

	p.clickElement("#closeup .stage .side:last-child img")
	p.runScript(`$(".stage").scrollTop = 9999`)
	p.waitUntil(`$(".stage").scrollTop > 100`)
	p.pressKeys(kb.ArrowRight)
	p.waitUntil(`text("#closeup h2") == "Event 3" && $(".stage").scrollTop == 0`)
	p.clickElement("#closeup .stage")

	p.writeFile("game.toml", gameTOML+"[oops")
	p.waitUntil(`text(".closeup-alert").includes("game.toml:17") && loaded("#closeup") == 1`)
	p.saveScreenshot("closeup")
	stop()
	p.waitUntil(`text(".closeup-alert").includes("has stopped")`)
}

func TestSearchFindsPiecesOnSheetsAndWordsInRulebook(t *testing.T) {
	files := newEventGame()
	files["rules.md"] = "# Reef\n\n## Play\n\n" + strings.Repeat("Draw a card.\n\n", 90) + "Beware the **kraken** at dusk.\n"
	p := openTabAt(startServer(t, files), "view=sheets")
	p.searchFor("Event 7")
	p.waitUntil(`text(".name span") == "Page 1|Page 2" && $$(".tile-grid mark").length == 2 && loaded(".tile-grid") == 2`)
	p.waitUntil(`$$("mark").every(mark => Math.abs(mark.offsetWidth * mark.offsetHeight / (mark.offsetParent.offsetWidth * mark.offsetParent.offsetHeight) - 0.09) < 0.01)`)
	p.saveScreenshot("sheets")
	p.searchFor("omens")
	p.waitUntil(`$$(".tile-grid mark").length == 240`)

	p.openView("rulebook")
	p.searchFor("the kraken")
	p.waitUntil(`$$("section:first-child figure").length == 1 && $$("section:first-child mark").length == 1 && loaded(".tile-grid")`)
	p.saveScreenshot("rulebook")
}

func TestLastValidImagesSurviveVariantChangeAndRestart(t *testing.T) {
	s, stop, restart := startRestartableServer(t, newTestGame())
	p := openTab(s)
	const showsLastValid = `text("#diagnostics").includes("last version that worked") && color("main") == "0,0,255"`
	p.waitUntil(`loaded("main") == 3`)
	p.writeFile("game.toml", gameTOML+"[oops")
	p.waitUntil(showsLastValid)
	p.writeFile("game.toml", gameTOML+"\n[oops")
	p.selectOption("#variant", "red")
	p.waitUntil(showsLastValid + ` && text("#diagnostics").includes("game.toml:18") && $("#variant").value == "red"`)
	p.saveScreenshot("error")
	stop()
	p.waitUntil(`text("#status") == "Stopped"`)
	restart()
	p.waitUntil(showsLastValid)
	p.writeFile("game.toml", gameTOML)
	p.waitUntil(`color("main") == "255,0,0" && text("#status") == "No problems"`)

	p.openView("icons")
	p.waitUntil(`loaded(".icons") > 0`)
	p.saveScreenshot("icons")
	stop()
	p.waitUntil(`text("#status") == "Stopped"`)
	p.searchFor("broadsword")
	p.waitUntil(`loaded(".icons") > 0`)
	restart()
	p.waitUntil(`text(".icons span").startsWith("broadsword") && loaded(".icons") > 0`)
}

func TestUnknownGameIsReportedAndAddedGameIsListed(t *testing.T) {
	s := testServer{T: t, dir: t.TempDir()}
	newTestGame().WriteToDir(t, filepath.Join(s.dir, "reef"))
	s.url, _ = serveOnPort(t, 0, server.Options{Games: []string{filepath.Join(s.dir, "reef")}, SearchPath: s.dir})
	p := openTabAt(s, "game=atoll")
	p.waitUntil(`text("main").includes('"atoll"') && !$("figure")`)
	p.saveScreenshot("unknown-game")
	p.clickText("main button", "reef")
	p.waitUntil(`text(".name") == "Crab|Gull|Eel"`)
	s.writeFile("lagoon/game.toml", `components.cards.items = [{ name = "Ray" }]`)
	p.selectOption("#game", "lagoon")
	p.waitUntil(`text(".name") == "Ray"`)
}

func TestScrollPositionSurvivesZoomSearchKeyAndReload(t *testing.T) {
	p := openTab(startServer(t, newEventGame()))
	const piece = `$('[data-ref="cards/event-81"]')`
	const isAtTop = piece + ` && Math.abs(` + piece + `.getBoundingClientRect().top - $(".scroller").getBoundingClientRect().top - 16) < 3`
	p.waitUntil(piece)
	p.runScript(piece + `.scrollIntoView(); window.initialWidth = ` + piece + `.offsetWidth`)
	p.pressKeys("/")
	p.waitUntil(`document.activeElement.id == "search" && ` + isAtTop)
	p.pressKeys("x" + kb.Backspace)
	p.waitUntil(isAtTop)
	slider := p.findCenter("#zoom", "")
	p.dragMouse(point{slider.X - 8, slider.Y}, point{slider.X + 25, slider.Y})
	p.waitUntil(piece + `.offsetWidth > 1.3 * initialWidth && ` + isAtTop)
	p.reloadPage()
	p.waitUntil(isAtTop)
	p.openView("numbers")
	p.openView("pieces")
	p.waitUntil(isAtTop)
}

func TestNumericChartHasContinuousAxis(t *testing.T) {
	p := openTabAt(startServer(t, newEventGame()), "view=numbers")
	p.waitUntil(`text("section:first-child .columns .label") == "1|2|3|4|5|6|7" && text("section:first-child .columns .figure") == "40||40||||40"`)
	p.saveScreenshot("numbers")
}
