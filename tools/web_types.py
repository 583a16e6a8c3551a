"""Write the types of the data that the browser gets from Python: python tools/web_types.py [--check]"""

import json
import sys
from typing import Any

from environment import ROOT
from lint_js import deno

from afteraction.api.advice import AdviceReport
from afteraction.api.army_units import ArmyUnits
from afteraction.api.ask import Askable, Reply
from afteraction.api.audit import AuditReport
from afteraction.api.dispute import Dispute
from afteraction.api.editor import Both, Preview, Terms
from afteraction.api.gestures import Meant, Reachable
from afteraction.api.links import Shared
from afteraction.api.listing import Listing
from afteraction.api.messages import Failure, Submission
from afteraction.api.next_assault import NextAssault
from afteraction.api.odds import OddsReport
from afteraction.api.picture import Showing
from afteraction.api.quick_odds import QuickOddsReport
from afteraction.api.rehearsal import Rehearsal
from afteraction.api.schemas import schemas
from afteraction.api.starting import Creation
from afteraction.drawing.offline_replay import Telling
from afteraction.scenario.form import ScenarioForm
from afteraction.server.creating import Seat, Seated
from afteraction.server.news import News

# Whatever these hold is written too.
STRUCTS = [
    AdviceReport,
    ArmyUnits,
    Askable,
    AuditReport,
    Both,
    Creation,
    Dispute,
    Failure,
    Listing,
    Meant,
    News,
    NextAssault,
    OddsReport,
    Preview,
    QuickOddsReport,
    Reachable,
    Rehearsal,
    Reply,
    ScenarioForm,
    Seat,
    Seated,
    Shared,
    Showing,
    Submission,
    Telling,
    Terms,
]

TARGET = ROOT / "src/afteraction/web/engine.d.ts"
GENERATOR = "npm:json-schema-to-typescript@16.0.0/json2ts"
HEADING = "// The data that the engine sends and takes. Written by tools/web_types.py: do not edit."


def spelt_out(schema: dict[str, Any]) -> dict[str, Any]:
    """The generator knows tuples only as draft 7 spells them, and is told to close any object that is not open."""
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    if schema.get("type") == "object" and "properties" not in schema:
        schema.setdefault("additionalProperties", True)
    return schema


def generate(generator: str, *options: str, given: str) -> str:
    permissions = ["--allow-read", "--allow-env", "--allow-sys"]
    done = deno("run", "--quiet", *permissions, generator, *options, given=given)
    done.check_returncode()
    return done.stdout


def declarations() -> str:
    roots, parts = schemas(STRUCTS, printed=False)
    document = json.dumps({"title": "EngineData", "anyOf": roots, "$defs": parts})
    options = ["--additionalProperties=false", "--maxItems=0", f"--bannerComment={HEADING}"]
    return generate(GENERATOR, *options, given=json.dumps(json.loads(document, object_hook=spelt_out)))


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != declarations():
        sys.exit("web/engine.d.ts is stale. Run tools/web_types.py.")
