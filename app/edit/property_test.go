package edit

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"punchboard/data"
)

// decodeModel reads text with a parser that the editor does not use for ranges, into the types of encoding/json.
func decodeModel(t testing.TB, text string) (model any) {
	var decoded map[string]any
	_, err := toml.Decode(text, &decoded)
	assertNoError(t, err)
	encoded, err := json.Marshal(decoded)
	if err != nil {
		t.Skip(err)
	}
	assertNoError(t, json.Unmarshal(encoded, &model))
	return model
}

// A modelSlot is one value of a model, with a function that replaces it.
type modelSlot struct {
	path  Path
	value any
	set   func(any)
}

func listSlots(slot modelSlot) []modelSlot {
	slots := []modelSlot{slot}
	switch value := slot.value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			slots = append(slots, listSlots(modelSlot{slot.path.withKey(key), value[key], func(v any) { value[key] = v }})...)
		}
	case []any:
		for i := range value {
			slots = append(slots, listSlots(modelSlot{slot.path.withIndex(i), value[i], func(v any) { value[i] = v }})...)
		}
	}
	return slots
}

var sampleTexts = []string{"Owl", "a, b; c", `say "hi"`, "two\nlines", `back\slash`, "# ] } '''", `"""x""`, "ü★", "007", "12"}

// editModel changes model at random, and returns the equivalent operation.
func editModel(t testing.TB, random *rand.Rand, model any) Operation {
	text := sampleTexts[random.IntN(len(sampleTexts))]
	table := map[string]any{"text": text, "list": []any{map[string]any{}}}
	sample := []any{text, 1.5, true, []any{1.0, text}, table}[random.IntN(5)]
	slots := slices.DeleteFunc(listSlots(modelSlot{value: model}), func(s modelSlot) bool {
		return !slices.Contains([]reflect.Kind{reflect.Map, reflect.Slice}, reflect.TypeOf(s.value).Kind()) || len(s.path) > 0 && s.path[0].key == "include"
	})
	slot, o := slots[random.IntN(len(slots))], Operation{Type: OpSet}
	if entries, isTable := slot.value.(map[string]any); isTable {
		newKey := fmt.Sprint([]string{"key", "a key.", "ü"}[random.IntN(3)], random.Uint32())
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(key string) bool { return key == "include" })
		key := append(keys, newKey)[random.IntN(len(keys)+1)]
		switch choice := random.IntN(5); {
		case key == newKey || choice < 2:
			entries[key] = sample
		case choice == 2:
			o.Type, o.To, entries[newKey] = OpDuplicate, slot.path.withKey(newKey), entries[key]
		case choice == 3:
			o.Type, o.To, entries[newKey] = OpMove, slot.path.withKey(newKey), entries[key]
			delete(entries, key)
		default:
			o.Type = OpDelete
			delete(entries, key)
		}
		o.Path = slot.path.withKey(key)
	} else {
		list := slot.value.([]any)
		index := random.IntN(len(list) + 1)
		o.Path, sample = slot.path.withIndex(index), table
		switch choice := random.IntN(6); {
		case index == len(list) || choice == 0:
			o.Type, list = OpInsert, slices.Insert(list, index, sample)
		case choice == 1:
			list[index] = sample
		case choice == 2:
			o.Type, list = OpDuplicate, slices.Insert(list, index, list[index])
		case choice == 3:
			element, target := list[index], random.IntN(len(list))
			o.Type, o.To, list = OpMove, slot.path.withIndex(target), slices.Insert(slices.Delete(list, index, index+1), target, element)
		case choice == 4 && index > 0:
			o.Type, o.Path, o.Indexes, list[index] = OpGroup, slot.path, []int{0, index}, map[string]any{"layers": []any{list[0], list[index]}}
			list = list[1:]
		default:
			o.Type, list = OpDelete, slices.Delete(list, index, index+1)
		}
		slot.set(list)
	}
	encoded, err := json.Marshal(sample)
	assertNoError(t, err)
	assertNoError(t, json.Unmarshal(encoded, &o.Value))
	return o
}

// checkRandomTOMLEdit applies one random operation to text through apply, and returns the new text.
func checkRandomTOMLEdit(t testing.TB, random *rand.Rand, text string, apply func(Operation) (string, error)) string {
	expected := decodeModel(t, text)
	o := editModel(t, random, expected)
	edited, err := apply(o)
	if description, _ := json.Marshal(o); err != nil || !reflect.DeepEqual(decodeModel(t, edited), expected) {
		t.Fatalf("%s: %v\nbefore:\n%s\nafter:\n%s", description, err, text, edited)
	}
	if o.Type != OpSet && o.Type != OpDelete {
		before, _ := parseDocument("", text)
		for _, comment := range before.comments {
			if !strings.Contains(edited, before.getText(comment)) {
				t.Fatalf("%s of %s lost the comment %s\nbefore:\n%s\nafter:\n%s", o.Type, o.Path, before.getText(comment), text, edited)
			}
		}
	}
	return edited
}

func checkRandomTableEdit(game testGame, random *rand.Rand, name string) {
	grid := game.readGrid(name)
	if grid.ReadOnlyReason != "" || len(grid.Rows) < 2 || getFileKind(grid.File) == KindTOML && random.IntN(2) == 0 {
		return
	}
	listRecords := func(grid Grid) (records []map[string]string) {
		for _, row := range grid.Rows {
			records = append(records, map[string]string{})
			for i, text := range row.Cells {
				records[len(records)-1][grid.Columns[i].Field] = text
			}
			maps.DeleteFunc(records[len(records)-1], func(_, text string) bool { return text == "" })
		}
		return records
	}
	expected, text := listRecords(grid), sampleTexts[random.IntN(len(sampleTexts))]
	o := Operation{Table: name, Row: random.IntN(len(grid.Rows)), Column: random.IntN(len(grid.Columns))}
	switch random.IntN(5) {
	case 0:
		o.Type, o.Rows, expected[o.Row][grid.Columns[o.Column].Field] = OpPaste, [][]string{{text}}, text
	case 1:
		o.Type, o.Rows, expected = OpInsertRows, [][]string{{text}}, slices.Insert(expected, o.Row, map[string]string{grid.Columns[0].Field: text})
	case 2:
		o.Type, o.Indexes, expected = OpDeleteRows, []int{o.Row}, slices.Delete(expected, o.Row, o.Row+1)
	case 3:
		o.Type, o.Indexes = OpReorderRows, random.Perm(len(expected))
		records := listRecords(grid)
		for i, sourceIndex := range o.Indexes {
			expected[i] = records[sourceIndex]
		}
	default:
		o.Type, o.Text = OpAddColumn, fmt.Sprint("Extra ", random.Uint32())
	}
	otherFiles := game.readFiles()
	_, err := game.Apply(Request{Versions: game.getVersions(), Operations: []Operation{o}})
	actualFiles := game.readFiles()
	otherFiles[grid.File] = actualFiles[grid.File]
	if actual := listRecords(game.readGrid(name)); err != nil || !reflect.DeepEqual(actual, expected) || !maps.Equal(otherFiles, actualFiles) {
		game.t.Fatalf("%+v: %v\nactual   %q\nexpected %q", o, err, actual, expected)
	}
}

func TestRandomEditsOfShippedGamesChangeOneValueAndUndoExactly(t *testing.T) {
	entries, err := data.Games.ReadDir(".")
	assertNoError(t, err)
	for seed, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) {
			directory, err := fs.Sub(data.Games, entry.Name())
			assertNoError(t, err)
			original, random := readFiles(t, directory), rand.New(rand.NewPCG(uint64(seed), 0))
			game := newTestGame(t, original)
			root, err := game.ReadValue("", nil)
			assertNoError(t, err)
			for i, section := range root.Value.keys {
				for _, name := range root.Value.children[i].keys {
					if section == "components" || section == "tables" {
						checkRandomTableEdit(game, random, name)
					}
				}
			}
			names := slices.Sorted(maps.Keys(root.Versions))
			for range 30 {
				name, expected := names[random.IntN(len(names))], game.readFiles()
				expected[name] = checkRandomTOMLEdit(t, random, expected[name], func(o Operation) (string, error) {
					o.File = name
					_, err := game.Apply(Request{Versions: game.getVersions(), Operations: []Operation{o}})
					return game.readFiles()[name], err
				})
				if !maps.Equal(game.readFiles(), expected) {
					t.Fatalf("an edit of %s changed another file", name)
				}
			}
			if game.undoAll(); !maps.Equal(game.readFiles(), original) {
				t.Error("undoing every edit did not restore the files")
			}
		})
	}
}

func FuzzTOMLEdits(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed, "# top\na.b = 1 # 1\n'a'.\"c d\" = [ 1 , [2,], # 2\n {x.y=1,z={}} # 3\n , '''\n#4''''\n]\nd = 1979-05-27 07:32:00Z\n[ t . u ]\n[t]\nv = \"\"\"\\\"\\\n \"\"\"")
		f.Add(seed, "[[l]] # 1\na = 1\n[x.y.z]\n# 2\n[[l.m]]\n[[l.m]]\nb = [ # 3\n]\n[l.m.n]\n# 4\n[[l]]\n  c = [\n # 5\n {}, {},\n {}\n ]\n  e = {\n f = 1, # 6\n g = 2\n }\n")
	}
	f.Fuzz(func(t *testing.T, seed uint64, text string) {
		if _, err := parseDocument("game.toml", normalizeLineEnds(text)); err != nil || len(text) > 400 {
			return
		}
		random, text := rand.New(rand.NewPCG(seed, 0)), normalizeLineEnds(text)
		for range 6 {
			text = checkRandomTOMLEdit(t, random, text, func(o Operation) (string, error) {
				d, err := parseDocument("game.toml", text)
				assertNoError(t, err)
				err = applyToDocuments([]*document{d}, o)
				return d.text, err
			})
		}
	})
}
