package pipeline

import (
	"sync"

	"punchboard/components"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/layout/book"
	"punchboard/layout/book/manuscript"
)

// Rules holds a build's rulebook. All fields are nil if the game has none.
type Rules struct {
	// Rulebook can be laid out again for any page size, and provides its text by heading.
	Rulebook *book.Document
	// RulebookPages are those of rulebook.pdf, and BookletPages those of the booklet, in reading order.
	RulebookPages, BookletPages []scene.Page
}

// layOutRulebook parses and typesets the rulebook. It runs even if nothing is written, so that every command reports the same
// diagnostics.
func (k *Result) layOutRulebook(pieces []*scene.Piece, evaluator *components.Evaluator) {
	paper := k.Settings.Sheet.Paper
	k.Rulebook = manuscript.Read(k.Engine, pieces, manuscript.Options{Paper: paper, InkSaver: k.Settings.InkSaver}, evaluator)
	if k.Rulebook == nil {
		return
	}
	var waitGroup sync.WaitGroup
	waitGroup.Go(func() { k.BookletPages = k.Rulebook.LayoutPages(book.NewBookletFormat(paper), k.Diagnostics) })
	k.RulebookPages = k.Rulebook.LayoutPages(book.Format{Size: k.Rulebook.Theme.Size}, k.Diagnostics)
	waitGroup.Wait()
}

func (k *Result) listRulebookDocuments() []Document {
	if len(k.RulebookPages) == 0 || len(k.Only) > 0 || !k.Settings.HasFormat(PDF) {
		return nil
	}
	title := k.Rulebook.Title.Name.PlainText()
	rulebook, booklet := k.newDocument("rulebook.pdf", title, k.RulebookPages...), k.newDocument("rulebook-booklet.pdf", title, k.Rulebook.ImposeBooklet(k.BookletPages)...)
	rulebook.Duplex, booklet.Duplex = pdf.Simplex, pdf.ShortEdge
	return []Document{rulebook, booklet}
}
