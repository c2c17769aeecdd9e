package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/output"
	"punchboard/internal/units"
)

func newFontsCommand(term *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:               "fonts [WORD]...",
		Short:             "List the fonts installed on this computer",
		Long:              "Lists the installed font families whose names hold the words. A game can use one after `punchboard fonts add`.",
		Example:           "  punchboard fonts\n  punchboard fonts serif",
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, words []string) error {
			families, err := fonts.ListInstalled()
			if err != nil {
				return err
			}
			for _, word := range words {
				families = families.SearchByName(word)
			}
			if len(families) == 0 {
				fmt.Fprintf(term.err, "No installed font has %q in its name.\n", strings.Join(words, " "))
			}
			for _, name := range families.Names() {
				fmt.Fprintln(term.out, diag.ReplaceControlChars(name))
			}
			return nil
		},
	}
	command.AddCommand(&cobra.Command{
		Use:     "add FAMILY [GAME]",
		Short:   "Copy an installed font into a game",
		Long:    "Copies every style of an installed family to the game's fonts directory, so that the game prints the same on any computer.",
		Example: "  punchboard fonts add \"DejaVu Serif\" mine",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New(`fonts add takes FAMILY and an optional GAME; a name with spaces needs quotes, as in "DejaVu Serif"`)
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return addFont(term, args[0], append(args, ".")[1]) },
	})
	return command
}

func addFont(term *terminal, name, gameDir string) error {
	families, err := fonts.ListInstalled()
	if err != nil {
		return err
	}
	if family := families.FindByName(name + " " + gameDir); family != nil && !pipeline.IsGame(gameDir) {
		return usageError{fmt.Errorf("a name with spaces needs quotes: punchboard fonts add %s", diag.QuoteArgument(family.Name))}
	}
	family := families.FindByName(name)
	if family == nil {
		return usageError{fmt.Errorf("font family %q is not installed; %s", name, cmp.Or(diag.SuggestName(name, families.Names()), "`punchboard fonts` lists those that are"))}
	}
	if !pipeline.IsGame(gameDir) {
		return usageError{fmt.Errorf("%q has no game.toml; name the game: punchboard fonts add %s GAME", gameDir, diag.QuoteArgument(family.Name))}
	}
	fontDir := filepath.Join(gameDir, "fonts")
	copiedCount, err := copyFontFiles(family.Files, fontDir)
	if err != nil {
		return err
	}
	if copiedCount == 0 {
		term.printLine("%s is already in %s.", family.Name, fontDir)
	} else {
		term.printLine("Copied %s to %s: %s. Check that its licence lets you share it.", family.Name, fontDir, units.FormatCount(copiedCount, "file"))
	}
	term.printLine("Use it with font = %q", family.Name)
	return nil
}

// copyFontFiles never replaces a file, and writes nothing unless every source can be copied.
func copyFontFiles(sources []string, targetDir string) (copiedCount int, err error) {
	if info, err := os.Lstat(targetDir); err == nil && !info.IsDir() {
		return 0, fmt.Errorf("%s is a link or a file, not a directory", targetDir)
	}
	pending := map[string][]byte{}
	for _, source := range sources {
		data, err := os.ReadFile(source)
		if err != nil {
			return 0, err
		}
		if len(data) > limits.MaxFileBytes {
			return 0, fmt.Errorf("font file %s is larger than %d bytes, which is the limit", source, limits.MaxFileBytes)
		}
		target := filepath.Join(targetDir, filepath.Base(source))
		switch existing, err := os.ReadFile(target); {
		case errors.Is(err, fs.ErrNotExist):
			pending[target] = data
		case err != nil:
			return 0, err
		case !bytes.Equal(existing, data):
			return 0, fmt.Errorf("%s exists and differs from the installed font; rename or remove it first", target)
		}
	}
	for target, data := range pending {
		if err := output.WriteFile(target, data); err != nil {
			return 0, err
		}
	}
	return len(pending), nil
}
