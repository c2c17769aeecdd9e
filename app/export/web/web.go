// Package web writes a static site for playtesters: a searchable gallery, the rules, the patch notes and the PDFs.
package web

import (
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/sprite"
	"punchboard/app/history/diff"
	"punchboard/app/pipeline"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/book"
)

//go:embed static
var staticFiles embed.FS

// A Site holds only printed content.
type Site struct {
	Name, Subtitle, Version, Language string
	Facts, Credits                    []string
	Pieces                            []*scene.Piece
	Rulebook                          *book.Document // may be nil
	NotesTitle                        string         // "" if there is nothing to compare with
	Notes                             []diff.Section
	Documents                         []pipeline.Document
}

type pageData struct {
	Site
	Groups []galleryGroup
	Rules  rulesData
}

type galleryGroup struct {
	Title      string
	PieceCount int
	Pieces     []galleryPiece
}

type galleryPiece struct {
	Name, Text string
	Count      int
	Front      *imageRef
	Back       *imageRef // nil if there is none
}

// An imageRef is a PNG file of the site, with its size in CSS pixels.
type imageRef struct {
	Path          string
	Width, Height int
}

const (
	imageDPI       = 200
	minImagePixels = 300 // on the longer side
	maxImagePixels = 2400
	cssPixelsPerMM = 3.4
)

type imageSet struct {
	images       []exportio.Image
	byAppearance map[sprite.Appearance]*imageRef
}

// addSide returns one file for all sides that look the same. Files are numbered, so that no user's text is in an address.
func (s *imageSet) addSide(piece *scene.Piece, side sprite.Side) *imageRef {
	appearance := side.GetAppearance(piece)
	if s.byAppearance[appearance] == nil {
		inches := max(side.Size.W, side.Size.H) / units.Inch
		s.byAppearance[appearance] = s.addImage(side.BuildImage("", min(max(imageDPI, minImagePixels/inches), maxImagePixels/inches), piece.Location), side.Size)
	}
	return s.byAppearance[appearance]
}

func (s *imageSet) addImage(image exportio.Image, size scene.Size) *imageRef {
	image.Name = fmt.Sprintf("images/%d.png", len(s.images)+1)
	s.images = append(s.images, image)
	return &imageRef{image.Name, int(math.Ceil(size.W * cssPixelsPerMM)), int(math.Ceil(size.H * cssPixelsPerMM))}
}

// Write writes index.html and its files. All links are relative, and the page works without a server.
func Write(ctx context.Context, out *exportio.Output, site Site) error {
	images, data := &imageSet{byAppearance: map[sprite.Appearance]*imageRef{}}, pageData{Site: site}
	for _, pieces := range sprite.GroupBy(site.Pieces, func(piece *scene.Piece) string { return piece.Component }) {
		group := galleryGroup{Title: pieces[0].Group}
		for _, piece := range pieces {
			group.Pieces, group.PieceCount = append(group.Pieces, newGalleryPiece(piece, images)), group.PieceCount+piece.Count
		}
		data.Groups = append(data.Groups, group)
	}
	if site.Rulebook != nil {
		data.Rules = convertRulebook(site.Rulebook, images)
	}
	if err := out.WriteImages(ctx, images.images); err != nil {
		return err
	}
	if err := pipeline.WriteDocuments(ctx, out.Batch, site.Documents, &pipeline.ProgressCounter{}); err != nil {
		return err
	}
	for _, name := range []string{"site.css", "site.js"} {
		content, _ := staticFiles.ReadFile("static/" + name) // embedded
		if err := out.WriteBytes(name, content); err != nil {
			return err
		}
	}
	page := template.Must(template.ParseFS(staticFiles, "static/*.html"))
	return out.Batch.WriteFile("index.html", func(w io.Writer) error { return page.ExecuteTemplate(w, "index.html", data) })
}

func newGalleryPiece(piece *scene.Piece, images *imageSet) galleryPiece {
	if piece.Kind == scene.Die { // its net shows every face
		flat := *piece
		flat.Panels = nil
		piece = &flat
	}
	sides := sprite.ListSides(piece)
	entry := galleryPiece{Name: piece.Name, Count: piece.Count, Front: images.addSide(piece, sides[0]), Text: collectPrintedText(sides[0].Face)}
	if len(sides) > 1 && sides[1].Face != sides[0].Face {
		entry.Back = images.addSide(piece, sides[1])
	}
	return entry
}

// collectPrintedText returns the text that is drawn on face, so that a search finds no column that isn't printed.
func collectPrintedText(face *scene.Face) string {
	var text strings.Builder
	var lastEnd scene.Point
	scene.WalkLeaves(face.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(run *scene.Text, transform scene.Matrix) {
		if len(run.Glyphs) == 0 {
			return
		}
		// A change of style may split a word into runs that touch.
		if transform.Apply(run.Origin).Sub(lastEnd).Length() > run.Size/8 {
			text.WriteByte(' ')
		}
		text.WriteString(run.Source)
		last := run.Glyphs[len(run.Glyphs)-1]
		lastEnd = run.GlyphTransform(last).Then(transform).Apply(scene.Point{X: run.Font.Advance(last.ID)})
	}, func(*scene.Image, scene.Matrix) {})
	return strings.Join(strings.Fields(text.String()), " ")
}
