package pdf

import "punchboard/internal/scene"

// NewDocument returns a Document of precomputed pages.
func NewDocument(title string, pages ...scene.Page) Document {
	return Document{Title: title, PageCount: len(pages), Page: func(i int) scene.Page { return pages[i] }}
}
