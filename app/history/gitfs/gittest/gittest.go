// Package gittest makes git repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"punchboard/internal/output"
	"punchboard/internal/testkit"
)

// A Repository is a test repository that ignores the user's and the system's git configuration.
type Repository struct {
	Dir string
	t   testing.TB
}

// New initializes a repository in dir.
func New(t testing.TB, dir string) Repository {
	r := Repository{dir, t}
	r.RunGit("init", "-q")
	return r
}

// RunGit runs git with args and returns its combined output.
func (r Repository) RunGit(args ...string) string {
	r.t.Helper()
	command := exec.Command(testkit.RequireProgram(r.t, "git"), append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.org"}, args...)...)
	command.Dir, command.Env = r.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// WriteFiles writes files to the working tree.
func (r Repository) WriteFiles(files map[string]string) {
	r.t.Helper()
	for name, text := range files {
		if err := output.WriteFile(filepath.Join(r.Dir, filepath.FromSlash(name)), []byte(text)); err != nil {
			r.t.Fatal(err)
		}
	}
}

// CommitAndTag commits the working tree and creates tag.
func (r Repository) CommitAndTag(tag string) {
	r.t.Helper()
	r.RunGit("add", "-A")
	r.RunGit("commit", "-q", "-m", tag)
	r.RunGit("tag", "-a", "-m", tag, tag)
}
