package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

const domeIcon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 9L5 0L9 9z"/></svg>`

// layOutCells prints template on each row of sheet, with settings added to the component.
func layOutCells(t *testing.T, settings, template, sheet string) *pipeline.Result {
	t.Helper()
	return pipelinetest.CheckGame(t, pipelinetest.Files{
		"game.toml": "[game]\nname = 'Cells'\n[templates.card]\nlayers = [{ text = '" + template + "', inset = 5 }]\n" +
			"[components.cards]\nitems = 'cards.csv'\nfront = 'card'\n" + settings,
		"cards.csv":         sheet,
		"icons/My Dome.svg": domeIcon,
	}.FS(), pipeline.Options{})
}

// formatRuns gives the text of nodes, with [icon] for each node that is not text.
func formatRuns(nodes []scene.Node) string {
	var result strings.Builder
	for _, node := range nodes {
		switch node := node.(type) {
		case *scene.Text:
			result.WriteString(node.Source)
		case *scene.Group:
			result.WriteString(formatRuns(node.Children))
		default:
			result.WriteString("[icon]")
		}
	}
	return result.String()
}

func TestCellsPrintVerbatim(t *testing.T) {
	for _, c := range []struct{ settings, template, sheet, expected string }{
		{"", "{cost} {text}", "Name,Cost,Text\nElk,{2}{G},Add {R}.\n", "{2}{G} Add {R}."},
		{"", "{text}", "name,text\nA,{2/3} {1-3} {+1/+1} {W/U} {2/G} {∞} {}\n", "{2/3} {1-3} {+1/+1} {W/U} {2/G} {∞} {}"},
		{"", "{text}", "name,R,text\nA,7,{R} {R/2} {2*3} {6 / 3}\n", "7 3.5 6 2"},
		{"", "{text}", "name,R,text\nA,7,{2} {r}\n", "{2} 7"},
		{"cell_expressions = false", "{text} {r}", "name,R,text\nA,7,Pay {2}{R}. {2/3} {tap}\n", "Pay {2}{R}. {2/3} {tap} 7"},
		{"cell_expressions = true", "{text}", "name,R,text\nA,7,Pay {2} {R}. {2/3}\n", "Pay {2} 7. {2/3}"},
		{"[values]\nhalf = '{1/2}'", "{half}", "name\nA\n", "0.5"},
		{"", "{text}", "name,text\nA,*/*+1\n", "*/*+1"},
		{"", `{replace(text, "Flying", "**Flying**")}`, "name,text\nA,**Flying: dodge** it\n", "Flying: dodge it"},
		{"", "{text}", "name,text\nA,Pay 2:My Dome::my dome: :not mine:\n", "Pay 2[icon][icon] :not mine:"},
		{"", "{text}", "name,text\nA,\\:My Dome:\n", ":My Dome:"},
	} {
		result := layOutCells(t, c.settings, c.template, c.sheet)
		if diagnostics := pipelinetest.FormatDiagnostics(result); diagnostics != "" {
			t.Errorf("%q: %s", c.sheet, diagnostics)
		} else if actual := formatRuns(result.Pieces[0].Front.Nodes); actual != c.expected {
			t.Errorf("%q prints %q, expected %q", c.sheet, actual, c.expected)
		}
	}
}

func TestCellMarkupDiagnostics(t *testing.T) {
	const translated = "{french ? text_fr : text}"
	for _, c := range []struct {
		settings, template, sheet string
		expected                  []string
	}{
		{"", "{text}", "name,R,text\nA,7,Pay {2}{R}. {2/3}\n", []string{"2:12: error: {R} is ambiguous"}},
		{"", "{text}", "name,R,cost,text\nA,7,{G},x\nB,7,1,Add {R}.\n", []string{"3:11: error: {R} is ambiguous"}},
		{"cell_expressions = true", "{text}", "name,text\nA,{G}\n", []string{`"G"`}},
		{"", "{text}", "name,text\nA,{tap} {flying} {1 +* x}\n", []string{`"tap"`, `"flying"`, "can't be read"}},
		{"", "{first} {second}", "name\nA\n", []string{`"first"`, `"second"`}},
		{"", "{name * 2} {text * 2}", "name,text\nA,B\n", []string{`"A"`, `"B"`}},
		{"[values]\nfrench = true", translated, "name,text,text_fr\nA,Draw,\nB,,\nC,Draw,Piochez\n", []string{`warning: column "text_fr" is blank`}},
		{"[values]\nfrench = false", translated, "name,text,text_fr\nA,Draw,\nB,,Piochez\n", nil},
		{"[values]\nfrench = true", "{french ? (text_fr ?? text) : text}", "name,text,text_fr\nA,Draw,\n", nil},
		{"", "{elite ? bonus : text}", "name,elite,bonus,text\nA,yes,,Draw\n", nil},
	} {
		actual := pipelinetest.FormatDiagnostics(layOutCells(t, c.settings, c.template, c.sheet))
		lines := strings.FieldsFunc(actual, func(r rune) bool { return r == '\n' })
		if len(lines) != len(c.expected) {
			t.Errorf("%q: expected %q, actual:\n%s", c.sheet, c.expected, actual)
			continue
		}
		for i, expected := range c.expected {
			if !strings.Contains(lines[i], expected) {
				t.Errorf("%q: expected %q in %s", c.sheet, expected, lines[i])
			}
		}
	}
}

func TestRulebookPrintsVariablesAndNamedIcons(t *testing.T) {
	result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.Files{
		"game.toml":         "[game]\nname = 'Cells'\nrulebook = 'rules.md'\n[components.cards]\nitems = ['A']\n",
		"rules.md":          "Power */*+1 or */* near :My Dome: is *red*/*blue*.\n",
		"icons/My Dome.svg": domeIcon,
	}.FS(), pipeline.Options{})
	const expected = "Power */*+1 or */* near [icon] is red/blue."
	if actual := formatRuns(result.RulebookPages[0].Nodes); !strings.Contains(actual, expected) {
		t.Errorf("the page reads %q, expected %q", actual, expected)
	}
}
