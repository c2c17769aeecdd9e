package components

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// countHeaders are the field names that always denote the count column.
var countHeaders = []string{"count", "qty", "quantity", "copies"}

func (c *Collection) selectCountField(choice *tomltree.Node) {
	var candidates []*Field
	if choice.Kind() == tomltree.String {
		if candidates = append(candidates, c.GetField(choice.Text())); candidates[0] == nil {
			c.setError(c.newUnknownFieldError(choice.Text(), choice))
		}
	} else if isEnabled, isSet := choice.Bool(); (isEnabled || !isSet) && c.parentBoard == nil {
		candidates = slices.DeleteFunc(slices.Clone(c.Fields), func(field *Field) bool { return !slices.Contains(countHeaders, field.Name) })
		if len(candidates) == 0 && c.countField == nil && c.node.Get("count") == nil {
			candidates = c.inferCount()
		}
	}
	if i := slices.IndexFunc(candidates, func(field *Field) bool { return field != nil && field.Name == "count" && field.IsComputed }); i >= 0 {
		candidates = candidates[i : i+1]
	}
	if len(candidates) > 1 {
		c.setError(diag.Errorf(diag.CodeColumnAmbiguous, cmp.Or(c.node.Get("items"), c.node), "both %q and %q could be the number of copies", candidates[0].Header, candidates[1].Header).
			WithHint(`say which, as in count_column = "` + candidates[0].Header + `"`))
	}
	if len(candidates) > 0 && candidates[0] != nil {
		c.countField = candidates[0]
	} else if c.countField == nil {
		c.countField = &Field{Name: "count", Header: "count", index: c.columnCount}
		c.columnCount++
	}
}

// inferCount returns the one spreadsheet column that has a header such as "# of cards" and holds only counts, if there is one.
func (c *Collection) inferCount() []*Field {
	candidates := slices.DeleteFunc(slices.Clone(c.Fields[:c.sheetColumnCount]), func(field *Field) bool {
		counts, areAllCounts := c.readCounts(field)
		return !spreadsheet.IsCountHeader(field.Header) || len(counts) == 0 || !areAllCounts
	})
	if len(candidates) > 1 {
		return nil
	}
	return candidates
}

// readCounts returns the cells of field that are whole numbers from 0, and whether all filled cells are.
func (c *Collection) readCounts(field *Field) (counts []float64, areAllCounts bool) {
	if !spreadsheet.IsCountHeader(field.Header) && !isAmbiguousCountHeader(field.Header) {
		return nil, false
	}
	areAllCounts = true
	for _, item := range c.Items {
		v := item.getRawCell(field)
		count, ok := v.Number()
		if !ok {
			count, ok = spreadsheet.ParseNumber(strings.Trim(v.text, "xX×"))
		}
		if ok && count >= 0 && count == math.Trunc(count) && !v.IsBlank() {
			counts = append(counts, count)
		} else if !v.IsBlank() {
			areAllCounts = false
		}
	}
	return counts, areAllCounts
}

// isAmbiguousCountHeader reports a header that names the number of copies in some sheets, and a value or a serial number in others.
func isAmbiguousCountHeader(header string) bool {
	return header == "#" || slices.Contains([]string{"amount", "amt", "num", "cards", "frequency", "freq", "nb"}, FieldName(header))
}

// mayBeCount reports whether field, which is not the count column, may be meant as one.
func (c *Collection) mayBeCount(field *Field) bool {
	counts, areAllCounts := c.readCounts(field)
	if len(counts) == 0 || slices.Max(counts) <= 1 && slices.Min(counts) == 1 {
		return false
	}
	isSerial := (field.Header == "#" || field.Name == "num") && len(slices.Compact(slices.Sorted(slices.Values(counts)))) == len(counts)
	return spreadsheet.IsCountHeader(field.Header) || areAllCounts && !isSerial
}
