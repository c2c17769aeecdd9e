package gitfs

import (
	"io/fs"
	"path/filepath"
)

// FindMissingSubmodule returns the path of a submodule that was read from and that lacks its commit of this revision, or "".
func (r *Revision) FindMissingSubmodule() string {
	if name := r.tree.missingSubmodule.Load(); name != nil {
		return *name
	}
	return ""
}

// addSubmodule adds the files of a submodule's commit under the directory name.
// repoPath is the submodule's path from the top level of repo.
func (t *tree) addSubmodule(repo repository, commit, repoPath, name string) {
	directory := &entry{mode: fs.ModeDir, isMissing: true}
	t.addEntry(name, directory)
	for _, dir := range listSubmoduleDirs(repo, repoPath) {
		if t.addCommit(repository{repo.ctx, dir}, commit, ".", name) == nil {
			directory.isMissing = false
			return
		}
	}
}

// listSubmoduleDirs returns the directories that may hold the submodule's objects: its work tree, then its git directory, which
// survives deinit.
func listSubmoduleDirs(repo repository, repoPath string) (dirs []string) {
	if topLevel, err := repo.readOutputLine("rev-parse", "--show-toplevel"); err == nil {
		dirs = append(dirs, filepath.Join(topLevel, filepath.FromSlash(repoPath)))
	}
	if gitDir, err := repo.readOutputLine("rev-parse", "--path-format=absolute", "--git-path", "modules/"+repoPath); err == nil {
		dirs = append(dirs, gitDir)
	}
	return dirs
}
