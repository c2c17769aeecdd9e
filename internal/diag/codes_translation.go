package diag

// The comment beside each code is its description in the manual.
const (
	CodeTranslationMissing  Code = "translation-missing"  // a printed string has no translation, or an outdated one
	CodeTranslationMismatch Code = "translation-mismatch" // a translation drops an expression or an icon of its source
)
