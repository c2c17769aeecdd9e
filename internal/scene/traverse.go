package scene

import "fmt"

// VisitNodes calls, for each of nodes in paint order, the function for its type, and skips nil nodes. It does not descend.
// It is the only type switch on Node, so a new node type is a compile error in every consumer until that handles it.
func VisitNodes(nodes []Node, onShape func(*Shape), onText func(*Text), onImage func(*Image), onGroup func(*Group), onUse func(*Use)) {
	for _, node := range nodes {
		switch n := node.(type) {
		case nil:
		case *Shape:
			onShape(n)
		case *Text:
			onText(n)
		case *Image:
			onImage(n)
		case *Group:
			onGroup(n)
		case *Use:
			onUse(n)
		default:
			panic(fmt.Sprintf("scene.Visit: unknown node type %T", node))
		}
	}
}

// WalkLeaves visits every shape, text and image under nodes in paint order, with its transform followed by transform.
// It descends into groups and symbols, but not into masks.
func WalkLeaves(nodes []Node, transform Matrix, onShape func(*Shape, Matrix), onText func(*Text, Matrix), onImage func(*Image, Matrix)) {
	VisitNodes(nodes,
		func(n *Shape) { onShape(n, transform) },
		func(n *Text) { onText(n, transform) },
		func(n *Image) { onImage(n, transform) },
		func(n *Group) { WalkLeaves(n.Children, n.Transform.Then(transform), onShape, onText, onImage) },
		func(n *Use) { WalkLeaves(n.Symbol.Children, n.Transform.Then(transform), onShape, onText, onImage) })
}

// A Rewriter copies a tree and replaces its leaves. A nil function keeps nodes of its type, and a nil result drops the node.
type Rewriter struct {
	Shape func(*Shape) Node
	Text  func(*Text) Node
	Image func(*Image) Node
	Use   func(*Use) Node // may call RewriteSymbol to descend
	Masks bool            // whether groups' masks are rewritten too

	symbols map[*Symbol]*Symbol
}

// Rewrite returns the rewritten copy of nodes, which it does not modify.
func (r *Rewriter) Rewrite(nodes []Node) []Node {
	result := make([]Node, 0, len(nodes))
	VisitNodes(nodes,
		func(n *Shape) { result = appendRewritten(result, n, r.Shape) },
		func(n *Text) { result = appendRewritten(result, n, r.Text) },
		func(n *Image) { result = appendRewritten(result, n, r.Image) },
		func(n *Group) { result = append(result, r.rewriteGroup(n)) },
		func(n *Use) { result = appendRewritten(result, n, r.Use) })
	return result
}

// RewriteSymbol rewrites each symbol once, so that the uses which shared it share its copy.
func (r *Rewriter) RewriteSymbol(symbol *Symbol) *Symbol {
	if r.symbols == nil {
		r.symbols = map[*Symbol]*Symbol{}
	}
	if r.symbols[symbol] == nil {
		r.symbols[symbol] = &Symbol{Box: symbol.Box, Children: r.Rewrite(symbol.Children)}
	}
	return r.symbols[symbol]
}

func (r *Rewriter) rewriteGroup(original *Group) *Group {
	group := *original
	group.Children = r.Rewrite(original.Children)
	if r.Masks && original.Mask != nil {
		group.Mask = &Group{Transform: Identity} // a dropped mask shows nothing
		if mask := r.Rewrite([]Node{original.Mask}); len(mask) > 0 {
			group.Mask = mask[0]
		}
	}
	return &group
}

func appendRewritten[N Node](result []Node, node N, rewrite func(N) Node) []Node {
	if rewrite == nil {
		return append(result, node)
	}
	if rewritten := rewrite(node); rewritten != nil {
		return append(result, rewritten)
	}
	return result
}
