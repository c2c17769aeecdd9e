package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A Thumbnail is one side of a piece, clipped to its outline, with a thin border.
type Thumbnail struct {
	Size                      scene.Size
	Symbol                    *scene.Symbol
	inputDigest, cosmeticHash [32]byte
}

type thumbnailKey struct {
	face    *scene.Face
	outline *scene.Path
}

// DrawInBox returns the thumbnail scaled uniformly to fit box.
func (p *Thumbnail) DrawInBox(box scene.Rect) scene.Node {
	return &scene.Use{Symbol: p.Symbol, Transform: scene.FitRect(p.Size.Rect(), box), Color: scene.Black}
}

// GetThumbnail returns the thumbnail of side: "front", "back", or "flat" for an unfolded net. It returns nil if piece has no
// such side.
func (e *Engine) GetThumbnail(piece *scene.Piece, side string) *Thumbnail {
	size, outline, face, radius := piece.Size, piece.Outline, piece.Front, piece.Radius
	if len(piece.Panels) > 0 && side != "flat" {
		panel := selectPanel(piece, side)
		size, outline, face, radius = panel.Size, panel.Outline, panel.Face, 0
	} else if side == "back" {
		face = piece.Back
	}
	if face == nil {
		return nil
	}
	return e.thumbnails.Get(thumbnailKey{face, outline}, func() *Thumbnail {
		if outline == nil || radius > 0 {
			outline = scene.RoundedRect(size.Rect(), radius)
		} else if face == piece.Back {
			outline = outline.Transform(piece.Mirror())
		}
		border := &scene.Stroke{Paint: scene.NewSolidPaint(scene.Color{R: 70, G: 70, B: 70, A: 255}), Width: max(0.15, max(size.W, size.H)/300), Join: scene.RoundJoin}
		return &Thumbnail{size, scene.NewSymbol(
			scene.NewFilledShape(outline, scene.White),
			scene.NewClipGroup(outline, face.Nodes...),
			&scene.Shape{Path: outline, Stroke: border},
		), face.InputHash, face.CosmeticHash}
	})
}

// selectPanel returns the panel named side. The fallback is the first panel or, for a die, whose faces may be blank, the last
// panel with the highest outline count.
func selectPanel(piece *scene.Piece, side string) scene.Panel {
	if i := slices.IndexFunc(piece.Panels, func(p scene.Panel) bool { return p.Name == side }); i >= 0 || piece.Kind != scene.Die {
		return piece.Panels[max(0, i)]
	}
	bestPanel, maxOutlineCount := piece.Panels[0], 0
	for _, panel := range piece.Panels {
		outlineCount := 0
		if geom.VisitOutlines(panel.Face.Nodes, scene.Identity, func(*scene.Path, scene.Matrix) { outlineCount++ }); outlineCount >= maxOutlineCount {
			bestPanel, maxOutlineCount = panel, outlineCount
		}
	}
	return bestPanel
}

// FindItem resolves "component/id", or "component" for its first item.
func (e *Engine) FindItem(name string, location diag.Location) (*components.Item, *diag.Diagnostic) {
	component, id, _ := strings.Cut(name, "/")
	var names []string
	for _, c := range e.Game.Components {
		if names = append(names, c.Name); c.Name != component {
			continue
		}
		if c.HasError {
			return nil, nil
		}
		var ids []string
		for _, item := range c.Items {
			if id == "" || strings.EqualFold(item.ID, id) {
				return item, nil
			}
			ids = append(ids, item.ID)
		}
		if i := slices.IndexFunc(c.Items, func(item *components.Item) bool { return strings.EqualFold(item.Name(), id) }); i >= 0 {
			return c.Items[i], nil
		}
		return nil, diag.Errorf(diag.CodeItemNotFound, location, "%s has no item %q", component, id).WithHint(diag.SuggestName(id, ids))
	}
	hint := diag.SuggestName(component, names)
	for _, c := range e.Game.Components {
		if item := c.FindItem(name); item != nil && hint == "" {
			hint = "a piece is named with its component: " + c.Name + "/" + item.ID
		}
	}
	return nil, diag.Errorf(diag.CodeComponentNotFound, location, "component %q not found", component).WithHint(hint)
}
