package server

import (
	"punchboard/app/edit"
	"punchboard/internal/scene"
)

// handleMapSpaces responds with the boxes of the first few spaces of each letter of a board's map, in fractions of the board's size.
func handleMapSpaces(r designRequest) (map[string][]scene.Rect, error) {
	const maxBoxCount = 8
	collection := r.engine.Game.GetCollection(r.FormValue("component"))
	if collection == nil || collection.Board == nil {
		return nil, &edit.Error{Code: edit.CodeNotFound, Message: "component " + r.FormValue("component") + " has no spaces"}
	}
	board, boxes := collection.Board, map[string][]scene.Rect{}
	for index, space := range board.Spaces.Items {
		if letter, shape := space.GetField("letter").Text(), board.Shapes[index]; len(boxes[letter]) < maxBoxCount {
			boxes[letter] = append(boxes[letter], scene.Rect{X: shape.X / board.Width, Y: shape.Y / board.Height, W: shape.W / board.Width, H: shape.H / board.Height})
		}
	}
	return boxes, nil
}
