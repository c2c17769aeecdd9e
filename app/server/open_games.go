package server

import (
	"fmt"
	"slices"

	"punchboard/app/edit"
	"punchboard/app/start"
)

// An openGame is a game that the editor may change. It stays open until the server stops, so each tab keeps its own game.
type openGame struct {
	name, directory string // name is unique
	workspace       *edit.Workspace
}

// openForEditing returns the game in directory, and opens it if necessary.
func (s *server) openForEditing(directory string) (openGame, error) {
	workspace, err := edit.Open(directory, s.Root)
	if err != nil {
		return openGame{}, err
	}
	resolved := workspace.GetSession().Directory
	s.openGamesMutex.Lock()
	defer s.openGamesMutex.Unlock()
	_ = start.AddRecent(s.RecentListPath, resolved) // the game opens without its entry
	if i := slices.IndexFunc(s.openGames, func(game openGame) bool { return game.workspace.GetSession().Directory == resolved }); i >= 0 {
		return s.openGames[i], nil
	}
	game := openGame{getGameName(directory), directory, workspace}
	for suffix := 2; slices.ContainsFunc(s.openGames, func(other openGame) bool { return other.name == game.name }); suffix++ {
		game.name = fmt.Sprintf("%s (%d)", getGameName(directory), suffix)
	}
	s.openGames = append(s.openGames, game)
	return game, nil
}

// findOpenGame returns the game called name or, if name is empty, the first. Its workspace is nil if there is none.
func (s *server) findOpenGame(name string) openGame {
	s.openGamesMutex.Lock()
	defer s.openGamesMutex.Unlock()
	for _, game := range s.openGames {
		if name == "" || game.name == name {
			return game
		}
	}
	return openGame{}
}
