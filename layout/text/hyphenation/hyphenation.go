// Package hyphenation finds where words may be divided, by Liang's algorithm and TeX patterns.
package hyphenation

//go:generate sh fetch.sh

import (
	"compress/gzip"
	"embed"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed patterns/*.gz
var patternFiles embed.FS

// Patterns hyphenates one language. It loads its file on first use, and is safe for concurrent use.
type Patterns struct {
	name                 string
	minPrefix, minSuffix int // letters before and after a hyphen

	loadOnce   sync.Once
	weights    map[string]string // a pattern's letters to its digits, one for each gap; "" for a mere prefix of a pattern
	exceptions map[string]string // a word to its spelling with hyphens
}

var patternsByLanguage = map[string]*Patterns{
	"en": {name: "en-us", minPrefix: 2, minSuffix: 3}, "en-gb": {name: "en-gb", minPrefix: 2, minSuffix: 3},
	"de": {name: "de-1996", minPrefix: 2, minSuffix: 2}, "fr": {name: "fr", minPrefix: 2, minSuffix: 3},
	"es": {name: "es", minPrefix: 2, minSuffix: 2}, "it": {name: "it", minPrefix: 2, minSuffix: 2},
	"pt": {name: "pt", minPrefix: 2, minSuffix: 3}, "nl": {name: "nl", minPrefix: 2, minSuffix: 2},
	"pl": {name: "pl", minPrefix: 2, minSuffix: 2},
}

// Find returns the patterns of language, a lower-case tag such as "de" or "pt-br", or nil.
func Find(language string) *Patterns {
	if patterns := patternsByLanguage[language]; patterns != nil {
		return patterns
	}
	base, _, _ := strings.Cut(language, "-")
	return patternsByLanguage[base]
}

// ListLanguages returns the tags that have patterns, sorted.
func ListLanguages() []string { return slices.Sorted(maps.Keys(patternsByLanguage)) }

func readEntries(name string) []string {
	file, err := patternFiles.Open("patterns/" + name + ".gz")
	if err != nil {
		return nil // most languages have no exception list
	}
	reader, err := gzip.NewReader(file)
	if err != nil {
		panic(err) // the file is embedded
	}
	content, _ := io.ReadAll(reader)
	return strings.Fields(string(content))
}

func (p *Patterns) loadFiles() {
	entries := readEntries("hyph-" + p.name + ".pat.txt")
	p.weights, p.exceptions = make(map[string]string, 2*len(entries)), map[string]string{}
	for _, entry := range entries {
		var letters []byte
		digits := []byte{0}
		for _, r := range entry {
			if r >= '0' && r <= '9' {
				digits[len(digits)-1] = byte(r - '0')
			} else {
				letters, digits = utf8.AppendRune(letters, r), append(digits, 0)
			}
		}
		key := string(letters)
		p.weights[key] = string(digits)
		for end := range key {
			if _, exists := p.weights[key[:end]]; !exists {
				p.weights[key[:end]] = ""
			}
		}
	}
	for _, entry := range readEntries("hyph-" + p.name + ".hyp.txt") {
		p.exceptions[strings.ReplaceAll(entry, "-", "")] = entry
	}
}

// FindHyphens returns the ascending byte offsets at which the words of token may be hyphenated. Short words, addresses and
// words beside digits stay whole.
func (p *Patterns) FindHyphens(token string) (offsets []int) {
	const minWordLength, maxWordLength = 6, 100
	if len(token) < minWordLength || strings.ContainsAny(token, "@_0123456789") || strings.Contains(token, "://") || strings.HasPrefix(token, "www.") {
		return nil
	}
	var letters []rune
	var letterOffsets []int
	for offset, r := range token + " " {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			letters, letterOffsets = append(letters, unicode.ToLower(r)), append(letterOffsets, offset)
			continue
		}
		if len(letters) >= minWordLength && len(letters) <= maxWordLength {
			for index, weight := range p.computeWeights(letters) {
				if weight%2 == 1 && index >= p.minPrefix && index <= len(letters)-p.minSuffix && !unicode.IsMark(letters[index]) {
					offsets = append(offsets, letterOffsets[index])
				}
			}
		}
		letters, letterOffsets = letters[:0], letterOffsets[:0]
	}
	return offsets
}

// computeWeights returns the weight of the gap before each of letters. An odd weight allows a hyphen.
func (p *Patterns) computeWeights(letters []rune) []byte {
	p.loadOnce.Do(p.loadFiles)
	word, weights := "."+string(letters)+".", make([]byte, len(letters)+3)
	if exception := p.exceptions[string(letters)]; exception != "" {
		index := 0
		for part := range strings.SplitSeq(exception, "-") {
			index += utf8.RuneCountInString(part)
			weights[index] = 1
		}
		return weights[:len(letters)]
	}
	index := 0
	for start := range word {
		for length, r := range word[start:] {
			digits, exists := p.weights[word[start:start+length+utf8.RuneLen(r)]]
			if !exists {
				break
			}
			for i := range len(digits) {
				weights[index+i] = max(weights[index+i], digits[i])
			}
		}
		index++
	}
	return weights[1 : len(letters)+1]
}
