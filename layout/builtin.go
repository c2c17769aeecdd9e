package layout

import (
	_ "embed"
	"sync"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// Built-in templates use the same TOML syntax as user templates. Their diagnostics are located at the item.
const (
	builtInFile   = "(built-in design)"
	builtInPrefix = "built-in "
)

//go:embed builtin.toml
var builtInText string

var loadBuiltInTemplates = sync.OnceValue(func() *tomltree.Node {
	templates, diagnostic := tomltree.Parse(&diag.Source{Name: builtInFile, Text: builtInText})
	if diagnostic != nil {
		panic(diagnostic)
	}
	return templates
})

// getDefaultFrontName returns the name of the built-in front template for d.
func getDefaultFrontName(d *compiledComponent) string {
	if shape := d.PieceTree().Get("shape").Text(); d.kind == scene.Card && d.PieceTree().Get("outline") == nil && (shape == "" || shape == "rect" || shape == "square") {
		return "card"
	}
	return "token"
}
