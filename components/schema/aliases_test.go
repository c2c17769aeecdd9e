package schema

import "testing"

func TestAliasesSuggestCanonicalKeys(t *testing.T) {
	for _, c := range []struct {
		table            *Table
		word, suggestion string
	}{
		{Layer, "x", "left"}, {Layer, "font-weight", "bold"}, {Layer, "type", "shape"}, {Layer, "colour", "color"},
		{Component, "type", "kind"}, {Component, "deck", "holds"}, {Component, "template", "front"},
		{Dice, "sides", "faces"}, {Dice, "count", "roll"}, {Paint, "linear", "gradient"}, {Crease, "type", "kind"},
	} {
		if actual := c.table.NewUnknownKeyError(c.word, nil).Hint; actual != `did you mean "`+c.suggestion+`"?` {
			t.Errorf("%q in %s: %s", c.word, c.table.Name, actual)
		}
	}
	if actual := NewEnumError("shape", "hexagon", Component.FindKey("shape").Enum, nil).Hint; actual != `did you mean "hex"?` {
		t.Errorf("hexagon: %s", actual)
	}
}
