// Package manuscript parses a game's rulebook: Markdown with expressions over the game's data.
//
// @if and @each are expanded line by line first. goldmark then parses a copy of those lines in which every {expression} and
// :icon: is masked byte for byte, so that their content is not parsed as Markdown and node offsets map back to the source.
package manuscript

import (
	"slices"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/book"
)

// A reader holds the state for building one Document.
type reader struct {
	*layout.Engine
	evaluator   *components.Evaluator
	diagnostics *diag.List
	pieces      map[diag.PieceRef]*scene.Piece
	source      *strippedSource
	document    *book.Document

	tokenEnds map[int]int // start offset to end offset of each expression and icon
	expanded  expandedSource
	units     []proseUnit // nil without a selected language

	anchors    map[string]*book.Heading
	slugCounts map[string]int // heading count by slug
	links      []pendingLink
	credits    []*book.CallOut // filled last, when the used fonts and icons are known

	entryCount, outputBytes int
	isLimitExceeded         bool
}

// Options are the print settings that affect a rulebook.
type Options struct {
	Paper    scene.Size
	InkSaver bool
}

// Read builds the rulebook of engine's game, with images of pieces. It returns nil if the rulebook is absent or unreadable.
func Read(engine *layout.Engine, pieces []*scene.Piece, o Options, evaluator *components.Evaluator) *book.Document {
	diagnostics := evaluator.Diagnostics
	name := engine.Game.Config.Info.Rulebook
	if name.Text() == "" {
		if configNode := engine.Game.RulebookTree(); configNode != nil && engine.Game.Variant == "" {
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeIneffectiveKey, configNode, "[rulebook] has no effect: game.rulebook is not set").WithHint(`name its file under [game], as in rulebook = "rules.md"`))
		}
		return nil
	}
	file, diagnostic := engine.Game.Files.ReadText(name.Text(), name.Location())
	if diagnostics.AddDiagnostics(diagnostic); file == nil {
		return nil
	}
	source, diagnostic := stripComments(file)
	diagnostics.AddDiagnostics(diagnostic)
	r := &reader{
		Engine: engine, evaluator: evaluator, diagnostics: diagnostics, source: source, pieces: map[diag.PieceRef]*scene.Piece{},
		document: &book.Document{Fonts: engine.Fonts, Location: source}, tokenEnds: map[int]int{},
		anchors: map[string]*book.Heading{}, slugCounts: map[string]int{},
	}
	if len(source.Text) <= limits.MaxRulebookBytes {
		r.translateSource()
	}
	if len(r.source.Text) > limits.MaxRulebookBytes {
		r.reportSizeLimit(source)
		return nil
	}
	for _, piece := range pieces {
		r.pieces[piece.Ref()] = piece
	}
	r.readTheme(o)
	r.readTypography(&r.document.Theme)
	r.readTitle()
	r.expandStatements(r.parseStatements(), scope{})
	if !r.isLimitExceeded {
		r.parseMarkdown()
	}
	if r.isLimitExceeded {
		return nil
	}
	r.resolveLinks()
	r.fillCredits()
	return r.document
}

func (r *reader) reportIfError(diagnostic *diag.Diagnostic) bool {
	r.diagnostics.AddDiagnostics(diagnostic)
	return diagnostic == nil
}

// consumeBudget counts entries and bytes against the limits, and returns false once one is exceeded.
func (r *reader) consumeBudget(entries, bytes int, location diag.Location) bool {
	r.entryCount, r.outputBytes = r.entryCount+entries, r.outputBytes+bytes
	if r.entryCount > limits.MaxRulebookEntries || max(r.outputBytes, len(r.expanded.text)) > limits.MaxRulebookBytes {
		r.reportSizeLimit(location)
	}
	return !r.isLimitExceeded
}

func (r *reader) reportSizeLimit(location diag.Location) {
	if !r.isLimitExceeded {
		r.isLimitExceeded = true
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeLimitExceeded, location, "the rulebook is longer than the limit of %d MiB of text, or %d repeats, cells and images",
			limits.MaxRulebookBytes>>20, limits.MaxRulebookEntries))
	}
}

// A scope holds the local variables that a line's expressions can read.
type scope struct {
	compileScope components.CompileScope
	evalScope    components.Scope
}

// bindEntry returns a copy of the scope with it = entry, n = index + 1, and entry's fields.
func (n scope) bindEntry(entry components.Value, index int) scope {
	n.compileScope.Locals = []string{"it", "n"}
	if item := entry.Item(); item != nil {
		n.compileScope.Collection, n.evalScope.Item = item.Collection, item
		n.compileScope.Keys = slices.DeleteFunc(slices.Clone(n.compileScope.Keys), func(key string) bool { return item.Collection.GetField(key) != nil })
	} else if entry.Kind() == components.Record {
		n.compileScope.Keys = slices.Concat(n.compileScope.Keys, entry.Keys())
		for _, key := range entry.Keys() {
			n.evalScope = n.evalScope.WithLocal(key, entry.GetField(key))
		}
	}
	n.evalScope = n.evalScope.WithLocal("it", entry).WithLocal("n", components.NumberValue(float64(index+1)))
	return n
}

func (r *reader) evaluateExpression(e sourceSpan, lineScope scope) (components.Value, bool) {
	expr, diagnostic := r.evaluator.CompileExpr(e.text, e.getLocation(), lineScope.compileScope)
	if !r.reportIfError(diagnostic) {
		return components.Value{}, false
	}
	value, diagnostic := expr.EvalValue(lineScope.evalScope)
	return value, r.reportIfError(diagnostic)
}

// interpolateString evaluates the {…} expressions in text.
func (r *reader) interpolateString(text string, location diag.Location, lineScope scope) (string, bool) {
	interpolated, diagnostic := r.evaluator.CompileString(text, location, lineScope.compileScope)
	if !r.reportIfError(diagnostic) {
		return "", false
	}
	value, diagnostic := interpolated.EvalValue(lineScope.evalScope)
	return value.Text(), r.reportIfError(diagnostic)
}

// interpolateRichText evaluates text with the same markup rules as a text layer.
func (r *reader) interpolateRichText(text string, location diag.Location, lineScope scope) book.Text {
	return r.convertSpans(r.evaluateSpans(text, location, lineScope))
}

func (r *reader) evaluateSpans(text string, location diag.Location, lineScope scope) ([]markup.Span, *diag.Diagnostic) {
	interpolated, diagnostic := r.evaluator.CompileString(text, location, lineScope.compileScope)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return interpolated.EvalSpans(lineScope.evalScope)
}

func (r *reader) convertSpans(spans []markup.Span, diagnostic *diag.Diagnostic) book.Text {
	return r.applyTypography(r.loadIcons(spans, diagnostic), false)
}

// loadIcons converts spans to text in which tags are not yet applied.
func (r *reader) loadIcons(spans []markup.Span, diagnostic *diag.Diagnostic) (t book.Text) {
	r.reportIfError(diagnostic)
	for _, span := range r.Art.SplitCustomIcons(spans) {
		run, diagnostic := r.BuildTextRun(span, nil, scene.Color{})
		if r.reportIfError(diagnostic) && r.consumeBudget(0, len(span.Text)+len(span.Icon), r.source) {
			t = append(t, book.Span{Text: span.Text + span.Icon, Inline: run.Inline, Bold: span.Bold, Italic: span.Italic, Location: span.Location})
		}
	}
	return t
}
