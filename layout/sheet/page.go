package sheet

import "punchboard/internal/scene"

// GetPageMetadata returns page i without its nodes.
func (p *Plan) GetPageMetadata(i int) scene.Page {
	s := &p.Sheets[p.sheetIndexes[i]]
	if i == s.FrontPage {
		return scene.Page{Size: s.Size, Bookmarks: s.bookmarks}
	}
	return scene.Page{Size: s.Size}
}

// DrawPage draws the page at 0-based index i. It is safe for concurrent use.
func (p *Plan) DrawPage(i int) scene.Page {
	s := &p.Sheets[p.sheetIndexes[i]]
	page := p.GetPageMetadata(i)
	switch {
	case s.Labels != nil && (i == s.FrontPage || s.IsTwoSided):
		page.Nodes = p.drawLabels(s, i != s.FrontPage)
	case i == s.FrontPage:
		spatial := newSpatialIndex(s, p.options.computeSpacing())
		page.Nodes = p.drawFronts(s, spatial)
		if s.IsFolded {
			page.Nodes = append(page.Nodes, p.drawBacks(s, spatial)...)
		}
		page.Nodes = append(page.Nodes, drawCutMarks(s, spatial, s.fold.clipToFrontHalf(p.options.computeInkBounds(), 0), p.options.HidesCutMarks)...)
	case s.IsTwoSided:
		page.Nodes = p.drawBacks(s, newSpatialIndex(s, p.options.computeSpacing()))
	}
	return page
}

// ComputeBackTransform maps the back face of placement to page coordinates.
func (p *Plan) ComputeBackTransform(s *Sheet, placement Placement) scene.Matrix {
	return placement.Piece.Mirror().Then(placement.Transform).Then(p.computeFrontToBack(s))
}

// computeFrontToBack maps a front position on s to the corresponding back position.
func (p *Plan) computeFrontToBack(s *Sheet) scene.Matrix {
	if s.IsFolded {
		return s.fold.computeMirror(s.Size)
	}
	options := p.options
	options.Paper = s.Size // a label sheet has its own size
	return options.computeDuplexTransform()
}

func (o Options) computeDuplexTransform() scene.Matrix {
	return o.getFlipAxis().computeMirror(o.Paper).Then(scene.Translate(o.Offset.X, o.Offset.Y))
}

func (p *Plan) drawFronts(s *Sheet, spatial *spatialIndex) []scene.Node {
	nodes := make([]scene.Node, 0, len(s.Placements))
	inkBounds := s.fold.clipToFrontHalf(p.options.computeInkBounds(), 0)
	for i, placement := range s.Placements {
		bleed := p.options.computeBleed(placement.Piece, false)
		area := spatial.computeBleedRegion(i, bleed, inkBounds)
		if placement.part != nil {
			area = area.clipToRect(placement.Transform.MapRect(placement.part.computePaintBounds(bleed)))
		}
		face := p.renderer.drawFace(placement.Piece, placement.Piece.Front, bleed, scene.Identity)
		nodes = append(nodes, scene.NewClipGroup(scene.Polygon(area...), scene.NewTransformGroup(placement.Transform, face...)))
		if placement.part != nil {
			nodes = append(nodes, scene.NewTransformGroup(placement.Transform, p.renderer.drawAlignmentMarks(placement.Piece, placement.part, p.options.HidesCutMarks)...))
		} else if name := p.renderer.drawHiddenName(placement.Piece); name != nil {
			nodes = append(nodes, scene.NewTransformGroup(placement.Transform, name...))
		}
	}
	return nodes
}

func (p *Plan) drawBacks(s *Sheet, spatial *spatialIndex) []scene.Node {
	var nodes []scene.Node
	backTransform := p.computeFrontToBack(s)
	frontTransform, _ := backTransform.Inverse()
	inkBounds := s.fold.clipToFrontHalf(frontTransform.MapRect(p.options.computeInkBounds()), 0)
	for i, placement := range s.Placements {
		if placement.Piece.Back == nil {
			continue
		}
		bleed := p.options.computeBleed(placement.Piece, true)
		area := spatial.computeBleedRegion(i, bleed, inkBounds)
		if placement.part != nil {
			area = area.clipToRect(placement.Transform.MapRect(placement.Window.Inset(-bleed)))
		}
		face := p.renderer.drawFace(placement.Piece, placement.Piece.Back, bleed, placement.Piece.Mirror())
		nodes = append(nodes, scene.NewClipGroup(scene.Polygon(area.applyTransform(backTransform)...), scene.NewTransformGroup(p.ComputeBackTransform(s, placement), face...)))
	}
	return nodes
}
