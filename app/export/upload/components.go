package upload

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// maxSyncRounds covers creation, the fields that creation did not set, one anonymous read, and the final read.
const maxSyncRounds = 4

// resolveFields returns the fields of o, with the IDs of its images.
func (u *uploader) resolveFields(o object) fields {
	values := maps.Clone(o.fields)
	for side, image := range o.images {
		values[side+"_id"] = u.journal.entries[image.key].ID
	}
	return values
}

// listChanges returns the expected fields whose values differ in actual.
func listChanges(expected fields, actual remoteObject) fields {
	changes := maps.Clone(expected)
	maps.DeleteFunc(changes, func(name, value string) bool { return actual.getField(name) == value })
	return changes
}

func (u *uploader) newMismatchError(name string, changes fields, actual remoteObject) error {
	if actual == nil {
		return fmt.Errorf("the service accepted %q, but it is missing when read back", name)
	}
	var differences []string
	for _, field := range slices.Sorted(maps.Keys(changes)) {
		differences = append(differences, fmt.Sprintf("%s is %q, expected %q", field, u.redactText(actual.getField(field)), changes[field]))
	}
	return fmt.Errorf("the service accepted %q, but did not store it: %s", name, strings.Join(differences, "; "))
}

// readComponent returns the recorded objects of a component by key, and the members that no upload created. It removes
// the entries of objects that were deleted at the vendor.
func (u *uploader) readComponent(ctx context.Context, key string) (actual map[string]remoteObject, foreign []remoteObject, _ error) {
	if !u.journal.hasObject(key) {
		return nil, nil, nil
	}
	container, members := u.journal.entries[key], u.journal.listMembers(key)
	containerFamily := familiesByType[container.Type]
	err := u.readAuthenticated(ctx, func() (err error) {
		actual, foreign = map[string]remoteObject{}, nil
		if actual[key], err = u.getObject(ctx, container.formatPath()); actual[key] == nil || containerFamily.memberType == "" {
			return err
		}
		listed, err := u.listObjects(ctx, container.formatPath()+"/"+containerFamily.memberList)
		objectsByID := map[string]remoteObject{}
		for _, object := range listed {
			objectsByID[object.getField("id")] = object
		}
		for i := 0; i < len(members) && err == nil; i++ {
			member := members[i]
			if actual[member.Key] = objectsByID[member.ID]; actual[member.Key] == nil { // paging can skip an object
				actual[member.Key], err = u.getObject(ctx, member.formatPath())
			}
			delete(objectsByID, member.ID)
		}
		foreign = slices.Collect(maps.Values(objectsByID))
		return err
	})
	for _, e := range append(members, container) {
		parentField, parentID := "game_id", u.journal.entries[gameKey].ID
		if e.Parent != "" {
			parentField, parentID = containerFamily.parentField, container.ID
		}
		// An object that was moved to another parent now belongs to the designer.
		if actualParent := actual[e.Key].getField(parentField); err == nil && (actual[e.Key] == nil || actualParent != "" && actualParent != parentID) {
			delete(actual, e.Key)
			err = u.journal.removeEntry(e.Key)
		}
	}
	if actual[key] == nil {
		actual = nil
	}
	return actual, foreign, err
}

// syncComponent writes the differences until a read finds none, since the service ignores parameters that it does not know.
func (u *uploader) syncComponent(ctx context.Context, c *component) error {
	objects := append([]object{c.object}, c.members...)
	for round := 1; ; round++ {
		actual, foreign, err := u.readComponent(ctx, c.key)
		if err != nil {
			return err
		}
		for _, obsolete := range c.listObsoleteMembers(u.journal) {
			if err := u.deleteObject(ctx, obsolete); err != nil {
				return err
			}
		}
		var missing []object
		var mismatchErr error
		for _, o := range objects {
			changes := listChanges(u.resolveFields(o), actual[o.key])
			if len(changes) > 0 && mismatchErr == nil {
				mismatchErr = u.newMismatchError(o.fields["name"], changes, actual[o.key])
			}
			switch {
			case len(changes) == 0:
			case round == maxSyncRounds:
				return mismatchErr
			case actual[o.key] != nil:
				err = u.updateObject(ctx, o, changes)
			case o.key == c.key:
				err = u.createComponent(ctx, c)
			default:
				missing = append(missing, o)
			}
			if err != nil {
				return u.checkFiles(ctx, err, o)
			}
		}
		if mismatchErr == nil {
			if len(foreign) > 0 {
				u.addWarning("%s also has pieces that Punchboard did not make (%d). They are unchanged, and will be printed.", c.fields["name"], len(foreign))
			}
			return u.recordDigests(objects)
		}
		if err := u.createMembers(ctx, c, missing, foreign); err != nil {
			return err
		}
	}
}

// createComponent uses a unique name, which it replaces once the ID is recorded.
func (u *uploader) createComponent(ctx context.Context, c *component) error {
	values, name := u.resolveFields(c.object), c.fields["name"]
	values["name"], values["game_id"], values["identity"] = formatUniqueName(name), u.journal.entries[gameKey].ID, c.product.Name
	if strings.HasPrefix(c.objectType, "customcolor") {
		values["diecolor"] = "white" // white is unprinted; the designer may choose another colour later
	}
	if err := u.createObject(ctx, entry{Key: c.key, Type: c.objectType, Product: c.product.Name, Name: name}, values, nil); err != nil {
		return err
	}
	return u.updateObject(ctx, c.object, fields{"name": name})
}

// updateObject clears the proof flag of each replaced image, which the service may not do.
func (u *uploader) updateObject(ctx context.Context, o object, changes fields) error {
	for side := range o.images {
		if changes[side+"_id"] != "" {
			changes["has_proofed_"+side] = "0"
		}
	}
	_, err := u.sendRequest(ctx, request{method: http.MethodPut, path: u.journal.entries[o.key].formatPath(), fields: changes})
	return err
}

func (u *uploader) recordDigests(objects []object) error {
	var changed []entry
	for _, o := range objects {
		if e, digest := u.journal.entries[o.key], o.computeDigest(); e.Digest != digest {
			if e.Digest = digest; e.isComponent() {
				e.Name = o.fields["name"]
			}
			changed = append(changed, e)
		}
	}
	return u.journal.appendEntries(changed...)
}

// checkFiles returns writeErr, or errFileMissing if its cause is that an image of objects was deleted at the vendor.
func (u *uploader) checkFiles(ctx context.Context, writeErr error, objects ...object) error {
	if getErrorCode(writeErr) != codeUnknownID {
		return writeErr
	}
	for _, o := range objects {
		for _, image := range o.images {
			if err := u.forgetIfDeleted(ctx, image.key, func(entry) bool { return false }); err != nil {
				return err
			}
			if !u.journal.hasObject(image.key) {
				writeErr = errFileMissing
			}
		}
	}
	return writeErr
}

func (u *uploader) deleteObject(ctx context.Context, e entry) error {
	if _, err := u.sendRequest(ctx, request{method: http.MethodDelete, path: e.formatPath()}); err != nil && !isNotFound(err) {
		return err
	}
	return u.journal.removeEntry(e.Key)
}

// removeObsoleteComponents keeps a container to which the designer has added members, and removes only its own members from it.
func (u *uploader) removeObsoleteComponents(ctx context.Context) error {
	for _, obsolete := range u.listObsoleteComponents(u.journal) {
		u.subject = cmp.Or(obsolete.Name, obsolete.Product)
		u.reportStatus("Removing " + u.subject)
		actual, foreign, err := u.readComponent(ctx, obsolete.Key)
		if err == nil && actual != nil && len(foreign) == 0 {
			err = u.deleteObject(ctx, obsolete)
		} else if err == nil && actual != nil {
			for _, member := range u.journal.listMembers(obsolete.Key) {
				if err := u.deleteObject(ctx, member); err != nil {
					return err
				}
			}
			u.addWarning("%s was not removed, because it has pieces that Punchboard did not make (%d). Only those remain in it.", u.subject, len(foreign))
			err = u.journal.removeEntry(obsolete.Key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
