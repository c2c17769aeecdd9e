package book

import (
	"fmt"
	"strings"
)

// A Section is the plain text between two headings, with one line for each paragraph, item or row.
type Section struct {
	Heading string // "" before the first heading
	Text    string
}

// Sections returns the book as plain text, for diffing two versions.
func (d *Document) Sections() []Section {
	var sections []Section
	var heading string
	var lines []string
	flush := func() {
		if heading != "" || len(lines) > 0 {
			sections = append(sections, Section{heading, strings.Join(lines, "\n")})
		}
	}
	for _, block := range d.Blocks {
		if h, ok := block.(*Heading); ok {
			flush()
			heading, lines = h.Text.String(), nil
		} else {
			lines = append(lines, formatPlainLines(block)...)
		}
	}
	flush()
	return sections
}

func formatPlainLines(blocks ...Block) []string {
	var lines []string
	appendLine := func(parts ...string) {
		if line := strings.TrimSpace(strings.Join(parts, " ")); line != "" {
			lines = append(lines, line)
		}
	}
	for _, block := range blocks {
		switch b := block.(type) {
		case *Heading:
			appendLine(b.Text.String())
		case *Paragraph:
			appendLine(b.Text.String())
		case *CallOut:
			if !b.Plain { // skip the credits, which contain the version
				lines = append(lines, formatPlainLines(b.Blocks...)...)
			}
		case *List:
			for i, item := range b.Items {
				marker := "-"
				if b.Numbered {
					marker = fmt.Sprintf("%d.", b.Start+i)
				}
				appendLine(marker, strings.Join(formatPlainLines(item...), "\n  "))
			}
		case *Table:
			appendLine(formatPlainRow(b.Header))
			for _, row := range b.Rows {
				appendLine(formatPlainRow(row))
			}
			appendLine(b.Caption.String())
		case *Figure:
			appendLine("["+b.Image.Name+"]", b.Caption.String())
		case *Gallery:
			for _, exhibit := range b.Items {
				appendLine(exhibit.Label.String())
			}
			appendLine(b.Caption.String())
		case *Chart:
			for _, bar := range b.Bars {
				appendLine(bar.Label.String()+":", bar.ValueLabel.String())
			}
			appendLine(b.Caption.String())
		}
	}
	return lines
}

func formatPlainRow(row []Cell) string {
	var cells []string
	for _, cell := range row {
		if cell.Image == nil && cell.Bar == 0 {
			cells = append(cells, cell.Text.String())
		}
	}
	return strings.Join(cells, " | ")
}
