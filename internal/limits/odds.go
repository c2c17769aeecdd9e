package limits

// Exact odds.
const (
	MaxDice      = 1_000     // in one roll, and cards in one draw
	MaxDieFaces  = 1_000     // on one die
	MaxOddsCases = 300_000   // rolls or hands enumerated for one result
	MaxOddsSteps = 3_000_000 // outcome pairs summed for one distribution
)

// Boards.
const (
	MaxPolygonCorners = 1_000 // of one space's polygon
)
