package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
)

func TestInvalidCommandsSuggestCorrections(t *testing.T) {
	files := newSmallGameFiles()
	files["my game/game.toml"] = "[components.c]"
	enterTempDir(t, files)
	assertCommand(t, exitUsageError, "build my game", `punchboard build "my game"`)
	assertCommand(t, exitUsageError, "build g big", `"big" is one word too many`)
	assertCommand(t, exitUsageError, "export g tts", "`punchboard export tts g`")
	assertCommand(t, exitUsageError, "reprint g", "\tbuild")
	assertCommand(t, exitGameError, "build g --only Bee", "with its component: cards/bee")
	assertCommand(t, exitOK, "check g", "add --variant big")
}

func TestCheckAndBuildEvaluateOdds(t *testing.T) {
	const deck = "components.c.items = [{ name = 'Land', count = 30 }, { name = 'Bolt', count = 30 }]\n"
	enterTempDir(t, pipelinetest.Files{
		"field/game.toml": deck + `odds.o.of = 'draw(c, 2, .nam == "Land")'`,
		"word/game.toml":  deck + `odds.o.of = 'draw(c, 2, .name == "Lnad")'`,
		"rare/game.toml":  deck + `odds.o.of = 'draw(c, 20, .name == "Land")'`,
	})
	assertCommand(t, exitGameError, "check field", `no field called "nam"`)
	assertCommand(t, exitGameError, "build field", `no field called "nam"`)
	assertCommand(t, exitOK, "check word", `no item has "Lnad"`)
	assertCommand(t, exitOK, "build word", `no item has "Lnad"`)
	assertCommand(t, exitOK, "odds word", `no item has "Lnad"`)
	if out := assertCommand(t, exitOK, "odds rare", "<0.1%"); strings.Contains(out, " 0.0%") {
		t.Errorf("a nonzero probability prints as 0:\n%s", out)
	}
}

func TestMissingFontsAndIconsAreExplainedOnce(t *testing.T) {
	const game = "components.c.front = 't'\n[templates.t]\nlayers = [\n"
	enterTempDir(t, pipelinetest.Files{
		"font/game.toml": game + strings.Repeat("{ text = 'a', font = 'Georgia' },\n", 6) + "]",
		"icon/game.toml": game + "{ icon = 'icons/crab.svg' }, { icon = 'fare' }]",
	})
	assertCommand(t, exitGameError, "check font", "and 5 more like it", "1 error")
	assertCommand(t, exitGameError, "check icon", `without directory or extension: "crab"`, "goes in icons/fare.svg")
}

func TestNewReportsSelectedAndOmittedTabs(t *testing.T) {
	workbook, err := os.ReadFile("../../docs/examples/night-express/cars.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	enterTempDir(t, pipelinetest.Files{"cars.xlsx": string(workbook)})
	assertCommand(t, exitOK, "new g --items cars.xlsx", "now decks: Cars\n", `Left out the tab "Notes"`, `Left out the tab "Kinds": it is a summary or lookup table`)
	assertCommand(t, exitOK, "new h --items cars.xlsx --sheet kinds --sheet Kinds", "now decks: Kinds\n", `Left out the tab "Cars"`)
	assertCommand(t, exitOK, "check --strict h")
	assertCommand(t, exitGameError, "new i --items cars.xlsx --sheet Carz", `no tab "Carz"`)
	assertCommand(t, exitUsageError, "new i --sheet Cars", "--sheet needs --items")
	if game := readDirContents(t, "g")["game.toml"]; !strings.Contains(game, "{name} {kind} {tons}") {
		t.Errorf("the sample design is not for the cards:\n%s", game)
	}
}

func TestVersionChangeDoesNotChangeRules(t *testing.T) {
	const game = "components.c = {}\ngame.rulebook = 'rules.md'\ngame.version = "
	enterTempDir(t, pipelinetest.Files{"g/game.toml": game + "1", "g/rules.md": "## Play\nDraw.\n##End\n\n@credits"})
	assertCommand(t, exitOK, "printed g", "rules.md:3:1: warning: this prints as text")
	writeFile(t, "g/game.toml", game+"2")
	if out := assertCommand(t, exitOK, "diff g"); strings.Contains(out, "Rules") {
		t.Errorf("the rules have changed:\n%s", out)
	}
}

func TestMultiGameReportsHaveHeadings(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"a/game.toml": "dice.d = {}", "b/game.toml": "dice.d = {}"})
	assertCommand(t, exitOK, "odds --quiet", "\n== a ==\n\n", "\n== b ==\n\n")
}

func TestExportsInterpolatePlayerSupplies(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/game.toml": "values.cubes = 12\ngame.bring = ['{cubes} cubes']\ncomponents.c = {}"})
	assertCommand(t, exitOK, "export tts g", "also need: 12 cubes")
	assertCommand(t, exitOK, "export thegamecrafter g")
	if sheet := readDirContents(t, "out/g/thegamecrafter")["order.txt"]; !strings.Contains(sheet, "- 12 cubes") {
		t.Errorf("the order sheet contains:\n%s", sheet)
	}
}

func TestEmptyExportErrorNamesGame(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/game.toml": "components.c.count = 0"})
	assertCommand(t, exitGameError, "export tts g", "g/game.toml: error: the game has no pieces")
}

func TestChangingTypesReprintsNoOtherCard(t *testing.T) {
	formatSheet := func(types ...string) string {
		sheet := "name,type\n"
		for _, name := range types {
			for i := range 12 {
				sheet += fmt.Sprintf("%s %d,%[1]s\n", name, i)
			}
		}
		return sheet
	}
	types := []string{"Creature", "Spell", "Item", "Land", "Trap"}
	enterTempDir(t, pipelinetest.Files{"g/game.toml": "components.cards.items = 'cards.csv'", "g/cards.csv": formatSheet(types...)})
	assertCommand(t, exitOK, "printed g")
	writeFile(t, "g/cards.csv", formatSheet(types...)+"Flood,Event\n")
	if output := assertCommand(t, exitOK, "diff g", "Flood"); strings.Contains(output, "new front") {
		t.Errorf("adding a type changes other cards:\n%s", output)
	}
	for i := range types {
		writeFile(t, "g/cards.csv", formatSheet(slices.Delete(slices.Clone(types), i, i+1)...))
		if output := assertCommand(t, exitOK, "diff g"); strings.Contains(output, "new front") {
			t.Errorf("removing the type %s changes other cards:\n%s", types[i], output)
		}
	}
}
