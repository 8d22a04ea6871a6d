//go:build !js

package web

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const tokenFile = "token"

type storedToken struct {
	Version int    `json:"version"`
	Token   string `json:"token"`
}

// Token returns a folder's token, which lasts until it is renewed, so that a phone's link outlives a restart.
// If a new one cannot be stored, it comes with the error.
func Token(dir string, renew bool) (string, error) {
	const version = 1
	path, fresh := filepath.Join(dir, storeDir, tokenFile), storedToken{version, strings.ToLower(rand.Text())}
	var old storedToken
	if data, err := safefile.Read(path, 1<<20); err == nil && !renew && json.Unmarshal(data, &old) == nil && old.Version == version && len(old.Token) >= len(fresh.Token) {
		return old.Token, nil
	}
	data, _ := json.Marshal(fresh)          // it is plain data
	_ = os.Mkdir(filepath.Dir(path), 0o700) // it may be there already
	// The empty file gives the real one its mode.
	empty, err := os.OpenFile(path, os.O_CREATE, 0o600)
	if err == nil {
		err = empty.Close()
	}
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err != nil {
		return fresh.Token, fmt.Errorf("the link will not outlast a restart: %w", err)
	}
	return fresh.Token, nil
}
