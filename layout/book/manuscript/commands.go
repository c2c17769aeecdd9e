package manuscript

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"punchboard/internal/diag"
	"punchboard/internal/units"
	"punchboard/layout/book"
)

// A commandCall is one parsed line that starts with @.
type commandCall struct {
	arguments sourceSpan
	frame     book.Frame
	scope     scope
}

// A command requires arguments if example is set, and rejects them if takesNoArguments is set.
type command struct {
	run              func(*reader, commandCall) []book.Block
	example          string
	takesNoArguments bool
}

func newConstantCommand(block book.Block) command {
	return command{takesNoArguments: true, run: func(*reader, commandCall) []book.Block { return []book.Block{block} }}
}

var commands = map[string]command{
	"contents":    {run: (*reader).runContentsCommand},
	"table":       {run: (*reader).runTableCommand, example: "cards: name, cost"},
	"pieces":      {run: (*reader).runPiecesCommand, example: "cards/dragon"},
	"diagram":     {run: (*reader).runDiagramCommand, example: "setup"},
	"odds":        {run: (*reader).runOddsCommand, example: "roll(6, 2)"},
	"chart":       {run: (*reader).runChartCommand, example: "roll(6, 2)"},
	"credits":     {run: (*reader).runCreditsCommand, takesNoArguments: true},
	"glossary":    {run: (*reader).runGlossaryCommand, takesNoArguments: true},
	"toc":         newConstantCommand(&book.TOC{}),
	"pagebreak":   newConstantCommand(&book.Break{Page: true}),
	"columnbreak": newConstantCommand(&book.Break{}),
}

func (r *reader) runCommand(line sourceSpan, lineScope scope) []book.Block {
	line = line.sliceFrom(0)
	end := strings.IndexFunc(line.text+" ", func(r rune) bool { return unicode.IsSpace(r) || r == '|' })
	name, rest := strings.ToLower(line.text[1:end]), line.sliceFrom(end)
	c := commandCall{frame: book.Frame{Location: line.getLocation()}, scope: lineScope}
	var caption sourceSpan
	c.arguments, caption, _ = rest.cutAtSeparator('|')
	command, known := commands[name]
	controls := []string{"if", "else", "end", "each"}
	switch {
	case slices.Contains(controls, name):
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, line.getLocation(), "@%s must start its line, in small letters", name))
	case !known:
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeNameNotFound, line.getLocation(), "unknown command @%s", name).WithHint(`an @ that should print is written \@`).
			WithHint(diag.SuggestName(name, append(slices.Sorted(maps.Keys(commands)), controls...))))
	case command.takesNoArguments && rest.text != "":
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, rest.getLocation(), "nothing may follow @%s on its line", name))
	case command.example != "" && c.arguments.text == "":
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, line.getLocation(), "@%s needs to be told what to show", name).WithHint("as in @" + name + " " + command.example))
	default:
		if bar := caption.findLastPipe(); setWidth(&c.frame, caption.sliceFrom(bar+1).text) {
			caption = caption.sliceTrimmed(0, max(0, bar))
		} else if bar >= 0 {
			r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, caption.sliceFrom(bar+1).getLocation(), "%q is not a width", caption.sliceFrom(bar+1).text).WithHint("write one such as 60mm or 50%, or wide"))
		}
		caption = r.translateSpan(caption)
		c.frame.Caption = r.interpolateRichText(caption.text, caption.getLocation(), lineScope)
		return command.run(r, c)
	}
	return nil
}

// setWidth parses text as "wide" or a length with a unit, and reports whether it is valid.
func setWidth(frame *book.Frame, text string) bool {
	length, err := units.ParseLength(text, 0)
	if frame.Wide = strings.EqualFold(text, "wide"); err == nil && length.ResolveAgainst(100) >= 1 {
		frame.Width = length
	}
	return frame.Wide || frame.Width != units.Length{}
}

// translateLabel returns [rulebook.words] key if it is set, and otherwise defaultText.
func (r *reader) translateLabel(key, defaultText string, location diag.Location) book.Text {
	if configNode := r.Game.RulebookTree().Get("words").Get(key); configNode != nil {
		return r.interpolateRichText(configNode.Text(), configNode, scope{})
	}
	return book.NewPlainText(r.Game.Locale.Format(defaultText), location)
}
