package components

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/gamefs"
	"punchboard/internal/variant"
)

// An itemPatch is one variant's edits to the items of one collection.
type itemPatch struct {
	changes, additions *tomltree.Node
	removals           []removal
}

// applyVariants applies the selected variants in order, and reports whether loading can continue.
func (g *Game) applyVariants() bool {
	base := g.root
	for _, name := range variant.Split(g.Variant) {
		if !g.applyVariant(name, base) {
			return false
		}
	}
	return true
}

// prepareOverlay readies g.root, which earlier variants have changed from base, for the variant overlay.
// It returns overlay without its edits to the collections that an earlier variant removed.
func (g *Game) prepareOverlay(overlay, base *tomltree.Node) *tomltree.Node {
	for _, section := range []string{"tables", "components"} {
		for _, name := range base.Get(section).Keys() {
			if g.root.Get(section).Get(name) == nil && !definesCollection(overlay.Get(section).Get(name)) {
				overlay = overlay.RemoveKey(section, name)
			}
		}
		for _, name := range g.root.Get(section).Keys() {
			settings := g.root.Get(section).Get(name)
			patch := itemPatch{settings.Get("change"), settings.Get("add"), g.removals[name]}
			removesItem := func(target *tomltree.Node) bool { return strings.HasPrefix(target.Text(), section+"."+name+".") }
			isEdited := overlay.Get(section).Get(name) != nil || slices.ContainsFunc(overlay.Get("remove").Entries(), removesItem)
			if g.root != base && isEdited && (patch.changes != nil || patch.additions != nil || patch.removals != nil) {
				g.earlierPatches[name] = append(g.earlierPatches[name], patch)
				g.root = g.root.RemoveKey(section, name, "change").RemoveKey(section, name, "add")
				delete(g.removals, name)
			}
		}
	}
	return overlay
}

func definesCollection(settings *tomltree.Node) bool {
	return settings.Get("items") != nil || settings.Get("generate") != nil || settings.Get("kind") != nil
}

// applyVariantPatches applies the earlier variants' patches, then the last variant's changes and removals. The caller applies
// its additions.
func (c *Collection) applyVariantPatches(settings *tomltree.Node) {
	name := c.Name
	if c.parentBoard != nil && settings != nil {
		name = c.parentBoard.Name
	}
	var removed []*Item
	for _, patch := range c.game.earlierPatches[name] {
		if c.getItemCollection() != c { // The changes apply to the board's spaces.
			patch.changes = nil
		}
		removed = append(removed, c.applyPatch(patch, removed)...)
		firstAdded := len(c.Items)
		c.readInline(patch.additions)
		c.selectCountField(settings.Get("count_column"))
		c.assignIDs(firstAdded)
	}
	c.applyPatch(itemPatch{changes: settings.Get("change"), removals: c.game.removals[c.Name]}, removed)
}

// indexByIDAndName returns the case-folded ids and names of items.
func indexByIDAndName(items []*Item) map[string]bool {
	index := make(map[string]bool, 2*len(items))
	for _, item := range items {
		index[gamefs.FoldCase(item.ID)], index[gamefs.FoldCase(item.Name())] = true, true
	}
	return index
}
