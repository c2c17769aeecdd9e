package tomltree

import "punchboard/internal/diag"

// Overlay applies override to base. Tables merge recursively by key; other values replace.
func Overlay(base, override *Node) *Node {
	if override == nil {
		return base
	}
	if base.Kind() != Table || override.kind != Table {
		return override
	}
	merged := &Node{sourceOffset: base.sourceOffset, kind: Table}
	for _, e := range base.entries {
		if overrideEntry := override.findEntry(e.key); overrideEntry != nil {
			if overrideEntry.value.kind != Table {
				e.keyLocation = overrideEntry.keyLocation
			}
			e.value = Overlay(e.value, overrideEntry.value)
		}
		merged.addEntry(e)
	}
	for _, e := range override.entries {
		if base.findEntry(e.key) == nil {
			merged.addEntry(e)
		}
	}
	return merged
}

// RemoveKey returns a copy of n without the key at path. A missing key is ignored.
func (n *Node) RemoveKey(path ...string) *Node {
	if len(path) == 0 || n.findEntry(path[0]) == nil {
		return n
	}
	rest := &Node{sourceOffset: n.sourceOffset, kind: Table}
	for _, e := range n.entries {
		if e.key == path[0] {
			if len(path) == 1 {
				continue
			}
			e.value = e.value.RemoveKey(path[1:]...)
		}
		rest.addEntry(e)
	}
	return rest
}

// Merge merges the tables of two files. If both set a key, a's value is used and onConflict receives both locations.
func Merge(a, b *Node, onConflict func(key string, first, second diag.Location)) *Node {
	merged := &Node{sourceOffset: a.sourceOffset, kind: Table}
	for _, e := range a.entries {
		if other := b.findEntry(e.key); other != nil && e.value.kind == Table && other.value.kind == Table {
			e.value = Merge(e.value, other.value, onConflict)
		} else if other != nil {
			onConflict(e.key, e.keyLocation, other.keyLocation)
		}
		merged.addEntry(e)
	}
	for _, e := range b.entries {
		if a.findEntry(e.key) == nil {
			merged.addEntry(e)
		}
	}
	return merged
}

// AppendToList returns a copy of n with the elements of extra appended to the list at key.
func (n *Node) AppendToList(key string, extra *Node) *Node {
	existing := n.findEntry(key)
	extended := &Node{sourceOffset: existing.value.sourceOffset, kind: List, items: append(existing.value.items[:len(existing.value.items):len(existing.value.items)], extra.items...)}
	return Overlay(n, &Node{kind: Table, entries: []entry{{key, existing.keyLocation, extended}}})
}
