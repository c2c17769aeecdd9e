package asset

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// Output directories are excluded from the search, because rendered faces have the same names as source images.
const (
	defaultOutputDirectory = "out"
	outputManifest         = ".punchboard-files.json"
)

// IsURL reports whether name is a link. Builds never download one.
func IsURL(name string) bool { return strings.Contains(name, "://") }

// splitFragment splits "frames.svg#rare" before its "#". Any other "#", and one that an image extension follows, is part of the
// file's name.
func splitFragment(name string) (file, fragment string) {
	index := strings.LastIndexByte(name, '#')
	if index < 0 || slices.Contains(ImageExtensions, strings.ToLower(path.Ext(name))) || !slices.Contains([]string{".svg", ".svgz"}, strings.ToLower(path.Ext(name[:index]))) {
		return name, ""
	}
	return name[:index], name[index:]
}

// FindOptional is LoadImage for a file that may not exist yet: both results are nil if name is a URL or matches no file. If
// search is set, a name that is not a path from the game directory may match an image in any subdirectory.
func (l *Library) FindOptional(name string, search bool, location diag.Location) (*Image, *diag.Diagnostic) {
	if l.files == nil || IsURL(name) {
		return nil, nil
	}
	name, fragment := splitFragment(name)
	matches := l.matches.Get(searchKey{name, search}, func() []string { return l.ListMatches(name, search) })
	if len(matches) > 1 && location != nil {
		if sibling := path.Join(path.Dir(location.Position().File), gamefs.CleanPath(name)); !l.files.IsMissing(sibling) {
			matches = []string{sibling}
		}
	}
	switch len(matches) {
	case 0:
		return nil, nil
	case 1:
		return l.LoadImage(matches[0]+fragment, location)
	}
	return nil, diag.Errorf(diag.CodeFileAmbiguous, location, "image name %q is ambiguous: it matches %q and %q", name, matches[0], matches[1]).
		WithHint("include the directory in the name, or rename one of the files")
}

type searchKey struct {
	name   string
	search bool
}

// ListMatches returns the files that name may refer to. An invalid name is returned as is, so that loading it reports why.
func (l *Library) ListMatches(name string, search bool) []string {
	name, _ = splitFragment(name)
	name = gamefs.CleanPath(name)
	missing := l.files.IsMissing(name)
	_, exists := l.files.Stat(name)
	isAbsolute := path.IsAbs(name) || strings.Index(name, ":/") == 1
	if search && (missing || isAbsolute && !exists) {
		if matches := l.searchIndex(name); matches != nil {
			return matches
		}
	}
	// A spreadsheet copied out of a subdirectory still has paths such as "../img/fox.png".
	if childPath, isInParent := strings.CutPrefix(name, "../"); search && isInParent && !exists {
		if _, isCopied := l.files.Stat(childPath); isCopied {
			return []string{childPath}
		}
	}
	if missing {
		return nil
	}
	return []string{name}
}

// searchIndex returns the images whose paths share the longest suffix with name, which may omit its extension.
func (l *Library) searchIndex(name string) (matches []string) {
	if dir := path.Dir(name); dir != "." {
		if _, exists := l.files.Stat(dir); exists {
			return nil // "fronts/fox.png" must not resolve to "backs/fox.png"
		}
	}
	segments, maxSharedCount := strings.Split(gamefs.FoldCase(name), "/"), 0
	for _, file := range l.imageIndex()[foldStem(name)] {
		candidate := gamefs.FoldCase(file)
		if !HasImageExtension(name) {
			candidate = strings.TrimSuffix(candidate, path.Ext(candidate))
		}
		switch sharedCount := countSharedSuffix(segments, strings.Split(candidate, "/")); {
		case sharedCount > maxSharedCount:
			matches, maxSharedCount = []string{file}, sharedCount
		case sharedCount == maxSharedCount && sharedCount > 0:
			matches = append(matches, file)
		}
	}
	isSecondary := func(file string) bool { return slices.Contains(secondaryExtensions, strings.ToLower(path.Ext(file))) }
	if primary := slices.DeleteFunc(slices.Clone(matches), isSecondary); len(primary) > 0 {
		return primary
	}
	return matches
}

func countSharedSuffix(a, b []string) (count int) {
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

// HasImageExtension reports whether name ends in one of Endings, in any letter case.
func HasImageExtension(name string) bool {
	name, _ = splitFragment(name)
	return slices.Contains(ImageExtensions, strings.ToLower(path.Ext(name)))
}

// foldStem returns the case-folded base name without its image extensions.
func foldStem(name string) string {
	stem := gamefs.FoldCase(path.Base(name))
	for HasImageExtension(stem) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	return stem
}

// buildImageIndex maps foldStem to the paths of the game's images. It skips hidden and output directories.
func (l *Library) buildImageIndex() map[string][]string {
	index := map[string][]string{}
	queue := []string{"."}
	for i := 0; i < len(queue); i++ {
		dir := queue[i]
		for _, file := range l.files.ListFiles(dir) {
			if HasImageExtension(file) {
				index[foldStem(file)] = append(index[foldStem(file)], path.Join(dir, file))
			}
		}
		_, isOutput := l.files.Stat(path.Join(dir, outputManifest))
		for _, child := range l.files.ListDirectories(dir) {
			isRendered := isOutput && (dir != "." || child == "png" || child == "svg")
			if child = path.Join(dir, child); !isRendered && child != defaultOutputDirectory {
				queue = append(queue, child)
			}
		}
	}
	return index
}

// suggestFile returns a "did you mean" hint for a missing image, or "". It suggests an image with the same stem
// or a similar name, unless that image is already in use.
func (l *Library) suggestFile(name string) string {
	if l.files == nil || IsURL(name) {
		return ""
	}
	name = gamefs.CleanPath(name)
	isUsed := func(file string) bool { _, used := l.usedFiles.Load(gamefs.FoldCase(file)); return used }
	candidates := slices.DeleteFunc(slices.Clone(l.imageIndex()[foldStem(name)]), isUsed)
	if len(candidates) == 0 {
		dir := path.Dir(name)
		siblings := slices.DeleteFunc(l.files.ListFiles(dir), func(file string) bool { return !HasImageExtension(file) || isUsed(path.Join(dir, file)) })
		nearest := diag.FindNearestName(path.Base(name), siblings)
		if nearest == "" {
			return ""
		}
		candidates = []string{path.Join(dir, nearest)}
	}
	return "did you mean " + strconv.Quote(candidates[0]) + "?"
}
