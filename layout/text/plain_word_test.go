package text

import (
	"reflect"
	"testing"
)

func TestFindBreaksEqualsSegmenter(t *testing.T) {
	const alphabet = "aZ09.,-(@[`{/:"
	var breaker lineBreaker
	for _, first := range alphabet {
		for _, second := range alphabet {
			for _, third := range alphabet {
				for length := 1; length <= 3; length++ {
					token := string([]rune{first, second, third}[:length])
					if actual, expected := breaker.findBreaks(token), breaker.segmentToken(token); !reflect.DeepEqual(actual, expected) {
						t.Fatalf("findBreaks(%q) = %v, expected %v", token, actual, expected)
					}
				}
			}
		}
	}
}
