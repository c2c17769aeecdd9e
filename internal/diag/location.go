// Package diag defines diagnostics: errors and warnings about a game, with their source locations.
package diag

import "fmt"

// Position is a resolved location in one of the game's files.
type Position struct {
	File   string // relative to the game directory, with forward slashes
	Line   int    // from 1, or 0 for the whole file; a workbook's row
	Column int    // in characters from 1, or 0 for the whole line
	Cell   string // in a workbook: "Cards!B7"
	Source string // the source line, or a workbook cell's text

	EndLine, EndColumn int // just past the source range; 0 where Column is 0
}

// A Location identifies a value's source. It is resolved to a Position only when a diagnostic is reported.
type Location interface {
	Position() Position
}

// A TextLocation can also resolve offsets inside its value.
type TextLocation interface {
	Location
	// PositionAt returns the source position of the byte at offset in the decoded text.
	PositionAt(offset int) Position
}

// Position implements Location.
func (p Position) Position() Position { return p }

func (p Position) String() string {
	switch {
	case p.Cell != "":
		return p.File + ":" + p.Cell
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// NewFileLocation returns the location of the whole file name.
func NewFileLocation(name string) Location { return Position{File: name} }

// OffsetLocation returns the location of the byte at offset if location is a TextLocation, and location otherwise.
func OffsetLocation(location Location, offset int) Location {
	if text, ok := location.(TextLocation); ok {
		return offsetLocation{text, offset}
	}
	return location
}

type offsetLocation struct {
	text   TextLocation
	offset int
}

func (w offsetLocation) Position() Position             { return w.text.PositionAt(w.offset) }
func (w offsetLocation) PositionAt(offset int) Position { return w.text.PositionAt(w.offset + offset) }
