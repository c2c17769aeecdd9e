package gamefs

import "errors"

// IsMissing reports whether name lies inside the game's directory and matches no file.
// It is false for a name that is outside the directory, ambiguous or unreadable.
func (f *FS) IsMissing(name string) bool {
	_, _, err := f.resolveFile(name)
	_, missing := errors.AsType[*missingError](err)
	return missing
}
