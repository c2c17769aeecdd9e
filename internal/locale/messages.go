package locale

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// messagesText has one block for each message: its id, then its model-translated text in each of builtInLanguages.
// "~" stands for a no-break space.
//
//go:embed messages.txt
var messagesText string

var builtInLanguages = []string{"fr", "de", "es"}

// A Message is one form of one message.
type Message struct {
	Source   string // the English text of this form
	Form     string // the CLDR plural category, or "" for a message without plural forms
	BuiltIn  string // the built-in translation, or ""
	Fallback string // the English text to print without a translation
}

type messageTable struct {
	ids          []string
	translations map[string][]string
}

var loadMessages = sync.OnceValue(func() messageTable {
	table := messageTable{translations: map[string][]string{}}
	for block := range strings.SplitSeq(strings.TrimSpace(strings.NewReplacer("~", "\u00a0", "\r", "").Replace(messagesText)), "\n\n") {
		lines := strings.Split(block, "\n")
		table.ids, table.translations[lines[0]] = append(table.ids, lines[0]), lines[1:]
	}
	return table
})

func selectForm(text, form string) string {
	singular, other, isPlural := strings.Cut(text, "|")
	if isPlural && form != "one" {
		return other
	}
	return singular
}

func (l *Locale) newMessage(id, form string) Message {
	m := Message{Source: selectForm(id, form), Form: form, Fallback: id}
	if l == nil {
		return m
	}
	base, _ := l.tag.Base()
	if base.String() == "en" {
		m.BuiltIn = m.Source
	} else if index, translations := slices.Index(builtInLanguages, base.String()), loadMessages().translations[id]; index >= 0 && translations != nil {
		m.BuiltIn = selectForm(translations[index], form)
	}
	return m
}

// ListMessages returns every message, once for each plural form that the language uses for whole numbers.
func (l *Locale) ListMessages() (messages []Message) {
	const maxSampleCount = 200 // the plural rules repeat with each hundred
	var forms []string
	for count := 1; count <= maxSampleCount; count++ {
		if form := getPluralForm(l.tag, count); !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	for _, id := range loadMessages().ids {
		if !strings.Contains(id, "|") {
			messages = append(messages, l.newMessage(id, ""))
			continue
		}
		for _, form := range forms {
			messages = append(messages, l.newMessage(id, form))
		}
	}
	return messages
}
