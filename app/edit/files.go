package edit

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/internal/limits"
	"punchboard/internal/output"
	"punchboard/layout/asset"
)

// getFileKind returns "" for a file that no game uses.
func getFileKind(name string) FileKind {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".toml":
		return KindTOML
	case ".md", ".markdown":
		return KindMarkdown
	case ".star":
		return KindScript
	case ".csv", ".tsv", ".txt":
		return KindCSV
	case ".xlsx", ".xlsm", ".ods":
		return KindWorkbook
	case ".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2":
		return KindFont
	default:
		if slices.Contains(asset.ImageExtensions, extension) {
			return KindImage
		}
		return ""
	}
}

func (k FileKind) isText() bool {
	return k == KindTOML || k == KindMarkdown || k == KindScript || k == KindCSV
}

// GetSizeLimit returns the maximum size in bytes of the file name.
func GetSizeLimit(name string) int64 {
	switch kind := getFileKind(name); {
	case kind == KindTOML:
		return limits.MaxTOMLBytes
	case kind.isText(), strings.EqualFold(path.Ext(name), ".svg"):
		return limits.MaxTextFileBytes
	}
	return limits.MaxFileBytes
}

// computeVersion returns "" for nil, which denotes a missing file.
func computeVersion(data []byte) string {
	if data == nil {
		return ""
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func checkFileName(name string) error {
	switch {
	case !filepath.IsLocal(filepath.FromSlash(name)):
		return newErrorf(CodeForbidden, "%q is outside the game's directory", name)
	case strings.Contains("/"+name, "/."):
		return newErrorf(CodeForbidden, "%q is a hidden file, or is in a hidden directory", name)
	case strings.ContainsFunc(name, isControl) || strings.Contains(name, ":"):
		return newErrorf(CodeForbidden, "file name %q contains a colon or a control character", name)
	case getFileKind(name) == "":
		return newErrorf(CodeForbidden, "%q is not a TOML, Markdown, script, spreadsheet, image or font file", name)
	}
	return nil
}

// resolveWritablePath returns the absolute path of name without symbolic links. Both name and its target must pass checkFileName.
func (w *Workspace) resolveWritablePath(name string) (string, error) {
	if err := checkFileName(name); err != nil {
		return "", err
	}
	existing, missing := filepath.Join(w.directory, filepath.FromSlash(name)), ""
	for _, err := os.Lstat(existing); errors.Is(err, fs.ErrNotExist); _, err = os.Lstat(existing) {
		existing, missing = filepath.Dir(existing), filepath.Join(filepath.Base(existing), missing)
	}
	resolved, err := filepath.EvalSymlinks(existing)
	if err != nil {
		return "", newErrorf(CodeForbidden, "path %q can't be resolved: %v", name, err)
	}
	resolved = filepath.Join(resolved, missing)
	if target, err := filepath.Rel(w.directory, resolved); err != nil || checkFileName(filepath.ToSlash(target)) != nil {
		return "", newErrorf(CodeForbidden, "%q is a link to a file that is not one of the game's own", name)
	}
	if info, err := os.Stat(resolved); err == nil && info.Mode().Perm()&0o200 == 0 {
		return "", newErrorf(CodeReadOnly, "%q is write-protected", name)
	}
	return resolved, nil
}

// getReadOnlyReason returns "" if name can be written.
func (w *Workspace) getReadOnlyReason(name string) string {
	if _, err := w.resolveWritablePath(name); err != nil {
		return err.Error()
	}
	return ""
}

// writeFile replaces name atomically, or removes it if data is nil.
func (w *Workspace) writeFile(name string, data []byte) error {
	resolved, err := w.resolveWritablePath(name)
	if err != nil {
		return err
	}
	if data == nil {
		return os.Remove(resolved)
	}
	return output.WriteFile(resolved, data)
}

// ListFiles lists the files of the game's kinds, except hidden files and the default output directory.
func (w *Workspace) ListFiles() (FileList, error) {
	return runTransaction(w, nil, func(t *transaction) (list FileList, err error) {
		err = fs.WalkDir(os.DirFS(w.directory), ".", func(name string, entry fs.DirEntry, _ error) error {
			if entry == nil || name == "." {
				return nil
			}
			if entry.IsDir() && (name == "out" || entry.Name()[0] == '.') {
				return fs.SkipDir
			}
			if isEditable := checkFileName(name) == nil; !isEditable {
				return nil
			}
			if info, isReadable := t.source.Stat(name); isReadable && info.Mode().IsRegular() {
				listed := FileInfo{Path: name, Kind: getFileKind(name), Size: info.Size()}
				if listed.Kind != KindImage && listed.Kind != KindFont {
					data, _ := t.readDisk(name) // an unreadable file has no version
					listed.Version = w.retainContent(data)
				}
				list.Files = append(list.Files, listed)
			}
			return nil
		})
		slices.SortFunc(list.Files, func(a, b FileInfo) int { return strings.Compare(a.Path, b.Path) })
		return list, err
	})
}
