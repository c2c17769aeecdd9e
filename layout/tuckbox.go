package layout

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/nets"
)

// Lengths are in millimetres.
const (
	cardThickness = 0.35 // for 300 g/m² card stock
	boxClearance  = 1.5  // added to each dimension of the contents
	minBoxDepth   = 6.0  // thinner boxes cannot be folded and glued
)

var (
	panelNames = []string{nets.Front: "front", nets.Back: "back", nets.Left: "left", nets.Right: "right", nets.Top: "top", nets.Bottom: "bottom"}
	boxForms   = []string{"tuck", components.TwoPieceForm}
	// boxLocalNames are the locals of the built-in box templates, in addition to panel.
	boxLocalNames   = []string{"facts", "contents", "samples", "ground", "ink", "clearance"}
	defaultBoxColor = scene.Color{R: 0x1b, G: 0x2a, B: 0x45, A: 255}
)

// A tuckBoxBuilder builds a box whose size is computed from its contents.
type tuckBoxBuilder struct {
	contents         []*components.Collection
	thickness, depth *lengthAttr
	panels           [6]sideTemplate
	netCache         cache.Map[boxNetKey, *foldedNet]
}

func (c *compiler) compileTuckBox(d *compiledComponent) *tuckBoxBuilder {
	n := d.PieceTree()
	k := &tuckBoxBuilder{thickness: compileAttr(c, n.Get("thickness"), parseExtent), depth: compileAttr(c, n.Get("depth"), parseExtent)}
	for _, name := range n.Get("holds").Entries() {
		switch collection := c.Game.GetCollection(name.Text()); {
		case collection == nil || collection.Kind == "":
			c.reportIfError(diag.Errorf(diag.CodeComponentNotFound, name, "component %q not found", name.Text()).WithHint(diag.SuggestName(name.Text(), c.Game.Config.Components.Keys())))
		case collection.HasError:
			c.hasError = true
		case !slices.Contains([]scene.Kind{scene.Card, scene.Tile, scene.Token}, scene.Kind(collection.Kind)):
			c.reportIfError(diag.Errorf(diag.CodePieceGeometry, name, "a box holds cards, tiles or tokens, and %s is a %s", collection.Name, collection.Kind).WithHint("give the box a size and a depth instead"))
		case !slices.Contains(k.contents, collection):
			k.contents = append(k.contents, collection)
		}
	}
	if len(n.Get("holds").Entries()) == 0 && n.Get("depth") == nil {
		c.reportIfError(diag.Errorf(diag.CodeMissingKey, n, "this box has no holds or depth key").WithHint(`give it holds = "NAME" with a deck's name, or a size and a depth`))
	}
	if form := n.Get("form"); form != nil && !slices.Contains(boxForms, form.Text()) {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, form, `a box's form is "tuck" or "two-piece", not %q`, form.Text()))
	}
	if d.hasError = c.hasError; n.Get("size") == nil && n.Get("holds") != nil {
		d.cut.location = n.Get("holds")
	}
	// compilePanel compiles the first of keys that is set.
	compilePanel := func(builtIn string, keys ...string) (s sideTemplate) {
		key, names := keys[max(0, slices.IndexFunc(keys, func(key string) bool { return n.Get(key) != nil }))], []string{"panel"}
		if c.usesBuiltIn(d, key) {
			names = append(names, boxLocalNames...)
		}
		c.compileWithLocals(names, func() { s = c.compileSide(d, key, builtIn) })
		return s
	}
	spine, lid := compilePanel("box side", "side"), compilePanel("box side", "lid", "side")
	k.panels = [...]sideTemplate{
		nets.Front: compilePanel("box front", "front"), nets.Back: compilePanel("box back", "back", "front"),
		nets.Left: spine, nets.Right: spine, nets.Top: lid, nets.Bottom: lid,
	}
	return k
}

func (k *tuckBoxBuilder) resolveGeometry(p *faceRenderer, d *compiledComponent, s components.Scope) (FaceGeometry, bool) {
	contentSize, count, ok := k.measureContents(p)
	diagnosticCount := len(p.pendingDiagnostics)
	if !ok {
		return FaceGeometry{}, false
	}
	if d.PieceTree().Get("size") != nil || count == 0 {
		declaredSize := p.resolveDeclaredSize(d, s, "rect", nil)
		if len(p.pendingDiagnostics) == diagnosticCount && (min(declaredSize.W, declaredSize.H) < contentSize.W-toleranceMM || max(declaredSize.W, declaredSize.H) < contentSize.H-toleranceMM) {
			p.reportIfError(diag.Errorf(diag.CodePieceGeometry, d.cut.location, "this box is for %s, but holds pieces of %s", declaredSize.Text(), contentSize.Text()).WithHint("leave size out"))
		}
		contentSize = declaredSize
	}
	if orientation := d.cut.orientation.resolveOrDefault(p, s, ""); orientation != "" && orientation == "landscape" != (contentSize.W > contentSize.H) {
		contentSize = contentSize.Transposed()
	}
	depth := p.resolveLength(k.depth, s, contentSize.W, float64(count)*p.resolveLength(k.thickness, s, 1, cardThickness))
	if depth > limits.MaxPieceSizeMM {
		p.reportIfError(diag.Errorf(diag.CodeLimitExceeded, d.PieceTree(), "this box would be %s mm deep, past the limit of %d mm", units.FormatLength(depth), limits.MaxPieceSizeMM))
	}
	if len(p.pendingDiagnostics) > diagnosticCount {
		return FaceGeometry{}, false
	}
	faceCount := len(panelNames)
	if s.Item.BoxPart != "" {
		faceCount = scene.TrayPanelCount
	}
	return p.resolvePanelGeometry(d, s, FaceGeometry{
		Form: scene.Rectangle, Size: scene.Size{W: contentSize.W + boxClearance, H: contentSize.H + boxClearance},
		Depth: max(minBoxDepth, depth+boxClearance), FaceCount: faceCount,
	})
}

// measureContents returns the maximum size, in portrait orientation, and the count of the contained pieces. Their diagnostics
// are reported by their own layout pass.
func (k *tuckBoxBuilder) measureContents(p *faceRenderer) (maxSize scene.Size, count int, ok bool) {
	diagnosticCount, hashLength := len(p.pendingDiagnostics), len(p.inputHash)
	defer func() {
		p.pendingDiagnostics, p.inputHash = p.pendingDiagnostics[:diagnosticCount], p.inputHash[:hashLength]
	}()
	for _, collection := range k.contents {
		for _, item := range collection.ListIncludedItems() {
			cut, ok := p.resolveCut(p.compiled[collection], components.Scope{Item: item})
			if !ok || p.compiled[collection].hasError {
				return maxSize, 0, false
			}
			maxSize = scene.Size{W: max(maxSize.W, min(cut.Size.W, cut.Size.H)), H: max(maxSize.H, cut.Size.W, cut.Size.H)}
			count += item.Count
		}
	}
	return maxSize, count, true
}

func (k *tuckBoxBuilder) bindBoxLocals(p *faceRenderer, s components.Scope, background scene.Color) components.Scope {
	const maxSampleCount = 3
	var contents []string
	var samples []components.Value
	for _, collection := range k.contents {
		contents = append(contents, fmt.Sprintf("%s × %d", p.Evaluator.LocalizeTitle(collection), collection.PieceCount()))
		// Sort by ID so that the result is independent of row order.
		for _, item := range slices.SortedFunc(slices.Values(collection.Items), func(a, b *components.Item) int { return strings.Compare(a.ID, b.ID) }) {
			if item.Count > 0 && len(samples) < maxSampleCount {
				samples = append(samples, components.TextValue(collection.Name+"/"+item.ID))
			}
		}
	}
	textColor := scene.White
	if dark := defaultBoxColor; scene.ComputeContrast(dark, background) > scene.ComputeContrast(textColor, background) {
		textColor = dark
	}
	for name, text := range map[string]string{
		"facts": strings.Join(p.Game.FormatFacts(), " · "), "contents": strings.Join(contents, " · "), "ground": background.Hex(), "ink": textColor.Hex(),
	} {
		s = s.WithLocal(name, p.Game.MarkLocalized(components.TextValue(text)))
	}
	return s.WithLocal("samples", components.ListValue(samples))
}
