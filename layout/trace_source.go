package layout

import (
	"slices"
	"strconv"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// LayerListKeys are the keys of a layer that hold layers, in paint order.
var LayerListKeys = []string{"row", "column", "grid", "ring", "layers"}

// A SourceLayer is a layer or a template as written, whether or not it is drawn.
type SourceLayer struct {
	ID       string         // unique in its Trace
	Kind     string         // a layer's kind key, or "template"
	Node     *tomltree.Node // merged with what it inherits
	Children []*SourceLayer

	Template  string // the name of a template
	SideKey   string // the component's key that names a template
	IsBuiltIn bool
}

// buildSourceTrees returns one tree per distinct template of records, and sets the LayerID of their descendants.
func (e *Engine) buildSourceTrees(records []*traceRecord) (trees []*SourceLayer) {
	e.compileMutex.Lock()
	defer e.compileMutex.Unlock()
	b := sourceTreeBuilder{&compiler{Engine: e}, map[*template]string{}}
	for key, t := range e.templates {
		b.names[t] = key.name
	}
	return b.buildTemplates("", records)
}

type sourceTreeBuilder struct {
	*compiler
	names map[*template]string
}

func (b sourceTreeBuilder) buildTemplates(parentID string, records []*traceRecord) (trees []*SourceLayer) {
	drawnLayers := map[string][]*traceRecord{}
	for _, record := range records {
		name := b.names[record.template]
		if _, isListed := drawnLayers[name]; !isListed && name != "" {
			trees = append(trees, &SourceLayer{ID: parentID + "/" + name, Kind: "template", Template: name, SideKey: record.side.key, IsBuiltIn: strings.HasPrefix(name, builtInPrefix)})
		}
		drawnLayers[name] = append(drawnLayers[name], record.children...)
	}
	for _, tree := range trees {
		if !tree.IsBuiltIn {
			var nodes []*tomltree.Node
			tree.Node, nodes = b.resolveExtends(tree.Template, nil)
			tree.Children = b.buildLayers(tree.ID, nodes, drawnLayers[tree.Template])
		}
	}
	return trees
}

func (b sourceTreeBuilder) buildLayers(parentID string, nodes []*tomltree.Node, records []*traceRecord) (layers []*SourceLayer) {
	recordsByLocation := map[diag.Location][]*traceRecord{}
	for _, record := range records {
		recordsByLocation[record.layer.location] = append(recordsByLocation[record.layer.location], record)
	}
	for i, node := range nodes {
		kinds := listKindKeys(node)
		if len(kinds) != 1 {
			continue
		}
		source := &SourceLayer{ID: parentID + "/" + strconv.Itoa(i), Kind: kinds[0], Node: node}
		instances := recordsByLocation[node.KeyLocation(source.Kind)]
		var childRecords []*traceRecord
		for _, instance := range instances {
			instance.LayerID, childRecords = source.ID, append(childRecords, instance.children...)
		}
		var childNodes []*tomltree.Node
		for _, key := range LayerListKeys {
			childNodes = append(childNodes, node.Get(key).Items()...)
		}
		source.Children = slices.Concat(b.buildTemplates(source.ID, instances), b.buildLayers(source.ID, childNodes, childRecords))
		layers = append(layers, source)
	}
	return layers
}

// GetLayerKindsByKey maps each kind-specific layer key to the kinds that accept it. The caller must not change it.
func GetLayerKindsByKey() map[string][]string { return layerKindsByKey }
