package diag

// The comment beside each code is its description in the manual.
const (
	CodeKeywordNearMiss Code = "keyword-near-miss" // a word is one letter away from a keyword of the glossary
)
