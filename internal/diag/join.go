package diag

import "slices"

// maxJoined limits the diagnostics joined to one, which bounds the work on a text with many errors.
const maxJoined = 20

// Join returns a copy of first with next attached, for functions that return one diagnostic. List.AddDiagnostics records both.
// first may be nil.
func Join(first, next *Diagnostic) *Diagnostic {
	if first == nil {
		return next
	}
	result := *first
	result.joined = slices.Clone(first.joined)
	for _, diagnostic := range append([]*Diagnostic{next}, next.joined...) {
		if !result.IsFull() {
			single := *diagnostic
			single.joined = nil
			result.joined = append(result.joined, &single)
		}
	}
	return &result
}

// IsFull reports whether maxJoined diagnostics are already attached.
func (d *Diagnostic) IsFull() bool { return len(d.joined) >= maxJoined }
