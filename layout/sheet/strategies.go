package sheet

import (
	"cmp"
	"slices"
)

// A packingStrategy is one trade-off between simple cuts and packing density.
type packingStrategy struct {
	gutter                float64
	allowsNesting         bool         // allows patterns without straight cuts
	straightOnly          []*group     // groups exempt from allowsNesting
	keepsGroupsContiguous bool         // a group that fits no single free rectangle starts a new sheet
	reusesRemainders      bool         // the remainders of full sheets stay in the free list
	isColumnMajor         bool         // fill blocks and split free rectangles by column, not by row
	minSeparatedKind      oneSidedKind // if set, pieces of this kind or higher share no sheet with backs
	mixesPatterns         bool         // the blocks of one group may differ in pattern
}

// listStrategies returns the strategies in preference order.
func listStrategies(o Options) []packingStrategy {
	spacing := o.computeAxisSpacing()
	tight := max(spacing.X, spacing.Y)
	wide, compact := max(blockGutter, tight), max(2*frontBleed, tight)
	var all []packingStrategy
	for _, nest := range []bool{false, true} {
		for _, gutter := range []float64{wide, compact, tight} {
			all = append(all,
				packingStrategy{allowsNesting: nest, gutter: gutter, keepsGroupsContiguous: true},
				packingStrategy{allowsNesting: nest, gutter: gutter, keepsGroupsContiguous: true, reusesRemainders: true},
				packingStrategy{allowsNesting: nest, gutter: gutter, keepsGroupsContiguous: true, reusesRemainders: true, isColumnMajor: true})
		}
		all = append(all,
			packingStrategy{allowsNesting: nest, gutter: wide},
			packingStrategy{allowsNesting: nest, gutter: wide, reusesRemainders: true},
			packingStrategy{allowsNesting: nest, gutter: tight, reusesRemainders: true},
			packingStrategy{allowsNesting: nest, gutter: tight, reusesRemainders: true, isColumnMajor: true})
	}
	if o.MinimizeSheets {
		for _, strategy := range all {
			strategy.mixesPatterns = true
			all = append(all, strategy)
		}
	}
	return all
}

// componentStats aggregates the groups of one component.
type componentStats struct {
	order        int
	hasBack      bool
	maxPieceArea float64
	totalArea    float64 // sum over all copies
}

func (g *group) computeArea() float64 { return g.size.W * g.size.H }

// listGroupOrders returns the candidate group orders. Each keeps a component's groups adjacent.
func listGroupOrders(groups []*group) [][]*group {
	families := map[string]*componentStats{}
	for i, g := range groups {
		name := g.entries[0].piece.Component
		if families[name] == nil {
			families[name] = &componentStats{order: i}
		}
		g.component = families[name]
		g.component.hasBack = g.component.hasBack || g.entries[0].hasBack
		g.component.maxPieceArea = max(g.component.maxPieceArea, g.computeArea())
	}
	groups = slices.Clone(groups)
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.computeArea(), a.computeArea()) })
	for _, g := range slices.Backward(groups) {
		g.remainingFamilyArea = g.component.totalArea
		if g.component.totalArea += g.computeArea() * float64(g.count); g.remainingFamilyArea > 0 {
			g.remainingFamilyArea = g.component.totalArea
		}
	}
	var all [][]*group
	for _, before := range []func(a, b *componentStats) int{
		func(a, b *componentStats) int {
			return cmp.Or(compareTrueFirst(a.hasBack, b.hasBack), cmp.Compare(b.maxPieceArea, a.maxPieceArea))
		},
		func(a, b *componentStats) int { return cmp.Compare(b.maxPieceArea, a.maxPieceArea) },
		func(a, b *componentStats) int { return cmp.Compare(b.totalArea, a.totalArea) },
	} {
		order := slices.Clone(groups)
		slices.SortStableFunc(order, func(a, b *group) int {
			// Unfolded groups can fill a folded sheet, but not the reverse.
			return cmp.Or(compareTrueFirst(a.isFolded, b.isFolded), before(a.component, b.component), cmp.Compare(a.component.order, b.component.order))
		})
		if !slices.ContainsFunc(all, func(other []*group) bool { return slices.Equal(other, order) }) {
			all = append(all, order)
		}
	}
	return all
}

func compareTrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
