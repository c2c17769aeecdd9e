package upload

import (
	"strings"
)

// A family is the API of the products that share one object type.
type family struct {
	sides []string // the side F is set by the parameter F_id; of the members, if there are any

	memberType, parentField, memberList string
	sharedBack, ownBack                 string // the values of back_from
}

// familiesByType omits the products that need a file or a setting whose format is unknown, such as custom cuts.
var familiesByType = map[string]family{
	"deck":               {[]string{"face", "back"}, "card", "deck_id", "cards", "Deck", "Card"},
	"twosidedset":        {[]string{"face", "back"}, "twosided", "set_id", "members", "Set", "Component"},
	"twosidedsluggedset": {[]string{"face", "back"}, "twosidedslugged", "set_id", "members", "Set", "Component"},
	"onesidedsluggedset": {sides: []string{"face"}, memberType: "onesidedslugged", parentField: "set_id", memberList: "members"},

	"booklet":          {sides: []string{"image"}, memberType: "bookletpage", parentField: "booklet_id", memberList: "pages"},
	"coilbook":         {sides: []string{"image"}, memberType: "coilbookpage", parentField: "book_id", memberList: "pages"},
	"perfectboundbook": {sides: []string{"image"}, memberType: "perfectboundbookpage", parentField: "book_id", memberList: "pages"},

	"onesided":            {sides: []string{"face"}},
	"onesidedgloss":       {sides: []string{"face"}},
	"boxface":             {sides: []string{"face"}},
	"tuckbox":             {sides: []string{"outside"}},
	"dial":                {sides: []string{"outside"}},
	"hookbox":             {sides: []string{"outside", "inside"}},
	"twosidedbox":         {sides: []string{"top", "bottom"}},
	"twosidedboxgloss":    {sides: []string{"top", "bottom"}},
	"boxtop":              {sides: []string{"top"}},
	"boxtopgloss":         {sides: []string{"top"}},
	"customprintedmeeple": {sides: []string{"face", "back"}},
	"customcolord4":       {sides: dieSides[:4]},
	"customcolord6":       {sides: dieSides[:6]},
	"customcolord8":       {sides: dieSides},
}

var dieSides = strings.Fields("side1 side2 side3 side4 side5 side6 side7 side8")

// formatListName returns the name of the game's relationship that lists objectType, such as "decks".
func formatListName(objectType string) string {
	if strings.HasSuffix(objectType, "x") || strings.HasSuffix(objectType, "s") {
		return objectType + "es"
	}
	return objectType + "s"
}
