// Package server serves a page that shows games as they are edited.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"punchboard/app/export/upload"
	"punchboard/app/pipeline"
	"punchboard/app/start"
	"punchboard/internal/variant"
)

//go:embed web/dist
var webFiles embed.FS

// Options select the games to serve.
type Options struct {
	Games []string // game directories
	// SearchPath, if set, is searched again on each request, so that games added to it are served too.
	SearchPath string
	Root       string
	Variant    string // initial variant
	Flags      []pipeline.Flag
	// EditToken, if set, lets requests that carry it change the first of Games, and create and open other games.
	EditToken string
	// These apply only with EditToken. Each may be empty.
	HomeDirectory, CacheDirectory, RecentListPath string
	OpenPath                                      func(path string) error // shows a file or directory on the desktop
	UploadService                                 upload.Service
}

// Listen opens a port on loopback. Port 0 is any free one.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve handles requests until ctx is cancelled.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	s := &server{Options: o, ctx: ctx, instanceID: rand.Text()[:8]}
	files, _ := fs.Sub(webFiles, "web/dist") // cannot fail for an embedded directory
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /state", s.handleState)
	routes.HandleFunc("GET /games", s.handleGames)
	routes.HandleFunc("GET /schema", handleSchema)
	routes.HandleFunc("GET /images/{key}", s.handleImage)
	routes.HandleFunc("GET /icons", searchIcons)
	routes.HandleFunc("GET /icons/{name}", drawIcon)
	s.registerAnalysisRoutes(routes)
	if err := s.registerEditRoutes(routes); err != nil {
		return err
	}
	defer s.imports.Close()
	httpServer := &http.Server{Handler: requireSameOrigin(routes, listener.Addr()), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { httpServer.Close() })()
	err := httpServer.Serve(listener)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, active := range s.sessions {
		active.close()
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// contentSecurityPolicy allows inline styles because CodeMirror inserts a style element.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// requireSameOrigin rejects foreign Host headers and cross-site requests, so other sites cannot read an unpublished game.
func requireSameOrigin(next http.Handler, address net.Addr) http.Handler {
	_, port, _ := net.SplitHostPort(address.String())
	allowedHosts := []string{"127.0.0.1:" + port, "localhost:" + port}
	if port == "80" {
		allowedHosts = append(allowedHosts, "127.0.0.1", "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site := r.Header.Get("Sec-Fetch-Site")
		isCrossOrigin := site != "" && site != "none" && site != "same-origin"
		if !slices.Contains(allowedHosts, r.Host) || isCrossOrigin && r.URL.Path != "/" {
			http.Error(w, "The preview answers only its own page, at http://"+allowedHosts[0]+"/", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

type server struct {
	Options
	ctx        context.Context
	instanceID string // distinguishes this process's revisions and image keys from those of an earlier process on the same port
	imports    start.Imports
	outputs    sync.Map // key to publishedOutput

	openGamesMutex sync.Mutex
	openGames      []openGame

	mu       sync.Mutex
	sessions []*session // least recently used first
}

// maxIdleSessions bounds the session cache, which retains each variant's last valid build.
const maxIdleSessions = 4

// acquireSession returns the session for source. The caller must call release.
func (s *server) acquireSession(source pipeline.Source) (acquired *session, release func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.sessions, func(candidate *session) bool { return candidate.source == source }); i >= 0 {
		acquired = s.sessions[i]
		s.sessions = slices.Delete(s.sessions, i, i+1)
	} else if acquired, err = newSession(s.ctx, source, s.Flags, s.instanceID); err != nil {
		return nil, nil, err
	}
	acquired.referenceCount.Add(1)
	s.sessions = append(s.sessions, acquired)
	if i := slices.IndexFunc(s.sessions, func(candidate *session) bool { return candidate.referenceCount.Load() == 0 }); i >= 0 && len(s.sessions) > maxIdleSessions {
		s.sessions[i].close()
		s.sessions = slices.Delete(s.sessions, i, i+1)
	}
	return acquired, func() { acquired.referenceCount.Add(-1) }, nil
}

// handleState responds with one view of a game once its revision differs from the "after" parameter.
func (s *server) handleState(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	dir, err := s.findGameDir(query.Get("game"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	source := pipeline.Source{Dir: dir, Root: s.Root, Variant: s.selectVariant(query)}
	if viewBuilders[query.Get("view")] == nil {
		http.Error(w, "There is no such view.", http.StatusNotFound)
		return
	}
	session, release, err := s.acquireSession(source)
	if err != nil {
		http.Error(w, fmt.Sprint("The game's files can't be watched: ", err), http.StatusInternalServerError)
		return
	}
	defer release()
	state, err := session.waitForRevision(r.Context(), query.Get("view"), query.Get("after"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	if len(variant.Split(s.Variant)) > 1 { // the command line's combination stays in the menu
		state.Variants = append(state.Variants, variant.SetLanguage(s.Variant, ""))
	}
	state.Game = cmp.Or(query.Get("game"), getGameName(dir))
	writeJSON(w, state)
}

func (s *server) handleImage(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	sessions := slices.Clone(s.sessions)
	s.mu.Unlock()
	for _, session := range slices.Backward(sessions) {
		if session.serveImage(w, r.PathValue("key"), r.URL.Query().Has("guides")) {
			return
		}
	}
	http.NotFound(w, r)
}

func writeJSON[T *state | []string](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the client disconnected
}
