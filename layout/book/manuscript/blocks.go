package manuscript

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

// newParser returns a Markdown parser with HTML parsing disabled, so HTML stays literal text.
func (r *reader) newParser() parser.Parser {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(append(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML), util.Prioritized(commandParser{}, 900))...),
			parser.WithInlineParsers(append(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML), util.Prioritized(&boldParser{InlineParser: parser.NewEmphasisParser(), expanded: &r.expanded}, 499))...),
			parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(paragraphGuard{r}, 900))...),
		)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough),
	).Parser()
}

// A commandNode is a line that starts with @ and a letter.
type commandNode struct {
	ast.BaseBlock
	line gtext.Segment
}

var commandKind = ast.NewNodeKind("Command")

func (*commandNode) Kind() ast.NodeKind              { return commandKind }
func (n *commandNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type commandParser struct{}

func (commandParser) Trigger() []byte             { return []byte{'@'} }
func (commandParser) CanInterruptParagraph() bool { return true }
func (commandParser) CanAcceptIndentedLine() bool { return false }

func (commandParser) Open(_ ast.Node, reader gtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if name := bytes.TrimLeft(line, " \t"); len(name) < 2 || name[0] != '@' || !unicode.IsLetter(rune(name[1])) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &commandNode{line: segment}, parser.NoChildren
}

func (commandParser) Continue(ast.Node, gtext.Reader, parser.Context) parser.State {
	return parser.Close
}
func (commandParser) Close(ast.Node, gtext.Reader, parser.Context) {}

// resolveSegment maps a single-line segment of the expanded source to its source span and scope.
func (r *reader) resolveSegment(segment gtext.Segment) (sourceSpan, scope) {
	line, start := r.expanded.mapToSource(segment.Start)
	return r.newSourceSpan(start, min(start+segment.Stop-segment.Start, line.statement.start+len(line.statement.text))), line.scope
}

// locateNode returns an empty span at the start of n.
func (r *reader) locateNode(n ast.Node) sourceSpan {
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	offset := min(max(0, n.Pos()), len(r.expanded.text)-1)
	e, _ := r.resolveSegment(gtext.NewSegment(offset, offset))
	return e
}

func (r *reader) parseMarkdown() {
	if !r.checkLineComplexity() {
		return
	}
	root := r.newParser().Parse(gtext.NewReader(r.expanded.text))
	blocks := r.convertBlocks(root, 0)
	r.checkDefinitions(root)
	r.warnMalformedHeadings(root)
	if len(blocks) == 0 {
		return
	}
	if h, ok := blocks[0].(*book.Heading); ok && h.Level == 1 {
		part := func(b book.Block) bool { other, ok := b.(*book.Heading); return ok && other.Level == 1 }
		if !slices.ContainsFunc(blocks[1:], part) || strings.Contains(components.MakeSlug(h.Text.PlainText()), components.MakeSlug(r.evaluator.LocalizeGameName())) {
			r.document.Title.Name, blocks = h.Text, blocks[1:]
		}
	}
	const maxLeadBytes = 420
	if len(blocks) > 1 {
		p, isText := blocks[0].(*book.Paragraph)
		if _, beforeHeading := blocks[1].(*book.Heading); isText && beforeHeading && p.Role == book.Body && len(p.Text.String()) <= maxLeadBytes {
			p.Role = book.Lead
		}
	}
	r.document.Blocks = blocks
}

func (r *reader) convertBlocks(parent ast.Node, depth int) (result []book.Block) {
	if depth > limits.MaxNestingDepth {
		r.reportNestingLimit(r.locateNode(parent).getLocation())
	}
	for n := parent.FirstChild(); n != nil && !r.isLimitExceeded; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			result = append(result, r.convertHeading(n))
		case *ast.Paragraph, *ast.TextBlock:
			result = append(result, r.convertParagraph(n)...)
		case *ast.Blockquote:
			if children := r.convertBlocks(n, depth+1); len(children) > 0 {
				result = append(result, &book.CallOut{Blocks: children})
			}
		case *ast.List:
			list := &book.List{Numbered: n.IsOrdered(), Start: n.Start}
			for item := n.FirstChild(); item != nil; item = item.NextSibling() {
				list.Items = append(list.Items, r.convertBlocks(item, depth+1))
			}
			result = append(result, list)
		case *east.Table:
			result = append(result, r.convertTable(n))
		case *ast.ThematicBreak:
			result = append(result, &book.Rule{})
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			result = append(result, r.convertCodeBlock(n))
		case *commandNode:
			result = append(result, r.runCommand(r.resolveSegment(n.line))...)
		case *ast.LinkReferenceDefinition:
		default:
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, r.locateNode(n).getLocation(), "a rulebook can't draw this kind of Markdown"))
		}
	}
	return result
}

func (r *reader) convertHeading(n *ast.Heading) *book.Heading {
	h := &book.Heading{Level: n.Level, Text: r.convertText(n)}
	slug := components.MakeSlug(h.Text.PlainText())
	anchor := slug
	if repeats := r.slugCounts[slug]; repeats > 0 {
		anchor += "-" + strconv.Itoa(repeats)
	}
	if r.slugCounts[slug]++; r.anchors[anchor] == nil {
		r.anchors[anchor] = h
	}
	if sourceSlug := components.MakeSlug(r.findSourceHeading(r.locateNode(n).start)); sourceSlug != "" { // links keep their source anchors
		if r.slugCounts["#"+sourceSlug]++; r.slugCounts["#"+sourceSlug] > 1 {
			sourceSlug += "-" + strconv.Itoa(r.slugCounts["#"+sourceSlug]-1)
		}
		r.anchors[sourceSlug] = h
	}
	return h
}

func (r *reader) convertParagraph(n ast.Node) []book.Block {
	if images := r.findStandaloneImages(n); images != nil {
		return r.convertFigure(images)
	}
	if t := r.convertText(n); strings.TrimSpace(t.String()) != "" {
		return []book.Block{&book.Paragraph{Text: t}}
	}
	return nil
}

func (r *reader) convertCodeBlock(n ast.Node) book.Block {
	p := &book.Paragraph{Role: book.Verbatim}
	for i := range n.Lines().Len() {
		line, _ := r.resolveSegment(n.Lines().At(i))
		if i < n.Lines().Len()-1 {
			line.text += "\n"
		}
		p.Text = append(p.Text, book.NewPlainText(line.text, line.getLocation())...)
	}
	return p
}

var alignments = map[east.Alignment]text.Align{east.AlignLeft: text.Left, east.AlignCenter: text.Center, east.AlignRight: text.Right}

func (r *reader) convertTable(n *east.Table) book.Block {
	t := &book.Table{Frame: book.Frame{Location: r.locateNode(n).getLocation()}}
	for _, alignment := range n.Alignments {
		t.Alignments = append(t.Alignments, alignments[alignment])
	}
	for row := n.FirstChild(); row != nil && r.consumeBudget(len(t.Alignments), 0, t.Location); row = row.NextSibling() {
		cells, i := make([]book.Cell, len(t.Alignments)), 0
		for cell := row.FirstChild(); cell != nil && i < len(cells); cell, i = cell.NextSibling(), i+1 {
			if images := r.findStandaloneImages(cell); len(images) == 1 {
				cells[i].Image, _ = r.convertImage(images[0])
			} else {
				cells[i].Text = r.convertText(cell)
			}
		}
		if r.checkRowEnd(row.LastChild()); row != n.FirstChild() {
			t.Rows = append(t.Rows, cells)
		} else if slices.ContainsFunc(cells, func(c book.Cell) bool { return c.Image != nil || len(c.Text) > 0 }) {
			t.Header = cells
		}
	}
	return t
}
