package export

import (
	"cmp"
	"context"
	"strconv"

	"punchboard/app/export/cutter"
	"punchboard/app/export/exportio"
	"punchboard/app/export/screentop"
	"punchboard/app/export/tts"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/render/pdf"
	"punchboard/layout/sheet"
)

var tabletopTargets = []*Target{
	{
		Name: "tts", Summary: "A saved object for Tabletop Simulator", NewExporter: newExporterFactory(writeTTS),
		Flags: []TargetFlag{{Key: "base_url", Help: "the web `ADDRESS` at which you will put the export's files", Validate: tts.CheckBaseURL}},
	},
	{
		Name: "screentop", Summary: "Sprite sheets for Screentop.gg", NewExporter: newExporterFactory(writeScreentop),
		Flags: []TargetFlag{{Key: "dpi", Help: "the maximum `PIXELS` per inch (default 300)", Validate: newValidator(pipeline.ParseDPI)}},
	},
	{
		Name: "cutter", Summary: "SVG and DXF for a cutting machine, with marked sheets", NeedsSheets: true, UsesPrintOnly: true, NewExporter: newExporterFactory(writeCutter),
		Flags: []TargetFlag{{Key: "marks", Help: "the `KIND` of registration marks: corners (default) or silhouette"}},
	},
}

// newExporterFactory returns the NewExporter function of a target that does not change piece geometry.
func newExporterFactory(write func(context.Context, *pipeline.Result, exportio.Settings, *exportio.Output) error) func(*components.Game, exportio.Settings, *diag.List) Exporter {
	return func(_ *components.Game, settings exportio.Settings, _ *diag.List) Exporter {
		return Exporter{Write: func(ctx context.Context, result *pipeline.Result, out *exportio.Output) error {
			if len(result.Pieces) == 0 {
				result.Diagnostics.AddDiagnostics(diag.Errorf(diag.CodeExportEmpty, diag.NewFileLocation(components.MainFile), "the game has no pieces to export"))
				return nil
			}
			return write(ctx, result, settings, out)
		}}
	}
}

func writeScreentop(ctx context.Context, result *pipeline.Result, settings exportio.Settings, out *exportio.Output) error {
	dpi, err := pipeline.ParseDPI(cmp.Or(settings.GetText("dpi"), strconv.Itoa(pipeline.DefaultDPI)))
	if err != nil {
		return err
	}
	return screentop.Write(ctx, out, result.Pieces, dpi)
}

func writeCutter(ctx context.Context, result *pipeline.Result, settings exportio.Settings, out *exportio.Output) error {
	style, err := cutter.ParseMarkStyle(cmp.Or(settings.GetText("marks"), "corners"))
	if err != nil {
		return err
	}
	return cutter.Write(ctx, out, cutter.Input{
		Plan: result.Plan, Jobs: pipeline.NewJobs(result.Pieces), Options: result.Settings.Sheet,
		NewDocuments: func(plan *sheet.Plan) (documents []pdf.Document) {
			for _, document := range result.NewSheetDocuments("kit.pdf", plan) {
				documents = append(documents, document.Document)
			}
			return documents
		},
	}, style)
}
