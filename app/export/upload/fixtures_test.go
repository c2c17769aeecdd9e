package upload_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/export/upload"
	"punchboard/app/export/upload/uploadtest"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
)

// smallTOML has a deck, a set and a component without members, all with small images.
const smallTOML = `
game.name = "Small"
[components.cards]
size = "1.25x1.75in"
items = "cards.csv"
front = "label"
back = "reverse"
[templates.label]
layers = [{ text = "{value}", font_size = 6, decor = true }]
[templates.reverse]
fill = "{tint}"
`

const tokenTOML = `
[components.coins]
kind = "token"
shape = "circle"
size = "0.5in"
items = [{ name = "one", value = 1, count = 5 }]
front = "label"
`

const dieTOML = `
[dice.d]
faces = [1, 1, 2]
[components.die]
kind = "die"
dice = "d"
count = 2
`

func newSmallGame() pipelinetest.Files {
	return pipelinetest.Files{"game.toml": smallTOML + tokenTOML + dieTOML, "cards.csv": "name,value,tint,count\na,1,red,2\nb,2,red,1\nc,3,blue,1\nd,4,red,1\n"}
}

// newEditedGame changes, removes and adds a card, changes a count and a back, and removes a component.
func newEditedGame() pipelinetest.Files {
	return pipelinetest.Files{"game.toml": smallTOML + dieTOML, "cards.csv": "name,value,tint,count\na,7,red,2\nc,3,red,3\nd,4,red,1\ne,5,red,1\n"}
}

func checkGame(t testing.TB, source pipeline.Source) *export.Export {
	t.Helper()
	files, err := gamefs.Open(source.Dir, "")
	requireNoError(t, err)
	t.Cleanup(func() { files.Close() })
	checked, err := upload.GetTarget().CheckGame(t.Context(), files, pipeline.Options{Variant: source.Variant}, nil)
	if requireNoError(t, err); checked.Diagnostics.HasErrors() {
		t.Fatal(pipelinetest.FormatDiagnostics(checked.Result))
	}
	return checked
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireError(t testing.TB, err error, substring string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), substring) {
		t.Fatalf("error is %v, expected %q", err, substring)
	}
}

func buildPlan(t testing.TB, dir string) *upload.Plan {
	t.Helper()
	plan, err := upload.BuildPlan(t.Context(), checkGame(t, pipeline.Source{Dir: dir}), pipeline.Source{Dir: dir})
	requireNoError(t, err)
	return plan
}

func runPlan(ctx context.Context, plan *upload.Plan, mock *uploadtest.Mock) (upload.Result, error) {
	defer mock.RestartServer()
	return plan.Upload(ctx, upload.Options{Service: mock.GetService(), Credentials: uploadtest.Credentials})
}

func uploadGame(t testing.TB, dir string, mock *uploadtest.Mock) upload.Result {
	t.Helper()
	result, err := runPlan(t.Context(), buildPlan(t, dir), mock)
	requireNoError(t, err)
	return result
}

// listExportedPieces describes each image that `export` writes by its product, count, side and bytes. A shared back is listed for
// each piece that uses it.
func listExportedPieces(t testing.TB, dir string) (pieces []string) {
	checked, outputDir := checkGame(t, pipeline.Source{Dir: dir}), t.TempDir()
	_, err := checked.WriteFiles(t.Context(), outputDir, nil)
	requireNoError(t, err)
	for _, lineItem := range checked.GetOrder().LineItems {
		digestsByName := map[string]string{}
		var names []string
		for _, file := range lineItem.Files {
			data, err := os.ReadFile(filepath.Join(outputDir, file.Name))
			requireNoError(t, err)
			digestsByName[file.Name] = fmt.Sprintf("%.6x", sha256.Sum256(data))
			if !strings.HasSuffix(file.Name, ".back.png") {
				names = append(names, file.Name)
			}
		}
		sharedBack := digestsByName["upload/"+lineItem.Name+".back.png"]
		for _, item := range lineItem.Items {
			var digests []string
			for i := range item.Sides {
				if i == 1 && sharedBack != "" && (len(names) == 0 || !strings.Contains(names[0], "[back,")) {
					digests = append(digests, sharedBack)
				} else {
					digests, names = append(digests, digestsByName[names[0]]), names[1:]
				}
			}
			pieces = append(pieces, fmt.Sprint(lineItem.Product.Name, " ", strconv.Itoa(item.Count), digests))
		}
	}
	slices.Sort(pieces)
	return pieces
}

// listUploadedPieces describes what the service would print, in the format of listExportedPieces.
func listUploadedPieces(t testing.TB, mock *uploadtest.Mock, game *uploadtest.Object) (pieces []string) {
	listDigests := func(o, container *uploadtest.Object) (digests []string) {
		for _, side := range strings.Fields("face outside top image back bottom side1 side2 side3 side4 side5 side6") {
			id := o.Fields[side+"_id"]
			if from := o.Fields["back_from"]; side == "back" && from != "Card" && from != "Component" {
				id = container.Fields["back_id"]
			}
			if id != "" {
				digests = append(digests, fmt.Sprintf("%.6x", mock.Objects[id].Digest))
			}
		}
		return digests
	}
	for _, component := range mock.ListChildren(game) {
		identity, members := component.Fields["identity"], mock.ListChildren(component)
		if strings.Contains(component.Type, "book") {
			digests := make([]string, len(members))
			for i := range members {
				page := members[slices.IndexFunc(members, func(o *uploadtest.Object) bool { return o.Fields["sequence_number"] == fmt.Sprint(i+1) })]
				digests[i] = listDigests(page, component)[0]
			}
			pieces = append(pieces, fmt.Sprint(identity, " ", component.Fields["quantity"], digests))
			continue
		}
		if len(members) == 0 {
			members = append(members, component)
		} else if component.Fields["quantity"] != "1" {
			t.Errorf("%s has quantity %s, expected 1", identity, component.Fields["quantity"])
		}
		for _, member := range members {
			pieces = append(pieces, fmt.Sprint(identity, " ", member.Fields["quantity"], listDigests(member, component)))
		}
	}
	slices.Sort(pieces)
	return pieces
}

var forbiddenRequestPattern = regexp.MustCompile(`public|cart|order|session_id|KEY-|password|designer\b`)

// assertAccountHolds also checks that nothing is duplicated, proofed or published.
func assertAccountHolds(t testing.TB, mock *uploadtest.Mock, expected []string) {
	t.Helper()
	games := mock.ListByType("game")
	if len(games) != 1 || len(mock.ListByType("folder")) != 2 {
		t.Fatalf("%d games and %d folders, expected 1 and 2", len(games), len(mock.ListByType("folder")))
	}
	if actual := listUploadedPieces(t, mock, games[0]); !slices.Equal(actual, expected) {
		subtract := func(a, b []string) []string {
			return slices.DeleteFunc(slices.Clone(a), func(piece string) bool { return slices.Contains(b, piece) })
		}
		t.Fatalf("%d pieces, expected %d; unexpected %q; missing %q", len(actual), len(expected), subtract(actual, expected), subtract(expected, actual))
	}
	isSeen := map[string]bool{}
	for _, o := range mock.Objects {
		name := o.Fields["name"]
		if o.Type == "file" && isSeen[name] || o.Type != "folder" && strings.Contains(name, "Punchboard") {
			t.Errorf("%s %q is a duplicate, or has its temporary name", o.Type, name)
		}
		isSeen[name] = true
		for field, value := range o.Fields {
			if strings.HasPrefix(field, "has_proofed") && value != "0" {
				t.Errorf("%s of %s is %s", field, name, value)
			}
		}
	}
	if i := slices.IndexFunc(mock.Requests, forbiddenRequestPattern.MatchString); i >= 0 {
		t.Errorf("unexpected request %s", mock.Requests[i])
	}
}

func findObject(t testing.TB, mock *uploadtest.Mock, objectType, name string) *uploadtest.Object {
	t.Helper()
	objects := mock.ListObjects(func(o *uploadtest.Object) bool {
		return o.Type == objectType && strings.HasPrefix(o.Fields["name"], name)
	})
	if len(objects) == 0 {
		t.Fatalf("no %s named %q", objectType, name)
	}
	return objects[0]
}
