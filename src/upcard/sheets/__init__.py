"""Any file, dict or frame as lines of cells, and what a cell says.

`reading` makes the lines. `cards`, `hands`, `moves` and `numbers` read one cell. `lists` and
`grids` find the layout, and `lines` refuses whatever a layout has left unread, unless `prose`
finds that it is only a title or a harmless note.
"""
