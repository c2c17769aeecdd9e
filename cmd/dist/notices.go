package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `Punchboard is under the MIT licence. It includes the work below, each under its own terms.

Two modules come in through github.com/tdewolff/canvas, of which Punchboard uses only the geometry:
- github.com/benoitkugler/textprocessing/fribidi is under the LGPL 2.1. Punchboard's source is public, and
  "go build ./cmd/punchboard" links it again with any version of that module.
- github.com/srwiley/scanx has no licence file. Its source offers the FreeType License or the GPL 2 or later;
  Punchboard takes the FreeType License. Portions are copyright The Freetype-Go Authors.
`

// modulesWithoutLicenceFile lists the modules whose terms are stated in preface.
var modulesWithoutLicenceFile = []string{"github.com/srwiley/scanx"}

var licenceNamePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// collectNotices concatenates the licences of all embedded assets and of the packages linked on any target system.
func collectNotices() ([]byte, error) {
	text := bytes.NewBufferString(preface)
	fonts, _ := filepath.Glob("fonts/files/*/LICENSE")
	root, err := runGoTool("", "", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	titles := map[string]string{
		"icons/README.md": "Icons", "app/server/web/dist/licenses.txt": "Libraries of the browser page",
		"internal/render/cmyk/LICENSE.txt": "Colour profile", filepath.Join(strings.TrimSpace(string(root)), "LICENSE"): "Go",
	}
	for _, file := range fonts {
		titles[file] = "Font: " + filepath.Base(filepath.Dir(file))
	}
	patterns, _ := filepath.Glob("layout/text/hyphenation/patterns/*.LICENSE")
	for _, file := range patterns {
		titles[file] = "Hyphenation patterns: " + strings.TrimSuffix(filepath.Base(file), ".LICENSE")
	}
	if err := addModuleLicences(titles); err != nil {
		return nil, err
	}
	for _, file := range slices.SortedFunc(maps.Keys(titles), func(a, b string) int { return strings.Compare(titles[a], titles[b]) }) {
		licence, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(text, "\n\n======== %s ========\n\n%s", titles[file], licence)
	}
	return text.Bytes(), nil
}

// addModuleLicences adds to titles the licence files between each package's directory and its module root.
func addModuleLicences(titles map[string]string) error {
	const format = "{{if and .Module (not .Module.Main)}}{{.Module.Path}}\t{{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	for _, targetOS := range targetSystems {
		list, err := runGoTool(targetOS, "amd64", "list", "-deps", "-f", format, mainPackage)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(list)) {
			parts := strings.Split(strings.TrimSpace(line), "\t")
			module, version, moduleDir := parts[0], parts[1], parts[2]
			hasLicence := slices.Contains(modulesWithoutLicenceFile, module)
			for dir := parts[3]; strings.HasPrefix(dir, moduleDir); dir = filepath.Dir(dir) {
				entries, err := os.ReadDir(dir)
				if err != nil {
					return err
				}
				for _, entry := range entries {
					if file := filepath.Join(dir, entry.Name()); !entry.IsDir() && licenceNamePattern.MatchString(entry.Name()) {
						titles[file], hasLicence = module+filepath.ToSlash(strings.TrimPrefix(file, moduleDir))+" "+version, true
					}
				}
			}
			if !hasLicence {
				return fmt.Errorf("%s has no licence file", module)
			}
		}
	}
	return nil
}
