// Package tts writes a game as one saved object for Tabletop Simulator.
package tts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/sprite"
	"punchboard/internal/diag"
	"punchboard/internal/output"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
)

const (
	dpi              = 300
	minTexturePixels = 512 // minimum along the longer side, since players zoom in
	assetDirectory   = "assets/"
)

// StockDice lists the side counts of the simulator's built-in dice.
var StockDice = []int{4, 6, 8, 10, 12, 20}

// A Game is the content of the saved object.
type Game struct {
	Name     string
	Pieces   []*scene.Piece
	Dice     map[int]int                // count for each side count in StockDice
	Faces    map[diag.PieceRef][]string // face values of each printed die, cycled if it has more sides
	Rulebook *pdf.Document              // may be nil
}

// A saveBuilder builds objects and collects their textures.
type saveBuilder struct {
	diagnostics  *diag.List
	faces        map[diag.PieceRef][]string
	resolveURL   func(file string) string
	images       []exportio.Image
	usedStems    map[string]bool
	textureCache map[textureKey]urlRef
	sheetCount   int
}

type textureKey struct {
	side sprite.Side
	cell scene.Size
}

// CheckBaseURL accepts an HTTP or HTTPS URL to which a file name can be appended.
func CheckBaseURL(text string) error {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "":
		return fmt.Errorf("%q is not a web address, such as https://example.com/my-game", text)
	case u.User != nil:
		return fmt.Errorf("the address at %s holds a user name or password, which every player would see", u.Host)
	case strings.ContainsAny(text, "?#"):
		return fmt.Errorf("%q has a ? or #, as links for sharing do, so no file's name can follow it", text)
	}
	return nil
}

// Write writes the saved object, its thumbnail and its assets. If baseURL is empty, assets have file URLs.
func Write(ctx context.Context, out *exportio.Output, game Game, baseURL string) error {
	assetURL, err := newURLResolver(out.Dir, baseURL)
	if err != nil {
		return err
	}
	t := &saveBuilder{diagnostics: out.Diagnostics, faces: game.Faces, resolveURL: assetURL, usedStems: map[string]bool{}, textureCache: map[textureKey]urlRef{}}
	var objects []*object
	components := sprite.GroupByComponent(game.Pieces, out.Diagnostics)
	for _, pieces := range components {
		objects = append(objects, t.convertComponent(pieces)...)
	}
	for _, sides := range slices.Sorted(maps.Keys(game.Dice)) {
		objects = append(objects, newObject(fmt.Sprint("Die_", sides), "", 1, 1, 1).makeCopies(min(game.Dice[sides], maxUngroupedObjects))...)
	}
	if game.Rulebook != nil {
		rulebookObject, err := t.writeRulebook(ctx, out, *game.Rulebook)
		if err != nil {
			return err
		}
		objects = append(objects, rulebookObject)
	}
	arrangeObjects(objects)
	assignGUIDs(objects, new(uint32))

	name := output.SanitizeFileName(game.Name)
	if len(components) > 0 {
		t.images = append(t.images, buildThumbnail(name+".png", components[0][0]))
	}
	if err := out.WriteImages(ctx, t.images); err != nil {
		return err
	}
	out.AddSummaryLine("copy %s.json and %[1]s.png to Tabletop Simulator's directory Saves/Saved Objects", name)
	if baseURL == "" {
		out.AddSummaryLine("its images are read from %s here, so only you see them; for other players, export with --base-url", assetDirectory)
	} else {
		out.AddSummaryLine("upload the directory %s, so that it is at %s", assetDirectory, assetURL(assetDirectory))
	}
	return out.Batch.WriteFile(name+".json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(saveState{SaveName: escapeMarkup(game.Name), Gravity: 0.5, PlayArea: 0.5, ObjectStates: objects})
	})
}

// newURLResolver returns a function that maps an exported file name to its URL.
func newURLResolver(dir, baseURL string) (func(file string) string, error) {
	if baseURL != "" {
		base, err := url.Parse(baseURL)
		return func(file string) string { return base.JoinPath(file).String() }, err
	}
	dir, err := filepath.Abs(dir)
	// The simulator does not percent-decode file URLs.
	return func(file string) string { return "file:///" + strings.TrimPrefix(filepath.Join(dir, file), "/") }, err
}

// formatAssetName includes a checksum of content, because the simulator caches by URL indefinitely.
func formatAssetName(stem string, content []byte, extension string) string {
	return fmt.Sprintf("%s%s-%08x%s", assetDirectory, stem, crc32.ChecksumIEEE(content), extension)
}

func (t *saveBuilder) addTexture(piece *scene.Piece, suffix string, grid sprite.Grid, sides []sprite.Side, background scene.Color) urlRef {
	stem := output.SanitizeFileName(piece.Component + "-" + suffix)
	if t.usedStems[strings.ToLower(stem)] {
		stem = fmt.Sprintf("%s.%d", stem, len(t.images))
	}
	t.usedStems[strings.ToLower(stem)] = true
	assetURL, texture := new(string), grid.BuildImage("", sides, background, piece.Location)
	texture.ComputeName = func(pixels *image.RGBA) string {
		name := formatAssetName(stem, pixels.Pix, ".png")
		*assetURL = t.resolveURL(name)
		return name
	}
	t.images = append(t.images, texture)
	return assetURL
}

// addSideTexture returns the texture URL of side. Identical sides share one file.
func (t *saveBuilder) addSideTexture(piece *scene.Piece, suffix string, side sprite.Side, cell scene.Size, background scene.Color) urlRef {
	key := textureKey{side, cell}
	if t.textureCache[key] == nil {
		grid := sprite.Grid{Columns: 1, Rows: 1, Cell: cell, DPI: max(dpi, minTexturePixels/toInches(max(cell.W, cell.H)))}
		t.textureCache[key] = t.addTexture(piece, suffix, grid, []sprite.Side{side}, background)
	}
	return t.textureCache[key]
}

func buildThumbnail(name string, piece *scene.Piece) exportio.Image {
	const pixels = 256
	side := sprite.ListSides(piece)[0]
	longest := max(side.Size.W, side.Size.H)
	grid := sprite.Grid{Columns: 1, Rows: 1, Cell: scene.Size{W: longest, H: longest}, DPI: pixels / toInches(longest)}
	return grid.BuildImage(name, []sprite.Side{side}, scene.Color{}, piece.Location)
}

func (t *saveBuilder) writeRulebook(ctx context.Context, out *exportio.Output, document pdf.Document) (*object, error) {
	var file bytes.Buffer
	if err := pdf.Write(ctx, &file, document); err != nil {
		return nil, err
	}
	name := formatAssetName("rulebook", file.Bytes(), ".pdf")
	o := newObject("Custom_PDF", "Rulebook", 1, 6, 6)
	o.CustomPDF = &customPDF{PDFUrl: t.resolveURL(name)}
	return o, out.WriteBytes(name, file.Bytes())
}
