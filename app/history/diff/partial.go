package diff

import (
	"slices"

	"punchboard/app/history/snapshot"
)

// A PieceFilter reports whether item of the named component is selected.
type PieceFilter func(component string, item *snapshot.Item) bool

// MergeSelected returns old's components, with the pieces that isSelected accepts in current added or replaced, and without the
// removed pieces that isRemovalSelected accepts. All other pieces stay as in old.
func MergeSelected(old, current []snapshot.Group, isSelected, isRemovalSelected PieceFilter) []snapshot.Group {
	merged := []snapshot.Group{}
	for _, groups := range matchGroups(old, current) {
		group := *groups.getLatest()
		group.Items = []snapshot.Item{}
		selectedIDs, keptIndexes := map[string]bool{}, []int{}
		for _, items := range matchItems(getItems(groups.old), getItems(groups.current)) {
			switch {
			case items.current != nil && isSelected(group.Name, items.current):
				group.Items, selectedIDs[items.current.ID] = append(group.Items, *items.current), true
			case items.old != nil && (items.current != nil || !isRemovalSelected(group.Name, items.old)):
				group.Items, keptIndexes = append(group.Items, *items.old), append(keptIndexes, len(group.Items))
			}
		}
		// A selected piece may have taken the id of a kept one, and ids must be unique.
		for _, i := range keptIndexes {
			if id := group.Items[i].ID; selectedIDs[id] {
				for slices.ContainsFunc(group.Items, func(item snapshot.Item) bool { return item.ID == id }) {
					id += "-old"
				}
				group.Items[i].ID = id
			}
		}
		if len(group.Items) > 0 {
			merged = append(merged, group)
		}
	}
	return merged
}
