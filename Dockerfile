ARG GO_IMAGE=docker.io/library/golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /reachmix ./cmd/server

FROM scratch
COPY --from=build /reachmix /reachmix
USER 65532:65532
ENV REACHMIX_ADDR=:8080
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["/reachmix", "-health-check"]
ENTRYPOINT ["/reachmix"]
