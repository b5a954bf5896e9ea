paths:
  /v1/reach:
    post:
      operationId: reach
      tags: [Reach]
      summary: The default model
      description: >-
        Fits a population to the plan and reads the contact distribution from it. It answers every possible plan, and
        reach always rises with insertions. A vehicle needs only `r1`, and `r2` or a `loyalty` for repeated insertions.
        What is missing is assumed, listed in `parameters`, and bounded by `reach_range`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DefaultResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/compare:
    post:
      operationId: comparePlan
      tags: [Planning]
      summary: Compare the models on one plan
      description: >-
        Runs each model under the request's budgets. A model that refuses is a row with `error`. With `observed`, each
        answer is scored against that distribution.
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comparison"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/curve:
    post:
      operationId: planCurve
      tags: [Planning]
      summary: How reach builds up
      description: >-
        Adds the plan's insertions one at a time under the default model, and tells what each vehicle brings.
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BuildUp"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/plans/optimize:
    post:
      operationId: optimizePlan
      tags: [Planning]
      summary: The best schedule for the money
      description: >-
        Finds the most reach for a `budget`, or the least cost for a `target_reach`, under the default model. The search
        is exhaustive where `max_work` allows, and by exchanges beyond that.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OptimizePlanRequest"}
            examples:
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Optimum"}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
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
        parameters: {$ref: "#/components/schemas/DefaultParameters"}
        diagnostics: {$ref: "#/components/schemas/DefaultDiagnostics"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    DefaultParameters:
      type: object
      description: "The fitted population, with all that was assumed."
      additionalProperties: false
      required: [non_users, vehicles, assumed_duplications]
      properties:
        non_users: {type: number, description: "The proportion set aside as seeing none of the vehicles."}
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
          description: "The two positions, counted from 0."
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
      required: [vehicles]
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          minItems: 1
          description: "The vehicles of the plan."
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
    CurveRequest:
      type: object
      description: "A plan to build up."
      additionalProperties: false
      required: [vehicles]
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          minItems: 1
          description: "The vehicles of the plan: all with a `cost`, or none."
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
        points: {type: array, items: {$ref: "#/components/schemas/CurvePoint"}, description: "One for each insertion."}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/VehicleReach"}
          description: "In the order of the request."
        warnings: {$ref: "#/components/schemas/Warnings"}
    CurvePoint:
      type: object
      description: "The schedule so far, after one more insertion."
      additionalProperties: false
      required: [step, vehicle, position, cost, grp, reach, at_least, average_frequency]
      properties:
        step: {type: integer, description: "The insertions so far."}
        vehicle: {type: string, description: "The name of the vehicle just added; `vehicle 0` and so on if it has none."}
        position: {type: integer, description: "Its place in `vehicles`, counted from 0."}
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
      description: "Candidate vehicles, and exactly one of `budget` and `target_reach`."
      additionalProperties: false
      required: [vehicles]
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          minItems: 1
          description: "Each needs `cost`, and `max_insertions` if that is 0 or with `target_reach`. Any `insertions` make up today's schedule, in which a vehicle without them has none."
        duplications: {$ref: "#/components/schemas/Duplications"}
        impute_duplications: {$ref: "#/components/schemas/ImputeDuplications"}
        max_contacts: {$ref: "#/components/schemas/MaxContacts"}
        min_contacts: {$ref: "#/components/schemas/MinContacts"}
        loyalty:
          type: [number, "null"]
          description: "For the default model: the `loyalty` of vehicles that have neither their own nor `r2`."
        budget: {type: number, minimum: 0, description: "The most that the schedule may cost."}
        target_reach: {type: number, minimum: 0, description: "The least that it must reach, in the plan's unit."}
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
    Purchase:
      type: object
      description: "What the schedule buys of one vehicle."
      additionalProperties: false
      required: [name, insertions, cost]
      properties:
        name: {type: string, description: "Its name."}
        insertions: {type: integer, description: "0 or more."}
        cost: {type: number, description: "Of all those insertions."}
        current_insertions: {type: integer, description: "In today's schedule, if the request has one."}
    ScheduleOutcome:
      type: object
      description: "What a schedule costs and reaches."
      additionalProperties: false
      required: [cost, reach]
      properties:
        cost: {type: number, description: "Its cost."}
        reach: {$ref: "#/components/schemas/Reach"}
