"""What players call the cards and moves in each language.

These are a table and not part of the catalogues, because a move may be typed in any language
whichever one is shown. The first word of each entry is the one that Talong itself uses.
"""

from typing import NamedTuple


class Vocabulary(NamedTuple):
    """Words by the notation's suit or rank, separated by spaces."""

    language: str
    card: str
    suits: dict[str, str]
    ranks: dict[str, str]
    letters: dict[str, str]
    draw: str
    passing: str
    call: str
    filler: str
    you: str
    commands: dict[str, str]


VOCABULARIES = {
    "en": Vocabulary(
        language="English",
        card="{rank} of {suit}",
        suits={
            "C": "clubs club",
            "D": "diamonds diamond",
            "H": "hearts heart",
            "S": "spades spade",
        },
        ranks={
            "2": "2 two deuce",
            "3": "3 three",
            "4": "4 four",
            "5": "5 five",
            "6": "6 six",
            "7": "7 seven",
            "8": "8 eight",
            "9": "9 nine",
            "10": "10 ten t",
            "J": "jack knave",
            "Q": "queen",
            "K": "king",
            "A": "ace",
            "JOKER": "joker",
        },
        letters={"J": "J", "Q": "Q", "K": "K", "A": "A"},
        draw="draw d take",
        passing="pass p",
        call="call",
        filler="play the of and to",
        you="you your",
        commands={
            "help": "help ?",
            "table": "table hand status look",
            "hint": "hint",
            "rules": "rules",
            "score": "score scores",
            "say": "say chat",
            "remind": "remind",
            "go": "continue go",
            "start": "start",
            "bot": "bot",
            "remove": "remove kick",
            "rematch": "rematch again",
            "replay": "replay",
            "round": "round",
            "back": "back b",
            "all": "all",
            "quit": "quit leave exit",
            "yes": "yes y",
            "no": "no n",
        },
    ),
    "sv": Vocabulary(
        language="Svenska",
        card="{suit} {rank}",
        suits={"C": "klöver kl k", "D": "ruter ru r", "H": "hjärter hj", "S": "spader sp"},
        ranks={
            "2": "2 två tvåa",
            "3": "3 tre trea",
            "4": "4 fyra",
            "5": "5 fem femma",
            "6": "6 sex sexa",
            "7": "7 sju sjua",
            "8": "8 åtta",
            "9": "9 nio nia",
            "10": "10 tio tia",
            "J": "knekt",
            "Q": "dam",
            "K": "kung",
            "A": "ess äss",
            "JOKER": "joker",
        },
        letters={"J": "Kn", "Q": "D", "K": "K", "A": "E"},
        draw="dra drag ta plocka",
        passing="passa pass stå",
        call="lappen",
        filler="spela lägg och som till i",
        you="du din",
        commands={
            "help": "hjälp",
            "table": "bord",
            "hint": "tips",
            "rules": "regler",
            "score": "poäng",
            "say": "säg",
            "remind": "påminn",
            "go": "fortsätt",
            "start": "starta börja",
            "bot": "bot",
            "remove": "avvisa",
            "rematch": "revansch igen",
            "replay": "repris",
            "round": "omgång",
            "back": "bakåt",
            "all": "allt",
            "quit": "sluta avsluta lämna",
            "yes": "ja j",
            "no": "nej",
        },
    ),
    "nl": Vocabulary(
        language="Nederlands",
        card="{suit} {rank}",
        suits={"C": "klaveren klaver", "D": "ruiten", "H": "harten", "S": "schoppen"},
        ranks={
            "2": "2 twee",
            "3": "3 drie",
            "4": "4 vier",
            "5": "5 vijf",
            "6": "6 zes",
            "7": "7 zeven",
            "8": "8 acht",
            "9": "9 negen",
            "10": "10 tien",
            "J": "boer",
            "Q": "vrouw dame",
            "K": "heer koning",
            "A": "aas",
            "JOKER": "joker",
        },
        letters={"J": "B", "Q": "V", "K": "H", "A": "A"},
        draw="pakken pak trek trekken",
        passing="passen pas",
        call="roep",
        filler="speel leg de en als naar",
        you="jij je u",
        commands={
            "help": "hulp",
            "table": "tafel",
            "hint": "tip",
            "rules": "regels",
            "score": "stand",
            "say": "zeg",
            "remind": "herinner",
            "go": "doorgaan",
            "start": "start begin",
            "bot": "bot",
            "remove": "verwijder",
            "rematch": "revanche opnieuw",
            "replay": "herhaling",
            "round": "ronde",
            "back": "terug",
            "all": "alles",
            "quit": "stop stoppen",
            "yes": "ja",
            "no": "nee",
        },
    ),
}
