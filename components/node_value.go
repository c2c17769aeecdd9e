package components

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
)

// NodeValue converts n to a Value without interpolation.
func NodeValue(n *tomltree.Node) Value { return convertNode(n, newNodeText) }

func newNodeText(n *tomltree.Node) Value { return TextValue(n.Text()).withLocation(n) }

func convertNode(n *tomltree.Node, convertString func(*tomltree.Node) Value) Value {
	var v Value
	switch n.Kind() {
	case tomltree.Missing:
		return v
	case tomltree.String:
		return convertString(n)
	case tomltree.Number:
		number, _ := n.Number()
		if v = NumberValue(number); !strings.ContainsAny(n.Text(), "_xob") {
			v.text = n.Text()
		}
	case tomltree.Bool:
		isTrue, _ := n.Bool()
		v = BoolValue(isTrue)
	case tomltree.List:
		entries := make([]Value, len(n.Items()))
		for i, entry := range n.Items() {
			entries[i] = convertNode(entry, convertString)
		}
		v = ListValue(entries)
		padRecords(entries)
	case tomltree.Table:
		v = newRecordValue(n.Keys())
		for _, key := range v.payload.keys {
			v.payload.list = append(v.payload.list, convertNode(n.Get(key), convertString))
		}
	}
	return v.withLocation(n)
}

// padRecords adds each key missing from a Record in entries as a blank, so that all have the same keys, like spreadsheet rows.
func padRecords(entries []Value) {
	const maxKeys = 100
	var keys []string
	for _, entry := range entries {
		for _, key := range entry.getPayload().keys {
			if len(keys) < maxKeys && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	for _, entry := range entries {
		for _, key := range keys {
			if entry.kind == Record && !slices.Contains(entry.payload.keys, key) {
				entry.payload.keys, entry.payload.list = append(entry.payload.keys, key), append(entry.payload.list, Value{})
			}
		}
	}
}
