"""Reading a chart from a sheet, as users write one."""
