package pipeline

import (
	"context"
	"errors"
	"slices"
	"strings"

	"punchboard/internal/output"
)

// ErrGameInvalid means that nothing was written, because the game has errors.
var ErrGameInvalid = errors.New("the game has errors")

// A WriteResult lists the files that a build wrote.
type WriteResult struct {
	Documents      []Document
	FaceCounts     map[Format]int
	PreservedPaths []string // the complete PDFs that a partial build renamed
	BackupPaths    []string // new paths of user files that conflicted with outputs
}

// WriteFiles atomically writes the build's outputs to dir.
func (k *Result) WriteFiles(ctx context.Context, dir string, progress Progress) (*WriteResult, error) {
	if k.Diagnostics.HasErrors() {
		return nil, ErrGameInvalid
	}
	result := &WriteResult{Documents: k.Documents(), FaceCounts: map[Format]int{}}
	faces := k.listFaceFiles()
	for _, format := range []Format{SVG, PNG} {
		if k.Settings.HasFormat(format) {
			result.FaceCounts[format] = len(faces)
		}
	}
	counter := &ProgressCounter{Progress: progress, Total: result.FaceCounts[SVG] + result.FaceCounts[PNG]}
	var err error
	var writtenBatch *output.Batch
	result.BackupPaths, err = k.WriteBatch(dir, k.ownsFile, func(batch *output.Batch) error {
		if writtenBatch = batch; len(k.Only) > 0 {
			batch.MarkPartial(map[string]string{"kit.pdf": "kit-full.pdf", "kit-backs.pdf": "kit-full-backs.pdf", "guide.pdf": "guide-full.pdf"})
		}
		if err := WriteDocuments(ctx, batch, result.Documents, counter); err != nil {
			return err
		}
		for _, format := range []Format{SVG, PNG} {
			if !k.Settings.HasFormat(format) {
				continue
			}
			if err := k.writeFaces(ctx, batch, format, faces, counter); err != nil {
				return err
			}
			if err := k.writeCredits(batch, format); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		result.PreservedPaths = writtenBatch.Preserved()
	}
	return result, err
}

// WriteBatch atomically commits the output of writeFiles to dir, and removes the stale files that ownsFile accepts. It returns
// the new paths of conflicting user files.
func (k *Result) WriteBatch(dir string, ownsFile func(name string) bool, writeFiles func(*output.Batch) error) (backupPaths []string, err error) {
	batch, err := output.BeginBatch(dir)
	if err != nil {
		return nil, err
	}
	defer batch.Abort()
	if err := writeFiles(batch); err != nil {
		return nil, err
	}
	if k.Diagnostics.HasErrors() { // a corrupt image or font may be detected only during rendering
		return nil, ErrGameInvalid
	}
	if gameDir, inputPaths := k.Game.Files.ListInputPaths(); gameDir != "" {
		if err := batch.ProtectInputs(gameDir, inputPaths); err != nil {
			return nil, err
		}
	}
	_, err = batch.Commit(ownsFile)
	return batch.DisplacedFiles(), err
}

// ownsFile reports whether name is an earlier output that this build may remove as stale.
func (k *Result) ownsFile(name string) bool {
	dir, _, isNested := strings.Cut(name, "/")
	if len(k.Only) > 0 || len(k.Pieces) == 0 { // an accidentally emptied game file must not delete the last successful output
		return false
	}
	if isNested {
		return slices.Contains([]Format{SVG, PNG}, Format(dir)) && k.Settings.HasFormat(Format(dir))
	}
	return strings.HasSuffix(name, ".pdf") && k.Settings.HasFormat(PDF)
}
