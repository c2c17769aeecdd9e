// Package tomltree represents a TOML file as immutable nodes with source locations.
package tomltree

import "punchboard/internal/diag"

// Kind is the type of a node's value.
type Kind uint8

// A nil node has kind Missing. Dates and times have kind String and keep their source text.
const (
	Missing Kind = iota
	String
	Number
	Bool
	List
	Table
)

func (k Kind) String() string {
	return [...]string{"nothing", "text", "a number", "true or false", "a list", "a table"}[k]
}

// A Node is one value of a TOML file. Every method works on a nil node.
type Node struct {
	sourceOffset
	kind    Kind
	text    string
	number  float64
	items   []*Node
	entries []entry
	index   map[string]int // key to entry index; nil up to maxLinearSearchKeys entries
}

type entry struct {
	key         string
	keyLocation sourceOffset
	value       *Node
}

// Up to maxLinearSearchKeys keys, a linear search is faster than a map.
const maxLinearSearchKeys = 12

// Kind returns the type of the value.
func (n *Node) Kind() Kind {
	if n == nil {
		return Missing
	}
	return n.kind
}

// Text returns a string's content, or the source text of a number or boolean.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Number returns the value of a Number node.
func (n *Node) Number() (float64, bool) {
	if n.Kind() != Number {
		return 0, false
	}
	return n.number, true
}

// Bool returns the value of a Bool node.
func (n *Node) Bool() (value, ok bool) {
	ok = n.Kind() == Bool
	return ok && n.text == "true", ok
}

// Items returns a list's elements, which the caller must not change.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.items
}

// Entries is Items, with a single value as a list of one.
func (n *Node) Entries() []*Node {
	if n == nil || n.kind == List {
		return n.Items()
	}
	return []*Node{n}
}

// Keys returns a table's keys in source order.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	keys := make([]string, len(n.entries))
	for i := range n.entries {
		keys[i] = n.entries[i].key
	}
	return keys
}

// Get returns a table's value for key, or nil.
func (n *Node) Get(key string) *Node {
	if e := n.findEntry(key); e != nil {
		return e.value
	}
	return nil
}

// KeyLocation returns the source location of key, or of the table if key is absent.
func (n *Node) KeyLocation(key string) diag.Location {
	if e := n.findEntry(key); e != nil {
		return e.keyLocation
	}
	return n
}

func (n *Node) findEntry(key string) *entry {
	if n == nil {
		return nil
	}
	if n.index != nil {
		if i, ok := n.index[key]; ok {
			return &n.entries[i]
		}
		return nil
	}
	for i := range n.entries {
		if n.entries[i].key == key {
			return &n.entries[i]
		}
	}
	return nil
}

func (n *Node) addEntry(e entry) {
	n.entries = append(n.entries, e)
	if len(n.entries) <= maxLinearSearchKeys {
		return
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	for i := len(n.index); i < len(n.entries); i++ {
		n.index[n.entries[i].key] = i
	}
}
