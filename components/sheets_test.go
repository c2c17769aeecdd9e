package components_test

import (
	"strings"
	"testing"

	"punchboard/components/validate"
	"punchboard/internal/diag"
)

func TestCommonCellFormatsAreParsed(t *testing.T) {
	const each = "[[checks]]\neach = 'c'\nthat = "
	for _, c := range []struct{ toml, csv, expected string }{
		{each + "'count == 2'", "name,Count\nA,x2\nB,2x\nC,× 2\nD,2.0\n", ""},
		{"", "name,count\nA,x\n", `invalid copy count "x"`},
		{each + `'item.if + item["in"] + max + len([len]) == 7 and game == "A"'`, "name,if,in,max,len,game\nA,1,2,3,4,A\n", ""},
		{each + "'if > 0'", "name,if\nA,1\n", "this expression"},
		{"fields.x.list = true\n" + each + "'x == [1, 2] and w == 1.2'", "name;x;w\nA;1,2;1,2\n", ""},
		{each + "'x == 1000'", "name,x\nA,\"1,000\"\n", `"1,000" could mean 1000 or 1`},
		{each + "'x * 2 == 1'", "name,x\nA,50%\n", `"50%" is not a number`},
		{"fields.x.ref = 'c'\n" + each + "'x.id == \"big-crab\"'", "name,x\nBig Crab, BIG crab \nB,big  crab\nC,Big\u00a0Crab\nD,Big-Crab\n", ""},
		{each + "'x == \"Épée\"'", "name,x\nA,E\u0301pe\u0301e\n", ""},
		{each + "'len(x) > 0'", "name,x\nA,{tap}: add {2}\n", `a brace that should print is written \{`},
		{"", "name,cost\n", "c.csv:1:1: warning: this sheet has a row of headers and no items"},
	} {
		if _, actual := loadGame("", sheetGame+c.toml, "c.csv", c.csv); !strings.Contains(actual, c.expected) || c.expected == "" && actual != "" {
			t.Errorf("%q\nactual   %s\nexpected %s", c.csv, actual, c.expected)
		}
	}
}

func TestMissingHeaderRowIsReported(t *testing.T) {
	for _, c := range []struct {
		toml, header   string
		expectsWarning bool
	}{{"", "Apple", true}, {"", "Word", false}, {"[[checks]]\neach = 'c'\nthat = 'clue'", "Clue", false}} {
		var diagnostics diag.List
		g := loadValidGame(t, "", sheetGame+c.toml, "c.csv", c.header+"\nPear\nPlum\n")
		g.ReportUnused(&diagnostics, validate.Run(g, &diagnostics))
		if reported := diagnostics.All(); len(reported) > 0 != c.expectsWarning {
			t.Errorf("%s: %v", c.header, reported)
		}
	}
}
