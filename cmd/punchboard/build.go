package main

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/app/produce"
	"punchboard/components"
	"punchboard/internal/units"
)

func newBuildCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var outputDir string
	var isChangedOnly bool
	command := &cobra.Command{
		Use:        "build [GAME]",
		SuggestFor: []string{"print", "reprint", "make", "pdf"},
		Short:      "Check a game, then write its kit",
		Example: "  punchboard build mine\n  punchboard build mine --paper letter --ink-saver\n" +
			"  punchboard build mine --only cards/dragon --format png\n  punchboard build mine --changed",
	}
	games.registerFlags(command)
	getPrintFlags := addPrintFlags(command, allPrintFlags...)
	command.Flags().StringVar(&outputDir, "out", "", "put the files in this `DIR` (default out/<game directory>)")
	selectors := addOnlyFlag(command, &games, "write")
	command.Flags().BoolVar(&isChangedOnly, "changed", false, "write reprint.pdf and pull-list.pdf, with only what changed since the game was printed")
	since := addSinceFlag(command, &games, "like --changed, for what changed since this git `REF`")
	command.RunE = func(command *cobra.Command, args []string) error {
		flags, err := getPrintFlags()
		if err != nil {
			return err
		}
		options := pipeline.Options{Variant: games.variant, Flags: flags, Only: *selectors}
		return games.forEachGame(term, args, func(g game) error {
			dir, release := g.reserveOutputDir(outputDir, games.variant)
			defer release()
			if isChangedOnly || since.isSet() {
				return writeReprint(command.Context(), term, g, since, options, dir)
			}
			return writeBuild(command.Context(), term, g, options, dir)
		})
	}
	return command
}

func listComponentNames(game *components.Game) (names []string) {
	for _, component := range game.Components {
		names = append(names, component.Name)
	}
	return names
}

func writeBuild(ctx context.Context, term *terminal, g game, options pipeline.Options, dir string) error {
	job, finish := g.startJob(term, options)
	build, result, err := job.WriteBuild(ctx, dir)
	if err := finish(build, err); err != nil {
		return err
	}
	printWriteSummary(term, result, dir)
	if len(build.Only) > 0 && build.Plan != nil && build.Plan.PageCount() > 0 {
		term.printLine("kit.pdf is partial: it holds only %s.", strings.Join(build.Only, ", "))
	}
	for _, name := range result.PreservedPaths {
		term.printLine("The file from the last full build is now %s", filepath.Join(dir, name))
	}
	switch {
	case len(build.Pieces) == 0 && len(build.Game.Components) > 0:
		term.printLine("There are no pieces to print: each has a count of 0, or there are no items yet.")
	case len(build.Pieces) == 0:
		term.printLine("%s has no pieces to print yet. Add one under [components] in its game.toml.", g.formatTitle())
	case build.Plan != nil && !g.hasSiblings:
		for _, line := range produce.ListKitInstructions(build) {
			term.printLine("%s", line)
		}
	}
	return nil
}

func printWriteSummary(term *terminal, result *pipeline.WriteResult, dir string) {
	for _, document := range result.Documents {
		term.printLine("Wrote %s: %s", filepath.Join(dir, document.Name), units.FormatCount(document.PageCount, "page"))
	}
	for _, format := range []pipeline.Format{pipeline.SVG, pipeline.PNG} {
		if faceCount := result.FaceCounts[format]; faceCount > 0 {
			term.printLine("Wrote %s%c: %s", filepath.Join(dir, string(format)), filepath.Separator, units.FormatCount(faceCount, "face"))
		}
	}
	term.printBackupPaths(dir, result.BackupPaths)
}
