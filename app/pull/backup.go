package pull

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// backupDirectory holds every spreadsheet that a download replaced, numbered from 1.
const backupDirectory = ".punchboard/pulled"

// backUpFile copies name into backupDirectory and returns the copy's path, or "" if name doesn't exist.
func backUpFile(gameDir, name string) (string, error) {
	root, err := os.OpenRoot(gameDir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	data, err := root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil {
		err = root.MkdirAll(path.Join(backupDirectory, path.Dir(name)), 0o777)
	}
	if err != nil {
		return "", err
	}
	if err := createFile(root, backupDirectory+"/.gitignore", []byte("*\n")); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	extension := path.Ext(name)
	for version := 1; ; version++ {
		backupPath := fmt.Sprintf("%s/%s.%d%s", backupDirectory, strings.TrimSuffix(name, extension), version, extension)
		if err := createFile(root, backupPath, data); !errors.Is(err, fs.ErrExist) {
			return backupPath, err
		}
	}
}

// createFile writes and syncs a file that must not exist.
func createFile(root *os.Root, name string, data []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = root.Remove(name) // a truncated copy is no backup
	}
	return err
}
