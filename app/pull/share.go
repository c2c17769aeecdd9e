package pull

import (
	"net/url"
	"slices"
	"strings"
)

// A fileHost serves a web page at its share links, and the file itself once downloadParameter is 1.
type fileHost struct {
	domains           []string
	downloadParameter string
	sharingHint       string
}

var fileHosts = []fileHost{
	{[]string{"dropbox.com"}, "dl", `in Dropbox, choose Share, and copy a link that "Anyone with link" can view`},
	{[]string{"1drv.ms", "onedrive.live.com", "sharepoint.com"}, "download", `in OneDrive, choose Share, and copy a link that "Anyone" can view`},
}

func isInDomain(link *url.URL, domain string) bool {
	return strings.HasSuffix("."+strings.ToLower(link.Hostname()), "."+domain)
}

func findFileHost(link *url.URL) (fileHost, bool) {
	for _, host := range fileHosts {
		if slices.ContainsFunc(host.domains, func(domain string) bool { return isInDomain(link, domain) }) {
			return host, true
		}
	}
	return fileHost{}, false
}

// requestDownload rewrites a file host's share link to its download link, and leaves any other link unchanged.
func requestDownload(link *url.URL) {
	if host, ok := findFileHost(link); ok {
		query := link.Query()
		query.Set(host.downloadParameter, "1")
		link.RawQuery = query.Encode()
	}
}

func getSharingHint(link *url.URL) string {
	if host, ok := findFileHost(link); ok {
		return host.sharingHint
	}
	if isInDomain(link, "google.com") {
		return `in Google Sheets, choose Share, then "Anyone with the link"`
	}
	return "use a link that downloads the file itself, without a sign-in"
}
