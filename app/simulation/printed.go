package simulation

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/history"
	"punchboard/app/history/snapshot"
	"punchboard/components"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// loadPrinted returns today's script with the data of the print record.
func (r Request) loadPrinted(files *gamefs.FS, game *components.Game, diagnostics *diag.List) *engine.Rules {
	location := diag.NewFileLocation(snapshot.GetFileName(r.Source.Variant))
	record, diagnostic := snapshot.Read(files, r.Source.Variant)
	if record == nil && diagnostic == nil {
		diagnostic = diag.Errorf(diag.CodeRecordNotFound, location, "there is no record yet of what was printed").
			WithHint("run `punchboard printed` while the game is as you printed it, or compare with a git revision by --since REF")
	}
	if diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
		return nil
	}
	current := history.SnapshotData(game)
	printed, restorer := record.RestorePrivateText(current), restorer{changes: overrides{}}
	for _, name := range slices.Sorted(maps.Keys(printed.Values)) {
		if text := printed.Values[name]; text != current.Values[name] && name != snapshot.PrivateText {
			path := strings.Split("values."+name, ".")
			restorer.restoreCell(path, text)
			if game.GetValue(name).Kind() == components.List && text != snapshot.PrivateText {
				restorer.restoreList(path, text)
			}
		}
	}
	currentGroups := slices.Concat(current.Components, current.Tables)
	for _, group := range slices.Concat(printed.Components, printed.Tables) {
		if index := slices.IndexFunc(currentGroups, func(other snapshot.Group) bool { return other.Name == group.Name }); index >= 0 {
			restorer.restoreGroup(game, group, currentGroups[index])
		}
	}
	if restorer.unknown != nil {
		diagnostics.AddDiagnostics(diag.Warnf(diag.CodeSimulationUnreliable, location, "the print record doesn't hold the earlier %s, so both versions play today's", strings.Join(restorer.unknown, ", ")).
			WithHint("it keeps only what is printed; compare with a git revision by --since REF"))
	}
	return loadRules(files, r.Source.Variant, restorer.changes.encode("the print record"), diagnostics)
}

// A restorer builds the variant that turns today's data into the record's.
type restorer struct {
	changes overrides
	removed []string
	unknown []string
}

func (r *restorer) restoreCell(path []string, text string) {
	if text == snapshot.PrivateText {
		r.unknown = append(r.unknown, strings.Replace(strings.Join(path, "."), ".change.", ".", 1))
	} else {
		r.changes.setCell(path, text)
	}
}

func (r *restorer) restoreList(path []string, text string) {
	var elements []any
	for element := range strings.SplitSeq(text, ", ") {
		holder := overrides{}
		holder.setCell([]string{""}, element)
		elements = append(elements, holder[""])
	}
	r.changes.getTable(path[:len(path)-1])[path[len(path)-1]] = elements
}

func (r *restorer) restoreGroup(game *components.Game, printed, current snapshot.Group) {
	name, isSpaces := strings.CutSuffix(printed.Name, ".spaces")
	c := game.GetCollection(name)
	if c == nil || c.Board != nil && !isSpaces {
		return
	}
	path, remaining := getCollectionPath(c), map[string]snapshot.Item{}
	for _, item := range current.Items {
		remaining[item.ID] = item
	}
	var added []overrides
	for _, old := range printed.Items {
		now, exists := remaining[old.ID]
		delete(remaining, old.ID)
		if !exists && (isSpaces || old.ID == snapshot.PrivateText) {
			r.unknown = append(r.unknown, "rows of "+name)
			return
		}
		if !exists {
			row := overrides{"id": old.ID, "name": old.Name, "count": old.Count}
			for field, text := range old.Fields {
				if text != snapshot.PrivateText {
					row.setCell([]string{field}, text)
				}
			}
			added = append(added, row)
			continue
		}
		itemPath := slices.Concat(path, []string{"change", old.ID})
		if old.Count != now.Count {
			r.restoreCell(append(itemPath, "count"), strconv.Itoa(old.Count))
		}
		fields := maps.Clone(now.Fields)
		maps.Copy(fields, old.Fields)
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			isNewColumn := !slices.ContainsFunc(printed.Items, func(item snapshot.Item) bool { return item.Fields[field] != "" })
			if old.Fields[field] != now.Fields[field] && !isNewColumn && (isSpaces || c.GetField(field) != nil) && field != snapshot.PrivateText {
				r.restoreCell(append(itemPath, field), old.Fields[field])
			}
		}
	}
	if added != nil {
		r.changes.getTable(path)["add"] = added
	}
	for _, id := range slices.Sorted(maps.Keys(remaining)) {
		r.removed = append(r.removed, strings.Join(append(path, id), "."))
		r.changes["remove"] = r.removed
	}
}
