package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
)

const hostileName = `<script>alert(1)</script>"&`

func newRemoteGame(foxCost string) pipelinetest.Files {
	return pipelinetest.Files{"game.toml": `
[game]
name = '` + hostileName + `'
players = { min = 2, max = 3 }
rulebook = "rules.md"
[dice]
move.faces = [1, 2, 3, 4, 5, 6]
wind.faces = [0, 0, 1, 1, 2, 3]
[components]
cards = { items = "cards.csv", front = "card" }
field = { kind = "board", size = [300, 200], front = "plain" }
coins = { kind = "token", shape = "circle", count = 5, front = "plain" }
wind_die = { kind = "die", dice = "wind" }
[templates]
plain.fill = "gold"
card.layers = [{ text = "{name} costs {cost}. Mega**bold** word", inset = 5 }]
`,
		"cards.csv": "name,cost,count,secret\nFox," + foxCost + ",3,PRIVATE-" + foxCost + "\n" + strings.Trim(hostileName, `"&`) + ",2,1,PRIVATE\n",
		"rules.md":  "## Setup\n\nDeal **two** :hearts: each. `<img src=x onerror=alert(1)>`\n\n| Roll | Result |\n|---|---|\n| 1 | Miss |\n",
	}
}

type vttWidget struct {
	Type, Parent, Text  string
	X, Y, Width, Height float64
	ClickRoutine        []struct {
		Func string
		To   []string
	}
}

func TestVirtualTabletopHoldsEveryPieceAndItsAssets(t *testing.T) {
	dir, diagnostics := pipelinetest.RunExport(t, "virtualtabletop", newRemoteGame("1"), pipeline.Options{}, nil)
	paths, _ := filepath.Glob(dir + "/*.vtt")
	if diagnostics != "" || len(paths) != 1 {
		t.Fatalf("files are %v, with diagnostics %s", paths, diagnostics)
	}
	archive, err := zip.OpenReader(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	encoded, _ := fs.ReadFile(archive, "0.json")
	for _, name := range regexp.MustCompile(`assets/[^"]*`).FindAllString(string(encoded), -1) {
		file, _ := fs.ReadFile(archive, name)
		if _, err := png.Decode(bytes.NewReader(file)); err != nil || name != fmt.Sprintf("assets/%d_%d", int32(crc32.ChecksumIEEE(file)), len(file)) {
			t.Errorf("%s is not a PNG named by its checksum and length: %v", name, err)
		}
	}
	var widgets map[string]vttWidget
	if err := json.Unmarshal(encoded, &widgets); err != nil {
		t.Fatal(err)
	}
	delete(widgets, "_meta")
	counts, boxes := map[string]int{}, map[image.Rectangle]bool{}
	for id, w := range widgets {
		if counts[w.Type]++; w.Parent == "" {
			boxes[image.Rect(int(w.X), int(w.Y), int(w.X+w.Width), int(w.Y+w.Height))] = true
		} else if _, exists := widgets[w.Parent]; !exists {
			t.Errorf("%s has no parent %s", id, w.Parent)
		}
		if w.Text == "Deal" && (len(w.ClickRoutine[0].To) != 3 || widgets[w.ClickRoutine[0].To[2]].Type != "seat") {
			t.Errorf("Deal runs %v, expected a move to 3 seats", w.ClickRoutine)
		}
	}
	for widgetType, expected := range map[string]int{"card": 4, "seat": 3, "dice": 2, "holder": 3, "": 6} {
		if counts[widgetType] != expected {
			t.Errorf("%d widgets of type %q, expected %d", counts[widgetType], widgetType, expected)
		}
	}
	for box := range boxes {
		for other := range boxes {
			if !box.In(image.Rect(0, 0, 1600, 1000)) || box != other && box.Overlaps(other) {
				t.Errorf("%v is off the table, or overlaps %v", box, other)
			}
		}
	}
	var table struct {
		Meta struct {
			Info struct{ Name, Players, RuleText string }
		} `json:"_meta"`
	}
	_ = json.Unmarshal(encoded, &table)
	if info := table.Meta.Info; info.Name != hostileName || info.Players != "2-3" || !strings.Contains(info.RuleText, "&lt;img src=x") {
		t.Errorf("info is %+v", info)
	}
}

func TestWebSiteShowsOnlyPrintedTextAsText(t *testing.T) {
	gameDir := newRemoteGame("1").WriteTempDir(t)
	gameFiles, err := gamefs.Open(gameDir, "")
	if err != nil {
		t.Fatal(err)
	}
	defer gameFiles.Close()
	printed, _ := pipeline.Check(t.Context(), gameFiles, pipeline.Options{})
	if err := history.RecordPrinted(t.Context(), printed, pipeline.Source{Dir: gameDir}, nil); err != nil {
		t.Fatal(err)
	}
	record, _ := os.ReadFile(filepath.Join(gameDir, "printed.json"))
	files := newRemoteGame("7")
	files["printed.json"] = string(record)
	dir, diagnostics := pipelinetest.RunExport(t, "web", files, pipeline.Options{}, nil)
	source, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	if diagnostics != "" || bytes.Contains(source, []byte("PRIVATE")) {
		t.Fatalf("the page holds private text, or diagnostics are %q", diagnostics)
	}
	document, _ := html.Parse(bytes.NewReader(source))
	var texts, scripts []string
	for node := range document.Descendants() {
		if node.Type == html.TextNode {
			texts = append(texts, node.Data)
		} else if node.Data == "script" {
			scripts = append(scripts, fmt.Sprint(node.Attr))
		}
		for _, attribute := range node.Attr {
			if attribute.Key == "alt" {
				texts = append(texts, attribute.Val)
			} else if isLink := slices.Contains([]string{"src", "href", "data-back"}, attribute.Key); isLink && attribute.Val[0] != '#' {
				if _, err := os.Stat(filepath.Join(dir, attribute.Val)); err != nil {
					t.Error(err)
				}
			}
		}
	}
	for _, expected := range []string{hostileName, "Fox costs 7. Megabold word", "<img src=x onerror=alert(1)>", "Miss", "hearts", ": cost 1 → 7", "kit.pdf ", "rulebook.pdf "} {
		if !slices.Contains(texts, expected) {
			t.Errorf("the page lacks the text %q", expected)
		}
	}
	if len(scripts) != 1 {
		t.Errorf("scripts are %v, expected only site.js", scripts)
	}
}
