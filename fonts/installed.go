package fonts

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

// An InstalledFamily is a system font family. Builds never render with one.
type InstalledFamily struct {
	Name  string
	Files []string // sorted paths

	coverage []fontscan.RuneSet // one for each font
}

// InstalledFamilies is sorted by name.
type InstalledFamilies []*InstalledFamily

// ListInstalled returns the installed families that have outlines. It scans once in a process.
func ListInstalled() (InstalledFamilies, error) { return scanInstalled() }

var scanInstalled = sync.OnceValues(func() (InstalledFamilies, error) {
	footprints, err := fontscan.SystemFonts(log.New(io.Discard, "", 0), "")
	if err != nil {
		return nil, fmt.Errorf("cannot list the installed fonts: %w", err)
	}
	return groupByFamily(footprints), nil
})

func groupByFamily(footprints []fontscan.Footprint) InstalledFamilies {
	byKey := map[string]*InstalledFamily{}
	for _, footprint := range footprints {
		name := readFamilyName(footprint.Location)
		if name == "" || name[0] == '.' { // macOS prefixes private font names with a dot
			continue
		}
		family := cmp.Or(byKey[normalizeName(name)], &InstalledFamily{Name: name})
		family.Files, family.coverage = append(family.Files, footprint.Location.File), append(family.coverage, footprint.Runes)
		byKey[normalizeName(name)] = family
	}
	var families InstalledFamilies
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		family := byKey[key]
		family.Files = slices.Compact(slices.Sorted(slices.Values(family.Files)))
		families = append(families, family)
	}
	return families
}

// readFamilyName returns the name by which a game knows the font at location, or "" if a game could not print with it.
func readFamilyName(location fontscan.Location) string {
	if !hasFontExtension(location.File) {
		return ""
	}
	file, err := os.Open(location.File)
	if err != nil {
		return ""
	}
	defer file.Close()
	loaders, err := ot.NewLoaders(file)
	if err != nil || int(location.Index) >= len(loaders) {
		return ""
	}
	loader := loaders[location.Index]
	hasTable := func(tag string) bool { return loader.HasTable(ot.MustNewTag(tag)) }
	if !slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, hasTable) || slices.ContainsFunc([]string{"CBDT", "sbix"}, hasTable) {
		return ""
	}
	data, _ := loader.RawTable(ot.MustNewTag("name")) // on error, the file name is used
	names, _, _ := tables.ParseName(data)
	return cmp.Or(names.Name(familyID), names.Name(legacyFamilyID), getFileStem(location.File))
}

// SearchByName returns the families whose names contain word, whatever its letter case, spaces and hyphens.
func (families InstalledFamilies) SearchByName(word string) InstalledFamilies {
	return slices.DeleteFunc(slices.Clone(families), func(f *InstalledFamily) bool { return !strings.Contains(normalizeName(f.Name), normalizeName(word)) })
}

// FindByName returns the family with that name, or nil.
func (families InstalledFamilies) FindByName(name string) *InstalledFamily {
	if i := slices.IndexFunc(families, func(f *InstalledFamily) bool { return normalizeName(f.Name) == normalizeName(name) }); i >= 0 {
		return families[i]
	}
	return nil
}

// FindCovering returns a family that has r, or nil. A sans-serif of normal spacing wins, as it suits the default font.
// Of a CJK font's regional versions, the one for r's script wins.
func (families InstalledFamilies) FindCovering(r rune) *InstalledFamily {
	var region string
	switch {
	case unicode.In(r, unicode.Hiragana, unicode.Katakana):
		region = " JP"
	case unicode.Is(unicode.Hangul, r):
		region = " KR"
	case unicode.Is(unicode.Han, r):
		region = " SC"
	}
	var first, sans, regional *InstalledFamily
	for _, family := range families {
		if !slices.ContainsFunc(family.coverage, func(runes fontscan.RuneSet) bool { return runes.Contains(r) }) {
			continue
		}
		if first = cmp.Or(first, family); strings.Contains(family.Name, "Sans") && !strings.Contains(family.Name, "Mono") {
			if sans = cmp.Or(sans, family); region != "" && strings.HasSuffix(family.Name, region) {
				regional = cmp.Or(regional, family)
			}
		}
	}
	return cmp.Or(regional, sans, first)
}

// Names lists the families' names.
func (families InstalledFamilies) Names() []string {
	names := make([]string, len(families))
	for i, family := range families {
		names[i] = family.Name
	}
	return names
}
