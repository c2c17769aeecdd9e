package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"punchboard/app/pipeline/pipelinetest"
)

const designGame = `[game]
name = "Design"

[components.cards]
size = [60, 80]
front = "card"
items = [{ name = "Owl", x = 7 }, { name = "A remarkably long name for a card", x = 9 }]

[templates.base]
layers = [{ shape = "rect", fill = "gold", left = 40, top = 30, width = 10, height = 10 }]

[templates.card]
extends = "base"
layers = [
  { shape = "rect", fill = "red", right = "10%", bottom = "0.5in", width = 12, height = 12 }, # anchored
  { shape = "rect", fill = "blue", left = "{x}", top = 20, width = 10, height = 10 },
  { text = "{name}", left = 5, top = 5, width = 50, height = 6, font_size = 14 },
]
`

// A designTab is the Design view, with the expected text of game.toml.
type designTab struct {
	browserTab
	expected string
}

func openDesignTab(t *testing.T, game string) *designTab {
	t.Helper()
	p := &designTab{openEditorTab(t, pipelinetest.NewGame(game), "view=design"), game}
	p.waitUntil(`loaded(".design-images") == 1`)
	return p
}

// toViewport converts millimetres on the face.
func (p browserTab) toViewport(x, y float64) point {
	p.Helper()
	return evaluateScript[point](p, fmt.Sprintf(`(({x, y}) => ({X: x, Y: y}))(new DOMPoint(%g, %g).matrixTransform($(".design-overlay").getScreenCTM()))`, x, y))
}

// waitForReplacement waits until game.toml differs from its last state by the old and new string pairs alone, and the page shows it.
func (p *designTab) waitForReplacement(pairs ...string) {
	p.Helper()
	p.expected = strings.NewReplacer(pairs...).Replace(p.expected)
	p.waitForFile("game.toml", p.expected)
	p.waitForIdle()
}

func (p browserTab) waitForIdle() {
	p.Helper()
	p.waitUntil(`$(".design").ariaBusy != "true" && $$(".design-images img").length == 1`)
}

func TestDesignDragKeepsAnchorsUnitsAndExpressions(t *testing.T) {
	p := openDesignTab(t, designGame)
	p.dragMouse(p.toViewport(48, 61), p.toViewport(33.2, 51.3))
	p.waitForReplacement(`right = "10%", bottom = "0.5in"`, `right = "35%", bottom = "0.866in"`)
	p.dragMouse(p.toViewport(12, 25), p.toViewport(22, 67.2))
	p.waitForReplacement(`top = 20`, `top = 62`)
	p.waitUntil(`text(".toast").includes("Left stayed as it is")`)

	p.clickPoint(p.toViewport(45, 35))
	p.waitUntil(`text(".design-note").includes("“base”. A change also affects card.")`)
	p.dragMouse(p.findCenter(`[data-handle=se]`, ""), p.toViewport(52.2, 43.8))
	p.waitForReplacement(`top = 30, width = 10, height = 10`, `top = 30, width = 12, height = 14`)
	p.dragMouse(p.toViewport(46, 37), p.toViewport(11.3, 37), chromedp.ModifierShift) // snaps to the text's left edge
	p.waitForReplacement(`left = 40`, `left = 5`)
	p.pressKeys(kb.ArrowDown + kb.ArrowDown + kb.ArrowDown)
	p.waitForReplacement(`top = 30`, `top = 31.5`)
	p.dragMouse(p.findCenter(`[data-handle=rotate]`, ""), p.toViewport(30, 38.7))
	p.waitForReplacement(`height = 14 }`, `height = 14, rotate = 90 }`)
	p.saveScreenshot("design-drag")
	p.pressKeys(strings.Repeat("z", 6), chromedp.ModifierCtrl)
	p.waitForFile("game.toml", designGame)
}

func TestDesignEditsPropertiesAndLayers(t *testing.T) {
	p := openDesignTab(t, designGame)
	p.clickPoint(p.toViewport(20, 8))
	p.replaceText(`[data-key=font_size] input`, "12"+kb.Enter)
	p.waitForReplacement(`font_size = 14`, `font_size = 12`)
	p.clickElement(`[data-key=color] .design-swatch`)
	p.saveScreenshot("design-colors")
	p.clickElement(`.design-palette [title="#c4242f"]`)
	p.waitForReplacement(`font_size = 12`, `font_size = 12, color = "#c4242f"`)
	p.clickElement(`[aria-label="Choose: Font"]`)
	p.pressKeys("lilita" + kb.Enter)
	p.waitForReplacement(`"#c4242f"`, `"#c4242f", font = "Lilita One"`)
	p.clickText("button", "Longest text")
	p.waitUntil(`text(".design-position").includes("2 of 2") && text(".design-note").includes("shrank from 12") && text(".design-deck").includes("1 text shrank")`)

	p.clickPoint(p.toViewport(14, 25))
	p.clickPoint(p.toViewport(48, 61), chromedp.ButtonModifiers(chromedp.ModifierShift))
	p.clickElement(`[aria-label="Align bottom"]`)
	p.waitForReplacement(`top = 20`, `top = 57.3`)
	p.pressKeys("g", chromedp.ModifierCtrl)
	p.waitUntil(`text(".design-layer[aria-selected=true]") == "Group"`)
	p.pressKeys("G", chromedp.ModifierCtrl, chromedp.ModifierShift)
	p.waitUntil(`text(".design-layer[aria-selected=true]") == "Rectangle|Rectangle"`)

	p.clickText(".panel button", "Add")
	p.clickText(".menu button", "Icon")
	p.pressKeys("barn-owl")
	p.findCenter(`.design-choices button:first-child[title=barn-owl]`, "")
	p.saveScreenshot("design-icons")
	p.pressKeys(kb.Enter)
	p.waitUntil(`text(".design-layer[aria-selected=true]") == "barn-owl"`)
	p.pressKeys("d", chromedp.ModifierCtrl)
	p.waitUntil(`text(".design-layer").includes("barn-owl|barn-owl|{name}")`)
	target := p.findCenter(".design-layer", "{name}")
	p.dragMouse(p.findCenter(".design-layer", "barn-owl"), point{target.X, target.Y + 8})
	p.waitUntil(`text(".design-layer").includes("barn-owl|{name}|barn-owl")`)
	p.clickText(".design-layer", "{name}")
	p.pressKeys("c", chromedp.ModifierCtrl)
	p.pressKeys("v", chromedp.ModifierCtrl)
	p.waitUntil(`text(".design-layer").includes("{name}|barn-owl|{name}")`)
	p.pressKeys(kb.Delete)
	p.waitUntil(`text(".design-layer").includes("card\nFront|barn-owl|{name}")`)
	p.clickText(".design-layer", "{name}")
	p.pressKeys(kb.Delete)
	p.waitUntil(`!text(".design-layer").includes("{name}")`)
	actual, err := os.ReadFile(p.getPath("game.toml"))
	assertNoError(t, err)
	const expectedEnd = `  { icon = "barn-owl", left = 23, top = 33, width = 18, height = 18 },
  { icon = "barn-owl", left = 21, top = 31, width = 18, height = 18 },
]
`
	if !strings.HasSuffix(string(actual), expectedEnd) || !strings.Contains(string(actual), "# anchored") {
		t.Errorf("game.toml is\n%s\nexpected the comment, and the suffix\n%s", actual, expectedEnd)
	}
}

func TestDesignKeepsBuiltInBackOfBox(t *testing.T) {
	p := openDesignTab(t, "[game]\nname = \"Zoo\"\n\n[components.box]\nkind = \"box\"\nsize = [60, 90]\ndepth = 20\n")
	p.clickText("button", "Make it editable")
	p.waitUntil(`text(".design-layer").includes("box_front") && text(".design-layer").includes("built-in box back")`)
}

func TestDesignCopiesBuiltInDesignAndAddsBack(t *testing.T) {
	p := openDesignTab(t, "[game]\nname = \"Zoo\"\n\n[components.cards]\nitems = [{ name = \"Owl\", cost = 2, type = \"Bird\", text = \"Draw a card.\" }, { name = \"Fox\", cost = 3, type = \"Beast\", text = \"Steal a card.\" }]\n")
	p.findCenter("button", "Make it editable")
	p.saveScreenshot("design-built-in")
	p.clickText("button", "Make it editable")
	p.clickText(".design-layer", "Type")
	p.waitUntil(`text(".design-note").includes("Its column positions this layer")`)
	p.saveScreenshot("design-copied")
	p.dragMouse(p.findCenter(".design-overlay polygon.selected", ""), p.toViewport(30, 6))
	p.waitUntil(`text(".design-layer").includes("Column|Type|Row")`)
	p.clickText("button", "Position it freely")
	p.waitUntil(`$(".design-align")`)
	p.clickText("button", "Add a back")
	p.clickText(".menu button", "A blank back")
	p.waitUntil(`text(".design-layer").includes("cards_back")`)
	actual, err := os.ReadFile(p.getPath("game.toml"))
	assertNoError(t, err)
	for _, expected := range []string{`front = "cards_front"`, `back = "cards_back"`, "built_in_names = true"} {
		if !strings.Contains(string(actual), expected) {
			t.Errorf("game.toml lacks %s:\n%s", expected, actual)
		}
	}

}
