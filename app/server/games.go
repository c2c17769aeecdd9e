package server

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"

	"punchboard/app/pipeline"
)

func getGameName(dir string) string {
	absolute, _ := filepath.Abs(dir) // on failure, the name is "."
	return filepath.Base(absolute)
}

// listGameDirs returns Games, followed by the games that have since been added to SearchPath.
func (s *server) listGameDirs() []string {
	dirs := slices.Clone(s.Games)
	if s.SearchPath == "" {
		return dirs
	}
	found, _ := pipeline.FindGames(s.SearchPath) // an error means that there are none
	return append(dirs, slices.DeleteFunc(found, func(dir string) bool { return slices.Contains(s.Games, dir) })...)
}

// findGameDir returns the directory of the game called name or, if name is empty, of the first game.
func (s *server) findGameDir(name string) (string, error) {
	if game := s.findOpenGame(name); game.workspace != nil {
		return game.directory, nil
	}
	for _, dir := range s.listGameDirs() {
		if name == "" || getGameName(dir) == name {
			return dir, nil
		}
	}
	if name == "" {
		return "", errors.New("no game is open")
	}
	return "", fmt.Errorf("no game is called %q", name)
}

func (s *server) handleGames(w http.ResponseWriter, _ *http.Request) {
	names := []string{}
	for _, dir := range s.listGameDirs() {
		names = append(names, getGameName(dir))
	}
	writeJSON(w, names)
}
