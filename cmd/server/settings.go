package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/peterbourgon/ff/v3"

	"reachmix/internal/api"
)

type settings struct {
	api         api.Config
	addr        string
	kernels     string
	logLevel    slog.Level
	memoryLimit int64
	drainDelay  time.Duration
	grace       time.Duration
	healthCheck bool
}

func parseSettings(args []string, usage io.Writer) (*settings, error) {
	s := &settings{api: api.DefaultConfig()}
	config, capacity := &s.api, &s.api.Capacity
	flags := flag.NewFlagSet("server", flag.ContinueOnError)
	flags.SetOutput(usage)
	flags.Usage = func() {
		fmt.Fprintln(usage, "Flags of the reachmix service. Each has an environment variable: -max-work is REACHMIX_MAX_WORK.")
		flags.PrintDefaults()
	}
	flags.StringVar(&s.addr, "addr", "127.0.0.1:8080", "address to listen on")
	flags.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "debug, info, warn or error; info logs each API request")
	flags.StringVar(&s.kernels, "kernels", "", "the mix model's vector kernels: avx512, avx2, neon or go (default the fastest that the processor has)")
	flags.BoolVar(&s.healthCheck, "health-check", false, "ask the service at -addr for /healthz, and exit")
	flags.Func("cors-origins", "comma-separated `origins` whose pages may call the service (default none)", appendTo(&config.CORSOrigins))
	flags.Func("api-keys", "comma-separated `keys`, one of which /v1 then needs (default none)", appendTo(&config.APIKeys))

	budgets := []struct {
		name, counts   string
		usual, ceiling *float64
	}{
		{"max-table-cells", "table cells", &config.Budgets.Default.MaxTableCells, &config.Budgets.Ceiling.MaxTableCells},
		{"max-work", "work", &config.Budgets.Default.MaxWork, &config.Budgets.Ceiling.MaxWork},
		{"mmm-max-table-cells", "table cells on the mix-model routes", &config.MixModelBudgets.Default.MaxTableCells, &config.MixModelBudgets.Ceiling.MaxTableCells},
		{"mmm-max-work", "work on the mix-model routes", &config.MixModelBudgets.Default.MaxWork, &config.MixModelBudgets.Ceiling.MaxWork},
	}
	for _, budget := range budgets {
		flags.Float64Var(budget.usual, budget.name, *budget.usual, "a request's default budget of "+budget.counts)
		flags.Float64Var(budget.ceiling, budget.name+"-ceiling", 0,
			fmt.Sprintf("the most that a request may ask for (default %d times -%s)", api.CeilingFactor, budget.name))
	}
	flags.Int64Var(&config.MaxBodyBytes, "max-body-bytes", config.MaxBodyBytes, "largest body, unpacked")
	flags.Int64Var(&config.MaxDataBodyBytes, "max-data-body-bytes", config.MaxDataBodyBytes, "the same on the routes that take mix-model data")
	flags.DurationVar(&config.Deadline, "deadline", config.Deadline, "longest that a request may run")
	flags.DurationVar(&config.TransferGrace, "transfer-grace", config.TransferGrace, "time before an upload or download must keep its pace")
	flags.IntVar(&config.MaxInFlight, "max-in-flight", config.MaxInFlight, "most open engine requests")
	flags.IntVar(&capacity.Running, "max-running", capacity.Running, "heavy requests that share the cores, in each of two lanes")
	flags.IntVar(&capacity.Queue, "max-queued", capacity.Queue, "requests that may wait for each lane")
	flags.DurationVar(&capacity.QueueWait, "queue-wait", capacity.QueueWait, "longest wait in the queue")
	flags.Int64Var(&s.memoryLimit, "memory-bytes", 0, "memory that the process may use (default the container's limit, or else the machine's)")
	flags.DurationVar(&s.drainDelay, "drain-delay", time.Second, "time between /readyz going off and the listener closing")
	flags.DurationVar(&s.grace, "shutdown-grace", config.Deadline, "time that running requests then have to finish")

	if err := ff.Parse(flags, args, ff.WithEnvVarPrefix("REACHMIX")); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q; -help lists the flags", flags.Arg(0))
	}
	_, keysWanted := os.LookupEnv("REACHMIX_API_KEYS")
	flags.Visit(func(given *flag.Flag) { keysWanted = keysWanted || given.Name == "api-keys" })
	if keysWanted && len(config.APIKeys) == 0 { // such as from an empty Secret or an unset shell variable
		return nil, errors.New("-api-keys or REACHMIX_API_KEYS is set but holds no key; give one, or unset it to serve without keys")
	}
	for _, budget := range budgets {
		if *budget.ceiling == 0 {
			*budget.ceiling = api.CeilingFactor * *budget.usual
		}
		if !(0 < *budget.usual && *budget.usual <= *budget.ceiling && *budget.ceiling < 1e300) {
			return nil, fmt.Errorf("-%s %g must be above 0 and at most its ceiling, %g, which must be finite", budget.name, *budget.usual, *budget.ceiling)
		}
	}
	for name, value := range map[string]int64{
		"max-body-bytes": config.MaxBodyBytes, "max-data-body-bytes": config.MaxDataBodyBytes, "deadline": int64(config.Deadline),
		"transfer-grace": int64(config.TransferGrace), "max-in-flight": int64(config.MaxInFlight), "max-running": int64(capacity.Running),
	} {
		if value <= 0 {
			return nil, fmt.Errorf("-%s must be above 0", name)
		}
	}
	return s, nil
}

func appendTo(list *[]string) func(string) error {
	return func(text string) error {
		*list = append(*list, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
		return nil
	}
}
