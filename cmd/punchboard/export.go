package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/components/schema"
	"punchboard/internal/diag"
	"punchboard/internal/gcbudget"
)

func newExportCommand(term *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "export TARGET [GAME]",
		Short: "Write a game's files for a vendor, a press, a virtual tabletop or a cutter",
		Long:  "Checks a game at the target's own sizes, and writes its files to out/<game directory>/<target>. Nothing is uploaded.",
		Example: "  punchboard export thegamecrafter mine\n  punchboard export thegamecrafter --products\n" +
			"  punchboard export press mine --profile shop.icc --marks",
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // a misspelt target's flags must not mask the target error
	}
	var names []string
	for _, target := range export.ListTargets() {
		names = append(names, target.Name)
		command.AddCommand(newTargetCommand(term, target))
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return newUsageErrorf("export needs a target: %s", schema.JoinWithOr(names))
		}
		if pipeline.IsGame(args[0]) {
			return newUsageErrorf("the target comes before the game, as in `punchboard export %s %s`; it is one of %s", append(args, names[0])[1], diag.QuoteArgument(args[0]), schema.JoinWithOr(names))
		}
		return newUsageErrorf("export target %q not found; %s", args[0], cmp.Or(diag.SuggestName(args[0], names), "it is one of "+schema.JoinWithOr(names)))
	}
	return command
}

func newTargetCommand(term *terminal, target *export.Target) *cobra.Command {
	var games gameFlags
	var outputDir string
	var listProducts bool
	command := &cobra.Command{Use: target.Name + " [GAME]", Short: target.Summary}
	games.registerFlags(command)
	command.Flags().StringVar(&outputDir, "out", "", "put the "+target.Name+" directory in this `DIR` (default out/<game directory>)")
	if target.ListProducts != nil {
		command.Flags().BoolVar(&listProducts, "products", false, "list the vendor's products, and export nothing")
	}
	printNames := []string{"stamp"}
	if target.NeedsSheets {
		printNames = []string{"paper", "backs", "flip", "offset", "margin", "gap", "bleed", "cut-marks", "blank-backs"}
	}
	getPrintFlags, getTargetFlags := addPrintFlags(command, printNames...), addTargetFlags(command, target)
	command.RunE = func(command *cobra.Command, args []string) error {
		flags, printErr := getPrintFlags()
		targetFlags, targetErr := getTargetFlags()
		if err := cmp.Or(printErr, targetErr); err != nil {
			return err
		}
		if listProducts {
			_, err := term.out.Write(target.ListProducts())
			return err
		}
		return games.forEachGame(term, args, func(g game) error {
			x, err := target.CheckGame(command.Context(), g.files, pipeline.Options{Variant: games.variant, Flags: flags}, targetFlags)
			if err != nil {
				return err
			}
			dir, release := g.reserveOutputDir(outputDir, games.variant)
			defer release()
			return writeExport(command.Context(), term, g, x, filepath.Join(dir, target.Name))
		})
	}
	return command
}

// addTargetFlags adds a flag for each configurable key of target. The returned function returns the flags that were set.
func addTargetFlags(command *cobra.Command, target *export.Target) func() (map[string]string, error) {
	flags := command.Flags()
	for _, flag := range target.Flags {
		key := target.GetSchemaKey(flag)
		if key.Type == schema.Bool {
			flags.Bool(flag.Name(), false, flag.Help)
		} else if flags.String(flag.Name(), "", flag.Help); key.Enum != nil {
			_ = command.RegisterFlagCompletionFunc(flag.Name(), cobra.FixedCompletions(key.Enum, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	return func() (map[string]string, error) {
		provided := map[string]string{}
		for _, flag := range target.Flags {
			if flags.Changed(flag.Name()) {
				provided[flag.Key] = flags.Lookup(flag.Name()).Value.String()
			}
		}
		if err := target.CheckFlags(provided); err != nil {
			return nil, usageError{err}
		}
		return provided, nil
	}
}

func writeExport(ctx context.Context, term *terminal, g game, x *export.Export, dir string) error {
	defer gcbudget.Set(&gcbudget.Raster)()
	progress, finish := term.startProgress()
	result, err := x.WriteFiles(ctx, dir, progress)
	finish()
	err = errors.Join(err, term.reportDiagnostics(g.dir, x.Diagnostics, false))
	for _, change := range x.Changes {
		term.printLine("%s.", change)
	}
	if err != nil {
		return err
	}
	term.printLine("Wrote %s%c", dir, filepath.Separator)
	for _, line := range result.Summary {
		term.printLine("%s", line)
	}
	term.printBackupPaths(dir, result.Batch.DisplacedFiles())
	return nil
}
