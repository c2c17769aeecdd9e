package layout

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// An inputHash accumulates the bytes hashed into Face.InputHash: each layer's source, each value read, and each image and font
// digest. Faces with equal hashes render identically.
type inputHash []byte

func (r *inputHash) writeText(text string)       { *r = append(append(*r, text...), 0) }
func (r *inputHash) writeDigest(digest [32]byte) { *r = append(*r, digest[:]...) }

func (r *inputHash) writePoint(point scene.Point) {
	r.writeText(units.FormatLength(point.X) + " " + units.FormatLength(point.Y))
}

func (r *inputHash) writeRect(rect scene.Rect) {
	r.writePoint(scene.Point{X: rect.X, Y: rect.Y})
	r.writePoint(scene.Point{X: rect.W, Y: rect.H})
}

func (r *inputHash) writePath(path *scene.Path) {
	for op, points := range path.Segments() {
		*r = append(*r, byte(op))
		for _, point := range points {
			r.writePoint(point)
		}
	}
}

func (r *inputHash) writeValue(v components.Value) {
	r.writeText(v.Text())
	if v.IsTruthy() {
		*r = append(*r, 1)
	}
}

// hashNode hashes n independently of key order, omitting the top-level excludedKeys.
func hashNode(n *tomltree.Node, excludedKeys ...string) [32]byte {
	hash := sha256.New()
	writeNode(hash, n, excludedKeys)
	return [32]byte(hash.Sum(nil))
}

func writeNode(w io.Writer, n *tomltree.Node, excludedKeys []string) {
	fmt.Fprintf(w, "(%q", formatLiteral(n))
	for _, item := range n.Items() {
		writeNode(w, item, nil)
	}
	for _, key := range slices.Sorted(slices.Values(n.Keys())) {
		if !slices.Contains(excludedKeys, key) {
			fmt.Fprintf(w, "%q", key)
			writeNode(w, n.Get(key), nil)
		}
	}
	fmt.Fprint(w, ")")
}

// composeFace returns a face whose hash combines size and the hashes of parts, such as a net's panels. Nil parts are skipped.
func composeFace(nodes []scene.Node, size scene.Size, parts ...*scene.Face) *scene.Face {
	var r inputHash
	face := &scene.Face{Nodes: nodes}
	r.writePoint(scene.Point{X: size.W, Y: size.H})
	for _, part := range parts {
		if part != nil {
			r.writeDigest(part.InputHash)
			face.CosmeticHash, face.ShrunkTexts = chainHash(face.CosmeticHash, part.CosmeticHash), append(face.ShrunkTexts, part.ShrunkTexts...)
		}
	}
	face.InputHash = sha256.Sum256(r)
	return face
}
