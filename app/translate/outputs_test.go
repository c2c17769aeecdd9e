package translate_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components/translation"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/variant"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newInterpolatedGame() pipelinetest.Files {
	return pipelinetest.Files{
		"game.toml": `
game.name = "Spells"
components.cards = { items = "cards.csv", front = "card" }
components.boons = { items = [{ name = "Luck", cost = 1, text = "Gain {cost} gold." }], front = "card" }
templates.card.layers = [{ inset = 8, column = [{ text = "{name}" }, { text = "{text}" }] }]`,
		"cards.csv": "id,name,text,cost,element\nspark,Spark,Deal {cost} damage.,1,\nwave,Wave,{element},2,Ice\nhail,Hail,Cast {element} twice.,3,Frost\n",
	}
}

func TestInterpolatedCellKeepsItsKey(t *testing.T) {
	files := newInterpolatedGame()
	keys := map[string]string{}
	for _, row := range fillSheet(t, files, "fr", map[string]string{"Deal {cost} damage.": "Infligez {cost} dégâts."}).Rows {
		keys[row.Source] = row.Key
	}
	for source, expected := range map[string]string{
		"Deal {cost} damage.": "cards.text/spark", "Gain {cost} gold.": "boons.text/luck", "Cast {element} twice.": "cards.text/hail",
		"Ice": "cards.element/wave", "Frost": "cards.element/hail",
	} {
		if keys[source] != expected {
			t.Errorf("key of %q = %q, expected %q", source, keys[source], expected)
		}
	}
	files["cards.csv"] = strings.Replace(files["cards.csv"], "Deal {cost} damage.", "Burn a creature for {cost}.", 1)
	rows := updateSheet(t, files, "fr").Rows
	row := rows[slices.IndexFunc(rows, func(row translation.Row) bool { return row.Source == "Burn a creature for {cost}." })]
	if row.Status != translation.StatusOutdated || row.Translation != "Infligez {cost} dégâts." {
		t.Errorf("row = %+v, expected the former translation, marked as outdated", row)
	}
}

func TestRemoteExportsUseTheSelectedLanguage(t *testing.T) {
	files := newInterpolatedGame()
	fillSheet(t, files, "fr", map[string]string{"Spells": "Sorts"})
	webDir, _ := pipelinetest.RunExport(t, "web", files, french, nil)
	page, err := os.ReadFile(filepath.Join(webDir, "index.html"))
	requireNoError(t, err)
	for _, expected := range []string{`<html lang="fr">`, "<title>Sorts</title>"} {
		if !strings.Contains(string(page), expected) {
			t.Errorf("index.html lacks %q", expected)
		}
	}
	tableDir, _ := pipelinetest.RunExport(t, "virtualtabletop", files, french, nil)
	paths, _ := filepath.Glob(filepath.Join(tableDir, "*.vtt"))
	archive, err := zip.OpenReader(paths[0])
	requireNoError(t, err)
	defer archive.Close()
	names, _ := fs.Glob(archive, "*.json")
	table, err := fs.ReadFile(archive, names[0])
	requireNoError(t, err)
	if !strings.Contains(string(table), `"name":"Sorts"`) {
		t.Errorf("%s lacks the translated name: %.200s", names[0], table)
	}
}

func TestPullListIsTranslated(t *testing.T) {
	files := newInterpolatedGame()
	translations := map[string]string{"Spells": "Sorts", "Cards": "Cartes", "Spark": "Étincelle", "Hail": "Grêle", "Frost": "Givre", "Snow": "Neige",
		"Deal {cost} damage.": "Infligez {cost} dégâts.", "Deal {cost} wounds.": "Infligez {cost} blessures."}
	fillSheet(t, files, "fr", translations)
	source := pipeline.Source{Dir: files.WriteTempDir(t), Variant: french.Variant}
	checkGame := func() *pipeline.Result {
		gameFiles, err := gamefs.Open(source.Dir, "")
		requireNoError(t, err)
		t.Cleanup(func() { gameFiles.Close() })
		result, err := pipeline.Check(t.Context(), gameFiles, pipeline.Options{Variant: source.Variant, NoSheets: true})
		requireNoError(t, err)
		return result
	}
	requireNoError(t, history.RecordPrinted(t.Context(), checkGame(), source, nil))

	files["cards.csv"] = strings.NewReplacer("damage", "wounds", "hail,Hail,Cast {element} twice.,3,Frost\n", "").Replace(files["cards.csv"])
	fillSheet(t, files, "fr", translations)
	files.WriteToDir(t, source.Dir)
	result := checkGame()
	baseline, err := history.OpenPrinted(t.Context(), result.Game.Files, source)
	requireNoError(t, err)
	defer baseline.Close()
	comparison, err := history.Compare(t.Context(), result, baseline)
	requireNoError(t, err)
	reprint, err := comparison.PlanReprint()
	requireNoError(t, err)

	documents := reprint.Documents()
	pullList := documents[slices.IndexFunc(documents, func(d pipeline.Document) bool { return d.Name == history.PullListFile })]
	actual := strings.Join(strings.Fields(pdftest.Read(t, pipelinetest.EncodePDF(t, pullList)).ExtractText(0)), " ")
	for _, expected := range []string{result.Game.Locale.Format("Take these out of the box"), "Sorts", "Cartes", "Étincelle", "Grêle", "blessures"} {
		if !strings.Contains(actual, expected) {
			t.Errorf("the pull list lacks %q:\n%s", expected, actual)
		}
	}
	for _, unexpected := range []string{"Take these", "removed", "Spells", "Spark", "Hail", "Deal"} {
		if strings.Contains(actual, unexpected) {
			t.Errorf("the pull list has the source text %q:\n%s", unexpected, actual)
		}
	}
}

func TestRulebookColumnsFollowTheLanguageDirection(t *testing.T) {
	for language, isRightToLeft := range map[string]bool{"fr": false, "he": true, "ar": true} {
		files := pipelinetest.Files{"game.toml": "game = { name = 'Spells', rulebook = 'rules.md' }", "rules.md": "First\n\n@columnbreak\n\nSecond\n"}
		fillSheet(t, files, language, map[string]string{"First": "Aleph", "Second": "Beth"})
		result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{Variant: variant.SetLanguage("", language)})
		documents := result.Documents()
		rulebook := pdftest.Read(t, pipelinetest.EncodePDF(t, documents[slices.IndexFunc(documents, func(d pipeline.Document) bool { return d.Name == "rulebook.pdf" })]))
		isInRightColumn := map[string]bool{}
		for _, word := range rulebook.ExtractWords(0) {
			isInRightColumn[word.Text] = word.Box.X > rulebook.GetPageSize(0).W/2
		}
		for word, expected := range map[string]bool{"Aleph": isRightToLeft, "Beth": !isRightToLeft} {
			if actual, exists := isInRightColumn[word]; !exists || actual != expected {
				t.Errorf("%s: isInRightColumn = %v, expected %v for %q", language, isInRightColumn, expected, word)
			}
		}
	}
}

func TestLanguageKeepsColumnsReadByCellsPrivate(t *testing.T) {
	files := pipelinetest.Files{
		"game.toml": "components.cards = { items = 'cards.csv', front = 'card' }\ntemplates.card.layers = [{ text = '{text}', inset = 8 }]",
		"cards.csv": "name,text,fee\nSpark,Draw {fee > 9 ? 2 : 1} cards.,777123\n",
	}
	fillSheet(t, files, "fr", map[string]string{"Draw {fee > 9 ? 2 : 1} cards.": "Piochez {fee > 9 ? 2 : 1} cartes."})
	result := pipelinetest.CheckGame(t, files.FS(), french)
	assertDocumentContains(t, result, "kit.pdf", "Piochez 2 cartes.")
	if printed := result.Game.CollectPrintedData(result.Engine.Evaluator); printed.HasField("cards", "fee") || !printed.HasField("cards", "text") {
		t.Errorf("printed data = %+v, expected text but not fee", printed)
	}
}

func TestTranslatedNameIsInterpolatedAndHasNoTags(t *testing.T) {
	files := pipelinetest.NewGame("styles.fire.color = 'red'\ncomponents.cards.items = [{ name = '<fire>Spark</fire>' }, { name = 'Sword +{bonus}', bonus = 2 }]")
	fillSheet(t, files, "fr", map[string]string{"<fire>Spark</fire>": "<fire>Étincelle</fire>", "Sword +{bonus}": "Épée +{bonus}"})
	pieces := pipelinetest.CheckGame(t, files.FS(), french).Pieces
	for i, expected := range []string{"Étincelle", "Épée +2"} {
		if pieces[i].Name != expected {
			t.Errorf("name = %q, expected %q", pieces[i].Name, expected)
		}
	}
}

func TestTranslationMayUseASymbolForItsIcon(t *testing.T) {
	files := pipelinetest.NewGame(`text.symbols = { "{R}" = ":flame:" }` + "\ncomponents.cards.items = [{ name = 'Spark', text = 'Pay {R}.' }]")
	fillSheet(t, files, "fr", map[string]string{"Pay :flame:.": "Payez {R}."})
	result := pipelinetest.CheckGame(t, files.FS(), french)
	assertDocumentContains(t, result, "kit.pdf", "Payez")
	if actual := pipelinetest.FormatDiagnostics(result); strings.Contains(actual, "drops") {
		t.Errorf("expected no warning of a dropped icon:\n%s", actual)
	}
}

func TestTranslationThatAddsAnExpressionWarns(t *testing.T) {
	files := pipelinetest.NewGame("components.cards = { front = 'card', items = [{ text = 'Draw.', notes = 'Secret' }] }\ntemplates.card.layers = [{ text = '{text}', inset = 5 }]")
	fillSheet(t, files, "fr", map[string]string{"Draw.": "Piochez. {notes}"})
	if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), french)); !strings.Contains(actual, "adds {notes}") {
		t.Errorf("expected a warning of the added expression:\n%s", actual)
	}
}
