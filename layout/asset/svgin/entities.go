package svgin

import (
	"html"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

var (
	entityDefinition = cache.CompileRegexpLazily(`<!ENTITY\s+([\w.:-]+)\s+("[^"]*"|'[^']*')`)
	entityReference  = cache.CompileRegexpLazily(`&[\w.:-]+;`)
)

// readEntities parses the DOCTYPE's internal entities, which Illustrator emits. External entities stay undefined, so
// referencing one is an error.
func readEntities(source *element, doctype string) (map[string]string, *diag.Diagnostic) {
	entities, expandedBytes := map[string]string{}, 0
	isWithinLimit := func(text string) bool {
		for rest := text; expandedBytes <= limits.MaxTextFileBytes; {
			match := entityReference().FindStringIndex(rest)
			if match == nil {
				return true
			}
			expandedBytes += len(entities[rest[match[0]+1:match[1]-1]])
			rest = rest[match[1]:]
		}
		return false
	}
	tooLarge := diag.Errorf(diag.CodeLimitExceeded, source, "this SVG's entities unpack to more than the limit of %d MB", limits.MaxTextFileBytes>>20).
		WithHint("save it again as plain SVG")
	for _, match := range entityDefinition().FindAllStringSubmatch(doctype, -1) {
		value := match[2][1 : len(match[2])-1]
		if !isWithinLimit(value) {
			return nil, tooLarge
		}
		entities[match[1]] = entityReference().ReplaceAllStringFunc(value, func(reference string) string {
			if inner, ok := entities[reference[1:len(reference)-1]]; ok {
				return inner
			}
			if strings.Contains(value, "<") {
				return reference
			}
			return html.UnescapeString(reference)
		})
	}
	if len(entities) > 0 && !isWithinLimit(source.doc.source.Text) {
		return nil, tooLarge
	}
	return entities, nil
}

// expandMarkupEntities replaces the references in source to entities that contain markup.
func expandMarkupEntities(source string, entities map[string]string) string {
	return entityReference().ReplaceAllStringFunc(source, func(reference string) string {
		if value := entities[reference[1:len(reference)-1]]; strings.Contains(value, "/>") || strings.Contains(value, "</") {
			return value
		}
		return reference
	})
}
