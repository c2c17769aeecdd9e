package pdf

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"punchboard/internal/parallel"
	"punchboard/internal/scene"
)

// fixedDate replaces the current time, to keep the output deterministic.
var fixedDate = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// writeSkeleton returns fpdf's output for d, with blank pages.
func writeSkeleton(ctx context.Context, d Document) ([]byte, error) {
	pages, frame := make([]scene.Page, d.PageCount), d.PageMetadata
	if frame == nil {
		frame = d.Page
	}
	err := parallel.RunJobs(ctx, d.PageCount, func() func(int) error {
		return func(i int) error {
			pages[i] = frame(i)
			pages[i].Nodes = nil
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	paper := func(p scene.Page) fpdf.SizeType { return fpdf.SizeType{Wd: p.Size.W, Ht: p.Size.H} }
	f := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: paper(pages[0])})
	f.SetCompression(false)
	setMetadata(f, d)
	lastHeight, maxLevel := pages[len(pages)-1].Size.H, 0
	for _, page := range pages {
		f.AddPageFormat("P", paper(page))
		for _, bookmark := range page.Bookmarks {
			level := max(0, min(bookmark.Level, maxLevel)) // an outline can't skip a level
			maxLevel = level + 1
			// fpdf measures every bookmark against the last page's height.
			f.Bookmark(encodeTextString(bookmark.Title), level, bookmark.Y+lastHeight-page.Size.H)
		}
		if d.Press == nil {
			addLinks(f, page.Links, d.PageCount)
		}
	}
	var out bytes.Buffer
	err = f.Output(&out)
	return out.Bytes(), err
}

// setMetadata passes UTF-16 text to fpdf, whose encoder corrupts characters above U+FFFF.
func setMetadata(f *fpdf.Fpdf, d Document) {
	f.SetProducer("Punchboard", false)
	f.SetCreationDate(fixedDate)
	f.SetModificationDate(fixedDate)
	if d.Title != "" {
		f.SetTitle(encodeTextString(d.Title), false)
	} else if d.Press != nil {
		f.SetTitle("Untitled", false) // PDF/X demands a title
	}
	if d.Author != "" {
		f.SetAuthor(encodeTextString(d.Author), false)
	}
}

func addLinks(f *fpdf.Fpdf, links []scene.Link, pages int) {
	for _, link := range links {
		a := link.Area
		if link.URL != "" {
			f.LinkString(a.X, a.Y, a.W, a.H, escapeURL(link.URL))
		} else if link.Page >= 0 && link.Page < pages {
			target := f.AddLink()
			f.SetLink(target, link.Y, link.Page+1)
			f.Link(a.X, a.Y, a.W, a.H, target)
		}
	}
}

// escapeURL percent-encodes spaces, control characters and non-ASCII bytes.
func escapeURL(url string) string {
	var out strings.Builder
	for _, b := range []byte(url) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}
