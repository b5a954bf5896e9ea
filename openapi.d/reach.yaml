paths:
  /v1/reach/sainsbury:
    post:
      operationId: reachSainsbury
      tags: [Reach]
      summary: Sainsbury
      description: >-
        The exact distribution when all insertions are independent and each vehicle keeps its audience. Reads only `r1`
        and `insertions`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SainsburyResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/binomial:
    post:
      operationId: reachBinomial
      tags: [Reach]
      summary: Binomial
      description: "Independent insertions that all have the plan's mean audience. Reads only `r1` and `insertions`."
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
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
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BinomialResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/beta-binomial:
    post:
      operationId: reachBetaBinomial
      tags: [Reach]
      summary: Beta-Binomial
      description: "One vehicle whose audience has steady, Beta-distributed chances of seeing it. Reads `r2`."
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              beta-binomial:
                summary: Eight issues of one weekly
                value: {population: 2400000, vehicles: [{name: Weekly, insertions: 8, r1: 0.22, r2: 0.31}]}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BetaBinomialResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/metheringham:
    post:
      operationId: reachMetheringham
      tags: [Reach]
      summary: Metheringham
      description: >-
        One Beta-Binomial for the average vehicle of the plan. Reads `duplications`, and `r2` of repeated vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles:
                summary: Three titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 4, r1: 0.18, r2: 0.26}
                    - {name: Weekly, insertions: 3, r1: 0.14, r2: 0.21}
                    - {name: Monthly, insertions: 2, r1: 0.11, r2: 0.17}
                  duplications: [[null, 0.038, 0.027], [null, null, 0.024], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MetheringhamResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/agostini:
    post:
      operationId: reachAgostini
      tags: [Reach]
      summary: Agostini's formula
      description: "Reach alone, for one insertion in each of several vehicles. Reads `duplications` and `k`."
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication:
                summary: One issue of each of three titles
                value:
                  population: 2400000
                  unit: people
                  vehicles: [{name: Daily, r1: 620000}, {name: Weekly, r1: 530000}, {name: Monthly, r1: 410000}]
                  duplications: [[null, 190000, 140000], [null, null, 125000], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AgostiniResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hofmans-duplication:
    post:
      operationId: reachHofmansDuplication
      tags: [Reach]
      summary: Hofmans' duplication formula
      description: >-
        Reach alone, for one insertion in each of several vehicles, with a coefficient for each pair. Reads
        `duplications`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication:
                summary: One issue of each of three titles
                value:
                  population: 2400000
                  unit: people
                  vehicles: [{name: Daily, r1: 620000}, {name: Weekly, r1: 530000}, {name: Monthly, r1: 410000}]
                  duplications: [[null, 190000, 140000], [null, null, 125000], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HofmansDuplicationResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hofmans-accumulation:
    post:
      operationId: reachHofmansAccumulation
      tags: [Reach]
      summary: Hofmans' accumulation formula
      description: >-
        The reach of one vehicle after each insertion. Reads `r2`, and `r3` if given with three or more insertions.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              hofmans-accumulation:
                summary: Six issues of one monthly
                value: {unit: percent, vehicles: [{name: Monthly, insertions: 6, r1: 9, r2: 14.5, r3: 18.2}]}
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HofmansAccumulationResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/hbbd:
    post:
      operationId: reachHbbd
      tags: [Reach]
      summary: Hofmans Beta-Binomial
      description: >-
        A Beta-Binomial fitted to the reach of Hofmans' duplication formula, for one insertion in each vehicle. Reads
        `duplications`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              duplication:
                summary: One issue of each of three titles
                value:
                  population: 2400000
                  unit: people
                  vehicles: [{name: Daily, r1: 620000}, {name: Weekly, r1: 530000}, {name: Monthly, r1: 410000}]
                  duplications: [[null, 190000, 140000], [null, null, 125000], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HbbdResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/canex:
    post:
      operationId: reachCanex
      tags: [Reach]
      summary: Canonical expansion (CANEX)
      description: >-
        Danaher's expansion of Beta-Binomial vehicles in their correlations. Its search for negative cells counts
        against `max_work` as it runs. Reads `duplications`, and `r2` of repeated vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles:
                summary: Two titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 3, r1: 0.24, r2: 0.34}
                    - {name: Weekly, insertions: 2, r1: 0.16, r2: 0.24}
                  duplications: [[null, 0.052], [null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CanexResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/csd:
    post:
      operationId: reachCsd
      tags: [Reach]
      summary: Canonical sequential aggregation (CSD)
      description: >-
        Adds one vehicle at a time, with the reach of the canonical expansion. Reads `duplications`, and `r2` of
        repeated vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles:
                summary: Three titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 4, r1: 0.18, r2: 0.26}
                    - {name: Weekly, insertions: 3, r1: 0.14, r2: 0.21}
                    - {name: Monthly, insertions: 2, r1: 0.11, r2: 0.17}
                  duplications: [[null, 0.038, 0.027], [null, null, 0.024], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CsdResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/msad:
    post:
      operationId: reachMsad
      tags: [Reach]
      summary: Morgensztern sequential aggregation (MSAD)
      description: >-
        Adds one vehicle at a time, with the reach of Morgensztern's formula. Reads `duplications`, and `r2` of repeated
        vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles:
                summary: Two titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 3, r1: 0.24, r2: 0.34}
                    - {name: Weekly, insertions: 2, r1: 0.16, r2: 0.24}
                  duplications: [[null, 0.052], [null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MsadResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/cbd:
    post:
      operationId: reachCbd
      tags: [Reach]
      summary: Conditional Beta distribution (CBD)
      description: >-
        Ties the first insertions by the canonical expansion, and spreads the others given those. Reads `duplications`,
        and `r2` of repeated vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              three-titles:
                summary: Three titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 4, r1: 0.18, r2: 0.26}
                    - {name: Weekly, insertions: 3, r1: 0.14, r2: 0.21}
                    - {name: Monthly, insertions: 2, r1: 0.11, r2: 0.17}
                  duplications: [[null, 0.038, 0.027], [null, null, 0.024], [null, null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CbdResult"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/reach/mbd:
    post:
      operationId: reachMbd
      tags: [Reach]
      summary: Multivariate Beta-Binomial (MBD)
      description: >-
        Imputes the overlap of every set of vehicles, so its cost doubles with each vehicle. Reads `duplications`, and
        `r2` of repeated vehicles.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReachRequest"}
            examples:
              two-titles:
                summary: Two titles with repeat insertions
                value:
                  population: 2400000
                  vehicles:
                    - {name: Daily, insertions: 3, r1: 0.24, r2: 0.34}
                    - {name: Weekly, insertions: 2, r1: 0.16, r2: 0.24}
                  duplications: [[null, 0.052], [null, null]]
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MbdResult"}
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
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/nbd:
    post:
      operationId: fitNbd
      tags: [Reach fits]
      summary: Fit a Negative-Binomial to counts
      description: >-
        Estimates the mean and the size by maximum likelihood, and gives the reach and distribution that follow.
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
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/reach:
    post:
      operationId: fitReach
      tags: [Reach fits]
      summary: A distribution for a known reach
      description: Finds the Beta-Binomial that has the schedule's contacts and the reach that you supply.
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
        default: {$ref: "#/components/responses/Problem"}
  /v1/fit/effective-reach:
    post:
      operationId: fitEffectiveReach
      tags: [Reach fits]
      summary: A distribution for a target effective reach
      description: >-
        Searches the insertions and the loyalty of one vehicle for a Beta-Binomial that meets the target. Check
        `converged`.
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
        default: {$ref: "#/components/responses/Problem"}
  /v1/evaluate:
    post:
      operationId: evaluate
      tags: [Reach fits]
      summary: Score predictions against observations
      description: >-
        Kim's errors in reach (AER) and in the distribution (APE), with plain distances, for one schedule or several.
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
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
    Unit:
      type: string
      enum: [proportion, percent, people]
      default: proportion
      description: "The unit of `r1`, `r2`, `r3` and `duplications`. `people` needs `population`."
    Population:
      type: number
      exclusiveMinimum: 0
      description: "People in the target universe; 1 if left out."
    Vehicle:
      type: object
      description: "A title, slot or site. A route checks only the fields that it reads."
      additionalProperties: false
      required: [r1]
      properties:
        name: {type: string, description: Used in messages and reports.}
        insertions: {type: integer, default: 1, description: "Insertions bought, 0 or more."}
        r1: {type: number, description: The audience of one insertion.}
        r2:
          type: [number, "null"]
          description: "Those reached by at least one of two insertions: from `r1` to twice `r1`."
        r3:
          type: [number, "null"]
          description: "Those reached by at least one of three insertions. Only `hofmans-accumulation` reads it."
        loyalty:
          type: [number, "null"]
          description: "For the default model, in place of `r2`: the correlation between two insertions, 0 to 1."
        cost: {type: [number, "null"], description: "The price of one insertion, for the planning routes."}
        min_insertions: {type: [integer, "null"], description: The fewest insertions that the optimiser may choose.}
        max_insertions: {type: [integer, "null"], description: The most insertions that the optimiser may choose.}
    Duplications:
      type: [array, "null"]
      description: >-
        A square matrix in the order of `vehicles`: those who see one insertion of each of the two. The diagonal is
        ignored. A pair may stand in either triangle or in both; `null` in both means unknown.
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
    AggregationOrder:
      description: >-
        For `csd`, `msad`, `cbd` and `mbd`: `audience_desc` (the default, with ties in plan order), `given`, or a list
        of all the positions, counted from 0.
      oneOf: [{type: [string, "null"]}, {type: array, items: {type: number}}]
    ReachRequest:
      type: object
      description: "One plan for every reach model. A model ignores, and does not check, what it has no use for."
      additionalProperties: false
      required: [vehicles]
      properties:
        population: {$ref: "#/components/schemas/Population"}
        unit: {$ref: "#/components/schemas/Unit"}
        vehicles:
          type: array
          items: {$ref: "#/components/schemas/Vehicle"}
          minItems: 1
          description: The vehicles of the plan.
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
    ReachResult:
      type: object
      description: The answer of any reach model. Each model's route states its own parameters and diagnostics.
      additionalProperties: false
      required: [model, population, reach, average_frequency, grp, parameters, diagnostics, warnings]
      properties:
        model: {type: string, description: The model that answered.}
        population: {$ref: "#/components/schemas/Population"}
        reach: {$ref: "#/components/schemas/Reach"}
        effective_reach: {$ref: "#/components/schemas/EffectiveReach"}
        reach_range: {$ref: "#/components/schemas/ReachRange"}
        average_frequency: {$ref: "#/components/schemas/AverageFrequency"}
        grp: {$ref: "#/components/schemas/GRP"}
        distribution: {$ref: "#/components/schemas/ContactDistribution"}
        parameters: {type: object, additionalProperties: true, description: The model's own.}
        diagnostics: {type: object, additionalProperties: true, description: The model's own.}
        warnings: {$ref: "#/components/schemas/Warnings"}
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
