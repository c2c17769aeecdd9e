package sheet

import (
	"slices"

	"punchboard/internal/scene"
)

const (
	blockGutter  = 8.0 // gap between blocks, for the bleed and ticks of both
	maxFreeRects = 128 // bounds the free list, so packing takes linear time
)

// A packedSheet has fixed slot positions, with no pieces assigned yet.
type packedSheet struct {
	fold     axis
	cutArea  scene.Rect
	usedArea scene.Rect // includes the first block's full size, so cuts on a partial sheet align with those on full sheets
	blocks   []groupBlock

	// As for a group, over all blocks.
	hasBack  bool
	oneSided oneSidedKind
}

type groupBlock struct {
	block
	group *group
}

type freeRect struct {
	scene.Rect
	sheet *packedSheet
}

type packer struct {
	packingStrategy
	options           Options
	fold              axis
	sheets            []*packedSheet
	free              []freeRect
	lastSheetByFamily map[*componentStats]*packedSheet // the last sheet used by each component
	fixedPatterns     map[*group]*pattern              // for the groups that take more than one block
}

func packWithStrategy(t packingStrategy, fold axis, groups []*group, o Options) *packer {
	p := &packer{packingStrategy: t, options: o, fold: fold, lastSheetByFamily: map[*componentStats]*packedSheet{}, fixedPatterns: map[*group]*pattern{}}
	minSide := make([]float64, len(groups)) // minimum side length over groups[i:]
	for i, g := range slices.Backward(groups) {
		minSide[i] = min(g.size.W, g.size.H)
		if i+1 < len(groups) {
			minSide[i] = min(minSide[i], minSide[i+1])
		}
	}
	for i, g := range groups {
		p.packGroup(g, minSide[i])
	}
	return p
}

// packGroup packs g into the free rectangles, then onto new sheets.
func (p *packer) packGroup(g *group, minSide float64) {
	remainingCount := g.count
	next := 0
	if !p.reusesRemainders {
		next = p.findFreeRect(g, remainingCount) % max(len(p.free), 1)
	}
	for remainingCount > 0 {
		if p.keepsGroupsContiguous {
			next = p.findFreeRect(g, remainingCount)
		}
		if next == len(p.free) {
			p.addSheet(g)
		}
		s := p.free[next]
		if !p.acceptsGroup(s, g) {
			next++
			continue
		}
		b, fullSize := p.selectBlock(g, s.Size(), remainingCount)
		if b.count < remainingCount && !p.mixesPatterns && p.fixedPatterns[g] == nil {
			fullSheet, _ := p.selectBlock(g, p.options.computeFrontArea(p.selectFold(g)).Size(), remainingCount)
			p.fixedPatterns[g] = fullSheet.pattern
			b, fullSize = p.selectBlock(g, s.Size(), remainingCount)
		}
		if b.count == 0 {
			next++
			continue
		}
		s.sheet.hasBack, s.sheet.oneSided = s.sheet.hasBack || g.hasBack, max(s.sheet.oneSided, g.oneSided)
		b.origin = scene.Point{X: s.X, Y: s.Y}
		remainingCount -= b.count
		if len(s.sheet.blocks) == 0 {
			s.sheet.usedArea = scene.Rect{X: s.X, Y: s.Y, W: fullSize.W, H: fullSize.H}
		}
		size := b.computeSize()
		s.sheet.usedArea = s.sheet.usedArea.Union(scene.Rect{X: s.X, Y: s.Y, W: size.W, H: size.H})
		s.sheet.blocks = append(s.sheet.blocks, groupBlock{b, g})
		p.lastSheetByFamily[g.component] = s.sheet
		var rest []freeRect
		if p.reusesRemainders || remainingCount == 0 {
			rest = slices.DeleteFunc(p.splitFreeRect(b, s), func(s freeRect) bool { return min(s.W, s.H) < minSide-epsilon })
		}
		p.free = slices.Replace(p.free, next, next+1, rest...)
	}
	p.free = p.free[max(0, len(p.free)-maxFreeRects):]
}

// findFreeRect returns the index of a free rectangle that fits all remainingCount copies, or len(p.free), since one block is
// easier to cut than several. It prefers the component's last sheet, then a sheet with capacity for the component's remaining
// groups.
func (p *packer) findFreeRect(g *group, remainingCount int) int {
	const areaOverheadFactor = 1.6 // allows for the gaps between irregular shapes
	freeArea := map[*packedSheet]float64{}
	for _, s := range p.free {
		freeArea[s.sheet] += s.W * s.H
	}
	for _, isCandidate := range []func(*packedSheet) bool{
		func(d *packedSheet) bool { return d == p.lastSheetByFamily[g.component] },
		func(d *packedSheet) bool {
			return !p.keepsGroupsContiguous || freeArea[d] >= areaOverheadFactor*g.remainingFamilyArea
		},
	} {
		for i, s := range p.free {
			if isCandidate(s.sheet) && p.acceptsGroup(s, g) {
				if b, _ := p.selectBlock(g, s.Size(), remainingCount); b.count == remainingCount {
					return i
				}
			}
		}
	}
	return len(p.free)
}

// acceptsGroup reports whether a piece of g fits in s, and may share its sheet.
func (p *packer) acceptsGroup(s freeRect, g *group) bool {
	isExcluded := p.minSeparatedKind != notOneSided &&
		(g.oneSided >= p.minSeparatedKind && s.sheet.hasBack || g.hasBack && s.sheet.oneSided >= p.minSeparatedKind)
	return !isExcluded && fitsWithRotation(g.size, s.Size())
}

func fitsWithRotation(size, availableArea scene.Size) bool {
	w, h := availableArea.W+epsilon/2, availableArea.H+epsilon/2
	return size.W <= w && size.H <= h || size.H <= w && size.W <= h
}

// selectFold returns the fold of a new sheet, whose cut area then fits g's shape.
func (p *packer) selectFold(g *group) axis {
	switch {
	case !g.isFolded:
		return noAxis
	case fitsWithRotation(g.size, p.options.computeFrontArea(p.fold).Size()):
		return p.fold
	}
	return verticalAxis + horizontalAxis - p.fold
}

// addSheet starts a sheet for g.
func (p *packer) addSheet(g *group) {
	d := &packedSheet{fold: p.selectFold(g)}
	d.cutArea = p.options.computeFrontArea(d.fold)
	p.sheets = append(p.sheets, d)
	p.free = append(p.free, freeRect{d.cutArea, d})
}

// selectBlock returns the block that fits the most of requestedCount pieces, and the size of a full block of its pattern.
func (p *packer) selectBlock(g *group, availableArea scene.Size, requestedCount int) (best block, fullSize scene.Size) {
	nest, fixed := p.allowsNesting && !slices.Contains(p.straightOnly, g), p.fixedPatterns[g]
	depth := func(b block) float64 {
		switch {
		case p.isColumnMajor:
			return b.computeSize().W
		case p.reusesRemainders:
			return b.computeSize().H
		}
		return 0
	}
	for _, straight := range []bool{true, false} {
		if !straight && !nest && best.count > 0 {
			break
		}
		for i := range g.patterns {
			full := g.patterns[i].fillArea(availableArea)
			if full.hasStraightCuts != straight || full.count == 0 || fixed != nil && full.pattern != fixed {
				continue
			}
			b := full
			b.count = min(b.count, requestedCount)
			if p.isColumnMajor && b.stagger == 0 && !b.isVertical {
				rows := full.count / full.perRow[0]
				across := (b.count + rows - 1) / rows
				b.perRow = [2]int{across, across}
			}
			if b.count > best.count || b.count == best.count && depth(b) < depth(best)-epsilon {
				best, fullSize = b, full.computeSize()
			}
		}
	}
	return best, fullSize
}

// splitFreeRect divides the remainder of s around b into rectangles with guillotine cuts.
func (p *packer) splitFreeRect(b block, s freeRect) []freeRect {
	size := b.computeSize()
	right, below := s, s
	right.X, right.W = s.X+size.W+p.gutter, s.W-size.W-p.gutter
	below.Y, below.H = s.Y+size.H+p.gutter, s.H-size.H-p.gutter
	if p.isColumnMajor {
		below.W = size.W
	} else {
		right.H = size.H
	}
	if b.isVertical || b.rowStep < b.cell.H-epsilon || b.count <= b.perRow[0] {
		return []freeRect{right, below}
	}
	// The gap after a partial last row adjoins the previous row, so it needs a gutter there too.
	last := b.computeSlotBounds(b.count - 1)
	top := last.Y - b.rowStep + b.cell.H + p.gutter
	notch := scene.Rect{X: s.X + last.Right() + p.gutter, Y: s.Y + top, W: size.W - last.Right() - p.gutter, H: size.H - top}
	if !p.isColumnMajor && notch.W > 0 && right.W < notch.W {
		right.H = top - p.gutter
		notch.W = s.Right() - notch.X
	}
	return []freeRect{{notch, s.sheet}, right, below}
}
