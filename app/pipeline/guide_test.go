package pipeline_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/icons"
	"punchboard/internal/render/pdf/pdftest"
)

const allKindsGame = `[game]
name = "Reef Raid"
designer = "The Reef Club"
players = { min = 2, max = 5 }
minutes = 30
age = 10
bring = ["{game.players.max} coins"]
[dice.luck]
[templates.plain]
fill = "teal"
[components.deck]
items = [{ name = "Anchor", count = 18 }]
back = "plain"
[components.pawns]
kind = "standee"
title = "Brave crew"
items = ["Old Salt", "Ångström"]
front = "spaced"
[templates.spaced]
layers = [{ text = "{name}", if = "name == 'Old Salt'", inset = 2, font_size = 8, tracking = 0.3 }]
[components.lucky_die]
kind = "die"
dice = "luck"
[components.case]
kind = "box"
holds = "deck"
[components.crate]
kind = "box"
form = "two-piece"
size = 30
depth = 10
[components.wide_sea]
kind = "board"
size = [300, 250]
front = "plain"
`

func readGuide(t *testing.T, game string, flags ...pipeline.Flag) (*pdftest.Document, string) {
	t.Helper()
	documents := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(game).FS(), pipeline.Options{Flags: flags}).Documents()
	guide := pdftest.Read(t, pipelinetest.EncodePDF(t, documents[slices.IndexFunc(documents, func(d pipeline.Document) bool { return d.Name == "guide.pdf" })]))
	return guide, strings.Join(strings.Fields(guide.ExtractText(0)), " ")
}

func TestGuideDescribesOnlyIncludedComponents(t *testing.T) {
	anchor, _ := icons.Find("anchor")
	_, fullText := readGuide(t, allKindsGame, pipeline.Flag{Key: "flip", Value: "short"})
	_, minimalText := readGuide(t, "[components.deck]\nfront = 'f'\n[templates.f]\nfill = 'red'")
	for _, text := range []string{
		"2–5 players · 30 minutes · Ages 10+", "18 cards · pages 1–4", "Brave crew 2 standees", "1 die", "1 box", "in 2 parts",
		"Pages 1–4. Flip on the short edge", "Mountain fold", "Valley fold", "Boards In", "Standees Fold", "Dice Crease", "Boxes Glue", "The larger tray is the lid", "1 box in 2 parts",
		"5 coins", "Game by The Reef Club", anchor.Authors()[0], icons.Licence, "Lilita One",
	} {
		if !strings.Contains(fullText, text) || strings.Contains(minimalText, text) {
			t.Errorf("%q must be in\n%s\nand not in\n%s", text, fullText, minimalText)
		}
	}
	if strings.Contains(fullText, "Slot") || strings.Contains(fullText, "Stickers") {
		t.Errorf("the guide describes absent components: %s", fullText)
	}
	if _, foldedText := readGuide(t, allKindsGame, pipeline.Flag{Key: "backs", Value: "fold"}); !strings.Contains(foldedText, "Fold on the middle line") || strings.Contains(foldedText, "Two-sided") {
		t.Errorf("with folded backs: %s", foldedText)
	}
}

func TestGuideFitsOnePageWithAccurateRuler(t *testing.T) {
	for paper, componentCount := range map[string]int{"a4": 1, "letter": 40, "a3": 7, "a5": 150, "297x210": 12} {
		game := "[game]\nname = '" + strings.Repeat("Long name ", 12) + "'\nbring = [" + strings.Repeat("'a bag of stones', ", componentCount) + "]\n[templates.f]\nfill = 'red'\n"
		for i := range componentCount {
			game += fmt.Sprintf("[components.heap%dx]\nkind = 'token'\nfront = 'f'\n", i)
		}
		guide, text := readGuide(t, game, pipeline.Flag{Key: "paper", Value: paper})
		for i := range componentCount {
			if !strings.Contains(text, fmt.Sprintf("Heap%dx 1 token", i)) {
				t.Fatalf("%s: component %d is not in %s", paper, i, text)
			}
		}
		pageWords, centers := guide.ExtractWords(0), map[string]float64{}
		for i, word := range pageWords {
			if !guide.GetPageSize(0).Rect().Inset(4).ContainsRect(word.Box) {
				t.Errorf("%s: %q is at %v, outside the printable area", paper, word.Text, word.Box)
			}
			if slices.ContainsFunc(pageWords[:i], func(other pdftest.Word) bool { return !other.Box.Inset(0.2).Intersect(word.Box.Inset(0.2)).Empty() }) {
				t.Errorf("%s: %q at %v overlaps another word", paper, word.Text, word.Box)
			}
			if word.Text == "cm" && centers["cm"] == 0 || word.Text == "5" && centers["cm"] != 0 {
				centers[word.Text] = word.Box.Center().X
			}
		}
		if actual := centers["5"] - centers["cm"]; math.Abs(actual-50) > 0.3 {
			t.Errorf("%s: 5 cm on the ruler are %v mm", paper, actual)
		}
	}
}

func TestIconsAreCreditedWithoutGuide(t *testing.T) {
	result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(allKindsGame).FS(), pipeline.Options{Flags: []pipeline.Flag{{Key: "format", Value: "svg"}}})
	dir := t.TempDir()
	if _, err := result.WriteFiles(t.Context(), dir, nil); err != nil {
		t.Fatal(err)
	}
	anchor, _ := icons.Find("anchor")
	if credits, err := os.ReadFile(filepath.Join(dir, "svg", "credits.txt")); err != nil || !strings.Contains(string(credits), anchor.Authors()[0]) {
		t.Errorf("the credits are %q, %v", credits, err)
	}
}

func TestComponentsAreBookmarkedAndPiecesSearchable(t *testing.T) {
	result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(allKindsGame).FS(), pipeline.Options{})
	document, pdfText := pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[0])), ""
	for page := range document.PageCount() {
		pdfText += document.ExtractText(page)
	}
	for _, name := range []string{"Anchor", "Old Salt", "Ångström", "Lucky die", "Case", "Wide sea"} {
		if !strings.Contains(pdfText, name) {
			t.Errorf("%q is not in %q", name, pdfText)
		}
	}
	var titles []string
	for _, bookmark := range document.Bookmarks() {
		titles = append(titles, bookmark.Title)
	}
	if slices.Sort(titles); !slices.Equal(titles, []string{"Brave crew", "Case", "Crate", "Deck", "Lucky die", "Wide sea"}) {
		t.Errorf("the bookmarks are %q", titles)
	}
}

func TestCheckReportsMissingGlyphInGuide(t *testing.T) {
	actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, pipelinetest.NewGame("[game]\nbring = ['a 漢']\n[components.deck]").FS(), pipeline.Options{}))
	if expected := `game.toml:2:13: warning: in guide.pdf, no font has the character "漢"`; !strings.HasPrefix(actual, expected) || strings.Contains(actual, "\n") {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
}
