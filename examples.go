package reachmix

import "embed"

// Samples holds the files of the folder examples that the app offers.
//
//go:embed examples/mmm-weekly.csv examples/titles.xlsx
var Samples embed.FS
