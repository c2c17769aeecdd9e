package server_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/app/edit"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout"
)

type designLayer struct {
	ID, Kind, Template, SideKey string
	Path                        json.RawMessage
	Children                    []designLayer
}

type faceDesign struct {
	Versions  map[string]string
	Templates []designLayer
	Instances []layout.TracedLayer
}

func fetchAPI[T any](s testServer, path string) (result T) {
	s.Helper()
	status, _, body := s.sendGet("/api/"+path, edit.TokenHeader, browserToken)
	if status != http.StatusOK {
		s.Fatalf("GET %s: %d %s", path, status, body)
	}
	assertNoError(s.T, json.Unmarshal([]byte(body), &result))
	return result
}

func serveForDesign(t *testing.T, files fs.FS) testServer {
	t.Helper()
	s := testServer{T: t, dir: t.TempDir()}
	assertNoError(t, os.CopyFS(s.dir, files))
	s.url, _ = serveOnPort(t, 0, server.Options{Games: []string{s.dir}, EditToken: browserToken})
	return s
}

var shippedGames = []string{"hit-the-deck", "marooned", "oasis", "pirates-and-ninjas"}

func TestDesignLocatesEveryLayerOfShippedGames(t *testing.T) {
	for _, name := range shippedGames {
		s := serveForDesign(t, os.DirFS("../../data/"+name))
		for _, component := range pipelinetest.CheckGame(t, os.DirFS(s.dir), pipeline.Options{NoSheets: true}).Game.Components {
			design := fetchAPI[faceDesign](s, "design?component="+component.Name)
			layers := map[string]designLayer{}
			for pending := design.Templates; len(pending) > 0; pending = append(pending[1:], pending[0].Children...) {
				layers[pending[0].ID] = pending[0]
			}
			if len(design.Instances) == 0 {
				t.Errorf("%s/%s has no traced layers", name, component.Name)
				continue
			}
			last := layers[design.Instances[len(design.Instances)-1].LayerID]
			source := fetchAPI[struct{ Value map[string]json.RawMessage }](s, "value?path="+url.QueryEscape(string(last.Path)))
			if source.Value[last.Kind] == nil {
				t.Errorf("%s/%s: %s is not a %s layer", name, component.Name, last.Path, last.Kind)
			}
		}
	}
}

func TestCopyOfBuiltInDesignDrawsTheSame(t *testing.T) {
	files := pipelinetest.NewGame(`[game]
name = "Zoo"
[dice.d]
faces = [1, 2, 3, 4, 5, 6]
[components.cards]
back = "default"
items = [{ name = "Owl", cost = 2, type = "Bird", power = 3, text = "Draw a card." }, { name = "Ox", type = "Beast", flavor = "Slow." }]
[components.coins]
kind = "token"
items = [{ name = "1" }, { name = "Gold" }]
[components.die]
kind = "die"
dice = "d"
[components.box]
kind = "box"
holds = "cards"
`)
	s := serveForDesign(t, files.FS())
	for _, query := range []string{"cards", "cards&side=back", "coins", "die", "box"} {
		// In reverse, since a box without a back of its own repeats its front there.
		for _, root := range slices.Backward(fetchAPI[faceDesign](s, "design?component="+query).Templates) {
			component, _, _ := strings.Cut(query, "&")
			value := fetchAPI[json.RawMessage](s, "design/built-in?component="+component+"&template="+url.QueryEscape(root.Template))
			versions, _ := json.Marshal(fetchAPI[faceDesign](s, "design").Versions)
			body := fmt.Sprintf(`{"versions":%s,"operations":[{"type":"create","path":["templates",%[2]q],"value":%s},{"type":"set","path":["components",%q,%q],"value":%[2]q}]}`,
				versions, component+"_"+root.SideKey, value, component, root.SideKey)
			if status := s.sendPost("/api/edit", body, edit.TokenHeader, browserToken, "Origin", s.url); status != http.StatusOK {
				t.Fatalf("status %d for %s", status, body)
			}
		}
	}
	expected := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{}).Pieces
	actual := pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(s.dir), pipeline.Options{}).Pieces
	for i, piece := range expected {
		actualPixels, expectedPixels := pipelinetest.RenderContactSheet(t, actual[i:i+1], 300, 4).Pix, pipelinetest.RenderContactSheet(t, expected[i:i+1], 300, 4).Pix
		differenceCount, maxDifference := 0, 0
		for j, value := range expectedPixels {
			if difference := max(int(value)-int(actualPixels[j]), int(actualPixels[j])-int(value)); difference > 0 {
				differenceCount, maxDifference = differenceCount+1, max(maxDifference, difference)
			}
		}
		if !slices.Equal(listOutlineBounds(actual[i].Front), listOutlineBounds(piece.Front)) {
			t.Errorf("the outlines of %s differ from those of its built-in design", piece.Ref())
		}
		// Constant layers become a shared symbol, whose edges may be antialiased differently.
		if maxDifference > 32 {
			t.Errorf("%s differs from its built-in design in %d of %d channel values, by up to %d", piece.Ref(), differenceCount, len(expectedPixels), maxDifference)
		}
	}
}

func listOutlineBounds(face *scene.Face) (bounds []string) {
	geom.VisitOutlines(face.Nodes, scene.Identity, func(path *scene.Path, m scene.Matrix) {
		bounds = append(bounds, fmt.Sprintf("%.4f", path.Transform(m).Bounds()))
	})
	return bounds
}
