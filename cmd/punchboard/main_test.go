package main

import (
	"log"
	"os"
	"testing"
)

// TestMain keeps the tests' build logs out of the user's cache directory.
func TestMain(m *testing.M) {
	cacheDir, err := os.MkdirTemp("", "punchboard-cache")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cacheDir)
	getUserCacheDir = func() (string, error) { return cacheDir, nil }
	m.Run()
}
