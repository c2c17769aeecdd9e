package server_test

import (
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/server"
)

const isSaved = `text("#save-status") == "Saved"`

// acceptCompletion waits until the first completion starts with label, and clicks it.
func (p browserTab) acceptCompletion(label string) {
	p.Helper()
	// A disabled list shows the options of an earlier keystroke.
	p.waitUntil(`!$(".cm-tooltip-autocomplete-disabled") && text(".cm-completionLabel").startsWith(` + strconv.Quote(label) + `)`)
	p.saveScreenshot("completion-" + label)
	p.clickElement(".cm-completionLabel")
}

func (p browserTab) typeAtEnd(keys string) {
	p.Helper()
	p.clickElement(".cm-line")
	p.pressKeys(kb.End, chromedp.ModifierCtrl)
	p.pressKeys(keys)
}

func TestSourceCompletesSavesAndUndoes(t *testing.T) {
	p := openEditorTab(t, newTestGame(), "view=source")
	p.waitUntil(`!location.hash.includes("token") && $("#undo").disabled && loaded(".source-output") == 3`)
	p.typeAtEnd("lay")
	p.acceptCompletion("layers")
	p.pressKeys(` = [{ font_s`)
	p.acceptCompletion("font_size")
	p.pressKeys(` = 9, color = "unu`)
	p.acceptCompletion("unused")
	p.pressKeys(`", text = "{nam`)
	p.acceptCompletion("name")
	p.pressKeys(`} :broadsw`)
	p.acceptCompletion("broadsword")
	const expected = gameTOML + `layers = [{ font_size = 9, color = "unused", text = "{name} :broadsword:"}]`
	p.waitForFile("game.toml", expected)

	for p.waitUntil(isSaved); !evaluateScript[bool](p, `$("#undo").disabled`); {
		p.runScript(`window.previousText = text(".cm-content")`)
		p.pressKeys("z", chromedp.ModifierCtrl)
		p.waitUntil(`text(".cm-content") != previousText`)
	}
	p.waitForFile("game.toml", gameTOML)
	for !evaluateScript[bool](p, `$("#redo").disabled`) {
		p.runScript(`window.previousText = text(".cm-content")`)
		p.clickElement("#redo")
		p.waitUntil(`text(".cm-content") != previousText`)
	}
	p.waitForFile("game.toml", expected)
}

func TestSourceShowsDiagnosticsAndRulebook(t *testing.T) {
	files := newTestGame()
	files["rules.md"] = "\ufeff# Reef\r\n\r\nDraw a card.\r\n"
	p := openEditorTab(t, files, "view=pieces")
	p.waitUntil(`loaded("main") == 3`)
	p.writeFile("game.toml", strings.Replace(gameTOML, `fill = "sea"`, `fil = "sea"`, 1))
	p.clickText("#diagnostics .link", "game.toml:16")
	p.waitUntil(`text(".cm-lintRange-error") == "fil" && text(".cm-activeLine") == 'fil = "sea"' && document.activeElement.matches(".cm-content")`)
	p.saveScreenshot("source-error")
	p.pressKeys(kb.ArrowRight + kb.ArrowRight + "l" + kb.Escape)
	p.waitForFile("game.toml", gameTOML)
	p.waitUntil(`!$(".cm-lintRange") && text("#status") == "No problems"`)

	p.clickText(".source-files button", "rules.md")
	p.waitUntil(`text(".source-output h2 span") == "Rulebook" && loaded(".source-output") == 1`)
	p.runScript(`window.firstPage = $(".source-output img").src`)
	p.typeAtEnd("Then pass.")
	p.waitForFile("rules.md", files["rules.md"]+"Then pass.")
	p.waitUntil(`$(".source-output img").src != firstPage && ` + isSaved)
	p.writeFile("rules.md", "# Lagoon\n")
	p.waitUntil(`text(".cm-line").startsWith("# Lagoon")`)

	p.clickElement(`[aria-label="New file"]`)
	p.pressKeys("play.star" + kb.Enter)
	p.waitUntil(`document.activeElement.ariaLabel == "play.star"`)
	p.pressKeys("x = car")
	p.acceptCompletion("cards")
	p.waitForFile("play.star", "x = cards")
}

func TestUnsavedEditStaysAndConflictShowsBothVersions(t *testing.T) {
	s := testServer{T: t, dir: newTestGame().WriteTempDir(t)}
	options := server.Options{Games: []string{s.dir}, EditToken: browserToken}
	var stop func()
	s.url, stop = serveOnPort(t, 0, options)
	address, err := url.Parse(s.url)
	assertNoError(t, err)
	port, err := strconv.Atoi(address.Port())
	assertNoError(t, err)
	p := openTabAt(s, "view=source&token="+browserToken)

	// createConflict changes the file on disk while a typed comment can't be saved.
	createConflict := func(comment, diskText string) {
		p.waitUntil(`$(".cm-line") && ` + isSaved)
		stop()
		p.typeAtEnd(comment)
		p.waitUntil(`text("#save-status") == "Not saved" && text("#save-failure").includes("stopped") && text(".cm-content").includes("` + comment + `")`)
		p.saveScreenshot("unsaved")
		p.writeFile("game.toml", diskText)
		_, stop = serveOnPort(t, port, options)
		p.waitUntil(`text(".comparison .changed:nth-child(even)").includes("` + comment + `")`)
		p.pressKeys(" " + kb.Enter) // keys that were meant for the text must not answer the dialog
		p.waitForFile("game.toml", diskText)
	}
	diskText := strings.Replace(gameTOML, "Reef", "Atoll", 1)
	createConflict("# first", diskText)
	p.waitUntil(`text(".comparison .changed:nth-child(odd)").includes("Atoll")`)
	p.saveScreenshot("conflict")
	p.clickElement(`dialog [value="discard"]`)
	p.waitUntil(`text(".cm-content").includes("Atoll") && !text(".cm-content").includes("# first")`)

	createConflict("# second", gameTOML)
	p.clickElement(`dialog [value="overwrite"]`)
	p.waitForFile("game.toml", diskText+"# second")

	p.waitUntil(isSaved)
	p.writeFile("game.toml", gameTOML+"# third")
	p.clickElement("#undo")
	p.waitUntil(`text("dialog h2").includes("undo") && text(".comparison").includes("# third")`)
	p.waitForFile("game.toml", gameTOML+"# third")
}

func TestPreviewHasNoEditorAndLoadsNoEditorCode(t *testing.T) {
	p := openTabAt(startServer(t, newTestGame()), "view=source")
	p.waitUntil(`document.body.dataset.view == "pieces" && !$('#undo, #tabs [value="source"]')`)
	p.waitUntil(`!performance.getEntriesByType("resource").some(entry => /codemirror|tabulator/.test(entry.name))`)
	p.pressKeys("2", chromedp.ModifierAlt)
	p.waitUntil(`document.body.dataset.view == "sheets"`)
	p.clickElement(`[aria-label="Theme and shortcuts"]`)
	p.pressKeys(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	p.waitUntil(`getComputedStyle(document.body).colorScheme == "dark"`)
}
