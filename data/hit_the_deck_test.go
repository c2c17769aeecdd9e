package data_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

const hitTheDeck = "hit-the-deck"

func TestHitTheDeckPieceCounts(t *testing.T) {
	assertPieceCounts(t, hitTheDeck, "", map[string]int{
		"ocean": 1, "ship": 1, "chest": 1, "market": 1, "standees": 18, "hats": 18, "surfers": 18, "doubloons": 24,
		"roles": 8, "parrot": 1, "jolly_roger": 1, "wave_dice": 6, "hit_points": 24, "barricades": 8, "twin_boards": 2,
	})
}

func TestHitTheDeckOdds(t *testing.T) {
	assertOdds(t, hitTheDeck, "7/6", "3253/11664", "106324383353/198359290368")
}

func TestHitTheDeckAsPublished(t *testing.T) {
	assertDiagnostics(t, hitTheDeck, publishedVariant,
		"the game promises 8 Crew Roles: total(roles) is 7",
		"tips.csv:2:1: error: the rules name a Helmsman",
		"tips.csv:3:1: error: the rules name a Bombardier",
		"a gamble may need 18 Wave Dice, and there are 6",
		"roles.csv:5:1: error: Carpenter uses barricades, which are not among the pieces",
		"too few hit-point tokens for the hull: total(hit_points) is 0",
		"too few wound tokens to track every surfer's health: total(wounds) is 0",
	)
}

// Each label is centred on its space, and each board has a caption on the centre line along which the two are aligned.
func TestShipRowsAlignWithOceanRowsInPDF(t *testing.T) {
	ship, ocean := extractPDFWords(t, "ship"), extractPDFWords(t, "ocean")
	shipCenter, oceanCenter := measureLineCenter(t, ship, "Treasure", "chest"), measureLineCenter(t, ocean, "Surfers", "Ship")
	for i, row := range []string{"A", "B", "C", "D", "E", "F", "G"} {
		shipOffset := measureLineCenter(t, ship, []string{"Hull", "Cannon"}[i%2], row) - shipCenter
		for _, space := range []string{row + "1", row + "6"} {
			if oceanOffset := measureLineCenter(t, ocean, space, space) - oceanCenter; math.Abs(shipOffset-oceanOffset) > 0.5 {
				t.Errorf("row %s is %.2f mm from the Ship's middle, and %s is %.2f mm from the Ocean's", row, shipOffset, space, oceanOffset)
			}
		}
	}
}

// extractPDFWords returns the words that PDFium extracts from component, printed on A2 so that it is not tiled.
func extractPDFWords(t *testing.T, component string) []pdftest.Word {
	t.Helper()
	result := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(hitTheDeck), pipeline.Options{Only: []string{component}, Flags: []pipeline.Flag{{Key: "paper", Value: "a2"}}})
	return pdftest.Read(t, pipelinetest.EncodePDF(t, result.NewSheetDocuments("kit.pdf", result.Plan)[0])).ExtractWords(0)
}

// measureLineCenter returns the centre of the text from first to last, projected on its baseline, so page rotation has no
// effect.
func measureLineCenter(t *testing.T, words []pdftest.Word, first, last string) float64 {
	t.Helper()
	for end, word := range words {
		if word.Text != last {
			continue
		}
		for _, start := range slices.Backward(words[:end+1]) {
			if start.Text == first {
				sin, cos := math.Sincos(word.Angle * math.Pi / 180)
				center := start.Box.Union(word.Box).Center()
				return center.X*cos + center.Y*sin
			}
		}
	}
	t.Fatalf("no line runs from %q to %q", first, last)
	return 0
}

func TestHitTheDeckChecksCanFail(t *testing.T) {
	assertMutationsReported(t, hitTheDeck, []mutationCase{
		{fileEdit{"game.toml", "rows = 7", "rows = 8"}, "the Ship needs one space for each of the Ocean's rows"},
		{fileEdit{"ship.toml", "left = 212", "left = 213"}, "Ship space G doesn't line up with row 7"},
		{fileEdit{"ship.toml", ", cannon = true", ""}, "hull sections and cannons must add up to the rows"},
		{fileEdit{"boards.toml", `"A6", row = 1`, `"A6", row = 2`}, "row 1 of the Ocean needs 6 segments"},
		{fileEdit{"pieces.toml", "base = 9", "base = 17"}, "a standee's base doesn't fit in"},
		{fileEdit{"ship.toml", "cell = [32, 28]", "cell = [32, 15]"}, "hull section A has no room"},
		{fileEdit{"surfers.csv", "Standard,A6", "Standard,A5"}, "Standard 1 must enter at the far edge"},
		{fileEdit{"surfers.csv", "Twins,E6", "Twins,G6"}, "Twins 16 would hang over the side of the Ocean at G6"},
		{fileEdit{"pieces.toml", `items = "surfers.csv"`, "items = \"surfers.csv\"\ncount = 2"}, "every card of Standard 1 needs a hat"},
		{fileEdit{"pieces.toml", "count = 3", "count = 2"}, "every Surfer card needs a standee"},
		{fileEdit{"game.toml", "first_surfers = 4", "first_surfers = 19"}, "set-up draws 19 Surfer cards"},
		{fileEdit{"types.csv", "Twins,4", "Twins,3"}, "Twins have twice a Standard surfer's health"},
		{fileEdit{"types.csv", "Heavy,3,1,2", "Heavy,3,1,3"}, "a Heavy does double damage"},
		{fileEdit{"pieces.toml", `"{total(surfers, .type.health - 1)}"`, "20"}, "too few wound tokens"},
		{fileEdit{"game.toml", "roles_promised = 8", "roles_promised = 9"}, "the game promises 9 Crew Roles"},
		{fileEdit{"roles.csv", "Lookout,5", "Lookout,12"}, "the richest crew starts with more doubloons than there are"},
		{fileEdit{"pieces.toml", `"{max(map(crews, .hull_points)) * count(ship, .hull)}"`, "19"}, "too few hit-point tokens"},
		{fileEdit{"game.toml", "players = 4,", "players = 6,"}, "a crew of 4 needs one figure for its hull"},
		{fileEdit{"pieces.toml", "count = 6", "count = 5"}, "a gamble may need 18 Wave Dice, and there are 5"},
		{fileEdit{"boards.toml", "price = 3", "price = 1"}, "the market's prices must never fall"},
		{fileEdit{"boards.toml", "cell = [46, 65]", "cell = [40, 60]"}, "an Action card doesn't fit the market's first space"},
		{fileEdit{"tips.csv", "Diplomat", "Bosun"}, "the rules name a Bosun"},
		{fileEdit{"roles.csv", "Lookout,5,", "Lookout,5,maps"}, "Lookout uses maps, which are not among the pieces"},
	})
}

func TestHitTheDeckFieldRulesCanFail(t *testing.T) {
	assertMutationsReported(t, hitTheDeck, []mutationCase{
		{fileEdit{"surfers.csv", "Standard,A6", "Standard,H6"}, "surfers.csv:2:23: error"},
		{fileEdit{"surfers.csv", "Standard,A6", "Standard,"}, "entry"},
		{fileEdit{"surfers.csv", "1,Standard", "1,Longboarder"}, "Longboarder"},
		{fileEdit{"surfers.csv", "1,Standard", "1,"}, "type"},
		{fileEdit{"surfers.csv", "2,2,", "2,1,"}, "surfers.csv:3:12: error"},
		{fileEdit{"surfers.csv", "2,2,", "2,two,"}, "surfers.csv:3:12: error"},
		{fileEdit{"surfers.csv", "2,2,", "2,,"}, "number"},
		{fileEdit{"roles.csv", "Lookout,5", "Lookout,0"}, "roles.csv:2:9: error"},
		{fileEdit{"roles.csv", "Lookout,5", "Lookout,"}, "purse"},
		{fileEdit{"types.csv", "Quick,1,2,1,1,1", "Quick,0,2,1,1,1"}, "types.csv:3:7: error"},
		{fileEdit{"types.csv", "Quick,1,2,1,1,1", "Quick,1,1.5,1,1,1"}, "types.csv:3:9: error"},
		{fileEdit{"types.csv", "Quick,1,2,1,1,1", "Quick,1,2,0,1,1"}, "types.csv:3:11: error"},
		{fileEdit{"types.csv", "Quick,1,2,1,1,1", "Quick,1,2,1,0,1"}, "types.csv:3:13: error"},
		{fileEdit{"types.csv", "Quick,1,2,1,1,1", "Quick,1,2,1,1,3"}, "types.csv:3:15: error"},
		{fileEdit{"types.csv", "M0 20 L3 14 Q4 1 24 0 Q20 7 25 14 L28 20Z", ""}, "hat"},
		{fileEdit{"types.csv", "M0 20 L3 14 Q4 1 24 0 Q20 7 25 14 L28 20Z", "M3 20 L0 3 L8 6 L14 0 L20 6 L28 3 L25 20Z"}, "types.csv:7:"},
		{fileEdit{"tips.csv", "Heavy", "Hefty"}, "Hefty"},
	})
}
