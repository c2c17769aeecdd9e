package spreadsheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"punchboard/internal/cache"
)

type valueKind uint8

const (
	emptyValue valueKind = iota
	numberValue
	textValue
	ignoredValue // a checkbox, a dash or a formula error
)

// A cellValue is a cell as parsed for total row detection.
type cellValue struct {
	kind      valueKind
	formula   aggregateKind
	value     float64
	tolerance float64 // allowed rounding error of value's last decimal
}

func (parsed cellValue) equalsNumber(number float64) bool {
	return math.Abs(parsed.value-number) <= parsed.tolerance
}

func (parsed cellValue) isFractional() bool { return parsed.value != math.Trunc(parsed.value) }

// rowValues holds one cellValue for each table column.
type rowValues struct {
	cells                  []cellValue
	numberCount, textCount int
	hasTotalLabel          bool
	hasMeanLabel           bool
}

func readRowValues(r *row, columns []int) rowValues {
	values := rowValues{cells: make([]cellValue, len(columns))}
	var labels [3]string
	for i, column := range columns {
		c, parsed := r.getCell(column), &values.cells[i]
		if c.text == "" {
			continue
		}
		if value, ok := c.parseAmount(); ok {
			*parsed = cellValue{numberValue, c.classifyFormula(r.number), value, 1e-6}
			if point := strings.LastIndexAny(c.text, ".,"); c.kind != numeric && parsed.isFractional() && point >= 0 {
				parsed.tolerance += math.Pow10(point+1-len(c.text)) / 2
			}
			values.numberCount++
		} else if c.text == "-" || c.text == "—" || c.isCheckbox() || c.checkFormulaError() != nil {
			parsed.kind = ignoredValue
		} else if parsed.kind = textValue; i == 0 || c.text != r.getCell(columns[i-1]).text { // a merged label is one text
			labels[min(values.textCount, len(labels)-1)] = c.text
			values.textCount++
		}
	}
	values.hasTotalLabel = values.numberCount > 0 && values.textCount <= len(labels) && slices.ContainsFunc(labels[:], isTotalLabel)
	values.hasMeanLabel = values.numberCount > 0 && values.textCount == 1 && slices.ContainsFunc(labels[:], isMeanLabel)
	return values
}

// parseAmount reads a number in either notation, also as "$5", "50%" or "x2".
func (c cell) parseAmount() (float64, bool) {
	if c.kind == numeric || c.kind == nonNumeric {
		return c.number, c.kind == numeric
	}
	text := strings.TrimFunc(c.text, func(r rune) bool { return strings.ContainsRune("xX×% \u00a0", r) || unicode.Is(unicode.Sc, r) })
	if text == "" || text[0] >= 'A' && text[0] <= 'z' {
		return 0, false
	}
	if value, ok := decimalPoint.parseNumber(text); ok {
		return value, true
	}
	return decimalComma.parseNumber(text)
}

var (
	totalWords = newWordSet(`total totals subtotal subtotals sum summe gesamt insgesamt gesamtsumme zwischensumme totaux somme totale totali subtotale
		totales suma soma totaal subtotaal totalt summa yhteensä razem celkem összesen toplam итого всего разом 合計 合计 小計 小计 総計 总计 總計 計 합계 소계`)
	meanWords = newWordSet(`average averages avg mean durchschnitt mittel mittelwert schnitt ø moyenne media média promedio gemiddelde
		medel gennemsnit keskiarvo średnia průměr átlag ortalama среднее 平均 平均値 平均值 평균`)
	totalQualifiers = newWordSet(`grand sub sous général general all overall count copies card`)
)

// isTotalLabel reports "Total", "Total cards" and "Fire subtotal", but not "Total War".
func isTotalLabel(text string) bool {
	words := splitWords(text)
	if !slices.ContainsFunc(words, func(word string) bool { return totalWords[word] }) {
		return false
	}
	return strings.HasSuffix(text, ":") || slices.Contains(words, "subtotal") || words[len(words)-1] == "total" ||
		!slices.ContainsFunc(words, func(word string) bool {
			return !totalWords[word] && !totalQualifiers[word] && !pieceWords[word] && !numberWords[word] && !copyContexts[word]
		})
}

// isMeanLabel reports "Average" and "Avg. cost", but not "Average Joe".
func isMeanLabel(text string) bool {
	words := splitWords(text)
	return slices.ContainsFunc(words, func(word string) bool { return meanWords[word] }) && !slices.ContainsFunc(words, func(word string) bool {
		return !meanWords[word] && !totalQualifiers[word] && !copyContexts[word] && !headerOnlyWords[word] && !sharedHeaderWords[word]
	})
}

// An aggregateKind says how a formula combines other rows of its own tab.
type aggregateKind uint8

const (
	noAggregate    aggregateKind = iota
	otherAggregate               // such as MAX or B2+B3, which an item may use too
	sumAggregate
)

var (
	aggregateCall = cache.CompileRegexpLazily(`^=\+?(?:ROUND\()?(SUM|SUMIFS?|SUMPRODUCT|SUBTOTAL|AGGREGATE|COUNTA?|COUNTIFS?|ROWS|AVERAGE|MEDIAN|MIN|MAX)\([^!]*\)$`)
	additionChain = cache.CompileRegexpLazily(`^=\+?[A-Z]+\d+(\+[A-Z]+\d+)+$`)
	cellReference = cache.CompileRegexpLazily(`\b[A-Z]{1,3}(\d+)\b`)
	otherODSTab   = cache.CompileRegexpLazily(`\[[^.\]]+\.`)
	// formulaPunctuation gives XLSX and ODS references one spelling.
	formulaPunctuation = strings.NewReplacer("$", "", "[.", "", ":.", ":", "]", "", " ", "")
)

// classifyFormula classifies the formula of c, which is in the row rowNumber.
func (c cell) classifyFormula(rowNumber int) aggregateKind {
	const maxFormulaBytes = 500
	raw := c.getFormula()
	if raw == "" || len(raw) > maxFormulaBytes || otherODSTab().MatchString(raw) {
		return noAggregate
	}
	formula := strings.ToUpper(formulaPunctuation.Replace(raw))
	call := aggregateCall().FindStringSubmatch(formula)
	if call == nil && !additionChain().MatchString(formula) {
		return noAggregate
	}
	var rowNumbers []string
	for _, reference := range cellReference().FindAllStringSubmatch(formula, -1) {
		rowNumbers = append(rowNumbers, reference[1])
	}
	isTableColumn := rowNumbers == nil && strings.Contains(formula, "[") && !strings.ContainsAny(formula, "@#") // SUBTOTAL(109,Cards[Count])
	switch {
	case !isTableColumn && (len(slices.Compact(rowNumbers)) < 2 || slices.Contains(rowNumbers, strconv.Itoa(rowNumber))):
		return noAggregate
	case call == nil || slices.Contains([]string{"AVERAGE", "MEDIAN", "MIN", "MAX"}, call[1]):
		return otherAggregate
	}
	return sumAggregate
}

// A rowAccumulator holds per-column sums and counts of item rows.
type rowAccumulator struct {
	rowCount int
	columns  []columnAccumulator
}

type columnAccumulator struct {
	sum                                 float64
	numberCount, addendCount, textCount int // addends are the non-zero numbers
	hasFraction                         bool
}

func newRowAccumulator(width int) rowAccumulator {
	return rowAccumulator{columns: make([]columnAccumulator, width)}
}

func (t *rowAccumulator) resetCounts() {
	t.rowCount = 0
	clear(t.columns)
}

// addRow skips a row with a single text cell, which may be a section heading, so that its empty cells do not affect gap
// detection.
func (t *rowAccumulator) addRow(r rowValues) {
	if r.numberCount == 0 && r.textCount <= 1 && len(r.cells) > 2 {
		return
	}
	t.rowCount++
	for i, parsed := range r.cells {
		switch column := &t.columns[i]; parsed.kind {
		case textValue:
			column.textCount++
		case numberValue:
			column.numberCount++
			column.sum, column.hasFraction = column.sum+parsed.value, column.hasFraction || parsed.isFractional()
			if parsed.value != 0 {
				column.addendCount++
			}
		}
	}
}
