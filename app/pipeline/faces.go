package pipeline

import (
	"context"
	"io"
	"path"

	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/parallel"
	"punchboard/internal/render/png"
	"punchboard/internal/render/raster"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
)

// A faceFile is the output file for one side of a piece.
type faceFile struct {
	name   string // excludes the format directory and the extension
	piece  *scene.Piece
	face   *scene.Face
	isBack bool
}

func (k *Result) listFaceFiles() []faceFile {
	if !k.Settings.HasFormat(SVG) && !k.Settings.HasFormat(PNG) {
		return nil
	}
	var files []faceFile
	for _, piece := range k.StampPieces(k.Pieces) {
		name := path.Join(output.SanitizeFileName(piece.Component), output.SanitizeFileName(piece.ID))
		files = append(files, faceFile{name, piece, piece.Front, false})
		if piece.Back != nil {
			files = append(files, faceFile{name + ".back", piece, piece.Back, true})
		}
	}
	return files
}

func (k *Result) writeFaces(ctx context.Context, batch *output.Batch, format Format, files []faceFile, counter *ProgressCounter) error {
	var links imageLinks
	if format == SVG && !k.Settings.EmbedImages {
		var err error
		if links, err = k.writeSharedImages(ctx, batch, files); err != nil {
			return err
		}
	}
	return parallel.RunJobs(ctx, len(files), func() func(int) error {
		writeFace := k.newFaceWriter(format, links)
		return func(i int) error {
			file := files[i]
			defer counter.Increment()
			return batch.WriteFile(string(format)+"/"+file.name+"."+string(format), func(w io.Writer) error {
				return writeFace(w, k.drawFacePage(file), file)
			})
		}
	})
}

// drawFacePage draws file's face with bleed or, if Settings.Trim is set, on white and clipped to its cut.
func (k *Result) drawFacePage(file faceFile) scene.Page {
	if !k.Settings.Trim {
		return file.face.ToPage(file.piece.Size, k.Settings.FaceBleed())
	}
	page, cut := file.face.ToPage(file.piece.Size, 0), file.piece.DieLine()
	if file.isBack {
		cut = cut.Transform(file.piece.Mirror())
	}
	paper := scene.NewFilledShape(page.Size.Rect().Inset(-1).Path(), scene.White)
	page.Nodes = []scene.Node{scene.NewClipGroup(cut, append([]scene.Node{paper}, page.Nodes...)...)}
	return page
}

// newFaceWriter returns an encoder for format that is not safe for concurrent use.
func (k *Result) newFaceWriter(format Format, links imageLinks) func(io.Writer, scene.Page, faceFile) error {
	dpi := k.Settings.DPI
	if format == SVG {
		writer := svg.NewWriter()
		writer.DPI = dpi
		return func(w io.Writer, page scene.Page, file faceFile) error {
			writer.ImageLinks = links[path.Dir(file.name)]
			return writer.WritePage(w, page, file.piece.Name)
		}
	}
	renderer, encoder, background := raster.New(), png.NewEncoder(), scene.White
	if k.Settings.Trim {
		background = scene.Color{}
	}
	return func(w io.Writer, page scene.Page, file faceFile) error {
		img, err := renderer.DrawPage(page, raster.ToPixels(page.Size.W, dpi), raster.ToPixels(page.Size.H, dpi), background)
		if err != nil {
			return diag.FromError(diag.CodeRenderFailed, file.piece.Location, err)
		}
		return encoder.Encode(w, img, dpi)
	}
}
