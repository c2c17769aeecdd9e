package upload

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
	"time"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

const (
	requestInterval  = time.Second / 3 // the vendor's limit is reported as 240 a minute
	requestTimeout   = 10 * time.Minute
	maxResponseBytes = 16 << 20
)

// fields are the parameters of a request.
type fields map[string]string

// A request is one API call.
type request struct {
	method, path string
	fields       fields
	png          []byte // sent as the parameter "file"
}

// A scalar is a JSON value as text, since the service sends numbers both as numbers and as strings.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) != nil {
		*s = scalar(data)
	}
	return nil
}

// A remoteObject is the fields of one of the service's objects.
type remoteObject map[string]scalar

func (o remoteObject) getField(name string) string { return string(o[name]) }

// pathSegmentPattern matches the IDs and relationship names that may be part of a URL.
var pathSegmentPattern = cache.CompileRegexpLazily(`^[A-Za-z0-9_-]{1,128}$`)

// A serviceMessage is an error or a warning in a response.
type serviceMessage struct {
	Code    json.Number `json:"code"`
	Message scalar      `json:"message"`
}

// httpClient follows no redirect, since 307 and 308 would repeat the body at another address.
var httpClient = &http.Client{Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// encodeRequest keeps the session ID out of the query: it is a cookie in a read, and a form field in a write.
func (c *client) encodeRequest(ctx context.Context, r request) (*http.Request, error) {
	if r.method == http.MethodGet {
		encoded, err := http.NewRequestWithContext(ctx, r.method, c.service.BaseURL+r.path, nil)
		if err == nil && c.sessionID != "" {
			encoded.AddCookie(&http.Cookie{Name: "session_id", Value: c.sessionID})
		}
		return encoded, err
	}
	// Writes to a bytes.Buffer cannot fail.
	body := bytes.NewBuffer(make([]byte, 0, len(r.png)+2048))
	form := multipart.NewWriter(body)
	if c.sessionID != "" {
		_ = form.WriteField("session_id", c.sessionID)
	}
	for _, name := range slices.Sorted(maps.Keys(r.fields)) {
		_ = form.WriteField(name, r.fields[name])
	}
	if r.png != nil {
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {multipart.FileContentDisposition("file", r.fields["name"])}, "Content-Type": {"image/png"}})
		_, _ = part.Write(r.png)
	}
	_ = form.Close()
	encoded, err := http.NewRequestWithContext(ctx, r.method, c.service.BaseURL+r.path, body)
	if err != nil {
		return nil, err
	}
	encoded.Header.Set("Content-Type", form.FormDataContentType())
	if r.method == http.MethodDelete { // the body of a DELETE has no defined meaning
		encoded.Method = http.MethodPost
		encoded.Header.Set("X-HTTP-Method", http.MethodDelete)
	}
	return encoded, nil
}

// sendOnce waits for the rate limit, and returns the response's result.
func (c *client) sendOnce(ctx context.Context, r request) (json.RawMessage, error) {
	clock := c.service.Clock
	if err := clock.Sleep(ctx, max(0, c.nextRequestTime.Sub(clock.Now()))); err != nil {
		return nil, err
	}
	c.nextRequestTime = clock.Now().Add(requestInterval)
	encoded, err := c.encodeRequest(ctx, r)
	if err != nil {
		return nil, errors.New(c.describeTransportError(err))
	}
	response, err := httpClient.Do(encoded)
	var body []byte
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %s", errUncertain, c.describeTransportError(err)))
	}
	return c.decodeResponse(r, response.StatusCode, body)
}

func (c *client) decodeResponse(r request, status int, body []byte) (json.RawMessage, error) {
	var envelope struct {
		Result json.RawMessage `json:"result"`
		Error  *serviceMessage `json:"error"`
	}
	isJSON := json.Unmarshal(body, &envelope) == nil
	switch {
	case status/100 == 3:
		return nil, fmt.Errorf("the service responded with a redirect (HTTP %d), which is not followed, so that the credentials go nowhere else", status)
	case isJSON && envelope.Error != nil:
		code, _ := envelope.Error.Code.Int64()
		rejection := &serviceError{cmp.Or(int(code), status), c.redactText(string(envelope.Error.Message))}
		if rejection.code >= http.StatusInternalServerError {
			return nil, fmt.Errorf("%w: error %d: %s", errUncertain, rejection.code, rejection.message)
		}
		return nil, rejection
	case status == http.StatusRequestEntityTooLarge || status == http.StatusTooManyRequests: // from a proxy, without the envelope
		return nil, &serviceError{status, http.StatusText(status)}
	case !isJSON || status != http.StatusOK || envelope.Result == nil:
		return nil, fmt.Errorf("%w: HTTP %d without a JSON result", errUncertain, status)
	}
	var result struct {
		Warnings []serviceMessage `json:"_warnings"`
	}
	if r.method != http.MethodGet && json.Unmarshal(envelope.Result, &result) == nil {
		for _, warning := range result.Warnings {
			c.addWarning("The Game Crafter warns about %s: %s", c.subject, c.redactText(string(warning.Message)))
		}
	}
	return envelope.Result, nil
}

// describeTransportError omits the URL, which may contain the session ID.
func (c *client) describeTransportError(err error) string {
	if urlErr, hasURL := errors.AsType[*url.Error](err); hasURL {
		err = urlErr.Err
	}
	return c.redactText(err.Error())
}

// redactText removes the secrets that a response may echo.
func (c *client) redactText(text string) string {
	for _, secret := range []string{c.credentials.APIKey, c.sessionID, c.credentials.Password} {
		if secret != "" {
			text = strings.NewReplacer(secret, "[hidden]", url.QueryEscape(secret), "[hidden]").Replace(text)
		}
	}
	return diag.ReplaceControlChars(fmt.Sprintf("%.300s", text))
}
