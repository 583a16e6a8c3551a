"""The 4th edition's assault. No page of its rulebook was read, so no rule here has the basis `book`."""
