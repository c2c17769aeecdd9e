package scene

import (
	"slices"
	"testing"
)

func newNestedScene() []Node {
	square := Rect{W: 1, H: 1}.Path()
	symbol := NewSymbol(NewFilledShape(square, White), &Text{Source: "inner"})
	return []Node{
		&Image{Rect: Rect{W: 2, H: 2}},
		&Group{Transform: Translate(10, 0), Mask: NewFilledShape(square, White), Children: []Node{
			&Use{Symbol: symbol, Transform: Scale(2, 2)}, &Use{Symbol: symbol, Transform: Translate(0, 5)},
		}},
	}
}

func TestWalkLeavesComposesTransformsInPaintOrder(t *testing.T) {
	var kinds string
	var corners []Point
	recordLeaf := func(kind string, m Matrix) { kinds, corners = kinds+kind, append(corners, m.Apply(Point{1, 1})) }
	WalkLeaves(newNestedScene(), Translate(0, 100),
		func(_ *Shape, m Matrix) { recordLeaf("S", m) }, func(_ *Text, m Matrix) { recordLeaf("T", m) }, func(_ *Image, m Matrix) { recordLeaf("I", m) })
	expected := []Point{{1, 101}, {12, 102}, {12, 102}, {11, 106}, {11, 106}}
	if kinds != "ISTST" || !slices.Equal(corners, expected) {
		t.Errorf("visited %s at %v, expected ISTST at %v", kinds, corners, expected)
	}
}

func TestRewriterCopiesAndKeepsSymbolsShared(t *testing.T) {
	for _, rewritesMasks := range []bool{false, true} {
		original := newNestedScene()
		rewriter := Rewriter{
			Shape: func(n *Shape) Node { return n.MapPaints(func(Paint) Paint { return NewSolidPaint(Black) }) },
			Text:  func(*Text) Node { return nil },
			Masks: rewritesMasks,
		}
		rewriter.Use = func(n *Use) Node { return &Use{Symbol: rewriter.RewriteSymbol(n.Symbol), Transform: n.Transform} }
		rewritten := rewriter.Rewrite(original)
		group := rewritten[1].(*Group)
		symbol := group.Children[0].(*Use).Symbol
		if rewritten[0] != original[0] || symbol != group.Children[1].(*Use).Symbol {
			t.Error("expected the image to be kept, and both uses to share one symbol")
		}
		if len(symbol.Children) != 1 || symbol.Children[0].(*Shape).Fill.Color != Black {
			t.Errorf("symbol holds %v, expected one black shape", symbol.Children)
		}
		if isMaskBlack := group.Mask.(*Shape).Fill.Color == Black; isMaskBlack != rewritesMasks {
			t.Errorf("Masks = %v: mask was rewritten = %v", rewritesMasks, isMaskBlack)
		}
		if children := original[1].(*Group).Children[0].(*Use).Symbol.Children; len(children) != 2 || children[0].(*Shape).Fill.Color != White {
			t.Error("the original scene was modified")
		}
	}
}
