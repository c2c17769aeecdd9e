package history

import (
	"context"
	"math"

	"punchboard/app/history/fingerprint"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/jpegcodec"
	"punchboard/internal/parallel"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// RecordPrinted writes the print record of build to the game directory. It fails rather than replace an unreadable record.
func RecordPrinted(ctx context.Context, build *pipeline.Result, source pipeline.Source, progress pipeline.Progress) error {
	if build.Diagnostics.HasErrors() {
		return pipeline.ErrGameInvalid
	}
	previous, diagnostic := snapshot.Read(build.Game.Files, build.Game.Variant)
	if diagnostic != nil {
		return diagnostic
	}
	if err := warnOfUnbuiltPieces(ctx, build, source, previous); err != nil {
		return err
	}
	e, err := fingerprintBuild(ctx, build)
	if err != nil {
		return err
	}
	if err := e.addGrids(build.Settings.Sheet, func(*snapshot.Item) bool { return true }); err != nil {
		return err
	}
	if err := e.addBitmapFingerprints(ctx, previous); err != nil {
		return err
	}
	record := e.RedactPrivateText(build.Printed)
	if len(build.Only) > 0 {
		record = mergePartialRecord(build, previous, e.Record)
	}
	thumbnails, err := e.renderThumbnails(ctx, record, snapshot.OpenThumbnailStore(build.Game.Files, build.Game.Variant), progress)
	if err != nil {
		return err
	}
	if build.Diagnostics.HasErrors() {
		return pipeline.ErrGameInvalid
	}
	if err := snapshot.WriteThumbnails(source.Dir, build.Game.Variant, thumbnails); err != nil {
		return err
	}
	return record.WriteFile(source.Dir, build.Game.Variant)
}

// addGrids computes cell checksums for the boards that isSelected accepts. Grid lines follow the page joins for sheetOptions, A4
// and Letter.
func (e *fingerprintedBuild) addGrids(sheetOptions sheet.Options, isSelected func(*snapshot.Item) bool) (err error) {
	a4, _ := sheet.ParsePaper("a4")
	letter, _ := sheet.ParsePaper("letter")
	for _, group := range e.Components {
		for i := range group.Items {
			item := &group.Items[i]
			board := e.pieces[diag.PieceRef{Component: group.Name, ID: item.ID}]
			if board.Kind != scene.Board || !isSelected(item) {
				continue
			}
			var xs, ys []float64
			for _, options := range []sheet.Options{sheetOptions, {Paper: a4}, {Paper: letter}} {
				for _, core := range sheet.ComputePartCores(board, options) {
					xs, ys = append(xs, core.X), append(ys, core.Y)
				}
			}
			if item.Grid, err = snapshot.NewGrid(board, fingerprint.NewGrid(board, xs, ys)); err != nil {
				return diag.FromError(diag.CodeRenderFailed, board.Location, err)
			}
		}
	}
	return nil
}

// renderThumbnails returns a JPEG thumbnail of each distinct face of record, keyed by Look. It reuses those in previousStore.
func (e *fingerprintedBuild) renderThumbnails(ctx context.Context, record *snapshot.Record, previousStore *snapshot.ThumbnailStore, progress pipeline.Progress) (map[string][]byte, error) {
	const pixelsPerMM, maxPixels, maxFaces = 4, 1e6, 5_000
	var faces []*snapshot.Face
	thumbnails := map[string][]byte{}
	for _, group := range record.Components {
		for _, item := range group.Items {
			for _, face := range []*snapshot.Face{item.Front, item.Back} {
				if face != nil && thumbnails[face.Look] == nil && len(faces) < maxFaces {
					faces, thumbnails[face.Look] = append(faces, face), []byte{}
				}
			}
		}
	}
	encodedImages, counter := make([][]byte, len(faces)), &pipeline.ProgressCounter{Progress: progress, Total: len(faces)}
	err := parallel.RunJobs(ctx, len(faces), func() func(int) error {
		renderer := raster.New()
		return func(i int) error {
			defer counter.Increment()
			if encodedImages[i] = previousStore.ReadJPEG(faces[i]); encodedImages[i] != nil {
				return nil
			}
			page := e.renderFace(faces[i])
			if page == nil { // an outdated piece that a partial record keeps
				return nil
			}
			area := page.Size.W * page.Size.H
			scale := min(max(pixelsPerMM, 250/max(page.Size.W, page.Size.H)), math.Sqrt(maxPixels/area))
			rendered, err := renderer.DrawPage(*page, int(math.Ceil(page.Size.W*scale)), int(math.Ceil(page.Size.H*scale)), scene.White)
			if err != nil {
				return err
			}
			encodedImages[i] = jpegcodec.Encode(jpegcodec.SubsampleImage(rendered), 80)
			return nil
		}
	})
	for i, face := range faces {
		if thumbnails[face.Look] = encodedImages[i]; encodedImages[i] == nil {
			delete(thumbnails, face.Look)
		}
	}
	return thumbnails, err
}
