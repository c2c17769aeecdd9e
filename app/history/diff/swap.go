package diff

import (
	"slices"

	"punchboard/app/history/snapshot"
)

// A Swap updates a printed copy of a game: remove Pull and add Print.
type Swap struct {
	Print, Pull []Copies
	// Patch lists the changed boards. Each is removed and reprinted, unless replacing some of its pages suffices.
	Patch []Patch
}

// Copies is a quantity of one piece.
type Copies struct {
	Group *snapshot.Group
	*snapshot.Item
	CopyCount int
	Change    *Item // nil if the piece is unchanged and an identical piece was matched instead
}

// A Patch holds a board's old and new copies, and flags the sides that differ.
type Patch struct {
	Old, New    Copies
	Front, Back bool
}

// ComputeSwap returns the minimum set of copies to print. A printed piece substitutes for any piece with the same faces,
// regardless of name or component. Unless includeBacks is set, only fronts are compared.
func (c *Changes) ComputeSwap(includeBacks bool) Swap {
	before, after := c.listCopies(c.Old, includeBacks), c.listCopies(c.New, includeBacks)
	getGroupKey := func(copies *Copies) string { return copies.Group.Name }
	for _, getScopeKey := range []func(*Copies) string{
		func(copies *Copies) string {
			return getGroupKey(copies) + "\x00" + copies.Name + "\x00" + encodeFields(copies.Item)
		},
		getGroupKey,
		func(*Copies) string { return "" },
	} {
		for _, getFaceKey := range faceKeys {
			cancelMatchingCopies(before, after, func(copies *Copies) string {
				if key := getFaceKey(copies.Item); key != "" {
					return key + getScopeKey(copies)
				}
				return ""
			})
		}
		before, after = slices.DeleteFunc(before, isExhausted), slices.DeleteFunc(after, isExhausted)
	}
	patches := extractPatches(before, after)
	return Swap{Print: slices.DeleteFunc(after, isExhausted), Pull: slices.DeleteFunc(before, isExhausted), Patch: patches}
}

func isExhausted(copies Copies) bool { return copies.CopyCount == 0 }

func (c *Changes) listCopies(r *snapshot.Record, includeBacks bool) (entries []Copies) {
	changesByItem := map[*snapshot.Item]*Item{}
	for _, g := range c.Components {
		for i := range g.Items {
			changesByItem[g.Items[i].Old], changesByItem[g.Items[i].New] = &g.Items[i], &g.Items[i]
		}
	}
	for g := range r.Components {
		group := &r.Components[g]
		for i, item := range group.Items {
			if !includeBacks {
				item.Back = nil
			}
			entries = append(entries, Copies{group, &item, item.Count, changesByItem[&group.Items[i]]})
		}
	}
	return entries
}

// cancelMatchingCopies subtracts the copies with equal keys from both before and after.
func cancelMatchingCopies(before, after []Copies, key func(*Copies) string) {
	available := map[string][]*Copies{}
	for i := range before {
		if isExhausted(before[i]) {
			continue
		}
		k := key(&before[i])
		available[k] = append(available[k], &before[i])
	}
	for i := range after {
		needed := &after[i]
		if isExhausted(*needed) {
			continue
		}
		for k := key(needed); k != "" && needed.CopyCount > 0 && len(available[k]) > 0; {
			if cancelCopies(available[k][0], needed); isExhausted(*available[k][0]) {
				available[k] = available[k][1:]
			}
		}
	}
}

// cancelCopies subtracts the smaller count from both old and current, and returns it.
func cancelCopies(old, current *Copies) int {
	count := min(old.CopyCount, current.CopyCount)
	old.CopyCount, current.CopyCount = old.CopyCount-count, current.CopyCount-count
	return count
}

func extractPatches(before, after []Copies) (result []Patch) {
	boards := map[*Item]*Copies{}
	for i, old := range before {
		if old.Grid != nil && old.Change != nil {
			boards[old.Change] = &before[i]
		}
	}
	for i := range after {
		current := &after[i]
		if old := boards[current.Change]; old != nil {
			patch := Patch{*old, *current, !old.Front.IsEquivalent(current.Front), !old.Back.IsEquivalent(current.Back)}
			patch.Old.CopyCount = cancelCopies(old, current)
			patch.New.CopyCount = patch.Old.CopyCount
			result = append(result, patch)
		}
	}
	return result
}
