package upload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	rateLimitWindow = time.Minute // the service counts requests in each clock minute
	maxPageSize     = 100         // the service replaces a larger value with 25
	maxPageCount    = 1000
	logoutTimeout   = 5 * time.Second
)

// retryDelays exceed rateLimitWindow in total, since passing the limit is reported to cause status 500.
var retryDelays = []time.Duration{2 * time.Second, 5 * time.Second, 15 * time.Second, 45 * time.Second}

// A client sends requests sequentially, and renews its session.
type client struct {
	service                         Service
	credentials                     Credentials
	sessionID, userID, rootFolderID string
	nextRequestTime                 time.Time
	subject                         string // names what is being written, in warnings and errors
	warnings                        []string
	reportDelay                     func(reason string)
}

func (c *client) addWarning(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

func (c *client) waitForRateLimit(ctx context.Context) error {
	c.reportDelay("Waiting a minute for the rate limit")
	return c.service.Clock.Sleep(ctx, rateLimitWindow)
}

func (c *client) waitForRetry(ctx context.Context, attempt int) error {
	c.reportDelay("Retrying a failed request")
	return c.service.Clock.Sleep(ctx, retryDelays[attempt])
}

// sendWithRetry repeats r after a rate limit, and after an uncertain failure unless r creates an object.
func (c *client) sendWithRetry(ctx context.Context, r request) (json.RawMessage, error) {
	isRepeatable := r.method != http.MethodPost || r.path == "/session"
	for attempt := 0; ; attempt++ {
		result, err := c.sendOnce(ctx, r)
		switch code := getErrorCode(err); {
		case attempt == len(retryDelays):
			return result, err
		case code == codeRateLimited || code == http.StatusTooManyRequests:
			err = c.waitForRateLimit(ctx)
		case errors.Is(err, errUncertain) && isRepeatable:
			err = c.waitForRetry(ctx, attempt)
		default:
			return result, err
		}
		if err != nil {
			return nil, err
		}
	}
}

// sendRequest also repeats r if the service treated it as anonymous, which it reports as codeForbidden.
func (c *client) sendRequest(ctx context.Context, r request) (json.RawMessage, error) {
	validSessionCount := 0
	for attempt := 0; ; attempt++ {
		result, err := c.sendWithRetry(ctx, r)
		// One valid session is not conclusive: the rate limit's minute may have ended since the request.
		if code := getErrorCode(err); code != codeForbidden && code != http.StatusUnauthorized || validSessionCount == 2 || attempt > len(retryDelays) {
			return result, err
		}
		wasValid, err := c.restoreSession(ctx)
		if err != nil {
			return nil, err
		}
		if wasValid {
			validSessionCount++
		}
	}
}

func decodeResult[T any](result json.RawMessage, err error) (value T, _ error) {
	if err == nil && json.Unmarshal(result, &value) != nil {
		err = fmt.Errorf("%w: the result has an unexpected structure", errUncertain)
	}
	return value, err
}

func (c *client) createSession(ctx context.Context) error {
	c.sessionID = ""
	login := fields{"api_key_id": c.credentials.APIKey, "username": c.credentials.Username, "password": c.credentials.Password}
	session, err := decodeResult[remoteObject](c.sendWithRetry(ctx, request{method: http.MethodPost, path: "/session", fields: login}))
	if hint := loginHintsByCode[getErrorCode(err)]; hint != "" {
		return fmt.Errorf("login failed: %s. %s", hint, err.Error())
	} else if getErrorCode(err) != 0 { // not wrapped: a caller must not read the code as that of its own request
		return errors.New("login failed: " + err.Error())
	} else if err != nil {
		return fmt.Errorf("login failed: %w", err)
	}
	if !pathSegmentPattern().MatchString(session.getField("id")) || !pathSegmentPattern().MatchString(session.getField("user_id")) {
		return errors.New("login failed: the response has no valid id and user_id")
	}
	c.sessionID, c.userID = session.getField("id"), session.getField("user_id")
	return nil
}

// deleteSession logs out, even if ctx is cancelled. It ignores failure, since the session also expires.
func (c *client) deleteSession(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), logoutTimeout)
	defer cancel()
	if c.sessionID != "" {
		_, _ = c.sendOnce(ctx, request{method: http.MethodDelete, path: "/session/" + c.sessionID})
	}
}

// restoreSession returns once the service recognizes the user, and reports whether it did at first. The test is the private
// field root_folder_id, which is absent after the session expires and while the rate limit is exceeded.
func (c *client) restoreSession(ctx context.Context) (wasValid bool, _ error) {
	for attempt := range retryDelays {
		user, err := decodeResult[remoteObject](c.sendWithRetry(ctx, request{method: http.MethodGet, path: "/user/" + c.userID}))
		if id := user.getField("root_folder_id"); pathSegmentPattern().MatchString(id) {
			c.rootFolderID = id
			return attempt == 0, nil
		}
		if err != nil && getErrorCode(err) == 0 {
			return false, err
		}
		if _, err = c.sendWithRetry(ctx, request{method: http.MethodGet, path: "/session/" + c.sessionID}); getErrorCode(err) == http.StatusUnauthorized {
			err = c.createSession(ctx)
		} else if err == nil || getErrorCode(err) != 0 {
			err = c.waitForRateLimit(ctx)
		}
		if err != nil {
			return false, err
		}
	}
	return false, errors.New("the service keeps responding as if nobody were logged in; close other programs that use the account, and try again")
}

// readAuthenticated repeats read until the session is valid after it, since an anonymous read succeeds with only public data.
func (c *client) readAuthenticated(ctx context.Context, read func() error) error {
	for range 2 * len(retryDelays) {
		if err := read(); err != nil {
			return err
		}
		if wasValid, err := c.restoreSession(ctx); wasValid || err != nil {
			return err
		}
	}
	return errors.New("the session expired or reached the rate limit during every attempt to read from the service")
}

// getObject returns nil if the object does not exist.
func (c *client) getObject(ctx context.Context, path string) (remoteObject, error) {
	object, err := decodeResult[remoteObject](c.sendRequest(ctx, request{method: http.MethodGet, path: path}))
	if isNotFound(err) {
		return nil, nil
	}
	return object, err
}

// listObjects returns the objects on all pages of a relationship.
func (c *client) listObjects(ctx context.Context, path string) (objects []remoteObject, _ error) {
	type page struct {
		Items  []remoteObject `json:"items"`
		Paging remoteObject   `json:"paging"`
	}
	for pageNumber := 1; pageNumber <= maxPageCount; pageNumber++ {
		query := fmt.Sprintf("?_items_per_page=%d&_page_number=%d", maxPageSize, pageNumber)
		current, err := decodeResult[page](c.sendRequest(ctx, request{method: http.MethodGet, path: path + query}))
		if err != nil {
			return nil, err
		}
		objects = append(objects, current.Items...)
		if pageCount, _ := strconv.Atoi(current.Paging.getField("total_pages")); pageNumber >= pageCount {
			return objects, nil
		}
	}
	return nil, fmt.Errorf("the list at %s has more than %d pages", path, maxPageCount)
}
