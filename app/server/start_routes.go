package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"punchboard/app/edit"
	"punchboard/app/pipeline"
	"punchboard/app/scaffold"
	"punchboard/app/start"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// registerStartRoutes adds the Start view's routes, which need no open game.
func (s *server) registerStartRoutes(routes *http.ServeMux) {
	routes.Handle("GET /api/start", newStartRoute(s, s.handleStart))
	routes.Handle("GET /api/start/directories", newStartRoute(s, func(_ *edit.Workspace, r *http.Request) (start.Listing, error) {
		return start.ListDirectories(cmp.Or(r.URL.Query().Get("path"), s.HomeDirectory))
	}))
	routes.Handle("POST /api/start/import", newStartRoute(s, func(_ *edit.Workspace, r *http.Request) (string, error) {
		return s.imports.AddFile(r.URL.Query().Get("id"), r.URL.Query().Get("path"), r.Body)
	}))
	routes.Handle("GET /api/start/preview", newStartRoute(s, s.handleRecipePreview))
	routes.Handle("POST /api/start/open", newStartRoute(s, withJSONBody(s.handleOpen)))
	routes.Handle("POST /api/start/create", newStartRoute(s, withJSONBody(s.handleCreate)))
}

// newStartRoute guards handle, which gets no workspace, with requireToken.
func newStartRoute[T any](s *server, handle editHandler[T]) http.Handler {
	return s.requireToken(func(w http.ResponseWriter, r *http.Request) {
		body, err := handle(nil, r)
		if err == nil {
			writeEditResponse(w, http.StatusOK, body)
			return
		}
		editErr, _ := errors.AsType[*edit.Error](err)
		writeEditError(w, cmp.Or(editErr, &edit.Error{Code: edit.CodeInvalid, Message: err.Error()}))
	})
}

type startChoice struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary,omitempty"`
}

type startScreen struct {
	Recent    []start.Directory `json:"recent,omitempty"`
	Games     []startChoice     `json:"games"`
	Designs   []startChoice     `json:"designs"`
	Parent    string            `json:"parent"` // proposed for new games
	Separator string            `json:"separator"`
}

func (s *server) handleStart(*edit.Workspace, *http.Request) (startScreen, error) {
	screen := startScreen{Parent: start.GetDefaultParent(s.HomeDirectory), Separator: string(filepath.Separator)}
	for _, directory := range start.ListRecent(s.RecentListPath) {
		screen.Recent = append(screen.Recent, start.NewDirectory(directory))
	}
	for _, name := range scaffold.ListGames() {
		screen.Games = append(screen.Games, startChoice{Name: name, Title: (&components.Collection{Name: name}).Title()})
	}
	for _, design := range scaffold.ListDesigns() {
		screen.Designs = append(screen.Designs, startChoice{design.Name, design.Title, design.Summary})
	}
	return screen, nil
}

type recipePreview struct {
	Title       string        `json:"title,omitempty"`
	Summary     string        `json:"summary,omitempty"`
	Faces       []string      `json:"faces,omitempty"` // SVG documents
	Count       int           `json:"count"`           // of distinct pieces
	Notes       []string      `json:"notes,omitempty"`
	Diagnostics []diag.Record `json:"diagnostics,omitempty"`
}

func (s *server) handleRecipePreview(_ *edit.Workspace, r *http.Request) (recipePreview, error) {
	const faceCount, facePixels = 3, 500
	query := r.URL.Query()
	game, err := s.imports.PreviewGame(r.Context(), start.Recipe{Game: query.Get("shipped"), Design: query.Get("design"), ImportID: query.Get("importId"), Sheet: query.Get("sheet")})
	if err != nil {
		return recipePreview{}, err
	}
	preview := recipePreview{Count: len(game.Pieces), Diagnostics: toSortedRecords(game.Diagnostics)}
	for _, tab := range game.OmittedTabs {
		preview.Notes = append(preview.Notes, fmt.Sprintf("The tab “%s” is left out: %s.", tab.Name, tab.Reason))
	}
	if game.Game == nil {
		return preview, nil
	}
	preview.Title, preview.Summary = game.Game.Name, game.Game.Config.Info.Subtitle.Text()
	pieces := selectLargestComponent(game.Pieces)
	for i, count := 0, min(faceCount, len(pieces)); i < count; i++ {
		page := (&buildView{Result: game.Result}).drawFace(pieces[i*len(pieces)/count], false, false)
		writer := svg.NewWriter()
		writer.DPI = facePixels * units.Inch / max(page.Size.W, page.Size.H)
		var face strings.Builder
		if err := writer.WritePage(&face, scene.Page{Size: page.Size, Nodes: outlineText(page.Nodes)}, ""); err != nil {
			return preview, err
		}
		preview.Faces = append(preview.Faces, face.String())
	}
	return preview, nil
}

// selectLargestComponent returns the pieces of the component with the most distinct pieces, which represents its game best.
func selectLargestComponent(pieces []*scene.Piece) (largest []*scene.Piece) {
	byComponent := map[string][]*scene.Piece{}
	for _, piece := range pieces {
		name := piece.Ref().Component
		if byComponent[name] = append(byComponent[name], piece); len(byComponent[name]) > len(largest) {
			largest = byComponent[name]
		}
	}
	return largest
}

type openRequest struct {
	Directory string `json:"directory"`
}

// handleOpen returns the name that selects the game in later requests.
func (s *server) handleOpen(_ *edit.Workspace, request openRequest) (string, error) {
	if !filepath.IsAbs(request.Directory) || !pipeline.IsGame(request.Directory) {
		return "", fmt.Errorf("%s has no %s", request.Directory, components.MainFile)
	}
	game, err := s.openForEditing(request.Directory)
	return game.name, err
}

type createRequest struct {
	Recipe start.Recipe `json:"recipe"`
	Parent string       `json:"parent"`
	Name   string       `json:"name"`
}

func (s *server) handleCreate(_ *edit.Workspace, request createRequest) (string, error) {
	directory, err := s.imports.CreateGame(request.Recipe, request.Parent, strings.TrimSpace(request.Name))
	if err != nil {
		return "", err
	}
	return s.handleOpen(nil, openRequest{directory})
}
