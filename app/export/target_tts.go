package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/tts"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

func writeTTS(ctx context.Context, result *pipeline.Result, settings exportio.Settings, out *exportio.Output) error {
	printedByPiece := mapPrintedDice(result)
	game := tts.Game{Name: result.Engine.Evaluator.LocalizeGameName(), Pieces: result.Pieces, Dice: countStockDice(result, printedByPiece), Faces: listDieFaces(printedByPiece)}
	for _, d := range result.Documents() {
		if d.Name == "rulebook.pdf" {
			game.Rulebook = &d.Document
		}
	}
	if err := tts.Write(ctx, out, game, settings.GetText("base_url")); err != nil {
		return err
	}
	if playerSupplies := result.ListPlayerSupplies(); playerSupplies != nil {
		out.AddSummaryLine("players also need: %s; add what is missing from the simulator's own objects", strings.Join(playerSupplies, ", "))
	}
	return nil
}

// listDieFaces returns the value of each face of each printed die, with 0 for a blank.
func listDieFaces(printedByPiece map[diag.PieceRef]*components.Die) map[diag.PieceRef][]string {
	faces := map[diag.PieceRef][]string{}
	for piece, die := range printedByPiece {
		for _, face := range die.Faces {
			faces[piece] = append(faces[piece], cmp.Or(face.Text(), "0"))
		}
	}
	return faces
}

// countStockDice maps side counts to the number of standard dice that the game rolls but does not print.
func countStockDice(result *pipeline.Result, printedByPiece map[diag.PieceRef]*components.Die) map[int]int {
	counts, printedFaceKeys := map[int]int{}, map[string]bool{}
	for _, die := range printedByPiece {
		printedFaceKeys[formatFacesKey(die)] = true // several rolls may use the same dice
	}
	for _, die := range result.Game.Dice {
		sides := len(die.Faces)
		isStandard := slices.Contains(tts.StockDice, sides)
		for n := range sides {
			isStandard = isStandard && slices.ContainsFunc(die.Faces, func(face components.Value) bool { return face.Text() == strconv.Itoa(n+1) })
		}
		switch {
		case printedFaceKeys[formatFacesKey(die)]:
		case isStandard:
			counts[sides] = max(counts[sides], die.Roll)
		default:
			result.Diagnostics.AddDiagnostics(diag.Warnf(diag.CodeExportOmitted, die.Config().Location(), "the die %q is left out, as it is no piece of the game and not a standard die", die.Name).
				WithHint(fmt.Sprintf(`a component with kind = "die" and dice = %q puts it on the table`, die.Name)))
		}
	}
	return counts
}

// mapPrintedDice maps each printed die to its [dice] entry.
func mapPrintedDice(result *pipeline.Result) map[diag.PieceRef]*components.Die {
	printedByPiece := map[diag.PieceRef]*components.Die{}
	evaluator := result.Game.NewEvaluator(result.Diagnostics)
	for _, component := range result.Game.Components {
		if scene.Kind(component.Kind) != scene.Die {
			continue
		}
		// Layout has already evaluated these values without error.
		evalDieName, _ := evaluator.CompileText(component.Config().Dice, components.CompileScope{Collection: component})
		for _, item := range component.Items {
			if name, _ := evalDieName(components.Scope{Item: item}); item.Count > 0 && result.Game.GetDie(name) != nil {
				printedByPiece[item.Ref()] = result.Game.GetDie(name)
			}
		}
	}
	return printedByPiece
}

func formatFacesKey(die *components.Die) string {
	keys := make([]string, len(die.Faces))
	for i, face := range die.Faces {
		keys[i] = face.Key()
	}
	slices.Sort(keys)
	return strings.Join(keys, "\x00")
}
