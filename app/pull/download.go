package pull

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"punchboard/internal/diag"
)

const downloadTimeout = time.Minute

// createClient returns a client whose cookies last for one download: OneDrive sets one in a redirect, and requires it afterwards.
func (s Source) createClient() *http.Client {
	jar, _ := cookiejar.New(nil) // never fails
	client := &http.Client{Transport: s.transport, Jar: jar, CheckRedirect: func(request *http.Request, previous []*http.Request) error {
		const maxRedirects = 10
		if len(previous) >= maxRedirects {
			return errors.New("too many redirects")
		}
		if isInDomain(previous[len(previous)-1].URL, "1drv.ms") { // a short link, which leads to a share link
			requestDownload(request.URL)
		}
		return nil
	}}
	if client.Transport == nil {
		client.Transport = guardedTransport{s.AllowLocal}
	}
	return client
}

func (s Source) downloadFile(ctx context.Context, maxBytes int64) ([]byte, *diag.Diagnostic) {
	link, diagnostic := s.resolveDownloadURL()
	if diagnostic != nil {
		return nil, diagnostic
	}
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link.String(), nil)
	if err != nil {
		return nil, s.newConnectionError(link, err)
	}
	request.Header.Set("User-Agent", "punchboard")
	response, err := s.createClient().Do(request)
	if err != nil {
		return nil, s.newConnectionError(link, err)
	}
	defer response.Body.Close()
	switch code := response.StatusCode; {
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return nil, s.newRefreshError("%s asks for a sign-in", link.Host).WithHint(getSharingHint(link))
	case code != http.StatusOK:
		return nil, s.newRefreshError("%s answered %d %s", link.Host, code, http.StatusText(code)).WithHint("check that the url opens in a browser")
	}
	var data []byte
	if response.ContentLength <= maxBytes {
		data, err = io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	}
	switch {
	case max(response.ContentLength, int64(len(data))) > maxBytes:
		return nil, s.newRefreshError("the download is larger than the limit of %d MB", maxBytes>>20)
	case err != nil && ctx.Err() != nil:
		return nil, s.newConnectionError(link, ctx.Err())
	case err != nil, isCloseDelimited(response) && !s.isWorkbook() && !bytes.HasSuffix(data, []byte("\n")):
		return nil, s.newRefreshError("the download was cut off").WithHint("try again")
	case isWebPage(response, data):
		return nil, s.newRefreshError("the url leads to a web page, such as a sign-in page, and not to a spreadsheet").WithHint(getSharingHint(link))
	}
	return data, nil
}

// isCloseDelimited reports whether the body ends by connection close, which is indistinguishable from truncation.
func isCloseDelimited(response *http.Response) bool {
	return response.ProtoMajor < 2 && response.ContentLength < 0 && len(response.TransferEncoding) == 0 && !response.Uncompressed
}

func isWebPage(response *http.Response, data []byte) bool {
	contentTypes := strings.ToLower(response.Header.Get("Content-Type")) + " " + http.DetectContentType(bytes.TrimPrefix(data, []byte("\ufeff")))
	return strings.Contains(contentTypes, "html") || strings.Contains(contentTypes, "json") || strings.Contains(contentTypes, "/xml")
}

func (s Source) newConnectionError(link *url.URL, err error) *diag.Diagnostic {
	var dnsErr *net.DNSError
	switch {
	case errors.Is(err, errLocalAddress):
		return s.newRefreshError("its url leads to this computer or its private network").
			WithHint("if you trust this game and that address, run pull again with --allow-local")
	case errors.Is(err, context.DeadlineExceeded):
		return s.newRefreshError("%s took too long to answer", link.Host).WithHint("try again")
	case errors.Is(err, context.Canceled):
		return s.newRefreshError("the download was stopped")
	case errors.As(err, &dnsErr):
		return s.newRefreshError("%s can't be found", dnsErr.Name).WithHint("check the url and your internet connection")
	}
	// Report only the innermost error: the outer ones contain the full URL, which is a credential.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return s.newRefreshError("%s can't be reached: %v", link.Host, err).WithHint("check the url and your internet connection")
}
