package models

// registry lists the models. Routes, the catalog, comparisons and the property tests all follow it.
var registry = []*Model{
	defaultModel,
	sainsbury,
	binomial,
	betaBinomial,
	metheringham,
	agostini,
	hofmansDuplication,
	hofmansAccumulation,
	hbbd,
	canex,
	csd,
	msad,
	cbd,
	mbd,
}
