package spreadsheet

import (
	"strconv"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// styleTable holds the cell styles of an XLSX workbook, and applies their number formats.
type styleTable struct {
	dateFormatter
	styles      []cellStyle
	struckFonts []bool
	codes       map[int]*formatCode // by format id
}

type cellStyle struct{ formatID, fontIndex int }

// maxFormatBytes is Excel's format code limit, scaled for multi-byte characters.
const maxFormatBytes = 1024

// builtInFormats are the codes that a workbook refers to by id alone, as Excel shows them in US English.
var builtInFormats = map[int]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
	// Thai, with Western digits.
	59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??",
	71: "d/m/yyyy", 72: "d-mmm-yy", 73: "d-mmm", 74: "mmm-yy", 75: "h:mm", 76: "h:mm:ss", 77: "d/m/yyyy h:mm",
	78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0", 81: "d/m/yy",
}

func (f *styleTable) readStyles(a *archive, part string) error {
	f.codes = map[int]*formatCode{}
	formatCount := 0
	return a.walkPart(part, xmlVisitor{start: func(e xmlElement) error {
		switch e.Name.Local {
		case "cellStyleXfs", "dxfs", "extLst":
			return errSkip
		case "numFmt":
			if formatCount++; formatCount > limits.MaxNumberFormats {
				return diag.Errorf(diag.CodeLimitExceeded, diag.NewFileLocation(a.file), "this workbook has more number formats than the limit of %d", limits.MaxNumberFormats)
			}
			if code := e.getAttribute("formatCode"); code != "" && len(code) <= maxFormatBytes {
				f.codes[e.getIntAttribute("numFmtId", 0)] = parseFormatCode(decodeEscapes(code))
			}
		case "font":
			f.struckFonts = append(f.struckFonts, false)
		case "strike":
			if last := len(f.struckFonts) - 1; last >= 0 {
				f.struckFonts[last] = isEnabled(e)
			}
		case "charset":
			if len(f.struckFonts) == 1 {
				f.culture = culturesByCharset[e.getAttribute("val")]
			}
		case "xf":
			if len(f.styles) < limits.MaxCells {
				f.styles = append(f.styles, cellStyle{e.getIntAttribute("numFmtId", 0), e.getIntAttribute("fontId", 0)})
			}
		}
		return nil
	}})
}

// isEnabled reads a font property such as <strike/>, whose val is true by default.
func isEnabled(e xmlElement) bool {
	return e.getAttribute("val") == "" || isTrue(e.getAttribute("val"))
}

func (f *styleTable) isStruck(style int) bool {
	return style < len(f.styles) && f.styles[style].fontIndex < len(f.struckFonts) && f.struckFonts[f.styles[style].fontIndex]
}

// getFormat returns a style's format id and its code, which is nil for General and for the East Asian built-in formats.
func (f *styleTable) getFormat(style int) (id int, code *formatCode) {
	if style >= len(f.styles) {
		return 0, nil
	}
	id = f.styles[style].formatID
	if f.codes[id] == nil && builtInFormats[id] != "" {
		f.codes[id] = parseFormatCode(builtInFormats[id])
	}
	return id, f.codes[id]
}

func (f *styleTable) formatNumberCell(number float64, style int) cell {
	if number != float64(int32(number)) {
		if rounded, err := strconv.ParseFloat(strconv.FormatFloat(number, 'g', significantDigits, 64), 64); err == nil {
			number = rounded
		}
	} else if number == 0 {
		number = 0 // not -0
	}
	c := cell{text: formatGeneral(number), number: number, kind: numeric}
	id, code := f.getFormat(style)
	if code == nil {
		if isEastAsianDateFormat(id) {
			return cell{text: f.formatDate(number, dateFormat{builtInID: id}), kind: nonNumeric}
		}
		return c
	}
	section, needsMinus := code.selectSection(number)
	if section == nil {
		return c
	} else if section.dateCode != "" {
		return cell{text: normalizeCellText(f.formatDate(number, dateFormat{code: section.dateCode})), kind: nonNumeric}
	}
	text, isZero := section.formatNumber(number)
	if text = normalizeCellText(text); needsMinus && !isZero && text != "" {
		text = "-" + text
	}
	return c.withDisplayText(text)
}

func (f *styleTable) formatTextCell(text string, style int) cell {
	c := cell{text: text}
	if _, code := f.getFormat(style); code != nil && text != "" {
		return c.withDisplayText(normalizeCellText(code.formatText(text, limits.MaxCellBytes)))
	}
	return c
}
