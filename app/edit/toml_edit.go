package edit

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
)

// setValue changes only the parts of an existing list or table that differ from value.
func (d *document) setValue(path Path, value Value) error {
	node := d.getNode(path)
	switch {
	case node == nil:
		return d.addKey(path, value)
	case node.Kind() == tomltree.Table && value.kind == tomltree.Table:
		return d.updateTable(path, node.Keys(), value)
	case node.Kind() == value.kind && string(convertNode(node).appendJSON(nil)) == string(value.appendJSON(nil)):
		return nil
	case node.Kind() == tomltree.List && value.kind == tomltree.List && len(node.Items()) == len(value.children) &&
		(d.findInlineValue(path) != nil || !slices.ContainsFunc(value.children, func(v Value) bool { return v.kind != tomltree.Table })):
		for i, element := range value.children {
			if err := d.setValue(path.withIndex(i), element); err != nil {
				return err
			}
		}
		return nil
	}
	if s := d.findInlineValue(path); s != nil {
		return d.splice(d.newReplacement(s, value))
	}
	if path.getLast().isIndex {
		return newErrorf(CodeInvalid, "%s must be a table, not %s", path, value.kind)
	}
	if err := d.deleteValue(path); err != nil {
		return err
	}
	return d.addKey(path, value)
}

func (d *document) newReplacement(s *statement, value Value) splice {
	previous := span{s.valueStart, s.end}
	if value.kind == tomltree.String {
		return splice{previous, formatString(value.text, d.getText(previous))}
	}
	return splice{previous, formatValue(value, d.getIndent(s.start), !s.isInline())}
}

func (d *document) updateTable(path Path, previousKeys []string, table Value) error {
	for i, key := range table.keys {
		if err := d.setValue(path.withKey(key), table.children[i]); err != nil {
			return err
		}
	}
	for _, key := range previousKeys {
		if !slices.Contains(table.keys, key) {
			if err := d.deleteValue(path.withKey(key)); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxSectionDepth is the depth down to which a new table gets a header, as in [components.cards].
const maxSectionDepth = 2

// addKey adds the value at path, which must not exist, in the spelling of its deepest existing ancestor.
func (d *document) addKey(path Path, value Value) error {
	ancestor, depth := findNode(d.tree, path)
	if ancestor.Kind() != tomltree.Table || slices.ContainsFunc(path[depth:], func(s Segment) bool { return s.isIndex }) {
		return newErrorf(CodeNotFound, "%s not found in %s", path[:min(depth+1, len(path))], d.name)
	}
	var owner, previous *statement
	for _, s := range d.statements {
		if slices.Equal(s.path, path[:depth]) {
			owner = s
		} else if !s.isHeader && len(s.owner.path) <= depth && s.path.hasPrefix(path[:depth]) {
			owner, previous = s.owner, s
		}
	}
	isSection := value.kind == tomltree.Table && len(path) <= maxSectionDepth || depth < maxSectionDepth && len(path) > depth+1
	switch {
	case depth == 0 && !isSection:
		owner = d.root
	case owner == nil, isSection && owner.isHeader && (len(owner.path) == depth):
		if value.kind != tomltree.Table {
			path, value = path.getParent(), newTable(path.getLast().key, value)
		}
		return d.splice(d.newSectionInsertion(path[:depth], formatSection(path, value)))
	}
	indent := d.getIndent(owner.start)
	if previous != nil {
		indent = d.getIndent(previous.start)
	}
	text := formatDottedKey(path[len(owner.path):]) + " = " + formatValue(value, indent, owner.isHeader)
	switch {
	case !owner.isHeader:
		return d.splice(d.newInlineInsertion(owner, slices.Index(owner.children, previous)+1, text, nil)...)
	case previous != nil:
		return d.splice(newInsertion(findLineEnd(d.text, previous.end), "\n"+indent+text))
	case owner != d.root:
		return d.splice(newInsertion(findLineEnd(d.text, owner.start), "\n"+indent+text))
	case len(d.statements) > 0:
		return d.splice(newInsertion(d.findBlock(d.statements[0]).start, text+"\n\n"))
	}
	return d.splice(d.newSectionInsertion(nil, text))
}

// newSectionInsertion inserts text after the last section within parent, or else at the end of the file.
func (d *document) newSectionInsertion(parent Path, text string) splice {
	for _, s := range slices.Backward(d.statements) {
		if s.isHeader && len(parent) > 0 && s.path.hasPrefix(parent) {
			return newInsertion(findLineEnd(d.text, s.end), "\n\n"+text)
		}
	}
	if strings.TrimSpace(d.text) == "" {
		return newInsertion(len(d.text), text+"\n")
	}
	return newInsertion(findLineEnd(d.text, len(strings.TrimRight(d.text, " \t\n"))), "\n\n"+text)
}

// newInlineInsertion inserts text as the child at index of an inline list or table, below the lines of comments.
func (d *document) newInlineInsertion(owner *statement, index int, text string, comments []string) []splice {
	prefixComments := func(indent string) string {
		return strings.Join(append(slices.Clip(comments), text), "\n"+indent)
	}
	if len(owner.children) == 0 {
		interior, indent := span{owner.valueStart + 1, owner.end - 1}, d.getIndent(owner.start)
		switch {
		case strings.Contains(d.getText(interior), "\n"):
			return []splice{newInsertion(findLineEnd(d.text, interior.start), "\n"+indent+indentUnit+prefixComments(indent+indentUnit)+",")}
		case d.text[owner.valueStart] == '{':
			return []splice{{interior, " " + text + " "}}
		case text[0] == '{' || comments != nil:
			return []splice{{interior, "\n" + indent + indentUnit + prefixComments(indent+indentUnit) + ",\n" + indent}}
		}
		return []splice{{interior, text}}
	}
	neighbor := owner.children[min(index, len(owner.children)-1)]
	indent := d.getIndent(neighbor.start)
	text = prefixComments(indent)
	switch {
	case index < len(owner.children) && d.hasOwnLines(neighbor):
		return []splice{newInsertion(d.findBlock(neighbor).start, indent+text+",\n")}
	case index < len(owner.children):
		return []splice{newInsertion(neighbor.start, text+", ")}
	case d.hasOwnLines(neighbor) && d.findComma(neighbor) < 0:
		return []splice{newInsertion(neighbor.end, ","), newInsertion(findLineEnd(d.text, neighbor.end), "\n"+indent+text)}
	case d.hasOwnLines(neighbor) && d.findComma(neighbor) < findLineEnd(d.text, neighbor.end):
		return []splice{newInsertion(findLineEnd(d.text, neighbor.end), "\n"+indent+text+",")}
	}
	return []splice{newInsertion(neighbor.end, ", "+text)}
}

// deleteValue removes the value at path and the comments on its lines. Its parent remains, even if it is then empty.
func (d *document) deleteValue(path Path) error { return d.removeDefinitions(path, false) }

func (d *document) removeDefinitions(path Path, includesLeadingComments bool) error {
	// Removal runs backwards, so the indexes in the remaining definitions' paths stay valid.
	for i := len(d.listDefinitions(path)) - 1; i >= 0; i-- {
		if err := d.splice(d.newRemoval(d.listDefinitions(path)[i], includesLeadingComments)...); err != nil {
			return err
		}
	}
	switch {
	case d.getNode(path.getParent()) != nil:
		return nil
	case path.getLast().isIndex:
		return d.addKey(path.getParent(), newList())
	}
	return d.addKey(path.getParent(), Value{kind: tomltree.Table})
}

func (d *document) newRemoval(s *statement, includesLeadingComments bool) []splice {
	removed, comma := s.span, -1
	if s.isInline() {
		comma = d.findComma(s)
	}
	siblings := s.owner.children
	switch {
	case d.hasOwnLines(s):
		if removed = d.findBlock(s); !includesLeadingComments {
			removed.start = findLineStart(d.text, s.start)
		}
		removed.end = min(removed.end+1, len(d.text))
		if s.isHeader && strings.HasSuffix(d.text[:removed.start], "\n\n") && (removed.end == len(d.text) || d.text[removed.end] == '\n') {
			removed.start--
		}
	case len(siblings) == 1 && strings.Trim(d.text[s.owner.valueStart+1:s.start]+d.text[s.end:s.owner.end-1], " \t,") == "":
		removed = span{s.owner.valueStart + 1, s.owner.end - 1}
	case comma >= 0 && strings.TrimSpace(d.text[s.end:comma]) == "":
		removed.end = skipBytes(d.text, comma+1, " \t")
	case comma < 0 && len(siblings) > 1 && strings.Trim(d.text[siblings[len(siblings)-2].end:s.start], " \t\n,") == "":
		removed.start = siblings[len(siblings)-2].end
	}
	if comma >= removed.end {
		return []splice{{span: removed}, {span: span{comma, comma + 1}}}
	}
	return []splice{{span: removed}}
}

// renameKey changes the last key of path in every statement that spells it.
func (d *document) renameKey(path Path, key string) error {
	var splices []splice
	for _, s := range d.listDefinitions(path) {
		keyIndex := -1
		for _, segment := range path[len(s.owner.path):] {
			if !segment.isIndex {
				keyIndex++
			}
		}
		splices = append(splices, splice{s.keys[keyIndex], formatKey(key)})
	}
	return d.splice(splices...)
}
