package sheet

import (
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// Cuts are the paths that a machine follows on a sheet's front page.
type Cuts struct{ Outlines, Slots, Folds []*scene.Path }

// ComputeCuts returns the paths of s. A folded sheet is cut flat, so each back has separate paths.
func (p *Plan) ComputeCuts(s *Sheet) Cuts {
	var c Cuts
	for _, placement := range s.Placements {
		c.addPlacement(placement, placement.Transform)
		if s.IsFolded && placement.Piece.Back != nil {
			c.addPlacement(placement, placement.Transform.Then(p.computeFrontToBack(s)))
		}
	}
	return c
}

func (c *Cuts) addPlacement(placement Placement, toPage scene.Matrix) {
	outline := placement.Piece.DieLine()
	if placement.part != nil {
		outline, _ = geom.Intersection(outline, placement.Window.Path()) // checkOutlines has ruled out an error
	}
	if outline.Len() > 0 {
		c.Outlines = append(c.Outlines, outline.Transform(toPage))
	}
	for _, line := range placement.Piece.Lines {
		path := line.Path
		if placement.part != nil {
			path = clipLines(path, placement.Window)
		}
		if line.Kind == scene.Slot {
			c.Slots = append(c.Slots, path.Transform(toPage))
		} else {
			c.Folds = append(c.Folds, path.Transform(toPage))
		}
	}
}

// clipLines flattens path and returns the segments inside area.
func clipLines(path *scene.Path, area scene.Rect) *scene.Path {
	var builder scene.PathBuilder
	boundary := newRectHull(area)
	for _, line := range path.Flatten(0.005) {
		joined := false
		for i, to := range line[1:] {
			from, step := line[i], to.Sub(line[i])
			enter, leave := 0.0, 1.0
			for side, corner := range boundary {
				distance, rate := corner.Sub(from).Dot(boundary.computeNormal(side)), step.Dot(boundary.computeNormal(side))
				switch {
				case rate > 0:
					leave = min(leave, distance/rate)
				case rate < 0:
					enter = max(enter, distance/rate)
				case distance < 0:
					leave = 0
				}
			}
			if enter < leave {
				if !joined {
					builder.MoveTo(from.Add(step.Mul(enter)))
				}
				builder.LineTo(from.Add(step.Mul(leave)))
			}
			joined = enter < leave && leave == 1
		}
	}
	return builder.Path()
}
