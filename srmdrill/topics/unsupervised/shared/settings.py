"""Actuarial settings that have features but no response."""

from srmdrill.core.form import Setting

# The features are scores on a common scale, so that distances between them are meaningful.
CLUSTER_SETTINGS = frozendict(
    territories=Setting(
        "An auto insurer is grouping its rating territories.",
        observations="territories",
        predictors=("claim frequency", "claim severity", "traffic density"),
    ),
    hospitals=Setting(
        "A health insurer is sorting hospitals into network tiers.",
        observations="hospitals",
        predictors=("cost", "quality", "case complexity"),
    ),
    agencies=Setting(
        "A life insurer is segmenting the agencies that sell its policies.",
        observations="agencies",
        predictors=("sales growth", "persistency", "service"),
    ),
    counties=Setting(
        "A reinsurer is grouping counties by their exposure to catastrophes.",
        observations="counties",
        predictors=("wind risk", "flood risk", "wildfire risk"),
    ),
    funds=Setting(
        "A pension actuary is grouping investment funds by style.",
        observations="funds",
        predictors=("volatility", "liquidity", "credit quality"),
    ),
)

# Each variable's name is one word, which fits on a biplot.
COMPONENT_SETTINGS = frozendict(
    drivers=Setting(
        "An auto insurer is summarizing the telematics scores of its drivers.",
        observations="drivers",
        predictors=("braking", "speed", "cornering", "focus"),
    ),
    members=Setting(
        "A health insurer is summarizing the wellness scores of its members.",
        observations="members",
        predictors=("activity", "sleep", "diet", "stress"),
    ),
    properties=Setting(
        "A property insurer is summarizing the hazard scores of the buildings that it covers.",
        observations="buildings",
        predictors=("wind", "flood", "fire", "theft"),
    ),
    insurers=Setting(
        "A regulator is summarizing the financial scores of the insurers that it supervises.",
        observations="insurers",
        predictors=("capital", "liquidity", "growth", "earnings"),
    ),
)
