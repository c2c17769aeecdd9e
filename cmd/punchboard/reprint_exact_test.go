package main

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/history/gitfs/gittest"
	"punchboard/app/pipeline/pipelinetest"
)

// encodeTestPNG draws one fixed pattern, with a corner pixel of cornerColor, into target and encodes it.
func encodeTestPNG(t *testing.T, target draw.Image, cornerColor color.Color, level png.CompressionLevel) string {
	t.Helper()
	for y := range target.Bounds().Dy() {
		for x := range target.Bounds().Dx() {
			target.Set(x, y, palette.WebSafe[(x/8+y/8)%len(palette.WebSafe)])
		}
	}
	target.Set(0, 0, cornerColor)
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: level}).Encode(&file, target); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

const bitmapGame = `components.cards = { items = ["Ant", "Bee"], front = "card", back = "back" }
templates.card.layers = [{ image = "art/a.png", top = 9, left = 9, width = 5, height = 5 }, { text = "{name}", top = 30, height = 9 }]
templates.back.layers = [{ image = "art/a.png", top = 9, left = 9, width = 5, height = 5 }]
`

var testImageBounds = image.Rect(0, 0, 96, 96)

func TestReencodedPNGIsNoChange(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"game.toml": bitmapGame, "art/a.png": encodeTestPNG(t, image.NewRGBA(testImageBounds), color.Black, png.BestCompression)})
	assertCommand(t, exitOK, "printed")
	for _, target := range []draw.Image{image.NewNRGBA(testImageBounds), image.NewRGBA64(testImageBounds), image.NewPaletted(testImageBounds, palette.WebSafe)} {
		writeFile(t, "art/a.png", encodeTestPNG(t, target, color.Black, png.NoCompression))
		assertCommand(t, exitOK, "diff", "no changes")
		assertCommand(t, exitOK, "build --changed", "nothing to reprint")
	}
	writeFile(t, "game.toml", strings.Replace(bitmapGame, `"Bee"`, `"Bee", "Cat"`, 1))
	assertCommand(t, exitOK, "build --changed", "It has 1 piece.")
	writeFile(t, "art/a.png", encodeTestPNG(t, image.NewRGBA(testImageBounds), color.White, png.BestCompression))
	assertCommand(t, exitOK, "build --changed", "It has 3 pieces.")
}

func TestSinceReadsSubmodulesAndComparesPixels(t *testing.T) {
	art := gittest.New(t, pipelinetest.Files{"a.png": encodeTestPNG(t, image.NewRGBA(testImageBounds), color.Black, png.BestCompression)}.WriteTempDir(t))
	art.CommitAndTag("v1")
	enterTempDir(t, pipelinetest.Files{"g/game.toml": bitmapGame})
	repo := gittest.New(t, ".")
	repo.RunGit("-c", "protocol.file.allow=always", "submodule", "add", art.Dir, "g/art")
	repo.CommitAndTag("v1")
	assertCommand(t, exitOK, "diff g --since HEAD", "no changes")
	writeFile(t, "g/art/a.png", encodeTestPNG(t, image.NewRGBA(testImageBounds), color.Black, png.NoCompression))
	assertCommand(t, exitOK, "diff g --since HEAD", "no changes")
	writeFile(t, "g/art/a.png", encodeTestPNG(t, image.NewRGBA(testImageBounds), color.White, png.NoCompression))
	assertCommand(t, exitOK, "diff g --since HEAD", "Ant: new front and back")
	repo.RunGit("submodule", "deinit", "-f", "g/art")
	writeFile(t, "g/art/a.png", encodeTestPNG(t, image.NewRGBA(testImageBounds), color.Black, png.NoCompression))
	assertCommand(t, exitOK, "diff g --since HEAD", "no changes")
	if err := os.RemoveAll(".git/modules"); err != nil {
		t.Fatal(err)
	}
	assertCommand(t, exitOK, "diff g --since HEAD", `the git submodule "art" lacks its commit of HEAD`)
}

const variantGame = `game.rulebook = "rules.md"
values = { a = 1, b = 1 }
components.cards = { items = "cards.csv", front = "card" }
components.tokens.items = ["Coin"]
templates.card.layers = [{ text = "{name} {cost} {a}{b}", inset = 9 }]
[variants.a]
values = { a = 2, b = 2 }
components.cards.add = [{ name = "Cat", cost = 3 }, { name = "Dog", cost = 4 }]
components.cards.change.ant = { name = "Emu", cost = 7 }
remove = ["components.cards.bee", "components.tokens"]
[variants.b]
values.b = 3
components.cards.add = [{ name = "Fox", cost = 5 }]
components.cards.change = { ant.cost = 8, bee.cost = 9 }
components.tokens.change.coin.name = "Sou"
[variants.c]
components.cards.change.cat.cost = 6
remove = ["components.cards.dog", "components.cards.bee", "components.tokens"]
[variants."5+"]
values.a = 5
`

func writeVariantGame(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/game.toml": variantGame, "g/cards.csv": "name,cost\nAnt,1\nBee,2\n", "g/rules.md": "Play.\n"})
}

func TestVariantsApplyInOrder(t *testing.T) {
	writeVariantGame(t)
	for selection, expected := range map[string][]string{
		"a+b":   {"Emu 8 23", "Cat 3 23", "Dog 4 23", "Fox 5 23"},
		"b+a":   {"Emu 7 22", "Cat 3 22", "Dog 4 22", "Fox 5 22"},
		"a+b+c": {"Emu 8 23", "Cat 6 23", "Fox 5 23"},
	} {
		flags := " g --variant " + strings.ReplaceAll(selection, "+", " --variant ")
		assertCommand(t, exitOK, "build --format svg"+flags)
		faces := readDirContents(t, filepath.Join("out", "g", selection, "svg", "cards"))
		var allFaces string
		for _, face := range faces {
			allFaces += face
		}
		for _, text := range expected {
			if !strings.Contains(allFaces, text) || len(faces) != len(expected) {
				t.Errorf("%s: expected %d faces, one with %q; actual count is %d", selection, len(expected), text, len(faces))
			}
		}
		assertCommand(t, exitOK, "printed"+flags, "printed."+selection+".json")
		assertCommand(t, exitOK, "diff"+flags, "("+selection+"): no changes")
		for _, command := range []string{"check", "stats", "odds", "pull", "export tts"} {
			assertCommand(t, exitOK, command+flags)
		}
	}
	assertCommand(t, exitOK, "printed g --variant 5+", "printed.5~")
	assertCommand(t, exitOK, "diff g --variant 5+", "(5+): no changes")
	assertCommand(t, exitGameError, "check g --variant a --variant z", `variant "z" not found`)
}

func TestAdvisedCommandsRepeatGameAndFlags(t *testing.T) {
	writeVariantGame(t)
	const game = " g --variant a --variant b --root ."
	assertCommand(t, exitOK, "check g --paper letter --ink-saver", "`punchboard check g --variant a --ink-saver --paper letter`")
	assertCommand(t, exitGameError, "diff"+game, "`punchboard printed"+game+"`")
	assertCommand(t, exitOK, "printed"+game)
	writeFile(t, "g/rules.md", "Play twice.\n")
	assertCommand(t, exitOK, "build --changed --paper letter --stamp=x --out o"+game, "`punchboard diff"+game+"`", "`punchboard build"+game+" --paper letter --stamp=x --out o`")
	writeFile(t, "g/cards.csv", "name,cost\nAnt,1\nBee,2\nGnu,3\n")
	assertCommand(t, exitOK, "build --changed"+game, "run `punchboard printed"+game+"`")
	writeFile(t, "g/printed.a+b.json", "{")
	for _, command := range []string{"diff", "printed"} {
		assertCommand(t, exitGameError, command+game, "`punchboard printed"+game+"`")
	}
}

func TestPrintedWarnsOfUnbuiltPieces(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertNoWarning := func() {
		t.Helper()
		if output := assertCommand(t, exitOK, "printed g"); strings.Contains(output, "warning") {
			t.Errorf("unexpected warning:\n%s", output)
		}
	}
	assertCommand(t, exitOK, "build g --out elsewhere --ink-saver --bleed 5 --stamp=x")
	writeFile(t, "g/cards.csv", "name,cost\nBee,3\nAnt,1\n")
	assertCommand(t, exitOK, "printed g", "after the last build: Bee\n", "`punchboard build g --only cards/bee`")
	assertNoWarning()

	writeFile(t, "g/cards.csv", "name,cost,count\nBee,4,1\nAnt,1,2\nCat,1,1\n")
	assertCommand(t, exitOK, "build g --only cards/cat")
	assertCommand(t, exitOK, "printed g", "after the last build: Bee, Ant\n")

	writeFile(t, "g/cards.csv", "name,cost\nBee,5\n")
	assertCommand(t, exitOK, "build g --changed")
	assertNoWarning()
}

// The record in testdata/format-1 was written by release 0.1. Never regenerate it.
func TestFormat1RecordShowsNoChange(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, flags := range []string{"", " --variant 5+"} {
		for range 2 { // the second pass reads the upgraded record
			assertCommand(t, exitOK, "diff"+flags, "no changes")
			assertCommand(t, exitOK, "build --changed"+flags, "nothing to reprint")
			if notes := assertCommand(t, exitOK, "diff --markdown"+flags); strings.Contains(notes, "secret") {
				t.Errorf("patch notes contain private text:\n%s", notes)
			}
			assertCommand(t, exitOK, "printed"+flags)
		}
	}
}
