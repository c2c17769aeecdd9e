package svg

import "punchboard/internal/scene"

// colorUse describes how a symbol depends on the colour of its Use.
type colorUse uint8

const (
	ignoresColor colorUse = iota
	paintsColor
	masksByColor // not inheritable, because an SVG mask does not inherit from the masked element
)

type symbolUsage struct {
	scale float64 // the maximum over all uses
	color colorUse
}

// collectUsage records the maximum scale of each symbol, so that one definition serves all uses.
func (s *Writer) collectUsage(nodes []scene.Node, scale float64) colorUse {
	use := ignoresColor
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			if n.UsesCurrent() {
				use = max(use, paintsColor)
			}
		},
		func(*scene.Text) {},
		func(*scene.Image) {},
		func(n *scene.Group) {
			inner := scale * n.Transform.MaxScale()
			use = max(use, s.collectUsage(n.Children, inner))
			if n.Mask != nil && s.collectUsage([]scene.Node{n.Mask}, inner) != ignoresColor {
				use = masksByColor
			}
		},
		func(n *scene.Use) {
			if inner := scale * n.Transform.MaxScale(); inner > s.symbols[n.Symbol].scale {
				s.symbols[n.Symbol] = symbolUsage{inner, s.collectUsage(n.Symbol.Children, inner)}
			}
		})
	return use
}
