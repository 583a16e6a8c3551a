"""A link as a QR code."""

from itertools import groupby

from afteraction.drawing.shapes import Shape, shape


def qr_code(text: str) -> Shape | None:
    """None if it does not fit in one. It is black on white in either theme, as not every camera reads the reverse."""
    import segno  # only here, as little else needs it

    try:
        # Any mask can be read from a screen, and trying all eight takes seconds on a phone.
        code = segno.make_qr(text, error="L", mask=2)
    except segno.DataOverflowError:
        return None
    strokes = []
    for y, row in enumerate(code.matrix_iter()):
        x = 0
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    size, _ = code.symbol_size()
    paper = shape("rect", width=size, height=size, fill="#fff")
    ink = shape("path", d="".join(strokes), stroke="#000")
    return shape("svg", "qr", paper, ink, viewBox=f"0 0 {size} {size}", role="img")
