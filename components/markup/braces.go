package markup

import "iter"

// FindBraceEnd returns the end of the {expression} that opens at start, or 0 if it never closes.
// Braces inside it pair up, and those in quotes don't count.
func FindBraceEnd(text string, start int) int {
	depth, quote := 0, byte(0)
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// FindBraces yields the start and end offsets of each unescaped {…} in text. An unclosed brace has end 0, and is the last.
func FindBraces(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(text); i++ {
			switch text[i] {
			case '\\':
				i++
			case '{':
				end := FindBraceEnd(text, i)
				if !yield(i, end) || end == 0 {
					return
				}
				i = end - 1
			}
		}
	}
}
