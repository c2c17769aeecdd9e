package components

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"punchboard/components/tomltree"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/locale"
	"punchboard/internal/variant"
)

// SourceLanguage selects no translation, but makes the game record its printed strings.
const SourceLanguage = "und"

// loadLanguage sets g.Locale and, if the selection has a language, g.Catalog. It reports whether loading can continue.
func (g *Game) loadLanguage() bool {
	selected := variant.GetLanguage(g.Variant)
	if selected == "" {
		if code := g.Language(); code != "en" && !strings.HasPrefix(code, "en-") {
			g.Locale = locale.New(language.Make(code), nil)
		}
		return true
	}
	sheet := &translation.Sheet{}
	if selected != SourceLanguage {
		var diagnostic *diag.Diagnostic
		if sheet, diagnostic = translation.Read(g.Files, selected); diagnostic == nil && sheet == nil {
			diagnostic = diag.Errorf(diag.CodeNameNotFound, diag.NewFileLocation(MainFile), "language %q not found: there is no %s", selected, translation.GetFileName(selected)).
				WithHint("create it with `punchboard translate`")
		}
		if i := slices.IndexFunc(g.Variants, func(name string) bool { return strings.EqualFold(name, selected) }); i >= 0 {
			diagnostic = diag.Errorf(diag.CodeDuplicateName, g.VariantTree().KeyLocation(g.Variants[i]), "variant %q and --language %s would share an output directory and a print record", g.Variants[i], selected).
				WithHint("rename the variant")
		}
		if g.diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
			return false
		}
	}
	g.Catalog = translation.NewCatalog(selected, sheet.Rows)
	g.Locale = locale.New(language.Make(g.Language()), g.Catalog.TranslateMessage)
	return true
}

// IsTranslated reports whether the game prints in a selected language.
func (g *Game) IsTranslated() bool {
	return g.Catalog != nil && variant.GetLanguage(g.Variant) != SourceLanguage
}

// CheckTranslations returns one diagnostic of severity for the strings printed so far that have no translation, or nil.
func (g *Game) CheckTranslations(severity diag.Severity) *diag.Diagnostic {
	if !g.IsTranslated() {
		return nil
	}
	return g.Catalog.SummarizeMissing(severity)
}

// CheckTranslationTokens returns a warning for each printed string whose translation drops an expression or an icon.
func (g *Game) CheckTranslationTokens() []*diag.Diagnostic {
	return g.Catalog.CheckTokens(newSymbolTable(g.TextTree().Get("symbols")).replaceSymbols)
}

// A stringOrigin is the cell or TOML key that a source location belongs to.
type stringOrigin struct {
	group, key     string
	order          int
	item           *Item
	isUntranslated bool
}

// indexOrigins maps each cell and TOML node to its origin. Cells come last, because inline items are TOML nodes too.
func (g *Game) indexOrigins() {
	g.origins = map[diag.Location]stringOrigin{}
	order := 0
	var indexNode func(n *tomltree.Node, path string, isInList bool)
	indexNode = func(n *tomltree.Node, path string, isInList bool) {
		order++
		origin := stringOrigin{group: path, order: order, isUntranslated: path == "game.designer" || path == "game.version"}
		if !isInList {
			origin.key = path
		}
		g.origins[n] = origin
		for _, item := range n.Items() {
			indexNode(item, path, true)
		}
		for _, key := range n.Keys() {
			if isInList || strings.HasPrefix(path, "templates.") { // layers move, so the template is their group
				indexNode(n.Get(key), path, true)
			} else {
				indexNode(n.Get(key), path+"."+escapeKeyPart(key), false)
			}
		}
	}
	for _, section := range g.root.Keys() {
		if section != "variants" {
			indexNode(g.root.Get(section), section, false)
		}
	}
	for _, c := range g.listCollections() {
		titleKey := g.origins[c.node].group + ".title"
		g.origins[c.TitleLocation()] = stringOrigin{group: titleKey, key: titleKey, order: g.origins[c.node].order}
		if order = g.indexCells(c, escapeKeyPart(c.Name), order); c.Board != nil {
			order = g.indexCells(c.Board.Spaces, escapeKeyPart(c.Name)+".spaces", order)
		}
	}
}

var escapeKeyPart = strings.NewReplacer("/", "_", "~", "_").Replace

func (g *Game) indexCells(c *Collection, prefix string, order int) int {
	groups := make([]string, len(c.Fields))
	for i, field := range c.Fields {
		groups[i] = prefix + "." + escapeKeyPart(field.Name)
	}
	for _, item := range c.Items {
		for i, field := range c.Fields {
			cell := item.getRawCell(field)
			isList := cell.kind == List
			// An interpolated cell has the location of a placeholder's value, so its own is that of its source.
			if field.index < len(item.sourceCells) && cell.kind != Number && !item.sourceCells[field.index].IsBlank() {
				cell = item.sourceCells[field.index]
			}
			order++
			origin := stringOrigin{group: groups[i], order: order, item: item, isUntranslated: field.Name == "id"}
			// A default or a formula has the location of another string, which keeps its origin.
			if other, exists := g.origins[cell.location]; cell.location == nil || cell.kind == Number || exists && (other.item != nil || isSharedGroup(other.group)) {
				continue
			}
			for _, entry := range cell.getPayload().list {
				if _, isNode := entry.location.(*tomltree.Node); isNode && cell.kind == List {
					g.origins[entry.location] = origin
				}
			}
			if !c.hasSharedSlug[item] && !isList {
				origin.key = groups[i] + "/" + escapeKeyPart(item.ID)
			}
			g.origins[cell.location] = origin
		}
		item.sourceCells = nil
	}
	return order
}

func isSharedGroup(group string) bool {
	return !strings.HasPrefix(group, "components.") && !strings.HasPrefix(group, "tables.") || strings.Contains(group, ".fields.")
}

// findEntry returns the entry of text, which was read at location. ok is false if the text is not to be translated.
func (g *Game) findEntry(text string, location diag.Location) (entry translation.Entry, hasOrigin, ok bool) {
	const unlocatedOrder = 1 << 29
	if opaque, isOpaque := location.(opaqueLocation); isOpaque {
		location = opaque.location
	}
	base, hasOffset := diag.GetBaseLocation(location)
	origin, hasOrigin := g.origins[base]
	if !hasOrigin {
		origin = stringOrigin{group: "text", order: unlocatedOrder}
	} else if hasOffset {
		origin.key = ""
	}
	isID := origin.item != nil && location == origin.item.Location && text == origin.item.ID && text != origin.item.Name()
	entry = translation.Entry{Group: origin.group, Key: origin.key, Order: origin.order, Source: translation.NormalizeSource(text), Location: location}
	return entry, hasOrigin, !origin.isUntranslated && !isID && translation.HasWords(text)
}
