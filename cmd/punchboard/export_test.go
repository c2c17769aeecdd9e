package main

import (
	"maps"
	"slices"
	"testing"

	"punchboard/app/export"
)

func TestExportPreservesBuildOutput(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitOK, "build g --format pdf")
	before := readDirContents(t, "out/g")
	assertCommand(t, exitOK, "export thegamecrafter g", "1 deck of 2 cards, PokerDeck", "proof.pdf")
	assertCommand(t, exitOK, "export drivethrucards g --variant big --out there", "1 deck of 2 cards, tarot")
	after := readDirContents(t, "out/g")
	if after["kit.pdf"] != before["kit.pdf"] || after["thegamecrafter/upload/cards/ant[face,1].png"] == "" {
		t.Errorf("out/g holds %q", slices.Sorted(maps.Keys(after)))
	}
	if actual := slices.Sorted(maps.Keys(readDirContents(t, "there/drivethrucards"))); !slices.Equal(actual, []string{"order.txt", "proof.pdf", "upload/cards.pdf"}) {
		t.Errorf("the directory contains %q", actual)
	}
}

func TestExportUsageErrors(t *testing.T) {
	enterTempDir(t, newSmallGameFiles())
	assertCommand(t, exitUsageError, "export", "thegamecrafter", "cutter")
	assertCommand(t, exitUsageError, "export gamecrafter g --products", `did you mean "thegamecrafter"`)
	assertCommand(t, exitUsageError, "export press g --ink-limit 900", "--ink-limit", "from 100 to 400")
	assertCommand(t, exitUsageError, "export press g --first middle", "back or front")
	assertCommand(t, exitUsageError, "export press g --mark", "--marks")
	assertCommand(t, exitGameError, "export press g --profile none.icc", `profile "none.icc" not found`)
}

func TestExportListsTargetsAndProducts(t *testing.T) {
	for _, target := range export.ListTargets() {
		assertCommand(t, exitOK, "__complete export "+target.Name[:2], target.Name)
	}
	assertCommand(t, exitOK, "export makeplayingcards --products", "816 × 1110", "January 2025")
}
