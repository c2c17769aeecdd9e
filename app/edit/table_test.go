package edit

import (
	"fmt"
	"strings"
	"testing"

	"punchboard/internal/diag"
)

const cardsTOML = "[components.cards]\nitems = 'cards.csv'\n"

func TestCSVEditsChangeOnlyTheirBytes(t *testing.T) {
	const sheet = "\ufeffMy deck\r\nname; cost;text\r\n\"Owl\"; 1;\"a\nb\"\r\n\r\nFox; 2;x"
	for _, c := range []struct{ before, operation, expected string }{
		{sheet, `"setCells","cells":[{"row":0,"column":0,"text":"Bat"},{"row":2,"column":1,"text":"1;2"}]`, "\ufeffMy deck\r\nname; cost;text\r\n\"Bat\"; 1;\"a\nb\"\r\n\r\nFox; \"1;2\";x"},
		{sheet, `"deleteRows","indexes":[0]`, "\ufeffMy deck\r\nname; cost;text\r\n\r\nFox; 2;x"},
		{sheet, `"reorderRows","indexes":[1,0,2]`, "\ufeffMy deck\r\nname; cost;text\r\n\r\n\"Owl\"; 1;\"a\nb\"\r\nFox; 2;x"},
		{"name\tcost\nOwl\t1\n", `"paste","row":0,"column":0,"text":"Bat\t2\r\n\"a\nb\"\t3\r\n"`, "name\tcost\nBat\t2\n\"a\nb\"\t3\n"},
		{"sep=|\nname|cost\nOwl|1\n", `"insertRows","row":1,"rows":[[],["Fox"]]`, "sep=|\nname|cost\nOwl|1\n|\nFox|\n"},
		{"name\nOwl\nRun, hide\nFox\n", `"addColumn","text":"cost"`, "name,cost\nOwl,\n\"Run, hide\",\nFox,\n"},
	} {
		game := newTestGame(t, map[string]string{"game.toml": cardsTOML, "cards.csv": c.before})
		err := game.applyJSON(`{"table":"cards","type":` + c.operation + `}`)
		if actual := game.readFiles()["cards.csv"]; err != nil || actual != c.expected {
			t.Errorf("%s:\nactual   %q, %v\nexpected %q", c.operation, actual, err, c.expected)
		}
	}
}

func TestInlineItemsKeepTheirTypes(t *testing.T) {
	game := newTestGame(t, map[string]string{"game.toml": "[tables.t]\nitems = ['Owl', { name = 'Fox', cost = 1, tags = ['a'] }]\n"})
	assertNoError(t, game.applyJSON(`{"type":"paste","table":"t","row":0,"column":1,"rows":[["2"],["007","[\"b\"]"]]}`))
	if actual, expected := game.readFiles()["game.toml"], "[tables.t]\nitems = [{ name = 'Owl', cost = 2 }, { name = 'Fox', cost = \"007\", tags = ['b'] }]\n"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestGridHasItemIDsAndDiagnosticsByCell(t *testing.T) {
	game := newTestGame(t, map[string]string{
		"game.toml": cardsTOML + "[tables.t]\nitems = [{ name = 'A' }, { name = 'B', x = 1 }]\n",
		"cards.csv": "name,text,count\nOwl,\"a\nü\",1\n,,\nRed Fox,b,2\n",
	})
	diagnostics := []diag.Record{{File: "cards.csv", Line: 3, Column: 4}, {File: "game.toml", Line: 4, Column: 44}}
	for name, expected := range map[string]string{"cards": "owl  red-fox 0:2", "t": "a b 1:1"} {
		grid, err := game.ReadGrid(name, diagnostics)
		assertNoError(t, err)
		var actual []string
		for _, row := range grid.Rows {
			actual = append(actual, row.ID)
		}
		for _, diagnostic := range grid.Diagnostics {
			actual = append(actual, fmt.Sprintf("%d:%d", diagnostic.Row, diagnostic.Column))
		}
		if strings.Join(actual, " ") != expected {
			t.Errorf("%s: actual %q, expected %q", name, actual, expected)
		}
	}
}

func TestPulledSheetIsReadOnly(t *testing.T) {
	game := newTestGame(t, map[string]string{"game.toml": cardsTOML + "url = 'https://sheets.invalid/a.csv'\n", "cards.csv": "name\nOwl\n"})
	err := assertErrorCode(t, game.applyJSON(`{"type":"deleteRows","table":"cards","indexes":[0]}`), CodeReadOnly)
	if reason := game.readGrid("cards").ReadOnlyReason; reason != err.Message || !strings.Contains(reason, "pull") {
		t.Errorf("reason = %q", reason)
	}
}

func BenchmarkTableOf10000Rows(b *testing.B) {
	sheet := "name,cost,text\n"
	for i := range 10_000 {
		sheet += fmt.Sprintf("Card %d,%d,\"Draw two, then discard one.\"\n", i, i%7)
	}
	game := newTestGame(b, map[string]string{"game.toml": cardsTOML, "cards.csv": sheet})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			game.readGrid("cards")
		}
	})
	b.Run("set", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			assertNoError(b, game.applyJSON(fmt.Sprintf(`{"type":"paste","table":"cards","row":5000,"column":1,"text":"%d"}`, i)))
		}
	})
}
