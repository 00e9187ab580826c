add_suite(enumerate languages)
