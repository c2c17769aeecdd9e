package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"punchboard/internal/diag"
)

// version is set when a release is built.
var version = "0.1.0-dev"

func formatVersion() string {
	text := version + " for " + runtime.GOOS + "/" + runtime.GOARCH
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				text += fmt.Sprintf(", from commit %.10s", setting.Value)
			}
		}
	}
	return text
}

func newRootCommand(term *terminal) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "punchboard",
		Short: "Print-and-play kits from TOML and spreadsheets",
		Long: "Punchboard checks a tabletop game and lays it out for printing: cards, tiles, boards, standees, dice and rulebook.\n" +
			"GAME is a directory with a game.toml, or a directory of such directories. By default, it is the directory that you are in.",
		Example:          "  punchboard new mine\n  punchboard build mine\n  punchboard preview mine",
		Version:          formatVersion(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { term.hasStarted = true },
	}
	root.PersistentFlags().BoolVarP(&term.isQuiet, "quiet", "q", false, "print only findings and what was asked for")
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(
		newScaffoldCommand(term),
		newEditCommand(term),
		newCheckCommand(term),
		newBuildCommand(term),
		newPreviewCommand(term),
		newPrintedCommand(term),
		newDiffCommand(term),
		newExportCommand(term),
		newUploadCommand(term),
		newOddsCommand(term),
		newStatsCommand(term),
		newSimulateCommand(term),
		newTranslateCommand(term),
		newPullCommand(term),
		newIconsCommand(term),
		newFontsCommand(term),
		newCalibrateCommand(term),
		newSchemaCommand(term),
	)
	return root
}

func suggestFlag(command *cobra.Command, err error) error {
	var unknownFlagErr *pflag.NotExistError
	if !errors.As(err, &unknownFlagErr) {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if nearest := diag.FindNearestName(unknownFlagErr.GetSpecifiedName(), names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest) //nolint:staticcheck // it is a question for the user
	}
	return err
}
