package order

import (
	"punchboard/internal/scene"
)

// rotateToFit returns piece, or a diagonal copy if only that fits area.
func rotateToFit(piece *scene.Piece, area scene.Size) *scene.Piece {
	measureSlack := func(size scene.Size) float64 {
		return min(max(area.W, area.H)-max(size.W, size.H), min(area.W, area.H)-min(size.W, size.H))
	}
	if measureSlack(piece.Size) >= 0 {
		return piece
	}
	transform, size := scene.Identity, piece.Size
	for degrees := 1.0; degrees < 180; degrees++ {
		rotation := scene.Rotate(degrees)
		if bounds := piece.Outline.Transform(rotation).Bounds(); measureSlack(bounds.Size()) > measureSlack(size) {
			transform, size = rotation.Then(scene.Translate(-bounds.X, -bounds.Y)), bounds.Size()
		}
	}
	if measureSlack(size) < 0 {
		return piece
	}
	rotated := *piece
	rotated.Geometry = scene.Geometry{Size: size, OutlineKind: scene.Custom, Outline: piece.Outline.Transform(transform), Bleed: piece.Bleed, Safe: piece.Safe}
	for _, line := range piece.Lines {
		rotated.Lines = append(rotated.Lines, scene.Line{Kind: line.Kind, Path: line.Path.Transform(transform)})
	}
	rotated.Front = &scene.Face{Nodes: []scene.Node{scene.NewTransformGroup(transform, piece.Front.Nodes...)}}
	if piece.Back != nil {
		rotated.Back = &scene.Face{Nodes: []scene.Node{scene.NewTransformGroup(piece.Mirror().Then(transform).Then(rotated.Mirror()), piece.Back.Nodes...)}}
	}
	return &rotated
}
