"""The decks in Chromium: addresses, reveals, reloading, small screens and print."""

import re
import tempfile
import unittest
import zlib
from base64 import b64decode
from pathlib import Path

from browser import SHIFT, Browser, needs_chromium
from test_slides import SOURCE, deck_of
from tools import pages, slides

VISIBLE = """[...document.querySelectorAll("section :is(blockquote, table, .takeaway)")]
    .filter(one => one.checkVisibility({visibilityProperty: true}))
    .map(one => one.tagName)"""
ASKED = ["BLOCKQUOTE"]
SHOWN = [*ASKED, "TABLE"]
EXPLAINED = [*SHOWN, "P"]
MISFITS = """slides.filter((slide, number) => {
    go(number, Infinity);
    return overflows(slide) || slide.style.getPropertyValue("--shrink") < 0.7;
}).map(slide => slide.id)"""
SMALLEST_LETTERS = """Math.min(...[...document.querySelectorAll("p, td, li, text")]
    .filter(one => one.checkVisibility())
    .map(one => parseFloat(getComputedStyle(one).fontSize)
        * (one.ownerSVGElement?.getScreenCTM().a ?? 1)))"""
SMALLEST_IN_A_CHART = """Math.min(...slides.map((slide, number) => {
    go(number, Infinity);
    return 22 * (slide.querySelector(".wide svg")?.getScreenCTM().a ?? 1);
}))"""
CUT_OFF = """[...document.querySelectorAll(".table, :has(> figure)")]
    .filter(one => one.scrollWidth > one.clientWidth || !one.clientHeight
        || one.matches(":has(.wide)") && one.clientHeight > innerHeight)
    .map(one => one.closest("section").id)"""


@needs_chromium
class Presenting(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        path = Path(folder.name, "deck.html")
        path.write_bytes(deck_of(SOURCE).encode())
        cls.url = path.as_uri()
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def is_at(self, address, visible):
        place = self.browser.value(
            'document.querySelector(".current .place").innerText'
        )
        self.assertRegex(place, rf"^{address} · \d / 5$")
        self.assertEqual(self.browser.value("location.hash"), f"#{address}")
        self.assertEqual(self.browser.value(VISIBLE), visible)

    def test_a_press_or_a_click_shows_one_more_thing_and_shift_space_one_less(self):
        self.browser.open(self.url + "#01.2")
        self.is_at("01.2", ASKED)
        self.browser.press(" ")
        self.is_at("01.2", SHOWN)
        self.browser.click(".current h2")
        self.is_at("01.2", EXPLAINED)
        self.browser.press("ArrowRight")
        self.is_at("other-parts", [])
        for visible in (EXPLAINED, SHOWN, ASKED):
            self.browser.press(" ", SHIFT)
            self.is_at("01.2", visible)

    def test_a_reload_keeps_the_place_and_the_next_press_goes_on_from_it(self):
        self.browser.open(self.url + "#01.2")
        self.browser.press("ArrowRight")
        for _ in range(2):
            self.browser.reload()
            self.is_at("01.2", SHOWN)
            self.browser.press("ArrowRight")
            self.is_at("01.2", EXPLAINED)
            self.browser.press("ArrowLeft")

    def test_back_returns_from_a_jump_through_the_contents(self):
        self.browser.open(self.url + "#01.2")
        self.browser.press("PageDown")
        self.browser.press("Escape")  # as a clicker does
        self.browser.press("PageDown")
        self.browser.press("c")
        self.browser.click('dialog a[href="#01.1"]')
        self.is_at("01.1", [])
        self.browser.press("ArrowRight")
        self.is_at("01.1", ["TABLE"])
        self.browser.press("Backspace")
        self.is_at("01.2", SHOWN)

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)

    def start_at(self, address):
        self.browser.open(f"{self.url}#{address}")
        self.browser.wait_for("memory")
        self.browser.value("startClock(7); lastJump = null; isSkipping = false")

    def clock(self):
        return round(self.browser.value("minutesSince(started)"))

    def test_backspace_undoes_any_jump_and_itself_until_she_has_carried_on(self):
        self.start_at("01.2")
        self.press(" ", "Home", "Backspace", "End", "Backspace")
        self.is_at("01.2", SHOWN)
        self.browser.value("location.hash = '01.1'")
        self.browser.wait_for("current == 4")
        self.press("Backspace")
        self.is_at("01.2", SHOWN)
        self.press("Backspace")
        self.is_at("01.1", [])
        self.browser.value("lastJump.time -= 16 * 60000")
        self.press("Backspace")
        self.is_at("01.1", [])
        self.press(*["ArrowLeft"] * 9, "End", *["ArrowLeft"] * 9, "Backspace")
        self.is_at("start", [])

    def test_a_command_typed_into_the_deck_does_nothing(self):
        self.start_at("01.2")
        self.press(*"python demos/03_bootstrap_ci.py 2", "Backspace", "Enter")
        self.is_at("01.2", ASKED)
        state = self.browser.value("[notesWindow, contents.open, isBlank()]")
        self.assertEqual((state, self.clock()), ([None, False, False], 7))
        self.press("ArrowRight", " ")
        self.is_at("01.2", EXPLAINED)

    def test_slow_typing_keeps_the_guard_up_and_a_pause_ends_it(self):
        self.start_at("01.2")
        for key in "xbcknb":
            self.browser.value("lastTyped -= 2000")
            self.press(key)
        state = "[notesWindow, contents.open, isBlank(), isSkipping]"
        self.assertEqual(self.browser.value(state), [None, False, False, False])
        for _ in range(2):  # Space is ignored, but cannot hold itself off for ever
            self.browser.value("lastTyped -= 2000")
            self.press(" ")
        self.is_at("01.2", SHOWN)

    def test_k_only_switches_skipping_which_passes_over_optional_slides(self):
        self.start_at("01.2")
        self.press("k")
        self.is_at("01.2", ASKED)
        self.browser.reload()
        self.browser.wait_for("memory")
        self.assertIn("Skipping", self.browser.value("document.body.innerText"))
        self.press("ArrowLeft")
        self.is_at("start", [])
        self.press("ArrowRight")
        self.is_at("01.2", ASKED)
        self.press("k", "ArrowLeft")
        self.assertEqual(self.browser.value("location.hash"), "#01.idea")
        self.assertNotIn("Skipping", self.browser.value("document.body.innerText"))

    def test_a_rehearsal_and_then_both_classes_share_one_clock(self):
        def wait(minutes):
            self.browser.value(f"started -= {minutes} * 60000")

        def go_on_to(number):
            while self.browser.value("current") < number:
                self.press("ArrowRight")

        url = slides.file(pages.languages()[0]).as_uri()
        self.browser.open(url + "#1")
        self.browser.wait_for("memory")
        _, second, appendix = self.browser.value(
            "[...slides.keys()].filter(n => isTitle(slides[n]))"
        )
        titles = self.browser.value(f"[0, {second}].map(n => minutesOf(slides[n]))")
        go_on_to(5)  # the rehearsal
        wait(76)
        self.press("Home", "ArrowRight")
        self.assertEqual(self.clock(), titles[0])
        wait(30)
        for detour in (second + 3, second + 1, appendix + 1):
            self.browser.value(f"jump('#{detour}')")
            self.press("ArrowRight", "Backspace")
            self.assertEqual(self.clock(), titles[0] + 30)
        self.press("k")
        go_on_to(second)
        self.assertEqual(self.clock(), titles[0] + 30)
        go_on_to(appendix)
        self.assertEqual(self.clock(), titles[1])

        self.browser.open(f"{url}#9")  # mid-class, and not where she left it
        self.browser.wait_for("memory")
        self.assertEqual(self.clock(), self.browser.value("plannedStart(8)"))
        self.assertGreater(self.clock(), titles[1])

    def test_a_table_keeps_its_size_when_only_the_words_beside_it_overflow(self):
        self.start_at("01.2")
        size = "getComputedStyle(document.querySelector('.current table')).fontSize"
        before = self.browser.value(size)
        self.browser.value(
            """const words = document.querySelector(".current .words");
            while (!overflows(slides[current])) words.lastChild.append(" more words");
            fit(slides[current])"""
        )
        self.assertFalse(self.browser.value("overflows(slides[current])"))
        self.assertEqual(self.browser.value(size), before)

    def test_any_letter_ends_blanking_and_does_nothing_else(self):
        self.start_at("01.2")
        for key in ("ArrowRight", "Enter", "x"):
            self.press("b")
            self.assertTrue(self.browser.value("isBlank()"))
            self.press(key)
            self.assertFalse(self.browser.value("isBlank()"))
        self.is_at("01.2", ASKED)

    def test_the_arrows_move_through_the_contents_but_a_clickers_close_them(self):
        self.start_at("01.2")
        self.press("Escape", "ArrowRight")
        self.assertFalse(self.browser.value("contents.open"))
        self.press("c", "ArrowUp", "ArrowRight", "ArrowLeft", "ArrowDown", "Enter")
        self.is_at("01.2", ASKED)
        self.press("c", "ArrowRight", "Enter")
        self.is_at("01.1", [])

    def test_an_address_may_be_a_number_and_a_wrong_one_opens_the_contents(self):
        for typed in ("3", "1.2"):
            self.browser.open(f"{self.url}#{typed}")
            self.assertEqual(self.browser.value("slides[current].id"), "01.2")
        self.browser.open(self.url + "#9")
        self.assertIn("no slide #9", self.browser.value("contents.innerText"))

    def test_selecting_a_command_or_clearing_a_selection_moves_nothing(self):
        self.browser.open(self.url + "#01.2")
        self.browser.press("Shift")  # so that no click is taken to bring the focus
        for count in (1, 2, 3):
            self.browser.click(".current code", count)
        selected = self.browser.value("getSelection().toString().trim()")
        self.assertEqual(selected, "python demos/01_a.py 2")
        self.browser.click(".current h2")
        self.is_at("01.2", ASKED)

    def test_either_window_can_be_reloaded_or_closed_and_the_clock_runs_on(self):
        browser = self.browser
        browser.open(self.url + "#01.2")
        browser.wait_for("memory")
        browser.value("startClock(7)")  # the plan ends at 6
        browser.value("onmessage = () => (window.hasAsked = true); 0")
        for key in ("k", "c", "n"):
            browser.press(key)
        deck = browser.session
        browser.wait_for("window.hasAsked")
        browser.attach(browser.window("?notes"))
        notes = browser.session
        browser.wait_for("window._now?.innerText")
        self.assertNotIn("Say this", browser.value("document.body.innerText"))
        browser.press("Enter")
        for reloaded, held, shown in ((notes, 1, SHOWN), (deck, 0, EXPLAINED)):
            browser.session = reloaded
            browser.reload()
            browser.wait_for("isNotes || memory")
            browser.session = notes
            browser.press("PageDown")
            browser.wait_for(f"_held.innerText == '{held}'")
            said = browser.value("document.body.innerText + _clock.className")
            self.assertRegex(
                said, r"(?s) 7:\d\d .* 3–6.*Skipping.*Say this.*Next: Appendix.*late"
            )
            browser.session = deck
            self.is_at("01.2", shown)
        self.assertNotIn("Say this", browser.value("document.body.innerText"))

        browser.session = notes
        browser.press("c")
        browser.click('dialog a[href="#01.1"]')
        browser.press("b")
        browser.wait_for("!_blanked.hidden")
        browser.session = deck
        browser.value("notesWindow.close()")
        for _ in range(2):
            browser.press("PageDown")
        browser.call("Page.close")
        browser.new_tab()
        browser.open(self.url)
        browser.wait_for("memory")
        self.is_at("01.1", ["TABLE"])
        self.assertGreater(browser.value("minutesSince(started)"), 7)

    def test_the_click_that_brings_back_the_focus_reveals_nothing(self):
        self.browser.open(self.url + "#01.2")
        self.browser.press("Shift")
        self.browser.value('onmousedown = () => dispatchEvent(new Event("focus")); 0')
        self.browser.click(".current h2")
        self.is_at("01.2", ASKED)

    def test_print_shows_everything_with_a_page_for_each_slide(self):
        self.browser.open(self.url + "#01.2")
        self.browser.value(f"onbeforeprint = () => window.printed = {VISIBLE}; 0")
        pdf = self.browser.call("Page.printToPDF", preferCSSPageSize=True)["data"]
        self.assertEqual(len(re.findall(rb"/Type /Page\b", b64decode(pdf))), 5)
        streams = re.findall(
            rb"(?s)Decode[^>]*>> stream\n(.*?)endstream", b64decode(pdf)
        )
        with_words = [one for one in streams if b"\nBT\n" in zlib.decompress(one)]
        self.assertEqual(len(with_words), 5)
        self.assertEqual(self.browser.value("printed"), [*EXPLAINED, "TABLE", "P"])
        self.is_at("01.2", ASKED)

    def test_the_real_decks_fit_a_projector_and_read_as_a_page_on_a_phone(self):
        for language in pages.languages():
            url = slides.file(language).as_uri()
            for size in ((1280, 720), (1024, 768), (640, 720)):
                self.browser.open(url, *size)
                self.assertTrue(self.browser.value("onStage()"))
                self.assertEqual(self.browser.value(MISFITS), [])
                self.assertGreaterEqual(self.browser.value(SMALLEST_IN_A_CHART), 11)
            for size in ((360, 740), (844, 390)):
                self.browser.open(url, *size, phone=True)
                self.assertEqual(self.browser.value(CUT_OFF), [])
                self.assertLessEqual(self.browser.value("root.scrollWidth"), size[0])
                self.assertGreaterEqual(self.browser.value(SMALLEST_LETTERS), 12)
