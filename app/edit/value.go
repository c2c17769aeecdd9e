package edit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"punchboard/components/tomltree"
	"punchboard/internal/limits"
)

// A Value is a TOML value. Its JSON form is the corresponding string, number, boolean, array or object.
type Value struct {
	kind     tomltree.Kind
	text     string // a string's content, or the JSON literal of a number or boolean
	keys     []string
	children []Value // a list's elements, or the values of keys
	source   string  // the original inline spelling, if the value was read from a file
}

func newString(text string) Value { return Value{kind: tomltree.String, text: text} }

func newList() Value { return Value{kind: tomltree.List} }

func newTable(key string, value Value) Value {
	return Value{kind: tomltree.Table, keys: []string{key}, children: []Value{value}}
}

func convertNode(node *tomltree.Node) Value {
	value := Value{kind: node.Kind(), text: node.Text(), keys: node.Keys()}
	if number, isNumber := node.Number(); isNumber {
		literal, _ := json.Marshal(number) // tomltree rejects NaN and infinity
		value.text = string(literal)
	}
	for _, key := range value.keys {
		value.children = append(value.children, convertNode(node.Get(key)))
	}
	for _, item := range node.Items() {
		value.children = append(value.children, convertNode(item))
	}
	return value
}

// MarshalJSON keeps the order of keys.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(data []byte) []byte {
	switch v.kind {
	case tomltree.String:
		quoted, _ := json.Marshal(v.text) // cannot fail for a string
		return append(data, quoted...)
	case tomltree.Number, tomltree.Bool:
		return append(data, v.text...)
	}
	brackets := "[]"
	if v.kind == tomltree.Table {
		brackets = "{}"
	}
	data = append(data, brackets[0])
	for i, child := range v.children {
		if i > 0 {
			data = append(data, ',')
		}
		if v.kind == tomltree.Table {
			data = append(newString(v.keys[i]).appendJSON(data), ':')
		}
		data = child.appendJSON(data)
	}
	return append(data, brackets[1])
}

// UnmarshalJSON keeps the order of keys, and rejects null.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	*v, err = decodeValue(decoder, 0)
	return err
}

func decodeValue(decoder *json.Decoder, depth int) (Value, error) {
	token, err := decoder.Token()
	if err != nil {
		return Value{}, err
	}
	switch token := token.(type) {
	case string:
		return newString(token), nil
	case json.Number:
		return Value{kind: tomltree.Number, text: token.String()}, nil
	case bool:
		return Value{kind: tomltree.Bool, text: strconv.FormatBool(token)}, nil
	case nil:
		return Value{}, newErrorf(CodeInvalid, "TOML has no null value")
	}
	if depth > limits.MaxNestingDepth {
		return Value{}, newErrorf(CodeTooLarge, "value is nested more than %d deep", limits.MaxNestingDepth)
	}
	value := newList()
	if token == json.Delim('{') {
		value.kind = tomltree.Table
	}
	for decoder.More() {
		child, err := decodeValue(decoder, depth+1)
		if err == nil && value.kind == tomltree.Table {
			value.keys = append(value.keys, child.text)
			child, err = decodeValue(decoder, depth+1)
		}
		if err != nil {
			return Value{}, err
		}
		value.children = append(value.children, child)
	}
	_, err = decoder.Token()
	return value, err
}

// A Path addresses a TOML value from the root table. Its JSON form is an array of strings and integers.
type Path []Segment

// A Segment is a table key or a list index.
type Segment struct {
	key     string
	index   int
	isIndex bool
}

// MarshalJSON writes a string or an integer.
func (s Segment) MarshalJSON() ([]byte, error) {
	if s.isIndex {
		return json.Marshal(s.index)
	}
	return json.Marshal(s.key)
}

// UnmarshalJSON reads a string or an integer.
func (s *Segment) UnmarshalJSON(data []byte) error {
	if *s = (Segment{isIndex: data[0] != '"'}); s.isIndex {
		return json.Unmarshal(data, &s.index)
	}
	return json.Unmarshal(data, &s.key)
}

func (p Path) withKey(key string) Path { return append(slices.Clip(p), Segment{key: key}) }

func (p Path) withIndex(index int) Path {
	return append(slices.Clip(p), Segment{index: index, isIndex: true})
}

func (p Path) getParent() Path { return p[:len(p)-1] }

func (p Path) getLast() Segment { return p[len(p)-1] }

func (p Path) hasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

func (p Path) String() string {
	text := ""
	for i, segment := range p {
		switch {
		case segment.isIndex:
			text += fmt.Sprintf("[%d]", segment.index)
		case i > 0:
			text += "." + segment.key
		default:
			text = segment.key
		}
	}
	return text
}

// findNode returns the deepest existing node on path, and the number of segments that lead to it.
func findNode(node *tomltree.Node, path Path) (deepest *tomltree.Node, depth int) {
	for depth, segment := range path {
		var child *tomltree.Node
		if !segment.isIndex {
			child = node.Get(segment.key)
		} else if segment.index >= 0 && segment.index < len(node.Items()) {
			child = node.Items()[segment.index]
		}
		if child == nil {
			return node, depth
		}
		node = child
	}
	return node, len(path)
}

func newErrorf(code ErrorCode, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
