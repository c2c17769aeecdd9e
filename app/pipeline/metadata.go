package pipeline

import (
	"io"
	"strings"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/output"
)

func (k *Result) getDesigner() string { return k.Game.Config.Info.Designer.Text() }

// ListPlayerSupplies returns the interpolated entries of game.bring.
func (k *Result) ListPlayerSupplies() (supplies []string) {
	for _, entry := range k.Game.Config.Info.Bring.Items() {
		supplies = append(supplies, k.interpolateText(entry))
	}
	return supplies
}

// interpolateText evaluates the {…} placeholders in node. It returns the source text if that fails.
func (k *Result) interpolateText(value config.Text) string {
	if interpolate, diagnostic := k.Engine.Evaluator.CompileText(value, components.CompileScope{}); diagnostic == nil {
		text, diagnostic := interpolate(components.Scope{})
		if k.Diagnostics.AddDiagnostics(diagnostic); diagnostic == nil {
			return text
		}
	}
	return value.Text()
}

// ListCredits returns one attribution sentence for the designer and for each asset source.
func (k *Result) ListCredits() (sentences []string) {
	if designer := k.getDesigner(); designer != "" {
		sentences = append(sentences, k.Game.Locale.Format("Game by {designer}.", strings.TrimSuffix(designer, ".")))
	}
	for _, credit := range k.Engine.Credits() {
		sentences = append(sentences, credit.Format(k.Game.Locale))
	}
	return append(sentences, k.Game.Locale.Format("Made with Punchboard."))
}

// writeCredits writes credits.txt if the build uses icons and has no guide to attribute them.
func (k *Result) writeCredits(batch *output.Batch, format Format) error {
	if k.Plan != nil || len(k.Engine.Art.Authors()) == 0 {
		return nil
	}
	return batch.WriteFile(string(format)+"/credits.txt", func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(k.ListCredits(), "\n")+"\n")
		return err
	})
}
