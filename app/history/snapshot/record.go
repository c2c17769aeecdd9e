// Package snapshot defines the print record, and reads and writes its file.
package snapshot

import (
	"encoding/hex"
	"strings"

	"punchboard/app/history/fingerprint"
)

// Format is the file format version. A release that adds a key increments it, and still reads all earlier versions.
const Format = 2

// A Record is a snapshot of a game.
type Record struct {
	About      string  `json:"about"`
	Format     int     `json:"format"`
	Game       string  `json:"game"`
	Version    string  `json:"version,omitempty"`
	Variant    string  `json:"variant,omitempty"`
	Values     Fields  `json:"values,omitempty"`
	Components []Group `json:"components"`
	Tables     []Group `json:"tables,omitempty"` // the game's tables, and each board's spaces
	Odds       []Odds  `json:"odds,omitempty"`
	Rules      []Rule  `json:"rules,omitempty"`
}

// Fields maps names to non-blank texts. In a stored record, a private name and its text are digests.
type Fields map[string]string

// A Group is a component or a table.
type Group struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	Items []Item `json:"items"`
}

// An Item is a piece or, if Front is nil, a table row.
type Item struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Count  int    `json:"count"`
	Fields Fields `json:"fields,omitempty"`
	Front  *Face  `json:"front,omitempty"`
	Back   *Face  `json:"back,omitempty"`
	Grid   *Grid  `json:"grid,omitempty"` // set only for boards
}

// A Face holds the fingerprints of one side of a piece.
type Face struct {
	Look   string `json:"look"`             // hash of the rendered scene, which may differ between releases
	Recipe string `json:"recipe,omitempty"` // hash of the inputs, which may change without affecting the scene

	// Layout and Pixels are set only for a face with a bitmap, from format 2.
	Layout string `json:"layout,omitempty"` // like Look, but of each bitmap's size only
	Pixels string `json:"pixels,omitempty"` // like Look, but of each bitmap's decoded pixels, not of its file
}

// FormatFingerprint returns the first 8 bytes of digest in hexadecimal.
func FormatFingerprint(digest fingerprint.Digest) string { return hex.EncodeToString(digest[:8]) }

// IsEquivalent reports whether the faces have an equal Look or an equal Recipe. A nil face is the blank side of a one-sided
// piece.
func (f *Face) IsEquivalent(other *Face) bool {
	if f == nil || other == nil {
		return f == other
	}
	return f.Look == other.Look || f.Recipe != "" && f.Recipe == other.Recipe
}

// A Grid has a checksum for each cell of a board.
type Grid struct {
	Cut   string    `json:"cut"`
	Xs    []float64 `json:"x"`
	Ys    []float64 `json:"y"`
	Front []string  `json:"front"` // one string of space-separated checksums per row
	Back  []string  `json:"back,omitempty"`
}

// Odds holds one roll or draw: the probability of each outcome, or one figure.
type Odds struct {
	Title    string    `json:"title"`
	Figure   string    `json:"figure,omitempty"`
	Mean     string    `json:"mean,omitempty"`
	Outcomes []Outcome `json:"outcomes,omitempty"`
}

// An Outcome is a result with its probability, from 0 to 1.
type Outcome struct {
	Result string  `json:"result"`
	Chance float64 `json:"chance"`
}

// A Rule is the text under one heading of the rulebook.
type Rule struct {
	Heading string   `json:"heading"`
	Text    []string `json:"text"` // one element per paragraph
}

// SplitParagraphs splits text at line breaks and collapses whitespace.
func SplitParagraphs(text string) []string {
	paragraphs := []string{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			paragraphs = append(paragraphs, strings.Join(words, " "))
		}
	}
	return paragraphs
}
