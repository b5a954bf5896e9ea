package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

// start runs the service on a free port until stop is called, which returns how it ended.
func start(t *testing.T, args ...string) (url string, stop func() error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, append([]string{"-addr", "127.0.0.1:0", "-drain-delay", "0"}, args...), stdout, io.Discard)
		stdout.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(<-ended)
	}
	words := strings.Fields(line)
	return words[len(words)-1], func() error {
		cancel()
		return <-ended
	}
}

func get(t *testing.T, url string) (int, string) {
	t.Helper()
	reply, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	body, _ := io.ReadAll(reply.Body)
	return reply.StatusCode, string(body)
}

func TestFlagsAndVariablesSetTheLimits(t *testing.T) {
	t.Setenv("REACHMIX_MAX_WORK", "5e6")
	url, stop := start(t, "-max-table-cells-ceiling", "2e7")
	const want = `"budgets":{"default":{"max_table_cells":10000000,"max_work":5000000},"ceiling":{"max_table_cells":20000000,"max_work":50000000}}`
	if _, body := get(t, url+"/v1/limits"); !strings.Contains(body, want) {
		t.Errorf("got %s", body)
	}
	if err := run(t.Context(), []string{"-health-check", "-addr", url[len("http://"):]}, io.Discard, io.Discard); err != nil {
		t.Errorf("the health check failed: %v", err)
	}
	if err := stop(); err != nil {
		t.Error(err)
	}
	if run(t.Context(), []string{"-health-check", "-addr", url[len("http://"):]}, io.Discard, io.Discard) == nil {
		t.Error("the health check passed with the service gone")
	}
}

func TestSettingsThatMakeNoSenseAreRefused(t *testing.T) {
	for _, args := range []string{"-max-work 0", "-max-work NaN", "-max-work 10 -max-work-ceiling 5", "-deadline 0", "-max-running 0", "8080", "-api-keys=", "-api-keys=,"} {
		if _, err := parseSettings(strings.Fields(args), io.Discard); err == nil {
			t.Errorf("%s was accepted", args)
		}
	}
}

func TestKeysThatWereMeantButAreEmptyStopTheStart(t *testing.T) {
	for _, keys := range []string{"", " \n", ","} {
		t.Setenv("REACHMIX_API_KEYS", keys)
		if _, err := parseSettings(nil, io.Discard); err == nil {
			t.Errorf("%q was accepted", keys)
		}
	}
}

func TestTheStartLogSaysWhetherKeysAreOn(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for args, want := range map[string]string{"": `"api_keys":0`, "-api-keys secret,other": `"api_keys":2`} {
		var logs strings.Builder
		if err := run(stopped, strings.Fields("-addr 127.0.0.1:0 -drain-delay 0 "+args), io.Discard, &logs); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(logs.String(), want) || strings.Contains(logs.String(), "secret") {
			t.Errorf("got %s, want %s", &logs, want)
		}
	}
}

func TestShutdownTurnsReadinessOffAndFinishesOpenRequests(t *testing.T) {
	url, stop := start(t, "-drain-delay", "500ms")
	body, send := io.Pipe()
	status := make(chan int)
	go func() {
		defer close(status)
		if reply, err := http.Post(url+"/v1/batch", "application/json", body); err == nil {
			reply.Body.Close()
			status <- reply.StatusCode
		}
	}()
	_, _ = io.WriteString(send, `{"requests":`)
	for open := false; !open; {
		_, metrics := get(t, url+"/metrics")
		open = strings.Contains(metrics, "reachmix_requests_in_flight 1")
	}

	ended := make(chan error)
	go func() { ended <- stop() }()
	for ready := http.StatusOK; ready != http.StatusServiceUnavailable; {
		ready, _ = get(t, url+"/readyz")
	}
	for listening := true; listening; {
		listening = checkHealth(t.Context(), url[len("http://"):]) == nil
	}
	_, _ = io.WriteString(send, `[]}`)
	send.Close()
	if got := <-status; got != http.StatusOK {
		t.Errorf("the open request got %d", got)
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
