// Package manual parses the pages under docs/ for the tests that verify them.
package manual

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"punchboard/internal/testkit"
)

// Dir is the absolute path of the manual's directory.
var Dir = filepath.Join(testkit.ModuleRoot, "docs")

// A Page is one Markdown file.
type Page struct {
	Name     string // from Dir, with forward slashes
	Text     string
	Headings []string
	Links    []string // includes image destinations
	Blocks   []Block
}

// A Block is a fenced code block. The words after its language are attributes for tests, and are not rendered.
type Block struct {
	Language, Text string
	Line           int
	Attributes     map[string]string
}

// ReadPages parses every page of the manual, excluding the example games' rulebooks.
func ReadPages(t testing.TB) (pages []Page) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(Dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "testdata" || path.Dir(name) == "examples" && path.Ext(name) == "" {
			return fs.SkipDir
		}
		if path.Ext(name) == ".md" {
			pages = append(pages, ReadPage(t, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// ReadPage reads one page.
func ReadPage(t testing.TB, name string) Page {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(Dir, name))
	if err != nil {
		t.Fatal(err)
	}
	source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
	page := Page{Name: name, Text: string(source)}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			page.addNode(node, source)
		}
		return ast.WalkContinue, nil
	})
	return page
}

func (p *Page) addNode(node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Heading:
		p.Headings = append(p.Headings, string(node.Lines().Value(source)))
	case *ast.Link:
		p.Links = append(p.Links, string(node.Destination))
	case *ast.Image:
		p.Links = append(p.Links, string(node.Destination))
	case *ast.FencedCodeBlock:
		if node.Info == nil {
			return
		}
		words := strings.Fields(string(node.Info.Value(source)))
		block := Block{words[0], string(node.Lines().Value(source)), 1 + bytes.Count(source[:node.Info.Segment.Start], []byte("\n")), map[string]string{}}
		for _, word := range words[1:] {
			key, value, _ := strings.Cut(word, "=")
			block.Attributes[key] = value
		}
		p.Blocks = append(p.Blocks, block)
	}
}

// IsContinuation reports whether the block is to be added to the end of the last one in its language.
func (b Block) IsContinuation() bool {
	_, isContinuation := b.Attributes["more"]
	return isContinuation
}

// AssertGenerated fails unless page name equals expected. With -update, it rewrites the page.
func AssertGenerated(t testing.TB, name, expected string) {
	t.Helper()
	const command = "go test ./docs ./cmd/punchboard -run Reference -update"
	expected = "<!-- Generated. To rewrite it: " + command + " -->\n\n" + expected
	if *testkit.Update {
		if err := os.WriteFile(filepath.Join(Dir, name), []byte(expected), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if ReadPage(t, name).Text != expected {
		t.Errorf("docs/%s is out of date. Rewrite it with: %s", name, command)
	}
}

// FormatRow is one line of a Markdown table.
func FormatRow(cells ...string) string {
	line := "|"
	for _, cell := range cells {
		line += " " + EscapeHTML(strings.ReplaceAll(cell, "|", `\|`)) + " |"
	}
	return line + "\n"
}

// EscapeHTML escapes "<" outside code spans.
func EscapeHTML(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "<", `\<`)
	}
	return strings.Join(parts, "`")
}
