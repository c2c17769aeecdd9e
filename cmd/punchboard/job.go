package main

import (
	"context"
	"errors"

	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/app/produce"
)

// startJob returns a job on g with the flags and selectors of options, and a progress bar. finish takes the job's results, erases
// the bar, prints the diagnostics, and returns the command's error.
func (g game) startJob(term *terminal, options pipeline.Options) (job produce.Job, finish func(*pipeline.Result, error) error) {
	progress, eraseProgress := term.startProgress()
	job = produce.Job{Files: g.files, Source: g.source, Flags: options.Flags, Only: options.Only, Progress: progress}
	return job, func(build *pipeline.Result, err error) error {
		eraseProgress()
		switch {
		case build == nil || errors.Is(err, context.Canceled):
			return err
		case errors.As(err, &history.RevisionError{}):
			return usageError{errors.New(g.source.CompleteCommands(err.Error()))}
		}
		return errors.Join(err, term.reportDiagnostics(g.dir, build.Diagnostics, false))
	}
}
