"""The checker for room-schedule: any schedule that meets the constraints is right."""

import json

TALKS = {"Atlas", "Beacon", "Comet", "Delta", "Ember", "Fjord"}
OPEN_SLOTS = [["Hall", 9], ["Hall", 10], ["Hall", 11], ["Hall", 12], ["Loft", 10], ["Loft", 11], ["Loft", 12]]


def check(answer, task):
    try:
        schedule = json.loads(answer)
    except ValueError:
        return False, "not JSON"
    if not isinstance(schedule, dict) or set(schedule) != TALKS:
        return False, "each of the six talks must be there, and nothing else"
    if any(slot not in OPEN_SLOTS for slot in schedule.values()):
        return False, "each talk needs [room, hour], at an hour when the room is open"

    room = {talk: slot[0] for talk, slot in schedule.items()}
    hour = {talk: slot[1] for talk, slot in schedule.items()}
    constraints = {
        "a room holds one talk at a time": len({tuple(slot) for slot in schedule.values()}) == len(TALKS),
        "Atlas and Delta need the Hall": room["Atlas"] == room["Delta"] == "Hall",
        "Comet needs the Loft": room["Comet"] == "Loft",
        "Comet starts as Atlas ends": hour["Comet"] == hour["Atlas"] + 1,
        "Ember starts later than Comet": hour["Ember"] > hour["Comet"],
        "Fjord, Delta and Beacon go in that order": hour["Fjord"] < hour["Delta"] < hour["Beacon"],
        "Beacon and Ember share a speaker": hour["Beacon"] != hour["Ember"],
        "Atlas and Fjord share a speaker": hour["Atlas"] != hour["Fjord"],
    }
    broken = [constraint for constraint, met in constraints.items() if not met]
    return not broken, "; ".join(broken)
