// Package uploadtest provides a mock of The Game Crafter's API on loopback.
package uploadtest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"punchboard/app/export/upload"
)

// Credentials are those of the mock's account.
var Credentials = upload.Credentials{APIKey: "KEY-5D1E", Username: "designer", Password: "p@ss wörd&1"}

// A Failure is how one request fails.
type Failure string

// The failures whose names end in After occur once the request has been applied.
const (
	Disconnect      Failure = "disconnect"
	DisconnectAfter Failure = "disconnect after"
	ServerError     Failure = "error 500"
	HTMLErrorAfter  Failure = "HTML error after"
	ExpireSession   Failure = "expired session"
	ExceedRateLimit Failure = "rate limit"
	Redirect        Failure = "redirect"
)

// Behaviour selects among what is unconfirmed about the service.
type Behaviour struct {
	IgnoresProposedIDs bool
	HasOnlyKnownLists  bool // of a game's components and a folder's contents, only decks can be listed
	WarnsAboutPixels   bool // an image of the wrong size is a warning, not error 445
	IgnoredField       string
	RateLimit          int // requests in a clock minute; 0 is 240
	RedirectURL        string
	// GetFailure is called with each request's index in Requests. It may be nil.
	GetFailure func(index int) Failure
}

// A Mock has one account. Its exported fields may be used between uploads.
type Mock struct {
	Behaviour
	Objects          map[string]*Object
	Products         map[string]*Product
	Requests         []string // method and URL
	RateLimitedCount int

	server           *httptest.Server
	mutex            sync.Mutex
	now              time.Time
	requestsByMinute map[int64]int
	sessions         map[string]bool
	lastID           int
}

// Start serves a mock until the test ends.
func Start(t testing.TB) *Mock {
	m := &Mock{Objects: map[string]*Object{}, Products: listProducts(), now: time.Unix(0, 0), requestsByMinute: map[int64]int{}, sessions: map[string]bool{}}
	m.Objects[UserID] = &Object{Type: "user", Fields: map[string]string{"id": UserID, "root_folder_id": m.AddObject("folder", map[string]string{"name": "Home"}).GetID()}}
	m.AddObject("designer", map[string]string{"name": "Own label", "user_id": UserID})
	m.server = httptest.NewServer(m)
	t.Cleanup(func() { m.server.Close() })
	return m
}

// RestartServer waits for the requests that a cancelled client abandoned, and drops those that have not arrived.
func (m *Mock) RestartServer() {
	m.server.Close()
	m.server = httptest.NewServer(m)
}

// GetService returns the mock's address, with a clock that advances only by sleeping.
func (m *Mock) GetService() upload.Service {
	return upload.Service{BaseURL: m.server.URL + "/api", Clock: m}
}

func (m *Mock) Now() time.Time {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.now
}

func (m *Mock) Sleep(ctx context.Context, duration time.Duration) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.now = m.now.Add(duration)
	return ctx.Err()
}

// CountRequests counts the requests that start with prefix.
func (m *Mock) CountRequests(prefix string) (count int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, request := range m.Requests {
		if strings.HasPrefix(request, prefix) {
			count++
		}
	}
	return count
}

// A call is a decoded request.
type call struct {
	method     string
	path       []string
	parameters map[string]string
	file       []byte
	isLoggedIn bool
}

type apiError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func newErrorf(code int, format string, args ...any) *apiError {
	return &apiError{code, fmt.Sprintf(format, args...)}
}

func decodeCall(r *http.Request) (call, error) {
	c := call{method: r.Method, path: strings.Split(strings.TrimPrefix(r.URL.Path, "/api/"), "/"), parameters: map[string]string{}}
	if override := r.Header.Get("X-HTTP-Method"); override != "" && r.Method == http.MethodPost {
		c.method = override
	}
	if cookie, err := r.Cookie("session_id"); err == nil {
		c.parameters["session_id"] = cookie.Value
	}
	for name, values := range r.URL.Query() {
		c.parameters[name] = values[0]
	}
	if r.Header.Get("Content-Type") == "application/json" {
		return c, json.NewDecoder(r.Body).Decode(&c.parameters)
	}
	if r.Method == http.MethodGet || r.ContentLength == 0 {
		return c, nil
	}
	if err := r.ParseMultipartForm(1 << 30); err != nil {
		return c, err
	}
	for name, values := range r.MultipartForm.Value {
		c.parameters[name] = values[0]
	}
	if file, header, err := r.FormFile("file"); err == nil {
		c.file = make([]byte, header.Size)
		_, err = io.ReadFull(file, c.file)
		return c, err
	}
	return c, nil
}

func (m *Mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c, err := decodeCall(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.Requests = append(m.Requests, c.method+" "+strings.TrimPrefix(r.URL.RequestURI(), "/api"))
	var injectedFailure Failure
	if m.GetFailure != nil {
		injectedFailure = m.GetFailure(len(m.Requests) - 1)
	}
	minute, rateLimit := m.now.Unix()/60, m.RateLimit
	if rateLimit == 0 {
		rateLimit = 240
	}
	switch injectedFailure {
	case Disconnect:
		panic(http.ErrAbortHandler)
	case ServerError:
		writeResponse(w, nil, newErrorf(http.StatusInternalServerError, "Internal error with %v.", c.parameters))
		return
	case Redirect:
		http.Redirect(w, r, m.RedirectURL, http.StatusTemporaryRedirect)
		return
	case ExpireSession:
		clear(m.sessions)
	case ExceedRateLimit:
		m.requestsByMinute[minute] += rateLimit
	}
	m.requestsByMinute[minute]++
	isOverLimit := m.requestsByMinute[minute] > rateLimit
	if isOverLimit {
		m.RateLimitedCount++
	}
	c.isLoggedIn = m.sessions[c.parameters["session_id"]] && !isOverLimit
	var result any
	var failure *apiError
	if c.path[0] == "session" {
		result, failure = m.handleSession(c, isOverLimit)
	} else {
		result, failure = m.handleCall(c)
	}
	switch injectedFailure {
	case DisconnectAfter:
		panic(http.ErrAbortHandler)
	case HTMLErrorAfter:
		http.Error(w, "<html>Gateway timeout</html>", http.StatusGatewayTimeout)
	default:
		writeResponse(w, result, failure)
	}
}

func writeResponse(w http.ResponseWriter, result any, failure *apiError) {
	w.Header().Set("Content-Type", "application/json")
	body := map[string]any{"result": result}
	if failure != nil {
		w.WriteHeader(failure.Code)
		body = map[string]any{"error": failure}
	}
	_ = json.NewEncoder(w).Encode(body) // fails only if the client disconnected
}

func (m *Mock) handleSession(c call, isOverLimit bool) (any, *apiError) {
	switch id := c.path[len(c.path)-1]; {
	case c.method == http.MethodDelete:
		delete(m.sessions, id)
		return map[string]int{"success": 1}, nil
	case c.method == http.MethodGet && !m.sessions[id]:
		return nil, newErrorf(http.StatusUnauthorized, "Session %s has expired.", id)
	case c.method == http.MethodGet:
		return map[string]string{"id": id}, nil
	case c.parameters["username"] != Credentials.Username:
		return nil, newErrorf(440, "No such user.")
	case c.parameters["api_key_id"] != Credentials.APIKey:
		return nil, newErrorf(441, "The key %s is not this user's.", c.parameters["api_key_id"])
	case c.parameters["password"] != Credentials.Password:
		return nil, newErrorf(454, "The password %s is wrong.", c.parameters["password"])
	case isOverLimit:
		return nil, newErrorf(452, "Too many requests.")
	}
	id := "SESSION-" + m.generateID()
	m.sessions[id] = true
	return map[string]string{"id": id, "user_id": UserID}, nil
}
