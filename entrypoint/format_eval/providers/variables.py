"""`${NAME}` in a model's settings, which reads the environment."""

import re
from collections.abc import Iterable, Mapping

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")


def variable(name: str, env: Mapping[str, str]) -> str:
    """Trimmed, because a pasted secret often ends in a line break."""
    return env.get(name, "").strip()


def variables_in(texts: Iterable[str]) -> list[str]:
    return [name for text in texts for name in VARIABLE.findall(text)]


def unset(names: Iterable[str], env: Mapping[str, str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if not variable(name, env)]


def expand(text: str, env: Mapping[str, str]) -> str:
    """A variable that is unset stays as it was written."""
    return VARIABLE.sub(lambda match: variable(match[1], env) or match[0], text)


def expand_values(settings: Mapping[str, str], env: Mapping[str, str]) -> dict[str, str]:
    return {name: expand(value, env) for name, value in settings.items()}


def syntax_fault(text: str) -> str | None:
    if "${" in VARIABLE.sub("", text):
        return "Write a variable as ${NAME}, and give it its value in the environment."
    return None
