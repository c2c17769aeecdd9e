package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"punchboard/internal/cache"
)

// A cellRange has inclusive bounds: row numbers from 1, and column indexes from 0.
type cellRange struct {
	tab                      string
	top, left, bottom, right int
}

func (r cellRange) formatName() string { return formatCellName(r.left, r.top) }

func (r cellRange) intersects(other cellRange) bool {
	return r.top <= other.bottom && r.bottom >= other.top && r.left <= other.right && r.right >= other.left &&
		(r.tab == "" || strings.EqualFold(r.tab, other.tab))
}

// unboundedRange stands for references that can't be determined from a formula's text.
var unboundedRange = cellRange{"", 0, 0, excelize.TotalRows, excelize.MaxColumns}

type formulaCell struct {
	cellRange
	text, attributes      string
	savedValue, savedType string
}

// A reference is a range in a formula.
type reference struct {
	cellRange
	isTopAbsolute, isBottomAbsolute bool
}

var (
	// operandPattern matches a string, or an optional tab and a word with the ( or [ that follows it.
	operandPattern = cache.CompileRegexpLazily(`"(?:[^"]|"")*"|(?:('(?:[^']|'')+'|[\pL\pN_.]+)!)?([\pL\pN_.$:\\]+[(\[]?)`)
	rangePattern   = cache.CompileRegexpLazily(`^(\$?[A-Z]{1,3})?(?:(\$?)(\d+))?(?::(\$?[A-Z]{1,3})?(?:(\$?)(\d+))?)?$`)
)

// parseReference parses the submatches of operandPattern, in a formula of tab. parts are the submatches of rangePattern.
func parseReference(operand []string, tab string) (r reference, parts []string) {
	parts = rangePattern().FindStringSubmatch(operand[2])
	isRange := strings.Contains(operand[2], ":")
	if parts == nil || !isRange && (parts[1] == "" || parts[3] == "") {
		return r, nil
	}
	if r.cellRange = unboundedRange; operand[1] != "" {
		tab = strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(operand[1], "'"), "'"), "''", "'")
	}
	last := parts[1:]
	if r.tab = tab; isRange {
		last = parts[4:]
	}
	if parts[3] != "" { // the pattern guarantees the syntax of each part
		r.top, _ = strconv.Atoi(parts[3])
		r.bottom, _ = strconv.Atoi(last[2])
	}
	if parts[1] != "" {
		r.left, _ = excelize.ColumnNameToNumber(strings.TrimPrefix(parts[1], "$"))
		r.right, _ = excelize.ColumnNameToNumber(strings.TrimPrefix(last[0], "$"))
		r.left, r.right = r.left-1, r.right-1
	}
	r.isTopAbsolute, r.isBottomAbsolute = parts[2] != "", last[1] != ""
	return r, parts
}

// replaceReferences rewrites the row numbers of each reference in formula to those that update sets.
func replaceReferences(formula, tab string, update func(*reference)) string {
	return operandPattern().ReplaceAllStringFunc(formula, func(text string) string {
		operand := operandPattern().FindStringSubmatch(text)
		r, parts := parseReference(operand, tab)
		if parts == nil || parts[3] == "" {
			return text
		}
		update(&r)
		text = strings.TrimSuffix(text, operand[2]) + parts[1] + parts[2] + strconv.Itoa(r.top)
		if parts[6] != "" {
			text += ":" + parts[4] + parts[5] + strconv.Itoa(r.bottom)
		}
		return text
	})
}

// shiftRelativeRows returns formula as it reads after a copy to rowCount rows below.
func shiftRelativeRows(formula string, rowCount int) string {
	return replaceReferences(formula, "", func(r *reference) {
		if !r.isTopAbsolute {
			r.top += rowCount
		}
		if !r.isBottomAbsolute {
			r.bottom += rowCount
		}
	})
}

// listReferences returns the ranges that formula, in tab, may read. definedNames maps upper-case names to their ranges.
func listReferences(formula, tab string, definedNames map[string][]cellRange) (ranges []cellRange) {
	if formula == "" {
		return nil
	}
	for _, operand := range operandPattern().FindAllStringSubmatch(formula, -1) {
		word := strings.ToUpper(operand[2])
		if r, parts := parseReference(operand, tab); parts != nil {
			ranges = append(ranges, r.cellRange)
		} else if word == "INDIRECT(" || word == "OFFSET(" || strings.ContainsAny(word, "[:") {
			ranges = append(ranges, unboundedRange)
		} else {
			ranges = append(ranges, definedNames[word]...)
		}
	}
	return ranges
}

func isVolatile(formula string) bool {
	return slices.ContainsFunc([]string{"RAND(", "RANDBETWEEN(", "NOW(", "TODAY("}, func(call string) bool { return strings.Contains(formula, call) })
}

// listDependents returns the formulas that are in changed, or read it directly or through other formulas.
func (b *workbook) listDependents(changed []cellRange) (dependents []formulaCell) {
	definedNames := map[string][]cellRange{}
	for _, name := range b.GetDefinedName() {
		key := strings.ToUpper(name.Name)
		ranges := listReferences(name.RefersTo, "", nil)
		if len(ranges) != 1 || strings.Count(name.RefersTo, "$") < 2 { // may be relative, or use other names
			ranges = []cellRange{unboundedRange}
		}
		definedNames[key] = append(definedNames[key], ranges...)
	}
	inputs := make([][]cellRange, len(b.formulas))
	for i, f := range b.formulas {
		inputs[i] = append(listReferences(f.text, f.tab, definedNames), f.cellRange)
	}
	for len(changed) > 0 {
		var next []cellRange
		for i, f := range b.formulas {
			if slices.ContainsFunc(inputs[i], func(input cellRange) bool { return slices.ContainsFunc(changed, input.intersects) }) {
				dependents, next, inputs[i] = append(dependents, f), append(next, f.cellRange), nil
			}
		}
		changed = next
	}
	return dependents
}
