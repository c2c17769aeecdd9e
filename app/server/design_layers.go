package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/edit"
	"punchboard/components/tomltree"
	"punchboard/layout"
)

// A sourcePath holds the JSON of each segment of an edit.Path.
type sourcePath []json.RawMessage

// A designLayer is the JSON of a layout.SourceLayer.
type designLayer struct {
	ID     string          `json:"id"`
	Kind   string          `json:"kind"`
	Path   sourcePath      `json:"path"`   // of the definition that gives its kind
	Values json.RawMessage `json:"values"` // without its lists of layers
	// Owners has the path of the definition of each key, where that is not Path. A template also has "key.entry" for each
	// entry of a table that the variant supplies.
	Owners    map[string]sourcePath `json:"owners,omitempty"`
	Children  []designLayer         `json:"children,omitempty"`
	Template  string                `json:"template,omitempty"`
	SideKey   string                `json:"sideKey,omitempty"`
	IsBuiltIn bool                  `json:"isBuiltIn,omitempty"`
}

type layerEncoder struct {
	engine   *layout.Engine
	owners   map[*tomltree.Node]sourcePath // the path of the table that holds each value; merging preserves the values' identity
	swatches map[string]string
}

func encodeString(text string) json.RawMessage {
	data, _ := json.Marshal(text) // cannot fail for a string
	return data
}

func newLayerEncoder(engine *layout.Engine) *layerEncoder {
	e := &layerEncoder{engine, map[*tomltree.Node]sourcePath{}, map[string]string{}}
	e.indexOwners(engine.Game.TemplateTree(), sourcePath{encodeString("templates")})
	e.indexOwners(engine.Game.ColorTree(), sourcePath{encodeString("colors")})
	e.indexOwners(engine.Game.ValueTree(), sourcePath{encodeString("values")})
	if engine.Game.Variant != "" { // a value that the variant supplies is edited there
		e.indexOwners(engine.Game.VariantTree(), sourcePath{encodeString("variants")})
	}
	return e
}

func (e *layerEncoder) indexOwners(node *tomltree.Node, path sourcePath) {
	path = slices.Clip(path)
	for _, key := range node.Keys() {
		value := node.Get(key)
		if e.owners[value] = path; value.Kind() == tomltree.Table || value.Kind() == tomltree.List {
			e.indexOwners(value, append(path, encodeString(key)))
		}
	}
	for i, item := range node.Items() {
		if item.Kind() == tomltree.Table {
			e.indexOwners(item, append(path, json.RawMessage(strconv.Itoa(i))))
		}
	}
}

func (e *layerEncoder) recordSwatch(text string) {
	if color, diagnostic := e.engine.ParseColor(text, nil); diagnostic == nil {
		e.swatches[text] = fmt.Sprintf("#%02x%02x%02x%02x", color.R, color.G, color.B, color.A)
	}
}

var colorKeys = []string{"fill", "color", "stroke", "halo", "outline", "tint", "text_fill", "background", "gradient", "radial"}

func (e *layerEncoder) convertLayers(sources []*layout.SourceLayer) (layers []designLayer) {
	for _, source := range sources {
		l := designLayer{
			ID: source.ID, Kind: source.Kind, Path: e.owners[source.Node.Get(source.Kind)], Owners: map[string]sourcePath{},
			Children: e.convertLayers(source.Children), Template: source.Template, SideKey: source.SideKey, IsBuiltIn: source.IsBuiltIn,
		}
		if source.Template != "" {
			l.Path = sourcePath{encodeString("templates"), encodeString(source.Template)}
		}
		values := source.Node
		for _, key := range values.Keys() {
			owner := e.owners[source.Node.Get(key)]
			if owner != nil && !slices.EqualFunc(owner, l.Path, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }) {
				l.Owners[key] = owner
			}
			for _, entry := range source.Node.Get(key).Keys() {
				owner := e.owners[source.Node.Get(key).Get(entry)]
				if source.Template != "" && owner != nil && bytes.Equal(owner[0], encodeString("variants")) {
					l.Owners[key+"."+entry] = owner[:len(owner)-1]
				}
			}
			if slices.Contains(layout.LayerListKeys, key) {
				values = values.RemoveKey(key)
			}
		}
		l.Values = nodeEncoder{encodeText: func(key, text string) json.RawMessage {
			if slices.Contains(colorKeys, key) && !strings.Contains(text, "{") {
				e.recordSwatch(text)
			}
			return encodeString(text)
		}}.encodeNode("", values)
		layers = append(layers, l)
	}
	return layers
}

// A nodeEncoder converts TOML to JSON, with keys in source order.
type nodeEncoder struct {
	encodeText   func(key, text string) json.RawMessage // key is that of the nearest enclosing table
	replaceTable func(*tomltree.Node) *tomltree.Node    // optional
}

func (e nodeEncoder) encodeNode(key string, node *tomltree.Node) json.RawMessage {
	switch node.Kind() {
	case tomltree.String:
		return e.encodeText(key, node.Text())
	case tomltree.Bool:
		return json.RawMessage(node.Text())
	case tomltree.Number:
		number, _ := node.Number()
		if data, err := json.Marshal(number); err == nil {
			return data
		}
		return encodeString(node.Text()) // inf or nan
	case tomltree.List:
		return e.encodeList(key, node.Items())
	}
	if e.replaceTable != nil {
		node = e.replaceTable(node)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(e.encodeEntries(node), []byte(",")))
}

func (e nodeEncoder) encodeEntries(table *tomltree.Node) (entries [][]byte) {
	for _, key := range table.Keys() {
		entries = append(entries, fmt.Appendf(nil, "%s:%s", encodeString(key), e.encodeNode(key, table.Get(key))))
	}
	return entries
}

func (e nodeEncoder) encodeList(key string, items []*tomltree.Node) json.RawMessage {
	var elements [][]byte
	for _, item := range items {
		elements = append(elements, e.encodeNode(key, item))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(elements, []byte(",")))
}

func listDependents(templates *tomltree.Node) map[string][]string {
	dependents := map[string][]string{}
	var visitLayer func(name string, node *tomltree.Node)
	visitLayer = func(name string, node *tomltree.Node) {
		for _, key := range []string{"extends", "use"} {
			if target := node.Get(key).Text(); target != "" && !slices.Contains(dependents[target], name) {
				dependents[target] = append(dependents[target], name)
			}
		}
		for _, key := range layout.LayerListKeys {
			for _, child := range node.Get(key).Items() {
				visitLayer(name, child)
			}
		}
	}
	for _, name := range templates.Keys() {
		visitLayer(name, templates.Get(name))
	}
	return dependents
}

// handleBuiltInCopy responds with a template that draws the same as the built-in one that the parameter template names.
func handleBuiltInCopy(r designRequest) (json.RawMessage, error) {
	item, err := r.findItem()
	if err != nil {
		return nil, err
	}
	copied := r.engine.CopyBuiltIn(item.Collection, r.FormValue("template"))
	if copied == nil {
		return nil, &edit.Error{Code: edit.CodeNotFound, Message: fmt.Sprintf("%s doesn't use the template %q", item.Collection.Name, r.FormValue("template"))}
	}
	encoder := nodeEncoder{replaceTable: copied.InlineUse, encodeText: func(key, text string) json.RawMessage {
		folded := copied.FoldConstant(key, text)
		if _, err := strconv.ParseFloat(folded, 64); err == nil && folded != text && json.Valid([]byte(folded)) {
			return json.RawMessage(folded)
		}
		return encodeString(folded)
	}}
	return fmt.Appendf(nil, `{%q:true,%s,"layers":%s}`, layout.BuiltInNamesKey, bytes.Join(encoder.encodeEntries(copied.Settings), []byte(",")), encoder.encodeList("", copied.Layers)), nil
}
