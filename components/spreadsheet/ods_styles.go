package spreadsheet

import (
	"strconv"
	"strings"

	"punchboard/internal/limits"
)

// odsStyles tracks the strike-through and formatting of the text of an ODS workbook.
type odsStyles struct {
	struckByStyle map[string]bool // only the styles that set or clear it
	columnStyles  []string        // the default cell style of each column
	rowStyle      string
	struckStack   []bool // for the cell, then each open paragraph and span

	propertiesByStyle map[string]xmlElement // the text-properties elements; nil unless formatting is read
	formatStack       []textFormat          // parallel to struckStack
	changes           []formatChange        // in the current cell
}

func (s *odsStyles) pushStyle(name string) {
	strikethrough, found := s.struckByStyle[name]
	if s.propertiesByStyle != nil {
		s.formatStack = append(s.formatStack[:len(s.struckStack)], applyTextProperties(s.getFormat(), s.propertiesByStyle[name]))
	}
	s.struckStack = append(s.struckStack, strikethrough || !found && s.isStruck())
}

func (s *odsStyles) getFormat() textFormat {
	if len(s.struckStack) == 0 {
		return textFormat{}
	}
	return s.formatStack[len(s.struckStack)-1]
}

func applyTextProperties(format textFormat, properties xmlElement) textFormat {
	for _, attribute := range properties.Attr {
		switch value := attribute.Value; attribute.Name.Local {
		case "font-weight":
			format.isBold = value == "bold" || value >= "600" && value <= "900"
		case "font-style":
			format.isItalic = value != "normal"
		case "text-underline-style":
			format.isUnderlined = value != "none"
		case "color":
			format.setColor(value)
		case "text-position":
			if format.script = "sup"; strings.HasPrefix(value, "sub") || strings.HasPrefix(value, "-") {
				format.script = "sub"
			} else if strings.HasPrefix(value, "0%") {
				format.script = ""
			}
		}
	}
	return format
}

func (s *odsStyles) popStyle() { s.struckStack = s.struckStack[:max(0, len(s.struckStack)-1)] }

func (s *odsStyles) isStruck() bool {
	return len(s.struckStack) > 0 && s.struckStack[len(s.struckStack)-1]
}

func (s *odsStyles) startCell(name string, column int) {
	if name == "" {
		name = s.rowStyle
	}
	if name == "" && column < len(s.columnStyles) {
		name = s.columnStyles[column]
	}
	s.struckStack, s.changes = s.struckStack[:0], s.changes[:0]
	s.pushStyle(name)
}

// startDrawing records the first image of each frame that is anchored to the current cell.
func (o *odsReader) startDrawing(e xmlElement) error {
	switch {
	case o.grid == nil || len(o.struckStack) == 0: // not in a cell
	case e.Name.Local == "a":
		return nil
	case e.Name.Local == "frame":
		address := e.getAttribute("end-cell-address")
		lastColumn, lastRow, _ := parseCellName(strings.ReplaceAll(address[strings.LastIndex(address, ".")+1:], "$", ""))
		o.frame = &anchoredImage{
			rowNumber: selectAnchorIndex(o.row.number, lastRow, parseLength(e.getAttribute("end-y")), parseLength(e.getAttribute("height"))),
			column:    selectAnchorIndex(o.column, lastColumn, parseLength(e.getAttribute("end-x")), parseLength(e.getAttribute("width"))),
		}
		return nil
	case e.Name.Local == "image" && o.frame != nil && o.frame.column < limits.MaxColumns:
		if o.frame.part = strings.TrimPrefix(e.getAttribute("href"), "./"); o.hasPart(o.frame.part) {
			o.images, o.frame = append(o.images, *o.frame), nil
		}
	}
	return errSkip
}

// parseLength drops the unit, as a document writes all its lengths in one.
func parseLength(text string) float64 {
	length, _ := strconv.ParseFloat(strings.TrimRight(text, "cmintpx"), 64)
	return length
}
