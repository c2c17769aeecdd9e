package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
)

// startEmptyEditor serves the editor with no game. The server's dir is its home directory.
func startEmptyEditor(t *testing.T, token string) testServer {
	s := testServer{T: t, dir: t.TempDir()}
	s.url, _ = serveOnPort(t, 0, server.Options{EditToken: token, HomeDirectory: s.dir, RecentListPath: filepath.Join(t.TempDir(), "recent.json")})
	return s
}

// chooseFiles sets a file input, since its native picker receives no synthesized input.
func (p browserTab) chooseFiles(selector string, paths ...string) {
	p.Helper()
	p.runActions(chromedp.SetUploadFiles(selector, paths))
}

// dropPaths drags files and directories from the desktop to position.
func (p browserTab) dropPaths(position point, paths ...string) {
	p.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, event := range []input.DispatchDragEventParams{{Type: "dragEnter"}, {Type: "dragOver"}, {Type: "drop"}} {
		event.X, event.Y, event.Data = position.X, position.Y, data
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, event)
		assertNoError(p.T, err)
	}
}

// waitForGame waits for the reload that opens the game called title.
func (p browserTab) waitForGame(title string) {
	p.Helper()
	condition := fmt.Sprintf(`!window.$ && document.querySelector("#name")?.textContent == %q`, title)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if isOpen, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](condition)); isOpen { // fails during the reload
			break
		} else if time.Now().After(deadline) {
			p.Fatalf("%s did not open: %s", title, evaluateScript[string](p, "document.body.innerText"))
		}
	}
	p.runScript(helperScript)
}

func TestBrowserStartsAGameFromADroppedSheet(t *testing.T) {
	const art = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4" fill="tomato"/></svg>`
	const rows = "Name,Cost,Type,Image,Text\nCrab,1,Beast,crab.svg,Pinch a card.\nGull,2,Bird,,Steal a <b>card</b>.\nTide,3,Event,,Each player draws.\n"
	source := pipelinetest.Files{"Reef.csv": rows, "art/crab.svg": art, "art/notes.exe": "x"}.WriteTempDir(t)
	p := openTabAt(startEmptyEditor(t, browserToken), "token="+browserToken)
	p.waitUntil(`loaded(".start-tile") > 0`)
	p.dropPaths(p.findCenter(".start-drop", ""), filepath.Join(source, "Reef.csv"), filepath.Join(source, "art"))
	p.waitUntil(`text(".start-heading").includes("3 cards · 1 image") && !$(".is-loading")`)
	p.saveThemeScreenshots("start-designs")
	p.clickText(".start-tile", "Trading card")
	p.waitUntil(fmt.Sprintf(`text(".start-note code") == %q`, p.getPath("Punchboard/Reef")))
	p.saveThemeScreenshots("start-create")

	assertNoError(t, os.MkdirAll(p.getPath("Punchboard/Reef"), 0o700))
	p.writeFile("Punchboard/Reef/notes.txt", "mine")
	p.pressKeys(kb.Enter)
	p.waitUntil(`text(".form-error").includes("already exists")`)
	p.replaceText("#game-name", "Deep reef"+kb.Enter)
	p.waitForGame("Deep reef")
	p.waitForFile("Punchboard/Deep reef/Reef.csv", rows)
	p.waitForFile("Punchboard/Deep reef/art/crab.svg", art)
	if entries, _ := os.ReadDir(p.getPath("Punchboard/Reef")); len(entries) != 1 {
		t.Errorf("the existing directory has %d entries", len(entries))
	}
	if content, _ := os.ReadFile(p.getPath("Punchboard/Deep reef/game.toml")); !strings.Contains(string(content), "design.toml") {
		t.Errorf("game.toml = %s", content)
	}
}

func TestBrowserCopiesOpensAndReopensGames(t *testing.T) {
	s := startEmptyEditor(t, browserToken)
	assertNoError(t, os.CopyFS(s.getPath("Projects/reef"), os.DirFS(newDeckGame().WriteTempDir(t))))
	p := openTabAt(s, "token="+browserToken)
	p.waitUntil(`loaded(".start-section")`)
	p.saveThemeScreenshots("start")
	p.clickText("button", "Open a game")
	p.clickText(".start-directories button", "Projects")
	p.findCenter(".start-directories button", "reef")
	p.saveThemeScreenshots("start-open")
	p.clickText(".start-directories button", "reef")
	p.waitForGame("Reef")

	p.openView("start")
	p.clickText(".start-tile", "Oasis")
	p.clickText("dialog button", "Browse")
	p.clickText(".start-directories button", "Projects")
	p.findCenter(".start-directories button", "reef")
	p.clickText("button", "Use this folder")
	p.clickText("button", "Create game")
	p.waitForGame("Oasis")
	_, err := os.Stat(p.getPath("Projects/Oasis/game.toml"))
	assertNoError(t, err)

	p.openView("start")
	p.waitUntil(`text(".start-recent strong") == "Oasis|reef"`)
	p.saveScreenshot("start-recent")
	p.clickText(".start-recent button", "reef")
	p.waitForGame("Reef")
}
