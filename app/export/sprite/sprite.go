// Package sprite converts pieces to images for virtual tabletops: trimmed sides, alone or in a grid.
package sprite

import (
	"punchboard/app/export/exportio"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A Side is one view of a piece.
type Side struct {
	Name     string
	Size     scene.Size
	Outline  *scene.Path // clip path; nil keeps the bleed in the corners
	Face     *scene.Face // nil for a blank side
	Rotation float64     // degrees clockwise about the centre
}

// ListSides returns a folded piece's panels, or a flat piece's front and optional back.
func ListSides(piece *scene.Piece) []Side {
	var sides []Side
	for _, panel := range piece.Panels {
		side := Side{Name: panel.Name, Size: panel.Size, Outline: panel.Outline, Face: panel.Face}
		if side.Outline == nil {
			side.Outline = panel.Size.Rect().Path()
		}
		sides = append(sides, side)
	}
	if sides != nil {
		return sides
	}
	outline := piece.DieLine()
	sides = []Side{{Name: "front", Size: piece.Size, Outline: outline, Face: piece.Front}}
	if piece.Back != nil {
		sides = append(sides, Side{Name: "back", Size: piece.Size, Outline: outline.Transform(piece.Mirror()), Face: piece.Back})
	}
	return sides
}

// An Appearance is equal for sides that render to the same image.
type Appearance struct {
	face         *scene.Face
	size         scene.Size
	customPiece  *scene.Piece // set only for custom outlines, which size does not determine
	outlineKind  scene.OutlineKind
	cornerRadius float64
}

// GetAppearance returns the appearance of s, which is a side of piece.
func (s Side) GetAppearance(piece *scene.Piece) Appearance {
	appearance := Appearance{face: s.Face, size: s.Size, outlineKind: piece.OutlineKind, cornerRadius: piece.Radius}
	if piece.OutlineKind == scene.Custom {
		appearance.customPiece = piece
	}
	return appearance
}

// BuildImage draws the side alone, and is transparent outside its outline.
func (s Side) BuildImage(name string, dpi float64, location diag.Location) exportio.Image {
	return Grid{Columns: 1, Rows: 1, Cell: s.Size, DPI: dpi}.BuildImage(name, []Side{s}, scene.Color{}, location)
}

// GroupByComponent groups the pieces that a virtual tabletop supports, and warns about omitted and substituted ones.
func GroupByComponent(pieces []*scene.Piece, diagnostics *diag.List) [][]*scene.Piece {
	var supported []*scene.Piece
	for _, piece := range pieces {
		switch piece.Kind {
		case scene.Box:
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportOmitted, piece.Location, "the box %q is left out, as a virtual tabletop has no boxes to fold", piece.Component).WithPiece(piece.Ref()))
			continue
		case scene.Model:
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportSubstituted, piece.Location, "the model %q lies flat, as a virtual tabletop can't fold it", piece.Component).WithPiece(piece.Ref()))
		}
		supported = append(supported, piece)
	}
	return GroupBy(supported, func(piece *scene.Piece) string { return piece.Component })
}

// GroupBy groups items by key, in order of first occurrence.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}
