package cache

import (
	"regexp"
	"sync"
)

// CompileRegexpLazily defers compiling pattern until first use, to reduce startup time.
func CompileRegexpLazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
