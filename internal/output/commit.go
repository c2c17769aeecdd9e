package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/gamefs"
)

// DisplacedDirectory receives user files whose names conflict with output files.
const DisplacedDirectory = "kept"

// Commit moves the staged files to the output directory and returns their sorted names. It removes unedited files of earlier
// batches that match isOwned and were not rewritten. Unchanged files are not touched. If a step fails, all are rolled back.
// Commits to one directory are serialized.
func (b *Batch) Commit(isOwned func(name string) bool) ([]string, error) {
	b.stateMutex.Lock()
	defer b.stateMutex.Unlock()
	if b.isClosed {
		return nil, errClosed
	}
	defer b.releaseResources()
	if b.writeErr != nil {
		return nil, b.writeErr
	}
	names := slices.Sorted(maps.Keys(b.files))
	defer lockDirectory(b.dir)()
	c := commit{
		Batch: b, previous: readManifest(b.root, manifestName), states: map[string]directoryState{".": dirPresent},
		onDisk: map[string]fileChecksum{}, stale: map[string]bool{}, vacatedDirs: map[string]bool{},
	}
	if err := c.recoverPending(); err != nil {
		return nil, err
	}
	if err := c.applyChanges(names, isOwned); err != nil {
		c.rollBack()
		return nil, err
	}
	_ = b.root.Remove(pendingName) // the manifest now includes its entries
	for dir := range c.vacatedDirs {
		for dir != "." && b.root.Remove(dir) == nil {
			dir = path.Dir(dir)
		}
	}
	return names, nil
}

// DisplacedFiles returns the new names of the foreign or edited files that Commit moved to DisplacedDirectory.
func (b *Batch) DisplacedFiles() []string { return b.displaced }

// MarkPartial declares that each key of fullNames holds only part of the game.
// Commit renames an earlier, complete file of that name to the key's value, instead of replacing it.
func (b *Batch) MarkPartial(fullNames map[string]string) { b.fullNames = fullNames }

// Preserved returns the new names of the complete files that Commit renamed.
func (b *Batch) Preserved() []string { return b.preserved }

type directoryState uint8

const (
	dirPresent   directoryState = iota + 1
	dirAbsent                   // no entry has this name
	dirInstalled                // renamed from staging with all its files
	dirBlocked                  // a file or link has this name
)

type commit struct {
	*Batch
	previous manifest
	states   map[string]directoryState
	moves    [][2]string
	onDisk   map[string]fileChecksum // of the files to write that exist, unchanged or unedited
	stale    map[string]bool         // files to remove

	vacatedDirs map[string]bool // removed afterwards if empty
}

// recoverPending adds to the manifest the files that a killed commit had already moved in.
func (c *commit) recoverPending() error {
	pending := readManifest(c.root, pendingName)
	if len(pending) == 0 {
		return nil
	}
	for name, entry := range pending {
		if c.getDirectoryState(path.Dir(name)) == dirPresent && matchesChecksum(c.root, name, entry.fileChecksum) {
			c.previous[name] = entry
		}
	}
	return c.writeManifest(manifestName, c.previous)
}

func (c *commit) applyChanges(names []string, isOwned func(string) bool) error {
	c.checksumFiles(names, isOwned)
	if err := c.checkInputs(names); err != nil {
		return err
	}
	replaceableDirs, completeNames := c.findReplaceableDirectories(names), c.markPartialFiles(names)
	pending := maps.Clone(c.files)
	for _, name := range completeNames {
		pending[c.fullNames[name]] = c.previous[name]
	}
	if err := c.writeManifest(pendingName, pending); err != nil {
		return err
	}
	for _, dir := range replaceableDirs {
		if c.discardFile(dir) == nil { // fails on Windows while a file is open; the files are then replaced individually
			maps.DeleteFunc(c.states, func(name string, _ directoryState) bool { return strings.HasPrefix(name, dir+"/") })
			c.states[dir] = dirInstalled
			if err := c.moveFile(c.staging.getStagedPath(dir), dir, dir); err != nil {
				return err
			}
		}
	}
	// Remove stale files first: on a case-insensitive file system, one may have the name of a new file.
	for _, name := range slices.Sorted(maps.Keys(c.stale)) {
		if c.getDirectoryState(path.Dir(name)) != dirPresent {
			continue
		}
		if err := c.discardFile(name); err != nil {
			return err
		}
		if caseVariant, ok := c.claimed[gamefs.FoldCase(name)]; ok {
			delete(c.onDisk, caseVariant)
		}
	}
	for _, name := range completeNames {
		if err := c.preserveFile(name); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := c.installFile(name); err != nil {
			return err
		}
	}
	maps.Copy(c.previous, pending)
	return c.writeManifest(manifestName, c.previous)
}

// markPartialFiles flags the partial files in the manifest, and returns those that would replace a complete file.
func (c *commit) markPartialFiles(names []string) (completeNames []string) {
	for _, name := range names {
		if c.fullNames[name] == "" {
			continue
		}
		isComplete := c.isUnedited(name) && !c.previous[name].IsPartial
		if isComplete && c.isUnchanged(name) {
			continue
		}
		if c.files[name] = (manifestEntry{c.files[name].fileChecksum, true}); isComplete {
			completeNames = append(completeNames, name)
		}
	}
	return completeNames
}

func (c *commit) preserveFile(name string) error {
	fullName := c.fullNames[name]
	if recorded, ok := c.previous[fullName]; ok && matchesChecksum(c.root, fullName, recorded.fileChecksum) {
		c.onDisk[fullName] = recorded.fileChecksum
	}
	if err := c.clearDestination(fullName); err != nil {
		return err
	}
	c.preserved = append(c.preserved, fullName)
	return c.moveFile(name, fullName, name)
}

// getDirectoryState never follows a symbolic link, so none can redirect a write or removal.
func (c *commit) getDirectoryState(dir string) directoryState {
	if state := c.states[dir]; state != 0 {
		return state
	}
	state := c.getDirectoryState(path.Dir(dir))
	if state != dirPresent {
		return state
	}
	if info, err := c.root.Lstat(dir); err != nil {
		state = dirAbsent
	} else if !info.IsDir() {
		state = dirBlocked
	}
	c.states[dir] = state
	return state
}

func (c *commit) installFile(name string) error {
	dir := path.Dir(name)
	state := c.getDirectoryState(dir)
	for state != dirPresent && c.getDirectoryState(path.Dir(dir)) != dirPresent {
		dir = path.Dir(dir)
	}
	switch state {
	case dirInstalled:
		return nil
	case dirAbsent:
		c.states[dir] = dirInstalled
		return c.moveFile(c.staging.getStagedPath(dir), dir, dir)
	case dirBlocked:
		return fmt.Errorf("can't write into %s: it is a link or a file, not a directory", c.getOutputPath(dir))
	}
	if c.isUnchanged(name) {
		return nil
	}
	if err := c.clearDestination(name); err != nil {
		return err
	}
	return c.moveFile(c.staging.getStagedPath(name), name, name)
}

func (c *commit) clearDestination(name string) error {
	info, err := c.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return newWriteError(c.getOutputPath(name), err)
	case info.IsDir():
		return fmt.Errorf("can't write %s: a directory has that name", c.getOutputPath(name))
	}
	if c.isUnedited(name) {
		return c.discardFile(name)
	}
	return c.displaceFile(name)
}

func (c *commit) displaceFile(name string) error {
	extension := path.Ext(name)
	target := path.Join(DisplacedDirectory, name)
	if err := c.root.MkdirAll(path.Dir(target), 0o777); err != nil {
		return newWriteError(c.getOutputPath(target), err)
	}
	delete(c.states, DisplacedDirectory)
	for n := 2; ; n++ {
		if _, err := c.root.Lstat(target); err != nil {
			break
		}
		target = path.Join(DisplacedDirectory, strings.TrimSuffix(name, extension)+"-"+strconv.Itoa(n)+extension)
	}
	c.displaced = append(c.displaced, target)
	return c.moveFile(name, target, name)
}

// writeManifest replaces the file name atomically.
func (c *commit) writeManifest(name string, files manifest) error {
	stagedPath := c.staging.getStagedPath(name)
	err := c.root.WriteFile(stagedPath, files.encodeJSON(), 0o666)
	if err == nil {
		err = renameWithRetry(c.rename, stagedPath, name)
	}
	if err != nil {
		return newWriteError(c.getOutputPath(name), err)
	}
	return nil
}

// discardFile moves name into the staging area, from which rollBack can restore it.
func (c *commit) discardFile(name string) error {
	return c.moveFile(name, c.staging.getBackupPath(len(c.moves)), name)
}

func (c *commit) moveFile(from, to, displayName string) error {
	if err := renameWithRetry(c.rename, from, to); err != nil {
		return fmt.Errorf("%w; if another program has it open, close it there", newWriteError(c.getOutputPath(displayName), err))
	}
	c.moves = append(c.moves, [2]string{from, to})
	return nil
}

func (c *commit) rollBack() {
	for _, move := range slices.Backward(c.moves) {
		_ = renameWithRetry(c.rename, move[1], move[0]) // best effort; the caller reports the original error
	}
	_ = c.root.Remove(pendingName)
	c.displaced, c.preserved = nil, nil
}
