package sheet

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
)

func writePDF(t *testing.T, plan *Plan) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := pdf.Write(t.Context(), &file, pdf.Document{PageCount: plan.PageCount() + plan.ManualBackCount(), Page: plan.DrawPage}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func newDottedFace(centers ...scene.Point) *scene.Face {
	face := &scene.Face{}
	for _, p := range centers {
		dot := scene.Ellipse(scene.Rect{X: p.X, Y: p.Y}.Inset(-0.6))
		face.Nodes = append(face.Nodes, &scene.Shape{Path: dot, Fill: scene.NewSolidPaint(scene.Color{R: 255, A: 255})})
	}
	return face
}

// findDotCentroid returns the red-weighted centroid around near, with subpixel precision.
func findDotCentroid(img *image.RGBA, paper scene.Size, near scene.Point) scene.Point {
	sx, sy := float64(img.Rect.Dx())/paper.W, float64(img.Rect.Dy())/paper.H
	var sum scene.Point
	weight := 0.0
	for y := int((near.Y - 1.5) * sy); y <= int((near.Y+1.5)*sy); y++ {
		for x := int((near.X - 1.5) * sx); x <= int((near.X+1.5)*sx); x++ {
			red := float64(img.RGBAAt(x, y).R) - float64(img.RGBAAt(x, y).G)
			sum, weight = sum.Add(scene.Point{X: (float64(x) + 0.5) / sx, Y: (float64(y) + 0.5) / sy}.Mul(red)), weight+red
		}
	}
	return sum.Mul(1 / weight)
}

func TestPDFSizesAndBackAlignmentAreAccurate(t *testing.T) {
	const tolerance, dpi = 0.05, 100
	getDotPositions := func(s scene.Size) []scene.Point {
		return []scene.Point{{X: s.W * .42, Y: s.H * .45}, {X: s.W * .62, Y: s.H * .8}}
	}
	backs, maxError := 0, 0.0
	for seed := range uint64(14) {
		jobs, o := generateJobs(seed)
		for _, job := range jobs {
			p, dots := job.Piece, getDotPositions(job.Piece.Size)
			if p.Front = newDottedFace(dots...); p.Back != nil {
				p.Back = newDottedFace(p.Mirror().Apply(dots[0]), p.Mirror().Apply(dots[1]))
			}
		}
		plan := mustImpose(t, o, jobs...)
		if plan.PageCount() == 0 {
			continue
		}
		doc := pdftest.Read(t, writePDF(t, plan))
		for i := range plan.Sheets {
			s := &plan.Sheets[i]
			size, front := doc.GetPageSize(s.FrontPage), doc.RenderPage(s.FrontPage, dpi)
			back := front
			if s.IsTwoSided {
				back = doc.RenderPage(s.BackPage, dpi)
			}
			maxError = max(maxError, math.Abs(size.W-o.Paper.W), math.Abs(size.H-o.Paper.H))
			for _, placement := range s.Placements {
				dots := getDotPositions(placement.Piece.Size)
				var found [2]scene.Point
				for k, dot := range dots {
					found[k] = findDotCentroid(front, size, placement.Transform.Apply(dot))
					maxError = max(maxError, found[k].Sub(placement.Transform.Apply(dot)).Length())
					if placement.Piece.Back != nil && o.Backs != NoBacks {
						backDot := findDotCentroid(back, size, plan.ComputeBackTransform(s, placement).Apply(placement.Piece.Mirror().Apply(dot)))
						maxError = max(maxError, mapBackToFront(o, s, found[k], backDot).Sub(found[k]).Length())
						backs++
					}
				}
				maxError = max(maxError, math.Abs(found[1].Sub(found[0]).Length()-dots[1].Sub(dots[0]).Length()))
			}
		}
		if !(maxError <= tolerance) {
			t.Fatalf("seed %d: the PDF is %.3f mm off", seed, maxError)
		}
	}
	if t.Logf("%d dots on backs; at worst %.3f mm off", backs, maxError); backs == 0 {
		t.Error("no back was measured")
	}
}

func TestTheKitHasBookmarksAndSearchableNames(t *testing.T) {
	token := newTileJob(scene.Circle, 12, 3)
	token.Piece.Name = "Señor Crab"
	plan := mustImpose(t, Options{Paper: letter}, Job{Piece: newBoard(scene.Size{W: 360, H: 250}), Copies: 1}, newCardJob("deck", 10, true), token)
	path := filepath.Join(t.TempDir(), "kit.pdf")
	if err := os.WriteFile(path, writePDF(t, plan), 0o600); err != nil {
		t.Fatal(err)
	}
	doc := pdftest.Open(t, path)
	var titles []string
	for _, b := range doc.Bookmarks() {
		titles = append(titles, b.Title)
		if expected := map[string]string{"Ocean": "Ocean, part 1 of 2", "deck": "deck", "circle": "Señor Crab"}[b.Title]; !strings.Contains(doc.ExtractText(b.Page), expected) {
			t.Errorf("the bookmark %q leads to page %d, which lacks %q", b.Title, b.Page, expected)
		}
	}
	if slices.Sort(titles); !slices.Equal(titles, []string{"Ocean", "circle", "deck"}) {
		t.Errorf("bookmarks %q", titles)
	}
	pdftest.AssertValid(t, path)
}
