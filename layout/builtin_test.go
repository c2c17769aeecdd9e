package layout_test

import (
	"encoding/csv"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

const longRules = "When this enters play, each opponent discards two cards unless they pay 3 gold. At the start of your turn, draw a card. "

func TestBuiltInTemplatesReportNoDiagnostics(t *testing.T) {
	files := pipelinetest.Files{
		"names.csv":   "name\nFireball\nAncient Red Dragon of the Northern Wastes\nZzyzx\n7\n100",
		"playing.csv": "rank,suit\nA,Spades\n10,♥\nKing,Clubs",
		"colours.csv": "color,value\nyellow,7\nwhite,Skip\nblack,+2",
		"rules.csv":   "name,type,cost,text\nGrand Vizier of the Seven Provinces,Legendary Creature,10,\"" + longRules + longRules + "\"",
		"wide.csv":    "name,type,cost,attack,defense,health,speed,range,victory points,rarity,set,text\nKnight,Unit,3,2,3,4,1,1,2,Uncommon,Core,\"" + longRules + "\"",
		"quiz.csv":    "question,answer\nWhich river flows through more countries than any other?,The Danube",
	}
	game := "[game]\nname = 'The Extraordinary Adventures of the Baron'\n"
	addComponents := func(sheets string, keySets ...string) {
		for _, keys := range keySets {
			for sheet := range strings.FieldsSeq(sheets) {
				game += fmt.Sprintf("[components.%s%d]\nitems = '%[1]s.csv'\nback = 'default'\n%[3]s\n", sheet, len(game), keys)
			}
		}
	}
	addComponents("names playing colours rules wide quiz", "", "size = 'mini'", "size = 'mini landscape'", "shape = 'circle'", "kind = 'tile'\nshape = 'hex'")
	addComponents("names playing colours", "kind = 'tile'\nshape = 'triangle'", "kind = 'token'\nshape = 'circle'\nsize = 15", "kind = 'token'\nsize = [45, 15]", "kind = 'standee'", "kind = 'standee'\nsafe = 3")
	for i, cells := range []string{"cell = 20", "cell = 10", "cell = 25\ngrid = 'hex'"} {
		game += fmt.Sprintf("[components.board%d]\nkind = 'board'\n%s\nmap = ['FW', 'MF']\nlegend = { F = 'Forest', M = 'Mountain', W = 'Deep Water' }\n", i, cells)
	}
	game += "[dice.tens]\nfaces = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90]\n[components.tens_die]\nkind = 'die'\ndice = 'tens'\nform = 'stickers'\n"
	files["game.toml"] = game
	expectedText := map[string][]string{
		"names":   {"Fireball", "Ancient Red Dragon of the Northern Wastes", "Zzyzx", "7", "100"},
		"playing": {"A", "10", "K"},
		"colours": {"7", "Skip", "+2"},
		"rules":   {longRules + longRules},
		"wide":    {longRules},
		"quiz":    {"Which river flows through more countries than any other?"},
	}
	for _, options := range []pipeline.Options{{NoSheets: true}, inkSaverOptions} {
		rowIndexes := map[string]int{}
		for _, piece := range pipelinetest.CheckWithoutDiagnostics(t, files.FS(), options).Pieces {
			if rows := expectedText[strings.TrimRight(piece.Component, "0123456789")]; rows != nil {
				assertFaceText(t, piece.Component, piece.Front, rows[rowIndexes[piece.Component]])
				rowIndexes[piece.Component]++
			}
		}
		if len(rowIndexes) != 45 {
			t.Errorf("%d components with a sheet are drawn, expected 45", len(rowIndexes))
		}
	}
	files["names.csv"] += "\n" + strings.Repeat(longRules, 40)
	if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true})); !strings.Contains(actual, "error: ") {
		t.Errorf("diagnostics for an overlong name are %q, expected an error", actual)
	}
}

func TestBuiltInTemplateErrorIsLocatedAtCell(t *testing.T) {
	files := pipelinetest.Files{"game.toml": "[components.cards]\nitems = 'cards.csv'", "cards.csv": "name,text\nShort,few\nLong,\"" + strings.Repeat(longRules, 40) + "\""}
	assertSingleDiagnostic(t, files, "cards.csv:3:7: error: this text doesn't fit")
	if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), pipeline.Options{})); !strings.Contains(actual, "a template of its own") {
		t.Errorf("the hint is for a design that can't be edited: %s", actual)
	}
}

func TestBuiltInColorsMatchKeywords(t *testing.T) {
	for _, items := range []string{`["Dark Forest", "River"]`, `[{ name = "A", type = "Green" }, { name = "B", type = "Water" }]`} {
		pieces := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame("[components.cards]\nitems = "+items).FS(), pipeline.Options{}).Pieces
		green, blue := pipelinetest.RenderFace(t, pieces[0], pieces[0].Front).GetColorAt(1, 40), pipelinetest.RenderFace(t, pieces[1], pieces[1].Front).GetColorAt(1, 40)
		if green.G <= max(green.R, green.B) || blue.B <= max(blue.R, blue.G) {
			t.Errorf("%s are %v and %v", items, green, blue)
		}
	}
}

func TestBuiltInCardFitsOrdinarySheets(t *testing.T) {
	var headers, values []string
	for i := range 40 {
		headers, values = append(headers, fmt.Sprintf("Bonus number %d", i)), append(values, "+12")
	}
	for name, sheet := range map[string]string{
		"long cost":     "Name,Cost,Scouts bonus,Reserves bonus,Placement\nTrap,(RED)(RED)(BLU)(BLU)(GRN),+1 range,+1 HIT,Scouts ahead",
		"many columns":  "Name," + strings.Join(headers, ",") + "\nOx," + strings.Join(values, ","),
		"wide labels":   "Name,Maximum Movement,Minimum Manpower,Weapon Workmanship,Command Modifier,Summoning Number\nOx,1,2,3,4,5",
		"long name":     "Name,Cost\n\"" + longRules + longRules + "\",3",
		"long type":     "Name,Type\nOx,\"" + longRules + longRules + "\"",
		"long word":     "Name,Source\n" + strings.Repeat("Donau", 14) + "," + strings.Repeat("a1b2c3", 25),
		"long text":     "Name,Attack,Defense,Text\nOx,1,2,\"" + strings.Repeat(longRules, 8) + "\"",
		"many lines":    "Name,Text\nOx,\"" + strings.Repeat("Draw.\n", 18) + "\"",
		"lines in stat": "Name,Cost,Range\nOx,\"1\n2\",\"1\n2\n3\n4\"",
	} {
		t.Run(name, func(t *testing.T) {
			game := "[components.poker]\nitems = 'cards.csv'\n[components.mini]\nitems = 'cards.csv'\nsize = 'mini'"
			rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			pieces := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.Files{"game.toml": game, "cards.csv": sheet}.FS(), pipeline.Options{NoSheets: true}).Pieces
			assertFaceText(t, "poker", pieces[0].Front, rows[1]...)
			assertFaceText(t, "mini", pieces[1].Front, rows[1]...)
		})
	}
}

func TestBuiltInCardShowsWholeImage(t *testing.T) {
	for _, size := range [][2]int{{90, 90}, {40, 120}, {200, 50}} {
		for _, text := range []string{"", "Draw.", strings.Repeat(longRules, 6)} {
			files := pipelinetest.Files{
				"game.toml": "[components.cards]\nitems = 'cards.csv'",
				"cards.csv": "name,art,text\nOx,ox.svg,\"" + text + "\"",
				"ox.svg":    fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d"><rect width="%[1]d" height="%[2]d" fill="#f0f"/></svg>`, size[0], size[1]),
			}
			piece := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{NoSheets: true}).Pieces[0]
			extent := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(color.RGBA{R: 255, B: 255, A: 255})
			if actual, expected := extent.W/extent.H, float64(size[0])/float64(size[1]); !(math.Abs(actual/expected-1) < 0.08) {
				t.Errorf("image of %v with %d bytes of text has aspect ratio %.2f, expected %.2f", size, len(text), actual, expected)
			}
		}
	}
}

func TestBuiltInFacesAreIndependentOfOtherTypes(t *testing.T) {
	types := []string{"Creature", "Spell", "Item", "Land", "Trap", "Event", "Fire", "Hero"}
	layOut := func(types ...string) []*scene.Piece {
		sheet := "name,type\n"
		for _, name := range types {
			sheet += name + " card," + name + "\n"
		}
		return pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.Files{"game.toml": "components.cards.items = 'cards.csv'", "cards.csv": sheet}.FS(), pipeline.Options{NoSheets: true}).Pieces
	}
	for i, piece := range layOut(types...) {
		if piece.Front.InputHash != layOut(types[i])[0].Front.InputHash {
			t.Errorf("the face of type %s depends on the other types", types[i])
		}
	}
}

func TestBuiltInCardWarnsOfOmittedColumns(t *testing.T) {
	header, row := "name,text", "Ox,Draw a card."
	for i := range 300 {
		header, row = header+fmt.Sprintf(",Upgrade slot %d", i), row+",Damage"
	}
	assertSingleDiagnostic(t, pipelinetest.Files{"game.toml": "components.cards.items = 'cards.csv'", "cards.csv": header + "\n" + row}, "cards.csv:2:290: warning: this row has more filled columns than fit")
}

func TestBuiltInDesignPrintsInvalidColorAndIconCellsAsText(t *testing.T) {
	files := pipelinetest.Files{"game.toml": "components.cards = { items = 'cards.csv', back = 'default' }", "cards.csv": "name,color,icon\nOx,Red,heron\nOwl,Colorless,zzyzx"}
	assertSingleDiagnostic(t, files, "cards.csv:3:15: warning: this cell names no icon")
}
