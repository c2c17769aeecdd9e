package server

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"

	"punchboard/internal/gamefs"
)

// A watcher detects changes to the files that a build read. It watches their directories, since many editors save by replacing
// the file.
type watcher struct {
	notify          *fsnotify.Watcher
	isLastChangeOwn atomic.Bool // the editor made the last change, which is therefore complete

	mu                 sync.Mutex
	dependencies       map[string]bool        // case-folded paths: true if the build requested it, false for an ancestor directory
	changedDuringBuild map[string]bool        // the paths that changed while a build ran; nil between builds
	invalidate         context.CancelFunc     // marks the last build as stale
	renamedPaths       map[string]bool        // since the last build
	ownWrites          map[string]os.FileInfo // by case-folded path; cleared by each build
	stopped            chan struct{}
}

func newWatcher() (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notify: notify, invalidate: func() {}, renamedPaths: map[string]bool{}, ownWrites: map[string]os.FileInfo{}, stopped: make(chan struct{})}
	go w.processEvents()
	return w, nil
}

func (w *watcher) close() {
	w.notify.Close()
	<-w.stopped
}

func (w *watcher) processEvents() {
	defer close(w.stopped)
	for {
		select {
		case event, isOpen := <-w.notify.Events:
			if !isOpen {
				return
			}
			w.handleEvent(event)
		case <-w.notify.Errors: // events were lost
			w.mu.Lock()
			w.invalidate()
			w.mu.Unlock()
		}
	}
}

func (w *watcher) handleEvent(event fsnotify.Event) {
	if event.Op == fsnotify.Chmod { // backup and indexing programs generate these frequently
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	// On Windows, notify.Remove waits for the goroutine that sends events, so calling it here would deadlock.
	if event.Has(fsnotify.Rename) {
		w.renamedPaths[event.Name] = true
	}
	file := gamefs.FoldCase(event.Name)
	if written := w.ownWrites[file]; written != nil && isUnchanged(event.Name, written) {
		return
	}
	if w.changedDuringBuild != nil {
		w.changedDuringBuild[file] = true
	}
	if w.isDependency(file) {
		w.isLastChangeOwn.Store(false)
		w.invalidate()
	}
}

func isUnchanged(file string, previous os.FileInfo) bool {
	current, err := os.Stat(file)
	return err == nil && os.SameFile(current, previous) && current.ModTime().Equal(previous.ModTime()) && current.Size() == previous.Size()
}

// reportOwnWrites marks the last build as stale at once. The files that are the keys of versions are relative to dir. The next
// build ignores the events of these writes, which would otherwise restart it.
func (w *watcher) reportOwnWrites(dir string, versions map[string]string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for name := range versions {
		file := filepath.Join(dir, filepath.FromSlash(name))
		w.ownWrites[gamefs.FoldCase(file)], _ = os.Stat(file) // nil for a removed file
	}
	w.isLastChangeOwn.Store(true)
	w.invalidate()
}

// isDependency reports whether file was read, is an ancestor of a read file, or is in a listed directory.
func (w *watcher) isDependency(file string) bool {
	_, previousKeys := w.dependencies[file]
	return previousKeys || w.dependencies[filepath.Dir(file)] && !strings.HasPrefix(filepath.Base(file), ".")
}

// beginBuild returns a context that is cancelled when the new build becomes stale.
func (w *watcher) beginBuild(ctx context.Context) (validityCtx context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.invalidate()
	validityCtx, w.invalidate = context.WithCancel(ctx)
	w.changedDuringBuild = map[string]bool{}
	return validityCtx
}

// endBuild records the paths that the build requested. names are relative to dir.
func (w *watcher) endBuild(dir string, names []string) error {
	read, directories := map[string]bool{gamefs.FoldCase(dir): false}, map[string]bool{dir: true}
	for _, name := range names {
		file := filepath.Join(dir, filepath.FromSlash(name))
		read[gamefs.FoldCase(file)] = true
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			directories[file] = true
		}
		for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
			directories[filepath.Join(dir, filepath.FromSlash(parent))] = true
		}
	}
	for directory := range directories {
		if folded := gamefs.FoldCase(directory); !read[folded] {
			read[folded] = false
		}
	}
	added, err := w.setWatchedDirectories(directories)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.dependencies = read
	// A newly watched directory may have changed between the read and the start of the watch.
	if added || slices.ContainsFunc(slices.Collect(maps.Keys(w.changedDuringBuild)), w.isDependency) {
		w.invalidate()
	}
	w.changedDuringBuild = nil
	clear(w.ownWrites)
	return err
}

// setWatchedDirectories skips missing directories, whose creation is detected through their parents.
func (w *watcher) setWatchedDirectories(directories map[string]bool) (added bool, watchErr error) {
	w.mu.Lock()
	renamedPaths := slices.Collect(maps.Keys(w.renamedPaths))
	clear(w.renamedPaths)
	w.mu.Unlock()
	for _, directory := range w.notify.WatchList() {
		// A watch follows a renamed directory, and would be mistaken for a watch on its replacement.
		isRenamed := slices.ContainsFunc(renamedPaths, func(renamed string) bool {
			return strings.HasPrefix(directory+string(filepath.Separator), renamed+string(filepath.Separator))
		})
		if isRenamed || !directories[directory] {
			_ = w.notify.Remove(directory) // the watch may already be removed
		} else {
			delete(directories, directory)
		}
	}
	for directory := range directories {
		if info, err := os.Lstat(directory); err != nil || !info.IsDir() {
			continue
		}
		if err := w.notify.Add(directory); err != nil {
			watchErr = err
		} else {
			added = true
		}
	}
	return added, watchErr
}
