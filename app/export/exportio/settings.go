package exportio

import (
	"punchboard/components/config"
	"punchboard/internal/diag"
)

// Settings are the keys of [export.TARGET], overridden by Flags.
type Settings struct {
	Config config.ExportTarget // unset if the game has no such table
	Flags  map[string]string
}

// GetText returns the raw value of key, or "" if it is unset.
func (s Settings) GetText(key string) string {
	if value, isSet := s.Flags[key]; isSet {
		return value
	}
	return s.Config.Options.Get(key).Text()
}

// IsEnabled reports whether the boolean key is true.
func (s Settings) IsEnabled(key string) bool { return s.GetText(key) == "true" }

// GetLocation returns the source location of key, or nil for a flag or a default.
func (s Settings) GetLocation(key string) diag.Location {
	if _, isSet := s.Flags[key]; isSet || !s.Config.Options.Get(key).IsSet() {
		return nil
	}
	return s.Config.Options.Get(key).Location()
}
