package history

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"punchboard/app/history/gitfs"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A Baseline is an earlier state of a game, to compare builds with. Close it after the last call to RenderFace.
type Baseline struct {
	record        *snapshot.Record
	revisionRef   string
	visibility    snapshot.Visibility // nil for a print record, which is redacted
	getThumbnails func() *snapshot.ThumbnailStore
	getBuild      func() *fingerprintedBuild // built from git; returns nil if the revision is unavailable
	revision      *gitfs.Revision
	// Warning is non-nil if the revision had errors or a missing submodule.
	Warning *diag.Diagnostic
}

// A RevisionError means that git could not resolve the revision.
type RevisionError struct{ error }

// OpenPrinted reads the print record from files. Both results are nil if there is none. A non-nil error is a diagnostic.
func OpenPrinted(ctx context.Context, files *gamefs.FS, source pipeline.Source) (*Baseline, error) {
	r, diagnostic := snapshot.Read(files, source.Variant)
	if diagnostic != nil {
		return nil, source.CompleteHint(diagnostic)
	}
	if r == nil {
		return nil, nil
	}
	p := &Baseline{record: r}
	p.getThumbnails = sync.OnceValue(func() *snapshot.ThumbnailStore { return openThumbnailStore(source) })
	// A clone has the record but no thumbnails. The commit that last changed the record probably has the same pieces.
	p.getBuild = sync.OnceValue(func() *fingerprintedBuild {
		previousBuild, err := OpenRevision(ctx, source, gitfs.FindLastCommit(ctx, source.Dir, snapshot.GetFileName(source.Variant)))
		if err != nil {
			return nil
		}
		p.revision = previousBuild.revision
		return previousBuild.getBuild()
	})
	return p, nil
}

// openThumbnailStore reopens the game directory, because a Baseline may outlive the file system that its record was read from.
func openThumbnailStore(source pipeline.Source) *snapshot.ThumbnailStore {
	files, err := gamefs.Open(source.Dir, source.Root)
	if err != nil {
		return nil
	}
	defer files.Close()
	return snapshot.OpenThumbnailStore(files, source.Variant)
}

// OpenRevision lays out the game at the git revision ref.
func OpenRevision(ctx context.Context, source pipeline.Source, ref string) (*Baseline, error) {
	revision, err := gitfs.Open(ctx, source.Dir, source.Root, ref)
	if err != nil {
		return nil, RevisionError{err}
	}
	e, visibility, warning, err := buildRevision(ctx, revision.Files, source.Variant, ref)
	if name := revision.FindMissingSubmodule(); name != "" && ctx.Err() == nil {
		warning = diag.Warnf(diag.CodeRevisionUnusable, diag.NewFileLocation(components.MainFile), "the git submodule %q lacks its commit of %s, so the pieces that use its files count as changed", name, ref).
			WithHint("run `git submodule update --init`, then `git submodule foreach git fetch`")
	}
	if err != nil {
		revision.Close()
		return nil, err
	}
	// This release rendered both builds, so only Look is compared.
	for _, group := range e.Components {
		for _, item := range group.Items {
			if item.Front.Recipe = ""; item.Back != nil {
				item.Back.Recipe = ""
			}
		}
	}
	return &Baseline{
		record: e.Record, revisionRef: ref, visibility: visibility, revision: revision, Warning: warning,
		getThumbnails: func() *snapshot.ThumbnailStore { return nil }, getBuild: func() *fingerprintedBuild { return e },
	}, nil
}

// Unwrap returns the wrapped error, so errors.Is can detect context.Canceled.
func (e RevisionError) Unwrap() error { return e.error }

// buildRevision tolerates errors, such as a failed check, provided that every piece can be laid out.
func buildRevision(ctx context.Context, files *gamefs.FS, variant, ref string) (e *fingerprintedBuild, visibility snapshot.Visibility, warning *diag.Diagnostic, err error) {
	location := diag.NewFileLocation(components.MainFile)
	if _, exists := files.Stat(components.MainFile); !exists {
		return nil, nil, nil, diag.Errorf(diag.CodeRevisionUnusable, location, "this game is not in git at %s", ref).WithHint("name a later revision, or commit the game first")
	}
	build, err := pipeline.Check(ctx, files, pipeline.Options{Variant: variant, NoSheets: true, Flags: []pipeline.Flag{{Key: "ink_saver", Value: "false"}}})
	if err != nil {
		return nil, nil, nil, err
	}
	if build.Game != nil {
		if e, err = fingerprintBuild(ctx, build); err != nil {
			return nil, nil, nil, err
		}
	}
	diagnostics := build.Diagnostics.All()
	errorIndex := slices.IndexFunc(diagnostics, func(diagnostic *diag.Diagnostic) bool { return diagnostic.Severity == diag.Error })
	if errorIndex < 0 {
		return e, build.Printed, nil, nil
	}
	cause := fmt.Sprintf("at %s: %s", ref, diagnostics[errorIndex].Error())
	isIncomplete := func(c *components.Collection) bool {
		return c.HasError || slices.ContainsFunc(c.Items, func(item *components.Item) bool {
			return e.pieces[item.Ref()] == nil
		})
	}
	if e == nil || slices.ContainsFunc(build.Game.Components, isIncomplete) {
		return nil, nil, nil, diag.Errorf(diag.CodeRevisionUnusable, location, "the game as it was at %s has errors, and can't be compared with", ref).WithHint(cause)
	}
	return e, build.Printed, diag.Warnf(diag.CodeRevisionUnusable, location, "the game had errors at %s, so the pieces that they touch may count as changed", ref).WithHint(cause), nil
}

// Close stops the git process, if there is one.
func (p *Baseline) Close() {
	if p.revision != nil {
		p.revision.Close()
	}
}
