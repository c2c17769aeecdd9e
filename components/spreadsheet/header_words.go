package spreadsheet

import (
	"slices"
	"strings"
	"unicode"

	"punchboard/internal/gamefs"
)

// A wordSet holds case-folded words or phrases.
type wordSet map[string]bool

// newWordSet splits list on whitespace. An underscore stands for a space inside a phrase.
func newWordSet(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[gamefs.FoldCase(strings.ReplaceAll(word, "_", " "))] = true
	}
	return set
}

// maxLabelBytes bounds the text that is looked up in a wordSet.
const maxLabelBytes = 80

// splitWords returns the case-folded words of a short label. "#" is a word, and "CardCount" is two.
func splitWords(label string) []string {
	if len(label) > maxLabelBytes {
		return nil
	}
	var spaced strings.Builder
	previous := ' '
	for _, r := range label {
		if r == '#' || previous == '#' || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(gamefs.FoldCase(spaced.String()), func(r rune) bool {
		return r != '#' && !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
}

var (
	// headerOnlyWords are common headers that are rare as cell values.
	headerOnlyWords = newWordSet(`id name title text type category description desc cost price effect effects ability abilities rules
		flavor flavour image art artwork picture icon notes rarity suit rank color colour value subtype keywords tags front back answer
		definition term clue faction class level tier vp hp atk def
		nom titre texte coût effet catégorie couleur nombre título texto tipo coste costo efecto descripción nome testo effetto descrizione
		custo efeito descrição titel typ kosten effekt beschreibung farbe naam tekst nazwa opis koszt namn navn nimi
		название имя текст тип описание стоимость эффект 名前 名称 名稱 名字 カード名 効果 效果 種類 类型 類型 描述 テキスト コスト 이름 효과`)
	// sharedHeaderWords are common both as headers and as cell values.
	sharedHeaderWords = newWordSet(`card attack defense defence power strength health speed damage range points action event item kind role
		character location set deck group label body quote lore symbol bonus reward penalty mana energy gold top bottom left right
		question prompt word phrase topic theme hint english translation meaning carte karte carta`)

	countWords = newWordSet(`count qty quantity quantities copies qnty quant how_many
		anzahl stückzahl menge exemplare kopien quantité quantite qté qte exemplaires cantidad copias cópias quantidade qtd qtde quantità
		aantal antal antall ilość počet darabszám määrä adet количество кол_во кількість 枚数 数量 數量 张数 張數 個数 수량 매수`)
	numberWords  = newWordSet(`# number num no nr nb nbr amount amt total nombre número numero liczba`)
	pieceWords   = newWordSet(`cards tiles tokens pieces prints duplicates karten cartes cartas carte kaarten kart карт`)
	copyContexts = newWordSet(`of in per the to a each item card tile token piece deck set box game print printed needed de di d der im pro en`)
)

// IsCountHeader reports whether header names the number of copies: "Qty", "# of cards", "Copies in deck" or "Anzahl",
// but not "Card #", "Player count" or "Cards to draw".
func IsCountHeader(header string) bool {
	words := splitWords(header)
	if len(words) >= 2 && countWords[words[0]+" "+words[1]] {
		words = append([]string{"count"}, words[2:]...)
	}
	if slices.ContainsFunc(words, func(word string) bool {
		return !countWords[word] && !numberWords[word] && !pieceWords[word] && !copyContexts[word]
	}) {
		return false
	}
	hasAny := func(set wordSet) bool { return slices.ContainsFunc(words, func(word string) bool { return set[word] }) }
	phrase := strings.Join(words, " ")
	isPerDeck := slices.ContainsFunc([]string{"in deck", "in the deck", "per deck", "to print"}, func(suffix string) bool { return strings.HasSuffix(phrase, suffix) })
	// "Numero carte" and "Nombre de carte" may be a serial number or a name.
	return hasAny(countWords) || hasAny(numberWords) && (isPerDeck || hasAny(pieceWords) && !strings.HasSuffix(phrase, "carte")) || isPerDeck && hasAny(pieceWords)
}

var nameWords = newWordSet("name nom nombre nome naam nazwa navn namn название")

// isNamePhrase reports a header such as "Name of the card" or "Nombre del perfil".
func (c cell) isNamePhrase() bool {
	words := splitWords(c.text)
	return len(words) > 1 && nameWords[words[0]]
}

// countHeaderWords counts the cells of r that are header-only words, and those that are any known header.
func (r *row) countHeaderWords() (headerOnlyCount, knownCount int) {
	for _, c := range r.cells {
		words := splitWords(c.text)
		if len(words) == 2 && sharedHeaderWords[words[0]] && (words[0] == "card" || words[1] == "name" || words[1] == "text") {
			words = words[1:]
		}
		switch phrase := strings.Join(words, " "); {
		case headerOnlyWords[phrase] || IsCountHeader(c.text):
			headerOnlyCount++
			knownCount++
		case sharedHeaderWords[phrase]:
			knownCount++
		}
	}
	return headerOnlyCount, knownCount
}
