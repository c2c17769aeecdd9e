package config

import (
	"reflect"
	"testing"

	"punchboard/components/schema"
	"punchboard/internal/diag"
)

func TestEveryTagIsASchemaKey(t *testing.T) {
	for value, table := range map[Decodable]*schema.Table{
		Game{}: schema.Game, Info{}: schema.GameMetadata, Players{}: schema.Players, Collection{}: schema.Component,
		Die{}: schema.Dice, Check{}: schema.Check, Odds{}: schema.Odds, ExportTarget{}: schema.Export.FindKey("thegamecrafter").RecordSchema,
		VendorComponent{}: schema.VendorComponent, Product{}: schema.Product,
	} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if key := field.Tag.Get("toml"); key != "" && table.FindKey(key) == nil {
				t.Errorf("%T.%s reads %q, which is not a key of %s", value, field.Name, key, table.Name)
			}
		}
	}
}

func TestParseDecodesValuesWithLocations(t *testing.T) {
	game, diagnostic := Parse[Game](&diag.Source{Name: "game.toml", Text: `[game]
version = 0.30
bring = ["pens", "dice"]
[export.press]
rulebook = false
components.cards = { size = [50, "1in"], skip = "false" }
`})
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	press := game.Export.Get("press")
	cards := press.Components.Get("cards")
	width, height, _ := cards.Size.Millimetres("")
	for name, test := range map[string]struct{ actual, expected any }{
		"source text":      {game.Info.Version.Text(), "0.30"},
		"element location": {game.Info.Bring.Items()[1].Location().Position().String(), "game.toml:3:18"},
		"absent key":       {game.Info.Designer.IsSet(), false},
		"absent table":     {game.Export.Get("tts").Rulebook.Bool.IsFalse(), false},
		"boolean":          {press.Rulebook.Bool.IsFalse(), true},
		"quoted boolean":   {cards.Skip.Bool.IsFalse(), false},
		"untagged field":   {press.Options.Get("rulebook").Text(), "false"},
		"size":             {[2]float64{width, height}, [2]float64{50, 25.4}},
	} {
		if test.actual != test.expected {
			t.Errorf("%s: actual %v, expected %v", name, test.actual, test.expected)
		}
	}
}
