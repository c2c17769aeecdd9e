package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// generateFiles returns a kit whose content and some of whose names depend on version.
func generateFiles(version string, faceCount int) files {
	content := files{"kit.pdf": version, "svg/only-" + version + "/a.svg": version}
	for index := range faceCount {
		content[fmt.Sprintf("svg/cards/%d.svg", index)] = version
	}
	return content
}

func TestConcurrentCommitsLeaveOneCompleteOutput(t *testing.T) {
	dir := t.TempDir()
	for range 10 {
		var group sync.WaitGroup
		for _, batch := range []*Batch{stageFiles(t, dir, generateFiles("a", 12)), stageFiles(t, dir, generateFiles("b", 12))} {
			group.Go(func() {
				if _, err := batch.Commit(ownsAll); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		version, err := os.ReadFile(filepath.Join(dir, "kit.pdf"))
		requireNoError(t, err)
		assertFiles(t, dir, generateFiles(string(version), 12))
	}
}

// commitUntilKilled stops a commit without rollback after renameCount renames, and reports whether it finished first.
func commitUntilKilled(batch *Batch, renameCount int) (isFinished bool) {
	batch.rename = func(from, to string) error {
		if renameCount--; renameCount < 0 {
			runtime.Goexit()
		}
		return batch.root.Rename(from, to)
	}
	var group sync.WaitGroup
	group.Go(func() {
		_, err := batch.Commit(ownsAll)
		isFinished = err == nil
	})
	group.Wait()
	return isFinished
}

func TestBuildAfterKilledCommitsIsComplete(t *testing.T) {
	for _, faceCount := range []int{3, 30} {
		for renameCount, isFinished := 0, false; !isFinished; renameCount++ {
			dir := t.TempDir()
			commitFiles(t, dir, generateFiles("a", faceCount))
			isFinished = commitUntilKilled(stageFiles(t, dir, generateFiles("b", faceCount)), renameCount)
			if faceCount == 30 {
				first, _ := os.ReadFile(filepath.Join(dir, "svg/cards/0.svg"))
				last, _ := os.ReadFile(filepath.Join(dir, "svg/cards/9.svg"))
				if string(first) != string(last) || renameCount > 6 {
					t.Fatalf("after %d renames, the faces have versions %q and %q", renameCount, first, last)
				}
			}
			commitUntilKilled(stageFiles(t, dir, generateFiles("c", faceCount)), renameCount)
			commitFiles(t, dir, generateFiles("d", faceCount))
			assertFiles(t, dir, generateFiles("d", faceCount))
		}
	}
}

func TestDirectoryWithForeignFileIsNotReplaced(t *testing.T) {
	dir := t.TempDir()
	commitFiles(t, dir, generateFiles("a", 30))
	requireNoError(t, WriteFile(filepath.Join(dir, "svg/cards/notes"), []byte("mine")))
	expected := generateFiles("b", 30)
	commitFiles(t, dir, expected)
	expected["svg/cards/notes"] = "mine"
	assertFiles(t, dir, expected)
}

func TestUnchangedOpenFileIsNotRenamed(t *testing.T) {
	dir := t.TempDir()
	commitFiles(t, dir, files{"kit.pdf": "1", "guide.pdf": "1"})
	batch := stageFiles(t, dir, files{"kit.pdf": "2", "guide.pdf": "1"})
	batch.rename = func(from, to string) error {
		if from == "guide.pdf" || to == "guide.pdf" {
			return fs.ErrPermission
		}
		return batch.root.Rename(from, to)
	}
	_, err := batch.Commit(ownsAll)
	requireNoError(t, err)
	assertFiles(t, dir, files{"kit.pdf": "2", "guide.pdf": "1"})
}

func TestRetryWhileRepeatsOnlyTransientErrors(t *testing.T) {
	errTransient := errors.New("sharing violation")
	for _, testCase := range []struct {
		err, expectedErr                error
		failureCount, expectedCallCount int
	}{{errTransient, nil, 3, 4}, {errTransient, errTransient, 99, 12}, {fs.ErrNotExist, fs.ErrNotExist, 3, 1}} {
		callCount := 0
		err := retryWhile(func(err error) bool { return errors.Is(err, errTransient) }, func() error {
			if callCount++; callCount <= testCase.failureCount {
				return testCase.err
			}
			return nil
		}, func(time.Duration) {})
		if !errors.Is(err, testCase.expectedErr) || callCount != testCase.expectedCallCount {
			t.Errorf("%+v: actual %v after %d calls", testCase, err, callCount)
		}
	}
}

func TestStaleInputIsNotRemoved(t *testing.T) {
	dir, err := resolvePath(t.TempDir())
	requireNoError(t, err)
	commitFiles(t, dir, files{"svg/old.svg": "1"})
	batch := stageFiles(t, dir, files{"svg/new.svg": "2"})
	requireNoError(t, batch.ProtectInputs(dir, []string{filepath.Join(dir, "SVG", "Old.svg")}))
	_, err = batch.Commit(ownsAll)
	requireNoError(t, err)
	assertFiles(t, dir, files{"svg/old.svg": "1", "svg/new.svg": "2"})
}

func TestReserveDirectoryReassignsOnlyOrphans(t *testing.T) {
	preferredDir, first, second := filepath.Join(t.TempDir(), "game"), t.TempDir(), t.TempDir()
	reserveSuffix := func(sourceDir string) string {
		dir, _ := ReserveDirectory(preferredDir, sourceDir)
		return strings.TrimPrefix(dir, preferredDir)
	}
	actual := []string{reserveSuffix(first), reserveSuffix(second), reserveSuffix(first), reserveSuffix(second)}
	requireNoError(t, os.Remove(first))
	if actual = append(actual, reserveSuffix(t.TempDir())); strings.Join(actual, ",") != ",-2,,-2," {
		t.Errorf("actual suffixes %q", actual)
	}
}
