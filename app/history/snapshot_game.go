package history

import (
	"punchboard/app/history/snapshot"
	"punchboard/components"
)

// SnapshotData returns a record of game's data only, which needs no layout.
func SnapshotData(game *components.Game) *snapshot.Record {
	record := &snapshot.Record{Format: snapshot.Format, Values: snapshotValues(game), Tables: snapshotTables(game)}
	for _, c := range game.Components {
		group := snapshot.Group{Name: c.Name, Title: c.Title()}
		for _, item := range c.Items {
			group.Items = append(group.Items, newSnapshotItem(item, item.Name(), nil))
		}
		record.Components = append(record.Components, group)
	}
	return record
}
