package data_test

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

func TestPDFsAreValidAndContainPieceNames(t *testing.T) {
	normalizeText := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	for _, game := range listShippedGames(t) {
		t.Run(game, func(t *testing.T) {
			result, dir := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{Flags: []pipeline.Flag{{Key: "format", Value: "pdf"}}}), t.TempDir()
			if _, err := result.WriteFiles(t.Context(), dir, nil); err != nil {
				t.Fatal(err)
			}
			sheets, text := pdftest.Open(t, filepath.Join(dir, "kit.pdf")), ""
			for page := range sheets.PageCount() {
				text += normalizeText(sheets.ExtractText(page))
			}
			for _, piece := range result.Pieces {
				if !strings.Contains(text, normalizeText(piece.Name)) {
					t.Errorf("a search doesn't find %q", piece.Name)
				}
			}
			if bookmarks := sheets.Bookmarks(); len(bookmarks) != len(result.Game.Components) {
				t.Errorf("%d bookmarks for %d components", len(bookmarks), len(result.Game.Components))
			}
			for _, name := range []string{"kit.pdf", "guide.pdf", "rulebook.pdf", "rulebook-booklet.pdf"} {
				pdftest.AssertValid(t, filepath.Join(dir, name))
			}
		})
	}
}

func TestFaceMatchesAcrossPDFSVGAndPNG(t *testing.T) {
	const dpi = 200
	for _, game := range listShippedGames(t) {
		t.Run(game, func(t *testing.T) {
			piece := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{NoSheets: true}).Pieces[0]
			result, dir := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(game), pipeline.Options{
				Only: []string{piece.Ref().String()}, Flags: []pipeline.Flag{{Key: "format", Value: "svg,png"}, {Key: "dpi", Value: "200"}},
			}), t.TempDir()
			if _, err := result.WriteFiles(t.Context(), dir, nil); err != nil {
				t.Fatal(err)
			}
			readOutput := func(format string) string {
				text, err := os.ReadFile(filepath.Join(dir, format, piece.Component, piece.ID+"."+format))
				if err != nil {
					t.Fatal(err)
				}
				return string(text)
			}
			pngImage, err := png.Decode(strings.NewReader(readOutput("png")))
			if err != nil {
				t.Fatal(err)
			}
			page := func(int) scene.Page { return piece.Front.ToPage(piece.Size, result.Settings.FaceBleed()) }
			pdfDocument := pdftest.Read(t, pipelinetest.EncodePDF(t, pipeline.Document{Document: pdf.Document{PageCount: 1, Page: page}}))
			rendertest.AssertMatch(t, pdfDocument.RenderPage(0, dpi), pngImage)
			rendertest.AssertMatch(t, rendertest.RenderWithRsvg(t, []byte(readOutput("svg")), pngImage.Bounds().Dx(), pngImage.Bounds().Dy()), pngImage)
		})
	}
}
