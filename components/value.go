package components

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"punchboard/components/dice"
	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
)

// Kind is the dynamic type of a Value.
type Kind uint8

// A Reference points to an Item. Odds is the probability distribution of a roll or a draw.
const (
	Blank Kind = iota
	Text
	Number
	Bool
	List
	Record
	Reference
	Odds
)

// A Value is a cell or an expression's result. It keeps its source text and location. The zero Value is blank.
type Value struct {
	kind      Kind
	isNumeric bool // True if number is valid.
	state     resolutionState
	truth     truthOverride
	isHidden  bool // True for a number whose workbook format displays nothing.
	number    float64
	text      string
	location  diag.Location
	payload   *valuePayload
}

// valuePayload holds the heap-allocated part of a Value. The fields in use depend on its Kind.
type valuePayload struct {
	list         []Value // A List's entries, a Record's values, or the parts of a concatenated Text.
	keys         []string
	item         *Item
	collection   *Collection         // Set if the List is an entire table or component.
	interpolated *InterpolatedString // Set if list holds this string's placeholder values.
	formatted    *Value              // The text with tags for its workbook formatting; it only affects printing.
	localize     localizeFunc        // Set only if the game has a selected language.
	fraction     *big.Rat
	die          *Die
	odds         *dice.Distribution
	err          *diag.Diagnostic // The error reported when the value is read.
	validEntries []Value          // The valid entries of a list that has err set.

	copyInfo      copyInfo
	isProbability bool
}

var emptyPayload valuePayload

func (v Value) getPayload() *valuePayload {
	if v.payload == nil {
		return &emptyPayload
	}
	return v.payload
}

// NumberValue returns a Number value.
func NumberValue(n float64) Value { return Value{kind: Number, isNumeric: true, number: n} }

// TextValue returns a Text value, which may contain markup, or a blank if text is empty.
func TextValue(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{kind: Text, text: text}
}

// ConcatText concatenates parts. Each keeps its source location, and its markup is parsed separately.
func ConcatText(parts ...Value) Value {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text())
	}
	return Value{kind: Text, text: text.String(), payload: &valuePayload{list: parts}}
}

// BoolValue returns a Bool value.
func BoolValue(isTrue bool) Value {
	if isTrue {
		return Value{kind: Bool, isNumeric: true, number: 1}
	}
	return Value{kind: Bool, isNumeric: true}
}

// ListValue returns a List value that retains entries without copying.
func ListValue(entries []Value) Value {
	return Value{kind: List, payload: &valuePayload{list: entries}}
}

// ItemValue returns a Reference to item.
func ItemValue(item *Item) Value {
	return Value{kind: Reference, location: item.Location, payload: &item.payload}
}

// RecordValue returns a Record of fields, with sorted keys.
func RecordValue(fields map[string]Value) Value {
	keys := slices.Sorted(maps.Keys(fields))
	values := make([]Value, len(keys))
	for i, key := range keys {
		values[i] = fields[key]
	}
	return newRecordValue(keys, values...)
}

func newRecordValue(keys []string, values ...Value) Value {
	return Value{kind: Record, payload: &valuePayload{keys: keys, list: values}}
}

func (v Value) withLocation(location diag.Location) Value {
	v.location = location
	return v
}

func (v Value) withFormatting(formatted Value) Value {
	payload := *v.getPayload()
	payload.formatted, payload.localize, v.payload = &formatted, formatted.getPayload().localize, &payload
	return v
}

// withError returns a Text value with v's text and location. Evaluating it reports diagnostic.
func (v Value) withError(diagnostic *diag.Diagnostic) Value {
	return Value{kind: Text, text: v.Text(), location: v.location, payload: &valuePayload{err: diagnostic}}
}

func (v Value) getError() *diag.Diagnostic { return v.getPayload().err }

// Kind returns the value's dynamic type.
func (v Value) Kind() Kind { return v.kind }

// Location returns the value's source location, or nil if it was computed.
func (v Value) Location() diag.Location { return v.location }

// Item is the item that the value refers to, or nil.
func (v Value) Item() *Item { return v.getPayload().item }

// IsBlank reports whether v is an empty cell or an empty list.
func (v Value) IsBlank() bool { return v.kind == Blank || v.kind == List && len(v.payload.list) == 0 }

// Text returns the printed form of v, including markup.
func (v Value) Text() string {
	switch {
	case v.text != "" || v.kind == Blank || v.kind == Text || v.isHidden:
		return v.text
	case v.kind == Number:
		return formatNumber(v.number)
	case v.kind == Bool:
		return strconv.FormatBool(v.number != 0)
	case v.kind == Reference:
		return v.payload.item.getLabel().Text()
	case v.kind == Odds:
		return "odds"
	}
	var parts []string
	for i, entry := range v.payload.list {
		if v.kind == List {
			parts = append(parts, entry.Text())
		} else if !entry.IsBlank() {
			parts = append(parts, v.payload.keys[i]+" "+entry.Text())
		}
	}
	return strings.Join(parts, ", ")
}

// formatNumber rounds n to four decimals, or to three significant digits if |n| < 0.01.
func formatNumber(n float64) string {
	if n == math.Trunc(n) && math.Abs(n) < 1e15 {
		return strconv.FormatInt(int64(n), 10)
	}
	decimals := 4.0
	if n != 0 && math.Abs(n) < 0.01 && math.Abs(n) > 1e-12 {
		decimals = 2 - math.Floor(math.Log10(math.Abs(n)))
	}
	text := strconv.FormatFloat(n, 'f', int(decimals), 64)
	if text = strings.TrimSuffix(strings.TrimRight(text, "0"), "."); text == "-0" {
		return "0"
	}
	return text
}

// Number converts v to a number, and reports whether it can. A blank is 0, true is 1, and text is parsed.
func (v Value) Number() (float64, bool) {
	if v.kind == Text && !v.isNumeric {
		return spreadsheet.ParseNumber(v.text)
	}
	return v.number, v.isNumeric || v.kind == Blank
}

// List returns v's entries, which the caller must not modify. Text is split on commas; any other non-blank value is a single
// entry.
func (v Value) List() []Value {
	switch {
	case v.kind == List:
		return v.payload.list
	case v.kind == Blank:
		return nil
	case v.kind != Text && v.kind != Number || !strings.Contains(v.text, ","):
		return []Value{v}
	}
	var entries []Value
	offset := 0
	for part := range strings.SplitSeq(v.text, ",") {
		if text := strings.TrimSpace(part); text != "" {
			entry := TextValue(text).withLocation(diag.OffsetLocation(v.location, offset+strings.Index(part, text)))
			if n, ok := entry.Number(); ok {
				entry.kind, entry.isNumeric, entry.number = Number, true, n
			}
			entries = append(entries, entry)
		}
		offset += len(part) + 1
	}
	return entries
}

// GetField returns the named field of a Reference or Record, or a blank.
func (v Value) GetField(name string) Value {
	if item := v.Item(); item != nil {
		return item.GetField(name)
	}
	if i := slices.Index(v.getPayload().keys, name); i >= 0 {
		return v.payload.list[i]
	}
	return Value{}
}

// Keys returns a Record's keys.
func (v Value) Keys() []string { return v.getPayload().keys }

// Describe formats v for a diagnostic message.
func (v Value) Describe() string {
	const maxLength = 60
	switch {
	case v.kind == Blank:
		return "blank"
	case v.getPayload().fraction != nil:
		if exact := v.payload.fraction.RatString(); len(exact) <= maxLength {
			return exact
		}
	case v.getPayload().collection != nil:
		return "the list " + v.payload.collection.Name
	case v.kind == Reference:
		return strconv.Quote(v.payload.item.Name())
	case v.kind == Odds:
		return "a set of odds"
	}
	text := v.formatNested(maxLength * utf8.UTFMax)
	if runes := []rune(text); len(runes) > maxLength {
		text = string(runes[:maxLength]) + "…"
	}
	switch v.kind {
	case Text:
		return strconv.Quote(text)
	case List:
		return "[" + text + "]"
	case Record:
		return "{" + text + "}"
	}
	return text
}

// formatNested is Text with brackets around inner lists and tables. It stops after maxBytes.
func (v Value) formatNested(maxBytes int) string {
	if v.text != "" || v.kind != List && v.kind != Record {
		return v.Text()
	}
	var parts []string
	for i, entry := range v.payload.list {
		if maxBytes < 0 {
			break
		}
		text := entry.formatNested(maxBytes - 1)
		switch entry.kind {
		case List:
			text = "[" + text + "]"
		case Record:
			text = "{" + text + "}"
		}
		if v.kind == Record {
			if entry.IsBlank() {
				continue
			}
			text = v.payload.keys[i] + " " + text
		}
		parts, maxBytes = append(parts, text), maxBytes-len(text)-len(", ")
	}
	return strings.Join(parts, ", ")
}
