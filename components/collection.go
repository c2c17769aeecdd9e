package components

import (
	"cmp"
	"strings"
	"unicode"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A Collection is a table, a component, or a board's spaces: rows with the same fields.
type Collection struct {
	Name     string
	Kind     string // The component kind, or "" for a table.
	Fields   []*Field
	Items    []*Item
	Board    *Board // Board is nil unless map or spaces is set.
	HasError bool   // HasError is true if loading failed; Items is then nil.

	node            *tomltree.Node
	game            *Game
	state           resolutionState
	err             *diag.Diagnostic
	parentBoard     *Collection
	hasImplicitItem bool // True if no items are declared, so one is created.
	columnCount     int  // The number of cells per row.
	byHeader        map[string]*Field
	countField      *Field // Absent from Fields if there is no count column.
	labelField      *Field // The column that provides item names, or nil.
	byID            map[string]*Item
	byName          map[string]*Item
	listPayload     valuePayload

	sheetColumnCount int                // The number of Fields read from the spreadsheet.
	headerWarning    *diag.Diagnostic   // Non-nil if the header row may be a data row.
	isHeaderMissing  bool               // True if the header row is probably a data row.
	sheetWarnings    []*diag.Diagnostic // Warnings for invalid cells; reading such a cell is an error.
	hasSharedSlug    map[*Item]bool     // The items whose ID derives from a duplicate name.
	sharedNames      map[string]bool    // The duplicate item names, case-folded.
}

// A Field is one column.
type Field struct {
	Name, Header                  string // Name is the identifier in expressions; Header is the source text.
	IsNumeric, IsList, IsComputed bool
	Ref                           *Collection

	index    int
	isHidden bool // True if the column is hidden in its workbook.
	rules    *tomltree.Node
	formula  *Expr
	err      *diag.Diagnostic
}

func (g *Game) declareCollections(section string, isValid bool) []*Collection {
	keys, tables := schema.DataTable, g.root.Get(section)
	if section == "components" {
		keys = schema.Component
	}
	var collections []*Collection
	namesByFoldedName := map[string]string{}
	for _, name := range tables.Keys() {
		c := &Collection{Name: name, node: tables.Get(name), game: g, state: statePending}
		if section == "components" {
			c.Kind = cmp.Or(c.node.Get("kind").Text(), "card")
		}
		if other, isDuplicate := namesByFoldedName[gamefs.FoldCase(name)]; isDuplicate || g.collections[name] != nil {
			g.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateName, tables.KeyLocation(name), "there is already a table or component called %q", cmp.Or(other, name)).WithHint("give one of them another name"))
			continue
		}
		if reported := (&diag.List{}); !isValid && (c.node.Kind() != tomltree.Table || !keys.ValidateRecord(c.node.RemoveKey("change").RemoveKey("add"), reported)) {
			c.state = stateResolved
			if schemaErrors := reported.All(); schemaErrors != nil {
				c.setError(schemaErrors[0])
			} else {
				c.setError(diag.Errorf(diag.CodeInvalidValue, c.node, "%s.%s must be a table, not %s", section, name, c.node.Kind()))
			}
		}
		g.collections[name], namesByFoldedName[gamefs.FoldCase(name)] = c, name
		collections = append(collections, c)
	}
	return collections
}

func (c *Collection) setError(diagnostic *diag.Diagnostic) {
	if !c.HasError {
		c.HasError, c.err, c.Items = true, c.game.reportLoadError(diagnostic), nil
	}
}

// addDiagnostics adds reported to the game's diagnostics. The first error becomes c.err.
func (c *Collection) addDiagnostics(reported *diag.List) {
	for _, diagnostic := range reported.All() {
		if c.game.diagnostics.AddDiagnostics(diagnostic); diagnostic.Severity == diag.Error {
			c.setError(diagnostic)
		}
	}
}

// Title returns the title key, or a display name derived from c.Name.
func (c *Collection) Title() string {
	if title := c.node.Get("title").Text(); title != "" {
		return title
	}
	runes := []rune(strings.ReplaceAll(strings.ReplaceAll(c.Name, "_", " "), "-", " "))
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}

// PieceCount returns the sum of the items' counts.
func (c *Collection) PieceCount() (pieceCount int) {
	for _, item := range c.Items {
		pieceCount += item.Count
	}
	return pieceCount
}

// IsCount reports whether field is the count column.
func (c *Collection) IsCount(field *Field) bool { return field == c.countField }

// FieldName converts header to its identifier in expressions: "Victory Points" becomes victory_points.
func FieldName(header string) string { return normalizeName(header, '_') }

// normalizeName case-folds text, removes apostrophes, and replaces each other sequence of non-alphanumeric characters with
// separator.
func normalizeName(text string, separator rune) string {
	var builder strings.Builder
	needsSeparator := false
	for _, r := range gamefs.FoldCase(text) {
		switch {
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			if needsSeparator && builder.Len() > 0 {
				builder.WriteRune(separator)
			}
			builder.WriteRune(r)
			needsSeparator = false
		case r != '\'' && r != '’':
			needsSeparator = true
		}
	}
	return builder.String()
}

// GetField returns the column with that name or header, or nil.
func (c *Collection) GetField(name string) *Field {
	if field := c.byHeader[name]; field != nil || name == "" {
		return field
	}
	if field := c.byHeader[gamefs.FoldCase(name)]; field != nil {
		return field
	}
	return c.byHeader[FieldName(name)]
}

func (c *Collection) listFieldNames() []string {
	names := []string{"id", "count"}
	for _, field := range c.Fields {
		names = append(names, field.Name)
	}
	return names
}

func (c *Collection) newUnknownFieldError(name string, location diag.Location) *diag.Diagnostic {
	const maxListed = 12
	diagnostic := diag.Errorf(diag.CodeUnknownName, location, "%s has no field called %q", c.Name, name)
	if len(c.Fields) > 0 && len(c.Fields) <= maxListed {
		diagnostic = diagnostic.WithHint("a field there is one of " + schema.JoinWithOr(c.listFieldNames()[2:]))
	}
	return diagnostic.WithHint(diag.SuggestName(name, c.listFieldNames()))
}

// FindItem returns the item with that id or else that name, in any letter case, or nil.
func (c *Collection) FindItem(text string) *Item {
	if item := c.byID[text]; item != nil {
		return item
	}
	folded := gamefs.FoldCase(strings.Join(strings.Fields(text), " "))
	return cmp.Or(c.byID[gamefs.FoldCase(strings.TrimSpace(text))], c.byName[folded])
}

// newUnknownItemError returns the error for a text that FindItem does not match in c.
func (e *Evaluator) newUnknownItemError(c *Collection, text string, location diag.Location) *diag.Diagnostic {
	const maxCompared = 2_000 // Avoids quadratic time when many names are unknown.
	diagnostic, compared := diag.Errorf(diag.CodeItemNotFound, location, "there is no %q in %s", text, c.Name), c.Items[:min(len(c.Items), maxCompared)]
	if e.hintStepCount.Add(int64(len(compared))) > maxHintComparisons {
		return diagnostic
	}
	var candidates []string
	for _, item := range compared {
		if candidates = append(candidates, item.ID); !strings.EqualFold(item.ID, item.Name()) && text != strings.ToLower(text) {
			candidates[len(candidates)-1] = item.Name()
		}
	}
	return diagnostic.WithHint(diag.SuggestName(text, candidates))
}

// maxHintComparisons limits the name comparisons per pass. Beyond it, diagnostics omit spelling hints.
const maxHintComparisons = 1_000_000

// getListValue returns c's items as a List value. For a board, these are its spaces.
func (c *Collection) getListValue() Value {
	if diagnostic := c.ensureLoaded(); diagnostic != nil {
		return Value{}.withError(diagnostic)
	}
	return Value{kind: List, payload: &c.listPayload}
}

// getItemCollection returns the collection in which item references resolve: the spaces of a board without declared items,
// otherwise c.
func (c *Collection) getItemCollection() *Collection {
	if c.Board != nil && c.hasImplicitItem {
		return c.Board.Spaces
	}
	return c
}
