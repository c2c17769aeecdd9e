package order

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"punchboard/app/export/catalog"
	"punchboard/internal/diag"
)

// FormatSheet returns the order sheet as plain text.
func (o *Order) FormatSheet() []byte {
	var s sheetWriter
	s.writeHeading(o.formatTitle()+": order for "+o.Vendor.Title, "=")
	s.writeParagraph("", "These files were made to published specifications, and were not tested by placing an order. "+
		"Look through proof.pdf, and then through the vendor's own preview, before you pay.")
	s.writeHeading("What to order", "-")
	var rows [][]string
	for _, lineItem := range o.LineItems {
		for _, quantity := range lineItem.ListQuantities() {
			rows = append(rows, []string{quantity.Amount, lineItem.Product.String(), quantity.Title})
		}
	}
	s.writeTable(rows)
	var leftOut []string
	for _, omission := range o.Omissions {
		leftOut = append(leftOut, omission.Subject+": "+omission.Reason)
	}
	s.writeList("How full the sheets are", o.listSheetUsage(), false)
	s.writeList("Left out", leftOut, false)
	s.writeList("Changed for this vendor", o.Changes, false)
	s.writeList("Players also need", o.PlayerSupplies, false)
	s.writeList("How to order", o.Steps, true)
	for _, lineItem := range o.LineItems {
		s.writeLineItem(lineItem)
	}
	return []byte(s.String())
}

func (o *Order) formatTitle() string { return strings.TrimSpace(o.Game.Name + " " + o.Game.Version) }

type sheetWriter struct{ strings.Builder }

func (s *sheetWriter) writeLineItem(lineItem *LineItem) {
	s.writeHeading(lineItem.Title+": "+lineItem.Product.String(), "-")
	for _, note := range lineItem.Notes {
		s.writeParagraph("", note)
	}
	if source := lineItem.Product.Source; source != (catalog.Source{}) {
		s.writeParagraph("", fmt.Sprintf("The product's figures are as of %s (confidence: %s).", source.Date, source.Confidence))
	}
	if len(lineItem.Notes) > 0 {
		s.WriteString("\n")
	}
	var rows [][]string
	for _, file := range lineItem.Files {
		rows = append(rows, []string{file.Name, file.Description})
	}
	s.writeTable(rows)
}

func (s *sheetWriter) writeHeading(content, rule string) {
	if s.Len() > 0 {
		s.WriteString("\n")
	}
	content = diag.ReplaceControlChars(content)
	fmt.Fprintf(s, "%s\n%s\n", content, strings.Repeat(rule, utf8.RuneCountInString(content)))
}

func (s *sheetWriter) writeList(heading string, entries []string, numbered bool) {
	for i, entry := range entries {
		if i == 0 {
			s.writeHeading(heading, "-")
		}
		if numbered {
			s.writeParagraph(fmt.Sprintf("%d. ", i+1), entry)
		} else {
			s.writeParagraph("- ", entry)
		}
	}
}

func (s *sheetWriter) writeParagraph(prefix, content string) {
	const width = 90
	line, empty := prefix, true
	for word := range strings.FieldsSeq(diag.ReplaceControlChars(content)) {
		if !empty && utf8.RuneCountInString(line+word) > width {
			s.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", len(prefix))
		}
		line, empty = line+word+" ", false
	}
	s.WriteString(strings.TrimRight(line, " ") + "\n")
}

func (s *sheetWriter) writeTable(rows [][]string) {
	columns := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(diag.ReplaceControlChars(cell)), " ")
		}
		fmt.Fprintln(columns, "  "+strings.Join(row, "\t"))
	}
	_ = columns.Flush() // writes to a strings.Builder never fail
}
