package docs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/scaffold"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/testkit/golden"
)

// checkDesign lays out the design called name, filled from sheet or, if that is "", from its sample.
func checkDesign(t *testing.T, name, sheet string, flags ...pipeline.Flag) *pipeline.Result {
	t.Helper()
	game, err := scaffold.NewFromDesign("Evenfall", name, sheet, nil, &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for file, content := range game.Files {
		files[file] = &fstest.MapFile{Data: content}
	}
	result := pipelinetest.CheckWithoutDiagnostics(t, files, pipeline.Options{NoSheets: true, Flags: flags})
	assertIconAuthorsCredited(t, result)
	return result
}

func TestExamplesOfTheGallery(t *testing.T) {
	const minWidth = 40 // in millimetres; smaller pieces are enlarged
	page, err := os.ReadFile("gallery.md")
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"with-art.jpg", "ink-saver.jpg"}
	for _, design := range scaffold.ListDesigns() {
		result := checkDesign(t, design.Name, "")
		if pieces := result.Pieces; len(pieces) == 52 {
			result.Pieces = []*scene.Piece{pieces[0], pieces[21], pieces[37], pieces[51]}
		}
		faces := collectFaces(result)
		for i, face := range faces {
			scale := max(1, minWidth/face.Size.W)
			faces[i] = scene.Page{Size: scene.Size{W: face.Size.W * scale, H: face.Size.H * scale}, Nodes: []scene.Node{scene.NewTransformGroup(scene.Scale(scale, scale), face.Nodes...)}}
		}
		names = append(names, design.Name+".jpg")
		golden.Compare(t, "gallery/"+design.Name+".jpg", renderSideBySide(t, faces, 1200))
		if !strings.Contains(string(page), "(gallery/"+design.Name+".jpg)") {
			t.Errorf("gallery.md does not show the design %q", design.Name)
		}
	}
	golden.CheckOrphans(t, "gallery", names)
}

func TestExamplesOfOneRowInSeveralDesigns(t *testing.T) {
	art, err := os.ReadFile("testdata/art/dusk.svg")
	if err != nil {
		t.Fatal(err)
	}
	dir := pipelinetest.Files{"dusk.svg": string(art), "cards.csv": "Name,Cost,Type,Text,Attack,Health,Art\n" +
		"Last Light,3,Omen,\"When the day ends, each player draws a card. Then whoever holds the most cards gives one to whoever holds the fewest.\",2,4,dusk.svg\n"}.WriteTempDir(t)
	for image, flags := range map[string][]pipeline.Flag{"with-art": nil, "ink-saver": {{Key: "ink_saver", Value: "true"}}} {
		var fronts []scene.Page
		for _, name := range []string{"trading", "deck-builder", "full-art", "starship", "mystery"} {
			fronts = append(fronts, collectFaces(checkDesign(t, name, filepath.Join(dir, "cards.csv"), flags...))[0])
		}
		golden.Compare(t, "gallery/"+image+".jpg", renderSideBySide(t, fronts, 1200))
	}
}
