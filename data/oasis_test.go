package data_test

import "testing"

func TestOasisPieceCounts(t *testing.T) {
	for _, variant := range []string{"", "second-playtest"} {
		assertPieceCounts(t, "oasis", variant, map[string]int{
			"tiles": 35, "starting_set": 7, "extra_tiles": 14, "board": 1, "explorer": 1, "score_markers": 4, "reference_cards": 4,
		})
	}
}

// assertOasisExpressions adds each of assertions as a check, and fails on any diagnostic.
func assertOasisExpressions(t *testing.T, variant string, assertions ...string) {
	t.Helper()
	var edits []fileEdit
	for _, assertion := range assertions {
		edits = append(edits, fileEdit{"checks.toml", "[[checks]]", "[[checks]]\nthat = '''" + assertion + "'''\n\n[[checks]]"})
	}
	_, messages := loadAndValidate(t, "oasis", variant, edits...)
	for _, line := range messages {
		t.Error(line)
	}
}

func TestOasisMatchesPublishedValues(t *testing.T) {
	assertOasisExpressions(t, "",
		`join(map(terrains, .id), " ") == "desert grass city oasis mountain"`,
		`map(terrains, .cost) == [1, 4, 7, 6, 2]`,
		`map(terrains, .power + 0) == [1, 2, 1, 5, 0]`,
		`map(terrains, .points) == [0, 1, 4, 2, 0]`,
		`map(tiles, .count) == [6, 5, 3, 5, 4, 0, 3, 2, 0, 3, 1, 0, 3, 0, 0]`,
		`total(starting_set, .terrain == "desert") == 4 and total(starting_set, .terrain == "grass") == 3`,
		`len(board) == 25 and space(board, 3, 3) == "start" and hand == 5 and len(moves) == 4`,
		`"city" in terrains.oasis.borders and not ("desert" in terrains.oasis.borders)`,
	)
}

func TestOasisSecondPlaytestAppliesOverrides(t *testing.T) {
	assertOasisExpressions(t, "second-playtest",
		`"desert" in terrains.oasis.borders and not ("city" in terrains.oasis.borders)`,
		`ends_on_passes and sold_in_stacks and not has(moves, "force-a-way")`,
		`moves.teleport.text contains "First move only"`,
	)
}

func TestOasisOpeningHandOdds(t *testing.T) {
	assertOdds(t, "oasis", "1/7", "4/7", "2/7")
	assertOasisExpressions(t, "", `let grass = draw(starting_set, hand, .terrain == "grass");
		chance(grass, 0) == 0 and chance(grass, 1) == 1/7 and chance(grass, 2) == 4/7 and chance(grass, 3) == 2/7`)
}

func TestOasisAsPublishedReportsErrors(t *testing.T) {
	assertDiagnostics(t, "oasis", publishedVariant,
		"terrains.csv:5:15: error: Oasis lists City under Borders, but City doesn't list Oasis",
		"variants.toml:5:44: error: Mountain lists Desert under Borders, but Desert doesn't list Mountain",
		`variants.toml:5:66: error: there is no "~" in terrains`,
	)
}

func TestOasisFieldRulesRejectInvalidData(t *testing.T) {
	terrain := func(from, to, expected string) mutationCase {
		return mutationCase{fileEdit{"terrains.csv", from, to}, expected}
	}
	assertMutationsReported(t, "oasis", []mutationCase{
		terrain(`City,"grass, city, oasis"`, `City,"grass, city"`, "City doesn't list Oasis"),
		terrain(`"desert, mountain"`, `"desert, mountain, swamp"`, `there is no "swamp" in terrains`),
		terrain(`"desert, mountain"`, ``, "Borders is required, and Mountain has none"),
		terrain(`",7,1,4`, `",0,1,4`, "Cost must be at least 1"),
		terrain(`",7,1,4`, `",7.5,1,4`, "Cost must be a whole number"),
		terrain(`",7,1,4`, `",,1,4`, "Cost is required"),
		terrain(`",7,1,4`, `",7,-1,4`, "Power must be at least 0"),
		terrain(`",7,1,4`, `",7,one,4`, "Power must be a whole number"),
		terrain(`",7,1,4`, `",7,1,-4`, "Points must be at least 0"),
		terrain(`",7,1,4`, `",7,1,4.5`, "Points must be a whole number"),
		terrain(`",7,1,4`, `",7,1,`, "Points is required"),
		terrain(`"6, 5, 3"`, `"6, 5, -3"`, "Supply must be at least 0"),
		terrain(`"6, 5, 3"`, `"6, 5, few"`, "Supply must be a whole number"),
		terrain(`"6, 5, 3"`, ``, "Supply is required"),
		terrain(`"2, 1, 0"`, `"2, -1, 0"`, "Starting must be at least 0"),
		terrain(`"2, 1, 0"`, `"2, 1.5, 0"`, "Starting must be a whole number"),
		terrain(`"2, 1, 0"`, ``, "Starting is required"),
		terrain(`yes,peak`, `maybe,peak`, "Needs wall must be yes or no"),
		terrain(`yes,peak`, `yes,dunes`, "Icon must be unique"),
		terrain(`yes,peak`, `yes,`, "Icon is required"),
	})
}

func TestOasisChecksRejectInvalidData(t *testing.T) {
	assertMutationsReported(t, "oasis", []mutationCase{
		{fileEdit{"terrains.csv", `City,"grass, city, oasis"`, `City,"grass, oasis"`}, "City must be allowed beside itself"},
		{fileEdit{"terrains.csv", "Mountain,", "Marsh,marsh,1,1,0,\"1, 0, 0\",\"0, 0, 0\",no,swamp\nMountain,"}, "no chain of legal borders leads from the starting tile to Marsh"},
		{fileEdit{"terrains.csv", `"6, 5, 3"`, `"14, 0, 0"`}, "Mountain can never be laid"},
		{fileEdit{"terrains.csv", `"5, 4, 0"`, `"3, 4, 0"`}, "too few Grass tiles for the starting sets"},
		{fileEdit{"game.toml", ". . S . .\n", ". . . . .\n. . . . .\n. . S . .\n. . . . .\n. . . . .\n"}, "the tiles can't fill the board: total(tiles) is 35, and len(board) is 45"},
		{fileEdit{"game.toml", "hand = 5", "hand = 8"}, "a starting set can't fill a hand"},
		{fileEdit{"game.toml", "hand = 5", "hand = 4"}, "an opening hand may hold no tile that can be laid"},
		{fileEdit{"game.toml", "[1, 2]] ", "[1, 1]] "}, "a tile with 2 walls must show as many"},
		{fileEdit{"game.toml", `cell = "2in"`, "cell = 50"}, "a tile must fit on a square"},
		{fileEdit{"game.toml", ". . S . .", ". S . . ."}, "the starting square must be the board's centre"},
		{fileEdit{"terrains.csv", `",7,1,4`, `",7,1,5`}, "too short for the highest score"},
		{fileEdit{"terrains.csv", `",6,5,2`, `",6,8,2`}, "too short for one turn's buying power"},
		{fileEdit{"game.toml", "max = 4", "max = 5"}, "every player needs a score marker"},
	})
}
