package pipeline_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/svg"
	"punchboard/layout"
)

// editableTOML has one placeholder, $N, for each entry of tomlChoices.
const editableTOML = `
[game]
name = "Edits"
[values]
bonus = $0
[components.cards]
items = "cards.csv"
front = "card"
safe = $1
[templates.card]
fill = "{color}"
font = "$2"
layers = [
  { image = "{art}", top = 14, width = 30, height = 20 },
  { text = "{name}", top = 4, width = $3, height = 8, font_size = 14, min_font_size = 4, $4 },
  { text = "{text}", top = 40, width = 50, height = 30, font_size = 9, color = "$5", $6 },
  { text = "$7", top = 76, width = 40, height = 6, $8 },
  { shape = "rect", top = $9, width = 50, height = 8, fill = "white", cosmetic = true },
]
[templates.spare]
layers = []
`

var tomlChoices = [][]string{
	{"1", "2"},
	{"3", "3", "9"},
	{"main", "main", "Source Sans 3"},
	{"50", "20"},
	{`font_size_group = "names"`, "bold = true", "italic = true", "tracking = 0.1"},
	{"black", "#eeeeee"},
	{`align = "justify"`, `align = "right"`, "line_height = 1.5", "underline = true", "small_caps = true"},
	{"{cost + bonus}", "{sum(cards, .cost)}", "{number} of {len(cards)}", "{notes}"},
	{"decor = true", "decor = false"},
	{"30", "75"},
}

const editableHeader = "name,cost,color,art,text,notes\n"

var cellChoices = [][]string{
	{"Fox", "Badger of the northern marshes", "Owl", "Heron", "Stoat ★"},
	{"1", "2", "30"},
	{"white", "white", "black", "#ffeecc"},
	{"a.png", "b.png", "c.svg", "linked.svg", "absent.png"},
	{"Draw a card.", "Gain :hearts: and **two** :gems:.", "*Slowly* :mark: at 5℃", "co\u00adoperate", strings.Repeat("Many words. ", 30), ""},
	{"private", "two words"},
}

// An editableGame is a game that takes random edits.
type editableGame struct {
	random     *rand.Rand
	files      fstest.MapFS
	settings   []string
	rows       [][]string
	writeCount int64
}

func (g *editableGame) pickChoice(choices ...string) string {
	return choices[g.random.IntN(len(choices))]
}

func (g *editableGame) writeFile(name, content string) {
	g.writeCount++
	g.files[name] = &fstest.MapFile{Data: []byte(content), ModTime: time.Unix(g.writeCount, 0)}
}

func (g *editableGame) insertRow() {
	var row []string
	for _, choices := range cellChoices {
		row = append(row, g.pickChoice(choices...))
	}
	g.rows = slices.Insert(g.rows, g.random.IntN(len(g.rows)+1), row)
}

func (g *editableGame) replaceBitmap(t *testing.T, name string) {
	pixels := image.NewRGBA(image.Rect(0, 0, 4+g.random.IntN(2), 4))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{uint8(g.random.IntN(4) * 85)}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, pixels); err != nil {
		t.Fatal(err)
	}
	g.writeFile(name, encoded.String())
}

func (g *editableGame) replaceDrawing(name string) {
	element := g.pickChoice(`<circle r="9"/>`, `<circle r="7" fill="currentColor"/>`, `<circle r="9" fill="white"/>`, `<text y="8" font-family="main">A</text>`)
	g.writeFile(name, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 `+g.pickChoice("10", "20")+` 10">`+element+`</svg>`)
}

func (g *editableGame) applyRandomEdit(t *testing.T) {
	switch rowIndex := g.random.IntN(len(g.rows)); g.random.IntN(10) {
	case 0, 1:
		column := g.random.IntN(len(cellChoices))
		g.rows[rowIndex][column] = g.pickChoice(cellChoices[column]...)
	case 2, 3, 4, 5:
		index := g.random.IntN(len(tomlChoices))
		g.settings[index] = g.pickChoice(tomlChoices[index]...)
	case 6:
		if len(g.rows) > 3 {
			g.rows = slices.Delete(g.rows, rowIndex, rowIndex+1)
		} else {
			g.insertRow()
		}
	case 7:
		g.replaceBitmap(t, g.pickChoice("a.png", "b.png"))
	case 8:
		g.replaceDrawing(g.pickChoice("c.svg", "icons/mark.svg"))
	case 9:
		g.writeFile("fonts/main.ttf", g.pickChoice(string(goregular.TTF), string(gomono.TTF), string(gobold.TTF), string(goregular.TTF[:2000])))
	}
	toml, csv := editableTOML, editableHeader
	for i, setting := range g.settings {
		toml = strings.Replace(toml, fmt.Sprint("$", i), setting, 1)
	}
	for _, row := range g.rows {
		csv += strings.Join(row, ",") + "\n"
	}
	g.writeFile("game.toml", toml)
	g.writeFile("cards.csv", csv)
}

func newEditableGame(t *testing.T, seed uint64) *editableGame {
	g := &editableGame{random: rand.New(rand.NewPCG(seed, 0)), files: fstest.MapFS{}}
	for _, choices := range tomlChoices {
		g.settings = append(g.settings, choices[0])
	}
	for range 4 {
		g.insertRow()
	}
	g.replaceBitmap(t, "a.png")
	g.replaceBitmap(t, "b.png")
	g.replaceDrawing("c.svg")
	g.replaceDrawing("icons/mark.svg")
	g.writeFile("linked.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="a.png" width="9" height="9"/></svg>`)
	g.writeFile("fonts/main.ttf", string(goregular.TTF))
	return g
}

// describeBuild returns everything observable of result, with each face as the hash of its SVG.
func describeBuild(t *testing.T, result *pipeline.Result) string {
	description := fmt.Sprintln(pipelinetest.FormatDiagnostics(result), result.Engine.Credits(), result.Printed, result.Game.Files.AccessedNames())
	for _, piece := range result.Pieces {
		hash := sha256.New()
		if err := svg.NewWriter().WritePage(hash, piece.Front.ToPage(piece.Size, 3), ""); err != nil {
			t.Fatal(err)
		}
		description += fmt.Sprintf("%s %x %x %d\n", piece.ID, hash.Sum(nil), piece.Front.ComputeCacheKey(), len(piece.Front.ShrunkTexts))
	}
	return description
}

func TestCachedBuildEqualsFreshBuild(t *testing.T) {
	const seedCount, editCount, maxEntryCount = 3, 40, 80
	validBuildCount := 0
	for seed := range uint64(seedCount) {
		game, cache := newEditableGame(t, seed), &layout.BuildCache{}
		for editIndex := range editCount {
			game.applyRandomEdit(t)
			cached := pipelinetest.CheckGame(t, game.files, pipeline.Options{Cache: cache})
			actual, expected := describeBuild(t, cached), describeBuild(t, pipelinetest.CheckGame(t, game.files, pipeline.Options{}))
			if actual != expected {
				t.Fatalf("seed %d, edit %d: the cached build is\n%s\nexpected\n%s", seed, editIndex, actual, expected)
			}
			if !cached.Diagnostics.HasErrors() {
				validBuildCount++
				if count := cache.EntryCount(); count == 0 || count > maxEntryCount {
					t.Fatalf("seed %d, edit %d: EntryCount() = %d, expected 1 to %d", seed, editIndex, count, maxEntryCount)
				}
			}
		}
	}
	if validBuildCount < seedCount*editCount/3 {
		t.Errorf("only %d builds had no errors, expected at least a third", validBuildCount)
	}
}
