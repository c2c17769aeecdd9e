package manuscript

import (
	"slices"

	"punchboard/components"
	"punchboard/components/config"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/book"
)

// readGameText returns key of [game] as interpolated rich text.
func (r *reader) readGameText(value config.Text) book.Text {
	return r.interpolateRichText(value.Text(), value.Location(), scope{})
}

func (r *reader) readTitle() {
	d, info := r.document, r.Game.Config.Info
	d.Title = book.Title{Name: r.readGameText(info.Name), Subtitle: r.readGameText(info.Subtitle), Banner: r.readBackdrop("banner"), Cover: r.readBackdrop("cover")}
	if len(d.Title.Name) == 0 {
		d.Title.Name = book.NewPlainText(r.evaluator.LocalizeGameName(), r.source)
	}
	if d.Footer = slices.Clone(d.Title.Name); r.Game.Version != "" {
		d.Footer = slices.Concat(d.Footer, book.NewPlainText(" · ", r.source), r.readGameText(info.Version))
	}
	if footer := r.Game.RulebookTree().Get("footer"); footer != nil {
		d.Footer = r.interpolateRichText(footer.Text(), footer, scope{})
	}
	if d.Title.Banner == nil && d.Title.Cover == nil {
		d.Title.Facts, d.Title.SampleImages = r.formatFacts(), r.selectSampleImages()
	}
}

func (r *reader) readBackdrop(key string) func(scene.Size, float64) *book.Image {
	return readSetting(r, key, func(name string, location diag.Location) (func(scene.Size, float64) *book.Image, *diag.Diagnostic) {
		draw := func(page scene.Size, bleed float64) *book.Image {
			return wrapThumbnail(name, r.DrawBackdrop(name, location, page, bleed, key == "cover"))
		}
		if draw(r.document.Theme.Size, 0) == nil { // drawn eagerly to register its icons for the credits
			return nil, nil
		}
		return draw, nil
	})
}

var factIcons = map[string]string{"players": ":meeple: ", "minutes": ":hourglass: ", "age": ":stairs-cake: "}

func (r *reader) formatFacts() (facts []book.Text) {
	for _, fact := range r.Game.Facts() {
		location := fact.Location.Position() // not a key's location, so the text is not translated again
		facts = append(facts, append(r.interpolateRichText(factIcons[fact.Key], location, scope{}), r.interpolateRichText(fact.ShortText, location, scope{})...))
	}
	return facts
}

// selectSampleImages returns thumbnails of the component with the highest size × item count score.
func (r *reader) selectSampleImages() []*book.Image {
	var best []*components.Item
	bestScore := 0.0
	for _, component := range r.Game.Components {
		items := component.ListIncludedItems()
		if len(items) == 0 {
			continue
		}
		if piece := r.pieces[items[0].Ref()]; piece != nil {
			if score := min(piece.Size.W, piece.Size.H, 63) * float64(min(len(items), 8)); score > bestScore {
				best, bestScore = items, score
			}
		}
	}
	return slices.DeleteFunc(r.sampleThumbnails(best, r.source), func(p *book.Image) bool { return p == nil })
}
