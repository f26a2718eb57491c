trigsim_library(base PUBLIC Boost::headers fmt::fmt)
