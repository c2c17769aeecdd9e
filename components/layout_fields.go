package components

import (
	"path"
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/cache"
)

var (
	placeholderPattern = cache.CompileRegexpLazily(`\{[^{}]*\}`)

	// Template keys that show a value to the players, as opposed to styling a layer with it.
	contentKeys = []string{"text", "qr", "icon"}
	// Template keys whose whole value is an expression.
	expressionKeys = []string{"if", "repeat", "area"}
	// A category often selects a colour or a template and is still game data.
	categoryFieldNames   = []string{"type", "kind", "category", "suit", "faction", "class", "terrain", "rarity", "team", "element"}
	appearanceFieldNames = []string{"icon", "image", "art", "picture", "fill", "font", "font_size", "focus", "zoom", "template"}
	imageExtensions      = []string{".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".tif", ".tiff"}
)

// A FieldUsage classifies the names in a game's templates and rules, without running a layout.
type FieldUsage struct {
	isStyle, isContent map[string]bool
	aliasSources       map[string][]string // the names that each key of a `with` reads
}

// AnalyzeFieldUsage finds which names only style or position layers.
func (g *Game) AnalyzeFieldUsage() FieldUsage {
	u := FieldUsage{map[string]bool{}, map[string]bool{}, map[string][]string{}}
	u.scanTemplateValue("", g.TemplateTree())
	for _, c := range g.Components {
		u.scanTemplateValue("front", c.node.Get("front"))
		u.scanTemplateValue("back", c.node.Get("back"))
	}
	for _, check := range g.root.Get("checks").Items() {
		u.markContent(listIdentifiers(check.Get("that").Text() + " " + check.Get("each").Text()))
	}
	for _, odds := range g.root.Get("odds").Entries() {
		u.markContent(listIdentifiers(odds.Get("of").Text()))
	}
	for name := range u.isContent {
		u.markContent(u.aliasSources[name])
	}
	return u
}

func listIdentifiers(text string) []string { return identifierPattern().FindAllString(text, -1) }

func listInterpolatedNames(text string) []string {
	return listIdentifiers(strings.Join(placeholderPattern().FindAllString(text, -1), " "))
}

func (u FieldUsage) markContent(names []string) {
	for _, name := range names {
		if !u.isContent[name] {
			u.isContent[name] = true
			u.markContent(u.aliasSources[name])
		}
	}
}

func (u FieldUsage) scanTemplateValue(key string, n *tomltree.Node) {
	for _, item := range n.Items() {
		u.scanTemplateValue(key, item)
	}
	for _, childKey := range n.Keys() {
		if key == "with" {
			u.aliasSources[childKey] = append(u.aliasSources[childKey], listInterpolatedNames(n.Get(childKey).Text())...)
		}
		u.scanTemplateValue(childKey, n.Get(childKey))
	}
	switch names := listInterpolatedNames(n.Text()); {
	case slices.Contains(expressionKeys, key):
		u.markContent(listIdentifiers(n.Text()))
	case slices.Contains(contentKeys, key):
		u.markContent(names)
	default:
		for _, name := range names {
			u.isStyle[name] = true
		}
	}
}

// IsLayoutOnly reports whether field of c says nothing about play: it is a note, holds colours or image files, or only styles layers.
func (u FieldUsage) IsLayoutOnly(c *Collection, field *Field) bool {
	switch {
	case field.IsNote(), slices.Contains(appearanceFieldNames, field.Name):
		return true
	case u.isStyle[field.Name] && !u.isContent[field.Name] && field.Ref == nil && !slices.Contains(categoryFieldNames, field.Name):
		// A number may set the length of a bar, so it counts as styling only under a geometric name.
		return !field.IsNumeric || slices.ContainsFunc(strings.Split(field.Name, "_"), isGeometricWord)
	}
	return !slices.ContainsFunc(c.Items, func(item *Item) bool {
		text := strings.ToLower(item.getCell(field).Text())
		isHexColor := len(text) == len("#rrggbb") && text[0] == '#'
		return text != "" && !isHexColor && !slices.Contains(imageExtensions, path.Ext(text))
	})
}

func isGeometricWord(word string) bool {
	return slices.Contains([]string{"x", "y", "left", "right", "top", "bottom", "width", "height", "size", "offset", "rotate", "angle", "scale", "zoom", "opacity", "seed"}, word)
}
