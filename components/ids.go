package components

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// MakeSlug converts name to an ID: "Big Crab" becomes big-crab.
func MakeSlug(name string) string {
	const maxLength = 60
	slug := []rune(normalizeName(name, '-'))
	return strings.TrimRight(string(slug[:min(len(slug), maxLength)]), "-")
}

// assignIDs assigns IDs to the items from firstIndex on, and indexes all items by ID and name. Explicit IDs are registered
// first, then the first row with each name, so a duplicate name never takes another row's ID.
func (c *Collection) assignIDs(firstIndex int) {
	c.selectLabelField()
	c.byID, c.byName = make(map[string]*Item, len(c.Items)), make(map[string]*Item, len(c.Items))
	c.hasSharedSlug, c.sharedNames = map[*Item]bool{}, map[string]bool{}
	idField := c.GetField("id")
	for i, item := range c.Items {
		if raw := item.getRawCell(idField); i >= firstIndex && !raw.IsBlank() {
			item.ID = strings.TrimSpace(raw.Text())
		}
		c.assignName(item, item.getRawCell(c.labelField))
		if item.ID != "" && !c.registerID(item, item.ID) {
			other := c.byID[gamefs.FoldCase(item.ID)]
			c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateName, item.getValueLocation(item.getRawCell(idField)), "the id %q is already that of the item at %s", item.ID, other.Location.Position()).
				WithHint("ids must differ by more than letter case; change one, or leave it blank"))
			item.ID = ""
		}
	}
	var duplicates []*Item
	for _, item := range c.Items {
		if item.ID == "" && !c.registerID(item, c.computeSlug(item)) {
			duplicates = append(duplicates, item)
		}
	}
	suffixCounts := map[string]int{}
	for _, item := range duplicates {
		slug := c.computeSlug(item)
		existingItem := c.byID[slug]
		if existingItem != nil && existingItem.getRawCell(idField).IsBlank() {
			c.hasSharedSlug[existingItem] = true
		}
		c.hasSharedSlug[item] = true
		for suffixCounts[slug]++; !c.registerID(item, slug+"-"+strconv.Itoa(suffixCounts[slug]+1)); {
			suffixCounts[slug]++
		}
	}
	for _, item := range c.Items {
		if idField != nil && item.getRawCell(idField).IsBlank() {
			item.setCell(idField, TextValue(item.ID).withLocation(item.Location))
		}
	}
}

func (c *Collection) registerID(item *Item, id string) bool {
	folded := gamefs.FoldCase(id)
	if c.byID[folded] != nil {
		return false
	}
	item.ID, c.byID[folded] = id, item
	return true
}

func (c *Collection) assignName(item *Item, label Value) {
	if item.generatedFields != nil && slices.Contains(item.generatedFields, c.labelField) && c.labelField.Name != "name" {
		label = Value{}
	}
	if text := label.Text(); text != "" {
		item.name = strings.Join(strings.Fields(markup.StripMarkup(text, c.game.StyleTree().Keys()...)), " ")
	}
	if folded := gamefs.FoldCase(item.name); folded != "" && c.byName[folded] == nil {
		c.byName[folded] = item
	} else if folded != "" && c.byName[folded] != item && c.sharedNames != nil {
		c.sharedNames[folded] = true
	}
}

func (c *Collection) computeSlug(item *Item) string {
	var slugParts []string
	for _, field := range item.generatedFields {
		slugParts = append(slugParts, MakeSlug(strings.Replace(item.getRawCell(field).Key(), "-", getMinusReplacement(item.getRawCell(field)), 1)))
	}
	if slugParts == nil {
		slugParts = []string{MakeSlug(cmp.Or(item.name, item.getRawCell(c.labelField).Text()))}
	}
	return cmp.Or(strings.Trim(strings.Join(slugParts, "-"), "-"), MakeSlug(c.Name), "item")
}

// getMinusReplacement returns the slug text for a hyphen in v, so that -1 and 1 get different IDs.
func getMinusReplacement(v Value) string {
	if v.kind == Number && v.number < 0 {
		return "minus-"
	}
	return "-"
}

// selectLabelField selects the column of item names: name, title, the first text column, or the first column. Note columns
// except "#" are skipped, since names appear in file names and order sheets.
func (c *Collection) selectLabelField() {
	if c.labelField = cmp.Or(c.GetField("name"), c.GetField("title")); c.labelField != nil || c.parentBoard != nil || c.node.Get("items") == nil {
		return
	}
	var first *Field
	for _, field := range c.Fields {
		if field == c.countField || field.Name == "id" || field.IsComputed || field.IsList || field.IsNote() && field.Header != "#" {
			continue
		}
		if first = cmp.Or(first, field); slices.ContainsFunc(c.Items, func(item *Item) bool { return item.getRawCell(field).kind == Text }) {
			first = field
			break
		}
	}
	if c.GetField("id") == nil { // An explicit ID is a better name than an arbitrary column.
		c.labelField = first
	}
}
