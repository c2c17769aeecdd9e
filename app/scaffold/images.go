package scaffold

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/icons"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/layout/asset"
	"punchboard/layout/autodesign"
)

// imageDirectoryNames are the siblings of a sheet's directory that are searched. Others may hold unrelated files.
var imageDirectoryNames = strings.Fields("art arts artwork artworks assets graphics gfx icons illustrations image images img imgs media photos pics pictures resources")

// An imageRoot is a directory that is searched for images. Copies keep their paths within it, under prefix.
type imageRoot struct {
	dir, prefix string
	isParent    bool
	files       *gamefs.FS
	library     *asset.Library
}

// listMatches returns the files of r that name may refer to. In the sheet's parent directory, only a full path matches.
func (r imageRoot) listMatches(name string) []string {
	inParent, isInParent := strings.CutPrefix(gamefs.CleanPath(name), "../")
	switch {
	case r.isParent && asset.HasImageExtension(name):
		return []string{inParent}
	case r.isParent || isInParent:
		return nil
	}
	return r.library.ListMatches(name, true)
}

// An imageCollector adds the images and icons that cells name to a new game's files.
type imageCollector struct {
	roots       []imageRoot
	gameDir     string
	files       Files
	isVisited   map[string]bool
	diagnostics *diag.List
}

// openImageRoots opens sheetDir, its parent, and its siblings that are named like image directories.
func openImageRoots(sheetDir string) (roots []imageRoot) {
	addRoot := func(dir, prefix string, isParent bool) {
		if files, err := gamefs.Open(dir, ""); err == nil { // the build reports the images of an unreadable directory
			roots = append(roots, imageRoot{dir, prefix, isParent, files, asset.NewLibrary(files, nil, &diag.List{})})
		}
	}
	parent := filepath.Join(sheetDir, "..")
	addRoot(sheetDir, "", false)
	addRoot(parent, "", true)
	siblings, _ := os.ReadDir(parent)
	for _, sibling := range siblings {
		name, dir := gamefs.FoldCase(sibling.Name()), filepath.Join(parent, sibling.Name())
		if sibling.IsDir() && slices.Contains(imageDirectoryNames, name) && !isSameDirectory(dir, sheetDir) {
			addRoot(dir, sibling.Name(), false)
		}
	}
	return roots
}

func (c *imageCollector) collectTab(tab *parsedTab) {
	for column, header := range tab.rows.Headers {
		name := components.FieldName(header)
		for row, cells := range tab.rows.Rows {
			text, location := cells[column].Text, tab.rows.GetCellLocation(row, column)
			switch {
			case text == "" || asset.IsURL(text):
			case asset.HasImageExtension(text) || autodesign.IsImageColumn(name):
				c.collectImage(text, location)
			case name == "icon" || name == "symbol":
				c.collectIcon(text, location)
			default:
				for _, span := range markup.AppendSpans(nil, text, location, markup.Span{}) {
					c.collectIcon(span.Icon, location)
				}
			}
		}
	}
}

func (c *imageCollector) collectImage(name string, location diag.Location) {
	if source, destination, content := c.findImage(name, location); content != nil && !isInside(c.gameDir, source) {
		c.files[destination] = content
	}
}

// collectIcon copies the SVG or PNG file called name to icons/, where it also replaces a built-in icon of that name.
func (c *imageCollector) collectIcon(name string, location diag.Location) {
	if name == "" || strings.ContainsAny(name, `/\`) {
		return
	}
	_, isBuiltIn := icons.Find(strings.ToLower(name))
	for _, extension := range []string{".svg", ".png"} {
		source, _, content := c.findImage(name+extension, location)
		if content == nil || isBuiltIn && !strings.EqualFold(filepath.Base(filepath.Dir(source)), "icons") {
			continue
		}
		destination := "icons/" + filepath.Base(source)
		if _, err := os.Lstat(filepath.Join(c.gameDir, destination)); err != nil {
			c.files[destination] = content
		}
		return
	}
}

// findImage returns the path on disk, the path in the game and the content of the nearest match for name.
// The content is nil if there is none, or if name was looked up before.
func (c *imageCollector) findImage(name string, location diag.Location) (source, destination string, content []byte) {
	if c.isVisited[name] {
		return "", "", nil
	}
	c.isVisited[name] = true
	for _, root := range c.roots {
		for _, match := range root.listMatches(name) {
			candidate, diagnostic := root.files.ReadFile(match, limits.MaxFileBytes, nil)
			match = root.files.GetCanonicalName(match)
			switch {
			case diagnostic != nil: // the build reports it
			case content == nil:
				source, destination, content = filepath.Join(root.dir, match), path.Join(root.prefix, match), candidate
			case !bytes.Equal(candidate, content):
				c.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeFileAmbiguous, location, "image name %q matches several files, and the game uses %q", name, destination).
					WithHint("another match is " + path.Join(root.prefix, match) + "; to use it, copy it over the first"))
				return source, destination, content
			}
		}
		if content != nil {
			break
		}
	}
	return source, destination, content
}

// isInside reports whether file is in dir or one of its subdirectories.
func isInside(dir, file string) bool {
	dir, _ = filepath.Abs(dir)
	file, _ = filepath.Abs(file)
	relative, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(relative)
}
