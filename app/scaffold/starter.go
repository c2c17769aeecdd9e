// Package scaffold creates the directory of a new game.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/components/schema"
	"punchboard/data"
	"punchboard/internal/diag"
)

// SchemaFile is the name of the JSON Schema that TOML editors use for key completion.
const SchemaFile = "game.schema.json"

//go:embed deck
var defaultGameFS embed.FS

// Files maps slash-separated paths to file contents.
type Files map[string][]byte

// LoadDefaultGame returns the files of a small, commented game.
func LoadDefaultGame() (Files, error) { return readFiles(defaultGameFS, "deck") }

// ListGames returns the names of the bundled games.
func ListGames() (names []string) {
	entries, _ := data.Games.ReadDir(".") // reading an embedded directory cannot fail
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// LoadGame returns the files of the bundled game called name.
func LoadGame(name string) (Files, error) {
	if !slices.Contains(ListGames(), name) {
		if nearest := diag.FindNearestName(name, ListGames()); nearest != "" {
			return nil, fmt.Errorf("game %q not found; did you mean %s?", name, nearest) //nolint:staticcheck // it is a question for the user
		}
		return nil, fmt.Errorf("game %q not found: it is one of %s", name, schema.JoinWithOr(ListGames()))
	}
	return readFiles(data.Games, name)
}

func readFiles(source fs.FS, dir string) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(source, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, dir+"/")], err = fs.ReadFile(source, name)
		}
		return err
	})
}

// Create writes files to dir, and prefixes each TOML file with a #:schema directive. If any file exists, it writes nothing.
func Create(dir string, files Files) (names []string, err error) {
	files = maps.Clone(files)
	for name, text := range files {
		if path.Ext(name) == ".toml" {
			files[name] = append([]byte("#:schema ./"+strings.Repeat("../", strings.Count(name, "/"))+SchemaFile+"\n"), text...)
		}
	}
	files[SchemaFile] = schema.GenerateJSONSchema()
	names = slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return nil, fmt.Errorf("%s already exists, so nothing was written; choose another directory", filepath.Join(dir, name))
		}
	}
	for i, name := range names {
		if err := writeExclusive(filepath.Join(dir, name), files[name]); err != nil {
			for _, written := range names[:i] {
				err = errors.Join(err, os.Remove(filepath.Join(dir, written)))
			}
			return nil, err
		}
	}
	return names, nil
}

func writeExclusive(name string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
