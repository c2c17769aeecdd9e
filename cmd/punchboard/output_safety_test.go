package main

import (
	"maps"
	"os"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
)

func assertFilesUnchanged(t *testing.T, dir string, expected map[string]string) {
	t.Helper()
	actual := readDirContents(t, dir)
	for name, content := range expected {
		if actual[name] != content {
			t.Errorf("%s/%s was replaced or deleted", dir, name)
		}
	}
}

func TestBuildRefusesToReplaceAnInput(t *testing.T) {
	const deck = "[components.cards]\nitems = ['Fox']\nfront = 't'\n"
	for name, template := range map[string]string{
		"read by the game":        "[templates.t]\nlayers = [{ image = 'svg/cards/{id}.svg' }]",
		"in another letter case":  "[templates.t]\nlayers = [{ image = 'SVG/Cards/Fox.svg' }]",
		"read by another variant": "[templates.t]\nlayers = [{ text = 'x', inset = 6 }]\n[variants.art]\ntemplates.t.layers = [{ image = 'svg/cards/fox.svg' }]",
	} {
		t.Run(name, func(t *testing.T) {
			enterTempDir(t, pipelinetest.Files{"g/game.toml": deck + template, "g/svg/cards/fox.svg": circleSVG})
			before := readDirContents(t, "g")
			assertCommand(t, exitGameError, "build g --out g", "fox.svg", "input file", "--out")
			if !maps.Equal(readDirContents(t, "g"), before) {
				t.Error("the game's directory changed")
			}
			assertCommand(t, exitOK, "build g --out g --format pdf")
		})
	}
}

func TestVariantDirectoryAvoidsOtherOutputs(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{"g/game.toml": "components.cards.items = ['Fox']\n[variants.cutter]\n[variants.SVG]\n[variants.press]\n[variants.kept]\n"})
	assertCommand(t, exitOK, "build g")
	for _, variant := range []string{"cutter", "SVG", "press", "kept"} {
		assertCommand(t, exitOK, "build g --variant "+variant, variant+".variant")
	}
	before := readDirContents(t, "out")
	assertCommand(t, exitOK, "export cutter g")
	assertCommand(t, exitOK, "build g")
	assertFilesUnchanged(t, "out", before)
}

func TestGamesWithOneNameHaveSeparateOutputs(t *testing.T) {
	enterTempDir(t, pipelinetest.Files{
		"a/g/game.toml": "components.cards.items = ['Ant']", "b/g/game.toml": "components.cards.items = ['Bee']", "c/g/game.toml": "=",
	})
	assertCommand(t, exitGameError, "build c/g")
	if _, err := os.Stat("out"); err == nil {
		t.Error("a failed build created out/")
	}
	assertCommand(t, exitOK, "build a/g")
	before := readDirContents(t, "out/g")
	assertCommand(t, exitOK, "build b/g", "g-2")
	assertCommand(t, exitOK, "export cutter b/g", "g-2")
	assertFilesUnchanged(t, "out/g", before)
	if output := assertCommand(t, exitOK, "build a/g"); strings.Contains(output, "g-2") {
		t.Error(output)
	}
}

func TestOnlyPreservesTheFullKit(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitOK, "build g")
	before := readDirContents(t, "out/g")
	assertCommand(t, exitOK, "build g --only cards/ant", "kit.pdf is partial", "cards/ant", "kit-full.pdf")
	assertCommand(t, exitOK, "build g --only cards/bee", "kit.pdf is partial")
	assertFilesUnchanged(t, "out/g", map[string]string{"kit-full.pdf": before["kit.pdf"], "guide-full.pdf": before["guide.pdf"]})
	if assertCommand(t, exitOK, "build g"); !maps.Equal(readDirContents(t, "out/g"), before) {
		t.Error("a full build left files of the partial one")
	}
}
