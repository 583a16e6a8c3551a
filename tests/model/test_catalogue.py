import ast
import re

import pytest

from afteraction.model.catalogue import BASIS_MEANINGS, BASIS_NAMES, RULES
from afteraction.model.reasons import REASONS
from tests.support import ROOT

SOURCE = ROOT / "src" / "afteraction"


def texts(folder):
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.py"))]


def literals(*packages):
    trees = [ast.parse(text) for package in packages for text in texts(SOURCE / package)]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def test_every_rule_is_named_by_some_test():
    tests = "\n".join(texts(ROOT / "tests"))
    assert [rule for rule in RULES if not re.search(rf"(?<![\w.-]){re.escape(rule)}(?![\w-])", tests)] == []


def test_every_rule_that_the_engine_cites_is_in_the_catalogue():
    groups = {rule.split(".")[0] for rule in RULES}
    cited = {text for text in literals("rules") if re.fullmatch(r"[a-z-]+\.[a-z-]+", text)}
    assert {rule for rule in cited if rule.split(".")[0] in groups} <= RULES.keys()


def test_every_reason_is_given_somewhere():
    assert REASONS.keys() <= literals("rules", "game")


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_says_what_it_is_and_what_it_rests_on(rule):
    assert rule.text.endswith(".")
    assert rule.basis in BASIS_NAMES.keys() & BASIS_MEANINGS.keys()
