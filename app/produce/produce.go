// Package produce builds, reprints and records a game. The commands and the editor both call it.
package produce

import (
	"cmp"
	"context"

	"punchboard/app/history"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A Job is one operation on a game. A returned pipeline.Result holds the diagnostics, even with an error;
// it is nil only if the context was cancelled first.
type Job struct {
	Files    *gamefs.FS
	Source   pipeline.Source
	Flags    []pipeline.Flag
	Only     []string
	Progress pipeline.Progress
	Since    *string // the git revision of the baseline; nil for the print record
}

func (j Job) checkGame(ctx context.Context, noSheets bool) (*pipeline.Result, error) {
	return pipeline.Check(ctx, j.Files, pipeline.Options{Variant: j.Source.Variant, Flags: j.Flags, Only: j.Only, NoSheets: noSheets})
}

// WriteBuild writes the kit to dir.
func (j Job) WriteBuild(ctx context.Context, dir string) (*pipeline.Result, *pipeline.WriteResult, error) {
	build, err := j.checkGame(ctx, false)
	if err != nil {
		return nil, nil, err
	}
	written, err := build.WriteFiles(ctx, dir, j.Progress)
	if err == nil {
		history.SaveBuildLog(build, j.Source)
	}
	return build, written, err
}

// RecordPrinted writes the print record to the game's directory.
func (j Job) RecordPrinted(ctx context.Context) (*pipeline.Result, error) {
	build, err := j.checkGame(ctx, true)
	if err != nil {
		return nil, err
	}
	return build, history.RecordPrinted(ctx, build, j.Source, j.Progress)
}

// A Reprint is a planned reprint and the files that were written for it.
type Reprint struct {
	*history.Reprint
	Written *pipeline.WriteResult
}

// WriteReprint writes the pieces that changed since the baseline to dir.
func (j Job) WriteReprint(ctx context.Context, dir string) (build *pipeline.Result, reprint Reprint, err error) {
	build, err = j.CompareGame(ctx, func(c *history.Comparison) (err error) {
		if reprint.Reprint, err = c.PlanReprint(); err == nil {
			reprint.Written, err = reprint.WriteFiles(ctx, dir, j.Progress)
		}
		return err
	})
	if err == nil {
		reprint.SaveBuildLog(j.Source)
	}
	return build, reprint, err
}

// CompareGame passes the game's comparison with the baseline to handle.
func (j Job) CompareGame(ctx context.Context, handle func(*history.Comparison) error) (*pipeline.Result, error) {
	build, err := j.checkGame(ctx, true)
	if err != nil {
		return nil, err
	}
	if build.Diagnostics.HasErrors() {
		return build, pipeline.ErrGameInvalid
	}
	baseline, err := j.openBaseline(ctx)
	if err != nil {
		return build, err
	}
	defer baseline.Close()
	build.Diagnostics.AddDiagnostics(baseline.Warning)
	comparison, err := history.Compare(ctx, build, baseline)
	if err == nil {
		err = handle(comparison)
	}
	return build, err
}

func (j Job) openBaseline(ctx context.Context) (*history.Baseline, error) {
	if j.Since != nil {
		baseline, err := history.OpenRevision(ctx, j.Source, *j.Since)
		if err != nil {
			err = cmp.Or(ctx.Err(), err) // an interrupted git is not an invalid revision
		}
		return baseline, err
	}
	baseline, err := history.OpenPrinted(ctx, j.Files, j.Source)
	if baseline == nil && err == nil {
		return nil, diag.Errorf(diag.CodeRecordNotFound, diag.NewFileLocation(snapshot.GetFileName(j.Source.Variant)), "there is no record yet of what was printed").
			WithHint("run `punchboard printed` while the game is as you printed it, or compare with a git revision by --since REF")
	}
	return baseline, err
}
