package api

import (
	"log/slog"
	"runtime"
	"time"

	"reachmix/internal/budget"
	"reachmix/internal/budget/scheduler"
	"reachmix/internal/fault"
)

// Limits that the operator cannot change.
const (
	maxNesting = 32
	// maxJSONValues bounds the tree that the schema is checked on; bulk arrays never enter it.
	maxJSONValues = 2_000_000
	// minTransferRate, in bytes a second, is what a client must average once TransferGrace has passed.
	minTransferRate = 32 << 10
)

// Budgets are what a request gets by default, and the most that it may ask for.
type Budgets struct {
	Default budget.Limits `json:"default"`
	Ceiling budget.Limits `json:"ceiling"`
}

// Config is everything that the operator decides.
type Config struct {
	Budgets         Budgets
	MixModelBudgets Budgets
	// MaxBodyBytes holds after unpacking; MaxDataBodyBytes replaces it on the routes that take mix-model data.
	MaxBodyBytes     int64
	MaxDataBodyBytes int64
	Deadline         time.Duration
	// TransferGrace is the time that a body or a reply has before it must keep up minTransferRate.
	TransferGrace time.Duration
	Capacity      scheduler.Capacity
	// MaxInFlight bounds the open engine requests of all sizes.
	MaxInFlight int
	CORSOrigins []string
	APIKeys     []string
	Logger      *slog.Logger
}

// CeilingFactor is how far above its default a budget's ceiling starts.
const CeilingFactor = 10

// DefaultConfig is the service as it starts without flags, on a machine with memory to spare.
func DefaultConfig() Config {
	budgets := func(cells, work float64) Budgets {
		return Budgets{
			Default: budget.Limits{MaxTableCells: cells, MaxWork: work},
			Ceiling: budget.Limits{MaxTableCells: CeilingFactor * cells, MaxWork: CeilingFactor * work},
		}
	}
	cores := runtime.GOMAXPROCS(0)
	return Config{
		Budgets:          budgets(1e7, 1e9),
		MixModelBudgets:  budgets(1e8, 1e12),
		MaxBodyBytes:     32 << 20,
		MaxDataBodyBytes: 256 << 20,
		Deadline:         15 * time.Minute,
		TransferGrace:    5 * time.Second,
		Capacity: scheduler.Capacity{
			Cores: cores, MemoryBytes: 8 << 30, Running: 4 * cores, Queue: 16 * cores, QueueWait: 10 * time.Second,
		},
		MaxInFlight: 4096,
		Logger:      slog.New(slog.DiscardHandler),
	}
}

// grant applies a request's options, which have passed the schema, to the defaults.
func (b Budgets) grant(options map[string]any) (budget.Limits, error) {
	limits := b.Default
	for _, name := range []string{budget.CellsOption, budget.WorkOption} {
		asked, given := options[name].(float64)
		if !given {
			continue
		}
		if ceiling := *b.Ceiling.Named(name); asked > ceiling {
			return limits, fault.Invalid("/options/"+name,
				"options.%s %g is above this service's ceiling of %g (%.0f); send a smaller job, or ask the operator to raise the ceiling",
				name, asked, ceiling, ceiling)
		}
		*limits.Named(name) = asked
	}
	return limits, nil
}

// serviceLimits is the reply of /v1/limits.
type serviceLimits struct {
	Budgets          Budgets        `json:"budgets"`
	MixModelBudgets  Budgets        `json:"mix_model_budgets"`
	MaxBodyBytes     int64          `json:"max_body_bytes"`
	MaxDataBodyBytes int64          `json:"max_data_body_bytes"`
	MaxNesting       int            `json:"max_nesting"`
	MaxJSONValues    int            `json:"max_json_values"`
	MinTransferRate  int            `json:"min_body_bytes_per_second"`
	DeadlineSeconds  float64        `json:"deadline_seconds"`
	Warnings         fault.Warnings `json:"warnings"`
}

func (c Config) limits() serviceLimits {
	return serviceLimits{
		Budgets: c.Budgets, MixModelBudgets: c.MixModelBudgets,
		MaxBodyBytes: c.MaxBodyBytes, MaxDataBodyBytes: c.MaxDataBodyBytes,
		MaxNesting: maxNesting, MaxJSONValues: maxJSONValues, MinTransferRate: minTransferRate,
		DeadlineSeconds: c.Deadline.Seconds(),
	}
}

// transferDeadline is when a transfer that began at start must have moved that many bytes. The cap keeps a large one
// from holding its memory for hours.
func (c *Config) transferDeadline(start time.Time, bytes int64) time.Time {
	return start.Add(c.TransferGrace + min(time.Duration(float64(bytes)/minTransferRate*float64(time.Second)), c.Deadline))
}
