package api

import (
	"log/slog"
	"runtime"
	"time"

	"reachmix/internal/baseline"
	"reachmix/internal/budget"
	"reachmix/internal/budget/scheduler"
	"reachmix/internal/fault"
	"reachmix/internal/service"
)

// Config is everything that the operator decides.
type Config struct {
	service.Limits
	Deadline time.Duration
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
	budgets := func(cells, work float64) service.Budgets {
		return service.Budgets{
			Default: budget.Limits{MaxTableCells: cells, MaxWork: work},
			Ceiling: budget.Limits{MaxTableCells: CeilingFactor * cells, MaxWork: CeilingFactor * work},
		}
	}
	cores := runtime.GOMAXPROCS(0)
	return Config{
		Limits: service.Limits{
			Budgets:          budgets(1e7, 1e9),
			MixModelBudgets:  budgets(1e8, 1e12),
			MaxBodyBytes:     32 << 20,
			MaxDataBodyBytes: 256 << 20,
		},
		Deadline:      15 * time.Minute,
		TransferGrace: 5 * time.Second,
		Capacity: scheduler.Capacity{
			Cores: cores, MemoryBytes: 8 << 30, Running: 4 * cores, Queue: 16 * cores, QueueWait: 10 * time.Second,
		},
		MaxInFlight: 4096,
		Logger:      slog.New(slog.DiscardHandler),
	}
}

// serviceLimits is the reply of /v1/limits.
type serviceLimits struct {
	Budgets          service.Budgets `json:"budgets"`
	MixModelBudgets  service.Budgets `json:"mix_model_budgets"`
	MaxBodyBytes     int64           `json:"max_body_bytes"`
	MaxDataBodyBytes int64           `json:"max_data_body_bytes"`
	MaxNesting       int             `json:"max_nesting"`
	MaxJSONValues    int             `json:"max_json_values"`
	MinTransferRate  int             `json:"min_body_bytes_per_second"`
	DeadlineSeconds  float64         `json:"deadline_seconds"`
	HolidayCalendars []string        `json:"holiday_calendars"`
	Warnings         fault.Warnings  `json:"warnings"`
}

func (c Config) limits() serviceLimits {
	return serviceLimits{
		HolidayCalendars: baseline.Calendars(),
		Budgets:          c.Budgets, MixModelBudgets: c.MixModelBudgets,
		MaxBodyBytes: c.MaxBodyBytes, MaxDataBodyBytes: c.MaxDataBodyBytes,
		MaxNesting: service.MaxNesting, MaxJSONValues: service.MaxJSONValues, MinTransferRate: minTransferRate,
		DeadlineSeconds: c.Deadline.Seconds(),
	}
}
