package pull

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"punchboard/internal/diag"
)

func (s Source) resolveDownloadURL() (*url.URL, *diag.Diagnostic) {
	u, err := url.Parse(strings.TrimSpace(s.URL))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, s.newRefreshError("its url is not a web address").WithHint("a url starts with https:// or http://")
	}
	if strings.EqualFold(u.Hostname(), "docs.google.com") && strings.Contains(u.Path, "/spreadsheets/") {
		return s.buildGoogleExportURL(u)
	}
	requestDownload(u)
	return u, nil
}

// buildGoogleExportURL converts a Google Sheets share or published link to its download URL.
func (s Source) buildGoogleExportURL(u *url.URL) (*url.URL, *diag.Diagnostic) {
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	d := slices.Index(parts, "d")
	if d < 0 || d == len(parts)-1 || slices.Contains(parts, "gviz") {
		return u, nil
	}
	originalQuery, query := u.Query(), url.Values{}
	fragment, _ := url.ParseQuery(u.Fragment)
	gid := cmp.Or(fragment.Get("gid"), originalQuery.Get("gid"))
	switch {
	case gid == "" && s.Sheet != "" && !s.isWorkbook():
		return nil, s.newRefreshError("this link downloads the first tab, which may not be %q", s.Sheet).
			WithHint("open that tab and copy the address, which ends in gid=…; or name an .xlsx file, which holds every tab")
	case gid != "" && !s.isWorkbook():
		// With a gid a workbook would hold that tab alone, and other components may read the others.
		query.Set("gid", gid)
	}
	for _, key := range []string{"resourcekey", "range"} {
		if originalQuery.Has(key) {
			query.Set(key, originalQuery.Get(key))
		}
	}
	export := &url.URL{Scheme: "https", Host: "docs.google.com"}
	if id := parts[d+1:]; id[0] == "e" && len(id) > 1 {
		export.Path = "/spreadsheets/d/e/" + id[1] + "/pub"
		query.Set("output", s.getExtension())
		if query.Has("gid") {
			query.Set("single", "true")
		}
	} else {
		export.Path = "/spreadsheets/d/" + id[0] + "/export"
		query.Set("format", s.getExtension())
	}
	export.RawQuery = query.Encode()
	return export, nil
}
