package main

import (
	"strings"

	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
	"punchboard/components/schema"
	"punchboard/layout/sheet"
)

var printFlagHelp = map[string]string{
	"format":       "write these `FORMATS`: any of pdf,svg,png (default pdf,svg)",
	"paper":        "the `PAPER`: a4, letter, another name, or WxH (default a4)",
	"backs":        "print backs this `WAY`: duplex, manual, fold or none (default duplex)",
	"flip":         "the `EDGE` on which the printer turns the sheet: long or short (default long)",
	"offset":       "move backs right and down by `X,Y` mm, as read from calibrate",
	"margin":       "keep this `LENGTH` clear at the paper's edge, or X,Y for each axis",
	"gap":          "leave this `LENGTH` between pieces, or X,Y for each axis",
	"cut-marks":    "print cut marks or not: `STATE` is on or off (default on)",
	"blank-backs":  "put a blank page behind one-sided sheets, to print the whole kit two-sided",
	"trim":         "end SVG and PNG faces at the cut, transparent outside it",
	"embed-images": "put all art inside each SVG face, however large that makes them",
	"bleed":        "give every piece this `LENGTH` of bleed",
	"dpi":          "the `RESOLUTION` of PNG files (default 300)",
	"ink-saver":    "print light backgrounds",
	"stamp":        "mark each piece with the game's version, or with --stamp=`LABEL`",
}

var allPrintFlags = []string{"format", "paper", "backs", "flip", "offset", "margin", "gap", "bleed", "cut-marks", "blank-backs", "trim", "embed-images", "dpi", "ink-saver", "stamp"}

// addOnlyFlag adds --only. Its values are not split here, since a condition may contain commas.
func addOnlyFlag(command *cobra.Command, games *gameFlags, verb string) *[]string {
	selectors := command.Flags().StringArray("only", nil, verb+" only these `PIECES`: cards, cards/fox, 'cards/fire-*' or 'cards[cost > 3]'; list several with commas")
	games.registerCompletion(command, "only", listComponentNames)
	return selectors
}

// addPrintFlags adds the named flags, which override [print] keys. The returned function returns the flags that were set.
func addPrintFlags(command *cobra.Command, names ...string) func() ([]pipeline.Flag, error) {
	flags := command.Flags()
	for _, name := range names {
		key := schema.Print.FindKey(strings.ReplaceAll(name, "-", "_"))
		if key.Type == schema.Bool && name != "cut-marks" {
			flags.Bool(name, false, printFlagHelp[name])
			continue
		}
		flags.String(name, "", printFlagHelp[name])
		choices := key.Enum
		switch name {
		case "stamp":
			flags.Lookup(name).NoOptDefVal = "true"
		case "cut-marks":
			choices = []string{"on", "off"}
		case "paper":
			choices = sheet.ListPaperNames()
		case "format":
			choices = []string{"pdf", "svg", "png"}
		}
		_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	return func() (provided []pipeline.Flag, err error) {
		for _, name := range names {
			if flag := flags.Lookup(name); flag.Changed {
				provided = append(provided, pipeline.Flag{Key: strings.ReplaceAll(name, "-", "_"), Value: flag.Value.String()})
			}
		}
		if _, err := pipeline.NewSettings(provided); err != nil {
			return nil, usageError{err}
		}
		return provided, nil
	}
}
