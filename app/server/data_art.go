package server

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"punchboard/app/edit"
	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/cache"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/autodesign"
)

// An artTarget is the response body of /api/data/art. It says how to change one item's art. If Field and File are both empty,
// the item's front has no image that depends on its row.
type artTarget struct {
	Field     string            `json:"field,omitempty"`     // the column that names the file; it may not exist yet
	Directory string            `json:"directory,omitempty"` // the template's prefix to Field's value
	File      string            `json:"file,omitempty"`      // set in place of Field if the template derives the file's name
	Versions  map[string]string `json:"versions"`            // of the TOML files and of File
	Crop      *artCrop          `json:"crop,omitempty"`      // nil unless the image is cropped and its focus is editable
	// If the image is a template's empty parameter, the key at BindingPath must be set to read Field, and Components must gain Field.
	BindingPath sourcePath `json:"bindingPath,omitempty"`
	Components  []string   `json:"components,omitempty"`
}

// An artCrop is the geometry of a cropped image, in millimetres.
type artCrop struct {
	Image  string       `json:"image"` // SVG
	Frame  scene.Rect   `json:"frame"`
	Rect   scene.Rect   `json:"rect"`
	ToFace scene.Matrix `json:"toFace"`
	Fields [2]string    `json:"fields"` // the columns of the horizontal and vertical percentages
	// If the layer does not read Fields yet, its focus key at FocusPath must be set to Focus, and Components must gain Fields.
	FocusPath  sourcePath `json:"focusPath,omitempty"`
	Focus      [2]string  `json:"focus"`
	Components []string   `json:"components,omitempty"`
}

var (
	imageFieldPattern = cache.CompileRegexpLazily(`^([^{}]*/)?\{\s*(?:item\.)?(\w+)\s*\}$`)
	focusFieldPattern = cache.CompileRegexpLazily(`^\{(?:string\(\w+\) == '' \? [\d.]+ : )?(\w+)\}%$`)
	percentagePattern = cache.CompileRegexpLazily(`^[\d.]+%$`)
)

func (s *server) registerDataRoutes(routes *http.ServeMux) {
	routes.Handle("GET /api/data/map", newDesignRoute(s, handleMapSpaces))
	routes.Handle("GET /api/data/art", newDesignRoute(s, func(r designRequest) (artTarget, error) {
		return findArtTarget(r, s.findOpenGame(r.URL.Query().Get("game")).workspace)
	}))
}

// listImageLayers returns the image layers below layers whose file is computed.
func listImageLayers(layers []*layout.SourceLayer) (images []*layout.SourceLayer) {
	for _, layer := range layers {
		if text := layer.Node.Get("image").Text(); layer.Kind == "image" && strings.Contains(text, "{") && !strings.Contains(text, "{it") {
			images = append(images, layer)
		}
		images = append(images, listImageLayers(layer.Children)...)
	}
	return images
}

func findArtTarget(r designRequest, workspace *edit.Workspace) (target artTarget, err error) {
	trace, err := r.traceFace(nil)
	if err != nil {
		return target, err
	}
	target.Versions = r.versions
	collection, layers := r.engine.Game.GetCollection(trace.Piece.Component), listImageLayers(trace.Templates)
	isBuiltIn := slices.ContainsFunc(trace.Templates, func(template *layout.SourceLayer) bool { return template.IsBuiltIn })
	if len(layers) == 0 {
		if isBuiltIn {
			target.Field = findBuiltInArtField(r.engine, collection)
		}
		return target, nil
	}
	layer, instance := layers[0], layout.TracedLayer{Image: &layout.TracedImage{}}
	for _, candidate := range trace.Instances {
		index := slices.IndexFunc(layers, func(layer *layout.SourceLayer) bool { return layer.ID == candidate.LayerID })
		if index >= 0 && candidate.Image != nil && candidate.Box.W*candidate.Box.H > instance.Box.W*instance.Box.H {
			layer, instance = layers[index], candidate
		}
	}
	root := trace.Templates[0]
	match := imageFieldPattern().FindStringSubmatch(strings.TrimSpace(layer.Node.Get("image").Text()))
	var parameterName string
	var parameter *tomltree.Node
	if match != nil && match[1] == "" {
		if parameterName, parameter = match[2], root.Node.Get("with").Get(match[2]); parameter != nil {
			match = imageFieldPattern().FindStringSubmatch(strings.TrimSpace(parameter.Text()))
		}
	}
	switch {
	case parameter != nil && parameter.Text() == "":
		target.Field = findBuiltInArtField(r.engine, collection)
		target.BindingPath = sourcePath{encodeString("templates"), encodeString(root.Template), encodeString("with"), encodeString(parameterName)}
		heirs := listDependents(r.engine.Game.TemplateTree())[root.Template]
		target.Components = listOtherUsers(r, collection, func(templates []*layout.SourceLayer) bool {
			return slices.ContainsFunc(templates, func(other *layout.SourceLayer) bool {
				return other.Template == root.Template || slices.Contains(heirs, other.Template) && other.Node.Get("with").Get(parameterName) == parameter
			})
		})
	case match != nil && match[2] == "picture" && (isBuiltIn || collection.GetField("picture") == nil):
		target.Field = findBuiltInArtField(r.engine, collection)
	case match != nil && isArtField(collection.GetField(match[2])):
		target.Directory, target.Field = match[1], collection.GetField(match[2]).Name
	case path.Ext(instance.Image.Name) != "":
		target.File = instance.Image.Name
		if target.Versions[target.File], err = workspace.ReadVersion(target.File); err != nil {
			return target, err
		}
	}
	if !isBuiltIn && instance.Image.Node != nil {
		target.Crop, err = describeCrop(r, collection, layer, instance)
	}
	return target, err
}

// isArtField excludes the columns that identify an item, which a file name must not overwrite.
func isArtField(field *components.Field) bool {
	return field != nil && !field.IsComputed && field.Name != "id" && !autodesign.IsTitleColumn(field.Name)
}

func findBuiltInArtField(engine *layout.Engine, collection *components.Collection) string {
	name := "art"
	if index := slices.IndexFunc(collection.Fields, func(field *components.Field) bool {
		return autodesign.IsImageColumn(field.Name) && !slices.ContainsFunc(collection.Items, func(item *components.Item) bool { return item.GetField(field.Name).Text() != "" })
	}); index >= 0 {
		name = collection.Fields[index].Name
	} else if collection.GetField(name) != nil { // it holds other text, such as notes for the artist
		name = "art_file"
	}
	return cmp.Or(engine.FindImageColumn(collection), name)
}

func describeCrop(r designRequest, collection *components.Collection, layer *layout.SourceLayer, instance layout.TracedLayer) (crop *artCrop, err error) {
	const toleranceMM, previewPixels = 0.05, 900
	image, focus := instance.Image, layer.Node.Get("focus")
	if image.Frame.Inset(-toleranceMM).ContainsRect(image.Rect) || focus != nil && len(focus.Items()) != 2 {
		return nil, nil
	}
	crop = &artCrop{Frame: image.Frame, Rect: image.Rect, ToFace: instance.ToFace, Fields: [2]string{"focus_x", "focus_y"}}
	isBound := true
	for axis, name := range crop.Fields {
		text := "50%"
		if focus != nil {
			text = focus.Items()[axis].Text()
		}
		if match := focusFieldPattern().FindStringSubmatch(text); match != nil && isArtField(collection.GetField(match[1])) {
			crop.Fields[axis], crop.Focus[axis] = collection.GetField(match[1]).Name, text
		} else if percentagePattern().MatchString(text) {
			isBound, crop.Focus[axis] = false, "{string("+name+") == '' ? "+strings.TrimSuffix(text, "%")+" : "+name+"}%"
		} else {
			return nil, nil // an expression or a length is never overwritten
		}
	}
	if !isBound {
		owner := newLayerEncoder(r.engine).owners[cmp.Or(focus, layer.Node.Get("image"))]
		if owner == nil {
			return nil, nil
		}
		crop.FocusPath = append(slices.Clip(owner), encodeString("focus"))
		crop.Components = listOtherUsers(r, collection, func(templates []*layout.SourceLayer) bool {
			return slices.ContainsFunc(listImageLayers(templates), func(drawn *layout.SourceLayer) bool { return drawn.Node.Get("image") == layer.Node.Get("image") })
		})
	}
	crop.Image, err = encodeSVG([]scene.Node{image.Node}, image.Rect.Size(), 0, previewPixels)
	return crop, err
}

// listOtherUsers returns the components, apart from collection, whose first item has a side whose templates satisfy isUser.
func listOtherUsers(r designRequest, collection *components.Collection, isUser func(templates []*layout.SourceLayer) bool) (names []string) {
	for _, other := range r.engine.Game.Components {
		if other == collection || len(other.Items) == 0 {
			continue
		}
		for _, isBack := range []bool{false, true} {
			trace := r.engine.TraceFace(r.Context(), other.Items[0], layout.TraceOptions{IsBack: isBack, Previous: r.engine})
			if isUser(trace.Templates) {
				names = append(names, other.Name)
				break
			}
		}
	}
	return names
}
