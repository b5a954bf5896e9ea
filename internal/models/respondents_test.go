package models

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"reachmix/internal/budget"
	"reachmix/internal/fault"
	"reachmix/internal/models/plan"
	"reachmix/internal/models/population"
	"reachmix/internal/models/sheet"
)

// A log of people who differ in activity and in taste, from which a buy takes contacts by lot.
type person struct {
	weight               float64
	video, social, title int // the last of 6 periods
	young                bool
}

func simulateLog(random *rand.Rand, length float64) (people []person, csv string) {
	csv = "id,Weight,Video,Social,Title,Young\n"
	for id := range 1500 {
		activity, young := distuv.Gamma{Alpha: 1.2, Beta: 1.2, Src: random}.Rand(), id%3 == 0
		count := func(mean float64) int {
			return int(distuv.Poisson{Lambda: length * mean * activity * random.ExpFloat64(), Src: random}.Rand())
		}
		p := person{float64(1 + id%4), count(1.5), count(0.5), min(6, count(0.5/length)), young}
		if young {
			p.social += count(1.5)
		}
		people, csv = append(people, p), csv+fmt.Sprintf("%d,%v,%d,%d,%d,%v\n", id, p.weight, p.video, p.social, p.title, young)
	}
	return people, csv
}

func withRespondents(t *testing.T, body, csv string) (*plan.Result, error) {
	t.Helper()
	request := parse(t, body)
	request.Respondents.CSV = csv
	if err := sheet.Read(t.Context(), budget.Unlimited(), request, nil); err != nil {
		return nil, err
	}
	return estimate(population.Default, request)
}

func grpOf(people []person, count func(person) int) float64 {
	var sum, weight float64
	for _, p := range people {
		sum, weight = sum+p.weight*float64(count(p)), weight+p.weight
	}
	return 100 * sum / weight
}

const logPlan = `{"max_contacts":8,"vehicles":[{"name":"Title","periods":6,"insertions":%d}],"target_groups":[{"name":"Young"}],
	"channels":[{"name":"Video","grp":%v},{"name":"Social","grp":%v%s}]}`

func TestRespondentsAreCountedAsALotteryWould(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 1))
	people, csv := simulateLog(random, 1)
	const videoShare, socialShare, limit, draws = 0.4, 0.7, 2, 200
	var everyone, young [9]float64
	var social, weight float64
	for range draws {
		for _, p := range people {
			bought := func(n int, share float64) (contacts int) {
				for range n {
					contacts += int(random.Float64() + share)
				}
				return contacts
			}
			capped := min(limit, bought(p.social, socialShare))
			contacts := bought(p.video, videoShare) + capped
			for _, period := range random.Perm(6)[:4] {
				if period < p.title {
					contacts++
				}
			}
			social, weight = social+p.weight*float64(capped), weight+p.weight
			if everyone[min(contacts, 8)] += p.weight; p.young {
				young[min(contacts, 8)] += p.weight
			}
		}
	}
	result, err := withRespondents(t, fmt.Sprintf(logPlan, 4, videoShare*grpOf(people, func(p person) int { return p.video }), 100*social/weight, `,"frequency_cap":2`), csv)
	if err != nil || result.Warnings != nil || result.ReachRange != nil {
		t.Fatal(result, err)
	}
	floats.Scale(1/weight, everyone[:])
	floats.Scale(1/floats.Sum(young[:]), young[:])
	assertClose(t, "everyone", result.Distribution.Probability, everyone[:], 0.003)
	assertClose(t, "the young", result.TargetGroups[0].Distribution.Probability, young[:], 0.005)
}

func TestAModelTakesOverBeyondTheRespondents(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 2))
	_, csv := simulateLog(random, 1)
	longer, _ := simulateLog(random, 3)
	video, social := grpOf(longer, func(p person) int { return p.video }), grpOf(longer, func(p person) int { return p.social })
	result, err := withRespondents(t, fmt.Sprintf(logPlan, 0, video, social, ""), csv)
	if err != nil || !result.Warnings.Has("extrapolated") {
		t.Fatal(result, err)
	}
	assertNear(t, "reach at three times the log", result.Reach.Percent, grpOf(longer, func(p person) int { return min(1, p.video+p.social) }), 3)
	if young := result.TargetGroups[0]; !(young.Channels[1].GRP > 1.5*social) {
		t.Errorf("the young get %v GRP of %v", young.Channels[1].GRP, social)
	}
}

func TestRespondentRefusals(t *testing.T) {
	const header = "weight,Video,Social,Title,Young\n"
	for csv, phrase := range map[string]string{
		"weight,Video,Title,Young\n1,1,1,1": `"Social"`, header + "1,1,1,7,1": "6 periods", header + "1,0.5,1,1,1": "whole number",
		header + "-1,1,1,1,1": "weight of 0 or more", header + "0,1,1,1,1": "weights are 0", header + "1,1,1,1,0": `1 under "Young"`,
		header + "1,1,0,1,1": "no respondent has a contact", header: "0 rows",
	} {
		if _, err := withRespondents(t, fmt.Sprintf(logPlan, 1, 10, 10, ""), csv); fault.CodeOf(err) == "" || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q: got %v", csv, err)
		}
	}
	if result, err := withRespondents(t, fmt.Sprintf(logPlan, 1, 10, 10, ""), header+"1,1,1,1,1"); err != nil || !result.Warnings.Has("no_non_users") {
		t.Errorf("a log without non-users: %v, %v", result, err)
	}
}
