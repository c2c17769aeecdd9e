package fonts

import (
	"cmp"
	"context"
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/parallel"
)

// Entries of a font's name table.
const (
	legacyFamilyID tables.NameID = 1 // as font menus show it, with at most four styles: "Lato Light"
	legacyStyleID  tables.NameID = 2
	fullNameID     tables.NameID = 4
	postScriptID   tables.NameID = 6
	designerID     tables.NameID = 9
	licenceID      tables.NameID = 13
	familyID       tables.NameID = 16 // all weights and widths: "Lato"
)

var extensions = []string{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}

func hasFontExtension(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// A fontIndex maps family, instance, full, PostScript and file names to game fonts.
type fontIndex struct {
	library  *Library
	byKey    map[string]*Family
	families []*Family // whole families, in the order of their files
	variants []*Family // their weights and widths
}

// A fontEntry is a game font and its name records.
type fontEntry struct {
	*fontSource
	names                tables.Name
	family, legacyFamily string
	namedInstances       []tables.InstanceRecord // a variable font's named instances
}

func newIndex(l *Library, files *gamefs.FS) *fontIndex {
	x := &fontIndex{library: l, byKey: map[string]*Family{}}
	if files == nil {
		return x
	}
	paths := findFontFiles(files, "fonts", maxDirectoryDepth)
	entriesByFile := make([][]fontEntry, len(paths))
	_ = parallel.RunJobs(context.Background(), len(paths), func() func(int) error { // no job fails
		return func(i int) error {
			entriesByFile[i] = readEntries(files, paths[i], l.FileCache, l.diagnostics)
			return nil
		}
	})
	entries := slices.Concat(entriesByFile...)
	familyEntries := map[string][]fontEntry{}
	for _, e := range entries {
		familyEntries[normalizeName(e.family)] = append(familyEntries[normalizeName(e.family)], e)
	}
	for _, e := range entries {
		x.families = append(x.families, x.addFamily(e.family, e.family, familyEntries[normalizeName(e.family)], defaultStyle, nil)...)
	}
	for _, e := range entries {
		x.addVariants(e, familyEntries[normalizeName(e.family)])
	}
	return x
}

// maxDirectoryDepth covers extracted archives such as fonts/Lato/static/condensed/.
const maxDirectoryDepth = 3

func findFontFiles(files *gamefs.FS, dir string, depth int) (paths []string) {
	for _, name := range files.ListFiles(dir) {
		if hasFontExtension(name) {
			paths = append(paths, dir+"/"+name)
		}
	}
	if depth > 0 {
		for _, name := range files.ListDirectories(dir) {
			paths = append(paths, findFontFiles(files, dir+"/"+name, depth-1)...)
		}
	}
	return paths
}

func (x *fontIndex) addVariants(e fontEntry, familyEntries []fontEntry) {
	baseStyle := fontStyle{weight: e.style.weight, stretch: e.style.stretch}
	if strings.Contains(e.names.Name(legacyStyleID), "Bold") {
		baseStyle.weight = defaultStyle.weight
	}
	x.variants = append(x.variants, x.addFamily(e.legacyFamily, e.legacyFamily, familyEntries, baseStyle, nil)...)
	for _, namedInstance := range e.namedInstances {
		requested, preset := e.style, []font.Variation(nil)
		for i, axis := range e.axes {
			requested = requested.withAxis(axis.Tag, namedInstance.Coordinates[i])
			preset = append(preset, font.Variation{Tag: axis.Tag, Value: namedInstance.Coordinates[i]})
		}
		name := e.family + " " + e.names.Name(tables.NameID(namedInstance.SubfamilyNameID))
		x.variants = append(x.variants, x.addFamily(name, e.legacyFamily, familyEntries, requested, preset)...)
	}
	file := path.Base(e.file)
	for _, name := range []string{e.names.Name(fullNameID), e.names.Name(postScriptID), getFileStem(file), file, e.file} {
		x.addFamily(name, e.legacyFamily, familyEntries, e.style, nil)
	}
}

// addFamily registers and returns a family unless name is already registered. Fonts of legacyFamily win ties in style matching.
func (x *fontIndex) addFamily(name, legacyFamily string, familyEntries []fontEntry, requested fontStyle, preset []font.Variation) []*Family {
	key := normalizeName(name)
	if key == "" || x.byKey[key] != nil {
		return nil
	}
	var first, rest []*fontSource
	for _, e := range familyEntries {
		if e.legacyFamily == legacyFamily {
			first = append(first, e.fontSource)
		} else {
			rest = append(rest, e.fontSource)
		}
	}
	// A game font that adds a weight to a built-in family must not shadow its other weights.
	if builtin := x.library.findBuiltin(normalizeName(familyEntries[0].family)); builtin != nil {
		rest = append(rest, builtin.members...)
	}
	x.byKey[key] = &Family{library: x.library, name: name, members: append(first, rest...), regularStyle: requested, preset: preset}
	return []*Family{x.byKey[key]}
}

func getFileStem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func readEntries(files *gamefs.FS, file string, fileCache *FileCache, diagnostics *diag.List) (entries []fontEntry) {
	data, diagnostic := files.ReadFile(file, limits.MaxFileBytes, diag.NewFileLocation(file))
	if diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	runGuarded(file, diagnostics, func() error {
		fonts, err := fileCache.parseFile(data)
		for _, f := range fonts {
			e, err := readFontEntry(f, file, diagnostics)
			if err != nil {
				return err
			}
			entries = append(entries, e)
		}
		return err
	})
	return entries
}

var printableNamePattern = cache.CompileRegexpLazily(`^[ -~\x{A1}-\x{17F}]{1,120}$`)

// readFontEntry parses only the head, name, OS/2 and fvar tables.
func readFontEntry(f *sfnt, file string, diagnostics *diag.List) (fontEntry, error) {
	loader, err := f.newLoader("head", "name", "OS/2")
	if err != nil {
		return fontEntry{}, err
	}
	description, _ := font.Describe(loader, nil)
	aspect := description.Aspect
	e := fontEntry{fontSource: &fontSource{file: file, isGameFont: true, style: fontStyle{aspect.Weight, aspect.Stretch, aspect.Style == font.StyleItalic}}}
	e.initLoaders(diagnostics, func() (*sfnt, error) { return f, nil })
	if fvar := f.getTable("fvar"); len(fvar) > 0 {
		// tables.ParseFvar takes the wrong field for the size of an instance.
		field := func(offset int) int { return int(binary.BigEndian.Uint16(fvar[offset:])) }
		records, _, err := tables.ParseFvarRecords(fvar[field(4):], field(8), field(12), field(14))
		if err != nil {
			return fontEntry{}, err
		}
		e.axes, e.namedInstances = records.Axis, records.Instances
	}
	e.names, _, _ = tables.ParseName(f.getTable("name")) // on error, the file name is used
	e.legacyFamily = cmp.Or(e.names.Name(legacyFamilyID), getFileStem(file))
	e.family = cmp.Or(e.names.Name(familyID), e.legacyFamily)
	// Credit only OFL fonts with short Latin names: other licence texts vary, and other names may not be printable.
	if designer := e.names.Name(designerID); designer != "" && strings.Contains(e.names.Name(licenceID), "Open Font License, Version 1.1") && printableNamePattern().MatchString(designer+e.family) {
		e.designer = designer
	}
	// Some bold fonts declare their weight only in the style name.
	if strings.Contains(e.names.Name(legacyStyleID), "Bold") && e.style.weight == font.WeightNormal {
		e.style.weight = font.WeightBold
	}
	return e, nil
}
