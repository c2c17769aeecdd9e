package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
)

// parameterizedGame has the structure of a gallery design: a row template binds columns to the parameters of a base template.
const parameterizedGame = `[game]
name = "Parameters"

[colors]
ink = "#111111" # of all text

[components.cards]
size = [60, 80]
items = "cards.csv"
front = "cards_front"

[templates.cards_front]
extends = "front"
with.heading = "{name}"

[templates.front]
with = { heading = "", art = "" }
layers = [{ use = "contents" }]

[templates.contents]
layers = [
  { shape = "rect", fill = "{get(tones, 'bird')}" },
  { image = "{art}", fit = "cover", inset = 15 },
  { text = "{heading}", color = "ink", left = 5, top = 5, width = 30, height = 6 },
  { text = "{join(map(cards, .name), ' ')}", left = 5, top = 68, width = 50, height = 6 },
  { shape = "circle", fill = "gold", left = 45, top = 5, width = 10, height = 10, layers = [{ text = "Pay", inset = 1 }] },
]

[values.tones]
bird = "#aabbcc"

[variants.dark]
colors.ink = "#eeeeee"
templates.cards_front.with.heading = "Dark {name}"
`

const parameterizedCards = "Name,Art\nOwl,sketch a moon\n"

func openParameterizedTab(t *testing.T, fragment string) *designTab {
	t.Helper()
	files := pipelinetest.Files{"game.toml": parameterizedGame, "cards.csv": parameterizedCards, "translations/fr.csv": "key,source,translation,status\ncards.name/owl,Owl,Hibou,\n"}
	p := &designTab{openEditorTab(t, files, "view=design"+fragment), parameterizedGame}
	p.waitUntil(`loaded(".design-images") == 1`)
	return p
}

func (p browserTab) pickPaletteColor(name, color string) {
	p.Helper()
	p.clickText(".design-color", name)
	p.clickElement(fmt.Sprintf(".design-picker [title=%q]", color))
}

func TestDesignListsPartsMovesBadgesAndEditsNamedColors(t *testing.T) {
	p := openParameterizedTab(t, "")
	p.waitUntil(`text(".design-layer") == "cards_front\nFront|contents|Circle|Pay|{cards…}|{heading}|{art}|Rectangle"`)
	p.pickPaletteColor("Bird", "#3f9b57")
	p.waitForReplacement(`bird = "#aabbcc"`, `bird = "#3f9b57"`)
	p.dragMouse(p.toViewport(50, 10), p.toViewport(50, 40), chromedp.ModifierShift)
	p.waitForReplacement(`left = 45, top = 5`, `left = 45, top = 35`)
	p.clickPoint(p.toViewport(50, 40), chromedp.ClickCount(2))
	p.waitUntil(`text(".design-layer[aria-selected=true]") == "Pay"`)
}

func TestDesignEditsTheDefinitionThatAVariantAndLanguageShow(t *testing.T) {
	p := openParameterizedTab(t, "&variant=dark&language=fr")
	p.waitUntil(`/variant “dark”.*translation/.test(text(".scope-note"))`)
	p.pickPaletteColor("Ink", "white")
	p.waitForReplacement(`colors.ink = "#eeeeee"`, `colors.ink = "#ffffff"`)
	p.replaceText(`[data-key=heading] input`, "Night {name}"+kb.Enter)
	p.waitForReplacement(`"Dark {name}"`, `"Night {name}"`)
	p.clickText(".design-layer", "Pay")
	p.replaceText(`[data-key=text] textarea`, "Cost"+kb.Enter)
	p.waitForReplacement(`"Pay"`, `"Cost"`)
	p.openView("data")
	p.waitForCell(0, 0, "Owl")
	p.waitUntil(`/variant “dark”.*translation/.test(text(".scope-note"))`)
	p.waitForFile("cards.csv", parameterizedCards)
}

func TestDesignBindsDroppedArtToAnEmptyParameter(t *testing.T) {
	path, _ := writeWideImage(t)
	p := openParameterizedTab(t, "")
	p.dropPaths(p.toViewport(30, 40), path)
	p.waitForFile("cards.csv", "Name,Art,art_file\nOwl,sketch a moon,art/wide.png\n")
	p.waitForReplacement("with.heading = \"{name}\"\n", "with.heading = \"{name}\"\nwith.art = \"{item.art_file}\"\n")
	p.waitUntil(`color(".design-images") == "0,0,255"`)
	p.dropPaths(p.toViewport(30, 40), copyToName(t, path, "other.png"))
	p.waitForFile("cards.csv", "Name,Art,art_file\nOwl,sketch a moon,art/other.png\n")
}

func copyToName(t *testing.T, path, name string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	assertNoError(t, err)
	copyPath := filepath.Join(t.TempDir(), name)
	assertNoError(t, os.WriteFile(copyPath, content, 0o600))
	return copyPath
}

func TestDesignUploadSanitizesTheNameAndKeepsAnExistingFile(t *testing.T) {
	path, content := writeWideImage(t)
	p := openParameterizedTab(t, "")
	p.writeFile("art/owl-1-.png", "another image")
	p.clickText(".design-layer", "{art}")
	p.clickElement(`[data-key=image] [aria-label^=Choose]`)
	p.chooseFiles(".design-picker input[type=file]", copyToName(t, path, "owl{1}.png"))
	p.waitForReplacement(`image = "{art}"`, `image = "art/owl-1--2.png"`)
	p.waitForFile("art/owl-1--2.png", content)
	p.waitForFile("art/owl-1-.png", "another image")
}

func TestNumbersViewKeepsBinsInOrderAndSeparatesOutlierLabels(t *testing.T) {
	cards := "Name,Cost,Attack\nFirst,40,1\nSecond,40,1\n"
	for index := range 120 {
		attack := []int{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}[index%16]
		cards += fmt.Sprintf("Beast %d,%d,%d\n", index, attack+index%3, attack)
	}
	p := openPreviewTab(t, pipelinetest.Files{"game.toml": dataGameTOML, "cards.csv": cards}, "view=numbers")
	p.waitUntil(`text(".chart .label").includes("0 to 1|2 to 3|4|5 to 6|7|8 to 9|10 to 11")`)
	p.selectOption("#fit", "Cost")
	p.waitUntil(`$$(".scatter-point.outlier").length == 2 && $$(".scatter-point span").length == 1`)
}

func TestFontPickerShowsSamples(t *testing.T) {
	p := openParameterizedTab(t, "")
	p.clickText(".design-layer", "Pay")
	p.clickElement(`[data-key=font] [aria-label^=Choose]`)
	p.waitUntil(`loaded(".design-choices [title=Cinzel]") && $("[title=Cinzel] img").src != $("[title=Alegreya] img")?.src`)
	p.clickElement(".design-choices [title=Cinzel]")
	p.waitForReplacement(`inset = 1 }`, `inset = 1, font = "Cinzel" }`)
}

func TestRulebookViewStartsARulebook(t *testing.T) {
	p := openEditorTab(t, pipelinetest.Files{"game.toml": parameterizedGame, "cards.csv": parameterizedCards}, "view=rulebook")
	p.clickText("#notice button", "Start a rulebook")
	p.waitUntil(`text(".cm-content").includes("On your turn") && loaded(".source-output")`)
	p.waitForFile("game.toml", strings.Replace(parameterizedGame, "\n\n", "\nrulebook = \"rules.md\"\n\n", 1))
}
