package schema_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"punchboard/components/schema"
)

func newValidator(t *testing.T) func(toml string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema.GenerateJSONSchema()))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource("game.schema.json", document)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("game.schema.json")
	return func(text string) error {
		var decoded map[string]any
		if _, err := toml.Decode(text, &decoded); err != nil {
			t.Fatal(err)
		}
		asJSON, _ := json.Marshal(decoded)
		instance, _ := jsonschema.UnmarshalJSON(bytes.NewReader(asJSON))
		return schema.Validate(instance)
	}
}

func TestShippedGamesPassTheSchema(t *testing.T) {
	validate := newValidator(t)
	games, _ := filepath.Glob("../../data/*/*.toml")
	examples, _ := filepath.Glob("../../docs/examples/*/*.toml")
	for _, name := range slices.Concat(games, examples, []string{"../../app/scaffold/deck/game.toml"}) {
		text, err := os.ReadFile(name)
		if err == nil {
			err = validate(string(text))
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestInvalidTOMLFailsSchemaValidation(t *testing.T) {
	validate := newValidator(t)
	for _, text := range []string{
		"[gaem]", "[components.a]\nsise = 1", "[components.a]\nkind = 'crad'", "[[checks]]\nmessage = 'no that'",
		"[templates.a]\nlayers = [{ row = [{ txet = 'a' }] }]", "[variants.a.print]\ndpi = 'high'",
	} {
		if validate(text) == nil {
			t.Errorf("%q passes", text)
		}
	}
}
