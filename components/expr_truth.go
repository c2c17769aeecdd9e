package components

import (
	"strings"
	"unicode/utf8"

	"punchboard/components/tomltree"
)

// truthOverride is a cell's truthiness when it depends on the other cells of its column.
type truthOverride uint8

const (
	noOverride truthOverride = iota
	overrideFalse
	overrideTrue
)

const (
	// Localized spreadsheet spellings of FALSE.
	localizedFalse = "FALSCH FAUX FALSO ONWAAR FALSKT FALSK USANN EPÄTOSI FAŁSZ NEPRAVDA HAMIS YANLIŞ ЛОЖЬ"
	// alwaysFalse words are false in any column. otherFalse words are ambiguous, so they depend on the column.
	alwaysFalse = "false no n/a n.a. ✗ ✘ ❌ ☐"
	otherFalse  = "- – — n f off none na nein non nee nej nei nie não нет いいえ 否"
	trueWords   = "true yes y t j x on ✓ ✔ ✅ ☑ wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz doğru истина " +
		"ja oui sí si sì sim tak да はい 是"
)

type booleanWord struct{ value, isAlwaysFalse bool }

// booleanWords is keyed by each word in lower case, and by each of localizedFalse as it is.
var booleanWords = func() map[string]booleanWord {
	words := map[string]booleanWord{}
	for list, word := range map[string]booleanWord{
		trueWords: {value: true}, otherFalse + " " + strings.ToLower(localizedFalse): {}, alwaysFalse + " " + localizedFalse: {isAlwaysFalse: true},
	} {
		for _, text := range strings.Fields(list) {
			words[text] = word
		}
	}
	return words
}()

func findBooleanWord(text string) (word booleanWord, found bool) {
	const maxBytes = 16
	if len(text) > maxBytes {
		return word, false
	}
	text = strings.TrimSuffix(strings.TrimSpace(text), "\ufe0f") // U+FE0F is the emoji presentation selector.
	if word, found = booleanWords[text]; !found {
		word, found = booleanWords[strings.ToLower(text)]
	}
	return word, found
}

// IsTruthy returns v as a condition. Blanks, 0 and words such as "no" and "n/a" are false, as are N and - in a boolean column.
func (v Value) IsTruthy() bool {
	if n, ok := v.Number(); ok {
		return n != 0
	}
	if v.truth != noOverride {
		return v.truth == overrideTrue
	}
	if v.kind == Text {
		word, _ := findBooleanWord(v.text)
		return !word.isAlwaysFalse
	}
	return !v.IsBlank()
}

// resolveTruth sets the truthOverride of field's ambiguous cells: N is false in a column with Y, but true with E, S and W; a
// dash is false unless the column contains +.
func (c *Collection) resolveTruth(field *Field) {
	var candidates []*Value
	for _, item := range c.Items {
		if field.index < len(item.cells) && item.cells[field.index].kind == Text {
			if word, found := findBooleanWord(item.cells[field.index].text); found && !word.value && !word.isAlwaysFalse {
				candidates = append(candidates, &item.cells[field.index])
			}
		}
	}
	if candidates == nil {
		return
	}
	texts := map[string]bool{}
	for _, item := range c.Items {
		if cell := item.getRawCell(field); cell.kind == Text || cell.kind == Bool {
			texts[strings.ToLower(cell.Text())] = true
		}
	}
	const maxCodeLength = 3
	var booleanCount, codeCount, otherCount int
	for text := range texts {
		// S and O mean yes in Spanish and French, if the only other value is N.
		if _, found := findBooleanWord(text); found || len(texts) == 2 && (text == "s" || text == "o") {
			booleanCount++
		} else if otherCount++; utf8.RuneCountInString(text) <= maxCodeLength {
			codeCount++
		}
	}
	for _, cell := range candidates {
		isFalse := booleanCount > otherCount || len(cell.text) == 1 && booleanCount > codeCount
		if isDash(cell.text) {
			isFalse = !texts["+"]
		}
		if cell.truth = overrideTrue; isFalse {
			cell.truth = overrideFalse
		}
	}
}

func isDash(text string) bool { return text == "-" || text == "–" || text == "—" }

// resolveStandaloneTruth sets the truthOverride of a [values] entry, default or computed cell, which has no column context. A
// computed dash is a minus sign, and so true.
func (v Value) resolveStandaloneTruth() Value {
	if v.kind != Text || v.truth != noOverride {
		return v
	}
	node, _ := v.location.(*tomltree.Node)
	if word, found := findBooleanWord(v.text); found && !word.value && (!isDash(v.text) || node.Text() == v.text) {
		v.truth = overrideFalse
	}
	return v
}
