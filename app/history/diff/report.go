package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// Title returns the game's name and versions, such as "Reef Raid 0.3 → 0.4".
func (c *Changes) Title() string {
	title := c.Game
	if c.Variant != "" {
		title += " (" + c.Variant + ")"
	}
	if c.OldVersion != "" && c.Version != "" && c.OldVersion != c.Version {
		return title + " " + c.OldVersion + " → " + c.Version
	}
	return strings.TrimSpace(title + " " + c.Version)
}

// Base describes the baseline, as a phrase to follow "since".
func (c *Changes) Base() string {
	if c.Since == "" {
		return "it was printed"
	}
	return c.Since
}

func (c *Changes) formatHeadline() string {
	if c.IsEmpty() {
		return fmt.Sprintf("%s: no changes since %s", c.Title(), c.Base())
	}
	return fmt.Sprintf("%s: changes since %s", c.Title(), c.Base())
}

var kindMarkers = map[Kind]struct{ sign, color string }{Added: {"+", "32"}, Removed: {"-", "31"}, Changed: {"~", "33"}}

// FormatText returns the terminal report, with ANSI colours if color is set.
func (c *Changes) FormatText(color bool) string {
	var out strings.Builder
	applyStyle := func(escapeCode, text string) string {
		return diag.Printer{Color: color}.ApplyStyle(escapeCode, diag.ReplaceControlChars(text))
	}
	sections := c.Sections()
	for _, g := range c.Unseen {
		sections = append(sections, Section{g.formatHeading() + ", edited without showing on a piece", g.buildNotes()})
	}
	fmt.Fprintln(&out, diag.ReplaceControlChars(c.formatHeadline()))
	for _, section := range sections {
		fmt.Fprintf(&out, "\n%s\n", applyStyle("1", section.Title))
		for _, note := range section.Notes {
			marker := kindMarkers[note.Kind]
			fmt.Fprintf(&out, "  %s %s: %s\n", applyStyle(marker.color, marker.sign), diag.ReplaceControlChars(note.Subject), diag.ReplaceControlChars(note.Detail))
			for _, line := range note.Lines {
				fmt.Fprintf(&out, "      %s\n", diag.ReplaceControlChars(line))
			}
		}
	}
	return out.String()
}

// Markdown returns patch notes, which include only printed data.
func (c *Changes) Markdown() string {
	headline, sections := c.ListPatchNotes()
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", escapeMarkdown(headline))
	for _, section := range sections {
		fmt.Fprintf(&out, "\n## %s\n\n", escapeMarkdown(section.Title))
		for _, note := range section.Notes {
			fmt.Fprintf(&out, "- %s\n", escapeMarkdown(note.Subject+": "+note.Detail))
			for _, line := range note.Lines {
				fmt.Fprintf(&out, "  - %s\n", escapeMarkdown(line))
			}
		}
	}
	return out.String()
}

var listMarkerPattern = cache.CompileRegexpLazily(`^(\d+[.)]( |$)|[-+=])`)

// escapeMarkdown prevents text from being parsed as Markdown, HTML, an emoji shortcode or an autolink.
func escapeMarkdown(text string) string {
	text = strings.TrimSpace(diag.ReplaceControlChars(text))
	markerIndex := len(strings.TrimRight(listMarkerPattern().FindString(text), " ")) - 1
	var out strings.Builder
	for i, r := range text {
		if i == markerIndex || strings.ContainsRune("\\`*_[]<>&#|~$@", r) ||
			r == ':' && !strings.HasPrefix(text[i:], ": ") || r == '.' && strings.EqualFold(text[max(0, i-3):i], "www") {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// WriteJSON writes games as an array if asArray is set, and otherwise writes games[0].
func WriteJSON(w io.Writer, games []*Changes, asArray bool) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	if asArray {
		return encoder.Encode(append([]*Changes{}, games...))
	}
	return encoder.Encode(games[0])
}
