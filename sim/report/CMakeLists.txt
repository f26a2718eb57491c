trigsim_library(report PUBLIC trigsim::base trigsim::scenario PRIVATE Boost::json)

# The page's parts are built into the program.
find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
set(parts "${CMAKE_CURRENT_SOURCE_DIR}/page")
file(READ "${parts}/page.html" markup)
set(scripts "${parts}/elements.js" "${parts}/charts.js" "${parts}/pictures.js" "${parts}/page.js")
foreach(file IN LISTS scripts)
  file(READ "${file}" text)
  string(APPEND script "${text}")
endforeach()
file(READ "${CHART_JS}" chart_js)
configure_file(page/parts.hpp.in page_parts.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${parts}/page.html" ${scripts} "${CHART_JS}")
target_include_directories(trigsim_report SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
