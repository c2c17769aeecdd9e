package sheet

import (
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// imposeOnLabels returns the sheets of the jobs whose components have a LabelStock. Components with the same stock share sheets.
// It reports pieces that fit no label, and returns false if there are any.
func imposeOnLabels(jobs []Job, o Options, diagnostics *diag.List) (sheets []Sheet, ok bool) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return job.Copies <= 0 || o.Labels[job.Piece.Component] == nil })
	slices.SortStableFunc(jobs, func(a, b Job) int {
		return compareTrueFirst(o.printsBehindLabel(a.Piece), o.printsBehindLabel(b.Piece))
	})
	lastSheetIndexes, hasError := map[*LabelStock]int{}, map[string]bool{}
	for _, job := range jobs {
		stock := o.Labels[job.Piece.Component]
		for i, piece := range o.listLabelPieces(job.Piece) {
			size, transform, diagnostic := stock.fitPiece(piece)
			if diagnostic != nil {
				if !hasError[piece.Component] {
					diagnostics.AddDiagnostics(diagnostic)
				}
				hasError[piece.Component] = true
				break
			}
			shape := computePieceHull(piece)
			for range job.Copies {
				if last, exists := lastSheetIndexes[stock]; !exists || len(sheets[last].Placements) == stock.ColumnCount*stock.RowCount {
					lastSheetIndexes[stock], sheets = len(sheets), append(sheets, Sheet{Size: stock.Paper, Labels: stock})
				}
				s := &sheets[lastSheetIndexes[stock]]
				corner := stock.computeLabelCorner(len(s.Placements))
				toPage := transform.Then(scene.Translate(corner.X, corner.Y))
				s.IsTwoSided = s.IsTwoSided || piece.Back != nil
				s.Placements = append(s.Placements, Placement{
					Piece: piece, Transform: toPage, PartCount: 1, Window: piece.Size.Rect(), IsExtraLabel: i > 0, shape: shape, slot: toPage,
					labelCell: stock.computeCell(scene.Rect{X: corner.X, Y: corner.Y, W: size.W, H: size.H}, len(s.Placements)),
				})
			}
		}
	}
	return sheets, len(hasError) == 0
}

// printsBehindLabel reports whether piece's back is printed on the reverse of its front's label.
func (o Options) printsBehindLabel(piece *scene.Piece) bool {
	return o.printsBack(piece) && o.Backs != Fold && !o.Labels[piece.Component].IsAdhesive
}

// listLabelPieces returns a piece for each label that one copy of piece takes.
func (o Options) listLabelPieces(piece *scene.Piece) (pieces []*scene.Piece) {
	if o.printsBehindLabel(piece) {
		return []*scene.Piece{piece}
	}
	front := *piece
	front.Back = nil
	if piece.Kind == scene.Die && len(piece.Lines) == 0 && len(piece.Panels) > 0 { // a set of stickers
		for _, panel := range piece.Panels {
			sticker := front
			sticker.Front, sticker.Size, sticker.Outline, sticker.OutlineKind, sticker.Radius = panel.Face, panel.Size, panel.Outline, scene.Custom, 0
			if panel.Outline == nil {
				sticker.Outline, sticker.OutlineKind = panel.Size.Rect().Path(), scene.Rectangle
			}
			pieces = append(pieces, &sticker)
		}
		return pieces
	}
	if !o.printsBack(piece) {
		return []*scene.Piece{&front}
	}
	back := front
	back.Front, back.Outline, back.Lines = piece.Back, piece.Outline.Transform(piece.Mirror()), nil
	return []*scene.Piece{&front, &back}
}

// computeSheetBleed is computeBleed for a piece on s. Labels take all the bleed there is, since their cuts don't follow the print.
func (p *Plan) computeSheetBleed(s *Sheet, piece *scene.Piece, isBack bool) float64 {
	if s.Labels != nil {
		return getValueOrDefault(p.options.Bleed, piece.Bleed)
	}
	return p.options.computeBleed(piece, isBack)
}

// drawLabels draws one side of the label sheet s, without cut marks.
func (p *Plan) drawLabels(s *Sheet, isBack bool) (nodes []scene.Node) {
	for _, placement := range s.Placements {
		piece := placement.Piece
		bleed := p.computeSheetBleed(s, piece, isBack)
		area := placement.shape.applyTransform(placement.slot).offsetEdges(bleed, placement.labelCell)
		var face []scene.Node
		transform := placement.Transform
		if isBack {
			face, transform = p.renderer.drawFace(piece, piece.Back, bleed, piece.Mirror()), p.ComputeBackTransform(s, placement)
			area = area.applyTransform(p.computeFrontToBack(s))
		} else {
			face = slices.Concat(p.renderer.drawFace(piece, piece.Front, bleed, scene.Identity), drawInnerLines(&piece.Geometry), p.renderer.drawHiddenName(piece))
		}
		if len(face) > 0 {
			nodes = append(nodes, scene.NewClipGroup(scene.Polygon(area...), scene.NewTransformGroup(transform, face...)))
		}
	}
	return nodes
}
