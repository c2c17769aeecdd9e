package docs_test

import (
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/internal/testkit/golden"
	"punchboard/internal/testkit/manual"
)

// compareIllustrations compares the images that block declares with their golden files.
func compareIllustrations(t *testing.T, block manual.Block, gameFS fs.FS, result *pipeline.Result) {
	if name := block.Attributes["picture"]; name != "" {
		illustrations := collectFaces(result)
		for _, variant := range result.Game.Variants {
			illustrations = append(illustrations, collectFaces(pipelinetest.CheckWithoutDiagnostics(t, gameFS, pipeline.Options{Variant: variant}))...)
		}
		golden.Compare(t, "pictures/"+name+".png", renderSideBySide(t, illustrations, 860))
		assertIconAuthorsCredited(t, result)
	}
	if name := block.Attributes["pages"]; name != "" {
		golden.Compare(t, "pictures/"+name+".png", renderSideBySide(t, collectFirstPages(result), 860))
		assertIconAuthorsCredited(t, result)
	}
}

// assertIconAuthorsCredited checks that the manual's index names the author of each built-in icon that result uses.
func assertIconAuthorsCredited(t *testing.T, result *pipeline.Result) {
	t.Helper()
	index, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(string(index)), " ")
	for _, author := range result.Engine.Art.Authors() {
		if !strings.Contains(text, author) {
			t.Errorf("README.md does not credit the icon author %q", author)
		}
	}
}

// collectFaces returns up to maxPieces fronts and one back of each component.
func collectFaces(result *pipeline.Result) (illustrations []scene.Page) {
	const maxPieces = 4
	for _, component := range result.Game.Components {
		pieces := slices.DeleteFunc(slices.Clone(result.Pieces), func(p *scene.Piece) bool { return p.Component != component.Name })
		addFace := func(piece *scene.Piece, side string) {
			if thumbnail := result.Engine.GetThumbnail(piece, side); thumbnail != nil {
				illustrations = append(illustrations, scene.Page{Size: thumbnail.Size, Nodes: append([]scene.Node{thumbnail.DrawInBox(thumbnail.Size.Rect())}, buildFoldLines(piece)...)})
			}
		}
		for _, piece := range pieces[:min(maxPieces, len(pieces))] {
			addFace(piece, "flat")
		}
		if pieces[0].Back != nil {
			addFace(pieces[0], "back")
		}
	}
	return illustrations
}

func buildFoldLines(piece *scene.Piece) (nodes []scene.Node) {
	for _, line := range piece.Lines {
		stroke := &scene.Stroke{Paint: scene.NewSolidPaint(scene.Color{R: 70, G: 70, B: 70, A: 255}), Width: 0.3}
		if line.Kind != scene.Slot {
			stroke.Dashes = []float64{1.5, 1}
		}
		nodes = append(nodes, &scene.Shape{Path: line.Path, Stroke: stroke})
	}
	return nodes
}

// collectFirstPages returns the rulebook's first page or, without a rulebook, the first page of each document.
func collectFirstPages(result *pipeline.Result) (illustrations []scene.Page) {
	if result.Rulebook != nil {
		firstPage := result.RulebookPages[0]
		firstPage.Size.H *= 0.6 // examples use only the top 60% of the page
		firstPage.Nodes = []scene.Node{scene.NewClipGroup(scene.RoundedRect(firstPage.Size.Rect(), 0), firstPage.Nodes...)}
		illustrations = []scene.Page{firstPage}
	} else {
		for _, document := range result.Documents() {
			illustrations = append(illustrations, document.Page(0))
		}
	}
	return addPaperBackground(illustrations...)
}

func addPaperBackground(pages ...scene.Page) []scene.Page {
	for i, page := range pages {
		paper := &scene.Shape{Path: scene.RoundedRect(page.Size.Rect(), 0), Fill: scene.NewSolidPaint(scene.White), Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.Color{R: 150, G: 150, B: 150, A: 255}), Width: 0.6}}
		pages[i].Nodes = append([]scene.Node{paper}, page.Nodes...)
	}
	return pages
}

func TestGoldenImagesHaveNoOrphans(t *testing.T) {
	names := []string{"night-express.jpg"}
	for game := range showcasedComponents {
		names = append(names, game+".jpg")
	}
	for _, page := range manual.ReadPages(t) {
		for _, block := range page.Blocks {
			names = append(names, block.Attributes["picture"]+".png", block.Attributes["pages"]+".png")
		}
	}
	golden.CheckOrphans(t, "pictures", names)
}

// renderSideBySide renders illustrations in a row at one scale, at most maxWidthPixels wide.
func renderSideBySide(t *testing.T, illustrations []scene.Page, maxWidthPixels float64) *image.RGBA {
	const gap, maxPixelsPerMM = 4.0, 3.4 // gap is in millimetres
	row := scene.Page{Size: scene.Size{W: gap}}
	for _, illustration := range illustrations {
		row.Size.H = max(row.Size.H, illustration.Size.H+2*gap)
	}
	for _, illustration := range illustrations {
		row.Nodes = append(row.Nodes, scene.NewTransformGroup(scene.Translate(row.Size.W, (row.Size.H-illustration.Size.H)/2), illustration.Nodes...))
		row.Size.W += illustration.Size.W + gap
	}
	dpi := 25.4 * min(maxPixelsPerMM, maxWidthPixels/row.Size.W)
	rendered, err := raster.New().DrawPage(row, raster.ToPixels(row.Size.W, dpi), raster.ToPixels(row.Size.H, dpi), scene.White)
	if err != nil {
		t.Fatal(err)
	}
	return rendered
}
