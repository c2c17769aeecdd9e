package screentop_test

import (
	"encoding/csv"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestManifestLocatesEachSide(t *testing.T) {
	const cards = 75
	rows := "id,name,count,colour\n"
	for i := range cards {
		rows += fmt.Sprintf("c%d,=%[1]d,%d,#%02[1]x8000\n", i, 1+i%2)
	}
	dir, diagnostics := pipelinetest.RunExport(t, "screentop", pipelinetest.Files{"cards.csv": rows, "game.toml": `
[components.cards]
kind = "card"
size = ["1in", "2in"]
items = "cards.csv"
front = "front"
back = "back"
[components.hexes]
kind = "tile"
shape = "hex"
items = [{ id = "c200", colour = "#c88000" }]
front = "front"
back = "back"
[templates.front]
fill = "{colour}"
[templates.back]
fill = "#0000ff"`}, pipeline.Options{}, map[string]string{"dpi": "100"})
	data, err := os.ReadFile(filepath.Join(dir, "contents.csv"))
	if err != nil || diagnostics != "" {
		t.Fatal(err, diagnostics)
	}
	manifest, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(manifest) != 1+2*(cards+1) {
		t.Fatal(err, len(manifest))
	}
	images := map[string]image.Image{}
	for _, row := range manifest[1:] {
		parseInt := func(text string) int { n, _ := strconv.Atoi(text); return n }
		i, file, columns, rows, cell := parseInt(row[1][1:]), row[5], parseInt(row[6]), parseInt(row[7]), parseInt(row[8])-1
		if images[file] == nil {
			images[file] = pipelinetest.ReadPNG(t, dir, file)
		}
		size := images[file].Bounds().Size()
		w, h := size.X/columns, size.Y/rows
		if row[0] == "cards" && (w != 100 || h != 200 || row[2] != fmt.Sprint("'=", i) || parseInt(row[3]) != 1+i%2 || row[9] != "25.4") {
			t.Fatalf("%q has cells of %d × %d", row, w, h)
		}
		expected := fmt.Sprint(i, 0x80, 0, 255)
		if row[4] == "back" {
			expected = fmt.Sprint(0, 0, 255, 255)
		}
		for point, expected := range map[image.Point]string{{w / 2, 1}: expected, {w - 3, h / 2}: expected, {0, 0}: "0 0 0 0"} {
			r, g, b, a := images[file].At(cell%columns*w+point.X, cell/columns*h+point.Y).RGBA()
			if actual := fmt.Sprint(r>>8, g>>8, b>>8, a>>8); actual != expected {
				t.Fatalf("%q shows %s at %v, not %s", row, actual, point, expected)
			}
		}
	}
	if len(images) != 5 || images["cards-backs-1.png"].Bounds().Dx() != 100 {
		t.Errorf("there are %d images; expected two of the cards' fronts, one of their back, and the hex's two", len(images))
	}
}
