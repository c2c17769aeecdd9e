package markup

import (
	"strings"

	"punchboard/internal/cache"
)

var jsonObjectPattern = cache.CompileRegexpLazily(`^\{\s*"[^"]*"\s*:`)

// IsJSONObject reports whether text starts as a JSON object does, so that its braces hold no expression.
func IsJSONObject(text string) bool {
	return strings.HasPrefix(text, "{") && jsonObjectPattern().MatchString(text)
}
