package layout_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components/schema"
	"punchboard/internal/scene"
	"punchboard/internal/testkit/golden"
)

const goldenDir = "testdata/golden"

// A goldenFixture is one TOML file of goldenDir, as a game. Each component is compared with expected/COMPONENT.png,
// and so is each template named key_KEY, on a 40 × 22 mm tile.
type goldenFixture struct {
	name       string
	files      pipelinetest.Files
	components []string
}

func readGoldenFixtures(t *testing.T) (fixtures []goldenFixture) {
	t.Helper()
	paths, _ := filepath.Glob(goldenDir + "/*.toml")
	for _, path := range paths {
		var declared struct{ Components, Templates map[string]any }
		if _, err := toml.DecodeFile(path, &declared); err != nil {
			t.Fatal(err)
		}
		fixture := goldenFixture{name: filepath.Base(path), files: readGoldenInputs(t)}
		gameText := fmt.Sprintf("include = [%q]\n", fixture.name)
		for name := range declared.Components {
			fixture.components = append(fixture.components, name)
		}
		for name := range declared.Templates {
			if strings.HasPrefix(name, "key_") {
				fixture.components = append(fixture.components, name)
				gameText += fmt.Sprintf("[components.%s]\nkind = 'tile'\nsize = [40, 22]\nsafe = 0.5\nfront = %[1]q\n", name)
			}
		}
		fixture.files["game.toml"] = gameText
		fixtures = append(fixtures, fixture)
	}
	return fixtures
}

func readGoldenInputs(t *testing.T) pipelinetest.Files {
	t.Helper()
	files, dir := pipelinetest.Files{}, os.DirFS(goldenDir)
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "expected/") {
			var content []byte
			content, err = fs.ReadFile(dir, name)
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestGoldenImages(t *testing.T) {
	for _, fixture := range readGoldenFixtures(t) {
		t.Run(fixture.name, func(t *testing.T) {
			t.Parallel()
			result := pipelinetest.CheckWithoutDiagnostics(t, fixture.files.FS(), pipeline.Options{NoSheets: true})
			for _, component := range fixture.components {
				pieces := slices.DeleteFunc(slices.Clone(result.Pieces), func(piece *scene.Piece) bool { return piece.Component != component })
				golden.Compare(t, goldenDir+"/expected/"+component+".png", pipelinetest.RenderContactSheet(t, pieces, 160, 6))
			}
		})
	}
}

func TestGoldenImageOfKeepInkUnderInkSaver(t *testing.T) {
	fixtures := readGoldenFixtures(t)
	fixture := fixtures[slices.IndexFunc(fixtures, func(candidate goldenFixture) bool { return slices.Contains(candidate.components, "key_keep_ink") })]
	result := pipelinetest.CheckGame(t, fixture.files.FS(), pipeline.Options{
		NoSheets: true, Only: []string{"key_keep_ink"}, Flags: []pipeline.Flag{{Key: "ink_saver", Value: "true"}},
	})
	golden.Compare(t, goldenDir+"/expected/ink_saver.png", pipelinetest.RenderContactSheet(t, result.Pieces, 160, 6))
}

func TestGoldenImagesCoverEveryLayerKeyAndPieceKind(t *testing.T) {
	names := []string{"ink_saver.png"}
	for _, fixture := range readGoldenFixtures(t) {
		for _, component := range fixture.components {
			if slices.Contains(names, component+".png") {
				t.Errorf("two fixtures are named %s", component)
			}
			names = append(names, component+".png")
		}
	}
	golden.CheckOrphans(t, goldenDir+"/expected", names)
	for prefix, required := range map[string][]string{"key_": schema.Layer.Names(), "kind_": schema.Kinds} {
		for _, name := range required {
			if !slices.Contains(names, prefix+name+".png") {
				t.Errorf("%s has no template or component named %s%s", goldenDir, prefix, name)
			}
		}
	}
}
