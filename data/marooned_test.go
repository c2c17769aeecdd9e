package data_test

import "testing"

func TestMaroonedPieceCounts(t *testing.T) {
	assertPieceCounts(t, "marooned", "", map[string]int{
		"plain_hexes": 30, "landmarks": 6, "basecamp": 1, "ship": 1, "maps": 12, "paper_dice": 3,
		"pawns": 4, "river_markers": 111, "points_track": 1, "points_markers": 4, "dig_markers": 24, "treasure": 32,
	})
}

func TestMaroonedOdds(t *testing.T) {
	assertOdds(t, "marooned", "1/36", "5/12", "5/9", "7/2", "161/36", "119/24", "21/2")
	const exact = `[[checks]]
that = """chance(rivers, 1) == 1/36 && chance(rivers, 2) == 5/12 && chance(rivers, 3) == 5/9 &&
  mean(roll(dig, 1)) == 7/2 && mean(roll(dig, 2)) == 161/36 && mean(roll(dig, 3)) == 119/24 &&
  all(1..3, mean(roll(dig.faces, #)) == # * 7/2)"""
[[checks]]`
	if _, messages := loadAndValidate(t, "marooned", "", fileEdit{"checks.toml", "[[checks]]", exact}); len(messages) > 0 {
		t.Error(messages)
	}
}

func TestMaroonedChecksRejectInvalidData(t *testing.T) {
	const route = "Old Smoky, Skull Rock, Stone Giant"
	assertMutationsReported(t, "marooned", []mutationCase{
		{fileEdit{"plain-hexes.csv", "Palm Grove,grass,palm,palm,ferns,bloom\n", ""}, "the plain hexes must split into 3 equal piles"},
		{fileEdit{"maps.csv", route, "Old Smoky, Skull Rock, Old Smoky"}, "The Bosun’s Hoard must name three different landmarks"},
		{fileEdit{"maps.csv", route, "Old Smoky, Skull Rock"}, "The Bosun’s Hoard must name three different landmarks"},
		{fileEdit{"maps.csv", route, "Skull Rock, Lost Temple, Great Baobab"}, "no two maps may be the same"},
		{fileEdit{"maps.csv", route, "Watchtower, Skull Rock, Stone Giant"}, "every landmark must be stop 1 on equally many maps"},
		{fileEdit{"maps.csv", route, "Old Smoky, Watchtower, Stone Giant"}, "every landmark must be stop 2 on equally many maps"},
		{fileEdit{"maps.csv", route, "Old Smoky, Skull Rock, Watchtower"}, "every landmark must be stop 3 on equally many maps"},
		{fileEdit{"game.toml", "max = 4", "max = 13"}, "every player needs a map"},
		{fileEdit{"game.toml", "max = 4", "max = 5"}, "every player needs a pawn"},
		{fileEdit{"game.toml", "count = 111", "count = 110"}, "the river markers could run out"},
		{fileEdit{"game.toml", `"gold", count = 12`, `"gold", count = 10`}, "the treasure could run out"},
		{fileEdit{"game.toml", "count = 6", "count = 5"}, "the lap tokens could run out"},
	})
}

func TestMaroonedFieldRulesRejectInvalidData(t *testing.T) {
	const route = "Old Smoky, Skull Rock, Stone Giant"
	assertMutationsReported(t, "marooned", []mutationCase{
		{fileEdit{"maps.csv", route, "Old Smoky, Skull Rok, Stone Giant"}, `maps.csv:2:31: error: there is no "Skull Rok" in landmarks`},
		{fileEdit{"maps.csv", route, ""}, "Route is required"},
		{fileEdit{"maps.csv", ",north,", ",nort,"}, `there is no "nort" in coasts`},
		{fileEdit{"maps.csv", ",north,", ",,"}, "Coast is required"},
		{fileEdit{"maps.csv", ",north,no,", ",north,maybe,"}, "Mirrored must be yes or no"},
		{fileEdit{"pirates.csv", "anchor", "sea-star"}, "Emblem must be unique"},
		{fileEdit{"pirates.csv", "anchor", ""}, "Emblem is required"},
		{fileEdit{"game.toml", "worth = 5", "worth = 1"}, "worth must be unique"},
		{fileEdit{"game.toml", "worth = 5", "worth = 0"}, "worth must be at least 1"},
		{fileEdit{"game.toml", "worth = 5", "worth = 5.5"}, "worth must be a whole number"},
	})
}
