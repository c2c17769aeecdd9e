package tts_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"punchboard/app/export/tts"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

// A savedObject decodes the published save format independently of the exporter's types.
type savedObject struct {
	GUID, Name, Nickname, LuaScript string
	Transform                       map[string]float64
	CardID                          int
	DeckIDs                         []int
	CustomDeck                      map[string]struct {
		FaceURL, BackURL          string
		NumWidth, NumHeight, Type int
		UniqueBack                bool
	}
	CustomImage struct {
		ImageURL, ImageSecondaryURL string
		CustomTile                  struct{ Type int }
	}
	CustomPDF        struct{ PDFUrl string }
	RotationValues   []struct{ Value string }
	States           map[string]savedObject
	ContainedObjects []savedObject
}

type exportResult struct {
	*testing.T
	dir, diagnostics, text string
	objects                []savedObject
	images                 map[string]image.Image
}

// markerTemplates draw the item's colour with a black square above and left of the centre.
const markerTemplates = `
[templates.front]
fill = "{front}"
layers = [{ shape = "rect", fill = "black", left = "25%", top = "25%", width = "15%", height = "15%" }]
[templates.back]
fill = "{back}"
layers = [{ shape = "rect", fill = "black", left = "25%", top = "25%", width = "15%", height = "15%" }]
`

func runExport(t *testing.T, files pipelinetest.Files, flags map[string]string) *exportResult {
	t.Helper()
	files["game.toml"] = "game.name = 'Try'\n" + files["game.toml"]
	x := &exportResult{T: t, images: map[string]image.Image{}}
	x.dir, x.diagnostics = pipelinetest.RunExport(t, "tts", files, pipeline.Options{}, flags)
	data, err := os.ReadFile(filepath.Join(x.dir, "Try.json"))
	if err != nil {
		t.Fatal(err, x.diagnostics)
	}
	var save struct{ ObjectStates []savedObject }
	if err := json.Unmarshal(data, &save); err != nil {
		t.Fatal(err)
	}
	x.objects, x.text = save.ObjectStates, string(data)
	seen := map[string]bool{}
	for _, guid := range regexp.MustCompile(`"GUID": ".*"`).FindAllString(x.text, -1) {
		if seen[guid] || len(guid) != len(`"GUID": "123456"`) {
			t.Errorf("%s is repeated or malformed", guid)
		}
		seen[guid] = true
	}
	return x
}

func (x *exportResult) getLocalPath(url string) string {
	return filepath.Join(x.dir, "assets", filepath.Base(url))
}

func (x *exportResult) loadImage(url string) image.Image {
	if x.images[url] == nil {
		x.images[url] = pipelinetest.ReadPNG(x, x.getLocalPath(url))
	}
	return x.images[url]
}

// samplePixel returns the colour at a position in cell, given as fractions of its width and height.
func (x *exportResult) samplePixel(url string, columns, rows, cell int, relativeX, relativeY float64) string {
	texture := x.loadImage(url)
	size := texture.Bounds().Size()
	if size.X%columns != 0 || size.Y%rows != 0 || max(size.X, size.Y) > 4096 {
		x.Fatalf("%s is %v for a grid of %d × %d", url, size, columns, rows)
	}
	w, h := size.X/columns, size.Y/rows
	c := color.NRGBAModel.Convert(texture.At(cell%columns*w+int(relativeX*float64(w-1)), cell/columns*h+int(relativeY*float64(h-1)))).(color.NRGBA)
	if c.A == 0 {
		return "clear"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

func (x *exportResult) formatObjectKinds() string {
	var names []string
	for _, o := range x.objects {
		if names = append(names, o.Name); o.ContainedObjects != nil {
			names[len(names)-1] += fmt.Sprintf("(%d)", len(o.ContainedObjects))
		}
	}
	return strings.Join(names, " ")
}

func TestCardIDsMapToSheetCells(t *testing.T) {
	const designs = 150
	front := func(i int) string { return fmt.Sprintf("#%02x80c0", i) }
	back := func(i int) string { return fmt.Sprintf("#c0%02x40", max(i, 100)) } // only the last sheet has several
	rows, expected := "name,count,front,back\n", []string(nil)
	for i := range designs {
		rows += fmt.Sprintf("%d,%d,%s,%s\n", i, 1+i%3, front(i), back(i))
		expected = append(expected, slices.Repeat([]string{fmt.Sprint(i)}, 1+i%3)...)
	}
	keys := "kind = 'card'\nitems = 'cards.csv'\nfront = 'front'\nback = 'back'\n"
	x := runExport(t, pipelinetest.Files{"cards.csv": rows, "game.toml": "[components.a]\nsize = [20, 30]\n" + keys + "[components.b]\nsize = [18, 12]\n" + keys + markerTemplates}, nil)
	sheets, unique := map[string]bool{}, 0
	for _, deck := range x.objects {
		var actual []string
		for n, card := range deck.ContainedObjects {
			actual = append(actual, card.Nickname)
			i, _ := strconv.Atoi(card.Nickname)
			number, cell := fmt.Sprint(card.CardID/100), card.CardID%100
			sheet := deck.CustomDeck[number]
			if deck.DeckIDs[n] != card.CardID || sheet != card.CustomDeck[number] || sheet.NumWidth > 10 || sheet.NumHeight > 7 || cell >= sheet.NumWidth*sheet.NumHeight-1 {
				t.Fatalf("card %d has the id %d, on %+v", i, card.CardID, sheet)
			}
			for _, point := range [][2]float64{{0, 0}, {1, 1}, {0.32, 0.32}, {0.68, 0.32}} {
				expectedFront, expectedBack := front(i), back(i)
				if point[0] == 0.32 {
					expectedFront, expectedBack = "#000000", "#000000"
				}
				columns, rows, backCell := 1, 1, 0
				if sheet.UniqueBack {
					columns, rows, backCell, unique = sheet.NumWidth, sheet.NumHeight, cell, unique+1
				}
				actualFront, actualBack := x.samplePixel(sheet.FaceURL, sheet.NumWidth, sheet.NumHeight, cell, point[0], point[1]), x.samplePixel(sheet.BackURL, columns, rows, backCell, point[0], point[1])
				if actualFront != expectedFront || actualBack != expectedBack {
					t.Fatalf("id %d shows %s and %s at %v, and card %d is %s and %s", card.CardID, actualFront, actualBack, point, i, expectedFront, expectedBack)
				}
			}
		}
		if !slices.Equal(actual, expected) || len(deck.DeckIDs) != len(expected) || deck.Transform["rotZ"] != 180 {
			t.Errorf("the deck %s has %d cards and %d ids, not %d face down", deck.Nickname, len(actual), len(deck.DeckIDs), len(expected))
		}
		for number := range deck.CustomDeck {
			sheets[number] = true
		}
	}
	if len(sheets) != 6 || unique == 0 {
		t.Errorf("the sheets are %v, and %d readings were of a sheet of backs", sheets, unique)
	}
}

func formatComponent(name, keys string, count int) string {
	return fmt.Sprintf("[components.%s]\n%s\nfront = 'front'\nitems = [{ name = '%[1]s', count = %[3]d, front = '#ff0000', back = '#0000ff' }]\n", name, keys, count)
}

func TestPieceKindsMapToObjectTypes(t *testing.T) {
	x := runExport(t, pipelinetest.NewGame(
		formatComponent("lone", "kind = 'card'\nshape = 'circle'", 1)+
			formatComponent("hex", "kind = 'tile'\nshape = 'pointy-hex'\nback = 'back'", 30)+
			formatComponent("coin", "kind = 'token'\nshape = 'circle'", 2)+
			formatComponent("wedge", "kind = 'token'\nshape = 'triangle'\nback = 'back'", 7)+
			formatComponent("map", "kind = 'board'\nsize = [508, 254]", 1)+
			formatComponent("pawn", "kind = 'standee'\nback = 'back'", 1)+
			"[dice.move]\nroll = 2\n[dice.jump]\nroll = 1\n"+markerTemplates), nil)
	if actual := x.formatObjectKinds(); actual != "CardCustom Bag(30) Custom_Tile Custom_Tile Bag(7) Custom_Tile Figurine_Custom Die_6 Die_6" || x.diagnostics != "" {
		t.Fatalf("the table has %s\n%s", actual, x.diagnostics)
	}
	sampleImage := func(url string, relativeX, relativeY float64) string {
		return x.samplePixel(url, 1, 1, 0, relativeX, relativeY)
	}
	singleCard, hex, coin, wedge, board, pawn := x.objects[0], x.objects[1].ContainedObjects[0], x.objects[2], x.objects[4].ContainedObjects[0], x.objects[5], x.objects[6]
	if sheet := singleCard.CustomDeck["1"]; singleCard.CardID != 100 || sheet.Type != 4 || sheet.NumWidth*sheet.NumHeight != 1 || sampleImage(sheet.BackURL, 0.5, 0.5) != "#ffffff" {
		t.Errorf("the single card is %+v", singleCard)
	}
	// The front and back are rotated by 30° in opposite directions, and rotY compensates.
	if i := hex.CustomImage; i.CustomTile.Type != 1 || hex.Transform["rotY"] != 150 || sampleImage(i.ImageURL, 0.01, 0.5) != "#ff0000" ||
		sampleImage(i.ImageURL, 0.456, 0.273) != "#000000" || sampleImage(i.ImageSecondaryURL, 0.281, 0.424) != "#000000" || sampleImage(i.ImageSecondaryURL, 0.456, 0.273) != "#0000ff" {
		t.Errorf("the hex is %+v", hex)
	}
	if i := coin.CustomImage; i.CustomTile.Type != 2 || sampleImage(i.ImageSecondaryURL, 0.5, 0.5) != "#ffffff" {
		t.Errorf("the coin is %+v", coin)
	}
	if i := wedge.CustomImage; wedge.Name != "Custom_Token" || sampleImage(i.ImageURL, 0.1, 0.1) != "clear" || sampleImage(i.ImageURL, 0.5, 1) != "clear" ||
		sampleImage(i.ImageURL, 0.5, 0.9) != "#ff0000" || sampleImage(wedge.States["2"].CustomImage.ImageURL, 0.5, 0.9) != "#0000ff" {
		t.Errorf("the triangle is %+v", wedge)
	}
	if size := x.loadImage(board.CustomImage.ImageURL).Bounds().Size(); size != image.Pt(4096, 2048) {
		t.Errorf("the board's image is %v", size)
	}
	if i := pawn.CustomImage; sampleImage(i.ImageURL, 0.9, 0.9) != "#ff0000" || sampleImage(i.ImageSecondaryURL, 0.9, 0.9) != "#0000ff" || sampleImage(i.ImageSecondaryURL, 0.32, 0.32) != "#000000" {
		t.Errorf("the standee is %+v", pawn)
	}
	for _, o := range x.objects {
		if relativeX, relativeZ := o.Transform["posX"]-board.Transform["posX"], o.Transform["posZ"]-board.Transform["posZ"]; o.GUID != board.GUID && math.Abs(relativeX) < 10.5 && math.Abs(relativeZ) < 5.5 {
			t.Errorf("%s lies on the board", o.Nickname)
		}
	}
	if size := pipelinetest.ReadPNG(t, x.dir, "Try.png").Bounds().Size(); size != image.Pt(256, 256) {
		t.Errorf("the thumbnail is %v", size)
	}
}

func TestSizeScriptRescalesOnce(t *testing.T) {
	x := runExport(t, pipelinetest.NewGame(formatComponent("a", "kind = 'tile'\nsize = ['3in', '1in']", 1)+markerTemplates), nil)
	const simulator = `
local scale, waiting = {x = 2, y = 1, z = 2}
self = {loading_custom = true, getScale = function() return scale end, setScale = function(s) scale = {x = s[1], y = s[2], z = s[3]} end,
  getBoundsNormalized = function() return {size = {x = 6 * scale.x}} end}
Wait = {condition = function(act, ready) waiting = function() if ready() then act() end print(scale.x, scale.y, scale.z) end end}
%s
onLoad("") waiting()
self.loading_custom = false waiting()
waiting = nil onLoad(onSave()) print(waiting)`
	if actual := string(pdftest.RunProgram(t, "lua5.2", "-e", fmt.Sprintf(simulator, x.objects[0].LuaScript))); actual != "2\t1\t2\n0.5\t1\t0.5\nnil\n" {
		t.Errorf("the script printed\n%s", actual)
	}
}

func TestSubstitutionsAndOmissionsReportWarnings(t *testing.T) {
	x := runExport(t, pipelinetest.NewGame(formatComponent("flag", "kind = 'card'\nshape = 'triangle'\nback = 'back'", 1)+formatComponent("hut", "kind = 'model'", 1)+
		"[dice.weather]\nfaces = ['sun', 'rain']\n"+markerTemplates), nil)
	for _, expected := range []string{`the cards "flag" become tokens`, `the model "hut" lies flat`, `the die "weather" is left out`} {
		if !strings.Contains(x.diagnostics, expected) {
			t.Errorf("no %q in\n%s", expected, x.diagnostics)
		}
	}
	if actual := x.formatObjectKinds(); actual != "Custom_Token Custom_Tile" {
		t.Errorf("the table has %s", actual)
	}
}

func TestAssetURLsResolveAndDependOnContent(t *testing.T) {
	game := func(fill string) pipelinetest.Files {
		return pipelinetest.NewGame(`[components."my tiles"]
kind = "tile"
front = "a"
items = [{ id = "é #1", name = '\[b] "1" <i>' }]
[templates.a]
fill = "` + fill + `"`)
	}
	hosted := map[string]string{"base_url": "https://example.com/my game/"}
	local, red, redRepeat, blue := runExport(t, game("red"), nil), runExport(t, game("red"), hosted), runExport(t, game("red"), hosted), runExport(t, game("blue"), hosted)
	if url := local.objects[0].CustomImage.ImageURL; url != "file:///"+strings.TrimPrefix(local.getLocalPath(url), "/") || local.samplePixel(url, 1, 1, 0, 0, 0) != "#ff0000" {
		t.Errorf("the local link is %s", url)
	}
	url := red.objects[0].CustomImage.ImageURL
	if !regexp.MustCompile(`^https://example.com/my%20game/assets/[\w%.~-]+\.png$`).MatchString(url) || url == blue.objects[0].CustomImage.ImageURL || red.text != redRepeat.text {
		t.Errorf("the hosted links are %s and, with other art, %s", url, blue.objects[0].CustomImage.ImageURL)
	}
	if name := red.objects[0].Nickname; strings.Contains(name, "[b]") || !strings.Contains(name, "[\u200bb] ") {
		t.Errorf("the name is %q", name)
	}
	for _, invalidURL := range []string{"example.com/game", "ftp://example.com", "https://me:secret@example.com", "https://example.com/x?dl=0", "https://"} {
		if err := tts.CheckBaseURL(invalidURL); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gives %v", invalidURL, err)
		}
	}
}

func TestDiceTexturesPreserveFaces(t *testing.T) {
	x := runExport(t, pipelinetest.NewGame(`
[dice]
wave.faces = ["#010000", "#020000", "#030000", "#040000", "#050000", "#060000"]
storm = { roll = 3, faces = ["#010000", "#020000", "#030000", "#040000", "#050000", "#060000"] }
move.roll = 1
luck.faces = 8
[components]
waves = { kind = "die", dice = "{die}", front = "face", items = [{ die = "wave", count = 2 }] }
lucky = { kind = "die", dice = "luck" }
case = { kind = "box", size = [60, 90], depth = 20 }
[templates.face]
fill = "{face}"
layers = [{ shape = "rect", fill = "black", left = "15%", top = "15%", width = "20%", height = "20%" }]`), nil)
	if actual := x.formatObjectKinds(); actual != "Custom_Dice Custom_Dice Bag(8) Die_6" || strings.Count(x.diagnostics, "\n") != 1 ||
		!strings.Contains(x.diagnostics, `the die "lucky" becomes a bag of its 8 faces`) || !strings.Contains(x.diagnostics, `the box "case" is left out`) {
		t.Fatalf("the table has %s\n%s", actual, x.diagnostics)
	}
	url := x.objects[0].CustomImage.ImageURL
	if body, third := x.samplePixel(url, 3, 3, 1, 0.5, 0.5), x.objects[0].RotationValues[2].Value; body != "#010000" || third != "#030000" {
		t.Errorf("the body is %s, and the third face is worth %s", body, third)
	}
	for i, faceCell := range []struct {
		column, row int
		mark        float64 // 0.73 where the art is upside down
	}{{0, 2, 0.73}, {0, 1, 0.27}, {1, 2, 0.27}, {1, 1, 0.27}, {2, 1, 0.27}, {2, 2, 0.73}} {
		cell := 3*faceCell.row + faceCell.column
		if actual := x.samplePixel(url, 3, 3, cell, 0, 0.5); actual != fmt.Sprintf("#%02x0000", i+1) || x.samplePixel(url, 3, 3, cell, faceCell.mark, faceCell.mark) != "#000000" {
			t.Errorf("face %d shows %s at its edge, or is the wrong way up", i+1, actual)
		}
	}
}

func TestRulebookExportsAsPDFObject(t *testing.T) {
	x := runExport(t, pipelinetest.Files{"rules.md": "# Setup\n\nShuffle the reef.", "game.toml": "game.rulebook = 'rules.md'\n" + formatComponent("a", "kind = 'tile'", 1) + markerTemplates}, nil)
	if actual := x.formatObjectKinds(); actual != "Custom_Tile Custom_PDF" {
		t.Fatalf("the table has %s", actual)
	}
	if text := pdftest.ExtractPopplerText(t, x.getLocalPath(x.objects[1].CustomPDF.PDFUrl)); !strings.Contains(text, "Shuffle the reef.") {
		t.Errorf("the rulebook says %q", text)
	}
}
