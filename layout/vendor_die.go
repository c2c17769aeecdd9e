package layout

import (
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A VendorDie is how a vendor's product is cut and folded, in the coordinates of a piece's front.
type VendorDie struct {
	Outline        *scene.Path // nil if the piece's own outline is the cut
	Obstacles      []scene.Obstacle
	PanelObstacles map[string][]scene.Obstacle // of a box, by panel name and in that panel's coordinates
}

// applyVendorDie adds die to the print checks of s. transform maps die to s.
func (s *surface) applyVendorDie(die *VendorDie, transform scene.Matrix) {
	if die == nil {
		return
	}
	if s.obstacles = scene.TransformObstacles(die.Obstacles, transform); die.Outline != nil {
		s.vendorCut = geom.NewRegion(die.Outline.Transform(transform), nil)
	}
}

// measureTopClearance returns the distance from the top of s below which text clears the obstacles of its top quarter.
func (s *surface) measureTopClearance() (clearance float64) {
	for _, obstacle := range s.obstacles {
		if bounds := obstacle.Path.Bounds(); bounds.X < s.box.W && bounds.Right() > 0 && bounds.Bottom() < s.box.H/4 {
			clearance = max(clearance, bounds.Bottom()+obstacle.ComputeClearance(s.safeMargin))
		}
	}
	return clearance
}
