package server

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/layout"
)

// A paletteColor is a colour that is defined outside the layers.
type paletteColor struct {
	Name  string     `json:"name"`
	Value string     `json:"value"`
	Path  sourcePath `json:"path"`
}

// listPalette returns the hexadecimal colours in the `with` of templates and in the tables of [values], then all of [colors].
func (e *layerEncoder) listPalette(templates []*layout.SourceLayer) (palette []paletteColor) {
	addColors := func(table *tomltree.Node, prefix string) {
		for _, name := range table.Keys() {
			node := table.Get(name)
			if owner := e.owners[node]; owner != nil && node.Kind() == tomltree.String && strings.HasPrefix(node.Text(), prefix) {
				if e.recordSwatch(node.Text()); e.swatches[node.Text()] != "" {
					palette = append(palette, paletteColor{name, node.Text(), append(slices.Clip(owner), encodeString(name))})
				}
			}
		}
	}
	for _, template := range templates {
		addColors(template.Node.Get("with"), "#")
	}
	values := e.engine.Game.ValueTree()
	for _, name := range values.Keys() {
		addColors(values.Get(name), "#")
	}
	addColors(e.engine.Game.ColorTree(), "")
	return palette
}
