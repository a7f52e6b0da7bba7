"""Every built-in feature, by name."""

from format_graders.features import blocks, fields, framing, layout, lists, markers, reasoning, sections
from format_graders.features.feature import Feature

FEATURES: dict[str, Feature] = {
    feature.name: feature
    for category in (layout, sections, lists, fields, framing, reasoning, markers, blocks)
    for feature in category.FEATURES
}
