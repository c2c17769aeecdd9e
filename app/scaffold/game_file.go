package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"punchboard/components"
	"punchboard/internal/gamefs"
	"punchboard/layout/autodesign"
)

const gameFileFormat = `# Run ` + "`punchboard build` or `punchboard preview`" + ` in this directory.
# The cards are designed from the spreadsheet's columns until you give them a front of your own.

[game]
name = %s
version = "0.1"
%s`

// formatGameFile returns the game.toml of a game in dir, with a component for each of the tabs of file.
func formatGameFile(dir, file string, tabs []*parsedTab) []byte {
	var text strings.Builder
	for i, name := range listComponentNames(tabs, "cards") {
		tab := tabs[i]
		fmt.Fprintf(&text, "\n[components.%s]\nsize = \"poker\"\n%s", formatTOMLKey(name), formatItemKeys(file, tab))
		text.WriteString("# front = \"card\"\n# back = \"default\"\n")
		text.WriteString(formatColorField(name, tab))
	}
	widest := slices.MaxFunc(tabs, func(a, b *parsedTab) int { return len(a.rows.Headers) - len(b.rows.Headers) })
	text.WriteString(formatSampleTemplate(widest.rows.Headers))
	return fmt.Appendf(nil, gameFileFormat, quoteTOMLString(formatGameName(dir)), &text)
}

func formatGameName(dir string) string {
	absoluteDir, _ := filepath.Abs(dir)
	return (&components.Collection{Name: filepath.Base(absoluteDir)}).Title()
}

// listComponentNames returns a distinct name for each of tabs. A tab without a usable name gets defaultName.
func listComponentNames(tabs []*parsedTab, defaultName string) (names []string) {
	for _, tab := range tabs {
		base := cmp.Or(components.FieldName(tab.name), defaultName)
		name := base
		for suffix := 2; slices.Contains(names, name); suffix++ {
			name = fmt.Sprintf("%s_%d", base, suffix)
		}
		names = append(names, name)
	}
	return names
}

// formatItemKeys returns the TOML lines that read a collection's items from tab.
func formatItemKeys(file string, tab *parsedTab) string {
	var text strings.Builder
	fmt.Fprintf(&text, "items = %s\n", quoteTOMLString(file))
	if tab.name != "" {
		fmt.Fprintf(&text, "sheet = %s\n", quoteTOMLString(tab.name))
	}
	if tab.columns != nil {
		fmt.Fprintf(&text, "columns = %s   # the sheet has no header row: rename these to suit it\n", formatList(tab.columns))
	}
	if components.HasBraceSymbols(tab.rows) {
		text.WriteString("cell_expressions = false   # braces in cells, such as {R}, print as typed\n")
	}
	return text.String()
}

// formatColorField gives distinct colors to the types that the built-in design would color alike. The design itself
// can't: a card's color must not depend on the other cards.
func formatColorField(component string, tab *parsedTab) string {
	column := tab.findColumn(autodesign.IsKindColumn)
	if column < 0 || tab.findColumn(autodesign.IsColorColumn) >= 0 {
		return ""
	}
	var kinds []string
	isSeen := map[string]bool{}
	for _, kind := range tab.listCells(column) {
		if !isSeen[gamefs.FoldCase(kind)] {
			kinds, isSeen[gamefs.FoldCase(kind)] = append(kinds, kind), true
		}
	}
	overrides, field := autodesign.ResolveColorCollisions(component, kinds), components.FieldName(tab.rows.Headers[column])
	var expression strings.Builder
	for _, kind := range kinds {
		if overrides[kind] != "" && !strings.ContainsAny(kind, "\"'\\{\n") {
			fmt.Fprintf(&expression, `string(%s) == "%s" ? "%s" : `, field, kind, overrides[kind])
		}
	}
	if expression.Len() == 0 {
		return ""
	}
	return "# Colours for the types that would otherwise share one:\nfields.color.value = '" + expression.String() + "\"\"'\n"
}

func formatList(texts []string) string {
	entries := make([]string, len(texts))
	for i, text := range texts {
		entries[i] = quoteTOMLString(text)
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func formatSampleTemplate(headers []string) string {
	var fields []string
	for _, header := range headers {
		if name := components.FieldName(header); name != "" {
			fields = append(fields, "{"+name+"}")
		}
	}
	return "\n# For a design of your own, take the # from `front` above and from the lines below. Lengths are millimetres.\n" +
		"# Text can show these columns: " + strings.Join(fields, " ") + `
#
# [templates.card]
# fill = "teal"
# lists = true
# smart_quotes = true
# paragraph_gap = "35%"
# layers = [
#   { shape = "rect", inset = 3, radius = 3, fill = "white" },
#   { text = "{name}", top = 5, left = 6, right = 6, height = 10, font_size = 14, bold = true },
# ]
`
}

func quoteTOMLString(text string) string {
	line, _ := toml.Marshal(map[string]string{"k": text}) // encoding a string cannot fail
	return strings.TrimSpace(strings.TrimPrefix(string(line), "k = "))
}

func formatTOMLKey(name string) string {
	line, _ := toml.Marshal(map[string]int{name: 0})
	return strings.TrimSuffix(string(line), " = 0\n")
}
