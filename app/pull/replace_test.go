package pull

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUnrelatedResponseIsRejected(t *testing.T) {
	for _, body := range []string{
		"Service unavailable", "Service unavailable\nPlease try again later.\n", "error,detail\nquota,exceeded\n", "name\nService unavailable\n",
	} {
		dir, source := setUpSource(t, newResponseHandler(200, body))
		if result, diagnostic := Refresh(t.Context(), dir, source); result.IsChanged || diagnostic == nil {
			t.Errorf("%q was accepted", body)
		}
		assertSheetContent(t, dir, oldSheet)
	}
}

func TestHeaderlessSheetIsReadWithItsColumns(t *testing.T) {
	const previous = "Crab,1\n"
	for body, expected := range map[string]string{"Eel,2\n": "Eel,2\n", "Service unavailable\n": previous} {
		dir, source := setUpSource(t, newResponseHandler(200, body))
		if err := os.WriteFile(filepath.Join(dir, "cards.csv"), []byte(previous), 0o666); err != nil {
			t.Fatal(err)
		}
		source.Header.Columns = []string{"name", "count"}
		if _, diagnostic := Refresh(t.Context(), dir, source); (diagnostic != nil) != (expected == previous) {
			t.Errorf("%q: actual %v", body, diagnostic)
		}
		assertSheetContent(t, dir, expected)
	}
}

func TestEveryReplacedSheetIsBackedUp(t *testing.T) {
	dir, source := setUpSource(t, newResponseHandler(200, "Name,cost\nCrab,2\n"))
	backups := map[string]string{}
	for _, previous := range []string{oldSheet, newSheet, "name\n\"unparsable"} {
		if err := os.WriteFile(filepath.Join(dir, "cards.csv"), []byte(previous), 0o666); err != nil {
			t.Fatal(err)
		}
		result, diagnostic := Refresh(t.Context(), dir, source)
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		backups[result.BackupPath] = previous
	}
	for backupPath, expected := range backups {
		if actual, err := os.ReadFile(filepath.Join(dir, backupPath)); string(actual) != expected || len(backups) != 3 {
			t.Errorf("%s of %d: actual %q, %v; expected %q", backupPath, len(backups), actual, err, expected)
		}
	}
}

func TestBackupFailurePreservesFile(t *testing.T) {
	dir, source := setUpSource(t, newResponseHandler(200, newSheet))
	if err := os.WriteFile(filepath.Join(dir, ".punchboard"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, diagnostic := Refresh(t.Context(), dir, source); diagnostic == nil || !strings.Contains(diagnostic.Message, "backup") {
		t.Error(diagnostic)
	}
	assertSheetContent(t, dir, oldSheet)
}

// loopbackTransport sends every request to one test server, and keeps its Host header.
type loopbackTransport struct{ address string }

func (l loopbackTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	redirected := request.Clone(request.Context())
	redirected.Host, redirected.URL = request.URL.Host, &url.URL{Scheme: "http", Host: l.address, Path: request.URL.Path, RawQuery: request.URL.RawQuery}
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(redirected)
}

func serveFileHosts(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	_, cookieErr := r.Cookie("session")
	switch {
	case r.Host == "www.dropbox.com" && query.Get("dl") == "1" && query.Get("rlkey") == "key", r.URL.Path == "/content" && cookieErr == nil:
		newResponseHandler(200, newSheet)(w, r)
	case r.Host == "1drv.ms":
		http.Redirect(w, r, "https://onedrive.live.com/:x:/g/id?e=1", http.StatusMovedPermanently)
	case r.URL.Path == "/:x:/g/id" && query.Get("download") == "1":
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "1", Path: "/"})
		http.Redirect(w, r, "/content", http.StatusFound)
	default:
		newResponseHandler(200, "<!DOCTYPE html><p>Sign in")(w, r)
	}
}

func TestShareLinksDownload(t *testing.T) {
	for link, expectedHint := range map[string]string{
		"https://www.dropbox.com/scl/fi/id/cards.csv?rlkey=key&dl=0": "",
		"https://1drv.ms/x/c/id?e=1":                                 "",
		"https://team.sharepoint.com/:x:/g/id":                       "",
		"https://www.dropbox.com/scl/fi/private?dl=0":                "in Dropbox",
		"https://onedrive.live.com/private":                          "in OneDrive",
		"https://example.invalid/cards.csv":                          "downloads the file itself",
	} {
		dir, source := setUpSource(t, serveFileHosts)
		source.URL, source.transport = link, loopbackTransport{strings.TrimPrefix(source.URL, "http://")}
		switch _, diagnostic := Refresh(t.Context(), dir, source); {
		case diagnostic == nil && expectedHint == "":
			assertSheetContent(t, dir, newSheet)
		case diagnostic == nil || expectedHint == "" || !strings.Contains(diagnostic.Hint, expectedHint):
			t.Errorf("%s: actual %v, expected hint %q", link, diagnostic, expectedHint)
		}
	}
}

func TestTwoLinksForOneFileConflict(t *testing.T) {
	const base = "https://docs.google.com/spreadsheets/d/ID/edit#gid="
	for file, expected := range map[string]bool{"cards.csv": true, "cards.xlsx": false} {
		sources := []Source{{URL: base + "1", File: file}, {URL: base + "2", File: "./" + strings.ToUpper(file)}}
		if actual := sources[1].CheckConflict(sources); (actual != nil) != expected {
			t.Errorf("%s: actual %v", file, actual)
		}
	}
}
