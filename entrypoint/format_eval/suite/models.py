"""Turns the entries under `models` into configurations, each with its provider."""

from dataclasses import replace

from format_eval.providers.base import Provider
from format_eval.providers.registry import PROVIDERS, provider_class
from format_eval.suite.folder import Folder
from format_eval.suite.matrix import combinations
from format_eval.suite.model import Configuration
from format_eval.suite.problems import Place, quoted, suggestion
from format_eval.suite.sections import ModelEntry, SuiteFile
from format_eval.suite.validation import validated
from format_eval.suite.values import Map


def read_models(
    place: Place, suite: SuiteFile, folder: Folder
) -> tuple[list[Configuration], dict[str, Provider]]:
    configurations: dict[str, Configuration] = {}
    providers = {}
    for index in range(len(place.value)):
        entry = place.at(index)
        if not isinstance(entry.value, Map):
            entry.report("each model should be a mapping, with an `id` and a `provider`.")
            continue
        entry = entry.about("model", entry.value.get("id"))
        for suffix, keys in combinations(entry):
            configuration, provider = _read(suffix, replace(entry, value=keys), suite, folder)
            if configuration is None:
                continue
            if earlier := configurations.get(configuration.id):
                entry.at("id").report(f"this id is already used on line {earlier.line}. Rename one.")
            configurations[configuration.id] = configuration
            if provider:
                providers[configuration.id] = provider
    return list(configurations.values()), providers


def _read(
    suffix: str, place: Place, suite: SuiteFile, folder: Folder
) -> tuple[Configuration | None, Provider | None]:
    common = place.value.where(lambda key: key in ModelEntry.model_fields)
    folder.read_twin(common, "system", place)
    entry = validated(ModelEntry, common, place)
    provider = _provider(place, folder)
    if entry is None:
        return None, None
    configuration = Configuration(
        id=entry.id + suffix,
        provider=entry.provider,
        settings=provider.public_settings() if provider else {},
        family=entry.family or getattr(provider, "model", None) or entry.id,
        system=suite.system if entry.system is None else entry.system,
        repeats=entry.repeats or suite.repeats,
        concurrency=entry.concurrency,
        timeout=entry.timeout,
        retries=entry.retries,
        price=entry.price,
        report_only=entry.report_only,
        line=place.line or 0,
    )
    return configuration, provider


def takes_schema(provider: type[Provider]) -> bool:
    return any((field.alias or name) == "schema" for name, field in provider.model_fields.items())


def _provider(place: Place, folder: Folder) -> Provider | None:
    name = place.value.get("provider")
    if not isinstance(name, str):
        return None
    if name not in PROVIDERS:
        place.at("provider").report(f"unknown provider {quoted(name)}. {suggestion(name, PROVIDERS)}")
        return None
    model, faults = provider_class(name), place.problems.count
    keys = place.value.where(lambda key: key not in ModelEntry.model_fields)
    siblings = [*ModelEntry.model_fields]
    if takes_schema(model):
        folder.read_twin(keys, "schema", place)
        siblings.append("schema_file")
    provider = validated(model, keys, place, siblings=siblings, secret=True)
    if provider and place.problems.count == faults:
        place.report_all(provider.problems(folder.root))
    return provider
