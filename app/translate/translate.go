// Package translate creates and updates a translator's sheet from the strings that a game prints.
package translate

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/locale"
	"punchboard/internal/variant"
)

// UpdateSheet returns the sheet of selection's language, updated for the game, each of its variants, and selection's variants.
// The sheet is nil if it adds an error to diagnostics.
func UpdateSheet(ctx context.Context, files *gamefs.FS, selection string, diagnostics *diag.List) (*translation.Sheet, error) {
	variants, tag := variant.CutLanguage(selection)
	sheet, diagnostic := translation.Read(files, tag)
	if diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
		return nil, nil //nolint:nilerr // errors in the game are diagnostics
	} else if sheet == nil {
		sheet = &translation.Sheet{}
	}
	entries, err := collectEntries(ctx, files, variants, diagnostics)
	if err != nil || diagnostics.HasErrors() {
		return nil, err
	}
	for _, message := range locale.New(language.Make(tag), nil).ListMessages() {
		entries = append(entries, translation.NewMessageEntry(message))
	}
	sheet.Rows = MergeRows(removeDuplicates(entries), sheet.Rows)
	return sheet, nil
}

// collectEntries lays out the game and its variants, so that the entries are exactly the strings that reach a page.
func collectEntries(ctx context.Context, files *gamefs.FS, selectedVariants string, diagnostics *diag.List) (entries []translation.Entry, err error) {
	selections := []string{""}
	for i := 0; i < len(selections); i++ {
		result, err := pipeline.Check(ctx, files, pipeline.Options{Variant: variant.SetLanguage(selections[i], components.SourceLanguage), NoSheets: true})
		if err != nil {
			return nil, err
		}
		if blockingErrors := slices.DeleteFunc(result.Diagnostics.All(), isHarmless); len(blockingErrors) > 0 {
			if i == 0 || selections[i] == selectedVariants {
				diagnostics.AddDiagnostics(blockingErrors...)
				return nil, nil
			}
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeTranslationMissing, blockingErrors[0].Location, "the sheet may lack strings of variant %q, which has an error: %s",
				variant.FormatLabel(selections[i]), blockingErrors[0].Message))
		}
		if result.Game == nil {
			continue
		}
		result.RecordGuideStrings()
		entries = append(entries, result.Game.Catalog.ListEntries()...)
		if i > 0 {
			continue
		}
		for _, name := range result.Game.Variants {
			if result.Game.VariantTree().Get(name).Get("game").Get("language") == nil { // otherwise it is a translation itself
				selections = append(selections, variant.Join(name))
			}
		}
		if !slices.Contains(selections, selectedVariants) {
			selections = append(selections, selectedVariants)
		}
	}
	return slices.DeleteFunc(entries, func(entry translation.Entry) bool {
		return entry.Location == nil && strings.Split(entry.Group, ".")[0] == translation.MessageGroup
	}), nil
}

// isHarmless reports whether every string is still laid out despite diagnostic. Otherwise, some would be marked as gone.
func isHarmless(diagnostic *diag.Diagnostic) bool {
	return diagnostic.Severity != diag.Error || slices.Contains([]diag.Code{diag.CodeCheckFailed, diag.CodeTextOverflow, diag.CodeRulebookOverflow}, diagnostic.Code)
}

func removeDuplicates(entries []translation.Entry) []translation.Entry {
	isListed := make(map[translation.Identity]bool, len(entries))
	return slices.DeleteFunc(entries, func(entry translation.Entry) bool {
		isDuplicate := isListed[entry.Identity()]
		isListed[entry.Identity()] = true
		return isDuplicate
	})
}
