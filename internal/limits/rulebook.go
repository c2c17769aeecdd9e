package limits

// Rulebooks.
const (
	MaxRulebookBytes   = 4 << 20 // of its Markdown with each repeat counted, and of the text that it prints
	MaxRulebookEntries = 200_000 // total of repeats, table cells and piece images
)
