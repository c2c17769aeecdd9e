package main

import (
	"context"

	"punchboard/app/pipeline"
	"punchboard/app/produce"
)

func writeReprint(ctx context.Context, term *terminal, g game, since *sinceFlag, options pipeline.Options, dir string) error {
	for _, flag := range options.Flags {
		if flag.Key == "format" && flag.Value != "pdf" {
			return newUsageErrorf("a reprint is only a PDF; build the other formats without --changed and --since")
		}
	}
	job, finish := g.startJob(term, options)
	job.Since = since.getRevision()
	build, reprint, err := job.WriteReprint(ctx, dir)
	if err := finish(build, err); err != nil {
		return err
	}
	printWriteSummary(term, reprint.Written, dir)
	switch {
	case reprint.IsEmpty():
		term.printLine("No changes to %s since %s: there is nothing to reprint.", reprint.Game, reprint.Base())
	case len(reprint.Written.Documents) == 0:
		var args []string
		if since.isSet() {
			args = []string{"--since", since.ref}
		}
		term.printLine("No piece of %s needs reprinting. `%s` tells what else changed.", reprint.Game, g.source.FormatCommand("diff", args...))
	default:
		printReprintInstructions(term, g, reprint, options.Only)
	}
	if len(reprint.Rules) > 0 {
		term.printLine("The rules changed. `%s` writes the new rulebook.", since.formatFullBuild(g, dir))
	}
	return nil
}

func printReprintInstructions(term *terminal, g game, reprint produce.Reprint, selectors []string) {
	for _, line := range reprint.ListInstructions() {
		term.printLine("%s", line)
	}
	if reprint.Since == "" {
		var args []string
		for _, selector := range selectors {
			args = append(args, "--only", selector)
		}
		term.printLine("Once the box is up to date, run `%s`.", g.source.FormatCommand("printed", args...))
	}
}

// formatFullBuild returns the command line that builds all of g into outputDir, with the same print flags.
func (s *sinceFlag) formatFullBuild(g game, outputDir string) string {
	args := repeatFlags(s.command, "changed", "since", "only", "out")
	if s.command.Flags().Changed("out") {
		args = append(args, "--out", outputDir)
	}
	return g.source.FormatCommand("build", args...)
}
