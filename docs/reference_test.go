// These tests verify the manual against the implementation. contributing.md describes the conventions for examples.
package docs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/size"
	"punchboard/internal/testkit/manual"
	"punchboard/internal/units"
)

const keysIntroduction = `# Keys

Every key of a game's TOML files. NAME stands for a name that you choose. A length is a number of millimetres, or text
with a unit, such as "2in". [Data](data.md#toml-in-a-minute) shows how to type each sort of value.
`

func TestReferenceOfKeys(t *testing.T) {
	page := keysPage{headings: map[*schema.Table]string{}, described: map[keyIdentity]*schema.Table{}}
	page.visitTable(schema.Game, "")
	text := keysIntroduction
	for _, table := range page.tables {
		text += page.formatSection(t, table)
	}
	manual.AssertGenerated(t, "reference/keys.md", text+formatNamedSizes())
}

type keysPage struct {
	tables    []*schema.Table
	headings  map[*schema.Table]string
	described map[keyIdentity]*schema.Table // a key that several tables share is described in the first
}

type keyIdentity struct {
	name, doc    string
	recordSchema *schema.Table
}

// visitTable recursively assigns each table the first key path that reaches it as its heading.
func (p *keysPage) visitTable(table *schema.Table, path string) {
	if table == nil || p.headings[table] != "" {
		return
	}
	p.tables, p.headings[table] = append(p.tables, table), strings.TrimPrefix(path, ".")
	if path == "" {
		p.headings[table] = "The top level"
	}
	for _, key := range table.Keys {
		if key.HasNamedEntries {
			key.Name += ".NAME"
		}
		p.visitTable(key.RecordSchema, path+"."+key.Name)
	}
}

func (p *keysPage) formatLink(text string, table *schema.Table) string {
	return "[" + text + "](#" + formatAnchor(p.headings[table]) + ")"
}

func (p *keysPage) formatSection(t *testing.T, table *schema.Table) string {
	rows, shared := "", map[*schema.Table][]string{}
	for _, key := range table.Keys {
		if key.Doc == "" {
			t.Errorf("%s in %s has no description", key.Name, table.Name)
		}
		name, identity := "`"+key.Name+"`", keyIdentity{key.Name, key.Doc, key.RecordSchema}
		if first := p.described[identity]; first != nil {
			shared[first] = append(shared[first], name)
			continue
		}
		if p.described[identity] = table; key.RecordSchema != nil {
			name = p.formatLink(name, key.RecordSchema)
		}
		if key.Required {
			key.Doc += " Required."
		}
		rows += manual.FormatRow(name, formatAcceptedValues(key), key.Doc)
	}
	text := "\n## " + p.headings[table] + "\n"
	if table.Doc != "" {
		text += "\n" + table.Doc + "\n"
	}
	if rows != "" {
		text += "\n| Key | Takes | Meaning |\n|---|---|---|\n" + rows
	}
	for _, other := range p.tables {
		if names := shared[other]; names != nil {
			text += fmt.Sprintf("\nAs in %s: %s.\n", p.formatLink(strings.Replace(p.headings[other], "The", "the", 1), other), strings.Join(names, ", "))
		}
	}
	return text
}

func formatAcceptedValues(key schema.Key) string {
	switch {
	case key.Enum != nil:
		return "`" + strings.Join(key.Enum, "`, `") + "`"
	case key.Type == schema.Any:
		return "anything"
	}
	return key.Type.String()
}

func formatNamedSizes() string {
	text := "\n## Named sizes\n\n| `size` | Millimetres |\n|---|---|\n"
	for _, name := range size.ListNames() {
		w, h, _ := size.ParseText(name, nil, "rect")
		text += manual.FormatRow("`"+name+"`", units.FormatLength(w)+" × "+units.FormatLength(h))
	}
	return text
}

func TestReferenceHasEveryFunction(t *testing.T) {
	var documentedNames []string
	arguments := regexp.MustCompile(`\(.*?\)`)
	for _, row := range regexp.MustCompile(`(?m)^\| ([^|]+\)) \|`).FindAllStringSubmatch(manual.ReadPage(t, "reference/functions.md").Text, -1) {
		documentedNames = append(documentedNames, strings.Split(arguments.ReplaceAllString(row[1], ""), ", ")...)
	}
	for _, name := range components.FunctionNames() {
		if !slices.Contains(documentedNames, name) {
			t.Errorf("reference/functions.md lacks %s", name)
		}
	}
	for _, name := range documentedNames {
		if !slices.Contains(components.FunctionNames(), name) {
			t.Errorf("reference/functions.md lists %s, which is no function", name)
		}
	}
}
