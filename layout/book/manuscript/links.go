package manuscript

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gtext "github.com/yuin/goldmark/text"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/layout/book"
)

// findSourceSpan returns the unmasked source of part, a subslice of n such as a link destination.
func (r *reader) findSourceSpan(n ast.Node, part []byte) sourceSpan {
	// goldmark returns subslices of the expanded source, so the capacity gives the offset.
	if start := cap(r.expanded.text) - cap(part); len(part) > 0 && start >= 0 && start < len(r.expanded.text) && &r.expanded.text[start] == &part[0] {
		e, _ := r.resolveSegment(gtext.NewSegment(start, start+len(part)))
		return e
	}
	e := r.locateNode(n)
	e.text = strings.ReplaceAll(string(part), string(markup.PlaceholderMask), "")
	return e
}

// resolveDestination returns a link's or image's destination with its {…} expressions interpolated.
func (r *reader) resolveDestination(n ast.Node, destination []byte) (address string, location diag.Location, ok bool) {
	e := r.findSourceSpan(n, destination)
	line, _ := r.expanded.mapToSource(max(0, n.Pos()))
	address, ok = r.interpolateString(e.text, e.getLocation(), line.scope)
	return address, e.getLocation(), ok
}

// A pendingLink references a heading that is resolved after parsing.
type pendingLink struct {
	*book.Link
	anchor   string
	location diag.Location
}

func isWebURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && slices.Contains([]string{"http", "https", "mailto"}, u.Scheme)
}

func (r *reader) convertLink(n ast.Node, destination []byte) *book.Link {
	address, location, ok := r.resolveDestination(n, destination)
	file, anchor, _ := strings.Cut(address, "#")
	switch {
	case !ok:
	case isWebURL(address):
		return &book.Link{URL: address}
	case anchor != "" && (file == "" || file == path.Base(r.source.Name)):
		r.links = append(r.links, pendingLink{&book.Link{}, unescapeURL(anchor), location})
		return r.links[len(r.links)-1].Link
	default:
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, location, "a rulebook can't link to %q", address).WithHint("a link leads to a #heading, or to an address that starts with https://"))
	}
	return nil
}

func unescapeURL(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

func (r *reader) resolveLinks() {
	// Editors slugify punctuation differently, so the fallback lookup ignores hyphens.
	known, anchorsWithoutHyphens := slices.Sorted(maps.Keys(r.anchors)), map[string]*book.Heading{}
	for _, anchor := range known {
		anchorsWithoutHyphens[strings.ReplaceAll(anchor, "-", "")] = r.anchors[anchor]
	}
	for _, l := range r.links {
		anchor := components.MakeSlug(l.anchor)
		if l.Heading = r.anchors[anchor]; l.Heading == nil {
			l.Heading = anchorsWithoutHyphens[strings.ReplaceAll(anchor, "-", "")]
		}
		if l.Heading == nil {
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeNameNotFound, l.location, "link target heading %q not found", l.anchor).WithHint(diag.SuggestName(anchor, known)))
		}
	}
}
