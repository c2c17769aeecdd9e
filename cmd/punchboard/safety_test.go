package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
)

const circleSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`

func createSymlink(t *testing.T, target, name string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.Symlink(target, name)); err != nil {
		t.Skip("symlinks are unsupported:", err)
	}
}

func TestReadingOutsideGameDirectoryRequiresRoot(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{
		"g/game.toml": "", "beside/a.svg": circleSVG, "beside/a.csv": "name\nA\n", "beside/a.toml": "game.name = 'A'", "beside/a.md": "Play.",
	})
	siblingDir, _ := filepath.Abs("beside")
	if resolved, err := filepath.EvalSymlinks(siblingDir); err == nil {
		siblingDir = resolved
	}
	createSymlink(t, "../beside", "g/linked")
	const imageLayerPrefix = "[components.c]\nfront = 't'\n[templates.t]\nlayers = [{ image = '"
	for _, dir := range []string{"../beside", `..\beside`, "art/../../beside", filepath.ToSlash(siblingDir), "linked"} {
		writeFile(t, "g/inner.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image width="9" height="9" href="`+dir+`/a.svg"/></svg>`)
		writeFile(t, "g/rules.md", "![A]("+strings.ReplaceAll(dir, `\`, "/")+"/a.svg)")
		for _, toml := range []string{
			"include = '@/a.toml'", "components.c.items = '@/a.csv'", "game.rulebook = '@/a.md'", "game.rulebook = 'rules.md'",
			imageLayerPrefix + "@/a.svg' }]", imageLayerPrefix + "inner.svg' }]",
		} {
			writeFile(t, "g/game.toml", strings.ReplaceAll(toml, "@", dir))
			if filepath.IsAbs(dir) && strings.Contains(toml, "inner.svg") {
				assertCommand(t, exitGameError, "check g --root .", "by its full path")
				continue
			}
			assertCommand(t, exitGameError, "check g", "outside the game directory")
			assertCommand(t, exitOK, "check g --root .")
		}
	}
	createSymlink(t, "../../beside/a.svg", "g/icons/own.svg")
	writeFile(t, "g/game.toml", "components.c.items = [':own:']")
	assertCommand(t, exitGameError, "check g", "outside the game directory")
}

// specialTexts are valid card texts that have special meaning in some file format.
var specialTexts = []string{
	"<script>alert(1)</script>", "R&D &amp; ]]> -->", `say "hi" it's`, "=1+1", "@SUM(A1)", "CON", "nul.txt", "\u200fabc\u202e", "two\nlines",
	"../../up", "/top", `C:\dos`, "a) Tj (b", "..", "50% #1?",
}

func newSpecialTextGame() pipelinetest.Files {
	var sheet strings.Builder
	rows := csv.NewWriter(&sheet)
	_ = rows.Write([]string{"id", "name"})
	for _, text := range specialTexts {
		_ = rows.Write([]string{text, text})
	}
	rows.Flush()
	return pipelinetest.Files{"in/g/c.csv": sheet.String(), "in/g/game.toml": `[game]
name = "../<script>&\""
version = "../=1<script>"
[components."../../<script>"]
items = "c.csv"
back = "default"
[components.CON]
title = "=1+1 <script>"
kind = "token"
size = 40
[variants."../../v"]`}
}

func TestSpecialTextIsEscapedAndConfinedToOutputDirectory(t *testing.T) {
	enterTempDir(t, newSpecialTextGame())
	t.Chdir("in")
	const game = " g --variant ../../v"
	assertCommand(t, exitOK, "build --format pdf,svg,png --dpi 72"+game)
	for _, target := range export.ListTargets() {
		assertCommand(t, exitOK, "export "+target.Name+game)
	}
	for name, text := range readDirContents(t, "..") {
		relativePath, isOutput := strings.CutPrefix(name, "in/out/g/")
		if !isOutput {
			if newSpecialTextGame()[name] != text {
				t.Errorf("%s was written", name)
			}
			continue
		}
		for part := range strings.SplitSeq(relativePath, "/") {
			stem, _, _ := strings.Cut(strings.ToLower(part), ".")
			if strings.ContainsAny(part, "<>:\"\\|?*\n\u202e") || stem == "con" || stem == "nul" || strings.TrimRight(part, ". ") != part {
				t.Errorf("%q is not a valid Windows path", name)
			}
		}
		assertTextIsEscaped(t, filepath.Join("..", name), text)
	}
	pdfPaths, _ := filepath.Glob("out/g/*/kit.pdf")
	pdfText := pdftest.ExtractPopplerText(t, pdfPaths[0])
	for _, text := range []string{"<script>alert(1)</script>", "R&D &amp; ]]> -->", "=1+1", "a) Tj (b"} {
		if !strings.Contains(pdfText, text) {
			t.Errorf("%q is not in the kit", text)
		}
	}
}

func assertTextIsEscaped(t *testing.T, name, text string) {
	t.Helper()
	switch path.Ext(name) {
	case ".pdf":
		pdftest.RunProgram(t, "qpdf", "--check", name)
	case ".json":
		if !json.Valid([]byte(text)) {
			t.Errorf("%s is not JSON", name)
		}
	case ".html", ".md":
		if strings.Contains(text, "<script>") {
			t.Errorf("%s holds a script", name)
		}
	case ".svg", ".xml":
		for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
			token, err := decoder.Token()
			if element, ok := token.(xml.StartElement); ok && element.Name.Local == "script" || err != nil && !errors.Is(err, io.EOF) {
				t.Errorf("%s: %v, %v", name, token, err)
			}
			if err != nil {
				break
			}
		}
	case ".csv":
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
		if err != nil || slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.IndexAny(cell, "=+@") == 0 }) {
			t.Errorf("%s is unreadable or holds a formula: %v\n%s", name, err, text)
		}
	}
}

func TestSpecialTextIsEscapedInReports(t *testing.T) {
	files := newSpecialTextGame()
	sheet := files["in/g/c.csv"]
	files["in/g/c.csv"] = "id,name\na,A\n"
	enterTempDir(t, files)
	assertCommand(t, exitOK, "printed in/g")
	writeFile(t, "in/g/c.csv", sheet)
	assertTextIsEscaped(t, "notes.md", assertCommand(t, exitOK, "diff in/g --markdown", `\<script\>alert`))
	assertTextIsEscaped(t, "diff.json", assertCommand(t, exitOK, "diff in/g --json", `two\nlines`))
	assertCommand(t, exitOK, "build in/g --changed --out out")
	pdftest.AssertValid(t, "out/pull-list.pdf")
	writeFile(t, "in/g/game.toml", "components.c = { items = 'c.csv', fields.name.type = 'int' }")
	var diagnostics []struct{ Message string }
	if err := json.Unmarshal([]byte(assertCommand(t, exitGameError, "check in/g --json")), &diagnostics); err != nil || len(diagnostics) != len(specialTexts) {
		t.Errorf("%v: %v", err, diagnostics)
	}
}

func TestInterruptedBuildPreservesPreviousOutput(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitOK, "build g --out out")
	before := readDirContents(t, "out")
	build := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame("components.cards.items = ['Cow', 'Doe', 'Eel']").FS(), pipeline.Options{})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := build.WriteFiles(ctx, "out", func(int, int) { interrupt() }); !errors.Is(err, context.Canceled) || !maps.Equal(readDirContents(t, "out"), before) {
		t.Errorf("%v, and the directory contains %v", err, slices.Sorted(maps.Keys(readDirContents(t, "out"))))
	}
}
