package pull

import (
	"slices"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// ListSources lists, once each, the spreadsheets of a game that name a url.
func ListSources(game *components.Game) (sources []Source) {
	for _, c := range slices.Concat(game.Tables, game.Components) {
		settings := c.Config()
		url := settings.URL
		source := Source{URL: url.Text(), File: settings.Items.Text(), Sheet: settings.Sheet.Text(), Name: c.Name, Location: url.Location()}
		source.Header, _ = c.HeaderOptions() // a build reports invalid options
		if url.IsSet() && !slices.ContainsFunc(sources, func(s Source) bool { return s.URL == source.URL && s.File == source.File }) {
			sources = append(sources, source)
		}
	}
	return sources
}

// CheckConflict reports an error if another of sources downloads a different link into the same file.
func (s Source) CheckConflict(sources []Source) *diag.Diagnostic {
	link, diagnostic := s.resolveDownloadURL()
	if diagnostic != nil {
		return diagnostic
	}
	for _, other := range sources {
		otherLink, _ := other.resolveDownloadURL()
		if otherLink != nil && gamefs.FoldCase(gamefs.CleanPath(other.File)) == gamefs.FoldCase(gamefs.CleanPath(s.File)) && otherLink.String() != link.String() {
			return s.newRefreshError("%q downloads a different url into the same file", other.Name).WithHint("give each url its own items file")
		}
	}
	return nil
}
