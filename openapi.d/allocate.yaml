paths:
  /v1/mmm/optimize:
    post:
      operationId: optimizeBudget
      tags: [Mix model]
      summary: Find the best split of a budget
      description: >-
        Divides a budget between the paid channels, and between geos if asked, for the most expected outcome. The money
        is spread over the selected past periods, or over a draft of future ones; the reply's `window` says which.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BudgetRequest"}
            examples:
              pastPeriods:
                summary: What the past eight weeks' money could have done
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_views}
                      - {name: Search, spend: search_spend, impressions: search_views}
                    csv: |
                      time,kpi,tv_views,tv_spend,search_views,search_spend
                      2025-01-06,61200,0,0,450000,4100
                      2025-01-13,70400,700000,4900,600000,5400
                      2025-01-20,72900,1100000,7700,420000,3800
                      2025-01-27,74100,1200000,8400,480000,4300
                      2025-02-03,71800,600000,4200,650000,5900
                      2025-02-10,64700,0,0,300000,2700
                      2025-02-17,69300,900000,6300,380000,3400
                      2025-02-24,73600,1000000,7000,560000,5000
                  spec: {max_lag: 2}
                  draws:
                    knot_values: [[[-3.0], [-3.2], [-2.9], [-3.1]]]
                    alpha_m: [[[0.4, 0.1], [0.3, 0.2], [0.5, 0.1], [0.4, 0.2]]]
                    ec_m: [[[1.0, 1.2], [0.9, 1.4], [1.2, 1.0], [1.1, 1.1]]]
                    roi_m: [[[2.2, 1.5], [2.5, 1.8], [2.0, 1.4], [2.3, 1.6]]]
                  optimization: {spend_constraint_lower: 0.3, spend_constraint_upper: {TV: 0.5}, gtol: 0.001}
              nextMonth:
                summary: Next month's budget, with dearer TV and a floor under Search
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_views}
                      - {name: Search, spend: search_spend, impressions: search_views}
                    csv: |
                      time,kpi,tv_views,tv_spend,search_views,search_spend
                      2025-01-06,61200,0,0,450000,4100
                      2025-01-13,70400,700000,4900,600000,5400
                      2025-01-20,72900,1100000,7700,420000,3800
                      2025-01-27,74100,1200000,8400,480000,4300
                      2025-02-03,71800,600000,4200,650000,5900
                      2025-02-10,64700,0,0,300000,2700
                      2025-02-17,69300,900000,6300,380000,3400
                      2025-02-24,73600,1000000,7000,560000,5000
                  spec: {max_lag: 2}
                  draws:
                    knot_values: [[[-3.0], [-3.2], [-2.9], [-3.1]]]
                    alpha_m: [[[0.4, 0.1], [0.3, 0.2], [0.5, 0.1], [0.4, 0.2]]]
                    ec_m: [[[1.0, 1.2], [0.9, 1.4], [1.2, 1.0], [1.1, 1.1]]]
                    roi_m: [[[2.2, 1.5], [2.5, 1.8], [2.0, 1.4], [2.3, 1.6]]]
                  future: {periods: 4, like: "2025-01-06", cost_change: {TV: 1.1}}
                  optimization:
                    budget: 40000
                    bounds: {Search: {lower: 15000}, TV: {lower: 10000, upper: 30000}}
              byGeo:
                summary: By region, spending while the marginal ROI is at least 1
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_views}
                      - {name: Search, spend: search_spend, impressions: search_views}
                    csv: |
                      geo,time,population,kpi,tv_views,tv_spend,search_views,search_spend
                      North,2025-01-06,200000,41000,300000,2100,310000,2800
                      North,2025-01-13,200000,47200,800000,5600,400000,3600
                      North,2025-01-20,200000,45100,500000,3500,260000,2300
                      North,2025-01-27,200000,42600,100000,700,350000,3200
                      South,2025-01-06,100000,23900,400000,2800,120000,1100
                      South,2025-01-13,100000,21400,100000,700,190000,1700
                      South,2025-01-20,100000,22800,250000,1750,210000,1900
                      South,2025-01-27,100000,23300,350000,2450,140000,1300
                  spec: {max_lag: 1, knots: 1}
                  draws:
                    knot_values: [[[-4.0], [-4.2]]]
                    tau_g: [[[0, 0.3], [0, 0.2]]]
                    alpha_m: [[[0.4, 0.1], [0.3, 0.2]]]
                    ec_m: [[[1.0, 1.2], [0.9, 1.4]]]
                    beta_gm: [[[[5.0, 3.5], [6.0, 3.0]], [[4.6, 4.0], [6.3, 3.2]]]]
                  optimization:
                    fixed_budget: false
                    target_mroi: 1
                    by_geo: true
                    geo_bounds: {South: {lower: 8000, upper: 14000}}
      responses:
        "200":
          description: The best allocation found, beside the initial one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BudgetOptimum"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/scenarios:
    post:
      operationId: scoreScenarios
      tags: [Mix model]
      summary: Score plans side by side
      description: >-
        Gives each plan's incremental outcome and ROI, and the probability that it beats the first. The request must say
        which periods the money is for, by `future` or in `selection`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ScenariosRequest"}
            examples:
              draftPlan:
                summary: A draft of the next two weeks, against a shift to TV
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_views}
                      - {name: Search, spend: search_spend, impressions: search_views}
                    csv: |
                      time,kpi,tv_views,tv_spend,search_views,search_spend
                      2025-01-06,61200,0,0,450000,4100
                      2025-01-13,70400,700000,4900,600000,5400
                      2025-01-20,72900,1100000,7700,420000,3800
                      2025-01-27,74100,1200000,8400,480000,4300
                      2025-02-03,71800,600000,4200,650000,5900
                      2025-02-10,64700,0,0,300000,2700
                      2025-02-17,69300,900000,6300,380000,3400
                      2025-02-24,73600,1000000,7000,560000,5000
                  spec: {max_lag: 2}
                  draws:
                    knot_values: [[[-3.0], [-3.2], [-2.9], [-3.1]]]
                    alpha_m: [[[0.4, 0.1], [0.3, 0.2], [0.5, 0.1], [0.4, 0.2]]]
                    ec_m: [[[1.0, 1.2], [0.9, 1.4], [1.2, 1.0], [1.1, 1.1]]]
                    roi_m: [[[2.2, 1.5], [2.5, 1.8], [2.0, 1.4], [2.3, 1.6]]]
                  future:
                    csv: |
                      time,tv_views,tv_spend,search_views,search_spend
                      2025-03-03,800000,6000,500000,4500
                      2025-03-10,400000,3000,500000,4500
                  scenarios:
                    - {name: As drafted}
                    - {name: More TV, spend: {TV: 12000, Search: 6000}}
              byGeo:
                summary: January as it was, against TV moved south
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_views}
                      - {name: Search, spend: search_spend, impressions: search_views}
                    csv: |
                      geo,time,population,kpi,tv_views,tv_spend,search_views,search_spend
                      North,2025-01-06,200000,41000,300000,2100,310000,2800
                      North,2025-01-13,200000,47200,800000,5600,400000,3600
                      North,2025-01-20,200000,45100,500000,3500,260000,2300
                      North,2025-01-27,200000,42600,100000,700,350000,3200
                      South,2025-01-06,100000,23900,400000,2800,120000,1100
                      South,2025-01-13,100000,21400,100000,700,190000,1700
                      South,2025-01-20,100000,22800,250000,1750,210000,1900
                      South,2025-01-27,100000,23300,350000,2450,140000,1300
                  spec: {max_lag: 1, knots: 1}
                  draws:
                    knot_values: [[[-4.0], [-4.2]]]
                    tau_g: [[[0, 0.3], [0, 0.2]]]
                    alpha_m: [[[0.4, 0.1], [0.3, 0.2]]]
                    ec_m: [[[1.0, 1.2], [0.9, 1.4]]]
                    beta_gm: [[[[5.0, 3.5], [6.0, 3.0]], [[4.6, 4.0], [6.3, 3.2]]]]
                  selection: {start: "2025-01-01", end: "2025-01-31"}
                  scenarios:
                    - {name: As it was}
                    - {name: TV south, spend: {TV: {North: 10000, South: 9600}}}
      responses:
        "200":
          description: The plans' scores.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScenarioComparison"}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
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
        output: {$ref: "#/components/schemas/MixOutput"}
        options: {$ref: "#/components/schemas/Options"}
        tables: {$ref: "#/components/schemas/TableOptionsByPart"}
        scenarios:
          description: The plans. Each is compared with the first.
          type: array
          items: {$ref: "#/components/schemas/Scenario"}
          minItems: 1
          maxItems: 1000
    FutureDraft:
      description: The periods after the data, as a table (`csv`, `rows` or the part `future`) or as a copy of past `periods`.
      type: object
      additionalProperties: false
      properties:
        csv:
          description: >-
            The draft, with the data's columns for time, geo and each paid channel's media and spend, starting the
            period after the last. Without a column of revenue per KPI, the last period's goes on.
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
            `grid` is Meridian's search over rounded amounts, which may leave some budget unspent. `exact` spends a
            fixed budget in full and ends where no allowed shift gains. The default is `grid`, unless `future`,
            `bounds` or `by_geo` is given, which need `exact`.
          type: string
          enum: [grid, exact]
        fixed_budget:
          description: False lets one of the two targets decide the budget.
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
      required: [outcome, confidence_level, window, method, fixed_budget, step_size, initial, optimized, gain, probability_better, bounds, warnings]
      properties:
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
        window: {$ref: "#/components/schemas/PlanWindow"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    BudgetAllocation:
      description: A plan with its expected totals.
      type: object
      additionalProperties: false
      required: [budget, total_incremental_outcome, total_roi, profit, channels]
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
          description: That less the budget.
          type: [number, "null"]
        channels:
          description: The paid channels.
          type: array
          items: {$ref: "#/components/schemas/PlannedChannel"}
    PlannedChannel:
      description: What a plan spends on a channel, and what that returns.
      type: object
      additionalProperties: false
      required: [name, spend, pct_of_spend, incremental_outcome, roi, mroi]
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
        mroi:
          description: The return on 1% more money.
          $ref: "#/components/schemas/Summary"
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
    ScenarioComparison:
      description: Plans scored side by side.
      type: object
      additionalProperties: false
      required: [outcome, confidence_level, window, scenarios, warnings]
      properties:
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
        window: {$ref: "#/components/schemas/PlanWindow"}
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    ScenarioScore:
      description: What one plan spends and returns.
      type: object
      additionalProperties: false
      required: [name, spend, incremental_outcome, roi, channels, against_first]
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
        channels:
          description: The paid channels.
          type: array
          items: {$ref: "#/components/schemas/PlannedChannel"}
        against_first: {$ref: "#/components/schemas/PlanAdvantage"}
    PlanAdvantage:
      description: A plan against the first one, draw by draw.
      type: object
      additionalProperties: false
      required: [difference, probability_better]
      properties:
        difference:
          description: Its outcome less the first's.
          $ref: "#/components/schemas/Summary"
        probability_better:
          description: The share of draws in which that is above 0.
          type: number
