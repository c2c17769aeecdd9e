package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/edit"
	"punchboard/internal/limits"
)

type jobResult struct {
	Error, Key string
	Files      []struct{ Path string }
}

func (s testServer) runJob(body string) jobResult {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), http.MethodPost, s.url+"/api/job", strings.NewReader(body))
	assertNoError(s.T, err)
	request.Header.Set(edit.TokenHeader, editToken)
	request.Header.Set("Origin", s.url)
	response, err := http.DefaultClient.Do(request)
	assertNoError(s.T, err)
	defer response.Body.Close()
	var event struct{ Result *jobResult }
	for decoder := json.NewDecoder(response.Body); event.Result == nil; {
		assertNoError(s.T, decoder.Decode(&event))
	}
	return *event.Result
}

func TestStartAndJobRoutesRequireTokenOriginAndHost(t *testing.T) {
	s, preview := startEditServer(t), startServer(t, newTestGame())
	for _, path := range []string{"/api/start/import?path=a.csv", "/api/start/open", "/api/start/create", "/api/job", "/api/job/open"} {
		for _, headers := range [][]string{
			{edit.TokenHeader, ""}, {edit.TokenHeader, "another"}, {"Origin", ""}, {"Origin", preview.url},
			{"Host", "elsewhere.example", "Origin", "http://elsewhere.example"}, {"Sec-Fetch-Site", "cross-site"},
		} {
			if status := s.sendPost(path, "{}", headers...); status != http.StatusForbidden {
				t.Errorf("%s with %q: status = %d", path, headers, status)
			}
		}
		if status := preview.sendPost(path, "{}"); status != http.StatusMethodNotAllowed {
			t.Errorf("%s under preview: status = %d", path, status)
		}
	}
	for _, path := range []string{"/api/start", "/api/start/directories", "/api/start/preview", "/api/outputs", "/api/tabs"} {
		if status, _, _ := s.sendGet(path); status != http.StatusForbidden {
			t.Errorf("%s without the token: status = %d", path, status)
		}
	}
}

func TestStartRejectsInvalidFilesAndDirectories(t *testing.T) {
	s := startEmptyEditor(t, editToken)
	create := func(name string) string { return fmt.Sprintf(`{"parent":%q,"name":%q}`, s.getPath("games"), name) }
	for _, test := range []struct {
		path, body string
		expected   int
	}{
		{"import?path=../a.csv", "name", http.StatusForbidden},
		{"import?path=/a.csv", "name", http.StatusForbidden},
		{"import?path=a.sh", "name", http.StatusForbidden},
		{"import?path=a.csv&id=unknown", "name", http.StatusNotFound},
		{"import?path=a.csv", strings.Repeat("a", limits.MaxTextFileBytes+1), http.StatusRequestEntityTooLarge},
		{"open", fmt.Sprintf(`{"directory":%q}`, s.dir), http.StatusBadRequest},
		{"create", create("../up"), http.StatusBadRequest},
		{"create", create(""), http.StatusBadRequest},
		{"create", create(".hidden"), http.StatusBadRequest},
		{"create", `{"parent":"relative","name":"a"}`, http.StatusBadRequest},
	} {
		if status := s.sendPost("/api/start/"+test.path, test.body); status != test.expected {
			t.Errorf("%s with %.60s: status = %d, expected %d", test.path, test.body, status, test.expected)
		}
	}
	if entries, _ := os.ReadDir(s.dir); len(entries) > 0 {
		t.Errorf("%s was created", entries[0].Name())
	}
}

func TestGamesWithOneNameKeepTheirOwnDirectories(t *testing.T) {
	s := startEmptyEditor(t, editToken)
	for _, parent := range []string{"first", "second"} {
		s.sendPost("/api/start/create", fmt.Sprintf(`{"parent":%q,"name":"reef"}`, s.getPath(parent)))
	}
	for query, parent := range map[string]string{"": "first", "game=reef": "first", "game=reef+(2)": "second"} {
		var session edit.Session
		_, _, body := s.sendGet("/api/session?"+query, edit.TokenHeader, editToken)
		assertNoError(t, json.Unmarshal([]byte(body), &session))
		if !strings.HasSuffix(session.Directory, filepath.Join(parent, "reef")) {
			t.Errorf("%q: directory = %q", query, session.Directory)
		}
	}
}

func TestOutputFilesNeverRunAsScript(t *testing.T) {
	s := startEditServer(t)
	result := s.runJob(`{"kind":"export","target":"web"}`)
	hasExtension := map[string]bool{}
	for _, file := range result.Files {
		status, header, _ := s.sendGet("/output/" + result.Key + "/" + file.Path)
		extension, contentType, policy := filepath.Ext(file.Path), header.Get("Content-Type"), header.Get("Content-Security-Policy")
		hasExtension[extension] = true
		isInert := strings.HasPrefix(policy, "sandbox;") || contentType == "application/pdf" && strings.Contains(policy, "script-src 'none'")
		if extension == ".html" || extension == ".js" {
			isInert = isInert && contentType == "application/octet-stream" && strings.HasPrefix(header.Get("Content-Disposition"), "attachment")
		}
		if status != http.StatusOK || !isInert || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: status = %d, header = %v", file.Path, status, header)
		}
	}
	if !hasExtension[".html"] || !hasExtension[".js"] || !hasExtension[".pdf"] {
		t.Fatalf("result = %+v", result)
	}
	assertNoError(t, os.WriteFile(s.getOutputPath("web/private.txt"), []byte("x"), 0o600))
	for _, path := range []string{"/output/another/index.html", "/output-archive/another", "/output/" + result.Key + "/private.txt", "/output/" + result.Key + "/..%2f..%2f..%2fgame.toml"} {
		if status, _, _ := s.sendGet(path); status != http.StatusNotFound {
			t.Errorf("%s: status = %d", path, status)
		}
	}
}

func TestJobsWriteNothingThroughLinks(t *testing.T) {
	for name, request := range map[string]string{"out": `{"kind":"build"}`, "printed.json": `{"kind":"printed"}`, "translations": `{"kind":"translate","language":"fr"}`} {
		s, outside := startEditServer(t), t.TempDir()
		if err := os.Symlink(outside, s.getPath(name)); err != nil {
			t.Skip("symbolic links are unavailable:", err)
		}
		result := s.runJob(request)
		if entries, _ := os.ReadDir(outside); len(entries) > 0 || !strings.Contains(result.Error, "is a link") {
			t.Errorf("%s: result = %+v, entries = %v", name, result, entries)
		}
	}
}
