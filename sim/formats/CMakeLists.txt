trigsim_library(formats PUBLIC trigsim::detector trigsim::networks PRIVATE Boost::iostreams ${HEPMC3_LIB})
