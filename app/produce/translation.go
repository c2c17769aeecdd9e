package produce

import (
	"context"
	"path/filepath"

	"punchboard/app/pipeline"
	"punchboard/app/translate"
	"punchboard/components/translation"
	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/variant"
)

// WriteTranslationSheet creates or updates the sheet of the source's language, and returns its path and rows.
func (j Job) WriteTranslationSheet(ctx context.Context, diagnostics *diag.List) (string, []translation.Row, error) {
	sheet, err := translate.UpdateSheet(ctx, j.Files, j.Source.Variant, diagnostics)
	if err != nil {
		return "", nil, err
	}
	if diagnostics.HasErrors() {
		return "", nil, pipeline.ErrGameInvalid
	}
	path := filepath.Join(j.Source.Dir, translation.GetFileName(variant.GetLanguage(j.Source.Variant)))
	return path, sheet.Rows, output.WriteFile(path, sheet.Encode())
}
