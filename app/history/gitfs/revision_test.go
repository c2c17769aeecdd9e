package gitfs

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/history/gitfs/gittest"
)

func openRevision(t *testing.T, dir, root, ref string) *Revision {
	t.Helper()
	r, err := Open(t.Context(), dir, root, ref)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func readFile(r *Revision, name string) string {
	data, diagnostic := r.Files.ReadFile(name, 1<<20, nil)
	if diagnostic != nil {
		return diagnostic.Message
	}
	return string(data)
}

func TestOpenReadsFilesAtRevision(t *testing.T) {
	repo := gittest.New(t, t.TempDir())
	repo.WriteFiles(map[string]string{
		"games/my [game]/game.toml": "first", "games/my [game]/Art/crab é.svg": "crab", "games/my [game]/empty": "",
		"games/common/logo.svg": "logo", "games/my [game]/.gitattributes": "* export-ignore\n",
	})
	repo.CommitAndTag("v1")
	repo.WriteFiles(map[string]string{"games/my [game]/game.toml": "second", "games/my [game]/later.csv": "later"})
	repo.CommitAndTag("v2")
	repo.WriteFiles(map[string]string{"games/my [game]/game.toml": "staged"})
	repo.RunGit("add", ".")
	repo.WriteFiles(map[string]string{"games/my [game]/game.toml": "typed"})
	index, _ := os.ReadFile(filepath.Join(repo.Dir, ".git", "index"))

	dir := filepath.Join(repo.Dir, "games", "my [game]")
	for ref, expected := range map[string]string{"v1": "first", "HEAD~1": "first", "HEAD": "second", ":/v1": "first"} {
		if actual := readFile(openRevision(t, dir, "", ref), "game.toml"); actual != expected {
			t.Errorf("at %s, game.toml holds %q", ref, actual)
		}
	}
	r := openRevision(t, dir, "", "v1")
	for name, expected := range map[string]string{
		`art\CRAB é.svg`: "crab", "empty": "", "later.csv": `file "later.csv" not found`,
		"../common/logo.svg": `"../common/logo.svg" is outside the game directory`,
	} {
		if actual := readFile(r, name); actual != expected {
			t.Errorf("%s holds %q, not %q", name, actual, expected)
		}
	}
	if actual := r.Files.ListFiles("art"); !slices.Equal(actual, []string{"crab é.svg"}) {
		t.Errorf("art holds %q", actual)
	}
	for _, root := range []string{filepath.Dir(dir), repo.Dir, filepath.Dir(repo.Dir)} {
		if actual := readFile(openRevision(t, dir, root, "v1"), "../common/logo.svg"); actual != "logo" {
			t.Errorf("with the root %s: %s", root, actual)
		}
	}
	if after, _ := os.ReadFile(filepath.Join(repo.Dir, ".git", "index")); !slices.Equal(index, after) {
		t.Error("the index changed")
	}
	if workingCopy, _ := os.ReadFile(filepath.Join(dir, "game.toml")); string(workingCopy) != "typed" {
		t.Error("the working tree changed")
	}
}

func TestSymlinksResolveOnlyInsideGameDirectory(t *testing.T) {
	repo := gittest.New(t, t.TempDir())
	repo.WriteFiles(map[string]string{"game/art/crab.svg": "crab", "other.txt": "other"})
	for link, target := range map[string]string{"pictures": "art", "art/same.svg": "../pictures/crab.svg", "out": "../other.txt", "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(repo.Dir, "game", link)); err != nil {
			t.Skip("symlinks are unsupported")
		}
	}
	repo.CommitAndTag("v1")
	r := openRevision(t, filepath.Join(repo.Dir, "game"), "", "v1")
	for name, expected := range map[string]string{"pictures/same.svg": "crab", "out": `can't read "out"`, "loop": `can't read "loop"`} {
		if actual := readFile(r, name); !strings.HasPrefix(actual, expected) {
			t.Errorf("%s holds %q", name, actual)
		}
	}
}

func TestReadsGitLFSObjects(t *testing.T) {
	repo := gittest.New(t, t.TempDir())
	newPointer := func(content string) (id, text string) {
		id = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
		return id, fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", id, len(content))
	}
	id, fetchedPointer := newPointer("pixels")
	_, unfetchedPointer := newPointer("other pixels")
	repo.WriteFiles(map[string]string{"here.png": fetchedPointer, "away.png": unfetchedPointer, ".git/lfs/objects/" + id[:2] + "/" + id[2:4] + "/" + id: "pixels"})
	repo.CommitAndTag("v1")
	r := openRevision(t, repo.Dir, "", "v1")
	if actual := readFile(r, "here.png"); actual != "pixels" {
		t.Errorf("here.png holds %q", actual)
	}
	if actual := readFile(r, "away.png"); !strings.Contains(actual, "Git LFS") {
		t.Errorf("away.png holds %q", actual)
	}
}

func TestOpenRejectsInvalidRevisions(t *testing.T) {
	repo := gittest.New(t, t.TempDir())
	repo.WriteFiles(map[string]string{"game.toml": ""})
	repo.CommitAndTag("v1")
	for _, ref := range []string{"v2", "", "--all", "-h", "v1..v1", "^v1", "v1:game.toml", "game.toml", "v1; echo"} {
		if _, err := Open(t.Context(), repo.Dir, "", ref); err == nil || !strings.Contains(err.Error(), "git knows no revision") {
			t.Errorf("%q gives %v", ref, err)
		}
	}
	nonRepoDir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(nonRepoDir))
	if _, err := Open(t.Context(), nonRepoDir, "", "HEAD"); err == nil || !strings.Contains(err.Error(), "not in a git repository") {
		t.Errorf("outside git: %v", err)
	}
	t.Setenv("PATH", nonRepoDir)
	if _, err := Open(t.Context(), repo.Dir, "", "HEAD"); err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("without git: %v", err)
	}
}
