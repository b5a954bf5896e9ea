package models

// registry lists the models. Routes, the catalog, comparisons and the property tests all follow it.
var registry = []*Model{}

// Aggregation is the order in which a model combines the vehicles.
type Aggregation struct{}
