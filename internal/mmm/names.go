package mmm

import (
	"slices"

	"reachmix/internal/data/calendar"
	"reachmix/internal/data/dataset"
	"reachmix/internal/fault"
)

// Names finds things by the names that a request gives them, and refuses unknown ones.
type Names struct {
	kind  string
	names []string
	index map[string]int
}

// NewNames indexes names of a kind, such as "geo".
func NewNames(kind string, names []string) Names {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return Names{kind: kind, names: names, index: index}
}

// TermNames indexes the names of terms.
func TermNames(kind string, terms []Term) Names {
	names := make([]string, len(terms))
	for i := range terms {
		names[i] = terms[i].Name
	}
	return NewNames(kind, names)
}

// Find returns the position of a name that the request has at pointer.
func (n Names) Find(pointer, name string) (int, error) {
	if i, ok := n.index[name]; ok {
		return i, nil
	}
	const mostListed = 40
	known := "the model has none"
	if len(n.names) > 0 {
		known = "use one of " + fault.List(n.names, mostListed, func(name string) string { return name })
	}
	return 0, fault.Invalid(pointer, "%s: there is no %s %.80q; %s", pointer, n.kind, name, known)
}

// CheckKeys refuses the first unknown key of the object at pointer.
func (n Names) CheckKeys(pointer string, keys []string) error {
	for _, key := range keys {
		if _, err := n.Find(pointer+fault.Pointer(key), key); err != nil {
			return err
		}
	}
	return nil
}

// Mark returns, by position, whether the list at pointer names it.
func (n Names) Mark(pointer string, list []string) ([]bool, error) {
	marks := make([]bool, len(n.names))
	for i, name := range list {
		at, err := n.Find(pointer+fault.Pointer(i), name)
		if err != nil {
			return nil, err
		}
		marks[at] = true
	}
	return marks, nil
}

// FindPeriod returns the period of a date that the request has at pointer.
func FindPeriod(data *dataset.Data, pointer string, date calendar.Date) (int, error) {
	period, found := slices.BinarySearch(data.Times, date)
	if !found {
		return 0, fault.Invalid(pointer, "%s: %v is not the date of a period with a KPI; those run from %v to %v, and a near one is %v",
			pointer, date, data.Times[0], data.Times[len(data.Times)-1], data.Times[min(period, len(data.Times)-1)])
	}
	return period, nil
}
