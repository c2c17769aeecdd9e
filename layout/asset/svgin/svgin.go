// Package svgin converts SVG files to scene symbols. Every unsupported feature produces a diagnostic.
package svgin

import (
	"crypto/sha256"
	"fmt"
	"hash"

	"punchboard/fonts"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/filter"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// Resources provides an SVG's fonts and linked files. Names are relative to the game directory.
type Resources interface {
	Fonts() *fonts.Library
	ReadFile(name string, location diag.Location) ([]byte, *diag.Diagnostic)
	OpenLinkedBitmap(name string, data []byte) (scene.Bitmap, *diag.Diagnostic)
	OpenEmbeddedBitmap(data []byte, at diag.Location) (scene.Bitmap, *diag.Diagnostic)
}

// A Drawing is an SVG file as one symbol.
type Drawing struct {
	Size       scene.Size // in CSS pixels, like Symbol
	Symbol     *scene.Symbol
	IsAllBlack bool
	Digest     [32]byte // of the file, and of the files and fonts that it uses
	// Redraw draws the file with the given currentColor instead of black. It is nil if the file doesn't use currentColor, and is not
	// safe for concurrent use.
	Redraw func(current scene.Color) *scene.Symbol
}

// Read imports an SVG or SVGZ file. It returns a fatal error, and adds non-fatal problems to diagnostics.
func Read(name string, data []byte, resources Resources, diagnostics *diag.List) (*Drawing, *diag.Diagnostic) {
	return ReadFragment(name, "", data, resources, diagnostics)
}

// ReadFragment is Read for only the element with fragmentID, unless that is empty.
func ReadFragment(name, fragmentID string, data []byte, resources Resources, diagnostics *diag.List) (*Drawing, *diag.Diagnostic) {
	r := &reader{fragmentID: fragmentID, resources: resources, diagnostics: diagnostics, digest: sha256.New(), links: map[string]*linkedResource{}, reported: map[reportKey]bool{}}
	data, diagnostic := extractXML(name, data)
	if diagnostic != nil {
		return nil, diagnostic
	}
	r.digest.Write(data)
	r.digest.Write([]byte(fragmentID))
	doc, diagnostic := r.parseDocument(name, data)
	if diagnostic != nil {
		return nil, diagnostic
	}
	drawing := &Drawing{}
	drawing.Symbol, drawing.Size = r.drawSymbol(doc.root, scene.Black)
	if r.fatalError != nil {
		return nil, r.fatalError
	}
	if drawing.Size.Rect().Empty() {
		return nil, diag.Errorf(diag.CodeSVGInvalid, doc.root, "this SVG has no size").WithHint("give it a viewBox, or a width and a height")
	}
	r.digest.Sum(drawing.Digest[:0])
	drawing.IsAllBlack = !r.colorUsage.hasColor
	if r.usesCurrentColor {
		drawing.Redraw = func(current scene.Color) *scene.Symbol {
			r.elementCount, r.segmentCount, r.totalCost, r.mergeCost, r.filterCost, r.filterDepth = 0, 0, 0, 0, 0, 0
			symbol, _ := r.drawSymbol(doc.root, current)
			return symbol
		}
	}
	return drawing, nil
}

// A reader holds the state for importing one file and the files that it links.
type reader struct {
	fragmentID   string // the only element to draw; empty for the whole document
	resources    Resources
	diagnostics  *diag.List
	reported     map[reportKey]bool
	digest       hash.Hash
	links        map[string]*linkedResource
	typesetter   *text.Typesetter
	usedFamilies map[*fonts.Family]bool
	families     map[string]*fonts.Family

	currentColor     scene.Color
	usesCurrentColor bool
	usesBlending     bool
	colorUsage       colorUsage
	depth            int // current reference nesting depth

	filterBitmaps cache.Map[[32]byte, *filter.Bitmap] // by digest, so that writers store equal results once
	filterDepth   int                                 // deepest nesting of filters in what the current element has drawn
	filterCost    float64                             // in the units of limits.MaxSVGFilterCost

	mergeCost                                          int // accumulated cost of mergeShapes
	parsedCount, elementCount, segmentCount, totalCost int
	fatalError                                         *diag.Diagnostic
}

// colorUsage tracks whether a drawing uses any colour other than a single black.
type colorUsage struct {
	first    scene.Color
	hasColor bool
}

func (i *colorUsage) recordColor(c scene.Color) {
	const maxBlackLevel = 0x23 // Illustrator writes a print document's black as #231f20
	if c.A == 0 {
		return
	}
	if c.A = 255; i.first.A == 0 {
		i.first = c
	}
	i.hasColor = i.hasColor || c != i.first || max(c.R, c.G, c.B) > maxBlackLevel
}

// stepCost is the cost of a constant-time operation, in units of bytes read.
const stepCost = 10

// consumeBudget counts elements and work against the limits, and returns false after a fatal error.
func (r *reader) consumeBudget(source *element, elements, work int) bool {
	r.elementCount += elements
	r.totalCost += work
	switch {
	case r.elementCount > limits.MaxSVGElements:
		r.setFatalError(newElementLimitError(source))
	case r.totalCost > limits.MaxSVGCost:
		r.setFatalError(diag.Errorf(diag.CodeLimitExceeded, source, "this SVG is past the limit for detail, with each copy counted").WithHint(simplifyHint))
	}
	return r.fatalError == nil
}

// consumeSegments counts path segments against the limit, and returns false after a fatal error.
func (r *reader) consumeSegments(source *element, segments int) bool {
	if r.segmentCount += segments; r.segmentCount > limits.MaxSVGSegments {
		r.setFatalError(diag.Errorf(diag.CodeLimitExceeded, source, "this SVG has more than the limit of %d path segments, with each copy counted", limits.MaxSVGSegments).WithHint(simplifyHint))
	}
	return r.fatalError == nil
}

const (
	pngHint      = "export the image as a PNG at 300 DPI"
	simplifyHint = "simplify it, or " + pngHint
)

func newElementLimitError(location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, location, "this SVG has more than the limit of %d elements, with each copy counted", limits.MaxSVGElements).WithHint(simplifyHint)
}

func newDepthLimitError(location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, location, "this SVG is nested deeper than the limit of %d", limits.MaxNestingDepth).WithHint("ungroup it, or " + pngHint)
}

func (r *reader) setFatalError(diagnostic *diag.Diagnostic) {
	if r.fatalError == nil {
		r.fatalError = diagnostic
	}
}

// enterReference checks for reference cycles and excessive depth. If it returns true, the caller must call leaveReference.
func (r *reader) enterReference(from, to *element) bool {
	switch {
	case to.isBeingVisited:
		r.setFatalError(diag.Errorf(diag.CodeCircularReference, from, "this <%s> leads back to itself", from.name).WithHint("remove it, or unlink the clone"))
	case r.depth >= limits.MaxNestingDepth:
		r.setFatalError(newDepthLimitError(from))
	}
	if r.fatalError != nil {
		return false
	}
	to.isBeingVisited = true
	r.depth++
	return true
}

func (r *reader) leaveReference(to *element) {
	to.isBeingVisited = false
	r.depth--
}

type reportKey struct {
	doc     *document
	message string
}

// reportOnce adds diagnostic unless its message was already reported for the file. Warnings are capped at maxWarningCount.
func (r *reader) reportOnce(source *element, diagnostic *diag.Diagnostic) {
	const maxWarningCount = 20
	key := reportKey{source.doc, diagnostic.Message}
	if !r.reported[key] && (diagnostic.Severity == diag.Error || len(r.reported) < maxWarningCount) {
		r.reported[key] = true
		r.diagnostics.AddDiagnostics(diagnostic)
	}
}

func (r *reader) reportUnsupported(source *element, feature, hint string) {
	r.reportOnce(source, diag.Errorf(diag.CodeSVGUnsupported, source, "this SVG uses %s, which Punchboard can't draw", feature).WithHint(hint))
}

func (r *reader) warnInvalidValue(source *element, name, value string) {
	r.reportOnce(source, diag.Warnf(diag.CodeSVGInvalid, source, "the %s %s can't be read, and is ignored", name, quoteTruncated(value)).
		WithHint("check how the image looks, or save it again as plain SVG"))
}

func quoteTruncated(value string) string { return fmt.Sprintf("%.60q", value) }
