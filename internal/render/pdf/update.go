package pdf

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"
	"strconv"
)

// A ref is an object's number.
type ref int

func (r ref) String() string { return strconv.Itoa(int(r)) + " 0 R" }

// An object is a dictionary, and perhaps a stream.
type object struct {
	ref       ref
	entries   string // without the brackets
	stream    []byte
	isEncoded bool // the entries name the stream's filter
}

// An update is the incremental update that follows fpdf's bytes.
type update struct {
	base *baseDocument

	out       *bufio.Writer // keeps its first error
	digest    hash.Hash
	byteCount int
	offsets   map[ref]int

	lastRef ref
	pending []object
	shared  map[sharedKey]ref
}

type sharedKey struct {
	entries      string
	streamDigest [sha256.Size]byte
}

func newUpdate(w io.Writer, base *baseDocument) *update {
	u := &update{base: base, lastRef: base.catalog.ref, digest: sha256.New(), offsets: map[ref]int{}, shared: map[sharedKey]ref{}}
	u.out = bufio.NewWriterSize(io.MultiWriter(w, u.digest), 64<<10)
	_ = u.writeBytes(base.bytes)
	return u
}

// replacePage sets the content of page index, and replaces fpdf's empty resources with entries.
func (u *update) replacePage(index int, entries string, content []byte) {
	page := u.base.pages[index]
	u.queueObject(object{ref: page.ref, entries: page.beforeResources + entries + page.afterResources})
	u.queueObject(object{ref: page.ref + 1, stream: content})
}

// amendDocument adds entries to the catalog and the information dictionary.
func (u *update) amendDocument(catalog, info string) {
	u.queueObject(object{ref: u.base.catalog.ref, entries: u.base.catalog.entries + catalog})
	u.queueObject(object{ref: u.base.info.ref, entries: u.base.info.entries + info})
}

func (u *update) reserveRef() ref {
	u.lastRef++
	return u.lastRef
}

func (u *update) queueObject(o object) { u.pending = append(u.pending, o) }

func (u *update) addObject(o object) ref {
	o.ref = u.reserveRef()
	u.queueObject(o)
	return o.ref
}

// addSharedObject adds an object, or returns the ref of an identical one.
func (u *update) addSharedObject(entries string, stream []byte) ref {
	key := sharedKey{entries, sha256.Sum256(stream)}
	r, isCached := u.shared[key]
	if !isCached {
		r = u.addObject(object{entries: entries, stream: stream})
		u.shared[key] = r
	}
	return r
}

func (u *update) writeBytes(data []byte) error {
	n, err := u.out.Write(data)
	u.byteCount += n
	return err
}

func (u *update) writeObject(o object) error {
	u.offsets[o.ref] = u.byteCount
	if o.stream == nil {
		return u.writeBytes(fmt.Appendf(nil, "%d 0 obj\n<<%s>>\nendobj\n", o.ref, o.entries))
	}
	_ = u.writeBytes(fmt.Appendf(nil, "%d 0 obj\n<<%s/Length %d>>\nstream\n", o.ref, o.entries, len(o.stream)))
	_ = u.writeBytes(o.stream)
	return u.writeBytes([]byte("\nendstream\nendobj\n"))
}

// writeTrailer writes the update's cross-reference table, and a trailer whose ID digests the file.
func (u *update) writeTrailer() error {
	start := u.byteCount
	table := []byte("xref\n0 1\n0000000000 65535 f \n")
	for refs := slices.Sorted(maps.Keys(u.offsets)); len(refs) > 0; {
		run := 1
		for run < len(refs) && refs[run] == refs[0]+ref(run) {
			run++
		}
		table = fmt.Appendf(table, "%d %d\n", refs[0], run)
		for _, r := range refs[:run] {
			table = fmt.Appendf(table, "%010d 00000 n \n", u.offsets[r])
		}
		refs = refs[run:]
	}
	if err := u.out.Flush(); err != nil {
		return err
	}
	id := u.digest.Sum(nil)[:16]
	_ = u.writeBytes(fmt.Appendf(table, "trailer\n<</Size %d/Root %v/Info %v/Prev %d/ID[<%x><%x>]>>\nstartxref\n%d\n%%%%EOF\n",
		u.lastRef+1, u.base.catalog.ref, u.base.info.ref, u.base.xrefOffset, id, id, start))
	return u.out.Flush()
}
