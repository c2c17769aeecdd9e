package markup

import (
	"sort"
	"strings"

	"punchboard/internal/diag"
)

// iconMask stands for an icon in the concatenated text of spans.
const iconMask = "\ufffc"

// A splitter rewrites spans by offsets into their concatenated text, so that a match may cross span boundaries.
type splitter struct {
	spans  []Span
	text   string // literal spans are masked
	ends   []int  // end offset of each span in text
	offset int    // the text before it is already copied or skipped
	result []Span
}

func newSplitter(spans []Span) *splitter {
	s := &splitter{spans: spans, ends: make([]int, len(spans))}
	var text strings.Builder
	for i, span := range spans {
		switch {
		case span.Icon != "":
			text.WriteString(iconMask)
		case span.IsLiteral:
			text.WriteString(strings.Repeat(string(PlaceholderMask), len(span.Text)))
		default:
			text.WriteString(span.Text)
		}
		s.ends[i] = text.Len()
	}
	s.text = text.String()
	return s
}

// sliceSpan returns the part of the span at offset start that lies before offset end, and the offset at which that part ends.
func (s *splitter) sliceSpan(start, end int) (Span, int) {
	index := sort.SearchInts(s.ends, start+1)
	span := s.spans[index]
	if span.Icon != "" {
		return span, s.ends[index]
	}
	spanStart := s.ends[index] - len(span.Text)
	end = min(end, s.ends[index])
	if span.Text = span.Text[start-spanStart : end-spanStart]; start > spanStart {
		span.Location, span.StartsEscaped = diag.OffsetLocation(span.Location, start-spanStart), false
	}
	return span, end
}

// getSpanAt returns the span at offset, starting there.
func (s *splitter) getSpanAt(offset int) Span {
	span, _ := s.sliceSpan(offset, len(s.text))
	return span
}

// copyUntil appends the text before offset end to the result, and returns the appended spans.
func (s *splitter) copyUntil(end int) []Span {
	first := len(s.result)
	for s.offset < end {
		var span Span
		span, s.offset = s.sliceSpan(s.offset, end)
		s.result = append(s.result, span)
	}
	return s.result[first:]
}

// replaceRange appends replacement in place of bytes [start, end), in the style of the first.
func (s *splitter) replaceRange(start, end int, replacement string) {
	s.copyUntil(start)
	span := s.getSpanAt(start)
	span.Text = replacement
	s.result, s.offset = append(s.result, span), end
}

// finishSpans copies the remaining text and returns the result.
func (s *splitter) finishSpans() []Span {
	if s.offset == 0 && s.result == nil {
		return s.spans
	}
	s.copyUntil(len(s.text))
	return s.result
}

func containsAny(spans []Span, characters string) bool {
	for i := range spans {
		if strings.ContainsAny(spans[i].Text, characters) {
			return true
		}
	}
	return false
}
