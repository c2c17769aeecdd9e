package schema

import (
	"encoding/json"
	"fmt"
	"strings"

	"punchboard/components/tomltree"
)

// jsonSchema is the subset of JSON Schema draft 7 that the key tables use.
type jsonSchema struct {
	Draft                string                 `json:"$schema,omitempty"`
	Title                string                 `json:"title,omitempty"`
	Description          string                 `json:"description,omitempty"`
	Ref                  string                 `json:"$ref,omitempty"`
	Type                 string                 `json:"type,omitempty"`
	Enum                 []string               `json:"enum,omitempty"`
	Pattern              string                 `json:"pattern,omitempty"`
	AnyOf                []*jsonSchema          `json:"anyOf,omitempty"`
	AllOf                []*jsonSchema          `json:"allOf,omitempty"`
	Items                *jsonSchema            `json:"items,omitempty"`
	Required             []string               `json:"required,omitempty"`
	Properties           map[string]*jsonSchema `json:"properties,omitempty"`
	AdditionalProperties json.RawMessage        `json:"additionalProperties,omitempty"`
	Definitions          map[string]*jsonSchema `json:"definitions,omitempty"`
}

// GenerateJSONSchema returns the JSON Schema of a game's TOML files.
func GenerateJSONSchema() []byte {
	s := schemaBuilder{names: map[*Table]string{}, definitions: map[string]*jsonSchema{}}
	root := s.buildObject(Game)
	root.Draft, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", "A Punchboard game", s.definitions
	text, _ := json.MarshalIndent(root, "", " ") // jsonSchema has no field that can fail to marshal
	return append(text, '\n')
}

type schemaBuilder struct {
	names       map[*Table]string
	definitions map[string]*jsonSchema
}

func (s schemaBuilder) buildObject(t *Table) *jsonSchema {
	object := &jsonSchema{Type: "object", Description: t.Doc, Properties: map[string]*jsonSchema{}}
	if !t.AllowsExtraKeys {
		object.AdditionalProperties = json.RawMessage("false")
	}
	for i := range t.Keys {
		key := &t.Keys[i]
		value := s.buildValue(key, key.Type, true)
		if value.Ref != "" { // draft 7 ignores the siblings of $ref
			value = &jsonSchema{AllOf: []*jsonSchema{value}}
		}
		value.Description = key.Doc
		object.Properties[key.Name] = value
	}
	return object
}

func (s schemaBuilder) buildReference(t *Table) *jsonSchema {
	if s.names[t] == "" {
		words := strings.FieldsFunc(t.Name, func(r rune) bool { return r < 'a' || r > 'z' })
		s.names[t] = fmt.Sprintf("%s-%d", strings.Join(words, "-"), len(s.names))
		s.definitions[s.names[t]] = s.buildObject(t)
	}
	return &jsonSchema{Ref: "#/definitions/" + s.names[t]}
}

// buildValue returns the schema of k's value or, unless isTopLevel, of one of its elements or named entries.
func (s schemaBuilder) buildValue(k *Key, types Type, isTopLevel bool) *jsonSchema {
	var choices []*jsonSchema
	for kind, bit := range typeOfKind {
		if types&bit == 0 {
			continue
		}
		choice := &jsonSchema{Type: [...]string{tomltree.String: "string", tomltree.Number: "number", tomltree.Bool: "boolean", tomltree.List: "array", tomltree.Table: "object"}[kind]}
		switch {
		case bit == Text && k.Enum != nil:
			choices = append(choices, &jsonSchema{Type: "string", Enum: k.Enum})
			choice.Pattern = `\{`
		case bit == List && isTopLevel:
			choice.Items = s.buildValue(k, k.getElementType(), false)
			choice.Items = addRequiredKeys(choice.Items, k.RecordSchema)
		case bit == Record && isTopLevel && k.HasNamedEntries:
			choice.AdditionalProperties, _ = json.Marshal(s.buildValue(k, k.getElementType(), false))
		case bit == Record && k.RecordSchema != nil:
			choice = s.buildReference(k.RecordSchema)
		}
		choices = append(choices, choice)
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return &jsonSchema{AnyOf: choices}
}

// addRequiredKeys adds t's required keys to a list element. Other records may be completed by an included file or a variant.
func addRequiredKeys(element *jsonSchema, t *Table) *jsonSchema {
	required := &jsonSchema{}
	for i := 0; t != nil && i < len(t.Keys); i++ {
		if t.Keys[i].Required {
			required.Required = append(required.Required, t.Keys[i].Name)
		}
	}
	if required.Required == nil {
		return element
	}
	return &jsonSchema{AllOf: []*jsonSchema{element, required}}
}
