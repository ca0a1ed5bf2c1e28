"""Job control, narrow encodings and letters of several code points, in a pseudo-terminal."""

import os
import signal

import pytest

from cli.screen.widgets.text import glyphs

ENTER, CTRL_Z = "\r", "\x1a"
DEAL = ("crazy-eights", "5S", "7S 3H 2C", "4D 9C")
FLAG = "🇸🇪"
SCREEN_MODES = (b"1049", b"1000", b"1003", b"1006", b"2004")  # second screen, mouse and pasting


def modes_on(window):
    def last(mode, state):
        return window.output.rfind(b"\x1b[?" + mode + state)

    return tuple(mode for mode in SCREEN_MODES if last(mode, b"h") > last(mode, b"l"))


def reads_lines(window):
    import termios

    return bool(window.modes()[3] & termios.ICANON)


@pytest.mark.parametrize("stop", ["ctrl-z", "SIGTSTP", "SIGSTOP"])
def test_a_stopped_game_goes_on_after_fg(talong, stop):
    window = talong("play", "--bots", "1", shell=True)
    window.see("✓ verified")
    if stop == "ctrl-z":
        window.press(CTRL_Z)
    else:
        os.killpg(window.foreground_job(), signal.Signals[stop])
    window.until(lambda: b"Stopped" in window.output, "the shell")
    if stop != "SIGSTOP":  # No program can tidy up before that one.
        assert not modes_on(window)
        assert not window.screen.cursor.hidden

    window.press("printf '\\033[2J'; echo back$?" + ENTER)
    window.see("back0")
    window.press("fg" + ENTER)
    window.see("✓ verified")
    window.press("q")
    window.see("Leave the game?")
    assert modes_on(window) == SCREEN_MODES
    window.press("y")
    window.until(lambda: window.foreground_job() == window.process.pid, "the shell")
    window.until(lambda: not modes_on(window), "the shell's screen")
    assert reads_lines(window)


def test_plain_mode_keeps_a_half_typed_line_over_ctrl_z(talong):
    window = talong("play", "crazy-eights", "--bots", "1", "--plain", shell=True)
    window.see("Your move>")
    window.press("dr" + CTRL_Z)
    window.see("Stopped")
    window.see_no("Your move>")
    assert not modes_on(window)
    window.press("fg" + ENTER)
    window.see("Your move> dr")
    window.press("\t")
    window.see("Your move> draw")


def test_a_terminal_with_no_suits_gets_the_ascii_look(stacked):
    window = stacked(*DEAL, PYTHONIOENCODING="iso-8859-1")
    window.see("+ verified")
    assert "+---" in str(window)
    assert str(window).count("?") == 1  # the key for help
    assert window.output.isascii()


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        (FLAG + "🇳🇱a", [(FLAG, 2), ("🇳🇱", 2), ("a", 1)]),
        ("किब", [("कि", 2), ("ब", 1)]),
        ("a\u030a\u1112\u1161\u11ab", [("å", 1), ("한", 2)]),
        ("1\ufe0f\u20e3👍🏽", [("1", 1), ("👍", 2)]),
        ("👩\u200d🚀", [("👩", 2), ("🚀", 2)]),
    ],
)
def test_a_letter_of_several_code_points_is_measured_as_one(text, letters):
    assert list(glyphs(text)) == letters


def test_a_letter_drawn_at_another_width_moves_nothing_and_leaves_nothing(stacked):
    """This terminal gives a flag four cells and the Hindi letter one, where we reckon with two."""
    window = stacked(*DEAL)
    window.see("✓ verified")
    window.press("cxyz")
    window.see("xyz")
    before, (x, y) = str(window), window.find("xyz")
    window.press(f"{FLAG}bकिc")
    window.until(lambda: window.screen.buffer[y][x + 8].data == "c", "the last letter")
    assert window.screen.buffer[y][x + 5].data == "b"
    window.press("\x7f" * 6)
    window.until(lambda: str(window) == before, "the row as it was")
