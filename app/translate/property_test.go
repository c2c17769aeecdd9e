package translate_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components/translation"
)

// A randomGame is a game whose strings and names a test edits.
type randomGame struct {
	*rand.Rand
	component, column string
	lists             [4][]string // card names, card texts, template texts and paragraphs
}

func (g *randomGame) createText() string {
	words := []string{"draw", "a card", "gold,", "twice;", `"now"`, "été", "discard", "your rival"}
	text := []string{"Go", "+1", "=2", "-3", "'=4"}[g.IntN(5)]
	for range 1 + g.IntN(3) {
		text += " " + words[g.IntN(len(words))]
	}
	return text
}

func (g *randomGame) applyRandomEdit() {
	list := &g.lists[g.IntN(len(g.lists))]
	index := g.IntN(len(*list))
	switch g.IntN(7) {
	case 0:
		*list = slices.Insert(*list, index, g.createText())
	case 1:
		if len(*list) > 1 {
			*list = slices.Delete(*list, index, index+1)
		}
	case 2:
		g.Shuffle(len(*list), func(i, j int) { (*list)[i], (*list)[j] = (*list)[j], (*list)[i] })
	case 3:
		(*list)[index] += " again"
	case 4:
		(*list)[index] = g.createText()
	case 5:
		g.component = fmt.Sprint("deck", g.IntN(3))
	case 6:
		g.column = fmt.Sprint("effect", g.IntN(3))
	}
}

func (g *randomGame) writeFiles(files pipelinetest.Files) {
	var items, layers string
	for i, name := range g.lists[0] {
		items += fmt.Sprintf("{ name = %q, %s = %q },", name, g.column, g.lists[1][i%len(g.lists[1])])
	}
	for _, text := range append([]string{"{name}", "{" + g.column + "}"}, g.lists[2]...) {
		layers += fmt.Sprintf("{ text = %q },", text)
	}
	files["game.toml"] = fmt.Sprintf("[game]\nname = \"G\"\nrulebook = \"rules.md\"\n[components.%s]\nfront = \"card\"\nitems = [%s]\n[templates.card]\nlayers = [%s]", g.component, items, layers)
	files["rules.md"] = strings.Join(g.lists[3], "\n\n")
}

// resaveSheet imitates a spreadsheet program: another separator, CRLF, shuffled rows, and a column before the others.
func (g *randomGame) resaveSheet(t *testing.T, sheet *translation.Sheet) string {
	sheet.Separator = ','
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(sheet.Encode()), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	g.Shuffle(len(records)-1, func(i, j int) { records[i+1], records[j+1] = records[j+1], records[i+1] })
	var text strings.Builder
	text.WriteString([]string{"", "\ufeff"}[g.IntN(2)])
	writer := csv.NewWriter(&text)
	writer.Comma, writer.UseCRLF = rune(",;\t"[g.IntN(3)]), true
	for _, record := range records {
		if len(record) == 4 {
			record = append([]string{"note"}, record...)
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	return text.String()
}

func TestRandomEditsNeverLoseOrMisattachATranslation(t *testing.T) {
	for seed := range uint64(6) {
		g := &randomGame{Rand: rand.New(rand.NewPCG(seed, 1)), component: "cards", column: "effect"}
		for i := range 4 * len(g.lists) {
			g.lists[i%4] = append(g.lists[i%4], g.createText())
		}
		files, sourcesByTranslation, isOverwritten := pipelinetest.Files{}, map[string]string{}, map[string]bool{}
		for step := range 12 {
			for range g.IntN(4) {
				g.applyRandomEdit()
			}
			g.writeFiles(files)
			sheet := updateSheet(t, files, "fr")
			if first := files["translations/fr.csv"]; string(updateSheet(t, files, "fr").Encode()) != first {
				t.Fatalf("seed %d, step %d: a second run changed the sheet:\n%s\nto:\n%s", seed, step, first, files["translations/fr.csv"])
			}
			catalog, missing := translation.NewCatalog("fr", slices.Clone(sheet.Rows)), len(sourcesByTranslation)
			for text := range sourcesByTranslation {
				if isOverwritten[text] || slices.ContainsFunc(sheet.Rows, func(row translation.Row) bool { return row.Translation == text }) {
					missing--
				}
			}
			if missing > 0 {
				t.Fatalf("seed %d, step %d: %d translations were lost", seed, step, missing)
			}
			for i, row := range sheet.Rows {
				if strings.HasPrefix(row.Key, translation.MessageGroup) {
					continue
				}
				if found := catalog.Find(translation.Entry{Group: translation.GetGroup(row.Key), Source: row.Source}); found != nil &&
					sourcesByTranslation[found.Translation] != row.Source && !strings.HasPrefix(row.Source, "(outdated) ") {
					t.Fatalf("seed %d, step %d: %q would print the translation of %q", seed, step, row.Source, sourcesByTranslation[found.Translation])
				}
				if (row.Status == translation.StatusNew || row.Status == translation.StatusOutdated) && g.IntN(3) > 0 {
					text := fmt.Sprintf("=texte; \"%d\"", len(sourcesByTranslation))
					sheet.Rows[i].Translation = text
					isOverwritten[row.Translation] = !slices.ContainsFunc(sheet.Rows, func(other translation.Row) bool { return other.Translation == row.Translation })
					sourcesByTranslation[text] = row.Source
				}
			}
			files["translations/fr.csv"] = g.resaveSheet(t, sheet)
		}
	}
}
