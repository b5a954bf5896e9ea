package report

import (
	"reachmix/internal/mmm/analysis"
	"reachmix/internal/report/chart"
)

// outcome is the unit of a mix model's results.
type outcome string

func (o outcome) isMoney() bool { return o == analysis.Revenue }

func (o outcome) noun() string {
	if o.isMoney() {
		return "revenue"
	}
	return "KPI"
}

// whole is the noun where it stands alone.
func (o outcome) whole() string {
	if o.isMoney() {
		return "revenue"
	}
	return "the KPI"
}

func (o outcome) added() string { return "Incremental " + o.noun() }

// roi names the outcome per unit of spend where no axis explains it: an ROI in other units is easily taken for money.
func (o outcome) roi() string {
	if o.isMoney() {
		return "ROI"
	}
	return "ROI in KPI units"
}

func (o outcome) roiAxis() chart.Axis {
	return chart.Axis{Label: "ROI: " + o.noun() + " per unit of spend", Zero: true}
}

// breakEven marks an ROI of 1, which means something only in money.
func (o outcome) breakEven() *chart.Rule {
	if !o.isMoney() {
		return nil
	}
	return &chart.Rule{Name: "Revenue equals spend", At: 1}
}
