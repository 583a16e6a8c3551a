"""All that a front end may ask, as plain typed functions that know no transport."""
