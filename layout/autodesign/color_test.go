package autodesign

import (
	"cmp"
	"testing"
)

func TestResolveColorCollisionsAssignsUniqueColors(t *testing.T) {
	kinds := []string{"Creature", "Spell", "Item", "Land", "Trap", "Event", "Hero", "Relic", "Fire", "Water"}
	overrides, kindOfColor := ResolveColorCollisions("cards", kinds), map[string]string{}
	for _, kind := range kinds {
		color := cmp.Or(overrides[kind], ChooseColor("cards", kind, true))
		if other, isUsed := kindOfColor[color]; isUsed {
			t.Errorf("%s and %s are both %s", other, kind, color)
		}
		kindOfColor[color] = kind
	}
	if overrides["Fire"] != "" || overrides["Water"] != "" {
		t.Errorf("kinds that suggest a color were overridden: %v", overrides)
	}
}
