"""The page: a thin door onto the questions and their reports.

`pages` makes the files and `core` answers their messages. `server` serves both on this computer;
the static site has the files written out, and runs `core` in the browser.
"""
