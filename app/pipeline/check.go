// Package pipeline loads, validates, lays out and writes a game. Every command and the preview use it.
package pipeline

import (
	"context"
	"slices"

	"punchboard/components"
	"punchboard/components/simulate"
	"punchboard/components/validate"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/sheet"
)

// Options selects the variant, print settings and pieces of a build.
type Options struct {
	Variant string // a selection of variants and a language; see package variant
	Flags   []Flag
	Only    []string // lists of selectors, as for --only; none for those of [print]
	// NoSheets skips imposition, so that a piece larger than the paper is not an error.
	NoSheets bool
	// Refit, if set, is given the loaded game and returns layout's Options.Refit.
	Refit func(*components.Game, *diag.List) func(*components.Collection, layout.FaceGeometry) layout.FaceGeometry
	// Cache, if set, makes repeated builds of one game faster. It never changes a result.
	Cache *layout.BuildCache
}

// A Result is a game that has been validated and laid out. After an error, it may be partial.
type Result struct {
	Diagnostics *diag.List
	Game        *components.Game // nil if loading failed, in which case the fields below are zero
	Settings    Settings
	Engine      *layout.Engine
	Pieces      []*scene.Piece // selected pieces with a nonzero count
	Plan        *sheet.Plan    // nil unless the PDF format is requested
	Rules

	guidePage     scene.Page
	Only          []string                           // selectors; none for all pieces
	onlyLocation  diag.Location                      // nil if Only is from flags
	selectedItems map[diag.PieceRef]*components.Item // nil if Only is empty
	Printed       components.PrintedData
	PlainPieces   []*scene.Piece // every piece; nil if print settings or an export altered their faces
}

// Check loads, validates and lays out a game. It returns an error only if ctx is done.
func Check(ctx context.Context, files *gamefs.FS, buildOptions Options) (*Result, error) {
	k := &Result{Diagnostics: &diag.List{}}
	if k.Game = components.Load(files, buildOptions.Variant, k.Diagnostics); k.Game == nil {
		return k, nil
	}
	isLoaded := !k.Diagnostics.HasErrors()
	k.Settings = resolveSettings(k.Game, buildOptions.Flags, k.Diagnostics)
	k.resolveSelectors(buildOptions)
	checksEvaluator := validate.Run(k.Game, k.Diagnostics)
	if isLoaded {
		simulate.ValidateScript(k.Game, checksEvaluator)
	}

	options := layout.Options{InkSaver: k.Settings.InkSaver, Bleed: k.Settings.FaceBleed(), Cache: buildOptions.Cache}
	if buildOptions.Refit != nil {
		options.Refit = buildOptions.Refit(k.Game, k.Diagnostics)
	}
	k.Engine = layout.New(k.Game, options, k.Diagnostics)
	k.Settings.Sheet.Fonts, k.Settings.Sheet.Locale = k.Engine.Fonts, k.Game.Locale
	pieces, err := k.Engine.LayOutPieces(ctx)
	if buildOptions.Cache.EndBuild(k.Diagnostics, err == nil); err != nil {
		return nil, err
	}
	rulebookEvaluator := k.Game.NewPrintEvaluator(k.Diagnostics)
	k.layOutRulebook(pieces, rulebookEvaluator)
	k.Engine.ReportMissingImages()
	k.Printed = k.Game.CollectPrintedData(k.Engine.Evaluator, rulebookEvaluator)
	evaluators := []*components.Evaluator{checksEvaluator, k.Engine.Evaluator, rulebookEvaluator}
	if !options.InkSaver && options.Bleed <= layout.StandardBleed && options.Refit == nil {
		k.PlainPieces = slices.Clone(pieces)
	}
	k.Pieces = slices.DeleteFunc(k.filterSelected(pieces), func(piece *scene.Piece) bool { return piece.Count == 0 })
	if !buildOptions.NoSheets && k.Settings.HasFormat(PDF) && k.Settings.Sheet.Check() == nil {
		k.Plan = sheet.Impose(NewJobs(k.StampPieces(k.Pieces)), k.Settings.Sheet, k.Diagnostics)
	}
	if isLoaded {
		k.Game.ReportTypos(k.Diagnostics, evaluators...)
	}
	if k.Plan != nil && k.Plan.PageCount() > 0 {
		k.layOutGuide()
	}
	k.reportTranslations()
	// After an error, a name may appear unused only because its reference failed to parse.
	if isLoaded && !k.Diagnostics.HasErrors() {
		k.Engine.ReportUnused()
		k.Game.ReportUnused(k.Diagnostics, evaluators...)
	} else {
		k.Game.ReportMissingHeaders(k.Diagnostics, evaluators...)
	}
	return k, nil
}

// NewJobs returns one job per piece, for all of its copies.
func NewJobs(pieces []*scene.Piece) []sheet.Job {
	jobs := make([]sheet.Job, len(pieces))
	for i, piece := range pieces {
		jobs[i] = sheet.Job{Piece: piece, Copies: piece.Count}
	}
	return jobs
}

// StampPieces returns pieces with the label of Settings.Stamp drawn on them, if it is set.
func (k *Result) StampPieces(pieces []*scene.Piece) []*scene.Piece {
	label := k.Settings.Stamp
	if label == "true" {
		if label = k.Game.Version; label == "" {
			k.Diagnostics.AddDiagnostics(diag.Errorf(diag.CodeMissingKey, k.Game.Config.Print.KeyLocation("stamp"), "there is no version to stamp on the pieces").
				WithHint(`give one under [game], such as version = "0.3"`))
		} else if label[0] >= '0' && label[0] <= '9' {
			label = "v" + label
		}
	}
	if label == "" {
		return pieces
	}
	return k.Engine.StampPieces(pieces, label)
}
