package server

import (
	"slices"

	"punchboard/app/history/diff"
	"punchboard/components/report"
	"punchboard/internal/diag"
)

// viewBuilders maps tab names to the functions that build their views on demand.
var viewBuilders = map[string]func(*buildView) view{
	"pieces":   (*buildView).buildPiecesView,
	"sheets":   (*buildView).buildSheetsView,
	"rulebook": (*buildView).buildRulebookView,
	"changes":  (*buildView).buildChangesView,
	"numbers":  (*buildView).buildNumbersView,
	"design":   (*buildView).buildDesignView,
	"source":   (*buildView).buildSourceView,
	"icons":    (*buildView).buildIconsView,
}

// A view is the content of one tab.
type view struct {
	Notice          *notice               `json:"notice,omitempty"`
	ViewDiagnostics []diag.Record         `json:"viewDiagnostics,omitempty"` // specific to this view
	Groups          []group               `json:"groups"`
	Tiles           []tile                `json:"tiles"`
	Notes           []diff.Section        `json:"notes,omitempty"`
	Box             *report.GameStats     `json:"box,omitempty"`
	Odds            []report.Distribution `json:"odds,omitempty"`
	Names           []gameName            `json:"names,omitempty"`
}

// A notice is a view's header, or the reason that it is empty.
type notice struct {
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`
	Code  string `json:"code,omitempty"` // a command or TOML snippet
}

// A group is the tiles under one heading.
type group struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary,omitempty"`
}

// A tile is the images and caption of a piece, sheet or change.
type tile struct {
	caption
	Images []imageRef `json:"images"`
	Pieces []region   `json:"pieces,omitempty"` // on a sheet
	Lines  []region   `json:"lines,omitempty"`  // of a rulebook page
}

type caption struct {
	Group  string `json:"group"`
	ID     string `json:"id"`
	Name   string `json:"name"`
	Badge  string `json:"badge,omitempty"`
	Note   string `json:"note,omitempty"`
	Fields string `json:"fields,omitempty"` // one line per field: name, tab, value
}

type imageRef struct {
	Key    string  `json:"key"`
	Label  string  `json:"label,omitempty"`
	Width  float32 `json:"width"` // in millimetres
	Height float32 `json:"height"`
}

// countCommonEnds returns the lengths of the common prefix and suffix of a and b.
func countCommonEnds(a, b []tile) (first, last int) {
	same := func(a, b tile) bool {
		return a.caption == b.caption && slices.Equal(a.Images, b.Images) && slices.Equal(a.Pieces, b.Pieces) && slices.Equal(a.Lines, b.Lines)
	}
	maxCount := min(len(a), len(b))
	for first < maxCount && same(a[first], b[first]) {
		first++
	}
	for first+last < maxCount && same(a[len(a)-1-last], b[len(b)-1-last]) {
		last++
	}
	return first, last
}

func (s *buildView) buildNumbersView() view {
	diagnostics, box := &diag.List{}, report.ComputeStats(s.Game)
	box.ShrunkTexts = report.ListShrunkTexts(s.Pieces)
	odds := report.ComputeOdds(s.Game, diagnostics)
	return view{Box: &box, Odds: odds, ViewDiagnostics: toSortedRecords(diagnostics)}
}
