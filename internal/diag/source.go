package diag

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Source is the full text of a file. It implements TextLocation.
type Source struct {
	Name string
	Text string

	// The index keeps the cost of resolving one diagnostic per row from being quadratic, even on a single line.
	indexOnce  sync.Once
	lineStarts []int32
	runeCounts []int32 // the number of runes before each block
}

const blockBytes = 256

// Position returns the position of the whole file.
func (s *Source) Position() Position { return Position{File: s.Name} }

// PositionAt returns the range of the word, or else the character, that starts at a byte offset.
func (s *Source) PositionAt(offset int) Position {
	const maxWordBytes = 100
	offset = max(0, min(offset, len(s.Text)))
	length := 0
	for index, r := range s.Text[offset:] {
		isWordRune := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		if index >= maxWordBytes || r == '\r' || r == '\n' || index > 0 && !isWordRune {
			break
		}
		if length = index + utf8.RuneLen(r); !isWordRune {
			break
		}
	}
	return s.ResolveRange(offset, offset+length)
}

// ResolveRange returns the lines and columns of the bytes from start up to end.
func (s *Source) ResolveRange(start, end int) Position {
	position, endPosition := s.resolveOffset(start), s.resolveOffset(max(start, end))
	position.EndLine, position.EndColumn = endPosition.Line, endPosition.Column
	return position
}

func (s *Source) resolveOffset(offset int) Position {
	s.indexOnce.Do(s.buildIndex)
	offset = max(0, min(offset, len(s.Text)))
	line, _ := slices.BinarySearch(s.lineStarts, int32(offset+1))
	start, end := int(s.lineStarts[line-1]), int(s.lineStarts[line])-1
	return Position{
		File:   s.Name,
		Line:   line,
		Column: s.countRunesBefore(offset) - s.countRunesBefore(start) + 1,
		Source: strings.TrimSuffix(s.Text[start:end], "\r"),
	}
}

func (s *Source) buildIndex() {
	s.lineStarts = make([]int32, 1, strings.Count(s.Text, "\n")+2)
	for i := range len(s.Text) {
		if s.Text[i] == '\n' {
			s.lineStarts = append(s.lineStarts, int32(i+1))
		}
	}
	s.lineStarts = append(s.lineStarts, int32(len(s.Text)+1))
	s.runeCounts = make([]int32, len(s.Text)/blockBytes+1)
	for block := 1; block < len(s.runeCounts); block++ {
		s.runeCounts[block] = s.runeCounts[block-1] + int32(countRunes(s.Text[(block-1)*blockBytes:block*blockBytes]))
	}
}

func (s *Source) countRunesBefore(offset int) int {
	block := offset / blockBytes
	return int(s.runeCounts[block]) + countRunes(s.Text[block*blockBytes:offset])
}

// countRunes counts leading bytes, because a block boundary may split a rune.
func countRunes(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
