package svgin

import (
	"bytes"
	"encoding/xml"
	"errors"
	"strings"

	"golang.org/x/net/html/charset"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

const (
	svgNamespace      = "http://www.w3.org/2000/svg"
	xincludeNamespace = "http://www.w3.org/2001/XInclude"
)

type document struct {
	source *diag.Source
	root   *element
	ids    map[string]*element

	isFromInkscape bool
}

// An element is an XML element or, if name is empty, a text node. It implements diag.Location.
type element struct {
	name     string
	attrs    map[string]string // after the CSS cascade
	text     string
	children []*element
	parent   *element
	previous *element // previous sibling element
	next     *element
	doc      *document
	offset   int
	drawCost int // bytes parsed on each draw

	isBeingVisited bool
	outline        *outline
	link           *linkedResource
}

// Position omits a long source line, because an SVG file is often a single line.
func (e *element) Position() diag.Position {
	const maxSourceLength = 240
	position := e.doc.source.PositionAt(e.offset)
	if len(position.Source) > maxSourceLength {
		position.Source = ""
	}
	return position
}

var (
	declaredEncoding = cache.CompileRegexpLazily(`^<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)`)
	xmlDeclaration   = cache.CompileRegexpLazily(`^\s*<\?xml\s[^>]*>`)
)

func decodeText(data []byte) string {
	label := "utf-8"
	if match := declaredEncoding().FindSubmatch(data); match != nil && !bytes.EqualFold(match[1], []byte("utf-16")) {
		label = string(match[1]) // UTF-16 is detected from the byte-order mark
	}
	encoding, _, _ := charset.DetermineEncoding(data, "text/xml; charset="+label)
	decoded, _ := encoding.NewDecoder().Bytes(data) // bad bytes become U+FFFD
	return strings.TrimPrefix(string(decoded), "\ufeff")
}

// parseDocument reads a file, and applies its style sheets.
func (r *reader) parseDocument(name string, data []byte) (*document, *diag.Diagnostic) {
	doc := &document{source: &diag.Source{Name: name, Text: decodeText(data)}, ids: map[string]*element{}}
	elements, diagnostic := r.readElements(doc)
	if diagnostic != nil {
		return nil, diagnostic
	}
	doc.root, doc.isFromInkscape = elements[0], strings.Contains(doc.source.Text, "inkscape.org/namespaces")
	r.applyStyles(elements)
	return doc, r.fatalError
}

// readElements returns all elements in file order.
func (r *reader) readElements(doc *document) ([]*element, *diag.Diagnostic) {
	// Skip the XML declaration: the text is already decoded, and encoding/xml rejects version 1.1.
	start := len(xmlDeclaration().FindString(doc.source.Text))
	decoder := xml.NewDecoder(strings.NewReader(doc.source.Text[start:]))
	var elements []*element
	var open, closed *element
	for depth := 0; len(elements) == 0 || depth > 0; {
		e := &element{doc: doc, parent: open, offset: start + int(decoder.InputOffset())}
		token, err := decoder.Token()
		if err != nil {
			return nil, newSyntaxError(e, err)
		}
		switch token := token.(type) {
		case xml.Directive:
			if decoder.Entity != nil || len(elements) > 0 {
				break
			}
			entities, diagnostic := readEntities(e, string(token))
			if diagnostic != nil {
				return nil, diagnostic
			}
			// encoding/xml expands entities only to text, so those with markup are expanded in the source.
			start += int(decoder.InputOffset())
			doc.source.Text = doc.source.Text[:start] + expandMarkupEntities(doc.source.Text[start:], entities)
			decoder = xml.NewDecoder(strings.NewReader(doc.source.Text[start:]))
			decoder.Entity = entities
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				r.reportUnsupported(e, "a style sheet in another file", "copy its rules into a <style> element")
			}
		case xml.StartElement:
			if open == nil && token.Name.Local != "svg" {
				return nil, diag.Errorf(diag.CodeFormatUnsupported, diag.NewFileLocation(doc.source.Name), "%q is a web page or other XML, not an image", doc.source.Name).
					WithHint("download the image itself, not the page that shows it")
			}
			if depth++; depth > limits.MaxNestingDepth {
				return nil, newDepthLimitError(e)
			}
			if token.Name.Space == xincludeNamespace {
				r.reportUnsupported(e, "XInclude", "paste the other file's content in its place")
			}
			if open != nil && token.Name.Space != svgNamespace && token.Name.Space != "" && token.Name.Space != elements[0].attrs["xmlns"] {
				token.Name.Local = "metadata" // editor-specific namespace
			}
			e.initFromToken(token)
			if closed != nil {
				closed.next = e
			}
			e.previous, open, closed, elements = closed, e, nil, append(elements, e)
			r.parsedCount++
		case xml.EndElement:
			open, closed = open.parent, open
			depth--
		case xml.CharData:
			if open != nil && isTextContainer(open.name) {
				e.text = string(token)
				open.children = append(open.children, e)
				r.parsedCount++
			}
		}
		if r.parsedCount > limits.MaxSVGElements {
			return nil, newElementLimitError(e)
		}
	}
	return elements, nil
}

func isTextContainer(name string) bool {
	switch name {
	case "text", "tspan", "textPath", "a", "style", "flowPara", "flowSpan", "flowDiv", "flowLine":
		return true
	}
	return false
}

func (e *element) initFromToken(token xml.StartElement) {
	e.name, e.attrs = token.Name.Local, make(map[string]string, len(token.Attr))
	for _, attr := range token.Attr {
		plain := attr.Name.Space == ""
		if plain || attr.Name.Local == "space" || attr.Name.Local == "href" && e.attrs["href"] == "" {
			e.attrs[attr.Name.Local] = strings.TrimSpace(attr.Value)
		}
	}
	if id := e.attrs["id"]; id != "" && e.doc.ids[id] == nil {
		e.doc.ids[id] = e
	}
	if e.parent != nil {
		e.parent.children = append(e.parent.children, e)
	}
}

func newSyntaxError(source *element, err error) *diag.Diagnostic {
	reason := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	}
	if strings.Contains(reason, "EOF") {
		reason = "it ends too early"
	}
	return diag.Errorf(diag.CodeFileDamaged, source, "this SVG is damaged: %.100s", reason).WithHint("download or export it again")
}
