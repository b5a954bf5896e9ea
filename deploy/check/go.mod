module reachmix/deploy/check

go 1.26.8

require k8s.io/api v0.37.2 // indirect
