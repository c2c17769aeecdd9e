package components_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components"
	"punchboard/components/validate"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// loadGame loads toml as game.toml, with extraFiles as name, content pairs. It returns one line per diagnostic.
func loadGame(variant, toml string, extraFiles ...string) (*components.Game, string) {
	files := fstest.MapFS{"game.toml": {Data: []byte(toml)}}
	for i := 0; i < len(extraFiles); i += 2 {
		files[extraFiles[i]] = &fstest.MapFile{Data: []byte(extraFiles[i+1])}
	}
	diagnostics := &diag.List{}
	g := components.Load(gamefs.New(files, "."), variant, diagnostics)
	if g != nil {
		validate.Run(g, diagnostics)
	}
	var lines []string
	for _, diagnostic := range diagnostics.All() {
		if lines = append(lines, diagnostic.Error()); diagnostic.Hint != "" {
			lines[len(lines)-1] += " [" + diagnostic.Hint + "]"
		}
	}
	return g, strings.Join(lines, "\n")
}

func loadValidGame(t *testing.T, variant, toml string, extraFiles ...string) *components.Game {
	t.Helper()
	g, messages := loadGame(variant, toml, extraFiles...)
	if messages != "" {
		t.Fatal(messages)
	}
	return g
}

// formatRows formats each item as id×count, followed by the values of fields.
func formatRows(c *components.Collection, fields ...string) string {
	var formattedRows []string
	for _, item := range c.Items {
		row := fmt.Sprintf("%s×%d", item.ID, item.Count)
		for _, field := range fields {
			row += "|" + item.GetField(field).Text()
		}
		formattedRows = append(formattedRows, row)
	}
	return strings.Join(formattedRows, " ")
}

const sheetGame = "[components.c]\nitems = \"c.csv\"\n"

func TestItems(t *testing.T) {
	for name, test := range map[string]struct {
		settings, csv, expected string
		fields                  []string
	}{
		"counts":             {"", "name,Qty\nA,2\nB,0\nC,\n", "a×2|2 b×0|0 c×1|1", []string{"count"}},
		"another count":      {`count_column = "N"`, "name,N,count\nA,2,7\n", "a×2|7", []string{"count"}},
		"no count":           {"count_column = false", "name,count\nA,7\n", "a×1|7", []string{"count"}},
		"default count":      {`count = "{1 + 2}"`, "name,count\nA,\nB,1\n", "a×3 b×1", nil},
		"shared names":       {"", "name\nCrab\ncrab\nCrab 2\nCRAB!\n", "crab×1 crab-3×1 crab-2×1 crab-4×1", nil},
		"first text column":  {"", "cost,Creature\n1,**Big** Señor's Crab\n", "big-señors-crab×1", nil},
		"numbers alone":      {"", "value,count\n1,2\n5,1\n", "1×2 5×1", nil},
		"typed ids":          {"", "ID,name\nX1,A\n,B\n", "X1×1|X1 b×1|b", []string{"id"}},
		"as typed":           {"", "name,Victory Points,1-action\nA,+1,007\n", "a×1|+1|007", []string{"victory_points", "1-action"}},
		"near headers":       {"", "name,HP+,HP\nA,1,2\n", "a×1|2|1", []string{"hp", "HP+"}},
		"braces in cells":    {"", "name,hit,text\nA,3,Deal {hit * 2} for {2}\n", "a×1|Deal 6 for {2}", []string{"text"}},
		"braces nobody uses": {"", "name,note\nA,{see page two}\n", "a×1", nil},
		"computed": {"fields.b.value = 'a * 2'\nfields.c.value = 'b + 1'\nfields.a.default = 5", "name,a,b\nA,1,\nB,,\nC,1,9\n",
			"a×1|2|3 b×1|10|11 c×1|9|10", []string{"b", "c"}},
		"chained references": {"fields.depth.value = 'parent ? parent.depth + 1 : 0'\nfields.parent.ref = 'c'", "name,parent\nA,b\nB,C\nC,\n",
			"a×1|2|b b×1|1|C c×1|0|", []string{"depth", "parent"}},
		"lists": {"fields.l.list = true\nfields.n.value = 'len(l) * 10 + sum(l)'", "name,l\nA,\"1,2\"\nB,3\nC,\n", "a×1|23 b×1|13 c×1|0", []string{"n"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := loadValidGame(t, "", sheetGame+test.settings, "c.csv", test.csv)
			if actual := formatRows(g.GetCollection("c"), test.fields...); actual != test.expected {
				t.Errorf("actual   %s\nexpected %s", actual, test.expected)
			}
		})
	}
}

func TestGenerate(t *testing.T) {
	g := loadValidGame(t, "", `
[components.tiles]
generate = { terrain = "terrains", walls = "-1..0" }
fields.count.value = "terrain.tiles[walls]"
[tables.terrains]
items = [{ name = "Red Desert", tiles = [6, 5] }, { id = "g", name = "Grass", tiles = [4, 0] }]`)
	expected := "red-desert-minus-1×5|Red Desert red-desert-0×6|Red Desert g-minus-1×0|Grass g-0×4|Grass"
	if actual := formatRows(g.GetCollection("tiles"), "terrain"); actual != expected {
		t.Errorf("got %s", actual)
	}
}

func TestVariantsKeepIDs(t *testing.T) {
	const toml = sheetGame + `
[values]
a = 1
b = "{a + 1}"
[components.gone]
[variants.v]
values.a = 5
components.c.change.crab-2 = { Name = "Krabbe", count = "{b}" }
components.c.add = [{ name = "Eel", cost = 4 }]
remove = ["components.c.crab", "components.gone"]`
	g := loadValidGame(t, "v", toml, "c.csv", "id,name,cost\ncrab,Crab,1\ncrab-2,Crab,2\n")
	if actual := formatRows(g.GetCollection("c"), "name", "cost"); actual != "crab-2×6|Krabbe|2 eel×1|Eel|4" || len(g.Components) != 1 {
		t.Errorf("got %s, and %d components", actual, len(g.Components))
	}
}

func TestIncludesAreMerged(t *testing.T) {
	g, messages := loadGame("", "include = ['a.toml', 'b.toml']\nvalues.x = 1\n[[checks]]\nthat = 'x == y'",
		"a.toml", "include = './b.toml'\nvalues.y = 2", "b.toml", "[[checks]]\nthat = 'y == 3'\n[components.c]")
	expected := "b.toml:2:8: error: the check y == 3 fails: y is 2\ngame.toml:4:8: error: the check x == y fails: x is 1, and y is 2"
	if messages != expected || formatRows(g.GetCollection("c")) != "c×1" {
		t.Errorf("got:\n%s", messages)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sheetGame+"fields.a = { ref = 'c', list = true, mutual = true }\n[variants.v]\nremove = 'components.c.a'", "name,a\nA,B\nB,A\n")
	f.Add("[components.b]\nmap = 'ab'\ncell = 9\nlegend = { a = 'x', b = { k = 1 } }\n[[checks]]\neach = 'b'\nthat = 'k'\n[variants.v]", "")
	f.Add("[dice.d]\nfaces = [1, '']\nresult = 'max(rolls)'\n[tables.t]\ngenerate.x = '1..3'\n[variants.v.tables.t]\nadd = ['a']", "")
	f.Fuzz(func(t *testing.T, toml, csv string) {
		for _, variant := range []string{"", "v"} {
			if g, messages := loadGame(variant, toml, "c.csv", csv); g == nil && messages == "" {
				t.Fatal("no game and no diagnostic")
			}
		}
	})
}
