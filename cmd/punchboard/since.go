package main

import (
	"context"

	"github.com/spf13/cobra"

	"punchboard/app/history"
	"punchboard/app/pipeline"
)

// sinceFlag selects the baseline: a git revision if --since is set, and otherwise the print record.
type sinceFlag struct {
	command *cobra.Command
	games   *gameFlags
	ref     string
}

func addSinceFlag(command *cobra.Command, games *gameFlags, help string) *sinceFlag {
	s := &sinceFlag{command: command, games: games}
	command.Flags().StringVar(&s.ref, "since", "", help)
	_ = command.RegisterFlagCompletionFunc("since", cobra.NoFileCompletions)
	return s
}

func (s *sinceFlag) isSet() bool { return s.command.Flags().Changed("since") }

// getRevision returns nil unless --since is set.
func (s *sinceFlag) getRevision() *string {
	if s.isSet() {
		return &s.ref
	}
	return nil
}

// compareGame checks g, passes its comparison with the baseline to handle, and prints the diagnostics of both steps.
func (s *sinceFlag) compareGame(ctx context.Context, term *terminal, g game, options pipeline.Options, handle func(*history.Comparison) error) error {
	job, finish := g.startJob(term, options)
	job.Since = s.getRevision()
	return finish(job.CompareGame(ctx, handle))
}
