package output

import "time"

// retryWhile repeats operation with exponential backoff, for about two seconds, while its error is transient.
func retryWhile(isTransient func(error) bool, operation func() error, sleep func(time.Duration)) error {
	const maxDelay = 1024 * time.Millisecond
	err := operation()
	for delay := time.Millisecond; err != nil && isTransient(err) && delay <= maxDelay; delay *= 2 {
		sleep(delay)
		err = operation()
	}
	return err
}

// renameWithRetry calls rename until no other program holds the file, or the retries are exhausted.
func renameWithRetry(rename func(from, to string) error, from, to string) error {
	return retryWhile(isSharingViolation, func() error { return rename(from, to) }, time.Sleep)
}
