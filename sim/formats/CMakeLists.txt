trigsim_library(formats PUBLIC trigsim::detector PRIVATE Boost::iostreams ${HEPMC3_LIB})
