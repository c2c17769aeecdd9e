package manuscript

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// checkRowEnd reports cells beyond the header's column count, which Markdown would discard.
func (r *reader) checkRowEnd(last ast.Node) {
	if last == nil || last.Lines().Len() == 0 {
		return
	}
	end := last.Lines().At(0).Stop
	line, start := r.expanded.mapToSource(end)
	rest := r.newSourceSpan(start, line.statement.start+len(line.statement.text))
	if extra := strings.TrimLeft(rest.text, " \t|"); extra != "" {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, rest.sliceFrom(len(rest.text)-len(extra)).getLocation(), "this row has more cells than the table has columns").
			WithHint(`a bar that should print is written \|`))
	}
}

// checkDefinitions reports lines of the form "[name]: text" that no link uses, since they would print nothing.
func (r *reader) checkDefinitions(root ast.Node) {
	var definitions []*ast.LinkReferenceDefinition
	used := map[string]bool{}
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.LinkReferenceDefinition:
			if entering {
				definitions = append(definitions, n)
			}
		case *ast.Link:
			used[string(n.Destination)] = true
		case *ast.Image:
			used[string(n.Destination)] = true
		}
		return ast.WalkContinue, nil
	})
	for _, d := range definitions {
		if !used[string(d.Destination)] {
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeUnusedDefinition, r.locateNode(d).getLocation(), "this line defines a link that nothing uses, and would not print").WithHint(`to print it, start it with \[`))
		}
	}
}

var malformedHeadingPattern = cache.CompileRegexpLazily(`^#{2,6}\pL`)

// warnMalformedHeadings warns about lines such as "##Scoring", which Markdown parses as paragraph text.
func (r *reader) warnMalformedHeadings(root ast.Node) {
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		for i := 0; n.Kind() == ast.KindParagraph && i < n.Lines().Len(); i++ {
			if line := n.Lines().At(i); malformedHeadingPattern().Match(line.Value(r.expanded.text)) {
				e, _ := r.resolveSegment(line)
				r.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeRulebookSyntax, e.getLocation(), "this prints as text, and not as a heading").WithHint("put a space after the # marks"))
			}
		}
	}
}
