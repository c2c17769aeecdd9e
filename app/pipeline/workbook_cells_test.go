package pipeline_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

// createWorkbookDeck returns a game of one card, whose column "value" is set by setValue.
func createWorkbookDeck(t *testing.T, layers string, setValue func(*excelize.File) error) pipelinetest.Files {
	book := excelize.NewFile()
	_ = book.SetSheetCol("Sheet1", "A1", &[]string{"name", "Crab"})
	_ = book.SetCellStr("Sheet1", "B1", "value")
	if err := setValue(book); err != nil {
		t.Fatal(err)
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return newDeckGame("c.xlsx", data.String(), layers)
}

func TestConcealedNumberPrintsBlankAndComputesAsItsValue(t *testing.T) {
	files := createWorkbookDeck(t, `{ text = "a{value}b{value*2}c{value == 5}d{value > 4}e{value + 1}f{sum(cards, .value)}", inset = 5 }`, func(book *excelize.File) error {
		style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new(";;;")})
		_ = book.SetCellInt("Sheet1", "B2", 5)
		return book.SetCellStyle("Sheet1", "B2", "B2", style)
	})
	if actual, expected := pdftest.Read(t, buildKitPDF(t, files)).ExtractText(0), "ab10ctruedtruee6f5"; !strings.Contains(actual, expected) {
		t.Errorf("the page reads %q, expected %q", actual, expected)
	}
}

func TestWorkbookCellImageIsDrawn(t *testing.T) {
	red, bitmap := color.RGBA{R: 255, A: 255}, image.NewRGBA(image.Rect(0, 0, 600, 600))
	draw.Draw(bitmap, bitmap.Bounds(), image.NewUniform(red), image.Point{}, draw.Src)
	var data bytes.Buffer
	_ = png.Encode(&data, bitmap)
	for _, layers := range []string{`{ image = "{value}", left = 15, top = 15, width = 30, height = 30 }`, ""} {
		files := createWorkbookDeck(t, layers, func(book *excelize.File) error {
			return book.AddPictureFromBytes("Sheet1", "B2", &excelize.Picture{Extension: ".png", File: data.Bytes(), Format: &excelize.GraphicOptions{AutoFit: true}})
		})
		piece := pipelinetest.CheckWithoutDiagnostics(t, files.FS(), pipeline.Options{}).Pieces[0]
		if actual := pipelinetest.RenderFace(t, piece, piece.Front).GetColorAt(30, 30); actual != red {
			t.Errorf("layers %q: the colour at (30, 30) is %v, expected %v", layers, actual, red)
		}
	}
}
