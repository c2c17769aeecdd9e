package spreadsheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// An archive is a workbook's zip file. Its parts are streamed, so memory use is proportional to the retained cells.
type archive struct {
	file            string
	parts           map[string]*zip.File
	unpackedBytes   uint64
	readsFormatting bool
}

func normalizePartName(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a *archive) hasPart(name string) bool { return a.parts[normalizePartName(name)] != nil }

// xmlVisitor is called for each element of a part. Any of its functions may be nil.
type xmlVisitor struct {
	start func(xmlElement) error // may return errSkip
	text  func([]byte)
	end   func(name string) error
}

// errSkip makes walkPart skip an element's content and end tag.
var errSkip = errors.New("skip this element")

func (a *archive) walkPart(name string, v xmlVisitor) error {
	part := a.parts[normalizePartName(name)]
	if part == nil {
		return fs.ErrNotExist
	}
	// archive/zip fails a part that unpacks to more than it declares.
	if err := a.consumeUnpackedBytes(part.UncompressedSize64); err != nil {
		return err
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	tokenReader := &io.LimitedReader{R: transform.NewReader(content, unicode.BOMOverride(transform.Nop))}
	decoder := xml.NewDecoder(tokenReader)
	// A part is UTF-8 or, with a byte order mark, UTF-16, which is decoded by now.
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if !strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return nil, errors.ErrUnsupported
		}
		return input, nil
	}
	for depth, skipDepth := 0, 0; ; {
		tokenReader.N = limits.MaxCellBytes // the decoder holds a whole token in memory
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 && tokenReader.N > 0 {
			return nil
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; skipDepth == 0 && v.start != nil {
				if err = v.start(xmlElement(t)); errors.Is(err, errSkip) {
					skipDepth, err = depth, nil
				}
			}
		case xml.CharData:
			if skipDepth == 0 && v.text != nil {
				v.text(t)
			}
		case xml.EndElement:
			if skipDepth == depth {
				skipDepth = 0
			} else if skipDepth == 0 && v.end != nil {
				err = v.end(t.Name.Local)
			}
			depth--
		}
		if tokenReader.N == 0 {
			return a.newCellSizeError()
		} else if err != nil {
			return err
		}
	}
}

func (a *archive) consumeUnpackedBytes(size uint64) error {
	if a.unpackedBytes += min(size, limits.MaxWorkbookBytes+1); a.unpackedBytes > limits.MaxWorkbookBytes {
		return diag.Errorf(diag.CodeLimitExceeded, diag.NewFileLocation(a.file), "this workbook unpacks to more than the limit of %d MB", limits.MaxWorkbookBytes>>20)
	}
	return nil
}

func (a *archive) newCellSizeError() error {
	return diag.Errorf(diag.CodeLimitExceeded, diag.NewFileLocation(a.file), "a cell in this workbook is longer than the limit of %d MB", limits.MaxCellBytes>>20)
}

type xmlElement xml.StartElement

func (e xmlElement) getAttribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// getIntAttribute parses attribute name as a 30-bit unsigned integer, so arithmetic on it cannot overflow. It returns fallback
// if the value is absent or invalid.
func (e xmlElement) getIntAttribute(name string, fallback int) int {
	text := e.getAttribute(name)
	if text == "" {
		return fallback
	}
	n, err := strconv.ParseUint(text, 10, 30) // on ErrRange, n is the maximum
	if errors.Is(err, strconv.ErrSyntax) {
		return fallback
	}
	return int(n)
}
