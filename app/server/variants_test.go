package server_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/server"
	"punchboard/internal/variant"
)

func TestPreviewAppliesCombinedVariants(t *testing.T) {
	files := newTestGame()
	files["game.toml"] += "[variants.one]\ncomponents.cards.add = [{ name = 'Ray', color = 'sea' }]\n[variants.two]\ncomponents.cards.add = [{ name = 'Cod', color = 'sea' }]\n"
	listener, err := server.Listen(0)
	assertNoError(t, err)
	s := testServer{t, files.WriteTempDir(t), "http://" + listener.Addr().String()}
	options := server.Options{Games: []string{s.dir}, Variant: variant.Join("one", "two"), Flags: []pipeline.Flag{{Key: "paper", Value: "letter"}}}
	done := make(chan error)
	go func() { done <- server.Serve(t.Context(), listener, options) }()
	t.Cleanup(func() { assertNoError(t, <-done) })

	s.recordAsPrinted()
	s.writeFile("data/cards.csv", strings.Replace(cardsCSV, "Crab,1", "Crab,2", 1))
	for query, expectedTexts := range map[string][]string{
		"view=pieces":           {`"Ray"`, `"Cod"`},
		"view=changes":          {"punchboard printed ", " --variant one --variant two"},
		"view=changes&variant=": {`"one+two"`, "punchboard build ", " --changed --paper=letter"},
	} {
		_, _, body := s.sendGet("/state?" + query)
		for _, expected := range expectedTexts {
			if !strings.Contains(body, expected) {
				t.Errorf("state for %s lacks %q:\n%s", query, expected, body)
			}
		}
	}
}
