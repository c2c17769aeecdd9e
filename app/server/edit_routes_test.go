package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"punchboard/app/edit"
	"punchboard/app/server"
)

const editToken = "token-of-this-run"

func startEditServer(t *testing.T) testServer {
	dir := newTestGame().WriteTempDir(t)
	url, _ := serveOnPort(t, 0, server.Options{Games: []string{dir}, EditToken: editToken})
	return testServer{t, dir, url}
}

// sendPost sends body with the page's token and origin. headers alternates names and values that replace them.
func (s testServer) sendPost(path, body string, headers ...string) (status int) {
	request, err := http.NewRequestWithContext(s.Context(), http.MethodPost, s.url+path, strings.NewReader(body))
	assertNoError(s.T, err)
	headers = append([]string{edit.TokenHeader, editToken, "Origin", s.url}, headers...)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	assertNoError(s.T, err)
	defer response.Body.Close()
	return response.StatusCode
}

func (s testServer) fetchCardGrid() (grid edit.Grid) {
	_, _, body := s.sendGet("/api/table?name=cards", edit.TokenHeader, editToken)
	assertNoError(s.T, json.Unmarshal([]byte(body), &grid))
	return grid
}

func TestEditIsBuiltBeforeTheNextResponse(t *testing.T) {
	s := startEditServer(t)
	body := fmt.Sprintf(`{"versions":{"data/cards.csv":%q},"operations":[{"type":"paste","table":"cards","text":"Seal"}]}`, s.fetchCardGrid().Version)
	for _, expected := range []int{http.StatusOK, http.StatusConflict} {
		if status := s.sendPost("/api/edit", body); status != expected {
			t.Fatalf("status = %d, expected %d", status, expected)
		}
	}
	if name := s.fetchState("pieces", "").Tiles[0].Name; name != "Seal" {
		t.Errorf("first tile = %q", name)
	}
	s.writeFile("data/cards.csv", "name,cost,color\nCrab,1,sea\nGull,2,no-such-color\n")
	s.waitForState(func(st state) bool { return st.Outdated })
	if grid := s.fetchCardGrid(); len(grid.Diagnostics) != 1 || grid.Diagnostics[0].Row != 1 || grid.Diagnostics[0].Column != 2 || grid.Rows[1].ID != "gull" {
		t.Errorf("grid = %+v", grid)
	}
}

func TestWritesRequireTokenOriginAndHost(t *testing.T) {
	s, preview := startEditServer(t), startServer(t, newTestGame())
	for _, path := range []string{"/api/edit", "/api/undo", "/api/redo", "/api/upload?path=a.png"} {
		for _, headers := range [][]string{
			{edit.TokenHeader, ""}, {edit.TokenHeader, "another"}, {"Origin", ""}, {"Origin", "null"}, {"Origin", preview.url},
			{"Host", "elsewhere.example", "Origin", "http://elsewhere.example"}, {"Sec-Fetch-Site", "same-site"},
		} {
			if status := s.sendPost(path, "{}", headers...); status != http.StatusForbidden {
				t.Errorf("%s with %q: status = %d", path, headers, status)
			}
		}
		if status := preview.sendPost(path, "{}", edit.TokenHeader, ""); status != http.StatusMethodNotAllowed {
			t.Errorf("%s of the preview: status = %d", path, status)
		}
	}
	for _, path := range []string{"/api/session", "/api/files", "/api/file?path=game.toml", "/api/value", "/api/table?name=cards"} {
		withToken, _, _ := s.sendGet(path, edit.TokenHeader, editToken)
		withoutToken, _, _ := s.sendGet(path)
		if inPreview, _, _ := preview.sendGet(path); withToken != http.StatusOK || withoutToken != http.StatusForbidden || inPreview != http.StatusNotFound {
			t.Errorf("%s: status = %d with the token, %d without, %d in the preview", path, withToken, withoutToken, inPreview)
		}
	}
	if _, err := os.Stat(s.getPath("a.png")); err == nil {
		t.Error("a rejected upload was stored")
	}
}

func TestUploadsAreLimitedAndNeverServedAsDocuments(t *testing.T) {
	s := startEditServer(t)
	if status := s.sendPost("/api/upload?path=a.svg", strings.Repeat(" ", int(edit.GetSizeLimit("a.svg"))+1), "Expect", "100-continue"); status != http.StatusRequestEntityTooLarge {
		t.Errorf("oversized upload: status = %d", status)
	}
	if status := s.sendPost("/api/upload?path=a.svg", "<svg><script>alert(1)</script></svg>"); status != http.StatusOK {
		t.Errorf("upload: status = %d", status)
	}
	for _, path := range []string{"/a.svg", "/api/file?path=a.svg"} {
		if status, _, body := s.sendGet(path, edit.TokenHeader, editToken); status == http.StatusOK || strings.Contains(body, "<script>") {
			t.Errorf("%s: status = %d, body = %q", path, status, body)
		}
	}
}
