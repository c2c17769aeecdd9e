// Package components is a game as data: TOML and spreadsheets in, a typed Game out, and the expressions that read it.
// Once loaded, a Game never changes, and is safe for concurrent use. Each pass over it has its own Evaluator.
package components

import (
	"cmp"

	"punchboard/components/config"
	"punchboard/components/tomltree"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/locale"
)

// A Game is the loaded contents of a game directory.
type Game struct {
	Name, Version, Variant string
	Variants               []string
	Config                 config.Game
	Files                  *gamefs.FS
	Tables, Components     []*Collection
	Dice                   []*Die
	Locale                 *locale.Locale       // Nil for English without a selected language.
	Catalog                *translation.Catalog // Nil without a selected language.

	root           *tomltree.Node // The TOML tree, with includes merged and variants applied.
	collections    map[string]*Collection
	values         map[string]*Value
	removals       map[string][]removal           // Keyed by collection name.
	earlierPatches map[string][]itemPatch         // Keyed by collection name: the patches of all variants before the last one that edits it.
	replacedSheets map[string]*tomltree.Node      // Keyed by collection name: its settings before a variant replaced its sheet.
	origins        map[diag.Location]stringOrigin // Nil without a selected language.
	loadPass       *Evaluator                     // After Load, only its sets of used names are read.
	*loader                                       // loader is nil after Load.
}

// A loader is the state that only Load may change.
type loader struct {
	diagnostics *diag.List
	budget      loadBudget
	evaluator   *Evaluator
}

// resolutionState tracks a lazily evaluated value during loading, to detect cycles.
type resolutionState uint8

const (
	stateResolved resolutionState = iota
	statePending
	stateResolving
)

// Load reads the game in files and applies variant, a selection encoded by variant.Join. It returns nil only if an error
// prevents further validation.
func Load(files *gamefs.FS, variant string, diagnostics *diag.List) *Game {
	return LoadWithOverrides(files, variant, nil, diagnostics)
}

// LoadWithOverrides is Load, and then applies the one variant that overrides defines, unless it is nil.
func LoadWithOverrides(files *gamefs.FS, variant string, overrides *diag.Source, diagnostics *diag.List) *Game {
	root, isValid := readFiles(files, diagnostics)
	if root == nil {
		return nil
	}
	g := &Game{
		Variant: variant, Variants: root.Get("variants").Keys(), root: root, Files: files,
		collections: map[string]*Collection{}, values: map[string]*Value{}, removals: map[string][]removal{},
		earlierPatches: map[string][]itemPatch{}, replacedSheets: map[string]*tomltree.Node{},
	}
	g.loadPass = g.NewEvaluator(diagnostics)
	g.loader = &loader{diagnostics: diagnostics, evaluator: g.loadPass}
	base := g.root
	if !g.applyVariants() || overrides != nil && !g.applyOverrides(overrides, base) {
		return nil
	}
	if g.Config = config.Decode[config.Game](g.root); !g.loadLanguage() {
		return nil
	}
	if names := g.root.Get("components").Keys(); len(names) > limits.MaxComponents {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, g.root.Get("components").KeyLocation(names[limits.MaxComponents]), "the game has more than %d components, which is the limit", limits.MaxComponents))
		return nil
	}
	for _, name := range g.root.Get("values").Keys() {
		g.values[name] = &Value{state: statePending}
	}
	for _, name := range g.root.Get("dice").Keys() {
		g.Dice = append(g.Dice, &Die{Name: name, node: g.root.Get("dice").Get(name), game: g, value: Value{state: statePending}})
	}
	g.Tables, g.Components = g.declareCollections("tables", isValid), g.declareCollections("components", isValid)
	g.Name = cmp.Or(g.resolveMetadata().GetField("name").Text(), "Untitled game")
	g.Version = g.resolveMetadata().GetField("version").Text()
	g.checkLanguage()
	if g.resolveLazyValues(); g.Catalog != nil {
		g.indexOrigins()
	}
	g.loader, g.loadPass.Diagnostics = nil, nil
	return g
}

// resolveLazyValues resolves all pending values, so that the Game is immutable after Load.
func (g *Game) resolveLazyValues() {
	for _, name := range g.root.Get("values").Keys() {
		g.resolveValue(name)
	}
	for _, c := range g.listCollections() {
		_ = c.ensureLoaded() // ensureLoaded has already reported the error.
	}
	for _, c := range g.listCollections() {
		c.resolveCells()
	}
	for _, die := range g.Dice {
		die.Value()
	}
	copyCount := 0
	for _, c := range g.Components {
		for _, item := range c.Items {
			if copyCount += item.Count; copyCount > limits.MaxCopies && !c.HasError {
				c.setError(diag.Errorf(diag.CodeLimitExceeded, item.GetFieldLocation(c.countField.Name), "the game has more than %d pieces, which is the limit", limits.MaxCopies))
				copyCount = 0
			}
		}
	}
}

func (g *Game) listCollections() []*Collection {
	return append(g.Tables[:len(g.Tables):len(g.Tables)], g.Components...)
}

// GetCollection returns the table or component of that name, or nil.
func (g *Game) GetCollection(name string) *Collection { return g.collections[name] }

// GetDie returns the entry of [dice] of that name, or nil.
func (g *Game) GetDie(name string) *Die {
	for _, die := range g.Dice {
		if die.Name == name {
			return die
		}
	}
	return nil
}
