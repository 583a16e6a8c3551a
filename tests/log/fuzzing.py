"""Hypothesis strategies that spoil good input a little, which gets further into a reader than noise does."""

import copy

from hypothesis import strategies as st

ODD = [None, True, 0, -1, 1, 7, 10**8, 2**70, 0.5, "", "nobody", "\x1b", [], {}, [[]], [0, 0]]


@st.composite
def splices(draw, text, pieces):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces) + text[at + draw(st.sampled_from([0, 1, 2, 20, 300])) :]
    return text


def places(value):
    """Every table or list within a value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutations(original, donors):
    """The value with one part dropped, doubled, or replaced by something odd or by its like from `donors`."""

    @st.composite
    def mutate(draw):
        value, random = copy.deepcopy(original), draw(st.randoms(use_true_random=True))
        holder, key = random.choice(list(places(value)))
        how = random.choice(["drop", "double", "odd", "like", "like"])
        if how == "drop":
            del holder[key]
        elif how == "double" and isinstance(holder, list):
            holder.append(holder[key])
        else:
            kind = type(holder[key])
            like = [at[name] for at, name in places(donors) if type(at[name]) is kind and (name == key or kind is int)]
            holder[key] = random.choice(like if like and how != "odd" else ODD)
        return value

    return mutate()
