package variant

// languageMarker precedes the language at the end of a selection. Join never produces it, because it escapes only "+" and "\".
const languageMarker = `\:`

// CutLanguage returns the variants of selection, and its language tag or "".
func CutLanguage(selection string) (variants, language string) {
	for i := 0; i+1 < len(selection); i++ {
		if selection[i:i+2] == languageMarker {
			return selection[:i], selection[i+2:]
		} else if selection[i] == '\\' {
			i++
		}
	}
	return selection, ""
}

// GetLanguage returns the language tag of selection, or "".
func GetLanguage(selection string) string {
	_, language := CutLanguage(selection)
	return language
}

// SetLanguage returns selection with its language replaced. An empty language removes it.
func SetLanguage(selection, language string) string {
	variants, _ := CutLanguage(selection)
	if language == "" {
		return variants
	}
	return variants + languageMarker + language
}

// listParts returns the variant names of selection, followed by its language.
func listParts(selection string) []string {
	if language := GetLanguage(selection); language != "" {
		return append(Split(selection), language)
	}
	return Split(selection)
}
