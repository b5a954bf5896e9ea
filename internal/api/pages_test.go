package api

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// The browser tests are in web/tests.
func TestPagesNeedNoKeyAndNothingFromOutside(t *testing.T) {
	s := newServer(t, func(c *Config) { c.APIKeys = []string{"a-key-for-the-page-test"} })
	for _, path := range []string{"/", "/docs"} {
		page := call(t, s, http.MethodGet, path, nil)
		policy := page.Header().Get("Content-Security-Policy")
		if page.Code != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: status %d with the policy %q", path, page.Code, policy)
		}
		for _, link := range regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.Body.String(), -1) {
			if call(t, s, http.MethodGet, "/"+strings.TrimPrefix(link[1], "./"), nil).Code != http.StatusOK {
				t.Errorf("%s links to %s, which is not a relative address of the service", path, link[1])
			}
		}
	}
	if moved := call(t, s, http.MethodGet, "/docs/", nil).Header().Get("Location"); moved != "../docs" {
		t.Errorf("/docs/ leads to %q", moved)
	}
}
