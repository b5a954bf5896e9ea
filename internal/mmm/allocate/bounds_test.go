package allocate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reachmix/internal/fault"
)

func TestEqualBoundsHoldAChannelStill(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	held := 1.1*f.data.Channels[1].TotalSpend() + 1.0/3
	for _, byGeo := range []bool{false, true} {
		result := f.optimize(object{"optimization": object{"by_geo": byGeo, "bounds": object{f.name(1): object{"lower": held, "upper": held}, f.name(2): object{}}}})
		if result.Optimized.Channels[1].Spend != held || result.Optimized.Budget != result.Window.Spend {
			t.Errorf("spends %g of %g, want %g of %g", result.Optimized.Channels[1].Spend, result.Optimized.Budget, held, result.Window.Spend)
		}
		near(t, "a default bound", result.Bounds[0].Lower, 0.7*f.data.Channels[0].TotalSpend(), 1e-12)
		near(t, "an open bound", result.Bounds[2].Upper, result.Window.Spend, 1e-10)
	}
	still := f.optimize(object{"optimization": object{"method": Exact, "spend_constraint_lower": 0, "spend_constraint_upper": 0}})
	if still.Gain.CIHi != 0 || still.ProbabilityBetter != 0 {
		t.Errorf("with every channel held, the gain is %+v", still.Gain)
	}
}

func TestDefaultConstraintsMakeRoomForBounds(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	options := object{"bounds": object{f.name(0): object{"upper": 0}}}
	off := f.optimize(object{"optimization": options})
	near(t, "the others' spend", off.Optimized.Channels[1].Spend+off.Optimized.Channels[2].Spend, off.Window.Spend, 1e-10)
	near(t, "the others' range", off.Bounds[1].Upper/off.Bounds[1].Lower, 1.3/0.7, 1e-12)
	if !off.Warnings.Has("default_bounds_moved") {
		t.Errorf("warnings %v", off.Warnings)
	}
	options["spend_constraint_upper"] = 0.3
	if _, err := f.tryOptimize(object{"optimization": options}); fault.CodeOf(err) != fault.ImpossibleData {
		t.Errorf("a constraint that was asked for gave way: %v", err)
	}
}

func TestRefusedRangeIsThatOfTheBudgetsThatWork(t *testing.T) {
	f := newFixture(t, threeChannels, nil)
	a, b, drafted := f.name(0), f.name(1), f.optimize(nil).Window.Spend
	geos := object{}
	for _, geo := range f.data.Geos {
		geos[geo] = object{"lower": drafted / 40, "upper": drafted / 20}
	}
	held := object{"lower": drafted, "upper": drafted}
	for _, options := range []object{
		{"by_geo": true, "geo_bounds": geos},
		{"by_geo": true, "geo_bounds": geos, "spend_constraint_lower": 0.1},
		{"bounds": object{a: held, b: held}, "spend_constraint_lower": 0.1, "spend_constraint_upper": 0.1},
		{"bounds": object{a: object{"lower": 2 * drafted}, b: object{}}},
	} {
		try := func(amount float64) error {
			options["budget"] = amount
			_, err := f.tryOptimize(object{"optimization": options})
			return err
		}
		err := try(drafted)
		ends := regexp.MustCompile(`a total of ([\d.]+) (?:to ([\d.]+)|or more)`).FindStringSubmatch(fmt.Sprint(err))
		if fault.CodeOf(err) != fault.ImpossibleData || ends == nil {
			t.Fatalf("%v: %v", options, err)
		}
		for i, beyond := range []float64{0.999, 1.001} {
			if end, open := strconv.ParseFloat(ends[i+1], 64); open == nil && (try(end) != nil || try(beyond*end) == nil) {
				t.Errorf("%v: at %g, %v; just beyond, %v", options, end, try(end), try(beyond*end))
			}
		}
	}
	off := object{"bounds": object{a: object{"upper": 0}}, "spend_constraint_upper": 0.01}
	if _, err := f.tryOptimize(object{"optimization": off}); !strings.Contains(fmt.Sprint(err), "no budget") {
		t.Errorf("bounds that fail at every budget: %v", err)
	}
}
