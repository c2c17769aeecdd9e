package vtt

import (
	"archive/zip"
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"punchboard/app/export/exportio"
	"punchboard/app/export/sprite"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// An asset is an image in the archive. Its name is known once it is rendered.
type asset struct {
	image exportio.Image
	name  string
}

// MarshalText returns the path by which a widget refers to the asset.
func (a *asset) MarshalText() ([]byte, error) { return []byte("/assets/" + a.name), nil }

const (
	pieceDPI      = 200
	minSidePixels = 128
	// Even uncompressed, so many pixels stay under the service's limit of 10 MiB for an asset.
	maxAssetPixels = 2.5e6
	// The service's validator limits a game's cover to 50,000 bytes, which so many pixels can't exceed.
	maxCoverPixels = 12_000
)

type assetSet struct {
	all          []*asset
	byAppearance map[sprite.Appearance]*asset
}

// addSide returns one asset for all sides that look the same.
func (s *assetSet) addSide(piece *scene.Piece, side sprite.Side) *asset {
	appearance := side.GetAppearance(piece)
	if s.byAppearance[appearance] == nil {
		s.byAppearance[appearance] = s.addImage(piece, side, maxAssetPixels)
	}
	return s.byAppearance[appearance]
}

func (s *assetSet) addImage(piece *scene.Piece, side sprite.Side, maxPixels float64) *asset {
	dpi := max(pieceDPI, minSidePixels/max(side.Size.W, side.Size.H)*units.Inch)
	dpi = min(dpi, math.Sqrt(maxPixels/(side.Size.W*side.Size.H))*units.Inch)
	s.all = append(s.all, &asset{image: side.BuildImage("", dpi, piece.Location)})
	return s.all[len(s.all)-1]
}

// writeAssets renders the assets in batches, so that memory doesn't grow with the game, and names them.
func (s *assetSet) writeAssets(ctx context.Context, archive *zip.Writer, out *exportio.Output) error {
	const batchSize = 200
	isWritten, doneCount := map[string]bool{}, 0
	for batch := range slices.Chunk(s.all, batchSize) {
		images, files := make([]exportio.Image, len(batch)), make([][]byte, len(batch))
		for index, a := range batch {
			images[index] = a.image
			images[index].Receive = func(file []byte) { files[index] = file }
		}
		if err := (&exportio.Output{}).WriteImages(ctx, images); err != nil {
			return err
		}
		for index, a := range batch {
			// The service stores an asset under its signed CRC-32 and its length, whatever the archive calls it.
			if a.name = fmt.Sprintf("%d_%d", int32(crc32.ChecksumIEEE(files[index])), len(files[index])); isWritten[a.name] {
				continue
			}
			isWritten[a.name] = true
			if err := writeEntry(archive, "assets/"+a.name, zip.Store, files[index]); err != nil {
				return err
			}
		}
		if doneCount += len(batch); out.Progress != nil {
			out.Progress(doneCount, len(s.all))
		}
	}
	return nil
}

func writeEntry(archive *zip.Writer, name string, method uint16, data []byte) error {
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}
