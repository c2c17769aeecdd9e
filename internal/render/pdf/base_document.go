package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A baseDocument is fpdf's output, split where the update edits it. Every assumption about that output is checked in this file.
type baseDocument struct {
	bytes      []byte
	xrefOffset int
	pages      []basePage
	catalog    object // without its last entry, an empty list of attachments
	info       object // without its last entries, the placeholder dates
}

// A basePage is a page's dictionary, split at its resources entry. Its content stream is the next object.
type basePage struct {
	ref                             ref
	beforeResources, afterResources string
}

func parseBaseDocument(data []byte, pageCount int) (*baseDocument, error) {
	base := &baseDocument{bytes: data, xrefOffset: bytes.LastIndex(data, []byte("\nxref\n")) + 1}
	if base.xrefOffset == 0 {
		return nil, errors.New("no cross-reference table")
	}
	offsets, err := parseXref(string(data[base.xrefOffset:]))
	if err != nil {
		return nil, err
	}
	// Objects 1 and 2 are the page tree and the shared resources. Two for each page follow, and the last two are the
	// information dictionary and the catalog.
	if expected := 5 + 2*pageCount; len(offsets) < expected {
		return nil, fmt.Errorf("%d cross-reference entries, expected at least %d", len(offsets), expected)
	}
	catalog := ref(len(offsets) - 1)
	if trailer := fmt.Sprintf("/Root %v\n/Info %v\n", catalog, catalog-1); !bytes.Contains(data[base.xrefOffset:], []byte(trailer)) {
		return nil, fmt.Errorf("the trailer lacks %q", trailer)
	}
	offsets = append(offsets, base.xrefOffset)
	for index := range pageCount {
		page := basePage{ref: ref(3 + 2*index)}
		entries, err := readDictionary(data, offsets, page.ref)
		if err != nil {
			return nil, err
		}
		var hasResources bool
		page.beforeResources, page.afterResources, hasResources = strings.Cut(entries, "/Resources 2 0 R")
		if !hasResources || !strings.HasPrefix(entries, "/Type /Page\n") || !strings.HasSuffix(entries, fmt.Sprintf("/Contents %v", page.ref+1)) {
			return nil, fmt.Errorf("object %d is not page %d, with resources 2 and contents %d", page.ref, index+1, page.ref+1)
		}
		base.pages = append(base.pages, page)
	}
	if base.catalog, err = readDictionaryBefore(data, offsets, catalog, "/Names <<"); err != nil {
		return nil, err
	}
	if base.info, err = readDictionaryBefore(data, offsets, catalog-1, "/CreationDate"); err != nil {
		return nil, err
	}
	return base, nil
}

// parseXref returns the byte offset of each object, by its number.
func parseXref(table string) (offsets []int, err error) {
	for line := range strings.Lines(table) {
		if strings.HasSuffix(line, " \n") {
			digits, _, _ := strings.Cut(line, " ")
			offset, err := strconv.Atoi(digits)
			if err != nil {
				return nil, fmt.Errorf("cross-reference entry %d: %w", len(offsets), err)
			}
			offsets = append(offsets, offset)
		}
	}
	return offsets, nil
}

// readDictionary returns the entries of object r, which ends where object r+1 starts.
func readDictionary(data []byte, offsets []int, r ref) (string, error) {
	if start, end := offsets[r], offsets[r+1]; 0 <= start && start < end && end <= len(data) {
		entries, hasHeader := strings.CutPrefix(string(data[start:end]), fmt.Sprintf("%d 0 obj\n<<", r))
		if entries, hasFooter := strings.CutSuffix(entries, ">>\nendobj\n"); hasHeader && hasFooter {
			return entries, nil
		}
	}
	return "", fmt.Errorf("object %d is not a dictionary at offset %d", r, offsets[r])
}

// readDictionaryBefore returns object r with only the entries before the last occurrence of marker.
func readDictionaryBefore(data []byte, offsets []int, r ref, marker string) (object, error) {
	entries, err := readDictionary(data, offsets, r)
	if err != nil {
		return object{}, err
	}
	end := strings.LastIndex(entries, marker)
	if end < 0 {
		return object{}, fmt.Errorf("object %d lacks the entry %q", r, marker)
	}
	return object{ref: r, entries: entries[:end]}, nil
}
