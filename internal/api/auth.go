package api

import (
	"crypto/sha256"
	"net/http"
	"strings"

	"reachmix/internal/fault"
)

// apiKeys holds digests, so that the time of a look-up says nothing of a key.
type apiKeys map[[sha256.Size]byte]bool

func newAPIKeys(keys []string) apiKeys {
	digests := apiKeys{}
	for _, key := range keys {
		digests[sha256.Sum256([]byte(key))] = true
	}
	return digests
}

func (k apiKeys) check(r *http.Request) error {
	if len(k) == 0 || !strings.HasPrefix(r.URL.Path, "/v1") {
		return nil
	}
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") && k[sha256.Sum256([]byte(strings.TrimSpace(key)))] {
		return nil
	}
	return fault.New(fault.Unauthorized, "", "the API key is missing or wrong; send it as the header Authorization: Bearer KEY")
}
