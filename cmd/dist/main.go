// Command dist builds the release archives in out/dist, with checksums and third-party notices.
// Run it in the repository root: go run ./cmd/dist VERSION
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const (
	mainPackage = "./cmd/punchboard"
	outDir      = "out/dist"
)

var targetSystems = []string{"linux", "darwin", "windows"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || !regexp.MustCompile(`^[\w.+-]+$`).MatchString(os.Args[1]) {
		log.Fatal("usage: go run ./cmd/dist VERSION")
	}
	if err := buildRelease(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func buildRelease(version string) error {
	stagingDir, err := os.MkdirTemp("", "punchboard-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stagingDir)
	if err := errors.Join(stageDocuments(stagingDir), os.MkdirAll(outDir, 0o777)); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, targetOS := range targetSystems {
		for _, targetArch := range []string{"amd64", "arm64"} {
			name, archive, err := buildArchive(stagingDir, version, targetOS, targetArch)
			if err == nil {
				err = os.WriteFile(filepath.Join(outDir, name), archive, 0o666)
			}
			if err != nil {
				return err
			}
			fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
			log.Println(filepath.Join(outDir, name))
		}
	}
	return os.WriteFile(filepath.Join(outDir, "SHA256SUMS"), checksums.Bytes(), 0o666)
}

func stageDocuments(stagingDir string) error {
	text, err := collectNotices()
	if err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		document, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(stagingDir, name), document, 0o644))
	}
	docs := filepath.Join(stagingDir, "docs")
	err = errors.Join(err, os.WriteFile(filepath.Join(stagingDir, "NOTICES.txt"), text, 0o644), os.CopyFS(docs, os.DirFS("docs")))
	tests, _ := filepath.Glob(filepath.Join(docs, "*.go"))
	for _, name := range append(tests, filepath.Join(docs, "testdata")) {
		err = errors.Join(err, os.RemoveAll(name))
	}
	return err
}

func runGoTool(targetOS, targetArch string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+targetOS, "GOARCH="+targetArch), os.Stderr
	return command.Output()
}

func buildArchive(stagingDir, version, targetOS, targetArch string) (name string, archive []byte, err error) {
	binary, extension, pack := filepath.Join(stagingDir, "punchboard"), ".tar.gz", packTar
	if targetOS == "windows" {
		binary, extension, pack = binary+".exe", ".zip", packZip
	}
	if _, err := runGoTool(targetOS, targetArch, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", binary, mainPackage); err != nil {
		return "", nil, err
	}
	defer os.Remove(binary)
	var packed bytes.Buffer
	err = pack(&packed, os.DirFS(stagingDir))
	if targetOS == "darwin" {
		targetOS = "macos"
	}
	return fmt.Sprintf("punchboard-%s-%s-%s%s", version, targetOS, targetArch, extension), packed.Bytes(), err
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}
