trigsim_tests(formats trigsim::formats Boost::iostreams)
