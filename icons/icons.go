// Package icons embeds the game-icons.net set. Icons are decompressed on demand.
package icons

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"

	"punchboard/internal/cache"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// GridSize is the side length of every icon's square viewBox.
const GridSize = 512

// Attribution of the icon set.
const (
	Source     = "game-icons.net"
	Licence    = "CC BY 3.0"
	LicenceURL = "https://creativecommons.org/licenses/by/3.0/"
)

var (
	// index has a header, then a line for each name in order: the name, its authors and its offset in paths.
	//go:embed index.tsv
	index string
	// paths is each icon's SVG path data, deflated by itself.
	//go:embed paths.bin
	paths string

	iconCache cache.Map[string, *Icon]
)

// An Icon is one outline, filled by the non-zero rule.
type Icon struct {
	Name string
	// Author lists the authors of all icons with this name, separated by ", ".
	Author string
	Path   *scene.Path
}

// Authors lists the people in Author.
func (i *Icon) Authors() []string { return strings.Split(i.Author, ", ") }

// Find returns the icon with exactly this name, and the same pointer each time.
func Find(name string) (*Icon, bool) {
	line, exists := getIndexEntries()[name]
	if !exists {
		return nil, false
	}
	return iconCache.Get(name, func() *Icon {
		author, offset, _ := strings.Cut(line, "\t")
		path, err := decompressPath(offset)
		if err != nil {
			panic(fmt.Sprintf("the built-in icon %q is damaged: %v", name, err))
		}
		return &Icon{Name: name, Author: author, Path: path}
	}), true
}

// inflaters pools flate readers, because allocating one costs more than decompressing an icon.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func decompressPath(offset string) (*scene.Path, error) {
	start, err := strconv.Atoi(offset)
	if err != nil {
		return nil, err
	}
	inflater := inflaters.Get().(io.Reader)
	defer inflaters.Put(inflater)
	if err := inflater.(flate.Resetter).Reset(strings.NewReader(paths[start:]), nil); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(inflater)
	if err != nil {
		return nil, err
	}
	return geom.ParsePath(string(data))
}

// getIndexEntries maps each icon name to the remainder of its index line.
var getIndexEntries = sync.OnceValue(func() map[string]string {
	_, lines, _ := strings.Cut(index, "\n")
	entriesByName := make(map[string]string, strings.Count(lines, "\n"))
	for line := range strings.Lines(lines) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		entriesByName[name] = rest
	}
	return entriesByName
})

// ListNames lists every icon, sorted.
func ListNames() []string { return slices.Sorted(maps.Keys(getIndexEntries())) }
