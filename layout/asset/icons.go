package asset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"punchboard/components/markup"
	"punchboard/icons"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// LoadIcon loads icons/NAME with any image extension, falling back to a built-in icon.
func (l *Library) LoadIcon(name string, location diag.Location) (*Image, *diag.Diagnostic) {
	return l.icons.getOrLoad(name, location, func() (*Image, *diag.Diagnostic) {
		if key := normalizeIconName(name); key != name {
			return l.LoadIcon(key, nil)
		}
		if file, ok := l.customIcons()[name]; ok {
			return l.LoadImage(file, nil)
		}
		if icon, ok := icons.Find(name); ok {
			return l.newBuiltInIcon(icon), nil
		}
		return nil, diag.Errorf(diag.CodeIconNotFound, nil, "icon %q not found", name).WithHint(l.buildIconHint(name))
	})
}

// HasCustomIcon reports whether the game's icons directory has a file of exactly that name, in any letter case.
func (l *Library) HasCustomIcon(name string) bool {
	return l.customIcons()[strings.ToLower(name)] != ""
}

// SplitCustomIcons splits spans at custom icons whose names contain spaces or punctuation, such as :My Dome:.
func (l *Library) SplitCustomIcons(spans []markup.Span) []markup.Span {
	if len(l.customIcons()) == 0 {
		return spans
	}
	return markup.SplitNamedIcons(spans, l.HasCustomIcon)
}

// HasSimilarIcon reports whether name is a likely typo of an icon's name.
func (l *Library) HasSimilarIcon(name string) bool {
	return l.hasSimilarIcon.Get(name, func() bool { return diag.FindNearestName(name, l.listIconNames()) != "" })
}

func (l *Library) listIconNames() []string {
	return slices.AppendSeq(icons.ListNames(), maps.Keys(l.customIcons()))
}

func normalizeIconName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func (l *Library) newBuiltInIcon(icon *icons.Icon) *Image {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.authors = append(l.authors, icon.Authors()...)
	return &Image{
		Size:      scene.Size{W: icons.GridSize, H: icons.GridSize},
		symbol:    scene.NewSymbol(&scene.Shape{Path: icon.Path, Fill: scene.Paint{IsCurrentColor: true}}),
		isBuiltIn: true,
		digest:    sha256.Sum256([]byte("icon " + icon.Name)),
	}
}

func (l *Library) listCustomIcons() map[string]string {
	customIcons := map[string]string{}
	if l.files == nil {
		return customIcons
	}
	files := l.files.ListFiles(iconDirectory)
	for _, extension := range slices.Backward(ImageExtensions) {
		for _, file := range files {
			if name, ok := strings.CutSuffix(normalizeIconName(file), extension); ok {
				customIcons[name] = path.Join(iconDirectory, file)
			}
		}
	}
	return customIcons
}

func (l *Library) buildIconHint(name string) string {
	knownNames := l.listIconNames()
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if stem != name && slices.Contains(knownNames, stem) {
		return fmt.Sprintf("write the icon name without directory or extension: %q", stem)
	}
	customPath := fmt.Sprintf("%s/%s.svg", iconDirectory, stem)
	if hint := diag.SuggestName(name, knownNames); hint != "" {
		return hint + " One of your own goes in " + customPath
	}
	if similar := icons.Search(name); len(similar) > 0 {
		return fmt.Sprintf("did you mean %q? `punchboard icons %s` lists more", similar[0], name)
	}
	return "find one with `punchboard icons WORD`, or add your own as " + customPath
}

// Authors returns the sorted authors of the built-in icons that were loaded.
func (l *Library) Authors() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(l.authors)))
}
