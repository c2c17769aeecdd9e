// Package fonts finds fonts by family and style, among those built in and those in a game's fonts/.
// A font is parsed only when text is set in it. go-text shapes text and parses tables, but glyf.go reads TrueType outlines
// one at a time: go-text parses all of them on opening, at about 1 ms and 0.5 MB for a face of Source Sans (BenchmarkParseAllOutlines).
package fonts

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// A Library holds the fonts that one game can use. It is safe for concurrent use.
type Library struct {
	// FileCache may be set before the first use.
	FileCache *FileCache

	diagnostics      *diag.List
	builtin          []*Family
	getGameFonts     func() *fontIndex
	hasReadGameFonts atomic.Bool

	singleFontFamilies cache.Map[*fontSource, *Family]
}

// NewLibrary returns the built-in fonts and, unless files is nil, the game fonts. Font file errors are added to diagnostics.
func NewLibrary(files *gamefs.FS, diagnostics *diag.List) *Library {
	l := &Library{diagnostics: diagnostics}
	for _, b := range builtins {
		l.builtin = append(l.builtin, b.newFamily(l))
	}
	l.getGameFonts = sync.OnceValue(func() *fontIndex {
		defer l.hasReadGameFonts.Store(true)
		return newIndex(l, files)
	})
	return l
}

// HasReadGameFonts reports whether anything has needed the game's font files yet.
func (l *Library) HasReadGameFonts() bool { return l.hasReadGameFonts.Load() }

// Default returns the family for text that specifies no font.
func (l *Library) Default() *Family { return l.builtin[0] }

// FindFamily looks up name, ignoring case, spaces and hyphens. Game fonts take precedence over built-in fonts.
func (l *Library) FindFamily(name string, location diag.Location) (*Family, *diag.Diagnostic) {
	key := normalizeName(name)
	if family := l.getGameFonts().byKey[key]; family != nil {
		family.preloadOnce.Do(family.preloadFonts)
		return family, nil
	}
	if family := l.findBuiltin(key); family != nil {
		return family, nil
	}
	hint := diag.SuggestName(name, l.Names())
	if hint == "" {
		hint = "put its file in the game's fonts/ directory, as `punchboard fonts add` does for an installed font, or use one of: " + strings.Join(l.Names(), ", ")
	}
	return nil, diag.Errorf(diag.CodeFontNotFound, location, "font %q not found", name).WithHint(hint)
}

func (l *Library) findBuiltin(key string) *Family {
	for _, family := range l.builtin {
		if normalizeName(family.name) == key {
			return family
		}
	}
	return nil
}

// Names lists the families, sorted.
func (l *Library) Names() []string {
	var names []string
	for _, family := range slices.Concat(l.builtin, l.getGameFonts().families, l.getGameFonts().variants) {
		names = append(names, family.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Digest hashes all game font files.
func (l *Library) Digest() [32]byte {
	var hashInput []byte
	for _, family := range l.getGameFonts().families {
		digest := family.Digest()
		hashInput = append(hashInput, digest[:]...)
	}
	return sha256.Sum256(hashInput)
}

// ComputeChecksum is a quick form of Digest, for keys that need not last. It hashes only the files' table directories, which hold each
// table's length and checksum.
func (l *Library) ComputeChecksum() [32]byte {
	var hashInput []byte
	for _, family := range l.getGameFonts().families {
		for _, s := range family.members {
			if s.isGameFont {
				for _, t := range s.tables().tables {
					hashInput = append(hashInput, t.entry...)
				}
			}
		}
	}
	return sha256.Sum256(hashInput)
}

// Credits returns attributions for the used built-in families and the used game fonts that declare a designer.
func (l *Library) Credits() []Credit {
	const licence = "SIL Open Font License 1.1"
	var credits []Credit
	for i, family := range l.builtin {
		if slices.ContainsFunc(family.members, func(s *fontSource) bool { return s.isUsed.Load() }) {
			credits = append(credits, Credit{family.name, builtins[i].author, licence})
		}
	}
	for _, family := range l.getGameFonts().families {
		if i := slices.IndexFunc(family.members, func(s *fontSource) bool { return s.designer != "" && s.isUsed.Load() }); i >= 0 {
			credits = append(credits, Credit{family.name, family.members[i].designer, licence})
		}
	}
	return credits
}

func (l *Library) iterateFallbacks(yield func(*Family) bool) {
	if !yield(l.Default()) {
		return
	}
	for _, family := range l.getGameFonts().families {
		if !yield(family) {
			return
		}
	}
	for _, family := range l.builtin {
		if family.isSymbolFont && !yield(family) {
			return
		}
	}
}

// getSingleFontFamily returns a family containing only s, whose other styles are synthesized.
func (l *Library) getSingleFontFamily(s *fontSource) *Family {
	return l.singleFontFamilies.Get(s, func() *Family { return &Family{library: l, members: []*fontSource{s}, regularStyle: defaultStyle} })
}

func normalizeName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
