package server

import (
	"cmp"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"

	"punchboard/app/edit"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// An editHandler returns the body of a successful response.
type editHandler[T any] func(*edit.Workspace, *http.Request) (T, error)

// registerEditRoutes adds the API that app/edit/api.go declares. Without a token, the server has no route that writes.
func (s *server) registerEditRoutes(routes *http.ServeMux) error {
	if s.EditToken == "" {
		return nil
	}
	if len(s.Games) > 0 {
		if _, err := s.openForEditing(s.Games[0]); err != nil {
			return err
		}
	}
	s.registerStartRoutes(routes)
	s.registerJobRoutes(routes)
	routes.Handle("GET /api/session", s.requireToken(s.handleSession))
	routes.Handle("GET /api/files", newEditRoute(s, func(w *edit.Workspace, _ *http.Request) (edit.FileList, error) { return w.ListFiles() }))
	routes.Handle("GET /api/file", newEditRoute(s, func(w *edit.Workspace, r *http.Request) (edit.TextFile, error) {
		return w.ReadText(r.URL.Query().Get("path"))
	}))
	routes.Handle("GET /api/value", newEditRoute(s, handleValue))
	routes.Handle("GET /api/table", newEditRoute(s, s.handleTable))
	s.registerDesignRoutes(routes)
	s.registerDataRoutes(routes)
	routes.Handle("POST /api/edit", newEditRoute(s, withJSONBody((*edit.Workspace).Apply)))
	routes.Handle("POST /api/undo", newEditRoute(s, withJSONBody((*edit.Workspace).Undo)))
	routes.Handle("POST /api/redo", newEditRoute(s, withJSONBody((*edit.Workspace).Redo)))
	routes.Handle("POST /api/vendor-upload", s.requireToken(s.handleVendorUpload))
	routes.Handle("POST /api/upload", newEditRoute(s, handleUpload))
	return nil
}

// requireToken rejects a request without this run's token, and a POST from any origin but the page's. requireSameOrigin has
// validated r.Host.
func (s *server) requireToken(next http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case subtle.ConstantTimeCompare([]byte(r.Header.Get(edit.TokenHeader)), []byte(s.EditToken)) != 1:
			writeEditError(w, &edit.Error{Code: edit.CodeForbidden, Message: "the token is not this run's; open the address that `punchboard edit` printed"})
		case r.Method == http.MethodPost && r.Header.Get("Origin") != "http://"+r.Host:
			writeEditError(w, &edit.Error{Code: edit.CodeForbidden, Message: "the Origin header must be http://" + r.Host})
		default:
			next(w, r)
		}
	})
}

// newEditRoute guards handle with requireToken. After a POST, it invalidates the builds before it responds.
func newEditRoute[T any](s *server, handle editHandler[T]) http.Handler {
	return s.requireToken(func(w http.ResponseWriter, r *http.Request) {
		workspace := s.findOpenGame(r.URL.Query().Get("game")).workspace
		if workspace == nil {
			writeEditError(w, &edit.Error{Code: edit.CodeNotFound, Message: "no game is open"})
			return
		}
		body, err := handle(workspace, r)
		if err != nil {
			writeEditError(w, err)
			return
		}
		if result, isWrite := any(body).(edit.Result); isWrite && len(result.Versions) > 0 {
			s.invalidateSessions(workspace.GetSession().Directory, result.Versions)
		}
		writeEditResponse(w, http.StatusOK, body)
	})
}

func (s *server) invalidateSessions(directory string, versions map[string]string) {
	s.mu.Lock()
	sessions := slices.Clone(s.sessions)
	s.mu.Unlock()
	for _, active := range sessions {
		active.watcher.reportOwnWrites(directory, versions)
	}
}

var statusByErrorCode = map[edit.ErrorCode]int{
	edit.CodeInvalid: http.StatusBadRequest, edit.CodeForbidden: http.StatusForbidden, edit.CodeNotFound: http.StatusNotFound,
	edit.CodeConflict: http.StatusConflict, edit.CodeTooLarge: http.StatusRequestEntityTooLarge,
	edit.CodeReadOnly: http.StatusUnprocessableEntity, edit.CodeSystem: http.StatusInternalServerError,
}

func writeEditError(w http.ResponseWriter, err error) {
	editErr, _ := errors.AsType[*edit.Error](err)
	editErr = cmp.Or(editErr, &edit.Error{Code: edit.CodeSystem, Message: err.Error()})
	writeEditResponse(w, statusByErrorCode[editErr.Code], editErr)
}

func writeEditResponse[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client disconnected
}

func withJSONBody[Body, T any](handle func(*edit.Workspace, Body) (T, error)) editHandler[T] {
	return func(workspace *edit.Workspace, r *http.Request) (result T, err error) {
		var body Body
		decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, limits.MaxTextFileBytes))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&body); err != nil {
			code := edit.CodeInvalid
			if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
				code = edit.CodeTooLarge
			}
			return result, &edit.Error{Code: code, Message: "invalid request body: " + err.Error()}
		}
		return handle(workspace, body)
	}
}

func (s *server) handleSession(w http.ResponseWriter, r *http.Request) {
	var session edit.Session
	if workspace := s.findOpenGame(r.URL.Query().Get("game")).workspace; workspace != nil {
		session = workspace.GetSession()
	}
	writeEditResponse(w, http.StatusOK, session)
}

func handleValue(workspace *edit.Workspace, r *http.Request) (edit.ValueResult, error) {
	var path edit.Path
	if err := json.Unmarshal([]byte(cmp.Or(r.URL.Query().Get("path"), "[]")), &path); err != nil {
		return edit.ValueResult{}, &edit.Error{Code: edit.CodeInvalid, Message: "path must be a JSON array of keys and indexes: " + err.Error()}
	}
	return workspace.ReadValue(r.URL.Query().Get("file"), path)
}

func (s *server) handleTable(workspace *edit.Workspace, r *http.Request) (edit.Grid, error) {
	session, release, err := s.acquireEditSession(r)
	if err != nil {
		return edit.Grid{}, err
	}
	defer release()
	diagnostics, err := session.getCurrentDiagnostics()
	if err != nil {
		return edit.Grid{}, err
	}
	return workspace.ReadGrid(r.URL.Query().Get("name"), diagnostics)
}

// getCurrentDiagnostics rebuilds the game if its last build is stale.
func (s *session) getCurrentDiagnostics() (diagnostics []diag.Record, err error) {
	s.buildMutex.Lock()
	defer s.buildMutex.Unlock()
	if s.validityCtx == nil || s.validityCtx.Err() != nil {
		err = s.rebuildGame()
	}
	return s.diagnostics, err
}

func handleUpload(workspace *edit.Workspace, r *http.Request) (edit.Result, error) {
	name := r.URL.Query().Get("path")
	limit := edit.GetSizeLimit(name)
	if r.ContentLength > limit {
		return edit.Result{}, edit.NewSizeError(name)
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, limit+1)) // Upload rejects the extra byte
	if err != nil {
		return edit.Result{}, err
	}
	return workspace.Upload(name, r.URL.Query().Get("version"), data)
}
