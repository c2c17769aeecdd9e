package edit

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A span is a range of byte offsets.
type span struct{ start, end int }

// A statement is a table header, a key-value pair, or an element of an inline list.
type statement struct {
	span            // a header's span extends to the end of its last key-value pair
	path       Path // absolute
	keys       []span
	valueStart int
	isHeader   bool
	owner      *statement // the enclosing header or inline value; the root for a header
	children   []*statement
}

func (s *statement) isInline() bool { return !s.owner.isHeader }

// A document is a valid TOML file with \n line ends. Its tree gives values, and its statements give their source ranges, which no
// TOML library reports for lists and tables.
type document struct {
	name, text string
	tree       *tomltree.Node
	root       *statement
	statements []*statement // in source order
	comments   []span
}

func parseDocument(name, text string) (*document, error) {
	tree, diagnostic := tomltree.Parse(&diag.Source{Name: name, Text: text})
	if diagnostic != nil {
		return nil, newErrorf(CodeInvalid, "%s: %s", diagnostic.Position(), diagnostic.Message)
	}
	d := &document{name: name, text: text, tree: tree, root: &statement{isHeader: true}}
	s := tomlScanner{document: d, elementCounts: map[string]int{}}
	for section := d.root; s.skipTrivia(); {
		if text[s.offset] == '[' {
			section = s.scanHeader()
		} else {
			s.scanKeyValue(section)
			section.end = s.offset
		}
	}
	return d, nil
}

// A tomlScanner relies on its text being valid TOML.
type tomlScanner struct {
	*document
	offset        int
	elementCounts map[string]int // of each [[array]], by formatLookupKey
}

// skipTrivia skips whitespace, commas and comments, and reports whether any text remains.
func (s *tomlScanner) skipTrivia() bool {
	for s.offset = skipBytes(s.text, s.offset, " \t\n,"); s.offset < len(s.text); s.offset = skipBytes(s.text, s.offset, " \t\n,") {
		if s.text[s.offset] != '#' {
			return true
		}
		s.comments = append(s.comments, span{s.offset, findLineEnd(s.text, s.offset)})
		s.offset = findLineEnd(s.text, s.offset)
	}
	return false
}

func (s *tomlScanner) addStatement(owner *statement) *statement {
	added := &statement{span: span{start: s.offset}, path: owner.path, owner: owner}
	s.statements = append(s.statements, added)
	return added
}

func (s *tomlScanner) scanHeader() *statement {
	header, bracketCount := s.addStatement(s.root), skipBytes(s.text, s.offset, "[")-s.offset
	s.offset += bracketCount
	keys := s.scanKeys(header)
	for i, key := range keys {
		header.path = header.path.withKey(key)
		lookupKey := formatLookupKey(header.path)
		if bracketCount == 2 && i == len(keys)-1 {
			s.elementCounts[lookupKey]++
		}
		if count := s.elementCounts[lookupKey]; count > 0 {
			header.path = header.path.withIndex(count - 1)
		}
	}
	s.offset += bracketCount
	header.isHeader, header.end = true, s.offset
	return header
}

func (s *tomlScanner) scanKeys(target *statement) (keys []string) {
	for ; ; s.offset++ {
		start := skipBytes(s.text, s.offset, " \t")
		s.offset = start
		s.scanToken(" \t.=]")
		key := s.text[start:s.offset]
		if key[0] == '"' || key[0] == '\'' {
			tree, _ := tomltree.Parse(&diag.Source{Text: "key = " + key}) // a quoted key is a valid string
			key = tree.Get("key").Text()
		}
		keys, target.keys = append(keys, key), append(target.keys, span{start, s.offset})
		if s.offset = skipBytes(s.text, s.offset, " \t"); s.text[s.offset] != '.' {
			return keys
		}
	}
}

func (s *tomlScanner) scanKeyValue(owner *statement) {
	pair := s.addStatement(owner)
	for _, key := range s.scanKeys(pair) {
		pair.path = pair.path.withKey(key)
	}
	s.offset = skipBytes(s.text, s.offset+1, " \t")
	s.scanValue(pair)
}

func (s *tomlScanner) scanValue(target *statement) {
	target.valueStart, target.owner.children = s.offset, append(target.owner.children, target)
	if opening := s.text[s.offset]; opening == '[' || opening == '{' {
		for s.offset++; s.skipTrivia() && s.text[s.offset] != ']' && s.text[s.offset] != '}'; {
			if opening == '{' {
				s.scanKeyValue(target)
				continue
			}
			element := s.addStatement(target)
			element.path = target.path.withIndex(len(target.children))
			s.scanValue(element)
		}
		s.offset++
	} else {
		s.scanToken(",]}#\n") // a date may contain a space
		s.offset = len(strings.TrimRight(s.text[:s.offset], " \t"))
	}
	target.end = s.offset
}

// scanToken skips a quoted string, or else all bytes before one of terminators.
func (s *tomlScanner) scanToken(terminators string) {
	quote := s.text[s.offset : s.offset+1]
	if quote != `"` && quote != "'" {
		for s.offset < len(s.text) && strings.IndexByte(terminators, s.text[s.offset]) < 0 {
			s.offset++
		}
		return
	}
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.text[s.offset:], triple) {
		quote = triple
	}
	for s.offset += len(quote); !strings.HasPrefix(s.text[s.offset:], quote); s.offset++ {
		if quote[0] == '"' && s.text[s.offset] == '\\' {
			s.offset++
		}
	}
	s.offset = skipBytes(s.text, s.offset, quote) // multi-line content may end in quotes
}

func formatLookupKey(path Path) string {
	var key []byte
	for _, segment := range path {
		encoded, _ := segment.MarshalJSON() // cannot fail for a string or an integer
		key = append(append(key, encoded...), ',')
	}
	return string(key)
}

func skipBytes(text string, offset int, set string) int {
	return len(text) - len(strings.TrimLeft(text[offset:], set))
}

func findLineStart(text string, offset int) int {
	return strings.LastIndexByte(text[:offset], '\n') + 1
}

func findLineEnd(text string, offset int) int {
	line, _, _ := strings.Cut(text[offset:], "\n")
	return offset + len(line)
}

// getNode returns the value at path, or nil.
func (d *document) getNode(path Path) *tomltree.Node {
	if node, depth := findNode(d.tree, path); depth == len(path) {
		return node
	}
	return nil
}

// findInlineValue returns the key-value pair or element at path. It is nil for a table that headers or dotted keys define.
func (d *document) findInlineValue(path Path) *statement {
	if i := slices.IndexFunc(d.statements, func(s *statement) bool { return !s.isHeader && slices.Equal(s.path, path) }); i >= 0 {
		return d.statements[i]
	}
	return nil
}

// listDefinitions returns the outermost statements that define the value at path.
func (d *document) listDefinitions(path Path) (definitions []*statement) {
	for _, s := range d.statements {
		if len(s.owner.path) < len(path) && s.path.hasPrefix(path) {
			definitions = append(definitions, s)
		}
	}
	return definitions
}

// readValue returns the value at path, with the spelling of each inline part.
func (d *document) readValue(path Path) Value {
	value := convertNode(d.getNode(path))
	if s := d.findInlineValue(path); s != nil {
		value.source = d.text[s.valueStart:s.end]
	}
	for i, key := range value.keys {
		value.children[i] = d.readValue(path.withKey(key))
	}
	return value
}
