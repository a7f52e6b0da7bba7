from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import choice, f1, includes, match
from inspect_ai.solver import generate, multiple_choice, system_message

FACTS = [
    Sample(id="gold", input="What is the chemical symbol for gold?", target="Au"),
    Sample(id="japan", input="What is the capital of Japan?", target="Tokyo"),
    Sample(id="australia", input="What is the capital of Australia?", target="Canberra"),
    Sample(id="product", input="What is 6 times 7?", target="42"),
    Sample(id="seats", input="How many seats are in 125 rows of 100?", target="12500"),
    Sample(id="planet", input="Which is the largest planet?", target="Jupiter"),
    Sample(id="city", input="Which city is the Big Apple?", target=["New York", "NYC"]),
    Sample(id="count", input="Count to fifty and give the last number.", target="50"),
]


@task
def facts():
    solver = [system_message("Reply with the answer only."), generate()]
    return Task(dataset=FACTS, solver=solver, scorer=[match(), f1()])


@task
def repeated():
    refused = Sample(id="refused", input="The server refuses this one.", target="no")
    return Task(dataset=[FACTS[2], refused], scorer=includes(), epochs=2, fail_on_error=False)


@task
def quiz():
    samples = [
        Sample(input="Which gas makes up most of the air?", choices=["Argon", "Nitrogen"], target="B"),
        Sample(input="Which ocean is the largest?", choices=["Arctic", "Indian", "Pacific"], target="C"),
    ]
    return Task(dataset=samples, solver=multiple_choice(), scorer=choice())
