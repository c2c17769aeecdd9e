// Package diff compares two records of a game, and computes the pieces to print and to remove.
package diff

import (
	"maps"
	"slices"

	"punchboard/app/history/snapshot"
)

// Changes holds the differences between two records of a game.
type Changes struct {
	Game       string  `json:"game"`
	Variant    string  `json:"variant,omitempty"`
	Since      string  `json:"since,omitempty"` // the git revision, or "" for the print record
	OldVersion string  `json:"old_version,omitempty"`
	Version    string  `json:"version,omitempty"`
	Components []Group `json:"components"`
	Values     []Field `json:"values"`
	Tables     []Group `json:"tables"`
	Odds       []Odds  `json:"odds"`
	Rules      []Rule  `json:"rules"`
	// Unseen lists edits that affect no face, such as to a notes column. IsEmpty ignores them.
	Unseen []Group `json:"unseen"`

	Old, New *snapshot.Record `json:"-"`
	// Printed and OldPrinted are the visibility of New and Old. Nil means that everything is visible.
	Printed, OldPrinted snapshot.Visibility `json:"-"`
}

// Kind is the type of a change.
type Kind string

// The kinds of change.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
)

// A Group holds the changes to one component or table.
type Group struct {
	Name    string `json:"name"`
	OldName string `json:"old_name,omitempty"` // set only after a rename
	Title   string `json:"title"`
	Items   []Item `json:"items"`
}

// An Item is the change to one piece, or to one row of a table.
type Item struct {
	Kind     Kind    `json:"change"`
	ID       string  `json:"id"`
	Name     string  `json:"name"`
	OldID    string  `json:"old_id,omitempty"`   // set only if it differs from ID
	OldName  string  `json:"old_name,omitempty"` // set only after a rename
	OldCount int     `json:"old_count"`
	Count    int     `json:"count"`
	Fields   []Field `json:"fields,omitempty"`
	Front    bool    `json:"front_changed,omitempty"`
	Back     bool    `json:"back_changed,omitempty"`

	Old, New         *snapshot.Item `json:"-"` // Old is nil for an added item, and New for a removed one
	hasDuplicateName bool           // another item in the group has the same name
}

// A Field holds an old and a new value. A blank value is "".
type Field struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Compare computes the changes from old to current.
func Compare(old, current *snapshot.Record) *Changes {
	c := &Changes{
		Game: current.Game, Variant: current.Variant, OldVersion: old.Version, Version: current.Version, Old: old, New: current,
		Values: compareFields(old.Values, current.Values), Odds: compareOdds(old.Odds, current.Odds), Rules: compareRules(old.Rules, current.Rules),
	}
	c.Components, c.Unseen = compareGroups(old.Components, current.Components)
	c.Tables, _ = compareGroups(old.Tables, current.Tables)
	return c
}

// IsEmpty reports whether there are no changes.
func (c *Changes) IsEmpty() bool {
	return len(c.Components)+len(c.Values)+len(c.Tables)+len(c.Odds)+len(c.Rules) == 0
}

func compareGroups(old, current []snapshot.Group) (changed, invisible []Group) {
	changed, invisible = []Group{}, []Group{}
	for _, groups := range matchGroups(old, current) {
		latest := groups.getLatest()
		g := Group{Name: latest.Name, Title: latest.Title, Items: []Item{}}
		if groups.old != nil && groups.old.Name != g.Name {
			g.OldName = groups.old.Name
		}
		invisibleGroup := Group{Name: g.Name, Title: g.Title}
		before, after := getItems(groups.old), getItems(groups.current)
		duplicateNames := findDuplicateNames(before, after)
		for _, items := range matchItems(before, after) {
			item := compareItems(items)
			item.hasDuplicateName = duplicateNames[item.Name]
			switch {
			case item.isSignificant():
				g.Items = append(g.Items, item)
			case len(item.Fields) > 0:
				invisibleGroup.Items = append(invisibleGroup.Items, item)
			}
		}
		if len(g.Items) > 0 {
			changed = append(changed, g)
		}
		if len(invisibleGroup.Items) > 0 {
			invisible = append(invisible, invisibleGroup)
		}
	}
	return changed, invisible
}

func getItems(g *snapshot.Group) []snapshot.Item {
	if g == nil {
		return nil
	}
	return g.Items
}

func findDuplicateNames(lists ...[]snapshot.Item) map[string]bool {
	duplicateNames := map[string]bool{}
	for _, items := range lists {
		seen := make(map[string]bool, len(items))
		for _, item := range items {
			if seen[item.Name] {
				duplicateNames[item.Name] = true
			}
			seen[item.Name] = true
		}
	}
	return duplicateNames
}

func compareItems(p pair[snapshot.Item]) Item {
	old, current, latest := p.old, p.current, p.getLatest()
	item := Item{Kind: Changed, ID: latest.ID, Name: latest.Name, Old: old, New: current}
	switch {
	case old == nil:
		item.Kind, item.Count, item.Fields = Added, current.Count, compareFields(nil, current.Fields)
	case current == nil:
		item.Kind, item.OldCount, item.Fields = Removed, old.Count, compareFields(old.Fields, nil)
	default:
		item.OldCount, item.Count, item.Fields = old.Count, current.Count, compareFields(old.Fields, current.Fields)
		item.Front, item.Back = !old.Front.IsEquivalent(current.Front), !old.Back.IsEquivalent(current.Back)
		if old.ID != current.ID {
			item.OldID = old.ID
		}
		if old.Name != current.Name {
			item.OldName = old.Name
		}
	}
	return item
}

// isSignificant returns false for a piece whose field changes affect neither face.
func (i *Item) isSignificant() bool {
	return i.Kind != Changed || i.Front || i.Back || i.OldCount != i.Count || i.OldName != "" || i.New.Front == nil && len(i.Fields) > 0
}

func compareFields(old, current snapshot.Fields) []Field {
	fields := []Field{}
	if maps.Equal(old, current) {
		return fields
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(current))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if old[name] != current[name] {
			fields = append(fields, Field{name, old[name], current[name]})
		}
	}
	return fields
}
