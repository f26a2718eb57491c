find_package(Catch2 2.13 REQUIRED)
include(Catch)

trigsim_add_folders(support models firmware occam rtl sim system bench)
