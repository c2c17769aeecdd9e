package diag

// GetBaseLocation undoes OffsetLocation, and reports whether location had an offset.
func GetBaseLocation(location Location) (base Location, hasOffset bool) {
	for {
		wrapped, isWrapped := location.(offsetLocation)
		if !isWrapped {
			return location, hasOffset
		}
		location, hasOffset = wrapped.text, true
	}
}
