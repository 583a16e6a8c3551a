"""Every rule: its permanent id, what it rests on, and what it says in this project's own words."""

from afteraction.model.full_rules import FULL
from afteraction.model.language import mark, say
from afteraction.model.rule import Basis, Rule
from afteraction.model.special import SPECIALS

BASIS_NAMES: dict[Basis, str] = {
    "book": mark("rulebook"),
    "secondary": mark("secondary source"),
    "reading": mark("our reading"),
    "unconfirmed": mark("unconfirmed"),
}
BASIS_MEANINGS: dict[Basis, str] = {
    "book": mark("read in a Russian translation of the rulebook"),
    "secondary": mark("taken from the publisher's design notes or quick reference, or from a published tutorial"),
    "reading": mark("the engine's choice, where the text is silent or ambiguous"),
    "unconfirmed": mark("believed to be right, but not checked against any text"),
}


def cite(rule: str) -> str:
    return f"{rule} ({say(BASIS_NAMES[RULES[rule].basis])})"


_CORE = (
    Rule(
        "charge.who",
        "secondary",
        mark(
            "An Assaulting team moves once a round, unless it is a gun, a Transport or already in contact. "
            "A team that its owner holds does not move, roll or take a position that round, but is still Assaulting."
        ),
        mark("Holding a team, and that Transports stay put, are readings."),
    ),
    Rule(
        "charge.launch",
        "unconfirmed",
        mark(
            "If no team is in contact or can reach an enemy, nobody moves and the assault ends with no winner. "
            "The owner may not hold every team, nor hold so that no opening contact is possible."
        ),
    ),
    Rule("charge.distance", "book", mark('A charge covers at most 4"/10 cm, and may pass close by the enemy.')),
    Rule(
        "charge.order",
        "book",
        mark(
            "While any team can still reach an uncontacted enemy, the one of them nearest to the enemy goes next. "
            "The owner settles ties."
        ),
    ),
    Rule(
        "charge.spread",
        "book",
        mark(
            "The first wave contacts as many enemy teams as it can: each of its teams ends in contact with a fresh "
            "enemy, and leaves the others theirs. The charge stays open until the wave is over."
        ),
        mark("Counting the possible contacts as a maximum matching, before each move, is a reading."),
    ),
    Rule(
        "charge.follow",
        "book",
        mark(
            "After the first wave, a team heads for its nearest uncontacted enemy or for any enemy in contact. "
            "It may stop short or stay, but may not end farther from that enemy."
        ),
        mark("That it may stay is a reading."),
    ),
    Rule(
        "charge.shortest",
        "book",
        mark("A charging team takes the shortest way to its enemy round obstacles and friends."),
        mark("That a team which stops short may instead close up straight behind a friend is a reading."),
    ),
    Rule(
        "charge.blocked",
        "book",
        mark("A charge never passes over an enemy, and goes round friends, wrecks and ground that it cannot enter."),
        mark("That friends must be gone round is a reading."),
    ),
    Rule(
        "charge.overlap",
        "book",
        mark("A charge does not end on another base, a wreck or a wall."),
        mark("Wrecks and walls are a reading."),
    ),
    Rule(
        "charge.gap",
        "book",
        mark("A team cannot pass between two enemies that stand closer together than its base is wide."),
        mark("Taking the front edge as the width, and the centre's path as what passes, are readings."),
    ),
    Rule(
        "charge.shot-at",
        "book",
        mark(
            'In the opening charge, a team that shot may head only for enemies within 8"/20 cm of the platoon that '
            'it shot at. If it has none of those within 8"/20 cm of itself, it is Non-assaulting.'
        ),
        mark("The second sentence is a reading."),
    ),
    Rule(
        "charge.undefended",
        "unconfirmed",
        mark(
            "If no living enemy can be reached, the opening charge may contact the markers and wrecks of teams "
            "that this turn's shooting destroyed. Nobody rolls against them."
        ),
        mark("The book marks the place of a destroyed target, and refers to a page that we have not seen."),
    ),
    Rule(
        "charge.across",
        "secondary",
        mark(
            'A team that touches a wall or a building is in contact with an enemy within 2"/5 cm that its base '
            "would overlap if it were slid just across."
        ),
        mark("That this counts only for the team that touches the wall is a reading."),
    ),
    Rule(
        "defend.who",
        "secondary",
        mark(
            'When the charge closes, the living enemies within 8"/20 cm of an Assaulting team are the Defending '
            "teams. A platoon that has broken off is only an obstacle."
        ),
        mark("The distance is unconfirmed; the option defending_range changes it."),
    ),
    Rule(
        "hit.who",
        "book",
        mark('Each Assaulting team within 2"/5 cm of a Defending team rolls one die, unless it is a Transport.'),
    ),
    Rule("hit.skill", "book", mark("Conscripts hit on 5+, Trained teams on 4+ and Veterans on 3+.")),
    Rule(
        "allocate.reach",
        "book",
        mark('Each hit goes on a Defending team within 2"/5 cm of the team that scored it.'),
        mark(
            "Measuring from the scorer, and to any Defending platoon, are readings. "
            'With hit_reach = "any", any team that rolled will do.'
        ),
    ),
    Rule(
        "allocate.even",
        "book",
        mark("Hits are spread evenly: none could be passed on to a team that has at least two fewer."),
        mark("Judging the whole allocation by what could be passed on, and the order of these rules, are readings."),
    ),
    Rule(
        "allocate.working-first",
        "book",
        mark("A working team takes a hit before a Bailed Out or Bogged Down one does."),
        mark("That infantry count as working is a reading."),
    ),
    Rule("allocate.transport-last", "book", mark("Other teams take a hit before a Transport does.")),
    Rule(
        "allocate.weakest-armour",
        "book",
        mark("Among armoured teams, the one with the thinnest Top armour takes a hit first."),
        mark("That it is the Top armour which counts is a reading."),
    ),
    Rule("save.none", "book", mark("One hit Destroys infantry, a gun or an unarmoured vehicle, with no die rolled.")),
    Rule(
        "save.top-armour",
        "book",
        mark(
            "For each hit, armour rolls a die and adds its Top armour. Above the scorer's Tank Assault it is "
            "unharmed, level with it Bailed Out, and below it Destroyed."
        ),
    ),
    Rule(
        "save.anti-tank",
        "book",
        mark(
            "A gun with ROF 2 or more, or any man-packed gun, may set its Anti-tank against Side armour instead. "
            "A mortar may not."
        ),
        mark("That the owner chooses after the hits are placed is a reading."),
    ),
    Rule(
        "save.firepower",
        "book",
        mark("An Anti-tank hit that is not saved does harm only if the gun passes a Firepower test."),
        mark('The option failed_firepower = "bailed", where a lower save still Bails Out, is unconfirmed.'),
    ),
    Rule(
        "save.bailed-again",
        "secondary",
        mark(
            "A vehicle that is Bailed Out again takes a Motivation test each time, and is Destroyed if it fails. "
            "One that was only Bogged Down becomes Bailed Out."
        ),
    ),
    Rule("mark.wreck", "book", mark("Destroyed armour stays on the table as a wreck.")),
    Rule("mark.remove", "book", mark("Any other Destroyed team leaves the table.")),
    Rule(
        "mark.take-position",
        "book",
        mark(
            'An Assaulting team, guns aside, may take the place of an enemy just removed within 2"/5 cm, across a '
            "wall or in a building, if it may go there and its base fits. One team takes each place."
        ),
        mark("The range, the fit and who may do it are readings."),
    ),
    Rule(
        "win.check",
        "book",
        mark(
            'The Assaulting side wins if no Defending team is within 4"/10 cm of its teams. Disabled vehicles and '
            "Transports do not count. The losers are Pinned Down, and a platoon with such a team that close breaks off."
        ),
        mark(
            "Measuring from Assaulting teams only is a reading. What befalls the losers is unconfirmed. Under v3-full "
            "it is a reading that nobody wins a round with no hit, if fire, bogging or its own explosives cost the "
            "platoon a team and left it out of the fight."
        ),
    ),
    Rule(
        "motivation.test",
        "book",
        mark(
            "One die serves all Defending platoons: Reluctant 5+, Confident 4+, Fearless 3+. A platoon that passes "
            "may counterattack, and one that fails breaks off. Breaking off needs no die."
        ),
    ),
    Rule(
        "motivation.no-hits",
        "book",
        mark("If nothing was hit this round and no Tank team is Assaulting, every platoon passes without a die."),
        mark(
            "Counting this round only, and Transports as no Tank teams, are readings. "
            "That a saved hit counts is from a secondary source."
        ),
    ),
    Rule(
        "motivation.must-break-off",
        "book",
        mark(
            'A platoon cannot counterattack with an unarmoured Tank team within 4"/10 cm of the enemy, or with no '
            'working Defending team but Transports. Some counterattacking team must be within 4"/10 cm.'
        ),
        mark("Only the part on unarmoured tanks is the book's; the rest is a reading."),
    ),
    Rule(
        "counterattack.swap",
        "secondary",
        mark(
            "The counterattacking platoons charge together in a new round, with the roles swapped. "
            "After 100 rounds the assault ends with no winner."
        ),
        mark("The limit on rounds is the engine's own."),
    ),
    Rule(
        "break-off.move",
        "unconfirmed",
        mark(
            'Each working team that breaks off may make its normal move: 6"/15 cm on foot, 2"/5 cm for other guns, '
            '12"/30 cm for vehicles. It may pass through friends only, and ends on no base.'
        ),
    ),
    Rule(
        "break-off.capture",
        "unconfirmed",
        mark(
            'Teams that are then still within 4"/10 cm of an Assaulting team are Destroyed, and the platoon is '
            "Pinned Down. The Assaulting side wins as soon as no platoon fights on."
        ),
    ),
    Rule(
        "consolidate.move",
        "book",
        mark(
            "The winner's Assaulting teams, guns aside, may each move 4\"/10 cm, "
            'ending more than 2"/5 cm from every working enemy.'
        ),
        mark("The book says that the winner consolidates; the distances and who may move are unconfirmed."),
    ),
    Rule("sequence", "reading", mark("A move must answer the decision that is open.")),
    Rule("table.correct", "reading", mark("A referee may correct a team's place or status, by a ruling.")),
    Rule(
        "dice.sealed",
        "reading",
        mark(
            "Sealed dice are drawn by the engine, and typing one takes a ruling. Each side may add one phrase before "
            "the first roll. Once the secret is revealed, only notes may follow."
        ),
    ),
    Rule(
        "undo.dice",
        "reading",
        mark('Going back over dice takes a ruling, unless the option undo_dice is "free".'),
    ),
)

_SPECIAL = tuple(Rule(one.id, one.basis, one.text, one.caveat) for one in SPECIALS.values())

RULES: dict[str, Rule] = {rule.id: rule for rule in (*_CORE, *FULL, *_SPECIAL)}
