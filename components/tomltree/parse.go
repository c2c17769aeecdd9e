package tomltree

import (
	"math"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2/unstable"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// Parse parses a TOML file. BurntSushi/toml validates it and decodes its values, but exposes no key locations, so order and
// locations come from pelletier's parser.
func Parse(src *diag.Source) (*Node, *diag.Diagnostic) {
	b := builder{source: src}
	root, err := b.parseDocument()
	if b.depthError != nil {
		return nil, b.depthError
	}
	var decoded map[string]any
	if _, decodeErr := toml.Decode(src.Text, &decoded); decodeErr != nil {
		err = decodeErr
	}
	if err != nil {
		return nil, b.newSyntaxDiagnostic(err)
	}
	if b.duplicateKeyError != nil {
		return nil, b.duplicateKeyError
	}
	if diagnostic := root.setDecodedNumbers(decoded); diagnostic != nil {
		return nil, diagnostic
	}
	return root, nil
}

// setDecodedNumbers recursively copies numeric values from decoded, and rejects NaN and infinity.
func (n *Node) setDecodedNumbers(decoded any) *diag.Diagnostic {
	switch value := decoded.(type) {
	case int64:
		n.number = float64(value)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return diag.Errorf(diag.CodeInvalidValue, n, "%s is not a number that a game can use", n.text)
		}
		n.number = value
	case []any:
		return setDecodedItems(n, value)
	case []map[string]any:
		return setDecodedItems(n, value)
	case map[string]any:
		for _, e := range n.entries {
			if diagnostic := e.value.setDecodedNumbers(value[e.key]); diagnostic != nil {
				return diagnostic
			}
		}
	}
	return nil
}

func setDecodedItems[T any](n *Node, decoded []T) *diag.Diagnostic {
	for i := range min(len(n.items), len(decoded)) {
		if diagnostic := n.items[i].setDecodedNumbers(decoded[i]); diagnostic != nil {
			return diagnostic
		}
	}
	return nil
}

// A builder makes the nodes of one file.
type builder struct {
	source            *diag.Source
	parser            unstable.Parser
	cursor            int              // byte offset after the last token with a known range
	depthError        *diag.Diagnostic // set if nesting exceeds the limit, which makes decoding unsafe
	duplicateKeyError *diag.Diagnostic // the first key that is set twice
}

func (b *builder) parseDocument() (*Node, error) {
	root := &Node{sourceOffset: sourceOffset{source: b.source}, kind: Table}
	current := root
	b.parser.Reset([]byte(b.source.Text))
	for b.depthError == nil && b.parser.NextExpression() {
		switch line := b.parser.Expression(); line.Kind {
		case unstable.KeyValue:
			b.setKeyValue(current, line, 0)
		case unstable.Table:
			parent, last, _ := b.resolveDottedKey(root, line, 0)
			current = b.getOrCreateTable(parent, last)
		case unstable.ArrayTable:
			parent, last, _ := b.resolveDottedKey(root, line, 0)
			if parent.findEntry(last.key) == nil {
				last.value = &Node{sourceOffset: last.keyLocation, kind: List}
				parent.addEntry(last)
			}
			list := parent.Get(last.key)
			current = &Node{sourceOffset: last.keyLocation, kind: Table}
			list.items = append(list.items, current)
		}
	}
	err := b.parser.Error()
	if err != nil && strings.Contains(err.Error(), "nest") {
		b.checkDepth(limits.MaxNestingDepth + 1)
	}
	return root, err
}

// resolveDottedKey follows a dotted key up to its last part, and returns the table that holds that part.
func (b *builder) resolveDottedKey(table *Node, line *unstable.Node, depth int) (*Node, entry, int) {
	var last entry
	for parts := line.Key(); parts.Next() && b.checkDepth(depth); depth++ {
		last = entry{key: string(parts.Node().Data), keyLocation: b.consumeToken(parts.Node().Raw)}
		if !parts.IsLast() {
			table = b.getOrCreateTable(table, last)
		}
	}
	return table, last, depth
}

// getOrCreateTable finds or makes the table that a header or a dotted key names.
func (b *builder) getOrCreateTable(parent *Node, e entry) *Node {
	e.value = parent.Get(e.key)
	if items := e.value.Items(); len(items) > 0 {
		return items[len(items)-1]
	}
	if e.value == nil {
		e.value = &Node{sourceOffset: e.keyLocation, kind: Table}
		parent.addEntry(e)
	}
	return e.value
}

func (b *builder) setKeyValue(table *Node, line *unstable.Node, depth int) {
	table, e, depth := b.resolveDottedKey(table, line, depth)
	e.value = b.buildValue(line.Value(), depth)
	if first := table.findEntry(e.key); first == nil {
		table.addEntry(e)
	} else if b.duplicateKeyError == nil {
		b.duplicateKeyError = diag.Errorf(diag.CodeDuplicateKey, e.keyLocation, "%q is set twice", e.key).WithHint("the first is at " + first.keyLocation.Position().String())
	}
}

func (b *builder) buildValue(parsed *unstable.Node, depth int) *Node {
	n := &Node{}
	switch parsed.Kind {
	case unstable.Array:
		n.kind, n.sourceOffset = List, b.findOpeningBracket()
		for items := parsed.Children(); items.Next() && b.checkDepth(depth); {
			n.items = append(n.items, b.buildValue(items.Node(), depth+1))
		}
		return n
	case unstable.InlineTable:
		n.kind, n.sourceOffset = Table, b.consumeToken(parsed.Raw)
		for lines := parsed.Children(); lines.Next() && b.checkDepth(depth); {
			b.setKeyValue(n, lines.Node(), depth)
		}
		return n
	case unstable.Integer, unstable.Float:
		n.kind = Number
	case unstable.Bool:
		n.kind = Bool
	default:
		n.kind = String
	}
	n.sourceOffset, n.text = b.consumeToken(parsed.Raw), string(parsed.Data)
	return n
}

func (b *builder) consumeToken(token unstable.Range) sourceOffset {
	b.cursor = int(token.Offset + token.Length)
	return sourceOffset{b.source, int(token.Offset), int(token.Length)}
}

// findOpeningBracket finds the start of a list, which the parser doesn't give.
func (b *builder) findOpeningBracket() sourceOffset {
	text := b.source.Text
	for inComment := false; b.cursor < len(text) && (inComment || text[b.cursor] != '['); b.cursor++ {
		inComment = text[b.cursor] == '#' || inComment && text[b.cursor] != '\n'
	}
	b.cursor++
	return sourceOffset{b.source, b.cursor - 1, 1}
}

func (b *builder) checkDepth(depth int) bool {
	if depth > limits.MaxNestingDepth && b.depthError == nil {
		b.depthError = diag.Errorf(diag.CodeLimitExceeded, sourceOffset{b.source, b.cursor, 1}, "lists and tables are nested more than %d deep", limits.MaxNestingDepth)
	}
	return b.depthError == nil
}
