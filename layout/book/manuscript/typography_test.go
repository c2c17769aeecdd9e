package manuscript_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

func TestRulebookSharesTheMarkupAndGlossaryOfCards(t *testing.T) {
	files := pipelinetest.NewGame(`
game = { rulebook = "rules.md", language = "de" }
rulebook = { smart_quotes = true, align = "justify" }
styles.loud = { uppercase = true }
text.keywords = "glossary"
tables.glossary.items = [{ name = "Zorn", reminder = "Zweiter Eintrag." }, { name = "Ätzen", style = "loud", reminder = "Erster <b>Eintrag</b>." }]
components.cards.items = ["Eule"]
`)
	files["rules.md"] = "Sag \"ja\", <loud>sehr *laut*</loud> ätzen.\n\n`<b>a</b>` \\<b>b</b> &lt;b>c</b> <div>d</div>\n\n@glossary\n"
	var actual string
	for _, document := range pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{}).Documents() {
		actual += strings.Join(strings.Fields(pdftest.Read(t, pipelinetest.EncodePDF(t, document)).ExtractText(0)), " ")
	}
	for _, expected := range []string{"Sag „ja“, SEHR LAUT ÄTZEN.", "<b>a</b> <b>b</b> <b>c</b> <div>d</div>", "ÄTZEN Erster Eintrag. Zorn Zweiter Eintrag."} {
		if !strings.Contains(actual, expected) {
			t.Errorf("the documents read %q, expected %q", actual, expected)
		}
	}
}
