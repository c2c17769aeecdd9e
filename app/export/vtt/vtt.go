// Package vtt writes a game for VirtualTabletop.io: one archive with the table's widgets and their images.
package vtt

import (
	"archive/zip"
	"context"
	"encoding/json"
	"html"
	"io"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/sprite"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/book"
)

// A Game is what goes on the table.
type Game struct {
	Name, FileName string
	Location       diag.Location
	Players        string // such as "2-4"
	SeatCount      int
	BGGURL         string
	Pieces         []*scene.Piece
	StockDice      map[int]int // counts by number of sides
	DieFaces       map[diag.PieceRef][]string
	Rules          []book.Section
	Credits        []string
}

const maxTableBytes = 20 << 20 // the service's limit

const helpText = "Click a seat to sit. Deal gives one card to each seated player, whose hand only they can see. " +
	"Click a card or a token to turn it over, and a die to roll it. Hover over a card to enlarge it."

// Write writes game.FileName.
func Write(ctx context.Context, out *exportio.Output, game Game) error {
	table := tableBuilder{game: game, assets: assetSet{byAppearance: map[sprite.Appearance]*asset{}}}
	groups := sprite.GroupByComponent(game.Pieces, out.Diagnostics)
	if len(groups) == 0 {
		return diag.Errorf(diag.CodeExportEmpty, game.Location, "the game has no pieces that a virtual tabletop can show")
	}
	for _, pieces := range groups {
		table.addComponent(pieces)
	}
	table.addStockDice()
	if !arrangeBlocks(table.blocks, table.addSeats()) {
		return diag.Errorf(diag.CodeLimitExceeded, game.Location, "the game's %d stacks and loose pieces don't fit on VirtualTabletop's table", len(table.blocks)).
			WithHint("export a variant with fewer components")
	}
	table.addRollButton()
	info := gameInfo{
		Name: game.Name, Players: game.Players, Mode: "vs", BGG: game.BGGURL, HelpText: helpText,
		Image:       table.assets.addImage(groups[0][0], sprite.ListSides(groups[0][0])[0], maxCoverPixels),
		Attribution: formatParagraphs(game.Credits),
	}
	for _, section := range game.Rules {
		if section.Heading != "" {
			info.RuleText += "<h4>" + html.EscapeString(section.Heading) + "</h4>"
		}
		info.RuleText += formatParagraphs(strings.Split(section.Text, "\n"))
	}
	return out.Batch.WriteFile(game.FileName, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		if err := table.assets.writeAssets(ctx, archive, out); err != nil {
			return err
		}
		encoded, err := encodeTable(metadata{formatVersion, info}, table.widgets)
		if err != nil {
			return err
		}
		if len(encoded) >= maxTableBytes {
			return diag.Errorf(diag.CodeLimitExceeded, game.Location, "the game's %d widgets exceed VirtualTabletop's limit of %d MiB", len(table.widgets), maxTableBytes>>20)
		}
		if err := writeEntry(archive, "0.json", zip.Deflate, encoded); err != nil {
			return err
		}
		return archive.Close()
	})
}

func formatParagraphs(lines []string) string {
	var paragraphs strings.Builder
	for _, line := range lines {
		paragraphs.WriteString("<p>" + html.EscapeString(line) + "</p>")
	}
	return paragraphs.String()
}

// encodeTable returns one object, with the metadata and each widget under its id.
func encodeTable(meta metadata, widgets []*widget) (_ []byte, err error) {
	entries := map[string]json.RawMessage{}
	entries["_meta"], err = json.Marshal(meta)
	for index := 0; index < len(widgets) && err == nil; index++ {
		entries[widgets[index].ID], err = json.Marshal(widgets[index])
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(entries)
}
