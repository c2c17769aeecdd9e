package manuscript

import (
	"html"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

var entityPattern = cache.CompileRegexpLazily(`^&#?\w{1,32};`)

// convertText converts the inline content of a paragraph, heading or cell.
func (r *reader) convertText(n ast.Node) book.Text {
	t := r.appendInlines(nil, n, book.Span{}, 0)
	size := 0
	for _, span := range t {
		size += len(span.Text)
	}
	if size > limits.MaxTextBytes {
		r.diagnostics.AddDiagnostics(newParagraphLengthError(r.locateNode(n).getLocation()))
		return nil
	}
	return r.applyTypography(t, n.Kind() != ast.KindHeading)
}

func (r *reader) appendInlines(t book.Text, parent ast.Node, style book.Span, depth int) book.Text {
	if depth > limits.MaxNestingDepth {
		r.reportNestingLimit(r.locateNode(parent).getLocation())
		return t
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		inner := style
		switch node := n.(type) {
		case *ast.Text:
			segment := node.Segment
			for next, ok := n.NextSibling().(*ast.Text); ok && !style.Code && next.Segment.Start == segment.Stop && !node.SoftLineBreak() && !node.HardLineBreak(); {
				n, node, segment.Stop = next, next, next.Segment.Stop
				next, ok = n.NextSibling().(*ast.Text)
			}
			t = r.appendTextSegment(t, segment, style)
			if node.HardLineBreak() {
				t = appendStyled(t, book.NewPlainText("\n", r.source), style)
			} else if node.SoftLineBreak() || style.Code && segment.Len() > 0 && r.expanded.text[segment.Stop-1] == '\n' {
				t = appendStyled(t, book.NewPlainText(" ", r.source), style)
			}
		case *ast.Emphasis:
			inner.Bold, inner.Italic = style.Bold || node.Level == 2, style.Italic != (node.Level == 1)
		case *east.Strikethrough:
			inner.Strikethrough = true
		case *ast.CodeSpan:
			inner.Code = true
		case *ast.Link:
			inner.Link = r.convertLink(node, node.Destination)
		case *ast.AutoLink:
			address := string(node.URL(r.expanded.text))
			if node.AutoLinkType == ast.AutoLinkEmail {
				address = "mailto:" + address
			}
			if isWebURL(address) {
				inner.Link = &book.Link{URL: address}
				t = appendStyled(t, book.NewPlainText(r.findSourceSpan(node, node.Label(r.expanded.text)).text, r.locateNode(n).getLocation()), inner)
			} else { // such as <ratio:2>
				t = appendStyled(t, book.NewPlainText("<"+r.findSourceSpan(node, node.Label(r.expanded.text)).text+">", r.locateNode(n).getLocation()), inner)
			}
		case *ast.Image:
			if p, _ := r.convertImage(node); p != nil {
				t = appendStyled(t, book.Text{newInlineImageSpan(p, r.locateNode(n).getLocation())}, style)
			}
			continue
		default:
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, r.locateNode(n).getLocation(), "a rulebook can't draw this kind of Markdown"))
		}
		t = r.appendInlines(t, n, inner, depth+1)
	}
	return t
}

func newInlineImageSpan(p *book.Image, location diag.Location) book.Span {
	inline := &text.Inline{Aspect: p.Size.W / p.Size.H, Draw: func(box scene.Rect, _ scene.Color) scene.Node { return p.Draw(box) }}
	return book.Span{Text: p.Name, Inline: inline, Location: location}
}

// appendStyled appends spans to t with style applied.
func appendStyled(t, spans book.Text, style book.Span) book.Text {
	for _, span := range spans {
		span.Bold, span.Italic = span.Bold || style.Bold, span.Italic != style.Italic
		span.Strikethrough, span.Code, span.Link = style.Strikethrough, style.Code, style.Link
		t = append(t, span)
	}
	return t
}

// appendTextSegment appends segment to t, resolving escapes, entities, expressions and icons.
func (r *reader) appendTextSegment(t book.Text, segment gtext.Segment, style book.Span) book.Text {
	e, lineScope := r.resolveSegment(segment)
	start, escapedOffset := 0, -1
	flush := func(end int) {
		if end > start {
			t = appendStyled(t, book.NewPlainText(e.text[start:end], diag.OffsetLocation(r.source, e.start+start)), style)
			t[len(t)-1].StartsEscaped = start == escapedOffset
		}
	}
	for i := 0; i < len(e.text) && !style.Code; i++ {
		switch c := e.text[i]; {
		case c == '\\' && i+1 < len(e.text) && util.IsPunct(e.text[i+1]):
			flush(i)
			start, escapedOffset, i = i+1, i+1, i+1
		case c == '&' && entityPattern().MatchString(e.text[i:]):
			flush(i)
			name := entityPattern().FindString(e.text[i:])
			t = appendStyled(t, book.NewPlainText(html.UnescapeString(name), diag.OffsetLocation(r.source, e.start+i)), style)
			t[len(t)-1].StartsEscaped = true
			start, i = i+len(name), i+len(name)-1
		case (c == '{' || c == ':') && r.tokenEnds[e.start+i] > 0:
			flush(i)
			token := r.newSourceSpan(e.start+i, r.tokenEnds[e.start+i])
			t = appendStyled(t, r.loadIcons(r.evaluateSpans(token.text, token.getLocation(), lineScope)), style)
			start, i = i+len(token.text), i+len(token.text)-1
		}
	}
	flush(len(e.text))
	return t
}
