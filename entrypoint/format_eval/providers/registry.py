"""Providers by their name in the suite. Each is imported only when a suite names it."""

from importlib import import_module

from format_eval.providers.base import Provider

PROVIDERS = {
    "openai": "openai.OpenAI",
    "openai-responses": "openai_responses.OpenAIResponses",
    "azure": "azure.Azure",
    "anthropic": "anthropic.Anthropic",
    "gemini": "gemini.Gemini",
    "http": "http.Http",
    "command": "command.Command",
    "replay": "replay.Replay",
}


def provider_class(name: str) -> type[Provider]:
    module, attribute = PROVIDERS[name].split(".")
    found: type[Provider] = getattr(import_module(f"format_eval.providers.{module}"), attribute)
    return found
