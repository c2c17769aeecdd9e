package locale

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func TestBuiltInMessagesKeepPlaceholdersAndForms(t *testing.T) {
	listPlaceholders := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholderPattern().FindAllString(text, -1))))
	}
	for id, translations := range loadMessages().translations {
		if len(translations) != len(builtInLanguages) {
			t.Errorf("%q has %d translations", id, len(translations))
		}
		for _, text := range translations {
			if !slices.Equal(listPlaceholders(id), listPlaceholders(text)) || strings.Count(id, "|") != strings.Count(text, "|") {
				t.Errorf("%q does not match %q", text, id)
			}
		}
	}
}

func TestFormatsFollowTheLanguage(t *testing.T) {
	var english *Locale
	french, german := New(language.French, nil), New(language.German, nil)
	polish := New(language.Polish, func(m Message) string { return "{count} " + m.Form })
	const cards = "{count} card|{count} cards"
	for _, test := range [][2]string{
		{english.FormatCount(0, cards), "0 cards"}, {french.FormatCount(0, cards), "0 carte"}, {german.FormatCount(2, cards), "2 Karten"},
		{polish.FormatCount(22, cards), "22 few"}, {polish.FormatCount(25, cards), "25 many"},
		{german.FormatNumber("-1.5"), "-1,5"}, {french.FormatNumber("12.5%"), "12,5\u00a0%"}, {german.FormatNumber("1.2.3"), "1.2.3"},
		{New(language.Arabic, nil).JoinList([]string{"1", "2"}), "1، 2"}, {french.Format("By {designer}", "{designer}"), "Un jeu de {designer}"},
	} {
		if test[0] != test[1] {
			t.Errorf("actual %q, expected %q", test[0], test[1])
		}
	}
}
