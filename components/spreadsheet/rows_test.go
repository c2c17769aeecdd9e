package spreadsheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// summarizeRows returns each item's first cell, then each diagnostic's line and opening words.
func summarizeRows(data string, r Request) string {
	table, diagnostics := readTestTable(data, r)
	var parts []string
	if table != nil {
		for _, cells := range table.Rows {
			parts = append(parts, cells[0].Text)
		}
	}
	for _, d := range diagnostics {
		parts = append(parts, fmt.Sprintf("[%d %s]", d.Position().Line, strings.Join(strings.Fields(strings.TrimPrefix(d.Message, "this row "))[:2], " ")))
	}
	return strings.Join(parts, " ")
}

func assertRows(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if actual := summarizeRows(strings.ReplaceAll(c[0], "/", "\n"), csvFile); actual != c[1] {
			t.Errorf("%s\nactual   %s\nexpected %s", c[0], actual, c[1])
		}
	}
}

func TestTotalRowsAreSkipped(t *testing.T) {
	const deck = "name,cost,count/A,1,2/B,2,3/"
	assertRows(t, [][2]string{
		{deck + ",,5", "A B [4 adds up]"},
		{deck + ",3,5", "A B [4 adds up]"},
		{deck + "/,1.5,5", "A B [5 adds up]"},
		{deck + "Total cards,,5", "A B [4 adds up]"},
		{deck + "Deck size,,5", "A B [4 adds up]"},
		{deck + "Σύνολο,,5", "A B [4 adds up]"},
		{deck + ",Total:,5", "A B [4 adds up]"},
		{deck + "Gesamt,3,5", "A B [4 adds up]"},
		{deck + "Subtotal,,5/Total,,5", "A B [4 adds up] [5 adds up]"},
		{deck + "Subtotal,,5/C,1,4/Subtotal,,4/Total,,9", "A B C [4 adds up] [6 adds up] [7 adds up]"},
		{deck + "Feuer,,5/C,1,1/D,1,2/Eis,,3/Alle,,8", "A B C D [4 adds up] [7 adds up] [8 adds up]"},
		{deck + ",,5/C,1,4/D,1,2", "A B C D [4 adds up]"},
		{deck + "Total,,5/Mittel,1.5,", "A B [4 adds up] [5 adds up]"},
		{deck + "Wild,,5/C,1,1/,,11", "A B Wild C [4 may be] [6 adds up]"},
		{"name,cost,count/,,5/A,1,2/B,2,3", "A B [2 adds up]"},
		{"name,count,done/A,2,TRUE/B,3,FALSE/,5,FALSE", "A B [4 adds up]"},
		{"name;price/A;1,50 €/B;2,25 €/;3,75 €", "A B [4 adds up]"},
		{"name,cost,count/A,1,/B,2,3/C,2,2/,,6", "A B C [5 adds up]"},
		{"name,cost,text,count/A,1,x,4/B,,y,3/C,2,,5/Pack,,,12", "A B C [5 adds up]"},
		{"name,count/A,4/B,3/C,5//Deck,12", "A B C [6 adds up]"},
		{"name,count/A,x2/B,x3/,5", "A B [4 adds up]"},
		{"name,text/A,x/B,y/C,z/,3", "A B C [5 adds up]"},
		{"name,gold,count/A,4,2/B,7,3/C,2,6/Alle,13,11", "A B C [5 adds up]"},
	})
}

func TestItemRowsAreNotClassifiedAsTotals(t *testing.T) {
	assertRows(t, [][2]string{
		{"name,cost,count/A,1,2/B,2,3/C,3,5", "A B C"},
		{"name,count/A,1/B,1/C,1/D,1/Copper,4", "A B C D Copper"},
		{"name,cost,text/A,1,Draw/B,2,Steal/Giant,3,", "A B Giant"},
		{"name,cost/A,1/B,2/Total War,3", "A B Total War"},
		{"name,cost,text/A,1,x/B,2,y/Total,3,Add up your coins", "A B Total"},
		{"name,cost,count/A,1,2/B,2,3/Wild,,4", "A B Wild"},
		{"name,cost,count/A,1,1/B,2,1/Wild,,2/C,1,1", "A B Wild C"},
		{"name,cost,count,text/A,2,2,x/B,1.5,1,y/Eel,,3,", "A B Eel"},
		{"value,count/1,1/2,2/3,3", "1 2 3"},
		{"name,value,count/Skip,,2/,1,1/,2,2/,3,3", "Skip   "},
		{"name,cost,count,text/A,1,2,x/B,2,3,y/Land,,5,Tap it", "A B Land"},
		{"name,count/A,4/B,4/C,4/Forest,12", "A B C Forest [5 may be]"},
		{"name,cost,count/A,1,2/B,2,3/Total,,6", "A B Total [4 may be]"},
	})
}

func TestFillerRows(t *testing.T) {
	assertRows(t, [][2]string{
		{"Name,Cost,Done/A,1,TRUE/,,FALSE", "A"},
		{"Done,Name,Art/WAHR,A,FALSCH/FALSCH,,FALSCH/FALSCH,,FALSCH", "WAHR"},
		{"Name,Cost,Done/A,1,TRUE/,,TRUE", "A [3 holds only]"},
		{"Name,Cost/True,1/False,/Maybe,2/Never,3/Always,1", "True False Maybe Never Always"},
		{"Name,Ratio/A,1/,#REF!/,#REF!", "A [3 holds only]"},
		{"Name,Cost/A,1/---,---/B,2", "A B [3 holds only]"},
		{"id,name,text/1,A,x/7,,/8,,", "1 7 8 [3 holds only]"},
		{"id,name,text/1,A,x/2,B,y/3,,/4,,", "1 2 [4 holds only]"},
		{"name,cost,text/A,1,x/-- Spells --,,/B,2,y", "A -- Spells -- B [3 may be]"},
		{"name,cost,text/A,1,x/Total: 5 cards,,", "A Total: 5 cards [3 may be]"},
		{"name,cost,done/A,1,yes/,,no", "A  [3 holds only]"},
		{"name,cost,count/A,1,2/B,2,3/,8,5", "A B  [4 holds only]"},
		{"round,early,late/1,,/2,,Storm/3,,", "1 2 3"},
		{"name,cost,text/A,1,x/Scout,,/B,2,y", "A Scout B"},
	})
}

func TestTotalsAreFoundByFormula(t *testing.T) {
	buildRow := func(name, formula string, value int) string {
		return fmt.Sprintf(`<row><c t="str"><v>%s</v></c><c>%s<v>%d</v></c></row>`, name, formula, value)
	}
	request := Request{File: "a.xlsx", Header: HeaderOptions{Row: 1, Columns: []string{"name", "count"}}}
	for formula, expected := range map[string]string{
		"SUM(B2:B3)": "A B [4 adds up]", "SUBTOTAL(109,Cards[count])": "A B [4 adds up]", "COUNTA($A$2:$A$3)": "A B [4 adds up]",
		"SUM([.B2:.B3])": "A B [4 adds up]", "60-SUM(B2:B3)": "A B C", "SUM(C4:D4)": "A B C", "SUM(Other!B2:B3)": "A B C",
		"SUM([$Other.B2:.B3])": "A B C", "B2+B3": "A B C",
	} {
		data := createXLSX(buildRow("A", "", 1)+buildRow("B", "", 2)+buildRow("C", "<f>"+formula+"</f>", 3), "")
		if actual := summarizeRows(data, request); actual != expected {
			t.Errorf("%s: actual %s, expected %s", formula, actual, expected)
		}
	}
}

func TestHiddenRowIsReadWithWarning(t *testing.T) {
	if actual := summarizeRows(createXLSX(`<row hidden="1"><c t="str"><v>A</v></c></row>`, ""), xlsxFile); actual != "A [2 is hidden]" {
		t.Error(actual)
	}
}

func TestSuggestColumns(t *testing.T) {
	for data, expected := range map[string][]string{
		"Scout,,\nScout,,\nBrawl,Melee,Strong\nBrawl,Ranged,Weak\nSneak,Melee,Weak": {"name", "text", "column_c"},
		"Fox,Takes a coin\nOwl,Draws":                     {"name", "text"},
		"Attack,Deal two damage\nDefend,Block":            {"name", "text"},
		"Fox,2,fox.png\nOwl,3,owl.png":                    {"name", "column_b", "image"},
		"Question,What is red?\nDare,Jump\nQuestion,Who?": {"name", "text"},
		"L,W,G\n1,2,3":                          nil,
		"Fox;fox.png\nOwl;owl.png":              {"name", "image"},
		"Animal,Number of hit points\nFox,2":    nil,
		"Karte,Effekt\nFuchs,Nimm eine Münze":   nil,
		"Card,What it does,Type\nFox,Draws,Red": nil,
	} {
		if actual := SuggestColumns([]byte(data), csvFile); !slices.Equal(actual, expected) {
			t.Errorf("%q: actual %q, expected %q", data, actual, expected)
		}
	}
}

func TestIsCountHeader(t *testing.T) {
	for expected, headers := range map[bool]string{
		true:  "# of cards|#Cards|No. of copies|Number of Cards|CardCount|Copies in deck|# in deck|How many?|Print Qty|Qty.|Anzahl|Quantité|Nombre de cartes|枚数|Cards per deck",
		false: "#|Card #|Card number|Number|No.|Player count|Cards to draw|Word count|Amount|Cards|Nombre|Total|Deck",
	} {
		for header := range strings.SplitSeq(headers, "|") {
			if IsCountHeader(header) != expected {
				t.Errorf("IsCountHeader(%q) is not %v", header, expected)
			}
		}
	}
}

func TestMeanRowIsReported(t *testing.T) {
	const deck = "name,cost/A,1/B,3/C,8/"
	assertRows(t, [][2]string{
		{deck + "Average,4", "A B C Average [5 may be]"},
		{deck + "Avg. cost:,4.0", "A B C Avg. cost: [5 may be]"},
		{deck + "/Moyenne,4", "A B C [6 adds up]"},
		{deck + "Total,12/Average,4", "A B C [5 adds up] [6 adds up]"},
		{"name,cost,text/A,1,x/B,3,y/C,8,z/Average,4,", "A B C [5 adds up]"},
		{deck + "D,4", "A B C D"},
		{deck + "Average Joe,4", "A B C Average Joe"},
		{deck + "Average,6", "A B C Average"},
		{"name,cost,text/A,1,x/B,3,y/Average,2,Draw", "A B Average"},
	})
}

func TestRowsAboveHeaderAreReported(t *testing.T) {
	const deck = "name,cost,text/A,1,x/B,2,y"
	assertRows(t, [][2]string{
		{"My game/Version 2/" + deck, "A B"},
		{"Ann/Bob/Cy/" + deck, "A B [1 rows 1]"},
		{"Ann/Bob/Cy//" + deck, "A B [1 rows 1]"},
		{"Scout,,/Scout,,/" + deck, "A B [2 row 2]"},
		{"B,,/" + deck, "A B [1 row 1]"},
	})
}
