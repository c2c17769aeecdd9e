package asset

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"punchboard/fonts"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/asset/bitmap"
	"punchboard/layout/asset/svgin"
)

const iconDirectory = "icons"

// ImageExtensions lists the image file extensions in icon lookup order.
var ImageExtensions = append([]string{".svg", ".png", ".webp", ".jpg", ".jpeg"}, secondaryExtensions...)

// secondaryExtensions are of formats often kept beside their export, so a search by name prefers any other.
var secondaryExtensions = []string{".svgz", ".tif", ".tiff", ".gif"}

// A Library loads and caches the images and icons of one game. It is safe for concurrent use.
type Library struct {
	// FileCache may be set before the first use.
	FileCache *FileCache

	hasSimilarIcon cache.Map[string, bool]

	files       *gamefs.FS
	fonts       *fonts.Library
	diagnostics *diag.List
	bitmaps     *bitmap.Cache
	customIcons func() map[string]string // file paths by normalized icon name

	imageIndex func() map[string][]string
	matches    cache.Once[searchKey, []string]
	usedFiles  sync.Map // the case-folded names of loaded files

	imagesByRawName loadCache
	imagesByPath    loadCache
	bitmapFiles     loadCache
	icons           loadCache

	mu      sync.Mutex
	authors []string
	missing []MissingImage
}

// NewLibrary returns a Library that reads from files, which may be nil. Non-fatal problems in an image are added to diagnostics.
func NewLibrary(files *gamefs.FS, fonts *fonts.Library, diagnostics *diag.List) *Library {
	l := &Library{files: files, fonts: fonts, diagnostics: diagnostics, bitmaps: bitmap.NewCache()}
	l.customIcons = sync.OnceValue(l.listCustomIcons)
	l.imageIndex = sync.OnceValue(l.buildImageIndex)
	return l
}

// LoadImage loads a bitmap or an SVG file, detecting the format from its content.
func (l *Library) LoadImage(name string, location diag.Location) (*Image, *diag.Diagnostic) {
	if l.files == nil {
		return nil, diag.Errorf(diag.CodeFileNotFound, location, "file %q not found", name)
	}
	return l.imagesByRawName.getOrLoad(name, location, func() (*Image, *diag.Diagnostic) {
		if IsURL(name) {
			return nil, diag.Errorf(diag.CodeNetworkLink, nil, "%q is a web address, and a build never uses the network", name).
				WithHint("save the image in the game's directory, and give its file name")
		}
		name, fragment := splitFragment(name)
		name = l.files.GetCanonicalName(name)
		l.usedFiles.Store(gamefs.FoldCase(name), true)
		return l.imagesByPath.getOrLoad(name+fragment, nil, func() (*Image, *diag.Diagnostic) { return l.loadCachedFile(name, strings.TrimPrefix(fragment, "#")) })
	})
}

func (l *Library) loadFile(name, fragmentID string) (*Image, *diag.Diagnostic) {
	data, diagnostic := l.files.ReadFile(name, limits.MaxFileBytes, nil)
	if diagnostic != nil {
		return nil, diagnostic
	}
	if !svgin.IsSVG(data) {
		return l.loadBitmapFile(name, data)
	}
	if image := l.FileCache.loadDrawing(name, fragmentID, data); image != nil {
		return image, nil
	}
	return readDrawing(name, fragmentID, data, svgResources{l}, l.diagnostics)
}

func readDrawing(name, fragmentID string, data []byte, resources svgin.Resources, diagnostics *diag.List) (*Image, *diag.Diagnostic) {
	drawing, diagnostic := svgin.ReadFragment(name, fragmentID, data, resources, diagnostics)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return &Image{
		Size: drawing.Size, symbol: drawing.Symbol, isAllBlack: drawing.IsAllBlack, redraw: drawing.Redraw, digest: drawing.Digest,
		isIcon: strings.EqualFold(path.Dir(name), iconDirectory),
	}, nil
}

// loadBitmapFile uses a separate cache, because it is called reentrantly while an SVG loads.
func (l *Library) loadBitmapFile(name string, data []byte) (*Image, *diag.Diagnostic) {
	return l.bitmapFiles.getOrLoad(name, nil, func() (*Image, *diag.Diagnostic) {
		loaded, diagnostic := l.openBitmap(data, l.newFileSource(name))
		if diagnostic != nil {
			return nil, diagnostic
		}
		return newBitmapImage(loaded, lacksAlphaChannel(data)), nil
	})
}

func (l *Library) newFileSource(name string) bitmap.Source {
	location := diag.NewFileLocation(name)
	return bitmap.Source{
		Name:     fmt.Sprintf("%q", name),
		Location: location,
		Read:     func() ([]byte, *diag.Diagnostic) { return l.files.ReadFile(name, limits.MaxFileBytes, location) },
	}
}

func newBitmapImage(loaded scene.Bitmap, hasNoAlphaChannel bool) *Image {
	width, height := loaded.Size()
	return &Image{Size: scene.Size{W: float64(width), H: float64(height)}, Bitmap: loaded, digest: loaded.Digest(), hasNoAlphaChannel: hasNoAlphaChannel}
}

func (l *Library) openBitmap(data []byte, source bitmap.Source) (scene.Bitmap, *diag.Diagnostic) {
	loaded, diagnostic := l.bitmaps.OpenBitmap(data, source)
	if loaded == nil {
		return nil, diagnostic
	}
	l.diagnostics.AddDiagnostics(diagnostic)
	return loaded, nil
}

// A loadCache loads each name once. The zero value is ready to use.
type loadCache struct {
	entries cache.Once[string, loadResult]
}

type loadResult struct {
	image      *Image
	diagnostic *diag.Diagnostic
}

// getOrLoad returns the cached result for name. A diagnostic without a location is copied and given location.
func (s *loadCache) getOrLoad(name string, location diag.Location, load func() (*Image, *diag.Diagnostic)) (*Image, *diag.Diagnostic) {
	entry := s.entries.Get(name, func() (entry loadResult) {
		entry.image, entry.diagnostic = load()
		return entry
	})
	if entry.diagnostic != nil && entry.diagnostic.Location == nil {
		entry.diagnostic = new(*entry.diagnostic)
		entry.diagnostic.Location = location
	}
	return entry.image, entry.diagnostic
}
