import cogs

cogs.load()  # which registers how pieces and results read
