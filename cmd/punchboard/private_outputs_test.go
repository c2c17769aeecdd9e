package main

import (
	"archive/zip"
	"io"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/history/gitfs/gittest"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

// createSecretGame returns a game in which each private text contains "secret", and each "%" is version.
func createSecretGame(version string) pipelinetest.Files {
	files := pipelinetest.Files{
		"g/game.toml": `# secret TOML comment
game = { name = "Reef", rulebook = "rules.md" }
values = { hand = %, shop = { price = { gem = % }, secret_fee = "secret%" }, secret_budget = { secret_key = "secret sum %" } }
tables.secret_plans.items = [{ name = "secret row %", secret_column = "secret cell" }]
tables.steps.items = [{ name = "Draw", cards = %, _why = "secret reason %" }]
checks = [{ that = "secret_budget.secret_key != '' and len(secret_plans) > 0" }]
odds.plan.of = "hands(secret_plans, 1, #[0].name)"
components.plain.items = [{ name = "Gem", worth = %, _Notes = "secret gem %" }]
components.nameless.items = [{ _Notes = "secret first column", worth = % }]
components.cards = { items = "cards.csv", front = "card", back = "default" }
templates.card.layers = [{ text = "{name} {cost} {shop.price.gem}", inset = 9, if = "todo != 'x'" }, { image = "art.svg", left = 9, bottom = 9, width = 9, height = 9 }]
`,
		"g/cards.csv": "name,cost,_Notes,secret fee,_Todo\nAnt,%,secret note %,secret%,secret%\n",
		"g/art.svg":   `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><!-- secret --><desc>secret</desc><circle id="secret" r="9"/></svg>`,
		"g/rules.md": `<!-- secret % {unknown} -->
## Set-up <!-- secret heading -->

Draw {hand} <!-- secret inline % --> cards.
<!--
## secret section %

@if unknown
-->
> Keep one. <!-- secret call-out -->

@table steps
`,
	}
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "%", version)
	}
	return files
}

func assertNoSecret(t *testing.T, name, content string) {
	t.Helper()
	if index := strings.Index(strings.ToLower(name+content), "secret"); index >= 0 {
		t.Errorf("%s contains private text: %.80q", name, (name + content)[index:])
	}
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return
	}
	for _, entry := range archive.File {
		reader, err := entry.Open()
		if err != nil {
			t.Fatal(err)
		}
		data, _ := io.ReadAll(reader)
		assertNoSecret(t, name+"/"+entry.Name, string(data))
	}
}

func TestPrivateTextReachesNoOutput(t *testing.T) {
	enterTempDir(t, createSecretGame("1"))
	assertCommand(t, exitOK, "printed g")
	assertCommand(t, exitOK, "diff g", "no changes")
	assertNoSecret(t, "printed.json", readDirContents(t, "g")["printed.json"])

	createSecretGame("2").WriteToDir(t, "")
	assertNoSecret(t, "patch notes", assertCommand(t, exitOK, "diff g --markdown", "cost 1 → 2", "shop.price.gem: 1 → 2", "Now: Draw 2 cards."))
	assertCommand(t, exitOK, "build g --changed --out out/reprint")
	assertCommand(t, exitOK, "build g --format pdf,svg,png --dpi 72")
	for _, target := range export.ListTargets() {
		assertCommand(t, exitOK, "export "+target.Name+" g")
	}
	for name, content := range readDirContents(t, "g/.punchboard") {
		assertNoSecret(t, name, content)
	}
	outputs := readDirContents(t, "out")
	for name, content := range outputs {
		assertNoSecret(t, name, content)
	}
	for name := range outputs {
		if strings.HasSuffix(name, ".pdf") {
			assertNoSecret(t, name, pdftest.ExtractPopplerText(t, "out/"+name))
		}
	}
}

func TestPatchNotesOmitOldValueOfNewlyPrintedColumn(t *testing.T) {
	const game = "components.cards = { items = [{ name = 'Ant', text = 'secret draft' }], front = 'card' }\ntemplates.card.layers = [{ text = '{name}', inset = 9 }]\n"
	enterTempDir(t, pipelinetest.Files{"game.toml": game})
	assertCommand(t, exitOK, "printed")
	gittest.New(t, ".").CommitAndTag("v1")
	writeFile(t, "game.toml", strings.NewReplacer("secret draft", "Bites", "{name}", "{text}").Replace(game))
	for _, command := range []string{"diff --markdown", "diff --markdown --since v1"} {
		assertNoSecret(t, command, assertCommand(t, exitOK, command, "text (private) → Bites"))
	}
}
