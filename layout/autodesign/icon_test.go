package autodesign

import (
	"testing"

	"punchboard/icons"
)

func TestChooseIconMatchesNameAndKind(t *testing.T) {
	for item, expected := range map[[2]string]string{
		{"Wolves", ""}: "wolf-head", {"Wizard", ""}: "wizard-face", {"Sword of the Forest", ""}: "broadsword", {"Zzyzx", "Spell"}: "magic-swirl",
		{"King", "♥"}: "hearts", {"The Red One", ""}: "", {"Zzyzx", ""}: "",
	} {
		if actual := ChooseIcon(item[0], item[1]); actual != expected {
			t.Errorf("ChooseIcon(%q) = %q, expected %q", item, actual, expected)
		}
	}
	for word, icon := range iconAliases {
		if _, ok := icons.Find(icon); !ok {
			t.Errorf("%s: icon %q not found", word, icon)
		}
	}
}
