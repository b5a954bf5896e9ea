// Command server runs the reachmix service.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"reachmix/internal/api"
	"reachmix/internal/mmm/media"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "reachmix:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends, and then drains.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	settings, err := parseSettings(args, stderr)
	if err != nil {
		return err
	}
	if settings.healthCheck {
		return checkHealth(ctx, settings.addr)
	}
	if err := media.UseKernels(settings.kernels); err != nil {
		return err
	}
	settings.api.Logger = slog.New(slog.NewJSONHandler(stderr, &slog.HandlerOptions{Level: settings.logLevel}))
	settings.api.Capacity.MemoryBytes = tuneMemory(settings.memoryLimit)
	settings.api.Capacity.OnLongWork = spareThread(settings.api.Capacity.Cores)
	service, err := api.New(settings.api)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", settings.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -addr", err)
	}
	fmt.Fprintf(stdout, "reachmix is listening on http://%s\n", listener.Addr())
	settings.api.Logger.Info("started", "cores", settings.api.Capacity.Cores, "kernels", media.Kernels(),
		"request_memory_bytes", settings.api.Capacity.MemoryBytes, "api_keys", len(settings.api.APIKeys))
	if len(settings.api.APIKeys) == 0 && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		settings.api.Logger.Warn("API keys are off, so anyone who reaches this address may call the service; set REACHMIX_API_KEYS")
	}

	requests, abandon := context.WithCancelCause(context.Background())
	defer abandon(nil)
	server := service.HTTPServer(requests)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(api.Listener{TCPListener: listener.(*net.TCPListener)}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	settings.api.Logger.Info("draining", "grace", settings.grace.String())
	service.Drain()
	time.Sleep(settings.drainDelay)
	// Shutdown drops a request that it has not read yet, so the last connections accepted get a moment first.
	_ = listener.Close()
	time.Sleep(settings.drainDelay / 4)
	if shutDown(server, settings.grace) == nil {
		return nil
	}
	abandon(http.ErrServerClosed)
	return errors.Join(errors.New("requests were still running after the grace period"), shutDown(server, time.Second))
}

// spareThread lets Go run one more thread while fits keep all the others computing; otherwise it would look at the
// network only each 10 ms. At other times the idle thread would cost each small request a wake-up.
func spareThread(cores int) func(needed bool) {
	return func(needed bool) {
		switch {
		case needed:
			runtime.GOMAXPROCS(cores + 1)
		case os.Getenv("GOMAXPROCS") != "":
			runtime.GOMAXPROCS(cores)
		default:
			runtime.SetDefaultGOMAXPROCS()
		}
	}
}

func shutDown(server *http.Server, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return server.Shutdown(ctx)
}

// checkHealth is the image's health check, which has no shell or curl to do it with.
func checkHealth(ctx context.Context, addr string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/healthz", nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{}} // never through a proxy
	reply, err := client.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return errors.New("/healthz answered " + reply.Status)
	}
	return nil
}
