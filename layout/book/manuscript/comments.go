package manuscript

import (
	"bytes"
	"sort"
	"strings"

	"punchboard/internal/diag"
)

const commentOpen, commentClose = "<!--", "-->"

// A strippedSource is a Markdown file without its comments. Offsets into Text resolve to locations in the original file.
type strippedSource struct {
	Name, Text    string
	original      *diag.Source
	shifts        []offsetShift
	resolveOffset func(offset int) diag.Position // replaces shifts in a translated text
}

// An offsetShift maps the offsets in the stripped text from start onwards to the original file.
type offsetShift struct{ start, removedBytes int }

func (s *strippedSource) Position() diag.Position { return s.original.Position() }

func (s *strippedSource) PositionAt(offset int) diag.Position {
	if s.resolveOffset != nil {
		return s.resolveOffset(offset)
	}
	if next := sort.Search(len(s.shifts), func(i int) bool { return s.shifts[i].start > offset }); next > 0 {
		offset += s.shifts[next-1].removedBytes
	}
	return s.original.PositionAt(offset)
}

// stripComments removes each comment outside code, before any expression or command in it is parsed.
// An unclosed comment is an error, and extends to the end of the file.
func stripComments(original *diag.Source) (*strippedSource, *diag.Diagnostic) {
	source := &strippedSource{Name: original.Name, Text: original.Text, original: original}
	if !strings.Contains(original.Text, commentOpen) {
		return source, nil
	}
	text, textBytes, openFence := original.Text, []byte(original.Text), ""
	var output []byte
	var diagnostic *diag.Diagnostic
	for offset := 0; offset < len(text); {
		line, _, _ := strings.Cut(text[offset:], "\n")
		lineEnd, lineStart := min(offset+len(line)+1, len(text)), len(output)
		var isFenced bool
		if openFence, isFenced = trackFence(openFence, line); isFenced {
			output, offset = append(output, text[offset:lineEnd]...), lineEnd
			continue
		}
		for {
			index := findComment(textBytes[offset:lineEnd])
			if index < 0 {
				break
			}
			output, offset = append(output, text[offset:offset+index]...), offset+index
			// The search starts inside the opening mark, because "<!-->" is a complete comment.
			_, rest, isClosed := strings.Cut(text[offset+len("<!"):], commentClose)
			if !isClosed {
				diagnostic = diag.Errorf(diag.CodeRulebookSyntax, diag.OffsetLocation(original, offset), "this comment has no closing %s", commentClose).
					WithHint(`close it, or write \<!-- to print these characters`)
			}
			if offset = len(text) - len(rest); offset >= lineEnd {
				line, _, _ = strings.Cut(rest, "\n")
				lineEnd = min(offset+len(line)+1, len(text))
			}
			switch isLineBlank := len(bytes.Trim(output[lineStart:], " \t")) == 0; {
			case isLineBlank && strings.TrimSpace(text[offset:lineEnd]) == "": // an empty line would end a table or paragraph
				output, offset = output[:lineStart], lineEnd
			case isLineBlank || output[len(output)-1] == ' ':
				offset = len(text) - len(strings.TrimLeft(rest, " \t"))
			}
			source.shifts = append(source.shifts, offsetShift{len(output), offset - len(output)})
		}
		output, offset = append(output, text[offset:lineEnd]...), lineEnd
	}
	// Dropping a line's indentation can put a shift before earlier ones of that line.
	for i := len(source.shifts) - 2; i >= 0; i-- {
		source.shifts[i].start = min(source.shifts[i].start, source.shifts[i+1].start)
	}
	source.Text = string(output)
	return source, diagnostic
}

// findComment returns the index of the first comment in line that is neither escaped nor in a code span, or -1.
func findComment(line []byte) int {
	index := -1
	forEachMarkupByte(&line, func(i int) int {
		if !bytes.HasPrefix(line[i:], []byte(commentOpen)) {
			return i
		}
		index = i
		return len(line)
	})
	return index
}

// trackFence returns the code fence that is open after line, and whether line belongs to a fenced code block.
func trackFence(openFence, line string) (next string, isFenced bool) {
	var marks []string
	if strings.Contains(line, "```") || strings.Contains(line, "~~~") {
		marks = fencePattern().FindStringSubmatch(line)
	}
	switch {
	case marks == nil:
		return openFence, openFence != ""
	case openFence == "":
		return marks[1], true
	case strings.HasPrefix(marks[1], openFence) && strings.TrimSpace(marks[2]) == "":
		return "", true
	}
	return openFence, true
}
