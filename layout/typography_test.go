package layout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components"
	"punchboard/components/report"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
	"punchboard/layout"
)

const glossaryTOML = `
[styles.fire]
color = "crimson"
[text]
keywords = "glossary"
symbols = { "{R}" = "<fire>red</fire>", "ATK" = "attack" }
[tables.glossary]
items = [{ name = "Flying", reminder = "Only fliers block it." }, { name = "Burn", forms = "burns", style = "fire" }]
`

// newDeck returns a game with one deck of items, whose fronts have layers.
func newDeck(settings, items, layers string) pipelinetest.Files {
	return pipelinetest.NewGame(fmt.Sprintf("%s\n[components.cards]\nfront = 'card'\nitems = [%s]\n[templates.card]\nlayers = [%s]\n", settings, items, layers))
}

func layOutDeck(t *testing.T, settings, items, layers string) []*scene.Piece {
	t.Helper()
	return pipelinetest.CheckWithoutDiagnostics(t, newDeck(settings, items, layers).FS(), pipeline.Options{NoSheets: true}).Pieces
}

func listTextNodes(nodes []scene.Node) (texts []*scene.Text) {
	scene.WalkLeaves(nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {},
		func(run *scene.Text, _ scene.Matrix) { texts = append(texts, run) }, func(*scene.Image, scene.Matrix) {})
	return texts
}

func TestSymbolsKeywordsAndRemindersPrint(t *testing.T) {
	face := layOutDeck(t, glossaryTOML, `{ name = "Flying Fortress", text = "{R}{2} ATK, ATKINS. Flying" }`,
		`{ text = "{name}: {text}", inset = 5, reminders = true }`)[0].Front
	assertFaceText(t, "the card", face, "Flying Fortress: red{2} attack, ATKINS. Flying (Only fliers block it.)")
	var styled []string
	for _, run := range listTextNodes(face.Nodes) {
		if run.Color != scene.Black || strings.Contains(run.Font.Name, "Bold") {
			styled = append(styled, run.Source)
		}
	}
	if expected := []string{"red", "Flying"}; !slices.Equal(styled, expected) {
		t.Errorf("styled runs are %q, expected %q", styled, expected)
	}
}

func TestTypographyDiagnostics(t *testing.T) {
	for _, c := range []struct{ settings, layer, expected string }{
		{glossaryTOML, `text = "Flyng"`, `"Flyng" is not in the glossary, but resembles the keyword "Flying"`},
		{glossaryTOML, `text = "<fier>x</fier>"`, `there is no style "fier", so <fier> prints as typed`},
		{glossaryTOML, `text = "x", style = "fier"`, `did you mean "fire"?`},
		{"[text]\nkeywords = 'words'", `text = "x"`, `table "words" not found`},
		{"[styles.b]\nbold = true", `text = "x"`, `there is already a tag <b>`},
		{"[game]\nlanguage = 'German'", `text = "x"`, `"German" is not a language code`},
		{"[game]\nlanguage = 'fi'", `text = "x", hyphenate = true`, `hyphenate does nothing in the language "fi"`},
		{"", `text = "x", reminders = true`, `reminders does nothing without a glossary`},
		{"", `text = "x", features = "oldstyle"`, `"oldstyle" is not an OpenType feature`},
		{"", `text = "x", curve = 9, along = "M 0 0 L 9 0"`, `curve and along can't both be given`},
		{"", `text = "x", along = "wave"`, `this is not path data that can be drawn`},
		{"", `text = "Longer than its circle", curve = 1`, `curved text doesn't wrap`},
	} {
		result := pipelinetest.CheckGame(t, newDeck(c.settings, `"A"`, "{ inset = 5, "+c.layer+" }").FS(), pipeline.Options{NoSheets: true})
		if actual := pipelinetest.FormatDiagnostics(result); !strings.Contains(actual, c.expected) {
			t.Errorf("%s reports %q, expected %q", c.layer, actual, c.expected)
		}
	}
}

func TestCosmeticLayersChangeTheFaceButNotItsInputHash(t *testing.T) {
	const layers = `{ text = "{name}", inset = 5 }, { column = [{ row = [{ text = "{number}/{len(cards)}", cosmetic = true }] }], inset = 5, top = 70 }`
	before, after := layOutDeck(t, "", `"Owl"`, layers)[0].Front, layOutDeck(t, "", `"Ant", "Owl"`, layers)[1].Front
	assertFaceText(t, "the first deck's card", before, "Owl1/1")
	assertFaceText(t, "the second deck's card", after, "Owl2/2")
	if before.InputHash != after.InputHash || before.ComputeCacheKey() == after.ComputeCacheKey() {
		t.Error("expected equal input hashes and different cache keys")
	}
}

func TestCosmeticLayerThatMovesAnotherChangesTheInputHash(t *testing.T) {
	for _, layers := range []string{
		`{ row = [{ text = "{note}", cosmetic = true }, { text = "{name}" }], inset = 5 }`,
		`{ row = [{ row = [{ text = "{note}", cosmetic = true }] }, { text = "{name}" }], inset = 5 }`,
		`{ text = "{name}", inset = 5 }, { shape = "rect", left = 5, top = 5, width = "{len(note)}", height = 70, wrap_around = true, cosmetic = true }`,
	} {
		hashFront := func(note string) [32]byte {
			return layOutDeck(t, "", fmt.Sprintf(`{ name = "Owl", note = %q }`, note), layers)[0].Front.InputHash
		}
		if hashFront("No. 11") == hashFront("No. 1111") || hashFront("No. 11") != hashFront("No. 22") {
			t.Errorf("%s: expected a new input hash only when the name moves", layers)
		}
	}
}

func TestBacksThatDifferOnlyCosmeticallyAreNotShared(t *testing.T) {
	files := newDeck("", `"Ant", "Owl"`, `{ text = "No. {number}", inset = 5, cosmetic = true }`)
	files["game.toml"] = strings.Replace(files["game.toml"], "front =", "back = 'card'\nfront =", 1)
	assertFaceText(t, "the second back", pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true}).Pieces[1].Back, "No. 2")
}

func TestNumberYieldsToAColumnOfThatName(t *testing.T) {
	assertFaceText(t, "the card", layOutDeck(t, "", `{ name = "Owl", number = 77 }`, `{ text = "{number}", inset = 5 }`)[0].Front, "77")
}

func TestChangingAStyleChangesTheInputHashOfItsUsersOnly(t *testing.T) {
	const items, layers = `{ name = "A", text = "It burns" }, { name = "B", text = "It rests" }`, `{ text = "{text}", inset = 5 }`
	before, after := layOutDeck(t, glossaryTOML, items, layers), layOutDeck(t, strings.Replace(glossaryTOML, "crimson", "navy", 1), items, layers)
	if before[0].Front.InputHash == after[0].Front.InputHash || before[1].Front.InputHash != after[1].Front.InputHash {
		t.Error("expected a new input hash for the first card only")
	}
}

func TestFontSizeGroupSharesTheSmallestSizeAndReportsItsCause(t *testing.T) {
	pieces := layOutDeck(t, "", `"Owl", "The Lord of the Long Winter Nights"`, `{ text = "{name}", top = 5, left = 5, right = 5, height = 5, font_size = 14, font_size_group = "titles" }`)
	short, long := listTextNodes(pieces[0].Front.Nodes)[0], listTextNodes(pieces[1].Front.Nodes)[0]
	if short.Size != long.Size {
		t.Errorf("sizes are %v and %v, expected them equal", short.Size, long.Size)
	}
	if shrunk := report.ListShrunkTexts(pieces); len(shrunk) != 1 || shrunk[0].ID != pieces[1].ID || shrunk[0].DeclaredSize != 14 || shrunk[0].Size >= 14 {
		t.Errorf("shrunk texts are %+v, expected the long name below 14 pt", shrunk)
	}
}

func TestTextAvoidsAnObstacleThatOnlySomeItemsHave(t *testing.T) {
	badge := scene.Rect{X: 5, Y: 20, W: 20, H: 30}
	for _, valign := range []string{"top", "middle", "bottom"} {
		pieces := layOutDeck(t, "", `{ name = "A", badge = true }, { name = "B", badge = false }`, fmt.Sprintf(
			`{ text = %q, inset = 5, bottom = 30, valign = %q }, { shape = "rect", left = 5, top = 20, width = 20, height = 30, fill = "none", if = "badge", wrap_around = true }`,
			strings.Repeat("several short words ", 12), valign))
		for i, piece := range pieces {
			overlaps := slices.ContainsFunc(listTextNodes(piece.Front.Nodes), func(run *scene.Text) bool { return !run.Bounds().Intersect(badge).Empty() })
			if overlaps != (i == 1) {
				t.Errorf("valign %s: overlap on %s is %v", valign, piece.Name, overlaps)
			}
		}
	}
}

func TestStyledCurvedAndHyphenatedTextIsExtractedOnce(t *testing.T) {
	files := newDeck("", `"A"`, `{ text = "Rainbow Bridge", inset = 5, font_size = 14, curve = 20, halo = "gold" },
		{ text = "Winding Road", inset = 5, top = 25, along = "M 0 9 C 15 -5 30 20 50 5" },
		{ text = "Hollow", inset = 5, top = 40, color = "none", outline = "black" },
		{ text = "Small Capitals", inset = 5, top = 50, small_caps = true },
		{ text = "Synthetic Letters", inset = 5, top = 58, small_caps = true, font = "Lilita One" },
		{ text = "an extraordinary", left = 5, width = 17, top = 66, bottom = 5, hyphenate = true }`)
	result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{})
	path := filepath.Join(t.TempDir(), "cards.pdf")
	if err := os.WriteFile(path, pipelinetest.EncodePDF(t, result.Documents()[0]), 0o600); err != nil {
		t.Fatal(err)
	}
	reader := pdftest.Open(t, path)
	var pdfiumText string
	for page := range reader.PageCount() {
		pdfiumText += reader.ExtractText(page)
	}
	removeHyphenMarks := strings.NewReplacer("\x02", "", "\ufffe", "").Replace // PDFium's search skips these
	for name, actual := range map[string]string{"PDFium": removeHyphenMarks(pdfiumText), "Poppler": string(pdftest.RunProgram(t, "pdftotext", path, "-"))} {
		for _, expected := range []string{"Rainbow Bridge", "Winding Road", "Hollow", "Small Capitals", "Synthetic Letters", "extraordinary"} {
			if strings.Count(actual, expected) != 1 {
				t.Errorf("%s reads %q, expected %q once", name, actual, expected)
			}
		}
	}
}

func BenchmarkThousandCardLayout(b *testing.B) {
	var items strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&items, `{ name = "Card %d", text = "Flying\nWhen this enters play, it burns %d opposing creatures. Then draw a card and discard a card." },`, i, i)
	}
	for _, c := range []struct{ name, settings, keys string }{
		{"plain", "", ""}, {"keywords", glossaryTOML, ", reminders = true"}, {"justified", "", `, align = "justify", hyphenate = true`},
	} {
		files := newDeck(c.settings, items.String(), `{ text = "{name}", inset = 5 }, { text = "{text}", inset = 5, top = 50`+c.keys+` }`)
		game := components.Load(gamefs.New(files.FS(), "."), "", &diag.List{})
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if pieces, err := layout.New(game, layout.Options{}, &diag.List{}).LayOutPieces(b.Context()); len(pieces) != 1000 {
					b.Fatalf("%d pieces, error %v", len(pieces), err)
				}
			}
		})
	}
}
