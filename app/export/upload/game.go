package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// syncGame sets only the game's name, and only when it changes locally: the shop page is the designer's to edit.
func (u *uploader) syncGame(ctx context.Context) error {
	if err := u.forgetIfDeleted(ctx, gameKey, entry.isComponent); err != nil {
		return err
	}
	if !u.journal.hasObject(gameKey) {
		designerID, err := u.findDesigner(ctx)
		if err != nil {
			return err
		}
		if err := u.journal.appendEntries(entry{Key: userKey, Type: userKey, ID: u.userID}); err != nil {
			return err
		}
		if err := u.createObject(ctx, entry{Key: gameKey, Type: gameKey}, fields{"name": formatUniqueName(u.gameName), "designer_id": designerID}, nil); err != nil {
			return err
		}
	}
	game, expected := u.journal.entries[gameKey], fields{"name": u.gameName}
	if game.Directory = u.journal.directoryName; game.Name == u.gameName {
		return u.journal.appendEntries(game)
	}
	if _, err := u.sendRequest(ctx, request{method: http.MethodPut, path: game.formatPath(), fields: expected}); err != nil {
		return err
	}
	var actual remoteObject
	err := u.readAuthenticated(ctx, func() (err error) {
		actual, err = u.getObject(ctx, game.formatPath())
		return err
	})
	if changes := listChanges(expected, actual); err != nil || len(changes) > 0 {
		return cmp.Or(err, u.newMismatchError(u.gameName, changes, actual))
	}
	game.Name = u.gameName
	return u.journal.appendEntries(game)
}

func (u *uploader) findDesigner(ctx context.Context) (id string, _ error) {
	var designers []remoteObject
	err := u.readAuthenticated(ctx, func() (err error) {
		designers, err = u.listObjects(ctx, "/user/"+u.userID+"/designers")
		return err
	})
	if err != nil || len(designers) == 0 {
		return "", cmp.Or(err, errors.New("the account has no designer; add one at thegamecrafter.com"))
	}
	var names []string
	for _, designer := range designers {
		if strings.EqualFold(designer.getField("name"), u.options.Designer) || u.options.Designer == "" && len(designers) == 1 {
			return designer.getField("id"), nil
		}
		names = append(names, fmt.Sprintf("%q", u.redactText(designer.getField("name"))))
	}
	return "", fmt.Errorf("name one of the account's designers, with --designer or in the editor: %s", strings.Join(names, ", "))
}

func (u *uploader) syncFolder(ctx context.Context) error {
	if err := u.forgetIfDeleted(ctx, folderKey, func(e entry) bool { return e.Type == fileType }); err != nil || u.journal.hasObject(folderKey) {
		return err
	}
	return u.createObject(ctx, entry{Key: folderKey, Type: folderKey}, fields{"name": formatUniqueName(u.gameName), "parent_id": u.rootFolderID, "user_id": u.userID}, nil)
}

// forgetIfDeleted removes the entry for key and its children if the object was deleted at the vendor.
func (u *uploader) forgetIfDeleted(ctx context.Context, key string, isChild func(entry) bool) error {
	if u.journal.hasObject(key) {
		if object, err := u.getObject(ctx, u.journal.entries[key].formatPath()); object != nil || err != nil {
			return err
		}
	}
	for _, child := range slices.Concat(u.journal.listEntries(isChild), []entry{{Key: key}}) {
		if err := u.journal.removeEntry(child.Key); err != nil {
			return err
		}
	}
	return nil
}
