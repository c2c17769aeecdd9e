package spreadsheet

import (
	"math"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// maxSampleRows is the number of rows used for separator and header detection.
const maxSampleRows = 200

// chooseSeparator returns a scanner with the separator from a sep= line, or else the one with the highest uniformity score.
func chooseSeparator(source *diag.Source, options HeaderOptions) scanner {
	first, _, _ := strings.Cut(source.Text, "\n")
	if declaredSeparator, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && declaredSeparator != "" && declaredSeparator[0] < 0x80 {
		return scanner{source: source, separator: declaredSeparator[0], offset: len(first) + 1}
	}
	best, bestScore := scanner{source: source, separator: '\n'}, 0
	// Ties go to the rarer character, because text and numbers often contain commas.
	for _, separator := range []byte{'\t', ';', ',', '|'} {
		candidate := scanner{source: source, separator: separator}
		if score := scoreUniformity(candidate, options); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// scoreUniformity scores how consistently s.separator splits the first rows. It returns 0 if no row is split.
func scoreUniformity(s scanner, options HeaderOptions) int {
	g := &grid{locator: textFile{s.source}}
	for !s.isAtEOF() && len(g.rows) < maxSampleRows {
		r, diagnostic := s.scanRow(g)
		if diagnostic != nil && len(s.cells) == limits.MaxColumns {
			return math.MaxInt // select it, so that the column limit error is reported
		} else if diagnostic != nil || g.addRow(r) != nil {
			break
		} else if s.isAtEOF() && len(g.rows) == 0 {
			return 1 // nothing but separators
		}
	}
	if options.isSet() {
		return options.scoreSeparator(g.rows)
	}
	start := slices.IndexFunc(g.rows, func(r row) bool { return len(r.cells) > 1 })
	if start < 0 || start > maxTitleRows {
		return 0
	}
	start = max(start, g.findHeaderRow())
	header, matchingRowCount := g.rows[start], 0
	for _, r := range g.rows[start:] {
		if len(r.cells) == len(header.cells) {
			matchingRowCount++
		}
	}
	if len(header.cells) < 2 {
		return 0
	}
	if len(g.rows[0].cells) == 1 {
		// The first row is either a title or the header of a single column of sentences.
		hasKnownHeader, bodyRowCount := hasKnownHeaders(&g.rows[0]), len(g.rows)-start
		hasLeadingSpace := s.source.Text[max(0, header.cells[1].offset-1)] == ' '
		if s.separator != '\t' && hasLeadingSpace && (hasKnownHeader || matchingRowCount < bodyRowCount) || !hasKnownHeaders(&header) && (bodyRowCount < 2 || matchingRowCount*2 <= bodyRowCount) {
			return 0
		}
	}
	score := 1 + matchingRowCount
	if hasKnownHeaders(&header) {
		score += maxSampleRows
	}
	return score
}
