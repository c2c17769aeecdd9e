package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"punchboard/app/edit"
	"punchboard/app/pipeline"
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout"
)

// registerDesignRoutes adds the Design view's routes. Their parameters component, id and side select a face.
func (s *server) registerDesignRoutes(routes *http.ServeMux) {
	routes.Handle("GET /api/design", newDesignRoute(s, handleDesign))
	routes.Handle("GET /api/design/parts", newDesignRoute(s, handleDesignParts))
	routes.Handle("GET /api/design/built-in", newDesignRoute(s, handleBuiltInCopy))
	routes.Handle("GET /api/design/font", newDesignRoute(s, handleFontSample))
	routes.Handle("GET /api/design/image", newDesignRoute(s, handleImageThumbnail))
}

// A designRequest is a request with the game as it is on disk.
type designRequest struct {
	*http.Request
	engine      *layout.Engine
	lastBuild   *buildView // may be stale; nil before the first build
	diagnostics *diag.List // of loading and compiling
	bleed       float64
	versions    map[string]string
}

var gameNamePath = func() (path edit.Path) {
	_ = json.Unmarshal([]byte(`["game","name"]`), &path) // a valid constant
	return path
}()

// newDesignRoute uses the session's build if it is current. Otherwise it loads the game itself, so that one face never waits for
// the layout of all pieces.
func newDesignRoute[T any](s *server, handle func(designRequest) (T, error)) http.Handler {
	return newEditRoute(s, func(workspace *edit.Workspace, r *http.Request) (result T, err error) {
		value, err := workspace.ReadValue("", gameNamePath) // before the game loads, so that a later change is a conflict
		if err != nil {
			return result, err
		}
		session, release, err := s.acquireEditSession(r)
		if err != nil {
			return result, err
		}
		defer release()
		request := designRequest{Request: r, diagnostics: &diag.List{}, bleed: layout.StandardBleed, versions: value.Versions}
		build, isCurrent := session.retainLastBuild()
		options := layout.Options{}
		if request.lastBuild = build; build != nil {
			defer build.activeRenders.Done()
			request.engine, request.bleed = build.Engine, build.Settings.FaceBleed()
			options = layout.Options{InkSaver: build.Settings.InkSaver, Bleed: request.bleed}
		}
		if !isCurrent {
			files, err := gamefs.Open(session.source.Dir, session.source.Root)
			if err != nil {
				return result, err
			}
			defer files.Close()
			game := components.Load(files, session.source.Variant, request.diagnostics)
			if game == nil {
				return result, newDesignError(request.diagnostics.All(), "the game can't be loaded")
			}
			request.engine = layout.New(game, options, request.diagnostics)
		}
		return handle(request)
	})
}

func (s *server) acquireEditSession(r *http.Request) (*session, func(), error) {
	dir, err := s.findGameDir(r.URL.Query().Get("game"))
	if err != nil {
		return nil, nil, &edit.Error{Code: edit.CodeNotFound, Message: err.Error()}
	}
	source := pipeline.Source{Dir: dir, Root: s.Root, Variant: s.selectVariant(r.URL.Query())}
	return s.acquireSession(source)
}

// retainLastBuild never waits for a build. Unless build is nil, the caller must call build.activeRenders.Done.
func (s *session) retainLastBuild() (build *buildView, isCurrent bool) {
	if s.buildMutex.TryLock() {
		defer s.buildMutex.Unlock()
		isCurrent = s.validityCtx != nil && s.validityCtx.Err() == nil && !s.hasErrors
	}
	s.currentMutex.Lock()
	defer s.currentMutex.Unlock()
	if s.current == nil {
		return nil, false
	}
	s.current.activeRenders.Add(1)
	return s.current, isCurrent
}

// newDesignError returns the first error of diagnostics, or else fallback.
func newDesignError(diagnostics []*diag.Diagnostic, fallback string) error {
	return &edit.Error{Code: edit.CodeInvalid, Message: cmp.Or(findErrorMessage(diagnostics), fallback)}
}

func findErrorMessage(diagnostics []*diag.Diagnostic) string {
	for _, diagnostic := range diagnostics {
		if record := diagnostic.ToRecord(""); record.Severity == "error" {
			return record.Message
		}
	}
	return ""
}

// findItem falls back to the first component and item, since the requested one may have been deleted.
func (r designRequest) findItem() (*components.Item, error) {
	collections := slices.DeleteFunc(slices.Clone(r.engine.Game.Components), func(c *components.Collection) bool { return len(c.Items) == 0 })
	if len(collections) == 0 {
		return nil, newDesignError(r.diagnostics.All(), "the game has no pieces yet")
	}
	items := collections[max(0, slices.IndexFunc(collections, func(c *components.Collection) bool { return c.Name == r.FormValue("component") }))].Items
	return items[max(0, slices.IndexFunc(items, func(item *components.Item) bool { return item.ID == r.FormValue("id") }))], nil
}

func (r designRequest) traceFace(boxes map[int]scene.Rect) (*layout.Trace, error) {
	item, err := r.findItem()
	if err != nil {
		return nil, err
	}
	options := layout.TraceOptions{IsBack: r.FormValue("side") == "back", Boxes: boxes}
	if r.lastBuild != nil {
		options.Previous = r.lastBuild.Engine
	}
	trace := r.engine.TraceFace(r.Context(), item, options)
	if trace.Piece == nil {
		return nil, newDesignError(slices.Concat(trace.Diagnostics, r.diagnostics.All()), "this piece can't be drawn")
	}
	return trace, nil
}

// encodeSVG draws nodes on a transparent page of size, with margin on each side. maxPixels limits the resolution of bitmaps.
func encodeSVG(nodes []scene.Node, size scene.Size, margin, maxPixels float64) (string, error) {
	page, writer := (&scene.Face{Nodes: outlineText(nodes)}).ToPage(size, margin), svg.NewWriter()
	writer.DPI = min(writer.DPI, maxPixels*units.Inch/max(page.Size.W, page.Size.H))
	var image bytes.Buffer
	err := writer.WritePage(&image, page, "")
	return image.String(), err
}

// handleDesignParts responds with the images of Trace.SplitFace. The parameter instances is a JSON array of indexes. With boxes,
// the JSON of TraceOptions.Boxes, only the image of those instances is drawn.
func handleDesignParts(r designRequest) (images [3]string, err error) {
	var instanceIndexes []int
	var boxes map[int]scene.Rect
	if err := cmp.Or(json.Unmarshal([]byte(r.FormValue("instances")), &instanceIndexes), json.Unmarshal([]byte(cmp.Or(r.FormValue("boxes"), "{}")), &boxes)); err != nil {
		return images, &edit.Error{Code: edit.CodeInvalid, Message: "invalid instances or boxes: " + err.Error()}
	}
	trace, err := r.traceFace(boxes)
	if err != nil {
		return images, err
	}
	for i, nodes := range trace.SplitFace(instanceIndexes) {
		if err == nil && (len(boxes) == 0 || i == 1) {
			images[i], err = encodeSVG(nodes, trace.Piece.Size, r.bleed, maxBitmapPixels)
		}
	}
	return images, err
}

// handleImageThumbnail responds with the SVG of the image file that the parameter path names.
func handleImageThumbnail(r designRequest) (string, error) {
	const thumbnailPixels = 160
	image, _ := r.engine.Art.FindOptional(r.FormValue("path"), true, nil)
	if image == nil {
		return "", &edit.Error{Code: edit.CodeNotFound, Message: "can't read the image " + r.FormValue("path")}
	}
	box := scene.FitRect(image.Size.Rect(), iconSize.Rect()).MapRect(image.Size.Rect())
	return encodeSVG([]scene.Node{image.NewNode(box, scene.Black)}, iconSize, 0, thumbnailPixels)
}
