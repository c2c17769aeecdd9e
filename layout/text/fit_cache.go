package text

import (
	"slices"
	"strings"

	"punchboard/fonts"
	buildcache "punchboard/internal/cache"
	"punchboard/internal/scene"
)

// A FitCache holds results of FitParagraph between builds. Its entries refer to fonts, styles and inline images only by the
// index of their run, so they retain nothing of the build that stored them. The zero value is ready to use.
type FitCache struct {
	buildcache.Recent[buildcache.ContentKey, *fittedBlock]
}

type fittedBlock struct {
	block    Block // without Lines
	fits     bool
	faceRuns []int32 // the indexes of the runs whose faces shaping loaded
}

// FitParagraphCached is FitParagraph through c, which may be nil. The Block may have no Lines, and is valid only until
// the next call. Its nodes stay valid.
func (s *Typesetter) FitParagraphCached(c *FitCache, p Paragraph, box scene.Size, minSize float64) (b *Block, fits bool) {
	if c == nil || p.Hyphenator != nil || p.Exclusion != nil {
		return s.fitParagraph(&s.storage, p, box, minSize)
	}
	key := s.computeFitKey(&p, box, minSize)
	if fitted, found := c.Load(key); found {
		return s.bindBlock(fitted, p.Runs), fitted.fits
	}
	b, fits = s.fitParagraph(&s.storage, p, box, minSize)
	if faceRuns, isSelfContained := s.listFaceRuns(); isSelfContained {
		fitted := &fittedBlock{*b, fits, faceRuns}
		fitted.block.Lines, fitted.block.spans = nil, slices.Clone(b.spans)
		for i := range fitted.block.spans {
			sp := &fitted.block.spans[i]
			sp.text.Font, sp.inline, sp.style = nil, nil, nil
		}
		c.Store(key, fitted)
	}
	return b, fits
}

func (s *Typesetter) computeFitKey(p *Paragraph, box scene.Size, minSize float64) buildcache.ContentKey {
	key := &s.keyBuilder
	key.WriteNumbers(box.W, box.H, minSize, p.Size, p.LineHeight, p.Tracking, float64(p.Align), p.ParagraphGap, p.HangingIndent)
	key.WriteFlags(p.IsRightToLeft, p.HasLists, p.OptimizesBreaks)
	for i := range p.Runs {
		run := &p.Runs[i]
		key.WriteText(run.Text)
		key.WriteFlags(run.Bold, run.Italic, run.Inline != nil, run.Style != nil)
		key.WriteBytes(run.Color.R, run.Color.G, run.Color.B, run.Color.A)
		key.WriteKey(s.getRunFamily(run).GetShapingKey())
		if run.Inline != nil {
			key.WriteNumbers(run.Inline.Aspect)
		}
		if style := run.Style; style != nil {
			// Runs share a span only if they share the pointer. Strokes are drawn from the bound style, so they are no input.
			firstUse := slices.IndexFunc(p.Runs, func(other Run) bool { return other.Style == style })
			key.WriteNumbers(float64(firstUse), style.Scale, style.ExtraTracking, float64(style.Script))
			key.WriteText(style.Features)
			key.WriteFlags(style.SmallCaps)
		}
	}
	return key.TakeKey()
}

// listFaceRuns returns the indexes of the runs whose faces the current paragraph loaded. isSelfContained is false if shaping
// also searched the fallback fonts.
func (s *Typesetter) listFaceRuns() (runIndexes []int32, isSelfContained bool) {
	f := &s.paragraph
	if f.text == "" || len(f.missing) > 0 || strings.ContainsFunc(f.text, func(r rune) bool { return temperatureUnits[r] != 0 }) {
		return nil, false
	}
	runIndexes = append(runIndexes, int32(f.findPrimaryRun()))
	var face *fonts.Face
	for i := range f.items {
		it := &f.items[i]
		if it.shaped == nil {
			continue
		}
		if face == nil || it.run != runIndexes[len(runIndexes)-1] {
			runIndexes, face = append(runIndexes, it.run), s.getRunFace(&f.runs[it.run])
		}
		if it.shaped.font.face != face || it.hyphen != nil {
			return nil, false
		}
	}
	return slices.Compact(runIndexes), true
}

// bindBlock returns fitted's block with the fonts, styles and inline images of runs.
func (s *Typesetter) bindBlock(fitted *fittedBlock, runs []Run) *Block {
	for _, index := range fitted.faceRuns {
		s.getRunFace(&runs[index]) // credits the font, and warns of a missing style
	}
	b := &s.storage.block
	spans := append(b.spans[:0], fitted.block.spans...)
	*b = fitted.block
	b.spans = spans
	for i := range b.spans {
		sp := &b.spans[i]
		if run := &runs[sp.run]; run.Inline != nil {
			sp.inline = run.Inline
		} else {
			sp.text.Font, sp.style = s.getRunFace(run).Font(), run.Style
		}
	}
	return b
}
