package components

import (
	"slices"
	"strings"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A removal is an item that the variant deletes.
type removal struct {
	id       string
	location diag.Location
}

func (g *Game) applyVariant(variantName string, base *tomltree.Node) bool {
	variants := g.root.Get("variants")
	variant := variants.Get(variantName)
	if variant == nil {
		diagnostic := diag.Errorf(diag.CodeNameNotFound, diag.NewFileLocation(MainFile), "variant %q not found", variantName).WithHint("add it as [variants." + variantName + "]")
		if g.Variants != nil {
			diagnostic = diagnostic.WithHint("it is one of " + schema.JoinWithOr(g.Variants)).WithHint(diag.SuggestName(variantName, g.Variants))
		}
		g.diagnostics.AddDiagnostics(diagnostic)
		return false
	}
	variant = g.prepareOverlay(variant, base)
	for _, section := range []string{"tables", "components"} {
		existingNames := g.root.Get(section).Keys()
		for _, name := range variant.Get(section).Keys() {
			patch := variant.Get(section).Get(name)
			if !slices.Contains(existingNames, name) && patch.Get("change") != nil && patch.Get("items") == nil {
				g.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeNameNotFound, variant.Get(section).KeyLocation(name), "the game has no %s.%s to change", section, name).WithHint(diag.SuggestName(name, existingNames)))
				return false
			}
		}
	}
	previousRoot := g.root
	// Removals are applied first, so that a variant can redefine a removed name.
	for _, target := range variant.Get("remove").Entries() {
		g.applyRemoval(target, base, previousRoot)
	}
	for _, section := range []string{"values", "colors"} {
		g.checkAdditionsForTypos(g.root.Get(section), variant.Get(section), nil)
	}
	for _, section := range []string{"tables", "components"} {
		g.checkAdditionsForTypos(g.root.Get(section), variant.Get(section), definesCollection)
	}
	g.recordReplacedSheets(variant)
	g.root = tomltree.Overlay(g.root, variant.RemoveKey("remove").RemoveKey("description"))
	// Required keys can be validated only after the overlay.
	return variant.Get("game") == nil && variant.Get("odds") == nil ||
		schema.Game.ValidateRecord(g.root.RemoveKey("variants").RemoveKey("tables").RemoveKey("components"), g.diagnostics)
}

// applyRemoval applies target, one entry of remove. A path that exists in base but not in previousRoot was removed by an earlier
// variant, and is skipped.
func (g *Game) applyRemoval(target, base, previousRoot *tomltree.Node) {
	const itemDepth = 2
	path, node := strings.Split(target.Text(), "."), g.root
	for depth, key := range path {
		if base, previousRoot = base.Get(key), previousRoot.Get(key); base != nil && previousRoot == nil {
			return
		}
		if depth == itemDepth && (path[0] == "components" || path[0] == "tables") && (len(path) == itemDepth+1 || node.Get(key) == nil) {
			g.removals[path[1]] = append(g.removals[path[1]], removal{strings.Join(path[itemDepth:], "."), target})
			return
		}
		if node.Get(key) == nil {
			g.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeItemNotFound, target, "there is no %s to remove", strings.Join(path[:depth+1], ".")).
				WithHint(`name it in full, as in "components.cards" or "components.cards.dragon"`).WithHint(diag.SuggestName(key, node.Keys())))
			return
		}
		node = node.Get(key)
	}
	if g.root = g.root.RemoveKey(path...); len(path) == itemDepth && (path[0] == "components" || path[0] == "tables") {
		delete(g.earlierPatches, path[1])
		delete(g.removals, path[1])
	}
}

// applyPatch changes and removes items by the ids that they have before patch, and returns those that it removed.
// It skips an id in alreadyRemoved.
func (c *Collection) applyPatch(patch itemPatch, alreadyRemoved []*Item) (removed []*Item) {
	changes, isRemoved := patch.changes, indexByIDAndName(alreadyRemoved)
	findItem := func(id string, location diag.Location) *Item {
		if c.FindItem(id) == nil && isRemoved[gamefs.FoldCase(id)] {
			return nil
		}
		return c.findOrReport(id, location)
	}
	for _, id := range changes.Keys() {
		item := findItem(id, changes.KeyLocation(id))
		for _, header := range changes.Get(id).Keys() {
			location := changes.Get(id).KeyLocation(header)
			field := c.GetField(header)
			if field == nil && FieldName(header) == "count" {
				field = c.countField
			}
			switch {
			case item == nil:
			case FieldName(header) == "id":
				c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, location, "a variant can't change an id").WithHint("remove the item, and add another"))
			case field == nil:
				c.game.diagnostics.AddDiagnostics(c.newUnknownFieldError(header, location))
			default:
				item.setCell(field, NodeValue(changes.Get(id).Get(header)))
			}
		}
	}
	if c.Board != nil || c.parentBoard != nil {
		return nil
	}
	isDeleted := map[*Item]bool{}
	for _, r := range patch.removals {
		if item := findItem(r.id, r.location); item != nil {
			isDeleted[item], removed = true, append(removed, item)
		}
	}
	c.Items = slices.DeleteFunc(c.Items, func(item *Item) bool { return isDeleted[item] })
	return removed
}

// dependsOnRowOrder reports whether key, by which Find found item, would find another item if rows that share a name were reordered.
func (c *Collection) dependsOnRowOrder(key string, item *Item) bool {
	if gamefs.FoldCase(strings.TrimSpace(key)) != gamefs.FoldCase(item.ID) {
		return c.sharedNames[gamefs.FoldCase(item.name)]
	}
	return c.hasSharedSlug[item]
}

func (c *Collection) findOrReport(id string, location diag.Location) *Item {
	item := c.FindItem(id)
	if item == nil {
		c.game.diagnostics.AddDiagnostics(c.game.evaluator.newUnknownItemError(c, id, location))
	} else if c.dependsOnRowOrder(id, item) {
		c.game.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeRowAmbiguous, location, "%q depends on row order: several items are named %q, and it now means the one at %s", id, item.Name(), item.Location.Position()).
			WithHint("give those rows ids of their own in a column called id, and use one of them here"))
	}
	return item
}
