package board

import (
	"slices"
	"strings"

	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

type reader struct {
	Layout
	node                     *tomltree.Node
	diagnostics              *diag.List
	hasError                 bool
	top, right, bottom, left float64 // The margins, in mm.
	cellWidth, cellHeight    float64
	mapSpaceCount            int // Spaces[:mapSpaceCount] come from the map.
}

// Read lays out a component that has a `map`, a list of `spaces`, or both. It returns nil after an error.
func Read(component *tomltree.Node, diagnostics *diag.List) *Layout {
	r := &reader{node: component, diagnostics: diagnostics}
	for _, step := range []func(){r.readDimensions, r.readMap, r.readSpaces, r.resolveBoardSize, r.linkNeighbors} {
		if step(); r.hasError {
			return nil
		}
	}
	return &r.Layout
}

// reportIfError adds diagnostic if it is non-nil, and reports whether it is nil.
func (r *reader) reportIfError(diagnostic *diag.Diagnostic) bool {
	if diagnostic != nil {
		r.diagnostics.AddDiagnostics(diagnostic)
		r.hasError = true
	}
	return diagnostic == nil
}

func (r *reader) getGridType() string { return strings.ToLower(r.node.Get("grid").Text()) }

func (r *reader) readDimensions() {
	var diagnostic *diag.Diagnostic
	if node := r.node.Get("size"); node != nil {
		r.Width, r.Height, diagnostic = size.Parse(node, r.node.Get("shape").Text())
		r.reportIfError(diagnostic)
	}
	if node := r.node.Get("cell"); node != nil {
		r.cellWidth, r.cellHeight, diagnostic = size.Parse(node, r.getGridType())
		r.reportIfError(diagnostic)
	}
	if shape := r.node.Get("shape"); strings.HasSuffix(shape.Text(), "hex") && r.node.Get("map") != nil && r.getGridType() == "" {
		r.reportIfError(diag.Errorf(diag.CodeConflictingKeys, shape, "shape is how the whole board is cut out, and its map's spaces would be squares").
			WithHint(`for hexes as spaces, write grid = "` + shape.Text() + `" in its place; for squares on a hex, add grid = "square"`))
	}
	margin := r.node.Get("margin")
	if margin == nil {
		return
	}
	sides := []*tomltree.Node{margin}
	if margin.Kind() == tomltree.List {
		sides = margin.Items()
	}
	if !slices.Contains([]int{1, 2, 4}, len(sides)) {
		r.reportIfError(diag.Errorf(diag.CodeInvalidValue, margin, "a margin is one length, or four: [top, right, bottom, left]"))
		return
	}
	for i, target := range []*float64{&r.top, &r.right, &r.bottom, &r.left} {
		if *target, diagnostic = size.ParseLength(sides[i%len(sides)]); r.reportIfError(diagnostic) && *target < 0 {
			r.reportIfError(diag.Errorf(diag.CodeOutOfRange, sides[i%len(sides)], "a margin can't be less than 0"))
		}
	}
}

// resolveBoardSize computes the board size from its spaces, or checks that they fit in the declared size.
func (r *reader) resolveBoardSize() {
	if len(r.Spaces) == 0 {
		r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, r.node, "this board has no spaces"))
		return
	}
	hasSize := r.Width > 0
	for i, s := range r.Shapes {
		if !hasSize {
			r.Width, r.Height = max(r.Width, s.X+s.W+r.right), max(r.Height, s.Y+s.H+r.bottom)
		}
		if overflow := max(-s.X, -s.Y, s.X+s.W-r.Width, s.Y+s.H-r.Height); overflow > toleranceMM {
			r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, r.Spaces[i].Location, "space %q reaches %s mm past the edge of the board", r.Spaces[i].ID, units.FormatLength(overflow)))
		}
	}
	if max(r.Width, r.Height) > limits.MaxPieceSizeMM {
		r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, r.node, "this board is %s, past the limit of %d mm on a side",
			units.FormatSize(r.Width, r.Height), limits.MaxPieceSizeMM))
	}
}

// linkNeighbors computes each space's Neighbors, and reports overlaps and duplicate IDs.
func (r *reader) linkNeighbors() {
	r.index = newSpatialIndex(r.Shapes)
	addLink := func(i, j int) {
		r.Spaces[i].Neighbors, r.Spaces[j].Neighbors = append(r.Spaces[i].Neighbors, j), append(r.Spaces[j].Neighbors, i)
	}
	byID := make(map[string]int, len(r.Spaces))
	overlapCount := 0
	for i, space := range r.Spaces {
		if first, isDuplicate := byID[space.ID]; isDuplicate {
			r.reportIfError(diag.Errorf(diag.CodeDuplicateName, space.Location, "the id %q is already taken by the space on line %d", space.ID, r.Spaces[first].Location.Position().Line))
			return
		}
		byID[space.ID] = i
		r.index.visitNearby(&r.Shapes[i], func(j int) bool {
			switch {
			case j >= i:
			case i >= r.mapSpaceCount && hasOverlap(r.Shapes[i], r.Shapes[j]):
				overlapCount++
				return r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, space.Location, "space %q overlaps space %q by %s mm²", space.ID, r.Spaces[j].ID,
					units.FormatLength(computeIntersectionArea(r.Shapes[i], r.Shapes[j]))))
			case hasSharedEdge(r.Shapes[i], r.Shapes[j]):
				addLink(i, j)
			}
			return true
		})
		if overlapCount == maxSimilarErrors {
			return
		}
	}
	for i, space := range r.Spaces {
		for _, node := range space.Fields.Get("neighbors").Items() {
			if j, found := byID[node.Text()]; !found {
				r.reportIfError(diag.Errorf(diag.CodeItemNotFound, node, "this board has no space %q", node.Text()).WithHint(diag.SuggestName(node.Text(), r.listIDs())))
			} else if j != i {
				addLink(i, j)
			}
		}
	}
	for i := range r.Spaces {
		slices.Sort(r.Spaces[i].Neighbors)
		r.Spaces[i].Neighbors = slices.Compact(r.Spaces[i].Neighbors)
	}
}

// maxSimilarErrors limits the errors of one kind that are reported per board.
const maxSimilarErrors = 20

func (l *Layout) listIDs() []string {
	ids := make([]string, len(l.Spaces))
	for i, space := range l.Spaces {
		ids[i] = space.ID
	}
	return ids
}
