package pipeline

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

//go:embed label_stocks.toml
var builtInLabelsTOML string

var getBuiltInLabels = sync.OnceValue(func() config.Map[config.Labels] {
	labels, _ := config.Parse[config.Map[config.Labels]](&diag.Source{Name: "label_stocks.toml", Text: builtInLabelsTOML})
	return labels
})

// resolveLabels returns the stock of each component that sets labels, by component name. It validates every entry of [labels].
func resolveLabels(game *components.Game, defaultPaper scene.Size, diagnostics *diag.List) map[string]*sheet.LabelStock {
	stocksByName, stocksByComponent := map[string]*sheet.LabelStock{}, map[string]*sheet.LabelStock{}
	loadStock := func(name string, labels config.Labels) {
		stock, diagnostic := parseLabelStock(name, labels, defaultPaper)
		stocksByName[name] = stock
		diagnostics.AddDiagnostics(diagnostic)
	}
	for _, name := range game.Config.Labels.Keys() {
		loadStock(name, game.Config.Labels.Get(name))
	}
	for _, c := range game.Components {
		reference := c.Config().Labels
		if !reference.IsString() || reference.Text() == "" {
			continue
		}
		name := reference.Text()
		if !game.Config.Labels.Get(name).IsSet() {
			name = strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), "-"))
		}
		if _, isLoaded := stocksByName[name]; !isLoaded && getBuiltInLabels().Get(name).IsSet() {
			loadStock(name, getBuiltInLabels().Get(name))
		} else if !isLoaded {
			names := slices.Concat(game.Config.Labels.Keys(), getBuiltInLabels().Keys())
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeUnknownName, reference.Location(), "label sheet %q not found", reference.Text()).
				WithHint("describe it under [labels], or use one of " + strings.Join(names, ", ")).WithHint(diag.SuggestName(name, names)))
		}
		stocksByComponent[c.Name] = stocksByName[name]
	}
	return stocksByComponent
}

// parseLabelStock returns nil for an invalid entry, with no diagnostic if schema validation has reported the cause.
func parseLabelStock(name string, labels config.Labels, defaultPaper scene.Size) (_ *sheet.LabelStock, diagnostic *diag.Diagnostic) {
	columnCount, hasColumns := labels.Columns.Number()
	rowCount, hasRows := labels.Rows.Number()
	if !hasColumns || !hasRows || !labels.Corner.IsSet() {
		return nil, nil
	}
	const maxCount = 1000
	for _, count := range []config.Number{labels.Columns, labels.Rows} {
		if n, _ := count.Number(); !(n >= 1 && n <= maxCount) || n != math.Floor(n) {
			return nil, diag.Errorf(diag.CodeOutOfRange, count.Location(), "columns and rows must be whole numbers from 1 to %d, and this is %v", maxCount, n)
		}
	}
	stock := &sheet.LabelStock{Name: name, Paper: defaultPaper, ColumnCount: int(columnCount), RowCount: int(rowCount), IsRound: labels.Shape.Text() == "circle"}
	stock.IsAdhesive = labels.Adhesive.IsTrue() || stock.IsRound && !labels.Adhesive.IsFalse()
	if labels.Paper.IsSet() {
		var err error
		if stock.Paper, err = sheet.ParsePaper(formatSetting("paper", labels.Paper)); err != nil {
			return nil, diag.Errorf(diag.CodeInvalidValue, labels.Paper.Location(), "%s", err)
		}
	}
	if stock.Origin, diagnostic = parseLengthPair("origin", labels.Corner); diagnostic != nil {
		return nil, diagnostic
	}
	if labels.Size.IsSet() {
		if stock.Size.W, stock.Size.H, diagnostic = labels.Size.Millimetres(labels.Shape.Text()); diagnostic != nil {
			return nil, diagnostic
		}
	}
	if stock.Pitch = stock.Size; labels.Pitch.IsSet() {
		pitch, diagnostic := parseLengthPair("pitch", labels.Pitch)
		if diagnostic != nil {
			return nil, diagnostic
		}
		stock.Pitch = scene.Size{W: pitch.X, H: pitch.Y}
	} else if !labels.Size.IsSet() && columnCount*rowCount > 1 {
		return nil, diag.Errorf(diag.CodeMissingKey, labels.Location(), "label sheet %q has neither pitch nor size", name).
			WithHint("pitch is the distance from one label's corner to the next one's, as [across, down]")
	}
	if !stock.HasValidGrid() {
		return nil, diag.Errorf(diag.CodeOutOfRange, labels.Location(), "the %d × %d labels of %q overlap, or leave their paper of %s",
			stock.ColumnCount, stock.RowCount, name, stock.Paper.Text()).WithHint(`check paper, origin, pitch and size; a bare number is millimetres, and inches are written "0.5in"`)
	}
	return stock, nil
}

func parseLengthPair(key string, pair config.List[config.Length]) (point scene.Point, diagnostic *diag.Diagnostic) {
	lengths := pair.Items()
	if len(lengths) != 2 {
		return point, diag.Errorf(diag.CodeInvalidValue, pair.Location(), "%s must be two lengths, [across, down]", key)
	}
	if point.X, diagnostic = lengths[0].Millimetres(); diagnostic == nil {
		point.Y, diagnostic = lengths[1].Millimetres()
	}
	return point, diagnostic
}
