package edit

import (
	"bytes"
	"slices"
)

// maxHistoryBytes bounds the file contents on the undo stack. The newest record is kept at any size.
const maxHistoryBytes = 256 << 20

type historyRecord struct {
	HistoryEntry
	mergeKey string
	changes  []fileChange
}

func (w *Workspace) getHistory() (history History) {
	if count := len(w.undoStack); count > 0 {
		history.Undo = new(w.undoStack[count-1].HistoryEntry)
	}
	if count := len(w.redoStack); count > 0 {
		history.Redo = new(w.redoStack[count-1].HistoryEntry)
	}
	return history
}

func (w *Workspace) newResult(changes []fileChange) Result {
	result := Result{Versions: map[string]string{}, History: w.getHistory()}
	for _, change := range changes {
		result.Versions[change.name] = w.retainContent(change.after)
	}
	return result
}

func (w *Workspace) recordChanges(label, mergeKey string, changes []fileChange) {
	if changes == nil {
		return
	}
	w.lastEntryID++
	record := &historyRecord{HistoryEntry{w.lastEntryID, label}, mergeKey, slices.Clone(changes)}
	if last := len(w.undoStack) - 1; last >= 0 && len(w.redoStack) == 0 && record.canFollow(w.undoStack[last]) {
		for i, earlier := range w.undoStack[last].changes {
			record.changes[i].before = earlier.before
		}
		w.undoStack = w.undoStack[:last]
	}
	w.undoStack, w.redoStack = append(w.undoStack, record), nil
	byteCount := 0
	for i, retained := range slices.Backward(w.undoStack) {
		if byteCount > maxHistoryBytes {
			w.undoStack = slices.Delete(w.undoStack, 0, i+1)
			break
		}
		for _, change := range retained.changes {
			byteCount += len(change.before) + len(change.after)
		}
	}
}

// canFollow reports whether r can merge with earlier: they share a merge key, and no other program wrote between them.
func (r *historyRecord) canFollow(earlier *historyRecord) bool {
	return r.mergeKey != "" && r.mergeKey == earlier.mergeKey && slices.EqualFunc(earlier.changes, r.changes, func(a, b fileChange) bool {
		return a.name == b.name && bytes.Equal(a.after, b.before)
	})
}

// Undo restores the files of entry, which must be the next one to undo.
func (w *Workspace) Undo(entry HistoryEntry) (Result, error) {
	return w.revertRecord(entry, &w.undoStack, &w.redoStack)
}

// Redo repeats entry, which must be the next one to redo.
func (w *Workspace) Redo(entry HistoryEntry) (Result, error) {
	return w.revertRecord(entry, &w.redoStack, &w.undoStack)
}

// revertRecord writes the inverse of the top record of from, and pushes that inverse on to.
func (w *Workspace) revertRecord(entry HistoryEntry, from, to *[]*historyRecord) (Result, error) {
	return runTransaction(w, nil, func(t *transaction) (Result, error) {
		last := len(*from) - 1
		if last < 0 || (*from)[last].ID != entry.ID {
			return Result{}, newErrorf(CodeConflict, "history entry %d is not the next one, because another tab has edited the game", entry.ID)
		}
		inverse := &historyRecord{HistoryEntry: (*from)[last].HistoryEntry}
		for _, change := range (*from)[last].changes {
			inverse.changes = append(inverse.changes, fileChange{change.name, computeVersion(change.after), change.after, change.before})
		}
		if err := t.writeChanges(inverse.changes); err != nil {
			return Result{}, err
		}
		*from, *to = (*from)[:last], append(*to, inverse)
		return w.newResult(inverse.changes), nil
	})
}
