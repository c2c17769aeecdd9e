package autodesign

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"punchboard/icons"
)

var suitIcons = map[string]string{
	"♥": "hearts", "♦": "diamonds", "♠": "spades", "♣": "clubs", "hearts": "hearts", "diamonds": "diamonds", "spades": "spades", "clubs": "clubs",
}

// iconAliases maps common game terms to icon names, for terms that icon names lack or use in another sense.
var iconAliases = map[string]string{
	"action": "sprint", "armor": "breastplate", "armour": "breastplate", "army": "rally-the-troops", "assassin": "hooded-assassin",
	"attack": "crossed-swords", "battle": "crossed-swords", "betrayal": "backstab", "city": "modern-city", "coin": "two-coins",
	"creature": "beast-eye", "curse": "cursed-star", "defence": "shield", "defend": "shield", "defense": "shield", "event": "scroll-unfurled",
	"finish": "checkered-flag", "food": "meat", "gold": "two-coins", "guard": "guards", "heal": "healing", "hero": "swordman",
	"item": "knapsack", "knight": "mounted-knight", "mage": "wizard-face", "magic": "magic-swirl", "market": "shop", "militia": "pikeman",
	"money": "two-coins", "monster": "horned-skull", "potion": "round-potion", "queen": "queen-crown", "reverse": "cycle", "sea": "waves",
	"ship": "galleon", "skip": "cancel", "soldier": "pikeman", "spell": "magic-swirl", "star": "round-star", "start": "flying-flag",
	"sword": "broadsword", "thief": "robber", "trap": "wolf-trap", "treasure": "open-treasure-chest", "unit": "pikeman", "victory": "laurels",
	"warrior": "swordman", "water": "waves", "weapon": "crossed-swords", "wild": "card-joker", "wood": "wood-pile",
}

// stopWords are ignored when matching an item name to an icon.
var stopWords = strings.Fields(`the and for from with all one two three four five six ten you your our not none out off over under
	big small great grand little old new deep high low long red blue green yellow black white card day first last extra double`)

// getIconsByWord maps each word in the icon names to its best icon: the name with the fewest words, preferring names that end in
// that word.
var getIconsByWord = sync.OnceValue(func() map[string]string {
	bestIcons, ranks := map[string]string{}, map[string]int{}
	for _, name := range icons.ListNames() {
		words := strings.Split(name, "-")
		lastWord := words[len(words)-1]
		for i, word := range words {
			rank := 3 * len(words)
			if i < len(words)-1 {
				if rank += 2; lastWord == "head" || lastWord == "face" {
					rank -= 3
				}
			}
			if bestIcons[word] == "" || rank < ranks[word] {
				bestIcons[word], ranks[word] = name, rank
			}
		}
	}
	return bestIcons
})

// extractKeywords returns the hyphenated name, then its words with the head noun first (the last word, or the last before "of").
// It omits stop words and words under 3 bytes.
func extractKeywords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	headWordCount := len(words)
	if i := slices.Index(words, "of"); i > 0 {
		headWordCount = i
	}
	fullName := strings.Join(words, "-")
	slices.Reverse(words[:headWordCount])
	slices.Reverse(words[headWordCount:])
	return slices.DeleteFunc(append([]string{fullName}, words...), func(word string) bool { return len(word) < 3 || slices.Contains(stopWords, word) })
}

func singularizeWord(word string) string {
	for _, suffixRule := range [][2]string{{"ves", "f"}, {"ies", "y"}, {"ss", "ss"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(word, suffixRule[0]); ok {
			return stem + suffixRule[1]
		}
	}
	return word
}

// FindIcon returns the icon whose name or alias is word, in singular or plural form, or "".
func FindIcon(word string) string {
	singular := singularizeWord(word)
	for _, candidate := range []string{iconAliases[word], word, iconAliases[singular], singular, word + "s", singular + "-head"} {
		if _, ok := icons.Find(candidate); ok {
			return candidate
		}
	}
	return ""
}

// ChooseIcon returns an icon for an item, or "". It tries exact keyword matches, then icons whose name contains a keyword, first
// for name and then for kind.
func ChooseIcon(name, kind string) string {
	if suit := suitIcons[strings.ToLower(kind)]; suit != "" {
		return suit
	}
	for _, text := range []string{name, kind} {
		words := extractKeywords(text)
		for _, word := range words {
			if icon := FindIcon(word); icon != "" {
				return icon
			}
		}
		for _, word := range words {
			if icon := cmp.Or(getIconsByWord()[word], getIconsByWord()[singularizeWord(word)]); icon != "" {
				return icon
			}
		}
	}
	return ""
}

// GetInitial returns the fallback text for a missing icon: name if it is short, otherwise its first letter.
func GetInitial(name string) string {
	if utf8.RuneCountInString(name) <= 2 || len(name) <= 5 && !strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	if i := strings.IndexFunc(name, unicode.IsLetter); i >= 0 {
		firstLetter, _ := utf8.DecodeRuneInString(name[i:])
		return string(unicode.ToUpper(firstLetter))
	}
	return ""
}
