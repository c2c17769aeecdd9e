package server

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/history/fingerprint"
	"punchboard/app/pipeline"
	"punchboard/internal/parallel"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

func (s *buildView) buildSheetsView() view {
	return s.buildDocumentsView(false, notice{Title: "No sheets", Text: "Sheets show here once the game has pieces, and pdf is among its formats."})
}

func (s *buildView) buildRulebookView() view {
	return s.buildDocumentsView(true, notice{"No rulebook", "Write the rules in a Markdown file, and name it in game.toml.", "[game]\nrulebook = \"rules.md\""})
}

// buildDocumentsView shows the pages of the PDFs that a build would write.
func (s *buildView) buildDocumentsView(rulebook bool, emptyNotice notice) (v view) {
	if !s.isValid {
		return view{Notice: &notice{Title: "Nothing to print yet", Text: "The pages show here once the errors are mended."}}
	}
	for _, d := range s.Documents() {
		if isRulebook(d) != rulebook {
			continue
		}
		summary := units.FormatCount(d.PageCount, "page")
		if d.Duplex == pdf.LongEdge || d.Duplex == pdf.ShortEdge {
			summary += " · two-sided"
		}
		v.Groups = append(v.Groups, group{d.Name, d.Name, summary})
		v.Tiles = append(v.Tiles, s.buildPageTiles(d)...)
	}
	if len(v.Tiles) == 0 {
		v.Notice = &emptyNotice
	} else if !rulebook {
		s.describeSheets(v.Tiles)
	}
	return v
}

func isRulebook(d pipeline.Document) bool { return strings.HasPrefix(d.Name, "rulebook") }

func (s *buildView) buildPageTiles(d pipeline.Document) []tile {
	tiles := make([]tile, d.PageCount)
	_ = parallel.RunJobs(s.ctx, d.PageCount, func() func(int) error { // it fails only when the server stops
		digester := fingerprint.NewDigester()
		return func(i int) error {
			page := d.Page(i)
			key := s.registerImage(s.computePageKey(digester, page), func(bool) *scene.Page { return addWhiteBackground(d.Page(i)) })
			tiles[i] = tile{
				caption: caption{Group: d.Name, ID: strconv.Itoa(i + 1), Name: fmt.Sprint("Page ", i+1)},
				Images:  []imageRef{{Key: key, Width: float32(page.Size.W), Height: float32(page.Size.H)}},
			}
			if isRulebook(d) {
				tiles[i].Lines = listTextLines(page)
			}
			return nil
		}
	})
	return tiles
}

func (s *buildView) computePageKey(digester *fingerprint.Digester, page scene.Page) string {
	return s.computeImageKey(digester.DigestFace(&scene.Piece{Geometry: scene.Geometry{Size: page.Size}}, &scene.Face{Nodes: page.Nodes}), "page")
}

func addWhiteBackground(page scene.Page) *scene.Page {
	page.Nodes = append([]scene.Node{scene.NewFilledShape(page.Size.Rect().Path(), scene.White)}, page.Nodes...)
	return &page
}

// describeSheets adds the names and regions of pieces to the page tiles, so a search finds and marks a piece.
func (s *buildView) describeSheets(pages []tile) {
	for _, sheet := range s.Plan.Sheets {
		front := &pages[sheet.FrontPage]
		back := front
		if sheet.IsTwoSided {
			back = &pages[sheet.BackPage]
		}
		var names []string
		for _, placement := range sheet.Placements {
			piece := placement.Piece
			names = append(names, piece.Name)
			text := piece.Name + " " + piece.Group + " " + piece.Component
			front.Pieces = append(front.Pieces, newRegion(text, placement.Transform.MapRect(placement.Window.Intersect(piece.Size.Rect())), sheet.Size))
			if piece.Back != nil && (sheet.IsTwoSided || sheet.IsFolded) {
				window := piece.Mirror().MapRect(placement.Window.Intersect(piece.Size.Rect()))
				back.Pieces = append(back.Pieces, newRegion(text, s.Plan.ComputeBackTransform(&sheet, placement).MapRect(window), sheet.Size))
			}
		}
		front.Fields = "pieces\t" + separatorReplacer.Replace(strings.Join(slices.Compact(names), ", "))
		if sheet.IsTwoSided {
			front.Badge, back.Badge, back.Fields = "fronts", "backs", front.Fields
		}
	}
}
