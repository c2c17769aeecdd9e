package translate_test

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/translate"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/variant"
)

var french = pipeline.Options{Variant: variant.SetLanguage("", "fr")}

// updateSheet runs translate on files, and stores the sheet in them.
func updateSheet(t *testing.T, files pipelinetest.Files, language string) *translation.Sheet {
	t.Helper()
	diagnostics := &diag.List{}
	sheet, err := translate.UpdateSheet(t.Context(), gamefs.New(files.FS(), "."), variant.SetLanguage("", language), diagnostics)
	if err != nil || sheet == nil {
		t.Fatalf("UpdateSheet: %v, %v", err, diagnostics.All())
	}
	files[translation.GetFileName(language)] = string(sheet.Encode())
	return sheet
}

// fillSheet runs translate, and gives each string in translations its translation.
func fillSheet(t *testing.T, files pipelinetest.Files, language string, translations map[string]string) *translation.Sheet {
	t.Helper()
	sheet := updateSheet(t, files, language)
	for i, row := range sheet.Rows {
		if text, exists := translations[row.Source]; exists {
			sheet.Rows[i].Translation = text
		}
	}
	files[translation.GetFileName(language)] = string(sheet.Encode())
	return sheet
}

func listGameRows(sheet *translation.Sheet) []translation.Row {
	return slices.DeleteFunc(slices.Clone(sheet.Rows), func(row translation.Row) bool { return strings.HasPrefix(row.Key, translation.MessageGroup) })
}

func assertDocumentContains(t *testing.T, result *pipeline.Result, name string, expectedTexts ...string) {
	t.Helper()
	documents := result.Documents()
	document := documents[slices.IndexFunc(documents, func(d pipeline.Document) bool { return d.Name == name })]
	actual := strings.Join(strings.Fields(pdftest.Read(t, pipelinetest.EncodePDF(t, document)).ExtractText(0)), " ")
	for _, expected := range expectedTexts {
		if !strings.Contains(actual, expected) {
			t.Errorf("%s lacks %q:\n%s", name, expected, actual)
		}
	}
}

func newSpellGame() pipelinetest.Files {
	return pipelinetest.Files{
		"game.toml": `
[game]
name = "Spells"
rulebook = "rules.md"
[values]
motto = "Burn bright"
secret = "Sequel plans"
[text]
keywords = "glossary"
[tables.glossary]
items = [{ name = "Flying", reminder = "Hard to block." }]
[components.cards]
items = "cards.csv"
front = "card"
[templates.card]
layers = [{ inset = 6, column = [
  { text = "{upper(name)}" },
  { text = "{type}", if = 'type == "Fire"' },
  { text = "{text}", reminders = true },
  { text = "Weight {cost / 2} :{symbol}:" },
  { text = "{motto}" },
  { text = "Never shown", if = "len(secret) > 99" },
] }]
[variants.harder]
components.cards.change.spark.text = "Lose it all."
`,
		"cards.csv": "name,type,cost,text,symbol,notes\nSpark,Fire,3,+{cost} damage. Flying,flame,Too strong\nWave,Water,2,=Draw :flame:,flame,\n",
		"rules.md":  "## Goal\n\nWin with\n{len(cards)} cards. See [the end](#the-end).\n<!-- Private remark -->\n\n@if false\nHidden rule.\n@end\n\n## The end\n\n- Stop.\n\n| Round | Gold |\n|---|---|\n@if true\n| Last | 3 |\n@end\n\n@glossary\n",
	}
}

var spellTranslations = map[string]string{
	"Spells": "Sorts", "Burn bright": "Brille fort", "Flying": "Vol", "Hard to block.": "Dur à bloquer.", "Cards": "Cartes",
	"Spark": "Étincelle", "Wave": "Vague", "Fire": "Feu", "+{cost} damage. Flying": "+{cost} dégâts. Vol", "=Draw :flame:": "=Piochez :flame:",
	"Weight {cost / 2} :{symbol}:": "Poids {cost/2} :{symbol}:", "Lose it all.": "Perdez tout.", "Goal": "But", "The end": "La fin", "Stop.": "Arrêtez.",
	"Win with {len(cards)} cards. See [the end](#the-end).": "Gagnez avec {len(cards)} cartes. Voir [la fin](#the-end).",
	"Round": "Manche", "Gold": "Or | argent", "Last": "Dernière",
}

func TestSheetListsExactlyThePrintedStrings(t *testing.T) {
	var actual []string
	for _, row := range listGameRows(updateSheet(t, newSpellGame(), "fr")) {
		actual = append(actual, row.Source)
	}
	slices.Sort(actual)
	if expected := slices.Sorted(maps.Keys(spellTranslations)); !slices.Equal(slices.Compact(actual), expected) {
		t.Errorf("sources:\n%q\nexpected:\n%q", actual, expected)
	}
}

func TestBuildTranslatesTextButNotLogic(t *testing.T) {
	files := newSpellGame()
	fillSheet(t, files, "fr", spellTranslations)
	result := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), french)
	assertDocumentContains(t, result, "kit.pdf", "ÉTINCELLE", "Feu", "+3 dégâts. Vol (Dur à bloquer.)", "Poids 1,5", "Brille fort", "=Piochez")
	assertDocumentContains(t, result, "rulebook.pdf", "Sorts", "Gagnez avec 2 cartes.", "Arrêtez.", "Or | argent", "Dur à bloquer.")
	assertDocumentContains(t, result, "guide.pdf", "Dans ce kit", "2 cartes", "A4, 1 feuille.")
	if result.Pieces[0].ID != "spark" || result.Game.Language() != "fr" {
		t.Errorf("ID = %q, language = %q", result.Pieces[0].ID, result.Game.Language())
	}
	combined := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{Variant: variant.SetLanguage("harder", "fr")})
	assertDocumentContains(t, combined, "kit.pdf", "Perdez tout.")
	if name := variant.FormatFileName(combined.Game.Variant); name != "harder+fr" {
		t.Errorf("file name = %q", name)
	}
}

func TestBuiltInDesignTranslatesLabels(t *testing.T) {
	files := pipelinetest.Files{"game.toml": "[game]\nname = \"G\"\n[components.cards]\nitems = [{ name = \"Sword\", type = \"Weapon\", attack = 2, text = \"Hit.\" }]"}
	fillSheet(t, files, "fr", map[string]string{"G": "J", "Cards": "Cartes", "Sword": "Épée", "Weapon": "Arme", "Attack": "Attaque", "Hit.": "Frappez."})
	assertDocumentContains(t, pipelinetest.CheckWithoutDiagnostics(t, files.FS(), french), "kit.pdf", "Épée", "ARME", "ATTAQUE", "Frappez.")
}

func TestOutdatedStringPrintsSourceUntilRevised(t *testing.T) {
	files := newSpellGame()
	fillSheet(t, files, "fr", spellTranslations)
	files["cards.csv"] = strings.Replace(files["cards.csv"], "=Draw", "=Discard", 1)
	files["rules.md"] = "New paragraph.\n\n" + strings.Replace(files["rules.md"], "Win with", "Lose with", 1)
	statuses := map[string]string{}
	for _, row := range listGameRows(updateSheet(t, files, "fr")) {
		statuses[strings.Fields(row.Source)[0]] = row.Status
	}
	for word, expected := range map[string]string{"=Discard": "outdated", "=Draw": "gone", "New": "new", "Win": "gone", "Goal": ""} {
		if statuses[word] != expected {
			t.Errorf("status of %q = %q, expected %q", word, statuses[word], expected)
		}
	}
	result := pipelinetest.CheckGame(t, files.FS(), french)
	assertDocumentContains(t, result, "kit.pdf", "=Discard")
	if all := result.Diagnostics.All(); len(all) != 1 || all[0].Severity != diag.Warning || !strings.Contains(all[0].Message, "3 strings") {
		t.Errorf("expected one warning for 3 strings:\n%s", pipelinetest.FormatDiagnostics(result))
	}
	fillSheet(t, files, "fr", map[string]string{"=Discard :flame:": "=Défaussez"})
	result = pipelinetest.CheckGame(t, files.FS(), french)
	assertDocumentContains(t, result, "kit.pdf", "=Défaussez")
	if actual := pipelinetest.FormatDiagnostics(result); !strings.Contains(actual, "drops :flame:") {
		t.Errorf("expected a warning for the dropped icon:\n%s", actual)
	}
}

func TestFormulaLikeCellsAreEscaped(t *testing.T) {
	for _, text := range []string{"=A1", "+1 gold", "-1 gold", "@home", "'=quoted", "'Tis", "TRUE", "May 5", "1e5"} {
		encoded := string((&translation.Sheet{Rows: []translation.Row{{Key: "k", Source: text, Translation: text}}}).Encode())
		records, _ := csv.NewReader(strings.NewReader(encoded)).ReadAll()
		sheet, _ := translation.Parse(&diag.Source{Text: encoded})
		if records[1][1][0] != '\'' || sheet.Rows[0].Source != text || sheet.Rows[0].Translation != text {
			t.Errorf("%q is written as %q and read as %q", text, records[1][1], sheet.Rows[0].Source)
		}
	}
}

func TestTranslationByVariantStillBuilds(t *testing.T) {
	files := pipelinetest.NewGame(`
[game]
name = "Spells"
[values]
french = false
[components.cards]
items = [{ name = "Spark", name_fr = "Étincelle" }]
front = "card"
[templates.card]
layers = [{ text = "{french ? name_fr : name}", inset = 6 }]
[variants.french]
values.french = true
`)
	assertDocumentContains(t, pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{Variant: "french"}), "kit.pdf", "Étincelle")
}

func TestVendorExportRequiresEveryTranslation(t *testing.T) {
	files := newSpellGame()
	updateSheet(t, files, "fr")
	if !pipelinetest.CheckExport(t, "makeplayingcards", files, french, nil).Diagnostics.HasErrors() {
		t.Error("expected an error for the missing translations")
	}
	fillSheet(t, files, "fr", spellTranslations)
	if result := pipelinetest.CheckExport(t, "makeplayingcards", files, french, nil).Result; strings.Contains(pipelinetest.FormatDiagnostics(result), "translation") {
		t.Errorf("expected no diagnostic about translations:\n%s", pipelinetest.FormatDiagnostics(result))
	}
}
