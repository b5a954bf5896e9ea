components:
  schemas:
    Distribution:
      description: A probability distribution. Families and parameters are named as in TensorFlow Probability.
      anyOf:
        - $ref: "#/components/schemas/LogNormalDistribution"
        - $ref: "#/components/schemas/NormalDistribution"
        - $ref: "#/components/schemas/GammaDistribution"
        - $ref: "#/components/schemas/HalfNormalDistribution"
        - $ref: "#/components/schemas/TruncatedNormalDistribution"
        - $ref: "#/components/schemas/BetaDistribution"
        - $ref: "#/components/schemas/UniformDistribution"
        - $ref: "#/components/schemas/DeterministicDistribution"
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
    NumberByName:
      description: One number for all, or an object from name to number. A name left out keeps the default.
      anyOf:
        - type: number
        - type: object
          additionalProperties: {type: number}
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
