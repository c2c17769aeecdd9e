package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// Functions that see the cards of their list only through their second argument, by the nesting depth of cards in their result.
var cardDepthByFunction = map[string]cardDepth{
	"count": noCards, "all": noCards, "any": noCards, "none": noCards, "one": noCards, "sum": noCards, "map": noCards, "total": noCards,
	"mean": noCards, "even": noCards, "tally": noCards, "unique": noCards, "ascending": noCards, "findIndex": noCards, "findLastIndex": noCards,
	"find": singleCard, "findLast": singleCard, "filter": cardList, "sortBy": cardList, "groupBy": cardGroups,
}

// A cardDepth says how a subexpression's value holds the cards of a hand.
type cardDepth uint8

const (
	noCards cardDepth = iota
	singleCard
	cardList
	cardGroups
)

// A handAnalysis finds the probes of a hands() result: the per-card expressions through which alone it sees a card. Cards that
// agree on every probe are interchangeable, so 60 different cards may make only a few kinds to enumerate.
type handAnalysis struct {
	*compiler
	letDepths map[string]cardDepth
	probes    []compiledNode
	isOpaque  bool // the result may see a card in another way, such as by its identity
}

// findHandProbes returns ok = false if the cards can't be grouped.
func (c *compiler) findHandProbes(result ast.Node) (probes []compiledNode, ok bool) {
	a := handAnalysis{compiler: c, letDepths: map[string]cardDepth{}}
	a.requireNoCards(result, cardList)
	return a.probes, !a.isOpaque
}

func (a *handAnalysis) requireNoCards(node ast.Node, entryDepth cardDepth) {
	if a.computeDepth(node, entryDepth) != noCards {
		a.isOpaque = true
	}
}

// computeDepth returns the depth of node, where # has entryDepth.
func (a *handAnalysis) computeDepth(node ast.Node, entryDepth cardDepth) cardDepth {
	switch n := node.(type) {
	case nil, *ast.NilNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.StringNode:
	case *ast.PointerNode:
		if n.Name == "" {
			return entryDepth
		}
	case *ast.IdentifierNode:
		return a.letDepths[n.Value]
	case *ast.PredicateNode:
		return a.computeDepth(n.Node, entryDepth)
	case *ast.ChainNode:
		return a.computeDepth(n.Node, entryDepth)
	case *ast.VariableDeclaratorNode:
		_, isShadowing := a.letDepths[n.Name]
		a.isOpaque = a.isOpaque || isShadowing
		a.letDepths[n.Name] = a.computeDepth(n.Value, entryDepth)
		defer delete(a.letDepths, n.Name)
		return a.computeDepth(n.Expr, entryDepth)
	case *ast.MemberNode:
		return a.computeMemberDepth(n, entryDepth)
	case *ast.SliceNode:
		a.requireNoCards(n.From, entryDepth)
		a.requireNoCards(n.To, entryDepth)
		depth := a.computeDepth(n.Node, entryDepth)
		a.isOpaque = a.isOpaque || depth == singleCard
		return depth
	case *ast.UnaryNode:
		a.requireNoCards(n.Node, entryDepth)
	case *ast.BinaryNode:
		a.requireNoCards(n.Left, entryDepth)
		a.requireNoCards(n.Right, entryDepth)
	case *ast.ConditionalNode:
		for _, child := range []ast.Node{n.Cond, n.Exp1, n.Exp2} {
			a.requireNoCards(child, entryDepth)
		}
	case *ast.ArrayNode:
		for _, child := range n.Nodes {
			a.requireNoCards(child, entryDepth)
		}
	case *ast.CallNode, *ast.BuiltinNode:
		return a.computeCallDepth(node, entryDepth)
	default:
		a.isOpaque = true
	}
	return noCards
}

func (a *handAnalysis) computeMemberDepth(n *ast.MemberNode, entryDepth cardDepth) cardDepth {
	a.requireNoCards(n.Property, entryDepth)
	field, isField := n.Property.(*ast.StringNode)
	switch depth := a.computeDepth(n.Node, entryDepth); {
	case depth == singleCard && isField:
		a.probes = append(a.probes, compiledNode{eval: func(r *evaluation) Value {
			v, diagnostic := r.getMember(r.entry, TextValue(field.Value), nil)
			if diagnostic != nil {
				return r.setError(diagnostic)
			}
			return r.checkValue(v)
		}})
	case depth == singleCard:
		a.isOpaque = true
	case depth > singleCard:
		return depth - 1
	}
	return noCards
}

func (a *handAnalysis) computeCallDepth(node ast.Node, entryDepth cardDepth) cardDepth {
	name, args := splitCall(node)
	listDepth, parameters := a.computeDepth(args[0], entryDepth), functions[name].listParameters()
	resultDepth, isPerCard := cardDepthByFunction[name]
	isPerCard = isPerCard && len(args) > 1
	for index := 1; index < len(args); index++ {
		switch isPerEntry := index < len(parameters) && strings.Contains(parameters[index], "#"); {
		case !isPerEntry:
			a.requireNoCards(args[index], entryDepth)
		case listDepth == cardList && a.dependsOnlyOnCard(args[index]):
			a.probes = append(a.probes, a.compiledByNode[args[index]])
		default:
			a.requireNoCards(args[index], max(listDepth, singleCard)-1)
		}
	}
	switch {
	case listDepth == noCards, name == "len" && listDepth > singleCard:
		return noCards
	case listDepth == cardList && isPerCard:
		return resultDepth
	case listDepth == cardGroups && isPerCard && resultDepth == noCards:
		return noCards
	case listDepth > singleCard && (name == "first" || name == "last"):
		return listDepth - 1
	case listDepth > singleCard && slices.Contains([]string{"take", "reverse", "values"}, name):
		return listDepth
	}
	a.isOpaque = true
	return noCards
}

// dependsOnlyOnCard reports whether a per-entry argument has one value for a card, whatever else is in the hand.
func (a *handAnalysis) dependsOnlyOnCard(argument ast.Node) bool {
	return ast.Find(argument, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.PointerNode:
			return n.Name != ""
		case *ast.IdentifierNode:
			_, isLetName := a.letDepths[n.Value]
			return isLetName
		default:
			return false
		}
	}) == nil
}

// groupInterchangeableCards keeps the first card of each group that agrees on the call's probes, with the group's copies.
func (c callContext) groupInterchangeableCards(cards []Value, copyCounts []int) (kinds []Value, totals []int) {
	if !c.site.canGroupCards {
		return cards, copyCounts
	}
	outer, kindByKey := c.iterationState, map[string]int{}
	defer func() { c.iterationState = outer }()
	for index, card := range cards {
		if c.entry = card; card.payload != nil {
			c.entry = card.withCopyInfo(singleCopy)
		}
		key, ok := c.computeExactKey(c.site.cardProbes)
		kind, exists := kindByKey[key]
		if !exists || !ok {
			kind, kinds, totals = len(kinds), append(kinds, card), append(totals, 0)
		}
		if totals[kind] += copyCounts[index]; ok {
			kindByKey[key] = kind
		}
	}
	return kinds, totals
}
