"""The rules that `v3-full` adds, in this project's own words. The special rules describe themselves."""

from afteraction.model.language import mark
from afteraction.model.rule import Rule

FULL = (
    Rule(
        "launch.able",
        "secondary",
        mark(
            "A platoon that moved At the Double cannot launch an assault, nor can one that is Pinned Down, its armour "
            "excepted. Unarmoured vehicles and Independent teams are Non-assaulting."
        ),
        mark(
            "Only the part on Independent teams has a source; the rest is unconfirmed. That Warriors do assault, "
            "that the others sit out counterattacks too, and that only the armoured Tank teams of a pinned platoon "
            "can launch its assault, are readings."
        ),
    ),
    Rule(
        "terror.test",
        "secondary",
        mark(
            "Before the opening charge, infantry that could contact a working armoured Tank team tests Motivation. "
            "If it fails, the assault ends unfought."
        ),
        mark("What calls for the test is unconfirmed. That a platoon with an Assaulting tank takes none is a reading."),
    ),
    Rule(
        "terrain.bog",
        "secondary",
        mark(
            "Once a round, a vehicle that moves or fights in difficult ground needs 2+, and in very difficult ground "
            "its Skill. If it fails, it is Bogged Down where it met that ground, and does not roll to hit."
        ),
        mark(
            "The test for fighting is unconfirmed. That a vehicle fights in the ground where it stands, or where all "
            "its targets do, is a reading; so are that it still holds the enemy in the fight that round, and "
            "that falling back from Defensive Fire takes no test."
        ),
    ),
    Rule(
        "hit.sight",
        "secondary",
        mark(
            "A team rolls, and is hit, only with a line of sight, which buildings block and friends do not. Infantry "
            "and guns fight into or out of a building only at an opening that they touch, one team to each base "
            "width. Tanks need no opening."
        ),
        mark(
            "That a building with no openings given is open all round, that openings limit fighting and not moving, "
            "and that a crowded opening goes to the first teams in the scenario, are readings."
        ),
    ),
    Rule(
        "hit.tanks",
        "unconfirmed",
        mark("A vehicle's hit cannot go on an armoured Tank team. With no other target, the vehicle does not roll."),
    ),
    Rule(
        "fire.who",
        "unconfirmed",
        mark(
            'After the opening charge, each working Defending team may shoot at Assaulting teams within 8"/20 cm that '
            "are in range and in sight. A tank may not if it is contacted by infantry that began Concealed, and had "
            "neither moved nor shot."
        ),
        mark(
            "That mortars do not shoot, that a weapon with no range given reaches that whole distance, that a team "
            "in a building shoots and is shot at through any of its openings, and that no tank is surprised by a "
            "Breakthrough, are readings."
        ),
    ),
    Rule(
        "fire.dice",
        "secondary",
        mark(
            "A team rolls the ROF of one weapon, and a vehicle one more die for each other machine-gun. Pinned Down, "
            "armour excepted, a weapon has its pinned ROF, usually 1; a weapon with ROF 1 needs one more to hit "
            "instead."
        ),
        mark("Only the part on vehicles has a source; the rest is unconfirmed."),
    ),
    Rule(
        "fire.score",
        "secondary",
        mark(
            "Defensive Fire hits Conscripts on 2+, Trained teams on 3+ and Veterans on 4+, and needs one more against "
            "Concealed teams. Their owner places each hit, by the usual rules, on a team that the weapon could "
            "shoot at."
        ),
        mark("That the easiest target sets the score, and that a Concealed team stays so as it charges, are readings."),
    ),
    Rule(
        "fire.save",
        "secondary",
        mark(
            "Against Defensive Fire infantry save on 3+, and guns and unarmoured vehicles on 5+. Armour adds its Side "
            "to a die, against the Anti-tank. Level with it, a passed Firepower test Bails it Out. Below it, a passed "
            "test Destroys it and a failed one Bails it Out."
        ),
        mark("Only the infantry's save has a source; the rest is unconfirmed."),
    ),
    Rule(
        "fire.fall-back",
        "unconfirmed",
        mark(
            "Five hits, saved or not, pin an unarmoured platoon and end the assault. Armour stops when two, or all, of "
            "its Assaulting vehicles are Bailed Out or Destroyed. The teams go back the way they came until they are "
            'more than 2"/5 cm from the enemy.'
        ),
        mark(
            "That a mixed platoon counts as unarmoured, that losing every Assaulting team stops any platoon, that no "
            "team goes back past where it began, and that nobody wins, are readings."
        ),
    ),
    Rule(
        "motivation.re-roll",
        "secondary",
        mark(
            "A company commander, or British Bulldog for a counterattack, re-rolls a failed test once. The new die "
            "serves every platoon that failed, and those that passed keep their pass."
        ),
    ),
    Rule(
        "motivation.independent",
        "book",
        mark("Independent teams always break off, even from a platoon that counterattacks, unless they are Warriors."),
    ),
    Rule(
        "breakthrough.assault",
        "unconfirmed",
        mark(
            'Once, the platoon that launched the assault and won it may charge a fresh enemy within 4"/10 cm instead '
            "of consolidating, and faces Defensive Fire again."
        ),
        mark(
            "That an enemy is fresh if its platoon has not been hit, counterattacked or broken off, that there is no "
            "new Tank Terror test, and that the first win stands unless the enemy then wins, are readings. With the "
            "usual defending_range a fresh enemy so close is rare, as only taking a position can bring one there: "
            "the option breakthrough_range changes the distance."
        ),
    ),
    Rule(
        "morale.test",
        "unconfirmed",
        mark(
            "At the end, a platoon that lost a team, and has more teams Destroyed than working, tests Motivation or "
            "is removed. Earlier losses count, and Transports do not."
        ),
        mark("That this cannot change who won is a reading."),
    ),
)
