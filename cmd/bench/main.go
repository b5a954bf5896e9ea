// Command bench builds the service, starts it on loopback and measures it through HTTP. Run it from the
// repository's root.
//
//	bench routes [-match REGEXP] every route, in every format, on three sizes of input
//	bench throughput             five-vehicle plans a second, and their latency
//	bench crowded                small plans beside eight fits
//	bench soak [-for 5m]         mixed and bad requests at twice capacity, then SIGTERM under load
//	bench steady -addr ADDR      sound requests of every weight to a service that is running, all of which must be answered
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	match := new(regexp.Regexp)
	flags.TextVar(match, "match", regexp.MustCompile(""), "only the lines that match this regular expression")
	length := flags.Duration("for", 5*time.Minute, "length of soak and steady")
	addr := flags.String("addr", "127.0.0.1:8080", "where steady sends its requests")
	seed := flags.Uint64("seed", 1, "seed of the invented inputs")
	scenarios := map[string]func(*service) error{
		"routes":     func(s *service) error { return timeRoutes(s, *seed, match) },
		"throughput": func(s *service) error { return throughput(s, *seed) },
		"crowded":    func(s *service) error { return crowded(s, *seed) },
		"soak":       func(s *service) error { return soak(s, *seed, *length) },
	}
	if len(args) == 0 || scenarios[args[0]] == nil && args[0] != "steady" {
		return errors.New("name a scenario: routes, throughput, crowded, soak or steady")
	}
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if args[0] == "steady" {
		return steady(&service{addr: *addr}, *seed, *length)
	}
	s, err := startService()
	if err != nil {
		return err
	}
	defer s.kill()
	return scenarios[args[0]](s)
}
