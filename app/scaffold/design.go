package scaffold

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"punchboard/components"
	"punchboard/internal/diag"
)

// DesignFile is the name of a game's copy of its design.
const DesignFile = "design.toml"

const sampleSheetFile = "items.csv"

//go:embed designs
var designFS embed.FS

// A Design is an entry of the gallery. Kind is a component's kind, such as "card" or "tile".
type Design struct{ Name, Title, Summary, Kind string }

// A designEntry is a Design with the parameters that bind it to a sheet.
type designEntry struct {
	Design
	Component       string   // TOML lines of each component
	Palette         []string // the colors of types, in order of first appearance
	MaxTitle        int      `toml:"max_title"`         // in runes
	MaxFigures      int      `toml:"max_figures"`       // on one piece
	MaxFigureLength int      `toml:"max_figure_length"` // in runes, where it is not maxFigureLength
	MaxLetters      int      `toml:"max_letters"`       // of the running text on one piece, as countLetters measures it
	RowsPerPiece    int      `toml:"rows_per_piece"`    // if positive, the template `line` draws each row, and a piece lists this many
}

var loadCatalog = sync.OnceValue(func() []designEntry {
	var catalog struct{ Designs []designEntry }
	_, _ = toml.DecodeFS(designFS, "designs/catalog.toml", &catalog) // embedded, and covered by the tests
	return catalog.Designs
})

// ListDesigns returns the gallery, in display order.
func ListDesigns() (designs []Design) {
	for _, entry := range loadCatalog() {
		designs = append(designs, entry.Design)
	}
	return designs
}

// ListDesignNames returns the gallery's names, sorted. Every command calls it at startup, so it doesn't parse the catalog.
func ListDesignNames() (names []string) {
	entries, _ := designFS.ReadDir("designs") // embedded, and covered by the tests
	for _, entry := range entries {
		if name, isSheet := strings.CutSuffix(entry.Name(), ".csv"); isSheet {
			names = append(names, name)
		}
	}
	return names
}

func findDesign(name string) (designEntry, error) {
	var names []string
	var listing strings.Builder
	for _, entry := range loadCatalog() {
		if strings.EqualFold(entry.Name, name) {
			return entry, nil
		}
		names = append(names, entry.Name)
		fmt.Fprintf(&listing, "\n  %-14s %s. %s", entry.Name, entry.Title, entry.Summary)
	}
	if nearest := diag.FindNearestName(name, names); nearest != "" {
		return designEntry{}, fmt.Errorf("design %q not found; did you mean %s? The designs are:%s", name, nearest, &listing)
	}
	return designEntry{}, fmt.Errorf("design %q not found. The designs are:%s", name, &listing)
}

func (d designEntry) readFile(extension string) []byte {
	content, _ := designFS.ReadFile("designs/" + d.Name + extension) // embedded, and covered by the tests
	return content
}

// getRowTemplate returns the name of the template that draws one row of the sheet.
func (d designEntry) getRowTemplate() string {
	if d.RowsPerPiece > 0 {
		return "line"
	}
	return "front"
}

// listRoles returns the names that the row template declares in its `with`.
func (d designEntry) listRoles() map[string]bool {
	var file struct {
		Templates map[string]struct{ With map[string]toml.Primitive }
	}
	_, _ = toml.Decode(string(d.readFile(".toml")), &file) // embedded, and covered by the tests
	hasRole := map[string]bool{}
	for role := range file.Templates[d.getRowTemplate()].With {
		hasRole[role] = true
	}
	return hasRole
}

// NewFromDesign is NewFromSheet with a copy of the design called name, bound to the sheet's columns. If sheet is "", the game
// gets the design's sample sheet. Columns that the design does not print are a warning in diagnostics.
func NewFromDesign(dir, name, sheet string, requestedTabs []string, diagnostics *diag.List) (SheetGame, error) {
	design, err := findDesign(name)
	if err != nil {
		return SheetGame{}, err
	}
	source := importedSheet{file: sampleSheetFile, content: design.readFile(".csv")}
	if sheet == "" {
		source.tabs, source.game.Files = []*parsedTab{parseTab(source.content, source.file, "")}, Files{source.file: source.content}
	} else if source, err = importSheet(dir, sheet, requestedTabs, diagnostics); err != nil || diagnostics.HasErrors() {
		return SheetGame{}, err
	}
	gameFile := formatDesignGameFile(dir, design, source, diagnostics)
	if diagnostics.HasErrors() {
		return SheetGame{}, nil
	}
	source.game.Files[components.MainFile], source.game.Files[DesignFile] = gameFile, design.readFile(".toml")
	return source.game, nil
}
