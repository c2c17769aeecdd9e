package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/history/gitfs/gittest"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/testkit"
)

// A playtest is a game directory with an output directory.
type playtest struct {
	t              *testing.T
	dir, outputDir string
}

func newPlaytest(t *testing.T) playtest {
	dir := pipelinetest.Files{
		"game.toml": `
game = { name = "Reef Raid", version = "0.3", rulebook = "rules.md" }
values.hand = 5
dice.dig = { roll = 2, result = "max(rolls)" }
components.raiders = { items = "raiders.csv", front = "card", back = "back" }
templates.card.layers = [{ text = "{name} runs {speed}", inset = 6 }]
templates.back.layers = [{ text = "Behind", inset = 6 }]
variants.quick.components.raiders.change.gull.speed = 9
`,
		"raiders.csv": "name,count,speed\nBig Crab,2,1\nGull,2,3\nEel,3,2\nUrchin,1,0\n",
		"rules.md":    "## Set-up\n\nShuffle. Deal {hand} cards.\n",
	}.WriteTempDir(t)
	return playtest{t, dir, filepath.Join(t.TempDir(), "out")}
}

// assertOutputContains runs commandLine on the game, and asserts its exit status and that its output contains substrings.
func (p playtest) assertOutputContains(commandLine string, status int, substrings ...string) string {
	p.t.Helper()
	args := append(strings.Fields(commandLine), p.dir)
	if args[0] == "build" {
		args = append(args, "--out", p.outputDir)
	}
	return assertCommandArgs(p.t, status, args, substrings...)
}

func (p playtest) readFile(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(data)
}

func (p playtest) editFile(name string, replacements ...string) {
	p.t.Helper()
	pipelinetest.Files{name: strings.NewReplacer(replacements...).Replace(p.readFile(name))}.WriteToDir(p.t, p.dir)
}

func (p playtest) hasOutputFile(name string) bool {
	_, err := os.Stat(filepath.Join(p.outputDir, name))
	return err == nil
}

// assertPDFPhraseCounts asserts the number of occurrences of each phrase in the text that Poppler extracts.
func (p playtest) assertPDFPhraseCounts(name string, phrases map[string]int) {
	p.t.Helper()
	pdftest.AssertValid(p.t, filepath.Join(p.outputDir, name))
	text := pdftest.ExtractPopplerText(p.t, filepath.Join(p.outputDir, name))
	for phrase, expected := range phrases {
		if actual := strings.Count(text, phrase); actual != expected {
			p.t.Errorf("%s has %q %d times, expected %d:\n%s", name, phrase, actual, expected, text)
		}
	}
}

func TestPrintEditDiffReprintCycle(t *testing.T) {
	p := newPlaytest(t)
	p.assertOutputContains("build", exitOK)
	p.assertOutputContains("diff", exitGameError, "no record", "punchboard printed")
	p.assertOutputContains("build --changed", exitGameError, "no record")
	p.assertOutputContains("printed", exitOK, "Recorded 8 pieces")
	recorded := p.readFile("printed.json")
	p.assertOutputContains("diff", exitOK, "no changes")

	p.editFile("raiders.csv", "Crab,2,1", "Crab,2,2", "Gull,2", "Gull,3", "Urchin,1,0\n", "")
	p.editFile("game.toml", "hand = 5", "hand = 6", "roll = 2", "roll = 3", `"0.3"`, `"0.4"`)
	notes := []string{"0.3 → 0.4", "Big Crab: speed 1 → 2", "Gull: count 2 → 3", "Urchin: removed", "hand: 5 → 6", "6: 30.6% → 42.1%", "Now: Deal 6 cards."}
	p.assertOutputContains("diff", exitOK, notes...)
	p.assertOutputContains("diff --markdown", exitOK, append(notes, "## Raiders")...)
	var report struct {
		Components []struct{ Items []struct{ ID, Change string } }
	}
	if err := json.Unmarshal([]byte(p.assertOutputContains("diff --json", exitOK)), &report); err != nil || report.Components[0].Items[2].Change != "removed" {
		t.Errorf("the JSON holds %v: %v", report, err)
	}

	p.assertOutputContains("build --changed --stamp", exitOK, "reprint.pdf: 2 pages", "3 pieces", "The rules changed")
	p.assertPDFPhraseCounts("reprint.pdf", map[string]int{"Big Crab runs 2": 2, "Gull runs 3": 1, "Eel": 0, "Behind": 3, "v0.4": 3})
	p.assertPDFPhraseCounts("pull-list.pdf", map[string]int{"2 × Big Crab": 1, "1 × Urchin": 1, "Gull": 0})
	p.assertOutputContains("build --changed --only raiders/gull --backs none", exitOK, "reprint.pdf: 1 page")
	if p.hasOutputFile("pull-list.pdf") || !p.hasOutputFile("kit.pdf") || !p.hasOutputFile("rulebook.pdf") || p.readFile("printed.json") != recorded {
		t.Error("a reprint left a stale pull list, or touched the kit or the record")
	}

	p.assertOutputContains("build --changed", exitOK)
	p.assertOutputContains("printed", exitOK)
	p.assertOutputContains("build --changed", exitOK, "nothing to reprint")
	if p.hasOutputFile("reprint.pdf") || p.hasOutputFile("pull-list.pdf") || !p.hasOutputFile("kit.pdf") {
		t.Error("with no change, a stale file stayed or the kit went")
	}
}

func TestEachVariantHasSeparateRecord(t *testing.T) {
	p := newPlaytest(t)
	p.assertOutputContains("printed", exitOK)
	p.assertOutputContains("diff --variant quick", exitGameError, "no record", "--variant quick")
	p.assertOutputContains("printed --variant quick", exitOK, "printed.quick.json")
	p.editFile("game.toml", "speed = 9", "speed = 8")
	p.assertOutputContains("diff", exitOK, "no changes")
	p.assertOutputContains("diff --variant quick", exitOK, "Gull: speed 9 → 8")
}

func TestInvalidRecordOrGamePreservesRecord(t *testing.T) {
	for message, corruption := range map[string][2]string{"is damaged": {`"count": 2`, `"count": two`}, "newer Punchboard": {`"format": 2`, `"format": 99, "boxes": []`}} {
		p := newPlaytest(t)
		p.assertOutputContains("printed", exitOK)
		p.editFile("printed.json", corruption[:]...)
		before := p.readFile("printed.json")
		for _, commandLine := range []string{"diff", "build --changed", "printed"} {
			p.assertOutputContains(commandLine, exitGameError, "printed.json", message)
		}
		if p.assertOutputContains("check", exitOK); p.readFile("printed.json") != before || p.hasOutputFile("") {
			t.Errorf("with a record that %s, something was written", message)
		}
	}
	p := newPlaytest(t)
	p.editFile("game.toml", "{speed}", "{sped}")
	if p.assertOutputContains("printed", exitGameError, "sped"); p.readFile("printed.json") != "" {
		t.Error("a game with errors was recorded")
	}
}

func TestSinceComparesWithGitRevision(t *testing.T) {
	testkit.RequireProgram(t, "git")
	p := newPlaytest(t)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(filepath.Dir(p.dir)))
	p.assertOutputContains("diff --since HEAD", exitUsageError, "not in a git repository")
	repo := gittest.New(t, filepath.Dir(p.dir))
	repo.RunGit("commit", "--allow-empty", "-m", "empty")
	repo.RunGit("tag", "empty")
	p.editFile("game.toml", "values.hand = 5", "values.hand = ")
	repo.CommitAndTag("broken")
	p.editFile("game.toml", "values.hand = ", "checks = [{ that = \"hand > 5\" }]\nvalues.hand = 5")
	repo.CommitAndTag("unbalanced")
	p.editFile("game.toml", "hand = 5", "hand = 6")
	repo.CommitAndTag("v1")
	p.editFile("raiders.csv", "Eel,3,2", "Moray Eel,3,2")
	status := repo.RunGit("status", "--porcelain")

	p.assertOutputContains("diff --since v1", exitOK, "since v1", "Moray Eel: renamed from Eel")
	p.assertOutputContains("diff --since unbalanced", exitOK, "had errors at unbalanced", "hand: 5 → 6")
	p.assertOutputContains("diff --since broken", exitGameError, "at broken has errors")
	p.assertOutputContains("diff --since empty", exitGameError, "not in git at empty")
	p.assertOutputContains("diff --since v9", exitUsageError, `no revision "v9"`)
	p.assertOutputContains("build --since=", exitUsageError, `no revision ""`)
	p.assertOutputContains("build --since v1", exitOK)
	p.assertPDFPhraseCounts("reprint.pdf", map[string]int{"Moray Eel runs 2": 3, "runs": 3})
	p.assertPDFPhraseCounts("pull-list.pdf", map[string]int{"3 × Eel": 1, "now called Moray Eel": 1, "Eel runs 2": 1})
	if actual := repo.RunGit("status", "--porcelain"); actual != status {
		t.Errorf("the working tree went from %q to %q", status, actual)
	}
}
