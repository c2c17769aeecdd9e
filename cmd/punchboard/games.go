package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/locale"
	"punchboard/internal/variant"
)

// gameFlags holds the --variant, --language and --root flags. variant is a selection, which includes the language.
type gameFlags struct{ variant, root string }

// A game is an opened game directory.
type game struct {
	dir         string
	files       *gamefs.FS
	hasSiblings bool // the command processes more than one game
	source      pipeline.Source
}

// formatTitle returns the game's name for the start of a sentence.
func (g game) formatTitle() string {
	if g.dir == "." {
		return "This game"
	}
	return g.dir
}

func (g *gameFlags) registerFlags(command *cobra.Command) {
	command.Flags().Func("variant", "lay the variant of this `NAME` over the game; repeat it for several", func(name string) error {
		g.variant = variant.SetLanguage(variant.Join(append(variant.Split(g.variant), name)...), variant.GetLanguage(g.variant))
		return nil
	})
	command.Flags().Func("language", "use the translation with this `CODE`, such as fr", func(code string) error {
		tag, err := locale.ParseTag(code)
		g.variant = variant.SetLanguage(g.variant, tag)
		return err
	})
	command.Flags().StringVar(&g.root, "root", "", "let the game read files anywhere in this `DIR` around it")
	if command.Args == nil {
		command.Args = g.validateArgs
		command.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
	}
	g.registerCompletion(command, "variant", func(game *components.Game) []string { return game.Variants })
	g.registerCompletion(command, "language", func(game *components.Game) (codes []string) {
		for _, name := range game.Files.ListFiles(translation.Directory) {
			if code, isSheet := strings.CutSuffix(path.Base(name), ".csv"); isSheet {
				codes = append(codes, code)
			}
		}
		return codes
	})
}

func (g *gameFlags) validateArgs(command *cobra.Command, args []string) error {
	switch joinedArgs := strings.Join(args, " "); {
	case len(args) <= 1:
		return nil
	case pipeline.IsGame(joinedArgs):
		return fmt.Errorf("a name with spaces needs quotes: %s", g.formatCommand(command, joinedArgs))
	}
	return fmt.Errorf("%s takes one directory, so %q is one word too many; a setting needs its flag, as in --variant NAME", command.Name(), args[1])
}

var getUserCacheDir = os.UserCacheDir

func (g *gameFlags) getSource(dir string) pipeline.Source {
	cacheDir, _ := getUserCacheDir() // "" without a home directory
	return pipeline.Source{Dir: dir, Root: g.root, Variant: g.variant, CacheDir: cacheDir}
}

// formatCommand returns the command line of command for the game in dir, with the given flags other than excluded.
func (g *gameFlags) formatCommand(command *cobra.Command, dir string, excluded ...string) string {
	_, subcommand, _ := strings.Cut(command.CommandPath(), " ")
	return g.getSource(dir).FormatCommand(subcommand, repeatFlags(command, excluded...)...)
}

// forEachGame calls process for each game that args names. A diagnostic in one game does not stop the others.
func (g *gameFlags) forEachGame(term *terminal, args []string, process func(game) error) error {
	dirs, err := pipeline.FindGames(append(slices.Clip(args), ".")[0])
	if err != nil {
		return usageError{err}
	}
	var resultErr error
	for _, dir := range dirs {
		files, err := gamefs.Open(dir, g.root)
		if err != nil {
			return usageError{err}
		}
		term.source = g.getSource(dir)
		err = process(game{dir, files, len(dirs) > 1, term.source})
		files.Close()
		var diagnostic *diag.Diagnostic
		if errors.As(err, &diagnostic) {
			term.newPrinter(dir).PrintDiagnostic(term.err, term.source.CompleteHint(diagnostic))
		} else if err != nil && !errors.Is(err, pipeline.ErrGameInvalid) {
			return err
		}
		if err != nil {
			resultErr = pipeline.ErrGameInvalid
		}
	}
	return resultErr
}

// reserveOutputDir returns the game's output directory: outputDir itself if it is set and there is one game, and otherwise a
// subdirectory.
func (g game) reserveOutputDir(outputDir, variant string) (dir string, release func()) {
	switch {
	case outputDir == "":
		return pipeline.ReserveOutputDir("out", g.dir, variant)
	case g.hasSiblings:
		return pipeline.ReserveOutputDir(outputDir, g.dir, variant)
	}
	return outputDir, func() {}
}

// registerCompletion completes flag with listValues of the game on the command line.
func (g *gameFlags) registerCompletion(command *cobra.Command, flag string, listValues func(*components.Game) []string) {
	_ = command.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		dir := "."
		if i := slices.IndexFunc(args, pipeline.IsGame); i >= 0 {
			dir = args[i]
		}
		files, err := gamefs.Open(dir, g.root)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		defer files.Close()
		if game := components.Load(files, "", &diag.List{}); game != nil {
			return listValues(game), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	})
}
