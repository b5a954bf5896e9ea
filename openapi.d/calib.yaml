paths:
  /v1/calibration/priors:
    post:
      operationId: calibratePriors
      tags: [Calibration]
      summary: Turn experiment results into ROI priors
      description: >-
        Adjusts each incrementality experiment for its spend, age and length, pools a channel's experiments with an
        optional earlier belief, and fits a normal, lognormal or gamma distribution to the result. The reply's `prior`
        can be sent as a mix model's `spec.prior` unchanged.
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
      responses:
        "200":
          description: A prior for every paid channel, with each step that led to it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CalibrationResult"}
        default: {$ref: "#/components/responses/Problem"}
components:
  schemas:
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
        Experiments that set ROI priors inside a mix-model request, with that request's data, decay and lag. Only
        channels that have an experiment take their prior from here.
      type: object
      additionalProperties: false
      properties:
        experiments: {$ref: "#/components/schemas/Experiments"}
        baseline_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: The belief about a channel's ROI before its experiments. The default is flat above 0.
        custom_prior:
          $ref: "#/components/schemas/DistributionByName"
          description: Shown in the reply's `calibration` for channels without experiments. The model does not use it.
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
        which is what Meridian returns in practice.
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
        One test of one channel, in one of three forms: `point_estimate` and `standard_error`; or `lift`,
        `lift_interval`, `confidence_level` and `incremental_spend`; or `geox`. The first two also need `spend`,
        `start` and `end`.
      type: object
      additionalProperties: false
      required: [channel]
      properties:
        channel: {type: string, description: The name of a paid channel.}
        name: {type: string, description: A label that the reply repeats.}
        point_estimate: {type: number, description: Incremental KPI per unit of spend.}
        standard_error: {type: number, exclusiveMinimum: 0, description: The standard error of `point_estimate`.}
        lift: {type: number, description: The incremental KPI that the test measured.}
        lift_interval: {$ref: "#/components/schemas/LiftInterval"}
        confidence_level: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, description: "The level of `lift_interval`, such as 0.9."}
        incremental_spend: {type: number, exclusiveMinimum: 0, description: The difference in spend that caused `lift`.}
        spend: {type: number, exclusiveMinimum: 0, description: The channel's usual spend in the geos and days that the test covered.}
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
    CalibratedChannel:
      description: One channel's prior. The fields from `experiments` on are present when `source` is `calibrated`.
      type: object
      additionalProperties: false
      required: [name, type, spend, source, prior, summary]
      properties:
        name: {type: string, description: The channel's name.}
        type: {type: string, enum: [media, rf], description: The channel's group.}
        spend: {type: number, description: Its spend over the modelled periods.}
        source: {type: string, enum: [calibrated, custom, default], description: "Whether the prior comes from experiments, from `custom_prior` or from neither."}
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
