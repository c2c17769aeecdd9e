package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/scaffold"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// createDesignGame creates a game of design from sheetText, or from the sample if that is "".
func createDesignGame(t *testing.T, design, sheetText string) (dir string, diagnostics []*diag.Diagnostic) {
	t.Helper()
	root, list, sheet := pipelinetest.Files{"cards.csv": sheetText, "art.svg": circleSVG}.WriteTempDir(t), &diag.List{}, ""
	if dir = filepath.Join(root, "mine"); sheetText != "" {
		sheet = filepath.Join(root, "cards.csv")
	}
	game, err := scaffold.NewFromDesign(dir, design, sheet, nil, list)
	if err != nil || list.HasErrors() {
		t.Fatal(err, list.All())
	}
	if _, err := scaffold.Create(dir, game.Files); err != nil {
		t.Fatal(err)
	}
	return dir, list.All()
}

func checkPieces(t *testing.T, dir string, flags ...pipeline.Flag) []*scene.Piece {
	t.Helper()
	return pipelinetest.CheckWithoutDiagnostics(t, os.DirFS(dir), pipeline.Options{NoSheets: true, Flags: flags}).Pieces
}

// extractFrontText returns the text of every front, in lower case and without white space.
func extractFrontText(pieces []*scene.Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		scene.WalkLeaves(piece.Front.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {},
			func(run *scene.Text, _ scene.Matrix) { text.WriteString(run.Source) }, func(*scene.Image, scene.Matrix) {})
	}
	return strings.ToLower(strings.Join(strings.Fields(text.String()), ""))
}

func TestDesignSamplesReportNoDiagnostics(t *testing.T) {
	if designCount := len(scaffold.ListDesigns()); designCount < 12 {
		t.Fatalf("%d designs, expected at least 12", designCount)
	}
	for _, design := range scaffold.ListDesigns() {
		t.Run(design.Name, func(t *testing.T) {
			dir, diagnostics := createDesignGame(t, design.Name, "")
			if len(diagnostics) > 0 {
				t.Error(diagnostics)
			}
			for _, piece := range checkPieces(t, dir, pipeline.Flag{Key: "ink_saver", Value: "true"}) {
				if piece.Back == nil {
					t.Errorf("%s has no back", piece.ID)
				}
			}
			checkPieces(t, dir)
		})
	}
}

// Each sheet's first row has a distinct value in every column.
var designSheets = map[string]string{
	"long and empty cells": "Name,Cost,Type,Text,Flavor,Attack,Health,Rarity,Art\nAsh,71,Golem,Draw twice.,Quiet now.,72,73,Mythic,art.svg\n" +
		`"Bartholomew, Keeper of the Gates",X,Legendary Artifact Creature,` + strings.Repeat("Each opponent discards a card. ", 24) + ",,10,+1,Rare,\nDust,,,,,,,,\n",
	"one column":           "Question\nWho moved the ladder?\nWhy?\n",
	"names of the design":  "Name,Heading,Notes,Figures,Length,Shown,Summary,Cards,Game,In,2nd\nAsh,north,brittle,oval,81,twice,brief,82,chess,april,83\n",
	"braces in rules text": "Name,Text\nAsh,Heals {PowerHeal} now\n",
}

func TestEveryColumnIsPrintedOrReported(t *testing.T) {
	for _, design := range scaffold.ListDesigns() {
		for name, sheetText := range designSheets {
			t.Run(design.Name+"/"+name, func(t *testing.T) {
				dir, diagnostics := createDesignGame(t, design.Name, sheetText)
				actual, warnings := extractFrontText(checkPieces(t, dir)), ""
				for _, diagnostic := range diagnostics {
					warnings += diagnostic.Message
				}
				lines := strings.Split(sheetText, "\n")
				cells := strings.Split(lines[1], ",")
				for i, header := range strings.Split(lines[0], ",") {
					isPrinted := strings.Contains(actual, strings.ToLower(strings.ReplaceAll(cells[i], " ", "")))
					if isReported := strings.Contains(warnings, `"`+header+`"`); header != "Art" && isPrinted == isReported {
						t.Errorf("column %s: isPrinted = %t, isReported = %t", header, isPrinted, isReported)
					}
				}
			})
		}
	}
}

func TestEditedBindingChangesTheFront(t *testing.T) {
	dir, _ := createDesignGame(t, "trading", "Name,Text\nAsh,Draw.\n")
	gameFile := filepath.Join(dir, "game.toml")
	content, _ := os.ReadFile(gameFile)
	if err := os.WriteFile(gameFile, []byte(strings.Replace(string(content), `"{name}"`, `"Sir {name}"`, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	if actual := extractFrontText(checkPieces(t, dir)); !strings.Contains(actual, "sirash") {
		t.Errorf("front text = %q, expected the edited heading", actual)
	}
}

func TestEmptyColumnsPrintOnceFilled(t *testing.T) {
	const header = "Name,Cost,Text,Attack,Rarity\n"
	dir, _ := createDesignGame(t, "trading", header+"Ash,,,,\n")
	if err := os.WriteFile(filepath.Join(dir, "cards.csv"), []byte(header+"Ash,71,Draw.,72,Mythic\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	actual := extractFrontText(checkPieces(t, dir))
	for _, expected := range []string{"71", "draw.", "72", "mythic"} {
		if !strings.Contains(actual, expected) {
			t.Errorf("front text = %q, expected it to contain %q", actual, expected)
		}
	}
}

func TestScorePadContinuesOnFurtherPieces(t *testing.T) {
	dir, _ := createDesignGame(t, "score-pad", "Name\n"+strings.Repeat("Sheep\n", 18)+"Goats\n")
	pieces := checkPieces(t, dir)
	if actual := extractFrontText(pieces); len(pieces) != 3 || strings.Count(actual, "sheep") != 18 || !strings.Contains(actual, "goats") {
		t.Errorf("%d pieces with the text %q, expected 3 with all 19 rows", len(pieces), actual)
	}
}

func TestUnknownDesignListsTheGallery(t *testing.T) {
	_, err := scaffold.NewFromDesign(t.TempDir(), "taro", "", nil, &diag.List{})
	if err == nil || !strings.Contains(err.Error(), "did you mean tarot?") {
		t.Fatalf("err = %v, expected a suggestion", err)
	}
	for _, design := range scaffold.ListDesigns() {
		if !strings.Contains(err.Error(), design.Name) {
			t.Errorf("the error omits %s", design.Name)
		}
	}
}
