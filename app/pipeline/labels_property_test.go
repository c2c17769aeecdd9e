package pipeline_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/scene"
)

// A randomComponent has a dot at its centre and one to the side, on each face. The dots' colour channel identifies the face.
type randomComponent struct {
	count        int
	hasBack      bool
	labelCenters []scene.Point // nil on plain paper
}

const dotTemplatesTOML = `
[templates]
front.layers = [{ shape = "circle", width = 1.6, fill = "#ff0000" }, { shape = "circle", width = 1.6, left = "25%", top = "60%", fill = "#0000ff" }]
back.layers = [{ shape = "circle", width = 1.6, fill = "#ff0000" }, { shape = "circle", width = 1.6, right = "25%", top = "60%", fill = "#0000ff" }]
`

// generateLabelGame returns a game with plain components, and label components keyed by their paper's unique width.
func generateLabelGame(r *rand.Rand) (toml string, byPaperWidth map[int]randomComponent, plainCount, plainBackCount int) {
	var text strings.Builder
	byPaperWidth = map[int]randomComponent{}
	for i := range 2 + r.IntN(3) {
		c := randomComponent{count: 1 + r.IntN(14), hasBack: i == 1 || r.IntN(3) > 0}
		size, shape := scene.Size{W: 18 + 20*r.Float64(), H: 18 + 20*r.Float64()}, []string{"rect", "circle", "hex"}[r.IntN(3)]
		sizeText := fmt.Sprintf("[%f, %f]", size.W, size.H)
		if shape != "rect" {
			size.H, sizeText = size.W, fmt.Sprintf("%f", size.W)
		}
		fmt.Fprintf(&text, "[components.c%d]\nkind = 'token'\nshape = '%s'\nsize = %s\ncount = %d\nfront = 'front'\n", i, shape, sizeText, c.count)
		if c.hasBack {
			text.WriteString("back = 'back'\n")
		}
		if i > 0 && r.IntN(2) == 0 {
			if plainCount += c.count; c.hasBack {
				plainBackCount += c.count
			}
			continue
		}
		label := scene.Size{W: size.W*1.16 + r.Float64(), H: size.H*1.16 + r.Float64()}
		if r.IntN(2) == 0 {
			label = label.Transposed()
		}
		origin, pitch := scene.Point{X: 3 + 6*r.Float64(), Y: 3 + 6*r.Float64()}, scene.Point{X: label.W + 3*r.Float64(), Y: label.H + 3*r.Float64()}
		columnCount, rowCount, paperWidth := 1+r.IntN(3), 1+r.IntN(3), 160+10*i
		fmt.Fprintf(&text, "labels = 'l%d'\n[labels.l%[1]d]\npaper = [%d, 175]\norigin = [%f, %f]\npitch = [%f, %f]\nsize = [%f, %f]\ncolumns = %d\nrows = %d\n",
			i, paperWidth, origin.X, origin.Y, pitch.X, pitch.Y, label.W, label.H, columnCount, rowCount)
		for n := range columnCount * rowCount {
			c.labelCenters = append(c.labelCenters, origin.Add(scene.Point{X: float64(n%columnCount)*pitch.X + label.W/2, Y: float64(n/columnCount)*pitch.Y + label.H/2}))
		}
		byPaperWidth[paperWidth] = c
	}
	return text.String() + dotTemplatesTOML, byPaperWidth, plainCount, plainBackCount
}

// findDots returns the centroid, in millimetres, of each connected region in which channel exceeds green.
func findDots(img *image.RGBA, paper scene.Size, channel int) (dots []scene.Point) {
	isVisited := map[image.Point]bool{}
	getWeight := func(p image.Point) float64 {
		if !p.In(img.Rect) {
			return 0
		}
		pixel := img.Pix[img.PixOffset(p.X, p.Y):]
		return float64(pixel[channel]) - float64(pixel[1])
	}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if start := image.Pt(x, y); getWeight(start) <= 0 || isVisited[start] {
				continue
			}
			sum, total := scene.Point{}, 0.0
			for queue := []image.Point{{x, y}}; len(queue) > 0; queue = queue[1:] {
				if p, weight := queue[0], getWeight(queue[0]); weight > 0 && !isVisited[p] {
					isVisited[p], total, sum = true, total+weight, sum.Add(scene.Point{X: float64(p.X) + 0.5, Y: float64(p.Y) + 0.5}.Mul(weight))
					queue = append(queue, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
				}
			}
			dots = append(dots, scene.Point{X: sum.X / total * paper.W / float64(img.Rect.Dx()), Y: sum.Y / total * paper.H / float64(img.Rect.Dy())})
		}
	}
	return dots
}

// Expected positions come from the TOML's numbers and actual ones from the rendered PDFs, so the plan is not consulted.
func TestPiecesLieOnLabelsAndManualBacksBehindFronts(t *testing.T) {
	t.Parallel()
	const tolerance, dpi, red, blue = 0.05, 80, 0, 2
	maxError := 0.0
	for seed := range uint64(10) {
		assertNear := func(description string, actual scene.Point, candidates []scene.Point) {
			distance := math.Inf(1)
			for _, candidate := range candidates {
				distance = min(distance, candidate.Sub(actual).Length())
			}
			if maxError = max(maxError, distance); distance > tolerance {
				t.Fatalf("seed %d: %s at %v is %.3f mm off", seed, description, actual, distance)
			}
		}
		r := rand.New(rand.NewPCG(seed, 7))
		toml, byPaperWidth, expectedFrontCount, expectedBackCount := generateLabelGame(r)
		flip := []string{"long", "short"}[r.IntN(2)]
		flags := []pipeline.Flag{{"backs", "manual"}, {"flip", flip}, {"paper", "a5"}}
		documents := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(toml).FS(), pipeline.Options{Flags: flags}).Documents()
		for _, c := range byPaperWidth {
			if expectedFrontCount += c.count; c.hasBack {
				expectedBackCount += c.count
			}
		}
		fronts, frontCount, backCount := pdftest.Read(t, pipelinetest.EncodePDF(t, documents[0])), 0, 0
		var backs *pdftest.Document
		if i := slices.IndexFunc(documents, func(d pipeline.Document) bool { return d.Name == "kit-backs.pdf" }); i >= 0 {
			backs = pdftest.Read(t, pipelinetest.EncodePDF(t, documents[i]))
		}
		for page := range fronts.PageCount() {
			paper, front := fronts.GetPageSize(page), fronts.RenderPage(page, dpi)
			centers := findDots(front, paper, red)
			if frontCount += len(centers); byPaperWidth[int(math.Round(paper.W))].labelCenters != nil {
				for _, center := range centers {
					assertNear("a piece on a label", center, byPaperWidth[int(math.Round(paper.W))].labelCenters)
				}
			}
			if backs == nil || page >= backs.PageCount() {
				continue
			}
			back := backs.RenderPage(page, dpi)
			backCount += len(findDots(back, paper, red))
			for _, channel := range []int{red, blue} {
				frontDots := findDots(front, paper, channel)
				for _, dot := range findDots(back, backs.GetPageSize(page), channel) {
					if (paper.W <= paper.H) == (flip == "long") {
						dot.X = paper.W - dot.X
					} else {
						dot.Y = paper.H - dot.Y
					}
					assertNear("a back", dot, frontDots)
				}
			}
		}
		if frontCount != expectedFrontCount || backCount != expectedBackCount {
			t.Errorf("seed %d: %d fronts and %d backs, expected %d and %d", seed, frontCount, backCount, expectedFrontCount, expectedBackCount)
		}
	}
	t.Logf("the maximum error is %.3f mm", maxError)
}
