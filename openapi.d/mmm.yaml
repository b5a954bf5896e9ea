paths:
  /v1/mmm/prior:
    post:
      operationId: drawMixPrior
      tags: [Mix model]
      summary: See what the priors imply before fitting
      description: >-
        Draws independently from the prior of a marketing-mix model and reports on those draws as a fit would. Use it
        to check that the data load and that the priors give believable ROIs and a believable baseline.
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
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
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
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/mmm/analyze:
    post:
      operationId: analyzeMixModel
      tags: [Mix model]
      summary: Report again on a fitted model
      description: >-
        Gives the report of a fit without sampling, for any selection of geos and periods. Send a saved model, or the
        data and spec with draws from a fit here or elsewhere.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MixAnalyzeRequest"}
            examples:
              ownDraws:
                summary: Four draws made elsewhere, for February only
                value:
                  data:
                    kpi_type: revenue
                    channels:
                      - {name: TV, spend: tv_spend, impressions: tv_impressions}
                      - {name: Search, spend: search_spend, impressions: search_impressions}
                    csv: |
                      time,kpi,tv_impressions,tv_spend,search_impressions,search_spend
                      2025-01-06,5961,0,0,47000,423
                      2025-01-13,6920,61000,427,62000,558
                      2025-01-20,6997,100000,700,46000,414
                      2025-01-27,7299,127000,889,45000,405
                      2025-02-03,7403,103000,721,60000,540
                      2025-02-10,7460,119000,833,62000,558
                      2025-02-17,7179,61000,427,60000,540
                      2025-02-24,6339,0,0,20000,180
                      2025-03-03,6367,0,0,59000,531
                      2025-03-10,7068,138000,966,34000,306
                  spec: {max_lag: 4}
                  draws:
                    knot_values: [[[-3.1], [-3.4], [-2.9], [-3.2]]]
                    alpha_m: [[[0.40, 0.10], [0.35, 0.20], [0.45, 0.05], [0.42, 0.15]]]
                    ec_m: [[[1.0, 1.1], [0.9, 1.3], [1.2, 0.9], [1.1, 1.0]]]
                    roi_m: [[[2.2, 1.7], [2.4, 1.9], [2.1, 1.5], [2.3, 1.8]]]
                    sigma: [[0.21, 0.18, 0.25, 0.2]]
                  selection: {start: "2025-02-01", end: "2025-02-28"}
                  output: {confidence_level: 0.8, log_density: true, draws: [beta_m]}
      responses:
        "200":
          description: The report on the draws.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MixReport"}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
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
        allows_negative_aggregate_baseline:
          description: >-
            Lifts the rule that the baseline, summed over all geos and periods, is not negative in any draw.
          type: boolean
          default: false
        knots:
          description: >-
            The number of knots of the time effect, or their periods counted from 0. The default is every period, or 1
            in a national model.
          anyOf:
            - {type: integer, minimum: 1}
            - {type: array, items: {type: integer, minimum: 0}, minItems: 1}
        enable_aks:
          description: Chooses the knots from the KPI. Not with `knots`.
          type: boolean
          default: false
        max_lag:
          description: The number of later periods that media carry over into.
          type: integer
          minimum: 0
          default: 8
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
    MixPriors:
      description: >-
        Priors by parameter: `knot_values`, `tau_g_excl_baseline`, `sigma`, `gamma_c`, `xi_c`, `gamma_n`, `xi_n`,
        `contribution_n`, and `alpha`, `ec`, `slope`, `eta`, `roi`, `mroi`, `contribution` or `beta` with the suffix
        `_m`, `_rf`, `_om` or `_orf`. The first three take one distribution; the rest may go by name.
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
            Draws to keep in each chain. Without it a fit keeps 500, and up to 2,000 if it needs them to converge.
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
    MixDraws:
      description: >-
        Draws by parameter name, as nested lists: chain, draw, then geo and channel where the parameter has them. A
        reply's draws can be sent back unchanged.
      type: object
      additionalProperties: {anyOf: [{type: array}, {type: string}]}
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
      required: [distribution, outcome, confidence_level, model, channels, total_paid, expected_outcome, baseline, negative_baseline_probability, parameters, fit, diagnostics, warnings]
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
        calibration: {$ref: "#/components/schemas/CalibrationResult"}
        saved_model: {$ref: "#/components/schemas/SavedModel"}
        warnings: {$ref: "#/components/schemas/Warnings"}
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
      required: [national, geos, times, n_geos, n_times, n_media_times, baseline_geo, n_knots, knots, allows_negative_aggregate_baseline, total_outcome, scaling, non_media_baseline_values, prior]
      properties:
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
        n_knots:
          description: The number of knots.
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
      required: [kpi_mean, kpi_sd, media_medians, means, sds]
      properties:
        kpi_mean:
          description: The mean KPI per head.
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
      required: [threshold, knot_norm, knot_weights]
      properties:
        threshold:
          description: The weighted sum of the scaled KPI at which the outcome is 0.
          type: number
        knot_norm:
          description: The length of `knot_weights`.
          type: number
        knot_weights:
          description: Each knot's weight in the aggregate baseline.
          type: array
          items: {type: number}
    ChannelEffect:
      description: What a channel or treatment adds. Spend and returns are for paid channels only.
      type: object
      additionalProperties: false
      required: [name, type, incremental_outcome, pct_of_contribution]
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
    MixBaseline:
      description: The outcome with no media, and treatments at their baseline values.
      type: object
      additionalProperties: false
      required: [outcome, pct_of_contribution, min_outcome, over_time]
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
      required: [time, actual, expected]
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
          description: From 1 in steps of 0.1, up to the highest frequency in the data.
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
      description: The verdict of a check. `REVIEW` asks for a look, and fails nothing.
      type: string
      enum: [PASS, REVIEW, FAIL]
    MixReview:
      description: Meridian's health checks. Not from `/v1/mmm/prior`.
      type: object
      additionalProperties: false
      required: [status, health_score, checks]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        health_score:
          description: From 0 to 100, a weighted mean of the checks' scores.
          type: [number, "null"]
        checks: {$ref: "#/components/schemas/ReviewChecks"}
    ReviewChecks:
      description: The checks that apply. With an R-hat of 10 or more there is only `convergence`.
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
    ConvergenceCheck:
      description: Fails at an R-hat of 1.2.
      type: object
      additionalProperties: false
      required: [status, max_r_hat, parameter]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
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
      required: [status, negative_baseline_probability]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        negative_baseline_probability:
          description: The share of draws with a negative baseline.
          type: number
    PredictiveCheck:
      description: Fails if the actual total outcome is unlikely under the model.
      type: object
      additionalProperties: false
      required: [status, p_value]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
        p_value:
          description: >-
            The share of draws at least as far from the mean as the actual total. It should be 0.05 or more.
          type: number
    GoodnessOfFitCheck:
      description: Asks for review if R² over summed geos is not above 0, in all cells or either side of a holdout.
      type: object
      additionalProperties: false
      required: [status, r_squared, mape, wmape]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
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
      description: Asks for review if the data left an ROI at its prior.
      type: object
      additionalProperties: false
      required: [status, channels]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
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
      required: [status, channels]
      properties:
        status: {$ref: "#/components/schemas/ReviewStatus"}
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
