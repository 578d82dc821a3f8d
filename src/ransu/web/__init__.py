"""The page: a form for each question, and its report as HTML.

`pages` makes the files and `core` answers their messages. `server` serves both on this computer;
the static site has the files written out, and runs `core` in the browser.
"""
