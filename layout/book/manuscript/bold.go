package manuscript

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"

	"punchboard/components/markup"
)

// A boldParser extends Markdown's emphasis parser with the ** pairs that are bold on pieces, such as "**Start: **draw".
type boldParser struct {
	parser.InlineParser
	expanded   *expandedSource
	line       *expandedLine
	delimiters map[int]bool // cached for line
}

func (p *boldParser) Parse(parent ast.Node, block gtext.Reader, context parser.Context) ast.Node {
	node := p.InlineParser.Parse(parent, block, context)
	delimiter, ok := node.(*parser.Delimiter)
	if !ok || delimiter.Char != '*' || delimiter.OriginalLength != 2 {
		return node
	}
	if line, _ := p.expanded.mapToSource(delimiter.Segment.Start); line != p.line {
		p.line, p.delimiters = line, markup.FindBoldDelimiters(maskCodeAndEscapes(line.statement.masked))
	}
	if isOpening, isPaired := p.delimiters[delimiter.Segment.Start-p.line.start]; isPaired {
		delimiter.CanOpen, delimiter.CanClose = delimiter.CanOpen || isOpening, delimiter.CanClose || !isOpening
	}
	return node
}

// maskCodeAndEscapes replaces the code spans and escapes of line with letters, so that their asterisks don't pair.
func maskCodeAndEscapes(line []byte) string {
	masked := bytes.Repeat([]byte{'x'}, len(line))
	forEachMarkupByte(&line, func(i int) int {
		masked[i] = line[i]
		return i
	})
	return string(masked)
}
