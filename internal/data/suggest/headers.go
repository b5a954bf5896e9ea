package suggest

import (
	"fmt"
	"regexp"
	"strings"

	"reachmix/internal/data/table"
)

// words matches any of some words or phrases, whole and in any case, in a header whose words are set apart by spaces.
func words(list string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^| )(?:` + strings.ReplaceAll(list, ", ", "|") + `)(?: |$)`)
}

var (
	timeWords    = words("time, date, day, week, month, period, wk, kw, datum, woche, monat, semaine, fecha")
	weekWords    = words("week, wk, kw, woche, semaine")
	yearWords    = words("year, yr, jahr")
	counterWords = words("number, num, nbr, no, nr, id, index, #, calendar, fiscal, iso")
	// countsTime matches "Quarter" and "wk in yr nbr", but not "Days open".
	countsTime = regexp.MustCompile(`(?i)^(?:(?:calendar|fiscal|iso) )?(?:year|yr|fy|quarter|qtr|month|period|prd|week|wk|kw|jahr|monat)` +
		`(?: (?:in|of) (?:year|yr))?(?: (?:number|num|nbr|no|nr|id|index|#))?$`)
	geoWords        = words("geo, region, market, state, dma, country, city, area, province, county, territory, metro, bundesland")
	channelWords    = words("channel, platform, network, medium, media, source, publisher, kanal, canal")
	campaignWords   = words("campaign, ad set, ad group, line item, insertion order, placement")
	populationWords = words("population, pop, households, einwohner")

	revenueWords = words("revenue, rev, sales, turnover, gmv, umsatz, ventes, ventas, omzet, vendite, fatturato, chiffre")
	countWords   = words("kpi, conversions?, orders, units, sold, volume, quantity, sign ?ups, leads, installs, bookings, transactions, purchases, " +
		"subscriptions, new customers, applications, absatz")
	priceWords = words("(?:revenue|value) per .+, average order value, aov")
	// notOursWords make a figure something other than the advertiser's own result or spend.
	notOursWords = words("competitors?, competition, rivals?, control, category, industry, market share, forecast, target, last year, ly, tax")
	ratioWords   = words("per, cpm, cpc, cpa, cpp, ctr, roas, roi, rate, avg, average, share, index, cumulative, ytd")

	spendWords = words("amount spent, media cost, spends?, spnd, spd, spent, costs?, investment, budget, kosten, ausgaben, coûts?, dépenses, gasto, inversión")
	// otherCostWords are costs that buy no advertising.
	otherCostWords = words("goods, cogs, of sales, of revenue, shipping, delivery, freight, fulfil+ment, labou?r, staff, payroll, wages, product, production, " +
		"unit, rent, operating, living, fixed, overheads?, returns, materials?, inventory")
	totalWords = words("total, totals, all, overall, sum, combined, gesamt")
	// The measures of exposure, from the best.
	exposureWords  = []*regexp.Regexp{words("impressions?, impr, imps?, impressionen, grps?, trps?, tvrs?"), words("views, vues, opens, sends, sent"), words("clicks?, klicks")}
	reachWords     = words("reach")
	frequencyWords = words("frequency, freq")
	organicWords   = words("organic, e ?mails?, newsletters?, blog, posts?, owned, earned, crm, sms, push, pr")
	ownedWords     = words("e ?mails?, newsletters?, sms")
	mediumWords    = words("tv, ctv, television, radio, print, press, newspapers?, magazines?, billboards?, flyers?, ooh, outdoor, cinema, search, sem, ppc, social, display, video, audio, podcasts?, " +
		"advertising, affiliates?, influencers?, programmatic, direct mail, facebook, fb, meta, instagram, google, youtube, tiktok, snapchat, pinterest, " +
		"linkedin, twitter, reddit, bing, amazon, spotify, criteo, taboola, outbrain, sponsorships?, retargeting")

	treatmentWords = words("promo, promos, promotions?, prices?, discounts?, markdowns?, coupons?, distribution, preis, rabatt")
	controlWords   = words("control, competitors?, temperature, temp, weather, rain, rainfall, holidays?, events?, sentiment, season, seasonality, " +
		"inflation, cpi, unemployment, gdp, confidence, covid, lockdown, gqv, query volume, trends, store count, stores")
)

var (
	wordGaps  = regexp.MustCompile(`[\s_.:/%\p{Sc}()\[\]-]+`)
	camelCase = regexp.MustCompile(`([\pL\d])(Spend|Cost|Impression|Clicks|Frequency|Reach|Sales|Revenue)`)
)

// plain is a header's words with single spaces between them and without a unit, and any currency that it names.
func plain(header string) (text, money string) {
	_, header = table.Multiplier(fmt.Sprintf("%.100s", header))
	money, header = table.Currency(header)
	return strings.TrimSpace(wordGaps.ReplaceAllString(camelCase.ReplaceAllString(header, "$1 $2"), " ")), money
}

var fillerWords = words("usd, eur, gbp, in, of, on, net, gross")

// without is a header less a role's words: the name of its channel.
func without(text string, role *regexp.Regexp) string {
	rest := strings.TrimSpace(role.ReplaceAllString(text, " "))
	if len(rest) == 2 && strings.HasPrefix(text, rest) { // a channel's code, even if it spells "on"
		return rest
	}
	return strings.TrimSpace(fillerWords.ReplaceAllString(rest, " "))
}
