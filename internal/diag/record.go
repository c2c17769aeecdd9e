package diag

import (
	"encoding/json"
	"io"
)

// Record is the JSON form of a Diagnostic.
type Record struct {
	Severity  string   `json:"severity"`
	Code      Code     `json:"code"`
	File      string   `json:"file,omitempty"`
	Line      int      `json:"line,omitempty"`
	Column    int      `json:"column,omitempty"`
	EndLine   int      `json:"end_line,omitempty"`
	EndColumn int      `json:"end_column,omitempty"`
	Cell      string   `json:"cell,omitempty"`
	Message   string   `json:"message"`
	Hint      string   `json:"hint,omitempty"`
	Source    string   `json:"source,omitempty"`
	Pieces    []string `json:"pieces,omitempty"`
}

// ToRecord resolves the diagnostic's location, and prefixes its file with dir.
func (d *Diagnostic) ToRecord(dir string) Record {
	position := d.Position()
	r := Record{Severity: d.Severity.String(), Code: d.Code, Line: position.Line, Column: position.Column, Cell: position.Cell,
		EndLine: position.EndLine, EndColumn: position.EndColumn, Message: d.Message, Hint: d.Hint, Source: position.Source}
	if position.File != "" {
		r.File = joinPath(dir, position.File)
	}
	for _, piece := range d.Pieces {
		r.Pieces = append(r.Pieces, piece.String())
	}
	return r
}

// WriteJSON writes records as one JSON array.
func WriteJSON(w io.Writer, records []Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(append([]Record{}, records...))
}
