package text

import (
	"strings"
)

// MeasureListMarker returns the byte length of line's indentation, list marker and following spaces, or 0 if it has no marker.
func MeasureListMarker(line string) int {
	const maxDigitCount = 3
	rest := strings.TrimLeft(line, " \t")
	content, isBullet := strings.CutPrefix(rest, "•")
	if !isBullet {
		content, isBullet = strings.CutPrefix(rest, "-")
	}
	if !isBullet {
		content = strings.TrimLeft(rest, "0123456789")
		if digitCount := len(rest) - len(content); digitCount == 0 || digitCount > maxDigitCount || content == "" || content[0] != '.' && content[0] != ')' {
			return 0
		}
		content = content[1:]
	}
	if words := strings.TrimLeft(content, " \t"); len(words) < len(content) && words != "" {
		return len(line) - len(words)
	}
	return 0
}

// markListMarker makes the items from first on, which are a list marker and its spaces, an unbreakable prefix of fixed width.
func (f *shapedParagraph) markListMarker(first int) {
	const gapEms = 0.15
	for i := first; i < len(f.items); i++ {
		f.items[i].isMarker, f.items[i].canWrap = true, false
	}
	f.items[len(f.items)-1].width += gapEms
}

// measureHangingIndent returns the width in ems of the list marker that starts at item start, or 0.
func (f *shapedParagraph) measureHangingIndent(start int) (width float64) {
	for i := start; f.items[i].isMarker; i++ {
		if width += f.items[i].width; i > start {
			width += f.items[i].kern
		}
	}
	return width
}
