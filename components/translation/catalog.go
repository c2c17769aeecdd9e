package translation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"punchboard/internal/diag"
	"punchboard/internal/locale"
	"punchboard/internal/units"
)

// MessageGroup is the group of Punchboard's own messages. A plural form adds its category, as in "punchboard.few".
const MessageGroup = "punchboard"

// An Entry is one printed string.
type Entry struct {
	Group, Source string
	Key           string // set only if it identifies the string whatever its text, as a cell's item ID does
	Order         int    // the sort key in the sheet
	IsOptional    bool   // it is not reported as missing
	BuiltIn       string // the translation that Punchboard ships
	Location      diag.Location
}

// An Identity is what a translation belongs to.
type Identity struct{ Group, Source string }

// Identity returns the entry's group and source.
func (e Entry) Identity() Identity { return Identity{e.Group, e.Source} }

// Identity returns the row's group and source.
func (r Row) Identity() Identity { return Identity{GetGroup(r.Key), r.Source} }

// FormatKey returns e.Key, or else a key derived from the text.
func (e Entry) FormatKey() string { return cmp.Or(e.Key, e.Group+"/"+deriveName(e.Source)) }

// NewMessageEntry returns the entry of one of Punchboard's own messages.
func NewMessageEntry(m locale.Message) Entry {
	return Entry{Group: strings.TrimSuffix(MessageGroup+"."+m.Form, "."), Source: m.Source, BuiltIn: m.BuiltIn}
}

// A Catalog looks up translations, and records the strings that are printed. It is safe for concurrent use.
type Catalog struct {
	language string
	rows     map[Identity]*Row

	mutex   sync.Mutex
	entries map[Identity]Entry
}

// spreadsheetErrors are what Excel and LibreOffice save for text that they took for a formula.
var spreadsheetErrors = []string{"#NAME?", "#NOM?", "#¿NOMBRE?", "#VALUE!", "#ERROR!", "Err:501", "Err:509", "Err:510"}

// IsUsable reports whether the row has a translation of its present source.
func (r Row) IsUsable() bool {
	return r.Translation != "" && r.Status != StatusOutdated && !slices.Contains(spreadsheetErrors, r.Translation)
}

// NewCatalog indexes rows. Of several translations of one string, the first that is not gone wins.
func NewCatalog(language string, rows []Row) *Catalog {
	c := &Catalog{language: language, rows: make(map[Identity]*Row, len(rows)), entries: map[Identity]Entry{}}
	for i, row := range rows {
		if other := c.rows[row.Identity()]; row.IsUsable() && (other == nil || other.Status == StatusGone && row.Status != StatusGone) {
			c.rows[row.Identity()] = &rows[i]
		}
	}
	return c
}

// Find returns the usable row of entry, or nil.
func (c *Catalog) Find(entry Entry) *Row { return c.rows[entry.Identity()] }

// Record notes that entry is printed.
func (c *Catalog) Record(entry Entry) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if other, exists := c.entries[entry.Identity()]; !exists || entry.Order < other.Order {
		c.entries[entry.Identity()] = entry
	}
}

// TranslateMessage records m, and returns its translation or "".
func (c *Catalog) TranslateMessage(m locale.Message) string {
	entry := NewMessageEntry(m)
	c.Record(entry)
	if row := c.Find(entry); row != nil {
		return row.Translation
	}
	return m.BuiltIn
}

// ListEntries returns the recorded entries in the order of the sheet.
func (c *Catalog) ListEntries() []Entry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.SortedFunc(maps.Values(c.entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), strings.Compare(a.Group, b.Group), strings.Compare(a.Source, b.Source))
	})
}

// CheckTokens returns a warning for each recorded string whose translation drops an expression or an icon, or adds an expression.
// replaceSymbols lets a symbol stand for its replacement.
func (c *Catalog) CheckTokens(replaceSymbols func(string) string) (warnings []*diag.Diagnostic) {
	for _, entry := range c.ListEntries() {
		row := c.Find(entry)
		if row == nil || row.Translation == entry.BuiltIn {
			continue
		}
		dropped := listDroppedTokens(replaceSymbols(entry.Source), replaceSymbols(row.Translation))
		if strings.HasPrefix(entry.Group, MessageGroup+".") { // a singular or a dual may spell its number
			dropped = slices.DeleteFunc(dropped, func(token string) bool { return token == "{count}" && entry.Group != MessageGroup+".other" })
		}
		if len(dropped) > 0 {
			warnings = append(warnings, diag.Warnf(diag.CodeTranslationMismatch, row.Location, "the translation of %s drops %s", row.Key, strings.Join(dropped, ", ")).
				WithHint("copy each {expression} and :icon: from the source column, untranslated"))
		}
		// An added expression may print a column that is private.
		added := slices.DeleteFunc(listDroppedTokens(replaceSymbols(row.Translation), replaceSymbols(entry.Source)), func(token string) bool {
			return !strings.HasPrefix(token, "{") || token == "{count}" && strings.HasPrefix(entry.Group, MessageGroup+".")
		})
		if len(added) > 0 {
			warnings = append(warnings, diag.Warnf(diag.CodeTranslationMismatch, row.Location, "the translation of %s adds %s, which its source lacks", row.Key, strings.Join(added, ", ")).
				WithHint("check that it prints nothing private"))
		}
	}
	return warnings
}

// SummarizeMissing returns one diagnostic for all recorded strings without a usable translation, or nil.
func (c *Catalog) SummarizeMissing(severity diag.Severity) *diag.Diagnostic {
	const maxListedCount = 3
	missing := slices.DeleteFunc(c.ListEntries(), func(entry Entry) bool { return entry.IsOptional || entry.BuiltIn != "" || c.Find(entry) != nil })
	if len(missing) == 0 {
		return nil
	}
	var keys []string
	for _, entry := range missing[:min(len(missing), maxListedCount)] {
		keys = append(keys, entry.FormatKey())
	}
	if len(missing) > maxListedCount {
		keys = append(keys, fmt.Sprintf("and %d more", len(missing)-maxListedCount))
	}
	diagnostic := diag.Warnf(diag.CodeTranslationMissing, diag.NewFileLocation(GetFileName(c.language)), "no current translation into %s for %s: %s",
		c.language, units.FormatCount(len(missing), "string"), strings.Join(keys, ", ")).
		WithHint("run `punchboard translate`, and fill in the rows marked new or outdated; drafts print the source text, but vendor and press exports need every translation")
	diagnostic.Severity = severity
	return diagnostic
}
