package components_test

import (
	"strings"
	"testing"

	"punchboard/internal/diag"
)

// A sheetCase loads c.csv, in which "/" at a space stands for a line break.
type sheetCase struct{ settings, csv, expectedRows, expectedDiagnostic string }

func assertSheets(t *testing.T, cases []sheetCase) {
	t.Helper()
	for _, c := range cases {
		game, actual := loadGame("", sheetGame+c.settings, "c.csv", strings.ReplaceAll(c.csv, " / ", "\n"))
		if !strings.Contains(actual, "error:") {
			var diagnostics diag.List
			game.ReportUnused(&diagnostics)
			for _, d := range diagnostics.All() {
				actual += d.Error()
			}
			if actualRows := formatRows(game.GetCollection("c")); actualRows != c.expectedRows {
				t.Errorf("%s: rows are %s, expected %s", c.csv, actualRows, c.expectedRows)
			}
		}
		if !strings.Contains(actual, c.expectedDiagnostic) || c.expectedDiagnostic == "" && actual != "" {
			t.Errorf("%s\nactual   %s\nexpected %s", c.csv, actual, c.expectedDiagnostic)
		}
	}
}

func TestHeaderKeys(t *testing.T) {
	const scouts = "Scout,, / Scout,, / Brawl,Melee,Strong / Brawl,Ranged,Weak / Sneak,Melee,Weak"
	assertSheets(t, []sheetCase{
		{"", scouts, "brawl×1 sneak×1", `row 3 ("Brawl", "Melee", "Strong") is taken as the header and is not printed, but looks like an item: cell B3 recurs in its column; rows 1 to 2 (from "Scout")`},
		{"columns = ['name', 'range', 'power']", scouts, "scout×1 scout-2×1 brawl×1 brawl-2×1 sneak×1", ""},
		{"", "Fox,Takes a coin / Owl,Draws", "owl×1", `row 1 ("Fox", "Takes a coin") is taken as the header`},
		{"", "Fox,Red / Owl,Blue", "owl×1", `row 1 ("Fox", "Red") is taken as the header`},
		{"fields.tint.required = true", "Beast,Tint / Owl,Blue", "owl×1", ""},
		{"header_row = 1", "Beast,Tint / Owl,Blue", "owl×1", ""},
		{"", "Fox,2, / name,cost,text / Owl,1,Draws", "owl×1", `row 1 ("Fox", "2") is skipped`},
		{"header_row = 3", "name;x;y;z /  / Beast;1;2 / Owl;3;4", "owl×1", ""},
		{"header_row = 1\ncolumns = ['name', '', 'count']", "a,b,c / Owl,x,2", "owl×2", ""},
		{"columns = ['name', 'count']", ",Fox,2 / ,Owl,3", "fox×2 owl×3", ""},
		{"columns = ['text']", "Sun, sea / Rain", "sun-sea×1 rain×1", ""},
		{"columns = ['name', 'count']", "Fox,2,x / Owl,3,y", "", "error: this row has 3 cells"},
		{"header_row = 2", "name /  / Owl", "", "error: header_row = 2, but row 2 of the sheet is empty"},
		{"header_row = 0", "name / Owl", "", "error: header_row must be a whole number from 1"},
		{"columns = []", "name / Owl", "", "error: columns must name"},
	})
}

func TestCountColumnIsInferred(t *testing.T) {
	assertSheets(t, []sheetCase{
		{"", "Name,# of cards / Fox,3", "fox×3", ""},
		{"", "Name;Anzahl / Fox;x3 / Owl;", "fox×3 owl×1", ""},
		{"", "Name,Count,Number of cards / Fox,2,3", "fox×2", ""},
		{"count_column = false", "Name,# of cards / Fox,3", "fox×1", ""},
		{"", "Name,# / Fox,1 / Owl,2", "fox×1 owl×1", ""},
		{"", "Name,Amount / Fox,3", "fox×1", `column "Amount" may be the number of copies`},
		{"", "Name,# of cards / Fox,3 / Owl,many", "fox×1 owl×1", `column "# of cards" may be the number of copies`},
	})
}

func TestInvalidColumnIsErrorOnlyWhereRead(t *testing.T) {
	const check = "[[checks]]\nthat = 'sum(c, .cost) > 0'"
	assertSheets(t, []sheetCase{
		{"", "name,cost / A,#N/A / B,#REF!", "a×1 b×1", "c.csv:2:3: warning: this cell's formula gives the error #N/A (and 1 more in this column)"},
		{check, "name,cost / A,#N/A / B,1", "", "c.csv:2:3: error: this cell's formula gives the error #N/A"},
		{"", "name,count / A,#REF!", "", "error: this cell's formula gives the error #REF!"},
		{"", "name,cost / #REF!,1", "", "error: this cell's formula gives the error #REF!"},
		{check, "name,cost,note,Note / A,1,x,y", "a×1", `warning: columns C and D both have the header "Note", so the second is read as "Note 2"`},
		{check, "name,cost,Cost / A,1,2", "", `error: columns B and C both have the header "cost"`},
		{"", "name,count,count / A,1,2", "", `error: columns B and C both have the header "count"`},
		{check, "name,cost,#REF!,#REF! / A,1,x,y", "a×1", "warning: this cell's formula gives the error #REF!"},
	})
}

func TestVariantSheetIsComparedWithBase(t *testing.T) {
	const base, variant = "name,cost,_note\nFox,1,x\nOwl,2,y\nElk,3,z", "[variants.v]\ncomponents.c.items = 'v.csv'\n"
	for _, c := range []struct{ settings, csv, expected string }{
		{"", "name\nFox\nElk", `lacks columns of c.csv: "cost"`},
		{"", "name\nFox\nElk", `lacks items of c.csv: "Owl"`},
		{"", "name,cost\nFox,1\nElk,3\nBat,4", `lacks or renames items of c.csv: "Owl"`},
		{"", "name,cost\nRenard,1\nHibou,2", "has 2 rows, but c.csv has 3"},
		{"", "Cost,Name\n1,Renard\n2,Hibou\n3,Élan", ""},
		{"", "name,cost\nFox,1\nOwl,2\nElk,3\nBat,4", ""},
		{"remove = ['components.c']", "word\nSun", ""},
	} {
		if _, actual := loadGame("v", sheetGame+variant+c.settings, "c.csv", base, "v.csv", c.csv); !strings.Contains(actual, c.expected) || c.expected == "" && actual != "" {
			t.Errorf("%q\nactual   %s\nexpected %s", c.csv, actual, c.expected)
		}
	}
}

func TestVariantWarnsOfOrderDependentID(t *testing.T) {
	const sheet = "id,name,cost\n,Goblin,1\n,Goblin,2\n,Fox,3\nred,Imp,4\nblue,Imp,5"
	for edit, expected := range map[string]bool{
		"components.c.change.goblin-2.cost = 9": true, "components.c.change.goblin.cost = 9": true, "remove = ['components.c.goblin-2']": true,
		"components.c.change.Imp.cost = 9": true, "components.c.change.blue.cost = 9": false, "components.c.change.Fox.cost = 9": false,
	} {
		if _, actual := loadGame("v", sheetGame+"[variants.v]\n"+edit, "c.csv", sheet); strings.Contains(actual, "depends on row order") != expected || !expected && actual != "" {
			t.Errorf("%s: %s", edit, actual)
		}
	}
}
