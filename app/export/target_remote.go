package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"punchboard/app/export/exportio"
	"punchboard/app/export/vtt"
	"punchboard/app/export/web"
	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/output"
)

var remoteTargets = []*Target{
	{
		Name: "virtualtabletop", Summary: "One .vtt file to play in a browser at VirtualTabletop.io", NewExporter: newExporterFactory(writeVirtualTabletop),
		Flags: []TargetFlag{{Key: "bgg_url", Help: "the `ADDRESS` of the game's BoardGameGeek page (default: that of Unpublished Prototype)", Validate: checkBGGURL}},
	},
	{
		Name: "web", Summary: "A static site for playtesters, with the pieces, rules, patch notes and PDFs", NeedsSheets: true, NewExporter: newExporterFactory(writeWebSite),
		Flags: []TargetFlag{{Key: "since", Help: "write the patch notes since this git `REF` (default: since the game was printed)"}},
	},
}

// VirtualTabletop's validator requires a BoardGameGeek page, and BoardGameGeek has one entry for all unpublished games.
const (
	bggURLPrefix    = "https://boardgamegeek.com/boardgame/"
	prototypeBGGURL = bggURLPrefix + "18291/unpublished-prototype"
)

func checkBGGURL(url string) error {
	if !strings.HasPrefix(strings.Replace(url, "://www.", "://", 1), bggURLPrefix) {
		return fmt.Errorf("%q doesn't start with %s", url, bggURLPrefix)
	}
	return nil
}

func writeVirtualTabletop(ctx context.Context, result *pipeline.Result, settings exportio.Settings, out *exportio.Output) error {
	const defaultSeatCount, maxSeatCount = 4, 20
	printedDice, players := mapPrintedDice(result), result.Game.Config.Info.Players
	seatCount, _ := strconv.Atoi(cmp.Or(players.Max.Text(), players.Count.Text()))
	minPlayers, _ := strconv.Atoi(cmp.Or(players.Min.Text(), players.Count.Text()))
	seatCount = min(cmp.Or(max(seatCount, 0), defaultSeatCount), maxSeatCount)
	gameDir, _ := result.Game.Files.GetDiskPaths()
	game := vtt.Game{
		Name: result.Engine.Evaluator.LocalizeGameName(), FileName: output.SanitizeFileName(filepath.Base(cmp.Or(gameDir, result.Game.Name))) + ".vtt",
		Location: diag.NewFileLocation(components.MainFile), BGGURL: cmp.Or(settings.GetText("bgg_url"), prototypeBGGURL),
		SeatCount: seatCount, Players: strconv.Itoa(seatCount), Credits: result.ListCredits(),
		Pieces: result.Pieces, StockDice: countStockDice(result, printedDice), DieFaces: listDieFaces(printedDice),
	}
	if minPlayers < seatCount {
		game.Players = fmt.Sprintf("%d-%d", max(minPlayers, 1), seatCount)
	}
	if result.Rulebook != nil {
		game.Rules = result.Rulebook.Sections()
	}
	out.AddSummaryLine("Open a room at virtualtabletop.io, choose Add game, and upload %s.", game.FileName)
	if supplies := result.ListPlayerSupplies(); supplies != nil {
		out.AddSummaryLine("Players also need: %s. Add what is missing in the room's editor.", strings.Join(supplies, ", "))
	}
	return vtt.Write(ctx, out, game)
}

func writeWebSite(ctx context.Context, result *pipeline.Result, settings exportio.Settings, out *exportio.Output) error {
	game := result.Game
	site := web.Site{
		Name: result.Engine.Evaluator.LocalizeGameName(), Version: game.Version, Language: game.Language(), Facts: game.FormatFacts(),
		Credits: result.ListCredits(), Pieces: result.Pieces, Rulebook: result.Rulebook, Documents: result.Documents(),
	}
	if result.Rulebook != nil {
		site.Subtitle = result.Rulebook.Title.Subtitle.PlainText()
	}
	baseline, err := openBaseline(ctx, game, settings.GetText("since"))
	if err != nil {
		return err
	}
	if baseline != nil {
		defer baseline.Close()
		result.Diagnostics.AddDiagnostics(baseline.Warning)
		comparison, err := history.Compare(ctx, result, baseline)
		if err != nil {
			return err
		}
		site.NotesTitle, site.Notes = comparison.ListPatchNotes()
	}
	out.AddSummaryLine("Open %s, or copy the directory to any web host.", filepath.Join(out.Dir, "index.html"))
	return web.Write(ctx, out, site)
}

// openBaseline opens the git revision ref or, for "", the print record. It returns nil if there is no record.
func openBaseline(ctx context.Context, game *components.Game, ref string) (*history.Baseline, error) {
	source := pipeline.Source{Variant: game.Variant}
	if source.Dir, source.Root = game.Files.GetDiskPaths(); ref != "" {
		return history.OpenRevision(ctx, source, ref)
	}
	return history.OpenPrinted(ctx, game.Files, source)
}
