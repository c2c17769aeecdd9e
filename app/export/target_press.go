package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"punchboard/app/export/catalog"
	"punchboard/app/export/exportio"
	"punchboard/app/export/order"
	"punchboard/app/export/vendors"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/render/cmyk"
	"punchboard/layout"
)

var profileFlag = TargetFlag{Key: "profile", Help: "separate colours through this ICC `FILE` (default: the built-in FOGRA39)"}

var pressTarget = &Target{
	Name: "press", Summary: "PDF/X-1a with die lines, for any print shop",
	Flags: []TargetFlag{
		profileFlag,
		{Key: "ink_limit", Help: "the maximum ink coverage, in `PERCENT` (default 300, or the profile's own)", Validate: newValidator(parseInkLimit)},
		{Key: "bleed", Help: "the shop's `LENGTH` of bleed (default 0.125in)", Validate: newValidator(pipeline.ParseNonNegativeLength)},
		{Key: "safe", Help: "check that text stays this `LENGTH` inside the cut", Validate: newValidator(pipeline.ParseNonNegativeLength)},
		{Key: "marks", Help: "draw crop marks"},
		{Key: "first", Help: "the `SIDE` of each piece that comes first: back or front (default back)"},
		{Key: "copies", Help: "give every copy its own pages, as by default; --copies=false gives each design once"},
	},
	NewExporter: openPress,
}

func parseInkLimit(text string) (float64, error) {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(percent >= 100 && percent <= 400) {
		return 0, fmt.Errorf("%q is not an ink limit from 100 to 400 per cent", text)
	}
	return percent, nil
}

func openPress(game *components.Game, settings exportio.Settings, diagnostics *diag.List) Exporter {
	vendor := &catalog.Vendor{Name: "press", Title: "a print shop", IsCustomSize: true, Bleed: layout.StandardBleed}
	for key, length := range map[string]*float64{"bleed": &vendor.Bleed, "safe": &vendor.Safe} {
		if parsed, err := pipeline.ParseNonNegativeLength(settings.GetText(key)); err == nil {
			*length = *parsed
		}
	}
	shop := vendors.PressOptions{HasCropMarks: settings.IsEnabled("marks"), IsFrontFirst: settings.GetText("first") == "front", OmitsDuplicates: settings.GetText("copies") == "false"}
	shop.Bleed = vendor.Bleed
	shop.Profile, shop.ProfileName = loadProfile(game, settings, diagnostics)
	if shop.InkLimit, _ = parseInkLimit(settings.GetText("ink_limit")); shop.Profile == nil {
		const builtInLimit = 300
		shop.InkLimit = cmp.Or(shop.InkLimit, builtInLimit)
	}
	return newOrderExporter(order.NewPlan(vendor, game, settings.Config, diagnostics), shop.WritePressFiles)
}

// loadProfile reads the ICC profile named in settings. profile is nil for the built-in one.
func loadProfile(game *components.Game, settings exportio.Settings, diagnostics *diag.List) (profile []byte, description string) {
	name, location := settings.GetText("profile"), settings.GetLocation("profile")
	if name != "" {
		var diagnostic *diag.Diagnostic
		if profile, diagnostic = readProfile(game.Files, name, location); diagnostic != nil {
			diagnostics.AddDiagnostics(diagnostic)
			return nil, ""
		}
	}
	separator, err := cmyk.New(profile, 0)
	if err != nil {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeFileUnreadable, location, "can't use %s: %s", name, err))
		return nil, ""
	}
	return profile, separator.Description
}

// readProfile confines a path from game.toml to the game directory. A flag's path (nil location) is unrestricted.
func readProfile(files *gamefs.FS, name string, location diag.Location) ([]byte, *diag.Diagnostic) {
	if location != nil {
		return files.ReadFile(name, limits.MaxFileBytes, location)
	}
	path, err := filepath.EvalSymlinks(name)
	if err == nil {
		files, err = gamefs.Open(filepath.Dir(path), "")
	}
	if err != nil {
		return nil, diag.Errorf(diag.CodeFileNotFound, nil, "profile %q not found", name)
	}
	defer files.Close()
	return files.ReadFile(filepath.Base(path), limits.MaxFileBytes, nil)
}
