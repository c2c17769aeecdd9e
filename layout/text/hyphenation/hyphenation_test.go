package hyphenation

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsDivideAsInDictionaries(t *testing.T) {
	for language, words := range map[string]string{
		"en":    "hy-phen-ation (Crea-tures), as-so-ciate project card www.example.com",
		"en-gb": "lib-rary",
		"de-ch": "Ver-tei-di-gungs-wür-fel An-griff",
		"fr":    "ad-ver-saire d’in-ven-taire",
		"es":    "ju-ga-do-res ca-rre-te-ra",
		"it":    "gio-ca-to-re at-tac-co",
		"pt-br": "ta-bu-leiro jo-ga-do-res",
		"nl":    "dob-bel-steen te-gen-stan-der",
		"pl":    "prze-ciw-nik roz-gryw-ka",
	} {
		for expected := range strings.FieldsSeq(words) {
			actual := strings.ReplaceAll(expected, "-", "")
			for _, offset := range slices.Backward(Find(language).FindHyphens(actual)) {
				actual = actual[:offset] + "-" + actual[offset:]
			}
			if actual != expected {
				t.Errorf("%s: %s, expected %s", language, actual, expected)
			}
		}
	}
	if Find("ja") != nil {
		t.Error("ja has patterns, expected none")
	}
}
