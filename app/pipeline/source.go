package pipeline

import (
	"path/filepath"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/variant"
)

// A Source identifies a game on disk: its directory, its root directory, and its variant selection as returned by variant.Join.
type Source struct {
	Dir, Root, Variant string
	CacheDir           string // holds the build log; "" for none
}

// FormatCommand returns the command line that runs subcommand on this game, with its variants and root, followed by args.
func (s Source) FormatCommand(subcommand string, args ...string) string {
	dir := s.Dir
	if strings.HasPrefix(dir, "-") {
		dir = "." + string(filepath.Separator) + dir
	}
	baseArgs := []string{dir}
	for _, name := range variant.Split(s.Variant) {
		baseArgs = append(baseArgs, "--variant", name)
	}
	if language := variant.GetLanguage(s.Variant); language != "" {
		baseArgs = append(baseArgs, "--language", language)
	}
	if s.Root != "" {
		baseArgs = append(baseArgs, "--root", s.Root)
	}
	line := "punchboard " + subcommand
	for _, arg := range append(baseArgs, args...) {
		line += " " + diag.QuoteArgument(arg)
	}
	return line
}

// CompleteCommands adds this game and its flags to each bare command in text, such as `punchboard printed` in backquotes.
// Packages without access to the command line use that form in hints.
func (s Source) CompleteCommands(text string) string {
	for _, subcommand := range []string{"build", "check", "diff", "odds", "preview", "printed", "pull", "stats", "translate"} {
		if bareCommand := "`punchboard " + subcommand + "`"; strings.Contains(text, bareCommand) {
			text = strings.ReplaceAll(text, bareCommand, "`"+s.FormatCommand(subcommand)+"`")
		}
	}
	return text
}

// CompleteHint returns a copy of diagnostic with CompleteCommands applied to its hint.
func (s Source) CompleteHint(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	return diagnostic.WithHint(s.CompleteCommands(diagnostic.Hint))
}

// AppendFlags appends flags to args as command-line arguments.
func AppendFlags(args []string, flags []Flag) []string {
	for _, flag := range flags {
		args = append(args, "--"+strings.ReplaceAll(flag.Key, "_", "-")+"="+flag.Value)
	}
	return args
}
