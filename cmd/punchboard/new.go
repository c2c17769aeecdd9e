package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/scaffold"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

func newScaffoldCommand(term *terminal) *cobra.Command {
	var sourceGame, sheetPath, designName string
	var requestedTabs []string
	command := &cobra.Command{
		Use:     "new DIR",
		Short:   "Start a game",
		Long:    "Starts a game in DIR: a small one with comments, a copy of one that ships with Punchboard, or one around your spreadsheet or a design from the gallery. It never overwrites a file.",
		Example: "  punchboard new mine\n  punchboard new mine --items cards.xlsx\n  punchboard new mine --design trading --items cards.xlsx\n  punchboard new mine --from " + scaffold.ListGames()[0],
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("new needs one directory name, as in `punchboard new mine`")
			}
			return nil
		},
	}
	command.Flags().StringVar(&sourceGame, "from", "", "copy the game of this `NAME`: "+schema.JoinWithOr(scaffold.ListGames()))
	command.Flags().StringVar(&sheetPath, "items", "", "make cards of this spreadsheet `FILE`")
	command.Flags().StringArrayVar(&requestedTabs, "sheet", nil, "with --items, use the workbook's `TAB`; repeat for several (default: the tabs that hold items)")
	designNames := scaffold.ListDesignNames()
	command.Flags().StringVar(&designName, "design", "", "copy the gallery's design of this `NAME`: "+schema.JoinWithOr(designNames))
	command.MarkFlagsMutuallyExclusive("from", "items")
	command.MarkFlagsMutuallyExclusive("from", "design")
	_ = command.RegisterFlagCompletionFunc("design", cobra.FixedCompletions(designNames, cobra.ShellCompDirectiveNoFileComp))
	_ = command.RegisterFlagCompletionFunc("from", cobra.FixedCompletions(scaffold.ListGames(), cobra.ShellCompDirectiveNoFileComp))
	_ = command.MarkFlagFilename("items", "csv", "tsv", "xlsx", "ods")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		var files scaffold.Files
		var game scaffold.SheetGame
		dir, diagnostics := args[0], &diag.List{}
		switch {
		case requestedTabs != nil && sheetPath == "":
			err = errors.New("--sheet needs --items, as in `punchboard new mine --items cards.xlsx --sheet Cards`")
		case sourceGame != "":
			files, err = scaffold.LoadGame(sourceGame)
		case command.Flags().Changed("design"):
			game, err = scaffold.NewFromDesign(dir, designName, sheetPath, requestedTabs, diagnostics)
			files = game.Files
		case sheetPath != "":
			game, err = scaffold.NewFromSheet(dir, sheetPath, requestedTabs, diagnostics)
			files = game.Files
		default:
			files, err = scaffold.LoadDefaultGame()
		}
		if err != nil {
			return usageError{err}
		}
		if err := term.reportDiagnostics(filepath.Dir(sheetPath), diagnostics, false); err != nil {
			return err
		}
		names, err := scaffold.Create(dir, files)
		if err != nil {
			return usageError{err}
		}
		term.printLine("Started %s: %s", dir, units.FormatCount(len(names), "file"))
		if files[filepath.Base(sheetPath)] != nil {
			term.printLine("It has its own copy of your spreadsheet. From now on, edit %s", filepath.Join(dir, filepath.Base(sheetPath)))
		}
		if designName != "" {
			term.printLine("The design is in %s, and game.toml says which column goes where.", filepath.Join(dir, scaffold.DesignFile))
		}
		printTabs(term, game, requestedTabs == nil)
		term.printLine("Next: `punchboard build %s` for sheets to print, or `punchboard preview %[1]s` to see it as you edit.", diag.QuoteArgument(dir))
		return nil
	}
	return command
}

// printTabs lists the tabs that game uses and omits.
func printTabs(term *terminal, game scaffold.SheetGame, isAutomatic bool) {
	if game.Tabs == nil {
		return
	}
	term.printLine("Tabs that are now decks: %s", diag.ReplaceControlChars(strings.Join(game.Tabs, ", ")))
	for _, tab := range game.OmittedTabs {
		term.printLine("Left out the tab %q: %s", tab.Name, diag.ReplaceControlChars(tab.Reason))
	}
	if isAutomatic {
		term.printLine("To choose the tabs yourself, start again with --sheet TAB for each, or edit the [components.…] in game.toml.")
	}
}
