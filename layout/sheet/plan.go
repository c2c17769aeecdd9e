package sheet

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A Job requests copies of a piece.
type Job struct {
	Piece  *scene.Piece
	Copies int
	Parts  []int // 0-based indexes of the board parts to print, as in ComputePartCores; nil for all
}

// A Plan assigns each piece a position on a sheet. Two-sided sheets come first.
type Plan struct {
	Sheets []Sheet

	options         Options
	sheetIndexes    []int // by page index
	manualBackCount int
	renderer        *renderCache
}

// A Sheet is one piece of paper.
type Sheet struct {
	Size                scene.Size
	IsTwoSided          bool        // BackPage has its backs
	IsFolded            bool        // its backs are on FrontPage, across a gutter fold
	FrontPage, BackPage int         // 0-based page indexes; manual backs start at Plan.PageCount
	Labels              *LabelStock // nil for plain paper
	Placements          []Placement

	fold      axis
	bookmarks []scene.Bookmark
}

// A Placement is one copy of a piece, or of one part of a board.
type Placement struct {
	Piece                *scene.Piece
	Transform            scene.Matrix // from the piece to the front page
	PartIndex, PartCount int          // PartIndex is 0-based; an unsplit piece is part 0 of 1
	Window               scene.Rect   // visible region, in piece coordinates
	IsExtraLabel         bool         // a further label of a copy that is already placed, such as its back

	labelCell scene.Rect // on a label sheet, the page area that bleed may fill
	part      *part
	shape     hull         // packing footprint
	slot      scene.Matrix // from the shape to the front page
}

// Impose packs jobs onto sheets, keeping each component contiguous. It returns nil after an error.
func Impose(jobs []Job, o Options, diagnostics *diag.List) *Plan {
	if diagnostic := o.Check(); diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	groups, ok := groupJobs(jobs, o, diagnostics)
	if !ok {
		return nil
	}
	p := &Plan{options: o}
	labelSheets, ok := imposeOnLabels(jobs, o, diagnostics)
	if !ok {
		return nil
	}
	p.assignPlacements(sortSheets(packGroups(groups, o)))
	p.Sheets = append(p.Sheets, labelSheets...)
	p.assignPages()
	if len(p.sheetIndexes) > limits.MaxPages {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, slices.MaxFunc(jobs, func(a, b Job) int { return a.Copies - b.Copies }).Piece.Location,
			"the kit would have %d pages, past the limit of %d", len(p.sheetIndexes), limits.MaxPages).WithHint(reduceOutputHint))
		return nil
	}
	p.addBookmarks()
	p.renderer = newRenderCache(p)
	if diagnostic := p.checkOutlines(); diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	return p
}

// assignPlacements assigns pieces to slots in reading order.
func (p *Plan) assignPlacements(packedSheets []*packedSheet) {
	p.Sheets = make([]Sheet, len(packedSheets))
	pending := copyQueue{}
	for i, d := range packedSheets {
		s := Sheet{Size: p.options.Paper, fold: d.fold, IsFolded: d.fold != noAxis}
		centre := d.cutArea.Center().Sub(d.usedArea.Center())
		for _, b := range d.blocks {
			b.origin = b.origin.Add(centre)
			s.Placements = slices.Grow(s.Placements, b.count)
			for _, index := range b.listSlotsInReadingOrder() {
				e, slot := pending.popEntry(b.group), b.computeSlotTransform(index)
				placement := Placement{
					Piece: e.piece, Transform: e.transform.Then(slot), PartCount: 1, Window: e.piece.Size.Rect(),
					part: e.part, shape: b.group.shape, slot: slot,
				}
				if e.part != nil {
					placement.PartIndex, placement.PartCount, placement.Window = e.part.index, e.part.columns*e.part.rows, e.part.window
				}
				s.IsTwoSided = s.IsTwoSided || e.hasBack && !s.IsFolded
				s.Placements = append(s.Placements, placement)
			}
		}
		p.Sheets[i] = s
	}
}

func (b block) listSlotsInReadingOrder() []int {
	order := make([]int, b.count)
	for i := range order {
		order[i] = i
	}
	if b.isVertical {
		slices.SortStableFunc(order, func(i, j int) int {
			return cmp.Compare(math.Round(b.computeSlotBounds(i).Y), math.Round(b.computeSlotBounds(j).Y))
		})
	}
	return order
}

func (p *Plan) addBookmarks() {
	seen := map[string]bool{}
	for i := range p.Sheets {
		s := &p.Sheets[i]
		for _, placement := range s.Placements {
			if name := placement.Piece.Component; !seen[name] {
				seen[name] = true
				s.bookmarks = append(s.bookmarks, scene.Bookmark{Title: cmp.Or(placement.Piece.Group, name), Y: placement.Transform.MapRect(placement.Window).Y})
			}
		}
	}
}
