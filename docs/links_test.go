package docs_test

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/testkit/manual"
)

var nonAnchorPattern = regexp.MustCompile(`[^\pL\pN _-]`)

// formatAnchor returns GitHub's URL fragment for heading.
func formatAnchor(heading string) string {
	return strings.ReplaceAll(nonAnchorPattern.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestRelativeLinksResolve(t *testing.T) {
	for _, page := range append(manual.ReadPages(t), manual.ReadPage(t, "../README.md")) {
		for _, link := range page.Links {
			if strings.Contains(link, "://") {
				continue
			}
			file, fragment, _ := strings.Cut(link, "#")
			target := page.Name
			if file != "" {
				target = path.Join(path.Dir(page.Name), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which isn't there", page.Name, link)
			} else if fragment != "" && !slices.ContainsFunc(manual.ReadPage(t, target).Headings, func(h string) bool { return formatAnchor(h) == fragment }) {
				t.Errorf("%s links to %s, which has no such heading", page.Name, link)
			}
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	index := manual.ReadPage(t, "README.md")
	for _, page := range manual.ReadPages(t) {
		if page.Name != index.Name && !slices.Contains(index.Links, page.Name) {
			t.Errorf("README.md has no link to %s", page.Name)
		}
	}
}
