package server

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"punchboard/app/history/fingerprint"
	"punchboard/icons"
	"punchboard/internal/scene"
	"punchboard/layout/asset"
)

var iconSize = scene.Size{W: 16, H: 16}

// buildIconsView lists the game's icons. The page requests built-in icons through searchIcons.
func (s *buildView) buildIconsView() (v view) {
	for _, file := range s.Game.Files.ListFiles("icons") {
		name := strings.TrimSuffix(file, path.Ext(file))
		if !slices.Contains(asset.ImageExtensions, strings.ToLower(path.Ext(file))) {
			continue
		}
		if icon, _ := s.Engine.Art.LoadIcon(name, nil); icon != nil {
			page := scene.Page{Size: iconSize, Nodes: []scene.Node{icon.NewNode(scene.FitRect(icon.Size.Rect(), iconSize.Rect()).MapRect(icon.Size.Rect()), scene.Black)}}
			key := s.registerImage(s.computePageKey(fingerprint.NewDigester(), page), func(bool) *scene.Page { return &page })
			v.Tiles = append(v.Tiles, tile{caption: caption{ID: file, Name: name}, Images: []imageRef{{Key: key}}})
		}
	}
	return v
}

func searchIcons(w http.ResponseWriter, r *http.Request) {
	if query := strings.TrimSpace(r.URL.Query().Get("search")); query != "" {
		writeJSON(w, icons.Search(query))
	} else {
		writeJSON(w, icons.ListNames())
	}
}

func drawIcon(w http.ResponseWriter, r *http.Request) {
	icon, found := icons.Find(r.PathValue("name"))
	if !found {
		http.NotFound(w, r)
		return
	}
	fit := scene.FitRect(scene.Rect{W: icons.GridSize, H: icons.GridSize}, iconSize.Rect())
	writeImage(w, &scene.Page{Size: iconSize, Nodes: []scene.Node{scene.NewTransformGroup(fit, scene.NewFilledShape(icon.Path, scene.Black))}})
}
