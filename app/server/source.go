package server

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/internal/units"
)

// A gameName is a name that the Source view offers as a completion.
type gameName struct {
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Detail   string `json:"detail,omitempty"`
	ImageKey string `json:"imageKey,omitempty"`
}

// buildSourceView returns the pieces, the rulebook's pages and the game's names.
func (s *buildView) buildSourceView() view {
	v := s.buildPiecesView()
	v.Names = s.listGameNames()
	if !s.isValid {
		return v
	}
	documents := s.Documents()
	if i := slices.IndexFunc(documents, isRulebook); i >= 0 {
		rulebook := documents[i]
		v.Groups = append(v.Groups, group{rulebook.Name, "Rulebook", units.FormatCount(rulebook.PageCount, "page")})
		v.Tiles = append(v.Tiles, s.buildPageTiles(rulebook)...)
	}
	return v
}

func (s *buildView) listGameNames() (names []gameName) {
	addNames := func(kind string, identifiers ...string) {
		for _, identifier := range identifiers {
			names = append(names, gameName{Name: identifier, Kind: kind})
		}
	}
	collectionsByField := map[string][]string{}
	for _, collection := range slices.Concat(s.Game.Components, s.Game.Tables) {
		addNames("table", collection.Name)
		for _, field := range collection.Fields {
			collectionsByField[field.Name] = append(collectionsByField[field.Name], collection.Name)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(collectionsByField)) {
		names = append(names, gameName{Name: field, Kind: "column", Detail: "column of " + strings.Join(collectionsByField[field], ", ")})
	}
	addNames("value", s.Game.Config.Values.Keys()...)
	for _, die := range s.Game.Dice {
		addNames("value", die.Name)
	}
	addNames("function", components.FunctionNames()...)
	addNames("color", s.Game.ColorTree().Keys()...)
	addNames("template", s.Game.TemplateTree().Keys()...)
	for _, icon := range s.buildIconsView().Tiles {
		names = append(names, gameName{Name: icon.Name, Kind: "icon", ImageKey: icon.Images[0].Key})
	}
	return names
}

// handleSchema responds with the JSON Schema of a game's TOML files.
func handleSchema(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(schema.GenerateJSONSchema()) // fails only if the client disconnected
}
