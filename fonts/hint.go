package fonts

import (
	"fmt"

	"punchboard/internal/diag"
)

// GetMissingCharacterHint returns a hint for adding a font that covers r, naming an installed one if possible.
func GetMissingCharacterHint(r rune) string {
	installed, _ := ListInstalled() // on error, the generic hint is used
	if family := installed.FindCovering(r); family != nil {
		return fmt.Sprintf("the installed font %q has it: in the game directory, run `punchboard fonts add %s`", family.Name, diag.QuoteArgument(family.Name))
	}
	return "put a font that has it in the game's fonts/ directory"
}
