package scene

// An Obstacle is a feature of a manufactured product that text and packed pieces must avoid.
type Obstacle struct {
	Kind ObstacleKind
	Path *Path // a line segment for a fold, otherwise a closed outline
}

// ObstacleKind selects an obstacle's clearance and its style on a proof.
type ObstacleKind uint8

// A CutOutObstacle is a slot, hole or notch. A KeepOutObstacle is an area that is not cut, such as a glue strip.
const (
	FoldObstacle ObstacleKind = iota
	CutOutObstacle
	KeepOutObstacle
)

// ComputeClearance returns the minimum distance from o to text, in millimetres, on a face with the given safe margin.
func (o Obstacle) ComputeClearance(safeMargin float64) float64 {
	return [...]float64{FoldObstacle: 1, CutOutObstacle: safeMargin, KeepOutObstacle: 0}[o.Kind]
}

// TransformObstacles returns obstacles with transform applied to each path.
func TransformObstacles(obstacles []Obstacle, transform Matrix) (transformed []Obstacle) {
	for _, obstacle := range obstacles {
		transformed = append(transformed, Obstacle{obstacle.Kind, obstacle.Path.Transform(transform)})
	}
	return transformed
}
