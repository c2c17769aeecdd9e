// Package config is the typed view of a game's TOML. Each value has its source location, and is unset where its key is absent.
// Package schema validates the keys, so a value of the wrong type reads here as a zero value.
//
// To add a key, declare it in package schema, and add a field with a `toml` tag to the struct of its table.
package config

import (
	"reflect"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// An Origin is the source of a value. Every type of this package embeds one.
type Origin struct{ node *tomltree.Node }

// IsSet reports whether the key is present.
func (o Origin) IsSet() bool { return o.node != nil }

// Location is where the value starts. It is never nil: an unset value has the zero position.
func (o Origin) Location() diag.Location { return o.node }

// KeyLocation is where a table declares key, or the table's location if key is absent.
func (o Origin) KeyLocation(key string) diag.Location { return o.node.KeyLocation(key) }

func (o Origin) getNode() *tomltree.Node { return o.node }

// Decodable is a struct that embeds Origin, and whose other fields are exported and Decodable.
// A field with a `toml` tag reads that key. An untagged field reads the same value as its struct.
type Decodable interface{ getNode() *tomltree.Node }

// Decode returns node, which may be nil, as a T.
func Decode[T Decodable](node *tomltree.Node) (value T) {
	decodeStruct(node, reflect.ValueOf(&value).Elem())
	return value
}

func decodeStruct(node *tomltree.Node, target reflect.Value) {
	if node == nil {
		return
	}
	if origin, ok := target.Addr().Interface().(*Origin); ok {
		origin.node = node
		return
	}
	for i := range target.NumField() {
		child := node
		if key := target.Type().Field(i).Tag.Get("toml"); key != "" {
			child = node.Get(key)
		}
		decodeStruct(child, target.Field(i))
	}
}

// Parse decodes a TOML document as a T.
func Parse[T Decodable](source *diag.Source) (T, *diag.Diagnostic) {
	node, diagnostic := tomltree.Parse(source)
	return Decode[T](node), diagnostic
}

// Overlay merges override into base, after removing omittedKeys from base.
func Overlay[T Decodable](base, override T, omittedKeys ...string) T {
	node := base.getNode()
	for _, key := range omittedKeys {
		node = node.RemoveKey(key)
	}
	return Decode[T](tomltree.Overlay(node, override.getNode()))
}
