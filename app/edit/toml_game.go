package edit

import (
	"slices"
	"strings"
	"unicode"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// loadDocuments returns file or, if file is "", game.toml and its includes in the order in which a build merges them.
func (t *transaction) loadDocuments(file string) (documents []*document, err error) {
	pending := []string{components.MainFile}
	if file != "" {
		pending[0] = file
	}
	for len(pending) > 0 && len(documents) <= limits.MaxIncludes {
		d, err := t.loadDocument(pending[0])
		if err != nil {
			return nil, err
		}
		if pending = pending[1:]; slices.Contains(documents, d) {
			continue
		}
		documents = append(documents, d)
		for _, include := range slices.Backward(d.tree.Get("include").Entries()) {
			if file == "" {
				pending = slices.Insert(pending, 0, include.Text())
			}
		}
	}
	return documents, nil
}

func mergeDocuments(documents []*document) *tomltree.Node {
	root := documents[0].tree
	for _, d := range documents[1:] {
		if root.Get("checks") != nil && d.tree.Get("checks") != nil {
			root = root.AppendToList("checks", d.tree.Get("checks"))
		}
		root = tomltree.Merge(root, d.tree, func(string, diag.Location, diag.Location) {}) // a build reports duplicate keys
	}
	return root
}

// locatePath returns the first document that holds the longest prefix of path, and path relative to that document. The two paths
// differ only for checks, which are concatenated across files.
func locatePath(documents []*document, path Path) (holder *document, localPath Path) {
	maxDepth := -1
	for _, d := range documents {
		_, depth := findNode(d.tree, path)
		isCheck := len(path) > 1 && path[0].key == "checks" && path[1].isIndex
		if depth > maxDepth || isCheck && depth == 1 && maxDepth == 1 && path[1].index >= 0 {
			holder, localPath, maxDepth = d, path, depth
		}
		if isCheck {
			path = slices.Clone(path)
			path[1].index -= len(d.tree.Get("checks").Items())
		}
	}
	return holder, localPath
}

// listHolders returns the documents that define path. A table may be spread over several.
func listHolders(documents []*document, path Path) []*document {
	return slices.DeleteFunc(slices.Clone(documents), func(d *document) bool { return d.getNode(path) == nil })
}

func (t *transaction) applyTOMLOperation(o Operation) error {
	if len(o.Path) == 0 || len(o.Path) > limits.MaxNestingDepth {
		return newErrorf(CodeInvalid, "%s requires a path of 1 to %d segments", o.Type, limits.MaxNestingDepth)
	}
	if o.Value == nil && slices.Contains([]OperationType{OpSet, OpCreate, OpInsert, OpAppend}, o.Type) {
		return newErrorf(CodeInvalid, "%s requires a value", o.Type)
	}
	documents, err := t.loadDocuments(o.File)
	if err != nil {
		return err
	}
	return applyToDocuments(documents, o)
}

func applyToDocuments(documents []*document, o Operation) error {
	d, path := locatePath(documents, o.Path)
	holders := []*document{d}
	if d.getNode(path) == nil {
		holders = nil
	} else if !slices.ContainsFunc(path, func(s Segment) bool { return s.isIndex }) {
		holders = listHolders(documents, path)
	}
	switch {
	case o.Type == OpCreate && holders != nil:
		return newErrorf(CodeInvalid, "%s already exists in %s", path, d.name)
	case o.Type == OpSet && len(holders) > 1:
		return newErrorf(CodeInvalid, "%s is defined in both %s and %s; set its keys separately", path, holders[0].name, holders[1].name)
	case o.Type == OpSet, o.Type == OpCreate:
		return d.setValue(path, *o.Value)
	case o.Type == OpInsert:
		return d.insertElements(path, nil, *o.Value)
	case o.Type == OpAppend:
		return d.insertElements(path.withIndex(len(d.getNode(path).Items())), nil, *o.Value)
	case holders == nil && (o.Type != OpDelete || path.getLast().isIndex):
		return newErrorf(CodeNotFound, "%s not found", o.Path)
	case o.Type == OpGroup:
		return d.groupLayers(path, o.Indexes)
	case o.Type == OpUngroup:
		return d.ungroupLayers(path)
	case o.Type == OpDelete:
		for _, holder := range holders {
			if err := holder.deleteValue(path); err != nil {
				return err
			}
		}
		return nil
	}
	return transferValue(documents, holders, path, o)
}

// transferValue applies OpMove or OpDuplicate to the value that holders define at path.
func transferValue(documents, holders []*document, path Path, o Operation) error {
	if len(o.To) == 0 {
		if o.Type == OpMove || !path.getLast().isIndex {
			return newErrorf(CodeInvalid, "%s of %s requires the field to", o.Type, path)
		}
		return holders[0].copyValue(path, holders[0], path.getParent().withIndex(path.getLast().index+1), false)
	}
	target, to := locatePath(documents, o.To)
	if !to.getLast().isIndex && target.getNode(to) != nil {
		return newErrorf(CodeInvalid, "%s already exists in %s", to, target.name)
	}
	for _, holder := range holders {
		if !to.getLast().isIndex && slices.Equal(path.getParent(), to.getParent()) {
			target = holder
		}
		var err error
		if o.Type == OpMove {
			err = holder.moveValue(path, target, to)
		} else {
			err = holder.copyValue(path, target, to, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// paintMap replaces letters of a board's map, and keeps the whitespace between them.
func (t *transaction) paintMap(o Operation) error {
	const emojiVariationSelector = "\ufe0f"
	documents, err := t.loadDocuments(o.File)
	if err != nil {
		return err
	}
	boardPath := Path{}.withKey("components").withKey(o.Table)
	d, path := locatePath(documents, boardPath.withKey("map"))
	legend := mergeDocuments(documents).Get("components").Get(o.Table).Get("legend")
	var texts []string
	var rows [][]span // offsets into the text at the same index of textIndexes
	var textIndexes []int
	for textIndex, node := range d.getNode(path).Entries() {
		texts = append(texts, node.Text())
		var row []span
		for offset, letter := range node.Text() + "\n" {
			switch {
			case letter == '\n' && row != nil:
				rows, textIndexes, row = append(rows, row), append(textIndexes, textIndex), nil
			case string(letter) == emojiVariationSelector:
				if row != nil && row[len(row)-1].end == offset {
					row[len(row)-1].end += len(emojiVariationSelector)
				}
			case !unicode.IsSpace(letter), letter == ' ' && legend.Get(" ") != nil:
				row = append(row, span{offset, offset + len(string(letter))})
			}
		}
	}
	splices, isPainted := make([][]splice, len(texts)), map[[2]int]bool{}
	for _, cell := range slices.Backward(o.Cells) {
		if cell.Row < 0 || cell.Row >= len(rows) || cell.Column < 0 || cell.Column >= len(rows[cell.Row]) {
			return newErrorf(CodeInvalid, "%s has no cell at row %d, column %d", path, cell.Row, cell.Column)
		}
		if legend.Get(cell.Text) == nil {
			return newErrorf(CodeInvalid, "letter %q is not in the legend of %s, which has %s", cell.Text, o.Table, strings.Join(legend.Keys(), " "))
		}
		if key, i := [2]int{cell.Row, cell.Column}, textIndexes[cell.Row]; !isPainted[key] {
			isPainted[key], splices[i] = true, append(splices[i], splice{rows[cell.Row][cell.Column], cell.Text})
		}
	}
	if texts == nil {
		return newErrorf(CodeNotFound, "%s not found", path)
	}
	painted := newList()
	for i, text := range texts {
		painted.children = append(painted.children, newString(applySplices(text, splices[i])))
	}
	if d.getNode(path).Kind() != tomltree.List {
		painted = painted.children[0]
	}
	return d.setValue(path, painted)
}
