package scaffold

import (
	"os"
	"path/filepath"
	"slices"

	"punchboard/components"
	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A SheetGame is a new game with a component for each selected tab of a spreadsheet.
type SheetGame struct {
	Files       Files
	Tabs        []string // empty unless the workbook has several
	OmittedTabs []OmittedTab
}

// NewFromSheet returns a game for dir, with copies of sheet and of the images that its cells name, unless they are
// already in dir. Without requestedTabs it selects the tabs that hold items. If it adds an error to diagnostics, the game is empty.
func NewFromSheet(dir, sheet string, requestedTabs []string, diagnostics *diag.List) (SheetGame, error) {
	source, err := importSheet(dir, sheet, requestedTabs, diagnostics)
	if err != nil || diagnostics.HasErrors() {
		return SheetGame{}, err
	}
	source.game.Files[components.MainFile] = formatGameFile(dir, source.file, source.tabs)
	return source.game, nil
}

// An importedSheet is a game that has no game.toml yet, and the spreadsheet that it is made from.
type importedSheet struct {
	game    SheetGame
	file    string
	content []byte
	tabs    []*parsedTab
}

func importSheet(dir, sheet string, requestedTabs []string, diagnostics *diag.List) (importedSheet, error) {
	sheetDir, file := filepath.Dir(sheet), filepath.Base(sheet)
	content, err := readSheet(sheetDir, file)
	if err != nil {
		return importedSheet{}, err
	}
	game, names := SheetGame{Files: Files{}}, spreadsheet.ListTabs(content, file)
	var tabs []*parsedTab
	switch {
	case requestedTabs != nil:
		if tabs, game.OmittedTabs, err = parseRequestedTabs(content, file, names, requestedTabs); err != nil {
			return importedSheet{}, err
		}
	case len(names) > 1:
		for _, name := range names {
			tabs = append(tabs, parseTab(content, file, name))
		}
		tabs, game.OmittedTabs = selectItemTabs(tabs)
	default:
		tabs = append(tabs, parseTab(content, file, ""))
	}
	for _, tab := range tabs {
		if diagnostics.AddDiagnostics(tab.diagnostics.All()...); tab.name != "" {
			game.Tabs = append(game.Tabs, tab.name)
		}
	}
	if diagnostics.HasErrors() {
		return importedSheet{}, nil
	}

	collector := imageCollector{openImageRoots(sheetDir), dir, game.Files, map[string]bool{}, diagnostics}
	for _, tab := range tabs {
		collector.collectTab(tab)
	}
	for _, root := range collector.roots {
		_ = root.files.Close() // read-only, so the error is irrelevant
	}
	if !isSameDirectory(sheetDir, dir) {
		game.Files[file] = content
	}
	return importedSheet{game, file, content, tabs}, nil
}

func readSheet(dir, file string) ([]byte, error) {
	files, err := gamefs.Open(dir, "")
	if err != nil {
		return nil, err
	}
	defer files.Close()
	limit, diagnostic := spreadsheet.GetSizeLimit(file, nil)
	if diagnostic != nil {
		return nil, diagnostic
	}
	content, diagnostic := files.ReadFile(file, limit, nil)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return content, nil
}

// parseRequestedTabs reads the tabs of --sheet. The others of names, which are the workbook's visible tabs, are omitted.
func parseRequestedTabs(content []byte, file string, names, requestedTabs []string) (tabs []*parsedTab, omitted []OmittedTab, err error) {
	if names == nil {
		return nil, nil, diag.Errorf(diag.CodeIneffectiveKey, nil, "--sheet selects a workbook's tab, and %s has no tabs", file)
	}
	var selected []string
	for _, name := range requestedTabs {
		if index := slices.IndexFunc(names, func(other string) bool { return gamefs.FoldCase(other) == gamefs.FoldCase(name) }); index >= 0 {
			name = names[index]
		}
		if !slices.Contains(selected, name) {
			selected, tabs = append(selected, name), append(tabs, parseTab(content, file, name))
		}
	}
	for _, name := range names {
		if !slices.Contains(selected, name) {
			omitted = append(omitted, OmittedTab{name, "--sheet does not name it"})
		}
	}
	return tabs, omitted, nil
}

func isSameDirectory(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
