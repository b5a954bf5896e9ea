openapi: 3.1.0
info:
  title: reachmix
  version: 0.2.0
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
tags:
  - {name: Planning, description: "The default reach model, and what to buy."}
  - {name: Reach, description: The classical reach and frequency models.}
  - {name: Reach fits, description: "Exposure counts, fits to a known reach, and scoring against observed data."}
  - {name: Calibration, description: Experiments to ROI priors.}
  - {name: Mix model, description: "Bayesian marketing-mix modelling, and budgets from it."}
  - {name: Tables, description: CSV files and workbooks.}
  - {name: Service, description: "Batches, limits and probes."}
paths:
  /v1/reach:
    post:
      operationId: reach
      tags: [Planning]
      summary: The default model
      description: >-
        Fits a population to the plan and reads the contact distribution from it. It answers every possible plan, and
        buying more never lowers reach. A vehicle needs only `r1`, and `r2`, a `curve` or a `loyalty` for repeated
        insertions. A channel needs its volume and one point of its curve.
        What is missing is assumed, listed in `parameters`, and bounded by `reach_range`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              cross-media:
                summary: Television, capped online video and a magazine, over four weeks
                value:
                  population: 50000000
                  unit: percent
                  min_contacts: 3
                  weeks: 4
                  vehicles:
                    - {name: News weekly, insertions: 3, r1: 8, r2: 11, cost: 45000}
                  channels:
                    - {name: TV, grp: 400, cost_per_grp: 4000, curve: [{grp: 200, reach: 58}], flighting: [0.4, 0.3, 0.2, 0.1]}
                    - {name: Online video, spend: 600000, cpm: 12, frequency_cap: 3, max_reach: 70, curve: [{impressions: 20000000, reach: 22}]}
                  target_groups:
                    - {name: Adults 18-34, population: 13000000, index: {TV: 65, Online video: 150}}
              measured:
                summary: Three titles with all their figures
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, insertions: 3}
                    - {name: Home monthly, r1: 12, r2: 17.2, insertions: 2}
                    - {name: Sports site, r1: 9, r2: 13.6, insertions: 2}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
              ratings:
                summary: Television slots known only by their ratings
                value:
                  unit: percent
                  loyalty: 0.02
                  vehicles:
                    - {name: Evening news, insertions: 6, r1: 2.4}
                    - {name: Quiz show, insertions: 4, r1: 1.1}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DefaultResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/compare:
    post:
      operationId: comparePlan
      tags: [Planning]
      summary: Compare the models on one plan
      description: >-
        Runs each model under the request's budgets. A model that refuses is a row with `error`. With `observed`, each
        answer is scored against that distribution.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            examples:
              all:
                summary: Every model
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, insertions: 3}
                    - {name: Home monthly, r1: 12, r2: 17.2, insertions: 2}
                    - {name: Sports site, r1: 9, r2: 13.6, insertions: 2}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
              observed:
                summary: Three models against a measured distribution
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, insertions: 3}
                    - {name: Home monthly, r1: 12, r2: 17.2, insertions: 2}
                    - {name: Sports site, r1: 9, r2: 13.6, insertions: 2}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
                  models: [default, metheringham, canex]
                  observed: [0.565, 0.161, 0.116, 0.082, 0.044, 0.022, 0.008, 0.002]
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comparison"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/curve:
    post:
      operationId: planCurve
      tags: [Planning]
      summary: How reach builds up
      description: >-
        Adds the plan's insertions one at a time under the default model, and tells what each vehicle brings.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CurveRequest"}
            examples:
              costs:
                summary: The best value first
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, insertions: 4, cost: 12000}
                    - {name: Home monthly, r1: 12, r2: 17.2, insertions: 3, cost: 7500}
                    - {name: Sports site, r1: 9, r2: 13.6, insertions: 5, cost: 4000}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BuildUp"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/optimize:
    post:
      operationId: optimizePlan
      tags: [Planning]
      summary: The best schedule for the money
      description: >-
        Finds the most reach for a `budget`, or the least cost for a `target_reach`, under the default model. The search
        is exhaustive where `max_work` allows, and by exchanges beyond that.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OptimizePlanRequest"}
            examples:
              cross-media:
                summary: A budget's best split over three media, with a discount and a minimum spend
                value:
                  population: 50000000
                  unit: percent
                  min_contacts: 3
                  budget: 2000000
                  channels:
                    - {name: TV, cost_per_grp: 4000, curve: [{grp: 200, reach: 58}], price_tiers: [{from_spend: 1000000, discount: 0.1}]}
                    - {name: Online video, cpm: 12, frequency_cap: 4, max_reach: 70, curve: [{impressions: 20000000, reach: 22}]}
                    - {name: Radio, cost_per_grp: 1500, min_spend: 150000, curve: [{grp: 150, reach: 30}]}
              budget:
                summary: The most people reached three times
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, insertions: 3, cost: 12000}
                    - {name: Home monthly, r1: 12, r2: 17.2, insertions: 4, cost: 7500, min_insertions: 1}
                    - {name: Sports site, r1: 9, r2: 13.6, insertions: 3, cost: 4000, max_insertions: 8}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
                  budget: 80000
                  min_contacts: 3
              target:
                summary: The cheapest way to reach 45%
                value:
                  population: 2500000
                  unit: percent
                  vehicles:
                    - {name: News weekly, r1: 18, r2: 26.5, cost: 12000, max_insertions: 8}
                    - {name: Home monthly, r1: 12, r2: 17.2, cost: 7500, max_insertions: 6}
                    - {name: Sports site, r1: 9, r2: 13.6, cost: 4000, max_insertions: 12}
                  duplications:
                    - [null, 4.1, 3.2]
                    - [null, null, 1.4]
                    - [null, null, null]
                  target_reach: 45
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Optimum"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/sainsbury:
    post:
      operationId: reachSainsbury
      tags: [Reach]
      summary: Sainsbury
      description: >-
        The exact distribution when all insertions are independent and each vehicle keeps its audience. Reads only `r1`
        and `insertions`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              ratings: {$ref: "#/components/examples/ratings"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SainsburyResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/binomial:
    post:
      operationId: reachBinomial
      tags: [Reach]
      summary: Binomial
      description: "Independent insertions that all have the plan's mean audience. Reads only `r1` and `insertions`."
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              ratings: {$ref: "#/components/examples/ratings"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BinomialResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/beta-binomial:
    post:
      operationId: reachBetaBinomial
      tags: [Reach]
      summary: Beta-Binomial
      description: "One vehicle whose audience has steady, Beta-distributed chances of seeing it. Reads `r2`."
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              beta-binomial:
                summary: Eight issues of one weekly
                value: {population: 2400000, vehicles: [{name: Weekly, insertions: 8, r1: 0.22, r2: 0.31}]}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BetaBinomialResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/metheringham:
    post:
      operationId: reachMetheringham
      tags: [Reach]
      summary: Metheringham
      description: >-
        One Beta-Binomial for the average vehicle of the plan. Reads `duplications`, and `r2` of repeated vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles: {$ref: "#/components/examples/three-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MetheringhamResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/agostini:
    post:
      operationId: reachAgostini
      tags: [Reach]
      summary: Agostini's formula
      description: "Reach alone, for one insertion in each of several vehicles. Reads `duplications` and `k`."
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication: {$ref: "#/components/examples/duplication"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AgostiniResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hofmans-duplication:
    post:
      operationId: reachHofmansDuplication
      tags: [Reach]
      summary: Hofmans' duplication formula
      description: >-
        Reach alone, for one insertion in each of several vehicles, with a coefficient for each pair. Reads
        `duplications`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication: {$ref: "#/components/examples/duplication"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HofmansDuplicationResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hofmans-accumulation:
    post:
      operationId: reachHofmansAccumulation
      tags: [Reach]
      summary: Hofmans' accumulation formula
      description: >-
        The reach of one vehicle after each insertion. Reads `r2`, and `r3` if given with three or more insertions.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              hofmans-accumulation:
                summary: Six issues of one monthly
                value: {unit: percent, vehicles: [{name: Monthly, insertions: 6, r1: 9, r2: 14.5, r3: 18.2}]}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HofmansAccumulationResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hbbd:
    post:
      operationId: reachHbbd
      tags: [Reach]
      summary: Hofmans Beta-Binomial
      description: >-
        A Beta-Binomial fitted to the reach of Hofmans' duplication formula, for one insertion in each vehicle. Reads
        `duplications`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication: {$ref: "#/components/examples/duplication"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HbbdResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/canex:
    post:
      operationId: reachCanex
      tags: [Reach]
      summary: Canonical expansion (CANEX)
      description: >-
        Danaher's expansion of Beta-Binomial vehicles in their correlations. Its search for negative cells counts
        against `max_work` as it runs. Reads `duplications`, and `r2` of repeated vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles: {$ref: "#/components/examples/two-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CanexResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/csd:
    post:
      operationId: reachCsd
      tags: [Reach]
      summary: Canonical sequential aggregation (CSD)
      description: >-
        Adds one vehicle at a time, with the reach of the canonical expansion. Reads `duplications`, and `r2` of
        repeated vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles: {$ref: "#/components/examples/three-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CsdResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/msad:
    post:
      operationId: reachMsad
      tags: [Reach]
      summary: Morgensztern sequential aggregation (MSAD)
      description: >-
        Adds one vehicle at a time, with the reach of Morgensztern's formula. Reads `duplications`, and `r2` of repeated
        vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles: {$ref: "#/components/examples/two-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MsadResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/cbd:
    post:
      operationId: reachCbd
      tags: [Reach]
      summary: Conditional Beta distribution (CBD)
      description: >-
        Ties the first insertions by the canonical expansion, and spreads the others given those. Reads `duplications`,
        and `r2` of repeated vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles: {$ref: "#/components/examples/three-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CbdResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/mbd:
    post:
      operationId: reachMbd
      tags: [Reach]
      summary: Multivariate Beta-Binomial (MBD)
      description: >-
        Imputes the overlap of every set of vehicles, so its cost doubles with each vehicle. Reads `duplications`, and
        `r2` of repeated vehicles.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles: {$ref: "#/components/examples/two-titles"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/PlanUpload"}}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MbdResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/models:
    get:
      operationId: listModels
      tags: [Reach]
      summary: The reach models
      description: "What each model reads, needs and assumes, and its source."
      responses:
        "200":
          description: The models.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ModelListing"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/counts/nbd:
    post:
      operationId: countsNbd
      tags: [Reach fits]
      summary: Negative-Binomial contact counts
      description: "The distribution of contacts that no number of insertions limits, such as page views."
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NbdRequest"}
            examples:
              page-views:
                summary: Three page views a person
                value: {mean_contacts: 3, size: 0.8, report_max: 12, opportunities: 60}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NbdResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/nbd:
    post:
      operationId: fitNbd
      tags: [Reach fits]
      summary: Fit a Negative-Binomial to counts
      description: >-
        Estimates the mean and the size by maximum likelihood, and gives the reach and distribution that follow.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NbdFitRequest"}
            examples:
              panel:
                summary: Twenty panelists
                value: {counts: [0, 0, 3, 1, 0, 7, 2, 0, 0, 1, 4, 0, 12, 1, 0, 2, 0, 5, 1, 0]}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NbdFitResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/reach:
    post:
      operationId: fitReach
      tags: [Reach fits]
      summary: A distribution for a known reach
      description: Finds the Beta-Binomial that has the schedule's contacts and the reach that you supply.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachFitRequest"}
            examples:
              fit-reach:
                summary: A surveyed reach for three vehicles
                value: {insertions: [4, 3, 2], audiences: [432000, 336000, 264000], reach: 1250000, population: 2400000}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReachFitResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/effective-reach:
    post:
      operationId: fitEffectiveReach
      tags: [Reach fits]
      summary: A distribution for a target effective reach
      description: >-
        Searches the insertions and the loyalty of one vehicle for a Beta-Binomial that meets the target. Check
        `converged`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EffectiveReachRequest"}
            examples:
              three-plus:
                summary: A quarter of the people three times or more
                value: {r1: 0.2, target_reach: 0.25, frequency: 3, max_insertions: 10}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EffectiveReachResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/evaluate:
    post:
      operationId: evaluate
      tags: [Reach fits]
      summary: Score predictions against observations
      description: >-
        Kim's errors in reach (AER) and in the distribution (APE), with plain distances, for one schedule or several.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/EvaluationRequest"}
            examples:
              panel:
                summary: "A panel of 1,000 against a prediction in percent"
                value:
                  observed:
                    - {contacts: 0, observed: 540}
                    - {contacts: 1, observed: 250}
                    - {contacts: 2, observed: 140}
                    - {contacts: 3, observed: 70}
                  predicted:
                    - {contacts: 0, predicted: 52}
                    - {contacts: 1, predicted: 28}
                    - {contacts: 2, predicted: 13}
                    - {contacts: 3, predicted: 7}
                  observed_scale: count
                  predicted_scale: percent
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/EvaluationResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/calibration/priors:
    post:
      operationId: calibratePriors
      tags: [Calibration]
      summary: Turn experiment results into ROI priors
      description: >-
        Adjusts each incrementality experiment for its spend, age and length, pools a channel's experiments with an
        optional earlier belief, and fits a normal, lognormal or gamma distribution to the result. The reply's `prior`
        can be sent as a mix model's `spec.prior` unchanged.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CalibrationRequest"}
            examples:
              oneExperiment:
                summary: One experiment; the untested channel keeps the default prior
                value:
                  totals:
                    start: "2024-01-01"
                    end: "2025-12-22"
                    channels:
                      - {name: Search, spend: 1560000}
                      - {name: Video, spend: 640000, type: rf}
                  experiments:
                    - {channel: Search, point_estimate: 2.8, standard_error: 0.4, spend: 80000, start: "2025-08-04", end: "2025-09-15"}
              liftReport:
                summary: A lift with its interval, merged with an earlier belief, and curves to plot
                value:
                  totals:
                    start: "2024-01-01"
                    end: "2025-12-22"
                    channels:
                      - {name: Social, spend: 900000}
                  experiments:
                    - channel: Social
                      name: Autumn holdout
                      lift: 81000
                      lift_interval: {lower: 47000, upper: 115000}
                      confidence_level: 0.9
                      incremental_spend: 54000
                      spend: 54000
                      start: "2025-09-22"
                      end: "2025-11-03"
                  baseline_prior: {family: lognormal, loc: 0.2, scale: 0.9}
                  output: {curves: 21}
              geox:
                summary: A GeoX analysis of conversions
                value:
                  totals:
                    start: "2024-01-01"
                    end: "2025-12-22"
                    kpi_type: non_revenue
                    revenue_per_kpi: 60
                    channels:
                      - {name: TV, spend: 4200000}
                  experiments:
                    - channel: TV
                      kpi_type: non_revenue
                      geox:
                        results:
                          holdback:
                            icpd: {point_estimate: 0.021, standard_deviation: 0.005}
                            descriptive_metrics: {estimated_bau_spend: 260000}
                        analysis_config: {analysis_start_date: "2025-04-07T00:00:00", analysis_end_date: "2025-06-02T00:00:00"}
          multipart/form-data: {schema: {$ref: "#/components/schemas/DataUpload"}}
      responses:
        "200":
          description: A prior for every paid channel, with each step that led to it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CalibrationResult"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/check:
    post:
      operationId: checkMixData
      tags: [Mix model]
      summary: Check the data before fitting
      description: >-
        Judges the numbers of a `data` block with no fit: slips such as a mistyped cell, an unfinished week or a geo
        that sums the others, and weaknesses such as channels that move together. The report charts each series.
        `/v1/mmm/fit` and `/v1/mmm/prior` run the same checks.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DataRequest"}
            examples:
              twoSlips:
                summary: A lost decimal point and an unfinished week
                value:
                  data:
                    kpi_type: revenue
                    channels: [{name: TV, spend: tv}, {name: Search, spend: search}]
                    csv: |
                      time,kpi,tv,search
                      2025-01-06,51200,1200,850
                      2025-01-13,53900,2600,910
                      2025-01-20,49800,400,780
                      2025-01-27,52400,1500,1020
                      2025-02-03,55100,3100,960
                      2025-02-10,50300,0,88000
                      2025-02-17,52800,1900,940
                      2025-02-24,54200,2700,870
                      2025-03-03,49500,0,800
                      2025-03-10,51700,900,1010
                      2025-03-17,53300,2200,930
                      2025-03-24,52100,1400,890
                      2025-03-31,50900,800,820
                      2025-04-07,14800,500,260
          multipart/form-data: {schema: {$ref: "#/components/schemas/DataUpload"}}
      responses:
        "200":
          description: The findings.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DataCheck"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/prior:
    post:
      operationId: drawMixPrior
      tags: [Mix model]
      summary: See what the priors imply before fitting
      description: >-
        Draws independently from the prior of a marketing-mix model and reports on those draws as a fit would. Use it
        to check that the data load and that the priors give believable ROIs and a believable baseline.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MixRequest"}
            examples:
              twoGeos:
                summary: Two geos, with a belief about TV
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_impressions}
                      - {name: Search, spend: search_spend, impressions: search_impressions}
                    csv: |
                      geo,time,population,kpi,tv_impressions,tv_spend,search_impressions,search_spend
                      North,2025-01-06,200000,11662,0,0,76000,684
                      South,2025-01-06,100000,6259,42000,294,40000,360
                      North,2025-01-13,200000,14521,278000,1946,92000,828
                      South,2025-01-13,100000,7176,127000,889,59000,531
                      North,2025-01-20,200000,13784,128000,896,56000,504
                      South,2025-01-20,100000,6976,82000,574,20000,180
                      North,2025-01-27,200000,13810,172000,1204,60000,540
                      South,2025-01-27,100000,6734,0,0,48000,432
                      North,2025-02-03,200000,12864,0,0,54000,486
                      South,2025-02-03,100000,7007,116000,812,29000,261
                      North,2025-02-10,200000,13404,90000,630,102000,918
                      South,2025-02-10,100000,6919,55000,385,38000,342
                      North,2025-02-17,200000,13763,184000,1288,64000,576
                      South,2025-02-17,100000,6405,0,0,34000,306
                      North,2025-02-24,200000,13500,0,0,122000,1098
                      South,2025-02-24,100000,5848,0,0,22000,198
                      North,2025-03-03,200000,12554,0,0,106000,954
                      South,2025-03-03,100000,6626,73000,511,23000,207
                      North,2025-03-10,200000,11988,0,0,112000,1008
                      South,2025-03-10,100000,7099,131000,917,22000,198
                  spec:
                    knots: 2
                    prior:
                      roi_m:
                        TV: {family: lognormal, loc: 0.7, scale: 0.4}
                  sampling: {draws: 100, seed: 1}
          multipart/form-data: {schema: {$ref: "#/components/schemas/DataUpload"}}
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/fit:
    post:
      operationId: fitMixModel
      tags: [Mix model]
      summary: Fit a marketing-mix model
      description: >-
        Samples the posterior of Google Meridian's model, by default with a non-negative aggregate baseline, and
        reports contributions, ROIs, the fit and a health review. Without `sampling.draws` it goes on until the chains
        have converged. `?format=model` answers with the saved model, which the other mix-model routes take.
      parameters: [{$ref: "#/components/parameters/FitFormat"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MixRequest"}
            examples:
              national:
                summary: Twenty weeks of two channels
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_impressions}
                      - {name: Search, spend: search_spend, impressions: search_impressions}
                    csv: |
                      time,kpi,tv_impressions,tv_spend,search_impressions,search_spend
                      2025-01-06,6021,0,0,66000,594
                      2025-01-13,6641,48000,336,55000,495
                      2025-01-20,6037,0,0,34000,306
                      2025-01-27,5946,0,0,36000,324
                      2025-02-03,6453,43000,301,36000,324
                      2025-02-10,7021,77000,539,66000,594
                      2025-02-17,6806,51000,357,41000,369
                      2025-02-24,6790,62000,434,37000,333
                      2025-03-03,6681,51000,357,20000,180
                      2025-03-10,7129,137000,959,32000,288
                      2025-03-17,7165,94000,658,38000,342
                      2025-03-24,6506,0,0,25000,225
                      2025-03-31,6920,99000,693,37000,333
                      2025-04-07,6675,0,0,63000,567
                      2025-04-14,6676,65000,455,32000,288
                      2025-04-21,7023,63000,441,67000,603
                      2025-04-28,7160,81000,567,55000,495
                      2025-05-05,6526,0,0,37000,333
                      2025-05-12,7158,114000,798,35000,315
                      2025-05-19,6453,0,0,22000,198
                  spec: {max_lag: 4}
                  sampling: {chains: 2, draws: 200, seed: 1}
                  output: {response_curves: [0.5, 1, 1.5]}
          multipart/form-data: {schema: {$ref: "#/components/schemas/DataUpload"}}
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
            application/vnd.reachmix.model: {schema: {$ref: "#/components/schemas/SavedModelFile"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/analyze:
    post:
      operationId: analyzeMixModel
      tags: [Mix model]
      summary: Report again on a fitted model
      description: >-
        Gives the report of a fit without sampling, for any selection of geos and periods. Send a saved model, or the
        data and spec with draws from a fit here or elsewhere.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MixAnalyzeRequest"}
            examples:
              ownDraws:
                summary: Draws made elsewhere, for February against January
                value:
                  # Simulated weeks, and 100 draws of a fit to them. The examples of the routes below share them.
                  data: &weeks
                    kpi_type: revenue
                    channels: [{name: TV, spend: tv_spend}, {name: Search, spend: search_spend}]
                    csv: |
                      time,kpi,tv_spend,search_spend
                      2024-01-08,62500,0,7400
                      2024-01-15,70700,4100,7900
                      2024-01-22,64600,6200,600
                      2024-01-29,74500,7800,6500
                      2024-02-05,75100,9200,7500
                      2024-02-12,64600,0,2400
                      2024-02-19,74600,9100,7100
                      2024-02-26,62600,0,2500
                      2024-03-04,67400,8900,1000
                      2024-03-11,70400,3400,6500
                      2024-03-18,72200,7600,5400
                      2024-03-25,68200,4500,2200
                      2024-04-01,59300,0,900
                      2024-04-08,73100,8000,6000
                      2024-04-15,72600,9100,4300
                      2024-04-22,72400,3400,7300
                      2024-04-29,72900,4300,7900
                      2024-05-06,62900,0,4000
                      2024-05-13,68500,6000,2500
                      2024-05-20,67600,6500,1800
                      2024-05-27,67500,0,7800
                      2024-06-03,70200,4100,6600
                      2024-06-10,63400,3100,1300
                      2024-06-17,69900,4100,5800
                      2024-06-24,57800,0,1000
                      2024-07-01,70000,6300,4000
                      2024-07-08,58700,0,900
                      2024-07-15,71900,5500,7300
                      2024-07-22,64700,0,5700
                      2024-07-29,66400,7500,1000
                      2024-08-05,69400,2700,5100
                      2024-08-12,71300,4600,7100
                      2024-08-19,73300,7100,7600
                      2024-08-26,70100,6100,3900
                      2024-09-02,70900,7400,3500
                      2024-09-09,71900,3000,7500
                      2024-09-16,65200,0,5800
                      2024-09-23,64800,4000,2200
                      2024-09-30,71300,7700,4700
                      2024-10-07,72000,6200,4000
                      2024-10-14,60600,0,1200
                      2024-10-21,66600,3500,3700
                      2024-10-28,69000,4900,4300
                      2024-11-04,63500,0,4500
                      2024-11-11,72900,9400,5200
                      2024-11-18,61000,0,800
                      2024-11-25,66300,5900,2100
                      2024-12-02,67200,3000,3500
                      2024-12-09,64200,0,6000
                      2024-12-16,69700,6000,4600
                      2024-12-23,71300,7700,3300
                      2024-12-30,64600,0,4800
                      2025-01-06,69800,7900,3200
                      2025-01-13,59900,0,900
                      2025-01-20,68500,6000,2900
                      2025-01-27,62600,0,4000
                      2025-02-03,62900,3400,1500
                      2025-02-10,69600,2900,7100
                      2025-02-17,69500,5000,4900
                      2025-02-24,64700,4600,900
                  spec: &weeks-spec {preset: meridian, max_lag: 2}
                  draws: &weeks-draws
                    alpha_m: [[[0.277,0.0487], [0.276,0.00719], [0.279,0.0212], [0.289,0.0329], [0.275,0.0192], [0.297,0.00693], [0.269,0.005], [0.27,0.00157],
                      [0.293,0.0274], [0.288,0.0172], [0.271,0.0197], [0.264,0.0641], [0.268,0.00474], [0.261,0.0275], [0.279,0.000289], [0.282,0.0244],
                      [0.298,0.0198], [0.284,0.00482], [0.307,0.0209], [0.311,0.0345], [0.286,0.0394], [0.261,0.0156], [0.282,0.0019], [0.295,0.000389],
                      [0.275,0.0198], [0.257,0.0103], [0.284,0.0462], [0.27,0.0192], [0.272,0.00157], [0.273,0.0273], [0.265,0.0397], [0.27,0.0333],
                      [0.303,0.0322], [0.253,0.0032], [0.284,0.00227], [0.267,0.00773], [0.254,0.0174], [0.257,0.0168], [0.262,0.0319], [0.284,0.00344],
                      [0.298,0.00545], [0.285,0.0139], [0.301,0.0184], [0.306,0.00833], [0.238,0.0247], [0.286,0.00102], [0.258,0.0536], [0.3,0.000277],
                      [0.271,0.0371], [0.26,0.0137]], [[0.265,0.0463], [0.273,0.00979], [0.291,0.0211], [0.286,0.0139], [0.275,0.0127], [0.29,0.0514],
                      [0.266,0.00771], [0.269,0.0198], [0.263,0.0359], [0.27,0.0455], [0.274,0.0329], [0.276,0.0162], [0.247,0.0181], [0.253,0.0137],
                      [0.268,0.0125], [0.293,0.0122], [0.291,0.00776], [0.266,0.0441], [0.272,0.0223], [0.259,0.0147], [0.263,0.00995], [0.282,0.0413],
                      [0.269,0.0184], [0.275,0.00428], [0.261,0.0448], [0.299,0.000904], [0.274,0.0435], [0.262,0.0154], [0.307,0.00809], [0.229,0.0456],
                      [0.32,0.0123], [0.289,0.00387], [0.276,0.000995], [0.31,0.0149], [0.294,0.0219], [0.281,0.0309], [0.268,0.0185], [0.271,0.00248],
                      [0.27,0.0255], [0.242,0.0493], [0.265,0.00982], [0.257,0.0285], [0.298,0.00401], [0.272,0.0244], [0.273,0.011], [0.247,0.0151],
                      [0.281,0.0475], [0.255,0.00565], [0.246,0.0379], [0.284,0.00201]]]
                    ec_m: [[[1.19,1.87], [0.811,1.47], [1.15,1.98], [0.989,1.61], [0.798,1.67], [1.07,1.3], [0.745,1.62], [1.21,2.33], [0.791,2.37],
                      [1.62,1.67], [0.871,2.01], [0.754,1.31], [1.1,2.07], [0.937,2.17], [0.73,2.1], [1.05,1.77], [0.978,1.43], [0.665,1.98], [1.24,1.74],
                      [1.03,1.23], [1.02,2.01], [1.39,2.18], [0.842,1.77], [0.979,1.93], [0.937,2.36], [0.886,2.05], [0.957,1.81], [1.14,1.68], [0.917,2.04],
                      [0.843,1.8], [0.701,1.99], [0.916,1.42], [0.89,2.25], [0.923,2.27], [0.811,1.74], [0.943,2.08], [0.843,1.47], [0.949,1.7], [0.799,2.93],
                      [0.914,2.1], [0.905,2.0], [1.06,1.99], [0.858,1.51], [0.896,1.88], [0.785,1.76], [0.91,2.09], [1.08,1.95], [0.853,1.46], [0.983,1.68],
                      [0.853,2.26]], [[0.88,1.37], [0.957,1.71], [1.09,1.94], [0.954,1.69], [0.827,1.59], [0.953,1.78], [0.87,1.98], [0.863,1.62], [0.776,1.77],
                      [0.829,1.89], [0.823,2.17], [0.855,1.63], [1.04,1.81], [0.97,1.7], [1.16,2.25], [0.988,1.84], [0.886,2.08], [0.942,1.76], [0.86,2.11],
                      [0.9,1.93], [0.809,1.73], [0.741,2.48], [0.848,1.73], [0.624,1.68], [0.939,1.79], [0.614,1.81], [0.96,1.52], [1.01,1.78], [0.897,2.73],
                      [0.938,1.98], [1.08,1.71], [0.939,1.43], [0.917,2.08], [0.98,1.61], [0.977,1.51], [0.919,1.93], [0.723,2.08], [0.921,1.67], [0.818,1.46],
                      [0.877,1.84], [0.833,2.6], [1.11,1.47], [1.03,2.47], [0.959,2.34], [0.865,1.42], [0.849,2.35], [0.983,2.04], [0.917,1.53], [0.955,1.96],
                      [0.893,1.79]]]
                    knot_values: [[[-3.38], [-3.6], [-3.38], [-3.55], [-3.56], [-3.37], [-3.57], [-3.26], [-3.47], [-3.19], [-3.42], [-3.76], [-3.31], [-3.31],
                      [-3.44], [-3.52], [-3.6], [-3.75], [-3.41], [-3.71], [-3.41], [-3.08], [-3.49], [-3.33], [-3.39], [-3.43], [-3.5], [-3.39], [-3.41],
                      [-3.49], [-3.61], [-3.53], [-3.57], [-3.28], [-3.49], [-3.31], [-3.57], [-3.44], [-3.36], [-3.38], [-3.46], [-3.43], [-3.66], [-3.53],
                      [-3.44], [-3.5], [-3.35], [-3.54], [-3.5], [-3.35]], [[-3.63], [-3.41], [-3.32], [-3.41], [-3.6], [-3.55], [-3.32], [-3.64], [-3.54],
                      [-3.56], [-3.52], [-3.59], [-3.3], [-3.31], [-3.27], [-3.45], [-3.49], [-3.47], [-3.41], [-3.48], [-3.5], [-3.67], [-3.44], [-3.77],
                      [-3.51], [-3.79], [-3.51], [-3.34], [-3.41], [-3.28], [-3.44], [-3.43], [-3.35], [-3.51], [-3.59], [-3.52], [-3.59], [-3.51], [-3.56],
                      [-3.41], [-3.42], [-3.34], [-3.29], [-3.5], [-3.46], [-3.28], [-3.48], [-3.42], [-3.3], [-3.39]]]
                    roi_m: [[[1.98,1.56], [2.12,1.64], [1.98,1.55], [2.07,1.64], [2.16,1.57], [2.02,1.49], [2.15,1.59], [1.97,1.45], [2.18,1.45], [1.79,1.54],
                      [2.1,1.48], [2.04,1.88], [2.0,1.45], [1.93,1.5], [2.08,1.5], [2.1,1.58], [2.11,1.64], [2.39,1.56], [2.05,1.52], [2.15,1.74], [2.1,1.47],
                      [1.8,1.43], [2.11,1.55], [2.03,1.44], [2.06,1.46], [2.05,1.51], [2.1,1.57], [1.94,1.61], [2.15,1.41], [2.12,1.55], [2.22,1.54],
                      [2.09,1.63], [2.18,1.55], [2.0,1.4], [2.15,1.48], [2.03,1.44], [2.08,1.64], [2.03,1.56], [2.09,1.42], [2.05,1.44], [2.15,1.44],
                      [2.13,1.46], [2.17,1.64], [2.19,1.5], [2.05,1.57], [2.2,1.44], [1.96,1.55], [2.09,1.61], [2.11,1.55], [2.03,1.48]], [[2.03,1.76],
                      [1.97,1.58], [2.0,1.45], [2.07,1.49], [2.09,1.64], [2.12,1.58], [2.01,1.45], [2.21,1.59], [2.09,1.6], [2.08,1.65], [2.16,1.53],
                      [2.08,1.66], [1.9,1.54], [1.91,1.53], [1.96,1.44], [2.13,1.48], [2.18,1.48], [2.06,1.6], [2.07,1.48], [2.13,1.5], [2.08,1.57], [2.3,1.55],
                      [2.11,1.5], [2.27,1.67], [2.05,1.64], [2.41,1.54], [2.06,1.61], [1.94,1.54], [2.22,1.36], [1.91,1.56], [2.07,1.52], [2.01,1.56],
                      [2.02,1.48], [2.14,1.56], [2.11,1.63], [2.08,1.59], [2.28,1.5], [2.09,1.53], [2.1,1.64], [2.01,1.57], [2.1,1.46], [1.91,1.6], [2.06,1.38],
                      [2.09,1.54], [2.11,1.52], [2.02,1.41], [2.06,1.62], [2.03,1.56], [1.91,1.54], [2.1,1.48]]]
                    sigma: [[0.151, 0.112, 0.114, 0.121, 0.117, 0.115, 0.109, 0.122, 0.119, 0.126, 0.124, 0.131, 0.0988, 0.118, 0.127, 0.107, 0.125, 0.121,
                      0.124, 0.114, 0.134, 0.114, 0.115, 0.118, 0.112, 0.1, 0.116, 0.127, 0.102, 0.0975, 0.129, 0.11, 0.123, 0.123, 0.12, 0.111, 0.106, 0.135,
                      0.118, 0.0981, 0.16, 0.125, 0.131, 0.125, 0.106, 0.127, 0.121, 0.132, 0.126, 0.127], [0.127, 0.115, 0.13, 0.118, 0.145, 0.115, 0.1, 0.12,
                      0.108, 0.0999, 0.106, 0.125, 0.116, 0.12, 0.115, 0.117, 0.117, 0.116, 0.121, 0.12, 0.143, 0.133, 0.114, 0.132, 0.122, 0.112, 0.118, 0.126,
                      0.108, 0.108, 0.115, 0.115, 0.0984, 0.116, 0.142, 0.142, 0.0961, 0.13, 0.124, 0.12, 0.104, 0.0952, 0.121, 0.135, 0.105, 0.0973, 0.117,
                      0.128, 0.139, 0.105]]
                  selection: {start: "2025-02-01", end: "2025-02-28"}
                  versus: {start: "2025-01-01", end: "2025-01-31"}
                  margin: 0.6
                  output: {confidence_level: 0.8, contributions: period, log_density: true, draws: [beta_m]}
          multipart/form-data: {schema: {$ref: "#/components/schemas/ModelUpload"}}
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/validate:
    post:
      operationId: validateMixModel
      tags: [Mix model]
      summary: Test a model by fitting it again
      description: >-
        Refits a saved model about 14 times: on the data up to earlier dates, with a channel that never ran, under other
        priors and baselines, and on sales with known ROIs planted in them. Each channel's `evidence` is then graded again.
        A stream tells of the phase `refits`. A refit that the data do not allow is left out, with the warning `refit_skipped`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ValidateRequest"}
            examples:
              smallModel:
                summary: A small model of simulated weeks, with two forecasts of four weeks
                value:
                  saved_model: &later-model "UkVBQ0hNSVgBAAAAlwUAAAAAAABKAgAAAAAAACi1L/1glwQFEgACZ2giYGmbAISYQZTEWmRbTiKUJLMwPGAAuEtsAqOEIEpLEEQRAVERFUgelqS9iwXCklokl+RoKw55IBJJoG+jDHy+7WX6tHleDSiEHpLFwC4AVBkAWCA0IGAVhQAgOQQQhRgOR+/Gr3m7NFaeigQ6XBq3pwnP+KA3Xvi5Z4xHWkph05Ic7Wc8bOMWfEaEspRRtjB8xgLDgRgWt9i9Z0TAdZY2UrvGeEbFDbkxe9ub9D7jcTAc6Alu7VIFnwSGA125lWyras5rtc94QGcWZp4HeoJbz7PnFG7O0RcWM1X+oLOkTLP0Dzp8jl/zjAe62yVt47VQF7DbstZ93VxrjttZ8OvmVFLcdHlOec+ze45f86XsuZYWt47ekJMEW62ibFJOlj3j12JmLWaa49bntMJnRDh4XvHrZW6Xo7SgapPEUK5hok8EfdGVFJQ9FUcCHbZrjD/oahv4jIoIGfV0DTK+0UeHzTGE+xrGzzf66EnbBj6PcHD0Zdr+JNDh2taUUc94bhhH54bxRF/G/QcdNuYsp55fp21j39G3WejEDeMPurYmfwI+ICBCYrSjHjJzFRwwZiDI4UpYAHCAEwZ8JAOOi0LIgcMiGXX2QnE4gAQhGChz9fGJN6wcbOk/jPtZihNUGlFEvlVWFyzyEmvL5uMtBaZ2Q6QbboGmAZstgJiOAr34gKASjcL9uZK4SQfqgt4F3hJB3VHsYIlAayTdCU9Ts1ZrFEjBiKyn95FnWzOYqAR0FnkkkHdrsZCotAENdw8BBwAAAAAAAIoCAAAAAAAAKLUv/WABBgUUAJIyYxdwC4EBICv5MUMEQADvpYuLZFQ3RqKCCwB/GE45JGKxcVSKESHOyltEzRmnBL/KnysFSS12yxupxUpVVUstNkpBQosdfeWN0NGufIQWowmgg0+irIXG8EdFeVflJLPYt0ZmsaeyyyxmN2gu/hl/0JRq7AhNTcl4WGgE0UJj3EhmZhsjM5vNyIy1FMuMlYPkac84JM/wqxQjz7i85SnxD8UnKi85iKssksNURw5Xw3hYDsW34ndKWg7XsiSDij+sPIyMw/APg7+VNDKOv+AfWtoy+EX8D8YDyXWsSiK5MT6djZwof1w5lmvxxeCPlrPcMP6MUtAmarwSY8anJIy19FBUHon1+G05iZWgK2vEDsc/lD8fu9g4lAcSMYJfNSWRiCnfiG9T2oiosYiNP8S/y1kE/8ho9NQ4RuqOLz7OHPhGpViqnD+mLI3iHwS/rDyU8XslzRyotIWG4A/imygPVP6D31ESmeB8q9HmH863MY5lFkETQEDBgIIAwUIAAxoYAhhgkHAQwAACBAOGgHkoAMMBoeoQGMIYO84gAG5FMizbmt7yEQOhoOXDEJQHX+HYZlRm9rQXwkAyTfkG8QI1HHaTJwj2oVsv06/MnhzBAQvI3FPLQ8dbdx8xT6EqIuN2J9S1LeDhsTA+EEMiOnEa1dTHQMu/+JWhuLiw/7CsCvlrVAEpZw9jIUoE9A1oFZaKke0i8J4dgnviEyYVxppMXnltxkGiQpdJNAweAi0wtR2O6Ga0R4D41yjQ/LRb96b2DhdqB9uFzad4i64P/MYHx/YRNsZmkIvy3IUlcohQKDRTUjNdaDMD3TIMkkgnpB4r2ycXztmoHBLc1JcdGQootS/9YCA0tfQA7OQBwBqpUiY4BsBY/Bsd1dIGwLjlfGS7+AbAkBBjTqGrBsD8vPgITv0GwKgEjtB8kwbAZLeBVln9BsBYgeqd46QGwGx3UfxSnQbAHOse/dSMBsAMuSs/oLAGwMDJeKI08wbAbFLl2DiBB8AY/t7ZYtIGwNwuGZG2wQbArFypbBabBsCIkFlcs1wGwDgYuVN27AbAmK3N9pPrBsA898Crc1YGwGTx8pr3bAbAsLIvBLJxBsAo42cdtcwGwMxJRaC1bAbArBW0o+ORBsBMwc9r3NgGwBSNbuzCugbA7D3+E6aqBsA4Yhhuj7UGwNxfXjXr3AbAxCL9z5LKBsB0x67Vh5cGwFTjmKTX5wbALNh8qSsXB8BIFpGwWegGwNjkdf6hZgXA8OTUkD6vBsBgzr/BIEQGwEwuKPmrywbAxDF9ocSlBsDoSYbXJRQHwJD4ioLY9wbA8Br9VPq0BsBsalLXth0HwMSWmEKfGgbAoDYQwoeBBsA4j/ubhIoHwHQoM3ANDwbAfGPuL5plB8A4HLpUxHsIwDDb5HIgewbApGD1XC50B8CgCtdj4ckFwKhywRs0pwfA7PAeVI+KBsAUmq/oiSwHwHTEIOxW1gbAPBF2VQb1BcAs9XgikrUHwNi7hJONawbATCRllviKB8DgBpOJCfoGwAQ0JxUzBQbAiK5LOID9BsC8qAWsvvAFwKyzcIx1awfAiNpoH41DBsAceWfz8GsHwFBiM3nbuwXARPm6B1ivB8CsmnMgST8HwHycQ0MdHAfAaO4dUoEVBsDYT0p0EtkGwHS2uGCE+AbAXIvyENXWBsAI2mYC2UQGwAjs8IRU1wbAcFoaFP/rBcDsd7KQ6woHwADqsQYMeQbAEKXpaTjnBsAIgkQOmN8GwLRBhdfpdgfAxEs59wNmB8AMpqIxFHgGwERf4oRx+AfACIyyNWRdB8D4ybBTJ3gGwARcOKw3KwfAfGDfqFRNB8AE7Dp6wF0GwDjDT0tnjQbAfLror0Z/BsDM1hmrXN4GwFBnpB7aUwbAsO9iDalTB8AMONn/jkoGwCDqTznE/gbA4Gtb7bH7BsAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAINkYRcyi70/8VRkkNYRtz8L251zz567Pzds8RfSFLo/XEgq2yk2uT+WoBWtwD25P2Sywq7GSLk/q2BWYIhqvD965rz2Vh63Px4Cu2XFLLbM6m6h8hK9P8eSpG00srs/lfXcck8Vuj811XeFe7O9PzG7kQy46rU/pM53UvvHuT/DrMRTe+23PwWN68oNPLk/cwWN/ifutj9dJ6NNstSBvmMjoz29P+1IIJoqxbip3F6475e5P1d7Zg+aQrZoDmwA4qC7Pzo63g+vDbk/fuAms1/Fuz+/FK3Q3Mm3P+Y2qLUdmb0/dVJdWB1vuD97rdssEBTAP10VYrhFKLo/25etMgt0tT/4Rkt8BjS4P0kIOZIe+Lo/Do87hQ++t65v73qOL7s/oszFmzASuj94YQf8WTC4P9MnOCKRBLs/GYwaa5VOuj949rYuIdK3P32c66xj07w/Ir9je4nTtz/QtfHORGq4P5rT1K498LY/aEhixGTUuT/skezsEK65P0iMQ9uUlbk/e2N51Ah/tz/kaB1q+2a9P7dw9AbxH7c/IDwR8KcGvT+/B1Twtu28Pxb7FmUvDb4/auGsdTOhuz9iTMGSdNm4P96wJ6arAbY/vgxMlHYLuj8lGFnp2rG5P2spsSQKR7c/rN40R1yfuT8AT22mBYC4P7DEylK+hbs/R18FMADYvD+55XY3Ya25P/MV+RVCBrg/WTlHSJaVuj8G+8Ou42a5P3fdduCcjLo/Y+OBtmMxtj/5frO+JLy4PyafBaX6PLg/ceB6od7cuT8/p8ZcHZi2P3LvZzvhc7k/0U1j2vLvuT8VmEZaL2S5PxWYRlovZLk/OsEphqGYuj/egFUdbna7P+KZmcGhwLY/nakhaOokuT9mOPwcCa66P2SttcaE5rs/lewQEjF9tz8BtBI6g8C6PxFsa7sc+Lo/MjhOHbReuj98vGfbwgS6P+dxIOZKvLg/lhgz9dqfvD9Vc/1U1O62P1Vz/VTU7rY/BBQB5+mO0j8vZn7Q81ahP8qoc769O9M/YP9T5RI7iz+3PhMNWWbTP0ygVyQ1CWU/PhYhN6NX1D+PtDn2QVF0P9+4a9QkLNI/Q1549eSjnz+6IKoooljUP5VIg06ZBmY/gkhtPRB+0j96DsfMNmeLPy05KrHBf9I/ZQ31FeNSlD9JB7g3jurTP1LDHs3r4n0/6Nl4hI0A0z/yS6ckc92MP+jZeISNANM/8kunJHPdjD8qfScxod7TPx5l2XGTPXM/D/iV/eIB0z8MfqGHnD2lP0U65o4uZ9M/hQ0Cb64ijD/0pUwQAHrUP9h7EXBrDXE/r5asECVP0j881/MVs6mFP03CuFm1sdI/bXWvZyeBej+6V49ZdJ3TPw7n2b8hK3Q/tUCGorE70z/iC2HbMCl1P+6XfvK3bdM/Qr3Kz1qtcD9Vfb1JGXHTP57l3F/QJYs/VX29SRlx0z+e5dxf0CWLP69EsbxILdM/vEQiekeTdj/sVgi1UdbTP7Ut2FxqvY0/7FYItVHW0z+1Ldhcar2NP5qwDzg9htI/+polayoqhD9bfLx/kPzSP7A1QubzemE/W3y8f5D80j+wNULm83phP1t8vH+Q/NI/sDVC5vN6YT9SOb/263vTPzmyVY0ngYU/Nvey38he1D+yBEM/eQ5pPzLbBsWg0dI/nOLe8KCMjD+rxxmTCI/TP+jvLQmzHnQ//zO0DJTm0z9PJ13IGpB/P0EIm5PjVtM/Q9n8uNKknT8f90DgU/fRP1rvyj1525E/Ciq3qq9k0z9Y1vf2+A9iP95Wyx6w29I/4M1+MSUnbT/fmxqij0TSP7T7fD3OC54/KtomCTUd1D9zVumW5T42P3utQjSzw9I/tE7cVjhqmj97rUI0s8PSP7RO3FY4apo/QWkdKkAE0z+XtBp6UQmGP9ufQlOR4NM/+KyaF+YRjz9js7SUrAPTPzu6q99gED8/kY2HjGXl0z+DaIJmuN+QP0FjjEyKu9Q/Pg100xHdhz9cimiYStPRP7nhqtK+HGY/NMZVKlF51D9ElTSlkMaQP3umkOTlqdM/h4Xvqu7sYT+Y9a10xcPSP/TQ1cYVsHM/fjScIFfl0z/al6hLIDF3PwclsNtU79I/ynb3tKQ7gz8Y4f+uEnbTP5qz0U20q4I/vnJvMDG80j8+yRdLax2BP4owy/RbLdQ/lE+qevlFRz/Y/xiDEl/UP5X9zKuxEmQ/5KO498AM0j9I7WKaVqx+P2G+z3Y86tQ/lpesVxMPhj+0T9UkIRLTP1wfz1p/0mg/etHH3nJ51D81frYB0AdfP33OCno9u9I/il3ln0VDmD8XIhzeoj3SP6Twr0t2sn8/qoEMvZ/60z+aHQzuQjJTP61KUOvmPtM/f2JwviZ5kT/Eiufk22rUP+hkbrq/cVA/gSvbLejy0j+bv/kg+ihgP4/6gKG+ldM/5W0PWl79iT++MwFEUBjRPwNsrDXW12E/9/5he8nX1D9gJF5WjaqPP+TPblKiANU/UH+xoJXVjz/xk0XeAxTUP8r4lWOso4o/PpGIfFXT0j+oaR4+othzP4igE/lSPtQ/Bm3dRvQLfj9p7ClOvPTRP5cFe9mhyYE/Y7okxIje0j92DpGMJ5puP9eXuLNq3tI/2Da9SJJVhT90U0RZ3zXUP5AQpzVwcGw/cJuq/a8b0z+BrX21P4yXP2WqJbzmNtM/HmP65tV/bD/o+E2a7cXTP2e8EODWxYc/pByTsmOn0j+0z8zIq9ieP2P6xc694dI/Va52fn+fND84VTM/YAbUPzBPdrFpWnE/OFUzP2AG1D8wT3axaVpxPyfcu0CZT9Q/ICw+cfdrgT9sOnvO8QfUP13p0ueDQFA/6qz4qmaY0z/5550YDoI+Pw3j5JBeXtI/PeVjhKqynT/S839gQDrUP0UpYqw11EE/d1qOgKe00z+6gi7EZh9zPzomhjM+LdQ/lVp+IyOJPz9p9+5x7XvTP6LW+mVEAJg/RC/692Dp0j82VxpFAX6GP8t91GzRoNM/rB7NHpyUgz8dHq5f9eDSPwTjyvEzc2Y/qf6HOV7V0z8HcHfg0PyRPxZNTQQCq9I/wp9vLKvhZz9xDU/sCvHTP6EjoFUubIg/cQ1P7Arx0z+hI6BVLmyIP1CO7wp/IPI/CkxxdkgJAkCFAsb5XDjwP2uMYDID1P8/Vvz8s07W8D92b9e7kn8AQBd0uimB8PQ/qCIZJPjOAUA5xW3qsV/uP1kxf3ELof4/UZJoQD9L8j8ys+FjbZkCQK3tplE6x+s/caeAo3mz+T8DwlrRNnntP9cgNi91/ANACiyw4puI7z8kjrCkU5MDQAu7S5m90e0/ygRCm01mAUALu0uZvdHtP8oEQptNZgFAOZQ1l/eG8j91Fp/zCi//P0Mc8M7LsO0/t0jK2pC/A0A1dBuoY+zyPxNQdWUVOP4/BEBeS/2W8D9pL3zAe1QBQAEr8CLWEPE/Gkk4ISSw/z+pIUOaJY7xP1NfTZ39hwJAihvVIq2l7j8yFVaa4cICQGl/yffZNvI/fbUXRSc++z/BshJ9mn7tP9iU54URVQRAAVajA77U7z88439uXjICQAFWowO+1O8/PON/bl4yAkC9VvSPTS7xP7TdU6V/Qfs/41WBXk5g8D/mmopbnE4AQONVgV5OYPA/5pqKW5xOAECAOYrJqfDwPwv7fmrPYQBAqeud6/XF8D9S6vGGgM38P6nrnev1xfA/UurxhoDN/D+p653r9cXwP1Lq8YaAzfw/B3Jo0WRZ8D/J2pEgqIICQPJM/23z8/Q/Xz4IsCJM/D89ZdOUDUbwP0cmY7xZCwBAlZhWvlFy8D+UvLYWRmr/P7b8WPSQEPI/hfIUN563+z/qG92vaMnwPxzDFDnkCwFAcNaPLVSL9D/vBji/l5oDQBYYNc6sxu4/b0exaq8hB0DI2cSiCibyP9pl5RiSiwFAIwwZ8+L96z+fym8E3XACQL34mJM5xPM/qNxtO0XEAEAA5fgsV9LrP37c9RWsIABAAOX4LFfS6z9+3PUVrCAAQOyJ2+842vM/q2VY5BXK/j+tfLp88tT1P3/GPI+Qzfw/q34sX+Af6j/W/nOYMB8HQPQ2Xy+kEe0/Xu939T/WAkAoKkGSyjrxP7oGiEZ0nfs/A5OguBIT7z+ltMiB/TIDQOrtc0NjQvE/AtmLdntCAEDnFL4P0TTwP1xJlJ7r7PU/YcriEKUt8T9S5OIiPc0CQN1zZBg/1O4/79myS/Ee/D9UOCYMupLxP7OM813tmANAOSXSB0D67T++4Y0o7UH8P+HyyTid8us/KmFjFmUAAUD2gLd35gnvP5gVpUpJDQRAANkPM/bq8j8Qi8l2USkDQNXSjSTM1PA/3L/cQdlPAUAu8Xpgp8DvPyD7yDBKr/4/qZoDff4u7T9rblaIyLUEQDxC5v5kxe8/sfrSy41w/j/x/l8WyhDuPwrbgjQTEAFAxI5MmDoH7T+IR6LaWMUEQEUDsiPy/vE/gz9NBCcIAEB06NOVcS3wP23p6BH+pAVAvf5xadLO8T9dtrpVi+D4PwZ7jpzXCvI/4uq+f6d+AUBSz0he7APuP+ss3AGw2/s/o9gqUL2K8D9I+qMkNdsEQFoPt4MPivA/R9Ko5Erv+T/mFUPZCH3yP7ehJbYdpPo/UEkArtuX8z8MNHDIdMb+P3VXlxxBNfE/n0N8Nx1PA0AiA+S0/tLwP5L3g2zvZv4/Aln872fP8D+Wy59dhd4BQPsW/K2CVO8/NVtyLkZd/z8SB+rXaWjxP/eazpd1jAJAcQTnpPDC7z/qr6HATeYBQFsMrVxng/I/xriwh4+RBEAKRzHNTHPtP+JyhGM6Nv4/zh8hMThW8j9gTpvSL6cBQMeZb5+TPPE/VIw7vYSy/z/EaZ92rrPxP9lBNkWpdABAbKjHzTaa8D93N5HAce77P2yox802mvA/dzeRwHHu+z+xIBTx+cPwP0HJMBZ/JANAOzCgDSZK7T/u+pOfia38P40doTLpUO8/irVaNa18/D9xd7jKojrxPze34T040AFAg3R+QmU58D8cBaGOb6T+P+lra/1G4O4/k5s5GcRZ/D8MZ77kZEzyP2fKUW6MjQBAyhNU+Bjm8D9VtxoTepwEQAkQ7o8IFvE/SjhjCLeAAUBmvO0PxATyP3nycPkybgFAQ1BLelp87D8cNy9K56P+P6PK+lUEafM/upXkoxEIAkCrLldDBkXuP6EN5ZuA4P4/FeWvi2Hg8D/MQW1I7uX/PxXlr4th4PA/zEFtSO7l/z8AAAAAAADwkEDrfVgYAEBW0CxuPyn0P+02f8ZhbQBAUXXJF9Qe9T+cMq1rbXsAQFrlfIa8gvU/JMams6o/AEBG0SMbIcP0P32S07h2jgBAZzeS02Ge9T86dIIEDTgAQEw8su74IfU/xSok97KWAEAqNGSfSzv1P60ScoKc5wBA7CKSK9Qt9D9zoftjH6oAQIs1LYbhVPQ/Z1+TlShsAEAtfm1wYLT0P2dfk5UobABALX5tcGC09D/Iz0MaV4sAQBhfOLEOrvU/VVLkB0uBAEAGmYC/y//1P+FG1q3HHABA4GKQOwKw9T+V/PrAPNYAQMZjByaj//Q/FqWc4v8HAEA48d2CZFL1P7xBKMEjOQBAfdSefe2T9D98300WT+oAQLnK1awLivQ/eJcGCwbG/z+wFYVJg5b2P8Er24s28gBAOMecsE4+8z8/N3YXxGwAQFu7rVnUh/Q/Pzd2F8RsAEBbu61Z1If0P6lmnnDFawBA5wHlSCCh9T84mU4XlH8AQEoBFeZ6YPQ/OJlOF5R/AEBKARXmemD0P1PW1n/SZABAHrQRkpo59T/ybB4OjjIAQJ4PuVTToN2TqOpNxABARympQSrX9D85QJWW2vz/P3aOaQ8ODfY/f6DWNR2cAEBn41ouY6T0Py9SV6eMWwBA930kemIO9j+pz8e0Ur0AQA/EmdA9D/U/zD+xtHyYAEBTPHnyZkb1P3CTDqLhOf4/MqxF1Elq9D9GiEm7Cp0AQDR9YPQWtvQ/Y0ZPKuwqAEApT4loDEz0PwNyUzb0wQBAoirX5W+I9D8LORI2XBQAQGHOWBaTivU/PKWnTubUAEAUdbHqVdf0HnQbmAUPAEDEiNOxi831P0+YaAEcXv8/YJ/W+W8w9z+t+SKlMOgAQAAeegrfG/M/b5kT5qrRAEDBc0ExnsTzPyAAf3IcuQBAHghCYDBb9j8VDDEGFkgAQKvoXMx99PM/syjC++ymAECmSnyKZcr1P9rThjQz5QBAUo8FJtXz9z/VKgZJ80EAQM1HqILevPQ/GwItPTjqAEDb391n9d31Py8R75LCKABACvqa9wN08z98lkiWsOYAQOBI6w0JUfY/r1Hx0946AEDK+hgB8db0PzcEwRVC+gBAWnd8MUgO9T/p/vDXCZ0AQFmzczmcxvQ/3SvF8NrN/z8exokGKVT0P2bzKzm3SQFAEg5Vpqb29T9Wm9r2ZPkAQBjxIdtQTfM/qYxpMCkwAUBgtmDBC0z1P+ll+TRO3wBAeOtgOYLZ9D936084LXMAQDYrob9dxPM/jk5QoPOJAEA9zLYPV8n1P8D+0hunggBAHDn99W1Z8z8aBAQ0PI8AQJ9KhtJQX/Y/Yi8+062q/z9XUxR5avT0P5f3QanhCAFAnamiWjme9T/9GpNeUa7/P/QAj7uN+fM/M7VJ0krbAEAu2/GTvlH2P9m07rBHewBAFDhf2Nfi9T+R7z4rxEUAQJSjMwNVK/Y/xDJ8Mq1NAEBPkZ6aCvPzP9YlhLgEbQBA9Yd0Hmwp9T/3v5yCMWAAQEe5pZfGc/U/tXima5WsAEABWK+FKJ70P5DHXbs3LwBAw00w636j9D8lT9n7k9cAQMAT3GmfufQ/hP/QLcvn/z/fqTPU32/0P3GzAdAlDAFAMXUYr2zV9D+RYvn5mh4AQOqngUqt3fQ/F0E3+s9sAECq2dKyaP71P2L56Fp78v8/jJ+g1eTk9T+dAeZ6zYUAQC1Bq69nFPYqbn7QPdYAQOHAdA2fjPM/5FnIxQEZAUDbssDhbk72Pylbl+iQxwBAM6rU6jDV9T878yDaeOX/Pwws3jD/SvU/q/SQhm7yAEDVQrk3qDb1P3zHzW0Y2wBA26iNM0Vk9T8kNYI+DREAQCEs9gM06fQ/fzw8eSx0AECKw7zwZG70P9xA+mYfUQBAfBL0t4+r9D8sPkVntRgAQPaG7NpYmfU/5pD+8CFGAECI0BHO8Ib0P1E4BPIEmgBAVcRiUXWX9T+FDp0hOxIAQEiNCdvl2vQ/AmVYnUW0AEC80wjoNVb1UdTSBxbXE0DF5UwXLgEQQFbiyKwF+BJAMsjIRUz3DkCX+OyNBG4TQAuZ+NM0KhBA1VXVArHAFUA5+k3Y4GYQQPL9i86nfBJAGI9cPcPaDkB9+Hok3gMUQHtbXWxwMRFAwziv6S2kEUCLfqbLp0ILQNS+vVKtjRJAZ+gvLOE0EUCIvwvie+gSQCbwv9HqHRFADMa4hP4cEkC4iUPzOBYQQGWmg5CXFED32FMJ4WgPQH8Mg/NUKRJA9fA32+KOEkCxvW+1WlQUQGMSvQS0wg5AZp9G7GmhE0A5BwgLGUsQQCfLKzrhGBNA/9WUBzMvD0BF7bcTZp8TQOnEdEQysRBAIX6DujvoEkA77vTMuc0QQIFMqT4dmxNALVMP66UTDkCZTCViLI8SQHrovcznohBAq+v60pLBEkALD4Y80m+3h1kH4pcTQET5sWGuzgxAaXkkb/IfE0Dd1IDfZlgODfqbUKJvE0DxQf4T+7gPQNBA56WjEhNA6IOomgXRDdkBkJFZbxNASR1gXDviEEDAYviRNGsVQOnMZmtLEA5Awv+YKlM8E0DQ4h5y5GsOQCXOg15JBRNAGwBkAngNEEBdFSagvIYUQLBNfaUhVAxAPtczBH+IE0B67kD93UYQQCNixWzdGhRAoWh4w9kuEUAeMaWkkJ8SQOZkUulNnRNAx2DF/7ztE0CnlzUFRcIPQOQFQxiT5xFA2S5SGMmNEECk4GSSpMoUQBvi6fwwXRBAVULV4ZDmEUAEIxXz7sQOiVPU8PfeFEBi+a5jXU4PQOO5Od+ykRVAAty6spHoD0Bp66SXqmMRQIRj7qxUGBJAVb+EBwVBEkBbvQeqejEQQKY4tAaN6RNAkR8L6Mr8DUBJXlJPJW0SQKGFvDCQlhBAhWW5KPLbE0DqcOm60zAQQF6KwF6RehNA6r1s/7YYDEBWPobXt2oTQIRtB3C1/RBAarUXi3H0EkB7KNdPvq8NQDZkyXOAixNA24+qm7piEEAg0oPwDqwSQAd5vAVHXw5A3+WawapNEUDZKz9KxeoPQGCSIDY4FRNA6ITCdW8JEkB8OCFdZ+kUQCI+hp1xPxFAaBpMNcHOEkCPvoJx8IIPQO2S7s/MpBNADNEakul3D0AG7AyacoASQDRDQ99k5xBADxhW256OE0Benk7TnWUOQKy+qorTtBJAULjwOLHxD0C7fqc/kesRQMcy/4wuVhFAJ2T7lTk7FECx39q3/BIQQE5ZpC87CRNABTKPOuJyEUB8YNN/zxwUQCENnthuOgxAC+7dwgZyE0BCWmfDvl0QQN7dwo6V0xJAZfPuM0EmDUBxpuhs6pkSQLCAUAS0lBFAbDmH11OaE0Cg4Bxbvc0MQJ4UCVDMbxRAm/d1sY+0DEDguyvKZO4UQKHLHlca0A9Aq68ZPuR8E0BaR0HTvqQQQPx+RO65UBNAF16aPikoDkBpdE9V6FsTQAPuU5Mq+hBAWbfS9evmEkAEW1bFQ/wNQM6kOoLleBNAmYJaa2O+EEB3gKN2IywTQAuI4yh7bhBAyH9RavLhE0BT9usXQMURQGURY9lsqhJAK7feWYCWDUDQ/eyNMvITQPnBKQurXxBAWJnfZBmpE0DRaXO4cgsQQKQ4vuWdZxNAPllSLTVuEEAJn3yIEksTQK8bI3Bl2w2iO1Bgk8ETQB8SuzLQNBBAaB/gOzCgEkDyys3neKwOQAvXWYgi+xJAaDPfOpzmDUA4Bh7VVxkTQJ2qhTndxRBAkki4SgGGE0D+PfAGRWkOQDVNJbrh6RJAOCm1ixQxDUD+uDNebdYTQMOmw2xKgQ9A1HZJDchuE0C6y9KIS8oRQNMKO8GiaxNA6Q73ji0hEEAUGOUzlLgTQAX10/q1zxBAo2dqgP+EEUDjLLeEq2oNQIK0qBD6PhVA5l/DfeorEUBEpiDSE+MRQJrhCmFNCA5Apu0MeA2xE0BDbiDRUlUPFQA9DhL+4BRUwE6q1Ap8wSx9AnP6gRkNxjyYswd46ANm9AUz+gnM6Qdm1HWmM13ZRvDVB7QIzBro6qzseFaKU+fArmYaem2qaQ=="
                  validation: {origins: 2, horizon: 4}
          multipart/form-data: {schema: {$ref: "#/components/schemas/SavedModelUpload"}}
      responses:
        "200":
          description: What the refits showed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Validation"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/compare:
    post:
      operationId: compareMixModels
      tags: [Mix model]
      summary: Say what changed since the last model
      description: >-
        Sets two saved models side by side: each channel's ROI and whether it moved by more than the uncertainty, how
        well the earlier model foresaw the new periods, and what differs in the data and the spec.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MixCompareRequest"}
            examples:
              eightWeeksLater:
                summary: Two small models, the later with eight more weeks
                value:
                  before: "UkVBQ0hNSVgBAAAAlwUAAAAAAABKAgAAAAAAACi1L/1glwQFEgACZ2ghYGmbAACdQZTEWmRbTiKUJLMwPGAAuEtsAqOUUKcWBAGLMRETSSJM0l6FImFJbZJMerQTSB6HTBDo62gDn297mT51nj8oAcjAQKIGCgAECpLlQIAQBBwIgC4Au6yyiwE5ejd+zlum8fJMINAh07g9TXjGBnpjhp97xnikpRQ2MenRfkZkHbfgMx6WpY0yhuEzFhiOxMC4xe494wHus5SR2rXFMypuyI3Z216l9xkPxHCgJ7i1SxV8EhgOdOWWsq2qPa/VPiOC3jDcPA/0BLeeZ88t3J6jLyxmuryBzpI2ztI30OFz/JxnPNDdMmkbr4WqgN2Wte7r5lpz3I+CXzenkuKmzHPLe57dc/ycL2XPtcS4dfSGrCTYapdlk7Ky7Bm/FjdrcdMct76nFT4jwsHzil8vc8scpQVVq6SFcg0VfSbojK6koOyZOBDosF1bvIGu1oHPmIiwUU/XIOMZfXTYHEO4z2H8PKOPrrR14PMIB0dfpu0NBDpc25o26hnPzuLo7Cye6Mu430CHjT3Lqef3acvYd/R1Fjqxs3gDXVuVNwI+ICBCYrSjHjJzFRwwZiDI4UpYAHCAEwZ8JAOOi0LIgcMiGXX2QnE4gAQhGChz9fGJN6wcbOk/jPtZihNUGlFEvlVWFyzyEmvL5uMtBaZ2Q6QbboGmAZstgJiOAr34gKASjcL9uZK4SQfqgt4F3hJB3VHsYIlAayTdCU9Ts1ZrFEjBiKyn95FnWzOYqAR0FnkkkHdrsZCotAENdw8yBgAAAAAAAEcCAAAAAAAAKLUv/WAyBe0RALJtWheAixAAIAVJkIhhYPNT6j4lH0L+GguNCQAvxko3aOgpQpOOcIisSDeHnqIJoGVPoxMPFe5LR0eI6KbhU1/B4VNPXR8+VaQQF3tS+0IstVYOUbBUOzzEQfQQaxcNyatwyKvIIavdeMjqCs1sSY00k3vRDc4sd+SZpf1B7Im6xRzGohM0B4pyDkSU2uE5iH2JfdnRcyDtSlNI7Et1B045cH8o+6sjTiH7x/7Qrp6yF7T/UDvQkLJERzSEtSdSHDK6L6QrD6nYj7Iv7fiQUnuWbtA1WiNisGqzNGri6UFQR2iqZN9205QYRDrBqQPZH7rnZH2qHLoDzeDYC8GOaAa7L9oXu+IMUZ5x7Ul7csdn7AnVimZrhSMI2Y/JyMO+qBuP6N4XdqUi9oexF9UdRO1LOiIP1NVDZewL7Wt0B+r+sm/piGrsfbVW/Ln3xVp5+AyaAAIKBhQECBYCFtDAELAAg4SDgAUQIBgwBARoKOBCCoTMAxAYo5g6bkEA8Qg5OCzFEy32oV0vs59Ng9zgwBKk9tTp0NF2uY+I71AVzGpLE8q0JOCdU7CeiyGBTlSNampgeMtv/8pQXBzsP45VQX2NOiBF2MNYCCXCfwOzlKVCdCwLvIfDgwvxiSU/xkJMnrdW4SCzzlXyCIMHoBtwbUfjuRnVECD/6QSaP2/jj2wpuGM72IpsfsVbuD72P0Y59jlsjc0gH6VzF5zIKUJdaKSErWQhzRi6ZRCSyE6yXFfGTFw856k8E1zxZeOCAii1L/1gIDS9/wCc/QEYaRPEudgFwJS7zQNAPQbAvEYJmdmpBcC47VBn8iEHwDxesda0ZgbAHNTDjY5GBcCsEQotGWUFwGwus/aL7QXA0FsEg3DcBcDYIaLfWO4FwByBuVqk6QXAWETerWOqBcDcixnEX4wFwBA56dAthAXAHPnaZGZrBsC0ovK/IicGwGgZSFtL9gXAQM9/o9GpBcAsl9xYeP8FwASJS1h/9AXAJOn+Zy9xBcDMnipjQqsFwKjidV3sZQbAUOVrZZsfBsBEdp+merQFwNgmgs5o6gXA2LJbHvWRBsBsoOa1kaUFwOwNu0/blQbAjI+PQt2RBcAsalARIPAFwLQDntSvxAbAkIGjvk2WBcA8DLoBcpYFwGigPPqGPAbAvORHHFs6BsBMPj5tATgGwPi1JNx3vgXACE+wF98bBsCcoIbXqDkGwAiPnKMmhgXAhK53+qUfBsDIFPxN8AYGwFDAokzFIAbADMmD/3KDBcAcXawFdIkFwPjNqDTf5AXArLvYRz3RBcAw0LahikMGwFD3junLcwXAxMR89qw6BsCwBYd17FsFwGhEzOAMcwbAnEYsje3jBcCoDi/knSMGwJyh33MRBwbArAx+EWAeBsCkj2wERpYGwNBvVRo4WgXATKOzF+CbBsDc12mojnIFwKBybHjjlgXAONHXCQxOBcDYMun103wGwDxefm6nPQbAvFfTTFtnBcAUcF8zk7UGwBB5Ys0edgXABILrZfgkBsC0YlkPfnAFwKAlQwdAEwXAvLuasX6MBsDoXJMOHz4GwOD3+Mk/xgXAeHQlAViOBcBkDSwwbHMFwJSwMlenAQfA8EkkDMCrBcDA69qs6PsFwNSncLMWCQbAVPcKZSsEBsDge/GXi34GwKxVcI6yTgXA3KNUdZV4BsD0/cDTWd8EwNz+hUFcdAXAmPUNji3BBcBo/xhkuKsGwBRg4EmXaAbACPR/WqqDBcAoFy/DJxQGwOjfNLtKRQbAxARZEC0kBsAY7H4lhV0HwIiRABTqSgbAKCcjw+evBMCIAFHz5EEHwDjqXmKSiQbAOF+Y7S4NBsBEVaYkvf4GwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADx7lU+eMtj/nQ1MQttq5P6JVdxu78LY/hy9TTxBguj96Z6Xvfzq4P/b66tNqKbw/dXj9OUoVuj/xTri7zN+8Pw3hrhXP1Lk/A3kvhUxMtz9dNi1tNJ64P0Mhr8NTW7o/9TYxOX3nuj/15s0XFTK6P+JcLhjY5bc/V/TlDwa5uD/SZr2Y81a4P9JmvZjzVrg/3Mj7MlxCuT/QCq0lfly5PwubPTUK5LY/EaqVEPUeuz8ZW+5Flje2PyKK/9ac5Ls/sePpEKwhvT9MHj748tS8PzRpDSqc4bs/a8zp+Iugtj8dMLAN/Ai8Pziey4OX6rY/TonEciTstD8hRcVgIoq7P/3h/1PEPLY//eH/U8Q8tj+1DcK/8/e3P7UNwr/z97c/tQ3Cv/P3tz8zDz0f9N+1P3CjO9R5WL8/lgaV0YZJuD+QWqrXIQa6P2Jrvhsib7g/EVblKnVWuD+Wg7jT9Fy5P5fDOLkYhbY/l8M4uRiFtj9VDfE9MZ+6P2Y8VcdmYbk/DecE3xzCtz+vKsM3VpS8P47ppPURvrk/Lkxbftcqtj9/eIbKDJy9P8kaB3z7yrc/AxdvSAGcuT+ae0vxP+e6P66mkQIYYbc/6ch8E6gNuj9YEBs0avS2P8DDCxwXBbo/SUgdl+QWuz9qgyONrWK6P5GLZ63Avrs/VzRnFMoAuD9XNGcUygC4P9Rx/5JGUbs/KigsR4y7uD8PgeABjkW5P78XWWlXlLg/yyux1CtGuz8THqnDoRe6P7f6DHPzgbc/0PgjBtGduj8qCz9fEfu2PyoLP18R+7Y/Kgs/XxH7tj9TKYZH8ai+P0tQuNL637g/XHBgZHQFtz8mf1ph7C61P1mgx2Z9uLk/m/pNc6Xttj9kmoS9LqO7P4nu448gx7c/uGsGsFefuD+uoSPGVFy7P7yVphtga7g/Y1iSu38guj+I3Ew3oCC8P7yfnA3dqLc/0ql7NNvptz9nw8F4Uyq4P5bR2yQaSLg/WMwjI2KyvD+EPmRAl/S5Pz+Khc3C37Q/vFw3bIvOuj8q6ouecLu4P0J4n671MLk/eBgLPK3Suj8SVtfWdBDUP5ijh02RYH0/0GF6/oAc0z+xBQ8OPe1uP0HWdL+XlNQ/u9qMD24skj9hZdd9+17TP9jDAS0ffuo+mwVHANk60z97cDiQYQP+Pg6RLLx4YNQ/LeZcZvJimT8UYfo+ywfUP+RGtwaZGI0/obQfiWiP0z/QdHSuUZZ5P0+lVldvltI/ZMRfsoAcEj9FO4HJrMDUP69pE0UdaDQ/XnTuTPmJ0T8rsotYolOcP6jJXF+modM/THCMmmjpZD9P2wrGT9LTP5z3edv633Y/FxeSySC41T9Av9/9F8iAP0h1xMyDFNI/T+Wfp4SagD9CGLfmUSnUP9SHduYKToM/OTIU422T0z9MlSSUq4Z4PzkyFONtk9M/TJUklKuGeD+T3skaDs3TP8ivkrpXGns/0bHNffuY0z9Y+JH8SleNP5cHJlhVbtM/8gY3O0kogz85jYgqJV7UPwIH/AG8p4Q/alJXDSFi0z9esxWsxO5FP7UaspDBhNQ/XLFXaUDhgT827fhTG9TSPxTkfa7QRpk/8lIEEyaD0z/A1WT/C1ubP0hgnH2XRtM/c/LYfjgIgz+uEOCMmhTUPwBZJfn9MoA/C7+kGDVY0z+I/Y9MjwB9PyLmdP3NGdQ/loFNTuF3hD/RZd3YAg/TP/GYZaOxypA/XuVUeEhq0z84GmCcrsyVP4hiGWmWrNQ/MF4c//qudD+IYhlplqzUPzBeHP/6rnQ/T7igVT/z0j8M8zy+Hs2EP0+4oFU/89I/DPM8vh7NhD9PuKBVP/PSPwzzPL4ezYQ/67E7SgwI1T9MDqJ7q51VP010WCiwidI/riaylx3YiD+/Sy/jOE7VP1SbWOafP3Y/jnS+ZQod0j8erOII+7mAP9QWApqyeNQ/ntMMjq5AWj/6wiqtjhjTP0SrYowH5JY/u+1aMGjg0z8qZ+qBozSIP7DXA7pnpdI/ikoFFCZNfj+w1wO6Z6XSP4pKBRQmTX4/xZZU8d+V0z8lAPUYToSCPwDsWVZtStI/Y2C3LLx9az8r4JW8YU/VPwrLHxjSLpI/Y5eje0230j/jOjp1ZrVUPy7CrCNItdM/TzxdHb93lT+ZWOlrm9/TPwZKxKHFUzw/IxXbBCg00z8oH9bttzKbP8bMQd28LtM/f1r6tZyFVD9qmEX7iUvTP0jlK6LVTpA/Ii4TeOGe1D9WiCFYblZoP16eD85W59I/9qvR8HRclz+1IQS1vBjUP9vP1+RGLpU/Lbs6ipZK0z8cH+8iOOxXP4Rvg/nBydM/dIIy+WjWlT9C29gJsofTPxCQkwQJSYE/H0TvtZHA0z9WJBopuiqZPxzozPAqb9M/dkyTs+uAcD8OW4Lu4RLUP7iWPdae3Yc/DluC7uES1D+4lj3Wnt2HP8+FjZJjLdM/8RoSZCw0gz+3c2CCcnHUP3wu85cRKQE/6cNUlGb70j/V1btBVOqQPw5cPPCg+NU/XpeRJBHwUz/TkYAdjkHVP0dBTqwVXZE/VVAwzPem1D++d6yNJDvLPqOyjs2IQtM/NyH7sIfaYT9GXWdAKyTUP/x3P+h7MI0/M2zOtrA+0z8jPTkvOBlmPzNszrawPtM/Iz05LzgZZj8zbM62sD7TPyM9OS84GWY/xId7imds0j8IWc6XlTGSP9GugXM1UtQ/17k5V0OPYz+z4gCB3tjTPwnF7ZPt/Eo/1/e/eyGQ1D/XSj8z5kt3Pw1UCCZ2g9U/IgGSTlvLjj8miSD+vq/TP5ojKj1NenQ/6Oz5D7vX0z/iWjhcAoWJP2vWIk4pMNM/yUn6xFoadj+PvU910dzTPyAJQXOgRoE/KeMItDSA0z+bPhhN6ZZvPyou/xEDSNM/Jx0eXluhcj98NMwjihXUP16Z/bMHhWs/xqsLC/Ge0z9u4Mpto4iAP3vE7CcIV9Q/4HL1r9KOfD/xaB/CQkfTP6rtJSu7Qn4/QirE/ldL0j9ancDrkpePP3ZQ1T7TAdQ/zC25Oaghgj80sD99OO7UP4hfiYbC1oc/jxow+sPv0j+yhVIgYaB5P9pOFaC0LNM/8LS7MSkpbz+R95CYt2HUP7LPBfDQUo0/6YN01zS10j+XZQr8ZH95PzieizWpKNU/AAmWpTqvgz9fBR+PlobUP+oZOlq0w1E/Wvbb/fta9D9ceHh6vkoBQHVGTKbPOu4/t/btEtVt/D/S247/ZuDyP78gyRr5TwJAy2lgKtjJ7D9kEQLZrMr4P15SLI9WZuw/mIR9pMBIAUCADeD0Iwb1P7ozHLO0QgBAvoGGAkDT8T90x43ilI4FQHgTXXCWg/I/itoQpbwFAkAIF3n2kEvuPzFu9TtPcgJA0InToHH88T8gX+J5NPkAQIwqorBUXPA/2tOrz5+GAEB+BsbR7wvxP5CIjj4s0Pk//feOckEd9D+w0mBKjGQGQK1ogeQEVfU/tPrIbHT1AEDYAP5SJtvrP19EHpgGCABA6Wxya9Cn8z8XSb5uOzv+P9LRKVTGa+0/RWtlC2JKAkDS0SlUxmvtP0VrZQtiSgJAnp2+Cc2U8z/EPkP8y/f9P+ooPQO0De4/0s6WeHWEAkBUDLM26xDyP04tHFkDYgdAhXH4DNcw8D+83VxuQ9MCQCyIjDdr+vA/CxGniPp/+T/YbItOSdbxP9LCwswFtf8/2yqVOArN8z8jDuPRLDz9P3xJxuODYfA/WuVnInK2AkC28wUrDyTvP3NrdhnlhfY/h2S2RkI98j8+d8yFxs4FQNR+PYxbP+8/riGXJlj+9j9azQTiObDwP7X9tvH1awNAOuClgHE38D8vjzx/XXgDQIS5OWLVg/E//OMVnK0I+z94C2L92fbxP7S4rzlreQBAeAti/dn28T+0uK85a3kAQGSJrfiKJ+8/zw3v5dnU+z9kia34iifvP88N7+XZ1Ps/ZImt+Ion7z/PDe/l2dT7P38g53hYEvM/1gRO7Baf/z8rS8H85eLsP8ikC+2KewJATYxMG5Yr8j80m1PYVZr5P+8yY4Fx3fA/7Tlo58Q5BkA1sQ5HBYXyP1IM7aa42f8/ytZJRa5/7z8xUTDsNFsAQI46s0iQYe4/wh8KDSQrBUCivnQyH5jxP7tvoMmxMgBAor50Mh+Y8T+7b6DJsTIAQA3JYLBy1O4/D4g2rRn9BEDgUdNd24nwPxnJGU2JOf0/2qQS27FY8j8N6RHoWxwBQFubstLgXe8/rvLzuoPWAEBa+PFnOLnxP6U0jjPez/0/t2tm+6Go7j9slflLuHsFQPUA8DvP8vI/h8k3krHn9j+e1dKjbTrsP3FrVbsqNgFAmx7+Xajk6z+DFX09sZcDQDatpYbmg/c/F/A1PaWi+z/4NZnHTWnwPwBTrrmS4P8/7TqQFzFp8D9oCZqvl733P99n/5C8SPE/ZnQ/LkLeBkDtU+WlI4ryP9Pt0LSo0Ps/58d7FqUN8T8c7fdYxCMDQMIf1XFQO/A/umXXx7mS+z9gkQ8ANnjxP50usdk6WQRA4M+LPXyY8D/QR/yTxVv7P+DPiz18mPA/0Ef8k8Vb+z9wCxTopqjwPx3qmezUVgVAR6SuLw/C8D8otrWPeKf7P25m8FzBqPE/R3SURCvMAkCpyaJB8ZTwP0gjm3M3RAFAOzz6J7S/8z+Q8wqSPQkFQJE7a7mu2PM/XSxIKcIrB0AOSFV54ZbyP2BuJ1jr+/c/vtEgq0Fp8D8Cx/ZMLaoAQEszKLMgPPE/tOO+yJexAEBLMyizIDzxP7TjvsiXsQBASzMosyA88T+0477Il7EAQG9ivIegb+0/fXGiMVm9+j8HTC0xnp7yP0vM0CENmwFAoi11UlN58T+yPToHrWEAQK4FBIxdgO4/vNKNtcR0AkBvAp+Dln7wP1t1SUHU4wJAYGFWJppr6z/tXp1/jp4AQLz7pKO6iPU/kufJlWiCAED24OOa0sfrP7LiAEb4SQBAzMa8AWek8z9Iq2t/6TUFQPq5yaSsWfM/Sf8SIxIyBUDLpSiR0U/wPyyYfu1MxgJADtOeBFPN8D+VZ1bc6a36P/YF6Ucul+w/94dhLk75/j+3GN7RVonxP+hm3P/BZQFAv/zGrbO68D80aZo8VJMAQH+gkX+zr/E/HeSx579D/j/hDWljj0vwPzptrHgvawBA6qWJlXKR8D+h+/B1UE79PyY2xDMXA/E/vgcdrmUe+j+coXQME1TxP3HiAcXMRwRAmn9N0XY98D+2eQOtPp/9P4fJTl/pefE/ccqz8UTI+D/fe08d8UryP1teOfT5bwBA96oZxuhy7j/Pp9rDD2n5PwAAAAAAAPA/AAAAAAAA8D8AAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8AAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8AAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8AAAAAAADwPwAAAAAAAPA/AAAAAAAA8D8AAAAAAADwPwAAAAAAAPCRTUrvbj3/P7m5/nsJyPU/2Zi+uOu0AEBG9Nmj1CX1PyAJobOp2P8/GpYThsDf9D+/3fBBy/wAQDXRYPIOjPY/DaTQE3m2AEDWC055d4b1P+ULicrlBf8/pprVbtbT9D/QseRkZRwAQPYlyIRMa/Q/XhE0IKhP/z/o/kRd7u/1P62OWXMJ1gBAmtoiNmj68z/+ZuJBgP3/P8WnPvXJlPU/rRgnm7wdAEAjTWZsYAf1P1Z6SPGih/8/lttH4G+f9T+uGJ1PMhsAQJYBM+szIvQ/VLyK78S0/z+cC6iCwdv0P2LmVuzPhwBAwy/XiUyg9T8vgnI3fiAAQIYQweuok/U/i8tCN1VoAEA7sJBjXr30P4vLQjdVaABAO7CQY1699D8dpZm7FB4AQOJsjvPHwvU/dPdaD5lgAECjnZ0T4tz0PxMlVsXsGABAjFeQvhtc9D+rDO/Zr3UAQL36I2FoDfQ/XEKHYhskAECIBLI3E5j2PwtypiDJNQBAm0uPI9O19T+nF3Thu9L/P23yjE8ry/U/aiQ3w6tmAEBvF++ZbDf1P7seUB/CXgBA3F184IJW9j8ceQT8VTEAQDlWFFhENvQ/VWjo2mBYAEBiJMGz3772PzecvKsXjgBAgX38ylnf8z97XvAFHFMAQFhtnQMK5fQ/BoguIUeLAEBCupG865f2P0fTuZFfuf8/l+i4gbQ/9T9H07mRX7n/P5fouIG0P/U/zmpSZOuMAECXaZQIux31P85qUmTrjABAl2mUCLsd9T/OalJk64wAQJdplAi7HfU/N8lcICFBAEARn+PEubn0P/gszaaLMABAUM9M40rw9T+qZGPAjU4AQMWkde9ZS/U/5UW2xwcfAEBidy3U/Nb0Pw3URhftTgBA3Wv2+XH69D9sm44xIC4AQDIt8dSqxvU/bqpeuOGBAEBvKlpH0rj0P4WD4ZET+/8/6Ztw1E/U9D+Fg+GRE/v/P+mbcNRP1PQ/3ABrX8BlAEBy4ywWicv0P8pC8RbgbABAl2RLkcZo9D8WaiBvdisAQHsJJLk5IPY/IEbyPa6VAECt2fjCOkbzP6zZEYBTOQBAmkenEYw79j+zPGNWB5YAQKRi/0+hevM/4q3ajp+l/z89lGxY+oj3P8/2AaMbsQBAz5ORhKyA9D/3ALPKAd4AQEcTt2UQKPQ/mzuVmqyZ/j+ub5PtpsD2P07I5DpFXgBAPx+pOeSB9T9meNoMFFgAQLT+A29GovY/WyFBcWIsAEBV7/VQfMvzP3Jgm/xwPABAbWwNgUes9j9RM+sTrOX/PwUe6y+fffQ/+IFeQeAWAEDqZpBR2NH0PwUtUBnk9/4/4w2bfpK19D/ffTsMtAgBQEDqGZME7fQ/3307DLQIAUBA6hmTBO30PxdIlRQx2v8/5Q1a/I2a9D/cDGwuI4gAQIQJgTX2afY/IfpRatHo/z+w0Vl1AmH0P4FFWsUemABAvBtJDUAl9T/DsN3korP/Pw57ptBawPQ/81gnE3oUAEDwRhpMsaLzPxX37Isju/8/yODrEdFH9z8frKFj7csAQFu9wnlAZPU/SuxfN76Y/z8faHj+lS31P0rsXze+mP8/H2h4/pUt9T9K7F83vpj/Px9oeP6VLfU/1GBHOy2sAEBdVQg11hT3P8H41a9XLgBAncFzwTm/9D9QCXq87n8AQD02jysKi/Q/0yCDqH/EAEAocsNGWYj0P6Z1WlwBlQBAeeBv9UFi9D9y7YHHhvYAQIFWFzMIVfU/wj7lxZTf/j88VIB1dkr1P3izmOnFuwBAnMOdd5yU9T/nt2bsgJz/P+TYntmQ9vM/fsqQP8cBAEA253LyiUb0P5+2Q/lVDQBA1a0tDzbb9D8HK//AapEAQPFB0EISVPY/BBHhEbb1AEBV5kexG970PyOHvGiYMQBAH1uHK0mg9D/7HtR5aQwAQPk0ecbQbPU/3CAo/2EcAEBHEed0UOr1P3JtRo4vGgBAJQ8cbdDB9T+plf6krUgBQH8zL3HxLfY/Jctz3kI2AECmjsCIiOX1P2V/7ANvZ/8/i/WWvy9l8z8R2MDaWggBQF+ivY3invY/iMPbGpLK/z/EZUAU2s/2PxN5XMYmPwBAHa+zeH2K9T8QXHWAqegAQL98VfApMvY/ecH0Uhf3E0BJxIlmRUIQQBe5xOKLDxJAykIQL8fcC0DFjJwgTHETQKMnx4FIKxBAfIzvLRjiEUBR9oGMwVwLQMl/OZ+IeRFA5vR5kqMTEEAMAp4XFjUUQIwMV6XxzQ1A2l1hzHIME0Ds81I/krQRQLLlpV3t7xJA6MpZrWvVEEAEReHEZz4SQCHaqTJlKg9ApughOMP7EkC4e5DjcdoPQPpbI+qMQRJAGmWJjqpmDkAvxakZ4C8SQP5TMVkR3gpAXiZHPupyFEADRLm1UfMRQChUM26JyhRARtmsX1i9DkBJq4gPwigRQEStFrXduQ5A217Ut78uFEBmig0eUoUNQDCxiU/OdhFAvy6xn9gSEEAwsYlPznYRQL8usZ/YEhBAvC8+KY4jFEBRELaLgZ4NQA8QfjtFoRFA7cyNadFJEEAjtzhj5jMTQGxwf6ZctxJAvzTu4jlsEkCLe5g1cK0PQIgSvM+ilhJAflfrCbzgC0BD8vBCuScTQJ+NTfRbnw5AmbGBUBANFEBYLAYBqyMNQOoTq1ZPghJAFQQDaeioEEDp6H3G4vkRQB4jWD76mwlA0HadjvhlE0DCsUjiS64RQAYA4gi5+hFAqFiBuQhlCkD9Q9YKq9oSQDyAEaWuCBBAg7V0/5tWEkCHiXsVLOAQQLElGEG2YxNAIKRMfn7LDECD/QIWq9ASQPFOVUs5vQ5Ag/0CFqvQEkDxTlVLOb0OQG924AMTMRJAwcmsb2tvC0BvduADEzESQMHJrG9rbwtAb3bgAxMxEkDByaxva28LQMYpSjKB8xNAIDdkF741DUC1kMqieBsRQHxh2s5aHBFA9PNmrq5yE0Amlqw83VEKQLyCogAijBJACMQnift5EkB+E59QJrITQOOBXjHZsw1AQP3o4a7iEUCG9YpdL0oPQN+grcrb3BFAil29nnW+EUDpj3EbsNESQF3hW4J/yw1A6Y9xG7DREkBd4VuCf8sNQGN/jWVs5RFAjs8zOaO0EUAxhJZtZK8SQKOpC05MWwtA59cZVIFkE0CFDGWImGEQQPulb1pxThJASdjhushLDEDC6RlwuCETQEaSPNt6Gw5ABjsB1kkJEkCs+lbHrN8QQEanISclahNAtvq/JgAtC0B9w81tTmYRQM8uePtSiQ5A3vIuaQx4EUB4eMvotFkQQDctnMQSXBVANQrW9yp2DUCJRYGV7YMSQC+1KDmUYw5AViGsBuBwEkDTPmBq4bMKQE6OMk5Z0RJAitVsJjHsEUAqnNSRfqUTQB+shNCTZw1AVdPyUiRoEkCWUn6GC18QQAmBloVtDhJAQkWHcGzYCkCCyexqrh4SQPIETgT+QxFA7mXpqyVXE0DT3KL/AuYKQO5l6aslVxNA09yi/wLmCkAiNG/JqScSQDxRffY7vxFAsVRTSdLbEkC/GvCH/QsNQJninS6ezRJAZIx4CLEREEDoJeT6ecMSQL1bK3Fsjw9AjbhOA9vaE0BUi6jRia4RQN3BAGfsOBRA2s9WDQvzEUCXNQYreT8TQLAniat9swtAxfHMWS/zEkB6+pwPzCQPQL7l/+qBWhJA/V3KojjpDkC+5f/qgVoSQP1dyqI46Q5AvuX/6oFaEkD9XcqiOOkOQHxOMQd1zBFAyxdxZzE8DUA3j1ia7JsTQMdLtSjBXA9ATN/tWnxLE0BVdhIk/Z8NQInHrwESKBJAn3rBZawCEECGW9lu2rUSQIQ0nv8RIRBAljydOMBlEUCfso//XAkPQAr3fy76bBRAPBeVxZvQDkBnhfapaUwRQGMTne04/Q5AaILnhpDIE0AVz6UGxR8RQFXjY7Q+3xNAjw5qO1BkEUB/FmuU7xQSQOYZ3+k6dBBA1TO4ZgLxEkCEjW8NKUwMQLAKy8F+xxFADU3NnbD/DEBtofUnCfUSQOdCEgv56g5A5IZ0kWZVEkBxFLks6BsPQAJmscYhCBNA5f+/zmz7DUBmQt1FrBkSQNApC5MCZA9AITiq5JeSE0Aet5JIvb8NQDnxzMlvtRJAkoXOJN9iC0Adnr9U30wSQB875g4LIhBAzcbwBXcYE0D94jqaA4kOQKNz88M9ohJAGedR5S+nC0BFoqpL+nQTQMqqQGNZGQ9AFfrmDjtLEkD24ZU27VMLQAUAPQ4S/qATVAAgAZqVqtQP8G3w/krnwK5mGpaN+gI="
                  after: *later-model
                  output: {confidence_level: 0.8}
          multipart/form-data: {schema: {$ref: "#/components/schemas/ModelPairUpload"}}
      responses:
        "200":
          description: The two models side by side.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixComparison"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/optimize:
    post:
      operationId: optimizeBudget
      tags: [Mix model]
      summary: Find the best split of a budget
      description: >-
        Divides a budget between the paid channels, and between geos and periods if asked, for the most expected
        outcome or profit. The money is spread over the selected past periods, or over a draft of future ones;
        the reply's `window` says which.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BudgetRequest"}
            examples:
              pastPeriods:
                summary: What the past eight weeks' money could have done
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  selection: {start: "2025-01-06"}
                  optimization: {spend_constraint_lower: 0.3, spend_constraint_upper: {TV: 0.5}}
                  margin: 0.6
                  output: {frontier: true}
              nextMonth:
                summary: Next month's budget, with dearer TV and a floor under Search
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  future: {periods: 4, like: "2025-01-06", cost_change: {TV: 1.1}}
                  optimization:
                    budget: 40000
                    bounds: {Search: {lower: 15000}, TV: {lower: 10000, upper: 30000}}
              byPeriod:
                summary: Next month week by week, cautiously, with no TV in its last week
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  future: {periods: 4, like: "2025-01-06"}
                  optimization:
                    by_period: true
                    caution: 0.5
                    period_bounds: [{channel: TV, start: "2025-03-24", upper: 0}]
              byGeo:
                summary: By region, spending while the marginal ROI is at least 1
                value:
                  # A fit to simulated weeks of TV and Search in North and South.
                  saved_model: &regional-model "UkVBQ0hNSVgBAAAA6gUAAAAAAABkAgAAAAAAACi1L/1g6gTVEgCyaGshUGmrACWdQTcvS4IuvTvdckNOEKhqI6gaM7jRJZyZmdUJc9HgBDGFVjICAkOJDwoxKxeIHgg9KM757RKvkCWzhfuu5wNJjsSAsgkAguXEAYAgCScBKaEkSSCBJAPyc9kaPsiqtXJdKM6jat3gJlxnc95aNXTXORFoJQVGCjErk1vXp5axWzPIkhN+bsXrRCxTHa8zYTgOBuVWO3idiMjM2gaSrjGuE1HWLpKv80AMx3mCW7w2xSuB4ThPbiUsNzUGysTXiZwvqpfrcZ7g1vUMOqUb8/OF1WyVN+cM7fLWvjmP0DV813mcO1aIWy+OixBlYyaXoWyuNdeSQWgom0sodVsFnQKvbwddw/e1DLqGlFs/l7ETFGViRWG0nTC7zq/Vy1q9NNdyISM3XueBwfWpoWTmWP2ghU2cIEZyMiZ7PZyrXUhh2XVxKM6jdI3x5jzxi9e5mHFJcLlA5xvy57G5jpHhY319Q/48afzi9QcGP2e27Y3iPC5ubZd0ne/H+Hk/xvW8uZa7mOfe9Y7Vzx2r6zmzlm/OY2PMcul6Zho3GP6c34JE/Rhvzldu8iZEIABCYDSsDumHtgyykYHN2UsnzDModLhCLAY4wAmDvzKAItKRDKUk4PnCoBy8hCKCwdwtinTzMZZsOdjY61jGhW3sIs0DKkl8n4ZQopOL3zI70yoavXNiffGU0A14LoBYp4jycrJlgFCJROHuuZLYpAN3QdsFXomg7ig7WECgNZLehCeoiaw1CqRgRNbRPz0Hdse2ZTDRCKgs8kog79axkIiaES7HoMHvAfMRAAAAAAAALwQAAAAAAAAotS/9YPMQLSEAEvZtGWAtgAFwK2zHlPMb/U11FxEpncL47XnsWwLXynPeELNje0ePu6UYPa5VpMcZXdfrJq276uiVXZXojkqlb560qrBEZzVvZkfUXkS1HtF8pPNYsx1RibIQiQjpmLLzlc2X1VHHdJU0ckZjIvOF5unyMdG8bdcoh1XKeXJWCWmUFlLpbPOEzGdieZSNjDXsozTLYQcxms/SzkeqRFrEbD5L6kLOmreWjqz5WvN5nSftSJzviOR8yfEwW1kwx+x84XzLWQe2nSedr5MG0midBh5hceqllqsHXs2XHS87rmo3f53POw6z7XyxonGkDG983FU6rDbfLG2bOf9ZW/NhzR9dkvFomM2XTh52SDJJ5/mWo4fVfKn5ra5384V53UprniChUUTzUedJ4nzB+SQaVYhuYo/Kmq82Tww7SvM85WHJfBa8+XG+EguNls6bWVnOG5kvBEujNc8npdWj2HmjUleF5iOlbclsv5qvyuroI3hE8xXNI81f6RQHERINAv93/mqeL7spDiIeGgKKIQ96WC9AwdCAEDGgIOHQ4FBMcUDwMFAAUUwxEVFMgeCQUEzRUGBQTFGwgBBRBIFkqDEpWDYDAEBLAwGGOaSs7hEwFMk5yACRzNkE9SUmdkTwJKr5fmxengVth180CSLF5CB4rLCS3aJCcZlE6WggK1q7Y7eUU+O0i82oWKueBLL+jkDYWJXb/x0t/4cim4oLiO11dkRxotqzPBAH3SzwvKZWcft8vjhoChtvl5ID1m0YI/XdzAcHHOu9zG1BEmAzVpATLbIKZQuMHVcLVmTGMPqoRY6LELhkKcpxs2nolrdDlNWYBEKskyGRklZ/TViqetxqaUIKT8hScK44qFdBNXkSkyo1emDUGFbOI8A8N/8vfEerm8tEjuvN+ByOOwjFrqo7MrFPCY5UNnvwmvYpUS/bXFspCyRU3eq2JO62WLnVpRPYpIKk+ypSAecx7KrZ+oHK/GM/lbEKIwh3TScNFIaak8QCjYi+f0eaFytQEvXXuT3SDjFl6UssYvOt30IYFGDSeuChb/Gmzfw1EYRVBBZ6ANIoXu2WUDaOEdWvTPbgiSVkl7Q5XpQJgWNX4dD88VjtkQ3mEvhZoKODxs1QuKZcV7P2LaZvZQ9sJMRR6dOmI28ZEKgzUR42lExgpvyJpCmgkyegqesYAFijVrn6J33Ex6sNGhbuZ60gVDrxoCxFcDaTDfqjy7tCBOhojBXR/yWnVQPckgWVF2GjCYdWHQBcL3HsIxMfpte/qw0pGqkyb0vX8xOq9Ce02NlQFY9oqBrL8Y0caVNFj8j4DTD86o+feyhJoKyFs9lEMW1OSFOsyRLxo09GvjR/wn9DNVN7qek0DT1xVKXgOHHqQ6Ekf0m1ZT/isWOhEBY6tlRo7qK6NLQgOKWc5Q4otS/9YABKZQ0CnBIEpHurt2npBsAIlYNr2QIFwHgoVhVDRAjAcA3a9GQeBcDw0IHDoXsHwJxUHLcquAbA1MpGrE0RBsAo+oeHAWsGwIxTIAcWogbARMPlpTiYB8DE+FdOp5gFwEhHCaL9FgbAnJNuI/XVBcCA8J886jEHwCikjAOs/gbAUIUx5tF8BMB8o+W+OfIGwEzCXyC47QTAbMPP7OKMB8BYQ0HgB10EwCR8qnby4gXAdFdXoiHDBcDQ6hC0JxsGwHSPpk93OwXAXHaiHDguB8Csbyqh+88GwPTnw5r1SQbA1CpwCfAcBsD0sLJWzl4GwCSp0pY++wTAmM+7u/IUBsBsIkSy92IFwJh4bcJyPAbAjLDWTJc0BcDEA33NM5sGwBQsSdtIRgXAhDYuW5vbBsCImAvn/0wHwHSPwFSB/QXA5M35f3wLBsAMOPbEr0AFwFQx/uH3KwfAFHZ7Tzn0BMAAPhILjrsFwAilWNYemQXAcE3Lh+YaBcCoJ3Xc24kFwHQLyfKMhAPAXDwVttudA8DsNjO5CZMDwHhF4s//TAXAgO8PQT2+BcBAATlcUWwGwJwq7RXC6gTAaCAILS6fB8Bwi90nZtAGwIQh9pyN9wTAqFw5K6h0BsAQ6IUr2bwFwPg8K73VtAbANJVI+FGMBsBYmro2O3wFwHTpRFwo+gXAcAlCPMKjBcB4R2QvXYMFwHjCZ0zkhgbA4PrwNspqBcAYxF0M4hwHwJQpNbW5QQTA9Mp2Di50BcA0nnPS+JcFwFCD5zZ0GQbAPO9poSdkBcDYM3D9jYYGwDyQfzthiwbA/B8uoyg3B8Dc34m2rU8HwLSvr/4MAQXAiEKCjILrBsCI/4g/NNsEwOx0KlXAuQPABJVTjGmeCMCITL94uZ4DwEjKKDAhawTAXJ7iH0hPBcAcH6fI4o8FwGRY1KMK7QXAaEeigS6NBcCQ33aLgbIFwMwcN11rdwbASIPGbpiSB8BoGOs77E0FwCDeEPZrawbAAFRFGuLlBMAAHfPCQ8kFwETle1tCewXAkCcf0rj4B8C8YcLd6BEGwESAD9FObAXAJGE76eoDBsAAAAAAAAAAAKpAogK4srA/AAAAAAAAAADGUVFwLB+HvwAAAAAAAAAAWKjWtVRjzT8AAAAAAAAAAIs2tlBfz6m/AAAAAAAAAACK2BPxy1bUPwAAAAAAAAAAmA+yjEygu78AAAAAAAAAAIr2tKuXmqa/AAAAAAAAAADV0RufivjDPwAAAAAAAAAA1za/uoA3xj8AAAAAAAAAALJ/ZJPKUsI/AAAAAAAAAAApm4MZdOGePwAAAAAAAAAAWXQEqlgWxj8AAAAAAAAAAFQO2Vrf26u/AAAAAAAAAAB10ZuByIXGPwAAAAAAAAAAddGbgciFxj8AAAAAAAAAAB2Z+iQlVb6/AAAAAAAAAADQhOpxv6jTPwAAAAAAAAAAPAC0mfK3xL8AAAAAAAAAAJLiLwJ608w/AAAAAAAAAAAGoa/m/ku+vwAAAAAAAAAAYOkmM/1oXT8A2rr7AuZDnj8AkB4iZeZghm7K3jLk7IG/MkuX6XDtsz9fUWh/8RXK4t1XmiOUkr+5gJDJZo63P0MwFTnHDbjNCyQKZ/Kuv23myw3kA61xB7+MptKFP1rJbqyv76Lenhn7zb2sv1oDT+taCLs/MmDeTjXTtb8Mg5kE6N25P6RLq66ce7iAdwYRcUVuSrSmaRaAx7/LDYjCBA2rPytvFIxsZ85Nox4/MO3Hv61ANVYte68/Tw2IPejwsL+aQ0HWRG+yBLa9BIgwyz/J4ebHgYbKvxtakmYp2chwvnQ22AnDCuLM/OOawD/AfJVCI2pXv7IrEPyH7oKS68T+wxzOP/1FImpmTMdsgYcAROq8v5wr17Jy3cQ/yEqFDuYOuNTvLJUQRpa/wLNokRN0sT8sAfX4nZmVvyfRbDfKRa4/U/FQYisen78tQaR+9bnCH7fhMU5JuD+JrZRfwry8vzbJGeH5RMw/9lQH8NIkyL+HcCEitw/FP5wBEntH/MGZVsfgt5W0B9O/FIe+t7+akJgZCZ3EP0mkKYbO9bBKftjwjLPB8jnmRBONsL8SJZoJKszAP+xrIu9NxbW/01WOkKzExfR6lH1E9sc/mlCMORraxL/cVpX/U92Ugv42teMish5deasG86s/8PYlPVCtxr+HDIFj0ivKP9atVcKMNMCseZPUpU68v2hjY/5qIbE/7Vv+kyi0ob/GtAx+8M7KPxkzKdY0bMG/vOUilCqjhwMpA3outao/a1fTYU4I0Cx6QA81irxQ0XR2yqemae52Ws4nwj/sAEWl+LDGP6tYvvftFsU/Uziol69UxD+fpfw+54vGP0A4G7Fdm8Q/87qgkZipxT/6tsIGAnHFP/xV5zqq9MM/VrlWZf2Iwz+5SAgKE0HFP+YRC7dT9MQ/ZEJ0sJGZxD+3Ay8CLkDEP0+a2bmHxMY/T5rZuYfExj/VLKv5McjDP8HAiTp1S8g/Z9OCz4rdxD+5eTQyNA7HP08U+1AtRMQ/+x+aDqz2xj8dbDi4W07GPyCCB9amdcU/kRgYHnWXxD8s+yNyukXFP97olMqCC8Y/Lar4tkH9xT8NHULRxbXFP+MiCdjSk8Y/01DfrzQVxD9IJew1bqbEP/Er72dRJcY/N8d+Z/3lxT8qPVnNfsPHP+PCqC07Q8M/okGToc1oxT++E0vtp7nFP4BbxSfCaMU/IfZgfFPByD/DJ3q8nrTFP0j+pZ90/sU/Fd2oaRMLxT/41s921PnGPyH7QEdXm8U/DEpt34Pfwz95H8Sh8BzFP3+8eoSeqcU/5uoi8ofuxT/m6iLyh+7FP67bCtQV5cY/wOEKYJYCxT+6Y6Zh7mDGPzvM9nMOIsU/Yr4WT4Dixj/VkOdeTAPGPyyGACGYYcg/Hb+RRNksxD+ndtDAC0vIP8zE5CzjPMQ/i14RCvUXxj/RIun9fmfHP1vLwENCnMU/E86u62Z8xT8qwIZr4XbGP6FOHJ31/cY/Vim/4YjQxz+/d9alfezDP1MrvUu+w8g/pl0/6cAVwz8Cl3KmrcnFP3Goxtzss8Q/n1AvKzKixz9H6+rLj0fHP0y3ehqqIMU/TLd6GqogxT8F/yDtEAbFPxVED+a5NcU/nVQnk/aIxT/cybzsKKnGP+Te5HFBlMU/VuNZxXy1xj8t4hu+1JHEPyibWj2Si8Y/92dmjc/Iwz/STJstd+7FP1BHirHNKsQ/urW3BPlTxD87pm9NEKbHP07K8PKjwMY/DNeMFj8Ixj9yP7tK8NDDPwOwMtkg3ck/hq2arIVDyD93v2vHLnnDPyc3SayTEMU/UeS/kelGwz9lxA5xtnTEPxyNoWQVOcQ//VfemSMLwz+P8QYRw27DP9VLD2HFrtU/OqsbI6zDoj/wjpwEtY/PP0HXZn/mam0/fLPBYSTn1T+ORGZFHbKeP+vZjPvNFtM/2iA3ZbNFhT+KjKQl4trTP31YiHU4C5k/ipPd1h0T0T/fYijSivSVPzpi4YyqptI/rNW4VirwjD9f/fGFi1XSP+HiiHgRUos/wmejspmH0j8CUuAzfVl8P0tq8ADRF9M/U712GRi7mz8CiRJ95OjRPytuXyvAXH8/DNdyp1aI0D9iK5oBJpagPwggu8gYbNA/xi4khGACnj8KxONyozXTP53TP2P+BGpQIBBBRfHSP0PW4yHieZg/yte0FAhr0j/0LgZW6+tdP3jYzEc6UtI/0gJSoqm8oT+J1T7ZAK3SP+styyjxD3A/OABrGZ1I0j+qWkJ8TkeQP9BraShE7tM/uYDaTxaHYz+G8gz36rDRP+M+ACCGdJo/SkOGlEfj0j/LhX7uVtN0PyhYGtaU8NM/Tgoo+JQhbz8X82krvznRP3WC4hLLbS8/NhyqgiNw0z/fvGC9seigP8Xi7QRfkdE/KLfSJ848RD+46V/hkdPSP9hC4OnwIaA/KkFV3+E+1D94gpPrC3GWP5QYv8w93tA/KL/wEGAHcz+Pqh6G5hLRP478EdbOR3k/Y/SHbKnJ1D/FZNAuHlCWPxIRBhgyhM8/r7m2NNU1ez+izHOmadLSP88oy/h6XaI/XZhbBD750T/yK3y/JU1cP6fnU8ZV6dM/iuHmcOX9iz/fwN5ffl3SP46GsJ/x9p0/Yg9higsG1D+ygNBl/ctnPxhFG7CdEtI/ac4699q2nj9Og2HB8r3SPwqajnfScE4/Ef0vNKt30j/57hLmRS+gPypIhYFzptE/UAd7hOQIRD/+wyWKazLTP2CwYt3/OKw/dQq6zBVt0j8rXx/cqsJSPzeUUR0aPtU/D7jZBkUlYj9WyMkHz5XSP8raDBTbu3Q/lMD9N0qf0T+dlKAlDs6bPy8pa64ar9E/psntr15qeCkpwwOfpNE/AgqW31GAgT9uw1/UttPSP6F8pGhN2mo/T3Gfn7ZE0z9orr0fw7CdP1iIUxXzU9I/q/g7gqNBkT96fOOy4FjRP81IJTpub3c/3OF6h6h+0j+HELrB0rGXPxjO0PbETtM/3JVPMjx7hz+E6Ya4l5nSP5PjhpmI4Y4//pD0ZRR50j8AzSTH+RmEP0hiKVhkPdE/wPzSrii6hz+jWtag9+nTP1paNT9cgYs/2w5tPX1Z0j93rvA52j2QP4xoXqh+HtI/OEBEl4+Liz+4z7dL53XTPxo9KmIAW4o/1Uw1fQXG0T9l6UObMseKP+zq88ocTdI/qQWxQ2VAjz8PLM2KVLDRP/CTUs/FhaI/5leByov30z9RrXILAQVmP0Nj5lVfgNI/taW6kZoeeT+AAxhN9bHRP4+M79p7lpU/7f7aC1Zs0T+xz9YAiqojP8dG5MIzRtE/Td4onGFcWz9sgMUbSs/RP8KOf1G2NYM/GINL6vtF0j9Fw0/CBINuP7qq+YuCvtI/yYyeVuoHnog0+qYBYdM/maRry3g8kj/17ppXE/vQPyR1A+ql0oY/5W+K1rGN0T/6kxH2hX6UP6jNffeXMNM/CsFHqbqmfD8YNwDaFPfRP0lPtAhE55Q/C54+j1KV0j8lXWYfQAaMP5y1XC2FUdI/7WRdp0urkT/KZuGybO/SP9zvxq8qx4c/fxPdHiFK0z/e3T3ExfJyP3tPwZ125tI/0bgVIlrwhj/h9JQpAqfQP6sJ/9wrNhs/xU42Tjo50z+u5L7gU46APx9AasBrltE/gFtdCa9/hj+EsPprUPfQPyAWa7qVlZo/PstM0l5d0j9UAz0vBr2gP2F40xTDQtA/psKw7YhoqD9jOXOTbifVPz6IB5+8eXI/AIhsml861D+cLJL4YLhsP3kOeqTfdtE/1zfSsjgLkz8m/T2SOYDRPztwYQyqCqA/3Lr4NLro0j+MzSjnILyAPx/e98HwxtE/pS3k52WDkz+l2z1DnVLSPxlAT1mLPJU/HwvJIYyc0z9ai4377lxwPxnTJabNWNE/a8V/NBcZZT+TtdK6wk7xP/TEbdFkwvs/0NlpmKEH5j9iK9tHYsv9P+aoukRqP+8/ddmnonf9/j/csZCGoc7lP+71rX8+2wBAQkxBQYmd7z9ivn0Dcl71P1gTHuUcB+Y/U5dhtMgE+D8/FXw1W7DoP56+Ubwx0AFAqmyCdSyK7j9cXnYEekP4PwxMqg16Iuw/EZK+BbkW9j8utezr4yToPwReCin+jvk/goybOIwH7z9rqwNu8tr+P11rg0wjgOw/vhp2vnkd/z9YGXthqkPkPw0v4SIJKQBAqbVN7xtb8D/gvyUwEy76P7VF5+dkXfI/baxMDfMWBUBdEYmAB4LsPwtk0YaGdvY/m3ZAxTwW7T/WhpRT85YCQAPi8lsqJ+o/fcscdr1l+D+LfRnGy3fvPxQUO9XciAFAVEphTaYm7z8wg/xQr40CQLazQ5NSbeo/65UXaV7N9j9VPMm21KrsPzUzLZ19sQRASlOCwich7z9FbecwqJoBQP6iNZv2Y+o/hrDRkp17+D9xnnTi5TnuP77qq68CFPk/YfVgAuTo5z8Hv8yBuYwAQHzQ5Lqre+4/eBFFJXxD+T8RuqQ4jVjwP775SRSJdfk/jWxBBgan6D+IqH7ho2ICQGBhR+/5b+k/3bpifGF9+D9VWbC/rC/uP/QIHZ6qoQJABkZmi3fr6D8yNpSAqcf1P4ip9+GwKuo/n0Ny/PQxAUBoD46PRy3tP8CXq3hPgfs/omehsV5M7D/beEMOCfsAQIfYDEH0OOk/py1DPaYR9T/Gzm2MDW/wP4MYcoNeq/M/wpkklvpl5T8apJ93+P7+PzT779SCmOw/yYWMLPfL+D9C/VapzxzrPxcyeKPkAARAQatjPE2M6T+I8DV7/zj3PwSkyuXsz+0/MLNlqiYdAUC3OnzXxf7rP91gpxr9o/o/nGD8nZZ17j8xABRckbn9P9gUJ21KoOs/9QhrLmxbAUAOI2er/+bvP8FlJ7HreP4/Q157iq2l7D+FzYO70Nn9i5RxVBLz6j88OrS1YzgDQHxkibJ/Ae0/FEuOloDwAkAo0Qs6IwfsP/4j4Bhvcf4/k4W8VAX36j+7/POiaOX5P0nugjPhPeo/Ngs2l2FrAkBAHXGbqCXyPzkTS91fT/Q/6jqK9Vt88z/fZvRXopP4P3q/27YXh+U/k/SR/7oVAUDrIN9TSezyP9iF6uem+/c/KiBInpAm8T883/eCw+D7PyhBxPwZsuk/dJbCt4b/+T9/2r/IiWjoP/eVueXv6f8/4w/GJ6ty8T///wRh1CkAQG69SQ6UifQ/DhZQ1apT+j/NV5SLiC7jP91jy/VlYwFA/47Dt7ZB6T9enxAnZ+H6P6pUWb9bS+k/N4ZH5mv9+j8jFYAO7fnuP6T/1gDzcQJA2vgsr+e+7D+gmqBAlGX4P1wxfjdBLuo/dsarQ43tA0A0w4jRkrvsP6qHstW+rAVAOKz8Ogbu6D86vKss0EUCQCtHT7+Gzes//M0IKPH3+T/Qh6Xakl3mPza/7Us6hgFAlsAf6Xr38T+oj07sgQj6P4w6e+26Xu8/l9VpSj6Z8T9H8F29a+LvP//fvtDE3vU//Yv5936f7T984ybH4nQCQNQYrCy9iuo/aKkl6Gs3+z+u0QAFvT/tP4FhSjA0kwFAPcxsHO0r7T884L83CjAHQKs/LSAZPuk/gQlBUaXg8D8G9aPmIoHwPzXxCa5p2AdAxfNEUEfS7j+faAJZmsUFQHvrjrlKyu4/Xpj+nZ1MAEDgzEjezqvlP+2gs+QQ0/8/lUjcX71R8D/WAR7a20T4P8uIupkDm+c/PY2vsqmXAECmkEd7kszoPwIxYVwNggFApGg0IyLs7T9Q2PFmumj5P4aqHr5jXe8/JzvEDhJ28z+LfCUj4evnPxCww1fW4gZAyLmeNmiM8T+nKILelRj4P4BcIVIgguY/blHPZIskBkCOMLOLEfvmP/y3phcqQQVAPHyF16LT6z88/EuzrJ8GQKzZqB2iEuk/NNnk6oVQ+j8EN11tfPLwPzPlzaGl2/s/eWcOSoSO8D8FXfoe5AX9P4f/IWcMzew/2x3oT6nQ9z8AAAAAAADwZhbCPzfoAEBKAsuThYT1P4WkOESYLwBA6kyTSLZP8z89jH2GfJUBQMB4F0uUZPY/om0S0+KoAEDMaHcs2BXzP2KgeBbNVABAFwJPwgqM9j9aMXKIl1IBQFDvrfUKgvU/ynmc9W1NAUCKvyzu74LzP8XKiHi1xP8/GPZfyoAu9T+aB4LVU4kAQB0vpVCHF/U/iXdLPcY3AUD/Ak+Zt3/1P1k4gA4zDABAdimtS2jy8z/9eAWyCOn/P550nfDCPvQ/DqySkvz1AEA2h8bxmvvzPxN/1VSmtQBAxTbbHEpa9Qny69jcJABAVbW1W2LJ8j/Q5TP1tEUAQMAo0sAeFvU/fpUeAKRyAEBbz1o8nynzPzdD3MZnqABAa8DlwDGY9T/CzlYZSDYAQKZNgjM8OvI/tPHc5EeQAEBB74ZMvgz0PxgOl6s/lf8/ItFJuEps9D8xEsO/oy8BQCjkBtwGKvM/REXC7TpHAEDzi8+ghhLzP+HmY6WFvQBAUS6fU9n99T8oeerx1V0AQCLStUi9/PQ/YmATLqUvAUDYSEs4f43zP4GLLdEImf8/aayKkYbY9D+3X8wzCC0AQL0HcL66S/U/8mfYZgDIAEA2g7q3LCHyP0qnXOFGqwBA3NHvoihV9D/H88brPd8AQF+S0EfLA/M/HkL+Ysix/z8qd1VDn8X1P7kQfSjTdwBA6YM3onV38z9a+VEIOGwAQPeo4y/z2vQ/5kQtQNvqAEACqR3umpLyP6Hl5JMU1wBABoa14QvA9T+JyS2XUe4AQCRC6pSO1fU/ytXiQE1eAEC7aNdpl7H0P265bK4NrgFAOI1JmhjP8z/hjShpLXUAQCoXojOaN/M/ZwMfTD/IAEA2UMkrjXr1P6l/0uJvTABA8gT2EMF38z/WXxLFmk0AQIwtEfqDCvQ/6OZcUf4zAUBjGPE1Ih7zP8AXxPn4LgBA1QEVtMhd8z/ho0I2VTgAQLGsMJec2fI/42gjrGwzAEDR/AXoRFfxvNEB0bBCAEBs6VdYDSvxP3PGeA6v0ABAqk8yyYqf8z9p/5RpQG4AQHRvq57g8/M/u2l259WMAEBtSamXY7X0P1gLmOlqWABAjMv5UTx78j8jUCoPDEcAQCZHg41TUPY/ZdUjN6TC/z8BEXf92yn2PxhANicL7wBAvIiNx6Q18j87J96GGxMAQAzmjvRamfU/+iMFghSa/j/Pi3m/o/D0PzlvDls9dgFAEpwiKpNh9D/HPTksxQQBQFdYHPsSSfQ/VFHSWHaSAEDqNIEwllXzP65I4rn9VwBAlXHbIJ9o9D+bCSOCBKkAQDLJwN5MYfM/dVZM2sZNAECIv8EqoF30P7s/7TOc8gBARsPaSWmF9D9mFFqvUkgAQPy8lOwy0PM/1BJDDZvRAEA4CeJiJmX1P9OsHDiBRgBAZFbxcb7+8T/v9uoZjDsAQOdIvPaQZPI/ab9AqlKmAEBIoXoFWtDyPzX9YCIwnv8/LENpF/qU9D+TiXUU4j4BQIYP7WW7avI/nFRwTlKr/z+pN2eh0631sIzYNnQTAEBXHiOS7FT3P7hnJmhT3v4/yxfQZsBO9z/0/uj2RWsAQDbjez5pNfM/OGIfGT7PAEA/81/Fs9H0P7KC/JovOQBAAGanF4cx8z86kf7NUKMAQN9LxE1TuPA/x93NghSQAECiXne7wHL4P0eUC3oTTgBAXgijsLLl8D++j4Pe/xEAQN0gw684EfI/YX5Ds9D+/z9lOmhwWe7zPz9teTZ3vgBAfWIB8qM58z/EXl9YXoYAQL1wPrPSYfU/xagS0594AECPwt1OO83yP9AsDQe6ZABAuUgUHoSu8z+N67+cJYEAQLUBCDS2qfU/6J0PG5wW/z8FRdCx9V/4P457WYcU1gFAoMD+RlUT8T/+1dRgYOP/P3RK/YQUxvQ/eUKlAwsXAUAhzlgS2nPyP6CFOefiAwFABxwvp3l18z/OxjSYL7UAQBD5OiKyk/I/1LRgsAmnAEA2qvB7HIf2PwMl/KxtZ/8/U6/e1fYw9T86XKW3/5AAQIJHKVNt+PI/AljZbEoiAEBu1tOz2330P/CdU1Iew/k/fko8Ogh+9T+vNZwcBan2P7HygmKVjvQ/rXVFgu0Y+j+vwCH24Jb4P/NbqdGb6vE/1+thURjf9T+FqqHcqln5P+w9+7ZWpOI/ulwvwsNx9j+GTazboj/0P9olXe99L/Y/dPbqjJ649j97bwtprpL4PyBQQMrXZvA/qivRKml++D/iGV9wlyvrP0WWqJSKL/g/godrkrsH8z81+jLatmX4P2jeWk8IMPY/OV9AyKsn9j9EOmpGnzD2P6MzjRDg2PU/EuAcO4ui+D/W5xVuj175P92U42grRfR/SrM7H+P5P0JjfAmr3/c/aMxLdekh9D9lo15cZQHzPxOOPvyxNfg/lcDKY+aR9j8AWDHATk/0P3zuJ/4IMfQ/C3OhlX+y+D+vxE5Qikv9PwO+jm21PPk/cfNNY1S99j9F0na3hIHoP/HPJq5TU/Q/P7LdxqXM+D8OJhaswDbyP/k+xM7i3vg/aNGFiiE19z/KVF0KMpT1P4+3PwnCx/M/TLZIIG68+D9DzbILr7PzPzwVRFpthu8/sjijjrvb9T+sNMy1Jc73PzWBuN6nN/Q/J8HRkGrE+D9lciRga1f0Pz5e4QVOBfc/50f1Qh4P9T++goPH1un3P5IuF2w3JvU/rXYKQ4g89T+oKikzl3HMv3ZvptZa2Po/6cP7/bsU9D/x9a4hASr2P7w648lELu0/A1/g3r7z+D+NhU9aC5v1PzgquGft9fc/yMUjQZjJ9D/TcoUq4jX3P9TOiwYCiPM/jWtOcMPZ+D+imsB6PV3yP9tyPRnOAu8/Zx0KI9SI9z9C6yOiX4L6P8o+/iF4KfI/eC+eR49C8T+In3IZGxQPQLYNDkFrZfU/xhnd7+Y19z/BFVWv9eX6P3UgCpGmF/U/e5+AphH19z+kUu19Xjb0P3XCve1K9PY/y2DzDWZDAEBOCq0UtUL1P0AU+NbEHfY/Ns1ZvwI5+D9WGw6+oW70P/IZdvfKwvc/MRJwD4UJ8HT2CDBab/k/1nvXqgq49T/ySNwyF2j4P6wGcs/M5fk/Iz4XZJat+T/ONbbvBOz1P59oWJ0PlPc/8rJcMAV//z9n30fjgiPzPyRGMzA6ZPQ/Yvb9idq1+j+vDy7iXBf2P4oQnrB8WfE/+2RcxJcA9T9GKEoijRP2P1sAMa4ghPU/hX1pHFkZ7D+4+wDm2lXzP3JVvKvWufY/ujgpjvc59T90ykeHOv74P5BuBW/WGPQ/SUSs4n8a+j9jlFdLpv31P4mdCv4Xt/k/ux95uPKs9j8rX4w/3Kv6PzerV/e4NvQ/xUElSHIk+z/VdQ/5MhftP/YUuQxVQQJAjRd9K53y6j+Q5GG1zU/3P6t/IRMvjfQ/VTYfG7X4/z82Gb1qq8/nP8sJPxXF0/c/EtinqSas9T8f+Lwb4QD4Pz1EIkkWcvU/iISVpTX/9z9IBRbkNW3xP/T/6Jov6AFAjtNjcb2I+D8Qmi0IaSH3Py+Bl6SpSfQ/xh3x6WKJ9j/5Oopm7+L1P3YepbzAhvk/xl3Hum2P9ICMCLHVwfg/HVxufOH98z9c16kLrzoAQJAlCtpFffQ/TVYmq2CX+D+4UiGTvCf4P1x/A97ihPc/hhe0JAFp8z+6fMZ5VFH5P88qPdzuqvc/dbvP+CLB+T8RdyzCngnvP8574ZfKOPU/3xT4irUi9D9ltnXxJLT5P13f1Z98lfM/ndqi3ZHx/D8ufbxDsLLyPyH5zl4QG/k/frG18Sm87j+73gnJfPj1P0M0OHNZIvU/FMig3pNr+D/TtG3blB/0P713CBKYkPY/Do+F3rJ6/z8Izr8jiFH2P3EwpnI16fY/04K0yVP98z/Ff9xnLDzzPwIONkMo0fc/YHa75Pds8z+4i1Lmldr+P31V7iUtA/c/vTUvtZd9/D/IkLZCHWryP176bVZ0mvY/HOjIJR6y/D9bSwFB2LT2P49XPN7aOABAsAJQpYhp+D9nrIlw6mv2PzStdl6Nbfc/GPNjTk+Z8T8TxqU/dT36P/s5tMDiFfM/AFlBHsAB+D9AGYTiQtXzP1yx6aHBp/I/GWGKLwYA8j8n05rB9qqjPxy1Qv5CXUM/WpH1OZVdzj+6ZPHsCLebPxervHztwLM/ozT/wQcL2j/nrYFoFvzqPwmm9d4js5s/zUdQdF8zsD/mLGS+KwjnP77F4Nog1p0/e+dwuO+esD9RekhbnrzBPwnS9QCJ26M/JfDQnrM9sD+FwBvpcaHoPy0KL2a9EL0/h47AkVXK4T9wtW9480C9PzmH/3ei3uY/ll56mFS2oj/z0F01UYXAP9BsL1aj2rw/xMRBzSbNnj/tztZBxrOkP1o/izfNrtU/dRapCJ1fsj9LOrgnfiSwr0jvZpumjj9D08rOynTEPwqTl+LaO+A/Wa+0jxsitj9S3AvKTniOP76RFq4dO9Y/lkXf0Phu2z+jModelaioP++FJQvgD44/zjnnKo+W6D+XfQ/LrlyxP4jZcg22mMU/wHfpDH4I6z9CTCc7JVy3PzIZlj6epoc/PywNC7ME1j+4C7tmn6zQP9AZ31DRG64/Y2rIekINvT9DBhs1liLRP3EGQdOwpaY/gep/5hTHwT+1napiEoPkPxBLj1G7xYQ/IxcaYPjAiz/KrSD4iEK9P9mymI8WI4w/0yJLKgwfyT8eeEH1vKDjP+xTpY1wLMk/wSg0JZAwqT8K5SaoMTG9P2sFEJpcCME/YWsPXJbS9D8V5N6mSwbEP3ASE4ERjJ4/caJ+LiO8sD+C5KB7u6TVPwQqki5gGKs/8v7BsbIToD9Zzw96fcGNP7k8dqOTgLE/PTqggRUBaz/zhxFBy03ZP98mh6NZs7c/6V/EF3Ukoj/kC+VO8gDOP5CVlVnAosQ/9M5J1FmOsj+7ZifMf6e5P6Aso/IlV9U/25JPBOMw+D/Mla1eXfS9Py4u2a/dHOg/tKY15nQKxj+JGntU9UzOPw6ZOcmP/LE/y9CIOpgaej++YVlc6wrMP1No2zosRNw/KDDO7/tv5z9mZSp4QmlQP0wss5ms7LI/1UT2z6pjjz9nf3cuA3S8P2YUJb4ktsVTiNbODR/qP3V3S+ymNrQ/UN7ty5a3Pj8KsZ/Y8S7UP1OirxVd2dU/WVf17kpU4z9iFGw64mdwP7y8uzTuUOU/GEG6iBJn3D9wuQhB6yzAP9KQzwGPwcU/Oman0gfxyj9+iymHKh30P6q9nPC6CcI/MQWdV80Ldz8pfYPtY8PQP8IVPi5xkfM/UlC9lk2vuT+g7rvsrzXjP6M43z89tbc/3JROEpQquj+8PEf+CNWFP9IKQxkDD8c/L/tAGi9cUT919U4G9JGiPyFW7FE3ZO0/q+5cRlUqtj9G9bXnuwGSP99wMrFw/ec/ftyoeZ6T6j8qr/tjKIj7P9gipAnDrOI/IhpZtPt3fj8NVR5mKl+QP1Uca8I4a+o/YBv23sXO5z9269rB0CKpP0+DWpmDIsU/arEtic7Bvj8RP2I8IfjeP+X/Ss83aZE/wLLEvD7J5j/IKYesAOfbP2B2pJLwvuE/2klAQKfgYD8gdl/rGpCnPw0gd7VUjsE/nM3GwDoduz+CENalU0fAP6urYbitXrPBrEEqj8e5PwY+7dK8V8w/TMAP1XKS5j89kM4krEGlP2j0n/Zw2sQ/PJgVF5Ulwz/4k9iJdPObPw9Gzc6WEsc/dDXzmFLi1z+73gwzguDeP9FDuinlncI/+lQdsD2a1z/NaQbyre/EP+WIZgneqK8/D2t/jgfwpz8vOhHufLDHP9kOtotcJNg/3+kK9no50z9KAjuw7SHfP37VEezqRNU/frvwE2Xgnz+itHXjQuxiP3rQdTL2WdA/VpvhNcREdj+yGPDvOR+2PzqRzx5gAu8/EaFc4u+msT/gIjnPZxHbP85SBakT8dI/RL6WEVC91D9nDf6nB9SUP/vNgMMyzNM/ZEm2zBkv6z/pGyZLGCemP3OsqSzppvM/N5qXWq58sj89Uj5yY3dvPyIg3ahvDNM/JMzcXUSocT9PXr5+yDvZP8/3X5yMIsg/qgAxbNGQyT80zHO+iXLGP5YrHQIqp8o/zzhPCVLoxT9oVzTuQkbPP6oiwxTKutA/XfRCB95Mqj/Rzdtn3K/lP/L50/hP78I/hHINGALJ4j9qZF9MBPbCP3bNvBkZpqg/Xq8dIotEyb9hrOS1fqnOvxLboOOZsNi/aelFVVa90b902dX6n1HiP+azbXU4+M6/34qZmBbru7/cMq13ihbiv+R/le2PB96/FC7Rl1aX0T9MNqANcPvtv4D9OZ9579M/ZhZq+CPMv78L4y6neyrav3C2c/fSee8/4tmqdRv+8L/NbAIKWD7nPyMcESTXOJk/tMRTCojzyb/KRbqN6uXyP0/DKfOndsA/r091SUye5D8B7h+KEOPlvxzmVyBtn98/n4QfAo7U2T+NG5uyP4rivwZZHGqol9Q/02f2mDPN4b/zYwxIyevLP8RpLYtzr8i/ldU6jamG5T+nZcsPaUPhv4Waftpz7N4/g34Mk5EX3b+gc/y9FY7FP7txg7W+6OW/o8FbfrpBtz+OLMOmUATFP1wCzrlaTtq/wtYwKSjU4L9mAbjK9KPWv6/F/9vDLfA/EZGMY+ey7b/OEXZQ+unbP1EAAlPzvPi/Y3t7Ru3U07848LRIye7iv/gIQY7Yv6E/h9NRG42M1b8ICthYVVaAP4UleQAydvM/LiIF4EVOnz952bDAbArxvwgK2FhVVoA/hSV5ADJ28z8uIgXgRU6fP3nZsMBsCvG/rQu+CP6ymz+RsRztLum3vy6axctXjeY/9+v29vGwcz9kpcnX/5HgPyJtcFFHxtw/VdmdWK2f1T9pDSg5AmzgvxiPAdku8PO/AJZkrFvDqb+puT+AhVzpP1Kr6L6rH8Q/AJM/+fnj4D8lPcXd2r7SP/HMSD5BW9Q/L4oGWNqOvz9B/Zv0pxLvv8/f7AXChOW/FNIoZ9ud1z9TdYhIsarjvy8glXnUftq/kNPv5zd30T/vTlbbi1/fv+zIl5Pi4sI/nVgPw/H76D/r5pnj2qTxv9HuNjDYIeg/MTkMn03Z6r/zh/sLgEXuv987dfbTp/A/mudNNIon479cH58APC7vPy5bWtVs5LS/MP0tdKX69b+HDPeLPh2+v5WBdNmGme+/1kaVB11a8j8XDyj5MQLLP2it38LuUvE/Nh95W9qkzT9VNxRmYovIvzbPiKg5/9s/gnqP9oUj878/Tndg+jjcv/vpVh5ppOY/46Gxcq7l87/QpTyHWdznP5kVQP789PU/2p8VLoa17j/WRZuM9w5tv6e+8MrcX+i/Zq3q0GxAzb8/Zj6/uQHnP+gkLTG4xsA//UblXnbu4r+ZaO5NZw/Av1Y5vgT/4lm/LBAbFkJqwT+XrWrZCCqXPz1WJxzbTdU/GwEVmaro8r+jae7A19ntvyTKHd4UPti/ey19gnTh7b+RukraNLj8P1tZjKGP3vM/b10xVTtH9j+mHgJRl4P0P2mfb3JSJ/6/bIQSVkR68b+JQQg9Xo36v7Dlf6+87fq/DiA4PqBi8D9wqLWHIVD1P3eQt30/B+w/iovEpJjl9z+cagGfB0/uv5maT28+t+a/KzqJtZpv778b0MghDN4FwOhnn/FXA/Y/l5fKwA36mD/7ZgbKxWnoPxRdBrMaj/M/eGOzXoJ07z8qS7xCUZ+Yv8hklZqmF8s/fAv8qB/QxL+HznMt0snpP0/hEcXKg9Q/SJvuLQCdrT+zZ7aG7KDtPxfdg4yaB/g/snreeaqN3b+xpYVTt277PxRyzUg/Fu+/U3SvqHii87/yTbP8bZLMP+cDNDFlevO/SaiUeMBa+D97os1jVKbyPyVgG13qgfm/flb+oHbA8j/zkQFk58X5v4s8b7ZYWvU/62aNA1GW0L+OzEXWih3jP1f67nK0A9W/9tx1pUbk8r8EGllBYtXEP1yWLdvPHei/Dv0431T62T+S+2PY4Dekv2BBq+88eAHAIXKcChCj5b9+pN6eRiH0v0BmBX4/0OE/jlhMSuLK+7+3MDN2V8TlP00kioooMfu/TMhedD5vwT+Qgyox9qrFP5tmlzbeJ88/WGuzOzu2479W5YPWywPyP8z9oRIalbk/mKKIwQWF4b+WAAGeKDb/vxE3xqExJW2/Eg5E3pT+6T+FPhR74BaaP2r2WG/7+fc/ETfGoTElbb8SDkTelP7pP4U+FHvgFpo/avZYb/v59z8x4o4XIjrEv2d3LMnbcO6/D34moMPpxb+E00dHQwXwP2mECfyEa80/SZPoOaPj4789n4KF9CzsP7SY48cG19K/fuOjKyvj1r/Gh/D1kx2av63MqlHrXNe/IrqQ1f1Uyb+DODlnYL/Mv9x1I6OQV/G/0oiTutYh8L+FFb5Yzafvv/lYv4CFqeE/dwwewwh77D+sDSGkl/TiPyO8EKRUgOE/E2NJWW7fvr+LT0LGxlfov8VgHIiw+t2/XNiNPJYl8b8Xwq7V2V3dPwy8aIzRaL8/30/DwfTh2j9KRbGW+rLhv7c6sW6Z//S/BG0hZR3D0b+Og5At6NfVP/Kv5p2q2Mg/BqhP8KiQ5D8GklxgU+HmP7BRy0QM4uI/0//D+ERSwD+ae4JAVoDJP9+gxD+sJaG/ty/0iwJNxj9wVmcLoPG+vzlRUwLa8OK/87X1rYFw9b9LmekPhLDpv5/YfwIH0v4/06am3osy7r+wxVI91KP9vzNt127pefK/zUMFGbCq5D/GfBibuXPoP2QQxpY0Yrq/AVWalDVCyr/GuS0V1rOvvwnYcSicPOQ/bGjIK78Ryz8Chp9Z9qu3P5icutqDCvC/FY2ve7Ml4b/+++076trhP7mXATPDht+/wkxfMTZJ4z9eGz4qaljgv+8d88K/eOU/r+OaYFsE37+i88HhvjTsPw4arkKl2Pg/aeghoysopT98nj9uBLC1v6uBjLmA4fS/S7zn5O/m4r/uRYIopZDtP1102Wo+ZOG/iz66jNqb7z8JiN3gz2boP8FWd831F9W/YjaByfUV4T8LUEyx5MrxvxFvavlcI9i/uNifoNHOZT8i87wqRPrkvxG8GjVpJdk/DY+8NDe22j+krBIvT0riP6+6BuYmOv+/xcAmfAnn3z+4xzW654L8v8biqXu/J9C/IqKc+9p6/r9GdGETUYnSv/z9i1jqCfG/o9b5/xK2qL9Cdfnt/UnBP8xnsqntENe/VYIGagZ7uL8PAP2epqDbv3ArIoEkFdA/3fdeR189tj+oGpolvOPKP43M+NjX8uE/SSDuEcYl2r/gw/pyKH28v6gamiW848o/jcz42Nfy4T9JIO4RxiXav+DD+nIofby/CWlkoHOKwL+PjjpQQdjVv+Fr47lxp9m/JTF4peR6179bFNDKfFLnv3qnvo6X3L8/EBs/otPa6L82+tK3U+3PP6zf88xcv7q/SaZSQYLo5b+GOHlM0Pa/vygbmBn9d+G/RwDxD7s3uz9cBQeF9yPhP3YSDE3aadM/0ft8bFcB2D+dZe5GkGXIv3jB+QOL4M6/NSiGZBDi0b8eChFTttS+v233bEXj1OG/EXXnH07I8T+rD67VlPTmvwHdYCzHTfk/5JDbZIFA5T8b7JMKOm/gv0z3RvkxKOY/U3hyjB8iAcAAjxY7JpDhv8vO+CwmyO8/acwkoBkb87/mis+Alpv/P5hIgrRr4Oe/dnyHGas37T8ZKWqGmOrqv+SONHj71/I/gHqJr8jPwb+gqVbwKe3yP0bhtfECfrm/Q5qpG1qL9T/TYSLnwxnfP54chsklwde/XrUUM6WN2b89dMfTcL/3vxoJc7aFzKA/Bfvsn+Bq5D/dEnHgPLvZPybPpeyi7rQ/+TRpJb4P2z9cXmdMIK/lv6i5yJ7BSu+/GOZR8xZW5L+7LsPLdeXwP5lodpmsT8K//KNM21jc4r9wocHG9Wq5P4xhPNvOEew/IbiLKuWF0D8izmOQwEvwP/GB8sqQRNg/OkW0OH0i7z8bhScWo+DCPw8W8UsnasI/OP8DprySyT8xRm1WPkfhv/hnb6XK3dE/3iPhZLAZ4b/GUL3NZkfCvyeo1pceAsK/QgEwKMxR8j8RyInLK6vJv6m49Rer0es/gBoNaZjz7L9i6zAet/zwv48pxrHsePU/bpy/9/xj6r9E15HDK3H0v8giz3f7lfS/tZ4CmMib+T8hCYP6n2j0v+t4w7CA2pe/OOLP6mJm4D8ZeOWxFybXv53sdG+/0+k/LH+u2EQ9sb8NGAu8Boz2P6e/R1nqVM2/48Wf4PgB6j91m3Idqw3dv8DZecD4zOM/pmeEiurO5L+FRVVSJWDcPyUnFjA7ptU/ySaYs0vcxj+GDhxNRb7SP5Fdr39lg74/VZJ29dgX3z/RZTWk7xfmPx+j2tkq/tw/E62oq/W1zD+84qiIbXgUQHYq6tWzpw5APPmKpA8NFED9elalGaYOQEWAJr3oJg9AwrNS+I6cDEDv/PTvBuAOQIqe/OcBXQ1AQuZVw0UPFEC/TiPRxMoRQPcXM62/kBNA7JdZLLS7DkBowNBdWegOQCH5v3QYmg5Am5fHcpDgD0A5q2cSPEgPQEHvr2DRARNArEXLXNATDUDFtpELyDwSQJV2fyaUKQhAQwAhQg1HEEAMe1x0NP0LQOizMLbc1RBAARO57QaZDEB3YC8G338RQBNqyWTPHRBAEbABlJUjEUCyg6qvj88QQJO/wXbp6BFAJu37T9SQDEDuiuUfoe8RQLfaYgA3YApAbPSE6pQWEkBHweJlKS4LQFmIpejiYxFAGQjF6F92CEBOop7T0DcRQHaHT05CpA1AvPCZjG3FEEDisLgzIAsMQFT65MD0fBJABkMz5xZcDkAKL1stFAcSQNzXW8zBlQ5ARg5auRXnEUA+A0FJECMPQJaJ9Np4xxBAmoxwYD+QDkAoI55ZGfMOQBJYEYduhw5Aw6QwqD9iD0DhNMz/PqQQQLGUD60vihNApDvXG4GpDkBbZRAATpITQE/n9VHBjQpAsZQPrS+KE0CkO9cbgakOQFtlEABOkhNAT+f1UcGNCkDYps132y0UQCAijeu0hRFA40e3+oRiFEDh+T6WqswRQJ/NyTeFThJAH3qLZK5HC0ChA4grorUQQNTM2KHkGQlAKnsF52TUEUB3kWNrJBwQQNIG+pL1YBJAn6cGEW1QEUDZs667K9kRQPDWyZUVqQxAmhCvZUVQEECN1FWjY20MQMOK+sXSdRJAKoYO5YHGDUB+OpJes9MSQAesUksYIQ9AMRdfv+bUEkCDWh4Ud1kRQI6yfugLvBJA/apa6YP8EEDlWgmdRaMQQLwU5r7HxAlARtPeiItEEEDCubZGdGUKQLtrnPfyoxJArXTz0zfdEUAJG3vjIbcSQG0EFLGndRFAf4Hkh/KHEkCEdsfLGXkPQJEP1M2hWxJAAzK17RYZEEDI5/VtOI0RQCk2dkOHJA1AjCNVrItsEUB1SqtuxE0NQCgDeJa3nBJAAgPiGcYfDUAeKFiMqc0RQGC+s4NxxwlABUc8lm3cEEBA3SRv9vcOQNX0DcYURxFABXY1EiDND0AXq1QCFPERQGoWC7ETSwxA0510lCyHEUC/lZHQMpMLQNWhKlx5/hJAZ6t34rJEDUAmJImdtKcSQImsPqzM1AtAOkdPTZvYEECfCjeqf6QOQJXMFiQaGRFAqLTxLxraD0BWYJZZqdIQQInjAHaD+QpAlmmtGDaAEUDtxP4lyPgKQBbPqI8AJxNAAwrcFWAfEEBrjUO5QScSQJSHbCqR/RBAdLqiBvrkD0Dx2QtVKCoLQBuCF1bOhBBAFRw9CbGwCkBT/3vzChcRQG76iYpfPg9AMFczL93sEECRIBPUqn8QQGLB1o+FGBJAy8YurJYwDkBIU9zT5A8SQK4SXQvKVAxA+qJbBGk+EkBahO+dX2ENQMR+ETgBFRJAonWhkF7jD0CiYSu3dx4RQFesdrUr3ApASLJBzVYTEUD1S9vInW0JQIwt3G2/XhRAlHc/9j9/CUBe89EE0wETQLgMJPDFDApAJK7SlTj7DUD8zo/r2SkQQE8oMWqKgw9AE2oB/93GDUAChlIalC8TQDTvuROhdAlAnNFIJRAzE0Afdg4RlP4MQN3QF3UeWhFAVqkYLIp5EUAV6JZclGMRQP9dtP2qChFAG23TQCPPEUDlUg/krRIMQH5mDvtZVhBAayOzUamlCkAmpSNCnYgRQFLdX5rwEQ9Ag+OGNinfEkBwWqoLl3QQQLGvNFdW1BFAPVhTcKDnC0BoBBrlqQwRQIW8qdDjEQxAvO8e8nz4EkBVGBL3jV0MQLVOHdS7fRNA1kw2h+zWDEBdpzRqxrAQQAp8W9x24A9A0CMAusMNEkA4lAFJDNoPQKpmDXl6wRNA+ZKhgi67DEBJPjrH/XQRQBBmfnya1wtAn5WQ5WSnEUAnBfycVgQJQK6HE6gAthFA9EOga+IaDECflZDlZKcRQCcF/JxWBAlArocTqAC2EUD0Q6Br4hoMQIE7/txaPBFAJlQLZQfXDED9gu9aKg0RQCCKoP7b0hBAY10HceBjEkAyftMeaJcQQHCApQpQZRJAiE9t9AplEkC4J70E9Z4RQAdEXrVbAQ9ApqjMGYeTEUAUhPYxXPALQOrrn3DfcRFAIKTUt03TC0Dp/E6H4GMRQOZGlsDaog1AN6H6CdPmEEBF3GZHpwIQQNWrLaUgNRFAgNAGHXupDkAe5kQBFs4UQJke6XQKHQtAvjwYTlWcE0Ad1J3GSWUJQNkQ31jmDxVAhV3XnRI/DkD2AgUKIw8UQDZJkdWxfwtAKLthQ+COD0Coaz91sosMQNJkJa1l2g9A84H47ksmEECE70khgR8VQNPqA4xgxwxAuWTADs/OE0BIz6g3qiELQDXVfgRkqBJA+vShv8sNDkC6X3WbO2ESQEC1reHIzw1ARJR/kXP0EUCN31OIs7ELQB8QxAFukhFAJknKtOesDEBw0ki8yz8RQNZHl9h5jw9Aet1h0gabEEBU7PFe5KQPQMUYhccehBRA/8CXQDUGDkDRBd4wsM4TQDmQWOY2Lg9A2QwlC11gFkCTUiqYWmcMQGe0Ghq7WhVAAQe868PNC0DOaC710TINQD6x+EWwjw9AZSS1tCopDkC/wAsLsGAQQK62P4fTRBBAsrSenKN4C0BDLLXvhgQRQIDUpcKiDw9AlKztfRhfEUADWEU+zOsMQB9HdWhAKRFAoUtOoSBODEBxiAfG7h0SQNa3RL9RvRBAu55xwz7WEkBPLJGn3I0RQCtGDyQkaRJAe01Z3YlbDUBx88+giTQSQDe6lcmtzAlA2lBZiOAiEUBxRIQJQJoOQJXB1xiTkhBAPIBaCUh7EkC96eyYCg0SQIj6QPan2xFA7pcTi5lWEUA2B9HKy/MQQC97s2XZPxFAUoJdLTQdEEANKkJNOVkQQNuuSw3tkQ9Amc4HFPzwEEB8oxyoyl0MQGOVDl64+xBAP7opOzj2C0DP2OzLkiUQQCaC0Y9HAw5ANIeBzgLvEEAejnp3EbUPQM0CW0RSQRRAjMYOzuYrDkDbhMzi/7gSQGZEPDHkrAxAzQJbRFJBFECMxg7O5isOQNuEzOL/uBJAZkQ8MeSsDEB2yu4mcI0SQFove+Nz4AlAOxjgM0oNEkCwbVkVFLsJQJxNS/2QMBJAbXhFd2fwDEC5NDAJ4pURQMmiJAXxFg1AumVgIahJEkCgg25P6VYQQE5QWO0jOhJAHbvR9p+uEEDufzYrTnIRQJ2E5YPfow1AXs+OgWOKEUAMHBmYassMQEDEi4QPIRJA8bCFFC9CD0Bbs7S6vYkRQFm2mbIxkRBAeR3Hy2xyEkAnD6dU88oPQJu/fvi3BRJA9WrM6dDnEkBQzuoiZ8wQQFqO9QS2RwtAy4nGtlfgEECdu0g236oIQFJMmOONbxNAI7ONkRJZEEBe3Ir7sNsSQITqfat1mxNAFj0dp0htEkAYfCrpfu4QQFCa5iI+xxFAXeaBKDBVEkC8VSqIwfMRQFQHXitg+A5Azv6Q2BVNEkA+bWKWtlkQQD8UZPsxCBBA0YcGSr/yDUANQ5sRSTEPQMu5k3gP3w1A1zkaAAqPEkCo1Qb5lDwMQPIEC7oQZRRAR8Og4cAmDECCjQQ8qP8QQFlHEuhfrA1AX1Yalx0fDkC7sgkq1egOQD3mdCB7WxFAuk1CdyWHD0CxpMQ0xP0OQAu8O6sldxFAjlfnPo0WEkDIxT7JJ/EMQPaTe+JV3BJAewrVr3kZDkAueU6KvxMSQIjt8dATMgxAduy4XlzGEUBbyr6+06cMQCnZ0VoyZBFALXYnkPkOEUAVtUxCR3kRQJU6fy74vxBAO+6Fr+33E0CpNS4I4ncLQPi7YImljRJAeXPpSE3tCkDOGj9YC18QQIOwyokXhxFAkxFjpl6DEEDL7vInB88SQPd2pMuRcRBAMAB8DDdMEkBHpI3hH6YQQOvX+gy2YBJAe66K9GNQEkAR1ftuTf4RQDZ2Fi+ULhFA3kjdinkVE0BV30AgFBgRQCAAIf8JHRBAUfJaraSdEEDr9VTOhnYMQMKNTztLFBNAs9XfQ/msDkB2Gn4I7HISQO/qRXCIYw1AuQKy/KyXE0BzqMV4OOMLQJk0qlZ+XBNAuquq43fNC0CymOseVNcRQKqnGL+oSgtAbADsSt5yEUAx/LS+JXkJQF6gAQQrzcj/oDzQC5MCj3M8mOfNPI+zPJjnzTyPZnkg5uk7ae5f3P9/ufsuQyL8YEY4CD3O8mCeDjDTFCWpSBAESSgkglguCYJCkMRyMfDQCoIkkISCJEkEoZCEIqEgCEUB8NJJklSQhEJBkklySSyEEkEoSUhOKomk7MMhkvkqAICnBA=="
                  selection: {start: "2025-01-01", end: "2025-01-31"}
                  optimization:
                    fixed_budget: false
                    target_mroi: 1
                    by_geo: true
                    geo_bounds: {South: {lower: 8000, upper: 14000}}
          multipart/form-data: {schema: {$ref: "#/components/schemas/BudgetUpload"}}
      responses:
        "200":
          description: The best allocation found, beside the initial one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BudgetOptimum"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/scenarios:
    post:
      operationId: scoreScenarios
      tags: [Mix model]
      summary: Score plans side by side
      description: >-
        Gives each plan's incremental outcome and ROI, and the probability that it beats the first. The request must say
        which periods the money is for, by `future` or in `selection`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ScenariosRequest"}
            examples:
              draftPlan:
                summary: A draft of the next two weeks, against a shift to TV
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  future:
                    csv: |
                      time,tv_spend,search_spend
                      2025-03-03,6000,4500
                      2025-03-10,3000,4500
                  scenarios:
                    - {name: As drafted}
                    - {name: More TV, spend: {TV: 12000, Search: 6000}}
              byGeo:
                summary: January as it was, against TV moved south
                value:
                  saved_model: *regional-model
                  selection: {start: "2025-01-01", end: "2025-01-31"}
                  scenarios:
                    - {name: As it was}
                    - {name: TV south, spend: {TV: {North: 10000, South: 8000}}}
          multipart/form-data: {schema: {$ref: "#/components/schemas/BudgetUpload"}}
      responses:
        "200":
          description: The plans' scores.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScenarioComparison"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/forecast:
    post:
      operationId: forecastOutcome
      tags: [Mix model]
      summary: Forecast the periods that follow the data
      description: >-
        Gives each period's outcome and baseline, and their totals, with predictive intervals. The `future` is taken as
        what will happen; `/v1/mmm/scenarios` prices a change to it. Controls, treatments and organic channels that it
        lacks are carried forward, with the warning `carried_forward`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ForecastRequest"}
            examples:
              nextWeeks:
                summary: The next two weeks
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  future:
                    csv: |
                      time,tv_spend,search_spend
                      2025-03-03,6000,4500
                      2025-03-10,3000,4500
          multipart/form-data: {schema: {$ref: "#/components/schemas/BudgetUpload"}}
      responses:
        "200":
          description: The forecast.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Forecast"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/experiments/plan:
    post:
      operationId: planExperiments
      tags: [Calibration]
      summary: Rank the experiments that could be run next
      description: >-
        Values each test, of switching a channel off or of spending more, by how much better next year's budget would be for
        knowing its result, less the profit that the test gives up. If none pays, the reply says so, with the warning
        `no_test_pays`.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TestPlanRequest"}
            examples:
              shortTests:
                summary: Tests of one or two weeks
                value:
                  data: *weeks
                  spec: *weeks-spec
                  draws: *weeks-draws
                  weeks: [1, 2]
                  margin: 0.6
          multipart/form-data: {schema: {$ref: "#/components/schemas/ModelUpload"}}
      responses:
        "200":
          description: The tests, best first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TestPlan"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/tables/inspect:
    post:
      operationId: inspectTable
      tags: [Tables]
      summary: Show how a file is read
      description: >-
        Reads one CSV or XLSX file, uploaded in the part `data`, or one inline table, with the reader that every route
        uses. It returns the sheets, the columns with their types, the first ten rows and suggested roles. A cell
        that an engine would refuse is a warning here.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/InspectRequest"}
            examples:
              german-export:
                summary: Semicolons, a title, decimal commas and day-first dates
                value:
                  data:
                    csv: "Wochenbericht\nWoche;Umsatz;Rabatt\n06.01.2025;51.230,50 €;12,5 %\n13.01.2025;48.900,00 €;0 %\n"
          multipart/form-data: {schema: {$ref: "#/components/schemas/TableUpload"}}
      responses:
        "200":
          description: The table as it is read.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Inspection"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tables/join:
    post:
      operationId: joinTables
      tags: [Tables]
      summary: Download the table that a mix model would see
      description: >-
        Joins the tables of a `data` block into one with a row for each period and geo, as every mix-model route does,
        so that it can be checked. Ask for `csv` or `xlsx` to download it. The reply's `data` block reads it back.
      parameters: [{$ref: "#/components/parameters/Format"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DataRequest"}
            examples:
              sales-and-an-export:
                summary: Weekly sales, a daily export of campaigns and a calendar
                value:
                  data:
                    kpi_type: revenue
                    columns: {time: Week, kpi: Sales, controls: [Event]}
                    csv: "Week,Sales\n2025-01-06,51230\n2025-01-13,48900\n"
                    media:
                      - columns: {time: Day, channel: Campaign, spend: Cost}
                        group: {"Brand*": Search, "Generic*": Search}
                        csv: "Day,Campaign,Cost\n2025-01-06,Brand UK,120\n2025-01-08,Generic,80\n2025-01-09,Video,300\n2025-01-19,Brand UK,90\n"
                    extra:
                      - csv: "Date,Event\n2025-01-10,Clearance\n2025-01-11,Clearance\n"
          multipart/form-data: {schema: {$ref: "#/components/schemas/DataUpload"}}
      responses:
        "200":
          description: The joined table.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/JoinedTable"}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
            text/csv: {schema: {$ref: "#/components/schemas/CSVTable"}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: "#/components/schemas/Workbook"}}
            image/svg+xml: {schema: {$ref: "#/components/schemas/Chart"}}
            text/html: {schema: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/batch:
    post:
      operationId: batch
      tags: [Service]
      summary: Run many requests in one call
      description: >-
        Runs the items on all cores and answers in their order. An item's refusal leaves the others alone. The batch's
        `options` bound the sum of its items, and are the budgets of any item that has none of its own. Without
        them, the sum may reach the ceilings. Fits of the mix model and batches cannot be items.
      parameters: [{$ref: "#/components/parameters/BatchFormat"}]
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
            application/x-ndjson: {schema: {$ref: "#/components/schemas/StreamLine"}}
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
  parameters:
    Format:
      name: format
      in: query
      description: >-
        The form of the reply, in place of the `Accept` header: `ndjson` is a progress stream, `csv` the main table, `xlsx`
        every table, `svg` the main chart and `html` a report. The files list their warning codes in the header
        `Reachmix-Warning`.
      schema: {type: string, enum: [json, ndjson, csv, xlsx, svg, html], default: json}
    BatchFormat:
      name: format
      in: query
      description: "The form of the reply, in place of the `Accept` header: `ndjson` is a progress stream."
      schema: {type: string, enum: [json, ndjson], default: json}
    FitFormat:
      name: format
      in: query
      description: >-
        The form of the reply, in place of the `Accept` header: `ndjson` is a progress stream, `csv` the main table, `xlsx`
        every table, `svg` the main chart and `html` a report. `model` is the saved model. The files list their warning codes in the header
        `Reachmix-Warning`.
      schema: {type: string, enum: [json, ndjson, csv, xlsx, svg, html, model], default: json}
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
  examples:
    ratings:
      summary: "Three slots, known only by their ratings"
      value:
        population: 4800000
        unit: percent
        vehicles:
          - {name: Breakfast, insertions: 8, r1: 4.5}
          - {name: Drive time, insertions: 5, r1: 7.2}
          - {name: Late show, insertions: 3, r1: 2.6}
    three-titles:
      summary: Three titles with repeat insertions
      value:
        population: 2400000
        vehicles:
          - {name: Daily, insertions: 4, r1: 0.18, r2: 0.26}
          - {name: Weekly, insertions: 3, r1: 0.14, r2: 0.21}
          - {name: Monthly, insertions: 2, r1: 0.11, r2: 0.17}
        duplications: [[null, 0.038, 0.027], [null, null, 0.024], [null, null, null]]
    duplication:
      summary: One issue of each of three titles
      value:
        population: 2400000
        unit: people
        vehicles: [{name: Daily, r1: 620000}, {name: Weekly, r1: 530000}, {name: Monthly, r1: 410000}]
        duplications: [[null, 190000, 140000], [null, null, 125000], [null, null, null]]
    two-titles:
      summary: Two titles with repeat insertions
      value:
        population: 2400000
        vehicles:
          - {name: Daily, insertions: 3, r1: 0.24, r2: 0.34}
          - {name: Weekly, insertions: 2, r1: 0.16, r2: 0.24}
        duplications: [[null, 0.052], [null, null]]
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
        required: {type: number, description: "With `budget_exceeded`, a value of that option that is enough, or the ceiling if that may be."}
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
        cell: {$ref: "#/components/schemas/FaultyCell"}
        setting:
          type: string
          enum: [unit, loyalty, decimal, date_order, first_date, encoding]
          description: Present if a field of the plan, or an option of the table, may settle the fault, so that a client can ask for it.
    FaultyCell:
      type: object
      description: Present if the fault lies in a table's column, row or cell.
      additionalProperties: false
      required: [table, detail]
      properties:
        table: {type: string, description: "The part, such as `vehicles`. For `media` and `extra`, `pointer` says which entry."}
        column: {type: string, description: The header.}
        row: {type: integer, description: "The row as a spreadsheet numbers it, from 1."}
        detail: {type: string, description: "What is wrong, without the table and the row."}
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
                 min_body_bytes_per_second, deadline_seconds, holiday_calendars, warnings]
      properties:
        budgets: {$ref: "#/components/schemas/BudgetRange"}
        mix_model_budgets: {$ref: "#/components/schemas/BudgetRange"}
        max_body_bytes: {type: integer, description: "The largest body, after unpacking."}
        max_data_body_bytes: {type: integer, description: "The same on the routes that take mix-model data."}
        max_nesting: {type: integer, description: The deepest nesting of JSON lists and objects.}
        max_json_values: {type: integer, description: "The most JSON values outside `duplications`, `counts`, `draws` and `rows`."}
        min_body_bytes_per_second: {type: integer, description: The slowest upload or download that is waited for.}
        deadline_seconds: {type: number, description: The longest that a request may run.}
        holiday_calendars: {type: array, items: {type: string}, description: "The codes that `spec.holidays` takes."}
        warnings: {$ref: "#/components/schemas/Warnings"}
    BudgetRange:
      type: object
      description: The budgets of a request that sets none, and the most that it may ask for.
      additionalProperties: false
      required: [default, ceiling]
      properties:
        default: {$ref: "#/components/schemas/Options"}
        ceiling: {$ref: "#/components/schemas/Options"}
    PlanUpload:
      type: object
      description: A plan with its tables as CSV or XLSX files.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        vehicles: {type: string, format: binary, description: "A table with a row for each vehicle or channel, and optionally a column of duplications for each."}
        channels: {type: string, format: binary, description: "The same, for a second table."}
        respondents: {type: string, format: binary, description: "A table with a row for each respondent."}
        duplications: {type: string, format: binary, description: "A named matrix, or rows of two names and a value."}
    DataUpload:
      type: object
      description: A request with its data as a CSV or XLSX file.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        data: {type: string, format: binary, description: "The table of `data`, with a row for each geo and period."}
        media: {type: array, items: {type: string, format: binary}, description: "Long tables of media, for the entries of `data.media` that have no table."}
        extra: {type: array, items: {type: string, format: binary}, description: "Wide tables to join, for the entries of `data.extra` that have no table."}

    ModelUpload:
      type: object
      description: A request with its saved model, or its data, as a file.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        saved_model: {type: string, format: binary, description: "The file that `/v1/mmm/fit?format=model` gave."}
        data: {type: string, format: binary, description: "The table of `data`, with a row for each geo and period."}
        media: {type: array, items: {type: string, format: binary}, description: "Long tables of media, for the entries of `data.media` that have no table."}
        extra: {type: array, items: {type: string, format: binary}, description: "Wide tables to join, for the entries of `data.extra` that have no table."}

    SavedModelUpload:
      type: object
      description: A request with its saved model as a file.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        saved_model: {type: string, format: binary, description: "The file that `/v1/mmm/fit?format=model` gave."}

    ModelPairUpload:
      type: object
      description: Two saved models as files.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        before: {type: string, format: binary, description: "The earlier saved model."}
        after: {type: string, format: binary, description: "The later one."}

    BudgetUpload:
      type: object
      description: A request with its saved model, or its data, and its draft plan as files.
      additionalProperties: false
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        saved_model: {type: string, format: binary, description: "The file that `/v1/mmm/fit?format=model` gave."}
        data: {type: string, format: binary, description: "The table of `data`, with a row for each geo and period."}
        future: {type: string, format: binary, description: "The draft plan of `future`."}
        media: {type: array, items: {type: string, format: binary}, description: "Long tables of media, for the entries of `data.media` that have no table."}
        extra: {type: array, items: {type: string, format: binary}, description: "Wide tables to join, for the entries of `data.extra` that have no table."}

    TableUpload:
      type: object
      description: One CSV or XLSX file to inspect, in a part of any name.
      additionalProperties: {type: string, format: binary}
      properties:
        request: {type: string, contentMediaType: application/json, description: "The JSON request, without the fields that files stand for."}
        data: {type: string, format: binary, description: "The table of `data`, with a row for each geo and period."}
    CSVTable: {type: string, description: The result's main table.}
    Workbook: {type: string, format: binary, description: "Every table of the result, a sheet each."}
    Chart: {type: string, description: The result's main chart.}
    Report: {type: string, description: "A self-contained page with the answer, its warnings, charts and tables."}
    SavedModelFile: {type: string, format: binary, description: "The data, the spec and the draws, to send back as `saved_model`."}
    MinContacts:
      type: integer
      minimum: 1
      maximum: 100
      default: 1
      description: >-
        The fewest contacts that count. The `/v1/plans` routes then give `reach` at this level; a model's own reply keeps
        `reach` at one contact, and adds `effective_reach` if it has a distribution.
    EffectiveReach:
      $ref: "#/components/schemas/Reach"
      description: "The share with `min_contacts` or more, if the request gave that."
    DefaultResult:
      type: object
      description: "The default model's answer."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, const: default, description: "The model that answered."}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        reach_range: {$ref: "#/components/schemas/ReachRange"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        cost: {type: number, description: "Of a plan with channels, if every line has a price."}
        cost_per_reach_point: {type: [number, "null"], description: "`cost` over reach in percent."}
        vehicles: {type: array, items: {$ref: "#/components/schemas/LineResult"}, description: "In a plan with channels: what each vehicle delivers."}
        channels: {type: array, items: {$ref: "#/components/schemas/LineResult"}, description: "What each channel delivers."}
        overlaps: {type: array, items: {$ref: "#/components/schemas/LineOverlap"}, description: "In a plan with channels and up to 30 lines: each pair."}
        curve: {type: array, items: {$ref: "#/components/schemas/ReachPoint"}, description: "In a plan with channels: its reach as all lines grow in step, by tenths."}
        weeks: {type: array, items: {$ref: "#/components/schemas/PlanWeek"}, description: "In a plan with weeks: each."}
        target_groups: {type: array, items: {$ref: "#/components/schemas/GroupResult"}, description: "The result among each target group."}
        parameters: {$ref: "#/components/schemas/DefaultParameters"}
        diagnostics: {$ref: "#/components/schemas/DefaultDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}
    GroupResult:
      type: object
      description: "The default model's answer among a target group, whose costs are the whole plan's. Its warnings are among the plan's."
      additionalProperties: false
      required: [name, population, reach, average_frequency, grp, distribution]
      properties:
        name: {type: string, description: "The group's name."}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        reach_range: {$ref: "#/components/schemas/ReachRange"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        cost: {type: number, description: "Of a plan with channels, if every line has a price."}
        cost_per_reach_point: {type: [number, "null"], description: "`cost` over reach in percent."}
        vehicles: {type: array, items: {$ref: "#/components/schemas/LineResult"}, description: "In a plan with channels: what each vehicle delivers."}
        channels: {type: array, items: {$ref: "#/components/schemas/LineResult"}, description: "What each channel delivers."}
        overlaps: {type: array, items: {$ref: "#/components/schemas/LineOverlap"}, description: "In a plan with channels and up to 30 lines: each pair."}
        curve: {type: array, items: {$ref: "#/components/schemas/ReachPoint"}, description: "In a plan with channels: its reach as all lines grow in step, by tenths."}
        weeks: {type: array, items: {$ref: "#/components/schemas/PlanWeek"}, description: "In a plan with weeks: each."}
    LineResult:
      type: object
      description: "What one vehicle or channel delivers."
      additionalProperties: false
      required: [name, impressions, grp, cost, reach, exclusive_reach, average_frequency, cost_per_reach_point, curve]
      properties:
        name: {type: string, description: "Its name."}
        insertions: {type: integer, description: "A vehicle's."}
        impressions: {type: [number, "null"], description: "`null` without a population."}
        grp: {$ref: "#/components/schemas/GRP"}
        cost: {type: [number, "null"], description: "Net; `null` without a price."}
        reach: {$ref: "#/components/schemas/Reach", description: "By itself."}
        exclusive_reach: {$ref: "#/components/schemas/Reach", description: "Those whom no other line reaches: what it adds to the plan."}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        cost_per_reach_point: {type: [number, "null"], description: "`cost` over its own reach in percent."}
        curve: {type: array, items: {$ref: "#/components/schemas/ReachPoint"}, description: "Its own reach at each tenth of what is bought."}
    ReachPoint:
      type: object
      description: "A point of a curve."
      additionalProperties: false
      required: [grp, reach]
      properties:
        grp: {$ref: "#/components/schemas/GRP"}
        reach: {type: number, description: "A proportion."}
    LineOverlap:
      type: object
      description: "The people whom both of two lines reach, with what the plan buys."
      additionalProperties: false
      required: [lines, reach, assumed]
      properties:
        lines: {type: array, items: {type: integer}, minItems: 2, maxItems: 2, description: "Positions among the vehicles and then the channels, from 0."}
        reach: {$ref: "#/components/schemas/Reach"}
        assumed: {type: boolean, description: "Whether the request had no duplication for the pair."}
    PlanWeek:
      type: object
      description: "One week."
      additionalProperties: false
      required: [week, grp, reach, effective_reach, cumulative_reach]
      properties:
        week: {type: integer, description: "Counted from 1."}
        grp: {$ref: "#/components/schemas/GRP"}
        reach: {$ref: "#/components/schemas/Reach", description: "Within the week."}
        effective_reach: {$ref: "#/components/schemas/Reach", description: "With `min_contacts` or more within the week."}
        cumulative_reach: {$ref: "#/components/schemas/Reach", description: "From the start to the end of the week."}

    DefaultParameters:
      type: object
      description: "The fitted population, with all that was assumed."
      additionalProperties: false
      required: [non_users, vehicles, assumed_duplications]
      properties:
        non_users: {type: number, description: "The proportion whom no amount of any line would reach."}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/DefaultVehicle"}
          description: "In the order of the request."
        assumed_duplications:
          type: array
          items: {$ref: "#/components/schemas/AssumedDuplication"}
          description: "The pairs that the request left unknown, up to the first 4,950."
    DefaultVehicle:
      type: object
      description: "A vehicle as the fitted population has it."
      additionalProperties: false
      required: [r2, r2_assumed, loyalty, long_run_loyalty]
      properties:
        name: {type: string, description: "As in the request."}
        r2: {type: number, description: "Its reach after two insertions, in the plan's unit."}
        r2_assumed: {type: boolean, description: "Whether the request had no `r2`."}
        loyalty: {type: number, description: "The correlation between seeing one insertion and seeing the next."}
        long_run_loyalty:
          type: number
          description: "That between insertions far apart; above `loyalty` where the duplications need it."
    AssumedDuplication:
      type: object
      description: "The duplication that the fitted population gives an unknown pair."
      additionalProperties: false
      required: [vehicles, duplication]
      properties:
        vehicles:
          type: array
          items: {type: integer}
          minItems: 2
          maxItems: 2
          description: "The two positions among the vehicles and then the channels, from 0."
        duplication: {type: number, description: "In the plan's unit."}
    DefaultDiagnostics:
      type: object
      description: "How well the population meets the plan."
      additionalProperties: false
      required: [largest_duplication_miss]
      properties:
        largest_duplication_miss:
          type: number
          description: "The largest gap between a given and a fitted duplication, as a proportion."
    CompareRequest:
      type: object
      description: "A plan, and the models to ask."
      additionalProperties: false
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          description: "The vehicles of the plan."
        channels: {$ref: "#/components/schemas/Channels"}
        correlation: {$ref: "#/components/schemas/Correlation"}
        weeks: {$ref: "#/components/schemas/Weeks"}
        target_groups: {$ref: "#/components/schemas/TargetGroups"}
        respondents: {$ref: "#/components/schemas/Respondents"}
        duplications: {$ref: "#/components/schemas/Duplications"}
        impute_duplications: {$ref: "#/components/schemas/ImputeDuplications"}
        max_contacts: {$ref: "#/components/schemas/MaxContacts"}
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        loyalty:
          type: [number, "null"]
          description: "For the default model: the `loyalty` of vehicles that have neither their own nor `r2`."
        models:
          type: array
          items: {type: string}
          maxItems: 100
          description: "Names from `/v1/models`; all of them if left out."
        observed:
          type: array
          items: {type: number, minimum: 0, maximum: 1}
          minItems: 2
          description: "The measured proportions with 0, 1, 2… contacts, which sum to 1."
        k: {type: [number, "null"], description: "Read only by `agostini`."}
        aggregation_order: {$ref: "#/components/schemas/AggregationOrder"}
        tolerance: {type: [number, "null"], description: "Read only by `csd`, `msad`, `cbd` and `mbd`."}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    Comparison:
      type: object
      description: "The answers side by side. `spread` covers those that answered, and is absent if none did."
      additionalProperties: false
      required: [min_contacts, results, warnings]
      properties:
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        results:
          type: array
          items: {$ref: "#/components/schemas/ModelAnswer"}
          description: "One for each model asked."
        spread: {$ref: "#/components/schemas/ReachRange"}
        observed: {type: array, items: {type: number}, description: "As in the request."}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    ModelAnswer:
      type: object
      description: "One model's answer, or else `error`. `evaluation` comes with `observed`, and scores reach at one contact or more."
      additionalProperties: false
      required: [model]
      properties:
        model: {type: string, description: "Its name."}
        reach: {$ref: "#/components/schemas/Reach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        evaluation: {$ref: "#/components/schemas/Score"}
        error: {$ref: "#/components/schemas/ModelRefusal"}
    ModelRefusal:
      type: object
      description: "Why a model gave no answer."
      additionalProperties: false
      required: [code, detail]
      properties:
        code:
          type: string
          enum: [invalid_request, impossible_data, model_not_applicable, budget_exceeded]
          description: "As the model's own route would give it."
        detail: {type: string, description: "The cause and the way out."}
        cell: {$ref: "#/components/schemas/FaultyCell"}
        budget: {type: string, enum: [max_table_cells, max_work], description: "With `budget_exceeded`, the option to raise."}
        required: {type: number, description: "With `budget_exceeded`, a value of that option that is enough, or the ceiling if that may be."}
        limit: {type: number, description: "With `budget_exceeded`, the value that was in force."}
    CurveRequest:
      type: object
      description: "A plan to build up."
      additionalProperties: false
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          description: "The vehicles of the plan. If one has a `cost`, every line needs a price."
        channels: {$ref: "#/components/schemas/Channels"}
        correlation: {$ref: "#/components/schemas/Correlation"}
        weeks: {$ref: "#/components/schemas/Weeks"}
        target_groups: {$ref: "#/components/schemas/TargetGroups"}
        respondents: {$ref: "#/components/schemas/Respondents"}
        duplications: {$ref: "#/components/schemas/Duplications"}
        impute_duplications: {$ref: "#/components/schemas/ImputeDuplications"}
        max_contacts: {$ref: "#/components/schemas/MaxContacts"}
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        loyalty:
          type: [number, "null"]
          description: "For the default model: the `loyalty` of vehicles that have neither their own nor `r2`."
        order:
          type: string
          enum: [best, round_robin]
          default: best
          description: "`best` takes the most added reach per cost, or per GRP without costs; `round_robin` takes turns."
        k: {type: [number, "null"], description: "Read only by `agostini`."}
        aggregation_order: {$ref: "#/components/schemas/AggregationOrder"}
        tolerance: {type: [number, "null"], description: "Read only by `csd`, `msad`, `cbd` and `mbd`."}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    BuildUp:
      type: object
      description: "How a plan's reach grows."
      additionalProperties: false
      required: [min_contacts, points, vehicles, warnings]
      properties:
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        points: {type: array, items: {$ref: "#/components/schemas/CurvePoint"}, description: "One for each insertion, and for each twentieth of a channel."}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/VehicleReach"}
          description: "In the order of the request."
        channels: {type: array, items: {$ref: "#/components/schemas/VehicleReach"}, description: "Likewise; `marginal_reach` is that of one more twentieth."}
        result: {$ref: "#/components/schemas/DefaultResult", description: "For the whole plan, if it has channels, weeks or target groups."}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    CurvePoint:
      type: object
      description: "The schedule so far, after one more insertion or part of a channel."
      additionalProperties: false
      required: [step, vehicle, position, cost, grp, reach, at_least, average_frequency]
      properties:
        step: {type: integer, description: "The steps so far."}
        vehicle: {type: string, description: "The name of the line just added; `vehicle 0` and so on if it has none."}
        position: {type: integer, description: "Its place among the vehicles and then the channels, counted from 0."}
        cost: {type: [number, "null"], description: "The cost so far; `null` in a plan without costs."}
        grp: {$ref: "#/components/schemas/GRP"}
        reach: {$ref: "#/components/schemas/Reach"}
        at_least: {type: array, items: {type: number}, description: "The proportions with at least 1, 2… 10 contacts."}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
    VehicleReach:
      type: object
      description: "A vehicle's `reach` alone, the `exclusive_reach` lost without it, and the `marginal_reach` of one more insertion."
      additionalProperties: false
      required: [name, reach, exclusive_reach, marginal_reach]
      properties:
        name: {type: string, description: "Its name."}
        reach: {$ref: "#/components/schemas/Reach"}
        exclusive_reach: {$ref: "#/components/schemas/Reach"}
        marginal_reach: {$ref: "#/components/schemas/Reach"}
    OptimizePlanRequest:
      type: object
      description: "Candidate vehicles and channels, and exactly one of `budget` and `target_reach`."
      additionalProperties: false
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          description: "Each needs `cost`, and `max_insertions` if that is 0 or with `target_reach`. Any `insertions` make up today's schedule, in which a vehicle without them has none."
        channels: {$ref: "#/components/schemas/Channels"}
        correlation: {$ref: "#/components/schemas/Correlation"}
        weeks: {$ref: "#/components/schemas/Weeks"}
        target_groups: {$ref: "#/components/schemas/TargetGroups"}
        respondents: {$ref: "#/components/schemas/Respondents"}
        duplications: {$ref: "#/components/schemas/Duplications"}
        impute_duplications: {$ref: "#/components/schemas/ImputeDuplications"}
        max_contacts: {$ref: "#/components/schemas/MaxContacts"}
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        loyalty:
          type: [number, "null"]
          description: "For the default model: the `loyalty` of vehicles that have neither their own nor `r2`."
        budget: {type: number, minimum: 0, description: "The most that the schedule may cost."}
        target_reach: {type: number, minimum: 0, description: "The least that it must reach, in the plan's unit."}
        target: {type: string, description: "The name of the target group whose reach counts; everyone's if left out."}
        objective: {type: string, enum: [reach, weekly_reach], default: reach, description: "`weekly_reach` is the mean over the `weeks` of each week's reach, under the lines' flighting. Both count from `min_contacts`."}
        step: {type: number, exclusiveMinimum: 0, maximum: 1.0e+18, description: "The money by which a channel's spend moves: a two-hundredth of the budget, or of all `max_spend`, if left out."}
        k: {type: [number, "null"], description: "Read only by `agostini`."}
        aggregation_order: {$ref: "#/components/schemas/AggregationOrder"}
        tolerance: {type: [number, "null"], description: "Read only by `csd`, `msad`, `cbd` and `mbd`."}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    Optimum:
      type: object
      description: "The best schedule found. `result` is the default model's answer for it, and `current` scores today's."
      additionalProperties: false
      required: [min_contacts, vehicles, cost, reach, optimality, result, frontier, warnings]
      properties:
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Purchase"}
          description: "In the order of the request."
        channels: {type: array, items: {$ref: "#/components/schemas/ChannelPurchase"}, description: "Likewise."}
        objective: {type: string, enum: [reach, weekly_reach], description: "As in the request."}
        target: {type: string, description: "The target group whose reach is given."}
        cost: {type: number, description: "What the schedule costs."}
        reach: {$ref: "#/components/schemas/Reach"}
        optimality:
          type: string
          enum: [proven, heuristic]
          description: "`proven` when every other allowed schedule was ruled out."
        result: {$ref: "#/components/schemas/DefaultResult"}
        current: {$ref: "#/components/schemas/ScheduleOutcome"}
        frontier:
          type: array
          items: {$ref: "#/components/schemas/ScheduleOutcome"}
          description: "The best found at up to 19 smaller budgets, and then the chosen schedule."
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    Purchase:
      type: object
      description: "What the schedule buys of one vehicle."
      additionalProperties: false
      required: [name, insertions, cost]
      properties:
        name: {type: string, description: "Its name."}
        insertions: {type: integer, description: "0 or more."}
        cost: {type: number, description: "Of all those insertions."}
        discount: {type: number, description: "That of the price tier, if one is met."}
        current_cost: {type: number, description: "In today's schedule, if the request has one."}
        current_insertions: {type: integer, description: "In today's schedule, if the request has one."}
    ChannelPurchase:
      type: object
      description: "What the schedule buys of one channel."
      additionalProperties: false
      required: [name, spend, cost, grp, impressions]
      properties:
        name: {type: string, description: "Its name."}
        spend: {type: number, description: "Net; it can be sent back as the channel's volume."}
        cost: {type: number, description: "The same, under the vehicles' name for it."}
        grp: {$ref: "#/components/schemas/GRP"}
        impressions: {type: [number, "null"], description: "`null` without a population."}
        discount: {type: number, description: "That of the price tier, if one is met."}
        current_spend: {type: number, description: "In today's schedule, if the request has one."}
    ScheduleOutcome:
      type: object
      description: "What a schedule costs and reaches."
      additionalProperties: false
      required: [cost, reach]
      properties:
        cost: {type: number, description: "Its cost."}
        reach: {$ref: "#/components/schemas/Reach"}
    Unit:
      type: string
      enum: [proportion, percent, people]
      default: proportion
      description: "The unit of `r1`, `r2`, `r3`, `max_reach`, the `reach` of curves, and `duplications`. `people` needs `population`."
    Population:
      type: number
      exclusiveMinimum: 0
      description: "People in the target universe; 1 if left out."
    Vehicle:
      type: object
      description: "A title, slot or site. A route checks only the fields that it reads."
      additionalProperties: false
      properties:
        name: {type: string, description: Used in messages and reports.}
        insertions: {type: integer, default: 1, description: "Insertions bought, 0 or more."}
        r1: {type: number, description: "The audience of one insertion; required, unless there are `respondents`."}
        r2:
          type: [number, "null"]
          description: "Those reached by at least one of two insertions: from `r1` to twice `r1`."
        r3:
          type: [number, "null"]
          description: "Those reached by at least one of three insertions. The default model and `hofmans-accumulation` read it."
        loyalty:
          type: [number, "null"]
          description: "For the default model, in place of `r2`: the correlation between two insertions, 0 to 1."
        cost: {type: [number, "null"], description: "The price of one insertion, for the planning routes."}
        min_insertions: {type: [integer, "null"], description: The fewest insertions that the optimiser may choose.}
        max_insertions: {type: [integer, "null"], description: The most insertions that the optimiser may choose.}
        curve: {type: array, items: {$ref: "#/components/schemas/InsertionPoint"}, description: "For the default model: the reach of many insertions, which settles the long run better than `r2` can."}
        periods: {type: integer, description: "With `respondents`: the number of insertions that their counts are out of."}
        medium: {type: string, description: "The kind of medium, in any words. Lines of one kind are assumed to overlap more."}
        owner: {type: string, description: "Who owns the line. Lines of one owner are assumed to overlap more."}
        flighting: {type: array, items: {type: number}, description: "The insertions in each week; even if left out."}
        min_spend: {type: [number, "null"], description: "The optimiser buys nothing of the line, or at least this."}
        max_spend: {type: [number, "null"], description: "The most that the optimiser may spend on the line."}
        price_tiers: {type: array, items: {$ref: "#/components/schemas/PriceTier"}, description: "Volume discounts."}
    InsertionPoint:
      type: object
      description: "A vehicle's reach after some insertions."
      additionalProperties: false
      required: [insertions, reach]
      properties:
        insertions: {type: integer, description: "2 or more."}
        reach: {type: number, description: "In the plan's unit."}
    Channels:
      type: array
      items: {$ref: "#/components/schemas/Channel"}
      description: "Media that are bought by volume. Only the default model and the planning routes take them."
    Channel:
      type: object
      description: "A medium with one of `grp`, `impressions` and `spend`, which the optimiser does not need, and a `curve` or `max_reach`."
      additionalProperties: false
      properties:
        name: {type: string, description: "Used in messages, reports and target groups."}
        grp: {type: [number, "null"], description: "Contacts per 100 people."}
        impressions: {type: [number, "null"], description: "Contacts; needs `population`."}
        spend: {type: [number, "null"], description: "Net money; needs `cpm` or `cost_per_grp`."}
        cpm: {type: [number, "null"], description: "The list price of a thousand impressions."}
        cost_per_grp: {type: [number, "null"], description: "The list price of one GRP."}
        curve: {type: array, items: {$ref: "#/components/schemas/VolumePoint"}, description: "Reach without a cap, at one volume or more. It must rise ever more slowly. `duplications` concern the first point."}
        weekly_curve: {type: array, items: {$ref: "#/components/schemas/VolumePoint"}, description: "The same within a single week."}
        max_reach: {type: [number, "null"], description: "All whom the channel can reach, in the plan's unit."}
        frequency_cap: {type: [integer, "null"], description: "The most contacts for one person, from 1 to 1,000."}
        medium: {type: string, description: "The kind of medium, in any words. Lines of one kind are assumed to overlap more."}
        owner: {type: string, description: "Who owns the line. Lines of one owner are assumed to overlap more."}
        flighting: {type: array, items: {type: number}, description: "Each week's share of the volume, or any weights; even if left out."}
        min_spend: {type: [number, "null"], description: "The optimiser buys nothing of the line, or at least this."}
        max_spend: {type: [number, "null"], description: "The most that the optimiser may spend on the line."}
        price_tiers: {type: array, items: {$ref: "#/components/schemas/PriceTier"}, description: "Volume discounts."}
    VolumePoint:
      type: object
      description: "A channel's reach at one of `grp`, `impressions` and `spend`."
      additionalProperties: false
      required: [reach]
      properties:
        grp: {type: [number, "null"], description: "Contacts per 100 people."}
        impressions: {type: [number, "null"], description: "Contacts; needs `population`."}
        spend: {type: [number, "null"], description: "Money, at the list price."}
        reach: {type: number, description: "In the plan's unit."}
    PriceTier:
      type: object
      description: "A discount on all of a line's units, once its net spend gets to `from_spend`."
      additionalProperties: false
      required: [from_spend, discount]
      properties:
        from_spend: {type: number, description: "Net money."}
        discount: {type: number, description: "From 0 to below 1, whatever the unit."}
    Correlation:
      type: [number, "null"]
      description: "For the default model: the correlation, 0 to 1, of people's use of two lines whose duplication is unknown. If left out, each line's own figures decide."
    Weeks:
      type: integer
      minimum: 1
      maximum: 156
      description: "The campaign's length; that of the lines' `flighting` if left out."
    TargetGroups:
      type: array
      items: {$ref: "#/components/schemas/TargetGroup"}
      description: "Up to 50 parts of the population, each of which gets a result."
    TargetGroup:
      type: object
      description: "A group, described by an `index`, by lines of its own, or by a column of the `respondents`."
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, minLength: 1, description: "Its name."}
        population: {type: number, exclusiveMinimum: 0, description: "The group's people."}
        index: {type: object, additionalProperties: {type: number}, description: "By the name of a line: the group's contacts per person, with everyone at 100, as a line that is left out is."}
        vehicles: {type: array, items: {$ref: "#/components/schemas/Vehicle"}, description: "The plan's vehicles, by name, with the group's own figures."}
        channels: {type: array, items: {$ref: "#/components/schemas/Channel"}, description: "Likewise. A channel without a volume takes the plan's, through its own price or its `index`."}
        duplications: {$ref: "#/components/schemas/Duplications"}
    Respondents:
      type: object
      description: "A row for each person of a sample of everyone: `weight`, a count under each line's name, and 1 or 0 under each target group's. It takes the place of audiences, curves and duplications."
      additionalProperties: false
      properties:
        csv: {type: string, minLength: 1, description: "The table as text, with a header line."}
        rows: {type: array, items: {type: object}, description: "The table as a list of objects."}
    Duplications:
      type: [array, "null"]
      description: >-
        A square matrix over the `vehicles` and then the `channels`: those who see one insertion of a vehicle, or are
        reached at the first point of a channel's curve, for both of the two. The diagonal is ignored.
        A pair may stand in either triangle or in both; `null` in both means unknown.
      items: {type: array, items: {type: [number, "null"]}}
    ImputeDuplications:
      type: string
      enum: [none, hong]
      default: none
      description: >-
        `hong` sets each zero or unknown duplication to the product of the two audiences, times the ratio to that
        product which the other pairs have, and warns `duplications_imputed`.
    MaxContacts:
      type: integer
      minimum: 0
      description: >-
        Ends `distribution` at this row, which then holds the whole tail. Reach, frequency and GRP are unchanged.
        It bounds the default model's work, and is 100 in a plan with channels.
    AggregationOrder:
      description: >-
        For `csd`, `msad`, `cbd` and `mbd`: `audience_desc` (the default, with ties in plan order), `given`, or a list
        of all the positions, counted from 0.
      oneOf: [{type: [string, "null"]}, {type: array, items: {type: number}}]
    ReachRequest:
      type: object
      description: "One plan for every reach model, with `vehicles`, `channels` or both. A model ignores, and does not check, what it has no use for."
      additionalProperties: false
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          description: The vehicles of the plan.
        channels: {$ref: "#/components/schemas/Channels"}
        correlation: {$ref: "#/components/schemas/Correlation"}
        weeks: {$ref: "#/components/schemas/Weeks"}
        target_groups: {$ref: "#/components/schemas/TargetGroups"}
        respondents: {$ref: "#/components/schemas/Respondents"}
        duplications: {$ref: "#/components/schemas/Duplications"}
        impute_duplications: {$ref: "#/components/schemas/ImputeDuplications"}
        max_contacts: {$ref: "#/components/schemas/MaxContacts"}
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        loyalty:
          type: [number, "null"]
          description: "For the default model: the `loyalty` of vehicles that have neither their own nor `r2`."
        k: {type: [number, "null"], description: "For `agostini`: its coefficient, 0 or more; 1.125 if left out."}
        aggregation_order: {$ref: "#/components/schemas/AggregationOrder"}
        tolerance:
          type: [number, "null"]
          description: >-
            Above 0: the slack in checks of probabilities. If left out, 1e-10 for `csd` and `msad`, and 1e-8 for `cbd`
            and `mbd`.
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    Reach:
      type: object
      description: A share of the population in three units.
      additionalProperties: false
      required: [probability, percent, people]
      properties:
        probability: {type: number, description: From 0 to 1.}
        percent: {type: number, description: From 0 to 100.}
        people: {type: number, description: "The share times `population`."}
    ReachRange:
      type: object
      description: An interval of reach.
      additionalProperties: false
      required: [lower, upper]
      properties:
        lower: {$ref: "#/components/schemas/Reach"}
        upper: {$ref: "#/components/schemas/Reach"}
    ContactRow:
      type: object
      description: One level of a contact distribution.
      additionalProperties: false
      required: [contacts, probability, percent, people, cumulative_probability, cumulative_percent, cumulative_people]
      properties:
        contacts: {type: integer, description: The number of contacts.}
        probability: {type: number, description: The share with exactly that many.}
        percent: {type: number, description: That share in percent.}
        people: {type: number, description: That share in people.}
        cumulative_probability: {type: number, description: The share with that many or more.}
        cumulative_percent: {type: number, description: That share in percent.}
        cumulative_people: {type: number, description: That share in people.}
        open_tail:
          type: boolean
          description: "Present when `max_contacts` ends the list; true on the row that holds the whole tail."
    ContactDistribution:
      type: array
      items: {$ref: "#/components/schemas/ContactRow"}
      description: "A row for each number of contacts, from 0 to the plan's insertions or to `max_contacts`."
    AverageFrequency:
      type: [number, "null"]
      description: "Contacts per person reached; `null` when nobody is."
    GRP:
      type: number
      description: "Gross rating points: reach in percent times average frequency."
    NoFields:
      type: object
      description: This model has none.
      additionalProperties: false
    FitType:
      type: string
      enum: [beta_binomial, binomial_limit, polarized_limit]
      description: >-
        `binomial_limit`: everyone has the same chance. `polarized_limit`: a person sees all insertions or none.
    Mechanism:
      type: string
      enum: [single_insertion, beta_binomial, binomial_limit, polarized_limit]
      description: "How a vehicle's insertions are spread: its fit type, unless it has only one."
    BetaBinomialParameters:
      type: object
      description: A fitted Beta-Binomial.
      additionalProperties: false
      required: [alpha, beta, mean_probability, fit_type]
      properties:
        alpha:
          type: [number, "null"]
          description: "The first Beta parameter: `null` in the binomial limit, 0 in the polarized one."
        beta: {type: [number, "null"], description: "The second, likewise."}
        mean_probability: {type: number, description: The mean chance of seeing an insertion.}
        fit_type: {$ref: "#/components/schemas/FitType"}
    BinomialParameters:
      type: object
      description: The average insertion.
      additionalProperties: false
      required: [mean_probability]
      properties:
        mean_probability: {type: [number, "null"], description: "Its audience as a proportion; `null` without insertions."}
    MetheringhamParameters:
      type: object
      description: The average vehicle.
      additionalProperties: false
      required:
        - alpha
        - beta
        - mean_probability
        - fit_type
        - mean_audience
        - mean_duplication
        - second_audience
        - total_insertions
        - opportunity_matrix
      properties:
        alpha:
          type: [number, "null"]
          description: "The first Beta parameter: `null` in the binomial limit, 0 in the polarized one."
        beta: {type: [number, "null"], description: "The second, likewise."}
        mean_probability: {type: number, description: The mean chance of seeing an insertion.}
        fit_type: {$ref: "#/components/schemas/FitType"}
        mean_audience: {type: number, description: "Its audience, in people."}
        mean_duplication: {type: number, description: "The mean over all pairs of insertions, in people."}
        second_audience: {type: number, description: "Its reach after two insertions, in people."}
        total_insertions: {type: integer, description: The insertions of the plan.}
        opportunity_matrix:
          type: array
          items: {type: array, items: {type: number}}
          description: The pairs of insertions between and within vehicles.
    AgostiniParameters:
      type: object
      description: The terms of Agostini's formula.
      additionalProperties: false
      required: [k, gross_audience, total_duplication, n_vehicles]
      properties:
        k: {type: number, description: The coefficient used.}
        gross_audience: {type: number, description: "The sum of the audiences, in people."}
        total_duplication: {type: number, description: "The sum over pairs, in people."}
        n_vehicles: {type: integer, description: The number of vehicles.}
    HofmansDuplicationParameters:
      type: object
      description: The terms of Hofmans' duplication formula.
      additionalProperties: false
      required: [gross_audience, weighted_duplication, n_vehicles]
      properties:
        gross_audience: {type: number, description: "The sum of the audiences, in people."}
        weighted_duplication:
          type: number
          description: "The sum of each pair's duplication times its coefficient, in people."
        n_vehicles: {type: integer, description: The number of vehicles.}
    HofmansAccumulationParameters:
      type: object
      description: The terms of Hofmans' accumulation formula.
      additionalProperties: false
      required: [k, d, alpha, curve]
      properties:
        k: {type: number, description: "Twice `r1` over `r2`."}
        d: {type: number, description: The proportion that sees both of two insertions.}
        alpha: {type: number, description: "The exponent fitted to `r3`; otherwise 1."}
        curve:
          type: array
          items: {type: [number, "null"]}
          description: "The formula's proportions after 1, 2… insertions, not held to any bounds."
    FormulaDiagnostics:
      type: object
      description: "`reach` is `formula_reach` held inside `logical_bounds`."
      additionalProperties: false
      required: [formula_reach, logical_bounds]
      properties:
        formula_reach:
          type: number
          description: "The formula's own value as a proportion, which can leave the plan's logical bounds."
        logical_bounds: {$ref: "#/components/schemas/ReachRange"}
    HbbdDiagnostics:
      type: object
      description: The reach that the distribution was fitted to.
      additionalProperties: false
      required: [formula_reach, converged]
      properties:
        formula_reach:
          type: number
          description: "The formula's own value as a proportion, which can leave the plan's logical bounds."
        converged: {type: boolean, description: "Whether the fit is within 0.01% of the population of it."}
    CanexDiagnostics:
      type: object
      description: How far the expansion had to be corrected.
      additionalProperties: false
      required:
        - negative_mass_truncated
        - mass_before_renormalization
        - correlation_min_eigenvalue
        - mean_exposures_expected
        - mean_exposures_result
      properties:
        negative_mass_truncated:
          type: number
          description: "The total size of the negative joint cells, which were set to 0."
        mass_before_renormalization: {type: number, description: The total probability after that.}
        correlation_min_eigenvalue:
          type: number
          description: The smallest eigenvalue of the correlations between vehicles.
        mean_exposures_expected: {type: number, description: The contacts per person that the plan buys.}
        mean_exposures_result: {type: number, description: The mean of the returned distribution.}
    MsadStep:
      type: object
      description: One vehicle joins the earlier ones.
      additionalProperties: false
      required: [added_vehicle, target_reach, duplicated_reach]
      properties:
        added_vehicle: {type: integer, description: Its position in the plan.}
        target_reach: {type: number, description: The proportion reached once it is added.}
        duplicated_reach: {type: number, description: The proportion reached both by it and by the earlier vehicles.}
    CsdStep:
      type: object
      description: One vehicle joins the earlier ones.
      additionalProperties: false
      required:
        - added_vehicle
        - target_reach
        - duplicated_reach
        - zero_probability
        - random_zero_probability
        - expansion_adjustment
      properties:
        added_vehicle: {type: integer, description: Its position in the plan.}
        target_reach: {type: number, description: The proportion reached once it is added.}
        duplicated_reach: {type: number, description: The proportion reached both by it and by the earlier vehicles.}
        zero_probability: {type: number, description: The expansion's share with no contacts.}
        random_zero_probability: {type: number, description: That share if the vehicles were independent.}
        expansion_adjustment: {type: number, description: The relative change that the correlations make to it.}
    MsadParameters:
      type: object
      description: "The aggregation, step by step."
      additionalProperties: false
      required: [aggregation_order, aggregation_rule, vehicle_reach, vehicle_marginals, steps]
      properties:
        aggregation_order: {type: array, items: {type: integer}, description: "The positions, in the order used."}
        aggregation_rule: {type: string, enum: [audience_desc, given, custom], description: Where that order came from.}
        vehicle_reach: {type: array, items: {type: number}, description: "Each vehicle's own reach, in plan order."}
        vehicle_marginals:
          type: array
          items: {type: array, items: {type: number}}
          description: "Each vehicle's own probabilities of 0, 1, 2… contacts, in plan order."
        steps:
          type: array
          items: {$ref: "#/components/schemas/MsadStep"}
          description: One for each vehicle after the first.
    CsdParameters:
      type: object
      description: "The aggregation, step by step."
      additionalProperties: false
      required: [aggregation_order, aggregation_rule, vehicle_reach, vehicle_marginals, steps, correlation_matrix]
      properties:
        aggregation_order: {type: array, items: {type: integer}, description: "The positions, in the order used."}
        aggregation_rule: {type: string, enum: [audience_desc, given, custom], description: Where that order came from.}
        vehicle_reach: {type: array, items: {type: number}, description: "Each vehicle's own reach, in plan order."}
        vehicle_marginals:
          type: array
          items: {type: array, items: {type: number}}
          description: "Each vehicle's own probabilities of 0, 1, 2… contacts, in plan order."
        steps:
          type: array
          items: {$ref: "#/components/schemas/CsdStep"}
          description: One for each vehicle after the first.
        correlation_matrix:
          type: array
          items: {type: array, items: {type: number}}
          description: Between one insertion of each of two vehicles.
    MsadDiagnostics:
      type: object
      description: The distribution set beside the plan.
      additionalProperties: false
      required: [probability_sum, minimum_probability, gross_mean_contacts, distribution_mean_contacts, mean_error]
      properties:
        probability_sum: {type: number, description: Of the returned distribution.}
        minimum_probability: {type: number, description: Its smallest level.}
        gross_mean_contacts: {type: number, description: The contacts per person that the plan buys.}
        distribution_mean_contacts: {type: number, description: The mean of the returned distribution.}
        mean_error: {type: number, description: That mean less the contacts bought.}
    CsdDiagnostics:
      type: object
      description: The distribution set beside the plan.
      additionalProperties: false
      required:
        - probability_sum
        - minimum_probability
        - gross_mean_contacts
        - distribution_mean_contacts
        - mean_error
        - correlation_min_eigenvalue
      properties:
        probability_sum: {type: number, description: Of the returned distribution.}
        minimum_probability: {type: number, description: Its smallest level.}
        gross_mean_contacts: {type: number, description: The contacts per person that the plan buys.}
        distribution_mean_contacts: {type: number, description: The mean of the returned distribution.}
        mean_error: {type: number, description: That mean less the contacts bought.}
        correlation_min_eigenvalue:
          type: number
          description: The smallest eigenvalue of the correlations between vehicles.
    MbdDiagnostics:
      type: object
      description: The distribution set beside the plan.
      additionalProperties: false
      required:
        - probability_sum
        - minimum_probability
        - gross_mean_contacts
        - distribution_mean_contacts
        - mean_error
        - negative_mass_adjusted
        - cells_adjusted
      properties:
        probability_sum: {type: number, description: Of the returned distribution.}
        minimum_probability: {type: number, description: Its smallest level.}
        gross_mean_contacts: {type: number, description: The contacts per person that the plan buys.}
        distribution_mean_contacts: {type: number, description: The mean of the returned distribution.}
        mean_error: {type: number, description: That mean less the contacts bought.}
        negative_mass_adjusted: {type: number, description: "The total size of the negative levels, which were set to 0."}
        cells_adjusted: {type: integer, description: "How many were below minus `tolerance`."}
    CbdDiagnostics:
      type: object
      description: The distribution set beside the plan.
      additionalProperties: false
      required:
        - probability_sum
        - minimum_probability
        - gross_mean_contacts
        - distribution_mean_contacts
        - mean_error
        - negative_mass_adjusted
        - cells_adjusted
        - canonical_zero_probability
        - grid_zero_probability
        - zero_cell_factor
      properties:
        probability_sum: {type: number, description: Of the returned distribution.}
        minimum_probability: {type: number, description: Its smallest level.}
        gross_mean_contacts: {type: number, description: The contacts per person that the plan buys.}
        distribution_mean_contacts: {type: number, description: The mean of the returned distribution.}
        mean_error: {type: number, description: That mean less the contacts bought.}
        negative_mass_adjusted: {type: number, description: "The total size of the negative levels, which were set to 0."}
        cells_adjusted: {type: integer, description: "How many were below minus `tolerance`."}
        canonical_zero_probability: {type: number, description: The canonical expansion's share with no contacts.}
        grid_zero_probability: {type: number, description: The weight of those who miss every first insertion.}
        zero_cell_factor:
          type: [number, "null"]
          description: "The factor on that group's later contacts; `null` when it has none."
    CbdVehicle:
      type: object
      description: How one vehicle's insertions were spread.
      additionalProperties: false
      required: [vehicle, insertions, mechanism]
      properties:
        vehicle: {type: integer, description: Its position in the plan.}
        insertions: {type: integer, description: Its insertions.}
        mechanism: {$ref: "#/components/schemas/Mechanism"}
    CbdParameters:
      type: object
      description: "The order is echoed, and has no effect."
      additionalProperties: false
      required: [aggregation_order, aggregation_rule, vehicle_expansion]
      properties:
        aggregation_order: {type: array, items: {type: integer}, description: "The positions, in the order used."}
        aggregation_rule: {type: string, enum: [audience_desc, given, custom], description: Where that order came from.}
        vehicle_expansion: {type: array, items: {$ref: "#/components/schemas/CbdVehicle"}, description: In plan order.}
    MbdStep:
      type: object
      description: One vehicle's first insertion becomes its contacts.
      additionalProperties: false
      required: [peeled_vehicle, mechanism, remaining_vehicles]
      properties:
        peeled_vehicle: {type: integer, description: Its position in the plan.}
        mechanism: {$ref: "#/components/schemas/Mechanism"}
        remaining_vehicles: {type: integer, description: How many are still to be peeled.}
    MbdParameters:
      type: object
      description: "The peeling, from the end of the order."
      additionalProperties: false
      required: [aggregation_order, aggregation_rule, steps]
      properties:
        aggregation_order: {type: array, items: {type: integer}, description: "The positions, in the order used."}
        aggregation_rule: {type: string, enum: [audience_desc, given, custom], description: Where that order came from.}
        steps: {type: array, items: {$ref: "#/components/schemas/MbdStep"}, description: One for each vehicle.}
    SainsburyResult:
      type: object
      description: "The answer of `sainsbury`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/NoFields"}
        diagnostics: {$ref: "#/components/schemas/NoFields"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    BinomialResult:
      type: object
      description: "The answer of `binomial`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/BinomialParameters"}
        diagnostics: {$ref: "#/components/schemas/NoFields"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    BetaBinomialResult:
      type: object
      description: "The answer of `beta-binomial`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/BetaBinomialParameters"}
        diagnostics: {$ref: "#/components/schemas/NoFields"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    MetheringhamResult:
      type: object
      description: "The answer of `metheringham`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/MetheringhamParameters"}
        diagnostics: {$ref: "#/components/schemas/NoFields"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    AgostiniResult:
      type: object
      description: "The answer of `agostini`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        parameters: {$ref: "#/components/schemas/AgostiniParameters"}
        diagnostics: {$ref: "#/components/schemas/FormulaDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    HofmansDuplicationResult:
      type: object
      description: "The answer of `hofmans-duplication`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        parameters: {$ref: "#/components/schemas/HofmansDuplicationParameters"}
        diagnostics: {$ref: "#/components/schemas/FormulaDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    HofmansAccumulationResult:
      type: object
      description: "The answer of `hofmans-accumulation`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        parameters: {$ref: "#/components/schemas/HofmansAccumulationParameters"}
        diagnostics: {$ref: "#/components/schemas/FormulaDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    HbbdResult:
      type: object
      description: "The answer of `hbbd`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/BetaBinomialParameters"}
        diagnostics: {$ref: "#/components/schemas/HbbdDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    CanexResult:
      type: object
      description: "The answer of `canex`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/NoFields"}
        diagnostics: {$ref: "#/components/schemas/CanexDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    CsdResult:
      type: object
      description: "The answer of `csd`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/CsdParameters"}
        diagnostics: {$ref: "#/components/schemas/CsdDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    MsadResult:
      type: object
      description: "The answer of `msad`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/MsadParameters"}
        diagnostics: {$ref: "#/components/schemas/MsadDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    CbdResult:
      type: object
      description: "The answer of `cbd`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/CbdParameters"}
        diagnostics: {$ref: "#/components/schemas/CbdDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    MbdResult:
      type: object
      description: "The answer of `mbd`."
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, distribution, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {$ref: "#/components/schemas/MbdParameters"}
        diagnostics: {$ref: "#/components/schemas/MbdDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    ModelInput:
      type: object
      description: A part of the plan that a model reads.
      additionalProperties: false
      required: [field, when]
      properties:
        field: {type: string, description: Its name.}
        when:
          type: string
          enum: [always, optional, repeated_vehicles, inserted_vehicles]
          description: >-
            `repeated_vehicles`: of those with two or more insertions. `inserted_vehicles`: between those with any.
    ModelEntry:
      type: object
      description: One reach model.
      additionalProperties: false
      required: [name, path, title, needs, assumes, source, arguments, reach_only, inputs]
      properties:
        name: {type: string, description: Its name in routes and replies.}
        path: {type: string, description: Its route.}
        title: {type: string, description: Its name in the literature.}
        needs: {type: string, description: The plans that it accepts.}
        assumes: {type: string, description: What it takes to be true.}
        source: {type: string, description: Where it comes from.}
        arguments: {type: array, items: {type: string}, description: Its own fields of the request.}
        reach_only: {type: boolean, description: True for a formula that gives no distribution.}
        inputs: {type: array, items: {$ref: "#/components/schemas/ModelInput"}, description: What it reads of the plan.}
    ModelListing:
      type: object
      description: The reach models of this service.
      additionalProperties: false
      required: [models, warnings]
      properties:
        models: {type: array, items: {$ref: "#/components/schemas/ModelEntry"}, description: One for each route.}
        warnings: {$ref: "#/components/schemas/Warnings"}
    NbdRequest:
      type: object
      description: A Poisson process whose rate varies between people by a Gamma law.
      additionalProperties: false
      required: [mean_contacts]
      properties:
        mean_contacts: {type: number, exclusiveMinimum: 0, description: The mean per person.}
        size:
          type: [number, "null"]
          exclusiveMinimum: 0
          description: "The Gamma shape: the smaller, the more people differ. Poisson if `null` or left out."
        report_max:
          type: [integer, "null"]
          minimum: 1
          description: "The last row, which holds the whole tail. If left out, the 0.999 quantile, and at least 10."
        opportunities:
          type: [integer, "null"]
          minimum: 0
          description: "The most contacts that the real plan allows, for the diagnostics."
        tail_tolerance:
          type: number
          minimum: 0
          default: 0.000001
          description: "The share above `opportunities` that is still acceptable."
        options: {$ref: "#/components/schemas/Options"}
    NbdReach:
      type: object
      description: The share with at least one contact.
      additionalProperties: false
      required: [probability, percent]
      properties:
        probability: {type: number, description: From 0 to 1.}
        percent: {type: number, description: From 0 to 100.}
    NbdRow:
      type: object
      description: One level of a count distribution.
      additionalProperties: false
      required: [contacts, probability, label, open_tail, cumulative_probability]
      properties:
        contacts: {type: integer, description: The number of contacts.}
        probability: {type: number, description: The share with exactly that many.}
        label: {type: string, description: "The level as text; the last is like `10+`."}
        open_tail: {type: boolean, description: "True on the last row, whose probability is that of this many or more."}
        cumulative_probability: {type: number, description: The share with that many or more.}
    NbdDiagnostics:
      type: object
      description: Whether the unbounded model suits a finite plan.
      additionalProperties: false
      required: [report_max, opportunities, probability_above_opportunities, finite_opportunity_compatible, tail_tolerance]
      properties:
        report_max: {type: integer, description: The last row.}
        opportunities: {type: [integer, "null"], description: As sent.}
        probability_above_opportunities:
          type: [number, "null"]
          description: "The share with more contacts than that; `null` without it."
        finite_opportunity_compatible: {type: boolean, description: "False when that share is above `tail_tolerance`."}
        tail_tolerance: {type: number, description: The tolerance used.}
    NbdResult:
      type: object
      description: A Negative-Binomial distribution of contacts.
      additionalProperties: false
      required: [reach, mean_contacts, average_frequency, size, variance, fit_type, distribution, diagnostics, warnings]
      properties:
        reach: {$ref: "#/components/schemas/NbdReach"}
        mean_contacts: {type: number, description: "The mean per person, tail included."}
        average_frequency: {type: number, description: Contacts per person reached.}
        size: {type: [number, "null"], description: "`null` in the Poisson limit."}
        variance: {type: number, description: Of the contacts per person.}
        fit_type: {type: string, enum: [negative_binomial, poisson_limit], description: The law used.}
        distribution:
          type: array
          items: {$ref: "#/components/schemas/NbdRow"}
          description: "From 0 contacts to `report_max`."
        diagnostics: {$ref: "#/components/schemas/NbdDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    NbdFitRequest:
      type: object
      description: "A sample of the whole universe, with equal weights."
      additionalProperties: false
      required: [counts]
      properties:
        counts:
          type: array
          items: {type: integer}
          description: "At least two: the contacts of each person, those with none included."
        report_max:
          type: [integer, "null"]
          minimum: 1
          description: "The last row, which holds the whole tail. If left out, the 0.999 quantile, and at least 10."
        confidence_level:
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          default: 0.95
          description: "Of the interval for `size`."
        options: {$ref: "#/components/schemas/Options"}
    NbdSizeInterval:
      type: object
      description: "A Wald interval on the log scale; both ends are `null` at the Poisson boundary."
      additionalProperties: false
      required: [lower, upper]
      properties:
        lower: {type: [number, "null"], description: Its lower end.}
        upper: {type: [number, "null"], description: Its upper end.}
    NbdEstimates:
      type: object
      description: Of maximum likelihood.
      additionalProperties: false
      required: [mean_contacts, size, size_interval, variance]
      properties:
        mean_contacts: {type: number, description: The sample mean.}
        size: {type: [number, "null"], description: "`null` at the Poisson boundary."}
        size_interval: {$ref: "#/components/schemas/NbdSizeInterval"}
        variance: {type: number, description: Of the fitted distribution.}
    NbdFitDiagnostics:
      type: object
      description: The sample and the fit.
      additionalProperties: false
      required: ["n", observed_variance, dispersion_index, poisson_boundary, converged, log_likelihood, aic]
      properties:
        "n": {type: integer, description: People in the sample.}
        observed_variance: {type: number, description: "With divisor n − 1."}
        dispersion_index: {type: number, description: That variance over the mean.}
        poisson_boundary: {type: boolean, description: True when Poisson fits as well.}
        converged:
          type: boolean
          description: "False when `size` is at the end of the range searched. It is no test of fit."
        log_likelihood: {type: number, description: At the estimates.}
        aic: {type: number, description: "With two parameters, or one at the boundary."}
    NbdObservedRow:
      type: object
      description: One row of the sample's histogram.
      additionalProperties: false
      required: [contacts, count, proportion]
      properties:
        contacts: {type: integer, description: The number of contacts.}
        count: {type: integer, description: People with that many.}
        proportion: {type: number, description: Their share of the sample.}
    NbdFitResult:
      type: object
      description: A Negative-Binomial fitted to a sample.
      additionalProperties: false
      required: [estimates, diagnostics, observed, fitted_distribution, warnings]
      properties:
        estimates: {$ref: "#/components/schemas/NbdEstimates"}
        diagnostics: {$ref: "#/components/schemas/NbdFitDiagnostics"}
        observed:
          type: array
          items: {$ref: "#/components/schemas/NbdObservedRow"}
          description: From 0 to the largest count.
        fitted_distribution: {$ref: "#/components/schemas/NbdResult"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    FittedRow:
      type: object
      description: One level of a fitted distribution.
      additionalProperties: false
      required: [contacts, probability, cumulative_probability]
      properties:
        contacts: {type: integer, description: The number of contacts.}
        probability: {type: number, description: The share with exactly that many.}
        cumulative_probability: {type: number, description: The share with that many or more.}
    ReachFitRequest:
      type: object
      description: "A schedule and its known reach, in people."
      additionalProperties: false
      required: [insertions, audiences, reach, population]
      properties:
        insertions: {type: array, items: {type: integer, minimum: 1}, minItems: 1, description: One for each vehicle.}
        audiences:
          type: array
          items: {type: number, exclusiveMinimum: 0}
          minItems: 1
          description: "One for each vehicle, for one insertion."
        reach: {type: number, minimum: 0, description: "The schedule's reach, from a survey or a formula."}
        population: {type: number, exclusiveMinimum: 0, description: People in the target universe.}
        precision:
          type: [number, "null"]
          exclusiveMinimum: 0
          description: "The miss that still counts as converged; 0.01% of the population if left out."
        max_iter: {type: integer, minimum: 1, default: 100, description: The most steps of the solver.}
        options: {$ref: "#/components/schemas/Options"}
    ReachSpan:
      type: object
      description: "An interval of reach, in people."
      additionalProperties: false
      required: [min, max]
      properties:
        min: {type: number, description: Its lower end.}
        max: {type: number, description: Its upper end.}
    ReachFitParameters:
      type: object
      description: >-
        The fit. `feasible_reach` is what the family can give with these contacts, `schedule_bounds` what the schedule
        can have.
      additionalProperties: false
      required:
        - alpha
        - beta
        - mean_probability
        - fit_type
        - "n"
        - m
        - population
        - iterations
        - converged
        - feasible_reach
        - schedule_bounds
      properties:
        alpha:
          type: [number, "null"]
          description: "The first Beta parameter: `null` in the binomial limit, 0 in the polarized one."
        beta: {type: [number, "null"], description: "The second, likewise."}
        mean_probability: {type: number, description: The mean chance of seeing an insertion.}
        fit_type: {$ref: "#/components/schemas/FitType"}
        "n": {type: integer, description: The insertions in all.}
        m: {type: integer, description: The number of vehicles.}
        population: {type: number, description: As sent.}
        iterations: {type: integer, description: "Steps of the solver; 0 for a limit."}
        converged: {type: boolean, description: "Whether the fitted reach is within `precision`."}
        feasible_reach: {$ref: "#/components/schemas/ReachSpan"}
        schedule_bounds: {$ref: "#/components/schemas/ReachSpan"}
    FittedReach:
      type: object
      description: In people.
      additionalProperties: false
      required: [external, fitted, difference]
      properties:
        external: {type: number, description: The reach sent.}
        fitted: {type: number, description: The fitted distribution's reach.}
        difference: {type: number, description: Fitted less external.}
    ReachFitIteration:
      type: object
      description: One step of the solver.
      additionalProperties: false
      required: [iteration, alpha, beta, coverage_bbd, difference]
      properties:
        iteration: {type: integer, description: From 1.}
        alpha: {type: number, description: The first Beta parameter tried.}
        beta: {type: number, description: The second.}
        coverage_bbd: {type: number, description: "Their reach, in people."}
        difference: {type: number, description: Fitted less external.}
    ReachFitResult:
      type: object
      description: The Beta-Binomial with a schedule's contacts and reach.
      additionalProperties: false
      required: [parameters, reach, distribution, iteration_history, warnings]
      properties:
        parameters: {$ref: "#/components/schemas/ReachFitParameters"}
        reach: {$ref: "#/components/schemas/FittedReach"}
        distribution:
          type: array
          items: {$ref: "#/components/schemas/FittedRow"}
          description: From 0 contacts to the insertions.
        iteration_history:
          type: array
          items: {$ref: "#/components/schemas/ReachFitIteration"}
          description: The solver's steps.
        warnings: {$ref: "#/components/schemas/Warnings"}
    EffectiveReachType:
      type: string
      enum: [at_least, exact]
      default: at_least
      description: "Whether the target is the share with `frequency` contacts or more, or with exactly that many."
    EffectiveReachRequest:
      type: object
      description: "A target for one vehicle, in proportions."
      additionalProperties: false
      required: [r1, target_reach, frequency, max_insertions]
      properties:
        r1: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, description: The audience of one insertion.}
        target_reach:
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: "The share that should have `frequency` contacts."
        frequency: {type: integer, minimum: 1, description: The contacts that count as effective.}
        max_insertions: {type: integer, minimum: 1, description: "The most insertions to try; at least `frequency`."}
        type: {$ref: "#/components/schemas/EffectiveReachType"}
        tolerance:
          type: number
          exclusiveMinimum: 0
          default: 0.000001
          description: The miss that still counts as converged.
        options: {$ref: "#/components/schemas/Options"}
    EffectiveReachCandidate:
      type: object
      description: The best shape for one number of insertions.
      additionalProperties: false
      required: ["n", log_concentration, predicted, error, fit_type]
      properties:
        "n": {type: integer, description: The insertions.}
        log_concentration: {type: [number, "null"], description: "The log of alpha plus beta; `null` in a limit."}
        predicted: {type: number, description: The share that it gives.}
        error: {type: number, description: Its distance from the target.}
        fit_type: {$ref: "#/components/schemas/FitType"}
    EffectiveReachResult:
      type: object
      description: "The closest Beta-Binomial, at the fewest insertions that come as close."
      additionalProperties: false
      required:
        - alpha
        - beta
        - concentration
        - insertions
        - r1
        - frequency
        - type
        - target_reach
        - predicted_reach
        - error
        - converged
        - fit_type
        - distribution
        - candidates
        - warnings
      properties:
        alpha:
          type: [number, "null"]
          description: "The first Beta parameter: `null` in the binomial limit, 0 in the polarized one."
        beta: {type: [number, "null"], description: "The second, likewise."}
        concentration: {type: [number, "null"], description: Their sum.}
        insertions: {type: integer, description: The insertions chosen.}
        r1: {type: number, description: As sent.}
        frequency: {type: integer, description: As sent.}
        type: {$ref: "#/components/schemas/EffectiveReachType"}
        target_reach: {type: number, description: As sent.}
        predicted_reach: {type: number, description: The share that the answer gives.}
        error: {type: number, description: Its distance from the target.}
        converged: {type: boolean, description: "Whether that is within `tolerance`."}
        fit_type: {$ref: "#/components/schemas/FitType"}
        distribution:
          type: array
          items: {$ref: "#/components/schemas/FittedRow"}
          description: From 0 contacts to the insertions.
        candidates:
          type: array
          items: {$ref: "#/components/schemas/EffectiveReachCandidate"}
          description: "From `frequency` insertions to `max_insertions`."
        warnings: {$ref: "#/components/schemas/Warnings"}
    CellScale:
      type: string
      enum: [count, probability, percent]
      description: "Counts are scaled to sum to 1; probabilities and percentages are used as they stand."
    ObservedCell:
      type: object
      description: A measured level.
      additionalProperties: false
      required: [contacts, observed]
      properties:
        schedule: {type: string, description: "On every row or on none; `1` if left out."}
        contacts: {type: integer, minimum: 0, description: Each level from 0 up appears once.}
        observed: {type: number, description: "In `observed_scale`."}
        open_tail: {type: boolean, description: "True is refused: see `censored_last_level`."}
    PredictedCell:
      type: object
      description: A predicted level.
      additionalProperties: false
      required: [contacts, predicted]
      properties:
        schedule: {type: string, description: "On every row or on none; `1` if left out."}
        contacts: {type: integer, minimum: 0, description: Each level from 0 up appears once.}
        predicted: {type: number, description: "In `predicted_scale`."}
        open_tail: {type: boolean, description: "True is refused: see `censored_last_level`."}
    PredictedReply:
      type: object
      description: A model's whole reply. Only its distribution is read.
      additionalProperties: true
      required: [distribution]
      properties:
        distribution:
          type: array
          items:
            type: object
            additionalProperties: true
            required: [contacts, probability]
            properties:
              contacts: {type: integer, minimum: 0, description: Each level from 0 up appears once.}
              probability: {type: number, description: The share with exactly that many.}
          minItems: 1
          description: Its rows.
    EvaluationRequest:
      type: object
      description: "Two tables with the same schedules and levels, rows in any order."
      additionalProperties: false
      required: [observed, predicted, observed_scale]
      properties:
        observed:
          type: array
          items: {$ref: "#/components/schemas/ObservedCell"}
          minItems: 1
          description: What was measured.
        predicted:
          description: "A list of rows, which needs `predicted_scale`, or a model's reply."
          oneOf:
            - {type: array, items: {$ref: "#/components/schemas/PredictedCell"}, minItems: 1}
            - {$ref: "#/components/schemas/PredictedReply"}
        observed_scale: {$ref: "#/components/schemas/CellScale"}
        predicted_scale: {$ref: "#/components/schemas/CellScale"}
        sum_tolerance:
          type: number
          minimum: 0
          default: 0.005
          description: How far a schedule's probabilities may sum from 1.
        censored_last_level:
          type: boolean
          default: false
          description: True when the last level of both tables stands for that many or more.
        options: {$ref: "#/components/schemas/Options"}
    Score:
      type: object
      description: >-
        A predicted distribution against an observed one, in proportions. The errors of levels are `null` for a model
        that gives reach alone.
      additionalProperties: false
      required:
        - observed_reach
        - predicted_reach
        - reach_signed_error
        - reach_absolute_error
        - kim_relative_reach_error
        - kim_distribution_error
        - total_variation
        - cell_mae
      properties:
        observed_reach: {type: number, description: "1 less the observed share with no contacts."}
        predicted_reach: {type: number, description: "1 less the predicted share with no contacts."}
        reach_signed_error: {type: number, description: Predicted less observed.}
        reach_absolute_error: {type: number, description: Its size.}
        kim_relative_reach_error: {type: number, description: That over the observed reach.}
        kim_distribution_error:
          type: [number, "null"]
          description: "The summed absolute errors from one contact up, over the observed reach."
        total_variation: {type: [number, "null"], description: Half the summed absolute errors of all levels.}
        cell_mae: {type: [number, "null"], description: The mean absolute error of a level.}
    ScheduleScore:
      type: object
      description: "One schedule's errors, in proportions."
      additionalProperties: false
      required:
        - schedule
        - observed_reach
        - predicted_reach
        - reach_signed_error
        - reach_absolute_error
        - kim_relative_reach_error
        - kim_distribution_error
        - total_variation
        - cell_mae
        - observed_mean_contacts
        - predicted_mean_contacts
      properties:
        schedule: {type: string, description: The schedule.}
        observed_reach: {type: number, description: "1 less the observed share with no contacts."}
        predicted_reach: {type: number, description: "1 less the predicted share with no contacts."}
        reach_signed_error: {type: number, description: Predicted less observed.}
        reach_absolute_error: {type: number, description: Its size.}
        kim_relative_reach_error: {type: number, description: That over the observed reach.}
        kim_distribution_error:
          type: number
          description: "The summed absolute errors from one contact up, over the observed reach."
        total_variation: {type: number, description: Half the summed absolute errors of all levels.}
        cell_mae: {type: number, description: The mean absolute error of a level.}
        observed_mean_contacts: {type: [number, "null"], description: "Per person; `null` when censored."}
        predicted_mean_contacts: {type: [number, "null"], description: "Per person; `null` when censored."}
        observed_censored_mean: {type: number, description: "When censored: the mean with the last level taken as exact."}
        predicted_censored_mean: {type: number, description: Likewise.}
    EvaluationSummary:
      type: object
      description: Means over the schedules.
      additionalProperties: false
      required:
        - schedules
        - kim_aer
        - kim_ape
        - mean_total_variation
        - mean_cell_mae
        - mean_reach_absolute_error
        - mean_contact_bias
      properties:
        schedules: {type: integer, description: How many.}
        kim_aer: {type: number, description: "Of `kim_relative_reach_error`."}
        kim_ape: {type: number, description: "Of `kim_distribution_error`."}
        mean_total_variation: {type: number, description: "Of `total_variation`."}
        mean_cell_mae: {type: number, description: "Of `cell_mae`."}
        mean_reach_absolute_error: {type: number, description: "Of `reach_absolute_error`."}
        mean_contact_bias:
          type: [number, "null"]
          description: "Of predicted less observed contacts per person; `null` when censored."
        mean_censored_contact_bias: {type: number, description: "When censored: the same, of the censored means."}
    AlignedRow:
      type: object
      description: One level of both tables.
      additionalProperties: false
      required: [schedule, contacts, observed_probability, predicted_probability]
      properties:
        schedule: {type: string, description: The schedule.}
        contacts: {type: integer, description: The number of contacts.}
        observed_probability: {type: number, description: The measured share.}
        predicted_probability: {type: number, description: The predicted share.}
    InputMass:
      type: object
      description: "The totals as sent: of the counts, or of the probabilities."
      additionalProperties: false
      required: [schedule, observed_input_mass, predicted_input_mass]
      properties:
        schedule: {type: string, description: The schedule.}
        observed_input_mass: {type: number, description: "Of `observed`."}
        predicted_input_mass: {type: number, description: "Of `predicted`."}
    EvaluationInputs:
      type: object
      description: How the tables were read.
      additionalProperties: false
      required: [observed_scale, predicted_scale, predicted_source, sum_tolerance, censored_last_level]
      properties:
        observed_scale: {$ref: "#/components/schemas/CellScale"}
        predicted_scale: {$ref: "#/components/schemas/CellScale"}
        predicted_source: {type: string, enum: [table, model], description: "A list of rows, or a model's reply."}
        sum_tolerance: {type: number, description: The tolerance used.}
        censored_last_level: {type: boolean, description: As sent.}
    EvaluationResult:
      type: object
      description: "The errors, with schedules in the order of their names' bytes."
      additionalProperties: false
      required: [summary, by_schedule, aligned_distribution, input_mass, inputs, warnings]
      properties:
        summary: {$ref: "#/components/schemas/EvaluationSummary"}
        by_schedule: {type: array, items: {$ref: "#/components/schemas/ScheduleScore"}, description: One for each schedule.}
        aligned_distribution:
          type: array
          items: {$ref: "#/components/schemas/AlignedRow"}
          description: "By schedule, then by contacts."
        input_mass: {type: array, items: {$ref: "#/components/schemas/InputMass"}, description: One for each schedule.}
        inputs: {$ref: "#/components/schemas/EvaluationInputs"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    CalibrationRequest:
      description: A mix model, described by exactly one of `totals` and `data`, and the experiments to calibrate it with.
      type: object
      additionalProperties: false
      properties:
        totals: {$ref: "#/components/schemas/CalibrationTotals"}
        data: {$ref: "#/components/schemas/Dataset"}
        experiments: {$ref: "#/components/schemas/Experiments"}
        baseline_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: The belief about a channel's ROI before its experiments. The default is flat above 0.
        custom_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: Returned unchanged for channels without experiments. The default is lognormal(0.2, 0.9).
        adstock_decay_spec: {$ref: "#/components/schemas/DecayByName"}
        alpha: {$ref: "#/components/schemas/AlphaByName"}
        max_lag: {type: integer, minimum: 0, description: The mix model's longest lag in periods. The default is 8.}
        fit_method: {$ref: "#/components/schemas/CalibrationFitMethod"}
        output: {$ref: "#/components/schemas/CalibrationOutput"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    CalibrationSettings:
      description: >-
        A mix model's experiments. Under the standard preset they enter the likelihood, and only `experiments` and
        `baseline_prior` are read. Under `meridian` they set the tested channels' ROI priors, with the request's data, decay and lag.
      type: object
      additionalProperties: false
      properties:
        experiments: {$ref: "#/components/schemas/Experiments"}
        baseline_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: The belief about a channel's ROI before its experiments. The default is flat above 0.
        custom_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: >-
            Shown in the reply's `calibration` for channels with no experiment and no prior in the spec. The model does
            not use it.
        alpha: {$ref: "#/components/schemas/AlphaByName"}
        fit_method: {$ref: "#/components/schemas/CalibrationFitMethod"}
        output: {$ref: "#/components/schemas/CalibrationOutput"}
    AlphaByName:
      description: The decay rate that the duration adjustment assumes, for all channels or by channel. The default is 0.5.
      anyOf:
        - {type: number, minimum: 0, maximum: 1}
        - type: object
          additionalProperties: {type: number, minimum: 0, maximum: 1}
    CalibrationFitMethod:
      description: >-
        `cross_entropy`, the default, gives each family its best parameters. `moments` matches the mean and variance,
        which is what Meridian returns in single precision.
      type: string
      enum: [cross_entropy, moments]
    CalibrationOutput:
      description: What the reply holds.
      type: object
      additionalProperties: false
      properties:
        confidence_level: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, description: The probability inside each summary's interval. The default is 0.9.}
        curves:
          description: Densities to plot for each calibrated channel, at this many points; `true` means 201.
          anyOf:
            - type: boolean
            - {type: integer, minimum: 2, maximum: 2001}
    CalibrationTotals:
      description: The mix model's span of time and its spend by channel.
      type: object
      additionalProperties: false
      required: [start, end, channels]
      properties:
        start: {type: string, format: date, description: The date of the first modelled period.}
        end: {type: string, format: date, description: "The date of the last modelled period, not of its last day."}
        interval_days: {type: integer, minimum: 1, maximum: 1000000, description: The days in a period. The default is 7.}
        kpi_type: {type: string, enum: [revenue, non_revenue], description: Whether the model's KPI is revenue. The default is `revenue`.}
        revenue_per_kpi: {type: number, exclusiveMinimum: 0, description: The revenue from one unit of a `non_revenue` KPI.}
        channels:
          description: The paid channels.
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/ChannelTotal"}
    ChannelTotal:
      description: A paid channel and its spend.
      type: object
      additionalProperties: false
      required: [name, spend]
      properties:
        name: {type: string, minLength: 1, description: A name that no other channel has.}
        spend: {type: number, minimum: 0, description: Spend over all geos and modelled periods.}
        type: {type: string, enum: [media, rf], description: "`rf` for a channel modelled by reach and frequency. The default is `media`."}
    Experiments:
      description: Incrementality experiments; a channel may have several.
      type: array
      items: {$ref: "#/components/schemas/Experiment"}
    Experiment:
      description: >-
        One test of a `channel`, or of several `channels` at once, in one of three forms: `point_estimate` and `standard_error`; or `lift`,
        `lift_interval`, `confidence_level` and `incremental_spend`; or `geox`. The first two also need `spend`,
        `start` and `end`. Only a mix model under the standard preset reads `direction`, `geos`, `coverage` and
        `measured_until`, and takes a joint test.
      type: object
      additionalProperties: false
      properties:
        channel: {type: string, description: The name of a paid channel.}
        channels:
          description: In place of `channel`, those whose spend changed together. The result and the spends are their sums.
          type: array
          items: {type: string}
          minItems: 1
          maxItems: 1000
          uniqueItems: true
        name: {type: string, description: A label that the reply repeats.}
        point_estimate: {type: number, description: Incremental KPI per unit of spend.}
        standard_error: {type: number, exclusiveMinimum: 0, description: The standard error of `point_estimate`.}
        lift: {type: number, description: The incremental KPI that the test measured.}
        lift_interval: {$ref: "#/components/schemas/LiftInterval"}
        confidence_level: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, description: "The level of `lift_interval`, such as 0.9."}
        incremental_spend:
          description: >-
            The difference in spend that the test made. Without `lift` the default is all of `spend`. A cut may be given as a
            negative number, if its `lift` is too.
          type: number
        direction:
          description: Whether the test set `spend` against `spend` less `incremental_spend`, or plus it.
          type: string
          enum: [less, more]
          default: less
        spend: {type: number, minimum: 0, description: "The spend in the test's geos and days without its change: usually business as usual."}
        geos: {type: array, items: {type: string}, minItems: 1, maxItems: 10000, description: The model's geos in which the spend changed. The default is all.}
        coverage:
          description: >-
            The share of the market, or of `geos`, that took part, as for a regional test in a national model. The default is 1;
            for `geox` it follows from the usual spend.
          type: number
          minimum: 1.0e-6
          maximum: 1
        measured_until:
          description: >-
            The day after the last whose outcome the result counts: `end`, or later after a cool-down. Without it the result is
            taken to hold 75% of the carry-over after `end`, with an error wide enough for none or all. For `geox` it is the end.
          type: string
          format: date
        start: {type: string, format: date, description: The test's first day.}
        end: {type: string, format: date, description: "The test's end. Its length is `end` less `start`, so this day is not counted."}
        geox: {$ref: "#/components/schemas/GeoXAnalysis"}
        cell: {type: string, description: The cell of `geox` to use. Required when it has several.}
        point_estimate_adjustment: {type: number, description: Added to the multiplier of the estimate. The default is 0.}
        standard_error_adjustment: {type: number, description: Added to the multiplier of the variance. The default is 0.}
        kpi_type: {type: string, enum: [revenue, non_revenue], description: "What the test measured. Required in a non-revenue model; otherwise the default is `revenue`."}
        revenue_per_kpi: {type: number, exclusiveMinimum: 0, description: The revenue from one unit of a `non_revenue` test's KPI. The default is the model's.}
    LiftInterval:
      description: A two-sided confidence interval of a lift.
      type: object
      additionalProperties: false
      required: [lower, upper]
      properties:
        lower: {type: number, description: The lower end.}
        upper: {type: number, description: The upper end.}
    GeoXAnalysis:
      description: An analysis result of the GeoX library, as JSON. Fields that are not listed are ignored.
      type: object
      additionalProperties: true
      properties:
        results:
          description: The result of each treatment cell, by its name.
          type: object
          additionalProperties: {$ref: "#/components/schemas/GeoXCell"}
        analysis_config:
          description: The analysed window.
          type: object
          additionalProperties: true
          properties:
            analysis_start_date: {type: string, description: "A date, or a timestamp that counts as its written date."}
            analysis_end_date: {type: string, description: "The same, for the end."}
            design:
              description: The study's design.
              type: [object, "null"]
              additionalProperties: true
              properties:
                design_config:
                  description: The design's settings.
                  type: [object, "null"]
                  additionalProperties: true
                  properties:
                    time_granularity: {type: [string, "null"], description: "`daily`, the default, or `weekly`, which adds 6 days to the end; in any letter case."}
    GeoXCell:
      description: One cell's result. The chosen cell needs all three numbers.
      type: object
      additionalProperties: true
      properties:
        icpd:
          description: Incremental KPI per unit of spend.
          type: [object, "null"]
          additionalProperties: true
          properties:
            point_estimate: {type: [number, "null"], description: The estimate.}
            standard_deviation: {type: [number, "null"], description: Its standard error.}
        descriptive_metrics:
          description: Totals of the cell.
          type: [object, "null"]
          additionalProperties: true
          properties:
            estimated_bau_spend: {type: [number, "null"], description: The spend that the cell would have had without the test.}
    CalibrationResult:
      description: An ROI prior for every paid channel.
      type: object
      additionalProperties: false
      required: [prior, model, channels, confidence_level, warnings]
      properties:
        prior:
          description: The priors in the form of a mix model's `spec.prior`. A group without channels is left out.
          type: object
          additionalProperties: false
          properties:
            roi_m:
              description: By channel of impressions.
              type: object
              additionalProperties: {$ref: "#/components/schemas/Distribution"}
            roi_rf:
              description: By channel of reach and frequency.
              type: object
              additionalProperties: {$ref: "#/components/schemas/Distribution"}
        model:
          description: The span of time that the experiments were compared with.
          type: object
          additionalProperties: false
          required: [start, end, interval_days, days]
          properties:
            start: {type: string, format: date, description: The date of the first period.}
            end: {type: string, format: date, description: The date of the last period.}
            interval_days: {type: integer, description: The days in a period.}
            days: {type: integer, description: The days in all periods.}
            revenue_per_kpi: {type: number, description: "The revenue from one unit of the KPI, when the model has one."}
        channels:
          description: The `media` channels and then the `rf` ones, each in request order.
          type: array
          items: {$ref: "#/components/schemas/CalibratedChannel"}
        confidence_level: {type: number, description: The probability inside each summary's interval.}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    CalibratedChannel:
      description: >-
        One channel's prior. The fields from `experiments` on are present when experiments made it. In a mix model under the
        standard preset they do not: a `calibrated` channel then shows the prior that it had before them.
      type: object
      additionalProperties: false
      required: [name, type, spend, source, prior, summary]
      properties:
        name: {type: string, description: The channel's name.}
        type: {type: string, enum: [media, rf], description: The channel's group.}
        spend: {type: number, description: Its spend over the modelled periods.}
        source: {type: string, enum: [calibrated, custom, default, pooled], description: "Whether the channel has experiments, a prior of yours, the default, or one from the standard preset's pool of ROIs."}
        prior: {$ref: "#/components/schemas/Distribution"}
        summary:
          description: The prior in figures. One that is too large for a number is null.
          type: object
          additionalProperties: false
          required: [mean, sd, median, ci_lo, ci_hi]
          properties:
            mean: {type: [number, "null"], description: The mean.}
            sd: {type: [number, "null"], description: The standard deviation.}
            median: {type: [number, "null"], description: The median.}
            ci_lo: {type: [number, "null"], description: The lower end of the equal-tailed interval.}
            ci_hi: {type: [number, "null"], description: Its upper end.}
        experiments:
          description: The channel's experiments, in request order.
          type: array
          items: {$ref: "#/components/schemas/AdjustedExperiment"}
        pooled:
          $ref: "#/components/schemas/ROIEstimate"
          description: The adjusted experiments, weighted by their precision.
        posterior:
          description: The baseline prior times the pooled experiments, trimmed by 0.1% at each end.
          type: object
          additionalProperties: false
          required: [low, high, mean, sd]
          properties:
            low: {type: number, description: The 0.001 quantile before trimming.}
            high: {type: number, description: The 0.999 quantile before trimming.}
            mean: {type: number, description: The mean after trimming.}
            sd: {type: number, description: The standard deviation after trimming.}
        candidates:
          description: Each family that was tried. The one with the lowest loss is the prior.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [distribution, loss, kl]
            properties:
              distribution: {$ref: "#/components/schemas/Distribution"}
              loss: {type: number, description: Its cross-entropy under the posterior.}
              kl: {type: number, description: Its Kullback-Leibler divergence from the posterior; 0 is a perfect fit.}
        curves: {$ref: "#/components/schemas/CalibrationCurves"}
    AdjustedExperiment:
      description: How one experiment was carried over to the model's spend, dates and carry-over.
      type: object
      additionalProperties: false
      required: [index, source, days, periods, capture, tau_spend, tau_recency, tau_duration, gamma_duration, raw, adjusted, weight]
      properties:
        index: {type: integer, description: Its position in the request's `experiments`.}
        name: {type: string, description: "Its label, if it has one."}
        source: {type: string, enum: [generic, geox], description: The form it was given in.}
        days: {type: integer, description: Its length in days.}
        periods: {type: integer, description: "Its length in model periods, at least 1."}
        capture: {type: number, description: The share of the lagged effect that falls within that length.}
        tau_spend: {type: number, description: Variance added because its daily spend differs from the channel's.}
        tau_recency: {type: number, description: Variance added for its age.}
        tau_duration: {type: number, description: Variance added for the effect that it missed.}
        gamma_duration: {type: number, description: "The multiplier of its estimate, 1 / `capture`."}
        raw: {$ref: "#/components/schemas/ROIEstimate"}
        adjusted: {$ref: "#/components/schemas/ROIEstimate"}
        weight: {type: number, description: Its share in the pooled estimate.}
    ROIEstimate:
      description: An estimate of revenue per unit of spend.
      type: object
      additionalProperties: false
      required: [point_estimate, standard_error]
      properties:
        point_estimate: {type: number, description: The estimate.}
        standard_error: {type: number, description: Its standard error.}
    CalibrationCurves:
      description: Densities at evenly spaced ROIs from the posterior's `low` to its `high`.
      type: object
      additionalProperties: false
      required: [roi, posterior, prior, experiments]
      properties:
        roi: {type: array, items: {type: number}, description: The ROIs.}
        posterior: {$ref: "#/components/schemas/Densities", description: The trimmed posterior.}
        prior: {$ref: "#/components/schemas/Densities", description: The chosen prior.}
        baseline: {$ref: "#/components/schemas/Densities", description: "The baseline prior, if one was given."}
        experiments: {type: array, items: {$ref: "#/components/schemas/Densities"}, description: Each adjusted experiment's normal.}
    Densities:
      description: A density at each point; null where it is infinite.
      type: array
      items: {type: [number, "null"]}
    Distribution:
      description: A probability distribution. Families and parameters are named as in TensorFlow Probability. A prior may leave its family to the parameter.
      anyOf:
        - $ref: "#/components/schemas/LogNormalDistribution"
        - $ref: "#/components/schemas/NormalDistribution"
        - $ref: "#/components/schemas/GammaDistribution"
        - $ref: "#/components/schemas/HalfNormalDistribution"
        - $ref: "#/components/schemas/TruncatedNormalDistribution"
        - $ref: "#/components/schemas/BetaDistribution"
        - $ref: "#/components/schemas/UniformDistribution"
        - $ref: "#/components/schemas/DeterministicDistribution"
        - $ref: "#/components/schemas/RangeBelief"
        - $ref: "#/components/schemas/MomentsBelief"

    RangeBelief:
      description: >-
        A prior by its 90% range. It is lognormal for an ROI or another positive number, beta for a share, and normal
        for a number of either sign. With a `low` of 0, 95% is below `high`.
      type: object
      additionalProperties: false
      required: [low, high]
      properties:
        low: {type: number, description: The 5th percentile.}
        high: {type: number, description: The 95th percentile.}

    MomentsBelief:
      description: A prior by its mean and standard deviation, in the family that a range would have.
      type: object
      additionalProperties: false
      required: [mean, sd]
      properties:
        mean: {type: number, description: The mean.}
        sd: {type: number, exclusiveMinimum: 0, description: The standard deviation.}

    LogNormalDistribution:
      description: The exponential of a normal, plus an optional shift.
      type: object
      additionalProperties: false
      required: [family, loc, scale]
      properties:
        family: {const: lognormal, description: The family's name.}
        loc: {type: number, description: "The mean of the logarithm."}
        scale: {type: number, exclusiveMinimum: 0, description: "The standard deviation of the logarithm."}
        shift: {type: number, description: "Added to every value; 0 if left out."}
    NormalDistribution:
      description: A normal distribution.
      type: object
      additionalProperties: false
      required: [family, loc, scale]
      properties:
        family: {const: normal, description: The family's name.}
        loc: {type: number, description: "The mean."}
        scale: {type: number, exclusiveMinimum: 0, description: "The standard deviation."}
    GammaDistribution:
      description: A gamma distribution, with mean concentration / rate.
      type: object
      additionalProperties: false
      required: [family, concentration, rate]
      properties:
        family: {const: gamma, description: The family's name.}
        concentration: {type: number, exclusiveMinimum: 0, description: "The shape."}
        rate: {type: number, exclusiveMinimum: 0, description: "The inverse of the scale."}
    HalfNormalDistribution:
      description: The absolute value of a normal with mean 0.
      type: object
      additionalProperties: false
      required: [family, scale]
      properties:
        family: {const: half_normal, description: The family's name.}
        scale: {type: number, exclusiveMinimum: 0, description: "The standard deviation of that normal."}
    TruncatedNormalDistribution:
      description: A normal cut to an interval.
      type: object
      additionalProperties: false
      required: [family, loc, scale, low, high]
      properties:
        family: {const: truncated_normal, description: The family's name.}
        loc: {type: number, description: "The mean before the cut."}
        scale: {type: number, exclusiveMinimum: 0, description: "The standard deviation before the cut."}
        low: {type: number, description: "The lowest value."}
        high: {type: number, description: "The highest value, above `low`."}
    BetaDistribution:
      description: A beta distribution on 0 to 1, with mean concentration1 / (concentration1 + concentration0).
      type: object
      additionalProperties: false
      required: [family, concentration1, concentration0]
      properties:
        family: {const: beta, description: The family's name.}
        concentration1: {type: number, exclusiveMinimum: 0, description: "The shape that pulls toward 1."}
        concentration0: {type: number, exclusiveMinimum: 0, description: "The shape that pulls toward 0."}
    UniformDistribution:
      description: A flat distribution on an interval.
      type: object
      additionalProperties: false
      required: [family, low, high]
      properties:
        family: {const: uniform, description: The family's name.}
        low: {type: number, description: "The lowest value."}
        high: {type: number, description: "The highest value, above `low`."}
    DeterministicDistribution:
      description: One fixed value.
      type: object
      additionalProperties: false
      required: [family, loc]
      properties:
        family: {const: deterministic, description: The family's name.}
        loc: {type: number, description: "The value."}
    DistributionByName:
      description: One distribution for all, or an object from name to distribution. A name left out keeps the default.
      anyOf:
        - $ref: "#/components/schemas/Distribution"
        - type: object
          additionalProperties: {$ref: "#/components/schemas/Distribution"}
    Decay:
      description: The shape in which a channel's effect fades over the lags.
      type: string
      enum: [geometric, binomial]
    DecayByName:
      description: One decay for all channels, or an object from channel to decay. The default is `geometric`.
      anyOf:
        - $ref: "#/components/schemas/Decay"
        - type: object
          additionalProperties: {$ref: "#/components/schemas/Decay"}
    MixRequest:
      description: A mix model to draw from.
      type: object
      additionalProperties: false
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        sampling: {$ref: "#/components/schemas/MixSampling"}
        selection: {$ref: "#/components/schemas/MixSelection"}
        versus: {$ref: "#/components/schemas/Versus"}
        margin: {$ref: "#/components/schemas/Margin"}
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
    MixAnalyzeRequest:
      description: >-
        Either `saved_model`, or `data` and `draws` with the `spec` and `calibration` that the draws came from.
      type: object
      additionalProperties: false
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        selection: {$ref: "#/components/schemas/MixSelection"}
        versus: {$ref: "#/components/schemas/Versus"}
        margin: {$ref: "#/components/schemas/Margin"}
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
    SavedModel:
      description: >-
        The file that `/v1/mmm/fit?format=model` gives, in base64. It holds the data, the spec and the draws. A
        request may send it as the multipart part `saved_model` instead.
      type: string
      contentEncoding: "base64"
      minLength: 1
    PaidPriorType:
      description: >-
        What the prior of a paid channel is stated on: its ROI, its marginal ROI, its share of the outcome or its
        coefficient.
      type: string
      enum: [roi, mroi, contribution, coefficient]
      default: roi
    UnpaidPriorType:
      description: >-
        What the prior of an organic channel or a treatment is stated on: its share of the outcome or its coefficient.
      type: string
      enum: [contribution, coefficient]
      default: contribution
    BaselineValue:
      description: >-
        A treatment's value in the baseline, after any division by population: a number, or its least or greatest
        value.
      anyOf:
        - {type: number}
        - {type: string, enum: [min, max]}
    MixSpec:
      description: The model's options, under Meridian's names.
      type: object
      additionalProperties: false
      properties:
        preset:
          description: >-
            The set of defaults for every other option. `standard` aims at the true ROI; `meridian` is that of Google's
            Meridian. Supplied draws imply the preset in their fingerprint, or else `meridian`.
          type: string
          enum: [standard, meridian]
          default: standard
        allows_negative_aggregate_baseline:
          description: >-
            Lifts the rule that the baseline, summed over all geos and periods, is not negative in any draw.
          type: boolean
          default: false
        knots:
          description: >-
            Replaces the time effect by that number of knots, or by knots at those periods, counted from 0. The `meridian`
            preset has one in every period, or 1 in a national model.
          anyOf:
            - {type: integer, minimum: 1}
            - {type: array, items: {type: integer, minimum: 0}, minItems: 1}
        enable_aks:
          description: Chooses the knots from the KPI. Not with `knots`.
          type: boolean
          default: false
        holidays:
          description: >-
            A country's ISO 3166 code, such as `US`, `GB` or `AU-NSW`; `/v1/limits` lists them. Each of its public holidays
            gets an effect of its own. Not with knots.
          type: string
          maxLength: 10
        events:
          description: Your own occasions, such as a yearly sale. Dates after the data enter forecasts. Not with knots.
          type: array
          items: {$ref: "#/components/schemas/MixEvent"}
          maxItems: 100
        max_lag:
          description: >-
            The number of later periods that media carry over into. The default is as many as cover 13 weeks; under
            the `meridian` preset it is 8.
          type: integer
          minimum: 0
        adstock_decay_spec: {$ref: "#/components/schemas/DecayByName"}
        saturation_spec:
          description: Whether returns diminish, for all channels or by channel. The default is `hill`.
          anyOf:
            - {type: string, enum: [hill, "none"]}
            - {type: object, additionalProperties: {type: string, enum: [hill, "none"]}}
        hill_before_adstock:
          description: Saturates impressions before they carry over. Reach-and-frequency channels always do.
          type: boolean
          default: false
        media_before:
          description: >-
            What ran before a table with fewer than `max_lag` leading rows: `usual`, each channel at its mean over the first
            `max_lag` + 1 periods, or `none`. The standard preset takes `usual` unless the first periods clearly show a launch;
            `meridian` takes `none`.
          type: string
          enum: [usual, "none"]
        media_effects_dist:
          description: How a channel's coefficient varies between geos. Only `normal` lets it be negative.
          type: string
          enum: [log_normal, normal]
          default: log_normal
        media_prior_type: {$ref: "#/components/schemas/PaidPriorType"}
        rf_prior_type: {$ref: "#/components/schemas/PaidPriorType"}
        organic_media_prior_type: {$ref: "#/components/schemas/UnpaidPriorType"}
        organic_rf_prior_type: {$ref: "#/components/schemas/UnpaidPriorType"}
        non_media_treatments_prior_type: {$ref: "#/components/schemas/UnpaidPriorType"}
        unique_sigma_for_each_geo:
          description: Gives each geo its own noise.
          type: boolean
          default: false
        baseline_geo:
          description: The geo whose geo effect is 0, by name or by index from 0. The default is the most populous.
          anyOf:
            - {type: string}
            - {type: integer, minimum: 0}
        non_media_baseline_values:
          description: >-
            What each treatment is compared with: in column order, by name, or one for all. The default is `min`.
          anyOf:
            - {type: array, items: {$ref: "#/components/schemas/BaselineValue"}}
            - {type: object, additionalProperties: {$ref: "#/components/schemas/BaselineValue"}}
            - {$ref: "#/components/schemas/BaselineValue"}
        control_population_scaling:
          description: The controls to divide by population.
          type: array
          items: {type: string}
        non_media_population_scaling:
          description: The treatments to divide by population.
          type: array
          items: {type: string}
        drifting:
          description: The channels whose strength may move smoothly over time, shrunk toward constant. Not under `meridian`.
          type: array
          items: {type: string}
        holdout: {$ref: "#/components/schemas/MixHoldout"}
        roi_calibration_period:
          description: By impressions channel, the dates whose media its ROI prior is about. The default is all.
          type: object
          additionalProperties: {type: array, items: {$ref: "#/components/schemas/DateRange"}}
        rf_roi_calibration_period:
          description: The same for reach-and-frequency channels.
          type: object
          additionalProperties: {type: array, items: {$ref: "#/components/schemas/DateRange"}}
        prior: {$ref: "#/components/schemas/MixPriors"}
    MixEvent:
      description: Something that moves the KPI by the same amount whenever it happens.
      type: object
      additionalProperties: false
      required: [name, dates]
      properties:
        name:
          description: What replies call it.
          type: string
          minLength: 1
          maxLength: 200
        dates:
          description: The day on which it starts, each time.
          type: array
          items: {type: string, format: date}
          minItems: 1
          maxItems: 10000
        days:
          description: How long it lasts.
          type: integer
          minimum: 1
          maximum: 3660
          default: 1

    MixPriors:
      description: >-
        Priors by parameter. These take one distribution: `knot_values`, `tau_g_excl_baseline`, `sigma`, `drift_scale`,
        `drift_persistence`, `shock_scale`, `season_scale`, `events_scale`, `geo_drift_ratio`, `geo_drift_persistence`,
        `roi_pool_mean` and `roi_pool_spread`. These may go by name: `gamma_c`, `xi_c`, `gamma_n`, `xi_n`, `contribution_n`,
        and `alpha`, `ec`, `slope`, `delay`, `eta`, `roi`, `mroi`, `contribution`, `beta` or `allowance` with the suffix
        `_m`, `_rf`, `_om` or `_orf`.
      type: object
      additionalProperties: {$ref: "#/components/schemas/DistributionByName"}
    MixHoldout:
      description: Cells to leave out of the likelihood, to test the fit on. Their media still carry over.
      type: object
      additionalProperties: false
      properties:
        times:
          description: Periods held out in every geo.
          type: array
          items: {type: string, format: date}
        cells:
          description: Single cells held out.
          type: array
          items: {$ref: "#/components/schemas/MixCell"}
    MixCell:
      description: A geo in a period.
      type: object
      additionalProperties: false
      required: [geo, time]
      properties:
        geo:
          description: The geo's name.
          type: string
        time:
          description: The period's date.
          type: string
          format: date
    DateRange:
      description: Dates from one to another, both included.
      type: object
      additionalProperties: false
      required: [start, end]
      properties:
        start:
          description: The first day.
          type: string
          format: date
        end:
          description: The last day.
          type: string
          format: date
    MixSampling:
      description: >-
        How to draw. `/v1/mmm/prior` reads only `draws` and `seed`. Equal requests give equal draws on any number of
        cores.
      type: object
      additionalProperties: false
      properties:
        chains:
          description: The number of chains.
          type: integer
          minimum: 1
          default: 4
        warmup:
          description: Steps to discard in each chain. By default the service chooses.
          type: integer
          minimum: 0
        draws:
          description: >-
            Draws to keep in each chain. Without it a fit keeps 500, or 200 for a large model under the standard
            preset, and up to 2,000 if it needs them to converge.
          type: integer
          minimum: 1
        seed:
          description: The seed of the random numbers.
          type: integer
          default: 0
    MixSelection:
      description: >-
        The cells that summaries cover. It never narrows the fit, and media from other periods still carry over.
      type: object
      additionalProperties: false
      properties:
        selected_geos:
          description: Geos by name. The default is all.
          type: array
          items: {type: string}
          minItems: 1
        selected_times:
          description: Periods by date. The default is all.
          type: array
          items: {type: string, format: date}
          minItems: 1
        start:
          description: Selects the periods dated on or after this day. Not with `selected_times`.
          type: string
          format: date
        end:
          description: Selects the periods dated on or before this day. Not with `selected_times`.
          type: string
          format: date
        use_kpi:
          description: Reports a non-revenue KPI in its own units, not as revenue.
          type: boolean
          default: false
    Versus:
      description: Periods to compare the selected ones with, which adds `change` to the reply. The selection needs dates.
      type: object
      additionalProperties: false
      required: [start, end]
      properties:
        start:
          description: Takes the periods dated on or after this day.
          type: string
          format: date
        end:
          description: Takes the periods dated on or before this day.
          type: string
          format: date
    MixOutput:
      description: What the reply holds beyond its usual parts.
      type: object
      additionalProperties: false
      properties:
        confidence_level:
          description: The probability inside each credible interval.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          default: 0.9
        draws:
          description: The draws of every parameter, or of those listed.
          anyOf:
            - {type: boolean}
            - {type: array, items: {type: string}}
        response_curves:
          description: Each paid channel's outcome at 0, 0.2, … 2 times its media, or at the multipliers listed.
          anyOf:
            - {type: boolean}
            - {type: array, items: {type: number, minimum: 0}}
        prior_posterior:
          description: >-
            Percentiles of the prior and the posterior: of the knots and each channel's ROI (or whatever its prior is
            on), or of the parameters listed.
          anyOf:
            - {type: boolean}
            - {type: array, items: {type: string}}
        contributions:
          description: What each term added, by period or summed by the calendar. A period counts where its date falls.
          type: string
          enum: [period, month, quarter, year]
        optimal_frequency:
          description: The best frequency of each paid reach-and-frequency channel.
          type: boolean
          default: false
        log_density:
          description: The log likelihood and log prior of each draw.
          type: boolean
          default: false
        scaled_data:
          description: The data as the model sees them.
          type: boolean
          default: false
        saved_model:
          description: The saved model, in base64. Not from `/v1/mmm/prior`.
          type: boolean
          default: false
        frontier:
          description: >-
            For `/v1/mmm/optimize`: the best plan at other budgets too. True takes ten, from a quarter of the budget to
            twice it; a list gives the amounts.
          default: false
          anyOf:
            - {type: boolean}
            - {type: array, items: {type: number, exclusiveMinimum: 0, maximum: 1.0e+18}, minItems: 1, maxItems: 100}
    MixDraws:
      description: >-
        Draws by parameter name, as nested lists: chain, draw, then geo and channel where the parameter has them. A
        reply's draws can be sent back unchanged.
      type: object
      additionalProperties: {anyOf: [{type: array, items: {}}, {type: string}]}
      properties:
        fingerprint:
          description: >-
            Ties the draws to their data and spec; with others they are refused. Leave it out for draws made
            elsewhere.
          type: string
    MixReport:
      description: What a set of draws says about the data.
      type: object
      additionalProperties: false
      required: [distribution, outcome, confidence_level, margin, break_even_roi, model, channels, total_paid, expected_outcome, baseline, negative_baseline_probability, parameters, fit, diagnostics, warnings]
      properties:
        distribution:
          description: Where the draws came from.
          type: string
          enum: [prior, posterior, supplied]
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        margin:
          description: The share of revenue that profit counts; null unless the outcome is revenue.
          type: [number, "null"]
        break_even_roi:
          description: The ROI at which profit is 0; null likewise.
          type: [number, "null"]
        currency:
          description: That of `data.currency`.
          type: string
        model: {$ref: "#/components/schemas/MixModelFacts"}
        channels:
          description: Paid impressions, paid reach and frequency, the same two organic, then treatments.
          type: array
          items: {$ref: "#/components/schemas/ChannelEffect"}
        total_paid: {$ref: "#/components/schemas/PaidTotal"}
        expected_outcome:
          description: The outcome that the model expects in the selection, without noise.
          $ref: "#/components/schemas/Summary"
        baseline: {$ref: "#/components/schemas/MixBaseline"}
        negative_baseline_probability:
          description: The share of draws whose baseline is below 0 in the selection.
          type: number
        parameters:
          description: By name, every parameter but `mu_t` and the deviations; the last axis runs fastest.
          type: object
          additionalProperties: {type: array, items: {$ref: "#/components/schemas/ParameterSummary"}}
        fit: {$ref: "#/components/schemas/MixFit"}
        review: {$ref: "#/components/schemas/MixReview"}
        diagnostics: {$ref: "#/components/schemas/MixDiagnostics"}
        contributions: {$ref: "#/components/schemas/Contributions"}
        change: {$ref: "#/components/schemas/MixChange"}
        drifting:
          description: By channel of `spec.drifting`.
          type: array
          items: {$ref: "#/components/schemas/ChannelStrength"}
        response_curves:
          description: On request, by paid channel.
          type: array
          items: {$ref: "#/components/schemas/ResponseCurve"}
        optimal_frequency:
          description: On request, by paid reach-and-frequency channel.
          type: array
          items: {$ref: "#/components/schemas/OptimalFrequency"}
        prior_posterior:
          description: On request, by element of each parameter.
          type: array
          items: {$ref: "#/components/schemas/PriorPosterior"}
        log_density: {$ref: "#/components/schemas/MixLogDensity"}
        scaled_data: {$ref: "#/components/schemas/MixScaledData"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        experiments: {$ref: "#/components/schemas/ExperimentComparisons"}
        prior_experiments: {$ref: "#/components/schemas/PriorExperiments"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    Summary:
      description: A quantity over all draws. Every field is null if it is undefined in any draw.
      type: object
      additionalProperties: false
      required: [mean, sd, median, ci_lo, ci_hi, ess, r_hat]
      properties:
        mean:
          description: The mean.
          type: [number, "null"]
        sd:
          description: The standard deviation.
          type: [number, "null"]
        median:
          description: The median.
          type: [number, "null"]
        ci_lo:
          description: The lower end of the equal-tailed credible interval.
          type: [number, "null"]
        ci_hi:
          description: Its upper end.
          type: [number, "null"]
        ess:
          description: The bulk effective sample size; null for a constant, or under 4 draws a chain.
          type: [number, "null"]
        r_hat:
          description: Meridian's R-hat; null as `ess` is, and for one chain.
          type: [number, "null"]
    BriefSummary:
      description: A mean over all draws, with its interval.
      type: object
      additionalProperties: false
      required: [mean, ci_lo, ci_hi]
      properties:
        mean:
          description: The mean.
          type: [number, "null"]
        ci_lo:
          description: The lower end of the equal-tailed credible interval.
          type: [number, "null"]
        ci_hi:
          description: Its upper end.
          type: [number, "null"]
    ParameterSummary:
      description: One element of a parameter.
      type: object
      additionalProperties: false
      required: [mean, sd, median, ci_lo, ci_hi, ess, r_hat]
      properties:
        channel:
          description: The channel, control or treatment.
          type: string
        geo:
          description: The geo.
          type: string
        knot:
          description: The knot's index in `model.knots`.
          type: integer
        name:
          description: The wave of the season, the weekday or the event.
          type: string
        mean:
          description: The mean.
          type: [number, "null"]
        sd:
          description: The standard deviation.
          type: [number, "null"]
        median:
          description: The median.
          type: [number, "null"]
        ci_lo:
          description: The lower end of the equal-tailed credible interval.
          type: [number, "null"]
        ci_hi:
          description: Its upper end.
          type: [number, "null"]
        ess:
          description: The bulk effective sample size; null for a constant, or under 4 draws a chain.
          type: [number, "null"]
        r_hat:
          description: Meridian's R-hat; null as `ess` is, and for one chain.
          type: [number, "null"]
    PriorPosterior:
      description: One element of a parameter, before and after the data.
      type: object
      additionalProperties: false
      required: [parameter, prior]
      properties:
        parameter:
          description: The parameter's name.
          type: string
        channel:
          description: The channel, control or treatment.
          type: string
        geo:
          description: The geo.
          type: string
        knot:
          description: The knot's index in `model.knots`.
          type: integer
        name:
          description: The wave of the season, the weekday or the event.
          type: string
        time:
          description: The period, for `mu_t`.
          type: string
          format: date
        prior:
          description: Percentiles 1 to 99 of prior draws.
          type: array
          items: {type: [number, "null"]}
        posterior:
          description: Percentiles 1 to 99 of the posterior or supplied draws.
          type: array
          items: {type: [number, "null"]}
    MixModelFacts:
      description: The model as it was resolved against the data.
      type: object
      additionalProperties: false
      required: [preset, national, geos, times, n_geos, n_times, n_media_times, baseline_geo, max_lag, n_knots, knots, allows_negative_aggregate_baseline, total_outcome, scaling, non_media_baseline_values, prior]
      properties:
        preset:
          description: The set of defaults in force.
          type: string
          enum: [standard, meridian]
        national:
          description: Whether there is one geo.
          type: boolean
        geos:
          description: The order of every geo axis.
          type: array
          items: {type: string}
        times:
          description: The periods that have a KPI.
          type: array
          items: {type: string, format: date}
        n_geos:
          description: The number of geos.
          type: integer
        n_times:
          description: The number of periods with a KPI.
          type: integer
        n_media_times:
          description: That with the lag periods before them.
          type: integer
        baseline_geo:
          description: The geo whose geo effect is 0.
          type: string
        max_lag:
          description: The number of later periods that media carry over into.
          type: integer
        media_before:
          description: What the model takes to have run before the table. Only where it had that to assume.
          type: string
          enum: [usual, "none"]
        delayed:
          description: The channels whose decay is bent by a `delay_X`, learnt or fixed. Left out if there are none.
          type: array
          items: {type: string}
        n_knots:
          description: The number of knots, which is 0 unless they are the time effect.
          type: integer
        knots:
          description: Each knot's period, counted from 0.
          type: array
          items: {type: integer}
        allows_negative_aggregate_baseline:
          description: Whether the baseline constraint is off.
          type: boolean
        total_outcome:
          description: The KPI times its revenue, over all cells.
          type: number
        scaling: {$ref: "#/components/schemas/MixScaling"}
        non_media_baseline_values:
          description: Each treatment's value in the baseline.
          type: object
          additionalProperties: {type: number}
        prior:
          description: The priors in force.
          $ref: "#/components/schemas/MixPriors"
        constraint: {$ref: "#/components/schemas/BaselineConstraint"}
    MixScaling:
      description: The statistics that the data are scaled by.
      type: object
      additionalProperties: false
      required: [geo_sizes, kpi_mean, kpi_sd, media_medians, means, sds]
      properties:
        geo_sizes:
          description: What each geo's KPI is divided by. It is its mean KPI or, under the `meridian` preset, its population.
          type: array
          items: {type: number}
        kpi_mean:
          description: The mean of the KPI so divided.
          type: number
        kpi_sd:
          description: Its standard deviation.
          type: number
        media_medians:
          description: By channel, the median of its non-zero impressions or reach per head.
          type: object
          additionalProperties: {type: number}
        means:
          description: The mean of each control and treatment.
          type: object
          additionalProperties: {type: number}
        sds:
          description: Their standard deviations.
          type: object
          additionalProperties: {type: number}
    BaselineConstraint:
      description: The constants of the non-negative baseline.
      type: object
      additionalProperties: false
      required: [threshold]
      properties:
        threshold:
          description: The weighted sum of the scaled KPI at which the outcome is 0.
          type: number
        knot_norm:
          description: The length of `knot_weights`.
          type: number
        knot_weights:
          description: Each knot's weight in the aggregate baseline, if the time effect has knots.
          type: array
          items: {type: number}
    ChannelEffect:
      description: What a channel or treatment adds. Spend and returns are for paid channels only.
      type: object
      additionalProperties: false
      required: [name, type, incremental_outcome, pct_of_contribution, evidence, evidence_reason]
      properties:
        name:
          description: Its name.
          type: string
        type:
          description: Its kind.
          type: string
          enum: [media, rf, organic_media, organic_rf, non_media]
        spend:
          description: Its spend in the selection.
          type: number
        pct_of_spend:
          description: That as a percentage of all paid spend.
          type: [number, "null"]
        incremental_outcome:
          description: The outcome that would be lost without it.
          $ref: "#/components/schemas/Summary"
        pct_of_contribution:
          description: That as a percentage of the mean expected outcome.
          $ref: "#/components/schemas/Summary"
        roi:
          description: Incremental outcome per unit of spend.
          $ref: "#/components/schemas/Summary"
        evidence: {$ref: "#/components/schemas/Evidence"}
        evidence_reason: {$ref: "#/components/schemas/EvidenceReason"}
        roi_before_allowance:
          description: >-
            The outcome that goes with the channel in the data, per unit of spend, before any of it is put down to demand
            that the spend followed. Only where the model makes that allowance.
          $ref: "#/components/schemas/Summary"
        profit:
          description: Margin × incremental outcome − spend. Null without spend, or unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/Summary"}, {type: "null"}]
        outcome_of_spend:
          description: >-
            With dates selected, what the spend of those periods earned, whenever it arrived: without the carry-over of
            earlier media, and with its own, even past the data's end.
          $ref: "#/components/schemas/Summary"
        roi_of_spend:
          description: That per unit of spend. It is the ROI to judge a part of the data by.
          $ref: "#/components/schemas/Summary"
        mroi_of_spend:
          description: The return on 1% more of that spend.
          $ref: "#/components/schemas/Summary"
        profit_of_spend:
          description: Margin × `outcome_of_spend` − spend, if the outcome is revenue.
          $ref: "#/components/schemas/Summary"
        mroi:
          description: The return on 1% more spend.
          $ref: "#/components/schemas/Summary"
        cpik:
          description: Spend per incremental unit of the KPI.
          $ref: "#/components/schemas/Summary"
    PaidTotal:
      description: All paid channels together.
      type: object
      additionalProperties: false
      required: [spend, incremental_outcome, pct_of_contribution, roi]
      properties:
        spend:
          description: Their spend in the selection.
          type: number
        incremental_outcome:
          description: The outcome that would be lost without them.
          $ref: "#/components/schemas/Summary"
        pct_of_contribution:
          description: That as a percentage of the mean expected outcome.
          $ref: "#/components/schemas/Summary"
        roi:
          description: Incremental outcome per unit of spend.
          $ref: "#/components/schemas/Summary"
        profit:
          description: Margin × incremental outcome − spend. Null without spend, or unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/Summary"}, {type: "null"}]
        outcome_of_spend:
          description: >-
            With dates selected, what the spend of those periods earned, whenever it arrived: without the carry-over of
            earlier media, and with its own, even past the data's end.
          $ref: "#/components/schemas/Summary"
        roi_of_spend:
          description: That per unit of spend. It is the ROI to judge a part of the data by.
          $ref: "#/components/schemas/Summary"
        profit_of_spend:
          description: Margin × `outcome_of_spend` − spend, if the outcome is revenue.
          $ref: "#/components/schemas/Summary"
    MixBaseline:
      description: The outcome with no media, and treatments at their baseline values.
      type: object
      additionalProperties: false
      required: [outcome, pct_of_contribution, min_outcome, over_time, parts]
      properties:
        outcome:
          description: Its total in the selection.
          $ref: "#/components/schemas/Summary"
        pct_of_contribution:
          description: That as a percentage of the mean expected outcome.
          $ref: "#/components/schemas/Summary"
        min_outcome:
          description: The least total of any draw.
          type: [number, "null"]
        over_time:
          description: By selected period.
          type: array
          items: {$ref: "#/components/schemas/BaselinePeriod"}
        parts:
          description: What it is made of. Their means add up to its own.
          type: array
          items: {$ref: "#/components/schemas/BaselinePart"}

    BaselinePart:
      description: One part of the baseline.
      type: object
      additionalProperties: false
      required: [name, outcome, over_time]
      properties:
        name:
          description: >-
            `drift` is the slow movement that nothing in the table explains, and `allowance` the demand that spend
            followed, measured from its mean. Knots count as `trend`.
          type: string
          enum: [level, trend, season, weekday, events, drift, controls, allowance]
        outcome:
          description: Its mean total in the selection.
          type: [number, "null"]
        over_time:
          description: Its mean in each selected period.
          type: array
          items: {type: [number, "null"]}
    PriorExperiments:
      description: The tests that set ROI priors under the `meridian` preset. A saved model keeps them.
      type: array
      items: {$ref: "#/components/schemas/PriorExperiment"}
    PriorExperiment:
      description: One such test. A model saved by 0.1.0 knows only its channel.
      type: object
      additionalProperties: false
      required: [channel]
      properties:
        channel:
          description: The channel.
          type: string
        name:
          description: The test's name.
          type: string
        measured:
          description: The ROI that it found.
          type: number
        standard_error:
          description: Its standard error.
          type: number
    Contributions:
      description: The expected outcome by term and by stretch of time. Every list has a value for each stretch.
      type: object
      additionalProperties: false
      required: [grain, periods, labels, n_periods, actual, expected, terms]
      properties:
        grain:
          description: The length of a stretch.
          type: string
          enum: [period, month, quarter, year]
        periods:
          description: The first day of each month, quarter or year, or the date of each period.
          type: array
          items: {type: string, format: date}
        labels:
          description: Their names, such as `Q1 2025`.
          type: array
          items: {type: string}
        n_periods:
          description: The selected periods that are dated in each.
          type: array
          items: {type: integer}
        actual:
          description: The actual outcome.
          type: array
          items: {type: number}
        expected:
          description: The sum of the terms' means.
          type: array
          items: {type: [number, "null"]}
        terms:
          description: The parts of the baseline, then channels, treatments and controls.
          type: array
          items: {$ref: "#/components/schemas/Contribution"}
    Contribution:
      description: What one term added. A treatment is measured from its baseline value, and a control from its mean.
      type: object
      additionalProperties: false
      required: [name, type, mean, ci_lo, ci_hi]
      properties:
        name:
          description: Unique among the terms. One that is taken gets its type in brackets.
          type: string
        type:
          description: Its kind. The parts of the baseline are those of `baseline.parts`, with each control on its own.
          type: string
          enum: [baseline, control, non_media, media, rf, organic_media, organic_rf]
        mean:
          description: The means.
          type: array
          items: {type: [number, "null"]}
        ci_lo:
          description: The lower ends of the credible intervals.
          type: array
          items: {type: [number, "null"]}
        ci_hi:
          description: Their upper ends.
          type: array
          items: {type: [number, "null"]}
    MixChange:
      description: Why the outcome of the selected periods differs from that of `versus`.
      type: object
      additionalProperties: false
      required: [selection, versus, actual, terms, unexplained, demand]
      properties:
        selection:
          description: The selected periods.
          $ref: "#/components/schemas/Stretch"
        versus:
          description: Those that they are compared with.
          $ref: "#/components/schemas/Stretch"
        actual:
          description: The selection's outcome less the other's. It is the terms' means plus `unexplained`.
          type: number
        terms:
          description: As in `contributions`.
          type: array
          items: {$ref: "#/components/schemas/TermChange"}
        unexplained:
          description: What the model leaves to noise.
          type: [number, "null"]
        demand:
          description: >-
            The terms `trend`, `drift` and `allowance` together. They stand in for each other, so their sum is surer than
            any.
          $ref: "#/components/schemas/BriefSummary"
    Stretch:
      description: Some periods, over the selected geos.
      type: object
      additionalProperties: false
      required: [start, end, periods, actual]
      properties:
        start:
          description: The first.
          type: string
          format: date
        end:
          description: The last.
          type: string
          format: date
        periods:
          description: Their number.
          type: integer
        actual:
          description: Their actual outcome.
          type: number
    TermChange:
      description: One term's part in a change.
      type: object
      additionalProperties: false
      required: [name, type, mean, ci_lo, ci_hi]
      properties:
        name:
          description: Unique among the terms. One that is taken gets its type in brackets.
          type: string
        type:
          description: Its kind. The parts of the baseline are those of `baseline.parts`, with each control on its own.
          type: string
          enum: [baseline, control, non_media, media, rf, organic_media, organic_rf]
        mean:
          description: The mean.
          type: [number, "null"]
        ci_lo:
          description: The lower end of the credible interval.
          type: [number, "null"]
        ci_hi:
          description: Its upper end.
          type: [number, "null"]
        split:
          description: For a paid channel.
          $ref: "#/components/schemas/ChangeSplit"
    ChangeSplit:
      description: A channel's part in three, whose means add up to it. One that started or stopped has all under `spend`.
      type: object
      additionalProperties: false
      required: [spend, price, efficiency, selection, versus]
      properties:
        spend:
          description: From spending more or less.
          $ref: "#/components/schemas/BriefSummary"
        price:
          description: From dearer or cheaper impressions; dearer is negative.
          $ref: "#/components/schemas/BriefSummary"
        efficiency:
          description: From what an impression earned, which saturation, timing and carry-over move.
          $ref: "#/components/schemas/BriefSummary"
        selection:
          description: What was bought in the selection.
          $ref: "#/components/schemas/Bought"
        versus:
          description: And in the other periods.
          $ref: "#/components/schemas/Bought"
    Bought:
      description: What a channel bought.
      type: object
      additionalProperties: false
      required: [spend, media]
      properties:
        spend:
          description: Its spend.
          type: number
        media:
          description: Its impressions, or reach × frequency.
          type: number
    ValidateRequest:
      description: A saved model, as a field or as a part, and which tests to run.
      type: object
      additionalProperties: false
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        validation: {$ref: "#/components/schemas/ValidationSettings"}
        output:
          description: How the reply is stated.
          type: object
          additionalProperties: false
          properties:
            confidence_level: {description: The probability inside each interval., type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.9}
        options: {$ref: "#/components/schemas/Options"}
    ValidationSettings:
      description: Which refits to make.
      type: object
      additionalProperties: false
      properties:
        tests:
          description: The tests to run. By default, all.
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: string, enum: [backtest, placebo, sensitivity, recovery]}
        origins:
          description: The number of forecasts in the backtest. By default 4, or fewer if they would take over half of the data.
          type: integer
          minimum: 1
          maximum: 52
        horizon:
          description: The periods of each forecast, and between origins. By default 13 weeks, or less in short data.
          type: integer
          minimum: 1
          maximum: 366
        seed:
          description: The same seed gives the same reply.
          type: integer
          minimum: 0
          maximum: 9007199254740991
          default: 0
    Validation:
      description: What refits showed of a model. A test that did not run is left out.
      type: object
      additionalProperties: false
      required: [status, health_score, summary, outcome, confidence_level, channels, refits, review, warnings]
      properties:
        status:
          description: The worst of these tests and of the fit's own `review`.
          $ref: "#/components/schemas/ReviewStatus"
        health_score: {$ref: "#/components/schemas/HealthScore"}
        summary: {$ref: "#/components/schemas/ReviewSummary"}
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        channels:
          description: By paid channel.
          type: array
          items: {$ref: "#/components/schemas/ValidatedChannel"}
        backtest: {$ref: "#/components/schemas/Backtest"}
        placebo: {$ref: "#/components/schemas/Placebo"}
        sensitivity: {$ref: "#/components/schemas/Sensitivity"}
        recovery: {$ref: "#/components/schemas/Recovery"}
        refits:
          description: The number of other fits, counting those that weighting the model's own draws stood in for.
          type: integer
        review: {$ref: "#/components/schemas/MixReview"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}
    ValidatedChannel:
      description: A channel in the light of the refits, which may lower the fit's grade and never raise it.
      type: object
      additionalProperties: false
      required: [name, roi, spend, evidence, evidence_reason, roi_over_time, roi_over_assumptions, recovered]
      properties:
        name:
          description: The paid channel.
          type: string
        roi:
          description: Its ROI in the model itself.
          $ref: "#/components/schemas/BriefSummary"
        spend:
          description: Its spend over all the data.
          type: number
        evidence: {$ref: "#/components/schemas/Evidence"}
        evidence_reason: {$ref: "#/components/schemas/EvidenceReason"}
        roi_over_time:
          description: The range of its mean ROI over the origins of the backtest and the model itself.
          $ref: "#/components/schemas/ROISpan"
        roi_over_assumptions:
          description: The same over the variants of `sensitivity`.
          $ref: "#/components/schemas/ROISpan"
        recovered:
          description: The share of a planted change in its ROI that the model found. Null without `recovery`.
          type: [number, "null"]
    ROISpan:
      description: A range of mean ROIs. Its ends are null if the test did not run.
      type: object
      additionalProperties: false
      required: [low, high]
      properties:
        low:
          description: The least.
          type: [number, "null"]
        high:
          description: The most.
          type: [number, "null"]
    RefitROI:
      description: A channel's ROI in one refit.
      type: object
      additionalProperties: false
      required: [name, roi]
      properties:
        name:
          description: The paid channel.
          type: string
        roi:
          description: Its ROI over all the data of that fit.
          $ref: "#/components/schemas/BriefSummary"
    Backtest:
      description: Forecasts of the outcome, summed over geos, from the data cut at each origin and the spend and controls that followed.
      type: object
      additionalProperties: false
      required: [status, finding, horizon, wmape, naive_wmape, coverage, origins]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        horizon:
          description: The periods of each forecast.
          type: integer
        wmape:
          description: The forecasts' total absolute error, as a share of the actual outcome.
          type: [number, "null"]
        naive_wmape:
          description: The same for the outcome of 52 weeks before, where there is one. Null if there is none.
          type: [number, "null"]
        coverage:
          description: The share of periods inside their intervals.
          type: [number, "null"]
        origins:
          description: From the earliest.
          type: array
          items: {$ref: "#/components/schemas/BacktestOrigin"}
    BacktestOrigin:
      description: One fit of a backtest.
      type: object
      additionalProperties: false
      required: [time, wmape, naive_wmape, coverage, over_time, channels]
      properties:
        time:
          description: The last period that it saw.
          type: string
          format: date
        wmape:
          description: The forecasts' total absolute error, as a share of the actual outcome.
          type: [number, "null"]
        naive_wmape:
          description: The same for the outcome of 52 weeks before, where there is one. Null if there is none.
          type: [number, "null"]
        coverage:
          description: The share of periods inside their intervals.
          type: [number, "null"]
        over_time:
          description: The periods that it forecast, but for excluded ones.
          type: array
          items: {$ref: "#/components/schemas/BacktestPeriod"}
        channels:
          description: The paid channels that had run by then.
          type: array
          items: {$ref: "#/components/schemas/RefitROI"}
    BacktestPeriod:
      description: A forecast beside what happened.
      type: object
      additionalProperties: false
      required: [time, actual, forecast, naive]
      properties:
        time:
          description: The period.
          type: string
          format: date
        actual:
          description: Its outcome.
          type: number
        forecast:
          description: The forecast, with its predictive interval.
          $ref: "#/components/schemas/BriefSummary"
        naive:
          description: The outcome of 52 weeks before, or null.
          type: [number, "null"]
    Placebo:
      description: The fit with one more channel, which never ran and should earn nothing.
      type: object
      additionalProperties: false
      required: [status, finding, copies, roi, ratio]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        copies:
          description: The channel whose media it has, backwards in time.
          type: string
        roi:
          description: The placebo's ROI.
          $ref: "#/components/schemas/BriefSummary"
        ratio:
          description: Its mean over the ROI of all paid media in the model itself.
          type: [number, "null"]
    Sensitivity:
      description: The ROIs under other defaults. Priors that you or an experiment set stay as they are.
      type: object
      additionalProperties: false
      required: [status, finding, variants]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        variants:
          description: Those that apply to the model.
          type: array
          items: {$ref: "#/components/schemas/SensitivityVariant"}
    SensitivityVariant:
      description: The fit under one other assumption.
      type: object
      additionalProperties: false
      required: [name, description, ratio, channels]
      properties:
        name:
          description: Its name.
          type: string
          enum: [lower_roi_prior, higher_roi_prior, smaller_allowance, larger_allowance, knots, standard]
        description:
          description: What was assumed.
          type: string
        ratio:
          description: The ROI of all paid media, over that in the model itself.
          type: [number, "null"]
        channels:
          description: By paid channel.
          type: array
          items: {$ref: "#/components/schemas/RefitROI"}
    Recovery:
      description: Fits of the data's own spend, baseline and noise, with known ROIs planted in the sales.
      type: object
      additionalProperties: false
      required: [status, finding, error, coverage, rounds]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        error:
          description: The spend-weighted miss, over the overall planted ROI.
          type: [number, "null"]
        coverage:
          description: The share of intervals that hold what was planted.
          type: [number, "null"]
        rounds:
          description: The fits.
          type: array
          items: {$ref: "#/components/schemas/RecoveryRound"}
    RecoveryRound:
      description: One fit of planted sales.
      type: object
      additionalProperties: false
      required: [channels]
      properties:
        channels:
          description: By paid channel.
          type: array
          items: {$ref: "#/components/schemas/PlantedROI"}
    PlantedROI:
      description: An estimate beside the truth.
      type: object
      additionalProperties: false
      required: [name, roi, planted]
      properties:
        name:
          description: The paid channel.
          type: string
        roi:
          description: Its ROI over all the data of that fit.
          $ref: "#/components/schemas/BriefSummary"
        planted:
          description: Its true ROI in those sales.
          type: number
    MixCompareRequest:
      description: Two saved models. Each is needed, as a field or as a part.
      type: object
      additionalProperties: false
      properties:
        before:
          description: The earlier model.
          $ref: "#/components/schemas/SavedModel"
        after:
          description: The later one.
          $ref: "#/components/schemas/SavedModel"
        output:
          description: How the reply is stated.
          type: object
          additionalProperties: false
          properties:
            confidence_level: {description: The probability inside each interval., type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.9}
        options: {$ref: "#/components/schemas/Options"}
    MixComparison:
      description: What changed from one model to another.
      type: object
      additionalProperties: false
      required: [outcome, confidence_level, before, after, common, channels, total_paid, prediction, differences, warnings]
      properties:
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        currency:
          description: That of the later model.
          type: string
        before:
          description: The earlier model's data.
          $ref: "#/components/schemas/ComparedModel"
        after:
          description: The later model's.
          $ref: "#/components/schemas/ComparedModel"
        common:
          description: What they share; null for no period. Models with no geo in common are compared in total.
          anyOf: [{$ref: "#/components/schemas/DataExtent"}, {type: "null"}]
        channels:
          description: The paid channels of the later model, then those that it dropped.
          type: array
          items: {$ref: "#/components/schemas/ComparedChannel"}
        total_paid:
          description: All of each model's paid channels.
          $ref: "#/components/schemas/ComparedTotal"
        prediction:
          description: The earlier model's forecast of the periods that only the later has; null if none carry on from its own.
          anyOf: [{$ref: "#/components/schemas/ComparedPrediction"}, {type: "null"}]
        differences:
          description: What differs in the inputs.
          $ref: "#/components/schemas/InputDifferences"
        warnings:
          description: Doubts about either model, or the comparison.
          $ref: "#/components/schemas/Warnings"
        tables: {$ref: "#/components/schemas/TablesRead"}
    ComparedModel:
      description: One model's data, with the verdict of its review.
      type: object
      additionalProperties: false
      required: [start, end, periods, geos, status, health_score, summary]
      properties:
        start:
          description: The first period.
          type: string
          format: date
        end:
          description: The last.
          type: string
          format: date
        periods:
          description: The number of periods.
          type: integer
        geos:
          description: The number of geos.
          type: integer
        status:
          description: The verdict.
          $ref: "#/components/schemas/ReviewStatus"
        health_score:
          description: From 0 to 100.
          type: [number, "null"]
        summary:
          description: The verdict in words.
          type: string
    DataExtent:
      description: Some periods and geos.
      type: object
      additionalProperties: false
      required: [start, end, periods, geos]
      properties:
        start:
          description: The first period.
          type: string
          format: date
        end:
          description: The last.
          type: string
          format: date
        periods:
          description: The number of periods.
          type: integer
        geos:
          description: The number of geos.
          type: integer
    ComparedChannel:
      description: How a paid channel's ROI moved.
      type: object
      additionalProperties: false
      required: [name, before, after, difference, probability_higher, exceeds_uncertainty]
      properties:
        name:
          description: Its name.
          type: string
        before:
          description: By the earlier model; null if it lacks the channel.
          anyOf: [{$ref: "#/components/schemas/ComparedEstimate"}, {type: "null"}]
        after:
          description: By the later one, likewise.
          anyOf: [{$ref: "#/components/schemas/ComparedEstimate"}, {type: "null"}]
        difference:
          description: >-
            The later ROI less the earlier, with the two taken as independent: over the periods and geos in common if the
            channel spent there, and else over all.
          anyOf: [{$ref: "#/components/schemas/BriefSummary"}, {type: "null"}]
        probability_higher:
          description: The chance that it is above 0.
          type: [number, "null"]
        exceeds_uncertainty:
          description: Whether its interval leaves out 0.
          type: boolean
    ComparedTotal:
      description: How the ROI of all paid media moved.
      type: object
      additionalProperties: false
      required: [before, after, difference, probability_higher, exceeds_uncertainty]
      properties:
        before:
          description: By the earlier model; null if it lacks the channel.
          anyOf: [{$ref: "#/components/schemas/ComparedEstimate"}, {type: "null"}]
        after:
          description: By the later one, likewise.
          anyOf: [{$ref: "#/components/schemas/ComparedEstimate"}, {type: "null"}]
        difference:
          description: >-
            The later ROI less the earlier, with the two taken as independent: over the periods and geos in common if the
            channel spent there, and else over all.
          anyOf: [{$ref: "#/components/schemas/BriefSummary"}, {type: "null"}]
        probability_higher:
          description: The chance that it is above 0.
          type: [number, "null"]
        exceeds_uncertainty:
          description: Whether its interval leaves out 0.
          type: boolean
    ComparedEstimate:
      description: One model's return, over all its data.
      type: object
      additionalProperties: false
      required: [spend, roi, common]
      properties:
        spend:
          description: Its spend.
          type: number
        roi:
          description: Incremental outcome per unit of spend.
          $ref: "#/components/schemas/Summary"
        common:
          description: The same over the periods and geos in common.
          anyOf: [{$ref: "#/components/schemas/ComparedReturn"}, {type: "null"}]
    ComparedReturn:
      description: A spend with its return.
      type: object
      additionalProperties: false
      required: [spend, roi]
      properties:
        spend:
          description: Its spend.
          type: number
        roi:
          description: Incremental outcome per unit of spend.
          $ref: "#/components/schemas/Summary"
    ComparedPrediction:
      description: A forecast from the media and controls that the periods really had. Its measures of error leave out excluded periods.
      type: object
      additionalProperties: false
      required: [actual, predicted, wmape, naive_wmape, coverage, over_time]
      properties:
        actual:
          description: The total outcome.
          type: number
        predicted:
          description: Its forecast, with a predictive interval.
          $ref: "#/components/schemas/BriefSummary"
        wmape:
          description: The absolute errors of the periods, as a share of their outcome.
          type: [number, "null"]
        naive_wmape:
          description: That of repeating the year before, or the last period where the data are shorter.
          type: [number, "null"]
        coverage:
          description: The share of periods inside their intervals.
          type: [number, "null"]
        over_time:
          description: By period.
          type: array
          items: {$ref: "#/components/schemas/PredictedPeriod"}
    PredictedPeriod:
      description: One new period.
      type: object
      additionalProperties: false
      required: [time, actual, predicted]
      properties:
        time:
          description: Its date.
          type: string
          format: date
        actual:
          description: Its outcome.
          type: number
        predicted:
          description: The forecast, with a predictive interval.
          $ref: "#/components/schemas/BriefSummary"
    InputDifferences:
      description: What differs between the inputs of two fits.
      type: object
      additionalProperties: false
      required: [data, spec, restated]
      properties:
        data:
          description: In periods, units and names. A list of names holds only those that the other model lacks.
          type: array
          items: {$ref: "#/components/schemas/InputDifference"}
        spec:
          description: In the spec, with defaults written out and any experiments' priors. `delayed` lists the channels with a delay.
          type: array
          items: {$ref: "#/components/schemas/InputDifference"}
        restated:
          description: The series that differ in periods that both models have.
          type: array
          items: {$ref: "#/components/schemas/Restatement"}
    InputDifference:
      description: One field's two values.
      type: object
      additionalProperties: false
      required: [field, before, after]
      properties:
        field:
          description: Its path, such as `prior.roi_m.TV`.
          type: string
        before:
          description: As text; empty if it is not set.
          type: string
        after:
          description: Likewise.
          type: string
    Restatement:
      description: A series whose history differs.
      type: object
      additionalProperties: false
      required: [name, role, periods, first, last, before, after]
      properties:
        name:
          description: That of its channel, control or treatment.
          type: string
        role:
          description: What it holds.
          type: string
          enum: [kpi, revenue_per_kpi, spend, impressions, reach, frequency, control, non_media_treatment]
        periods:
          description: The number of periods that differ.
          type: integer
        first:
          description: The first of them.
          type: string
          format: date
        last:
          description: The last.
          type: string
          format: date
        before:
          description: Its sum over them in the earlier model.
          type: [number, "null"]
        after:
          description: And in the later.
          type: [number, "null"]
    BaselinePeriod:
      description: The baseline of one period, over the selected geos.
      type: object
      additionalProperties: false
      required: [time, mean, ci_lo, ci_hi]
      properties:
        time:
          description: The period.
          type: string
          format: date
        mean:
          description: The mean.
          type: [number, "null"]
        ci_lo:
          description: The lower end of the equal-tailed credible interval.
          type: [number, "null"]
        ci_hi:
          description: Its upper end.
          type: [number, "null"]
    FitAccuracy:
      description: The actual outcome against the mean expected one.
      type: object
      additionalProperties: false
      required: [r_squared, mape, wmape]
      properties:
        r_squared:
          description: The share of variance explained.
          type: [number, "null"]
        mape:
          description: The mean absolute error, each as a share of its actual value; null if one of those is 0.
          type: [number, "null"]
        wmape:
          description: The total absolute error as a share of the total outcome.
          type: [number, "null"]
    FitAccuracies:
      description: The accuracy on a set of cells.
      type: object
      additionalProperties: false
      required: [national]
      properties:
        geo:
          description: Cell by cell; not in a national model.
          $ref: "#/components/schemas/FitAccuracy"
        national:
          description: Summed over geos first.
          $ref: "#/components/schemas/FitAccuracy"
    MixFit:
      description: How well the model follows the selected data.
      type: object
      additionalProperties: false
      required: [national, over_time]
      properties:
        geo:
          description: Cell by cell; not in a national model.
          $ref: "#/components/schemas/FitAccuracy"
        national:
          description: Summed over geos first.
          $ref: "#/components/schemas/FitAccuracy"
        train:
          description: With a holdout, on the cells that were fitted.
          $ref: "#/components/schemas/FitAccuracies"
        test:
          description: With a holdout, on the cells held out.
          $ref: "#/components/schemas/FitAccuracies"
        over_time:
          description: By selected period.
          type: array
          items: {$ref: "#/components/schemas/FitPeriod"}
    FitPeriod:
      description: The outcome of one period, over the selected geos.
      type: object
      additionalProperties: false
      required: [time, actual, expected, explained]
      properties:
        time:
          description: The period.
          type: string
          format: date
        actual:
          description: From the data.
          type: number
        expected:
          description: From the model.
          $ref: "#/components/schemas/BriefSummary"
        explained:
          description: >-
            The mean that measures of fit use. In training cells it leaves out the drift, which has seen their KPI.
          type: [number, "null"]
    MixDiagnostics:
      description: How far the draws can be trusted. The optional fields come from a fit.
      type: object
      additionalProperties: false
      required: [chains, draws, max_r_hat, max_rank_r_hat, min_ess]
      properties:
        chains:
          description: The number of chains.
          type: integer
        draws:
          description: The draws in each.
          type: integer
        seed:
          description: The seed.
          type: integer
        warmup:
          description: The steps discarded in each chain.
          type: integer
        divergences:
          description: Paths that diverged after warm-up.
          type: integer
        gradient_evaluations:
          description: Gradients computed, warm-up included.
          type: integer
        seconds:
          description: The time that sampling took.
          type: number
        max_r_hat:
          description: The largest `r_hat` in `parameters`. It should be under 1.2.
          type: [number, "null"]
        max_rank_r_hat:
          description: The largest rank-normalised split R-hat. It should be under 1.05.
          type: [number, "null"]
        min_ess:
          description: The least `ess` in `parameters`.
          type: [number, "null"]
    ResponseCurve:
      description: A paid channel's outcome against its spend.
      type: object
      additionalProperties: false
      required: [name, points]
      properties:
        name:
          description: The channel.
          type: string
        points:
          description: By multiplier.
          type: array
          items: {$ref: "#/components/schemas/ResponsePoint"}
    ResponsePoint:
      description: A channel at a multiple of its media in every period.
      type: object
      additionalProperties: false
      required: [multiplier, spend, incremental_outcome]
      properties:
        multiplier:
          description: The multiple.
          type: number
        spend:
          description: That multiple of its spend.
          type: [number, "null"]
        incremental_outcome:
          description: What it would add.
          $ref: "#/components/schemas/BriefSummary"
    OptimalFrequency:
      description: The frequency at which a channel's impressions earn most.
      type: object
      additionalProperties: false
      required: [name, optimal_frequency, roi, grid]
      properties:
        name:
          description: The channel.
          type: string
        optimal_frequency:
          description: The best frequency on the grid.
          type: number
        roi:
          description: The ROI there.
          $ref: "#/components/schemas/Summary"
        grid:
          description: From 1 in steps of 0.1, and of 2% past 100, up to the highest frequency in the data.
          type: array
          items: {$ref: "#/components/schemas/FrequencyPoint"}
    FrequencyPoint:
      description: One frequency tried.
      type: object
      additionalProperties: false
      required: [frequency, roi]
      properties:
        frequency:
          description: The frequency in every cell.
          type: number
        roi:
          description: The mean ROI.
          type: [number, "null"]
    MixLogDensity:
      description: Log densities by chain and draw.
      type: object
      additionalProperties: false
      required: [log_likelihood, log_prior]
      properties:
        log_likelihood:
          description: Of the scaled KPI in the cells that are not held out.
          type: array
          items: {type: array, items: {type: [number, "null"]}}
        log_prior:
          description: >-
            Of the sampled parameters: null for a draw outside the prior, and as a whole if the draws lack one.
          type: [array, "null"]
          items: {type: array, items: {type: [number, "null"]}}
    MixScaledData:
      description: The data as the model sees them, by geo and then period.
      type: object
      additionalProperties: false
      required: [kpi, media, controls, non_media_treatments]
      properties:
        kpi:
          description: The standardised KPI per head.
          type: array
          items: {type: array, items: {type: number}}
        media:
          description: By channel, impressions or reach per head over their median, lag periods included.
          type: object
          additionalProperties: {type: array, items: {type: array, items: {type: number}}}
        controls:
          description: Standardised controls.
          type: object
          additionalProperties: {type: array, items: {type: array, items: {type: number}}}
        non_media_treatments:
          description: Standardised treatments.
          type: object
          additionalProperties: {type: array, items: {type: array, items: {type: number}}}
    ReviewStatus:
      description: "`PASS`: no sign of trouble. `REVIEW`: look before acting. `FAIL`: do not use the figures."
      type: string
      enum: [PASS, REVIEW, FAIL]
    ReviewSummary:
      description: Two sentences, on what can be relied on and on what to do next.
      type: string
    HealthScore:
      description: From 80 to 100 with `PASS`, from 40 to 70 with `REVIEW`, and at most 30 with `FAIL`.
      type: [number, "null"]
    CheckFinding:
      description: What the check found, in a sentence.
      type: string
    CheckAdvice:
      description: What to do about it, unless it passes.
      type: string
    Evidence:
      description: "`measured`: the data pin the effect down. `uncertain`: it depends on assumptions. `prior`: the data said nothing."
      type: string
      enum: [measured, uncertain, prior]
    EvidenceReason:
      description: Why it has that `evidence`, in a sentence.
      type: string
    MixReview:
      description: How far the model can be trusted, whatever the `selection` and the confidence level. Not from `/v1/mmm/prior`.
      type: object
      additionalProperties: false
      required: [status, health_score, summary, checks, channels]
      properties:
        status:
          description: The worst of the checks.
          $ref: "#/components/schemas/ReviewStatus"
        health_score: {$ref: "#/components/schemas/HealthScore"}
        summary: {$ref: "#/components/schemas/ReviewSummary"}
        checks: {$ref: "#/components/schemas/ReviewChecks"}
        channels:
          description: By channel and treatment.
          type: array
          items: {$ref: "#/components/schemas/ChannelEvidence"}
    ChannelEvidence:
      description: What one effect rests on, over all the data.
      type: object
      additionalProperties: false
      required: [name, evidence, evidence_reason, interval_width, prior_shift, prior_sensitivity]
      properties:
        name:
          description: The channel or treatment.
          type: string
        evidence: {$ref: "#/components/schemas/Evidence"}
        evidence_reason: {$ref: "#/components/schemas/EvidenceReason"}
        interval_width:
          description: The length of its 90% interval, over its mean.
          type: [number, "null"]
        prior_shift:
          description: From 0 to 1, the largest gap between the distribution functions of its prior and its posterior.
          type: [number, "null"]
        prior_sensitivity:
          description: The share of a rise in all paid channels' priors that its mean would follow. Null if it is not paid.
          type: [number, "null"]
    ReviewChecks:
      description: The checks that apply. With an R-hat of 10 or more there is only `convergence`, and `restated_kpi` if it fails.
      type: object
      additionalProperties: false
      required: [convergence]
      properties:
        convergence: {$ref: "#/components/schemas/ConvergenceCheck"}
        baseline: {$ref: "#/components/schemas/BaselineCheck"}
        bayesian_ppp: {$ref: "#/components/schemas/PredictiveCheck"}
        goodness_of_fit: {$ref: "#/components/schemas/GoodnessOfFitCheck"}
        prior_posterior_shift: {$ref: "#/components/schemas/ShiftCheck"}
        roi_consistency: {$ref: "#/components/schemas/ConsistencyCheck"}
        data:
          description: The number of findings of severity `warning` before the fit, if there were any.
          $ref: "#/components/schemas/GaugeCheck"
        restated_kpi:
          description: The largest share of the outcome's changes that goes away when it is divided by one channel's spend.
          $ref: "#/components/schemas/GaugeCheck"
        draws:
          description: The least effective sample size of an ROI. Over 1% of divergent draws also ask for review.
          $ref: "#/components/schemas/GaugeCheck"
        second_mode:
          description: How far a second set of ROIs lies from the first, in standard deviations.
          $ref: "#/components/schemas/GaugeCheck"
        baseline_constraint:
          description: The share of draws that leave a constrained baseline under 5% of the outcome.
          $ref: "#/components/schemas/GaugeCheck"
        media_share:
          description: Paid media's share of the outcome.
          $ref: "#/components/schemas/GaugeCheck"
        residuals:
          description: The share of the residuals' variance that a trend, the season and the period before explain.
          $ref: "#/components/schemas/GaugeCheck"
        holdout:
          description: The weighted error of held-out data.
          $ref: "#/components/schemas/GaugeCheck"
        steadiness:
          description: Standard errors by which a trend in a steady channel's strength stands out. It suggests `spec.drifting`.
          $ref: "#/components/schemas/GaugeCheck"
        separation:
          description: The most negative correlation between two channels' effects.
          $ref: "#/components/schemas/GaugeCheck"
        interval_width:
          description: The summed 90% intervals of the paid channels' effects, over their summed means.
          $ref: "#/components/schemas/GaugeCheck"
        prior_sensitivity:
          description: The share of a rise in the paid channels' priors that their total effect would follow.
          $ref: "#/components/schemas/GaugeCheck"
    GaugeCheck:
      description: A check that holds one figure to a limit.
      type: object
      additionalProperties: false
      required: [status, finding, value, limit]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        value:
          description: The figure.
          type: [number, "null"]
        limit:
          description: Where it starts to ask for review.
          type: number
        channels:
          description: Those at fault, if the check does not pass and can tell.
          type: array
          items: {type: string}
    ConvergenceCheck:
      description: Fails at an R-hat of 1.2. Asks for review at a rank R-hat of 1.05, and without an R-hat.
      type: object
      additionalProperties: false
      required: [status, finding, max_r_hat, parameter]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        max_r_hat:
          description: The largest R-hat, `mu_t` included.
          type: [number, "null"]
        parameter:
          description: The parameter that has it.
          type: [string, "null"]
    BaselineCheck:
      description: Passes under a probability of 0.2, and fails over 0.8.
      type: object
      additionalProperties: false
      required: [status, finding, negative_baseline_probability]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        negative_baseline_probability:
          description: The share of draws with a negative baseline.
          type: number
    PredictiveCheck:
      description: Fails if the actual total outcome of the fitted cells is unlikely under the model.
      type: object
      additionalProperties: false
      required: [status, finding, p_value]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        p_value:
          description: >-
            The chance that a total drawn from the model, with its noise, is as far from the mean as the actual one. It should be 0.05 or more.
          type: number
    GoodnessOfFitCheck:
      description: Asks for review if R² over summed geos is under 0.25 in the cells that were fitted, or if one period outweighs all others.
      type: object
      additionalProperties: false
      required: [status, finding, r_squared, mape, wmape]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        r_squared:
          description: The share of variance explained.
          type: [number, "null"]
        mape:
          description: The mean absolute error, each as a share of its actual value; null if one of those is 0.
          type: [number, "null"]
        wmape:
          description: The total absolute error as a share of the total outcome.
          type: [number, "null"]
    ShiftCheck:
      description: Asks for review if the data left the ROIs of over half of the spend at their priors.
      type: object
      additionalProperties: false
      required: [status, finding, channels]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        channels:
          description: By paid channel of prior type `roi`.
          type: array
          items: {$ref: "#/components/schemas/ChannelShift"}
    ChannelShift:
      description: Whether the data moved one channel's ROI.
      type: object
      additionalProperties: false
      required: [name, status]
      properties:
        name:
          description: The channel.
          type: string
        status: {$ref: "#/components/schemas/ReviewStatus"}
    ConsistencyCheck:
      description: With custom ROI priors, asks for review if a mean ROI is far out in its prior.
      type: object
      additionalProperties: false
      required: [status, finding, channels]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        finding: {$ref: "#/components/schemas/CheckFinding"}
        advice: {$ref: "#/components/schemas/CheckAdvice"}
        channels:
          description: By paid channel of prior type `roi`.
          type: array
          items: {$ref: "#/components/schemas/ChannelConsistency"}
    ChannelConsistency:
      description: One channel's mean ROI against its prior.
      type: object
      additionalProperties: false
      required: [name, status, prior_lo, prior_hi, posterior_mean]
      properties:
        name:
          description: The channel.
          type: string
        status: {$ref: "#/components/schemas/ReviewStatus"}
        prior_lo:
          description: The prior's 1% quantile.
          type: [number, "null"]
        prior_hi:
          description: Its 99% quantile.
          type: [number, "null"]
        posterior_mean:
          description: The mean of the draws.
          type: [number, "null"]
    BudgetRequest:
      description: A fitted model (`saved_model`, or `data`, `spec` and `draws`), the periods to plan, and the goal.
      type: object
      additionalProperties: false
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        selection: {$ref: "#/components/schemas/MixSelection"}
        future: {$ref: "#/components/schemas/FutureDraft"}
        margin: {$ref: "#/components/schemas/Margin"}
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        optimization: {$ref: "#/components/schemas/BudgetOptimization"}
    ScenariosRequest:
      description: A fitted model (`saved_model`, or `data`, `spec` and `draws`), the periods to plan, and the plans.
      type: object
      additionalProperties: false
      required: [scenarios]
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        selection: {$ref: "#/components/schemas/MixSelection"}
        future: {$ref: "#/components/schemas/FutureDraft"}
        margin: {$ref: "#/components/schemas/Margin"}
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        scenarios:
          description: The plans. Each is compared with the first.
          type: array
          items: {$ref: "#/components/schemas/Scenario"}
          minItems: 1
          maxItems: 1000
    Margin:
      description: The share of revenue that is left after every cost but media. The outcome must be revenue.
      type: number
      minimum: 1.0e-6
      maximum: 1
      default: 1
    ForecastRequest:
      description: A fitted model (`saved_model`, or `data`, `spec` and `draws`) and the periods that follow its data.
      type: object
      additionalProperties: false
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        selection: {$ref: "#/components/schemas/MixSelection"}
        future: {$ref: "#/components/schemas/FutureDraft"}
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}

    Forecast:
      description: The outcome of a future. Its intervals are predictive, so they hold the noise of single periods too.
      type: object
      additionalProperties: false
      required: [review, outcome, confidence_level, over_time, total, total_baseline, history, warnings]
      properties:
        review: {$ref: "#/components/schemas/MixReview"}
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        currency:
          description: That of `data.currency`.
          type: string
        over_time:
          description: By period, over the selected geos.
          type: array
          items: {$ref: "#/components/schemas/ForecastPeriod"}
        total:
          description: The outcome of all the periods.
          $ref: "#/components/schemas/BriefSummary"
        total_baseline:
          description: Their baseline.
          $ref: "#/components/schemas/BriefSummary"
        history:
          description: The periods of the data.
          type: array
          items: {$ref: "#/components/schemas/ActualPeriod"}
        experiments: {$ref: "#/components/schemas/ExperimentComparisons"}
        prior_experiments: {$ref: "#/components/schemas/PriorExperiments"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    ForecastPeriod:
      description: One period of a forecast.
      type: object
      additionalProperties: false
      required: [time, outcome, baseline]
      properties:
        time:
          description: The period.
          type: string
          format: date
        outcome:
          description: What will be recorded.
          $ref: "#/components/schemas/BriefSummary"
        baseline:
          description: What would be without the effect of media, and with treatments at their baseline values.
          $ref: "#/components/schemas/BriefSummary"

    ActualPeriod:
      description: One period of the data.
      type: object
      additionalProperties: false
      required: [time, actual]
      properties:
        time:
          description: The period.
          type: string
          format: date
        actual:
          description: Its outcome, over the selected geos.
          type: number

    ExperimentComparisons:
      description: The experiments in the model's likelihood, in request order.
      type: array
      items: {$ref: "#/components/schemas/ExperimentComparison"}

    ExperimentComparison:
      description: An experiment beside the data and the fit. All three are returns on its own change in spend, in its own days and geos.
      type: object
      additionalProperties: false
      required: [index, channels, start, end, direction, spend, incremental_spend, spend_level, measured, standard_error, data_alone, fitted, verdict, detail]
      properties:
        index:
          description: "Its position in `calibration.experiments`."
          type: integer
        name:
          description: "Its label, if it has one."
          type: string
        channels:
          description: "The channels that it changed."
          type: array
          items: {type: string}
        geos:
          description: "Its geos, unless it had all."
          type: array
          items: {type: string}
        start:
          description: "Its first day."
          type: string
          format: date
        end:
          description: "The day after its last."
          type: string
          format: date
        direction:
          description: "Whether it cut spend or added to it."
          type: string
          enum: [less, more]
        spend:
          description: "The spend without its change."
          type: number
        incremental_spend:
          description: "The size of that change."
          type: number
        spend_level:
          description: "`spend` as a multiple of what the data show for those geos and days, or of what is usual there."
          type: number
        measured:
          description: "Its result: outcome per unit of incremental spend."
          type: number
        standard_error:
          description: "The standard error of that."
          type: number
        data_alone:
          description: "What goes with such a change in the data, before any of it is put down to demand."
          $ref: "#/components/schemas/BriefSummary"
        fitted:
          description: "What the fit says that it caused."
          $ref: "#/components/schemas/BriefSummary"
        verdict:
          description: "`clashes`: the data contradict it, and the fit follows it. `overruled`: another test or a prior keeps the fit from it."
          type: string
          enum: [agrees, clashes, overruled]
        detail:
          description: "The same in plain words."
          type: string

    ChannelStrength:
      description: What the same media of a drifting channel bring over time, where 1 is the mean over the data.
      type: object
      additionalProperties: false
      required: [channel, latest, probability_fell, over_time]
      properties:
        channel:
          description: "Its name."
          type: string
        latest:
          description: "That of the last period, which plans and forecasts use."
          $ref: "#/components/schemas/BriefSummary"
        probability_fell:
          description: "The share of draws in which it ends lower than it starts."
          type: [number, "null"]
        over_time:
          description: "By period of the data."
          type: array
          items: {$ref: "#/components/schemas/StrengthPeriod"}

    StrengthPeriod:
      description: A channel's strength in one period.
      type: object
      additionalProperties: false
      required: [time, mean, ci_lo, ci_hi]
      properties:
        time:
          description: "The period."
          type: string
          format: date
        mean:
          description: "The mean."
          type: [number, "null"]
        ci_lo:
          description: "The lower end of the equal-tailed credible interval."
          type: [number, "null"]
        ci_hi:
          description: "Its upper end."
          type: [number, "null"]

    TestPlanRequest:
      description: A fitted model (`saved_model`, or `data`, `spec` and `draws`) and the limits on its next experiment.
      type: object
      additionalProperties: false
      properties:
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        data: {$ref: "#/components/schemas/Dataset"}
        spec: {$ref: "#/components/schemas/MixSpec"}
        calibration: {$ref: "#/components/schemas/CalibrationSettings"}
        draws: {$ref: "#/components/schemas/MixDraws"}
        selection:
          description: "Only `use_kpi` may be set."
          $ref: "#/components/schemas/MixSelection"
        channels:
          description: "The paid channels that may be tested. The default is all."
          type: array
          items: {type: string}
          minItems: 1
        designs:
          description: "The kinds of test to try. The default is both."
          type: array
          items: {type: string, enum: [go_dark, spend_more]}
          minItems: 1
        weeks:
          description: "The lengths to try, rounded to whole periods. The default is 2, 4, 6, 8 and 13."
          type: array
          items: {type: integer, minimum: 1, maximum: 104}
          minItems: 1
          maxItems: 52
        max_weeks:
          description: "The longest that a test may run."
          type: integer
          minimum: 1
          maximum: 10000
        geos:
          description: "The geos in which a test may run. The default is all; some are always left as controls."
          type: array
          items: {type: string}
          minItems: 1
        max_cost:
          description: "The most that a test may cost."
          type: number
          minimum: 0
        setup_cost:
          description: "What any test costs to run and analyse."
          type: number
          minimum: 0
          maximum: 1.0e+18
          default: 0
        error_scale:
          description: Multiplies every standard error, for a way of measuring other than `analysis`, such as a platform's holdout of people.
          type: number
          minimum: 0.001
          maximum: 1000
          default: 1
        increase:
          description: "What `spend_more` adds, as a multiple of the usual spend."
          type: number
          minimum: 0.01
          maximum: 10
          default: 1
        max_change:
          description: "The share of last year's spend by which next year's budget may move each channel."
          type: number
          minimum: 0.01
          maximum: 1
          default: 0.5
        flexible_budget:
          description: "Lets next year's total change too. A model of one paid channel always does."
          type: boolean
          default: false
        margin: {$ref: "#/components/schemas/Margin"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}

    TestPlan:
      description: The experiments that could be run, by what their results would be worth.
      type: object
      additionalProperties: false
      required: [review, advice, worthwhile, tests, channels, outcome, outcome_value, budget, perfect_information, analysis, warnings]
      properties:
        review: {$ref: "#/components/schemas/MixReview"}
        advice:
          description: "The plan in a few sentences."
          type: string
        worthwhile:
          description: "Whether any test gains more than it costs."
          type: boolean
        tests:
          description: "Every test within the limits, best first."
          type: array
          items: {$ref: "#/components/schemas/PlannedTest"}
        channels:
          description: "By paid channel."
          type: array
          items: {$ref: "#/components/schemas/ChannelHints"}
        outcome:
          description: "The unit of every return."
          type: string
          enum: [revenue, kpi]
        outcome_value:
          description: "The money that a unit of outcome counts as: the margin or, for a KPI without revenue, what media now pay for one."
          type: number
        currency:
          description: "That of the data, if they name one."
          type: string
        budget:
          description: "Next year's budget, taken to be last year's."
          type: number
        perfect_information:
          description: "What that budget would gain if every channel's response were known. No test gains more."
          type: number
        analysis:
          description: "How a lift is taken to be measured: against the model's forecast, or against the other geos."
          type: string
          enum: [against_forecast, against_control_geos]
        experiments: {$ref: "#/components/schemas/ExperimentComparisons"}
        prior_experiments: {$ref: "#/components/schemas/PriorExperiments"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    PlannedTest:
      description: A test that starts when the data end. Its returns are lift over incremental spend, counted until it ends.
      type: object
      additionalProperties: false
      required: [channel, design, weeks, geos, direction, spend, incremental_spend, expected_roi, expected_standard_error, power, detectable_roi, gain, cost, value]
      properties:
        channel:
          description: "The channel to change."
          type: string
        design:
          description: "Whether to switch it off or to raise it."
          type: string
          enum: [go_dark, spend_more]
        weeks:
          description: "How long for."
          type: integer
        geos:
          description: "Where; empty for the whole market."
          type: array
          items: {type: string}
        direction:
          description: "The `direction` to enter its result with."
          type: string
          enum: [less, more]
        spend:
          description: "The channel's usual spend there, while it runs, in that time."
          type: number
        incremental_spend:
          description: "What the test takes off that, or adds."
          type: number
        expected_roi:
          description: "The result that the model expects."
          type: number
        expected_standard_error:
          description: "The standard error of the result."
          type: number
        power:
          description: "The chance that the result's 90% interval lies above 0, over all that the model thinks possible."
          type: number
        detectable_roi:
          description: "The true return at which that chance is 80%."
          type: number
        gain:
          description: "How much more profit next year's budget would make for knowing the result."
          type: number
        cost:
          description: "Any profit that the test is expected to give up, plus 1% of `incremental_spend` and `setup_cost`."
          type: number
        value:
          description: "`gain` less `cost`."
          type: number

    ChannelHints:
      description: A paid channel over the last year, with any signs that the model is wrong about it.
      type: object
      additionalProperties: false
      required: [name, spend, roi, tested, hints]
      properties:
        name:
          description: "Its name."
          type: string
        spend:
          description: "Its spend."
          type: number
        roi:
          description: "The return of that year's media at the latest strength, with a 90% interval."
          $ref: "#/components/schemas/BriefSummary"
        tested:
          description: "Whether the model has an experiment of it. It then has no hints."
          type: boolean
        hints:
          description: "Reasons to test it that `value` may not show."
          type: array
          items: {$ref: "#/components/schemas/TestHint"}

    TestHint:
      description: A reason to test a channel.
      type: object
      additionalProperties: false
      required: [code, detail]
      properties:
        code:
          description: "Its kind."
          type: string
          enum: [high_roi, low_roi, wide_interval, follows_demand]
        detail:
          description: "The reason in words."
          type: string

    FutureDraft:
      description: The periods after the data, as a table (`csv`, `rows` or the part `future`) or as a copy of past `periods`.
      type: object
      additionalProperties: false
      properties:
        csv:
          description: >-
            The draft, with the data's columns for time, geo and each paid channel's media and spend, starting the
            period after the last; days are summed into the data's periods. Without a column of revenue per KPI, the last period's goes on.
          type: string
        rows: {$ref: "#/components/schemas/TableRows"}
        periods:
          description: How many periods to copy, by default from a year before.
          type: integer
          minimum: 1
          maximum: 100000
        like:
          description: The first period to copy.
          type: string
          format: date
        cost_change:
          description: What the copied media cost now, as a factor for all channels or by channel. The default is 1.
          anyOf:
            - {type: number, exclusiveMinimum: 0, maximum: 1.0e+18}
            - {type: object, additionalProperties: {type: number, exclusiveMinimum: 0, maximum: 1.0e+18}}
    BudgetOptimization:
      description: What to optimise for, and within which limits.
      type: object
      additionalProperties: false
      properties:
        method:
          description: >-
            `exact` spends a fixed budget in full and ends where no allowed shift gains. `grid` reproduces Meridian: it
            rounds amounts, scales the media bought outside the window too, and counts outcomes inside it only.
          type: string
          enum: [grid, exact]
          default: exact
        fixed_budget:
          description: False lets one of the two targets decide the budget or, with neither, finds the most profit.
          type: boolean
          default: true
        budget:
          description: A fixed budget. The default is what the window cost as drafted.
          type: number
          exclusiveMinimum: 0
          maximum: 1.0e+18
        target_roi:
          description: Spend as much as keeps the total ROI at this or above.
          type: number
          minimum: 0
          maximum: 1.0e+18
        target_mroi:
          description: Spend while the marginal ROI is at this or above.
          type: number
          minimum: 0
          maximum: 1.0e+18
        share_of_spend:
          description: Every paid channel's share of the initial plan, summing to 1. The default is as drafted.
          type: object
          additionalProperties: {type: number, minimum: 0}
        spend_constraint_lower:
          description: >-
            How far below its initial spend a channel may go, as a share of it, for all or by channel. The default is
            0.3, or 1 with a flexible budget.
          anyOf:
            - {type: number, minimum: 0, maximum: 1}
            - {type: object, additionalProperties: {type: number, minimum: 0, maximum: 1}}
        spend_constraint_upper:
          description: How far above its initial spend a channel may go, on the same terms.
          anyOf:
            - {type: number, minimum: 0}
            - {type: object, additionalProperties: {type: number, minimum: 0}}
        bounds:
          description: >-
            Limits in money, by channel. They replace the spend constraints of the channels that they name; the others
            keep theirs. If neither constraint is set, their defaults move as far as these limits need.
          type: object
          additionalProperties: {$ref: "#/components/schemas/MoneyBounds"}
        by_geo:
          description: Divide each channel's money between geos too. A channel's bounds hold for its sum.
          type: boolean
          default: false
        geo_bounds:
          description: With `by_geo`, limits on a geo's total, by geo. A geo left out has none.
          type: object
          additionalProperties: {$ref: "#/components/schemas/MoneyBounds"}
        by_period:
          description: >-
            Choose each period's spend too. Unless `period_bounds` say otherwise, a channel stays between the least and
            the most that a period of the data had.
          type: boolean
          default: false
        media_continue:
          description: >-
            With `by_period`, time the spend as if each channel went on after the window at the plan's own level. Set it
            to false for a campaign that ends: its last periods then get more, as their carry-over meets no other media.
            A past window is then timed for the media that did follow it.
          type: boolean
          default: true
        period_bounds:
          description: With `by_period`, limits on the spend in each period. Where two overlap, the ends that the later gives hold.
          type: array
          items: {$ref: "#/components/schemas/PeriodBounds"}
          maxItems: 10000
        caution:
          description: >-
            The weight on the worst fifth of the draws. The search, and any target, then goes by (1 − caution) times the
            mean outcome plus caution times the mean of that fifth.
          type: number
          minimum: 0
          maximum: 1
          default: 0
        gtol:
          description: The grid's step is the next power of ten above this share of the budget.
          type: number
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          default: 0.0001
        use_optimal_frequency:
          description: Move reach-and-frequency channels to their best frequency first.
          type: boolean
          default: true
        max_frequency:
          description: Where the search for that frequency ends. The default is the highest in the data.
          type: number
          minimum: 0
    MoneyBounds:
      description: A range of money. Equal ends hold the spend still.
      type: object
      additionalProperties: false
      properties:
        lower:
          description: The least to spend.
          type: number
          minimum: 0
          maximum: 1.0e+18
          default: 0
        upper:
          description: >-
            The most to spend. Left out, there is no limit, except that under a flexible budget a channel keeps its
            `spend_constraint_upper`.
          type: number
          minimum: 0
          maximum: 1.0e+18
    PeriodBounds:
      description: A range of money for each of a run of periods. An end that is left out keeps its default.
      type: object
      additionalProperties: false
      properties:
        channel:
          description: The channel that it limits. The default is the sum of all.
          type: string
        start:
          description: It holds for the periods dated on or after this day. The default is from the first.
          type: string
          format: date
        end:
          description: And on or before this day. The default is to the last.
          type: string
          format: date
        lower:
          description: The least to spend in each.
          type: number
          minimum: 0
          maximum: 1.0e+18
        upper:
          description: The most to spend in each.
          type: number
          minimum: 0
          maximum: 1.0e+18
    Scenario:
      description: A plan to score.
      type: object
      additionalProperties: false
      properties:
        name:
          description: Its label. The default is its number.
          type: string
          maxLength: 200
        spend:
          description: By channel, an amount or an amount by geo. A channel or geo left out keeps its drafted spend.
          type: object
          additionalProperties:
            anyOf:
              - {type: number, minimum: 0, maximum: 1.0e+18}
              - {type: object, additionalProperties: {type: number, minimum: 0, maximum: 1.0e+18}}
    PlanWindow:
      description: The periods that the money is spread over.
      type: object
      additionalProperties: false
      required: [start, end, periods, spend]
      properties:
        start:
          description: The first period.
          type: string
          format: date
        end:
          description: The last period.
          type: string
          format: date
        periods:
          description: How many there are.
          type: integer
        spend:
          description: What they cost as drafted, in the selected geos.
          type: number
    BudgetOptimum:
      description: The best allocation found, beside the initial one.
      type: object
      additionalProperties: false
      required: [review, outcome, confidence_level, window, method, fixed_budget, step_size, initial, optimized, gain, probability_better, profit_gain, bounds, margin, break_even_roi, warnings]
      properties:
        review: {$ref: "#/components/schemas/MixReview"}
        method:
          description: The search that ran.
          type: string
          enum: [grid, exact]
        fixed_budget:
          description: Whether the budget was fixed.
          type: boolean
        step_size:
          description: What the grid rounds amounts to; 0 for `exact`.
          type: number
        initial:
          description: The budget in its initial shares, at the drafted frequencies.
          $ref: "#/components/schemas/BudgetAllocation"
        optimized:
          description: The best allocation, at the frequencies of the search.
          $ref: "#/components/schemas/BudgetAllocation"
        gain:
          description: The optimized outcome less the initial one, draw by draw.
          $ref: "#/components/schemas/Summary"
        probability_better:
          description: The share of draws in which the gain is above 0.
          type: number
        profit_gain:
          description: The same two for profit; null unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/PlanAdvantage"}, {type: "null"}]
        frontier:
          description: With `output.frontier`, the best plan at each budget that the bounds allow, rising, by channel alone.
          type: array
          items: {$ref: "#/components/schemas/BudgetAllocation"}
        bounds:
          description: The range of each channel's spend.
          type: array
          items: {$ref: "#/components/schemas/ChannelBounds"}
        optimal_frequency:
          description: The frequency that each reach-and-frequency channel was moved to.
          type: object
          additionalProperties: {type: number}
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        margin:
          description: The share of revenue that profit counts; null unless the outcome is revenue.
          type: [number, "null"]
        break_even_roi:
          description: The ROI at which profit is 0; null likewise.
          type: [number, "null"]
        currency:
          description: That of `data.currency`.
          type: string
        window: {$ref: "#/components/schemas/PlanWindow"}
        experiments: {$ref: "#/components/schemas/ExperimentComparisons"}
        prior_experiments: {$ref: "#/components/schemas/PriorExperiments"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        forecast_warnings:
          description: Doubts about the plans' `forecast` alone, such as controls that were carried forward.
          $ref: "#/components/schemas/Warnings"
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    BudgetAllocation:
      description: A plan with its expected totals.
      type: object
      additionalProperties: false
      required: [budget, total_incremental_outcome, total_roi, profit, cost_per_conversion, incremental_outcome, worst_fifth, channels]
      properties:
        budget:
          description: The sum of the spends.
          type: number
        total_incremental_outcome:
          description: The sum of the channels' mean outcomes.
          type: [number, "null"]
        total_roi:
          description: That over the budget; null if nothing is spent.
          type: [number, "null"]
        profit:
          description: The margin times the total outcome, less the budget; null unless the outcome is revenue.
          type: [number, "null"]
        cost_per_conversion:
          description: The money over the mean outcome; null if that is revenue, or is not above 0.
          type: [number, "null"]
        incremental_outcome:
          description: The total outcome, with its uncertainty.
          $ref: "#/components/schemas/Summary"
        worst_fifth:
          description: The mean total outcome in the worst fifth of the draws.
          type: [number, "null"]
        forecast:
          description: >-
            With a `future`, the total outcome of its periods under this plan, with a predictive interval: the draft's
            forecast, plus what the change causes inside them. Not on the frontier, nor for draws without `sigma`.
          $ref: "#/components/schemas/BriefSummary"
        channels:
          description: The paid channels.
          type: array
          items: {$ref: "#/components/schemas/PlannedChannel"}
    PlannedChannel:
      description: What a plan spends on a channel, and what that returns.
      type: object
      additionalProperties: false
      required: [name, spend, pct_of_spend, incremental_outcome, roi, evidence, mroi, profit]
      properties:
        name:
          description: The channel.
          type: string
        spend:
          description: Its money.
          type: number
        pct_of_spend:
          description: Its percentage of the plan's money.
          type: [number, "null"]
        incremental_outcome:
          description: The outcome that its money adds.
          $ref: "#/components/schemas/Summary"
        roi:
          description: That over its money.
          $ref: "#/components/schemas/Summary"
        evidence: {$ref: "#/components/schemas/Evidence"}
        mroi:
          description: The return on 1% more money.
          $ref: "#/components/schemas/Summary"
        profit:
          description: The margin times its outcome, less its money; null unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/Summary"}, {type: "null"}]
        periods:
          description: With `by_period`, its money in each period.
          type: array
          items: {$ref: "#/components/schemas/PlannedPeriod"}
        geos:
          description: Present when the plan gives the channel's money by geo.
          type: array
          items: {$ref: "#/components/schemas/PlannedGeo"}
    PlannedGeo:
      description: One geo's part of a channel's plan.
      type: object
      additionalProperties: false
      required: [name, spend, incremental_outcome]
      properties:
        name:
          description: The geo.
          type: string
        spend:
          description: The channel's money there.
          type: number
        incremental_outcome:
          description: The outcome that it adds.
          $ref: "#/components/schemas/Summary"
        periods:
          description: With `by_period`, its money in each period.
          type: array
          items: {$ref: "#/components/schemas/PlannedPeriod"}
    PlannedPeriod:
      description: One period's part of a plan.
      type: object
      additionalProperties: false
      required: [time, spend]
      properties:
        time:
          description: The period.
          type: string
          format: date
        spend:
          description: The money in it.
          type: number
    ChannelBounds:
      description: The range that a channel's spend was chosen from.
      type: object
      additionalProperties: false
      required: [name, lower, upper]
      properties:
        name:
          description: The channel.
          type: string
        lower:
          description: The least that it could spend.
          type: number
        upper:
          description: The most.
          type: number
        periods:
          description: With `by_period`, the range of each period.
          type: array
          items: {$ref: "#/components/schemas/PeriodRange"}
    PeriodRange:
      description: The range that a channel's spend in one period was chosen from.
      type: object
      additionalProperties: false
      required: [time, lower, upper]
      properties:
        time:
          description: The period.
          type: string
          format: date
        lower:
          description: The least that it could spend.
          type: number
        upper:
          description: The most.
          type: number
    ScenarioComparison:
      description: Plans scored side by side.
      type: object
      additionalProperties: false
      required: [review, outcome, confidence_level, window, scenarios, margin, break_even_roi, warnings]
      properties:
        review: {$ref: "#/components/schemas/MixReview"}
        scenarios:
          description: In the order of the request.
          type: array
          items: {$ref: "#/components/schemas/ScenarioScore"}
        outcome:
          description: The unit of every outcome.
          type: string
          enum: [revenue, kpi]
        confidence_level:
          description: The probability inside each interval.
          type: number
        margin:
          description: The share of revenue that profit counts; null unless the outcome is revenue.
          type: [number, "null"]
        break_even_roi:
          description: The ROI at which profit is 0; null likewise.
          type: [number, "null"]
        currency:
          description: That of `data.currency`.
          type: string
        window: {$ref: "#/components/schemas/PlanWindow"}
        experiments: {$ref: "#/components/schemas/ExperimentComparisons"}
        prior_experiments: {$ref: "#/components/schemas/PriorExperiments"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        forecast_warnings:
          description: Doubts about the plans' `forecast` alone, such as controls that were carried forward.
          $ref: "#/components/schemas/Warnings"
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    ScenarioScore:
      description: What one plan spends and returns.
      type: object
      additionalProperties: false
      required: [name, spend, incremental_outcome, roi, profit, cost_per_conversion, channels, against_first, profit_against_first]
      properties:
        name:
          description: Its label.
          type: string
        spend:
          description: Its money in all.
          type: number
        incremental_outcome:
          description: The outcome that its paid channels add.
          $ref: "#/components/schemas/Summary"
        roi:
          description: That over its money.
          $ref: "#/components/schemas/Summary"
        profit:
          description: The margin times its outcome, less its money; null unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/Summary"}, {type: "null"}]
        cost_per_conversion:
          description: The money over the mean outcome; null if that is revenue, or is not above 0.
          type: [number, "null"]
        forecast:
          description: >-
            With a `future`, the total outcome of its periods under this plan, with a predictive interval: the draft's
            forecast, plus what the change causes inside them. Not on the frontier, nor for draws without `sigma`.
          $ref: "#/components/schemas/BriefSummary"
        channels:
          description: The paid channels.
          type: array
          items: {$ref: "#/components/schemas/PlannedChannel"}
        against_first: {$ref: "#/components/schemas/PlanAdvantage"}
        profit_against_first:
          description: The same for profit; null unless the outcome is revenue.
          anyOf: [{$ref: "#/components/schemas/PlanAdvantage"}, {type: "null"}]
    PlanAdvantage:
      description: A plan against the first or the initial one, draw by draw.
      type: object
      additionalProperties: false
      required: [difference, probability_better]
      properties:
        difference:
          description: Its outcome, or its profit, less the other's.
          $ref: "#/components/schemas/Summary"
        probability_better:
          description: The share of draws in which that is above 0.
          type: number
    Dataset:
      type: object
      description: >-
        The table of the KPI, with a row per geo and period in any order, any tables to join to it, and the roles of
        their columns. Give the KPI's table as `csv`, as `rows`, or as the uploaded part `data`. Columns without a role
        are ignored.
      additionalProperties: false
      required: [kpi_type]
      properties:
        csv:
          type: string
          minLength: 1
          description: The table as text, with a header line.
        rows:
          $ref: "#/components/schemas/TableRows"
        kpi_type:
          type: string
          enum: [revenue, non_revenue]
          description: Whether the KPI is money, or a count such as orders.
        columns:
          $ref: "#/components/schemas/DatasetColumns"
        channels:
          type: array
          maxItems: 1000
          description: >-
            The channels of the wide tables. Those of `media` follow them, unless listed here by name alone. At least
            one of all is paid.
          items:
            $ref: "#/components/schemas/DatasetChannel"
        media:
          type: array
          maxItems: 200
          description: >-
            Long tables of media. Entries without a table take the parts named `media` in order; one such entry serves
            all parts, and with no part it reads the KPI's own table or workbook. Parts need no entry if their columns
            have the default names.
          items: {$ref: "#/components/schemas/MediaTable"}
        extra:
          type: array
          maxItems: 200
          description: Wide tables whose columns any role may name. They take the parts named `extra` as `media` takes its own.
          items: {$ref: "#/components/schemas/ExtraTable"}
        period:
          type: string
          enum: [week, month]
          description: >-
            Sums daily rows into these periods, and averages controls and treatments. An unfinished first or last period
            is left out, with a warning. By default the periods are those of the KPI's table.
        week_start:
          type: string
          minLength: 1
          description: >-
            The day on which a week starts, such as `sunday`, in any letter case. The default is Monday, or the day of
            the KPI's dates if those are weekly already.
        exclude:
          type: array
          maxItems: 1000
          description: >-
            Periods that share a day with one of these leave the likelihood, while their media still carry over. So does
            a last period that looks unfinished, unless this is an empty list.
          items:
            type: object
            additionalProperties: false
            required: [start]
            properties:
              start: {type: string, format: date, description: The first day.}
              end: {type: string, format: date, description: The last day; by default the first.}
        revenue_per_kpi:
          type: number
          exclusiveMinimum: 0
          maximum: 1.0e+30
          description: The value of one unit of a `non_revenue` KPI, if it is the same throughout.
        currency:
          type: string
          minLength: 1
          maxLength: 8
          description: The currency of spend and revenue, such as `EUR` or `$`, for reports. Nothing is converted.

    TableRows:
      type: array
      description: A table as a list of objects, keyed by column name. A missing key or `null` is an empty cell.
      items:
        type: object
        additionalProperties:
          type: [number, string, boolean, "null"]
    DatasetColumns:
      type: object
      description: The column for each role. Letter case and stray spaces in the header do not matter.
      additionalProperties: false
      properties:
        time:
          type: string
          minLength: 1
          default: time
          description: The period's date. Periods are evenly spaced, or calendar months, quarters or years.
        geo:
          type: string
          minLength: 1
          description: The region; by default `geo`, if there is such a column. One geo or none makes a national model.
        population:
          type: string
          minLength: 1
          description: The geo's population, needed with several geos; by default `population`.
        kpi:
          type: string
          minLength: 1
          default: kpi
          description: What the model explains. Leading periods where it is empty in every geo only feed the carry-over.
        revenue_per_kpi:
          type: string
          minLength: 1
          description: The value of one unit of a `non_revenue` KPI; by default `revenue_per_kpi`, if there is such a column.
        controls:
          type: array
          maxItems: 1000
          description: Outside influences, such as the weather, whose effect counts as baseline. A column of text holds events or categories.
          items:
            type: string
            minLength: 1
        non_media_treatments:
          type: array
          maxItems: 1000
          description: Levers other than media, such as a promotion, whose effect is reported.
          items:
            type: string
            minLength: 1
        channel:
          type: string
          minLength: 1
          description: In one long table that repeats the KPI on each channel's row, the column of channels.
        spend: {type: string, minLength: 1, description: "With `channel`, the column of spend; by default `spend`."}
        impressions: {type: string, minLength: 1, description: "With `channel`, the column of exposure, if any."}

    DatasetChannel:
      type: object
      description: One channel. It has `impressions`, or both `reach` and `frequency`, or else its `spend` is its exposure.
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: string
          minLength: 1
          description: The channel's name in priors and results.
        spend:
          type: string
          minLength: 1
          description: The column of money spent. Paid channels need it; organic ones have none.
        impressions:
          type: string
          minLength: 1
          description: The column of impressions, clicks or any other measure of exposure.
        reach:
          type: string
          minLength: 1
          description: The column of people reached.
        frequency:
          type: string
          minLength: 1
          description: The column of mean exposures per person reached.
        organic:
          type: boolean
          default: false
          description: Whether the channel is unpaid.
    MediaTable:
      type: object
      description: >-
        A long table of media, such as a platform's export. Rows of the same channel, geo and period are summed, and a
        missing row is 0. It must run until the KPI ends. Up to a year of earlier rows feeds the carry-over.
      additionalProperties: false
      properties:
        csv: {type: string, minLength: 1, description: "The table as text, with a header line."}
        rows: {$ref: "#/components/schemas/TableRows"}
        geos:
          type: object
          description: Renames the table's geos to the KPI's. The rows of a geo that is renamed to `""` are left out.
          additionalProperties: {type: string}
        options: {$ref: "#/components/schemas/TableOptions"}
        columns:
          type: object
          description: The column for each role.
          additionalProperties: false
          properties:
            time: {type: string, minLength: 1, description: "The date; by default as in the KPI's table, or else the first column of dates."}
            geo: {type: string, minLength: 1, description: "The region; by default as in the KPI's table, if there is such a column."}
            channel: {type: string, minLength: 1, description: "The channel or campaign of each row; by default `channel`. A file without one goes by `name`, or else by its own name."}
            spend: {type: string, minLength: 1, description: "Money spent; by default `spend`."}
            impressions: {type: string, minLength: 1, description: "The exposure; without it, spend is. If `spend` is not named either, it is `impressions` where there is such a column."}
            reach: {type: string, minLength: 1, description: "People reached, with one row for each channel, geo and period."}
            frequency: {type: string, minLength: 1, description: "Mean exposures per person reached."}
        name: {type: string, minLength: 1, description: "The channel of a table that has only one, in place of `columns.channel`."}
        group:
          type: object
          maxProperties: 10000
          description: >-
            Maps values of `columns.channel` to channels, in any letter case. In a key `*` stands for any text, and the
            longest key wins. `""` leaves the rows out, and a value that no key matches is a channel of its own.
          additionalProperties: {type: string}
        organic: {type: boolean, default: false, description: "Whether the channels are unpaid, and so have no spend."}

    ExtraTable:
      type: object
      description: >-
        A wide table that is joined by time, by geo, or by both. If no role names any of its columns, they are all
        controls.
      additionalProperties: false
      properties:
        csv: {type: string, minLength: 1, description: "The table as text, with a header line."}
        rows: {$ref: "#/components/schemas/TableRows"}
        geos:
          type: object
          description: Renames the table's geos to the KPI's. The rows of a geo that is renamed to `""` are left out.
          additionalProperties: {type: string}
        options: {$ref: "#/components/schemas/TableOptions"}
        columns:
          type: object
          description: The column for each role.
          additionalProperties: false
          properties:
            time: {type: string, minLength: 1, description: "The date; by default as in the KPI's table, or else the first column of dates."}
            geo: {type: string, minLength: 1, description: "The region; by default as in the KPI's table, if there is such a column."}
            end: {type: string, minLength: 1, description: "The last day of a row that stands for a range of days, such as a promotion."}
            controls: {type: array, maxItems: 1000, items: {type: string, minLength: 1}, description: Its controls.}
            non_media_treatments: {type: array, maxItems: 1000, items: {type: string, minLength: 1}, description: Its treatments.}

    DataRequest:
      type: object
      description: A data block alone.
      additionalProperties: false
      required: [data]
      properties:
        data: {$ref: "#/components/schemas/Dataset"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}

    DataCheck:
      type: object
      description: What the data show before any fit.
      additionalProperties: false
      required: [status, findings, geos, times, excluded, series, warnings]
      properties:
        status: {type: string, enum: [PASS, REVIEW, FAIL], description: "`FAIL` with any error, or else `REVIEW` with any warning."}
        findings: {type: array, description: "The findings, worst first, and at most 20 of each code.", items: {$ref: "#/components/schemas/Finding"}}
        geos: {type: array, items: {type: string}, description: The geos.}
        times: {type: array, items: {type: string, format: date}, description: The periods with a KPI.}
        excluded: {type: array, items: {type: string, format: date}, description: Those that a fit would leave out of the likelihood.}
        series:
          type: array
          description: Each column that has a role.
          items:
            type: object
            additionalProperties: false
            required: [column, role, values]
            properties:
              column: {type: string, description: Its name in the joined table.}
              role: {type: string, description: The field that gives it its role.}
              channel: {type: string, description: The channel that it belongs to.}
              values: {type: array, items: {type: number}, description: "By period: the sum over the geos of an amount, and else their mean."}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    Finding:
      type: object
      description: One judgement of the data.
      additionalProperties: false
      required: [code, severity, detail, pointer]
      properties:
        code: {type: string, description: A stable name.}
        severity:
          type: string
          enum: [error, warning, info]
          description: An error is refused by a fit. A warning may be meant, but could change a decision.
        detail: {type: string, description: "The column, geo and dates, and the way out."}
        pointer: {type: string, description: The part of the request that it is about.}

    JoinedTable:
      type: object
      description: The data as one table with a row for each period and geo.
      additionalProperties: false
      required: [data, columns, rows, totals, warnings]
      properties:
        data: {$ref: "#/components/schemas/Dataset"}
        columns: {type: array, items: {type: string}, description: The header.}
        rows:
          type: array
          description: The rows, in the order of `columns`. A cell is `null` in periods that only feed the carry-over.
          items:
            type: array
            items: {type: [number, string, "null"]}
        totals:
          type: array
          description: The sums of the KPI and of each channel's spend, over the periods with a KPI.
          items:
            type: object
            additionalProperties: false
            required: [column, total]
            properties:
              column: {type: string, description: The column.}
              total: {type: number, description: Its sum.}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}

    Suggestion:
      type: object
      description: >-
        What the table could be sent as, if its headers show it: a `data` block, an entry of `data.media` or of
        `data.extra`, a plan's `tables.vehicles`, or `experiments`. Show it to a person before it is used.
      additionalProperties: false
      required: [choices]
      properties:
        data: {$ref: "#/components/schemas/Dataset"}
        media: {$ref: "#/components/schemas/MediaTable"}
        extra: {$ref: "#/components/schemas/ExtraTable"}
        vehicles: {$ref: "#/components/schemas/TableOptions"}
        experiments:
          type: object
          description: >-
            The table has a row for each test. The roles are an experiment's fields, but `lower` and `upper` are those of its
            `lift_interval`, and `last_day` is the day before its `end`.
          additionalProperties: false
          properties:
            confidence_level: {type: number, description: "That of the lift's interval, if a header says it."}
        duplication_sheets:
          type: array
          description: The other sheets of a plan's workbook that hold its duplications. If there is one, the plan's routes read it unasked.
          items: {type: string}
        choices:
          type: array
          description: The columns' roles, with the reason for each.
          items:
            type: object
            additionalProperties: false
            required: [column, role, reason]
            properties:
              column: {type: string, description: The header.}
              role: {type: string, description: "The field that names the column, or `none`."}
              channel: {type: string, description: The channel that it belongs to.}
              reason: {type: string, description: Why.}
              undecided: {type: boolean, description: It holds numbers and is left out only because nothing says what they are.}

    TablesRead:
      type: object
      description: >-
        Present if workbooks were uploaded: the sheet that each table was read from. The header `Reachmix-Sheet` says
        the same in every format.
      additionalProperties:
        type: object
        additionalProperties: false
        required: [sheet]
        properties:
          sheet: {type: string, description: The sheet's name.}

    InspectRequest:
      type: object
      description: One table, inline or uploaded.
      additionalProperties: false
      properties:
        data:
          type: object
          description: The table, unless it is uploaded.
          additionalProperties: false
          properties:
            csv: {type: string, minLength: 1, description: "The table as text, with a header line."}
            rows: {$ref: "#/components/schemas/TableRows"}
        max_rows: {type: integer, minimum: 1, maximum: 2000000, default: 10, description: How many rows to show as read.}
        cells: {type: boolean, default: false, description: "Also give every cell as typed, for a client that lets people edit the table."}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        options: {$ref: "#/components/schemas/Options"}
    Inspection:
      type: object
      description: How a table is read.
      additionalProperties: false
      required: [format, sheets, n_rows, columns, rows, warnings]
      properties:
        format: {type: string, enum: [csv, xlsx, rows], description: What the table came as.}
        sheets:
          type: array
          description: All sheets of a workbook; otherwise empty.
          items: {type: string}
        sheet: {type: string, description: "The sheet that was read: the one named, or else the first that holds a table."}
        separator: {type: string, description: The separator of a CSV table.}
        header_row: {type: integer, description: "The header's row in the file, counted from 1."}
        n_rows: {type: integer, description: The filled rows below the header.}
        columns:
          type: array
          description: The columns that have a name or a cell, from left to right.
          items: {$ref: "#/components/schemas/InspectedColumn"}
        rows:
          type: array
          description: >-
            The first `max_rows` rows, in the order of `columns`. Dates are ISO 8601 and percentages are shares of 1. An
            empty cell is `null`, and one without a single reading is its text.
          items:
            type: array
            items: {type: [number, string, "null"]}
        cells:
          type: array
          description: If asked for, all rows as a spreadsheet shows them, in the order of `columns`. An empty cell is an empty text.
          items: {type: array, items: {type: string}}
        warnings: {$ref: "#/components/schemas/Warnings"}
        tables: {$ref: "#/components/schemas/TablesRead"}
        questions:
          type: array
          description: Those of the unreadable cells that a `setting` would settle.
          items: {$ref: "#/components/schemas/FieldError"}
        suggestion: {$ref: "#/components/schemas/Suggestion"}

    InspectedColumn:
      type: object
      description: What a column holds.
      additionalProperties: false
      required: [name, type, filled]
      properties:
        name: {type: string, description: "The header, which may be empty."}
        type: {type: string, enum: [number, date, text, empty], description: What most of its cells are.}
        filled: {type: integer, description: The cells that are not empty.}
        decimal: {type: string, enum: [point, comma], description: The decimal mark of numbers that are written as text.}
        percent: {type: boolean, description: Present if any cell is a percentage.}
    TableOptionsByPart:
      type: object
      description: How to read each table of the request, uploaded or inline. Most files need none of this.
      additionalProperties: false
      properties:
        data:
          $ref: "#/components/schemas/TableOptions"
        future:
          $ref: "#/components/schemas/TableOptions"
        vehicles:
          $ref: "#/components/schemas/TableOptions"
        channels:
          $ref: "#/components/schemas/TableOptions"
        respondents:
          $ref: "#/components/schemas/TableOptions"
        duplications:
          $ref: "#/components/schemas/TableOptions"
        media:
          $ref: "#/components/schemas/TableOptions"
        extra:
          $ref: "#/components/schemas/TableOptions"

    TableOptions:
      type: object
      description: Settles what a file leaves open.
      additionalProperties: false
      properties:
        sheet:
          type: string
          minLength: 1
          description: The workbook's sheet, needed when several visible sheets could be the table.
        encoding:
          type: string
          minLength: 1
          description: The encoding of a text file that is not UTF-8, Windows-1252 or marked as UTF-16, such as `shift_jis`.
        decimal:
          type: string
          enum: [point, comma]
          description: The decimal mark, for numbers such as `1,234` that read both ways.
        date_order:
          type: string
          enum: [dmy, mdy, ymd]
          description: Day, month or year first, for dates such as `01/02/25` that read in several ways.
        first_date:
          type: string
          format: date
          description: >-
            For a column of time that only numbers its periods, such as 1, 2, 3 or `W1`, the first day of the lowest. They are weeks,
            unless the header says days or months. With a column of years, the count may start again each year.
        columns:
          type: object
          description: For a plan, the header that holds each field of a line, where it is not the field's own name.
          additionalProperties:
            type: string
            minLength: 1
