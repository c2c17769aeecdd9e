package manuscript

import "punchboard/layout/book"

func (r *reader) runCreditsCommand(commandCall) []book.Block {
	r.credits = append(r.credits, &book.CallOut{Plain: true})
	return []book.Block{r.credits[len(r.credits)-1]}
}

func (r *reader) fillCredits() {
	var lines []book.Block
	addCredit := func(key, defaultText string, text book.Text) {
		if len(text) > 0 {
			label := book.ApplyBold(append(r.translateLabel(key, defaultText, r.source), book.NewPlainText(r.Game.Locale.AppendColon("")+" ", r.source)...))
			lines = append(lines, &book.Paragraph{Role: book.SmallPrint, Text: append(label, text...)})
		}
	}
	addCredit("design", "Game design", r.readGameText(r.Game.Config.Info.Designer))
	addCredit("version", "Version", r.readGameText(r.Game.Config.Info.Version))
	for _, c := range r.Credits() {
		var text book.Text
		for i, part := range c.Parts {
			if i > 0 {
				text = append(text, book.Span{Text: " · "})
			}
			span := book.Span{Text: part.Text, Location: r.source}
			if part.URL != "" {
				span.Link = &book.Link{URL: part.URL}
			}
			text = append(text, span)
		}
		addCredit(c.Key, c.Label, text)
	}
	for _, box := range r.credits {
		box.Blocks = lines
	}
}
