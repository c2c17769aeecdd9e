package catalog

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/scene"
)

// SizeTolerance is the maximum relative change of a side length in automatic matching.
const SizeTolerance = 0.05

// A ProductQuery describes the piece to match to a product.
type ProductQuery struct {
	Kind        scene.Kind
	OutlineKind scene.OutlineKind
	Size        scene.Size // one face of a standee or die; the front panel of a box
	Depth       float64
	FaceCount   int // of a die or box
	CardCount   int // cards in a box; 0 if it contains other pieces
}

// productKindsByPieceKind lists compatible product kinds in preference order: index 0 is the same family, index 1 the
// substitutes.
var productKindsByPieceKind = map[scene.Kind][2][]Kind{
	scene.Card:    {{"card"}, {Mat}},
	scene.Tile:    {{"tile", "token", "board"}, {"card", Mat}},
	scene.Token:   {{"token", "tile"}, {"card"}},
	scene.Board:   {{"board", Mat}, {"tile", "card"}},
	scene.Model:   {nil, {Mat, "card"}},
	scene.Standee: {{"standee"}},
	scene.Die:     {{"die", Sticker}},
	scene.Box:     {{"box"}},
}

// IsFlat reports whether p is a single sheet with a front and an optional back.
func (p *Product) IsFlat() bool {
	return slices.Contains([]Kind{"card", "tile", "token", "board", Mat, Custom, Image}, p.Kind)
}

// AcceptsKind reports whether a piece of kind may select p explicitly.
func (p *Product) AcceptsKind(kind scene.Kind) bool {
	if kind == scene.Standee || kind == scene.Die || kind == scene.Box {
		return !p.IsSubstituteFor(kind)
	}
	return p.IsFlat()
}

// IsSubstituteFor reports whether p is outside kind's family, such as a card for a tile.
func (p *Product) IsSubstituteFor(kind scene.Kind) bool {
	return !slices.Contains(productKindsByPieceKind[kind][0], p.Kind)
}

// NeedsRotation reports whether a piece must be rotated by 90° to match p's orientation.
func (p *Product) NeedsRotation(form scene.OutlineKind, size scene.Size) bool {
	switch {
	case !p.IsFlat() || p.Kind == Image || p.OutlineKind == scene.Triangle:
		return false
	case isHex(p.OutlineKind):
		return isHex(form) && form != p.OutlineKind
	}
	return (size.W-size.H)*(p.Trim.W-p.Trim.H) < 0
}

func isHex(form scene.OutlineKind) bool { return form == scene.FlatHex || form == scene.PointyHex }

// FitQuery returns query with p's dimensions and outline, in query's orientation.
func (p *Product) FitQuery(query ProductQuery) ProductQuery {
	fitted := ProductQuery{query.Kind, p.OutlineKind, p.Trim.Size(), p.Depth, query.FaceCount, query.CardCount}
	if p.NeedsRotation(query.OutlineKind, query.Size) {
		if fitted.Size = p.Trim.Size().Transposed(); isHex(p.OutlineKind) {
			fitted.OutlineKind = query.OutlineKind
		}
	}
	return fitted
}

// SatisfiesQuery is false if resizing cannot help: the box is too small, or the number of faces differs.
func (p *Product) SatisfiesQuery(query ProductQuery) bool {
	switch {
	case query.Kind == scene.Box:
		return query.FaceCount == p.FaceCount && p.hasCapacityFor(query)
	case query.Kind == scene.Die && p.Kind == Sticker:
		return query.OutlineKind == scene.Rectangle
	}
	return query.Kind != scene.Die || query.FaceCount == p.FaceCount
}

func (p *Product) hasCapacityFor(query ProductQuery) bool {
	const clearance = 1.5 // millimetres by which a box exceeds its deck
	isDeepEnough := p.Depth+clearance/2 >= query.Depth
	if query.CardCount > 0 && p.MaxCount > 0 {
		isDeepEnough = query.CardCount <= p.MaxCount // capacity depends on the vendor's card stock, not the home thickness
	}
	return isDeepEnough && p.Trim.W+clearance >= query.Size.W && p.Trim.H+clearance >= query.Size.H
}

// LacksTemplate reports whether p is a box with unknown panel positions.
func (p *Product) LacksTemplate() bool { return p.Kind == Kind(scene.Box) && p.Panels == nil }

// computeDistance returns the maximum relative change of a side, plus 1 each for a different outline and an unsatisfied query.
func (p *Product) computeDistance(query ProductQuery) float64 {
	fitted := p.FitQuery(query)
	distance := max(math.Abs(fitted.Size.W/query.Size.W-1), math.Abs(fitted.Size.H/query.Size.H-1))
	if fitted.OutlineKind != query.OutlineKind {
		distance++
	}
	if !p.SatisfiesQuery(query) {
		distance++
	}
	return distance
}

// rankProducts returns the products of the given kinds, by ascending distance from query.
func (v *Vendor) rankProducts(query ProductQuery, kinds []Kind) []*Product {
	products := slices.DeleteFunc(slices.Clone(v.Products), func(p *Product) bool {
		return p.IsExplicitOnly || !slices.Contains(kinds, p.Kind)
	})
	const step = 1e-4 // sizes that differ only by rounding are equal
	slices.SortStableFunc(products, func(a, b *Product) int {
		return cmp.Or(
			cmp.Compare(math.Round(a.computeDistance(query)/step), math.Round(b.computeDistance(query)/step)),
			cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)),
			cmp.Compare(a.Depth, b.Depth))
	})
	return products
}

// MatchProduct returns the nearest product with query's outline within SizeTolerance, or nil.
func (v *Vendor) MatchProduct(query ProductQuery) *Product {
	for _, kinds := range productKindsByPieceKind[query.Kind] {
		for _, p := range v.rankProducts(query, kinds) {
			// SizeTolerance does not apply to dice, whose size does not affect play.
			if (p.computeDistance(query) <= SizeTolerance || query.Kind == scene.Die && p.SatisfiesQuery(query)) && !p.LacksTemplate() {
				return p
			}
		}
	}
	return nil
}

// FindNearestProducts returns up to three candidate products of distinct sizes.
func (v *Vendor) FindNearestProducts(query ProductQuery) []*Product {
	kinds := productKindsByPieceKind[query.Kind]
	products := v.rankProducts(query, kinds[0])
	if len(products) == 0 {
		products = v.rankProducts(query, kinds[1])
	}
	products = slices.CompactFunc(products, func(a, b *Product) bool {
		return a.Trim == b.Trim && a.OutlineKind == b.OutlineKind && a.Depth == b.Depth
	})
	return products[:min(3, len(products))]
}

// ListBooklets returns the booklet nearest to size, followed by larger ones in ascending area.
func (v *Vendor) ListBooklets(size scene.Size) []*Product {
	all := v.rankProducts(ProductQuery{OutlineKind: scene.Rectangle, Size: size}, []Kind{Booklet})
	var ascending []*Product
	for _, p := range all {
		if last := len(ascending) - 1; last < 0 || p.Trim.W*p.Trim.H > ascending[last].Trim.W*ascending[last].Trim.H {
			ascending = append(ascending, p)
		}
	}
	return ascending
}

// FindCarrier returns a mat or card on which to print copies of a piece for manual cutting: the smallest whose area fits them
// all, otherwise the largest. It is nil if the piece fits none.
func (v *Vendor) FindCarrier(size scene.Size, copies int) (best *Product) {
	const wasteFactor = 1.5
	area := func(p *Product) float64 { return p.Trim.W * p.Trim.H }
	products := slices.SortedStableFunc(slices.Values(v.Products), func(a, b *Product) int { return cmp.Compare(area(a), area(b)) })
	for _, p := range products {
		if p.Kind != Mat && p.Kind != "card" || p.IsExplicitOnly || !p.CanCarryPieces() {
			continue
		}
		areas := p.ListPackingAreas()
		printableArea := areas[0].Inset(p.Safe + 2*v.Bleed)
		fits := min(printableArea.W, printableArea.H) >= min(size.W, size.H) && max(printableArea.W, printableArea.H) >= max(size.W, size.H)
		if fits {
			if best = p; copies == 1 || float64(len(areas))*printableArea.W*printableArea.H >= wasteFactor*float64(copies)*size.W*size.H {
				break
			}
		}
	}
	return best
}
