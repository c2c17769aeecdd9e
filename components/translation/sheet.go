// Package translation reads and writes a translator's sheet, and looks up the translations of a game's printed strings.
//
// A key is "group" or "group/name". A translation belongs to its group and its exact source text, never to a position, so that
// no edit to the game can attach it to another string. The name only helps to recognize a string whose text has changed.
package translation

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// Directory holds the sheets, inside the game's directory.
const Directory = "translations"

// The statuses of a Row. A current translation has none.
const (
	StatusNew             = "new"
	StatusOutdated        = "outdated"
	StatusGone            = "gone"
	StatusOptional        = "optional"
	StatusModelTranslated = "model-translated"
)

var headers = []string{"key", "source", "translation", "status"}

// A Row is one string and its translation.
type Row struct {
	Key, Source, Translation, Status string
	ExtraCells                       []string      // parallel to Sheet.ExtraHeaders, and possibly shorter
	Location                         diag.Location // of the translation's cell
}

// A Sheet is the contents of one language's file.
type Sheet struct {
	Rows         []Row
	ExtraHeaders []string // of the translator's own columns
	Separator    byte
}

// GetFileName returns the path of language's sheet, relative to the game's directory.
func GetFileName(language string) string { return Directory + "/" + language + ".csv" }

// GetGroup returns the group of key.
func GetGroup(key string) string {
	group, _, _ := strings.Cut(TrimKeySuffix(key), "/")
	return group
}

// TrimKeySuffix removes the "~2" that distinguishes rows with one key.
func TrimKeySuffix(key string) string {
	if base, hasSuffix := strings.CutSuffix(strings.TrimRight(key, "0123456789"), "~"); hasSuffix {
		return base
	}
	return key
}

// Read reads language's sheet. Both results are nil if the file does not exist.
func Read(files *gamefs.FS, language string) (*Sheet, *diag.Diagnostic) {
	name := GetFileName(language)
	if _, exists := files.Stat(name); !exists {
		return nil, nil
	}
	source, diagnostic := files.ReadText(name, diag.NewFileLocation(name))
	if diagnostic != nil {
		return nil, diagnostic
	}
	return Parse(source)
}

// Parse reads a sheet with any separator, and with its rows and columns in any order.
func Parse(source *diag.Source) (*Sheet, *diag.Diagnostic) {
	records, separator, diagnostic := spreadsheet.ReadRecords(source)
	if diagnostic != nil || len(records) == 0 {
		return &Sheet{}, diagnostic
	}
	findColumn := func(record []spreadsheet.Field, header string) int {
		return slices.IndexFunc(record, func(field spreadsheet.Field) bool { return strings.EqualFold(field.Text, header) })
	}
	headerIndex := slices.IndexFunc(records, func(record []spreadsheet.Field) bool { // sorting may have moved it
		return !slices.ContainsFunc(headers[:3], func(header string) bool { return findColumn(record, header) < 0 })
	})
	if headerIndex < 0 {
		return nil, diag.Errorf(diag.CodeSheetSyntax, source.PositionAt(0), "no row has the headers key, source and translation").
			WithHint("restore the first row: " + strings.Join(headers, ","))
	}
	getField := func(record []spreadsheet.Field, column int) spreadsheet.Field {
		if column < 0 || column >= len(record) {
			return spreadsheet.Field{Location: record[0].Location}
		}
		return record[column]
	}
	sheet, header := &Sheet{Separator: separator}, records[headerIndex]
	var columns, extraColumns []int
	for _, name := range headers {
		columns = append(columns, findColumn(header, name))
	}
	for column := range len(slices.MaxFunc(records, func(a, b []spreadsheet.Field) int { return len(a) - len(b) })) {
		hasText := func(record []spreadsheet.Field) bool { return getField(record, column).Text != "" }
		if !slices.Contains(columns, column) && slices.ContainsFunc(records, hasText) {
			extraColumns, sheet.ExtraHeaders = append(extraColumns, column), append(sheet.ExtraHeaders, unescapeCell(getField(header, column).Text))
		}
	}
	for _, record := range slices.Delete(records, headerIndex, headerIndex+1) {
		getText := func(column int) string { return unescapeCell(getField(record, column).Text) }
		row := Row{Key: getText(columns[0]), Source: getText(columns[1]), Translation: getText(columns[2]), Status: strings.ToLower(getText(columns[3]))}
		field := getField(record, columns[2])
		row.Location = diag.OffsetLocation(field.Location, len(field.Text)-len(row.Translation))
		for _, column := range extraColumns {
			row.ExtraCells = append(row.ExtraCells, getText(column))
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	sheet.clearRevisedStatuses()
	return sheet, nil
}

// clearRevisedStatuses makes an outdated row current once its translation is in no other row, such as the gone row that
// it was copied from. If that row was deleted, a revision can't be detected.
func (s *Sheet) clearRevisedStatuses() {
	hasGoneKey, hasGoneSource, rowCounts := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, row := range s.Rows {
		if rowCounts[row.Translation]++; row.Status == StatusGone {
			hasGoneKey[TrimKeySuffix(row.Key)], hasGoneSource[row.Source] = true, true
		}
	}
	for i, row := range s.Rows {
		if row.Status == StatusOutdated && (hasGoneKey[TrimKeySuffix(row.Key)] || hasGoneSource[row.Source]) && rowCounts[row.Translation] == 1 {
			s.Rows[i].Status = ""
		}
	}
}

// Encode returns the sheet as CSV, with the byte-order mark by which Excel recognizes UTF-8.
func (s *Sheet) Encode() []byte {
	buffer := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(buffer)
	if s.Separator == ';' || s.Separator == '\t' {
		writer.Comma = rune(s.Separator)
	}
	writeRecord := func(cells, extraCells []string) {
		record := make([]string, len(headers)+len(s.ExtraHeaders))
		for i, cell := range append(slices.Clip(cells), extraCells...) {
			record[i] = escapeCell(cell)
		}
		_ = writer.Write(record) // a bytes.Buffer never fails
	}
	writeRecord(headers, s.ExtraHeaders)
	for _, row := range s.Rows {
		writeRecord([]string{row.Key, row.Source, row.Translation, row.Status}, row.ExtraCells)
	}
	writer.Flush()
	return buffer.Bytes()
}

// convertiblePattern matches what a spreadsheet program reads as a formula, a boolean, a number, a time or a date.
var convertiblePattern = cache.CompileRegexpLazily(`(?i)^'*(?:[=+\-@]|(?:true|false|[$€£(.]?\d[\d.,:/ e%+)-]*(?:[ap]m?)?|` +
	`(?:\d+[ -])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]\d+|\d+[ -](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)$)`)

func escapeCell(text string) string {
	if convertiblePattern().MatchString(text) {
		return "'" + text
	}
	return text
}

func unescapeCell(text string) string {
	if rest, hasApostrophe := strings.CutPrefix(text, "'"); hasApostrophe && convertiblePattern().MatchString(rest) {
		return rest
	}
	return text
}
