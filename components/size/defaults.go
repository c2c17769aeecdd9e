package size

// DefaultBaseRatio is the default depth of a standee's foot as a fraction of its width.
const DefaultBaseRatio = 0.3

var defaultSizes = map[string]string{
	"card": "poker", "tile": "2in", "token": "20", "board": "180x240", "standee": "24x36", "model": "60", "die": "16", "box": "poker",
}

// GetDefault returns the default size of a component kind.
func GetDefault(kind string) string { return defaultSizes[kind] }
