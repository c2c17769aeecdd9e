package start

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"punchboard/app/pipeline"
	"punchboard/app/scaffold"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A Recipe selects the content of a new game, as the flags of `punchboard new` do. The zero value is the default game.
type Recipe struct {
	Game     string `json:"game,omitempty"`
	Design   string `json:"design,omitempty"`
	ImportID string `json:"importId,omitempty"`
	Sheet    string `json:"sheet,omitempty"` // a path within the import
}

func (i *Imports) prepareGame(recipe Recipe, directory string, diagnostics *diag.List) (game scaffold.SheetGame, err error) {
	sheet := ""
	if recipe.Sheet != "" {
		if sheet, err = i.findFile(recipe.ImportID, recipe.Sheet); err != nil {
			return game, err
		}
	}
	switch {
	case recipe.Game != "":
		game.Files, err = scaffold.LoadGame(recipe.Game)
	case recipe.Design != "":
		game, err = scaffold.NewFromDesign(directory, recipe.Design, sheet, nil, diagnostics)
	case sheet != "":
		game, err = scaffold.NewFromSheet(directory, sheet, nil, diagnostics)
	default:
		game.Files, err = scaffold.LoadDefaultGame()
	}
	return game, err
}

// A Preview is a recipe's game, laid out in memory.
type Preview struct {
	scaffold.SheetGame
	*pipeline.Result
}

// PreviewGame writes nothing. If the recipe has errors, the result has only its Diagnostics.
func (i *Imports) PreviewGame(ctx context.Context, recipe Recipe) (Preview, error) {
	diagnostics := &diag.List{}
	game, err := i.prepareGame(recipe, filepath.Join(os.TempDir(), "punchboard-preview", "my game"), diagnostics)
	if err != nil || diagnostics.HasErrors() {
		return Preview{Result: &pipeline.Result{Diagnostics: diagnostics}}, err
	}
	files := fstest.MapFS{}
	for name, content := range game.Files {
		files[name] = &fstest.MapFile{Data: content}
	}
	result, err := pipeline.Check(ctx, gamefs.New(files, "."), pipeline.Options{NoSheets: true})
	if err == nil {
		result.Diagnostics.AddDiagnostics(diagnostics.All()...)
	}
	return Preview{game, result}, err
}

// CreateGame writes the recipe's game to the directory called name in parent, which must be new or empty, and returns its path.
func (i *Imports) CreateGame(recipe Recipe, parent, name string) (string, error) {
	const forbiddenCharacters = `/\:*?"<>|`
	directory := filepath.Join(parent, name)
	switch entries, _ := os.ReadDir(directory); {
	case !filepath.IsAbs(parent):
		return "", fmt.Errorf("the location %q is not a full path", parent)
	case !filepath.IsLocal(name) || strings.ContainsAny(name, forbiddenCharacters) || name[0] == '.':
		return "", fmt.Errorf("the name must not be empty, start with a dot, or contain any of %s", forbiddenCharacters)
	case len(entries) > 0:
		return "", fmt.Errorf("%s already exists; choose another name or location", directory)
	}
	diagnostics := &diag.List{}
	game, err := i.prepareGame(recipe, directory, diagnostics)
	if err != nil {
		return "", err
	}
	for _, diagnostic := range diagnostics.All() {
		if diagnostic.Severity == diag.Error {
			return "", diagnostic
		}
	}
	_, err = scaffold.Create(directory, game.Files)
	return directory, err
}
