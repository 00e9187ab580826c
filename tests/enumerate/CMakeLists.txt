add_suite(enumerate enumerate)
