// Package layout converts a game's components to pieces: it renders templates, builds the geometry of each kind, and runs
// preflight checks on every face.
package layout

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/fonts"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/parallel"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/asset"
	"punchboard/layout/pattern"
)

// StandardBleed is the minimum bleed of every face: 1/8 inch.
const StandardBleed = units.Inch / 8

// Options configure layout for one output.
type Options struct {
	InkSaver bool
	Bleed    float64 // minimum bleed in millimetres
	// Refit, if set, may override a piece's size, bleed and safe margin before drawing, e.g. for a vendor. It is called
	// concurrently.
	Refit func(c *components.Collection, declared FaceGeometry) FaceGeometry
	// Cache may be nil. It is ignored with Refit.
	Cache *BuildCache
}

// A FaceGeometry is the shape, size and margins of one face, in millimetres.
type FaceGeometry struct {
	Form        scene.OutlineKind
	Size        scene.Size
	Bleed, Safe float64
	Depth       float64    // boxes only; Size is then the front panel's
	FaceCount   int        // dice and boxes only
	VendorDie   *VendorDie // nil unless a vendor cuts or folds more than Form
}

// An Engine lays out one game. It is safe for concurrent use.
type Engine struct {
	Game      *components.Game
	Evaluator *components.Evaluator
	Fonts     *fonts.Library
	Art       *asset.Library

	options     Options
	cacheStores *cacheStores // nil without a cache
	diagnostics *diag.List
	colors      map[string]*tomltree.Node // keyed by lower-case name
	digest      [32]byte                  // hash of the inputs shared by all faces
	compiled    map[*components.Collection]*compiledComponent

	textSettings

	compileMutex  sync.Mutex
	templates     map[templateKey]*template
	usedTemplates map[string]bool

	parsedColors   cache.Map[string, *scene.Color]
	sharedDrawings cache.Map[sharedKey, *sharedDrawing]
	patterns       cache.Map[pattern.Pattern, *scene.Symbol]
	insets         cache.Map[insetKey, *scene.Path]
	backs          cache.Map[[32]byte, *scene.Face]
	embeddedPieces cache.Map[*components.Item, embeddedPiece]
	effectCaches   effectCaches
	thumbnails     cache.Map[thumbnailKey, *Thumbnail]

	blankedCellsMutex sync.Mutex
	blankedCells      []*diag.Diagnostic // see CheckBlankedCells

	layerCount      atomic.Int64
	layerLimitError atomic.Pointer[diag.Diagnostic] // set when a face exceeds the layer limit
}

// New compiles game's components and templates, and adds item-independent errors to diagnostics.
func New(game *components.Game, options Options, diagnostics *diag.List) *Engine {
	e := &Engine{
		Game: game, Evaluator: game.NewPrintEvaluator(diagnostics), Fonts: fonts.NewLibrary(game.Files, diagnostics), options: options, diagnostics: diagnostics,
		colors: map[string]*tomltree.Node{}, compiled: map[*components.Collection]*compiledComponent{},
		templates: map[templateKey]*template{}, usedTemplates: map[string]bool{},
	}
	e.Art = asset.NewLibrary(game.Files, e.Fonts, diagnostics)
	if options.Cache != nil && options.Refit == nil {
		e.cacheStores = options.Cache.getStores()
		e.Fonts.FileCache, e.Art.FileCache = &e.cacheStores.fontFiles, &e.cacheStores.imageFiles
	}
	colors := game.ColorTree()
	e.digest = hashNode(colors)
	for _, name := range colors.Keys() {
		e.colors[strings.ToLower(name)] = colors.Get(name)
	}
	for _, name := range colors.Keys() {
		_, diagnostic := e.ParseColor(name, colors.Get(name))
		diagnostics.AddDiagnostics(diagnostic)
	}
	e.compileTextSettings()
	for _, collection := range game.Components {
		if !collection.HasError {
			e.runCompiler(components.CompileScope{Collection: collection}, func(c *compiler) { e.compiled[collection] = c.compileComponent(collection) })
		}
	}
	return e
}

// LayOutPieces lays out every item of every component in order, including items with count 0. The only error is ctx's; problems
// in the game are added to the diagnostics.
func (e *Engine) LayOutPieces(ctx context.Context) ([]*scene.Piece, error) {
	var items []*components.Item
	for _, collection := range e.Game.Components {
		if e.compiled[collection] != nil {
			items = append(items, collection.Items...)
		}
	}
	e.measureSizeGroups(ctx, items)
	pieces, diagnostics := make([]*scene.Piece, len(items)), make([][]pieceDiagnostic, len(items))
	var errorCounter errorCounter
	err := parallel.RunJobs(ctx, len(items), func() func(int) error {
		p := e.newCachingRenderer()
		return func(i int) error {
			if e.layerLimitError.Load() == nil && e.layerCount.Load() <= limits.MaxGameLayers && i < errorCounter.getEndIndex(len(items)) {
				pieces[i], diagnostics[i] = p.renderPiece(items[i]), p.takeDiagnostics(items[i])
				errorCounter.recordPiece(i, diagnostics[i])
			}
			return nil
		}
	})
	if limitError := e.layerLimitError.Load(); limitError != nil {
		// Report only the first face over the limit. If it was drawn only by a piece layer, its diagnostics were discarded.
		firstIndex := slices.IndexFunc(diagnostics, func(pieceDiagnostics []pieceDiagnostic) bool {
			return slices.ContainsFunc(pieceDiagnostics, func(diagnostic pieceDiagnostic) bool { return diagnostic.Message == limitError.Message })
		})
		if firstIndex < 0 {
			e.diagnostics.AddDiagnostics(limitError)
		} else {
			clear(diagnostics[firstIndex+1:])
		}
	} else if e.layerCount.Load() > limits.MaxGameLayers {
		e.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, e.Game.Config.Components.Location(), "the game draws more than %d layers, with patterns counted, which is the limit", limits.MaxGameLayers))
	}
	if endIndex := errorCounter.getEndIndex(len(items)); endIndex < len(items) {
		e.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeLimitExceeded, items[endIndex].Location, "%d pieces have errors, so those from here on are not checked", limits.MaxFailedPieces))
		pieces, diagnostics = pieces[:endIndex], diagnostics[:endIndex]
	}
	e.reportGrouped(slices.Concat(diagnostics...))
	return slices.DeleteFunc(pieces, func(piece *scene.Piece) bool { return piece == nil }), err
}
