package data_test

import "testing"

const piratesAndNinjas = "pirates-and-ninjas"

func TestPiratesAndNinjasPieceCounts(t *testing.T) {
	for variant, squareCount := range map[string]int{"": 15 * 11, "second-draft": 9 * 15} {
		assertPieceCounts(t, piratesAndNinjas, variant, map[string]int{"island": 1, "pirates": 5, "ninjas": 5, "treasures": 7, "paper_dice": 2, "reference_cards": 2})
		g, _ := loadAndValidate(t, piratesAndNinjas, variant)
		spaces := g.GetCollection("island").Board.Spaces.Items
		terrains := map[string]int{}
		for _, space := range spaces {
			terrains[space.GetField("terrain").Text()]++
		}
		if columns := spaces[len(spaces)-1].GetField("column").Text(); len(spaces) != squareCount || columns != "15" {
			t.Errorf("variant %q has %d squares in %s columns", variant, len(spaces), columns)
		}
		if terrains["water"] != terrains["forest"] || (terrains["sand"] == squareCount) != (variant == "second-draft") {
			t.Errorf("variant %q has the terrain %v", variant, terrains)
		}
	}
}

func TestPiratesAndNinjasOdds(t *testing.T) {
	assertOdds(t, piratesAndNinjas, "11/36", "1/4", "7/36", "5/36", "1/12", "1/36", "91/36", "791/1081")
}

func TestEveryCheckOfPiratesAndNinjasCanFail(t *testing.T) {
	const middleRow = "P ~ ~ ~ . . . $ . . . ^ ^ ^ N"
	board := func(old, new string) fileEdit { return fileEdit{"board.toml", old, new} }
	game := func(old, new string) fileEdit { return fileEdit{"game.toml", old, new} }
	assertMutationsReported(t, piratesAndNinjas, []mutationCase{
		{board(`terrain = "sand" }`, `terrain = "swamp" }`), "there is no terrain called swamp"},
		{board(middleRow, "P ~ ~ ~ ~ . . $ . . . ^ ^ ^ N"), "the board must be the same for both sides"},
		{board(middleRow, "P ~ ~ ~ . . $ . . . . ^ ^ ^ N"), "both sides must have equally far to walk"},
		{board(middleRow, "~ ~ ~ ~ . . . $ . . . ^ ^ ^ ^"), "each of the Pirates needs a start square"},
		{board(middleRow, "P ~ ~ ~ . . . . . . . ^ ^ ^ N"), "every treasure needs a square of its own"},
		{board("cell = 30", "cell = 27"), "2 pieces must fit on a square"},
		{game(`size = "1in"`, `size = "1.5in"`), "a treasure must fit on a square"},
		{game("square_limit = 2", "square_limit = 1"), "a square must hold enough pieces"},
		{game("[31, 25", "[30, 25"), "the stated odds of rolling 1 are not true"},
		{fileEdit{"ninjas.csv", "Viper,leaf,#f2c7a2,no,kusarigama\n", ""}, "each team has 5 pieces"},
		{game("treasures_to_win = 4", "treasures_to_win = 5"), "exactly one side must be able to reach 5 treasures"},
		{game(`dice = "throw"`, "dice = \"throw\"\ncount = 2"), "a roll takes 2 dice"},
		{game(`home = "forest"`, `home = "jungle"`), "jungle"},
		{game(`home = "forest"`, `home = "water"`), "home"},
		{game(`home = "forest", `, ""), "home is required"},
		{game(`default = "pirates"`, `default = "parrots"`), "parrots"},
		{game(`default = "ninjas"`, `default = "monks"`), "monks"},
		{fileEdit{"pirates.csv", "Mate,tricorn", "Mate,fez"}, "fez"},
		{fileEdit{"pirates.csv", "Mate,tricorn", "Mate,"}, "Hat is required"},
	})
}
