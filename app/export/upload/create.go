package upload

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// A creation is not idempotent, so it is journalled as pending before it is sent. If its response is lost, resolvePending finds the
// object by the proposed ID or, since the service may ignore that, by its name.

const maxBulkCards = 100

// formatUniqueName appends a random suffix to name.
func formatUniqueName(name string) string {
	return fmt.Sprintf("%.40s (Punchboard %s)", name, rand.Text()[:6])
}

func newPendingEntry(e entry, values fields) entry {
	e.ID, e.PendingName = strings.ToUpper(uuid.NewString()), values["name"]
	return e
}

// createObject creates the object for e, and records its ID. png is the content of a file.
func (u *uploader) createObject(ctx context.Context, e entry, values fields, png []byte) error {
	e = newPendingEntry(e, values)
	if err := u.journal.appendEntries(e); err != nil {
		return err
	}
	values["_use_this_id"] = e.ID
	created, err := decodeResult[remoteObject](u.sendRequest(ctx, request{http.MethodPost, "/" + e.Type, values, png}))
	if getErrorCode(err) != 0 {
		if err := u.journal.removeEntry(e.Key); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return u.confirmEntry(e, created)
}

func (u *uploader) confirmEntry(e entry, created remoteObject) error {
	id := created.getField("id")
	if !pathSegmentPattern().MatchString(id) {
		return fmt.Errorf("%w: the new %s has no valid id", errUncertain, e.Type)
	}
	e.ID, e.PendingName, e.ExcludedIDs, e.IsProposedID = id, "", nil, id == e.ID && e.Key == gameKey
	if u.createdCount++; e.Type == fileType {
		u.imageCount++
	}
	return u.journal.appendEntries(e)
}

// createMembers adds members to c, which already has the foreign members.
func (u *uploader) createMembers(ctx context.Context, c *component, members []object, foreign []remoteObject) error {
	container, memberFamily := u.journal.entries[c.key], familiesByType[c.objectType]
	for batch := range slices.Chunk(members, maxBulkCards) {
		var cards []fields
		var pending []entry
		for _, member := range batch {
			e, values := entry{Key: member.key, Type: memberFamily.memberType, Parent: c.key}, u.resolveFields(member)
			for _, other := range foreign {
				if other.getField("name") == values["name"] {
					e.ExcludedIDs = append(e.ExcludedIDs, other.getField("id"))
				}
			}
			if c.objectType == "deck" {
				cards, pending = append(cards, values), append(pending, newPendingEntry(e, values))
				continue
			}
			values[memberFamily.parentField] = container.ID
			if err := u.createObject(ctx, e, values, nil); err != nil {
				return u.checkFiles(ctx, err, member)
			}
		}
		if cards != nil {
			if err := u.createCards(ctx, container, cards, pending); err != nil {
				return u.checkFiles(ctx, err, batch...)
			}
		}
	}
	return u.resolvePending(ctx)
}

// createCards leaves the entries pending unless the response has every card, since the request may have been partly applied.
func (u *uploader) createCards(ctx context.Context, deck entry, cards []fields, pending []entry) error {
	if err := u.journal.appendEntries(pending...); err != nil {
		return err
	}
	type bulkResult struct {
		Cards []remoteObject `json:"cards"`
	}
	encoded, _ := json.Marshal(cards) // maps of strings
	result, err := decodeResult[bulkResult](u.sendRequest(ctx, request{method: http.MethodPost, path: deck.formatPath() + "/bulk-cards", fields: fields{"cards": string(encoded)}}))
	if len(result.Cards) != len(pending) {
		return err
	}
	for i := 0; i < len(pending) && err == nil; i++ { // if the order differs, syncComponent corrects the fields
		err = u.confirmEntry(pending[i], result.Cards[i])
	}
	return err
}

// resolvePending confirms or removes every pending entry.
func (u *uploader) resolvePending(ctx context.Context) error {
	// An object counts as absent only after a second search: a read at the end of a rate-limited minute is anonymous, undetectably.
	for _, isFinal := range []bool{false, true} {
		pending := u.journal.listEntries(func(e entry) bool { return e.PendingName != "" })
		if len(pending) == 0 {
			return nil
		}
		var search *objectSearch
		found := map[string]remoteObject{}
		err := u.readAuthenticated(ctx, func() (err error) {
			search = &objectSearch{u, map[string]map[string][]remoteObject{}}
			for i := 0; i < len(pending) && err == nil; i++ {
				found[pending[i].Key], err = search.findObject(ctx, pending[i])
			}
			return err
		})
		for i := 0; i < len(pending) && err == nil; i++ {
			if e := pending[i]; found[e.Key] != nil {
				err = u.confirmEntry(e, found[e.Key])
			} else if isFinal {
				if err = u.journal.removeEntry(e.Key); err == nil {
					err = search.checkAbsence(e)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// An objectSearch reads each list once.
type objectSearch struct {
	*uploader
	lists map[string]map[string][]remoteObject // by path and then by name; nil for a list that the service does not have
}

// listPaths returns the lists that may contain e.
func (s *objectSearch) listPaths(e entry) []string {
	entries := s.journal.entries
	switch {
	case e.Parent != "":
		return []string{entries[e.Parent].formatPath() + "/" + familiesByType[entries[e.Parent].Type].memberList}
	case e.Type == fileType:
		return []string{entries[folderKey].formatPath() + "/files"}
	case e.Key == folderKey:
		return []string{"/folder/" + s.rootFolderID + "/folders"}
	case e.Key == gameKey:
		return []string{"/user/" + s.userID + "/games"}
	}
	paths := []string{entries[gameKey].formatPath() + "/" + formatListName(e.Type)}
	if relationship := string(s.products[e.Product].Relationship); pathSegmentPattern().MatchString(relationship) {
		paths = append(paths, entries[gameKey].formatPath()+"/"+relationship)
	}
	return paths
}

// findObject returns the object that the pending entry e created, or nil.
func (s *objectSearch) findObject(ctx context.Context, e entry) (remoteObject, error) {
	if e.Type != "card" { // a bulk request proposes no IDs
		if object, err := s.getObject(ctx, e.formatPath()); object != nil || err != nil {
			return object, err
		}
	}
	for _, path := range s.listPaths(e) {
		if _, isRead := s.lists[path]; !isRead {
			objects, err := s.listObjects(ctx, path)
			if s.lists[path] = nil; isNotFound(err) {
				continue
			} else if err != nil {
				return nil, err
			}
			s.lists[path] = map[string][]remoteObject{}
			for _, object := range objects {
				s.lists[path][object.getField("name")] = append(s.lists[path][object.getField("name")], object)
			}
		}
		for _, object := range s.lists[path][e.PendingName] {
			if !slices.Contains(e.ExcludedIDs, object.getField("id")) {
				return object, nil
			}
		}
	}
	return nil, nil
}

// checkAbsence returns an error if the component of e may exist although the search did not find it.
func (s *objectSearch) checkAbsence(e entry) error {
	if !e.isComponent() || s.journal.entries[gameKey].IsProposedID || slices.ContainsFunc(s.listPaths(e), func(path string) bool { return s.lists[path] != nil }) {
		return nil
	}
	return fmt.Errorf("the service does not say whether an interrupted request created %q; if the game at thegamecrafter.com has it, delete it there, and then upload again", e.PendingName)
}
