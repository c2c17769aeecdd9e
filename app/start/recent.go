// Package start serves the editor's first screen: recent games, the directory browser, and new games.
package start

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"punchboard/app/pipeline"
	"punchboard/internal/output"
)

const maxRecentGames = 8

// ListRecent returns the directories in the list at listPath that still hold a game, most recent first.
func ListRecent(listPath string) (directories []string) {
	content, _ := os.ReadFile(listPath) // a missing or corrupt list is empty
	_ = json.Unmarshal(content, &directories)
	return slices.DeleteFunc(directories, func(directory string) bool { return !pipeline.IsGame(directory) })
}

// AddRecent moves directory to the front of the list at listPath. An empty listPath keeps no list.
func AddRecent(listPath, directory string) error {
	if listPath == "" {
		return nil
	}
	others := slices.DeleteFunc(ListRecent(listPath), func(other string) bool { return other == directory })
	content, err := json.Marshal(append([]string{directory}, others[:min(len(others), maxRecentGames-1)]...))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(listPath), 0o700); err != nil {
		return err
	}
	return output.WriteFile(listPath, content)
}
