// Package text shapes paragraphs and breaks them into lines.
//
// Words are shaped once at a size of one em and cached, so layout at another size or width only sums advances.
package text

import (
	"math"
	"sort"

	"punchboard/fonts"
	buildcache "punchboard/internal/cache"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A Run is text in one style, or one inline image.
type Run struct {
	Text         string
	Family       *fonts.Family // nil for the default
	Bold, Italic bool
	Color        scene.Color
	Inline       *Inline // replaces Text if set
	Style        *Style  // nil for plain text
}

// An Inline is an image one em high, centred on the capitals.
type Inline struct {
	Aspect float64 // width over height
	Draw   func(box scene.Rect, c scene.Color) scene.Node
}

// Align is the horizontal alignment of lines.
type Align uint8

// Start and End depend on the paragraph's text direction.
const (
	Start Align = iota
	Center
	End
	Justify
	Left
	Right
)

// A Paragraph is a sequence of runs that wrap together. A newline character forces a line break and adds
// ParagraphGap; U+2028 only forces the break.
type Paragraph struct {
	Runs       []Run
	Size       float64 // font size in millimetres
	LineHeight float64 // multiple of Size; 0 means 1.2
	Tracking   float64 // ems between letters
	Align      Align

	ParagraphGap    float64    // ems
	HangingIndent   float64    // ems, of each line after a paragraph's first
	IsRightToLeft   bool       // a line is right-to-left unless all its letters are left-to-right
	HasLists        bool       // a line that starts with a list marker has a hanging indent
	OptimizesBreaks bool       // implied by Justify and by Hyphenator
	Hyphenator      Hyphenator // nil for no hyphenation
	Exclusion       *Exclusion // nil for a rectangular box
}

// A Hyphenator finds the byte offsets at which the words in a token may be hyphenated. It must be comparable.
type Hyphenator interface {
	FindHyphens(token string) []int
}

// An Exclusion is the part of a box that text flows around.
type Exclusion struct {
	// MeasureInsets returns the excluded widths at both sides, between two distances from the box's top.
	MeasureInsets func(top, bottom float64) (left, right float64)
	// VerticalAlign is the fraction of the free height above the text. The Block includes that space, and is as high as the box.
	VerticalAlign float64
}

func (p *Paragraph) computeLineHeight(size float64) float64 {
	if p.LineHeight == 0 {
		return 1.2 * size
	}
	return p.LineHeight * size
}

// A Typesetter lays out paragraphs and caches shaped words. It is not safe for concurrent use.
type Typesetter struct {
	library *fonts.Library
	shaper  shaper
	breaker lineBreaker

	// State of the current paragraph.
	paragraph shapedParagraph
	rows      []row
	height    float64 // of rows, in millimetres
	order     []int
	sources   []byte

	keyBuilder buildcache.KeyBuilder
	storage    blockStorage // of FitParagraphCached
}

// NewTypesetter returns a Typesetter for the fonts in l.
func NewTypesetter(l *fonts.Library) *Typesetter { return &Typesetter{library: l} }

// LayoutParagraph wraps p to width. If width is infinite, lines are aligned within the widest. A word wider than width overflows
// unbroken and sets Block.TooWide.
func (s *Typesetter) LayoutParagraph(p Paragraph, width float64) *Block {
	s.shapeParagraph(&p)
	return s.buildBlock(&blockStorage{}, &p, p.Size, scene.Size{W: width, H: math.Inf(1)})
}

// FitParagraph lays out p at the largest size that fits box, decreasing from p.Size in quarter points. If minSize does not fit,
// it uses minSize and returns false.
//
// A single line also fits if only its ink bounds do; its height is then box.H.
func (s *Typesetter) FitParagraph(p Paragraph, box scene.Size, minSize float64) (b *Block, fits bool) {
	return s.fitParagraph(&blockStorage{}, p, box, minSize)
}

func (s *Typesetter) fitParagraph(storage *blockStorage, p Paragraph, box scene.Size, minSize float64) (b *Block, fits bool) {
	const step, maxSteps = units.Point / 4, 1 << 24
	s.shapeParagraph(&p)
	if s.fitsBox(&p, p.Size, box) {
		return s.buildBlock(storage, &p, p.Size, box), true
	}
	minSize = min(minSize, p.Size)
	sizeAt := func(steps int) float64 { return max(minSize, p.Size-float64(steps)*step) }
	last := int(min(math.Ceil((p.Size-minSize)/step), maxSteps))
	steps := sort.Search(last+1, func(steps int) bool { return s.fitsBox(&p, sizeAt(steps), box) })
	if steps > last {
		return s.buildBlock(storage, &p, minSize, scene.Size{W: box.W, H: math.Inf(1)}), false
	}
	return s.buildBlock(storage, &p, sizeAt(steps), box), true
}

// toleranceMM absorbs rounding errors, so that text fits a box measured from it.
const toleranceMM = 1e-6

func (s *Typesetter) fitsBox(p *Paragraph, size float64, box scene.Size) bool {
	if tooWide := s.wrapRows(p, size, box); tooWide {
		return false
	}
	if s.height <= box.H+toleranceMM {
		return true
	}
	return len(s.rows) == 1 && s.rows[0].top == 0 && s.paragraph.measureInkExtent(s.rows[0]).getHeight()*size <= box.H+toleranceMM
}

// MeasureWidths returns the min-content and max-content widths of p.
func (s *Typesetter) MeasureWidths(p Paragraph) (minWidth, maxWidth float64) {
	s.shapeParagraph(&p)
	measureMaxWidth := func(limit float64) (width float64) {
		s.wrapRows(&p, p.Size, scene.Size{W: limit, H: math.Inf(1)})
		for _, r := range s.rows {
			width = max(width, r.width*p.Size+r.startInset)
		}
		return width
	}
	return measureMaxWidth(0), measureMaxWidth(math.Inf(1))
}
