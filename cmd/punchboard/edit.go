package main

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/app/server"
)

func newEditCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var serving serverFlags
	command := &cobra.Command{
		Use:     "edit [GAME]",
		Short:   "Change a game in the browser",
		Long:    "Opens GAME in the editor. With no game, it offers recent games, and starts new ones.",
		Example: "  punchboard edit\n  punchboard edit mine",
	}
	games.registerFlags(command)
	serving.registerFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		options := server.Options{Root: games.root, Variant: games.variant, EditToken: rand.Text(), UploadService: uploadService, OpenPath: browser.OpenFile}
		options.CacheDirectory, _ = getUserCacheDir() // these are "" without a home directory
		options.HomeDirectory, _ = os.UserHomeDir()
		if directory, err := os.UserConfigDir(); err == nil {
			options.RecentListPath = filepath.Join(directory, "punchboard", "recent.json")
		}
		if found, _ := pipeline.FindGames("."); len(args) > 0 || len(found) == 1 {
			if err := games.forEachGame(term, args, func(g game) error { options.Games = append(options.Games, g.dir); return nil }); err != nil {
				return err
			}
		}
		if len(options.Games) > 1 {
			return newUsageErrorf("edit takes one game, and this directory has %d; name one, as in: %s", len(options.Games), games.formatCommand(command, options.Games[0]))
		}
		return serving.serveGames(command, term, options, "The editor is at", "That address permits changes to the game, so keep it private.")
	}
	return command
}
