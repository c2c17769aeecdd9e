package server_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"punchboard/app/history"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/app/server"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

const gameTOML = `game = { name = "Reef", rulebook = "rules.md" }
colors = { sea = "#0000ff", unused = "#123456" }
dice.dig = { roll = 2 }
variants.red.colors.sea = "#ff0000"

[components.cards]
items = "data/cards.csv"
front = "face"
back = "back"

[templates.face]
fill = "{color}"
layers = [{ text = "{name} {cost}", color = "white", font_size = 12, top = 6, left = 6, right = 6, height = 12 }]

[templates.back]
fill = "sea"
`

const cardsCSV = "name,cost,color\nCrab,1,sea\nGull,2,sea\nEel,2,sea\n"

func newTestGame() pipelinetest.Files {
	return pipelinetest.Files{"game.toml": gameTOML, "data/cards.csv": cardsCSV, "rules.md": "# Reef\n\n## Play\n\nDraw a card.\n"}
}

// A testServer is a game directory and the preview server for it.
type testServer struct {
	*testing.T
	dir, url string
}

func startServer(t *testing.T, files pipelinetest.Files) testServer {
	t.Helper()
	dir := files.WriteTempDir(t)
	url, _ := serveOnPort(t, 0, server.Options{Games: []string{dir}})
	return testServer{t, dir, url}
}

// serveOnPort runs a server until stop is called or the test ends. Port 0 is any free one.
func serveOnPort(t *testing.T, port int, options server.Options) (url string, stop func()) {
	t.Helper()
	listener, err := server.Listen(port)
	assertNoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener, options) }()
	stop = sync.OnceFunc(func() {
		cancel()
		assertNoError(t, <-done)
	})
	t.Cleanup(stop)
	return "http://" + listener.Addr().String(), stop
}

func assertNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s testServer) getPath(name string) string { return filepath.Join(s.dir, name) }

func (s testServer) writeFile(name, text string) {
	s.Helper()
	pipelinetest.Files{name: text}.WriteToDir(s, s.dir)
}

func (s testServer) recordAsPrinted() {
	files, err := gamefs.Open(s.dir, "")
	assertNoError(s.T, err)
	defer files.Close()
	result, err := pipeline.Check(s.Context(), files, pipeline.Options{})
	assertNoError(s.T, err)
	assertNoError(s.T, history.RecordPrinted(s.Context(), result, pipeline.Source{Dir: s.dir}, nil))
}

// sendGet requests path. headers alternates names and values.
func (s testServer) sendGet(path string, headers ...string) (status int, header http.Header, body string) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+path, nil)
	assertNoError(s.T, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	assertNoError(s.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	assertNoError(s.T, err)
	return response.StatusCode, response.Header, string(text)
}

type state struct {
	Revision, Name      string
	Outdated            bool
	Diagnostics         []diag.Record `json:"diagnostics"`
	Errors              []diag.Record `json:"viewDiagnostics"`
	KeepFirst, KeepLast int
	Tiles               []struct {
		Name   string
		Images []struct{ Key string } `json:"images"`
	}
}

func (s testServer) fetchState(view, after string) (st state) {
	s.Helper()
	_, _, body := s.sendGet("/state?view=" + view + "&after=" + after)
	assertNoError(s.T, json.Unmarshal([]byte(body), &st))
	return st
}

// waitForState long-polls the pieces view until predicate returns true.
func (s testServer) waitForState(predicate func(state) bool) state {
	s.Helper()
	for {
		st := s.fetchState("pieces", "")
		if predicate(st) {
			return st
		}
		s.fetchState("pieces", st.Revision)
	}
}

func (s testServer) waitForFirstTile(name string) state {
	s.Helper()
	return s.waitForState(func(st state) bool { return len(st.Diagnostics) == 0 && st.Tiles[0].Name == name })
}
