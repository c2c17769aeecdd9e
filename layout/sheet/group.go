package sheet

import (
	"fmt"
	"math"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// minSideLength, in millimetres, keeps the slot count of a degenerate piece finite.
const minSideLength = 0.5

// An entry is the copies of one piece, or of one part of a board.
type entry struct {
	piece     *scene.Piece
	part      *part // nil for a whole piece
	copies    int
	order     int
	hasBack   bool
	transform scene.Matrix // maps piece coordinates to the group's shape
}

// A oneSidedKind ranks pieces without a back by how much it matters that they stay off two-sided sheets.
type oneSidedKind uint8

const (
	notOneSided oneSidedKind = iota
	oneSidedPiece
	oneSidedBoard
	oneSidedBoardPart
)

func (e *entry) getOneSidedKind() oneSidedKind {
	switch {
	case e.hasBack:
		return notOneSided
	case e.part != nil:
		return oneSidedBoardPart
	case e.piece.Kind == scene.Board:
		return oneSidedBoard
	}
	return oneSidedPiece
}

// A group is the entries with the same shape, from any component, which can share cuts.
type group struct {
	shape               hull
	size                scene.Size
	isFolded            bool         // needs a sheet with a gutter fold
	hasBack             bool         // whether any entry has a back
	oneSided            oneSidedKind // the maximum over entries
	patterns            []pattern
	entries             []*entry
	count               int
	component           *componentStats
	remainingFamilyArea float64 // area of this group and its component's smaller groups; 0 if there are none
}

type shapeKey struct {
	outlineKind scene.OutlineKind
	size        scene.Size
	radius      float64
	corners     string // formatted hull vertices of a custom outline
	isFolded    bool
	part        *part
}

type grouper struct {
	options    Options
	groups     []*group
	byShape    map[shapeKey]*group
	corners    map[*scene.Path]string
	entryCount int
}

// groupJobs groups jobs by shape. It reports pieces that fit no sheet, and returns false if there are any.
func groupJobs(jobs []Job, o Options, diagnostics *diag.List) ([]*group, bool) {
	gr := grouper{options: o, byShape: map[shapeKey]*group{}, corners: map[*scene.Path]string{}}
	ok, total := true, 0
	for _, job := range jobs {
		if job.Copies <= 0 {
			continue
		}
		parts, diagnostic := splitPiece(job.Piece, o)
		if diagnostic != nil {
			diagnostics.AddDiagnostics(diagnostic.WithPiece(job.Piece.Ref()))
			ok = false
			continue
		}
		if total += min(job.Copies, limits.MaxCopies+1) * len(parts); total > limits.MaxCopies {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, job.Piece.Location, "the kit has more than the limit of %d pieces", limits.MaxCopies).WithHint(reduceOutputHint))
			return nil, false
		}
		if o.Labels[job.Piece.Component] != nil {
			continue // imposeOnLabels places it
		}
		for i, boardPart := range parts {
			if boardPart == nil || job.Parts == nil || slices.Contains(job.Parts, i) {
				gr.addEntry(&entry{piece: job.Piece, part: boardPart, copies: job.Copies, hasBack: o.printsBack(job.Piece), transform: scene.Identity})
			}
		}
	}
	for _, g := range gr.groups {
		slices.SortStableFunc(g.entries, func(a, b *entry) int { return compareTrueFirst(a.hasBack, b.hasBack) })
	}
	return gr.groups, ok
}

const reduceOutputHint = "lower the counts, or print a part of the game with --only"

func (gr *grouper) addEntry(e *entry) {
	e.order = gr.entryCount
	gr.entryCount++
	piece, box := e.piece, e.piece.Size.Rect()
	key := shapeKey{outlineKind: piece.OutlineKind, size: piece.Size, radius: piece.Radius, isFolded: e.hasBack && gr.options.Backs == Fold, part: e.part}
	switch {
	case e.part != nil:
		key.outlineKind, box = scene.Rectangle, e.part.window.Union(e.part.caption)
	case piece.OutlineKind == scene.Rectangle || min(box.W, box.H) < minSideLength:
		box.W, box.H = max(box.W, minSideLength), max(box.H, minSideLength)
		key.outlineKind, key.radius, key.size = scene.Rectangle, 0, scene.Size{W: min(box.W, box.H), H: max(box.W, box.H)}
	case piece.OutlineKind == scene.Custom:
		if gr.corners[piece.Outline] == "" {
			gr.corners[piece.Outline] = fmt.Sprint(computeOutlineHull(piece.Outline))
		}
		key.corners = gr.corners[piece.Outline]
	}
	g := gr.byShape[key]
	if g == nil {
		g = &group{shape: newRectHull(box), isFolded: key.isFolded}
		if key.outlineKind != scene.Rectangle {
			g.shape = computePieceHull(piece)
		}
		g.size = g.shape.computeBounds().Size()
		g.patterns = listPatterns(g.shape, key.outlineKind, gr.options.computeAxisSpacing())
		gr.byShape[key] = g
		gr.groups = append(gr.groups, g)
	}
	if key.outlineKind == scene.Rectangle && math.Abs(box.W-g.size.W) > epsilon {
		e.transform = rotateToOrigin(box, 90)
	}
	g.entries = append(g.entries, e)
	g.count += e.copies
	g.hasBack, g.oneSided = g.hasBack || e.hasBack, max(g.oneSided, e.getOneSidedKind())
}

// computePieceHull returns the hull of piece's outline, clipped to piece.Size.
func computePieceHull(piece *scene.Piece) hull {
	box := piece.Size.Rect()
	if around := computeOutlineHull(piece.Outline); len(around) >= 3 {
		compact := computeConvexHull(around.clipToRect(box))
		if b := compact.computeBounds(); len(compact) >= 3 && min(b.W, b.H) >= minSideLength {
			return compact
		}
	}
	return newRectHull(box)
}

func (o Options) fitsPiece(piece *scene.Piece) bool {
	size := scene.Size{W: max(piece.Size.W, minSideLength), H: max(piece.Size.H, minSideLength)}
	return slices.ContainsFunc(o.listFoldAxes(piece), func(fold axis) bool { return fitsWithRotation(size, o.computeFrontArea(fold).Size()) })
}

// newTooLargeError returns an error whose hint lists the settings with which piece would fit.
func newTooLargeError(piece *scene.Piece, o Options) *diag.Diagnostic {
	hint, areaName := "make it smaller", "the paper"
	subject := "a piece of"
	switch piece.Kind {
	case scene.Card, scene.Tile, scene.Token:
		hint += `, or give it kind = "board" to split it over several pages`
	case scene.Box:
		subject, hint = "laid flat, the box", "share what it holds among smaller boxes"
	case scene.Die, scene.Standee:
		subject = "laid flat, the " + string(piece.Kind)
	}
	other := o
	for _, paper := range papers {
		if other.Paper = paper.size; other.fitsPiece(piece) {
			hint = "it fits with --paper " + paper.name + "; or " + hint
			break
		}
	}
	other = o
	currentMargin := getLengthsOrDefault(o.Margin, defaultMargin)
	for margin := math.Ceil(max(currentMargin.X, currentMargin.Y)) - 1; margin >= unprintableMargin-1; margin-- {
		if other.Margin = NewUniformLengths(margin); other.fitsPiece(piece) {
			hint = "it fits with --margin " + units.FormatLength(margin) + ", if your printer reaches that far; " + hint
			break
		}
	}
	fold := o.listFoldAxes(piece)[0]
	if fold != noAxis {
		areaName = "half of the folded paper"
		other = o
		if other.Backs = Duplex; other.fitsPiece(piece) {
			hint = "it fits with --backs duplex; " + hint
		}
	}
	return diag.Errorf(diag.CodePaperTooSmall, piece.Location, "%s %q is %s, but %s has room for %s",
		subject, piece.Component, piece.Size.Text(), areaName, o.computeFrontArea(fold).Size().Text()).WithHint(hint)
}
