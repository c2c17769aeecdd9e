package diag

import "strings"

// QuoteArgument quotes name for use in a suggested shell command.
func QuoteArgument(name string) string {
	switch {
	case strings.ContainsAny(name, "$`\"!"): // a shell expands these even inside double quotes
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	case strings.ContainsAny(name, " '&;()<>|#*?[]{}"):
		return `"` + name + `"`
	}
	return name
}
