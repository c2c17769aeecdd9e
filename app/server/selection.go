package server

import (
	"net/url"
	"path"
	"strings"

	"punchboard/components"
	"punchboard/components/translation"
	"punchboard/internal/locale"
	"punchboard/internal/variant"
)

// selectVariant returns the command line's selection, with the parameters variant and language of query in place of its own.
func (s *server) selectVariant(query url.Values) string {
	variants, language := variant.CutLanguage(s.Variant)
	if query.Has("variant") {
		variants = query.Get("variant")
	}
	if query.Has("language") {
		language, _ = locale.ParseTag(query.Get("language")) // an invalid tag selects the game's own language
	}
	return variant.SetLanguage(variants, language)
}

// listLanguages returns the codes of the game's translation sheets.
func listLanguages(game *components.Game) (codes []string) {
	for _, name := range game.Files.ListFiles(translation.Directory) {
		if code, isSheet := strings.CutSuffix(path.Base(name), ".csv"); isSheet {
			codes = append(codes, code)
		}
	}
	return codes
}
