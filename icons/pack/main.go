// Command pack writes the icons package's index.tsv and paths.bin. icons/README.md says how to run it.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// iconCollection is the part of an Iconify collection that is packed.
type iconCollection struct {
	Icons   map[string]struct{ Body string }
	Aliases map[string]struct{ Parent string }
}

// authorNames overrides the author names that capitalizing the directory name does not produce.
var authorNames = map[string]string{
	"andymeneely": "Andy Meneely", "darkzaitzev": "DarkZaitzev", "generalace135": "GeneralAce135",
	"heavenly-dog": "HeavenlyDog", "priorblue": "PriorBlue", "spencerdub": "SpencerDub", "various-artists": "various artists",
}

var singlePathPattern = regexp.MustCompile(`^<path fill="currentColor" d="([^"]+)"/>$`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: pack NODE_MODULES OUTPUT_DIRECTORY")
	}
	if err := packIcons(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func packIcons(modulesDirectory, outputDirectory string) error {
	data, err := os.ReadFile(filepath.Join(modulesDirectory, "@iconify-json", "game-icons", "icons.json"))
	if err != nil {
		return err
	}
	var collection iconCollection
	if err := json.Unmarshal(data, &collection); err != nil {
		return err
	}
	authors, err := readAuthors(filepath.Join(modulesDirectory, "game-icons-react", "dist"))
	if err != nil {
		return err
	}
	var paths bytes.Buffer
	entries := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(collection.Icons)) {
		path, iconAuthors := singlePathPattern.FindStringSubmatch(collection.Icons[name].Body), authors[normalizeIconName(name)]
		if path == nil || iconAuthors == nil {
			return fmt.Errorf("%s is not a single path with a known author", name)
		}
		entries[name] = fmt.Sprintf("%s\t%d", strings.Join(iconAuthors, ", "), paths.Len())
		if err := writeDeflated(&paths, path[1]); err != nil {
			return err
		}
	}
	for alias, target := range collection.Aliases {
		entries[alias] = entries[target.Parent]
	}
	index := []byte("name\tauthors\toffset\n")
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		index = fmt.Appendf(index, "%s\t%s\n", name, entries[name])
	}
	if err := os.WriteFile(filepath.Join(outputDirectory, "index.tsv"), index, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(outputDirectory, "paths.bin"), paths.Bytes(), 0o644)
}

func writeDeflated(out *bytes.Buffer, text string) error {
	w, err := flate.NewWriter(out, flate.BestCompression)
	if err != nil {
		return err
	}
	if _, err := w.Write([]byte(text)); err != nil {
		return err
	}
	return w.Close()
}

// readAuthors maps normalized icon names to authors, using the layout dist/AUTHOR/Icon.js.
func readAuthors(dist string) (map[string][]string, error) {
	files, err := filepath.Glob(filepath.Join(dist, "*", "*.js"))
	authors := map[string][]string{}
	for _, file := range files {
		directory := filepath.Base(filepath.Dir(file))
		if directory != "badges" { // a separate set of round badges, which the collection leaves out
			k := normalizeIconName(strings.TrimSuffix(filepath.Base(file), ".js"))
			authors[k] = append(authors[k], formatAuthorName(directory))
		}
	}
	return authors, err
}

// normalizeIconName returns the key that both packages share: 3d-glasses and Glasses3d both yield glasses3d.
func normalizeIconName(name string) string {
	if strings.HasPrefix(name, "tarot-") {
		return "tarot00thefool" // the later half of this series is newer than the list of authors
	}
	if first, rest, ok := strings.Cut(name, "-"); ok && first[0] <= '9' {
		name = rest + first
	}
	return strings.ToLower(strings.ReplaceAll(name, "-", ""))
}

func formatAuthorName(directory string) string {
	if name, ok := authorNames[directory]; ok {
		return name
	}
	words := strings.Split(directory, "-")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}
