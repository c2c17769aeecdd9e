package sheet

import (
	"fmt"
	"slices"
	"testing"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

func TestRandomJobsSatisfyPlacementInvariants(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			jobs, o := generateJobs(seed)
			plan := mustImpose(t, o, jobs...)
			copies, lastID := map[*scene.Piece]int{}, map[string]string{}
			for i := range plan.Sheets {
				s := &plan.Sheets[i]
				if len(s.Placements) == 0 || s.Size != o.Paper {
					t.Fatalf("sheet %d is empty or of another size", i)
				}
				if i > 0 && s.IsTwoSided && !plan.Sheets[i-1].IsTwoSided || s.IsTwoSided && o.Backs == Duplex && s.FrontPage%2 == 1 {
					t.Fatalf("sheet %d is out of turn", i)
				}
				for _, placement := range s.Placements {
					copies[placement.Piece]++
					if placement.Piece.ID < lastID[placement.Piece.Component] {
						t.Errorf("%s is out of order", placement.Piece.Ref())
					}
					lastID[placement.Piece.Component] = placement.Piece.ID
				}
				assertSpacing(t, s, o)
				assertBacksAligned(t, plan, s, o)
			}
			for _, job := range jobs {
				if copies[job.Piece] != job.Copies {
					t.Errorf("%s has %d copies, expected%d", job.Piece.Ref(), copies[job.Piece], job.Copies)
				}
			}
		})
	}
}

func distanceToEdge(p, a, b scene.Point) float64 {
	edge := b.Sub(a)
	return p.Sub(a.Add(edge.Mul(max(0, min(1, p.Sub(a).Dot(edge)/edge.Dot(edge)))))).Length()
}

// assertSpacing measures the exact outlines, not the packing hulls.
func assertSpacing(t *testing.T, s *Sheet, o Options) {
	const tolerance = 0.03
	gap := getLengthsOrDefault(o.Gap, 0)
	spacing := min(gap.X, gap.Y) + 2*getValueOrDefault(o.Bleed, 0)
	outlines := make([][]scene.Point, len(s.Placements))
	for i, placement := range s.Placements {
		outlines[i] = placement.Piece.Outline.Transform(placement.Transform).Flatten(0.02)[0]
		if box := scene.NewRectFromPoints(outlines[i]...); !insetByAxis(s.Size.Rect(), getLengthsOrDefault(o.Margin, 6.35)).Inset(-tolerance).ContainsRect(box) {
			t.Errorf("%s at %v leaves the margins", placement.Piece.Ref(), box)
		}
	}
	for i, current := range outlines {
		box := scene.NewRectFromPoints(current...)
		for j, other := range outlines {
			if i == j || box.Inset(-spacing).Intersect(scene.NewRectFromPoints(other...)).Empty() {
				continue
			}
			probes := []scene.Point{s.Placements[i].Transform.Apply(scene.Point{X: s.Placements[i].Window.W * .4, Y: s.Placements[i].Window.H * .7})}
			for k, p := range current[1:] {
				probes = append(probes, p, p.Add(current[k]).Mul(0.5))
			}
			for _, p := range probes {
				distance := 1e9
				for k := range other[1:] {
					distance = min(distance, distanceToEdge(p, other[k], other[k+1]))
				}
				if geom.IsInside([][]scene.Point{other}, p) {
					distance = -distance
				}
				if distance < spacing-tolerance {
					t.Fatalf("pieces %d and %d on page %d are %.3f mm apart, expected%.3f", i, j, s.FrontPage, distance, spacing)
				}
			}
		}
	}
}

func assertBacksAligned(t *testing.T, plan *Plan, s *Sheet, o Options) {
	front := plan.DrawPage(s.FrontPage)
	back := front
	if s.IsTwoSided {
		back = plan.DrawPage(s.BackPage)
	}
	for _, placement := range s.Placements {
		if !slices.Contains(findFaceTransforms(front, placement.Piece.Front), placement.Transform) {
			t.Errorf("%s is not drawn where it is placed", placement.Piece.Ref())
		}
		if placement.Piece.Back == nil {
			continue
		}
		backCount := 0
		for _, m := range findFaceTransforms(back, placement.Piece.Back) {
			matches := m.A*m.D-m.B*m.C > 0
			for _, corner := range placement.Window.Corners() {
				expected := placement.Transform.Apply(corner)
				actual := mapBackToFront(o, s, expected, m.Apply(scene.Point{X: placement.Window.W - corner.X, Y: corner.Y}))
				matches = matches && actual.Sub(expected).Length() < 1e-6
			}
			if matches {
				backCount++
			}
		}
		if expected := map[bool]int{false: 1}[o.Backs == NoBacks]; backCount != expected {
			t.Errorf("%s has %d backs behind it, expected%d", placement.Piece.Ref(), backCount, expected)
		}
	}
}

// Each piece has a unique colour, which must fill its outline and the requested bleed.
func TestBleedAvoidsNeighborsAndMargins(t *testing.T) {
	for seed := range uint64(40) {
		kit, o := generateJobs(seed)
		var jobs []Job
		for _, job := range kit {
			for range job.Copies {
				p := *job.Piece
				c := scene.Color{R: uint8(len(jobs)), G: 99, B: 9, A: 255}
				p.Front = newArrowFace(p.Size, c, c)
				if p.Back != nil {
					p.Back = p.Front
				}
				jobs = append(jobs, Job{Piece: &p, Copies: 1})
			}
		}
		plan := mustImpose(t, o, jobs...)
		if len(jobs) == 0 {
			continue
		}
		s := &plan.Sheets[0]
		spatial := newSpatialIndex(s, o.computeSpacing())
		front := renderPage(t, scene.Page{Size: s.Size, Nodes: plan.drawFronts(s, spatial)}, 4)
		back := renderPage(t, scene.Page{Size: s.Size, Nodes: plan.drawBacks(s, spatial)}, 4)
		for _, placement := range s.Placements {
			expected := placement.Piece.Front.Nodes[0].(*scene.Shape).Fill.Color
			grown, err := geom.Offset(placement.Piece.Outline, getValueOrDefault(o.Bleed, 0)-0.45)
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range grown.Flatten(0.1)[0] {
				if actual := front.samplePixel(placement.Transform.Apply(p)); actual != expected {
					t.Fatalf("seed %d: the front of %s is %v at %v, expected%v", seed, placement.Piece.Ref(), actual, p, expected)
				}
				position := plan.ComputeBackTransform(s, placement).Apply(placement.Piece.Mirror().Apply(p))
				if placement.Piece.Back != nil && o.Backs != NoBacks && o.computeInkBounds().Inset(0.4).Contains(position) && back.samplePixel(position) != expected {
					t.Fatalf("seed %d: the back of %s is %v at %v, expected%v", seed, placement.Piece.Ref(), back.samplePixel(position), p, expected)
				}
			}
		}
		whole := renderPage(t, plan.DrawPage(0), 4)
		if edge := getLengthsOrDefault(o.Margin, 4).Sub(scene.Point{X: 0.6, Y: 0.6}); min(edge.X, edge.Y) > 0 {
			for axisDirection := 0.0; axisDirection < 200; axisDirection += 0.25 {
				for _, p := range []scene.Point{{X: edge.X, Y: axisDirection}, {X: axisDirection, Y: edge.Y}, {X: s.Size.W - edge.X, Y: axisDirection}, {X: axisDirection, Y: s.Size.H - edge.Y}} {
					if whole.samplePixel(p) != scene.White {
						t.Fatalf("seed %d: there is ink at %v", seed, p)
					}
				}
			}
		}
	}
}
