package server

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components/report"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout"
)

// A faceDesign is the response body of /api/design. Lengths are in millimetres.
type faceDesign struct {
	Component string            `json:"component"`
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	IsBack    bool              `json:"isBack"`
	HasBack   bool              `json:"hasBack"`
	IsFolded  bool              `json:"isFolded"`
	Size      scene.Size        `json:"size"`
	Bleed     float64           `json:"bleed"`
	Safe      float64           `json:"safe"`
	Image     string            `json:"image"` // SVG, including the bleed
	Guides    designGuides      `json:"guides"`
	Error     string            `json:"error,omitempty"` // the first on this piece
	Versions  map[string]string `json:"versions"`

	Templates []designLayer        `json:"templates,omitempty"`
	Instances []layout.TracedLayer `json:"instances,omitempty"`
	// Dependents lists, for each template, the templates that extend or use it directly.
	Dependents  map[string][]string `json:"dependents"`
	KindsByKey  map[string][]string `json:"kindsByKey"`
	ShrunkTexts []report.ShrunkText `json:"shrunkTexts,omitempty"` // of the component, in the last build
	Choices     designChoices       `json:"choices"`
	Palette     []paletteColor      `json:"palette,omitempty"`
}

// designGuides holds SVG path data.
type designGuides struct {
	Bleed string `json:"bleed"`
	Cut   string `json:"cut"`
	Safe  string `json:"safe"`
	Folds string `json:"folds"`
	Slots string `json:"slots"`
}

// designChoices holds the values that the pickers offer.
type designChoices struct {
	Columns   []string          `json:"columns,omitempty"`
	Colors    []string          `json:"colors,omitempty"`
	Fonts     []string          `json:"fonts,omitempty"`
	Styles    []string          `json:"styles,omitempty"`
	Templates []string          `json:"templates,omitempty"`
	Pieces    []string          `json:"pieces,omitempty"`
	Swatches  map[string]string `json:"swatches"` // the CSS form of each colour in Colors and in the layers
}

// buildDesignView returns the pieces and the game's names.
func (s *buildView) buildDesignView() view {
	v := s.buildPiecesView()
	v.Names = s.listGameNames()
	return v
}

func handleDesign(r designRequest) (design faceDesign, err error) {
	trace, err := r.traceFace(nil)
	if err != nil {
		return design, err
	}
	piece, game := trace.Piece, r.engine.Game
	encoder := newLayerEncoder(r.engine)
	design = faceDesign{
		Component: piece.Component, ID: piece.ID, Name: piece.Name, IsBack: trace.IsBack, HasBack: piece.Back != nil,
		IsFolded: slices.Contains([]scene.Kind{scene.Die, scene.Box, scene.Standee}, piece.Kind),
		Size:     piece.Size, Bleed: r.bleed, Safe: piece.Safe, Guides: buildGuides(trace, r.bleed), Error: findErrorMessage(trace.Diagnostics),
		Versions: r.versions, Templates: encoder.convertLayers(trace.Templates), Instances: trace.Instances, Dependents: listDependents(game.TemplateTree()),
		KindsByKey: layout.GetLayerKindsByKey(), Palette: encoder.listPalette(trace.Templates),
		Choices: designChoices{
			Colors: game.ColorTree().Keys(), Fonts: r.engine.Fonts.Names(), Styles: game.StyleTree().Keys(), Templates: game.TemplateTree().Keys(),
			Pieces: game.Config.Components.Keys(), Swatches: encoder.swatches,
		},
	}
	for _, name := range design.Choices.Colors {
		encoder.recordSwatch(name)
	}
	collection := game.GetCollection(piece.Component)
	fields := collection.Fields
	if collection.Board != nil {
		fields = slices.Concat(fields, collection.Board.Spaces.Fields)
	}
	for _, field := range fields {
		if !slices.Contains(design.Choices.Columns, field.Name) {
			design.Choices.Columns = append(design.Choices.Columns, field.Name)
		}
	}
	if r.lastBuild != nil {
		design.ShrunkTexts = report.ListShrunkTexts(slices.DeleteFunc(slices.Clone(r.lastBuild.Pieces), func(other *scene.Piece) bool { return other.Component != piece.Component }))
	}
	design.Image, err = encodeSVG(trace.Face.Nodes, piece.Size, r.bleed, maxBitmapPixels)
	return design, err
}

func buildGuides(trace *layout.Trace, bleed float64) designGuides {
	piece, mirror := trace.Piece, scene.Identity
	if trace.IsBack {
		mirror = piece.Mirror()
	}
	formatOffset := func(distance float64) string {
		path, err := geom.Offset(piece.Outline.Transform(mirror), distance)
		if err != nil {
			path = piece.Outline.Transform(mirror)
		}
		return formatPathData(path, "Z")
	}
	guides := designGuides{Bleed: formatOffset(bleed), Safe: formatOffset(-piece.Safe), Cut: formatPathData(piece.DieLine().Transform(mirror), "Z")}
	for _, line := range piece.Lines {
		if data := formatPathData(line.Path.Transform(mirror), ""); line.Kind == scene.Slot {
			guides.Slots += data
		} else {
			guides.Folds += data
		}
	}
	return guides
}

// formatPathData flattens path, and appends terminator to each subpath.
func formatPathData(path *scene.Path, terminator string) string {
	const toleranceMM = 0.01
	var data strings.Builder
	for _, points := range path.Flatten(toleranceMM) {
		data.WriteByte('M')
		for _, point := range points {
			fmt.Fprintf(&data, "%.2f %.2f ", point.X, point.Y)
		}
		data.WriteString(terminator)
	}
	return data.String()
}
