openapi: 3.1.0
info:
  title: reachmix
  version: 0.1.0
  summary: Reach and frequency, experiment calibration and marketing-mix modelling.
  description: |
    A stateless service for media planning and measurement. Requests and replies are JSON in `snake_case`, and an
    unknown field is an error. A number that is undefined is `null`. Every answer carries `warnings`, and every
    refusal is an RFC 9457 problem with a stable `code` and a JSON Pointer to each field at fault.

    A request body may be compressed (`Content-Encoding: gzip`), or sent as `multipart/form-data` with the JSON in
    the part `request` and tables (CSV or XLSX) beside it.
servers:
  - url: /
security:
  - {}
  - apiKey: []
paths:
  /v1/batch:
    post:
      operationId: batch
      tags: [Service]
      summary: Run many requests in one call
      description: >-
        Runs the items on all cores and answers in their order. An item's refusal leaves the others alone. The batch's
        `options` bound the sum of its items, and are the budgets of any item that has none of its own. Fits of the mix
        model and batches cannot be items.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              two-models:
                summary: One vehicle under two models
                value:
                  requests:
                    - path: /v1/reach/binomial
                      body: {vehicles: [{r1: 0.3, insertions: 3}]}
                    - path: /v1/reach/beta-binomial
                      body: {vehicles: [{r1: 0.3, r2: 0.42, insertions: 3}]}
      responses:
        "200":
          description: One response for each request.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/limits:
    get:
      operationId: getLimits
      tags: [Service]
      summary: The budgets and limits in force
      description: What this instance allows. The operator sets these by flag.
      responses:
        "200":
          description: The limits.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ServiceLimits"}
        default: {$ref: "#/components/responses/Problem"}
  /healthz:
    get:
      operationId: getHealth
      tags: [Service]
      summary: Liveness probe
      description: Answers for as long as the process runs, however busy it is.
      security: []
      responses:
        "200":
          description: Alive.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
  /readyz:
    get:
      operationId: getReadiness
      tags: [Service]
      summary: Readiness probe
      description: Turns to 503 as soon as the service starts to shut down.
      security: []
      responses:
        "200":
          description: Ready for requests.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      operationId: getMetrics
      tags: [Service]
      summary: Prometheus metrics
      description: Requests, latency and work by route, refusals by code, requests in flight and queued, and the Go runtime.
      security: []
      responses:
        "200":
          description: The Prometheus text format.
          content:
            text/plain:
              schema: {type: string}
  /openapi.yaml:
    get:
      operationId: getContract
      tags: [Service]
      summary: This contract
      description: The file that requests are validated against.
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: {type: string}
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed under `/v1` only when the operator has configured API keys.
  responses:
    Problem:
      description: |
        A refusal (RFC 9457).

        | status | code | cause |
        | --- | --- | --- |
        | 400 | `malformed_request` | the JSON or a table cannot be parsed |
        | 401 | `unauthorized` | the API key is missing or wrong |
        | 404, 405 | `not_found`, `method_not_allowed` | no such route, or another method |
        | 406, 415 | `unsupported_format` | the reply or the body is in a format that the route lacks |
        | 408 | `request_timeout` | the body arrives too slowly |
        | 413 | `request_too_large` | past a limit of size or nesting |
        | 422 | `invalid_request` | against the schema, or a rule between fields |
        | 422 | `impossible_data` | numbers that cannot all be true: correct them |
        | 422 | `model_not_applicable` | possible data that this model cannot represent: try another |
        | 422 | `budget_exceeded` | send the request again with `required` as that option |
        | 500 | `internal` | a bug in the service |
        | 503 | `overloaded`, `deadline_exceeded` | the first comes with `Retry-After` |
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: urn:reachmix:problem:invalid_request
            title: Invalid request
            status: 422
            code: invalid_request
            detail: "/population: -5 must be above 0"
            errors: [{pointer: /population, detail: "/population: -5 must be above 0"}]
            request_id: 5f0c1e9a7b3d2c48
  schemas:
    Options:
      type: object
      description: The request's budgets. `/v1/limits` gives their defaults and ceilings.
      additionalProperties: false
      properties:
        max_table_cells:
          type: number
          exclusiveMinimum: 0
          description: Cells of the largest table that the request may make the service hold, the reply included.
        max_work:
          type: number
          exclusiveMinimum: 0
          description: Elementary operations that the request may take; one is about a nanosecond of one core.
    Warnings:
      type: array
      description: What is doubtful in this answer. Often empty.
      items: {$ref: "#/components/schemas/Warning"}
    Warning:
      type: object
      description: One doubt about an answer.
      additionalProperties: false
      required: [code, detail]
      properties:
        code: {type: string, description: A stable name.}
        detail: {type: string, description: "What was found, and what to do about it."}
    Problem:
      type: object
      description: A refusal.
      additionalProperties: false
      required: [type, title, status, code, detail, errors]
      properties:
        type: {type: string, description: A URI for the code.}
        title: {type: string, description: The code in words.}
        status: {type: integer, description: The HTTP status.}
        code:
          type: string
          description: The stable name to branch on.
          enum: [malformed_request, unauthorized, not_found, method_not_allowed, unsupported_format, request_timeout,
                 request_too_large, invalid_request, impossible_data, model_not_applicable, budget_exceeded, internal,
                 overloaded, deadline_exceeded]
        detail: {type: string, description: "The value at fault, what is allowed, and the way out."}
        errors:
          type: array
          description: The fields at fault, up to 20.
          items: {$ref: "#/components/schemas/FieldError"}
        budget: {type: string, enum: [max_table_cells, max_work], description: "With `budget_exceeded`, the option to raise."}
        required: {type: number, description: "With `budget_exceeded`, a value of that option that is enough."}
        limit: {type: number, description: "With `budget_exceeded`, the value that was in force."}
        request_id: {type: string, description: "The `X-Request-Id` header, by which the logs know this request."}
    FieldError:
      type: object
      description: One faulty field.
      additionalProperties: false
      required: [pointer, detail]
      properties:
        pointer: {type: string, description: A JSON Pointer into the request; empty for the request as a whole.}
        detail: {type: string, description: What is wrong there.}
    StreamLine:
      type: object
      description: One line of a progress stream. It has one of the three fields, and the last line has `result` or `error`.
      additionalProperties: false
      properties:
        progress: {$ref: "#/components/schemas/Progress"}
        result: {type: object, additionalProperties: true, description: The route's JSON reply.}
        error: {$ref: "#/components/schemas/Problem"}
    Progress:
      type: object
      description: How far a request has come.
      additionalProperties: false
      required: [phase, done, total]
      properties:
        phase: {type: string, description: What the service is doing.}
        done: {type: integer, description: Steps of this phase that are finished.}
        total: {type: integer, description: Steps in this phase.}
    BatchRequest:
      type: object
      description: Requests to run together.
      additionalProperties: false
      required: [requests]
      properties:
        requests:
          type: array
          description: The items.
          maxItems: 100000
          items: {$ref: "#/components/schemas/BatchItem"}
        options: {$ref: "#/components/schemas/Options"}
    BatchItem:
      type: object
      description: One request of a batch.
      additionalProperties: false
      required: [path, body]
      properties:
        path: {type: string, description: "A `POST` route, such as `/v1/reach/canex`."}
        body: {type: object, additionalProperties: true, description: That route's JSON request.}
    BatchResult:
      type: object
      description: The answers to a batch.
      additionalProperties: false
      required: [responses, warnings]
      properties:
        responses:
          type: array
          description: In the order of the requests.
          items: {$ref: "#/components/schemas/BatchResponse"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    BatchResponse:
      type: object
      description: What one item would have got on its own.
      additionalProperties: false
      required: [status, body]
      properties:
        status: {type: integer, description: The HTTP status.}
        body: {type: object, additionalProperties: true, description: "The route's reply, or a problem whose pointers start at the item's body."}
    Health:
      type: object
      description: A probe's answer.
      additionalProperties: false
      required: [status, warnings]
      properties:
        status: {type: string, enum: [ok], description: Always `ok`.}
        warnings: {$ref: "#/components/schemas/Warnings"}
    ServiceLimits:
      type: object
      description: The limits of one instance.
      additionalProperties: false
      required: [budgets, mix_model_budgets, max_body_bytes, max_data_body_bytes, max_nesting, max_json_values,
                 min_body_bytes_per_second, deadline_seconds, warnings]
      properties:
        budgets: {$ref: "#/components/schemas/BudgetRange"}
        mix_model_budgets: {$ref: "#/components/schemas/BudgetRange"}
        max_body_bytes: {type: integer, description: "The largest body, after unpacking."}
        max_data_body_bytes: {type: integer, description: "The same on the routes that take mix-model data."}
        max_nesting: {type: integer, description: The deepest nesting of JSON lists and objects.}
        max_json_values: {type: integer, description: "The most JSON values outside `duplications`, `counts`, `draws` and `rows`."}
        min_body_bytes_per_second: {type: integer, description: The slowest upload or download that is waited for.}
        deadline_seconds: {type: number, description: The longest that a request may run.}
        warnings: {$ref: "#/components/schemas/Warnings"}
    BudgetRange:
      type: object
      description: The budgets of a request that sets none, and the most that it may ask for.
      additionalProperties: false
      required: [default, ceiling]
      properties:
        default: {$ref: "#/components/schemas/Options"}
        ceiling: {$ref: "#/components/schemas/Options"}
