package spreadsheet

import (
	"time"

	"github.com/xuri/excelize/v2"
)

// dateFormatter formats dates and times with excelize, which has the month names and eras of every locale.
// excelize formats only a cell of its own, so each value passes through a scratch workbook, once.
type dateFormatter struct {
	date1904 bool
	culture  excelize.CultureName // gives the East Asian built-in formats their meaning

	scratch  *excelize.File
	styleIDs map[dateFormat]int
	cache    map[formattedDate]string
}

// A dateFormat is a format code or, if code is "", the id of a built-in format that depends on the culture.
type dateFormat struct {
	code      string
	builtInID int
}

type formattedDate struct {
	format dateFormat
	serial float64
}

// culturesByCharset maps the character set of the default font, a workbook's only record of its locale.
var culturesByCharset = map[string]excelize.CultureName{
	"128": excelize.CultureNameJaJP, "129": excelize.CultureNameKoKR, "136": excelize.CultureNameZhTW,
}

func isEastAsianDateFormat(id int) bool { return id >= 27 && id <= 36 || id >= 50 && id <= 58 }

func (d *dateFormatter) formatDate(serial float64, format dateFormat) string {
	if d.scratch == nil {
		if d.culture == excelize.CultureNameUnknown {
			d.culture = excelize.CultureNameZhCN
		}
		d.scratch = excelize.NewFile(excelize.Options{CultureInfo: d.culture})
		d.styleIDs, d.cache = map[dateFormat]int{}, map[formattedDate]string{}
		_ = d.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &d.date1904}) // a new workbook has them
	}
	key := formattedDate{format, serial}
	if text, found := d.cache[key]; found {
		return text
	}
	styleID, found := d.styleIDs[format]
	if !found {
		style := &excelize.Style{NumFmt: format.builtInID}
		if format.code != "" {
			style.CustomNumFmt = &format.code
		}
		styleID, _ = d.scratch.NewStyle(style) // on an error, 0: the plain number
		d.styleIDs[format] = styleID
	}
	// These calls fail only for an unknown sheet, cell name or style.
	const sheet, cellName = "Sheet1", "A1"
	_ = d.scratch.SetCellFloat(sheet, cellName, serial, -1, 64)
	_ = d.scratch.SetCellStyle(sheet, cellName, cellName, styleID)
	d.cache[key], _ = d.scratch.GetCellValue(sheet, cellName)
	return d.cache[key]
}

// parseISODate returns the serial number of a date that is stored as ISO 8601 text.
func (d *dateFormatter) parseISODate(text string) (serial float64, ok bool) {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if d.date1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05"} {
		if date, err := time.Parse(layout, text); err == nil {
			return float64(date.UnixMilli()-epoch.UnixMilli()) / float64((24 * time.Hour).Milliseconds()), true
		}
	}
	return 0, false
}
