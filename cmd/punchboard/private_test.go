package main

import (
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

func TestPatchNotesAndPullListOmitPrivateData(t *testing.T) {
	createVersion := func(n, extraRows string) pipelinetest.Files {
		files := pipelinetest.Files{"game.toml": `game.rulebook = "rules.md"
values = { hand = @, budget = "secret sum @" }
tables.tribes.items = [{ id = "crab", bonus = @, plan = "secret @" }]
tables.todo.items = ["secret @"]
tables.steps.items = [{ name = "Draw", cards = @, _why = "secret @" }]
components.plain.items = [{ name = "Gem", worth = @, _notes = "secret @" }]
checks = [{ each = "cards", that = "notes != budget" }]
[components.cards]
items = "cards.csv"
front = "card"
back = "default"
fields.tribe.ref = "tribes"
fields.label.value = "name + (notes ? '!' : '')"
[templates.card]
layers = [
  { text = "{label} {tribe.bonus} {notes ? '?' : ''}", inset = 9 },
  { row = [{ shape = "circle", width = 3, height = 3, repeat = "health" }], bottom = 9, height = 3 },
  { shape = "circle", width = 3, height = 3, if = "notes and speed > 1" },
]`,
			"rules.md":  "Draw {hand} cards.\n\n@table steps\n",
			"cards.csv": "name,tribe,health,speed,notes\nAnt,crab,@,@,secret @\n" + extraRows,
		}
		for name, text := range files {
			files[name] = strings.NewReplacer("@table", "@table", "@", n).Replace(text)
		}
		return files
	}
	enterTempDir(t, createVersion("1", ""))
	assertCommand(t, exitOK, "printed")
	for name, text := range createVersion("2", "Bee,crab,3,1,secret plans\n") {
		writeFile(t, name, text)
	}
	assertCommand(t, exitOK, "diff", "notes (private) → “secret 2”", "budget", "Todo")
	notes := assertCommand(t, exitOK, "diff --markdown", "Ant: health 1 → 2; speed 1 → 2", "Bee: added; health 3", "Gem: worth 1 → 2",
		"hand: 1 → 2", "crab: bonus 1 → 2", "Draw: cards 1 → 2")
	assertCommand(t, exitOK, "build --changed --out out")
	if combinedText := notes + pdftest.ExtractPopplerText(t, "out/pull-list.pdf"); strings.Contains(combinedText, "secret") {
		t.Error(combinedText)
	}
}
