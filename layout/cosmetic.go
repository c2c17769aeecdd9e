package layout

import (
	"crypto/sha256"
	"slices"
)

// moveCosmeticInputs moves what l added to the input hash, from offset start on, to the cosmetic hash if l is cosmetic. A change
// to l then causes no reprint.
func (p *faceRenderer) moveCosmeticInputs(l *layer, start int) {
	if l.isCosmetic {
		p.cosmeticHash, p.inputHash = chainHash(p.cosmeticHash, sha256.Sum256(p.inputHash[start:])), p.inputHash[:start]
	}
}

// chainHash combines two hashes. A zero next, which stands for no input, leaves previous unchanged.
func chainHash(previous, next [32]byte) [32]byte {
	if next == [32]byte{} {
		return previous
	}
	return sha256.Sum256(slices.Concat(previous[:], next[:]))
}
