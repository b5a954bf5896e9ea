// Package calendar holds the one date type: a day, with no time and no zone.
package calendar

import (
	"fmt"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// Date counts days from 1970-01-01, so dates compare, subtract and add as integers. Its JSON form is ISO 8601.
type Date int

// New returns the date, and whether the calendar has it.
func New(year, month, day int) (Date, bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	y, m, d := t.Date()
	return Of(t), y == year && int(m) == month && d == day
}

// Of is the day that t falls on in its own zone.
func Of(t time.Time) Date {
	year, month, day := t.Date()
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Parse reads a date such as 2025-01-31.
func Parse(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a date; write it like 2025-01-31", text)
	}
	return Of(t), nil
}

// Time is the start of the day in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// AddMonths moves by whole months. The last day of a month stays the last, as does a day that the new month lacks.
func (d Date) AddMonths(months int) Date {
	year, month, day := d.Time().Date()
	last := time.Date(year, month+time.Month(months)+1, 0, 0, 0, 0, 0, time.UTC)
	if day >= last.Day() || d.endsMonth() {
		return Of(last)
	}
	return Of(last) - Date(last.Day()-day)
}

func (d Date) endsMonth() bool { return (d + 1).Time().Day() == 1 }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText writes the ISO form.
func (d Date) MarshalText() ([]byte, error) { return d.Time().AppendFormat(nil, time.DateOnly), nil }

// UnmarshalText reads the ISO form.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = Parse(string(text))
	return err
}
