package upload

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/output"
	"punchboard/internal/variant"
)

// The keys and types of the entries that are not components or members.
const (
	userKey   = "user"
	folderKey = "folder"
	gameKey   = "game"
	fileType  = "file"
)

// journalHeader is the first line of a journal.
const journalHeader = `{"format":1}`

// An entry records one object that an upload created.
type entry struct {
	Key       string `json:"key"`
	Type      string `json:"type,omitempty"`
	ID        string `json:"id,omitempty"`     // empty in the line that removes an entry
	Parent    string `json:"parent,omitempty"` // the key of a member's component
	Product   string `json:"product,omitempty"`
	Name      string `json:"name,omitempty"`
	Directory string `json:"directory,omitempty"` // the base name of the game's directory
	Digest    string `json:"digest,omitempty"`    // object.computeDigest, as last read back
	// PendingName is the name in a creation request whose result is not yet known. ID is then the one that was proposed, and
	// ExcludedIDs are the objects that already had the name.
	PendingName string   `json:"pending,omitempty"`
	ExcludedIDs []string `json:"excluded,omitempty"`
	// IsProposedID is true if the service accepted the ID that was proposed.
	IsProposedID bool `json:"proposed,omitempty"`
}

func (e entry) formatPath() string { return "/" + e.Type + "/" + e.ID }

func (e entry) isComponent() bool { return e.Parent == "" && strings.HasPrefix(e.Key, "component/") }

// A journal is the game's record of its uploads, as JSON lines. Each change is appended, and a later line replaces an earlier one.
type journal struct {
	path          string
	directoryName string
	entries       map[string]entry
	file          *os.File // nil unless it is open for writing
}

func getJournalName(selection string) string {
	if selection == "" {
		return Target + ".jsonl"
	}
	return Target + "." + variant.FormatFileName(selection) + ".jsonl"
}

// readJournal returns an empty journal if the game has none.
func readJournal(dir, selection string) (*journal, error) {
	name := getJournalName(selection)
	absoluteDir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	j := &journal{path: filepath.Join(dir, name), directoryName: filepath.Base(absoluteDir), entries: map[string]entry{}}
	if _, err := os.Lstat(j.path); errors.Is(err, os.ErrNotExist) {
		return j, nil
	}
	files, err := gamefs.Open(dir, "")
	if err != nil {
		return nil, err
	}
	defer files.Close()
	data, diagnostic := files.ReadFile(name, limits.MaxTextFileBytes, diag.NewFileLocation(name))
	if diagnostic != nil {
		return nil, diagnostic
	}
	lines := bytes.Split(data, []byte("\n"))
	if string(bytes.TrimSpace(lines[0])) != journalHeader {
		return nil, fmt.Errorf("%s is not an upload record of format 1; restore it, or update Punchboard", j.path)
	}
	for i, line := range lines[1:] {
		var parsed entry
		err := json.Unmarshal(line, &parsed)
		if isLast := i == len(lines)-2; err != nil && isLast || len(bytes.TrimSpace(line)) == 0 { // a crash can truncate the last line
			continue
		}
		if err != nil || !j.isValid(parsed) {
			return nil, fmt.Errorf("%s:%d: invalid entry; restore the file, or delete it to upload as a new game", j.path, i+2)
		}
		j.applyEntry(parsed)
	}
	return j, nil
}

// isValid restricts the paths that a journal can address to those of the object types that an upload creates.
func (j *journal) isValid(e entry) bool {
	switch {
	case e.ID == "":
		return e.Key != ""
	case !pathSegmentPattern().MatchString(e.ID):
		return false
	case e.Parent != "":
		return e.Type != "" && e.Type == familiesByType[j.entries[e.Parent].Type].memberType && strings.HasPrefix(e.Key, e.Parent+"/")
	case e.isComponent():
		return familiesByType[e.Type].sides != nil
	case e.Type == fileType:
		return strings.HasPrefix(e.Key, "file/")
	}
	return e.Type == e.Key && slices.Contains([]string{userKey, folderKey, gameKey}, e.Key)
}

func (j *journal) applyEntry(e entry) {
	if e.ID != "" {
		j.entries[e.Key] = e
		return
	}
	if j.entries[e.Key].isComponent() {
		maps.DeleteFunc(j.entries, func(_ string, member entry) bool { return member.Parent == e.Key })
	}
	delete(j.entries, e.Key)
}

// hasObject reports whether the object for key is known to have been created.
func (j *journal) hasObject(key string) bool {
	return j.entries[key].ID != "" && j.entries[key].PendingName == ""
}

// listEntries returns the entries that match, sorted by key, and so each component before its members.
func (j *journal) listEntries(matches func(entry) bool) (entries []entry) {
	for _, e := range j.entries {
		if matches(e) {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Key, b.Key) })
	return entries
}

func (j *journal) listMembers(componentKey string) []entry {
	return j.listEntries(func(e entry) bool { return e.Parent == componentKey })
}

func encodeEntries(entries []entry) []byte {
	var lines bytes.Buffer
	for _, e := range entries {
		_ = json.NewEncoder(&lines).Encode(e) // an entry has only strings and booleans
	}
	return lines.Bytes()
}

// compactFile atomically rewrites the file with one line for each entry. That also replaces a symbolic link.
func (j *journal) compactFile() error {
	return output.WriteFile(j.path, append([]byte(journalHeader+"\n"), encodeEntries(j.listEntries(func(entry) bool { return true }))...))
}

func (j *journal) openFile() (err error) {
	if err = j.compactFile(); err == nil {
		j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func (j *journal) closeFile() error { return errors.Join(j.file.Close(), j.compactFile()) }

// appendEntries records entries. A pending entry must survive a power failure, unless it is a file, whose duplicate is harmless.
func (j *journal) appendEntries(entries ...entry) error {
	if len(entries) == 0 {
		return nil
	}
	if _, err := j.file.Write(encodeEntries(entries)); err != nil {
		return err
	}
	for _, e := range entries {
		j.applyEntry(e)
	}
	if entries[0].PendingName != "" && entries[0].Type != fileType {
		return j.file.Sync()
	}
	return nil
}

// removeEntry also removes the members of a component.
func (j *journal) removeEntry(key string) error { return j.appendEntries(entry{Key: key}) }
