package main

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/scaffold"
	"punchboard/internal/render/pdf/pdftest"
)

// assertCommand runs commandLine, asserts expectedStatus and that the output contains each of substrings, and returns the
// output.
func assertCommand(t *testing.T, expectedStatus int, commandLine string, substrings ...string) string {
	t.Helper()
	return assertCommandArgs(t, expectedStatus, strings.Fields(commandLine), substrings...)
}

func assertCommandArgs(t *testing.T, expectedStatus int, args []string, substrings ...string) string {
	t.Helper()
	commandLine := strings.Join(args, " ")
	var out bytes.Buffer
	if actual := runCLI(t.Context(), args, &out, &out); actual != expectedStatus {
		t.Fatalf("`punchboard %s` exits with %d, expected %d:\n%s", commandLine, actual, expectedStatus, &out)
	}
	for _, text := range substrings {
		if !strings.Contains(out.String(), text) {
			t.Errorf("`punchboard %s` output lacks %q:\n%s", commandLine, text, &out)
		}
	}
	return out.String()
}

// enterTempDir writes files to a temporary directory and makes it the working directory.
func enterTempDir(t *testing.T, files pipelinetest.Files) { t.Chdir(files.WriteTempDir(t)) }

// readDirContents returns the contents of all non-hidden files under dir, by path.
func readDirContents(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, name))
			contents[name] = string(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	pipelinetest.Files{name: text}.WriteToDir(t, "")
}

const smallGame = "[components.cards]\nitems = \"cards.csv\"\n[variants.big]\ncomponents.cards.size = \"tarot\"\n"

func newSmallGameFiles() pipelinetest.Files {
	return pipelinetest.Files{"g/game.toml": smallGame, "g/cards.csv": "name,cost\nAnt,1\nBee,2\n"}
}

func TestNewGamesBuildCleanly(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{
		"sheets/cards.csv":   "Name;Art\nAnt;art/ant.svg\n",
		"sheets/art/ant.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`,
	})
	for dir, flags := range map[string]string{"mine": "", "around": "--items sheets/cards.csv", "sheets": "--items sheets/cards.csv", "copy": "--from " + scaffold.ListGames()[0]} {
		assertCommand(t, exitOK, "new "+dir+" "+flags, "punchboard build "+dir)
		assertCommand(t, exitOK, "check --strict "+dir)
	}
	assertCommand(t, exitOK, "build mine", "kit.pdf", "rulebook.pdf")
	pdftest.AssertValid(t, "out/mine/kit.pdf")
}

func TestNewOverwritesNothing(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/rules.md": "my rules", "bad.csv": "name\nSe\xf1or\n"})
	assertCommand(t, exitUsageError, "new g", "rules.md already exists")
	if actual := readDirContents(t, "g"); len(actual) != 1 || actual["rules.md"] != "my rules" {
		t.Errorf("the directory contains %v", slices.Collect(maps.Keys(actual)))
	}
	assertCommand(t, exitGameError, "new h --items bad.csv", "bad.csv:2", "UTF-8")
	if _, err := os.Stat("h"); err == nil {
		t.Error("a game was created from an invalid sheet")
	}
}

func TestBuildWritesOnlyRequestedOutputs(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	for flags, expected := range map[string]string{
		"":                                       "guide.pdf kit.pdf svg/cards/ant.svg svg/cards/bee.svg",
		"--format png --only cards/bee":          "png/cards/bee.png png/credits.txt",
		"--format pdf --paper letter -q":         "guide.pdf kit.pdf",
		"--format svg --variant big --ink-saver": "svg/cards/ant.svg svg/cards/bee.svg svg/credits.txt",
	} {
		out := t.TempDir()
		assertCommand(t, exitOK, "build g --out "+out+" "+flags)
		files := readDirContents(t, out)
		if actual := strings.Join(slices.Sorted(maps.Keys(files)), " "); actual != expected {
			t.Errorf("%q writes %s", flags, actual)
		}
		if text, ok := files["png/cards/bee.png"]; ok {
			if config, err := png.DecodeConfig(strings.NewReader(text)); err != nil || config.Width != 825 || config.Height != 1125 {
				t.Errorf("a poker PNG is %d × %d (%v)", config.Width, config.Height, err)
			}
		}
	}
	assertCommand(t, exitOK, "build g --variant big", filepath.Join("out", "g", "big", "kit.pdf"))
}

func TestFailedBuildPreservesPreviousOutput(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitOK, "build g")
	previousOutput := readDirContents(t, "out")
	const front = "[components.cards]\nfront = \"f\"\n[templates.f]\n"
	for toml, diagnostic := range map[string]string{
		"[components": "g/game.toml:1:",
		"[components.cards]\nitems = \"gone.csv\"":          `g/game.toml:2:9: error: file "gone.csv" not found`,
		"[components.cards]\nsise = 3":                      `g/game.toml:2:1: error: unknown key "sise"`,
		"[components.cards]\nfront = \"f\"":                 `g/game.toml:2:9: error: template "f" not found`,
		front + "layers = [{ icon = \"no-such\" }]":         "g/game.toml:4:20: error: icon \"no-such\" not found",
		front + "font = \"Nope\"":                           "g/game.toml:4:8: error:",
		"[components.cards]\nsize = [300, 400]":             "g/game.toml:2:8: error:",
		smallGame + "[[checks]]\nthat = \"len(cards) > 2\"": "len(cards) is 2",
	} {
		writeFile(t, "g/game.toml", toml)
		assertCommand(t, exitGameError, "build g", diagnostic)
		if !maps.Equal(readDirContents(t, "out"), previousOutput) {
			t.Errorf("%q changed the output", toml)
		}
	}
}

func TestCheckFailsOnWarningsOnlyWithStrict(t *testing.T) {
	enterTempDir(t, pipelinetest.NewGame("values.spare = 1\n[components.cards]\n"))
	assertCommand(t, exitOK, "check", `warning: nothing uses the value "spare"`, "values.spare = 1")
	assertCommand(t, exitGameError, "check --strict")
	var diagnostics []struct {
		Severity, File string
		Line, Column   int
	}
	if err := json.Unmarshal([]byte(assertCommand(t, exitOK, "check --json")), &diagnostics); err != nil || len(diagnostics) != 1 ||
		diagnostics[0].Severity != "warning" || diagnostics[0].File != "game.toml" || diagnostics[0].Line != 1 || diagnostics[0].Column != 8 {
		t.Errorf("the JSON reads as %+v (%v)", diagnostics, err)
	}
}

func TestUsageErrors(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitUsageError, "biuld g", "build")
	assertCommand(t, exitUsageError, "build g --papre a4", "did you mean --paper?")
	assertCommand(t, exitUsageError, "build g --paper napkin", "napkin")
	assertCommand(t, exitUsageError, "build nowhere", `directory "nowhere" not found`)
	assertCommand(t, exitUsageError, "new x --from nothing-like-it", scaffold.ListGames()[0])
}

func TestReportsAndCompletion(t *testing.T) {
	files := newSmallGameFiles()
	files["g/game.toml"] += "[dice.two]\nroll = 2\n[odds.top]\nof = \"chance(two, 12)\"\n"
	enterTempDir(t, files)
	assertCommand(t, exitOK, "--version", version, runtime.GOOS)
	assertCommand(t, exitOK, "odds g", "1/6", "16.7%", "mean 7", "1/36  2.8%")
	assertCommand(t, exitOK, "stats g", "2 in the box", "Cards by cost (mean 1.50)")
	assertCommand(t, exitOK, "icons treasure map", "treasure-map")
	assertCommand(t, exitOK, "__complete build g --variant=", "big")
	assertCommand(t, exitOK, "__complete build g --only=", "cards")
	assertCommand(t, exitOK, "calibrate", "calibrate.pdf")
	pdftest.AssertValid(t, "out/calibrate.pdf")
}

func TestOutputIsIndependentOfCoreCount(t *testing.T) {
	t.Chdir(t.TempDir())
	assertCommand(t, exitOK, "new mine")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	assertCommand(t, exitOK, "build mine --format pdf,svg,png --dpi 100 --out one")
	runtime.GOMAXPROCS(2)
	assertCommand(t, exitOK, "build mine --format pdf,svg,png --dpi 100 --out two")
	twoCoreOutput := readDirContents(t, "two")
	for name, text := range readDirContents(t, "one") {
		if twoCoreOutput[name] != text {
			t.Errorf("%s differs", name)
		}
	}
}

func TestCurrentDirectoryIsTitledThisGame(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	t.Chdir("g")
	assertCommand(t, exitOK, "check", "This game is ready to build.")
}

func TestEmptyBuildPreservesPreviousOutput(t *testing.T) {
	enterTempDir(t, pipelinetest.NewGame("[components.cards]\nitems = [{ name = 'One' }, { name = 'Spare', count = 0 }]"))
	assertCommand(t, 0, "build --out kit")
	before := readDirContents(t, "kit")
	assertCommand(t, 0, "build --out kit --only cards/spare", "a count of 0")
	writeFile(t, "game.toml", "")
	assertCommand(t, 0, "build --out kit", "no pieces to print yet")
	if !maps.Equal(before, readDirContents(t, "kit")) {
		t.Error("the kit has changed")
	}
}

func TestInvalidPrintSettingReportsOneDiagnostic(t *testing.T) {
	const deck = "[components.cards]\n[print]\n"
	enterTempDir(t, pipelinetest.NewGame(deck+"paper = [100, '6in']"))
	assertCommand(t, 0, "check")
	assertCommand(t, 2, "build --offset 50,50", "--offset: the offset 50,50 moves the backs by more than 25 mm")
	for _, setting := range []string{"paper = 'b9'", "paper = true", "dpi = 'high'", "offset = [50, 50]"} {
		writeFile(t, "game.toml", deck+setting)
		assertCommand(t, 1, "check", "game.toml:3:", "1 error")
	}
}

func TestReorderingDeckDoesNotChangeBox(t *testing.T) {
	const game = "components.box = { kind = 'box', holds = 'cards' }\ncomponents.cards.items = "
	enterTempDir(t, pipelinetest.NewGame(game+"['Ant', 'Bat', 'Cat', 'Dog']"))
	assertCommand(t, 0, "printed")
	writeFile(t, "game.toml", game+"['Dog', 'Cat', 'Bat', 'Ant']")
	assertCommand(t, 0, "diff", "no changes")
}
