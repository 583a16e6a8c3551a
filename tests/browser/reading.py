"""Finding English, and raw ids, on a page in Russian."""

import re

from afteraction.model.scenario import Scenario

# What is folded away, and what only a tip or a screen reader gives, counts too. What is typed is set as code.
TEXTS = """() => {
    const texts = [];
    for (const element of document.querySelectorAll(":not(script, style, code, textarea, [lang=en], [lang=en] *)")) {
        const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
        texts.push(own.join(" "), ...["title", "aria-label", "aria-valuetext", "placeholder", "alt"].map(
            (name) => element.getAttribute(name) ?? ""));
    }
    return [...new Set(texts)];
}"""
PROPER_NAMES = ("afteraction", "Flames of War", "BattleScribe", "New Recruit", "PIAT", "QR", "TOML", "JSON", "UTF-8")
KEYS = r"\b(Home|End|Enter|Shift|Ctrl|Delete|Tab|Esc)\b"
# Keys and moves as a file has them, lengths as they are typed, addresses and receipts.
TYPED = r"`[^`]*`|(?<=: )(charge|roll|allocate|undo) .*|/\d+cm|https?://\S+|\b[0-9a-f]{8,}\b"


def own_words(scenario: Scenario):
    """What the author of a scenario wrote, which is shown as it is."""
    things = [*scenario.platoons, *scenario.teams, *scenario.terrain]
    words = [scenario.title, *scenario.sides, *scenario.meta, *scenario.meta.values()]
    words += [getattr(thing, key, None) for thing in things for key in ("id", "name")]
    return [word for word in words if word]


def english_on(page, own=()):
    """Each text that holds a Latin word, other than a proper name or one of the users' `own` phrases."""
    assert page.locator("html").get_attribute("lang") == "ru"
    phrases = sorted({*PROPER_NAMES, *own}, key=len, reverse=True)
    allowed = re.compile("|".join([TYPED, KEYS, *(rf"(?<![A-Za-z]){re.escape(one)}(?![A-Za-z])" for one in phrases)]))
    return {text for text in page.evaluate(TEXTS) if re.search("[A-Za-z]{2}", allowed.sub(" ", text))}
