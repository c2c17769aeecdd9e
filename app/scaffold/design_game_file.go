package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"punchboard/components"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/layout"
	"punchboard/layout/autodesign"
)

const designGameFileFormat = "# Run `punchboard build` or `punchboard preview` in this directory." + `
# %[1]s draws the pieces. This file says which column goes where. Both are yours to change.
include = ["%[1]s"]

[game]
name = %s
version = "0.1"
`

// maxColoredTypeCount is the number of distinct types above which a column is not a classification worth a table of colors.
const maxColoredTypeCount = 40

// formatDesignGameFile returns a game.toml that binds each tab of source to design.
func formatDesignGameFile(dir string, design designEntry, source importedSheet, diagnostics *diag.List) []byte {
	names := listComponentNames(source.tabs, design.Kind+"s")
	var probe strings.Builder
	for i, tab := range source.tabs {
		fmt.Fprintf(&probe, "[components.%s]\n%s", formatTOMLKey(names[i]), formatItemKeys(source.file, tab))
	}
	files := fstest.MapFS{components.MainFile: {Data: []byte(probe.String())}, source.file: {Data: source.content}}
	for name, content := range source.game.Files {
		files[name] = &fstest.MapFile{Data: content}
	}
	loadDiagnostics := &diag.List{} // the build reports the warnings
	game := components.Load(gamefs.New(files, "."), "", loadDiagnostics)
	if game == nil || slices.ContainsFunc(game.Components, func(c *components.Collection) bool { return c.HasError }) {
		diagnostics.AddDiagnostics(loadDiagnostics.All()...)
		return nil
	}
	engine := layout.New(game, layout.Options{}, loadDiagnostics)

	text := fmt.Appendf(nil, designGameFileFormat, DesignFile, quoteTOMLString(formatGameName(dir)))
	for i, tab := range source.tabs {
		collection := game.GetCollection(names[i])
		b := bindColumns(design, collection, engine.AssignRoles(collection))
		b.collectionNames = names
		text = append(text, b.formatComponent(names[i], formatItemKeys(source.file, tab))+b.formatTemplate(names[i])...)
		if b.omitted != nil {
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeColumnSkipped, collection.Items[0].GetFieldLocation(b.omitted[0].Name),
				"the design %q does not print these columns: %s", design.Name, b.formatOmittedHeaders()).
				WithHint("game.toml lists them; show one in place of another there, or add a layer for it to " + DesignFile))
		}
	}
	return text
}

func (b *binding) formatOmittedHeaders() string {
	headers := make([]string, len(b.omitted))
	for i, column := range b.omitted {
		headers[i] = fmt.Sprintf("%q", column.Header)
	}
	return strings.Join(headers, ", ")
}

func (b *binding) formatComponent(name, itemKeys string) string {
	keys := b.design.Component + "\n"
	if b.design.Kind != "card" {
		keys = "kind = " + quoteTOMLString(b.design.Kind) + "\n" + keys
	}
	faces := fmt.Sprintf("front = %s\nback = \"back\"\n", quoteTOMLString(name+"_front"))
	if b.design.RowsPerPiece == 0 {
		return fmt.Sprintf("\n[components.%s]\n%s%s%s", formatTOMLKey(name), keys, itemKeys, faces)
	}
	table, rowCount := "lines_of_"+name, b.design.RowsPerPiece
	return fmt.Sprintf("\n[tables.%s]\n%s\n# One piece for every %d rows.\n[components.%s]\n%sgenerate = { page = \"1..ceil(len(%s) / %d)\" }\n%s", formatTOMLKey(table), itemKeys, rowCount, formatTOMLKey(name), keys, table, rowCount, faces) +
		fmt.Sprintf("\n[templates.%s]\nextends = \"front\"\nwith.lines = \"{take(%s[(page - 1) * %d:], %[3]d)}\"\nwith.line_template = %s\n", formatTOMLKey(name+"_front"), table, rowCount, quoteTOMLString(name+"_line"))
}

// formatTemplate returns the template that extends the design's row template, with a column for each role.
func (b *binding) formatTemplate(component string) string {
	var text strings.Builder
	base := b.design.getRowTemplate()
	fmt.Fprintf(&text, "\n# The parts of the design, and the {columns} that fill them.\n[templates.%s]\nextends = %q\n", formatTOMLKey(component+"_"+base), base)
	writeRole := func(role, expression string) { fmt.Fprintf(&text, "with.%s = %s\n", role, quoteExpression(expression)) }
	for _, role := range []string{"heading", "rank", "price", "category", "quote", "art"} {
		if column := b.columnByRole[role]; column != "" {
			writeRole(role, b.formatReference(column))
		}
	}
	if len(b.rules) == 1 {
		writeRole("rules", b.formatReference(b.rules[0]))
	} else if b.rules != nil {
		references := make([]string, len(b.rules))
		for i, column := range b.rules {
			references[i] = b.formatReference(column)
		}
		writeRole("rules", `join(filter([`+strings.Join(references, ", ")+`], string(#) != ""), "\n")`)
	}
	if column := b.columnByRole["symbol"]; column != "" && !b.hasCell(column, func(cell string) bool { return !b.roles.IsIcon(cell) }) {
		writeRole("symbol", b.formatReference(column))
	} else if b.hasRole["symbol"] && b.design.RowsPerPiece == 0 {
		text.WriteString("with.symbol = \"{emblem}\"   # the icon that a column called icon names, or else one that suits the name\n")
	}
	b.writeLabelledList(&text, "figures", b.figures)
	b.writeLabelledList(&text, "notes", b.notes)
	typeColors := ""
	if column := b.columnByRole["accent"]; column != "" {
		writeRole("accent", b.formatReference(column)+` ?? "`+b.design.Palette[0]+`"`)
	} else if typeColors = b.formatTypeColors(); typeColors != "" {
		writeRole("accent", fmt.Sprintf(`get(%s, string(%s)) ?? "%s"`, "colors_of_"+component, b.formatReference(b.roles.Kind), b.design.Palette[0]))
		typeColors = fmt.Sprintf("\n# The colour of each type.\n[values.%s]\n%s", formatTOMLKey("colors_of_"+component), typeColors)
	}
	if b.omitted != nil {
		text.WriteString("# These columns are not printed, because the design has no part for them or no space:\n")
		for _, column := range b.omitted {
			fmt.Fprintf(&text, "#   {%s}\n", b.formatReference(column.Name))
		}
	}
	return text.String() + typeColors
}

func (b *binding) writeLabelledList(text *strings.Builder, role string, columns []autodesign.Column) {
	if columns == nil {
		return
	}
	fmt.Fprintf(text, "with.%s = [\n", role)
	for _, column := range columns {
		label := labelEscaper.Replace(strings.Join(strings.Fields(autodesign.FormatLabel(column.Header)), " "))
		fmt.Fprintf(text, "  { label = %s, value = %s },\n", quoteTOMLString(label), quoteExpression(b.formatReference(column.Name)))
	}
	text.WriteString("]\n")
}

var labelEscaper = strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`, "*", `\*`, ":", `\:`)

// formatTypeColors returns a TOML line for each distinct type, or "" if the design or the sheet has no use for them.
func (b *binding) formatTypeColors() string {
	if !b.hasRole["accent"] || b.roles.Kind == "" || b.columnByRole["category"] == "" {
		return ""
	}
	var text strings.Builder
	var kinds []string
	colorByKind, paletteIndex := map[string]string{}, 0
	for _, kind := range b.listCells(b.roles.Kind) {
		if slices.Contains(kinds, kind) {
			continue
		}
		if kinds = append(kinds, kind); len(kinds) > maxColoredTypeCount {
			break
		}
		color := cmp.Or(colorByKind[gamefs.FoldCase(kind)], autodesign.SuggestColor(kind))
		if color == "" {
			color, paletteIndex = b.design.Palette[paletteIndex%len(b.design.Palette)], paletteIndex+1
		}
		colorByKind[gamefs.FoldCase(kind)] = color
		fmt.Fprintf(&text, "%s = %q\n", formatTOMLKey(kind), color)
	}
	return text.String()
}

var (
	identifierPattern = cache.CompileRegexpLazily(`^[\pL_][\pL\d_]*$`)
	reservedWords     = strings.Fields("and or not in let if else true false nil contains matches")
	globalNames       = strings.Fields("item game values components tables dice it n")
)

// formatReference returns the expression that reads column in the row template.
func (b *binding) formatReference(column string) string {
	owner := "item"
	if b.design.RowsPerPiece > 0 {
		owner = "it"
	}
	switch {
	case !identifierPattern().MatchString(column) || slices.Contains(reservedWords, column):
		return fmt.Sprintf("%s[%q]", owner, column)
	case owner == "it" || layout.IsBuiltInName(column) || b.hasRole[column] || slices.Contains(globalNames, column) || slices.Contains(b.collectionNames, column):
		return owner + "." + column
	}
	return column
}

// quoteExpression returns a TOML string that interpolates expression. It prefers a literal string to escaped quotes.
func quoteExpression(expression string) string {
	if strings.Contains(expression, `"`) && !strings.Contains(expression, "'") {
		return "'{" + expression + "}'"
	}
	return quoteTOMLString("{" + expression + "}")
}
