package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/fonts/fontstest"
)

func TestFontsAddSuppliesMissingCharacter(t *testing.T) {
	expected := fontstest.Read(t, "DejaVuSans.ttf")
	enterTempDir(t, pipelinetest.Files{"mine/game.toml": "[game]\nname = 'Mine'\n[components.cards]\nitems = [{ name = 'A', text = 'שלום' }]\n"})
	assertCommand(t, 0, "fonts sans DEJAVU", "DejaVu Sans\n")
	assertCommand(t, 1, "check mine", "no font has the character", "the installed font", "punchboard fonts add ")
	assertCommand(t, 2, "fonts add DejaVu Sans", `needs quotes: punchboard fonts add "DejaVu Sans"`)
	assertCommand(t, 2, "fonts add DejaVuSanz mine", "is not installed")
	assertCommand(t, 2, "fonts add dejavu-sans", "has no game.toml")
	assertCommand(t, 0, "fonts add dejavu-sans mine", `font = "DejaVu Sans"`)
	if actual, _ := os.ReadFile("mine/fonts/DejaVuSans.ttf"); !bytes.Equal(actual, expected) {
		t.Error("the copy differs from the installed file")
	}
	assertCommand(t, 0, "check mine")
	assertCommand(t, 0, "fonts add dejavu-sans mine", "is already in")

	writeFile(t, "mine/fonts/DejaVuSans.ttf", "edited")
	assertCommand(t, 1, "fonts add dejavu-sans mine", "exists and differs")
	if actual, _ := os.ReadFile("mine/fonts/DejaVuSans.ttf"); string(actual) != "edited" {
		t.Error("the game's own file was replaced")
	}
}

func TestFontsOmitsBitmapFonts(t *testing.T) {
	fontstest.Read(t, "NotoColorEmoji.ttf")
	if actual := assertCommand(t, 0, "fonts emoji"); strings.Contains(actual, "Noto Color Emoji") {
		t.Error(actual)
	}
}
