// Package schema defines every key of game.toml. Key and type diagnostics, the JSON Schema and the key reference derive from it.
package schema

import (
	"strings"

	"punchboard/components/tomltree"
)

// Type is the set of types that a value may have.
type Type uint16

// A Record is a TOML table.
const (
	Text Type = 1 << iota
	Number
	Bool
	List
	Record
	Any = Text | Number | Bool | List | Record
)

var typeOfKind = [...]Type{tomltree.String: Text, tomltree.Number: Number, tomltree.Bool: Bool, tomltree.List: List, tomltree.Table: Record}

func (t Type) String() string {
	var names []string
	for kind, bit := range typeOfKind {
		if t&bit != 0 {
			names = append(names, tomltree.Kind(kind).String())
		}
	}
	return JoinWithOr(names)
}

// JoinWithOr joins words as "a, b or c".
func JoinWithOr(words []string) string { return joinWords(words, " or ") }

// JoinWithAnd joins words as "a, b and c".
func JoinWithAnd(words []string) string { return joinWords(words, " and ") }

func joinWords(words []string, lastSeparator string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + lastSeparator + words[last]
	}
	return strings.Join(words, "")
}

// A Key is one setting.
type Key struct {
	Name            string
	Type            Type
	Doc             string
	Enum            []string // allowed values of the string, or of each string in the list
	RecordSchema    *Table   // the keys of the record, or of each record in the list
	HasNamedEntries bool     // the value is a record with user-defined keys; each entry follows RecordSchema
	ElementType     Type     // type of each list element or named entry; 0 means Record if RecordSchema is set, otherwise Any
	Required        bool
	IsPatch         bool // its records override others, so required keys may be absent
}

// A Table is a set of keys.
type Table struct {
	Name, Doc       string
	Keys            []Key
	AllowsExtraKeys bool // undefined keys are accepted as user-defined fields
}

// FindKey returns the key of that name, or nil.
func (t *Table) FindKey(name string) *Key {
	for i := range t.Keys {
		if t.Keys[i].Name == name {
			return &t.Keys[i]
		}
	}
	return nil
}

// Names lists the keys' names.
func (t *Table) Names() []string {
	names := make([]string, len(t.Keys))
	for i := range t.Keys {
		names[i] = t.Keys[i].Name
	}
	return names
}
