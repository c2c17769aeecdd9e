package edit

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

type testGame struct {
	*Workspace
	t testing.TB
}

func assertNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestGame(t testing.TB, files map[string]string) testGame {
	workspace, err := Open(t.TempDir(), "")
	assertNoError(t, err)
	game := testGame{workspace, t}
	for name, content := range files {
		game.saveFile(name, content)
	}
	return game
}

// saveFile writes a file as another program would.
func (g testGame) saveFile(name, content string) {
	assertNoError(g.t, os.MkdirAll(filepath.Dir(filepath.Join(g.directory, name)), 0o777))
	assertNoError(g.t, os.WriteFile(filepath.Join(g.directory, name), []byte(content), 0o666))
}

func readFiles(t testing.TB, directory fs.FS) map[string]string {
	files := map[string]string{}
	assertNoError(t, fs.WalkDir(directory, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(directory, name)
		files[name] = string(content)
		return err
	}))
	return files
}

func (g testGame) readFiles() map[string]string { return readFiles(g.t, os.DirFS(g.directory)) }

func (g testGame) getVersions() map[string]string {
	list, err := g.ListFiles()
	assertNoError(g.t, err)
	versions := map[string]string{}
	for _, file := range list.Files {
		versions[file.Path] = file.Version
	}
	return versions
}

func parseOperations(t testing.TB, operationsJSON string) (operations []Operation) {
	assertNoError(t, json.Unmarshal([]byte("["+operationsJSON+"]"), &operations))
	return operations
}

func (g testGame) applyJSON(operationsJSON string) error {
	_, err := g.Apply(Request{Versions: g.getVersions(), Operations: parseOperations(g.t, operationsJSON)})
	return err
}

func (g testGame) undoAll() {
	for entry := g.GetSession().History.Undo; entry != nil; entry = g.GetSession().History.Undo {
		_, err := g.Undo(*entry)
		assertNoError(g.t, err)
	}
}

func (g testGame) readGrid(name string) Grid {
	g.t.Helper()
	grid, err := g.ReadGrid(name, nil)
	assertNoError(g.t, err)
	return grid
}

func listCells(grid Grid) (rows [][]string) {
	for _, row := range grid.Rows {
		rows = append(rows, row.Cells)
	}
	return rows
}

func assertErrorCode(t testing.TB, err error, expected ErrorCode) *Error {
	t.Helper()
	actual, _ := errors.AsType[*Error](err)
	if actual == nil || actual.Code != expected {
		t.Fatalf("error = %#v, expected code %s", err, expected)
	}
	return actual
}
