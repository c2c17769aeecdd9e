package bitmap

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"
)

const (
	pngSignature    = "\x89PNG\r\n\x1a\n"
	maxProfileBytes = 16 << 20
)

// iteratePNGChunks yields each chunk's type and bytes, including length and checksum.
func iteratePNGChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data[len(pngSignature):]; len(rest) >= 12; {
			end := 12 + uint64(binary.BigEndian.Uint32(rest))
			if end > uint64(len(rest)) || !yield(string(rest[4:8]), rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func isPixelChunk(chunkType string) bool {
	return chunkType == "IHDR" || chunkType == "PLTE" || chunkType == "tRNS" || chunkType == "IDAT" || chunkType == "IEND"
}

func scanPNG(data []byte) (metadata fileMetadata, isComplete bool) {
	for chunkType, chunk := range iteratePNGChunks(data) {
		end := len(chunk) - 4
		if isPixelChunk(chunkType) && crc32.ChecksumIEEE(chunk[4:end]) != binary.BigEndian.Uint32(chunk[end:]) {
			break
		}
		switch body := chunk[8:end]; chunkType {
		case "IDAT":
			isComplete = true
		case "IEND":
			return metadata, isComplete
		case "eXIf":
			metadata.exif = body
		case "iCCP":
			if metadata.icc == nil {
				metadata.icc = decompressProfile(body)
			}
		}
	}
	return metadata, false
}

// isOpaquePNG reports whether data has neither an alpha channel nor a tRNS chunk.
func isOpaquePNG(data []byte) bool {
	const colorTypeOffset, alphaFlag = 17, 4
	for chunkType, chunk := range iteratePNGChunks(data) {
		if chunkType == "tRNS" || chunkType == "IHDR" && len(chunk) > colorTypeOffset && chunk[colorTypeOffset]&alphaFlag != 0 {
			return false
		}
	}
	return true
}

// stripPNGMetadata removes metadata chunks. image/png rejects a bad checksum in them, which viewers tolerate.
func stripPNGMetadata(data []byte) io.Reader {
	stripped := append(make([]byte, 0, len(data)), pngSignature...)
	for chunkType, chunk := range iteratePNGChunks(data) {
		if isPixelChunk(chunkType) {
			stripped = append(stripped, chunk...)
		}
	}
	return bytes.NewReader(stripped)
}

// decompressProfile returns chunk unchanged if decompression fails, so that profile parsing reports the error.
func decompressProfile(chunk []byte) []byte {
	_, compressed, _ := bytes.Cut(chunk, []byte{0, 0})
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return chunk
	}
	decompressed, err := io.ReadAll(io.LimitReader(reader, maxProfileBytes))
	if err != nil {
		return chunk
	}
	return decompressed
}
