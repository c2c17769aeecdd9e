package layout_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestBuiltInCardFitsRandomSheets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("a of +1 12 (RED) WWW MAXIMUM Draw opponent Legendary Schwertkämpferin :two-coins: **Flying** 2-4 1,000,000 ♥")
	generateText := func(maxWordCount int) string {
		text := ""
		for range random.IntN(maxWordCount + 1) {
			text += words[random.IntN(len(words))] + []string{" ", " ", " ", " ", " ", " ", " ", " ", "/", "\n"}[random.IntN(10)]
		}
		return text
	}
	for range 12 {
		rows := [][]string{{"Name", "Type", "Cost", "Text", "Flavor", "Art"}}
		for i := range random.IntN(25) {
			rows[0] = append(rows[0], fmt.Sprint([]string{"HP", "Max Movement", "WORKMANSHIP", "Bonus for each scout"}[random.IntN(4)], i))
		}
		for range 8 {
			row := []string{"Ox " + generateText(12), generateText(5), generateText(3), generateText(45), generateText(12), []string{"", "ox.svg"}[random.IntN(2)]}
			for range rows[0][len(row):] {
				row = append(row, generateText(1+random.IntN(3)))
			}
			rows = append(rows, row)
		}
		var sheet strings.Builder
		if err := csv.NewWriter(&sheet).WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		files := pipelinetest.Files{
			"game.toml": "components.cards.items = 'cards.csv'", "cards.csv": sheet.String(),
			"ox.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`,
		}
		result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true})
		if diagnostics := pipelinetest.FormatDiagnostics(result); diagnostics != "" {
			t.Fatalf("%s\nin the sheet:\n%s", diagnostics, &sheet)
		}
		for i, row := range rows[1:] {
			// Words that are markup or may be drawn as icons are not compared.
			expected := regexp.MustCompile(`Ox|MAXIMUM|Draw|opponent|Legendary|Schwertkämpferin|Flying|WWW`).FindAllString(strings.Join(row, " "), -1)
			assertFaceText(t, fmt.Sprintf("row %q", row), result.Pieces[i].Front, expected...)
		}
	}
}
