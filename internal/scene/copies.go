package scene

// CountCopies returns the sum of Count over pieces.
func CountCopies(pieces []*Piece) (n int) {
	for _, piece := range pieces {
		n += piece.Count
	}
	return n
}
