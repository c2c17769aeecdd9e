// Package history records what was printed, compares a game with that or with a git revision, and plans the reprint.
package history

import (
	"context"

	"punchboard/app/history/diff"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/scene"
)

// A Comparison holds the changes from a baseline to a build.
type Comparison struct {
	*diff.Changes
	build    *pipeline.Result
	current  *fingerprintedBuild
	baseline *Baseline
}

// Compare computes the changes from baseline to build, which must have no errors.
func Compare(ctx context.Context, build *pipeline.Result, baseline *Baseline) (*Comparison, error) {
	if build.Diagnostics.HasErrors() {
		return nil, pipeline.ErrGameInvalid
	}
	current, err := fingerprintBuild(ctx, build)
	if err != nil {
		return nil, err
	}
	if err := current.matchReencodedFaces(ctx, baseline); err != nil {
		return nil, err
	}
	old := baseline.record
	if baseline.revisionRef == "" {
		old = old.RestorePrivateText(current.Record)
	}
	c := &Comparison{diff.Compare(old, current.Record), build, current, baseline}
	c.Since, c.Printed, c.OldPrinted = baseline.revisionRef, build.Printed, baseline.visibility
	return c, nil
}

// RenderFace returns a page, at no fixed scale, that shows a face of either record, or nil if none is available. It searches the
// current pieces, then the thumbnail store, then git.
func (c *Comparison) RenderFace(face *snapshot.Face) *scene.Page {
	if face == nil {
		return nil
	}
	if page := c.current.renderFace(face); page != nil {
		return page
	}
	if thumbnail := c.baseline.getThumbnails().OpenBitmap(face); thumbnail != nil {
		width, height := thumbnail.Size()
		size := scene.Size{W: float64(width) / 5, H: float64(height) / 5}
		return &scene.Page{Size: size, Nodes: []scene.Node{&scene.Image{Bitmap: thumbnail, Rect: size.Rect()}}}
	}
	if previousBuild := c.baseline.getBuild(); previousBuild != nil {
		return previousBuild.renderFace(face)
	}
	return nil
}
