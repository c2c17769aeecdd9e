package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

func newPrintedCommand(term *terminal) *cobra.Command {
	var games gameFlags
	command := &cobra.Command{
		Use:   "printed [GAME]",
		Short: "Record the game as it stands as the copy on your table",
		Long: "Writes printed.json in the game's directory. From then on, `diff` tells what changed, and `build --changed` prints only that.\n" +
			"Run it each time that you have brought the box up to date. Each variant and language has a record of its own.",
		Example: "  punchboard printed mine\n  punchboard printed mine --language fr\n  punchboard printed mine --only 'cards[cost > 3]'",
	}
	games.registerFlags(command)
	selectors := addOnlyFlag(command, &games, "record")
	command.RunE = func(command *cobra.Command, args []string) error {
		return games.forEachGame(term, args, func(g game) error {
			job, finish := g.startJob(term, pipeline.Options{Only: *selectors})
			build, err := job.RecordPrinted(command.Context())
			if err := finish(build, err); err != nil {
				return err
			}
			term.printLine("Recorded %s as printed, in %s", units.FormatCount(scene.CountCopies(build.Pieces), "piece"), filepath.Join(g.dir, snapshot.GetFileName(games.variant)))
			if len(build.Only) > 0 {
				term.printLine("The rest of the record is unchanged.")
			}
			return nil
		})
	}
	return command
}
