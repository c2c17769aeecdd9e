package main

import (
	"github.com/spf13/cobra"

	"punchboard/app/pipeline"
)

func newCalibrateCommand(term *terminal) *cobra.Command {
	var outputDir string
	command := &cobra.Command{
		Use:     "calibrate",
		Short:   "Write a test sheet that shows how far your printer shifts backs",
		Example: "  punchboard calibrate --paper letter\n  punchboard calibrate --offset 0.5,-1",
		Args:    cobra.NoArgs,
	}
	getPrintFlags := addPrintFlags(command, "paper", "flip", "offset")
	command.Flags().StringVar(&outputDir, "out", "out", "put the sheet in this `DIR`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		flags, err := getPrintFlags()
		if err != nil {
			return err
		}
		path, err := pipeline.WriteCalibration(command.Context(), outputDir, flags)
		if err == nil {
			term.printLine("Wrote %s: 2 pages", path)
			term.printLine("Print it on both sides at actual size, and hold it up to the light. The sheet says the rest.")
		}
		return err
	}
	return command
}
