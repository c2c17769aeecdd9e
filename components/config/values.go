package config

import (
	"punchboard/components/schema"
	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A Text is a string, or the source text of a number or a boolean.
type Text struct{ Origin }

// Text returns the value, or "" if it is unset.
func (t Text) Text() string { return t.node.Text() }

// IsString reports whether the value is a TOML string.
func (t Text) IsString() bool { return t.node.Kind() == tomltree.String }

// A Bool is a boolean. For a key that also accepts a string, use TextOrBool.
type Bool struct{ Origin }

// IsTrue reports whether the value is the boolean true.
func (b Bool) IsTrue() bool {
	value, _ := b.node.Bool()
	return value
}

// IsFalse reports whether the value is the boolean false. An unset value is neither true nor false.
func (b Bool) IsFalse() bool {
	value, ok := b.node.Bool()
	return ok && !value
}

// A TextOrBool is the value of a key that accepts a string or a boolean.
type TextOrBool struct {
	Origin
	String Text
	Bool   Bool
}

// A Number is an integer or a float.
type Number struct{ Origin }

// Number returns the value. ok is false if it is unset or not a number.
func (n Number) Number() (value float64, ok bool) { return n.node.Number() }

// A Length is a number of millimetres, or a string with a unit.
type Length struct{ Origin }

// Millimetres parses the length. An unset value is an error.
func (l Length) Millimetres() (float64, *diag.Diagnostic) { return size.ParseLength(l.node) }

// A Size is a named size, [width, height], or one length.
type Size struct{ Origin }

// Millimetres parses the size of a piece of the given shape. An unset value is an error.
func (s Size) Millimetres(shape string) (width, height float64, diagnostic *diag.Diagnostic) {
	return size.Parse(s.node, shape)
}

// An Option is the value of a key that a command-line flag can override, so both are parsed from text.
type Option struct {
	Origin
	Parts List[Text] // Parts.Entries() has one element for a scalar
}

// HasValidType reports whether key accepts the value's TOML type.
func (o Option) HasValidType(key *schema.Key) bool { return key.CheckType(o.node) == nil }

// A List is an array of T.
type List[T Decodable] struct{ Origin }

// Items returns the elements, or none if the value is not an array.
func (l List[T]) Items() []T { return decodeAll[T](l.node.Items()) }

// Entries is Items, with a scalar as an array of one element.
func (l List[T]) Entries() []T { return decodeAll[T](l.node.Entries()) }

func decodeAll[T Decodable](nodes []*tomltree.Node) []T {
	values := make([]T, len(nodes))
	for i, node := range nodes {
		values[i] = Decode[T](node)
	}
	return values
}

// A Map is a table of T by name.
type Map[T Decodable] struct{ Origin }

// Keys returns the names in source order.
func (m Map[T]) Keys() []string { return m.node.Keys() }

// Get returns the value for name, which is unset if name is absent.
func (m Map[T]) Get(name string) T { return Decode[T](m.node.Get(name)) }
