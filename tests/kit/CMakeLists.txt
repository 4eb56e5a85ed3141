handfast_library(kit handfast::authoring handfast::bot)
