package pipeline

import "punchboard/internal/diag"

// reportTranslations warns of the translations that are missing or drop a token. Call it once everything is laid out.
func (k *Result) reportTranslations() {
	if k.Game.IsTranslated() {
		k.Diagnostics.AddDiagnostics(append(k.Game.CheckTranslationTokens(), k.Game.CheckTranslations(diag.Warning))...)
	}
}

// RecordGuideStrings records the game's strings that the guide prints, for a result that has no sheets.
func (k *Result) RecordGuideStrings() {
	k.Engine.Evaluator.LocalizeGameName()
	k.interpolateText(k.Game.Config.Info.Subtitle)
	k.Game.Facts()
	k.ListPlayerSupplies()
	for _, c := range k.Game.Components {
		k.Engine.Evaluator.LocalizeTitle(c)
	}
}
