package fonts

import (
	"fmt"

	"punchboard/internal/cache"
)

// A FileCache holds parsed font files between builds. The zero value is ready to use, and nil caches nothing.
type FileCache struct {
	cache.Recent[cache.ContentKey, []*sfnt]
}

// parseFile returns the fonts in data.
func (c *FileCache) parseFile(data []byte) ([]*sfnt, error) {
	if c == nil {
		return parseContainer(data)
	}
	key := cache.ComputeContentKey(data)
	if fonts, found := c.Load(key); found {
		return fonts, nil
	}
	fonts, err := parseContainer(data)
	if err == nil {
		c.Store(key, fonts)
	}
	return fonts, err
}

// GetShapingKey returns a key that is equal for families with equal faces, also in different libraries.
func (f *Family) GetShapingKey() cache.ContentKey {
	f.shapingKey.once.Do(func() {
		input := fmt.Append(nil, f.Digest(), f.regularStyle, f.preset, f.boldWeight, f.overrides, f.isSymbolFont)
		for _, s := range f.members {
			input = fmt.Append(input, s.file, s.style)
		}
		f.shapingKey.key = cache.ComputeContentKey(input)
	})
	return f.shapingKey.key
}
