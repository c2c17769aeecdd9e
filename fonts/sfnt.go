package fonts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	webfont "github.com/tdewolff/font"

	"punchboard/internal/limits"
)

var errDamaged = errors.New("damaged font")

// An sfnt is one font's tables, as slices of its file. Nothing is parsed or copied.
type sfnt struct {
	file, header []byte
	tables       []table

	parseOnce sync.Once
	font      *font.Font
	parseErr  error

	digestOnce sync.Once
	digest     [32]byte
}

type table struct{ entry, content []byte }

// The sizes of a table directory's parts.
const headerBytes, entryBytes = 12, 16

// parseContainer finds the fonts in a TTF, OTF, TTC, WOFF or WOFF2 file.
func parseContainer(data []byte) ([]*sfnt, error) {
	const minBytes, maxMembers = 20, 256
	if len(data) < minBytes {
		return nil, errDamaged
	}
	offsets := []uint32{0}
	switch string(data[:4]) {
	case "wOFF", "wOF2":
		if binary.BigEndian.Uint32(data[16:]) > limits.MaxFileBytes {
			return nil, errDamaged
		}
		var err error
		if data, err = webfont.ToSFNT(data); err != nil {
			return nil, err
		}
	case "ttcf":
		count := binary.BigEndian.Uint32(data[8:])
		if count == 0 || count > maxMembers {
			return nil, errDamaged
		}
		offsets = make([]uint32, count)
		if _, err := binary.Decode(data[12:], binary.BigEndian, offsets); err != nil {
			return nil, err
		}
	}
	fonts := make([]*sfnt, len(offsets))
	for i, offset := range offsets {
		var err error
		if fonts[i], err = readSFNT(data, int64(offset)); err != nil {
			return nil, err
		}
	}
	return fonts, nil
}

// readSFNT reads a table directory, and refuses one that points outside the file.
func readSFNT(data []byte, offset int64) (*sfnt, error) {
	if offset+headerBytes > int64(len(data)) {
		return nil, errDamaged
	}
	s := &sfnt{file: data, header: data[offset:][:headerBytes]}
	count, entries := int(binary.BigEndian.Uint16(s.header[4:])), data[offset+headerBytes:]
	if count*entryBytes > len(entries) {
		return nil, errDamaged
	}
	var total int64
	for entry := range slices.Chunk(entries[:count*entryBytes], entryBytes) {
		start, length := int64(binary.BigEndian.Uint32(entry[8:])), int64(binary.BigEndian.Uint32(entry[12:]))
		end := start + length
		if total += length; end > int64(len(data)) || total > 2*int64(len(data)) {
			return nil, errDamaged
		}
		s.tables = append(s.tables, table{entry, data[start:end:end]})
	}
	if !s.hasAnyTable("cmap") || !s.hasAnyTable("head") || !s.hasAnyTable("hmtx") || len(s.getTable("maxp")) < 6 {
		return nil, errDamaged
	}
	return s, nil
}

func (s *sfnt) getTable(name string) []byte {
	for _, t := range s.tables {
		if string(t.entry[:4]) == name {
			return t.content
		}
	}
	return nil
}

// hasAnyTable reports whether there is any of the tables.
func (s *sfnt) hasAnyTable(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return len(s.getTable(name)) > 0 })
}

func (s *sfnt) countGlyphs() int { return int(binary.BigEndian.Uint16(s.getTable("maxp")[4:])) }

func (s *sfnt) isStaticTrueType() bool { return s.hasAnyTable("glyf") && !s.hasAnyTable("fvar") }

// newLoader exposes only the named tables, because go-text parses every table in the directory.
func (s *sfnt) newLoader(names ...string) (*ot.Loader, error) {
	selectedTables := slices.DeleteFunc(slices.Clone(s.tables), func(t table) bool { return !slices.Contains(names, string(t.entry[:4])) })
	size := headerBytes + len(selectedTables)*entryBytes
	directory := slices.Clone(s.header)
	binary.BigEndian.PutUint16(directory[4:], uint16(len(selectedTables)))
	for _, t := range selectedTables {
		directory = append(directory, t.entry...)
		binary.BigEndian.PutUint32(directory[len(directory)-8:], uint32(size)+binary.BigEndian.Uint32(t.entry[8:]))
	}
	return ot.NewLoader(io.NewSectionReader(concatenatedReader{directory, s.file}, 0, int64(size+len(s.file))))
}

// concatenatedReader reads a replacement table directory followed by the original file, without copying it.
type concatenatedReader struct{ directory, file []byte }

func (j concatenatedReader) ReadAt(p []byte, offset int64) (int, error) {
	if size := int64(len(j.directory)); offset >= size {
		return bytes.NewReader(j.file).ReadAt(p, offset-size)
	}
	return bytes.NewReader(j.directory).ReadAt(p, offset)
}
