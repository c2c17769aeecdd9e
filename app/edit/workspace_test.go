package edit

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestChangedFileIsNeverOverwritten(t *testing.T) {
	game := newTestGame(t, map[string]string{"game.toml": "a = 1\n"})
	request := Request{Versions: game.getVersions(), Operations: parseOperations(t, `{"type":"set","path":["a"],"value":2}`)}
	game.saveFile("game.toml", "a = [broken\n")
	_, err := game.Apply(request)
	conflict := assertErrorCode(t, err, CodeConflict).Conflicts[0]
	if conflict.CurrentText != "a = [broken\n" || conflict.ProposedText != "a = 2\n" || game.readFiles()["game.toml"] != conflict.CurrentText {
		t.Fatalf("conflict = %+v", conflict)
	}
	overwrite := Request{Operations: []Operation{{Type: OpSetText, File: "game.toml", Text: conflict.ProposedText}}}
	_, err = game.Apply(overwrite)
	_ = assertErrorCode(t, err, CodeConflict)
	overwrite.Versions = map[string]string{"game.toml": conflict.Version}
	result, err := game.Apply(overwrite)
	assertNoError(t, err)
	_, err = game.Undo(HistoryEntry{ID: result.History.Undo.ID + 1})
	_ = assertErrorCode(t, err, CodeConflict)
	game.saveFile("game.toml", "a = 3\n")
	_, err = game.Undo(*result.History.Undo)
	if conflict := assertErrorCode(t, err, CodeConflict).Conflicts[0]; conflict.CurrentText != "a = 3\n" || conflict.ProposedText != "a = [broken\n" {
		t.Errorf("conflict of undo = %+v", conflict)
	}
}

func TestUndoAndRedoCoverUploadsNewFilesAndMergedEdits(t *testing.T) {
	original := map[string]string{"game.toml": "a = 1\n", "art/owl.png": "old"}
	game := newTestGame(t, original)
	for range 2 {
		if result, err := game.Upload("Art/OWL.png", "", []byte("new")); err != nil || filepath.Base(result.Path) != "OWL-2.png" {
			t.Fatalf("upload = %+v, %v", result, err)
		}
	}
	for _, text := range []string{"", "# R", "# Rules"} {
		_, err := game.Apply(Request{Versions: game.getVersions(), MergeKey: "typing", Operations: []Operation{{Type: OpSetText, File: "rules.md", Text: text}}})
		assertNoError(t, err)
	}
	edited := game.readFiles()
	if edited["art/OWL-2.png"] != "new" || edited["rules.md"] != "# Rules" {
		t.Fatalf("files = %q", edited)
	}
	if game.undoAll(); !maps.Equal(game.readFiles(), original) {
		t.Fatalf("files after undo = %q", game.readFiles())
	}
	for range 2 {
		_, err := game.Redo(*game.GetSession().History.Redo)
		assertNoError(t, err)
	}
	if !maps.Equal(game.readFiles(), edited) {
		t.Errorf("files after redo = %q", game.readFiles())
	}
}

func TestWritesStayInsideTheGame(t *testing.T) {
	outside := newTestGame(t, map[string]string{"notes.md": "private"})
	game := newTestGame(t, map[string]string{"game.toml": "", "run.sh": "script", ".git/a.md": "hidden", "text/rules.md": "old"})
	for link, target := range map[string]string{
		"shared": outside.directory, "notes.md": filepath.Join(outside.directory, "notes.md"), "dangling.md": filepath.Join(outside.directory, "new.md"),
		"script.md": "run.sh", "hidden": ".git", "rules.md": "text/rules.md",
	} {
		if err := os.Symlink(target, filepath.Join(game.directory, link)); err != nil {
			t.Skip(err)
		}
	}
	expected := game.readFiles()
	for _, name := range []string{"../" + filepath.Base(outside.directory) + "/new.md", filepath.Join(outside.directory, "new.md"), "shared/new.md", "notes.md", "dangling.md", "script.md", "hidden/a.md", ".git/b.md", "run.sh", "a.html", ""} {
		if _, err := game.Apply(Request{Versions: game.getVersions(), Operations: []Operation{{Type: OpSetText, File: name, Text: "x"}}}); err == nil {
			t.Errorf("%q was written", name)
		}
	}
	for _, name := range []string{"shared/a.png", "../a.png", "a.toml", "a.exe"} {
		_, err := game.Upload(name, "", []byte("x"))
		_ = assertErrorCode(t, err, CodeForbidden)
	}
	assertNoError(t, game.applyJSON(`{"type":"setText","file":"rules.md","text":"new"}`))
	if expected["text/rules.md"] = "new"; !maps.Equal(game.readFiles(), expected) || !maps.Equal(outside.readFiles(), map[string]string{"notes.md": "private"}) {
		t.Errorf("game = %q, outside = %q", game.readFiles(), outside.readFiles())
	}
}
