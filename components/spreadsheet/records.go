package spreadsheet

import "punchboard/internal/diag"

// A Field is the text of one cell of a delimited file.
type Field struct {
	Text     string
	Location diag.Location
}

// ReadRecords returns the non-empty rows of a delimited file and its separator, without interpreting headers or numbers.
func ReadRecords(source *diag.Source) (records [][]Field, separator byte, diagnostic *diag.Diagnostic) {
	s, g := chooseSeparator(source, HeaderOptions{}), &grid{locator: textFile{source}}
	for !s.isAtEOF() {
		r, diagnostic := s.scanRow(g)
		if diagnostic != nil {
			return nil, 0, diagnostic
		}
		fields := make([]Field, len(r.cells))
		for i := range r.cells {
			fields[i] = Field{r.cells[i].text, textCell{source, &r.cells[i]}}
		}
		if len(fields) > 0 {
			records = append(records, fields)
		}
	}
	return records, s.separator, nil
}
