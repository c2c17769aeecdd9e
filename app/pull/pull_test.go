package pull

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const oldSheet, newSheet = "name,count\nCrab,1\n", "name,count\nCrab,2\n"

func newResponseHandler(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if header != nil {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func setUpSource(t *testing.T, handler http.HandlerFunc) (dir string, s Source) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	dir = filepath.Join(t.TempDir(), "game")
	if os.Mkdir(dir, 0o777) != nil || os.WriteFile(filepath.Join(dir, "cards.csv"), []byte(oldSheet), 0o666) != nil {
		t.Fatal("can't make the game")
	}
	return dir, Source{URL: server.URL, File: "cards.csv", AllowLocal: true}
}

func assertSheetContent(t *testing.T, dir, expected string) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == ".punchboard" })
	if data, _ := os.ReadFile(filepath.Join(dir, "cards.csv")); string(data) != expected || len(entries) != 1 {
		t.Errorf("the sheet is %q, among %v", data, entries)
	}
}

func TestRefresh(t *testing.T) {
	dir, s := setUpSource(t, newResponseHandler(200, newSheet))
	s.File = "Cards.CSV"
	for _, expected := range []bool{true, false} {
		if result, diagnostic := Refresh(t.Context(), dir, s); diagnostic != nil || result.IsChanged != expected {
			t.Errorf("actual%v, %v", result, diagnostic)
		}
	}
	assertSheetContent(t, dir, newSheet)
	s.File = "data/new.csv"
	if result, diagnostic := Refresh(t.Context(), dir, s); diagnostic != nil || !result.IsChanged {
		t.Errorf("actual%v, %v", result, diagnostic)
	}
}

func TestInvalidResponsesPreserveFile(t *testing.T) {
	for _, c := range []struct {
		expected string
		handler  http.HandlerFunc
	}{
		{"sign-in", newResponseHandler(200, "<!DOCTYPE html>\n<p>Sign in", "Content-Type", "text/csv")},
		{"sign-in", newResponseHandler(403, newSheet)},
		{"500", newResponseHandler(500, newSheet)},
		{"206", newResponseHandler(206, newSheet)},
		{"cut off", newResponseHandler(200, newSheet, "Content-Length", "999")},
		{"cut off", newResponseHandler(200, "name,count\nCr", "Transfer-Encoding", "identity")},
		{"larger than", newResponseHandler(200, "", "Content-Length", "999999999")},
		{"larger than", newResponseHandler(200, strings.Repeat("a", 33<<20))},
		{"empty", newResponseHandler(200, "")},
		{"no rows", newResponseHandler(200, "Try again later")},
		{"at 2:1: this quote", newResponseHandler(200, "name\n\"Crab")},
		{"not a .csv", newResponseHandler(200, "PK\x03\x04")},
		{"redirects", newResponseHandler(302, "", "Location", "/")},
	} {
		dir, s := setUpSource(t, c.handler)
		if result, diagnostic := Refresh(t.Context(), dir, s); result.IsChanged || diagnostic == nil || !strings.Contains(diagnostic.Message, c.expected) {
			t.Errorf("actual%v, expected%q", diagnostic, c.expected)
		}
		assertSheetContent(t, dir, oldSheet)
	}
}

func TestUnresponsiveServerTimesOut(t *testing.T) {
	dir, s := setUpSource(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, diagnostic := Refresh(ctx, dir, s); diagnostic == nil || !strings.Contains(diagnostic.Message, "too long") {
		t.Error(diagnostic)
	}
}

func TestRefusedBeforeAnyRequest(t *testing.T) {
	var wasRequested atomic.Bool
	dir, s := setUpSource(t, func(http.ResponseWriter, *http.Request) { wasRequested.Store(true) })
	assertRejected := func(s Source, expected string) {
		t.Helper()
		if _, diagnostic := Refresh(t.Context(), dir, s); diagnostic == nil || !strings.Contains(diagnostic.Message+diagnostic.Hint, expected) || wasRequested.Load() {
			t.Errorf("%+v: actual%v, expected%q", s, diagnostic, expected)
		}
	}
	assertRejected(Source{URL: s.URL, File: s.File}, "--allow-local")
	assertRejected(Source{URL: "file://" + filepath.ToSlash(dir) + "/cards.csv", File: s.File}, "not a web address")
	cases := map[string]string{"../x.csv": "only inside", filepath.Join(dir, "..", "x.csv"): "only inside",
		"game.toml": "only spreadsheets", "notes.txt": "only spreadsheets", ".git/x.csv": "hidden"}
	if os.Symlink("..", filepath.Join(dir, "up")) == nil {
		cases["up/x.csv"] = "only inside"
	}
	for file, expected := range cases {
		s.File = file
		assertRejected(s, expected)
	}
}

func TestIsLocal(t *testing.T) {
	for address, expected := range map[string]bool{
		"127.0.0.1": true, "10.1.2.3": true, "169.254.1.1": true, "100.64.0.1": true, "0.0.0.0": true, "::1": true, "fd00::1": true,
		"fe80::1%eth0": true, "::ffff:192.168.0.1": true, "64:ff9b::a00:1": true, "203.0.113.9": false, "2001:db8::1": false,
	} {
		if isLocal(netip.MustParseAddr(address)) != expected {
			t.Errorf("%s: expected%v", address, expected)
		}
	}
}

func TestGoogleLinks(t *testing.T) {
	const base = "https://docs.google.com/spreadsheets/"
	for _, c := range [][3]string{
		{"d/ID/edit?usp=sharing", "a.csv", "d/ID/export?format=csv"},
		{"u/1/d/ID/edit?gid=3#gid=7", "a.TSV", "d/ID/export?format=tsv&gid=7"},
		{"d/ID/edit#gid=7", "a.xlsx", "d/ID/export?format=xlsx"},
		{"d/e/ID/pubhtml?gid=7", "a.csv", "d/e/ID/pub?gid=7&output=csv&single=true"},
		{"d/ID/gviz/tq?tqx=out:csv", "a.csv", "d/ID/gviz/tq?tqx=out:csv"},
	} {
		if actual, diagnostic := (Source{URL: base + c[0], File: c[1]}).resolveDownloadURL(); diagnostic != nil || actual.String() != base+c[2] {
			t.Errorf("%s: actual%v, %v", c[0], actual, diagnostic)
		}
	}
	if _, diagnostic := (Source{URL: base + "d/ID/edit", File: "a.csv", Sheet: "Events"}).resolveDownloadURL(); diagnostic == nil {
		t.Error("a link to the first tab was taken for a named one")
	}
}
