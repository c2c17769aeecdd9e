package history_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/history"
	"punchboard/app/history/gitfs/gittest"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/fonts/fontstest"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

func requireNoError[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func openDir(t testing.TB, dir string) *gamefs.FS {
	files := requireNoError(gamefs.Open(dir, ""))(t)
	t.Cleanup(func() { files.Close() })
	return files
}

func checkDir(t testing.TB, dir string, options pipeline.Options) *pipeline.Result {
	t.Helper()
	build := requireNoError(pipeline.Check(t.Context(), openDir(t, dir), options))(t)
	if build.Diagnostics.HasErrors() {
		t.Fatal(pipelinetest.FormatDiagnostics(build))
	}
	return build
}

func writeRecord(t testing.TB, build *pipeline.Result, dir string) {
	t.Helper()
	if err := history.RecordPrinted(t.Context(), build, pipeline.Source{Dir: dir}, nil); err != nil {
		t.Fatal(err)
	}
}

func openPrintRecord(t testing.TB, dir string) *history.Baseline {
	baseline := requireNoError(history.OpenPrinted(t.Context(), openDir(t, dir), pipeline.Source{Dir: dir}))(t)
	t.Cleanup(baseline.Close)
	return baseline
}

func planReprint(t testing.TB, build *pipeline.Result, baseline *history.Baseline) *history.Reprint {
	t.Helper()
	return requireNoError(requireNoError(history.Compare(t.Context(), build, baseline))(t).PlanReprint())(t)
}

func formatJobs(r *history.Reprint) string {
	var entries []string
	for _, job := range r.Jobs {
		entries = append(entries, strings.TrimSuffix(fmt.Sprintf("%d %s%v", job.Copies, job.Piece.ID, job.Parts), "[]"))
	}
	return strings.Join(entries, ", ")
}

func newOptions(pairs ...string) pipeline.Options {
	options := pipeline.Options{NoSheets: true}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		options.Flags = append(options.Flags, pipeline.Flag{Key: key, Value: value})
	}
	return options
}

const allKindsGame = `
game = { name = "Reef", version = "0.3" }
print = { paper = "a4" }
dice.dig.faces = [1, 2, 3, 4, 5, 6]
[components]
cards = { items = [{ name = "Crab", speed = 1 }, { name = "Gull", speed = 3 }], front = "card", back = "back" }
plain = { kind = "token", items = [{ name = "Gold", worth = 1 }] }
tag = { kind = "token", outline = "M0 0h20v20h-20l5-10z", front = "back" }
tent = { kind = "model", size = [40, 60], front = "back", folds = [{ from = [0, 30], to = [40, 30] }] }
hero = { kind = "standee", base = 8, front = "back" }
cube = { kind = "die", dice = "dig", size = 16 }
sea = { kind = "board", size = [100, 100], cell = 20, map = "ab\nba", legend = { a = "reef", b = "sand" } }
[templates]
back = { fill = "teal" }
card = { fill = "wheat", layers = [{ text = "{name}", top = 5, height = 9 }, { text = "Fast", if = "speed > 2", bottom = 5, height = 9, font_size = 9 }] }
`

// Each edit is compared with the print record, which uses Look and Recipe, and with git, which uses only Look.
func TestEditReprintsOnlyAffectedPieces(t *testing.T) {
	dir := pipelinetest.NewGame(allKindsGame).WriteTempDir(t)
	gittest.New(t, dir).CommitAndTag("v1")
	writeRecord(t, checkDir(t, dir, newOptions()), dir)
	revision := requireNoError(history.OpenRevision(t.Context(), pipeline.Source{Dir: dir}, "v1"))(t)
	defer revision.Close()
	for _, c := range [][3]string{
		{"font_size = 9", "font_size = 10", "1 gull"},
		{"speed > 2", "speed >= 3", ""},
		{"font_size = 9", `font_size = 9, bold = true`, "1 gull"},
		{`top = 5, height = 9 }`, `height = "9mm", top = 5.0 }, { shape = "rect", if = "speed > 9", fill = "red" }`, ""},
		{`"0.3"`, `"0.4"`, ""},
		{`paper = "a4"`, `paper = "letter", ink_saver = true, bleed = 5, stamp = true`, ""},
		{"worth = 1", "worth = 2", "1 gold"},
		{"l5-10z", "l8-10z", "1 tag"},
		{"[0, 30], to = [40, 30]", "[0, 20], to = [40, 20]", "1 tent"},
		{"base = 8", "base = 9", "1 hero"},
		{"5, 6]", "5, 5]", "1 cube"},
		{"size = 16", `size = 16, form = "stickers"`, "1 cube"},
		{"cell = 20", "cell = 25", "1 sea"},
		{`"teal"`, `"navy"`, "1 crab, 1 gull, 1 tag, 1 tent, 1 hero"},
	} {
		if !strings.Contains(allKindsGame, c[0]) {
			t.Fatalf("the game has no %s", c[0])
		}
		pipelinetest.NewGame(strings.Replace(allKindsGame, c[0], c[1], 1)).WriteToDir(t, dir)
		build := checkDir(t, dir, newOptions())
		for name, baseline := range map[string]*history.Baseline{"the record": openPrintRecord(t, dir), "git": revision} {
			if r := planReprint(t, build, baseline); formatJobs(r) != c[2] || r.IsEmpty() != (c[2] == "") {
				t.Errorf("%s against %s reprints %q, expected %q\n%s", c[1], name, formatJobs(r), c[2], r.FormatText(false))
			}
		}
	}
}

func TestImageEditReprintsOnlyAffectedBoardPage(t *testing.T) {
	createImageGame := func(pixelColor color.Gray) pipelinetest.Files {
		pixels := image.NewGray(image.Rect(0, 0, 360, 500))
		pixels.SetGray(340, 480, pixelColor)
		var file bytes.Buffer
		if err := png.Encode(&file, pixels); err != nil {
			t.Fatal(err)
		}
		return pipelinetest.Files{"map.png": file.String(), "game.toml": `
components.sea = { kind = "board", size = [360, 500], front = "map" }
templates.map.layers = [{ image = "map.png" }]`}
	}
	dir := createImageGame(color.Gray{}).WriteTempDir(t)
	writeRecord(t, checkDir(t, dir, newOptions()), dir)
	createImageGame(color.Gray{Y: 255}).WriteToDir(t, dir)
	for paper, expected := range map[string]string{"a4": "1 sea[3]", "a3": "1 sea[1]", "a2": "1 sea", "a5": "1 sea[7]"} {
		if actual := formatJobs(planReprint(t, checkDir(t, dir, newOptions("paper="+paper)), openPrintRecord(t, dir))); actual != expected {
			t.Errorf("on %s: %s, expected %s", paper, actual, expected)
		}
	}
}

func TestFallbackFontChangeReprintsDependentPieces(t *testing.T) {
	files := pipelinetest.Files{"fonts/extra.ttf": string(fontstest.Read(t, "DejaVuSans.ttf")), "game.toml": `
components.cards = { items = ["Crab", "Բարեւ"], front = "card" }
templates.card.layers = [{ text = "{name}", inset = 6 }]`}
	dir := files.WriteTempDir(t)
	writeRecord(t, checkDir(t, dir, newOptions()), dir)
	pipelinetest.Files{"fonts/extra.ttf": string(fontstest.Read(t, "DejaVuSerif.ttf"))}.WriteToDir(t, dir)
	if actual := formatJobs(planReprint(t, checkDir(t, dir, newOptions()), openPrintRecord(t, dir))); actual != "1 բարեւ" {
		t.Errorf("reprints %q", actual)
	}
}

// The stored record's Look values match no release, so only Recipe can match. A mismatch would make an upgrade reprint whole
// games.
func TestRecordFromEarlierReleaseReportsNoChanges(t *testing.T) {
	const dir = "testdata/printed"
	if r := planReprint(t, checkDir(t, dir, newOptions()), openPrintRecord(t, dir)); !r.IsEmpty() || len(r.Jobs) > 0 {
		t.Errorf("the way that recipes are made has changed:\n%s", r.FormatText(false))
	}
}

func TestOldFacesLoadFromThumbnailStoreOrGit(t *testing.T) {
	createGame := func(fill string) pipelinetest.Files {
		return pipelinetest.NewGame(`components.gem = { kind = "token", front = "gem" }` + "\ntemplates.gem.fill = \"" + fill + `"`)
	}
	dir := createGame("red").WriteTempDir(t)
	writeRecord(t, checkDir(t, dir, newOptions()), dir)
	repo := gittest.New(t, dir)
	repo.CommitAndTag("v1")
	if files := repo.RunGit("ls-files"); files != "game.toml\nprinted.json\n" {
		t.Errorf("git took %q", files)
	}
	createGame("blue").WriteToDir(t, dir)
	repo.CommitAndTag("v2")
	for _, removedPath := range []string{".git/none", snapshot.ThumbnailDir, ".git"} {
		if err := os.RemoveAll(filepath.Join(dir, removedPath)); err != nil {
			t.Fatal(err)
		}
		r := planReprint(t, checkDir(t, dir, newOptions()), openPrintRecord(t, dir))
		page := r.RenderFace(r.Pulls[0].Front)
		if (page == nil) != (removedPath == ".git") || len(r.Documents()) != 2 {
			t.Fatalf("without %s, the image is %v", removedPath, page)
		}
		if page != nil {
			if c := requireNoError(raster.New().DrawPage(*page, 20, 20, scene.White))(t).RGBAAt(10, 10); c.R < 240 || c.B > 15 {
				t.Errorf("without %s, the old gem is %v", removedPath, c)
			}
		}
	}
}

func BenchmarkCompareWithRecord1000(b *testing.B) {
	rows := "name,cost,text\n"
	for i := range 1000 {
		rows += fmt.Sprintf("Card %d,%d,Draw %d cards and then discard one of them.\n", i, i%7, i%5)
	}
	dir := pipelinetest.Files{"game.toml": `components.cards.items = "cards.csv"`, "cards.csv": rows}.WriteTempDir(b)
	build := checkDir(b, dir, newOptions())
	writeRecord(b, build, dir)
	baseline := openPrintRecord(b, dir)
	for b.Loop() {
		requireNoError(history.Compare(b.Context(), build, baseline))(b)
	}
}
