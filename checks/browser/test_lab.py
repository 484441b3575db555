"""The lab and the movable figures, from disk, in each browser."""

import json
import shlex
import shutil
from pathlib import Path
from urllib.parse import urlencode

import browser
import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

ROOT = Path(__file__).parents[2]
HTML = ROOT / "build/book/html"
MACHINE = {"model": "machine.csv", "gamma": 0.8, "step": "1/n", "explore": 0.2, "updates": 50_000}
HEADER = "state,action,next_state,probability,reward\n"
DROP = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[1].repeat(arguments[2])], arguments[0]));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
"""
# Keeps what would be downloaded.
SAVE = """
    const create = URL.createObjectURL;
    let saved;
    URL.createObjectURL = (blob) => { saved = blob; return "#"; };
    HTMLAnchorElement.prototype.click = () => {};
    arguments[0].click();
    URL.createObjectURL = create;
    return saved.text();
"""
WATCH_COUNTS = """
    window.shown = [];
    const counts = () => [...runs.querySelectorAll("td:nth-child(2)")].map((e) => e.textContent);
    new MutationObserver(() => shown.push(counts())).observe(runs, {childList: true});
"""


class Lab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, **setup):
        self.driver.get(f"{(HTML / 'lab.html').as_uri()}?{urlencode(setup)}")

    def find(self, selector):
        return browser.find(self.driver, selector)

    def rest(self):
        self.find("#lab[aria-busy=false]")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.driver.execute_script(script, selector)

    def text(self, selector):
        self.rest()
        return " ".join(self.texts(selector))

    def type(self, name, text):
        field = self.find(f"[name='{name}']")
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text)

    def button(self, within, text):
        self.rest()
        buttons = self.driver.find_elements("css selector", f"{within} button")
        return next(button for button in buttons if text in button.get_property("textContent"))

    def saved(self, within, name):
        return self.driver.execute_script(SAVE, self.button(within, f"Save {name}"))

    def drop(self, name, text, times=1):
        self.driver.execute_script(DROP, name, text, times)
        browser.until(self.driver, lambda: name in self.text("#model-name, #model-fault"))


@pytest.fixture
def lab(driver):
    yield Lab(driver)
    assert driver.errors() == []
    assert [url for url in driver.requests() if url.startswith(("http", "ws"))] == []
    # Formulas are fitted once the fonts are in, and plots in the frame after a change of width.
    browser.settle(driver)
    fits = "const page = document.documentElement; return page.scrollWidth === page.clientWidth"
    browser.until(driver, lambda: driver.execute_script(fits))


@pytest.fixture
def native(qproof):
    shutil.copytree(ROOT / "code/examples/models", qproof.folder, dirs_exist_ok=True)
    return lambda command, status=0: qproof.json(*shlex.split(command)[1:], status=status)


def test_each_answer_is_that_of_the_command_under_it(lab, native):
    second = {"compare": "", "b.step": "0.5", "b.explore": "1/k", "b.ties": "first"}
    lab.open(**MACHINE, **second)
    for setup, status in [("#setup-A", 0), ("#setup-B", 1)]:
        audit = native(lab.text(f"{setup} .qp-takeaway code"), status)
        assert sorted(lab.texts(f"{setup} li b")) == sorted(
            f"{line['name']}: {line['status']}" for line in audit["assumptions"]
        )
        assert status == 1 or audit["assumes"] in lab.text(setup)
        assert json.loads(lab.saved(setup, "audit.json"))["assumptions"] == audit["assumptions"]

    states = native(lab.text("#values code"))["states"]
    assert lab.texts("#values td:nth-child(1)") == list(states)
    shown = [float(text) for text in lab.texts("#values td:nth-child(2)")]
    assert shown == pytest.approx([state["value"] for state in states.values()], rel=1e-7)

    commands = lab.texts("#runs .qp-takeaway code")
    assert ["--ties first" in command for command in commands] == [False, True]
    for row, command in enumerate(commands, start=1):
        last = native(command)["checkpoints"][-1]
        _, updates, *shown = lab.texts(f"#runs tr:nth-child({row}) td")
        assert updates == "50,000"
        assert [float(text) for text in shown] == pytest.approx(
            [
                last["error"]["median"],
                last["policy_value"]["median"],
                last["optimal_policy_fraction"],
            ],
            rel=1e-3,
        )
    assert lab.texts("#plots .qp-key span") == ["setup A", "setup B"] * 2 + ["optimal"]
    assert len(lab.texts("#plots [aria-label=line] path[d*=L]")) == 5


@pytest.mark.parametrize("name", sorted(p.name for p in ROOT.glob("code/examples/models/*")))
def test_every_example_is_answered(lab, name):
    lab.open(**MACHINE)
    Select(lab.find("#example")).select_by_visible_text(name)
    assert "uaranteed" in lab.text("#setup-A .qp-conclusion")
    assert lab.text(".qp-error") == ""
    assert lab.saved("#lab", name) == (ROOT / "code/examples/models" / name).read_text()


def test_a_remedy_earns_the_guarantee_by_keyboard_and_the_address_keeps_it(lab):
    lab.open(**MACHINE)
    assert lab.text("#setup-A .qp-conclusion").startswith("Guaranteed")
    lab.type("step", "1/n^2")
    assert lab.text("#setup-A .qp-conclusion").startswith("Not guaranteed")
    links = lab.driver.find_elements("css selector", "#setup-A a")
    assert len(links) > 5
    assert not [link.text for link in links if browser.is_dead(link.get_property("href"))]

    lab.button("#setup-A li", "--step").send_keys(Keys.ENTER)
    assert lab.text("#setup-A .qp-conclusion").startswith("Guaranteed")
    assert lab.driver.switch_to.active_element.get_attribute("name") == "step"
    commands = lab.text(".qp-takeaway code")
    lab.driver.refresh()
    assert lab.text(".qp-takeaway code") == commands


def test_the_plots_follow_the_width_of_the_window(lab):
    lab.driver.resize(*browser.WIDE)
    lab.open(**MACHINE)
    lab.rest()
    widths = "return [...plots.querySelectorAll('svg')].map((e) => e.width.baseVal.value)"
    assert min(lab.driver.execute_script(widths)) > browser.PHONE[0]
    lab.driver.resize(*browser.PHONE)
    browser.until(lab.driver, lambda: max(lab.driver.execute_script(widths)) < browser.PHONE[0])


def test_the_second_setup_starts_as_a_copy(lab):
    lab.open(**MACHINE)
    lab.find("[name=compare]").send_keys(Keys.SPACE)
    assert lab.text("#setup-B .qp-met") == lab.text("#setup-A .qp-met") != ""


def test_the_command_reaches_the_clipboard(lab):
    lab.open(**MACHINE | {"step": "1/n^0.8"})
    lab.find("#setup-A > details summary").send_keys(Keys.ENTER)
    lab.button("#setup-A", "Copy").send_keys(Keys.ENTER)
    browser.until(lab.driver, lambda: "Copied" in lab.text("#setup-A button"))
    expected = "qproof audit machine.csv --gamma 0.8 --step '1/n^0.8' --explore 0.2"
    assert browser.clipboard(lab.driver) == expected


def test_bad_input_gets_the_command_s_message(lab, native, qproof):
    lab.open(**MACHINE | {"step": "1/n^"})
    command = "audit machine.csv --gamma 0.8 --step 1/n^ --explore 0.2"
    assert qproof.refuses(*command.split()) == f"qproof: {lab.text('#setup-A .qp-error')}\n"
    assert lab.texts("#plots svg") == []
    assert native(lab.text("#values code"))["states"]


def test_names_stay_text(lab, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    model = tmp_path / "-it's <b>.csv"
    model.write_text(f"{HEADER}{name},<b>go</b>,{name},1,1\n")
    lab.open(**MACHINE)
    lab.find("#file").send_keys(str(model))
    browser.until(lab.driver, lambda: name in lab.text("#values"))
    assert lab.texts("#values td") == [name, "5", "<b>go</b>", "<b>go</b>"]
    assert lab.texts("#lab img, #values b") == []
    assert shlex.split(lab.text("#values code"))[2] == f"./{model.name}"


def test_a_shared_address_asks_for_the_file(lab):
    lab.open(**MACHINE)
    lab.drop("machine.csv", f"{HEADER}s,go,s,1,1\n")
    browser.until(lab.driver, lambda: "own" in lab.driver.current_url)
    lab.driver.refresh()
    assert lab.text("#model-fault") == "This setup is for machine.csv. Open that file."
    lab.drop("mine.csv", f"{HEADER}s,go,s,1,2\n")
    assert lab.text("#values td:nth-child(2)") == "10"


def test_a_large_model_is_refused_and_leaves_no_old_answer(lab):
    lab.open(**MACHINE)
    lab.rest()
    lab.drop("large.csv", "s,go,s,1,1\n", 500_000)
    assert "larger than 5 MB" in lab.text("#model-fault")
    assert lab.text("[data-answer]").strip() == ""


def test_endless_runs_are_plotted_as_they_go_and_can_be_stopped(lab, native):
    lab.open(**MACHINE | {"updates": "1e14"})
    lab.find("#plots svg")
    lab.find("#values td")
    lab.find("#lab[aria-busy=true] #stop").click()
    assert lab.text("#state") == "Stopped."
    last = native(lab.text("#runs code"))["checkpoints"][-1]
    assert lab.text("#runs td:nth-child(2)") == f"{last['updates']:,}"
    lab.type("updates", "100")
    assert lab.text("#runs td:nth-child(2)") == "100"


def test_compared_setups_are_always_shown_at_one_count(lab):
    lab.open(**MACHINE, **{"compare": "", "b.step": "0.5", "b.explore": "0.1"})
    lab.rest()
    lab.driver.execute_script(WATCH_COUNTS)
    lab.type("seed", "1")
    lab.rest()
    assert lab.driver.execute_script("return shown") == [["10,000"] * 2, ["50,000"] * 2]


def test_a_command_breaks_only_between_options(lab):
    lab.open(**MACHINE)
    lab.rest()
    options = lab.driver.find_elements("css selector", "#runs code span")
    assert [option.text for option in options][1:3] == ["--gamma 0.8", "--step 1/n"]
    assert len({option.rect["y"] for option in options}) > 1
    assert len({round(option.rect["height"]) for option in options}) == 1


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("running-mean", "exponent"),
        ("ode-method", "portrait"),
        ("many-clocks", "clocks"),
        ("frozen-lake", "without-noise"),
        ("frozen-lake", "ties"),
    ],
)
def test_a_figure_moves(lab, engine, page, name):
    lab.driver.get((HTML / f"proof/{page}.html").as_uri())
    fold = f"[data-figure={name}]"
    assert lab.texts("script[src*='lab.js']") == []
    lab.find(f"figure + {fold} summary").send_keys(Keys.ENTER)
    before = lab.find(f"{fold}[aria-busy=false] .qp-plots").get_property("innerHTML")
    slider = lab.find(f"{fold} input")
    slider.send_keys(Keys.END)
    assert lab.find(f"{fold}[aria-busy=false] .qp-plots").get_property("innerHTML") != before
    drawn = engine("figure", [("NAME", name), ("--at", slider.get_property("max"))])
    assert lab.texts(f"{fold} [role=status]") == [json.loads(drawn["output"])["remark"]]
