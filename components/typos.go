package components

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// findTypoTarget returns the candidate of which word is a probable typo, or "". Short words and words that differ only in digits
// are not typos.
func findTypoTarget(word string, candidates []string) string {
	const minLength = 4
	trimDigits := func(text string) string { return strings.TrimFunc(text, unicode.IsDigit) }
	nearest := diag.FindNearestName(word, candidates)
	isLongEnough := max(utf8.RuneCountInString(word), utf8.RuneCountInString(nearest)) >= minLength
	if strings.EqualFold(word, nearest) || isLongEnough && trimDigits(word) != trimDigits(nearest) {
		return nearest
	}
	return ""
}

// checkAdditionsForTypos warns where patch adds a key that is a probable typo of a key in base, and so overrides nothing.
func (g *Game) checkAdditionsForTypos(base, patch *tomltree.Node, isFullDefinition func(*tomltree.Node) bool) {
	unpatchedNames := slices.DeleteFunc(slices.Clone(base.Keys()), func(name string) bool { return patch.Get(name) != nil })
	for _, name := range patch.Keys() {
		if base.Get(name) != nil {
			if isFullDefinition == nil {
				g.checkAdditionsForTypos(base.Get(name), patch.Get(name), nil)
			}
		} else if intendedName := findTypoTarget(name, unpatchedNames); intendedName != "" && (isFullDefinition == nil || !isFullDefinition(patch.Get(name))) {
			g.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeProbableTypo, patch.KeyLocation(name), "the variant adds %q, and leaves %q as it is", name, intendedName).
				WithHint("to change that, spell it the same; if both are meant, give them names that differ more"))
		}
	}
}

// A comparison records that an expression compares a column with a string literal.
type comparison struct {
	collection *Collection
	field      *Field
	stringLiteral
}

type stringLiteral struct {
	text     string
	position diag.Position
}

// trackLiteralComparison records the columns that n, if it is == or !=, compares with a string literal.
func (c *compiler) trackLiteralComparison(n *ast.BinaryNode, t compiledNode) compiledNode {
	word, ok := n.Right.(*ast.StringNode)
	if !ok || c.location == nil || n.Operator != "==" && n.Operator != "!=" {
		return t
	}
	position := c.toLocation(word.Location()).Position()
	recordComparison := func(e *Evaluator, collection *Collection, name string) {
		if field := collection.GetField(name); field != nil {
			e.comparisons.addMember(comparison{collection, field, stringLiteral{word.Value, position}})
		}
	}
	switch left := n.Left.(type) {
	case *ast.IdentifierNode:
		if c.compileScope.Collection != nil && !c.isLocal(left.Value) {
			recordComparison(c.evaluator, c.compileScope.Collection, left.Value)
		}
	case *ast.MemberNode:
		name, isLiteralKey := left.Property.(*ast.StringNode)
		if entry, ok := left.Node.(*ast.PointerNode); ok && isLiteralKey && entry.Name == "" {
			var seen concurrentSet[*Collection]
			return newCompositeNode(func(r *evaluation) Value {
				if item := r.entry.Item(); item != nil && !seen.hasMember(item.Collection) {
					recordComparison(r.evaluator, item.Collection, name.Value)
					seen.addMember(item.Collection)
				}
				return t.eval(r)
			}, t)
		}
	}
	return t
}

// ReportTypos warns of each compared string literal that is a probable typo of a value in its column, since such a comparison
// never matches. A literal that occurs in any compared column is accepted.
func (g *Game) ReportTypos(diagnostics *diag.List, passes ...*Evaluator) {
	columns := map[stringLiteral][]comparison{}
	for _, pass := range append([]*Evaluator{g.loadPass}, passes...) {
		for c := range pass.comparisons.iterateMembers {
			columns[c.stringLiteral] = append(columns[c.stringLiteral], c)
		}
	}
	for literal, comparisons := range columns {
		var candidates []string
		if slices.ContainsFunc(comparisons, func(c comparison) bool { return c.mayContainLiteral(&candidates) }) {
			continue
		}
		if findTypoTarget(literal.text, candidates) != "" {
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeProbableTypo, literal.position, "no item has %q in this column", literal.text).WithHint(diag.SuggestName(literal.text, candidates)))
		}
	}
}

// mayContainLiteral reports whether the literal occurs in the column, its options, its referenced collection or a variant. It
// appends the column's texts to candidates.
func (c comparison) mayContainLiteral(candidates *[]string) bool {
	const maxSearchedItems = 2_000
	g, word := c.collection.game, TextValue(c.text)
	isLiteralNode := func(n *tomltree.Node) bool { return n.Text() == c.text }
	if c.text == "" || len(c.collection.Items) > maxSearchedItems || slices.ContainsFunc(c.field.rules.Get("options").Items(), isLiteralNode) ||
		c.field.Ref != nil && c.field.Ref.FindItem(c.text) != nil || containsNode(g.root.Get("variants"), isLiteralNode) {
		return true
	}
	for _, item := range c.collection.Items {
		switch cell := item.getCell(c.field); {
		case areEqual(cell, word):
			return true
		case cell.kind == Reference:
			*candidates = append(*candidates, cell.Item().Name())
		case cell.kind == Text:
			*candidates = append(*candidates, cell.text)
		}
	}
	return false
}

func containsNode(n *tomltree.Node, matches func(*tomltree.Node) bool) bool {
	return matches(n) || slices.ContainsFunc(n.Items(), func(item *tomltree.Node) bool { return containsNode(item, matches) }) ||
		slices.ContainsFunc(n.Keys(), func(key string) bool { return containsNode(n.Get(key), matches) })
}
