package server_test

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/export"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components/schema"
	"punchboard/internal/testkit"
)

const deckTOML = "[game]\nname = \"Reef\" # working title\n\n[components.cards]\nitems = \"cards.csv\"\nback = \"default\"\n"

func newDeckGame() pipelinetest.Files {
	return pipelinetest.Files{"game.toml": deckTOML, "cards.csv": "name,cost,text\nCrab,1,Pinch a card.\nGull,2,Steal a card.\n"}
}

// saveThemeScreenshots saves the page in light and in dark.
func (p browserTab) saveThemeScreenshots(name string) {
	for _, theme := range []string{"dark", "light"} {
		p.runScript(fmt.Sprintf("document.documentElement.dataset.theme = %q", theme))
		p.saveScreenshot(name + "-" + theme)
	}
}

func (s testServer) getOutputPath(name string) string {
	return filepath.Join(s.dir, "out", filepath.Base(s.dir), name)
}

func runReader(t *testing.T, program string, args ...string) string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), testkit.RequireProgram(t, program), args...).Output()
	assertNoError(t, err)
	return string(text)
}

func TestBrowserPrintsRecordsAndReprints(t *testing.T) {
	p := openEditorTab(t, newDeckGame(), "view=print")
	p.waitUntil(`$("[name=paper]:enabled")`)
	p.selectOption("[name=paper]", "letter")
	p.clickText(".checkbox", "Cut marks")
	p.waitForFile("game.toml", deckTOML+"\n[print]\npaper = \"letter\"\ncut_marks = false\n")
	p.clickText("button", "Build the PDF")
	p.waitUntil(`text(".output-files").includes("kit.pdf") && loaded(".output-thumbnails")`)
	p.saveThemeScreenshots("print")
	if info := runReader(t, "pdfinfo", p.getOutputPath("kit.pdf")); !strings.Contains(info, "(letter)") {
		t.Errorf("kit.pdf is not on letter paper:\n%s", info)
	}
	if location := evaluateScript[string](p, `text(".output-location code")`); location != p.getOutputPath("") {
		t.Errorf("location = %q", location)
	}
	if _, _, body := p.sendGet(evaluateScript[string](p, `$("[aria-label='Open kit.pdf']").pathname`)); !strings.HasPrefix(body, "%PDF") {
		t.Errorf("the link serves %.40q", body)
	}

	p.clickText("button", "Record as printed")
	p.waitUntil(`text(".output-status").includes("Recorded 2 pieces") && text("#change-summary").includes("No changes")`)
	p.writeFile("cards.csv", "name,cost,text\nCrab,1,Pinch a card.\nGull,3,Steal two cards.\n")
	p.waitUntil(`text("#change-summary").includes("1 item") && $(".output-outdated")`)
	p.clickText("button", "Build the reprint")
	p.waitUntil(`text(".output-files").includes("reprint.pdf")`)
	p.clickText("summary", "Spacing")
	p.saveThemeScreenshots("reprint")
	if text := runReader(t, "pdftotext", p.getOutputPath("reprint.pdf"), "-"); !strings.Contains(text, "Steal two") || strings.Contains(text, "Pinch") {
		t.Errorf("reprint.pdf has %q", text)
	}
	p.clickText("button", "Make a test sheet")
	p.waitUntil(`text(".output-files").includes("calibrate.pdf")`)
	p.clickElement("#undo")
	p.waitUntil(`$("[name=cut_marks]").checked`)
	p.runActions(chromedp.Navigate(evaluateScript[string](p, `$("[aria-label='Open kit.pdf']").href`)))
	p.waitUntil(`document.contentType == "application/pdf"`)
	p.saveScreenshot("pdf")
}

func TestBrowserCancelsAJob(t *testing.T) {
	files := newDeckGame()
	files["game.toml"] += "\n[print]\nformat = \"png\"\ndpi = 1200\n"
	for i := range 300 {
		files["cards.csv"] += fmt.Sprintf("Fish %d,1,Swim.\n", i)
	}
	p := openEditorTab(t, files, "view=print")
	p.clickText("button", "Build the PDF")
	p.waitUntil(`$(".output-progress progress")?.value > 0`)
	p.saveThemeScreenshots("progress")
	p.clickText("button", "Cancel")
	p.waitUntil(`text(".output-result") == "Cancelled."`)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(p.getPath("out")); os.IsNotExist(err) {
			return
		} else if time.Now().After(deadline) {
			t.Fatal("the cancelled job left its output directory")
		}
	}
}

func TestBrowserExportsEveryTarget(t *testing.T) {
	p := openEditorTab(t, newDeckGame(), "view=export&target=screentop")
	p.waitUntil(`$("[name=dpi]:enabled")`)
	p.replaceText("[name=dpi]", "72"+kb.Enter)
	p.waitForFile("game.toml", deckTOML+"\n[export.screentop]\ndpi = 72\n")
	for _, target := range export.ListTargets() {
		p.clickElement(fmt.Sprintf(".output-targets [value=%s]", target.Name))
		p.clickText(".output-card button", "Export")
		p.waitUntil(`$(".output-status.success") && $(".output-location")`)
		p.saveThemeScreenshots("export-" + target.Name)
		name := evaluateScript[string](p, `$(".output-files span").textContent`)
		if _, err := os.Stat(p.getOutputPath(filepath.Join(target.Name, name))); err != nil {
			t.Error(err)
		}
	}
	p.clickElement(".output-targets [value=web]")
	_, _, body := p.sendGet(evaluateScript[string](p, `$(".output-location a").pathname`))
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	assertNoError(t, err)
	_, err = archive.Open("index.html")
	assertNoError(t, err)
}

func TestBrowserBuildsAVariantInALanguage(t *testing.T) {
	files := newDeckGame()
	files["game.toml"] += "\n[variants.draft.game]\nversion = \"2\"\n"
	p := openEditorTab(t, files, "view=export&target=translation")
	p.replaceText("#translation-language", "fr")
	p.clickText("button", "Write the sheet")
	p.waitUntil(`text(".output-files").includes("fr.csv")`)
	p.saveThemeScreenshots("translation")
	content, err := os.ReadFile(p.getPath("translations/fr.csv"))
	assertNoError(t, err)
	p.writeFile("translations/fr.csv", strings.Replace(string(content), "Pinch a card.,", "Pinch a card.,Pincez une carte.", 1))
	p.selectOption("#language", "fr")
	p.selectOption("#variant", "draft")
	p.openView("print")
	p.clickText("button", "Build the PDF")
	p.waitUntil(`text(".output-files").includes("kit.pdf")`)
	if text := runReader(t, "pdftotext", p.getOutputPath("draft+fr/kit.pdf"), "-"); !strings.Contains(text, "Pincez") {
		t.Errorf("kit.pdf has %q; the sheet was %q", text, content)
	}
}

func TestBrowserAddsEveryKindOfComponent(t *testing.T) {
	p := openEditorTab(t, newDeckGame(), "view=pieces")
	tileCount := 2
	submitDialog := func() {
		p.clickElement("dialog .primary")
		p.waitForState(func(st state) bool { return len(st.Tiles) > tileCount || len(st.Diagnostics) > 0 })
		tileCount = len(p.fetchState("pieces", "").Tiles)
		p.waitUntil(`!$("dialog") && $("#save-status.saved")`)
	}
	for _, kind := range schema.Kinds {
		p.clickElement("#add-component")
		p.clickElement(fmt.Sprintf(".component-kinds [value=%s]", kind))
		p.saveThemeScreenshots("add-" + kind)
		submitDialog()
	}
	sheet := filepath.Join(t.TempDir(), "events.csv")
	assertNoError(t, os.WriteFile(sheet, []byte("name\nStorm\n"), 0o600))
	p.clickElement("#add-component")
	p.replaceText("#component-name", "Cards"+kb.Enter)
	p.waitUntil(`text(".form-error").includes("already has")`)
	p.replaceText("#component-name", "Event cards")
	p.chooseFiles("#component-files", sheet)
	p.waitUntil(`$("#component-sheet").value == "events.csv"`)
	submitDialog()
	if st := p.fetchState("pieces", ""); len(st.Diagnostics) > 0 || st.Tiles[len(st.Tiles)-1].Name != "Storm" {
		t.Errorf("diagnostics = %+v, tiles = %+v", st.Diagnostics, st.Tiles)
	}
	if content, _ := os.ReadFile(p.getPath("game.toml")); !strings.HasPrefix(string(content), deckTOML) || !strings.Contains(string(content), "[components.event_cards]") {
		t.Errorf("game.toml = %s", content)
	}
	p.openView("pieces")
	p.saveScreenshot("added")
}
