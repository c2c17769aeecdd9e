package nets

// Lengths are in millimetres.
const (
	// lidClearance is added to the lid's width and height: two walls and two glue tabs of 0.35 mm card, and 0.6 mm of play.
	lidClearance = 2.0
	// maxGripHeight is how much of the base the lid leaves uncovered, to pull the box open by.
	maxGripHeight = 5.0
)

// UnfoldBase returns the net of an open tray. Its Faces are indexed as a tuck box's, with the floor at Front; the one at Back
// is the opening, and has no Clip. The left and right walls have the glue tabs.
func UnfoldBase(width, height, depth float64) *Net {
	hinges := []hinge{{Front, Left}, {Front, Right}, {Front, Top}, {Front, Bottom}}
	net := unfoldSolid(buildCuboidSides(width, height, depth), hinges).buildNet(min(3, depth/4), func(r cutEdge, length float64) edgeProfile {
		if (r.side == Left || r.side == Right) && r.adjacentSide != Back {
			tabDepth := min(12, depth, width/3)
			return newTaperedFlap(length, tabDepth, min(tabDepth/4, length/4), true)
		}
		return edgeProfile{}
	})
	net.Faces[Back] = Face{}
	return net
}

// UnfoldLid returns the net of the tray that fits over UnfoldBase(width, height, depth).
func UnfoldLid(width, height, depth float64) *Net {
	return UnfoldBase(width+lidClearance, height+lidClearance, depth-min(maxGripHeight, depth/4))
}
