package svgin

import (
	"encoding/base64"
	"net/url"
	"path"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A linkedResource is the target of a reference. Both fields are nil if loading failed.
type linkedResource struct {
	doc    *document
	bitmap scene.Bitmap
}

// findElement returns the element at "#id" or "other.svg#id", or nil.
func (r *reader) findElement(from *element, reference string) *element {
	file, id, _ := strings.Cut(reference, "#")
	doc := from.doc
	if file != "" {
		if id == "" {
			return nil
		}
		if doc = r.openLink(from, file).doc; doc == nil {
			return nil
		}
	}
	if e := doc.ids[id]; e != nil {
		return e
	}
	return doc.ids[unescapeURL(id)]
}

// resolveReference returns the element of type kind that a property such as clip-path references, or nil.
func (r *reader) resolveReference(from *element, property, kind string) *element {
	value := from.attrs[property]
	if !strings.Contains(value, "(") { // none, or a value such as "false" that some exporters write in its place
		return nil
	}
	reference, _, ok := cutURL(value)
	if !ok {
		r.reportUnsupported(from, "the "+property+" "+quoteTruncated(value), "use a <"+kind+">, or "+pngHint)
		return nil
	}
	if e := r.findElement(from, reference); e != nil && e.name == kind {
		return e
	}
	r.warnDanglingReference(from, reference)
	return nil
}

func (r *reader) warnDanglingReference(from *element, reference string) {
	file, id, _ := strings.Cut(reference, "#")
	if reference == "" || file != "" && id != "" && *r.openLink(from, file) == (linkedResource{}) {
		return // the load error is already reported
	}
	r.reportOnce(from, diag.Warnf(diag.CodeSVGInvalid, from, "this SVG refers to %s, which it doesn't have", quoteTruncated(reference)).
		WithHint("check how the image looks, or export it again"))
}

func unescapeURL(reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		return plain
	}
	return reference
}

// openLink loads each embedded or linked file once.
func (r *reader) openLink(from *element, reference string) *linkedResource {
	name := reference
	if !strings.Contains(reference, ":") && !strings.HasPrefix(reference, "/") {
		name = path.Join(path.Dir(from.doc.source.Name), strings.ReplaceAll(unescapeURL(reference), `\`, "/"))
	}
	if r.links[name] == nil {
		const maxLinkCount = 1000
		if r.links[name] = (&linkedResource{}); len(r.links) > maxLinkCount && !strings.HasPrefix(name, "data:") {
			r.setFatalError(diag.Errorf(diag.CodeLimitExceeded, from, "this SVG links more than the limit of %d files", maxLinkCount).WithHint(simplifyHint))
		} else if diagnostic := r.loadLink(from, name, r.links[name]); diagnostic != nil {
			r.reportOnce(from, diagnostic)
		}
	}
	return r.links[name]
}

func (r *reader) loadLink(from *element, name string, into *linkedResource) (diagnostic *diag.Diagnostic) {
	var data []byte
	inline, embedded := strings.CutPrefix(name, "data:")
	switch {
	case embedded:
		data, diagnostic = readDataURL(from, inline)
	case strings.HasPrefix(name, "http:") || strings.HasPrefix(name, "https:") || strings.HasPrefix(name, "//"):
		diagnostic = diag.Errorf(diag.CodeNetworkLink, from, "this SVG links %s, and a build never uses the network", quoteTruncated(name)).
			WithHint("embed the image in the SVG, or save it in the game's directory and link that")
	case strings.Contains(name, ":") || strings.HasPrefix(name, "/"):
		diagnostic = diag.Errorf(diag.CodeFileOutsideGame, from, "this SVG links %s by its full path", quoteTruncated(name)).
			WithHint("embed the image in the SVG, or copy it into the game's directory and link it by a relative path")
	default:
		data, diagnostic = r.resources.ReadFile(name, from)
	}
	if diagnostic != nil {
		return diagnostic
	}
	r.digest.Write(data)
	switch {
	case IsSVG(data):
		if embedded {
			name = from.doc.source.Name + " (embedded SVG)"
		}
		if data, diagnostic = extractXML(name, data); diagnostic == nil && r.consumeBudget(from, 0, 3*len(data)) {
			into.doc, diagnostic = r.parseDocument(name, data)
		}
	case embedded:
		into.bitmap, diagnostic = r.resources.OpenEmbeddedBitmap(data, diag.NewFileLocation(from.doc.source.Name))
	default:
		into.bitmap, diagnostic = r.resources.OpenLinkedBitmap(name, data)
	}
	if r.consumeBudget(from, 0, len(data)/stepCost); into.bitmap != nil { // a small file can decode to many pixels
		width, height := into.bitmap.Size()
		r.consumeBudget(from, 0, width*height/4)
	}
	return diagnostic
}

func readDataURL(from *element, inline string) ([]byte, *diag.Diagnostic) {
	kind, payload, _ := strings.Cut(inline, ",")
	if payload = unescapeURL(payload); !strings.HasSuffix(kind, ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(payload), ""), "="))
	if err != nil {
		return nil, diag.Errorf(diag.CodeFileDamaged, from, "the embedded image is damaged").WithHint("export the SVG again")
	}
	return data, nil
}

// drawLinkedFile draws the bitmap or SVG that e references, at its intrinsic size.
func (r *reader) drawLinkedFile(e *element) (content drawResult) {
	if e.link == nil {
		e.link = r.openLink(e, e.attrs["href"])
	}
	switch doc := e.link.doc; {
	case e.link.bitmap != nil:
		width, height := e.link.bitmap.Size()
		content.box = scene.Rect{W: float64(width), H: float64(height)}
		content.nodes, r.colorUsage.hasColor = []scene.Node{&scene.Image{Bitmap: e.link.bitmap, Rect: content.box}}, true
	case doc != nil && r.enterReference(e, doc.root):
		content = r.drawDocument(doc.root)
		r.leaveReference(doc.root)
	}
	return content
}

func (r *reader) drawImage(e *element, s *style) drawResult {
	viewportRect := r.readRegion(e, "", "-1", s.viewport, s)
	if s.isClipPath || s.hidden || e.attrs["href"] == "" || viewportRect.W == 0 || viewportRect.H == 0 {
		return drawResult{}
	}
	content := r.drawLinkedFile(e)
	if content.box.Empty() {
		return drawResult{}
	}
	aspect := content.box.W / content.box.H
	switch {
	case viewportRect.W < 0 && viewportRect.H < 0:
		viewportRect.W, viewportRect.H = content.box.W, content.box.H
	case viewportRect.W < 0:
		viewportRect.W = viewportRect.H * aspect
	case viewportRect.H < 0:
		viewportRect.H = viewportRect.W / aspect
	}
	content.nodes, content.box = clipToRect(viewportRect, content.applyTransform(fitViewBox(e, content.box, viewportRect)).nodes), viewportRect
	return content
}
