// Package book typesets a rulebook: it converts a Document's blocks to line boxes, paginates them into columns, and imposes the
// pages as a booklet. Package manuscript builds the Document from Markdown and game data.
package book

import (
	"slices"
	"strings"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout"
	"punchboard/layout/text"
)

// A Document is an immutable, page-size-independent rulebook with all expressions evaluated.
type Document struct {
	Theme    Theme
	Title    Title
	Blocks   []Block
	Footer   Text
	Fonts    *fonts.Library
	Location diag.Location
}

// A Theme holds the style settings of [rulebook]. A zero field selects its default.
type Theme struct {
	Font, HeadingFont   *fonts.Family
	FontSize            float64 // millimetres
	Color, Accent, Fill scene.Color
	Columns             int
	Margin              units.Length // a percentage is relative to the page width
	Size                scene.Size   // page size of the unfolded format
	TOC                 *bool
	IsJustified         bool
	Hyphenator          text.Hyphenator // nil for no hyphenation
	InkSaver            bool
	IsRightToLeft       bool
}

// A Title is the content of the title block.
type Title struct {
	Name, Subtitle Text
	Facts          []Text
	SampleImages   []*Image // piece images drawn as a fan beside Name
	// Banner replaces the title block, and Cover draws a full page. Either may be nil.
	Banner, Cover func(page scene.Size, bleed float64) *Image
}

// A Span is text in one style, or a line-height inline image whose name is in Text.
type Span struct {
	Text                              string
	Inline                            *text.Inline
	Bold, Italic, Strikethrough, Code bool
	StartsEscaped                     bool // its first character can't start a tag
	Style                             layout.InlineStyle
	Link                              *Link
	Location                          diag.Location
}

// A Link targets Heading or, if that is nil, URL.
type Link struct {
	Heading *Heading
	URL     string
}

// Text is a sequence of spans that wraps as one paragraph.
type Text []Span

// NewPlainText returns content as one unstyled span, or nil if it is empty.
func NewPlainText(content string, location diag.Location) Text {
	if content == "" {
		return nil
	}
	return Text{{Text: content, Location: location}}
}

// ApplyBold returns a copy of t with Bold set on every span.
func ApplyBold(t Text) Text {
	t = slices.Clone(t)
	for i := range t {
		t[i].Bold = true
	}
	return t
}

// String returns the unstyled text, with each inline image as :name:.
func (t Text) String() string {
	var out strings.Builder
	for _, span := range t {
		if span.Inline == nil {
			out.WriteString(span.Text)
		} else {
			out.WriteString(":" + span.Text + ":")
		}
	}
	return out.String()
}

// PlainText returns the text with whitespace collapsed and inline images removed.
func (t Text) PlainText() string {
	var out strings.Builder
	for _, span := range t {
		if span.Inline == nil {
			out.WriteString(span.Text)
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// An Image is an indivisible graphic. Size is its default maximum size in millimetres.
type Image struct {
	Name string
	Size scene.Size
	Draw func(box scene.Rect) scene.Node
}

// A Block is one of the pointer types below.
type Block interface {
	typeset(c *composer, m columnBounds)
}

// A Heading has Level 1 for a part, 2 for a section, and up to 6.
type Heading struct {
	Level int
	Text  Text
}

// A Paragraph is a block of wrapped text.
type Paragraph struct {
	Text Text
	Role ParagraphRole
}

// ParagraphRole selects a paragraph's text style.
type ParagraphRole uint8

// Lead is the introductory paragraph, and Verbatim is a code block.
const (
	Body ParagraphRole = iota
	Lead
	SmallPrint
	Definition // a glossary entry, with a hanging indent
	Verbatim
)

// A List has bullets, or numbers from Start.
type List struct {
	Numbered bool
	Start    int
	Items    [][]Block
}

// A CallOut is a tinted box for an example or a tip. Plain omits the accent border.
type CallOut struct {
	Blocks []Block
	Plain  bool
}

// A Frame holds the fields common to tables, figures, galleries and charts.
type Frame struct {
	Caption  Text
	Width    units.Length // zero for intrinsic width; a percentage is of the column, or of the text area if Wide
	Wide     bool
	Location diag.Location
}

// A Table has len(Alignments) cells in each row. Header may be nil.
type Table struct {
	Frame
	Alignments []text.Align
	Header     []Cell
	Rows       [][]Cell
}

// A Cell holds text, a thumbnail, or a bar whose length is a fraction of the column width.
type Cell struct {
	Text  Text
	Image *Image
	Bar   float64
}

// A Figure is a single image. If Fill is set, its intrinsic size never makes it span columns.
type Figure struct {
	Frame
	Image *Image
	Fill  bool
}

// A Gallery is a grid of labelled images at a common scale or, if Inventory is set, as thumbnails.
type Gallery struct {
	Frame
	Items     []GalleryItem
	Inventory bool
}

// A GalleryItem draws Images as a fan, with the first on top.
type GalleryItem struct {
	Images []*Image
	Label  Text
}

// A Chart is a bar chart.
type Chart struct {
	Frame
	Bars []Bar
}

// A Bar is one data point of a Chart. ValueLabel is Value formatted as text.
type Bar struct {
	Label, ValueLabel Text
	Value             float64
}

// A Rule is a line across the column.
type Rule struct{}

// A Break ends the column, or the page.
type Break struct{ Page bool }

// A TOC lists the headings with their pages.
type TOC struct{}
