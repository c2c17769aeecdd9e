package docs_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/scaffold"
	"punchboard/app/simulation"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/testkit/manual"
)

func TestExamplesBuildWithoutDiagnostics(t *testing.T) {
	fixtures := readFixtures(t)
	for _, page := range manual.ReadPages(t) {
		files := maps.Clone(fixtures)
		for _, block := range page.Blocks {
			name := map[string]string{"toml": "example.toml", "markdown": "rules.md", "python": "play.star", "csv": path.Base(block.Attributes["file"])}[block.Language]
			if name == "" {
				continue
			}
			if !block.IsContinuation() {
				files[name] = ""
			}
			if block.Language == "toml" { // pad, so that diagnostics use the page's line numbers
				files[name] += strings.Repeat("\n", block.Line-strings.Count(files[name], "\n"))
			}
			files[name] += block.Text
			game := maps.Clone(files)
			t.Run(fmt.Sprintf("%s:%d", page.Name, block.Line), func(t *testing.T) {
				t.Parallel()
				gameFS := createExampleGame(t, block, game, name).FS()
				result := pipelinetest.CheckWithoutDiagnostics(t, gameFS, pipeline.Options{})
				if block.Language == "markdown" && result.Rulebook == nil {
					t.Fatal("this rulebook belongs to no game: add with=FIXTURE")
				}
				checkVariantsAndExports(t, gameFS, result)
				checkSimulation(t, gameFS, result)
				compareIllustrations(t, block, gameFS, result)
			})
		}
	}
}

func readFixtures(t *testing.T) pipelinetest.Files {
	files, fixtureFS := pipelinetest.Files{}, os.DirFS("testdata")
	err := fs.WalkDir(fixtureFS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = fs.ReadFile(fixtureFS, name)
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	// A built-in font file serves as the fixture for a downloaded font.
	font, err := os.ReadFile("../fonts/files/pirata-one/PirataOne_400Regular.ttf")
	if err != nil {
		t.Fatal(err)
	}
	files["fonts/PirataOne-Regular.ttf"] = string(font)
	return files
}

// createExampleGame adds a game.toml for block, whose content is files[name].
func createExampleGame(t *testing.T, block manual.Block, files pipelinetest.Files, name string) pipelinetest.Files {
	var included []string
	if fixtureNames := block.Attributes["with"]; fixtureNames != "" {
		included = strings.Split(strings.ReplaceAll(fixtureNames, ",", ".toml,")+".toml", ",")
	}
	if block.Language == "toml" || included == nil {
		included = append(included, "example.toml")
	}
	files["game.toml"] = `include = ["` + strings.Join(included, `", "`) + `"]`
	if block.Language == "csv" {
		scaffolded, err := scaffold.NewFromSheet("mine", filepath.Join(files.WriteTempDir(t), name), nil, &diag.List{})
		if err != nil {
			t.Fatal(err)
		}
		files["game.toml"] = cmp.Or(string(scaffolded.Files["game.toml"]), "the sheet has an error")
	}
	return files
}

func checkVariantsAndExports(t *testing.T, gameFS fs.FS, result *pipeline.Result) {
	for _, variant := range result.Game.Variants {
		pipelinetest.CheckWithoutDiagnostics(t, gameFS, pipeline.Options{Variant: variant})
	}
	for _, target := range export.ListTargets() {
		if !result.Game.Config.Export.Get(target.Name).IsSet() {
			continue
		}
		export, err := target.CheckGame(t.Context(), gamefs.New(gameFS, "."), pipeline.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if diagnostics := pipelinetest.FormatDiagnostics(export.Result); diagnostics != "" {
			t.Errorf("export %s:\n%s", target.Name, diagnostics)
		}
	}
}

// checkSimulation plays the example's script, if it has one.
func checkSimulation(t *testing.T, gameFS fs.FS, result *pipeline.Result) {
	if !result.Game.Config.Simulation.IsSet() {
		return
	}
	request, diagnostics := simulation.Request{}, &diag.List{}
	request.GameCount, request.Bots = 500, []string{"random"}
	report, err := simulation.Simulate(t.Context(), gamefs.New(gameFS, "."), request, diagnostics)
	if err != nil || diagnostics.HasErrors() {
		t.Fatal(err, diagnostics.All())
	}
	for _, run := range report.Runs {
		if run.UnfinishedRate > 0 {
			t.Errorf("unfinished rate is %v, expected 0", run.UnfinishedRate)
		}
	}
}
