"""report.html on a small screen, and with a large run."""

import re

import pytest

from format_eval.providers.base import Reply
from format_eval.results import analyse
from format_graders.outcome import Grade
from tests.report.page.reading import facts, grid, texts
from tests.support.report_samples import against, two_models
from tests.support.runs import make_run

pytestmark = pytest.mark.browser


def test_long_lists_are_short_and_lead_on(open_report):
    now = make_run({"a": {f"t{n}": "W" for n in range(1000)}})
    page = open_report(against(now, make_run({"a": ["P"] * 950}, id="earlier")))
    page.locator(".folds > details").evaluate_all("all => all.forEach(each => { each.open = true })")
    assert max(each.bounding_box()["height"] for each in page.locator(".folds > details").all()) < 1500
    endings = page.locator(".card p, .card li:not(:has(li))").filter(has_text=re.compile(r"\d more"))
    assert endings.count() >= 3
    assert endings.filter(has_not=page.locator("a")).all_text_contents() == []
    page.locator("li", has_text="Added").get_by_role("link", name="more").click()
    assert page.locator("#grid-pages span").inner_text() == "1–12 of 50"
    page.get_by_role("link", name="Find every task").first.click()
    assert page.locator("#grid-pages span").inner_text() == "1–12 of 1,000"


def test_a_long_id_at_375_px(open_report):
    id = "customers/returns/" + "x" * 300 + "/last"
    run = make_run({f"model-{n}[effort=low]": {id: "PFW"} for n in range(4)})
    page = open_report(analyse(run), viewport={"width": 375, "height": 700})

    def is_whole_on_screen(selector):
        return page.locator(selector).evaluate_all(
            """all => all.length > 0 && all.every(each => {
                const { left, right, width } = each.getBoundingClientRect();
                return left >= 0 && right <= 375 && width > 30 && each.scrollWidth <= each.clientWidth;
            })"""
        )

    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert is_whole_on_screen(".call .who")
    assert is_whole_on_screen("#grid th, #grid td a")
    assert grid(page)[0][0].endswith("/last")
    page.locator("#grid td a").last.click()
    assert page.locator("#task-title").inner_text() == id
    assert is_whole_on_screen("article, #close")
    assert 0 < page.locator(".opened h3").bounding_box()["y"] < 700


def test_the_grid_drops_empty_columns_and_says_when_it_scrolls(open_report):
    run = make_run({f"model-{n}": ["W" if n > 5 else "P"] for n in range(8)})
    page = open_report(analyse(run), viewport={"width": 375, "height": 700})
    cue = page.get_by_text("Scroll sideways for all 8 configurations")
    assert cue.is_visible()
    page.get_by_role("radio", name="Wrong answers").check()
    assert texts(page, "#grid thead th") == ["Task", "model-6", "model-7"]
    assert page.locator("#sideways").is_hidden()
    page.get_by_role("button", name="Clear filters").click()
    assert cue.is_visible()
    page.set_viewport_size({"width": 1280, "height": 700})
    cue.wait_for(state="hidden")


def test_a_phone_shows_the_verdict_first_and_the_change_without_scrolling_sideways(open_report, helpdesk):
    page = open_report(helpdesk, viewport={"width": 375, "height": 700})
    assert "controls" not in page.locator("header").inner_text()
    change = page.locator(".summary td", has_text="3 broke").bounding_box()
    assert change["x"] + change["width"] <= 375


def test_20000_calls_are_searched_but_drawn_a_page_at_a_time(open_report):
    outcomes = {f"model-{number}": ["PF"] * 999 + ["PR"] for number in range(10)}
    page = open_report(analyse(make_run(outcomes, tasks={"t7": {"tags": ("rare",)}})))
    position = page.locator("#reply-pages span")
    page.locator("#reply-pages").get_by_role("button", name="Next").click()
    assert position.inner_text() == "26–50 of 20,000"
    assert page.locator("#explorer *").count() < 1500
    page.get_by_label("Search").fill("CANNOT help")
    assert position.inner_text() == "1–10 of 10"
    page.locator("#configuration").select_option(label="model-3")
    assert page.locator(".call .who").all_inner_texts() == ["model-3 #1"]
    assert texts(page, ".call .task") == ["t999"]
    page.locator("#tag").select_option(label="Tag: rare")
    assert position.inner_text() == "None match"


def test_light_and_dark_on_a_phone(open_report):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = open_report(analyse(two_models()), color_scheme=scheme, viewport={"width": 380, "height": 700})
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert len(backgrounds) == 2


def test_a_large_run_keeps_its_failures_and_says_what_it_left_out(open_report, tmp_path):
    passed = (Reply("<" * 100_000), Grade("strict_pass"))
    wrong = (Reply("It is lead. " * 100_000), Grade("wrong_answer", "lead"))
    page = open_report(analyse(make_run({"a": [[passed]] * 50 + [[wrong]] * 3})))
    assert (tmp_path / "report.html").stat().st_size < 21_000_000
    assert page.locator("#grid tbody th").all_inner_texts()[:4] == ["t50", "t51", "t52", "t0"]
    note = page.get_by_role("note").inner_text()
    assert "lists 35 of 53 calls" in note
    assert "Left out: 0 that did not pass and 18 that did" in note
    assert "format-eval show" in note


@pytest.mark.parametrize("distinct", [True, False])
def test_long_prompts_are_shortened_only_when_the_distinct_ones_would_crowd_the_page(open_report, distinct):
    prompts = {f"t{n}": f"{n if distinct else 0} {'and so on ' * 10_000}Gold?" for n in range(60)}
    run = make_run({"a": ["W"] * 60}, tasks={id: {"prompt": text} for id, text in prompts.items()})
    page = open_report(analyse(run), "#task=t0")
    shown = facts(page.locator("#asked"))["Prompt"]
    assert shown.endswith("Gold?")
    assert len(shown) <= 2000 if distinct else shown == prompts["t0"]
    assert ("Prompts are shortened" in page.locator("#left-out").text_content()) == distinct


def test_a_run_that_fits_leaves_nothing_out(open_report):
    assert open_report(analyse(two_models())).locator("#left-out").is_hidden()
