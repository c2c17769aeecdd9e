package edit

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
)

// insertElements inserts values before the list element at path, below the lines of comments. It creates a missing list.
func (d *document) insertElements(path Path, comments []string, values ...Value) error {
	listPath, index := path.getParent(), path.getLast().index
	if d.getNode(listPath) == nil && path.getLast().isIndex {
		if err := d.addKey(listPath, newList()); err != nil {
			return err
		}
	}
	list := d.getNode(listPath)
	if list.Kind() != tomltree.List || !path.getLast().isIndex || index < 0 || index > len(list.Items()) {
		return newErrorf(CodeInvalid, "%s is not an index at which a list element can be inserted", path)
	}
	texts := make([]string, len(values))
	if owner := d.findInlineValue(listPath); owner != nil {
		separator := ",\n" + d.getIndent(owner.start) + indentUnit
		if count := len(owner.children); count > 0 && d.hasOwnLines(owner.children[count-1]) {
			separator = ",\n" + d.getIndent(owner.children[count-1].start)
		} else if count > 0 {
			separator = ", "
		}
		for i, value := range values {
			texts[i] = formatValue(value, "", false)
		}
		return d.splice(d.newInlineInsertion(owner, index, strings.Join(texts, separator), comments)...)
	}
	for i, value := range values {
		if value.kind != tomltree.Table {
			return newErrorf(CodeInvalid, "%s must be a table, not %s", path, value.kind)
		}
		texts[i] = formatSection(path, value)
	}
	text := strings.Join(append(slices.Clip(comments), strings.Join(texts, "\n\n")), "\n")
	if index == len(list.Items()) {
		return d.splice(d.newSectionInsertion(listPath, text))
	}
	return d.splice(newInsertion(d.findBlock(d.listDefinitions(path)[0]).start, text+"\n\n"))
}

// reorderElements makes order[i] the element at index i of the list at path. Comments move with their elements.
func (d *document) reorderElements(path Path, order []int) error {
	var splices []splice
	if owner := d.findInlineValue(path); owner != nil {
		for i, sourceIndex := range order {
			target, source := owner.children[i], owner.children[sourceIndex]
			splices = append(splices, splice{target.span, d.getText(source.span)})
		}
		// Only elements with their own lines have comments, so the comments are permuted among those.
		var targets, sources []*statement
		for i, sourceIndex := range order {
			if d.hasOwnLines(owner.children[i]) {
				targets = append(targets, owner.children[i])
			}
			if d.hasOwnLines(owner.children[sourceIndex]) {
				sources = append(sources, owner.children[sourceIndex])
			}
		}
		var leading []splice
		for i, target := range targets {
			targetSuffix, _ := d.findSuffix(target)
			sourceSuffix, _ := d.findSuffix(sources[i])
			leading = append(leading, splice{d.findLeadingComments(target), d.getText(d.findLeadingComments(sources[i]))})
			splices = append(splices, splice{targetSuffix, d.getText(sourceSuffix)})
		}
		return d.splice(append(leading, splices...)...)
	}
	sections := make([][]*statement, len(order))
	for _, s := range d.listDefinitions(path) {
		index := s.path[len(path)].index
		sections[index] = append(sections[index], s)
	}
	for i, sourceIndex := range order {
		if i == sourceIndex {
			continue
		}
		text := d.getText(d.findBlock(sections[sourceIndex][0]))
		for _, s := range sections[sourceIndex][1:] {
			block := d.findBlock(s)
			if text += "\n"; strings.HasSuffix(d.text[:block.start], "\n\n") {
				text += "\n"
			}
			text += d.getText(block)
		}
		splices = append(splices, splice{d.findBlock(sections[i][0]), text})
		for _, s := range sections[i][1:] {
			block := d.findBlock(s)
			if block.start--; strings.HasSuffix(d.text[:block.start], "\n") {
				block.start--
			}
			splices = append(splices, splice{span: block})
		}
	}
	return d.splice(splices...)
}

// listOuterComments returns the comments on and directly above the lines of the value at path, except those inside its source.
func (d *document) listOuterComments(path Path, source string) (comments []string) {
	for _, s := range d.listDefinitions(path) {
		block := s.span
		if d.hasOwnLines(s) {
			block = d.findBlock(s)
		}
		for _, comment := range d.comments {
			if comment.start >= block.start && comment.end <= block.end && !strings.Contains(source, d.getText(comment)+"\n") {
				comments = append(comments, d.getText(comment))
			}
		}
	}
	return comments
}

// copyValue adds the value at from to target, at the unused key or the list index to.
func (d *document) copyValue(from Path, target *document, to Path, includesComments bool) error {
	value := d.readValue(from)
	if !to.getLast().isIndex {
		return target.addKey(to, value)
	}
	var comments []string
	if includesComments {
		comments = d.listOuterComments(from, formatValue(value, "", false))
	}
	return target.insertElements(to, comments, value)
}

// moveValue moves the value at from to target. See OpMove for the meaning of to.
func (d *document) moveValue(from Path, target *document, to Path) error {
	if d == target && slices.Equal(from.getParent(), to.getParent()) && from.getLast().isIndex == to.getLast().isIndex {
		if !to.getLast().isIndex {
			return d.renameKey(from, to.getLast().key)
		}
		if d.getNode(to) == nil {
			return newErrorf(CodeInvalid, "%s is out of range", to)
		}
		index := from.getLast().index
		order := slices.Delete(newSequence(len(d.getNode(from.getParent()).Items())), index, index+1)
		return d.reorderElements(from.getParent(), slices.Insert(order, to.getLast().index, index))
	}
	if d == target && to.getParent().hasPrefix(from) {
		return newErrorf(CodeInvalid, "%s can't be moved into itself", from)
	}
	if err := d.copyValue(from, target, to, true); err != nil {
		return err
	}
	if depth := len(to) - 1; d == target && to[depth].isIndex && from.hasPrefix(to[:depth]) && from[depth].index >= to[depth].index {
		from = slices.Clone(from)
		from[depth].index++
	}
	return d.removeDefinitions(from, to.getLast().isIndex)
}

func newSequence(length int) []int {
	sequence := make([]int, length)
	for i := range sequence {
		sequence[i] = i
	}
	return sequence
}

// sortIndexes returns indexes in ascending order without duplicates, after checking that each is below length.
func sortIndexes(indexes []int, length int) ([]int, error) {
	sorted := slices.Compact(slices.Sorted(slices.Values(indexes)))
	if len(sorted) == 0 || sorted[0] < 0 || sorted[len(sorted)-1] >= length {
		return nil, newErrorf(CodeInvalid, "indexes must hold at least one index, each from 0 to %d", length-1)
	}
	return sorted, nil
}

const layersKey = "layers"

// groupLayers moves the layers at indexes into a new layer without a box, which therefore fills its parent.
func (d *document) groupLayers(path Path, indexes []int) error {
	indexes, err := sortIndexes(indexes, len(d.getNode(path).Items()))
	if err != nil {
		return err
	}
	groupIndex := indexes[len(indexes)-1] + 1
	if err := d.insertElements(path.withIndex(groupIndex), nil, newTable(layersKey, newList())); err != nil {
		return err
	}
	for movedCount, index := range indexes {
		to := path.withIndex(groupIndex - movedCount).withKey(layersKey).withIndex(movedCount)
		if err := d.moveValue(path.withIndex(index-movedCount), d, to); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) ungroupLayers(path Path) error {
	group := d.getNode(path)
	if !path.getLast().isIndex || group.Get(layersKey).Kind() != tomltree.List {
		return newErrorf(CodeInvalid, "%s is not a group of layers", path)
	}
	if otherKeys := group.RemoveKey(layersKey).Keys(); len(otherKeys) > 0 {
		return newErrorf(CodeInvalid, "ungrouping %s would discard its keys %s; remove them first", path, strings.Join(otherKeys, ", "))
	}
	for range group.Get(layersKey).Items() {
		if err := d.moveValue(path.withKey(layersKey).withIndex(0), d, path); err != nil {
			return err
		}
		path = path.getParent().withIndex(path.getLast().index + 1)
	}
	return d.deleteValue(path)
}
