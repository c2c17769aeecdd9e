package diff

import (
	"cmp"
	"slices"

	"punchboard/app/history/snapshot"
)

// filterPublic returns only the changes to printed data. Other data may be private.
func (c *Changes) filterPublic() *Changes {
	if c.Printed == nil {
		return c
	}
	visible := *c
	visible.Components, visible.Tables = c.filterPublicGroups(c.Components), c.filterPublicGroups(c.Tables)
	visible.Values = slices.DeleteFunc(slices.Clone(c.Values), func(value Field) bool { return !c.Printed.HasValue(value.Name) })
	for i, value := range visible.Values {
		if value.Old != "" && c.OldPrinted != nil && !c.OldPrinted.HasValue(value.Name) {
			visible.Values[i].Old = snapshot.PrivateText
		}
	}
	visible.Odds = c.listPublicOdds()
	return &visible
}

// listPublicOdds omits the odds with an outcome that quotes private text.
func (c *Changes) listPublicOdds() []Odds {
	isPrivate, wasPrivate := c.New.FindPrivateOutcomes(c.Printed), c.Old.FindPrivateOutcomes(c.Printed)
	return slices.DeleteFunc(slices.Clone(c.Odds), func(odds Odds) bool {
		return slices.ContainsFunc(odds.Outcomes, func(outcome Outcome) bool {
			return isPrivate[outcome.Result] || wasPrivate[outcome.Result] || outcome.Result == snapshot.PrivateText
		})
	})
}

func (c *Changes) filterPublicGroups(groups []Group) (visible []Group) {
	for _, g := range groups {
		items := g.Items
		g.Items = nil
		for _, item := range items {
			item = c.RedactItem(g.Name, item).StripTags()
			if item.Kind == Removed && item.Old.Front == nil && c.OldPrinted != nil && !c.OldPrinted.HasCollection(cmp.Or(g.OldName, g.Name)) {
				continue
			}
			if isPiece := cmp.Or(item.New, item.Old).Front != nil; item.isSignificant() && (isPiece || c.Printed.HasCollection(g.Name)) {
				g.Items = append(g.Items, item)
			}
		}
		if g.Items != nil {
			visible = append(visible, g)
		}
	}
	return visible
}

// RedactItem returns item without the fields of group that are not printed.
func (c *Changes) RedactItem(group string, item Item) Item {
	item.Fields = slices.DeleteFunc(slices.Clone(item.Fields), func(field Field) bool { return !c.Printed.HasField(group, field.Name) })
	for i, field := range item.Fields {
		if field.Old != "" && !c.WasPrinted(group, field.Name) {
			item.Fields[i].Old = snapshot.PrivateText
		}
	}
	return item
}

// WasPrinted reports whether the old game printed field of group, which may be the old or the new group name.
func (c *Changes) WasPrinted(group, field string) bool {
	for _, g := range slices.Concat(c.Components, c.Tables) {
		if g.Name == group {
			group = cmp.Or(g.OldName, group)
			break
		}
	}
	return c.OldPrinted == nil || c.OldPrinted.HasField(group, field)
}

// ListPatchNotes returns the headline and the changes that playtesters may see.
func (c *Changes) ListPatchNotes() (headline string, sections []Section) {
	public := c.filterPublic()
	return public.formatHeadline(), public.Sections()
}
