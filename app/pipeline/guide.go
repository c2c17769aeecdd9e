package pipeline

import (
	"strings"

	"punchboard/components/config"
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/variant"
	"punchboard/layout"
	"punchboard/layout/guide"
)

// layOutGuide lays out the one-page assembly guide. It runs even if nothing is written, so that every command reports the same
// diagnostics.
func (k *Result) layOutGuide() {
	gameTable := k.Game.Config.Info
	input := &guide.Input{
		Title: k.Engine.Evaluator.LocalizeGameName(), Subtitle: k.interpolateText(gameTable.Subtitle), Designer: k.getDesigner(), Facts: k.Game.FormatFacts(),
		Components: k.listGuideComponents(), RequiredItems: k.ListPlayerSupplies(), Credits: k.ListCredits, File: "kit.pdf", BacksFile: FormatBacksFileName("kit.pdf"),
		Plan: k.Plan, Options: k.Settings.Sheet,
	}
	if k.Game.Version != "" {
		input.Facts = append(input.Facts, k.Game.Locale.Format("Version {version}", k.Game.Version))
	}
	if variants, _ := variant.CutLanguage(k.Game.Variant); variants != "" {
		input.Facts = append(input.Facts, k.Game.Locale.Format("Variant: {name}", variant.FormatLabel(variants)))
	}
	if rulebooks := k.listRulebookDocuments(); rulebooks != nil {
		input.RulebookFile = rulebooks[0].Name
	}

	var missingRunes []rune
	if k.guidePage, missingRunes = guide.DrawPage(input); len(missingRunes) > 0 && !k.Diagnostics.HasErrors() {
		diagnostic := layout.NewMissingCharacterError(missingRunes[0], k.locateGuideCharacter(missingRunes[0]))
		k.Diagnostics.AddDiagnostics(diag.Warnf(diag.CodeTextOverflow, diagnostic.Location, "in guide.pdf, %s", diagnostic.Message).WithHint(fonts.GetMissingCharacterHint(missingRunes[0])))
	}
}

// locateGuideCharacter returns the source location of r in the guide's text.
func (k *Result) locateGuideCharacter(r rune) diag.Location {
	gameTable := k.Game.Config.Info
	nodes := append([]config.Text{gameTable.Name, gameTable.Subtitle, gameTable.Designer, gameTable.Version}, gameTable.Bring.Items()...)
	for _, c := range k.Game.Components {
		nodes = append(nodes, c.Config().Title)
	}
	for _, n := range nodes {
		if i := strings.IndexRune(n.Text(), r); i >= 0 {
			return diag.OffsetLocation(n.Location(), i)
		}
	}
	return gameTable.Location()
}

// listGuideComponents returns each component with thumbnails of evenly spaced pieces.
func (k *Result) listGuideComponents() (entries []guide.Component) {
	pieces := map[string][]*scene.Piece{}
	for _, piece := range k.Pieces {
		pieces[piece.Component] = append(pieces[piece.Component], piece)
	}
	for _, c := range k.Game.Components {
		entry, componentPieces := guide.Component{Name: c.Name, Title: k.Engine.Evaluator.LocalizeTitle(c)}, pieces[c.Name]
		thumbnailCount := min(len(componentPieces), guide.MaxThumbnails)
		for i := range thumbnailCount {
			thumbnail := k.Engine.GetThumbnail(componentPieces[i*len(componentPieces)/thumbnailCount], "front")
			entry.Thumbnails = append(entry.Thumbnails, guide.Thumbnail{Size: thumbnail.Size, Draw: thumbnail.DrawInBox})
		}
		entries = append(entries, entry)
	}
	return entries
}
