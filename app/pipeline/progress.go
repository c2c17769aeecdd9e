package pipeline

import (
	"sync/atomic"

	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
)

// Progress receives the number of completed pages and files. It is called concurrently, and may be nil.
type Progress func(completedCount, total int)

type ProgressCounter struct {
	Progress       Progress
	completedCount atomic.Int64
	Total          int
}

func (c *ProgressCounter) Increment() {
	if c.Progress != nil {
		c.Progress(int(c.completedCount.Add(1)), c.Total)
	}
}

// trackPages returns document with a Page function that increments the counter.
func (c *ProgressCounter) trackPages(document pdf.Document) pdf.Document {
	getPage := document.Page
	if document.PageMetadata == nil {
		document.PageMetadata = getPage
	}
	document.Page = func(i int) scene.Page {
		c.Increment()
		return getPage(i)
	}
	return document
}
