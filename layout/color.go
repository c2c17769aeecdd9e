package layout

import (
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/asset/csscolor"
)

// shadePattern matches the modifier in "coral 40%" (opacity), "coral +30%" (lighter) and "coral -30%" (darker).
var shadePattern = cache.CompileRegexpLazily(`^(.*\S)\s+([+-]?)(\d{1,2}(?:\.\d+)?|100)%$`)

// ParseColor parses a name from [colors] or a CSS colour, followed by any shade modifiers.
func (e *Engine) ParseColor(text string, location diag.Location) (scene.Color, *diag.Diagnostic) {
	parsed := e.parsedColors.Get(text, func() *scene.Color {
		if c, diagnostic := e.resolveColor(strings.TrimSpace(text), nil, nil); diagnostic == nil {
			return &c
		}
		return nil
	})
	if parsed == nil { // the diagnostic depends on location
		return e.resolveColor(strings.TrimSpace(text), location, nil)
	}
	return *parsed, nil
}

func (e *Engine) resolveColor(text string, location diag.Location, referenceChain []string) (scene.Color, *diag.Diagnostic) {
	if strings.HasSuffix(text, "%") {
		if parts := shadePattern().FindStringSubmatch(text); parts != nil && len(text) < 200 {
			c, diagnostic := e.resolveColor(parts[1], location, referenceChain)
			percent, _ := strconv.ParseFloat(parts[3], 64)
			return applyShade(c, parts[2], percent/100), diagnostic
		}
	}
	name := strings.ToLower(text)
	definition := e.colors[name]
	if definition != nil && !slices.Contains(referenceChain, name) { // a self-reference such as red = "red -20%" resolves to the CSS colour
		return e.resolveColor(strings.TrimSpace(definition.Text()), definition, append(referenceChain, name))
	}
	if c, ok := csscolor.Parse(text); ok || name == "none" {
		return c, nil
	}
	if definition != nil {
		firstName := slices.Min(referenceChain[slices.Index(referenceChain, name):]) // report the same name from every entry point of the cycle
		return scene.Color{}, diag.Errorf(diag.CodeCircularReference, e.colors[firstName], "the colour %q has a circular definition", firstName)
	}
	knownNames := slices.Concat(e.Game.ColorTree().Keys(), csscolor.Names())
	hint := `write it as "#ff7a59", or name it under [colors]`
	if _, ok := csscolor.Parse("#" + text); ok {
		return scene.Color{}, diag.Errorf(diag.CodeUnknownName, location, "unknown colour %q", text).WithHint("put a # before it")
	}
	return scene.Color{}, diag.Errorf(diag.CodeUnknownName, location, "unknown colour %q", text).WithHint(hint).WithHint(diag.SuggestName(text, knownNames))
}

func applyShade(c scene.Color, sign string, fraction float64) scene.Color {
	switch sign {
	case "+":
		return c.MixWith(scene.Color{R: 255, G: 255, B: 255, A: c.A}, fraction)
	case "-":
		return c.MixWith(scene.Color{A: c.A}, fraction)
	}
	return c.MultiplyAlpha(fraction)
}
