package sheet

import (
	"cmp"
	"slices"
)

const maxRetries = 8 // groups to repack with straight cuts

// A packing is the scored result of one strategy. It omits the sheets, since candidates are many and packing is deterministic.
type packing struct {
	packingStrategy
	fold  axis
	order []*group

	sheetCount       int
	backPageCount    int
	backedBoardCount int          // sheets that have both a one-sided board and backs
	maxBackedKind    oneSidedKind // the maximum over sheets with backs
	cost             int64
}

// packGroups returns the packing that is easiest to make, for the paper that it takes.
func packGroups(groups []*group, o Options) []*packedSheet {
	candidates := listPackings(groups, o)
	minSheetCount := slices.MinFunc(candidates, func(a, b packing) int { return a.sheetCount - b.sheetCount }).sheetCount
	maxStraightCount := minSheetCount + minSheetCount/10 // straight cuts may cost a tenth of the paper
	if o.MinimizeSheets {
		maxStraightCount = minSheetCount
	} else if slices.ContainsFunc(candidates, func(c packing) bool { return !c.allowsNesting && c.sheetCount <= maxStraightCount }) {
		candidates = slices.DeleteFunc(candidates, func(c packing) bool { return c.allowsNesting })
	}
	best := slices.MinFunc(candidates, func(a, b packing) int { return cmp.Compare(a.cost, b.cost) })
	for _, c := range candidates {
		isAffordable := c.sheetCount <= best.sheetCount && (!o.MinimizeSheets || c.backPageCount <= best.backPageCount)
		if isAffordable && cmp.Or(c.backedBoardCount-best.backedBoardCount, cmp.Compare(c.cost, best.cost)) < 0 {
			best = c
		}
	}
	retries := 0
	for _, g := range best.order {
		if best.allowsNesting && retries < maxRetries && slices.ContainsFunc(g.patterns, func(p pattern) bool { return !p.hasStraightCuts }) {
			retries++
			strategy := best.packingStrategy
			strategy.straightOnly = append(slices.Clone(strategy.straightOnly), g)
			c := scorePacking(strategy, best.fold, best.order, o)
			if c.backedBoardCount <= best.backedBoardCount && (c.cost <= best.cost || !o.MinimizeSheets && c.sheetCount <= max(maxStraightCount, best.sheetCount)) {
				best = c
			}
		}
	}
	return packWithStrategy(best.packingStrategy, best.fold, best.order, o).sheets
}

// listPackings scores every combination of strategy, group order and fold, in preference order.
func listPackings(groups []*group, o Options) (candidates []packing) {
	folds := []axis{noAxis}
	if slices.ContainsFunc(groups, func(g *group) bool { return g.isFolded }) {
		folds = []axis{verticalAxis, horizontalAxis}
	}
	orders := listGroupOrders(groups)
	for _, strategy := range listStrategies(o) {
		for _, order := range orders {
			for _, fold := range folds {
				c := scorePacking(strategy, fold, order, o)
				candidates = append(candidates, c)
				for kind := c.maxBackedKind; kind > notOneSided; kind-- {
					c.minSeparatedKind = kind
					candidates = append(candidates, scorePacking(c.packingStrategy, fold, order, o))
				}
			}
		}
	}
	return candidates
}

// scorePacking packs order with strategy. A sheet costs as much as four additional component fragments, and a back page more
// than one. With MinimizeSheets, the
// priority is sheet count, then printed sides, then fragmentation.
func scorePacking(strategy packingStrategy, fold axis, order []*group, o Options) packing {
	const fragmentationCost, densityCost, priorityWeight = 25, 30, 1 << 20
	var sheetCost, backPageCost int64 = 100, 40
	if o.MinimizeSheets {
		sheetCost, backPageCost = priorityWeight*priorityWeight, priorityWeight
	}
	sheets, pending := packWithStrategy(strategy, fold, order, o).sheets, copyQueue{}
	result := packing{packingStrategy: strategy, fold: fold, order: order, sheetCount: len(sheets)}
	for _, d := range sheets {
		var componentNames []string
		hasBack, oneSided := false, notOneSided
		for _, b := range d.blocks {
			for remainingCount := b.count; remainingCount > 0; {
				e, copies := pending.popCopies(b.group, remainingCount)
				remainingCount, hasBack, oneSided = remainingCount-copies, hasBack || e.hasBack, max(oneSided, e.getOneSidedKind())
				if !slices.Contains(componentNames, e.piece.Component) {
					componentNames = append(componentNames, e.piece.Component)
				}
			}
		}
		if result.cost += sheetCost + fragmentationCost*int64(len(componentNames)-1); hasBack {
			result.backPageCount++
			result.maxBackedKind = max(result.maxBackedKind, oneSided)
			result.cost += backPageCost
		}
		if hasBack && oneSided >= oneSidedBoard {
			result.backedBoardCount++
		}
	}
	for _, isDense := range []bool{strategy.gutter < blockGutter, strategy.allowsNesting, strategy.mixesPatterns} {
		if isDense {
			result.cost += densityCost
		}
	}
	return result
}
