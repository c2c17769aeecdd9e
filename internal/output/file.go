package output

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// WriteFile replaces path atomically, and creates its directory if necessary. A symbolic link at path is replaced, not followed.
func WriteFile(path string, data []byte) error {
	if err := replaceFile(path, data); err != nil {
		return newWriteError(path, err)
	}
	return nil
}

func replaceFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := os.FileMode(0o666)
	if old, err := os.Lstat(path); err == nil && old.Mode().IsRegular() {
		mode = old.Mode().Perm()
	}
	staged := filepath.Join(filepath.Dir(path), stagingPrefix+rand.Text())
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return renameWithRetry(os.Rename, staged, path)
}

// maxNameBytes reserves part of the 255-byte name limit for callers' suffixes.
const maxNameBytes = 100

// SanitizeFileName converts text to a portable path segment. Safe text is unchanged; other text gains a checksum, so that
// distinct inputs stay distinct. Case is preserved, and Batch.WriteFile rejects names that differ only in case.
func SanitizeFileName(text string) string {
	var safeName strings.Builder
	runes := []rune(norm.NFC.String(text))
	for i, r := range runes {
		isInterior := i > 0 && i < len(runes)-1
		// A dot before a letter could imitate a suffix, such as ".back".
		if !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '_' && (r != ' ' || !isInterior) &&
			(r != '.' || !isInterior || !unicode.IsDigit(runes[i+1])) {
			r = '-'
		}
		if safeName.Len() < maxNameBytes && (r != '-' || safeName.Len() > 0) {
			safeName.WriteRune(r)
		}
	}
	name := safeName.String()
	if name == text && name != "" && !isDeviceName(name) {
		return name
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s~%x", cmp.Or(strings.ReplaceAll(strings.TrimRight(name, "- "), ".", "-"), "_"), sum[:5])
}

// isDeviceName reports whether Windows reserves name, regardless of its extension.
func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	stem = strings.TrimRight(stem, " ")
	if r := []rune(stem); len(r) == 4 && unicode.IsNumber(r[3]) {
		return strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt")
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, stem)
}
