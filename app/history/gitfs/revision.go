// Package gitfs reads a game's files at a git revision, without modifying the repository.
package gitfs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"punchboard/internal/gamefs"
)

// A Revision is a game directory at one commit.
type Revision struct {
	Files *gamefs.FS
	tree  *tree
}

// Open opens the game in dir at ref. As on disk, access is confined to root, which defaults to dir.
func Open(ctx context.Context, dir, root, ref string) (*Revision, error) {
	repo := repository{ctx, dir}
	prefix, err := repo.readOutputLine("rev-parse", "--show-prefix")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("comparing with a revision needs git, which is not installed")
	case err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, fmt.Errorf("%s is not in a git repository, so it has no revisions; `punchboard printed` keeps track without git", dir)
	case err != nil:
		return nil, err
	}
	commit, err := repo.resolveCommit(ref)
	if err != nil {
		return nil, err
	}
	rootDir := computeRootDir(prefix, dir, root)
	t, err := readTree(repo, commit, rootDir)
	if err != nil {
		return nil, err
	}
	gameDir, _ := filepath.Rel(filepath.FromSlash(rootDir), filepath.FromSlash(path.Clean(prefix))) // rootDir contains prefix
	return &Revision{gamefs.New(t, filepath.ToSlash(gameDir)), t}, nil
}

// Close stops the git processes that serve the files.
func (r *Revision) Close() {
	for _, reader := range r.tree.blobReaders {
		reader.stopProcess()
	}
}

// FindLastCommit returns the last commit that changed the file name in dir, or "".
func FindLastCommit(ctx context.Context, dir, name string) string {
	commit, _ := repository{ctx, dir}.readOutputLine("rev-list", "-1", "HEAD", "--", name)
	return commit
}

// computeRootDir returns root relative to the repository, or "." if root contains the repository.
func computeRootDir(prefix, dir, root string) string {
	if root == "" {
		return path.Clean(prefix)
	}
	relativeRoot, _ := filepath.Rel(resolvePath(dir), resolvePath(root)) // gamefs.Open has verified that root contains dir
	if rootDir := path.Join(prefix, filepath.ToSlash(relativeRoot)); filepath.IsLocal(rootDir) {
		return rootDir
	}
	return "."
}

func resolvePath(dir string) string {
	absolute, _ := filepath.Abs(dir)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}

type repository struct {
	ctx context.Context
	dir string
}

func (r repository) resolveCommit(ref string) (string, error) {
	notFoundErr := fmt.Errorf("git knows no revision %q; give a tag, a branch or a commit, as `git log --oneline` lists them", ref)
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") {
		return "", notFoundErr
	}
	object, err := r.readOutputLine("rev-parse", "--verify", "--quiet", ref)
	if err == nil {
		object, err = r.readOutputLine("rev-parse", "--verify", "--quiet", object+"^{commit}")
	}
	if err != nil && r.ctx.Err() == nil {
		return "", notFoundErr
	}
	return object, err
}

func (r repository) newCommand(args ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, "git", args...)
	command.Dir = r.dir
	// Disable lazy fetching in partial clones: only `pull` may use the network.
	command.Env = append(os.Environ(), "LC_ALL=C", "GIT_LITERAL_PATHSPECS=1", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	return command
}

func (r repository) runCommand(args ...string) ([]byte, error) {
	out, err := r.newCommand(args...).Output()
	if r.ctx.Err() != nil {
		return nil, r.ctx.Err()
	}
	if exitErr, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git failed: %s", bytes.TrimSpace(exitErr.Stderr))
	}
	return out, err
}

func (r repository) readOutputLine(args ...string) (string, error) {
	out, err := r.runCommand(args...)
	return strings.TrimSuffix(string(out), "\n"), err
}
