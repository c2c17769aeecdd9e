package edit

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// encodeText returns text, which has \n line ends, in the encoding and with the line ends of original.
func encodeText(text string, original []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), original)
	if err != nil {
		return nil, err
	}
	encoding := unicode.UTF8
	switch {
	case bytes.HasPrefix(original, []byte("\xef\xbb\xbf")):
		encoding = unicode.UTF8BOM
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.NewEncoder().Bytes([]byte(restoreLineEnds(text, string(decoded))))
}

// restoreLineEnds gives each line of text the line end that it has in original. Files mix them: Excel ends a CSV row with \r\n,
// and a line inside a cell with \n.
func restoreLineEnds(text, original string) string {
	if !strings.Contains(original, "\r") {
		return text
	}
	var oldLines, oldEnds []string
	for i := strings.IndexAny(original, "\r\n"); i >= 0; i = strings.IndexAny(original, "\r\n") {
		length := 1
		if strings.HasPrefix(original[i:], "\r\n") {
			length = 2
		}
		oldLines, oldEnds, original = append(oldLines, original[:i]), append(oldEnds, original[i:i+length]), original[i+length:]
	}
	lines := strings.Split(text, "\n")
	lines, lastLine := lines[:len(lines)-1], lines[len(lines)-1]
	ends := make([]string, len(lines))
	first, oldLast, last := 0, len(oldLines)-1, len(lines)-1
	for ; first <= min(last, oldLast) && lines[first] == oldLines[first]; first++ {
		ends[first] = oldEnds[first]
	}
	for ; first <= min(last, oldLast) && lines[last] == oldLines[oldLast]; last, oldLast = last-1, oldLast-1 {
		ends[last] = oldEnds[oldLast]
	}
	endsByLine := map[string][]string{}
	for i := first; i <= oldLast; i++ {
		endsByLine[oldLines[i]] = append(endsByLine[oldLines[i]], oldEnds[i])
	}
	var result strings.Builder
	for i, line := range lines {
		switch candidates := endsByLine[line]; {
		case ends[i] != "":
		case len(candidates) > 0:
			ends[i], endsByLine[line] = candidates[0], candidates[1:]
		case last == oldLast:
			ends[i] = oldEnds[i]
		default:
			ends[i] = oldEnds[0]
		}
		if line == "" && i > 0 && ends[i-1] == "\r" && ends[i] == "\n" { // together, these would be one line end
			ends[i] = "\r"
		}
		result.WriteString(line + ends[i])
	}
	return result.String() + lastLine
}
