package components

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

var (
	orderIgnoringFunctions   = []string{"sum", "count", "max", "min", "len", "all", "any", "none", "one", "sort", "mean", "median", "total", "unique", "even", "has"}
	orderPreservingFunctions = []string{"filter", "map", "uniq", "tally", "concat", "flatten", "reverse", "copies", "sortBy", "groupBy", "values", "keys"}
	scalarOperators          = []string{"<", "<=", ">", ">=", "-", "*", "/", "%"}
)

// An orderAnalysis determines whether an expression over a roll or a hand may depend on the order of the dice or cards. It is
// conservative: a false positive only costs time.
type orderAnalysis struct {
	isPickList func(ast.Node) bool
	unsorted   map[ast.Node]bool // values in pick order, which no function has yet made independent of it
	letNames   map[ast.Node]string
	aliases    map[string]bool // names that a let binds to an unsorted value
	hasGroups  bool            // an entry may itself be a list in pick order
	readsIndex bool
}

// analyzeOrder reports whether root reads the order of the picks, and otherwise whether it is itself a list in that order.
func analyzeOrder(root ast.Node, isPickList func(ast.Node) bool) (readsOrder, isUnsortedList bool) {
	a := orderAnalysis{isPickList: isPickList, unsorted: map[ast.Node]bool{}, letNames: map[ast.Node]string{}, aliases: map[string]bool{}}
	visitNodes(root, func(node ast.Node) {
		if let, ok := node.(*ast.VariableDeclaratorNode); ok {
			a.letNames[let.Value] = let.Name
		}
	})
	visitNodes(root, a.visitNode)
	isUnsortedList = a.unsorted[root] && !a.hasGroups
	if isUnsortedList {
		delete(a.unsorted, root)
	}
	readsOrder = a.readsIndex || len(a.unsorted) > 0
	return readsOrder, isUnsortedList && !readsOrder
}

func (a *orderAnalysis) visitNode(node ast.Node) {
	isUnsorted := a.isPickList(node)
	switch n := node.(type) {
	case *ast.IdentifierNode:
		isUnsorted = isUnsorted || a.aliases[n.Value]
	case *ast.PointerNode:
		a.readsIndex = a.readsIndex || n.Name == "index"
		isUnsorted = isUnsorted || a.hasGroups
	case *ast.MemberNode:
		_, isEntry := n.Node.(*ast.PointerNode)
		if _, isField := n.Property.(*ast.StringNode); isField && isEntry {
			delete(a.unsorted, n.Node)
		}
	case *ast.BinaryNode:
		_, hasNumber := n.Right.(*ast.IntegerNode)
		if isScalar := hasNumber || slices.Contains(scalarOperators, n.Operator); isScalar || n.Operator == "contains" {
			delete(a.unsorted, n.Left)
		}
		if n.Operator == "in" {
			delete(a.unsorted, n.Right)
		}
	}
	name, args := splitCall(node)
	if preservesOrder := slices.Contains(orderPreservingFunctions, name); len(args) > 0 && a.unsorted[args[0]] &&
		(preservesOrder || slices.Contains(orderIgnoringFunctions, name)) {
		delete(a.unsorted, args[0])
		isUnsorted, a.hasGroups = preservesOrder, a.hasGroups || name == "groupBy"
	}
	if alias, isBound := a.letNames[node]; isUnsorted && isBound {
		a.aliases[alias] = true
	} else if isUnsorted {
		a.unsorted[node] = true
	}
}
