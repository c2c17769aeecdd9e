package scene

import "punchboard/internal/diag"

// Kind is the category of a piece.
type Kind string

// The kinds of piece.
const (
	Card    Kind = "card"
	Tile    Kind = "tile"
	Token   Kind = "token"
	Board   Kind = "board"
	Standee Kind = "standee"
	Die     Kind = "die"
	Box     Kind = "box"
	Model   Kind = "model"
)

// OutlineKind classifies a piece's outline, for sheet packing and export matching.
type OutlineKind string

// Each outline touches all four sides of the piece's bounding box.
const (
	Rectangle OutlineKind = "rect"
	FlatHex   OutlineKind = "hex"
	PointyHex OutlineKind = "pointy-hex"
	Circle    OutlineKind = "circle"
	Triangle  OutlineKind = "triangle" // apex up
	Custom    OutlineKind = "custom"
)

// A Piece is one flat printable part. Its origin is the top left corner of its outline's bounding box.
type Piece struct {
	Component string
	Group     string // the component's display name
	ID        string // unique in its component, ignoring case
	Name      string // plain text
	Kind      Kind
	Count     int
	Location  diag.Location // the source of its size
	Geometry
	Front *Face
	// Back is nil for a one-sided piece. It is drawn as seen after a flip about the vertical axis, so its outline mirrors the
	// front's. Pieces with the same back share one *Face.
	Back *Face
	// Panels are the visible sides of a piece that folds up, each upright and with a bleed of its own.
	Panels []Panel
}

// Geometry is where a piece is cut and folded, seen from the front.
type Geometry struct {
	Size        Size
	OutlineKind OutlineKind
	Outline     *Path   // the cut
	Radius      float64 // the corner radius of a rectangle; home sheets ignore it
	Bleed       float64 // the painted distance outside the cut, in millimetres
	Safe        float64 // the minimum distance of text from the cut, in millimetres
	Lines       []Line
	// SeamsX and SeamsY are the boundaries between a board's spaces, the preferred positions for page splits.
	SeamsX, SeamsY []float64
}

// A Line is a fold or a cut inside a piece.
type Line struct {
	Kind LineKind
	Path *Path
}

// LineKind distinguishes folds from slots.
type LineKind uint8

// A mountain fold leaves the printed front outside, and a valley fold inside.
const (
	MountainFold LineKind = iota
	ValleyFold
	Slot
)

// A Face holds the nodes of one side. They may extend beyond the bleed, so outputs clip them.
type Face struct {
	Nodes []Node
	// InputHash digests the source input of this face, if layout was asked to compute it. Unlike Nodes, it is independent of
	// Punchboard's version.
	InputHash [32]byte
	// CosmeticHash digests the input of the cosmetic layers, which InputHash omits. It is zero if there are none.
	CosmeticHash [32]byte
	// ShrunkTexts lists the texts that are set smaller than their font_size.
	ShrunkTexts []ShrunkText
}

// ComputeCacheKey returns a digest of all of the face's input, cosmetic or not.
func (f *Face) ComputeCacheKey() (key [32]byte) {
	for i := range key {
		key[i] = f.InputHash[i] ^ f.CosmeticHash[i]
	}
	return key
}

// A Panel is one visible side of a standee, die or box.
type Panel struct {
	Name string // "front" and "back"; a die's "1", "2", …; a box's "left", "right", "top" and "bottom" too
	Size Size
	// Outline is nil where the panel is its whole rectangle.
	Outline *Path
	Face    *Face
}

// A Page is the unit that a writer renders: a sheet, a book page or one face.
type Page struct {
	Size      Size
	Trim      Rect // the finished size, if the page is cut down to it
	Nodes     []Node
	Bookmarks []Bookmark
	Links     []Link
}

// A Bookmark is an entry in a document's outline.
type Bookmark struct {
	Title string
	Level int // from 0
	Y     float64
}

// A Link maps Area to URL or, if that is empty, to position Y on page index Page.
type Link struct {
	Area Rect
	URL  string
	Page int // from 0
	Y    float64
}

// Ref identifies the piece in diagnostics.
func (p *Piece) Ref() diag.PieceRef { return diag.PieceRef{Component: p.Component, ID: p.ID} }

// ToPage centres the face, whose trim size is size, on a page with margin on every side.
func (f *Face) ToPage(size Size, margin float64) Page {
	return Page{
		Size:  Size{size.W + 2*margin, size.H + 2*margin},
		Trim:  Rect{margin, margin, size.W, size.H},
		Nodes: []Node{NewTransformGroup(Translate(margin, margin), f.Nodes...)},
	}
}

// Mirror maps the piece's geometry from its front to its back.
func (g *Geometry) Mirror() Matrix { return Matrix{A: -1, D: 1, E: g.Size.W} }

// DieLine is the outline as a machine cuts it, with a rectangle's corners rounded.
func (g *Geometry) DieLine() *Path {
	if g.OutlineKind == Rectangle && g.Radius > 0 {
		return RoundedRect(g.Size.Rect(), g.Radius)
	}
	return g.Outline
}
