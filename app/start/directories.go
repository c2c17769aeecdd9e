package start

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/app/pipeline"
)

// A Directory is an entry of the directory browser.
type Directory struct {
	Name   string `json:"name"`
	Path   string `json:"path"` // absolute
	IsGame bool   `json:"isGame"`
}

// A Listing is a directory with its visible subdirectories.
type Listing struct {
	Directory
	Parent   string      `json:"parent,omitempty"`
	Children []Directory `json:"children,omitempty"`
}

// NewDirectory describes the directory at path.
func NewDirectory(path string) Directory {
	return Directory{filepath.Base(path), path, pipeline.IsGame(path)}
}

// ListDirectories lists path or, if it does not exist, its nearest existing ancestor.
func ListDirectories(path string) (Listing, error) {
	if !filepath.IsAbs(path) {
		return Listing{}, fmt.Errorf("%q is not a full path", path)
	}
	for path = filepath.Clean(path); !isDirectory(path) && filepath.Dir(path) != path; {
		path = filepath.Dir(path)
	}
	entries, err := os.ReadDir(path)
	listing := Listing{Directory: NewDirectory(path)}
	if parent := filepath.Dir(path); parent != path {
		listing.Parent = parent
	}
	for _, entry := range entries {
		if child := filepath.Join(path, entry.Name()); entry.Name()[0] != '.' && isDirectory(child) {
			listing.Children = append(listing.Children, NewDirectory(child))
		}
	}
	slices.SortStableFunc(listing.Children, func(a, b Directory) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return listing, err
}

// GetDefaultParent returns the directory that is proposed for new games. It may not exist yet.
func GetDefaultParent(homeDirectory string) string {
	if documents := filepath.Join(homeDirectory, "Documents"); isDirectory(documents) {
		homeDirectory = documents
	}
	return filepath.Join(homeDirectory, "Punchboard")
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
