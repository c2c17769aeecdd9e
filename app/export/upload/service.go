// Package upload creates or updates a game in a designer's account at The Game Crafter.
package upload

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// Target is the export target whose order is uploaded.
const Target = "thegamecrafter"

// Disclaimer is shown wherever an upload is offered.
const Disclaimer = "The upload has not been run against the live service, only against a mock of it. Check every component on the site before you order."

// A Service is the API that receives the credentials. No game file, flag or environment variable selects it.
type Service struct {
	BaseURL string
	Clock   Clock
}

// LiveService is the vendor's API.
var LiveService = Service{"https://www.thegamecrafter.com/api", systemClock{}}

// A Clock times the rate limit and the retries.
type Clock interface {
	Now() time.Time
	Sleep(context.Context, time.Duration) error
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Credentials are sent only in the body of the login request.
type Credentials struct {
	APIKey   string `json:"apiKey"`
	Username string `json:"username"`
	Password string `json:"password"`
}

// ErrInterrupted is returned when the context of an upload is cancelled.
var ErrInterrupted = fmt.Errorf("upload interrupted: %w", context.Canceled)

// errUncertain marks a failure after which the service may or may not have applied the request.
var errUncertain = errors.New("no valid response from The Game Crafter")

// The service's own error codes, which are also its HTTP statuses.
const (
	codeSecondFactor  = 428
	codeUnknownID     = 440
	codeMissingValue  = 441
	codeForbidden     = 450
	codeRateLimited   = 452
	codeNotDeveloper  = 453
	codeWrongPassword = 454
)

var loginHintsByCode = map[int]string{
	codeSecondFactor:  "the account needs a second factor, which Punchboard can't supply",
	codeUnknownID:     "check the username and the API key",
	codeMissingValue:  "the API key must be one of this account's own, from thegamecrafter.com/account/apikeys",
	codeNotDeveloper:  "enable developer access for the account, at thegamecrafter.com/account/apikeys",
	codeWrongPassword: "check the username, the password and the API key",
}

// A serviceError is a request that the service rejected, and therefore did not apply.
type serviceError struct {
	code    int
	message string
}

func (e *serviceError) Error() string {
	return fmt.Sprintf("The Game Crafter returned error %d: %s", e.code, e.message)
}

// getErrorCode returns the code of a serviceError, or 0.
func getErrorCode(err error) int {
	if rejection, isRejection := errors.AsType[*serviceError](err); isRejection {
		return rejection.code
	}
	return 0
}

func isNotFound(err error) bool { return getErrorCode(err) == http.StatusNotFound }
